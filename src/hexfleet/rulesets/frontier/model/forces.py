"""Starting forces that a scenario places itself, in place of the fleet that a player would place."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from hexfleet.authoring import fold, shorten, unknown
from hexfleet.rulesets.frontier.model.starmap import MAX_SYSTEMS, MapFault, StarMap
from hexfleet.rulesets.frontier.ships.factions import FactionId

MAX_STARTING_SHIPS = 200

# All but a Capital and a Fort, which come with the map.
Unit = Literal[
    "flagship",
    "battleship",
    "battlecruiser",
    "cruiser",
    "destroyer",
    "frigate",
    "monitor",
    "devastator",
    "attack_cruiser",
    "heavy_gunship",
    "katusha",
    "fighter",
    "fortress",
]
Units = dict[Unit, Annotated[int, Meta(ge=0, le=MAX_STARTING_SHIPS)]]
# Faction -> system -> what it has there. A faction that is listed has no other ships.
Forces = dict[FactionId, Annotated[dict[str, Units], Meta(max_length=MAX_SYSTEMS)]]


def spelled(forces: Forces, starmap: StarMap) -> Forces:
    """The forces with each system named as the map names it, and with counts of zero left out."""
    names = {fold(system.name): system.name for system in starmap.systems}
    names |= {system.name: system.name for system in starmap.systems}
    tidy: Forces = {faction: {} for faction in forces}
    for faction, systems in forces.items():
        for written, units in systems.items():
            name = names.get(written) or names.get(fold(written) or written, written)
            for unit in (unit for unit in units if units[unit]):
                there = tidy[faction].setdefault(name, {})
                there[unit] = there.get(unit, 0) + units[unit]
    return tidy


def force_faults(forces: Forces, starmap: StarMap) -> Iterator[MapFault]:
    """A game cannot begin in the middle of a battle, so each system has the pieces of one faction."""
    holders = {system.name: system.faction for system in starmap.systems}
    homes = set(holders.values())
    for faction, systems in forces.items():
        who, path = f"The {faction.title()}", ("forces", faction)
        if systems and faction not in homes:
            yield MapFault(f"{who} have ships placed, and no home on the map.", next(iter(systems)), path)
            continue
        for name in systems:
            if name not in holders:
                text = f"{who} have ships at {shorten(name)}. {unknown('system', name, holders)}"
                yield MapFault(text, "", (*path, name))
            elif (holder := holders[name]) and holder != faction:
                text = f"{who} cannot start at {name}, where the {holder.title()} are."
                yield MapFault(text, name, (*path, name))
            else:
                holders[name] = faction
        if len(flags := [name for name, units in systems.items() for _ in range(units.get("flagship", 0))]) > 1:
            yield MapFault(f"{who} have {len(flags)} flagships, and may have one.", flags[-1], path)
        if (total := sum(sum(units.values()) for units in systems.values())) > MAX_STARTING_SHIPS:
            yield MapFault(f"{who} have {total} pieces placed, over the limit of {MAX_STARTING_SHIPS}.", "", path)
