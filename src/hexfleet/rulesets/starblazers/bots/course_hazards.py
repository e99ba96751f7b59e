"""The dangers of a course other than gunfire: the edge, rocks, mines, dust, stress, rams and waves."""

from collections.abc import Mapping
from functools import cached_property, lru_cache

import numpy as np
from msgspec.structs import replace

from hexfleet.authoring import Hex, hexes, mean
from hexfleet.rulesets.starblazers.bots.firepower import CRITICAL, CRITICAL_BOXES
from hexfleet.rulesets.starblazers.bots.grid import Array, blank, cell, distances
from hexfleet.rulesets.starblazers.bots.reach import Reach
from hexfleet.rulesets.starblazers.bots.situation import Situation
from hexfleet.rulesets.starblazers.bots.terms import needs_protecting
from hexfleet.rulesets.starblazers.bots.terrain import OFF_MAP, terrain_of
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Ship
from hexfleet.rulesets.starblazers.play.chances import thrown
from hexfleet.rulesets.starblazers.play.courses import Handling
from hexfleet.rulesets.starblazers.play.damage import MINES, NO_WEAPON, pierces
from hexfleet.rulesets.starblazers.play.helm import Course, handling_of, trace
from hexfleet.rulesets.starblazers.play.ramming import contact_faces, may_ram, ram_modifier

# As shares of a ship's worth: heading off the map with no room to turn, or with less than a move of room, and lying
# in dust, which may cost its fire.
CORNERED, RUNAWAY, DUSTY = 0.3, 0.015, 0.05
# Ships that make for marks this close together share one way round a reef.
SAME_WAY = 3


def escape(kit: Kit, ship: Ship, handling: Handling) -> Course:
    """A fleeing ship goes as fast as it can. A vital one would lose the battle by leaving, so it lingers."""
    if not kit.terms.stakes[ship.id].vital:
        return Course(handling.most, handling.usual_path(handling.most))
    speeds = range(handling.least, handling.most + 1)
    courses = [Course(speed, path) for speed, paths in zip(speeds, handling.escapes, strict=False) for path in paths]
    staying = (course for course in courses if not trace(kit, ship, handling, course).leaves)
    return next(staying, Course(handling.least, handling.usual_path(handling.least)))


def ram_gain(situation: Situation, rammer: Ship, target: Ship) -> float:
    """The points that a ram gains if it makes contact, less those that it costs."""
    gain, care = 0.0, situation.weights.ramming if rammer.seat == situation.seat else 1.0
    for share, chance in _ram_shares(situation.kit):
        if pierces(situation.kit, target.id, NO_WEAPON):
            gain += chance * situation.loss(target, share * situation.left(rammer))
        if pierces(situation.kit, rammer.id, NO_WEAPON):
            gain -= care * chance * situation.loss(rammer, share * situation.left(target))
    return gain


@lru_cache(maxsize=8)
def _ram_shares(kit: Kit) -> list[tuple[float, float]]:
    percents = [kit.charts["ramming_damage"].at(face)["percent_of_hull"] for face in range(1, 11)]
    return [(percent / 100, percents.count(percent) / 10) for percent in dict.fromkeys(percents)]


@lru_cache(maxsize=128)
def _contact_chance(kit: Kit, classes: tuple[int, int], speeds: tuple[int, int]) -> float:
    return len(contact_faces(kit.charts, ram_modifier(kit.charts, classes, speeds))) / 10


@lru_cache(maxsize=8)
def wave_damage(kit: Kit) -> Array:
    """The mean damage of a magnetronic wave, by range. The last entry is for all that it does not reach."""
    rows = [kit.charts["wave"].find(distance) for distance in range(40)]
    return np.array([row["chance"] / 100 * mean(thrown(row["damage"])) if row else 0 for row in [*rows, None]])


def _wave(situation: Situation, victim: Ship, ranges: Array) -> Array:
    """The points that a wave takes from a ship at each range."""
    boxes = wave_damage(situation.kit).take(ranges.astype(int), mode="clip")
    points: Array = np.minimum(boxes, situation.left(victim)) * situation.worth(victim)
    return points


