"""A game and its values, as Python gives them, in the library's notation."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Union

from ._errors import InputError
from ._games import Game, arity_of, game
from ._numbers import to_text
from ._options import Catalogue, Numbering, Options

GameLike = Union[str, Game, Options]


class Request(NamedTuple):
    text: str
    games: Mapping[str, Game]  # the user's own, by the names that the text has for them


def name_game(given: GameLike, parameters: Mapping[str, Any], count: int | None = None) -> Request:
    """A bare function becomes a new game each time, so it may read data that changes between calls."""
    if isinstance(given, str):
        text, games = given, {}
    elif callable(given):
        own = given if isinstance(given, Game) else game(given, width=arity_of(given) or count)
        text, games = own.name, {own.name: own}
    else:
        raise TypeError(f"a game is a string, a nimber.Game or a function, not {type(given).__name__}")
    if parameters:
        text += ("," if ":" in text else ":") + ",".join(f"{k}={_word(v)}" for k, v in parameters.items())
    return Request(text, games)


def name_numeric_game(given: GameLike, count: int | None = None) -> Request:
    request = name_game(given, {}, count)
    if is_catalogued(request):
        raise InputError("tables and laws need states of whole numbers, which any_state=True gives up")
    for own in request.games.values():
        if isinstance(own._source, Numbering):
            own._source.refuse_ambiguity(count or 0)
    return request


def is_catalogued(request: Request) -> bool:
    """Whether its text may have the serial numbers of states, which mean nothing to a reader."""
    return any(isinstance(own._source, Catalogue) for own in request.games.values())


def _word(value: Any) -> str:
    return value if isinstance(value, str) else to_text(value)


def name_position(given: GameLike, values: Sequence[Any], parameters: Mapping[str, Any]) -> Request:
    catalogued = isinstance(given, Game) and isinstance(given._source, Catalogue)
    listed = len(values) == 1 and not catalogued and isinstance(values[0], Iterable)
    listed = listed and not isinstance(values[0], (str, bytes))
    values = list(values[0]) if listed else values
    text, games = name_game(given, parameters, len(values))
    for own in games.values():
        if isinstance(own._source, Numbering):
            if len(values) % own._source.arity:
                raise InputError(f"a state of {own.name} has {own._source.arity} values, not {len(values)}")
            if not listed:
                own._source.refuse_ambiguity(len(values))
            values = own._source.numbers(values)
    return Request(" ".join([text, *map(_word, values)]) + (" none" if listed and not values else ""), games)


def name_table(given: GameLike, ranges: Sequence[range | int]) -> Request:
    text, games = name_numeric_game(given, len(ranges))
    for each in ranges:
        if not isinstance(each, range):
            text += f" {to_text(each)}"
        elif each.step == 1 and each.start < each.stop:
            text += f" {to_text(each.start)}..{to_text(each.stop - 1)}"
        else:
            raise InputError("a range must have the step 1, and must not be empty")
    return Request(text, games)


def terms_of(text: str) -> list[list[str]]:
    """The words of each term of a position as the library prints it."""
    terms: list[list[str]] = [[]]
    for word in re.findall(r'(?:"[^"]*"|[^ ])+', text):
        if word == "+":
            terms.append([])
        else:
            terms[-1].append(word)
    return terms


def name_sum(first: Request, second: Request) -> Request:
    """A game of the second is renamed where the first has another of that name."""
    games, renamed = dict(first.games), {}
    for old, own in second.games.items():
        name = old
        while games.get(name, own) is not own:
            name += "-too"
        games[name], renamed[old] = own, name
    terms = []
    for head, *words in terms_of(second.text):
        name, colon, parameters = head.partition(":")
        terms.append(" ".join([renamed.get(name, name) + colon + parameters, *words]))
    return Request(" + ".join([first.text, *terms]), games)
