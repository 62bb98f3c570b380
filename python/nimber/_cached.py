"""Finds a generator under functools.cache among the functions that a game's function may call.

Once read, such a generator yields nothing for good. No run can tell that from a state without moves, so
the code itself is looked at.
"""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from types import CodeType, FunctionType, MethodType

_CACHED = type(cache(len))


def _names(code: CodeType) -> Iterator[str]:
    """The globals and attributes that it uses, in its comprehensions and inner functions too."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _used_by(function: FunctionType, owner: object) -> Iterator[object]:
    for name in set(_names(function.__code__)):
        yield function.__globals__.get(name)
        member = None if owner is None else inspect.getattr_static(owner, name, None)
        member = member.__func__ if isinstance(member, (staticmethod, classmethod)) else member
        yield MethodType(member, owner) if isinstance(member, FunctionType) else member
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # a variable that is not yet set
            yield cell.cell_contents
    yield from function.__defaults__ or ()
    yield from (function.__kwdefaults__ or {}).values()


def cached_generator(function: object) -> str | None:
    """The name of one, if there is any."""
    pending, seen = [function], set()
    while pending:
        each, owner = pending.pop(), None
        if isinstance(each, MethodType):
            owner = each.__self__
            each = each.__func__
        if not callable(each) or (id(each), id(owner)) in seen:
            continue
        seen.add((id(each), id(owner)))
        if isinstance(each, partial):
            pending += [each.func, *each.args, *each.keywords.values()]
        elif isinstance(each, FunctionType):
            pending += _used_by(each, owner)
        elif isinstance(each, _CACHED):
            if inspect.isgeneratorfunction(each.__wrapped__) and each.cache_info().maxsize != 0:
                return each.__wrapped__.__name__
            pending.append(each.__wrapped__ if owner is None else MethodType(each.__wrapped__, owner))
    return None
