"""Where an enemy that has yet to move will go, judged from its wake."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hexfleet.authoring import Hex, hexes
from hexfleet.rulesets.starblazers.bots.answers import Threat
from hexfleet.rulesets.starblazers.bots.firepower import Poses, poses_of
from hexfleet.rulesets.starblazers.bots.grid import Array, cell, distances
from hexfleet.rulesets.starblazers.bots.reach import reach_of, searches_of
from hexfleet.rulesets.starblazers.bots.situation import Situation
from hexfleet.rulesets.starblazers.bots.terrain import terrain_of
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Pose, Ship
from hexfleet.rulesets.starblazers.play.courses import Handling
from hexfleet.rulesets.starblazers.play.helm import handling_of, movers

# The moves that are imagined for each enemy. The first is that it goes on as it has been.
GUESSES = 4
# A ship that is further off than this, and was nearer, is drawing away.
OUT_OF_THE_FIGHT = 10


class Prediction(NamedTuple):
    # A row for each enemy in sight, with a column for each guess. There is one column if they have moved.
    poses: Poses
    # The chance of each one's first guess.
    steady: Array
    # By row, the enemies that may be expected to answer a ship's move as well as they can.
    threats: Mapping[int, Threat] = {}


def steadiness(ship: Ship) -> float:
    """How much of its wake shows it lying still or going straight on."""

    def steady(before: Pose, after: Pose) -> bool:
        straight = before.facing == after.facing and hexes.step(before.at, before.facing, after.speed) == after.at
        return straight or after.speed <= 1

    moves = [steady(*pair) for pair in pairwise(ship.wake)]
    return (sum(moves) + 0.1) / (len(moves) + 0.2)


def is_parked(ship: Ship) -> bool:
    return len(ship.wake) > 1 and not ship.speed and not ship.wake[-2].speed and ship.facing == ship.wake[-2].facing


def usual_speed(ship: Ship, handling: Handling, fighting: int) -> int:
    """A ship's likely speed.

    It is assumed to go on speeding up or slowing down, but not to pass the speed at which it can fight.
    """
    change = ship.speed - ship.wake[-2].speed if len(ship.wake) > 1 else 0
    speed = min(ship.speed + change, max(fighting, ship.speed))
    return max(handling.least, min(handling.most, speed))


def carried_on(kit: Kit, ship: Ship, speed: int) -> Hex:
    """Straight ahead, and no further than the edge."""
    return next(at for n in range(speed, -1, -1) if kit.on_map(at := hexes.step(ship.at, ship.facing, n)))


def is_leaving(ship: Ship, fleet: Hex) -> bool:
    """Whether it is out of the fight, and its last move took it no nearer to that hex."""
    gap, before = hexes.distance(ship.at, fleet), [pose.at for pose in ship.wake if pose.at != ship.at]
    opening = bool(before) and gap > OUT_OF_THE_FIGHT and gap >= hexes.distance(before[-1], fleet)
    return ship.fleeing or opening


def predict(situation: Situation) -> Prediction:
    """The enemies in sight are numbered after the seat's own ships."""
    kit, world, seen = situation.kit, situation.world, situation.seen
    now = poses_of(seen, len(situation.own))
    if world.first != situation.seat or not situation.habits.predicts or not seen:
        return Prediction(now.shaped(-1, 1), np.ones(len(seen), np.float32))
    poses = Poses(*(np.repeat(each[:, None], GUESSES, axis=1) for each in now))
    steady, rocks = np.ones(len(seen), np.float32), terrain_of(kit).rocks
    moving, fighting = {ship.id for ship in movers(kit, world, situation.enemy)}, situation.fighting_speed
    threats = {}
    for row, foe in enumerate(seen):
        if foe.id not in moving:
            continue
        handling = handling_of(kit, foe, escapes=False)
        speed = usual_speed(foe, handling, fighting)
        poses.cell[row], poses.speed[row] = cell(carried_on(kit, foe, speed)), speed
        # Lying still is a plainer habit than a straight course, which any ship steers on its way to a fight.
        trust = situation.weights.trust if speed else max(0.8, situation.weights.trust)
        steady[row] = trust * steadiness(foe)
        prey = situation.nearest(foe.at, situation.own) or foe
        mark = hexes.step(prey.at, prey.facing, prey.speed // 2)
        leaving = is_leaving(foe, prey.at)
        constant = len(foe.wake) > 1 and all(pose.speed == foe.speed for pose in foe.wake[-2:])
        speeds = (speed, speed if constant else handling.most) if leaving or constant else (min(speed, 8), fighting)
        reach = reach_of(handling, foe.facing, speeds, 2)
        cells = reach.end + cell(foe.at)
        gaps = distances(cells, cell(mark)) * (-1 if leaving else 1) + rocks.take(cells) * 10
        if kit.zone and len(foe.wake) > 1 and all(kit.in_zone(pose.at) for pose in foe.wake[-2:]):
            # It has been keeping to the zone.
            gaps += 2 * np.maximum(
                0, distances(cells, cell(kit.zone)) - (kit.setup.zone.radius if kit.setup.zone else 0)
            )
        likely = np.flatnonzero(gaps <= gaps.min() + (2 if leaving else 4))
        picks = likely[np.arange(1, 2 * GUESSES - 1, 2) * len(likely) // (2 * GUESSES - 2)]
        poses.cell[row, 1:], poses.facing[row, 1:] = cells[picks], reach.facing[picks]
        poses.speed[row, 1:], poses.straight[row, 1:] = (
            reach.speed[picks],
            reach.run[picks] >= kit.rules["special.steady_run"],
        )
        if not foe.fleeing:
            alike = situation.racing
            searches = searches_of(handling, (alike.start, alike.stop - 3, alike.stop - 1), 3, alike=alike)
            threats[row] = Threat(len(situation.own) + row, cell(foe.at), foe.facing, searches)
    return Prediction(poses, steady, threats)
