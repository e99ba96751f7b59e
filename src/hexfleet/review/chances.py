"""Each seat's chance to win after each entry, and how much of each change was owed to decisions and to dice."""

import math
import random
from collections.abc import Mapping, Sequence
from statistics import stdev
from typing import Self

from msgspec import Struct

from hexfleet.bots.win_chance import features_of, win_chances
from hexfleet.engine.concession import settle
from hexfleet.engine.contract import Action
from hexfleet.engine.engine import Engine
from hexfleet.games.setting import Setting
from hexfleet.support.errors import HexfleetError
from hexfleet.support.json_data import JsonObject

Shares = dict[str, float]

# Each entry that rolled dice is rolled again up to this often, and the whole game about `REROLLS_IN_ALL` times.
MOST_REROLLS, LEAST_REROLLS, REROLLS_IN_ALL = 24, 6, 3000
# They are rolled a batch at a time, and no further once the mean is known this well.
BATCH, CLOSE_ENOUGH = 6, 0.015
# Enough that sums of thousands of them are right to the sixth place.
DIGITS = 10


class ChancePoint(Struct):
    entry: int
    turn: int
    # Seat -> its chance to win.
    seats: Shares
    # The two parts of the change since the point before. A seat is left out of a part that is nothing.
    decisions: Shares
    dice: Shares


class PlayedEntry(Struct):
    """The parts of an entry from which its chances are worked out."""

    number: int
    seat: str | None
    action: JsonObject | None
    # Whether dice were rolled, or a battle was fought, since the last position that is known.
    rolled: bool
    conceded: list[str]
    # The packed states. The one before is None if it is not known, or not needed.
    before: bytes | None
    after: bytes


def rerolls_for(rolled_entries: int) -> int:
    return max(LEAST_REROLLS, min(MOST_REROLLS, REROLLS_IN_ALL // max(1, rolled_entries) // BATCH * BATCH))


class _SpreadDice:
    """Fair dice for `count` rerolls of one entry. Over them all, its nth die falls once in each slice of its faces,
    so their mean is much nearer the truth than that of as many free throws."""

    def __init__(self, rng: random.Random, count: int) -> None:
        self._rng, self._count = rng, count
        self._slices: list[list[int]] = []
        self._reroll, self._rolled = -1, 0

    def next_reroll(self) -> Self:
        self._reroll, self._rolled = self._reroll + 1, 0
        return self

    def roll(self, sides: int) -> int:
        if self._rolled == len(self._slices):
            self._slices.append(self._rng.sample(range(self._count), self._count))
        part = self._slices[self._rolled][self._reroll]
        self._rolled += 1
        return (part * sides + self._rng.randrange(sides)) // self._count + 1


def points_of(
    setting: Setting, entries: Sequence[PlayedEntry], previous: Shares | None, rerolls: int
) -> list[ChancePoint]:
    """A decision is worth what it gives on average, over new dice. What the real dice then added is luck."""
    points = []
    for entry in entries:
        engine = setting.engine_at(entry.after)
        now = _chances(setting, engine, entry.conceded)
        previous = previous or now
        if not entry.rolled:
            expected = now
        elif entry.before is not None and entry.seat is not None and entry.action is not None:
            action = setting.ruleset.read_action(entry.action)
            expected = _rolled_again(setting, setting.engine_at(entry.before), entry, action, rerolls) or previous
        else:
            expected = previous
        points.append(
            ChancePoint(entry.number, engine.state.turn, now, _change(previous, expected), _change(expected, now))
        )
        previous = now
    return points


def _rolled_again(setting: Setting, before: Engine, entry: PlayedEntry, action: Action, rerolls: int) -> Shares | None:
    """The shares after the action with other dice. None if it cannot be played again, as under changed rules."""
    # A game with no scores finds each chance by playing on, which is slow.
    count = rerolls if features_of(setting.ruleset, setting.kit, before.state) else LEAST_REROLLS
    found: list[Shares] = []
    rng, ends = random.Random(entry.number), setting.ruleset.unpack(entry.after).result is not None
    for done in range(count):
        if done % BATCH == 0:
            # Where the game can end, a few rolls may agree by accident.
            if done and not ends and _error(found) < CLOSE_ENOUGH:
                break
            dice = _SpreadDice(rng, BATCH)
        engine = before.copy(dice.next_reroll())
        engine.table.conceded = tuple(entry.conceded)
        try:
            engine.act(entry.seat or "", action)
        except HexfleetError:
            return None
        settle(engine, entry.conceded)
        ends = ends or engine.state.result is not None
        found.append(_chances(setting, engine, entry.conceded))
    return {seat: round(sum(each[seat] for each in found) / len(found), DIGITS) for seat in found[0]}


def _error(found: Sequence[Shares]) -> float:
    """The largest standard error of any seat's mean."""
    return max(stdev(each[seat] for each in found) for seat in found[0]) / math.sqrt(len(found))


def _chances(setting: Setting, engine: Engine, conceded: Sequence[str]) -> Shares:
    """A seat that has conceded cannot win, however well its caretaker stands."""
    chances = win_chances(setting.ruleset, setting.kit, engine.state)
    left = {seat: 0.0 if seat in conceded else float(chance) for seat, chance in chances.items()}
    total = sum(left.values())
    return {seat: round(left[seat] / total if total else float(chances[seat]), DIGITS) for seat in left}


def _change(before: Mapping[str, float], after: Mapping[str, float]) -> Shares:
    return {seat: change for seat in after if (change := round(after[seat] - before[seat], DIGITS))}


def lost_by_all(points: Sequence[ChancePoint]) -> list[ChancePoint]:
    """The same game, but with a last step in which every seat gave up its chance."""
    *earlier, last = points
    nothing = dict.fromkeys(last.seats, 0.0)
    before = earlier[-1].seats if earlier else nothing
    return [*earlier, ChancePoint(last.entry, last.turn, nothing, _change(before, nothing), {})]


class ChanceAccount(Struct):
    """One seat's whole game: `start + decisions + dice` is its `result`."""

    start: float
    decisions: float
    dice: float
    # 1 for a win, 0 for a loss, and a share for a draw or a joint win.
    result: float


def accounts(points: Sequence[ChancePoint]) -> dict[str, ChanceAccount]:
    return {
        seat: ChanceAccount(
            start,
            round(sum(point.decisions.get(seat, 0) for point in points), DIGITS),
            round(sum(point.dice.get(seat, 0) for point in points), DIGITS),
            points[-1].seats[seat],
        )
        for seat, start in points[0].seats.items()
    }
