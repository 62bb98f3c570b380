"""Finds an iterator that outlives one call of a game's function.

Once read, it yields nothing for good. No run can tell that from a state without moves, so the code itself
is looked at: the values that it names, their attributes and items, and the functions among them.
"""

from __future__ import annotations

import dis
import gc
import inspect
import io
import itertools
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from types import CodeType, FunctionType, MemberDescriptorType, MethodType

from ._library import _

_CACHED = type(cache(len))
_MOST_ITEMS, _MOST_VALUES = 64, 10_000  # of a container, and in all

Found = tuple[str, object]


@lru_cache(maxsize=1024)
def _names(code: CodeType) -> tuple[frozenset[str], frozenset[str]]:
    """The globals and the attributes that it reads, in its comprehensions and inner functions too."""
    read = [(step.opname, step.argval) for step in dis.get_instructions(code)]
    names = frozenset(name for kind, name in read if kind in ("LOAD_GLOBAL", "LOAD_NAME"))
    attributes = frozenset(name for kind, name in read if kind in ("LOAD_ATTR", "LOAD_METHOD"))
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            names, attributes = names | _names(inner)[0], attributes | _names(inner)[1]
    return names, attributes


def _named_by(function: FunctionType) -> Iterator[Found]:
    code = function.__code__
    yield from ((name, function.__globals__.get(name)) for name in _names(code)[0])
    for name, cell in zip(code.co_freevars, function.__closure__ or ()):
        with suppress(ValueError):  # a variable that is not yet set
            yield name, cell.cell_contents
    yield from zip(reversed(code.co_varnames[: code.co_argcount]), reversed(function.__defaults__ or ()))
    yield from (function.__kwdefaults__ or {}).items()


def _inside(name: str, value: object, attributes: set[str]) -> Iterator[Found]:
    if isinstance(value, MethodType):
        yield from ((name, value.__func__), ("self", value.__self__))
    elif isinstance(value, (staticmethod, classmethod)):
        yield name, value.__func__
    elif isinstance(value, _CACHED):
        yield name, value.__wrapped__
        kept = [each for each in gc.get_referents(value) if each is not vars(value)][:_MOST_ITEMS]
        yield from ((_("a cached result of {0}").format(name), each) for each in kept if not callable(each))
    elif isinstance(value, property):
        yield name, value.fget
    elif isinstance(value, partial):
        yield from ((_("an argument"), each) for each in (value.func, *value.args, *value.keywords.values()))
    elif isinstance(value, (list, tuple, dict)):
        items = list(itertools.islice(value.values() if isinstance(value, dict) else value, _MOST_ITEMS))
        yield from ((_("an item of {0}").format(name), item) for item in items)
    else:
        for attribute in (*attributes, "__call__"):
            found = inspect.getattr_static(value, attribute, None)
            if isinstance(found, MemberDescriptorType):  # a slot
                found = getattr(value, attribute, None)
            yield f"{name}.{attribute}", found


def _can_be_spent(value: object) -> bool:
    """A log and a counter cannot."""
    if isinstance(value, io.IOBase):
        return not value.closed and not value.writable()
    return isinstance(value, Iterator) and not isinstance(value, itertools.count)


def _is_the_users(function: FunctionType) -> bool:
    """Not nimber's own, nor the standard library's."""
    folder = Path(function.__code__.co_filename).parent
    return folder != Path(__file__).parent and Path(inspect.__file__).parent not in (folder, folder.parent)


def stored_iterator(function: object) -> str | None:
    """What is wrong, if there is one."""
    attributes: set[str] = set()
    while True:  # each function that is found may name more attributes of what was seen before
        known = len(attributes)
        if (fault := _search(function, attributes)) or len(attributes) == known:
            return fault


def _search(function: object, attributes: set[str]) -> str | None:
    pending: deque[Found] = deque([(_("the function"), function)])
    seen: dict[int, object] = {}
    while pending and len(seen) < _MOST_VALUES:
        name, value = pending.popleft()
        if isinstance(value, (int, float, str, type(None))) or id(value) in seen:
            continue
        seen[id(value)] = value
        if _can_be_spent(value):
            return _("{0} is an iterator, which can be read only once: make it a list").format(name)
        caching = isinstance(value, _CACHED) and value.cache_info().maxsize != 0
        if caching and inspect.isgeneratorfunction(wrapped := inspect.unwrap(value)):  # type: ignore[arg-type]
            return _(
                "{0} is a generator with a cache, so its second reader would get nothing: "
                "take its cache off, or return a list"
            ).format(wrapped.__name__)
        if not isinstance(value, FunctionType):
            pending += _inside(name, value, attributes)
        elif _is_the_users(value):
            attributes |= _names(value.__code__)[1]
            pending += _named_by(value)
    return None
