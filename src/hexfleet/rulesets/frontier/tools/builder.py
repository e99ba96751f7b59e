"""Frontier Space War's part of the scenario builder."""

import random
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice
from typing import Annotated, Any

from msgspec import Meta, Struct

from hexfleet.authoring import (
    MAX_REMARKS,
    Builder,
    Document,
    Draft,
    Findings,
    InputError,
    Remark,
    Rules,
    Saved,
    Scenario,
    Upload,
    convert,
    counted,
    counted_list,
    fold,
    join,
    seat_faults,
    setup_of,
    to_json_data,
)
from hexfleet.rulesets.frontier.model.forces import MAX_STARTING_SHIPS, Forces, force_faults, spelled
from hexfleet.rulesets.frontier.model.kit import Kit
from hexfleet.rulesets.frontier.model.setup import MAPS, Player, Setup
from hexfleet.rulesets.frontier.model.starmap import StarMap, distances, faults, read_map
from hexfleet.rulesets.frontier.model.victory import Victory
from hexfleet.rulesets.frontier.play.steps.opening import default_placement, opening_world
from hexfleet.rulesets.frontier.play.supply import seat_incomes
from hexfleet.rulesets.frontier.play.wording import seat_name
from hexfleet.rulesets.frontier.ships.factions import FACTIONS, FactionId
from hexfleet.rulesets.frontier.ships.pieces import homeless, make_pieces, unit_names
from hexfleet.rulesets.frontier.tools import map_generator, map_trial
from hexfleet.rulesets.frontier.tools.new_map import (
    EXTRAS,
    ChangedDraft,
    DraftMap,
    MapChange,
    Seats,
    bonus_holder,
    change_map,
    level_start,
)

# Homes whose incomes differ by more than this ratio draw a warning.
LOPSIDED = 1.25


class _DraftSetup(Struct):
    """A set-up that may be unfinished."""

    map: DraftMap
    seats: Seats = []
    forces: Forces = {}


class _TrialRequest(Struct):
    map: StarMap
    number: Annotated[int, Meta(ge=0, le=10**9)]
    forces: Forces = {}


class _PlacingRequest(Struct):
    map: StarMap
    faction: FactionId


class HomeFigures(Struct):
    """How well a faction starts."""

    systems: int
    income: int
    fortresses: int
    # The income of the empty systems that no other Capital is as near to.
    nearby: int
    # Jumps to the nearest other Capital.
    rival: int | None
    # Jump lines out of its home.
    exits: int


def standings(starmap: StarMap, rules: Rules) -> dict[str, HomeFigures]:
    links = starmap.links()
    capitals = {s.faction: s.name for s in starmap.systems if s.faction and s.capital}
    jumps = {faction: distances(links, capital) for faction, capital in capitals.items()}
    found: dict[str, HomeFigures] = {}
    for faction in (each for each in FACTIONS if each in capitals):
        home = {system.name: system for system in starmap.systems if system.faction == faction}
        mine, others = jumps[faction], [jumps[other] for other in jumps if other != faction]
        empty = [system for system in starmap.systems if not system.faction and system.name in mine]
        nearby = [s for s in empty if all(mine[s.name] < theirs.get(s.name, len(links)) for theirs in others)]
        found[faction] = HomeFigures(
            systems=len(home),
            income=sum(rules[f"income.{system.size}"] for system in home.values()),
            fortresses=sum(system.fortress for system in home.values()),
            nearby=sum(rules[f"income.{system.size}"] for system in nearby),
            rival=min((mine[name] for name in capitals.values() if mine.get(name)), default=None),
            exits=sum(beside not in home for name in home for beside in links[name]),
        )
    return found


def _seat_faults(setup: _DraftSetup) -> Iterator[Remark]:
    yield from (Remark(text) for text, _ in seat_faults([seat.name for seat in setup.seats]))
    on_map = {system.faction for system in setup.map.systems}
    played = [faction for seat in setup.seats for faction in seat.factions]
    for faction in (each for each in FACTIONS if played.count(each) > 1):
        yield Remark(f"The {faction.title()} are given to more than one seat.")
    for seat in setup.seats:
        if not seat.factions:
            yield Remark(f"The seat {seat.name} has no faction to play.")
        yield from (
            Remark(f"The {name.title()} have no home on the map.") for name in seat.factions if name not in on_map
        )


def _homes(starmap: StarMap) -> list[FactionId]:
    return [faction for faction in FACTIONS if any(system.faction == faction for system in starmap.systems)]


