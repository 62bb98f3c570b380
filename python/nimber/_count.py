"""Counting the losing positions in ranges."""

from __future__ import annotations

import json
from ctypes import c_char_p
from dataclasses import dataclass

from ._context import borrowed, encode
from ._library import flags, lib
from ._numbers import from_text, optional, to_text
from ._request import GameLike, Span, name_table


@dataclass(frozen=True)
class Counts:
    """Of the positions that pass the condition. `sum` is None unless one was asked for."""

    count: int
    losing_count: int
    winning_count: int
    draw_count: int
    sum: int | None
    basis: str


def count(
    game: GameLike,
    /,
    *ranges: Span,
    heaps: int | None = None,
    unordered: bool = False,
    where: str | None = None,
    sum: str | None = None,
    mod: int | None = None,
    misere: bool = False,
    time: float | None = None,
) -> Counts:
    """How many positions in the ranges lose, and the sum of a formula over all that pass `where`.

    `heaps` repeats the ranges. A formula may read the position's numbers, losing, grundy, least_take and
    largest_take.
    """
    request = name_table(game, ranges)
    given = {
        "heaps": None if heaps is None else to_text(heaps),
        "unordered": "" if unordered else None,
        "where": where,
        "sum": sum,
        "mod": None if mod is None else to_text(mod),
    }
    words = [encode(word) for name, value in given.items() if value is not None for word in (name, value)]
    settings = (c_char_p * (len(words) + 1))(*words, None)
    with borrowed(request.games, time) as context:
        found = json.loads(
            context.text(
                lib.nimber_count, context.handle, encode(request.text), settings, flags(misere=misere)
            )
        )
    return Counts(
        from_text(found["count"]),
        from_text(found["losing_count"]),
        from_text(found["winning_count"]),
        from_text(found["draw_count"]),
        optional(found["sum"]),
        found["basis"],
    )
