"""Putting other ships into a scenario, in the places and with the duties of those that were there."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain, count

from msgspec import Struct

from hexfleet.engine.parts.builder import Draft
from hexfleet.fleets.builder import HexBuilder
from hexfleet.fleets.saved_fleets import DesignTable
from hexfleet.rules.values import Rules
from hexfleet.support.errors import InputError
from hexfleet.support.json_data import JsonObject

# A numbered name still fits the shortest that any game allows.
LONGEST_STEM = 54


class FleetShip(Struct, frozen=True):
    """A ship apart from any battle."""

    # Its own design, and then those of its craft, as in `ShipClass.designs`.
    designs: Sequence[DesignTable]
    # What it is known by from one battle to the next. Left out, it is named for its design.
    name: str = ""
    damage: Mapping[str, int] = {}
    # Its crew's, as an index into `crews.RANKS`.
    experience: int = 0


def deploy(builder: HexBuilder, draft: Draft, fleets: Mapping[str, Sequence[FleetShip]], rules: Rules) -> None:
    """Replace these seats' ships in a scenario file's data."""
    sides, classes = draft[builder.keys.sides], builder.classes(draft, rules)
    staying = [ship for side in sides if side["seat"] not in fleets for ship in side["ships"]]
    designs = {table["name"]: table for ship in staying for table in classes[ship["design"]].designs}
    # A ship that comes with a name keeps it, and any other gives way.
    names = {ship.name for fleet in fleets.values() for ship in fleet}
    for ship in staying:
        ship["name"] = take_name(ship["name"], names)
    for side in sides:
        if (fleet := fleets.get(side["seat"])) is not None:
            side["ships"] = [
                {key: value for key, value in place.items() if key != "experience"}
                | ({"experience": ship.experience} if ship.experience else {})
                | {"design": _adopt(ship.designs, designs), "damage": dict(ship.damage)}
                | {"name": ship.name or take_name(ship.designs[0]["name"], names)}
                for ship, place in zip(fleet, _places(builder, draft, side, fleet, rules), strict=True)
            ]
    draft[builder.keys.designs] = list(designs.values())


def deploy_with_inventions(
    builder: HexBuilder, draft: Draft, fleets: Mapping[str, Sequence[FleetShip]], printed: Rules, inventions: JsonObject
) -> None:
    """As `deploy`, for ships that may have these inventions. The draft carries them as its house rules."""
    deploy(builder, draft, fleets, printed.override(inventions) if inventions else printed)
    if inventions:
        draft["house_rules"] = {"name": "Invented rules", "rules": inventions}


def _places(builder: HexBuilder, draft: Draft, side: Draft, fleet: Sequence[FleetShip], rules: Rules) -> list[Draft]:
    """A ship that the scenario already has keeps its own place. The others take the rest in order."""
    seat, places = side["seat"], side["ships"]
    if not places:
        raise InputError(f"{seat} starts with no ships in this scenario, so it has no fleet to replace.")
    if not 1 <= len(fleet) <= builder.most_ships:
        raise InputError(f"A side has from 1 to {builder.most_ships} ships, and {seat} would have {len(fleet)}.")
    if len(fleet) > len(places):
        places = builder.with_more_places(places, len(fleet), draft, rules)
    if len(fleet) > len(places):
        raise InputError(f"The map has room for only {len(places)} of the ships of {seat}.")
    known = {(ship.name, ship.designs[0]["name"]) for ship in fleet}
    own = {key: place for place in places if (key := (place.get("name"), place.get("design"))) in known}
    free = iter([place for place in places if not any(place is kept for kept in own.values())])
    return [
        own.pop((ship.name, ship.designs[0]["name"]), None) or builder.inherited(next(free), ship.designs[0])
        for ship in fleet
    ]


def _free_name(wanted: str, taken: Collection[str]) -> str:
    numbered = (f"{wanted[:LONGEST_STEM]} {number}" for number in count(2))
    return next(name for name in chain([wanted], numbered) if name not in taken)


def take_name(wanted: str, taken: set[str]) -> str:
    """The name, with a number after it if it is taken. It is then among the taken ones."""
    taken.add(name := _free_name(wanted, taken))
    return name


def _adopt(tables: Sequence[DesignTable], designs: dict[str, DesignTable]) -> str:
    """Add a ship's designs to a scenario's, and give the name of its own there. A different one of that name stays."""
    design, *craft = tables
    for each in craft:
        if designs.setdefault(each["name"], each) != each:
            raise InputError(f"The scenario already has a different craft called '{each['name']}'. Rename yours.")
    name = _free_name(design["name"], [name for name, held in designs.items() if held != design | {"name": name}])
    designs[name] = design | {"name": name}
    return name