def _starting_incomes(setup: _DraftSetup, starmap: StarMap, rules: Rules) -> dict[str, int]:
    """Each seat's income as the game would count it. The set-up must be sound."""
    seats = [Player(seat.name, seat.factions) for seat in setup.seats]
    kit = Kit(Setup(seats=seats, map=starmap, forces=spelled(setup.forces, starmap)), rules)
    return seat_incomes(kit, opening_world(kit))


def _term_faults(
    setup: _DraftSetup, starmap: StarMap, incomes: Mapping[str, int], victory: Victory, rules: Rules
) -> Iterator[Remark]:
    """Terms that are met before anyone has moved, or that can never be."""
    seats = {faction: seat.name for seat in setup.seats for faction in seat.factions}
    holders = {system.name: seats.get(system.faction) for system in starmap.systems if system.faction}
    if result := victory.on_terms(incomes, holders):
        what = "Every objective" if result.ending == "objectives" else f"The winning income of {victory.goal}"
        yield Remark(f"{what} is in the hands of {seat_name(result.winners[0])} before the game begins.")
    purple = rules["psi.purple.income"] * rules["options.psi_weapons"]
    if victory.goal > (most := sum(rules[f"income.{system.size}"] + purple for system in starmap.systems)):
        yield Remark(f"Nobody can reach the winning income of {victory.goal}: the whole map pays {most}.")


def _flagship_faults(setup: _DraftSetup, starmap: StarMap, counts: Mapping[str, Mapping[str, int]]) -> Iterator[Remark]:
    for faction in (each for each in _homes(starmap) if each not in setup.forces):
        if (flagships := sum(counts[owner].get("flagship", 0) for owner in ("everyone", faction))) > 1:
            yield Remark(f"The {faction.title()} start with {flagships} flagships, and may have one.")


def _advice(setup: _DraftSetup, starmap: StarMap, incomes: Mapping[str, int], rules: Rules) -> Iterator[Remark]:
    played = {faction for seat in setup.seats for faction in seat.factions}
    if idle := [faction.title() for faction in _homes(starmap) if faction not in played]:
        yield Remark(f"No seat plays the {join(idle)}, so they only defend themselves.")
    links = starmap.links()
    for capital in (system for system in starmap.systems if system.capital and system.faction):
        home = {system.name for system in starmap.systems if system.faction == capital.faction}
        reached = distances({name: [b for b in links[name] if b in home] for name in home}, capital.name)
        for name in sorted(home - reached.keys()):
            yield Remark(f"{name} is cut off from {capital.name} by systems that are not its faction's.", name)
    for seat in setup.seats:
        for faction in (each for each in seat.factions if each in _homes(starmap)):
            placed = any(units.get("fortress") for units in setup.forces.get(faction, {}).values())
            if not placed and not any(system.fortress and system.faction == faction for system in starmap.systems):
                yield Remark(f"The {faction.title()} have no Fortress, so they can never build.")
    if (holder := bonus_holder(rules)) and level_start(sorted(played))[EXTRAS[holder]] != rules[EXTRAS[holder]]:
        yield Remark(
            f"The {holder.title()} start with {rules[EXTRAS[holder]]} more, which was meant for another rival."
        )
    if incomes and min(incomes.values()) and max(incomes.values()) > LOPSIDED * min(incomes.values()):
        yield Remark(f"The seats start with uneven incomes: {join(f'{seat} {n}' for seat, n in incomes.items())}.")


def _force_advice(forces: Forces, rules: Rules) -> Iterator[Remark]:
    pieces = make_pieces(rules)
    for faction, systems in forces.items():
        if not any(systems.values()):
            yield Remark(f"The {faction.title()} start with no ships.")
        for name, units in () if rules["options.fighters_garrison"] else systems.items():
            for count in homeless(pieces, {f"{faction}.{unit}": count for unit, count in units.items()}).values():
                yield Remark(f"{name} has no berth for {counted(count, 'Fighter')}, left out of the game.", name)


def _fleets(rules: Rules) -> dict[str, Any]:
    """The starting ships as counts, and the units that each faction could start with."""
    pieces = make_pieces(rules)
    names = unit_names(pieces) | {"Flagship": "flagship"}
    spelling = {unit: name.lower() for name, unit in reversed(names.items())}
    counts = {}
    for owner in ("everyone", *FACTIONS):
        listed = rules[f"start.{owner}"]
        try:
            counts[owner] = counted_list(listed, "unit", names, MAX_STARTING_SHIPS) if listed else {}
        except InputError as error:
            raise InputError(f"The starting ships of {owner.title()}: {error}") from None
    units = {
        faction: [
            {"unit": p.unit, "name": spelling[p.unit]}
            for p in pieces.values()
            if p.faction == faction and p.unit in spelling and (p.buildable or p.unit in ("flagship", *counts[faction]))
        ]
        for faction in FACTIONS
    }
    costs = {faction: {p.unit: p.cost for p in pieces.values() if p.faction == faction} for faction in FACTIONS}
    return {"counts": counts, "units": units, "costs": costs}


