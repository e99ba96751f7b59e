"""Where tasks run: in this process, or in worker processes on this computer. See also cluster.py."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol, TypeVar

from hexfleet.support.worker_pool import WorkerPool

T = TypeVar("T")


class Executor(Protocol):
    def capacity(self) -> int:
        """How many tasks to have submitted. It is asked often, and raises HexfleetError if the workers are lost."""

    def submit(self, task: Callable[[], T]) -> Future[T]:
        """The task runs in the main thread of its process. Its future raises WorkerDiedError if that process dies."""

    def close(self) -> None: ...


def local_executor(workers: int | None) -> Executor:
    """An executor on this computer. If `workers` is None, it has a worker for each core."""
    workers = workers or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
    on_main_thread = threading.current_thread() is threading.main_thread()
    return _InProcess() if workers == 1 and on_main_thread else _Processes(workers)


class _InProcess:
    def capacity(self) -> int:
        return 1

    def submit(self, task: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(task())
        return future

    def close(self) -> None:
        pass


class _Processes:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool = WorkerPool(kept=workers)
        self._threads = ThreadPoolExecutor(workers, "lab")

    def capacity(self) -> int:
        return 2 * self._workers

    def submit(self, task: Callable[[], T]) -> Future[T]:
        return self._threads.submit(self._pool.run, task)

    def close(self) -> None:
        self._pool.close()
        self._threads.shutdown(cancel_futures=True)
