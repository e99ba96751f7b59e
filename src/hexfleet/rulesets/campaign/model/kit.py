"""All that is fixed for one campaign."""

from itertools import cycle
from typing import NamedTuple

from hexfleet.authoring import Hull, Rules, Table, battle_system
from hexfleet.rulesets.campaign.model.navies import UnitClass, class_named, make_navies
from hexfleet.rulesets.campaign.model.setup import EmpireSetup, Setup, System
from hexfleet.rulesets.campaign.model.starmap import StarMap
from hexfleet.rulesets.campaign.model.victory import Victory
from hexfleet.rulesets.campaign.model.world import Unit, World


class Site(NamedTuple):
    """What a system offers a colony. The last three are those of a mature one."""

    capacity: int
    raw: int
    intel: int
    population: int
    morale: int
    fortification: int


class Kit:
    """All that is fixed for one campaign.

    It holds every empire's designs, so a bot or a query must use only those that its view lists.
    """

    def __init__(self, setup: Setup, rules: Rules) -> None:
        self.setup, self.rules = setup, rules
        self.empires = {empire.seat: empire for empire in setup.empires}
        self.moderator = setup.moderator
        self.systems = {system.name: system for system in setup.systems}
        kinds = rules.table("systems")
        self.sites = {system.name: _site(system, kinds[system.kind]) for system in setup.systems}
        self.map = StarMap(setup, rules)
        self.battle_system = battle_system(setup.battle_system, setup.battle_rules)
        self.classes, self.hulls, self.scale = make_navies(setup, self.battle_system, rules)
        self.victory = Victory(len(setup.empires), rules)
        # By system, who starts with a colony there. By seat, each starting unit's class and system.
        self.owners = {system.name: system.owner for system in setup.systems if system.owner}
        self.owners |= {empire.home: empire.seat for empire in setup.empires}
        self.starting_units = {empire.seat: self._starting_units(empire) for empire in setup.empires}

    def class_of(self, unit: Unit) -> UnitClass:
        return self.classes[unit.seat][unit.design]

    def hull_of(self, unit: Unit) -> Hull | None:
        """None for a civilian."""
        return self.hulls[unit.seat].get(unit.design)

    def starting_tech(self, empire: EmpireSetup) -> int:
        """Enough for one of its warships, at least."""
        return max(empire.tech, min(each.tech for each in self.classes[empire.seat].values() if not each.civilian))

    def _starting_units(self, empire: EmpireSetup) -> list[tuple[UnitClass, str]]:
        navy, tech = self.classes[empire.seat], self.starting_tech(empire)
        units = [
            (class_named(navy, empire.seat, squadron.design), squadron.at or empire.home)
            for squadron in empire.forces
            for _ in range(squadron.count)
        ]
        ships = [each for each in navy.values() if each.armed and each.figures.jumps and each.tech <= tech]
        # Carriers and freighters are left to the player, unless the navy has nothing else.
        gunships = [each for each in ships if not each.flights_price and each.figures.anti_ship * 2 >= each.figures.dv]
        ships, left = gunships or ships, empire.fleet_points
        for each in cycle(sorted(ships, key=lambda each: -each.figures.anti_ship)):
            if left < max(1, min(ship.full_price for ship in ships)):
                break
            if each.full_price <= left:
                units.append((each, empire.home))
                left -= max(1, each.full_price)
        return units


def _site(system: System, kind: dict[str, int]) -> Site:
    given = {
        key: value for key in ("raw", "population", "fortification") if (value := getattr(system, key)) is not None
    }
    site = Site(**kind | given)
    return site._replace(capacity=max(site.capacity, site.population))


CampaignTable = Table[Kit, World]
