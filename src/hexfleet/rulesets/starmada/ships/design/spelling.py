"""Putting a design into its one spelling, so that two that mean the same compare equal."""

import re
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from hexfleet.authoring import InputError, Rules, clean, fold, shorten
from hexfleet.rulesets.starmada.ships.design.catalogue import Kind, by_name, catalogue, misspelt, spelt
from hexfleet.rulesets.starmada.ships.design.model import ARCS, Battery, Item, Ship, Weapon

W = TypeVar("W", bound=Weapon)

# Finding the nearest true name is slow, and ships with more unknown ones than this are not of Starmada X.
MAX_UNKNOWN_NAMES = 2000

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def one_line(text: str) -> str:
    return " ".join(clean(_CONTROL.sub(" ", text)).split())


def _named(kind: Kind, written: str, notes: list[str]) -> str:
    written = one_line(written)
    if entry := spelt(kind, written):
        return entry.name
    if entry := misspelt(kind, written):
        notes.append(f"Read '{written}' as {entry.name}.")
        return entry.name
    return written


def with_invented_names(ship: Ship, rules: Rules) -> Ship:
    """A tidy design, with its inventions that these rules have marked, and under their true names."""
    if not rules.all_inventions:
        return ship

    def ability(name: str) -> str:
        return entry.name if (entry := catalogue(rules).find("ability", name)) else name

    batteries = [replace(each, abilities=tuple(map(ability, each.abilities))) for each in ship.batteries]
    items = [replace(each, name=e.name, box=False) if (e := each.entry(rules)) else each for each in ship.equipment]
    in_force = [each.name for each in rules.all_inventions]
    return tidy(replace(ship, batteries=tuple(batteries), equipment=tuple(items), invented=(*ship.invented, *in_force)))


def limit_unknown_names(ships: Iterable[Ship], where: str) -> None:
    """Call it before many ships are tidied."""
    if len({name for ship in ships for name in ship.unknown_names}) > MAX_UNKNOWN_NAMES:
        raise InputError(f"{where} has over {MAX_UNKNOWN_NAMES} different unknown abilities and items.")


def tidy_arcs(written: str) -> str:
    letters = re.sub(r"[\s,]", "", written).upper()
    if not letters or set(letters) - set(ARCS):
        raise InputError(f"'{shorten(written)}' is not a mount's arcs: use the letters A to F, as in AB.")
    return "".join(sorted(set(letters)))


def tidy_weapon(weapon: W, notes: list[str]) -> W:
    abilities = tuple(dict.fromkeys(name for each in weapon.abilities if (name := _named("ability", each, notes))))
    return replace(weapon, name=one_line(weapon.name) or "Weapon", abilities=abilities)


def tidy_battery(battery: Battery, notes: list[str]) -> Battery:
    return replace(tidy_weapon(battery, notes), mounts=tuple(map(tidy_arcs, battery.mounts)))


def _tidy_equipment(items: tuple[Item, ...], notes: list[str]) -> tuple[Item, ...]:
    merged: dict[tuple[str, int, bool, tuple[str, ...]], int] = {}
    for item in items:
        name = _named("equipment", item.name, notes)
        if name:
            traits = tuple(sorted({trait for each in item.traits if (trait := _named("trait", each, notes))}))
            key = (name, item.level, item.box and name not in by_name("equipment"), traits)
            merged[key] = merged.get(key, 0) + item.count
            if merged[key] > 200:
                raise InputError(f"{shorten(name)} is listed {merged[key]} times, over the limit of 200.")
    return tuple(
        Item(name=name, count=count, level=level, box=box, traits=traits)
        for (name, level, box, traits), count in merged.items()
    )


def tidy(ship: Ship, notes: list[str] | None = None) -> Ship:
    """`ship` with true names and ordered arcs. Each guess at a misspelling is added to `notes`."""
    notes = [] if notes is None else notes
    official = ship.vbam.official
    if official.maintenance:
        official = replace(official, maintenance="/".join(str(int(n)) for n in official.maintenance.split("/")))
    ship = replace(
        ship,
        name=one_line(ship.name) or "Unnamed",
        type=one_line(ship.type),
        faction=one_line(ship.faction),
        mass=one_line(ship.mass),
        crew=one_line(ship.crew),
        batteries=tuple(tidy_battery(battery, notes) for battery in ship.batteries),
        equipment=_tidy_equipment(ship.equipment, notes),
        vbam=replace(ship.vbam, official=official),
    )
    if not ship.invented:
        return ship
    marked = set(map(fold, ship.invented))
    return replace(ship, invented=tuple(sorted(name for name in ship.unknown_names if fold(name) in marked)))
