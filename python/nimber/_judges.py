"""A judge's files: answering one, making a set of them, and testing a program on them."""

from __future__ import annotations

import io
import json
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from ctypes import Array, byref, c_bool, c_char_p, memmove, string_at
from dataclasses import dataclass, field
from typing import Literal

from ._context import Context, Path, allowed, borrowed, decode, encode
from ._errors import refuse_truth
from ._library import Reader, Taker, _, flags, lib
from ._numbers import to_text
from ._request import GameLike, Request, Span, name_numeric_game, name_table, ranges_text


@dataclass(frozen=True)
class Layout:
    """How a judge's files are written. Each field is the command line's option of that name."""

    input: str | None = None
    each: str | None = None
    until: str | None = None
    print: str | None = None
    print_losing: str | None = None
    print_move: str | None = None
    words: Sequence[str] = ("first", "second")

    def _settings(self) -> dict[str, str]:
        given = {name.replace("_", "-"): value for name, value in vars(self).items() if name != "words"}
        return {name: value for name, value in given.items() if value is not None}


@dataclass(frozen=True)
class StressResult:
    """The rest are None if the program passed. `move` is a winning move in `position`, if there is one."""

    status: Literal["passed", "failed"]
    cases: int = field(repr=False)
    fault: Literal["wrong", "crash", "hang", "flood"] | None
    position: str | None
    message: str | None = field(repr=False)
    input: str | None = field(repr=False)
    expected: str | None = field(repr=False)
    got: str | None = field(repr=False)
    move: str | None = field(repr=False)

    def __bool__(self) -> bool:
        refuse_truth(self, "status")


@contextmanager
def _laid_out(
    request: Request, layout: Layout, time: float | None, folder: Path | None = None
) -> Iterator[Context]:
    with borrowed({**request.games, **allowed(folder)}, time) as context:
        context.set(words=layout.words if isinstance(layout.words, str) else ",".join(layout.words))
        yield context


def _strings(words: Sequence[str]) -> Array[c_char_p]:
    return (c_char_p * (len(words) + 1))(*map(encode, words), None)


def _order(
    game: GameLike | None, ranges: Sequence[Span], layout: Layout, more: Mapping[str, object]
) -> tuple[Request, Array[c_char_p]]:
    """With a template, the game only lends its name to that."""
    if game is None or layout.each:
        request = Request(ranges_text(ranges), {} if game is None else name_numeric_game(game).games)
    else:
        request = name_table(game, ranges)
    settings = layout._settings()
    for name, value in more.items():
        if value is not None:
            text = ranges_text([value]) if isinstance(value, range) else value
            settings[name] = to_text(text) if isinstance(text, int) else str(text)
    return request, _strings([word for pair in settings.items() for word in pair])


def answers(
    game: GameLike | None,
    text: str,
    /,
    layout: Layout | None = None,
    *,
    misere: bool = False,
    guess: bool = False,
    time: float | None = 60,
) -> str:
    """What the judge expects for this input. The game may be None if the layout has `each`."""
    layout = layout or Layout()
    request = Request("", {}) if game is None else name_numeric_game(game)
    settings = {**({} if layout.each or game is None else {"game": request.text}), **layout._settings()}
    source, output, found = io.BytesIO(encode(text)), bytearray(), c_bool()

    def read(_user: int, block: int, room: int, _wait: bool) -> int:
        data = source.read(room)
        memmove(block, data, len(data))
        return len(data)

    with _laid_out(request, layout, time) as context, context.reading_utf8():
        reader = Reader(read)
        write = context.callback(Taker, lambda block, count: output.extend(string_at(block, count)))
        if not (batch := lib.nimber_batch_new(context.handle, reader, None)):
            raise MemoryError
        try:
            for name, value in settings.items():
                context.call(lib.nimber_batch_set, batch, encode(name), encode(value))
            kind = flags(misere=misere, guess=guess, line=True)
            while True:
                context.call(lib.nimber_batch_next, batch, context.position, byref(found))
                if not found:
                    return decode(bytes(output))
                if note := lib.nimber_position_note(context.position):
                    warnings.warn(decode(note), stacklevel=2)
                context.call(
                    lib.nimber_batch_report, batch, context.answer, context.position, kind, write, None
                )
        finally:
            lib.nimber_batch_free(batch)


def write_tests(
    game: GameLike | None,
    /,
    *ranges: Span,
    out: Path,
    layout: Layout | None = None,
    files: int | None = None,
    size: int | None = None,
    heaps: int | range | None = None,
    total: int | None = None,
    seed: int = 1,
    misere: bool = False,
    guess: bool = False,
    time: float | None = 60,
) -> None:
    """Writes 01.in, 01.ans and so on into the folder `out`. No file is written over."""
    layout = layout or Layout()
    more = {"out": os.fspath(out), "files": files, "size": size, "heaps": heaps, "total": total, "seed": seed}
    request, settings = _order(game, ranges, layout, more)
    with _laid_out(request, layout, time, out) as context:
        arguments = encode(request.text), settings, flags(misere=misere, guess=guess), Taker(0), None
        note = context.text(lib.nimber_sample, context.handle, *arguments)
    if note:
        warnings.warn(note, stacklevel=2)


def stress(
    game: GameLike | None,
    /,
    *ranges: Span,
    command: Sequence[Path],
    layout: Layout | None = None,
    files: int | None = None,
    size: int | None = None,
    heaps: int | range | None = None,
    total: int | None = None,
    seed: int = 1,
    run_time: float | None = None,
    misere: bool = False,
    guess: bool = False,
    time: float | None = 60,
) -> StressResult:
    """Runs the command, a list of arguments, on small inputs and then on hard large ones."""
    if isinstance(command, str):
        raise TypeError(_('the command is a list of arguments, as in ["python3", "solution.py"]'))
    layout = layout or Layout()
    more = {"files": files, "size": size, "heaps": heaps, "total": total, "seed": seed, "run-time": run_time}
    request, settings = _order(game, ranges, layout, more)
    with _laid_out(request, layout, time) as context:
        program = _strings([os.fspath(word) for word in command])
        arguments = encode(request.text), settings, program, flags(misere=misere, guess=guess)
        found = json.loads(context.text(lib.nimber_stress, context.handle, *arguments))
    details = ("fault", "position", "message", "input", "expected", "got", "move")
    return StressResult(found["status"], int(found["cases"]), **{key: found.get(key) for key in details})
