"""A review as a series of short tasks. Each can run in another process, and the whole can be stored between two."""

import logging
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from importlib.metadata import version
from itertools import accumulate, pairwise

from msgspec import Struct

from hexfleet.bots.win_chance import model_path
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.games.record import digest
from hexfleet.games.setting import Setting
from hexfleet.review.chances import ChanceAccount, ChancePoint, PlayedEntry, Shares, accounts, points_of, rerolls_for
from hexfleet.review.finished_game import FinishedGame
from hexfleet.review.judging import LEAST_LOSS, Moment, judge
from hexfleet.support.json_data import JsonObject

log = logging.getLogger("hexfleet.review")

REVIEW_VERSION = 1
MAX_EFFORT = 20
# The work of judging a whole game's decisions. A unit takes about a millisecond.
WORK_A_GAME = 40_000
MOMENTS_A_SEAT = 3
# A task takes this many entries, or a larger game this many tasks for its chances.
ENTRIES_A_TASK, MOST_CHANCE_TASKS = 25, 40
DECISIONS_A_TASK, WORK_A_TASK = 20, 400
# The chances' share of the progress.
CHANCES_SHARE = 0.15


@cache
def edition_of(ruleset: AnyRuleset) -> str:
    """A key that changes with Hexfleet's version, and with the game's rules, tuned weights and fit."""
    data = sorted(model_path(ruleset.folder).parent.glob("*.json"))
    return digest(version("hexfleet"), ruleset.revision, [path.read_bytes() for path in data])[:16]


class ReviewProgress(Struct, kw_only=True):
    """All that has been found so far."""

    version: int = REVIEW_VERSION
    # What made it: see `edition_of`.
    edition: str = ""
    # How many tasks have been done.
    tasks: int = 0
    chances: list[ChancePoint] = []
    # How many entries the chances have passed.
    passed: int = 0
    # The entries to judge, in order, once the chances are known, and how many of them have been taken up.
    queue: list[int] | None = None
    taken: int = 0
    # Those that the search failed on.
    failed: int = 0
    work: float = 0
    # The work at which it stops, and the number of entries in the game.
    limit: float = WORK_A_GAME
    entries: int = 1
    moments: list[Moment] = []

    @property
    def done(self) -> bool:
        return self.queue is not None and (self.taken == len(self.queue) or self.work >= self.limit)

    @property
    def share(self) -> float:
        if self.done:
            return 1.0
        if not self.queue:
            return CHANCES_SHARE * self.passed / self.entries
        return CHANCES_SHARE + (1 - CHANCES_SHARE) * max(self.taken / len(self.queue), self.work / self.limit)


class Review(Struct, kw_only=True):
    done: bool
    # From 0 to 1.
    progress: float
    chances: list[ChancePoint]
    # Empty until the chances have come to the end.
    accounts: dict[str, ChanceAccount]
    # Each seat's costliest few, the costliest first.
    moments: list[Moment]
    # How many decisions the game had, and how many have been judged.
    decisions: int
    judged: int
    # What limits this review, in sentences.
    notes: list[str]


def review_of(progress: ReviewProgress) -> Review:
    charted, moments = progress.queue is not None, list[Moment]()
    for moment in sorted(progress.moments, key=lambda each: (-each.loss, each.entry)):
        if sum(each.seat == moment.seat for each in moments) < MOMENTS_A_SEAT:
            moments.append(moment)
    decisions, judged = len(progress.queue or ()), progress.taken - progress.failed
    return Review(
        done=progress.done,
        progress=round(progress.share, 3),
        chances=progress.chances,
        accounts=accounts(progress.chances) if charted else {},
        moments=moments,
        decisions=decisions,
        judged=judged,
        notes=list(_notes(progress, decisions)),
    )


def _notes(progress: ReviewProgress, decisions: int) -> Iterator[str]:
    if progress.queue is not None and len(progress.chances) < progress.entries:
        yield (
            f"Only {len(progress.chances):,} of this game's {progress.entries:,} positions are known, because its "
            "record was made under earlier rules or began as one seat's export. Across a gap, a swing with any roll "
            "in it counts as dice, and no decision is judged."
        )
    if progress.done and progress.taken < decisions:
        yield (
            f"The game is long, so {progress.taken:,} of its {decisions:,} decisions were looked at: people's first, "
            "and of those, the ones before the largest falls."
        )
    if progress.failed:
        yield f"The search failed on {progress.failed:,} of the decisions, which were not judged."


class ChancesTask(Struct):
    entries: list[PlayedEntry]
    previous: Shares | None
    rerolls: int
    passed: int

    def run(self, setting: Setting) -> "ChancesFound":
        return ChancesFound(points_of(setting, self.entries, self.previous, self.rerolls), self.passed)


class ChancesFound(Struct):
    points: list[ChancePoint]
    passed: int


class PlayedDecision(Struct):
    entry: int
    seat: str
    action: JsonObject
    before: bytes


class DecisionsFound(Struct):
    moments: list[Moment] = []
    taken: int = 0
    failed: int = 0
    work: float = 0


