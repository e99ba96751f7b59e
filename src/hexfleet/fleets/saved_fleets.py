"""Fleets as the shipyard and the library hold them: so many of each design, whether it is finished or not."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from hexfleet.formats.conversion import convert
from hexfleet.support.errors import InputError
from hexfleet.support.json_data import to_json_data
from hexfleet.support.versions import check_version

# The kind of library item that holds one fleet.
FLEETS = "fleets"
FLEET_VERSION = 1
MOST_DESIGNS = 5000
# The key under which a design in the shipyard holds the designs of its craft.
CARRIED = "carried"
MOST_CARRIED = 20

Name = Annotated[str, Meta(max_length=120)]
# A design as a scenario file holds it. Every one has a `name`.
DesignTable = dict[str, Any]


class FleetRow(Struct, omit_defaults=True, forbid_unknown_fields=True):
    # A design, with those of its craft under `carried`.
    ship: DesignTable
    count: Annotated[int, Meta(ge=1, le=999)] = 1
    # What was noticed in reading it from a file.
    notes: list[str] = []
    # The library item that it follows.
    source: Name = ""


class SavedFleet(Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: Name = ""
    ships: Annotated[list[FleetRow], Meta(max_length=MOST_DESIGNS)] = []
    # Why each design of a file that could not be read was left out.
    refused: list[str] = []


class Roster(Struct, forbid_unknown_fields=True):
    """The `[roster]` of a ship file, which makes its ships a fleet."""

    name: Name = ""
    # By design. One that is left out counts once.
    ships: dict[str, Annotated[int, Meta(ge=1, le=999)]] = {}


class _FleetItem(Struct, forbid_unknown_fields=True):
    fleet: SavedFleet
    format: str = ""
    version: Any = FLEET_VERSION


def tables_in(ship: Mapping[str, Any]) -> list[DesignTable]:
    """A shipyard's design as a scenario holds it: its own table, and then those of its craft."""
    kind: Any = Annotated[list[DesignTable], Meta(max_length=MOST_CARRIED)]
    own = {key: value for key, value in ship.items() if key != CARRIED}
    return [own, *convert(ship.get(CARRIED, []), kind, "list of craft")]


def as_one(tables: list[DesignTable]) -> DesignTable:
    """The reverse of `tables_in`."""
    return tables[0] | ({CARRIED: tables[1:]} if tables[1:] else {})


def name_of(table: Mapping[str, Any]) -> str:
    """A design's name. Even an unfinished design must have one, so that it can be found again."""
    name = table.get("name")
    if not isinstance(name, str) or not 0 < len(name := " ".join(name.split())) <= 120:
        raise InputError("Give the design a name, of up to 120 characters.")
    return name


def fleet_item(ruleset: str, body: object) -> tuple[str, object]:
    """A fleet for the library: its name, and what is stored."""
    item, format = convert(body, _FleetItem, "saved fleet"), f"hexfleet-{ruleset}-fleet"
    if item.format not in ("", format):
        raise InputError(f"A saved fleet is an object with 'fleet'. Its format is '{format}'.")
    check_version(format, item.version, FLEET_VERSION)
    for row in item.fleet.ships:
        name_of(tables_in(row.ship)[0])
    fleet = SavedFleet(" ".join(item.fleet.name.split()) or "Fleet", item.fleet.ships)
    return fleet.name, {"format": format, "version": FLEET_VERSION, "fleet": to_json_data(fleet)}
