"""Bombarding a colony from orbit: its forts and garrison, or its people."""

from collections.abc import Sequence

from hexfleet.authoring import Rules
from hexfleet.rulesets.campaign.model import events
from hexfleet.rulesets.campaign.model.kit import CampaignTable, Kit
from hexfleet.rulesets.campaign.model.world import Colony, Unit
from hexfleet.rulesets.campaign.play.reports import tell
from hexfleet.rulesets.campaign.play.units import combatant
from hexfleet.rulesets.campaign.ships import quick_combat


def bombardment_points(kit: Kit, fleet: Sequence[Unit]) -> tuple[int, int]:
    """The points from a fleet's ships and flights, and from the Mass Drivers that it is told to use.

    Strikers are kept back.
    """
    able = [unit for unit in fleet if not unit.unsupplied]
    gunners = [combatant(kit, unit) for unit in able]
    guns = quick_combat.firepower(gunners, kit.rules)
    guns -= sum(each.flights.strikers for each in gunners) * kit.rules["quick.flights.strikers.anti_ship"]
    drivers = sum(kit.class_of(unit).figures.mass_driver for unit in able if unit.mass_drivers)
    return guns, drivers * kit.rules["terror.mass_driver_points"]


def bombard(table: CampaignTable, name: str, colony: Colony, fleet: Sequence[Unit], carried: int) -> bool:
    """Gives whether Mass Drivers were used."""
    rules = table.kit.rules
    razing = any(unit.task == "raze" for unit in fleet)
    if not fleet or not (razing or colony.fortification or colony.troops):
        return False
    seat, (guns, drivers) = fleet[0].seat, bombardment_points(table.kit, fleet)
    if not guns + drivers:
        for unit in [unit for unit in fleet if unit.unsupplied][:1]:
            tell(table, events.TaskFailed(seat, name, unit.task, "the fleet is out of supply"), seat)
        return False
    news = events.Bombarded(seat, colony.owner, name, guns + drivers + carried)
    left = _raze(rules, colony, news, drivers) if razing else _reduce_defences(rules, colony, news)
    colony.bombardment[seat], colony.shaken = left * rules["bombardment.carried_percent"] // 100, True
    for unit in fleet:
        unit.unmasked = True
    tell(table, news, seat, colony.owner)
    return bool(drivers)


def turns_to_breach(rules: Rules, fortification: int, points: int) -> int | None:
    """The turns of bombardment, at so many points a turn, that bring these forts down. None if they never fall."""
    colony, carried, turns = Colony("", 1, fortification, 0), 0, 0
    while colony.fortification:
        news = events.Bombarded("", "", "", points + carried)
        carried, before = _reduce_defences(rules, colony, news) * rules["bombardment.carried_percent"] // 100, carried
        turns += 1
        if not news.fortification and carried <= before:
            return None
    return turns


def _raze(rules: Rules, colony: Colony, news: events.Bombarded, drivers: int) -> int:
    """Gives the points that are left."""
    multiple: int = rules["bombardment.fortified_multiple"] if colony.fortification else 1
    # The doubling for forts does not hold against Mass Drivers, whose points go that much further.
    points = news.points + drivers * (multiple - 1)
    price = multiple * rules["bombardment.population"]
    while colony.population and points >= price * colony.population:
        points -= price * colony.population
        colony.population -= 1
        news.population += 1
    return points


def _reduce_defences(rules: Rules, colony: Colony, news: events.Bombarded) -> int:
    """The forts go first, and then the garrison. Gives the points that are left."""
    points, price = news.points, rules["bombardment.fortification"]
    while colony.fortification and points >= price * colony.fortification:
        points -= price * colony.fortification
        colony.fortification -= 1
        news.fortification += 1
    price = rules["bombardment.troop"] * colony.population
    while not colony.fortification and colony.troops and points >= price:
        points -= price
        colony.troops -= 1
        news.troops += 1
    return points
