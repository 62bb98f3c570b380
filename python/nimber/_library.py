"""The part of nimber.h that this package uses."""

import sys
from ctypes import (
    CDLL,
    CFUNCTYPE,
    POINTER,
    Structure,
    c_bool,
    c_char_p,
    c_int,
    c_size_t,
    c_ssize_t,
    c_uint,
    c_uint64,
    c_void_p,
)
from enum import IntEnum
from pathlib import Path
from typing import Any


class Flag(IntEnum):
    MISERE = 1 << 0
    VALUE = 1 << 1
    LINE = 1 << 6
    OUTCOMES = 1 << 7
    LOOPY = 1 << 10
    SPLITS = 1 << 11
    GUESS = 1 << 12
    UP_TO = 1 << 14


def flags(**given: bool) -> int:
    return sum(Flag[name.upper()] for name, chosen in given.items() if chosen)


class Number(Structure):
    _fields_ = (("text", c_char_p), ("value", c_uint64), ("fits", c_bool))


class GenusFields(Structure):
    _fields_ = (("text", c_char_p), ("misere_grundy", Number), ("tame", c_bool))


class Fault(Structure):
    _fields_ = (
        ("status", c_int),
        ("sentence", c_char_p),
        ("hint", c_char_p),
        ("line", c_size_t),
        ("column", c_size_t),
        ("counterexample", c_char_p),
    )


Reader = CFUNCTYPE(c_ssize_t, c_void_p, c_void_p, c_size_t, c_bool)
Lister = CFUNCTYPE(c_bool, c_void_p, POINTER(c_uint64), c_void_p)
Progress = CFUNCTYPE(None, c_void_p, c_uint64, c_uint64, c_void_p)
Taker = CFUNCTYPE(c_bool, c_void_p, c_void_p, c_size_t)  # of bytes or of cells
Receiver = CFUNCTYPE(c_bool, c_void_p, c_void_p, c_size_t, c_bool)


class ClusterFields(Structure):
    _fields_ = (
        ("rank", c_size_t),
        ("ranks", c_size_t),
        ("send", Taker),
        ("receive", Receiver),
        ("user", c_void_p),
    )


_handle, _text, _status = c_void_p, c_char_p, c_int
_text_out, _move_out, _number_out = POINTER(c_char_p), POINTER(c_void_p), POINTER(Number)

# The result, and then the arguments.
_PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "version": (_text,),
    "status_name": (_text, _status),
    "translate": (_text, _text, _text),
    "context_new": (_handle,),
    "context_free": (None, _handle),
    "set": (_status, _handle, _text, _text),
    "memory_limit": (c_size_t, _handle),
    "message": (_text, _handle),
    "last_fault": (Fault, _handle),
    "cancel": (None, _handle),
    "join": (_status, _handle, POINTER(ClusterFields)),
    "assist": (_status, _handle),
    "watch": (None, _handle, Progress, c_void_p),
    "games": (_status, _handle, _text, _text_out),
    "result_text": (_status, _handle, c_uint, _text_out),
    "define_rule": (_status, _handle, _text, _text),
    "define_game": (_status, _handle, _text, c_size_t, _text, c_uint, Lister, c_void_p),
    "option": (c_bool, _handle, POINTER(c_uint64), c_size_t),
    "position_new": (_handle, _handle),
    "position_read": (_status, _handle, _text),
    "position_note": (_text, _handle),
    "position_text": (_status, _handle, _text_out),
    "position_next": (_status, _handle, _move_out),
    "position_play": (_status, _handle, _text),
    "answer_new": (_handle, _handle),
    "solve": (_status, _handle, _handle, c_uint),
    "answer_winner": (c_int, _handle),
    "answer_basis": (c_int, _handle),
    "answer_grundy": (_status, _handle, _number_out),
    "answer_genus": (_status, _handle, POINTER(GenusFields)),
    "answer_move": (_status, _handle, _move_out),
    "answer_reply": (_status, _handle, _move_out),
    "answer_next": (_status, _handle, _move_out),
    "answer_count": (_status, _handle, _number_out),
    "answer_explain": (_status, _handle, _text_out),
    "answer_working": (_status, _handle, _text_out),
    "sheet": (_status, _handle, c_size_t, c_uint64, c_uint, _text_out),
    "move_text": (_status, _handle, c_int, _text_out),
    "move_heap": (c_size_t, _handle),
    "move_take": (_status, _handle, _number_out),
    "table_shape": (_status, _handle, _text, _text_out),
    "table_cells": (_status, _handle, _text, c_uint, Taker, c_void_p),
    "count": (_status, _handle, _text, POINTER(_text), c_uint, _text_out),
    "period": (_status, _handle, _text, c_uint64, _text_out),
    "quotient": (_status, _handle, _text, c_uint64, _text_out),
    "check": (_status, _handle, _text, c_size_t, _text, c_uint, _text_out),
    "discover": (_status, _handle, _text, c_size_t, c_uint, _text_out),
    "stress": (_status, _handle, _text, POINTER(_text), POINTER(_text), c_uint, _text_out),
    "batch_new": (_handle, _handle, Reader, c_void_p),
    "batch_free": (None, _handle),
    "batch_set": (_status, _handle, _text, _text),
    "batch_next": (_status, _handle, _handle, POINTER(c_bool)),
    "batch_report": (_status, _handle, _handle, _handle, c_uint, Taker, c_void_p),
    "sample": (_status, _handle, _text, POINTER(_text), c_uint, Taker, c_void_p, _text_out),
}


_FILE = {"win32": "libnimber.dll", "darwin": "libnimber.dylib"}.get(sys.platform, "libnimber.so")


def _load() -> CDLL:
    try:
        library = CDLL(str(Path(__file__).with_name(_FILE)))
    except OSError as error:
        raise ImportError(
            f"nimber's library cannot be loaded: {error}. It is built by pip install, "
            "and needs GMP, jansson and utf8proc (on Debian, libgmp10, libjansson4 and libutf8proc2)."
        ) from None
    for name, (result, *arguments) in _PROTOTYPES.items():
        function = getattr(library, f"nimber_{name}")
        function.restype, function.argtypes = result, arguments
    return library


lib = _load()
settings: dict[str, str] = {}  # as configure() left them


def _(english: str) -> str:
    """The sentence in the configured language. The name is the one that xgettext looks for."""
    source = english.encode()
    return bytes(lib.nimber_translate(settings.get("lang", "en").encode(), source)).decode()
