"""Bring your own fleet: the limits of a table, and checking and pricing a fleet against them."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexfleet.fleets.deployment import FleetShip
from hexfleet.fleets.missions.catalogue import catalogue_of, has_missions
from hexfleet.fleets.ruleset import AnyFleetRuleset, FleetRuleset
from hexfleet.fleets.saved_fleets import DesignTable, Name, name_of, tables_in
from hexfleet.fleets.ship_type import ShipClass
from hexfleet.games.setting import Setting
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.text import counted, find, fold, join

MOST_POINTS = 100_000
MOST_ROWS = 120
MOST_LISTED = 40
# How many fleets a bot draws. It brings the one that comes nearest to the limit.
BOT_DRAWS = 20


class FleetLimits(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    points: Annotated[int, Meta(ge=1, le=MOST_POINTS)]
    # The stock navies and stock designs that may be fielded. Empty for all of them.
    allowed: Annotated[list[Name], Meta(max_length=300)] = []
    # Further designs, which every player sees and may field.
    designs: Annotated[list[DesignTable], Meta(max_length=MOST_LISTED)] = []
    # Whether a player may bring designs that nobody else has seen.
    own_designs: bool = False
    # Whether a fleet's stock ships must all be of one navy.
    one_navy: bool = False
    # In a fleet, and of one design. 0 for no limit but the game's own.
    most_ships: Annotated[int, Meta(ge=0, le=999)] = 0
    most_of_a_design: Annotated[int, Meta(ge=0, le=999)] = 0


class FleetPick(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """So many of one design: either one of the table's by its name, or the player's own, whole."""

    design: Name = ""
    ship: DesignTable | None = None
    count: Annotated[int, Meta(ge=1, le=999)] = 1


class PricedFleet(NamedTuple):
    rows: list[tuple[ShipClass, int]]

    @property
    def points(self) -> int:
        return sum(each.total_points * count for each, count in self.rows)

    @property
    def ships(self) -> list[FleetShip]:
        return [FleetShip(each.designs) for each, count in self.rows for _ in range(count)]


class FleetCheck:
    """The fleets that one table allows. Every price comes from the game's own code, under the table's rule values."""

    def __init__(self, setting: Setting, limits: FleetLimits) -> None:
        if not isinstance(setting.ruleset, FleetRuleset):
            raise InputError(f"{setting.ruleset.title} is not fought between fleets that players can bring.")
        self._setting, self._rules = setting, setting.rules
        self.ruleset: AnyFleetRuleset = setting.ruleset
        self.ship_type = self.ruleset.builder().ship_type
        self.limits = limits
        game_limit = self.ruleset.builder().most_ships
        self.most_ships = min(limits.most_ships or game_limit, game_limit)

    @property
    def typed_points(self) -> bool:
        return self.ship_type.typed_points

    @cached_property
    def stock(self) -> dict[str, ShipClass]:
        return {each.name: each for each in self.ship_type.classes(self.ship_type.stock(), self._rules)}

    @cached_property
    def offered(self) -> dict[str, ShipClass]:
        """The designs that every player may field."""
        names = set(self._allowed())
        stock = [each for each in self.stock.values() if not names or names & {each.name, each.faction}]
        listed = [self._examined(tables_in(ship)) for ship in self.limits.designs]
        return {each.name: each for each in (*stock, *listed) if not each.fault}

    def checked_limits(self) -> FleetLimits:
        """The limits, with each name as the game spells it. Raises if no battle could be set up under them."""
        if self.limits.own_designs and self.typed_points:
            raise InputError(
                f"In {self.ruleset.title} a design's author types its points, so the server cannot price one that "
                "is kept secret. Put it among the table's designs, where everyone sees it and may field it."
            )
        names = {fold(name) for name in self.stock}
        tables = {table["name"]: table for each in self.stock.values() for table in each.designs[1:]}
        for ship in self.limits.designs:
            if (found := self._examined(tables_in(ship))).fault:
                raise InputError(f"{shorten(found.name)} cannot be one of the table's designs. {found.fault}")
            if fold(found.name) in names:
                raise InputError(f"There is already a design called {found.name}. Rename the one that you add.")
            names.add(fold(found.name))
            for craft in found.designs[1:]:
                if tables.setdefault(craft["name"], craft) != craft:
                    raise InputError(f"Two different craft are called {craft['name']}. Rename the one that you add.")
        self.bot_fleet(random.Random(0))
        return replace(self.limits, allowed=self._allowed())

    def _allowed(self) -> list[str]:
        known = [*dict.fromkeys(each.faction for each in self.stock.values()), *self.stock]
        return list(dict.fromkeys(find("navy or design", name, known) for name in self.limits.allowed))

    def own_class(self, ship: DesignTable) -> ShipClass:
        """A player's design, with a `fault` if this table does not take it."""
        tables = tables_in(ship)
        found = self._examined(tables)
        if (known := self.offered.get(found.name)) and known.designs == found.designs:
            return known
        if not self.limits.own_designs:
            why = "Its author typed its points, so it" if self.typed_points else "It"
            return replace(found, fault=f"{why} may be fielded only where it is one of the table's designs.")
        strict = [{key: value for key, value in table.items() if key not in self.ship_type.waivers} for table in tables]
        if not found.fault and strict != tables and self._examined(strict).fault:
            return replace(found, fault="It breaks a rule of construction, and a table takes no waiver of one.")
        return found

    def warnings(self, ship: DesignTable) -> list[str]:
        """Warnings about a legal design, such as that it has a part which these rules do not know."""
        return list(self.ship_type.examine(tables_in(ship), self._rules).warnings)

    def _examined(self, tables: list[DesignTable]) -> ShipClass:
        name = name_of(tables[0])
        try:
            self.ship_type.refuse_too_many(tables[:1], "The design")
            found = self.ship_type.examine(tables, self._rules)
            for fault in found.faults:
                raise InputError(fault.text)
            if found.craft:
                raise InputError("It is a small craft, which goes to battle aboard a carrier.")
            ship = self.ship_type.classes(self.ship_type.from_tables(found.tables()), self._rules)[0]
        except InputError as error:
            return ShipClass(name=name, points=0, fault=str(error))
        return ship if ship.total_points > 0 else replace(ship, fault="It costs no points.")

    def priced(self, picks: Sequence[FleetPick]) -> PricedFleet:
        """Refuses a design that is not allowed, but not a fleet that breaks a limit: see `faults`."""
        if len(picks) > MOST_ROWS:
            raise InputError(f"A fleet's list has at most {MOST_ROWS} lines, and this has {len(picks)}.")
        self.ship_type.refuse_too_many([pick.ship for pick in picks if pick.ship], "The fleet")
        classes: dict[str, ShipClass] = {}
        counts: Counter[str] = Counter()
        for pick in picks:
            if (found := self._class_of(pick)).fault:
                raise InputError(f"{shorten(found.name)} is not allowed at this table. {found.fault}")
            if classes.setdefault(found.name, found) != found:
                raise InputError(f"Two different designs are called {found.name}. Rename one of them.")
            counts[found.name] += pick.count
        return PricedFleet([(classes[name], count) for name, count in counts.items()])

    def _class_of(self, pick: FleetPick) -> ShipClass:
        if (pick.ship is None) == (not pick.design):
            raise InputError("Each line of a fleet names one design.")
        if pick.ship is not None:
            return self.own_class(pick.ship)
        name = find("design", pick.design, self.stock | self.offered)
        barred = self.stock.get(name)
        return self.offered.get(name) or ShipClass(
            name=name, points=0, fault=(barred and barred.fault) or "It is not on the table's list."
        )

    def faults(self, fleet: PricedFleet) -> Iterator[str]:
        limits, size = self.limits, sum(count for _, count in fleet.rows)
        if not size:
            yield "A fleet needs at least one ship."
        if fleet.points > limits.points:
            yield f"The fleet costs {fleet.points} points, {fleet.points - limits.points} over the limit."
        if size > self.most_ships:
            yield f"The fleet has {size} ships, and the limit is {self.most_ships}."
        for each, count in fleet.rows:
            if 0 < limits.most_of_a_design < count:
                yield f"The fleet has {count} of {each.name}, and the limit of one design is {limits.most_of_a_design}."
        navies = dict.fromkeys(each.faction for each, _ in fleet.rows if self.stock.get(each.name) == each)
        if limits.one_navy and len(navies) > 1:
            yield f"A fleet's stock ships must be of one navy, and these are of {join(navies)}."

    def checked(self, picks: Sequence[FleetPick]) -> PricedFleet:
        """A fleet that may fight. The answer depends on no other player's fleet, so it gives none away."""
        fleet = self.priced(picks)
        for fault in self.faults(fleet):
            raise InputError(fault)
        # Against its own likeness, so that any two fleets that pass also fit the map and the game's limits together.
        try:
            setting = self.setting_with(dict.fromkeys(self._setting.scenario.seats, fleet))
            setting.ruleset.start(setting.kit)
        except InputError as error:
            raise InputError(f"This scenario cannot be set up with such a fleet on every side. {error}") from None
        return fleet

    def setting_with(self, fleets: Mapping[str, PricedFleet]) -> Setting:
        ships = {seat: fleet.ships for seat, fleet in fleets.items()}
        scenario = self.ruleset.with_fleets(self._setting.scenario, self._rules, ships)
        return Setting(replace(self._setting.header, scenario=scenario))

    def bot_fleet(self, rng: random.Random) -> list[FleetPick]:
        """Ships of one navy where it can, drawn at random until no more fit."""
        affordable = [each for each in self.offered.values() if each.total_points <= self.limits.points]
        if not affordable:
            points = counted(self.limits.points, "point")
            raise InputError(f"No ship on the table's list costs {points} or less. Raise the limit, or allow more.")
        # A base or an unarmed transport would leave a bot with nothing to fight with.
        warships = self._warships()
        fighting = [each for each in affordable if each.name in warships] or affordable
        draws = sorted((self._drawn(fighting, rng) for _ in range(BOT_DRAWS)), key=lambda fleet: -fleet.points)
        refusals = []
        for fleet in draws:
            picks = [FleetPick(design=each.name, count=count) for each, count in fleet.rows]
            try:
                self.checked(picks)
                return picks
            except InputError as error:
                refusals.append(error)
        raise refusals[0]

    def _warships(self) -> set[str]:
        """The designs of which the game's generated battles are made."""
        navies = catalogue_of(self.ruleset.id).settings.navies if has_missions(self.ruleset) else {}
        return {name for navy in navies.values() for name in navy.designs}

    def _drawn(self, classes: Sequence[ShipClass], rng: random.Random) -> PricedFleet:
        navy, left, counts = rng.choice(classes).faction, self.limits.points, Counter[str]()
        most = self.limits.most_of_a_design or self.most_ships
        while counts.total() < self.most_ships:
            fit = [
                each
                for each in classes
                if each.faction == navy and each.total_points <= left and counts[each.name] < most
            ]
            if not fit:
                break
            (chosen,) = rng.choices(fit, [each.total_points for each in fit])
            counts[chosen.name] += 1
            left -= chosen.total_points
        return PricedFleet([(self.offered[name], count) for name, count in counts.items()])