class FrontierBuilder(Builder):
    file_type = Setup
    terms = {"turn_limit": ("", ""), "winning_income": ("Winning income", "")}

    def blank(self) -> Draft:
        seats = [{"name": faction.title(), "factions": [faction]} for faction in ("capitalists", "soviets")]
        return {"seats": seats, "map": {"name": "", "systems": [], "lines": []}}

    def write(self, scenario: Scenario) -> Draft:
        draft: Draft = to_json_data(setup_of(scenario, Setup))
        return draft

    def inspect(self, draft: Draft, rules: Rules) -> Findings:
        if isinstance(name := draft.get("map"), str):
            shipped = [path for path in MAPS.glob("*.toml") if fold(path.stem) == fold(name)]
            if not shipped:
                # Reading the scenario says what is wrong.
                return Findings()
            draft = draft | {"map": to_json_data(read_map(Document.open(shipped[0])))}
        setup = convert(draft, _DraftSetup, "set-up")
        starmap = StarMap(setup.map.systems, setup.map.lines)
        problems = [Remark(fault.text, fault.system) for fault in islice(faults(starmap), MAX_REMARKS)]
        if len(starmap.systems) < 2:
            problems = [Remark("The map needs stars. Generate a map, or draw one.")]
        else:
            problems += _seat_faults(setup)
            misplaced = islice(force_faults(setup.forces, starmap), MAX_REMARKS)
            problems += [Remark(fault.text, fault.system) for fault in misplaced]
        starmap, fleets = setup.map.starmap(), _fleets(rules)
        victory = Victory(starmap, [seat.factions for seat in setup.seats], rules)
        found = standings(starmap, rules)
        incomes = {seat.name: sum(found[f].income for f in seat.factions if f in found) for seat in setup.seats}
        if not problems:
            incomes = _starting_incomes(setup, starmap, rules)
            problems += _term_faults(setup, starmap, incomes, victory, rules)
        problems += _flagship_faults(setup, starmap, fleets["counts"])
        figures = {"standings": found, "income": rules.table("income"), "fleets": fleets}
        advice = [*_advice(setup, starmap, incomes, rules), *_force_advice(setup.forces, rules)]
        return Findings(problems, advice, victory.sentences(), figures)

    def tasks(self) -> Mapping[str, Callable[[object, Rules, Saved], object]]:
        return {
            "generate": _generate,
            "change-map": _change_map,
            "read-map": _read_map,
            "names": _names,
            "spread": _spread,
            "trial": _trial,
        }


def _trial(arguments: object, rules: Rules, saved: Saved) -> map_trial.TrialResult:
    asked = convert(arguments, _TrialRequest, "trial")
    for fault in chain(faults(asked.map), force_faults(asked.forces, asked.map)):
        raise InputError(fault.text)
    return map_trial.play(asked.map, rules, asked.number, asked.forces)


def _spread(arguments: object, rules: Rules, saved: Saved) -> dict[str, dict[str, int]]:
    """A faction's starting ships where the game would put them, for a designer to begin from."""
    asked = convert(arguments, _PlacingRequest, "request for a placing")
    for fault in faults(asked.map):
        raise InputError(f"Mend this first: {fault.text}")
    kit = Kit(Setup(seats=[], map=asked.map), rules)
    if asked.faction not in kit.factions:
        raise InputError(f"The {asked.faction.title()} have no home on the map.")
    placed = default_placement(kit, asked.faction)
    return {name: {kit.pieces[key].unit: count for key, count in ships.items()} for name, ships in placed.items()}


def _generate(arguments: object, rules: Rules, saved: Saved) -> dict[str, Any]:
    request = convert(arguments, map_generator.MapRequest, "request for a map")
    return {"map": map_generator.generate(request)}


def _change_map(arguments: object, rules: Rules, saved: Saved) -> ChangedDraft:
    return change_map(convert(arguments, MapChange, "change of map"))


def _read_map(arguments: object, rules: Rules, saved: Saved) -> StarMap:
    upload = convert(arguments, Upload, "map file")
    return read_map(Document(upload.text, upload.filename))


def _names(arguments: object, rules: Rules, saved: Saved) -> list[str]:
    return map_generator.star_names(random.Random(0))
