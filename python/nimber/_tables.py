"""Many positions at once: tables, periods and samples."""

from __future__ import annotations

import json
import math
import os
import warnings
from ctypes import c_char_p, string_at
from dataclasses import dataclass

from ._context import Path, borrowed, encode
from ._errors import Unknown
from ._library import Taker, _, flags, lib
from ._numbers import from_text, to_text
from ._options import WORD
from ._request import GameLike, Span, name_numeric_game, name_table

WIN, DRAW, ABSENT = -1, -2, -3
_CELL = 8  # bytes


def table(
    game: GameLike,
    /,
    *ranges: Span,
    misere: bool = False,
    outcomes: bool = False,
    checkpoint: Path | None = None,
    time: float | None = None,
) -> memoryview:
    """The values over ranges, as 64-bit integers with an axis for each range; an int fixes that number.

    numpy.asarray() takes the result without a copy. A cell is 0 where the player to move loses. It is WIN
    in place of a value in misere play, with outcomes=True, and where the value is infinite; DRAW; or ABSENT
    where there is no such position.
    """
    request, cells = name_table(game, ranges), bytearray()
    with borrowed(request.games, time, checkpoint=checkpoint) as context:
        axes = json.loads(context.text(lib.nimber_table_shape, context.handle, encode(request.text)))[
            "ranges"
        ]
        counts = [from_text(axis["count"]) for axis in axes]
        if math.prod(counts) * _CELL > lib.nimber_memory_limit(context.handle):
            raise Unknown(_("the table does not fit in the memory limit"), "memory")
        take = context.callback(Taker, lambda block, count: cells.extend(string_at(block, count * _CELL)))
        kind = flags(misere=misere, outcomes=outcomes)
        context.call(lib.nimber_table_cells, context.handle, encode(request.text), kind, take, None)
    ranges = tuple(each for each in ranges if not isinstance(each, os.PathLike))
    written = len(counts) - len(ranges)  # axes that the game's text gave
    shape = counts[:written] + [n for n, each in zip(counts[written:], ranges) if isinstance(each, range)]
    return memoryview(cells).cast("q", shape or [1])


@dataclass(frozen=True)
class Period:
    """G(n + period) = G(n) + saltus for every n >= preperiod, and both are the least such."""

    preperiod: int
    period: int
    saltus: int


def period(
    game: GameLike, /, *, upto: int | None = None, checkpoint: Path | None = None, time: float | None = None
) -> Period:
    """Finds and proves the period of a one-heap game, computing no heap above `upto`; or raises Unknown."""
    request = name_numeric_game(game)
    bound = WORD - 1 if upto is None else min(from_text(to_text(upto)), WORD - 1)
    with borrowed(request.games, time, checkpoint=checkpoint) as context:
        found = json.loads(context.text(lib.nimber_period, context.handle, encode(request.text), bound))
    return Period(*(from_text(found[key]) for key in ("preperiod", "period", "saltus")))


def sample(
    game: GameLike,
    /,
    *ranges: Span,
    size: int = 20,
    seed: int = 1,
    misere: bool = False,
    guess: bool = False,
    time: float | None = 60,
) -> list[tuple[int, ...]]:
    """Test positions within the ranges: half of them losing, with near misses and edge cases."""
    request, lines = name_table(game, ranges), bytearray()
    settings = (c_char_p * 5)(b"size", encode(to_text(size)), b"seed", encode(to_text(seed)), None)
    with borrowed(request.games, time) as context:
        write = context.callback(Taker, lambda block, count: lines.extend(string_at(block, count)))
        kind = flags(misere=misere, guess=guess)
        note = context.text(
            lib.nimber_sample, context.handle, encode(request.text), settings, kind, write, None
        )
    if note:
        warnings.warn(note, stacklevel=2)
    return [tuple(map(from_text, line.split())) for line in lines.decode().splitlines()]
