"""Waking the open event streams of a game when it changes."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_Listener = tuple[asyncio.AbstractEventLoop, asyncio.Event]


class Updates:
    def __init__(self) -> None:
        self._listeners: dict[str, set[_Listener]] = {}
        self.closed = False

    @contextmanager
    def listening(self, game_id: str) -> Iterator[asyncio.Event]:
        listener = (asyncio.get_running_loop(), asyncio.Event())
        self._listeners.setdefault(game_id, set()).add(listener)
        try:
            yield listener[1]
        finally:
            self._listeners[game_id].discard(listener)
            if not self._listeners[game_id]:
                del self._listeners[game_id]

    def announce(self, game_id: str) -> None:
        """Safe to call from any thread."""
        for loop, changed in list(self._listeners.get(game_id, ())):
            with suppress(RuntimeError):  # its loop has closed
                loop.call_soon_threadsafe(changed.set)

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self.closed = True
        for game_id in list(self._listeners):
            self.announce(game_id)
