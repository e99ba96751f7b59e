"""What a benchmark is: a function, in any module of this folder, that is marked `@benchmark` and yields figures.

@benchmark(trial={"games": 1})
def speed(games=100):
    '''A duel beside a catanatron game.'''
    yield Figure("A duel", ours / theirs, "catanatron games", at_most=6, note="42 ms a duel")
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None
    # The raw measurements, and whatever else explains the value.
    note: str = ""

    @property
    def met(self) -> bool | None:
        """None for a figure that has no goal."""
        if self.at_least is None and self.at_most is None:
            return None
        low, high = self.at_least, self.at_most
        return bool((low is None or self.value >= low) and (high is None or self.value <= high))

    @property
    def goal(self) -> str:
        if self.at_least is None:
            return "" if self.at_most is None else f"at most {number(self.at_most)}"
        if self.at_most is None:
            return f"at least {number(self.at_least)}"
        return f"{number(self.at_least)} to {number(self.at_most)}"


@dataclass(frozen=True)
class Benchmark:
    run: Callable[..., Iterable[Figure]]
    long: bool
    trial: dict[str, Any] | None

    @property
    def name(self) -> str:
        return f"{self.run.__module__.rpartition('.')[2]}.{self.run.__name__}".replace("_", "-")

    @property
    def summary(self) -> str:
        return (self.run.__doc__ or "").strip().partition("\n")[0]


def benchmark(*, long: bool = False, trial: dict[str, Any] | None = None):
    """Mark a function whose parameters all have defaults. The command sets them with `KEY=VALUE`.

    A `long` one, of more than about half a minute, runs only when it is asked for. `trial` holds the arguments of the
    smallest run, a few tenths of a second, which the tests make to see that it still works.
    """

    def mark(run):
        run.benchmark = Benchmark(run, long, trial)
        return run

    return mark


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
