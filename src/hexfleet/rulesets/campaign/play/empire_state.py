"""One empire as it knows itself: its colonies, units and prices. Orders are judged on this, so they tell no secret."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from math import ceil

from hexfleet.rulesets.campaign.model.actions import Task
from hexfleet.rulesets.campaign.model.kit import Kit
from hexfleet.rulesets.campaign.model.navies import CONVOY, SHIPYARD, UnitClass, flight_counts, flights_cost
from hexfleet.rulesets.campaign.model.world import Accounts, Colony, Empire, Unit, World, by_system
from hexfleet.rulesets.campaign.play.units import full_flights, needs_repair


def in_unrest(kit: Kit, system: str, colony: Colony) -> bool:
    return 2 * colony.morale < kit.sites[system].morale


def output_of(kit: Kit, system: str, colony: Colony, tech: int) -> int:
    rules = kit.rules
    output: int = colony.population * kit.sites[system].raw * (100 + tech * rules["technology.output_percent"]) // 100
    if colony.blockaded:
        output = output * rules["economy.blockade_percent"] // 100
    if in_unrest(kit, system, colony):
        output = output * rules["economy.unrest_percent"] // 100
    return output


def upkeep_of(kit: Kit, seat: str, designs: Mapping[str, int], flights: Mapping[str, int]) -> int:
    navy = kit.classes[seat]
    ships = sum(navy[name].upkeep * ceil(count / navy[name].upkeep_units) for name, count in designs.items())
    return ships + flights_cost(flights, "upkeep", kit.scale, kit.rules)


def flights_of(units: Iterable[Unit]) -> Counter[str]:
    flights = Counter[str]()
    for unit in units:
        if unit.flights:
            flights.update(unit.flights)
    return flights


def jammer_limit(kit: Kit, empire: Empire) -> int:
    return int(empire.scout_limit // kit.rules["technology.scouts_per_jammer"] + empire.jammer_advances)


def tasks_of(kind: UnitClass) -> list[Task]:
    figures, bombards = kind.figures, not kind.figures.is_base and (kind.armed or kind.figures.mass_driver)
    fit: dict[Task, object] = {
        "hold": True,
        "colonise": kind.berths,
        "depot": kind.name == CONVOY,
        "trade": kind.name == CONVOY,
        "garrison": kind.berths,
        "bombard": bombards,
        "invade": bombards or kind.berths,
        "raze": bombards,
        "destroy": figures.planetkiller,
    }
    return [task for task, able in fit.items() if able]


class EmpireState:
    """Make a new one after the world changes. It works as well on the world that a view gives back."""

    def __init__(self, kit: Kit, world: World, seat: str, turn: int) -> None:
        self.kit, self.rules, self.seat, self.turn = kit, kit.rules, seat, turn
        self.empire, self.classes = world.empires[seat], kit.classes[seat]
        self.colonies = {name: colony for name, colony in world.colonies.items() if colony.owner == seat}
        self.units = {unit.id: unit for unit in world.units.values() if unit.seat == seat}
        self.relations = {other: now for other, now in world.relations[seat].items() if other not in world.fallen}
        self.destroyed, self.shunned = world.destroyed, world.shunned

    @cached_property
    def stacks(self) -> dict[str, list[Unit]]:
        return by_system(self.units.values())

    @cached_property
    def outputs(self) -> dict[str, int]:
        return {name: output_of(self.kit, name, colony, self.empire.tech) for name, colony in self.colonies.items()}

    @cached_property
    def yards(self) -> Counter[str]:
        return Counter(unit.at for unit in self.units.values() if unit.design == SHIPYARD and unit.at in self.colonies)

    def capacity(self, system: str) -> int:
        """The points of building that a colony does in a turn."""
        return max(1, self.outputs[system]) * max(1, self.yards[system])

    def room(self, system: str) -> int:
        return max(0, self.capacity(system) - sum(job.work for job in self.colonies[system].queue))

    def lacks(self, kind: UnitClass) -> str:
        """The technology that keeps it from building a class, in words."""
        empire, figures = self.empire, kind.figures
        if kind.tech > empire.tech:
            return f"tech level {kind.tech}"
        if figures.scout > empire.scout_limit:
            return f"a Scout limit of {figures.scout}"
        return f"a Jammer limit of {figures.jammer}" if figures.jammer > jammer_limit(self.kit, empire) else ""

    def beset(self, system: str) -> bool:
        return self.colonies[system].blockaded or bool(self.colonies[system].invaders)

    def level_prices(self, system: str, what: str) -> list[int]:
        """The price of each further point of `population` or `fortification`."""
        most = self.kit.sites[system].capacity if what == "population" else self.rules["colonies.most_fortification"]
        each = self.rules[f"colonies.{what}_price"]
        return [each * level for level in range(getattr(self.colonies[system], what) + 1, most + 1)]

    def repair_price(self, unit: Unit) -> int:
        if not needs_repair(self.kit, unit):
            return 0
        full = self.classes[unit.design].price * self.rules["repair.price_percent"] / 100
        # The full price is that of a cripple, and lighter damage costs less in proportion.
        share = 1 if unit.crippled else 100 * unit.hurt / self.rules["repair.crippled_percent"]
        return max(1, ceil(round(full * share, 6)))

    def field_repairs(self, system: str, leaving: Iterable[str] = ()) -> int:
        """The points of repair that its supply ships there can do in a turn."""
        staying = (unit for unit in self.stacks.get(system, ()) if unit.id not in leaving)
        return self.kit.scale * sum(self.classes[unit.design].figures.supply for unit in staying)

    def rearm_price(self, unit: Unit) -> int:
        if not self.classes[unit.design].flights_price:
            return 0
        missing = Counter(flight_counts(full_flights(self.kit, unit))) - Counter(unit.flights)
        return flights_cost(missing, "price", self.kit.scale, self.rules)

    @property
    def advance_price(self) -> int:
        return int(max(1, self.empire.accounts.output) * self.rules["technology.output_multiple"])

    def trade_routes(self, traders: Iterable[str]) -> list[tuple[list[str], int]]:
        """For a convoy in each of these systems, in turn: the systems that it serves, and what it earns."""
        free = {name: output for name, output in self.outputs.items() if not self.colonies[name].blockaded}
        routes = []
        for system in traders:
            open_port = system in self.colonies and not self.colonies[system].blockaded
            near = [name for name in (system, *self.kit.map.exits(system, civilian=True)) if open_port and name in free]
            served = sorted(near, key=lambda name: -free[name])[: self.rules["economy.trade_systems"]]
            routes.append((served, sum(free.pop(name) for name in served) * self.rules["economy.trade_percent"] // 100))
        return routes

    def traders(self) -> list[str]:
        return [u.at for u in self.units.values() if u.task == "trade" and u.design == CONVOY and not u.course]

    def upkeep(self) -> int:
        units = self.units.values()
        return upkeep_of(self.kit, self.seat, Counter(unit.design for unit in units), flights_of(units))

    def accounts(self) -> Accounts:
        trade = sum(earned for _, earned in self.trade_routes(self.traders()))
        return Accounts(sum(self.outputs.values()), trade, self.upkeep())
