"""Carries an exception from a callback, through the library, to its caller.

ctypes prints such an exception and returns garbage. No `try` can prevent that, since a signal's handler
may raise as the callback is entered. So on the main thread, where handlers run, the hook for unraisable
exceptions is borrowed for the length of a call. The hook is list.append, which no signal can interrupt.
"""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from typing import Any


class Trap:
    def __init__(self) -> None:
        self._errors: list[BaseException] = []
        self._unraisable: list[Any] = []

    def guard(self, action: Callable[..., object], stop: Callable[[], object]) -> Callable[..., bool]:
        """A callback that runs `action`, which may return False; or once anything has failed, `stop`."""

        def callback(_user: object, *arguments: object) -> bool:
            try:
                if not self._errors and not any(map(_is_ours, self._unraisable)):
                    return action(*arguments) is not False
            except BaseException as error:
                self._errors.append(error)
            stop()
            return False

        return callback

    def call(self, function: Callable[..., int], *arguments: object) -> int:
        on_main, hook = threading.current_thread() is threading.main_thread(), sys.unraisablehook
        try:
            if on_main:
                sys.unraisablehook = self._unraisable.append
            status = function(*arguments)
        finally:
            if on_main:
                sys.unraisablehook = hook
        while self._unraisable:
            report = self._unraisable.pop(0)
            if _is_ours(report):
                self._errors.append(report.exc_value)
            else:
                hook(report)
        if self._errors:
            error, self._errors = self._errors[0], []
            raise error
        return status


def _is_ours(report: Any) -> bool:
    trace = report.exc_traceback
    return "ctypes callback" in (report.err_msg or "") and (
        not trace or trace.tb_frame.f_globals is globals()
    )
