"""What squadrons can do to ships: the danger that a ship is in from them, and the best target for one."""

import numpy as np

from hexfleet.authoring import hexes
from hexfleet.rulesets.starblazers.bots.grid import Array, cell, distances
from hexfleet.rulesets.starblazers.bots.situation import Situation
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Cause, Ship, Squadron
from hexfleet.rulesets.starblazers.play.aiming import BEAMS, speed_modifier, strike_row
from hexfleet.rulesets.starblazers.play.damage import pierces
from hexfleet.rulesets.starblazers.play.defence import covered_by

# The range from which a squadron strikes, which is outside that of a ship's fire at craft.
STRIKING = 2
# What a strike that must wait for another turn is worth, beside one that can be made now.
LATER = 0.4


def strike(kit: Kit, squadron: Squadron, ship: Ship) -> float:
    """The mean boxes that its main weapon would take from the ship, if nothing stopped it."""
    craft, design = kit.craft(squadron.id), kit.design(ship.id)
    weapon = craft["weapon"]
    row = squadron.shots and strike_row(kit.charts, squadron.mission, weapon, design.kind, design.size_class)
    if not row or ship.mode == "subspace" or not pierces(kit, ship.id, Cause(weapon, craft["fleet"])):
        return 0.0
    hits = kit.charts["guided_munitions"].at(STRIKING).get(weapon, 1)
    return float(squadron.size * hits * row["damage"] * row["chance"] / 100)


def striking_reach(kit: Kit, squadron: Squadron) -> int:
    """A squadron cannot attack a moving ship after flying faster than the first row of the speed table."""
    return int(min(kit.flight(squadron.id)["most"], kit.charts["craft_fire"].bands[0][0][1]) + STRIKING)


def raid_damage(situation: Situation, ship: Ship, cells: Array, speeds: Array) -> Array | None:
    """For each course, the boxes that the enemy's squadrons could take from the ship if they all came for it."""
    kit, boxes = situation.kit, None
    for squadron in situation.world.aloft(situation.enemy) if not ship.hidden else ():
        assert squadron.at
        reach = striking_reach(kit, squadron)
        if hexes.distance(squadron.at, ship.at) <= reach + speeds[-1] and (mean := strike(kit, squadron, ship)):
            exposed = distances(cells, cell(squadron.at)) <= reach
            if kit.craft(squadron.id)["trait"] != "scorpion":
                exposed &= speeds <= situation.fighting_speed
            boxes = mean * exposed + (0 if boxes is None else boxes)
    return None if boxes is None else np.minimum(boxes, situation.left(ship))


class RaidPlan:
    """Shares out the enemy's ships among a side's squadrons, after the ships have moved."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        # For each enemy: the boxes that are to be aimed at it, and the ordnance at its group.
        self.boxes: dict[str, float] = {}
        self.items: dict[str, int] = {}

    def target(self, squadron: Squadron, among: list[Ship]) -> Ship | None:
        """The ship from which it would take the most points, on top of what the others are to do."""
        situation, kit, at = self.situation, self.situation.kit, self.situation.world.where(squadron.id)
        craft, reach, best = kit.craft(squadron.id), striking_reach(kit, squadron), None
        for ship in among:
            group = covered_by(kit, situation.world, ship)
            boxes, planned = strike(kit, squadron, ship), self.boxes.get(ship.id, 0.0)
            if craft["weapon"] not in BEAMS:
                shots = sum(kit.design(each.id).defence + kit.design(each.id).missile_defence for each in group)
                # More ordnance is likely to follow it, and to share the defence.
                items = self.items.get(group[0].id, 0) + 2 * squadron.size
                boxes *= max(0.15, 1 - shots * kit.rules["defence.chance"] / 100 / items)
            points, gap = (
                situation.loss(ship, planned + boxes) - situation.loss(ship, planned),
                hexes.distance(at, ship.at),
            )
            barred = speed_modifier(kit.charts, "craft_fire", 0, ship.speed, craft["trait"] == "scorpion")[0] is None
            now = gap <= reach and not barred
            points *= 1 if now else LATER * reach / max(reach, gap) / (1 + 3 * ship.fleeing)
            if points > 0 and (best is None or points > best[0]):
                best = points, ship, group[0].id, boxes * now, squadron.size * now
        if best is None:
            return situation.quarry(at, among)
        _, ship, leader, boxes, items = best
        self.boxes[ship.id] = self.boxes.get(ship.id, 0.0) + boxes
        self.items[leader] = self.items.get(leader, 0) + items
        return ship
