"""Misere quotients."""

from __future__ import annotations

import json
from ctypes import byref, c_char_p
from dataclasses import dataclass

from ._context import borrowed, encode
from ._errors import Unknown
from ._library import lib
from ._numbers import from_text, optional, to_text
from ._options import WORD
from ._request import GameLike, name_numeric_game


@dataclass(frozen=True)
class Quotient:
    """A sum loses in misere play exactly when the product of its heaps' pretensions is a losing element.

    If `status` is "partial" it holds for the heaps up to `heaps`, and `message` may say why it ends there.
    If it is "proved", the pretensions, which begin at heap 0, repeat for ever.
    """

    status: str
    heaps: int
    order: int
    generators: tuple[str, ...]
    relations: tuple[str, ...]
    losing_elements: tuple[str, ...]
    pretensions: tuple[str, ...]
    preperiod: int | None
    period: int | None
    message: str | None


def quotient(game: GameLike, /, *, upto: int | None = None, time: float | None = 60) -> Quotient:
    """The misere quotient of a one-heap game: for all heaps, or as far as `upto` and the limits allow."""
    request, text = name_numeric_game(game), c_char_p()
    bound = WORD - 1 if upto is None else min(from_text(to_text(upto)), WORD - 2)
    with borrowed(request.games, time) as context:
        try:
            context.call(lib.nimber_quotient, context.handle, encode(request.text), bound, byref(text))
        except Unknown:
            if text.value is None:
                raise
        found = json.loads(text.value or b"")
    return Quotient(
        found["status"],
        from_text(found["heaps"]),
        from_text(found["order"]),
        tuple(found["generators"]),
        tuple(found["relations"]),
        tuple(found["losing_elements"]),
        tuple(found["pretensions"]),
        optional(found["preperiod"]),
        optional(found["period"]),
        found.get("message"),
    )
