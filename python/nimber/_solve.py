"""Who wins, by which move, and why."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from ctypes import byref
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Literal

from ._cluster import Cluster
from ._context import Context, Path, borrowed
from ._errors import InputError, refuse_truth
from ._library import GenusFields, _, flags, lib
from ._numbers import from_text
from ._positions import Move, Position, each_move, read, request_for
from ._request import GameLike, is_catalogued

Winner = Literal["first", "second", "draw"]
Basis = Literal["theorem", "symmetry", "period", "proof", "search", "guess"]

_WINNERS: dict[int, Winner] = {1: "first", 2: "second", 3: "draw"}
_BASES: tuple[Basis, ...] = ("theorem", "symmetry", "period", "proof", "search", "guess")


@dataclass(frozen=True)
class Genus:
    """`text` is such as "3^1,4,3,1". A tame position plays in misere sums as one of Nim does."""

    text: str
    misere_grundy: int
    tame: bool


@dataclass(frozen=True)
class Answer:
    """The first player is the one about to move.

    All but the winner and its basis is worked out when first asked for, and may raise Unknown.
    """

    position: Position
    winner: Winner
    basis: Basis
    misere: bool = field(repr=False)
    _guess: bool = field(repr=False, compare=False)
    _borrow: Callable[[], AbstractContextManager[Context]] = field(repr=False, compare=False)
    _listings: tuple[int, ...] = field(repr=False, compare=False)

    @contextmanager
    def _solved(self, value: bool = False) -> Iterator[Context]:
        """Solves again, which the caches make cheap. A function that has none must list what it did then."""
        with self._borrow() as context:
            read(context, self.position._request)
            solve_with = partial(context.call, lib.nimber_solve, context.answer, context.position)
            solve_with(flags(misere=self.misere, guess=self._guess))
            winner = _WINNERS[lib.nimber_answer_winner(context.answer)]
            if (winner, tuple(context.listings)) != (self.winner, self._listings):
                raise InputError(_("the game has changed since it was solved: solve it again"))
            if value:
                solve_with(flags(guess=self._guess, value=True))
            yield context

    def _one_move(self, find: Callable[..., int]) -> Move | None:
        with self._solved() as context:
            return next(each_move(context, find, context.answer, self.position._request.games), None)

    @cached_property
    def grundy(self) -> int | None:
        """The Grundy value; None in misere play, and where it is infinite."""
        if self.misere:
            return None
        with self._solved(value=True) as context:
            return context.number(lib.nimber_answer_grundy, context.answer)

    @cached_property
    def genus(self) -> Genus:
        found = GenusFields()
        with self._solved() as context:
            context.call(lib.nimber_answer_genus, context.answer, byref(found))
            return Genus(found.text.decode(), from_text(found.misere_grundy.text.decode()), found.tame)

    @cached_property
    def move(self) -> Move | None:
        """A winning move, if there is one."""
        return self._one_move(lib.nimber_answer_move)

    @cached_property
    def reply(self) -> Move | None:
        """The move to play, even in a lost or drawn position; None if the game is over."""
        return self._one_move(lib.nimber_answer_reply)

    def moves(self) -> Iterator[Move]:
        """Every winning move, one at a time."""
        with self._solved() as context:
            yield from each_move(
                context, lib.nimber_answer_next, context.answer, self.position._request.games
            )

    @cached_property
    def move_count(self) -> int:
        """How many moves win, by formula where there is one."""
        with self._solved() as context:
            return context.number(lib.nimber_answer_count, context.answer) or 0

    @cached_property
    def explanation(self) -> str:
        with self._solved() as context:
            text = context.text(lib.nimber_answer_explain, context.answer)
        numbered = is_catalogued(self.position._request)
        return (
            _("States go by serial numbers here, in the order that they were met.\n{0}").format(text)
            if numbered
            else text
        )

    @cached_property
    def working(self) -> dict[str, Any]:
        """What a teacher would draw on the position: each part's value, and its counters in groups."""
        with self._solved() as context:
            return dict(json.loads(context.text(lib.nimber_answer_working, context.answer)))

    def __bool__(self) -> bool:
        refuse_truth(self, "winner")


def solve(
    game: GameLike | Position,
    /,
    *state: Any,
    misere: bool = False,
    guess: bool = False,
    time: float | None = 60,
    checkpoint: Path | None = None,
    cluster: Cluster | None = None,
) -> Answer:
    """Solves a position: solve("nim 3 4 5"), solve("nim", heaps) or solve(function, 100).

    misere: whoever cannot move wins.
    guess: beyond search, accept a law of a rule that is only checked.
    time: seconds, or None, after which Unknown is raised.
    checkpoint: a file from which the search of a board resumes, and to which it is saved.
    cluster: other machines that share the search of a board.
    """
    request = request_for(game, state, {})
    own = cluster._context if cluster else None
    borrow = partial(borrowed, request.games, time, board_checkpoint=checkpoint, own=own)
    with borrow() as context:
        position = read(context, request)
        context.call(lib.nimber_solve, context.answer, context.position, flags(misere=misere, guess=guess))
        winner, basis = lib.nimber_answer_winner(context.answer), lib.nimber_answer_basis(context.answer)
        return Answer(
            position, _WINNERS[winner], _BASES[basis], bool(misere), guess, borrow, tuple(context.listings)
        )


def games() -> list[dict[str, Any]]:
    """The built-in games, each with its name, aliases, usage, rules, theory, example and move."""
    with borrowed({}) as context:
        return list(json.loads(context.text(lib.nimber_games, context.handle, None)))
