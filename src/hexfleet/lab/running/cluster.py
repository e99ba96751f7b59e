"""Running tasks on Dask distributed."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from importlib.metadata import version
from multiprocessing import current_process
from typing import Any, TypeVar

from hexfleet.support.errors import HexfleetError, InputError, shorten
from hexfleet.support.worker_pool import WorkerDiedError, WorkerPool

T = TypeVar("T")

CONNECT_SECONDS = 5
# How long a run waits with no worker at all: at its start, and later for a lost one to come back.
FIRST_WORKER_SECONDS = 15
NO_WORKER_SECONDS = 120

# Used only on a Dask worker.
_POOL = WorkerPool(idle_seconds=5)


def _in_a_process(task: Callable[[], T]) -> T:
    """Dask runs tasks in threads, where a game that is stuck could not be interrupted."""
    # Dask's nanny makes each worker a daemon, which may have no children. These end with their parent anyway.
    current_process().daemon = False
    return _POOL.run(task)


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                'A cluster needs Dask. In the folder of Hexfleet\'s source, run: pip install ".[cluster]"'
            ) from None
        self._dask: Any = distributed
        self._address = shorten(address, 200)
        # Dask logs its own tracebacks for the faults that are reported here in a sentence.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL + 1)
        self._client = self._dask.Client.__new__(self._dask.Client)
        try:
            self._connect(address)
        except Exception as error:
            # Made in two steps for this: a client that is left half open hangs at exit, and prints a traceback.
            self._client.status = "closed"
            raise InputError(
                f"The cluster at {self._address} cannot be reached ({shorten(error, 200)}). "
                "Give the address that 'dask scheduler' prints, as in tcp://HOST:8786."
            ) from error
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise
        self._threads = 1
        self._last_asked = 0.0
        self._last_had_workers = time.monotonic()

    def _connect(self, address: str) -> None:
        """Connect from another thread, since Dask waits for ever on a port that is open and silent."""
        connected: Future[None] = Future()

        def connect() -> None:
            try:
                connected.set_result(self._client.__init__(address, timeout=CONNECT_SECONDS, set_as_default=False))
            except Exception as error:
                connected.set_exception(error)

        threading.Thread(target=connect, daemon=True).start()
        if not wait([connected], timeout=3 * CONNECT_SECONDS).done:
            raise TimeoutError("it does not answer as a Dask scheduler does")
        connected.result()

    def _check_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except TimeoutError:
            raise InputError(f"The cluster at {self._address} has no workers. Start one with 'dask worker'.") from None
        mine = version("hexfleet")
        for worker, theirs in self._client.run(version, "hexfleet", on_error="return").items():
            if theirs != mine and not isinstance(theirs, OSError):
                has = f"Hexfleet {theirs}" if isinstance(theirs, str) else "no Hexfleet"
                raise InputError(f"The worker at {worker} has {has}, and this is {mine}. Install the same on both.")

    def capacity(self) -> int:
        now = time.monotonic()
        if now - self._last_asked > 2:
            self._last_asked = now
            threads = 0
            # A scheduler that is only busy may miss an answer.
            with suppress(Exception):
                if self._client.status == "running":
                    threads = sum(self._client.sync(self._client.nthreads, callback_timeout=2).values())
            if self._client.status != "running":
                raise self._lost()
            if threads:
                self._threads, self._last_had_workers = threads, now
            elif now - self._last_had_workers > NO_WORKER_SECONDS:
                raise HexfleetError(f"The cluster at {self._address} has lost all its workers.")
        return 3 * self._threads

    def submit(self, task: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()

        def collect(remote: Any) -> None:
            try:
                future.set_result(remote.result())
            except self._dask.KilledWorker:
                future.set_exception(WorkerDiedError())
            except (WorkerDiedError, HexfleetError) as error:
                future.set_exception(error)
            except Exception as error:
                lost = remote.status != "error"
                future.set_exception(self._lost() if lost else HexfleetError(f"A worker failed: {shorten(error, 300)}"))

        try:
            self._client.submit(_in_a_process, task, pure=False).add_done_callback(collect)
        except Exception as error:
            raise self._lost() from error
        return future

    def close(self) -> None:
        with suppress(Exception):
            self._client.close(timeout=CONNECT_SECONDS)

    def _lost(self) -> HexfleetError:
        return HexfleetError(f"The connection to the cluster at {self._address} was lost.")
