"""How far a run has got, and a bar that shows it."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import Struct

# Without a terminal there is a line this often, in place of the bar.
LINE_SECONDS = 30


class Progress(Struct, frozen=True):
    done: int
    # An estimate, for a run that stops at a precision or solves.
    total: int
    # None until some games have been timed.
    seconds_left: float | None = None
    # How many of `done` came from the journal.
    resumed: int = 0


class ProgressTracker:
    def __init__(self, report: Callable[[Progress], None] | None) -> None:
        self.done = self.total = self.resumed = 0
        self._report = report
        # When the first new games came in, and how many they were: the time to start the workers must not count.
        self._first: tuple[float, int] | None = None

    def expect(self, total: int) -> None:
        self.total = total
        self.count(0)

    def at_least(self, more: int) -> None:
        self.expect(max(self.total, self.done + more))

    def count(self, games: int, resumed: bool = False) -> None:
        self.done += games
        self.resumed += games * resumed
        played, now, left = self.done - self.resumed, time.monotonic(), None
        total = max(self.total, self.done)
        if self._first is None:
            self._first = (now, played) if played else None
        elif played > self._first[1]:
            left = (now - self._first[0]) / (played - self._first[1]) * (total - self.done)
        if self._report:
            self._report(Progress(self.done, total, left, self.resumed))


def time_left(seconds: float | None) -> str:
    if seconds is None:
        return "estimating"
    if seconds < 90:
        return f"about {seconds:.0f} s left"
    return f"about {seconds / 60:.0f} min left" if seconds < 5400 else f"about {seconds / 3600:.1f} h left"


@contextmanager
def progress_bar(title: str = "Playing", note: Callable[[], str] = str) -> Iterator[Callable[[Progress], None]]:
    """Gives a `progress` for a run. It writes to standard error alone, and ends its line with `note`."""

    def left(seconds: float | None) -> str:
        return ", ".join(filter(None, [time_left(seconds), note()]))

    if not sys.stderr.isatty():
        yield _lines(title, left)
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TextColumn("games, {task.fields[left]}", markup=False),
    )
    with bars.Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task(title, total=None, left=time_left(None))
        yield lambda now: bar.update(task, completed=now.done, total=now.total, left=left(now.seconds_left))


def _lines(title: str, left: Callable[[float | None], str]) -> Callable[[Progress], None]:
    due = time.monotonic() + 2

    def report(now: Progress) -> None:
        nonlocal due
        if time.monotonic() >= due and now.seconds_left is not None:
            due = time.monotonic() + LINE_SECONDS
            print(f"{title}: {now.done}/{now.total} games, {left(now.seconds_left)}", file=sys.stderr, flush=True)

    return report
