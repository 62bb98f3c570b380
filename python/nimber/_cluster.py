"""One board search on many machines, over whatever carries their messages."""

from __future__ import annotations

from collections.abc import Callable
from ctypes import byref, memmove, string_at

from ._context import Context
from ._library import ClusterFields, Receiver, Taker, lib, settings


class Cluster:
    """Rank 0 passes it to solve(), and closes it at the end. The others call assist().

    send: passes a message to all the others, or returns False if it cannot just now.
    receive: returns a message, or None. Its argument says whether it may first pause for a moment.
    A sender's messages must arrive whole and in order.
    """

    def __init__(
        self,
        rank: int,
        ranks: int,
        send: Callable[[bytes], bool | None],
        receive: Callable[[bool], bytes | None],
    ) -> None:
        def on_send(message: int, count: int) -> bool | None:
            return send(string_at(message, count))

        def on_receive(place: int, room: int, wait: bool) -> bool:
            message = receive(wait)
            if message:
                memmove(place, message, min(room, len(message)))
            return bool(message)

        self._context = context = Context(None)
        callbacks = context.callback(Taker, on_send), context.callback(Receiver, on_receive)
        context.kept.append(callbacks)
        context.set(**settings)
        context.call(lib.nimber_join, context.handle, byref(ClusterFields(rank, ranks, *callbacks, None)))

    def assist(self) -> None:
        """Works on rank 0's searches, until that closes the cluster."""
        self._context.call(lib.nimber_assist, self._context.handle)

    def close(self) -> None:
        self._context.call(lib.nimber_join, self._context.handle, None)

    def __enter__(self) -> Cluster:
        return self

    def __exit__(self, *_details: object) -> None:
        self.close()
