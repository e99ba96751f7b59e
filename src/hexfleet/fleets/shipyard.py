"""The work behind a game's shipyard page, and behind the choice of fleets for a new game. Anyone may ask for it."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from hexfleet.engine.game_data import GameData
from hexfleet.engine.parts.pages import Download
from hexfleet.fleets.builder import HexBuilder
from hexfleet.fleets.deployment import FleetShip
from hexfleet.fleets.saved_fleets import MOST_DESIGNS, DesignTable, FleetRow, SavedFleet, as_one, name_of, tables_in
from hexfleet.formats import toml_writer
from hexfleet.formats.conversion import convert
from hexfleet.rules.scenario import Scenario
from hexfleet.rules.values import Rules
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.text import file_stem, find

# In one file, and in one PDF.
MOST_IN_A_FILE, MOST_SHEETS = 200, 120
# A list of ships shows only the first few faults of each.
FAULTS_IN_A_LIST = 3


class _Request(Struct, kw_only=True, forbid_unknown_fields=True):
    rules: dict[str, Any] = {}


class _OneShip(_Request, kw_only=True):
    ship: DesignTable


class _OneFleet(_Request, kw_only=True):
    fleet: SavedFleet


class _Export(_OneFleet, kw_only=True):
    form: Literal["toml", "pdf"]


class _Import(_Request, kw_only=True):
    name: Annotated[str, Meta(max_length=300)] = "The text"
    text: str


class _Offers(_Request, kw_only=True):
    # A shipped scenario, whose rules and ships are then counted.
    scenario: str = ""
    offered: Annotated[list[SavedFleet], Meta(max_length=MOST_DESIGNS)] = []


class DesignLine(Struct):
    """A design in a list. Its points include its craft."""

    points: int
    faults: list[str]
    warnings: Sequence[str]
    craft: bool


class Shipyard:
    def __init__(self, game: GameData, builder: HexBuilder) -> None:
        self.game, self.builder, self.ship_type = game, builder, builder.ship_type

    def tools(self) -> dict[str, Callable[[object], object]]:
        tools = (self.catalogue, self.review, self.fleet, self.read, self.write, self.offers)
        return {tool.__name__: tool for tool in tools}

    def _rules(self, request: _Request) -> Rules:
        return self.game.rules.override(request.rules) if request.rules else self.game.rules

    def catalogue(self, data: object) -> dict[str, object]:
        """What a designer can choose from, and the stock designs by faction."""
        rules = self._rules(convert(data, _Request, "request"))
        navies: dict[str, list[FleetRow]] = {}
        for faction, tables in self.ship_type.each_design(self.ship_type.stock(), rules):
            navies.setdefault(faction, []).append(FleetRow(as_one(tables)))
        fleets = [SavedFleet(faction, rows) for faction, rows in navies.items()]
        return {**self.ship_type.catalogue(rules), "fleets": fleets, "navies_only": True}

    def review(self, data: object) -> dict[str, object]:
        """One design's points, all its faults by field, and as many of its figures as can be worked out."""
        request = convert(data, _OneShip, "ship")
        found = self.ship_type.examine(tables_in(request.ship), self._rules(request))
        problems = [fault._asdict() for fault in dict.fromkeys(found.faults)]
        return {
            "points": found.points,
            "problems": problems,
            "faults": list(dict.fromkeys(problem["text"] for problem in problems)),
            "warnings": found.warnings,
            "craft": found.craft,
            "figures": found.figures(),
        }

    def _lines(self, ships: Sequence[DesignTable], rules: Rules, where: str) -> list[DesignLine]:
        keys = [msgspec.json.encode(ship) for ship in ships]
        different = dict(zip(keys, ships, strict=True))
        self.ship_type.refuse_too_many(list(different.values()), where)
        found = {key: self.ship_type.examine(tables_in(ship), rules) for key, ship in different.items()}
        lines = {
            key: DesignLine(
                each.points, [fault.text for fault in islice(each.faults, FAULTS_IN_A_LIST)], each.warnings, each.craft
            )
            for key, each in found.items()
        }
        return [lines[key] for key in keys]

    def fleet(self, data: object) -> dict[str, object]:
        """A fleet's totals, and a line for each of its designs."""
        request = convert(data, _OneFleet, "fleet")
        rows = request.fleet.ships
        lines = self._lines([row.ship for row in rows], self._rules(request), "The fleet")
        points = sum(line.points * row.count for line, row in zip(lines, rows, strict=True))
        return {"ships": lines, "totals": {"ships": sum(row.count for row in rows), "points": points}}

    def read(self, data: object) -> SavedFleet:
        """The designs in pasted text, or in a file."""
        request = convert(data, _Import, "import")
        rules = self._rules(request)
        designs, roster = self.ship_type.read_file(request.text, request.name, rules)
        listed = [tables for _, tables in self.ship_type.each_design(designs, rules)]
        carried = {craft["name"] for tables in listed for craft in tables[1:]}
        rows = [FleetRow(as_one(t), roster.ships.get(t[0]["name"], 1)) for t in listed if t[0]["name"] not in carried]
        return SavedFleet(roster.name, rows)

    def _finished(self, rows: Sequence[FleetRow], rules: Rules, in_order_to: str) -> list[list[DesignTable]]:
        """Each row's tables, as a file would give them."""
        self.ship_type.refuse_too_many([row.ship for row in rows], "The fleet")
        finished = []
        for row in rows:
            found = self.ship_type.examine(tables := tables_in(row.ship), rules)
            for fault in () if found.readable else found.faults:
                raise InputError(f"{shorten(name_of(tables[0]))} cannot {in_order_to} yet. {fault.text}")
            if found.craft and in_order_to == "fight":
                raise InputError(f"{name_of(tables[0])} is a small craft. It goes to battle aboard a carrier.")
            finished.append(found.tables())
        return finished

    def write(self, data: object) -> Download:
        """A ship or a fleet as a file."""
        request = convert(data, _Export, "export")
        fleet, rules, ships = request.fleet, self._rules(request), self.ship_type
        most, size = (MOST_IN_A_FILE, len(fleet.ships))
        if request.form == "pdf":
            most, size = MOST_SHEETS, sum(row.count for row in fleet.ships)
        if not 1 <= size <= most:
            raise InputError(f"This page writes from 1 to {most} ships at once, and the fleet has {size}.")
        finished = self._finished(fleet.ships, rules, "be written out")
        designs: dict[str, DesignTable] = {}
        counts: dict[str, int] = {}
        for row, tables in zip(fleet.ships, finished, strict=True):
            counts[tables[0]["name"]] = min(999, counts.get(tables[0]["name"], 0) + row.count)
            for table in tables:
                if designs.setdefault(table["name"], table) != table:
                    raise InputError(f"Two different designs are called {table['name']}. Rename one of them.")
        stem = file_stem(fleet.name or next(iter(designs)), "ships")
        if request.form == "pdf":
            listed = [table for name, table in designs.items() for _ in range(counts.get(name, 1))]
            read = {table["name"]: each for table in designs.values() for each in ships.from_tables([table])}
            return Download(f"{stem}.pdf", "application/pdf", ships.sheets([read[t["name"]] for t in listed], rules))
        file: dict[str, object] = {"format": ships.file_format, "version": ships.file_version, "ruleset": self.game.id}
        if fleet.name or max(counts.values()) > 1:
            file["roster"] = {"name": fleet.name, "ships": counts}
        text = toml_writer.dumps(file | {ships.file_key: list(designs.values())}, [ships.file_key])
        return Download(f"{stem}.toml", "application/toml", text.encode())

    def offers(self, data: object) -> dict[str, object]:
        """The points of each fleet on offer, and of each seat's own ships, under a game's rules."""
        request, own = convert(data, _Offers, "request"), dict[str, int]()
        rules = self._rules(request)
        if request.scenario:
            scenario = self.game.scenarios[find("scenario", request.scenario, self.game.scenarios)]
            rules, draft = self.game.rules_for(scenario).override(request.rules), self.builder.write(scenario)
            prices = {name: each.total_points for name, each in self.builder.classes(draft, rules).items()}
            own = {side.seat: sum(prices[ship.design] for ship in side.ships) for side in self.builder.sides(draft)}
        lines = iter(self._lines([row.ship for fleet in request.offered for row in fleet.ships], rules, "The library"))
        offered = []
        for fleet in request.offered:
            rows = [(row.count, next(lines)) for row in fleet.ships]
            points = sum(count * line.points for count, line in rows)
            offered.append({"points": points, "legal": not any(line.faults or line.craft for _, line in rows)})
        return {"own": own, "offered": offered}

    def chosen_fleets(self, scenario: Scenario, chosen: object) -> Mapping[str, list[FleetShip]]:
        """Read a mapping of seats to saved fleets, and give the ships that replace each seat's own."""
        fleets, rules, most = {}, self.game.rules_for(scenario), self.builder.most_ships
        for seat, fleet in convert(chosen, dict[str, SavedFleet], "fleets").items():
            seat = find("seat", seat, scenario.seats)
            if not 1 <= (size := sum(row.count for row in fleet.ships)) <= most:
                raise InputError(f"A side has from 1 to {most} ships, and {shorten(fleet.name or seat)} has {size}.")
            designs = self._finished(fleet.ships, rules, "fight")
            fleets[seat] = [FleetShip(t) for row, t in zip(fleet.ships, designs, strict=True) for _ in range(row.count)]
        return fleets
