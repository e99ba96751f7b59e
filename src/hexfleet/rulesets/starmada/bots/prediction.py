"""Where the enemy's ships will end their moves: by their habits, or by what would suit their guns."""

import random
from bisect import bisect_left
from functools import lru_cache

import numpy as np

from hexfleet.authoring import Hex, hexes
from hexfleet.rulesets.starmada.bots.appraisal import Appraisal, Rated
from hexfleet.rulesets.starmada.bots.courses import Courses, courses_of, noise
from hexfleet.rulesets.starmada.bots.exchange import Forecast
from hexfleet.rulesets.starmada.bots.firepower import Firepower
from hexfleet.rulesets.starmada.bots.habits import RANGES, habits_of, own_move
from hexfleet.rulesets.starmada.bots.map_arrays import (
    BEARINGS,
    DISTANCE,
    FAR,
    OFF_BOW,
    ORIGIN,
    PLACE,
    Floats,
    Ints,
    key_of,
)
from hexfleet.rulesets.starmada.model.world import Pose
from hexfleet.rulesets.starmada.play.helm import helm_of

# A hidden ship is taken to stalk its prey to about this share of its weapons' range.
_STALKING = 0.7
# How much less sure its plot is than that of a ship in plain sight.
_HIDDEN_DOUBT = 2
# In hexes of range: what a ship would give to be a turn more bows on, or to have all its guns bear, and how loosely
# it keeps to a habit.
_FACING, _GUNS, _SLOPPINESS = 1.5, 2.0, 0.15


def facing_toward(start: Hex, goal: Hex, otherwise: int) -> int:
    return (hexes.bearing(start, goal) + 30) // 60 % 6 if start != goal else otherwise


def nearest_foe(of: Appraisal, ship: Rated) -> Rated:
    return min(of.foes(ship), key=lambda foe: hexes.distance(ship.at, foe.at))


def _advanced(of: Appraisal, ship: Rated, goal: Hex, most: float, gap_left: float) -> Pose:
    """Its pose once it has come straight toward a hex. It stops short of an obstacle."""
    q, r = ship.at
    gap = hexes.distance(ship.at, goal)
    for moved in range(round(min(most, gap - gap_left)), 0, -1):
        at = (round(q + (goal[0] - q) * moved / gap), round(r + (goal[1] - r) * moved / gap))
        if of.kit.terrain.is_open(at):
            return (*at, facing_toward(at, goal, ship.ship.facing))
    return q, r, facing_toward(ship.at, goal, ship.ship.facing) if most else ship.ship.facing


def likely_pose(of: Appraisal, ship: Rated, moves: int) -> Pose:
    """Where a ship is, after so many moves that were hidden."""
    if moves <= 0:
        return (*ship.at, ship.ship.facing)
    return _advanced(of, ship, nearest_foe(of, ship).at, 0.8 * ship.ship.engines * moves, _STALKING * ship.reach)


