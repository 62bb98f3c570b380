"""What can go wrong."""

from __future__ import annotations

from typing import NoReturn

from ._library import _


class Error(Exception):
    """The base of all of nimber's exceptions."""


class InputError(Error, ValueError):
    """A position, a rule or a setting is faulty."""


class Refuted(InputError):
    """A rule's own law is false. `counterexample` is a position's text, or None if none was pinned down."""

    def __init__(self, message: str, counterexample: str | None) -> None:
        super().__init__(message, counterexample)
        self.counterexample = counterexample

    def __str__(self) -> str:
        return str(self.args[0])


class FileError(Error, OSError):
    """A file could not be read or written."""


class Unknown(Error):
    """The answer is not known within the limits.

    `reason` is "time", "memory", "too_large" or "no_theory".
    """

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message, reason)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[0])


def refuse_truth(result: object, field: str) -> NoReturn:
    """For __bool__: `if solve(...)` would hold whoever wins."""
    raise TypeError(
        _("this {0} is neither true nor false: look at its .{1}").format(type(result).__name__, field)
    )
