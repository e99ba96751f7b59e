"""The process that plays a lab run or works out a price, and holds the lock of its folder meanwhile."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from hexfleet.support.worker_pool import WorkerDiedError, WorkerPool

# Below the quick bots, and above the slow ones.
NICENESS = 5


class RunProcess:
    def __init__(
        self,
        folder: Path,
        lock: sqlite3.Connection,
        prepare: Callable[[], None],
        play: Callable[[WorkerPool, Path], None],
    ) -> None:
        """`prepare` writes the run's files first. The lock is freed if that fails, and otherwise when `play` ends."""
        try:
            prepare()
            self._pool = WorkerPool(niceness=NICENESS)
        except BaseException:
            lock.close()
            raise

        def wait() -> None:
            # A run that was killed still says that it is playing, and reads as stopped once its lock is free.
            with closing(lock), closing(self._pool), suppress(WorkerDiedError):
                play(self._pool, folder)

        self._thread = threading.Thread(target=wait, daemon=True)
        self._thread.start()

    @property
    def ended(self) -> bool:
        return self._pool.closed

    def end(self) -> None:
        self._pool.close()
        self._thread.join()
