"""The library's contexts. Each is lent to one caller at a time, so threads, iterators and nested calls
need no locks; between loans it keeps its caches."""

from __future__ import annotations

import math
import os
import signal
import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from ctypes import byref, c_char_p
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, Union

from ._errors import Error, FileError, InputError, Refuted, Unknown
from ._library import Number, Progress, _, lib
from ._library import settings as _settings
from ._numbers import optional
from ._trap import Trap

Path = Union[str, "os.PathLike[str]"]

_PYTHON_WORDS = {
    "NIMBER_LOOPY": "loopy=True",
    "--guess": "guess=True",
    "--misere": "misere=True",
    "--print-losing": "print_losing=",
    "--print-move": "print_move=",
    **{f"--{name}": f"{name}=" for name in ("print", "input", "each", "until", "heaps")},
    "add --encoding gb18030 or --encoding": "call nimber.configure(encoding=...) with gb18030 or",
    "--encoding": "nimber.configure(encoding=...)",
    "file access is off": "text may name no file until nimber.configure(files=True), unlike a pathlib.Path",
    "文件访问未开启": "未调用 nimber.configure(files=True) 时只有 pathlib.Path 能指定文件",
}


def encode(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(_("expected a string, not {0}").format(type(text).__name__))
    if "\0" in text:
        raise InputError(_("the text contains a NUL character"))
    return text.encode(errors="surrogateescape")


def decode(text: bytes) -> str:
    return text.decode(errors="surrogateescape")


class Context:
    """A context with one position and one answer."""

    def __init__(self, key: object) -> None:
        self.key = key
        self.sound = True  # false after a callback failed, which may have left a cache wrong
        self.listings: list[int] = []  # a hash of what uncached functions have listed, once they have
        self.handle = lib.nimber_context_new()
        weakref.finalize(self, lib.nimber_context_free, self.handle).atexit = False
        self.position = self.handle and lib.nimber_position_new(self.handle)
        self.answer = self.position and lib.nimber_answer_new(self.handle)
        if not self.answer:
            raise MemoryError
        self._trap = Trap()
        self._set: dict[str, str] = {"checkpoint": "", "board-checkpoint": "", "certificate": ""}
        # Entering Python lets it run its signal handlers.
        self.kept: list[object] = [self.callback(Progress, lambda *_told: None)]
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
        if (counterexample := lib.nimber_last_fault(self.handle).counterexample) is not None:
            return Refuted(message, decode(counterexample) or None)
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

    @contextmanager
    def reading_utf8(self) -> Iterator[None]:
        """For text that Python has decoded already."""
        self.set(encoding="utf-8")
        try:
            yield
        finally:
            if self.sound:
                self.set(encoding=_settings.get("encoding", "utf-8"))


class Pool:
    """Idle contexts."""

    every: weakref.WeakSet[Pool] = weakref.WeakSet()

    def __init__(self) -> None:
        self.idle: deque[Context] = deque(maxlen=4)
        Pool.every.add(self)

    def take(self, key: object) -> Context | None:
        for context in reversed(self.idle.copy()):
            if context.key == key:
                with suppress(ValueError):  # another thread was faster
                    self.idle.remove(context)
                    return context
        return None


class Definable(Protocol):
    """A game of the user's. Its caches go when it does."""

    @property
    def _pool(self) -> Pool: ...

    @property
    def _identity(self) -> object: ...

    def _define(self, context: Context, name: str) -> None: ...


_pool = Pool()
_era = 0


@dataclass(frozen=True)
class AllowedFile:
    """A path that the caller gave as such. Like a game, it is known only to the calls that name it."""

    _source: str
    _pool: Pool = field(default=_pool, compare=False)

    @property
    def _identity(self) -> str:
        return self._source

    def _define(self, context: Context, name: str) -> None:
        context.call(lib.nimber_set, context.handle, b"allow-file", encode(self._source))


def allowed(*paths: Path | None) -> dict[str, AllowedFile]:
    """Under keys that no game can have."""
    return {f'"{os.fspath(path)}"': AllowedFile(os.fspath(path)) for path in paths if path}


@contextmanager
def _ending_after_saving() -> Iterator[None]:
    """A kill or a hangup that would end the process first stops the call, which saves its checkpoint."""
    caught: list[int] = []

    def stop(number: int, _frame: object) -> None:
        caught.append(number)
        raise SystemExit(128 + number)

    on_main = threading.current_thread() is threading.main_thread()
    kinds = (signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1)
    endings = [n for n in kinds if on_main and signal.getsignal(n) == signal.SIG_DFL]
    try:
        for ending in endings:
            signal.signal(ending, stop)
        yield
    finally:
        for ending in endings:
            signal.signal(ending, signal.SIG_DFL)
        if caught:
            signal.raise_signal(caught[0])


@contextmanager
def borrowed(
    games: Mapping[str, Definable],
    time: float | None = 60,
    checkpoint: Path | None = None,
    certificate: Path | None = None,
    board_checkpoint: Path | None = None,
    own: Context | None = None,
) -> Iterator[Context]:
    """A context that knows these games by these names, and no others of the user's. Or a cluster's own."""
    games = {**games, **allowed(checkpoint, certificate, board_checkpoint)}
    pool = next(iter(games.values()))._pool if games else _pool
    key = (_era, [(name, game._identity) for name, game in games.items()])
    context = own or pool.take(key) or Context(None)
    if context.key != key:
        context.key = key
        context.set(**_settings)
        for name, game in games.items():
            game._define(context, name)
    try:
        context.set(
            time="none" if time is None or time == math.inf else f"{time:.9f}".rstrip("0").rstrip("."),
            checkpoint=os.fspath(checkpoint or ""),
            certificate=os.fspath(certificate or ""),
            **{"board-checkpoint": os.fspath(board_checkpoint or "")},
        )
        with _ending_after_saving() if checkpoint or board_checkpoint else nullcontext():
            yield context
    finally:
        if context.sound and not context.listings and not own:
            pool.idle.append(context)


def clear_caches() -> None:
    """Forgets every value that was worked out. Call it after changing data that a cache=True game reads."""
    global _era
    _era += 1
    for pool in list(Pool.every):
        pool.idle.clear()


def configure(
    *,
    memory: int | str | None = None,
    threads: int | None = None,
    files: bool = False,
    encoding: str | None = None,
    lang: str | None = None,
    board_seed: int | None = None,
) -> None:
    """Sets these for all later calls; what is left out returns to its default.

    memory: in bytes, or as in "512M".
    files: text such as "graph:edges.txt a" may name a file to read.
    encoding: of the files that are read, such as "gb18030"; by default UTF-8.
    lang: "zh" for messages, moves and explanations in Chinese; by default "en".
    board_seed: boards are searched in another order, for a second opinion.
    """
    given = {
        "memory": memory,
        "threads": threads,
        "files": "yes" if files else None,
        "encoding": encoding,
        "lang": lang,
        "board-seed": board_seed,
    }
    settings = {name: str(value) for name, value in given.items() if value is not None}
    Context(None).set(**settings)
    _settings.clear()
    _settings.update(settings)
    clear_caches()
