"""Going through a turn's orders: each that cannot be paid for or carried out is refused, and the rest are kept."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Any

from msgspec import Struct

from hexfleet.authoring import IllegalActionError, clean, counted, fold, shorten, unknown
from hexfleet.rulesets.campaign.model.actions import Build, FleetOrder, Orders
from hexfleet.rulesets.campaign.model.navies import CONVOY
from hexfleet.rulesets.campaign.model.setup import Relation
from hexfleet.rulesets.campaign.model.starmap import Path
from hexfleet.rulesets.campaign.model.world import Colony, Unit
from hexfleet.rulesets.campaign.play.empire_state import EmpireState, tasks_of
from hexfleet.rulesets.campaign.play.units import label, pace_of

# These are set aside by the orders, and paid only if the work is done.
PAID_LATER = ("settlers", "repairs")
_NEEDS = {
    "colonise": "a convoy or a ship with berths",
    "garrison": "a convoy or a ship with berths",
    "depot": "a convoy",
    "trade": "a convoy",
    "bombard": "an armed ship",
    "raze": "an armed ship",
    "invade": "an armed ship or a transport",
    "destroy": "a Planetkiller",
}


class Refusal(Struct):
    text: str
    rule: str
    # The field of the orders, and the place in its list or the key in its table.
    field: str
    key: int | str


class CheckedOrders:
    """The orders that stand, with their cost. It changes nothing."""

    def __init__(self, realm: EmpireState, orders: Orders) -> None:
        self.realm, self.kit = realm, realm.kit
        self.kept = Orders(advance=orders.advance, standing=orders.standing, governor=orders.governor)
        self.refusals: list[Refusal] = []
        self.costs = Counter[str]()
        self.left = realm.empire.treasury
        # The whole way of each fleet that is kept, turn by turn.
        self.legs: list[list[Path]] = []
        self.moving: set[str] = set()
        self._ordered: set[str] = set()
        self._scrapped: set[str] = set()
        self._booked, self._field_work = Counter[str](), Counter[str]()
        self._names: set[str] | None = None
        for field in _CHECKS:
            lines = getattr(orders, field)
            for key, line in lines.items() if isinstance(lines, dict) else enumerate(lines):
                self.add(field, line, key)
        if orders.research:
            self.add_research(orders.research)

    def add(self, field: str, line: Any, key: int | str = 0) -> bool:
        """Try one more order: an item of one of the lists, or a value and its key in one of the tables."""
        kept = getattr(self.kept, field)
        try:
            if isinstance(kept, dict):
                kept[key] = _CHECKS[field](self, key, line)
            else:
                kept.append(_CHECKS[field](self, line))
        except IllegalActionError as refusal:
            self.refusals.append(Refusal(str(refusal), refusal.rule, field, key))
            return False
        return True

    def add_research(self, amount: int) -> None:
        try:
            self._pay("research", amount, "That research", "technology")
            self.kept.research += amount
        except IllegalActionError as refusal:
            self.refusals.append(Refusal(str(refusal), refusal.rule, "research", 0))

    def _pay(self, heading: str, price: int, what: str, rule: str) -> None:
        if price > self.left:
            raise IllegalActionError(f"{what} would cost {price}, and only {self.left} is left.", rule)
        self.left -= price
        self.costs[heading] += price

    def _unit(self, unit_id: str) -> Unit:
        if (unit := self.realm.units.get(unit_id)) is None:
            raise IllegalActionError(f"{self.realm.seat} has no unit '{shorten(unit_id)}'.", "orders")
        if unit_id in self._scrapped:
            raise IllegalActionError(f"{label(unit)} is being scrapped.", "upkeep")
        return unit

    def _known(self, what: str, name: str, names: Collection[str], rule: str) -> str:
        if name not in names:
            # Looking for the nearest name is slow, so a flood of bad orders does without.
            raise IllegalActionError(unknown(what, name, names if len(self.refusals) < 20 else ()), rule)
        return name

    def _colony(self, system: str, rule: str, *, at_peace: bool = True) -> Colony:
        if (colony := self.realm.colonies.get(self._known("system", system, self.kit.systems, rule))) is None:
            raise IllegalActionError(f"{self.realm.seat} has no colony at {system}.", rule)
        if at_peace and self.realm.beset(system):
            raise IllegalActionError(f"{system} can raise nothing while it is blockaded or invaded.", "blockade")
        return colony

    def _scrap(self, unit_id: str) -> str:
        self._scrapped.add(self._unit(unit_id).id)
        return unit_id

    def _fleet(self, order: FleetOrder) -> FleetOrder:
        fleet = [self._unit(unit_id) for unit_id in dict.fromkeys(order.units)]
        if not fleet:
            raise IllegalActionError("A fleet needs at least one unit.", "movement")
        start, kinds = fleet[0].at, [self.kit.class_of(unit) for unit in fleet]
        for unit in fleet:
            if unit.id in self._ordered:
                raise IllegalActionError(f"{label(unit)} is in another fleet already.", "movement")
            if unit.at != start:
                raise IllegalActionError(f"{label(unit)} is at {unit.at}, and its fleet is at {start}.", "movement")
        if order.task != "hold" and not any(order.task in tasks_of(kind) for kind in kinds):
            raise IllegalActionError(f"The fleet at {start} needs {_NEEDS[order.task]} to {order.task}.", "tasks")
        stops = [self._known("system", stop, self.kit.systems, "movement") for stop in (*order.via, order.to) if stop]
        legs = self._way(fleet, stops)
        if order.task == "colonise" and len(legs) < 2 and all(unit.design != CONVOY for unit in fleet):
            self._pay("settlers", self.kit.rules["colonies.settlers_price"], "The settlers", "colonies")
        units = [unit.id for unit in fleet]
        self._ordered.update(units)
        self.moving.update(units if legs else ())
        self.legs.append(legs)
        stops = stops if legs else []
        return FleetOrder(units, "".join(stops[-1:]), stops[:-1], order.task, order.mass_drivers)

    def _way(self, fleet: list[Unit], stops: list[str]) -> list[Path]:
        start = fleet[0].at
        if all(stop == start for stop in stops):
            return []
        figures = [self.kit.class_of(unit).figures for unit in fleet]
        for unit, each in zip(fleet, figures, strict=True):
            if each.is_base:
                raise IllegalActionError(f"{label(unit)} is a base, and cannot move.", "movement")
        riders, room = sum(not each.jumps for each in figures), sum(each.tender for each in figures if each.jumps)
        if riders > room:
            raise IllegalActionError(
                f"The fleet at {start} has {counted(riders, 'ship')} with no hyperdrive, and Tenders for {room}.",
                "movement",
            )
        pace = pace_of(self.kit, fleet)
        if (path := self.kit.map.route(start, stops, pace)) is None:
            raise IllegalActionError(f"Restricted lanes bar a convoy's way from {start} to {stops[-1]}.", "movement")
        return self.kit.map.legs(start, path, pace)

    def _repair(self, unit_id: str) -> str:
        unit, realm = self._unit(unit_id), self.realm
        if unit_id in self.kept.repairs or not (price := realm.repair_price(unit)):
            raise IllegalActionError(f"{label(unit)} has nothing more to repair.", "repair")
        if unit_id in self.moving:
            raise IllegalActionError(f"{label(unit)} cannot both move and be repaired.", "repair")
        yard = any(each.design == "Shipyard" and each.id not in self._scrapped for each in realm.stacks[unit.at])
        in_field = not (yard and unit.at in realm.colonies)
        if in_field and self._field_work[unit.at] + price > realm.field_repairs(unit.at, self.moving | self._scrapped):
            raise IllegalActionError(f"{unit.at} has no yard or supply ship that can repair {label(unit)}.", "repair")
        self._pay("repairs", price, f"Repairing {label(unit)}", "repair")
        self._field_work[unit.at] += price * in_field
        return unit_id

    def _rearm(self, unit_id: str) -> str:
        unit = self._unit(unit_id)
        if unit_id in self.kept.rearm or not (price := self.realm.rearm_price(unit)):
            raise IllegalActionError(f"{label(unit)} has no room for more flights.", "flights")
        if unit.unsupplied:
            raise IllegalActionError(f"{label(unit)} is out of supply, so no flights can reach it.", "flights")
        self._pay("flights", price, f"Flights for {label(unit)}", "flights")
        return unit_id

    def _build(self, order: Build) -> Build:
        realm, at = self.realm, order.at
        self._colony(at, "building", at_peace=False)
        kind = realm.classes[self._known("design", order.design, realm.classes, "building")]
        if lacks := realm.lacks(kind):
            raise IllegalActionError(f"The {kind.name} needs {lacks}.", "technology")
        if not kind.figures.is_base and not realm.yards[at]:
            raise IllegalActionError(f"{at} needs a Shipyard to build the {kind.name}.", "building")
        # The last unit need only be begun in this turn.
        if self._booked[at] + kind.full_price * (order.count - 1) >= realm.room(at):
            raise IllegalActionError(
                f"{at} does {realm.capacity(at)} points of work in a turn, which leaves no room to begin "
                f"{counted(order.count, 'more ' + kind.name)}.",
                "building",
            )
        self._pay("builds", price := kind.full_price * order.count, f"{order.count} {kind.name} at {at}", "building")
        self._booked[at] += price
        return order

    def _garrison(self, system: str, count: int) -> int:
        colony = self._colony(system, "troops")
        if count > (room := max(0, colony.population - colony.troops)):
            raise IllegalActionError(f"The garrison of {system} has room for {counted(room, 'more troop')}.", "troops")
        self._pay("troops", count * self.kit.rules["troops.price"], f"The troops at {system}", "troops")
        return count

    def _embark(self, unit_id: str, count: int) -> int:
        unit = self._unit(unit_id)
        self._colony(unit.at, "troops")
        if count > (room := max(0, self.kit.class_of(unit).berths - unit.troops)):
            raise IllegalActionError(f"{label(unit)} has room for {counted(room, 'more troop')}.", "troops")
        self._pay("troops", count * self.kit.rules["troops.price"], f"The troops aboard {label(unit)}", "troops")
        return count

    def _develop(self, what: str, system: str, points: int) -> int:
        self._colony(system, "colonies")
        if points > len(prices := self.realm.level_prices(system, what)):
            raise IllegalActionError(f"{system} has room for {len(prices)} more {what.title()}.", "colonies")
        self._pay(what, sum(prices[:points]), f"{what.title()} at {system}", "colonies")
        return points

    def _scan(self, system: str) -> str:
        return self._known("system", system, self.kit.systems, "scouting")

    def _relation(self, other: str, wish: Relation) -> Relation:
        self._known("rival", other, self.realm.relations, "relations")
        return wish

    def _sneak_attack(self, other: str) -> str:
        if (now := self.realm.relations[self._known("rival", other, self.realm.relations, "relations")]) != "neutral":
            raise IllegalActionError(
                f"A sneak attack is on a neutral, and the relation with {other} is {now}.", "relations"
            )
        return other

    def _rename(self, unit_id: str, typed: str) -> str:
        unit, name = self._unit(unit_id), " ".join(clean(typed).split())
        if not fold(name) or not name.isprintable():
            raise IllegalActionError(f"A name for {label(unit)} needs a letter or a digit, in plain text.", "ships")
        if self._names is None:
            self._names = {fold(each.name) for each in self.realm.units.values()}
        if fold(name) in self._names and fold(name) != fold(unit.name):
            raise IllegalActionError(f"{self.realm.seat} has a unit called {name} already.", "ships")
        self._names.add(fold(name))
        return name


# In the order in which they are paid for. Research is last.
_CHECKS: dict[str, Callable[..., Any]] = {
    "scrap": CheckedOrders._scrap,
    "fleets": CheckedOrders._fleet,
    "repairs": CheckedOrders._repair,
    "rearm": CheckedOrders._rearm,
    "builds": CheckedOrders._build,
    "garrisons": CheckedOrders._garrison,
    "embark": CheckedOrders._embark,
    "population": lambda plan, system, points: plan._develop("population", system, points),
    "fortification": lambda plan, system, points: plan._develop("fortification", system, points),
    "scans": CheckedOrders._scan,
    "relations": CheckedOrders._relation,
    "sneak_attacks": CheckedOrders._sneak_attack,
    "names": CheckedOrders._rename,
}
