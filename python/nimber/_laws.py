"""Finding laws, and checking guesses."""

from __future__ import annotations

import json
from ctypes import byref, c_char_p, c_size_t
from dataclasses import dataclass, field
from typing import Any, Literal, Union

from ._context import Path, borrowed, encode
from ._errors import InputError, Unknown, refuse_truth
from ._library import _, flags, lib
from ._numbers import optional
from ._positions import Position, printed
from ._request import GameLike, Request, name_numeric_game


@dataclass(frozen=True)
class Automaton:
    """It accepts the digits of the losing positions. `states` includes the one that accepts nothing."""

    numeration: str
    states: int


def _automaton(found: dict[str, Any]) -> Automaton | None:
    shown = found.get("automaton")
    return Automaton(shown["numeration"], int(shown["states"])) if shown else None


@dataclass(frozen=True)
class Law:
    """Formulas in the rule language, and as `c` and `python` code. A checked one is no more than a guess.

    A proved law may be an `automaton` with no formula, so that `losing` is None. `dot` draws it.
    """

    status: Literal["proved", "checked", "none"]
    losing: str | None
    grundy_status: Literal["proved", "checked", "none"] = field(repr=False)
    grundy: str | None = field(repr=False)
    variables: tuple[str, ...] = field(repr=False)
    checked_to: int | None = field(repr=False)
    message: str | None = field(repr=False)
    c: str | None = field(repr=False)
    python: str | None = field(repr=False)
    dot: str | None = field(default=None, repr=False)
    automaton: Automaton | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        refuse_truth(self, "status")


@dataclass(frozen=True)
class Verdict:
    """On a guessed law. `winner` and `grundy` are the truth at the counterexample, where they are known."""

    status: Literal["proved", "checked", "refuted"]
    counterexample: Position | None
    winner: str | None = field(repr=False)
    grundy: int | None = field(repr=False)
    checked_to: int | None = field(repr=False)
    message: str | None = field(repr=False)
    automaton: Automaton | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        refuse_truth(self, "status")


Heaps = Union[int, range, Literal["any"], None]


def _count(heaps: Heaps) -> int:
    if heaps == "any":
        return c_size_t(-1).value
    if isinstance(heaps, range) and heaps.start == heaps.step == 1:
        heaps = heaps.stop - 1
    if heaps is not None and not (isinstance(heaps, int) and 0 < heaps < 1 << 32):
        raise InputError(_('heaps must be a small number from 1 up, a range from 1, or "any"'))
    return heaps or 0


def _name(game: GameLike, heaps: Heaps) -> Request:
    return name_numeric_game(game, heaps if isinstance(heaps, int) else None)


def discover(
    game: GameLike,
    /,
    *,
    heaps: Heaps = None,
    misere: bool = False,
    certificate: Path | None = None,
    time: float | None = 60,
) -> Law:
    """Looks for the law of the losing positions and of the values, and tries to prove them."""
    request, text = _name(game, heaps), c_char_p()
    with borrowed(request.games, time, certificate=certificate) as context:
        arguments = (
            encode(request.text),
            _count(heaps),
            flags(misere=misere, up_to=isinstance(heaps, range)),
            byref(text),
        )
        try:
            context.call(lib.nimber_discover, context.handle, *arguments)
        except Unknown:
            if not context.sound or not text.value:
                raise
        found = json.loads(text.value or b"")
    return Law(
        **{
            key: found[key]
            for key in ("status", "losing", "grundy_status", "grundy", "message", "c", "python", "dot")
        },
        variables=tuple(found["variables"].split()),
        checked_to=optional(found["checked_to"]),
        automaton=_automaton(found),
    )


def check(
    game: GameLike,
    /,
    *,
    losing: str | None = None,
    grundy: str | None = None,
    heaps: Heaps = None,
    misere: bool = False,
    certificate: Path | None = None,
    time: float | None = 60,
) -> Verdict:
    """Proves or refutes a formula for the losing positions or the values; with neither, a rule's own law."""
    formula = losing if grundy is None else grundy
    if (formula is None and isinstance(game, str)) or (losing is not None and grundy is not None):
        raise TypeError(_("give one formula, as losing= or as grundy="))
    request, kind = (
        _name(game, heaps),
        flags(misere=misere, value=grundy is not None, up_to=isinstance(heaps, range)),
    )
    with borrowed(request.games, time, certificate=certificate) as context:
        arguments = encode(request.text), _count(heaps), None if formula is None else encode(formula), kind
        found = json.loads(context.text(lib.nimber_check, context.handle, *arguments))
    return Verdict(
        found["status"],
        found["counterexample"] and printed(found["counterexample"], request.games),
        found.get("winner"),
        optional(found.get("grundy")),
        optional(found.get("checked_to")),
        found.get("message"),
        _automaton(found),
    )
