"""A game and its values, as Python gives them, in the library's notation."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Union

from ._context import AllowedFile, allowed
from ._errors import InputError
from ._games import Game, arity_of, game
from ._library import _
from ._numbers import to_text
from ._options import Catalogue, Numbering, Options

GameLike = Union[str, "os.PathLike[str]", Game, Options]
Span = Union[range, int, "os.PathLike[str]"]
Own = Mapping[str, Union[Game, AllowedFile]]

VERTEX_GAMES = ("graph:", "node-kayles:")  # whose positions are names of vertices


class Request(NamedTuple):
    text: str
    games: Own  # the user's own, by the names that the text has for them; and the files that it may name


def _quoted(path: os.PathLike[str]) -> str:
    if '"' in os.fspath(path):
        raise InputError(_("a path cannot have a double quote in it, and {0} has").format(os.fspath(path)))
    return f'"{os.fspath(path)}"'


def _with_file(given: GameLike, values: Sequence[Any]) -> tuple[GameLike | Request, Sequence[Any]]:
    """In solve("graph", Path("edges.txt"), "a"), the path is part of the game."""
    if isinstance(given, str) and values and isinstance(values[0], os.PathLike):
        return Request(f"{given}:{_quoted(values[0])}", allowed(values[0])), values[1:]
    return given, values


def name_game(given: GameLike | Request, parameters: Mapping[str, Any], count: int | None = None) -> Request:
    games: Own
    if isinstance(given, Request):
        text, games = given
    elif isinstance(given, str):
        text, games = given, {}
    elif isinstance(given, os.PathLike):
        if not os.fspath(given).lower().endswith(".rule"):
            raise InputError(_('a rule\'s file ends in .rule; for a graph, write ("graph", path, ...)'))
        text, games = _quoted(given), allowed(given)
    elif callable(given):
        own = given if isinstance(given, Game) else game(given, width=arity_of(given) or count)
        text, games = own.name, {own.name: own}
    else:
        raise TypeError(
            _("a game is a string, a path, a nimber.Game or a function, not {0}").format(type(given).__name__)
        )
    if parameters:
        has_some = ":" in re.sub('"[^"]*"', "", text)
        text += ("," if has_some else ":") + ",".join(f"{k}={_word(v)}" for k, v in parameters.items())
    return Request(text, games)


def name_numeric_game(given: GameLike | Request, count: int | None = None) -> Request:
    request = name_game(given, {}, count)
    if is_catalogued(request):
        raise InputError(_("tables and laws need states of whole numbers, which any_state=True gives up"))
    for own in request.games.values():
        if isinstance(own._source, Numbering):
            own._source.refuse_ambiguity(count or 0)
    return request


def is_catalogued(request: Request) -> bool:
    """Whether its text may have the serial numbers of states, which mean nothing to a reader."""
    return any(isinstance(own._source, Catalogue) for own in request.games.values())


def _word(value: Any) -> str:
    return value if isinstance(value, str) else to_text(value)


def _vertex(value: Any) -> str:
    """One name, even if it has a space in it."""
    return f'"{value}"' if isinstance(value, str) and '"' not in value else _word(value)


def name_position(game_like: GameLike, values: Sequence[Any], parameters: Mapping[str, Any]) -> Request:
    given, values = _with_file(game_like, values)
    catalogued = isinstance(given, Game) and isinstance(given._source, Catalogue)
    listed = len(values) == 1 and not catalogued and isinstance(values[0], Iterable)
    listed = listed and not isinstance(values[0], (str, bytes))
    values = list(values[0]) if listed else values
    text, games = name_game(given, parameters, len(values))
    for own in games.values():
        if isinstance(own._source, Numbering):
            if len(values) % own._source.arity:
                raise InputError(
                    _("a state of {0} has {1} values, not {2}").format(
                        own.name, own._source.arity, len(values)
                    )
                )
            if not listed:
                own._source.refuse_ambiguity(len(values))
            values = own._source.numbers(values)
    nothing = " none" if text.startswith(("graph", "tree")) else " empty"
    word = _vertex if text.startswith(VERTEX_GAMES) and len(terms_of(text)) == 1 else _word
    return Request(" ".join([text, *map(word, values)]) + (nothing if listed and not values else ""), games)


def ranges_text(ranges: Sequence[Span]) -> str:
    text = ""
    for each in ranges:
        if not isinstance(each, range):
            text += f" {to_text(each)}"
        elif each.step == 1 and each.start < each.stop:
            text += f" {to_text(each.start)}..{to_text(each.stop - 1)}"
        else:
            raise InputError(_("a range must have the step 1, and must not be empty"))
    return text


def name_table(game_like: GameLike, ranges: Sequence[Span]) -> Request:
    given, ranges = _with_file(game_like, ranges)
    text, games = name_numeric_game(given, len(ranges))
    text += ranges_text(ranges)
    corner = [each[-1] if isinstance(each, range) else each for each in ranges]
    for own in games.values():
        if isinstance(own._source, Numbering) and len(corner) >= own._source.arity:
            own._source.refuse_change(corner[: own._source.arity])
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
        while games.get(name, own) != own:
            name += "-too"
        games[name], renamed[old] = own, name
    terms = []
    for head, *words in terms_of(second.text):
        name, colon, parameters = head.partition(":")
        terms.append(" ".join([renamed.get(name, name) + colon + parameters, *words]))
    return Request(" + ".join([first.text, *terms]), games)
