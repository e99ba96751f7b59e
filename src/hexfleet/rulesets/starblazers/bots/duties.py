"""What each ship is for this turn, and so where it wants to be."""

from typing import NamedTuple

from hexfleet.authoring import Hex, hexes
from hexfleet.rulesets.starblazers.bots.prediction import is_leaving
from hexfleet.rulesets.starblazers.bots.situation import Situation
from hexfleet.rulesets.starblazers.bots.terms import deliveries, keeps_away
from hexfleet.rulesets.starblazers.model.battle import special_weapons
from hexfleet.rulesets.starblazers.model.world import Cause, Ship
from hexfleet.rulesets.starblazers.play.damage import pierces
from hexfleet.rulesets.starblazers.play.detection import mark_of
from hexfleet.rulesets.starblazers.play.flights import spare_troops
from hexfleet.rulesets.starblazers.play.helm import top_speed

# In hexes: how near a fight a ship wants to be, a carrier, and one that must not be caught.
FIGHTING, STAND_OFF, SAFE = 4, 13, 32
# An enemy within so many hexes of a zone is contesting it, and a contact so near a ship is worth hunting.
CONTESTING, CONTACT = 5, 9


class ShipDuty(NamedTuple):
    # "fight", "deliver", "evade", "carry", "board", "enter", "stalk" or "hunt".
    kind: str
    mark: Hex
    # The distance that it wants from the mark, and how hard it tries for it.
    wanted: int = FIGHTING
    urgency: float = 1.0
    # The enemy at the mark, who may move.
    target: Ship | None = None


def can_hurt(situation: Situation, ship: Ship, foe: Ship) -> bool:
    kit = situation.kit
    if not kit.design(foe.id).armour:
        return True
    record = kit.records[ship.id]
    loaded = [name for name, loads in zip(record.launchers, ship.loads, strict=True) if loads]
    specials = [record.design.special[number] for number in special_weapons(kit, ship)]
    weapons = [*loaded, *specials, *["WMC"] * bool(ship.cartridges)]
    return any(pierces(kit, foe.id, Cause(weapon, record.design.fleet, inside=True)) for weapon in weapons)


def duty_of(situation: Situation, ship: Ship) -> ShipDuty:
    kit, outlook = situation.kit, situation.outlook
    record, zone = kit.records[ship.id], kit.setup.zone
    design = record.design
    nearest = situation.nearest(ship.at, situation.seen or situation.foes)
    if record.placed.deliver and kit.zone and zone:
        if nearest and _holds_back(situation, ship, hexes.distance(ship.at, kit.zone) - zone.radius):
            return ShipDuty("evade", nearest.at, SAFE, 2, nearest)
        return ShipDuty("deliver", kit.zone, zone.radius, 4)
    if nearest is None:
        return ShipDuty("fight", kit.zone or ship.at)
    if outlook.refuses_battle or keeps_away(kit, situation.world, situation.turn, ship):
        return ShipDuty("evade", nearest.at, SAFE, 2, nearest)
    if design.transport and spare_troops(kit, ship):
        prize = max(situation.foes, key=lambda foe: (situation.prize(foe), -foe.speed))
        return ShipDuty("board", prize.at, kit.rules["boarding.range"], 1.5, prize)
    if not situation.seen:
        return _search(situation, ship, nearest)
    foes = [foe for foe in situation.seen if can_hurt(situation, ship, foe)]
    cores = [foe for foe in foes if kit.design(foe.id).armour == 3]
    target = situation.quarry(ship.at, cores or foes) or nearest
    if cores:
        return ShipDuty("enter", target.at, 0, 3, target)
    if ship.mode:
        return ShipDuty("stalk", target.at, FIGHTING, 3, target)
    squadrons = [each for each in situation.world.squadrons.values() if kit.units[each.id].home == ship.id]
    if sum(bool(each.size) for each in squadrons) > 2 and design.kind == "ship":
        return ShipDuty("carry", nearest.at, STAND_OFF, 0.5, nearest)
    if kit.zone and zone and zone.points and not _must_attack(situation, target):
        return ShipDuty("fight", kit.zone, max(0, zone.radius - 1))
    if (outlook.lead < 0 or outlook.overwhelming) and is_leaving(target, ship.at):
        return ShipDuty("fight", target.at, FIGHTING, situation.weights.pursuit, target)
    return ShipDuty("fight", target.at, FIGHTING, 2 if outlook.overwhelming else 1, target)


def _holds_back(situation: Situation, ship: Ship, gap: int) -> bool:
    """Whether it should wait to be delivered. The battle ends with the convoy's last ship, so a side that holds
    that ship back can end it when it is ahead. `gap` is the hexes that it has yet to go."""
    kit, zone = situation.kit, situation.kit.setup.zone
    assert kit.zone and zone
    last = sum(deliveries(kit, situation.world, seat) for seat in kit.seats) <= kit.terms.stakes[ship.id].deliver
    in_time = gap < (situation.turns_left - 2) * min(top_speed(kit, ship), situation.fighting_speed)
    contested = situation.gap(kit.zone) <= zone.radius + situation.fighting_speed
    return last and in_time and situation.outlook.lead <= zone.points * contested


def _must_attack(situation: Situation, target: Ship) -> bool:
    """Whether it should go for the enemy, where it could wait in the zone for the enemy to come."""
    kit, zone = situation.kit, situation.kit.setup.zone
    assert kit.zone and zone
    if hexes.distance(target.at, kit.zone) <= zone.radius + CONTESTING:
        return True
    catchable = target.speed <= situation.fighting_speed and not target.fleeing
    behind = situation.outlook.lead + zone.points * situation.turns_left <= 0
    return behind or (catchable and (situation.outlook.overwhelming or kit.terms.stakes[target.id].vital))


def _search(situation: Situation, ship: Ship, contact: Ship) -> ShipDuty:
    """Nothing is in sight. `contact` stands where it was last seen."""
    kit, zone = situation.kit, situation.kit.setup.zone
    convoy = [each for each in situation.own if kit.records[each.id].placed.deliver]
    charge = situation.nearest(ship.at, convoy)
    hunter = mark_of(kit, ship, "achs")
    if charge and not (hunter and hexes.distance(charge.at, contact.at) <= CONTACT + charge.speed):
        return ShipDuty("hunt", hexes.step(charge.at, charge.facing, charge.speed + 2), 1, 3)
    if kit.zone and zone and zone.points and not (hunter and hexes.distance(kit.zone, contact.at) <= CONTACT):
        return ShipDuty("fight", kit.zone, max(0, zone.radius - 1))
    return ShipDuty("hunt", contact.at, 1, 3)
