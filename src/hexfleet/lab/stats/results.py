"""What a run found. `hexfleet lab --json` prints `Results`, and docs/commands.md describes it."""

from typing import Any, Literal

from msgspec import Struct

from hexfleet.lab.intervals import CONFIDENCE, Estimate
from hexfleet.lab.plan.matchups import Outcome
from hexfleet.rules.values import Rule

RESULTS_FORMAT = "hexfleet-lab-results"
RESULTS_VERSION = 1

Bounds = tuple[float, float]


class Intervals(Struct, kw_only=True):
    """Of the share of the finished games."""

    seats: dict[str, Bounds]
    bots: dict[str, Bounds]
    draws: Bounds


class Length(Struct, kw_only=True):
    mean: float
    # Of the mean. None after a single seed.
    interval: Bounds | None
    median: int
    # Turns -> games.
    counts: dict[int, int]
    mean_actions: float


class Change(Struct, kw_only=True):
    """From the first point of a sweep to this one, over the pairs of games that share a seed and a seating."""

    pairs: int
    seats: dict[str, Estimate]
    bots: dict[str, Estimate]
    draws: Estimate
    turns: Estimate | None


class Point(Struct, kw_only=True):
    values: dict[str, Any]
    # Crashes are among them.
    games: int
    draws: int
    crashes: int
    wins_by_seat: dict[str, int]
    # The games in which the bot had a winning seat.
    wins_by_bot: dict[str, int]
    intervals: Intervals
    # Bot -> seat -> how many games it finished there, and how many of those it won.
    seatings: dict[str, dict[str, tuple[int, int]]]
    endings: dict[str, int]
    turns: Length | None
    # Seat -> unit -> the mean lost in a game.
    losses: dict[str, dict[str, float]]
    change: Change | None = None
    # In a search: the seat's win rate less its rivals'.
    lead: Estimate | None = None

    @property
    def finished(self) -> int:
        return self.games - self.crashes

    def rate(self, wins: int, bounds: Bounds) -> Estimate:
        return Estimate(wins / max(1, self.finished), *bounds)

    def seat_rates(self) -> dict[str, Estimate]:
        return {seat: self.rate(wins, self.intervals.seats[seat]) for seat, wins in self.wins_by_seat.items()}

    def bot_rates(self) -> dict[str, Estimate]:
        return {bot: self.rate(wins, self.intervals.bots[bot]) for bot, wins in self.wins_by_bot.items()}

    def draw_rate(self) -> Estimate:
        return self.rate(self.draws, self.intervals.draws)


Verdict = Literal["even", "jumps", "none", "unclear", "several", "undecided"]


class Solution(Struct, kw_only=True):
    key: str
    seat: str
    rivals: list[str]
    verdict: Verdict
    # The even value. None unless the verdict is `even`.
    value: Any = None
    # An end is None where the values that were tried do not bound it.
    interval: tuple[Any, Any] | None = None
    # Of the values that were tried: the nearest to even, and those that cannot be told from even.
    closest: Any = None
    candidates: list[Any] = []
    text: str = ""


class Example(Struct, kw_only=True):
    """A game worth a look."""

    values: dict[str, Any]
    outcome: Outcome
    # Where its record was saved, if it was.
    record: str | None = None


class Results(Struct, kw_only=True):
    format: str = RESULTS_FORMAT
    version: int = RESULTS_VERSION
    scenario: str
    title: str
    # A shipped scenario, played with other fleets or on another map.
    altered: bool = False
    # Each side that was given other ships -> those ships, in words.
    fleets: dict[str, str] = {}
    ruleset: str
    revision: int
    seats: list[str]
    bots: list[str]
    seatings: list[dict[str, str]]
    seed: int
    confidence: float = CONFIDENCE
    precision: float | None = None
    # `games` or `precision`; `interrupted` if the run has more to play.
    stopped_by: str
    results: list[Point]
    solution: Solution | None = None
    house_rules: dict[str, Any]
    stand_ins: list[Rule]
    # Each ship that names an ability which is not in force, and so fought without it.
    warnings: list[str] = []
    samples: list[Example]
    crashed: list[Example]
