"""Keeping the workers busy with games, and playing again those whose worker died."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Generic, TypeVar

from msgspec import Struct

from hexfleet.lab.running.executors import Executor
from hexfleet.support.worker_pool import WorkerDiedError

G = TypeVar("G")
R = TypeVar("R")

# A worker may be killed from outside, so a game is blamed only when it keeps taking workers with it.
DEATHS_TO_BLAME_A_GAME = 3
KILLED_ITS_WORKERS = "Every worker process that played this game died."


class GameTask(Struct, Generic[G]):
    games: list[G]
    # Its match-up's place in the list that is played. A study has none.
    matchup: int = 0
    deaths: int = 0


class TaskQueue(Generic[G, R]):
    def __init__(self, executor: Executor, work_for: Callable[[GameTask[G]], Callable[[], R]]) -> None:
        self._executor, self._work_for = executor, work_for
        # These go before any new task.
        self.retries: deque[GameTask[G]] = deque()
        self.running: dict[Future[R], GameTask[G]] = {}

    def fill(self, tasks: Iterator[GameTask[G]]) -> None:
        """Take from `tasks` as many as the workers have room for."""
        while len(self.running) < self._executor.capacity():
            if not (task := self.retries.popleft() if self.retries else next(tasks, None)):
                return
            self.running[self._executor.submit(self._work_for(task))] = task

    def run_all(
        self, tasks: Iterator[GameTask[G]], between_waits: Callable[[], None] = lambda: None
    ) -> Iterator[tuple[GameTask[G], R | None]]:
        """Run every task, and give each as it ends, as `collect` does. `between_waits` may raise to stop early."""
        self.fill(tasks)
        while self.running:
            yield from self.collect()
            between_waits()
            self.fill(tasks)

    def collect(self) -> Iterator[tuple[GameTask[G], R | None]]:
        """The tasks that end within a moment. None is the result of a single game that killed its workers."""
        for future in wait(self.running, timeout=0.1, return_when=FIRST_COMPLETED).done:
            task = self.running.pop(future)
            if not isinstance(future.exception(), WorkerDiedError):
                yield task, future.result()
            elif task.deaths + 1 < DEATHS_TO_BLAME_A_GAME:
                self.retries += [GameTask([game], task.matchup, task.deaths + 1) for game in task.games]
            else:
                yield task, None