class CourseHazards:
    def __init__(self, situation: Situation) -> None:
        self.situation, self.terrain = situation, terrain_of(situation.kit)
        self.fields = [field for field in situation.world.mines if field.seat == situation.enemy]
        self._mined = frozenset(field.at for field in self.fields)
        self._ways: list[tuple[Hex, Array]] = []

    @cached_property
    def _mines(self) -> Array:
        """The mean boxes that each cell's mines take from a ship."""
        kit = self.situation.kit
        boxes = blank(kit.setup.map.columns)
        for field in self.fields:
            chart = kit.charts["barrier_damage" if field.kind == "barrier" else "mine_damage"]
            each = sum(chart.at(face)["damage"] + CRITICAL_BOXES * chart.at(face)["criticals"] for face in range(1, 7))
            boxes[cell(field.at)] += field.factors * kit.rules["minefield.attacks_on"] * each / 36
        return boxes

    def way(self, start: Hex, mark: Hex) -> Array | None:
        """Each cell's distance from a mark by the way round a reef, if one is in between."""
        for at, way in self._ways:
            if hexes.distance(at, mark) <= SAME_WAY < hexes.distance(start, at):
                return way
        if (found := self.terrain.way(start, mark, self._mined)) is not None:
            self._ways.append((mark, found))
        return found

    def rock_damage(self, ship: Ship, reach: Reach) -> Array:
        """The mean boxes that asteroids take from it on each course."""
        rocks = self.terrain.rocks.take(reach.trail + cell(ship.at), mode="clip").sum(axis=0)
        boxes: Array = rocks % OFF_MAP * self.terrain.rock_damage[reach.speed]
        return boxes * (ship.mode != "subspace" and pierces(self.situation.kit, ship.id, NO_WEAPON))

    def risk(self, ship: Ship, reach: Reach, cells: Array) -> Array:
        """The risk of each course, in points."""
        situation, terrain, kit = self.situation, self.terrain, self.situation.kit
        value, worth, trail = situation.value(ship), situation.worth(ship), reach.trail + cell(ship.at)
        rocks = terrain.rocks.take(trail, mode="clip").sum(axis=0)
        risk: Array = np.where(rocks >= OFF_MAP, 100 * (value + 100), 0.0)
        solid = ship.mode != "subspace"
        if kit.asteroids and solid and pierces(kit, ship.id, NO_WEAPON):
            risk += worth * (rocks % OFF_MAP) * terrain.rock_damage[reach.speed]
        if self.fields and solid and pierces(kit, ship.id, MINES):
            risk += worth * self._mines.take(trail, mode="clip").sum(axis=0)
        if kit.dust and not ship.mode:
            risk += DUSTY * kit.records[ship.id].points * terrain.dust.take(cells)
        risk += situation.weights.stress * CRITICAL * value * reach.stresses * terrain.stress[reach.speed]
        if situation.turns_left > 1:
            # It cannot stop dead next turn, and needs room to turn.
            braking = kit.charts["handling"].at(kit.design(ship.id).size_class)["speed_change"]
            room = np.minimum(np.maximum(reach.speed - braking + 1, 0) // 2, 8) + (reach.speed > braking)
            risk += CORNERED * value * (terrain.rocks.take(cells + reach.onward * room) >= OFF_MAP)
            # A hit on its bridge would leave it running straight on.
            risk += (
                RUNAWAY * value * (terrain.rocks.take(cells + reach.onward * np.minimum(reach.speed, 12)) >= OFF_MAP)
            )
            risk += worth * 3 * (terrain.rocks.take(cells + reach.onward) == 1) * (reach.speed > braking)
        return risk

    def contact(
        self, ship: Ship, cells: Array, speeds: Array, foes: list[Ship], expected: Mapping[str, Hex], known: bool
    ) -> Array:
        """The points to be had from waves and, where the enemy's places are `known`, from ramming or being rammed."""
        situation, kit = self.situation, self.situation.kit
        gain = np.zeros(len(cells))
        for foe in foes:
            at = expected[foe.id]
            if ship.wave:
                gain += _wave(situation, foe, distances(cells, cell(at)))
            if foe.wave:
                harm = _wave(situation, ship, distances(cells, cell(at)))
                if not known:
                    # It will carry its wave as near as it can.
                    nearest = distances(cells, cell(foe.at)) - min(
                        situation.fighting_speed, handling_of(kit, foe, escapes=False).most
                    )
                    harm += situation.weights.wariness * np.maximum(0, _wave(situation, ship, nearest) - harm)
                gain -= harm
            if known and not ship.mode and hexes.distance(ship.at, at) <= speeds[-1]:
                there = np.flatnonzero(cells == cell(at))
                if len(there) and (points := ram_gain(situation, ship, foe)):
                    classes = kit.design(ship.id).size_class, kit.design(foe.id).size_class
                    for number, speed in zip(there.tolist(), speeds[there].tolist(), strict=True):
                        if points < 0 and foe.speed and may_ram(kit, foe, replace(ship, speed=speed)):
                            gain[number] += points * _contact_chance(kit, classes[::-1], (foe.speed, speed))
                        elif points > 0 and speed and may_ram(kit, ship, foe) and self._would_ram(ship):
                            gain[number] += points * _contact_chance(kit, classes, (speed, foe.speed))
        return gain

    def _would_ram(self, ship: Ship) -> bool:
        return "ram" not in self.situation.habits.forgets and not needs_protecting(self.situation.kit, ship)
