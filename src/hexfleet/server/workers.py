"""Worker processes. Threads would share the interpreter's lock with the routes, and slow every game."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from hexfleet.server import thinking

T = TypeVar("T")


class Lane:
    """Workers for one kind of job, so that a quick job never queues behind a slow one. They start on demand."""

    def __init__(self, size: int, niceness: int) -> None:
        self.size = size
        self._niceness = niceness
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None

    def run(self, job: Callable[..., T], *arguments: Any) -> T:
        """Blocks until a worker has done the job, which must be safe to do twice."""
        try:
            try:
                return self._attempt(job, *arguments)
            except BrokenExecutor:
                return self._attempt(job, *arguments)
        except thinking.CannotOpenError:
            return job(*arguments)

    def warm(self) -> None:
        if self._pool is None:
            self._open().submit(thinking.prepare)

    def stop(self) -> None:
        with self._lock:
            pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(cancel_futures=True)

    def _attempt(self, job: Callable[..., T], *arguments: Any) -> T:
        pool = self._open()
        try:
            return pool.submit(job, *arguments).result()
        except BrokenExecutor:
            # A worker was killed, and its pool takes no more work.
            with self._lock:
                if self._pool is pool:
                    self._pool = None
            raise

    def _open(self) -> ProcessPoolExecutor:
        with self._lock:
            if self._pool is None:
                spawn = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(self.size, spawn, thinking.begin, (self._niceness,))
            return self._pool


# Odds and suggestions, for which a person is waiting.
QUESTIONS = Lane(2, 0)
QUICK_BOTS = Lane(2, 2)
SLOW_BOTS = Lane(min(4, os.cpu_count() or 1), 10)
LANES = (QUESTIONS, QUICK_BOTS, SLOW_BOTS)
