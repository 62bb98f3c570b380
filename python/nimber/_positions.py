"""Positions and moves, as plain values that hold nothing of the library's."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from ctypes import byref, c_void_p
from dataclasses import dataclass
from typing import Any

from ._context import Context, borrowed, decode, encode
from ._library import _, lib
from ._numbers import from_text
from ._options import Catalogue, Numbering
from ._request import VERTEX_GAMES, GameLike, Own, Request, is_catalogued, name_position, name_sum, terms_of


def _value_of(word: str) -> Any:
    if re.fullmatch("0|[1-9][0-9]*", word):
        return from_text(word)
    return word[1:-1] if re.fullmatch('"[^"]*"', word) else word


class Position:
    """A sum of games: Position("nim 3 4"), Position("nim", heaps) or Position("bash", 15, m=3).

    `+` joins positions, and str() gives the notation.
    """

    __slots__ = ("_request",)
    _request: Request

    def __init__(self, game: GameLike | Position, /, *state: Any, **parameters: int | str) -> None:
        request = request_for(game, state, parameters)
        with borrowed(request.games) as context:
            self._request = read(context, request)._request

    @property
    def state(self) -> tuple[Any, ...]:
        """The values of all its terms in order: numbers, a function's arguments, or else words."""
        state: list[Any] = []
        for head, *words in terms_of(self._request.text):
            nothing = words == ["none"] or (words == ["empty"] and not head.startswith(VERTEX_GAMES))
            values = [] if nothing else [_value_of(word) for word in words]
            own = self._request.games.get(head)
            state += own._source.values(values) if own and isinstance(own._source, Numbering) else values
        return tuple(state)

    def moves(self) -> Iterator[Move]:
        """The legal moves, one at a time."""
        with borrowed(self._request.games) as context:
            read(context, self._request)
            yield from each_move(context, lib.nimber_position_next, context.position, self._request.games)

    def play(self, move: str | Move) -> Position:
        """What a move such as "2 from 1" leaves. If it is illegal, InputError says why."""
        with borrowed(self._request.games) as context:
            read(context, self._request)
            typed = move.typed if isinstance(move, Move) else move
            context.call(lib.nimber_position_play, context.position, encode(typed))
            return printed(context.text(lib.nimber_position_text, context.position), self._request.games)

    def __add__(self, other: Position | str) -> Position:
        if not isinstance(other, (Position, str)):
            return NotImplemented
        return printed(
            *name_sum(self._request, (Position(other) if isinstance(other, str) else other)._request)
        )

    def __radd__(self, other: str) -> Position:
        return Position(other) + self if isinstance(other, str) else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._request == other._request

    def __hash__(self) -> int:
        return hash(self._request.text)

    def __str__(self) -> str:
        return self._request.text

    def __repr__(self) -> str:
        if is_catalogued(self._request):
            return f"<Position {self._shown()}>"
        return f"Position({self._request.text!r})"

    def _shown(self) -> str:
        """With a function's states as Python writes them."""
        terms = []
        for words in terms_of(self._request.text):
            term, own = " ".join(words), self._request.games.get(words[0])
            if own and isinstance(own._source, Catalogue) and words[1:] != ["none"]:
                states = (own._source.values([from_text(word)]) for word in words[1:])
                term = " + ".join(f"{words[0]}({', '.join(map(repr, state))})" for state in states)
            terms.append(term)
        return " + ".join(terms)


@dataclass(frozen=True)
class Move:
    """`typed` is the form that Position.play() reads. Heaps count from 1, across the position."""

    text: str
    typed: str
    heap: int | None
    take: int | None
    to: Position

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Move {self.text}>"


def request_for(game: GameLike | Position, state: tuple[Any, ...], parameters: Mapping[str, Any]) -> Request:
    if not isinstance(game, Position):
        return name_position(game, state, parameters)
    if state or parameters:
        raise TypeError(_("a Position has its values already"))
    return game._request


def printed(text: str, games: Own) -> Position:
    """The position of a text that the library printed."""
    position = Position.__new__(Position)
    position._request = Request(text, games)
    return position


def read(context: Context, request: Request) -> Position:
    """Puts the request into the context's position, and returns it as that prints."""
    context.call(lib.nimber_position_read, context.position, encode(request.text))
    if note := lib.nimber_position_note(context.position):
        warnings.warn(decode(note), stacklevel=3)
    return printed(context.text(lib.nimber_position_text, context.position), request.games)


def each_move(context: Context, step: Callable[..., int], handle: int, games: Own) -> Iterator[Move]:
    move = c_void_p()
    while True:
        context.call(step, handle, byref(move))
        if not move:
            return
        typed, text, to = (context.text(lib.nimber_move_text, move, form) for form in range(3))
        take = context.number(lib.nimber_move_take, move)
        heap, left = lib.nimber_move_heap(move) or None, printed(to, games)
        if is_catalogued(left._request):
            text, heap, take = _("go to {0}").format(left._shown()), None, None
        yield Move(text, typed, heap, take, left)
