"""The library's contexts. Each is lent to one caller at a time, so threads, iterators and nested calls
need no locks; between loans it keeps its caches."""

from __future__ import annotations

import math
import os
import weakref
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from ctypes import byref, c_char_p
from functools import partial
from typing import Any, Protocol, Union

from ._errors import Error, FileError, InputError, Unknown
from ._library import Number, Progress, lib
from ._numbers import optional
from ._trap import Trap

Path = Union[str, "os.PathLike[str]"]

_PYTHON_WORDS = {"NIMBER_LOOPY": "loopy=True", "--guess": "guess=True", "--misere": "misere=True"}
_settings: dict[str, str] = {}


def encode(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"expected a string, not {type(text).__name__}")
    if "\0" in text:
        raise InputError("the text contains a NUL character")
    return text.encode(errors="surrogateescape")


def decode(text: bytes) -> str:
    return text.decode(errors="surrogateescape")


class Context:
    """A context with one position and one answer."""

    def __init__(self, key: object) -> None:
        self.key = key
        self.sound = True  # false after a callback failed, which may have left a cache wrong
        self.handle = lib.nimber_context_new()
        weakref.finalize(self, lib.nimber_context_free, self.handle).atexit = False
        self.position = self.handle and lib.nimber_position_new(self.handle)
        self.answer = self.position and lib.nimber_answer_new(self.handle)
        if not self.answer:
            raise MemoryError
        self._trap = Trap()
        self._set: dict[str, str] = {"checkpoint": "", "certificate": ""}
        # Entering Python lets it run its signal handlers.
        self.kept: list[object] = [self.callback(Progress, lambda *_: None)]
        lib.nimber_watch(self.handle, self.kept[0], None)

    def callback(self, kind: Any, action: Callable[..., object]) -> Any:
        return kind(self._trap.guard(action, partial(lib.nimber_cancel, self.handle)))

    def call(self, function: Callable[..., int], *arguments: object) -> None:
        self.sound = False
        status = self._trap.call(function, *arguments)
        self.sound = True
        if status:
            raise self._error(status)

    def _error(self, status: int) -> Error:
        name, message = decode(lib.nimber_status_name(status)), decode(lib.nimber_message(self.handle))
        for word, python in _PYTHON_WORDS.items():
            message = message.replace(word, python)
        if name == "bad_input":
            return InputError(message)
        return FileError(message) if name == "system" else Unknown(message, name)

    def text(self, function: Callable[..., int], *arguments: object) -> str:
        """The function's last argument, through which it hands out text."""
        result = c_char_p()
        self.call(function, *arguments, byref(result))
        return decode(result.value or b"")

    def number(self, function: Callable[..., int], *arguments: object) -> int | None:
        result = Number()
        self.call(function, *arguments, byref(result))
        return optional(result.text)

    def set(self, **settings: str) -> None:
        for name, value in settings.items():
            if self._set.get(name) != value:
                self.call(lib.nimber_set, self.handle, encode(name), encode(value))
                self._set[name] = value


class Shelf:
    """Idle contexts."""

    every: weakref.WeakSet[Shelf] = weakref.WeakSet()

    def __init__(self) -> None:
        self.idle: deque[Context] = deque(maxlen=4)
        Shelf.every.add(self)

    def take(self, key: object) -> Context | None:
        for context in reversed(self.idle.copy()):
            if context.key == key:
                with suppress(ValueError):  # another thread was faster
                    self.idle.remove(context)
                    return context
        return None


class Definable(Protocol):
    """A game of the user's. Its caches go when it does."""

    _shelf: Shelf
    _identity: object

    def _define(self, context: Context, name: str) -> None: ...


_shelf = Shelf()
_era = 0


@contextmanager
def borrowed(
    games: Mapping[str, Definable],
    time: float | None = 60,
    checkpoint: Path | None = None,
    certificate: Path | None = None,
) -> Iterator[Context]:
    """A context that knows these games by these names, and no others of the user's."""
    shelf = next(iter(games.values()))._shelf if games else _shelf
    key = (_era, [(name, game._identity) for name, game in games.items()])
    context = shelf.take(key)
    if not context:
        context = Context(key)
        context.set(files="yes", **_settings)
        for name, game in games.items():
            game._define(context, name)
    try:
        context.set(
            time="none" if time is None or time == math.inf else f"{time:.9f}".rstrip("0").rstrip("."),
            checkpoint=os.fspath(checkpoint or ""),
            certificate=os.fspath(certificate or ""),
        )
        yield context
    finally:
        if context.sound:
            shelf.idle.append(context)


def clear_caches() -> None:
    """Forgets every value that was worked out. Call it after changing data that a game's function reads."""
    global _era
    _era += 1
    for shelf in list(Shelf.every):
        shelf.idle.clear()


def configure(*, memory: int | str | None = None, threads: int | None = None) -> None:
    """Sets the limits of later calls: memory in bytes or as in "512M". None restores the default."""
    given = {"memory": memory, "threads": threads}
    settings = {name: str(value) for name, value in given.items() if value is not None}
    Context(None).set(**settings)
    _settings.clear()
    _settings.update(settings)
    clear_caches()
