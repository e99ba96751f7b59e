"""The fire that a ship would give and take at the end of each of its plots, and how far each is from its quarry."""

from typing import NamedTuple

import numpy as np

from hexfleet.authoring import hexes
from hexfleet.rulesets.starmada.bots.appraisal import Appraisal, Rated
from hexfleet.rulesets.starmada.bots.courses import Courses
from hexfleet.rulesets.starmada.bots.map_arrays import (
    BEARING,
    BEARINGS,
    DISTANCE,
    FAR,
    OFF_BOW,
    ORIGIN,
    PLACE,
    STEPS,
    Floats,
    Ints,
    MapArrays,
    key_of,
)
from hexfleet.rulesets.starmada.model.world import Pose
from hexfleet.rulesets.starmada.ships.effects.conditions import FIRER_STILL

# A ship weighs only the enemies that are nearest to it.
MOST_FOES = 4
_TABLE = (FAR + 1) * BEARINGS
# By a pose's `turns`, and by direction: the turns that it takes to face that way.
_TURNS_TO = np.array([[min((d + n // 4) % 6, -(d + n // 4) % 6) for n in range(24)] for d in range(6)])


class _Group(NamedTuple):
    """Some ships' poses, as arrays by ship, by future, and with room for a ship's plots."""

    keys: Ints
    # Where each ship's table starts when they are joined, and that with what its facing adds to the bearing to it.
    starts: Ints
    turns: Ints
    # By ship and future, and then by cell. None in open space.
    sight: Floats | None


class Forecast:
    """Where each of one side's ships ends its move, in each of a few equally likely futures."""

    def __init__(self, arrays: MapArrays, poses: dict[str, list[Pose]]) -> None:
        self.arrays, self.poses = arrays, poses
        self.futures = len(next(iter(poses.values())))
        self._groups: dict[tuple[Rated, ...], _Group] = {}

    def group(self, ships: list[Rated]) -> _Group:
        if (found := self._groups.get(tuple(ships))) is None:
            poses, shape = [pose for ship in ships for pose in self.poses[ship.id]], (len(ships), self.futures, 1)
            keys = [key_of(q, r) for q, r, _ in poses]
            starts = np.arange(0, len(ships) * _TABLE, _TABLE).reshape(-1, 1, 1)
            found = self._groups[tuple(ships)] = _Group(
                np.array(keys).reshape(shape) + ORIGIN,
                starts,
                np.array([(12 - 4 * facing) % 24 for _, _, facing in poses]).reshape(shape) + starts,
                np.array(list(map(self.arrays.sight, keys))).reshape(*shape[:2], -1) if self.arrays.blocked else None,
            )
        return found


class Exchange:
    """The fire given and taken, in points. `dealt` is by plot, and `taken` by enemy, by future and by plot."""

    def __init__(self, of: Appraisal, ship: Rated, courses: Courses, foes: list[Rated], forecast: Forecast) -> None:
        self._of, self._ship, self._foes, self._futures = of, ship, foes, forecast.futures
        group = forecast.group(foes)
        place = PLACE.take(group.keys - courses.keys)
        self._own_place = place + (courses.turns + group.starts)
        their_place = place + group.turns
        dealt = np.concatenate([of.table(ship, foe) for foe in foes]).take(self._own_place)
        if FIRER_STILL in ship.arms.asks:
            standing = np.concatenate([of.table(ship, foe, True) for foe in foes]).take(self._own_place)
            dealt = np.where(courses.keys == key_of(*ship.at), standing, dealt)
        # A ship's own cloak is not left to chance, so it is taken out again.
        threats = [of.table(foe, ship) for foe in foes]
        if ship.shown < 1 or any(foe.shown < 1 for foe in foes):
            threats = [
                each * np.float32(max(foe.shown, 0.6) / ship.shown) for each, foe in zip(threats, foes, strict=True)
            ]
        self.taken: Floats = np.concatenate(threats).take(their_place)
        if group.sight is not None:
            sight = group.sight.take(courses.cells, axis=2)
            dealt *= sight
            self.taken *= sight
            for n, foe in enumerate(foes):
                if "firing_from_cover" in ship.tactics:
                    dealt[n] += self._from_cover(ship, foe, self._own_place[n] - n * _TABLE, sight[n])
                if "firing_from_cover" in foe.tactics:
                    self.taken[n] += self._from_cover(foe, ship, their_place[n] - n * _TABLE, sight[n])
        self.dealt = self._mean_of_best(dealt)

    def _from_cover(self, ship: Rated, foe: Rated, place: Ints, sight: Floats) -> Floats | float:
        """Indirect fire where there is no sight. The way round is taken to be a hex longer than the straight line."""
        if (table := self._of.power(ship, foe).from_cover) is None:
            return 0.0
        return self._of.in_points(table, foe).take(place + BEARINGS, mode="clip") * (1 - sight)

    def _mean_of_best(self, dealt: Floats) -> Floats:
        best: Floats = np.add.reduce(np.maximum.reduce(dealt) if len(dealt) > 1 else dealt[0])
        best *= np.float32(1 / self._futures)
        return best

    def promised(self) -> Floats:
        """What is left of `dealt` if the ship holds its fire this turn."""
        powers = [(self._of.power(self._ship, foe), foe) for foe in self._foes]
        tables = [self._of.in_points(power.both - power.now, foe) * np.float32(foe.shown) for power, foe in powers]
        return self._mean_of_best(np.concatenate(tables).take(self._own_place))


def full_fire(of: Appraisal, ship: Rated, foe: Rated) -> float:
    """The points that a ship's best shot at an enemy is worth. It is the scale of all else that its plots weigh."""
    return (0.5 + min(of.power(ship, foe).most, foe.needed)) * foe.die_worth


def way_to_go(arrays: MapArrays, ship: Rated, courses: Courses, goal: Pose, wanted: int) -> Floats:
    """For each plot, the movement points still needed to have `goal` ahead, in sight and within `wanted` hexes."""
    key = key_of(goal[0], goal[1])
    offsets = key + ORIGIN - courses.keys
    if arrays.terrain.solid:
        steps, sight = arrays.steps(key), arrays.sight(key)
        here = courses.cells[0]
        gap = hexes.distance(ship.at, goal[:2])
        if not sight[here] or (gap > wanted and steps[here] > gap):
            beside = steps.take(arrays.cells.take(courses.keys + STEPS[:, None]))
            way = np.minimum.reduce(beside + _TURNS_TO.take(courses.turns, axis=1)) + 1
            if "firing_from_cover" in ship.tactics:
                return np.asarray(np.maximum(way - wanted, 0), dtype=np.float32)
            # Any hex with a shot is as good as there.
            arrived = (DISTANCE.take(offsets) <= wanted) * sight.take(courses.cells)
            found: Floats = (way - arrived * np.minimum(way, max(wanted, int(way.min())))).astype(np.float32)
            return found
    left: Floats = OFF_BOW.take(BEARING.take(offsets) + courses.turns)
    left += np.maximum(DISTANCE.take(offsets) - wanted, 0).astype(np.float32)
    return left
