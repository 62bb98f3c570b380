"""Games of the user's own: a rule's text, or a function that yields options."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, overload

from ._context import Context, Pool, borrowed, encode
from ._errors import InputError
from ._library import Lister, _, flags, lib
from ._options import Catalogue, Numbering, Options

if TYPE_CHECKING:
    from ._positions import Position


def _free_name(wanted: str) -> str:
    """The library's names are letters and hyphens, and a built-in game keeps its own."""
    name = "-".join(re.findall("[a-z]+", wanted.lower())) or "game"
    taken = name in ("none", "misere")
    with borrowed({}) as context, suppress(InputError):
        taken = taken or bool(context.text(lib.nimber_games, context.handle, encode(name)))
    return f"my-{name}" if taken else name


class Game:
    """Made by rule() or game(). Calling it gives a position: squares(10), or take(10, k=5)."""

    def __init__(self, name: str, source: str | Numbering, loopy: bool = False, cache: bool = True) -> None:
        self.name = _free_name(name)
        self._source, self._loopy, self._cache = source, loopy, cache
        self._pool, self._identity = Pool(), object()
        with borrowed({self.name: self}):
            pass  # which finds any fault in the definition

    def _define(self, context: Context, name: str) -> None:
        source = self._source
        if isinstance(source, str):
            context.call(lib.nimber_define_rule, context.handle, encode(name), encode(source))
            return
        source.refuse_stored_iterator()
        listings, cache, list_state = context.listings, self._cache, source.list_options

        def list_options(at: Any, sink: int) -> None:
            listed = list_state(at, sink)
            if not cache:
                listings.append(hash((listings.pop() if listings else 0, listed)))

        lister = context.callback(Lister, list_options)
        context.kept.append(lister)
        kind = flags(loopy=self._loopy, splits=source.splits)
        define = partial(context.call, lib.nimber_define_game, context.handle, encode(name), source.width)
        try:
            define(encode(" ".join(source.names)) or None, kind, lister, None)
        except InputError:  # an argument is named like a word of the rule language
            define(None, kind, lister, None)

    def __call__(self, *state: Any, **parameters: int) -> Position:
        from ._positions import Position  # which needs this module

        return Position(self, *state, **parameters)

    def __repr__(self) -> str:
        return f"<nimber.Game {self.name}>"


def rule(text: str, name: str = "rule") -> Game:
    """A game in the rule language, such as "state n; move n-k for k in {1, 3, 4}"."""
    encode(text)
    return Game(name, text)


def arity_of(function: Options) -> int | None:
    """How many arguments it needs; None if it takes any number, or does not say."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return None
    if any(p.kind is p.VAR_POSITIONAL for p in parameters):
        return None
    return sum(
        p.default is p.empty and p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD) for p in parameters
    )


@overload
def game(
    options: Options,
    *,
    width: int | None = None,
    splits: bool = False,
    loopy: bool = False,
    any_state: bool = False,
    cache: bool = False,
) -> Game: ...


@overload
def game(
    *,
    width: int | None = None,
    splits: bool = False,
    loopy: bool = False,
    any_state: bool = False,
    cache: bool = False,
) -> Callable[[Options], Game]: ...


def game(
    options: Options | None = None,
    *,
    width: int | None = None,
    splits: bool = False,
    loopy: bool = False,
    any_state: bool = False,
    cache: bool = False,
) -> Game | Callable[[Options], Game]:
    """Makes a game of a function that takes a state and yields the states that one move can leave.

    Within one call it must yield the same each time, in the same order. It may be used as a decorator.

    width: how many arguments make a state, if the function takes *args.
    splits: an option may be a list of independent parts.
    loopy: states may repeat, and endless play is a draw.
    any_state: arguments are any hashable values, and not just whole numbers from 0 to 2**64 - 1.
    cache: keep its values from one call to the next, as it reads no data that changes.
    """

    def make(function: Options) -> Game:
        arity = arity_of(function) if width is None else width
        if arity is None or arity < 1:
            raise TypeError(
                _("a game's function needs an argument for each value of a state, or else width=")
            )
        name = getattr(function, "__name__", "game")
        return Game(
            name, (Catalogue if any_state else Numbering)(function, name, arity, splits), loopy, cache
        )

    return make if options is None else make(options)
