"""Decimal text at any size. str() and int() refuse over 4,300 digits, and take quadratic time."""

from __future__ import annotations

import decimal
import operator
from typing import Any

from ._errors import InputError
from ._library import _

_SHORT = 600  # digits; Python's limit cannot be set below 640
_MOST_BITS = 3_400_000  # a little over the library's million digits


def _as_decimal(number: int, exact: decimal.Context) -> decimal.Decimal:
    half = number.bit_length() // 2
    if half < _SHORT:
        return decimal.Decimal(number)
    high, low = number >> half, number & ((1 << half) - 1)
    return exact.fma(_as_decimal(high, exact), exact.power(2, half), _as_decimal(low, exact))


def to_text(value: Any) -> str:
    """Of anything that can be an index, such as NumPy's integers."""
    number = operator.index(value)
    if number < 0:
        raise InputError(_("numbers must be 0 or more, and -{0:.40} is not").format(to_text(-number)))
    if number.bit_length() < _SHORT:
        return str(int(number))
    if number.bit_length() > _MOST_BITS:
        raise InputError(_("a number may have at most 1,000,000 digits"))
    exact = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, traps=[decimal.Inexact])
    return format(_as_decimal(number, exact), "f")


def from_text(digits: str | bytes) -> int:
    if len(digits) <= _SHORT:
        return int(digits)
    if digits[:1] in ("-", b"-"):
        return -from_text(digits[1:])
    half = len(digits) // 2
    scale: int = 10**half
    return from_text(digits[:-half]) * scale + from_text(digits[-half:])


def optional(digits: str | bytes | None) -> int | None:
    return None if digits is None else from_text(digits)
