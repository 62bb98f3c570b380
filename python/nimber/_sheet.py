"""Sheets of practice positions."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any

from ._context import borrowed
from ._errors import InputError
from ._library import _, flags, lib
from ._options import WORD
from ._positions import Position, read, request_for
from ._request import GameLike


@dataclass(frozen=True)
class Problem:
    """The position is in notation. `move` is a winning move in words, if there is one."""

    position: str
    winner: str
    move: str | None
    explanation: str = field(repr=False)


@dataclass(frozen=True)
class Sheet:
    """`text` is the sheet and its key, ready to print."""

    problems: tuple[Problem, ...]
    text: str = field(repr=False)


def sheet(
    game: GameLike | Position,
    /,
    *state: Any,
    size: int = 10,
    seed: int = 1,
    misere: bool = False,
    time: float | None = 60,
) -> Sheet:
    """Up to `size` practice positions that are no larger than the one given, about half of which lose."""
    if not (0 <= size < WORD and 0 <= seed < WORD):
        raise InputError(_("size and seed are whole numbers from 0 to 2**64 - 1"))
    request = request_for(game, state, {})
    with borrowed(request.games, time) as context:
        read(context, request)
        found = json.loads(context.text(lib.nimber_sheet, context.position, size, seed, flags(misere=misere)))
        text = context.text(lib.nimber_result_text, context.handle, 0)
    problems = (Problem(p["position"], p["winner"], p["text"], p["explanation"]) for p in found["problems"])
    return Sheet(tuple(problems), text)