def sailing_on(of: Appraisal, seat: str) -> Forecast:
    """A beginner's guess: each ship stays, or goes straight ahead at half speed."""
    poses = {}
    for ship in of.sides[seat]:
        facing = ship.ship.facing
        ahead = [hexes.step(ship.at, facing, n) for n in range((ship.ship.engines + 1) // 2 + 1)]
        poses[ship.id] = [(*ship.at, facing), (*[at for at in ahead if of.kit.terrain.is_open(at)][-1], facing)]
    return Forecast(of.arrays, poses)


def _repeated(ship: Rated, courses: Courses, start: Pose) -> Pose:
    """The pose after a ship repeats its last plot, or the nearest plot that it can make."""
    q, r, turned = own_move(ship.ship.trail[-1], start)
    if not (q or r or turned):
        return start
    for _ in range(start[2]):
        q, r = -r, q + r
    missed = DISTANCE.take(key_of(start[0] + q, start[1] + r) + ORIGIN - courses.keys, mode="clip")
    return courses.pose(int((2 * missed + (courses.turns != -4 * (start[2] + turned) % 24)).argmin()))


def _best_of(courses: Courses, scores: Floats, count: int, different: int) -> list[Pose]:
    poses = []
    for _ in range(min(different, len(scores))):
        poses.append(courses.pose(index := int(scores.argmax())))
        scores[index] = -np.inf
    return [poses[n % len(poses)] for n in range(count)]


@lru_cache(maxsize=64)
def _keeping(wanted: int, facing: float) -> Floats:
    """By range and bearing: how well a place suits a ship that keeps a range, in hexes."""
    return np.asarray(-abs(np.arange(FAR + 1)[:, None] - wanted) - facing * OFF_BOW, dtype=np.float32).ravel()


@lru_cache(maxsize=512)
def _fighting(power: Firepower) -> Floats:
    """The same for a ship that goes where its guns do best."""
    return _keeping(power.best_range, _FACING) / 2 + power.both * np.float32(_GUNS / (power.most or 1))


def _places(courses: Courses, ship: Rated, foe: Hex) -> Ints:
    """The foe's range and bearing from the end of each plot. The tables end at FAR, so one beyond is brought nearer."""
    q, r = ship.at
    share = min(1.0, (FAR - 1 - min(ship.ship.engines, 12)) / (hexes.distance(ship.at, foe) or 1))
    key = key_of(round(q + (foe[0] - q) * share), round(r + (foe[1] - r) * share))
    places: Ints = PLACE.take(key + ORIGIN - courses.keys) + courses.turns
    return places


class Predictor:
    """Foresees one seat's moves. At the Combat phase, `moved` asks instead where its hidden ships have gone."""

    def __init__(self, of: Appraisal, seat: str, rng: random.Random, *, moved: bool = False) -> None:
        self.of, self.seat, self.rng, self._moved = of, seat, rng, moved
        self.habits = habits_of(of, seat)

    def forecast(self, futures: int) -> Forecast:
        # One draw spreads the futures evenly over the habits, and in the same order for every ship.
        first = self.rng.random()
        draws = [(first + n) / futures for n in range(futures)]
        return Forecast(self.of.arrays, {ship.id: self.poses(ship, draws) for ship in self.of.sides[self.seat]})

    def poses(self, ship: Rated, draws: list[float]) -> list[Pose]:
        """One for each of the rising numbers from 0 to 1. The lowest go to habits."""
        start = likely_pose(self.of, ship, ship.ship.unseen - self._moved)
        if not ship.ship.engines:
            return [start] * len(draws)
        courses = courses_of(self.of.arrays, helm_of(ship.ship, self.of.kit.rules), start)
        habits, found, total = self.habits[ship.id], list[Pose](), 0.0
        foe, places = nearest_foe(self.of, ship), None
        for n, likely in enumerate((habits.repeats, habits.holds, *habits.keeps)):
            total += likely
            if not (count := bisect_left(draws, total) - len(found)):
                continue
            if n == 0:
                found += [_repeated(ship, courses, start)] * count
            elif n == 1:
                found += [(*start[:2], facing_toward(start[:2], foe.at, start[2]))] * count
            else:
                places = _places(courses, ship, foe.at) if places is None else places
                found += self._keeping_range(courses, places, RANGES[n - 2], count)
        return found + self._for_its_guns(ship, courses, foe, len(draws) - len(found))

    def _keeping_range(self, courses: Courses, places: Ints, wanted: int, count: int) -> list[Pose]:
        facing = _FACING
        if wanted == RANGES[-1]:
            # A ship that retreats with its bow to the enemy is backing away, and will go on so.
            facing = 2 * _FACING if OFF_BOW[places[0] % BEARINGS] <= 1 else 0.0
        scores = _keeping(wanted, facing).take(places) + noise(len(places), self.rng) * np.float32(_SLOPPINESS)
        return _best_of(courses, scores, count, (count + 1) // 2)

    def _for_its_guns(self, ship: Rated, courses: Courses, foe: Rated, count: int) -> list[Pose]:
        """Different plots that would bring its guns to bear, if our ship came on."""
        if not count:
            return []
        weights = self.of.weights
        q, r, _ = _advanced(self.of, foe, ship.at, weights.advance * foe.ship.engines, 3)
        doubt = np.float32(weights.doubt * (_HIDDEN_DOUBT if ship.ship.last_seen else 1))
        scores = _fighting(self.of.power(ship, foe)).take(_places(courses, ship, (q, r)))
        return _best_of(courses, scores + noise(len(scores), self.rng) * doubt, count, count)