class DecisionsTask(Struct):
    """A task that judges as many of its decisions as its budget of work allows."""

    decisions: list[PlayedDecision]
    effort: int

    def run(self, setting: Setting) -> DecisionsFound:
        found = DecisionsFound()
        for each in self.decisions:
            found.taken += 1
            try:
                engine, played = setting.engine_at(each.before), setting.ruleset.read_action(each.action)
                decision = engine.decision(each.seat)
                assert decision is not None
                judged = judge(setting, each.entry, engine.view(each.seat), decision, played, self.effort)
                if moment := judged.moment:
                    # One that the better order draws too does not explain the loss.
                    also = {one.rule for one in engine.warnings(each.seat, setting.ruleset.read_action(moment.better))}
                    moment.warnings = [one.text for one in engine.warnings(each.seat, played) if one.rule not in also]
                    found.moments.append(moment)
                found.work += judged.work
            except Exception as error:
                # A bot's fault, or an order that the present rules refuse, must not cost the rest of the review.
                log.warning("Entry %d could not be judged. %s: %s", each.entry, type(error).__name__, error)
                found.failed += 1
                found.work += WORK_A_TASK / 4
            if found.work >= WORK_A_TASK:
                break
        return found


Task = ChancesTask | DecisionsTask
Found = ChancesFound | DecisionsFound


class Reviewer:
    def __init__(
        self, game: FinishedGame, progress: ReviewProgress | None = None, seats: Collection[str] = (), effort: int = 1
    ) -> None:
        """The review judges the decisions of `seats`, or of every seat if none is given."""
        self.game, self.effort = game, effort
        referees = game.setting.ruleset.referees(game.setting.kit)
        self.seats = [seat for seat in seats or game.setting.scenario.seats if seat not in referees]
        self.progress = progress or ReviewProgress(
            edition=edition_of(game.setting.ruleset), limit=WORK_A_GAME * effort, entries=len(game.entries)
        )
        self._rerolls = rerolls_for(sum(bool(entry.dice) for entry in game.entries))
        self._concessions = [(entry.number, entry.seat or "") for entry in game.entries if entry.conceded]

    def finish(self, each_step: Callable[[ReviewProgress], object] = lambda progress: None) -> Review:
        while task := self.next_task():
            self.take(task.run(self.game.setting))
            each_step(self.progress)
        return review_of(self.progress)

    def next_task(self) -> Task | None:
        progress, game = self.progress, self.game
        if progress.queue is None:
            return self._chances_task()
        if progress.done:
            return None
        decisions = []
        for number in progress.queue[progress.taken : progress.taken + DECISIONS_A_TASK]:
            entry, before = game.entries[number], game.state_after(number - 1)
            assert entry.seat is not None and entry.action is not None and before is not None
            decisions.append(PlayedDecision(number, entry.seat, entry.action, before))
        return DecisionsTask(decisions, self.effort)

    def take(self, found: Found) -> None:
        progress = self.progress
        progress.tasks += 1
        if isinstance(found, ChancesFound):
            progress.chances += found.points
            progress.passed = found.passed
            if found.passed == len(self.game.entries):
                progress.queue = self._queue(progress.chances)
        else:
            progress.moments += found.moments
            progress.taken += found.taken
            progress.failed += found.failed
            progress.work += found.work

    def _conceded_by(self, number: int) -> list[str]:
        return [seat for at, seat in self._concessions if at <= number]

    def _chances_task(self) -> ChancesTask:
        game, points, first = self.game, self.progress.chances, self.progress.passed
        end = min(len(game.entries), first + max(ENTRIES_A_TASK, len(game.entries) // MOST_CHANCE_TASKS))
        known, before = (points[-1].entry if points else -1), game.state_after(first - 1) if first else None
        played = []
        for entry in game.entries[first:end]:
            number = entry.number
            if (after := game.state_after(number)) is not None:
                rolled = any(each.dice or each.sub_game for each in game.entries[known + 1 : number + 1])
                conceded = self._conceded_by(number)
                played.append(
                    PlayedEntry(number, entry.seat, entry.action, rolled, conceded, before if rolled else None, after)
                )
                known = number
            before = after
        return ChancesTask(played, points[-1].seats if points else None, self._rerolls, end)

    def _queue(self, points: Sequence[ChancePoint]) -> list[int]:
        """Hindsight sets only the order in which decisions are looked at, in case the work runs out."""
        turns, ranked = [point.turn for point in points], []
        # Seat -> the sum of its gains from decisions, up to each point.
        gained = {seat: list(accumulate(point.decisions.get(seat, 0) for point in points)) for seat in self.seats}
        for place, (before, point) in enumerate(pairwise(points)):
            entry = self.game.entries[point.entry]
            seat = entry.seat or ""
            if entry.action is None or seat not in gained or before.entry != point.entry - 1:
                continue
            if seat in self._conceded_by(point.entry):
                continue
            turn_end = min(len(points) - 1, bisect_right(turns, before.turn))
            fall = max(gained[seat][place] - gained[seat][end] for end in (place + 1, turn_end))
            # A seat that is nearly beaten has little to lose.
            stake = before.seats[seat] >= LEAST_LOSS
            ranked.append((seat in self.game.bots, not stake, -fall, point.entry))
        return [entry for *_, entry in sorted(ranked)]
