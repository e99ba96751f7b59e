"""How an enemy has been moving, judged from the trails that both sides can see."""

import math
from functools import lru_cache
from typing import NamedTuple

from hexfleet.authoring import hexes
from hexfleet.rulesets.starmada.bots.appraisal import Appraisal, Rated
from hexfleet.rulesets.starmada.model.world import Pose

# The ranges that a ship may make a habit of keeping, bows on. The first is a charge, and the last a retreat.
RANGES = (2, 5, 9, 13, 99)


class Habits(NamedTuple):
    """The chance that a ship's next move is of each kind."""

    # The same plot again, which may be none.
    repeats: float
    # It stays in its hex, and turns to face.
    holds: float
    # For each of RANGES.
    keeps: list[float]
    # The plot that suits its guns best.
    fights: float


# How common each habit is, beside the others: repeating, holding, and keeping each range.
_PRIORS = (0.5, 0.5, 2.0, 1.0, 0.5, 0.5, 0.3)
# How often a move ends so many hexes from the range that was aimed at.
_MISSES = (0.5, 0.25, 0.06, 0.02)
# How often a ship ends with its bow to where its enemy was, if it keeps a range and if it fights.
_BOWS_ON, _BOWS_ON_FIGHTING = 0.9, 0.65
# How often a ship breaks its habit.
_LAPSE = 0.1
# The weight of a move beside the one after it, and of a consort's move beside the ship's own.
_FADING, _CONSORT = 0.7, 0.4
# A habit may be a feint, so this much chance is always left for the best plot.
_FEINT = 0.1


def own_move(start: Pose, end: Pose) -> Pose:
    """A move as it would be for a ship that began at the origin, facing up."""
    q, r = end[0] - start[0], end[1] - start[1]
    for _ in range(start[2]):
        q, r = q + r, -q
    return q, r, (end[2] - start[2]) % 6


@lru_cache(maxsize=8192)
def _explained(gap: int, ended: int, engines: int, in_range: bool, stayed: bool, bows_on: bool) -> list[float]:
    """The log of how much likelier each habit makes a move than fighting does, if it is an exact repeat."""

    def aiming_at(wanted: int) -> float:
        return _MISSES[min(3, abs(ended - max(gap - engines, min(wanted, gap + engines // 2))))]

    # In range, a ship that fights may go almost anywhere. Out of range, it closes.
    usual = 1 / (1.5 * engines + 1) if in_range else 0.8 * aiming_at(0) + 0.01
    facing = _BOWS_ON / _BOWS_ON_FIGHTING if bows_on else (1 - _BOWS_ON) / (1 - _BOWS_ON_FIGHTING)
    ratios = [
        (1 - _LAPSE) / (0.6 * usual),
        (1 - _LAPSE) / usual * facing if stayed else _LAPSE,
        *[aiming_at(wanted) / usual * facing for wanted in RANGES[:-1]],
        (_MISSES[0] if ended > gap else _MISSES[1] / 2 if ended == gap else _MISSES[3]) / usual,
    ]
    return [math.log(ratio) for ratio in ratios]


def _evidence(ship: Rated, foes: list[Rated]) -> list[float]:
    """For each habit, the log of how much better it explains the ship's trail than fighting does."""
    poses, engines = (*ship.ship.trail, (*ship.at, ship.ship.facing)), ship.ship.engines
    found, before = [0.0] * len(_PRIORS), None
    for age in range(len(poses) - 1 if engines else 0, 0, -1):
        start, end = poses[-age - 1], poses[-age]
        origin, at, move = start[:2], end[:2], own_move(start, end)
        then = [foe.ship.trail[-age][:2] if len(foe.ship.trail) >= age else foe.at for foe in foes]
        gap, nearest = min([(hexes.distance(origin, each), each) for each in then])
        bows_on = at == nearest or not 45 < hexes.bearing(at, nearest, end[2]) < 315
        in_range = gap <= ship.reach + engines
        logs = _explained(gap, hexes.distance(at, nearest), engines, in_range, at == origin, bows_on)
        if move != (before or (0, 0, 0)):
            logs = [math.log(_LAPSE) if before else 0.0, *logs[1:]]
        found, before = [_FADING * so_far + log for so_far, log in zip(found, logs, strict=True)], move
    return found


def habits_of(appraisal: Appraisal, seat: str) -> dict[str, Habits]:
    """The habits of each of a seat's ships. One commander orders them all, so each tells something of the others."""
    ships, habit = appraisal.sides[seat], appraisal.weights.habit
    evidence = [_evidence(ship, appraisal.nearest_foes(ship, 4)) for ship in ships]
    totals = [sum(column) for column in zip(*evidence, strict=True)]
    shared, found = _CONSORT * min(1, 2 / max(1, len(ships) - 1)), {}
    for ship, logs in zip(ships, evidence, strict=True):
        odds = [
            habit * prior * math.exp(own + shared * (total - own))
            for prior, own, total in zip(_PRIORS, logs, totals, strict=True)
        ]
        # A ship that has not been seen to move has no plot to repeat.
        odds[0] *= bool(ship.ship.trail)
        scale = (1 - _FEINT) / (1 + sum(odds))
        repeats, holds, *keeps = [each * scale for each in odds]
        found[ship.id] = Habits(repeats, holds, keeps, _FEINT + scale)
    return found
