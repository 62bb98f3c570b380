"""Turns what a function yields into the library's numbers."""

from __future__ import annotations

import inspect
import operator
import reprlib
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from ctypes import c_uint64
from itertools import islice
from typing import Any

from ._errors import InputError
from ._library import _, lib
from ._spent import stored_iterator

Options = Callable[..., Iterable[Any]]
WORD = 1 << 64
_PROBED = 1000  # options


def _argument_names(function: Options) -> list[str]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # as for range, and some functions written in C
        return []
    return [p.name for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]


class Numbering:
    """States made of whole numbers, which stand for themselves."""

    def __init__(self, function: Options, name: str, arity: int, splits: bool) -> None:
        self.function, self.name, self.arity, self.splits = function, name, arity, splits
        self.width = arity
        arguments = _argument_names(function)
        self.names = arguments[:arity] if len(arguments) >= arity else []
        self._optional = arguments[arity:]
        self._fresh: set[type] = set()  # kinds of iterator that the function makes anew

    def refuse_stored_iterator(self) -> None:
        if fault := stored_iterator(self.function):
            raise InputError(f"in {self.name}, {fault}")

    def refuse_change(self, state: Sequence[Any]) -> None:
        """A table lists most states once, and begins with those that may have no option to lose."""
        first, second = (list(islice(self._options(state), _PROBED)) for _round in range(2))
        if len(first) != len(second):
            raise InputError(
                _("{0} must yield the same options each time; does it read an iterator?").format(self.name)
            )

    def refuse_ambiguity(self, count: int) -> None:
        """Values beyond one state are further parts, but their writer may have meant optional arguments."""
        if count > self.arity and self._optional:
            raise InputError(
                _(
                    "{0} values could be several parts of {1}, or set its argument {2}: join "
                    "parts with +, or set it with functools.partial"
                ).format(count, self.name, self._optional[0])
            )

    def numbers(self, values: Sequence[Any]) -> list[int]:
        """Of whole parts, one after another."""
        try:
            numbers = [operator.index(value) for value in values]
        except TypeError:
            raise InputError(_("a state is made of whole numbers, unless any_state=True is given")) from None
        if numbers and min(numbers) < 0:
            raise InputError(_("a state's numbers are 0 or more, unless any_state=True is given"))
        if numbers and max(numbers) >= WORD:
            raise InputError(_("a state's numbers are below 2**64, unless any_state=True is given"))
        return numbers

    def values(self, numbers: Sequence[int]) -> Sequence[Any]:
        return numbers

    def _is_list_of_parts(self, option: object) -> bool:
        if not isinstance(option, (tuple, list)):
            return False
        return self.arity == 1 or not option or isinstance(option[0], (tuple, list))

    def _flatten(self, option: Any) -> list[Any]:
        parts = option if self._is_list_of_parts(option) else [option]
        if len(parts) > 1 and not self.splits:
            raise InputError(_("an option has one part, unless splits=True is given"))
        if self.arity == 1:
            return list(parts)
        if not all(isinstance(part, (tuple, list)) and len(part) == self.arity for part in parts):
            raise InputError(_("a part is a tuple of {0} values, one for each argument").format(self.arity))
        return [value for part in parts for value in part]

    def _options(self, state: Sequence[Any]) -> Iterable[Any]:
        options = self.function(*state)
        if options is None:
            raise TypeError(
                _("{0} returned None: it must yield its options, or return a list").format(self.name)
            )
        if type(options) not in self._fresh:
            if isinstance(options, Iterator) and options is self.function(*state):
                raise InputError(
                    _(
                        "{0} hands out one iterator again, which can be read only once: take its "
                        "cache off, or return a list"
                    ).format(self.name)
                )
            self._fresh.add(type(options))
        return options

    def list_options(self, at: Any, sink: int) -> int:
        """The action of a nimber_lister. Returns a hash of what it listed."""
        state = self.values(at[: self.width])
        one, plain, add = (c_uint64 * 1)(), type(self) is Numbering and self.arity == 1, lib.nimber_option
        listed: list[object] = []
        for option in self._options(state):
            if plain and type(option) is int and 0 <= option < WORD:
                one[0] = option
                listed.append(option)
                more = add(sink, one, 1)
            else:
                try:
                    numbers = self.numbers(self._flatten(option))
                except InputError as error:
                    call = f"{self.name}({', '.join(map(reprlib.repr, state))})"
                    raise InputError(
                        _("{0} yields {1}, but {2}").format(call, reprlib.repr(option), error)
                    ) from None
                listed.append(tuple(numbers))
                more = add(sink, (c_uint64 * len(numbers))(*numbers), len(numbers))
            if not more:
                break
        return hash(tuple(listed))


class Catalogue(Numbering):
    """States made of any hashable values, numbered as they are met."""

    def __init__(self, function: Options, name: str, arity: int, splits: bool) -> None:
        super().__init__(function, name, arity, splits)
        self.width, self.names = 1, []
        self._states: list[tuple[Hashable, ...]] = []
        self._numbers: dict[tuple[Hashable, ...], int] = {}
        self._lock = threading.Lock()

    def _number(self, state: tuple[Hashable, ...]) -> int:
        with self._lock:
            if state not in self._numbers:
                self._states.append(state)
                self._numbers[state] = len(self._states) - 1
            return self._numbers[state]

    def numbers(self, values: Sequence[Any]) -> list[int]:
        try:
            return [
                self._number(tuple(values[i : i + self.arity])) for i in range(0, len(values), self.arity)
            ]
        except TypeError:
            raise InputError(_("a state must be hashable: use tuples in place of lists")) from None

    def values(self, numbers: Sequence[int]) -> Sequence[Any]:
        if any(number >= len(self._states) for number in numbers):
            raise InputError(_("{0} has no state of that number").format(self.name))
        return [value for number in numbers for value in self._states[number]]

    def _is_list_of_parts(self, option: object) -> bool:
        """A tuple may be a state, so only a list is several; and only where splits were announced."""
        return self.splits and isinstance(option, list)
