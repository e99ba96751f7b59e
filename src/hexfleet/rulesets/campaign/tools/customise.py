"""What a player may bring to a scenario on the new-game page: navies, designs, rules for battles and a moderator."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexfleet.authoring import (
    DesignTable,
    InputError,
    Rules,
    Scenario,
    battle_system,
    convert,
    find,
    setup_of,
    unknown,
    with_setup,
)
from hexfleet.rulesets.campaign.model.kit import Kit
from hexfleet.rulesets.campaign.model.navies import class_named
from hexfleet.rulesets.campaign.model.setup import MAX_DESIGNS, EmpireSetup, Setup, faults

MODERATOR = "Moderator"


class Extras(Struct, forbid_unknown_fields=True):
    # Each by seat: a stock navy, designs as a scenario holds them, and the text of a ship file.
    navies: dict[str, str] = {}
    designs: dict[str, Annotated[list[DesignTable], Meta(max_length=MAX_DESIGNS)]] = {}
    ship_files: dict[str, str] = {}
    moderator: bool | None = None
    # Rule values of the battle system, and its inventions. They are laid over the scenario's own.
    battle_rules: dict[str, Any] = {}


def _only_adds(kit: Kit, empire: EmpireSetup, navy: str, tables: list[DesignTable]) -> bool:
    """Whether it still has every design that it had, unchanged."""
    added = {table.get("name") for table in tables if table not in empire.designs}
    kept = navy == empire.navy and all(table in tables for table in empire.designs)
    return kept and not added & kit.classes[empire.seat].keys()


def customise(scenario: Scenario, rules: Rules, extras: Mapping[str, Any]) -> Scenario:
    """An empire that only gains designs keeps its fleet. One that is given other ships starts with as many points."""
    for key in extras.keys() - Extras.__struct_fields__:
        raise InputError(unknown("extra", key, Extras.__struct_fields__))
    given, setup = convert(extras, Extras, "extras"), setup_of(scenario, Setup)
    kit = Kit(setup, rules)
    if given.battle_rules:
        printed, chosen = kit.battle_system.ruleset.rules, kit.battle_system.rules.override(given.battle_rules)
        setup.battle_rules = {key: value for key, value in chosen.items() if value != printed.get(key)}
    navies = {find("empire", seat, kit.empires): navy for seat, navy in given.navies.items()}
    designs = {find("empire", seat, kit.empires): tables for seat, tables in given.designs.items()}
    for seat, text in given.ship_files.items():
        system = battle_system(setup.battle_system, setup.battle_rules)
        listed = system.ship_type.read_fleet(text, f"The ship file of {seat}", system.rules)
        tables = {table["name"]: table for each, _ in listed for table in each.designs}
        designs.setdefault(find("empire", seat, kit.empires), []).extend(tables.values())
    for seat, empire in kit.empires.items():
        if seat in navies or seat in designs:
            navy, own = navies.get(seat, ""), designs.get(seat, [])
            if not _only_adds(kit, empire, navy, own):
                kinds = [(each, class_named(kit.classes[seat], seat, each.design)) for each in empire.forces]
                empire.fleet_points += sum(kind.full_price * each.count for each, kind in kinds if not kind.civilian)
                empire.forces, empire.needs_tech = [each for each, kind in kinds if kind.civilian], {}
            empire.navy, empire.designs = navy, own
    if given.moderator is not None:
        setup.moderator = (setup.moderator or MODERATOR) if given.moderator else ""
    for fault in faults(setup):
        raise InputError(fault.text)
    # Other ships may change what every price is multiplied by, and a fleet's points must buy as much as before.
    scale = Kit(setup, rules).scale
    for empire in setup.empires:
        empire.fleet_points = empire.fleet_points * scale // kit.scale
    changed = replace(with_setup(scenario, setup), seats=tuple(setup.seats))
    Kit(setup_of(changed, Setup), rules)
    return changed
