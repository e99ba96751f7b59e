"""Tables of the damage that a ship can hope to do, by range and bearing."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from hexfleet.rulesets.starmada.bots.map_arrays import BEARINGS, FAR, Floats, Ints
from hexfleet.rulesets.starmada.bots.worth import patience_of, recoil_cost, shot_worth, tactics_of
from hexfleet.rulesets.starmada.ships.effects.conditions import FIRED, FIRER_STILL, NO_FACTS, Facts
from hexfleet.rulesets.starmada.ships.gunnery.gun import Gun
from hexfleet.rulesets.starmada.ships.gunnery.outfit import Sensors
from hexfleet.rulesets.starmada.ships.gunnery.shot import SmallCraft, Target, aim

_LIVING_TO_BOARD = 0.6
# The facts that a captain can bring about.
_CHOSEN = frozenset({FIRED, FIRER_STILL})
_RANGES = np.arange(FAR + 1)


class Arms:
    """All about a ship that its tables depend on. Equal ones from `arms_of` are one object, which is quick to hash."""

    def __init__(
        self,
        mounts: tuple[tuple[Gun, int, bool], ...],
        sensors: Sensors,
        engines: int,
        pivots: bool,
        patience: float,
        minds_recoil: bool,
    ) -> None:
        # Each mount that can fire this turn or the next: its gun, its bearings, and whether it is ready now.
        self.mounts, self.sensors, self.engines = mounts, sensors, engines
        # Whether Overthrusters give it a turn once it has seen the enemy's move.
        self.pivots = pivots
        # See `patience_of`.
        self.patience, self.minds_recoil = patience, minds_recoil
        guns = {gun for gun, _, _ in mounts}
        self.tactics = frozenset[str]().union(*map(tactics_of, guns))
        self.asks = NO_FACTS.union(*[gun.asks for gun in guns])
        self.reach = max([gun.range for gun, _, _ in mounts], default=0)
        self.resting = not all(ready for _, _, ready in mounts)

    def only(self, tactic: str = "") -> "Arms":
        """These arms once the ship can turn no more, with only the guns that call for this tactic."""
        mounts = tuple([each for each in self.mounts if not tactic or tactic in tactics_of(each[0])])
        return arms_of(mounts, self.sensors, self.engines, False, self.patience, self.minds_recoil)


arms_of = lru_cache(maxsize=1024)(Arms)


class TargetProfile(NamedTuple):
    """All that the tables of damage need to know about a target."""

    defenses: Target | SmallCraft
    # What is true of the ship's shots at it, and whether Primitive Sensors lack a lock on it.
    facts: Facts = NO_FACTS
    unlocked: bool = False
    # What a die that sets back a hyperdrive is worth against it, and what a boarding would be, in damage dice.
    holding: float = 0.0
    boarding: float = 0.0
    boarding_range: int = 0


@lru_cache(maxsize=4096)
def by_range(
    gun: Gun,
    sensors: Sensors,
    defenses: Target | SmallCraft,
    facts: Facts = NO_FACTS,
    holding: float = 1.0,
    minds_recoil: bool = False,
) -> Floats:
    """One mount's worth in damage dice, or craft struck."""
    # The three bands are all that differ.
    means: dict[int, float] = {}
    row = np.zeros(FAR + 1, dtype=np.float32)
    for distance in range(1, min(gun.range + 1, FAR)):
        if (band := (3 * distance - 1) // gun.range) not in means:
            shot = aim(gun, distance, sensors, defenses, facts)
            means[band] = max(0.0, shot_worth(shot, holding) - minds_recoil * recoil_cost(shot)) if shot else 0.0
        row[distance] = means[band]
    return row


@lru_cache(maxsize=4096)
def _worth_by_range(
    gun: Gun, sensors: Sensors, mark: TargetProfile, patience: float, minds_recoil: bool, later: bool
) -> Floats:
    """The same, less the better shot that it might have waited for. `later`, its ship may have rested or stopped."""
    open_to_choice = sorted(gun.asks & _CHOSEN) if later else []
    choices = [frozenset(each) for n in range(len(open_to_choice) + 1) for each in combinations(open_to_choice, n)]
    rows = [
        by_range(gun, sensors, mark.defenses, mark.facts & gun.asks ^ each, mark.holding, minds_recoil)
        for each in choices
    ]
    row: Floats = np.maximum.reduce(rows) if open_to_choice else rows[0]
    if share := patience_of(gun, patience):
        row = np.maximum(row - share * row.max(), 0) / np.float32(1 - share)
    return row


@lru_cache(maxsize=256)
def _arcs(bearings: int, pivots: bool) -> Floats:
    if pivots:
        twice = bearings << 24 | bearings
        bearings |= twice >> 4 | twice >> 20
    return np.array([bearings >> n % 24 & 1 for n in range(BEARINGS)], dtype=np.float32)


@lru_cache(maxsize=1024)
def _handling(best_bearings: bytes, engines: int) -> tuple[Ints, Floats]:
    """For each range and bearing: how near the ship can come with its best arcs bearing, and how surely."""
    best = [n for n in range(24) if best_bearings[n]]
    turns = np.array([min(min((n - b) % 24, (b - n) % 24) for b in best) / 4 for n in range(BEARINGS)])
    closed = (0.7 * np.maximum(engines - turns, 0)).round().astype(np.intp)
    nearest = np.maximum(_RANGES[:, None] - closed, 0)
    nearest[FAR] = FAR
    return nearest, np.maximum(1 - turns / (engines + 1), 0).astype(np.float32)


def _table(rows: list[Floats], arcs: list[Floats]) -> Floats:
    if not rows:
        return np.zeros((FAR + 1, BEARINGS), dtype=np.float32)
    table: Floats = np.add.reduce(np.array(rows)[:, :, None] * np.array(arcs)[:, None, :])
    return table


class Firepower:
    """Mean damage dice at one target. Each table is flat, and is indexed by `map_arrays.PLACE` plus a facing's turn."""

    __slots__ = ("best_range", "both", "from_cover", "most", "now")

    def __init__(self, arms: Arms, mark: TargetProfile, next_turn: float) -> None:
        def rows_of(later: bool) -> list[Floats]:
            return [
                _worth_by_range(m[0], arms.sensors, mark, arms.patience, arms.minds_recoil, later) for m in arms.mounts
            ]

        rows = rows_of(False)
        arcs = [_arcs(bearings, arms.pivots) for _, bearings, _ in arms.mounts]
        ready = [n for n, (_, _, now) in enumerate(arms.mounts) if now and not mark.unlocked]
        indirect = [n for n in ready if arms.mounts[n][0].indirect]
        whole = _table(rows, arcs)
        now = whole if len(ready) == len(rows) else _table([rows[n] for n in ready], [arcs[n] for n in ready])
        if arms.asks & _CHOSEN:
            whole = _table(rows_of(True), arcs)
        if mark.boarding:
            # Marines go after the fire, so their ship must live through it. Only an unarmed one plans on them.
            boarding = (_LIVING_TO_BOARD * mark.boarding * (mark.boarding_range >= _RANGES))[:, None].astype(np.float32)
            now, whole = now + boarding, whole if rows else whole + boarding
        at_best = whole.max(axis=1)
        self.most = float(at_best.max())
        # The longest range at which it has most of its firepower.
        self.best_range = int((at_best >= 0.6 * self.most).nonzero()[0][-1]) if self.most else 1
        later = whole
        if arms.engines and self.most:
            by_bearing = whole.sum(axis=0)
            nearest, surely = _handling((by_bearing >= 0.85 * by_bearing.max()).tobytes(), arms.engines)
            later = np.maximum.accumulate(at_best[::-1])[::-1].take(nearest) * surely
        self.now: Floats = now.ravel()
        # With what the place promises for the next turn.
        self.both: Floats = (now + np.float32(next_turn) * later).ravel()
        self.from_cover = _table([rows[n] for n in indirect], [arcs[n] for n in indirect]).ravel() if indirect else None


firepower = lru_cache(maxsize=2048)(Firepower)
