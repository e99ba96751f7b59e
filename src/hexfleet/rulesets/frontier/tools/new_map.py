"""Giving a draft another map, and keeping all that was set in it: its seats, its starting ships and those it places."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct

from hexfleet.authoring import Rules, join
from hexfleet.rulesets.frontier.model.forces import Forces, Units
from hexfleet.rulesets.frontier.model.starmap import MAX_SYSTEMS, Lines, StarMap, System, distances
from hexfleet.rulesets.frontier.ships.factions import FACTIONS, FactionId

# Of two factions with the same ships, the one that moves second needs these to hold on.
BONUS = "4 cruisers"
# The Imperials move first, and are also the strongest faction.
BONUS_AGAINST_IMPERIALS = "14 cruisers"
EXTRAS = {faction: f"start.{faction}" for faction in FACTIONS}


class DraftMap(Struct):
    """A map that may be unfinished."""

    systems: Annotated[list[System], Meta(max_length=MAX_SYSTEMS)] = []
    lines: Lines = []

    def starmap(self) -> StarMap:
        known = {system.name for system in self.systems}
        return StarMap(self.systems, [line for line in self.lines if known.issuperset(line)])


class DraftSeat(Struct):
    name: str = ""
    factions: list[FactionId] = []


Seats = Annotated[list[DraftSeat], Meta(max_length=len(FACTIONS))]


class MapChange(Struct):
    old: DraftMap
    new: DraftMap
    seats: Seats = []
    forces: Forces = {}
    # The draft's own rule values.
    rules: dict[str, Any] = {}
    # Whether to give every faction the same ships, if nobody has set them.
    level: bool = False


class ChangedDraft(Struct):
    seats: list[DraftSeat]
    forces: Forces
    rules: dict[str, Any]
    # What the designer should know of it.
    notes: list[str]


def level_start(factions: Sequence[FactionId]) -> dict[str, str]:
    second = max(factions, key=FACTIONS.index) if len(factions) == 2 else None
    bonus = BONUS_AGAINST_IMPERIALS if "imperials" in factions else BONUS
    return {key: bonus * (faction == second) for faction, key in EXTRAS.items()}


def bonus_holder(rules: Mapping[str, Any] | Rules) -> FactionId | None:
    """The faction to which levelling gave the bonus. The builder's own counters spell a list of ships otherwise."""
    holders = [faction for faction, key in EXTRAS.items() if rules.get(key) in (BONUS, BONUS_AGAINST_IMPERIALS)]
    return holders[0] if len(holders) == 1 and any(rules.get(key) == "" for key in EXTRAS.values()) else None


def change_map(change: MapChange) -> ChangedDraft:
    new = change.new.starmap()
    homes = [faction for faction in FACTIONS if any(system.faction == faction for system in new.systems)]
    changed = ChangedDraft(change.seats, dict(change.forces), dict(change.rules), [])
    if len(homes) > 1:
        changed.seats = _seats(change.seats, homes)
        _level(changed, homes, change.level)
    moved = []
    for faction in (each for each in homes if each in change.forces):
        changed.forces[faction] = _carried_over(change.forces[faction], change.old.starmap(), new, faction)
        moved += [faction.title()] * (changed.forces[faction] != change.forces[faction])
    if moved:
        changed.notes.append(f"The ships that you placed for the {join(moved)} are now in their new systems.")
    return changed


def _seats(seats: list[DraftSeat], homes: list[FactionId]) -> list[DraftSeat]:
    """Each keeps its name, and those of its factions that have a home. Any other home gets a seat of its own."""
    kept = [DraftSeat(seat.name, own) for seat in seats if (own := [each for each in seat.factions if each in homes])]
    played = {faction for seat in kept for faction in seat.factions}
    return kept + [DraftSeat(faction.title(), [faction]) for faction in homes if faction not in played]


def _level(changed: ChangedDraft, homes: list[FactionId], wanted: bool) -> None:
    rules = changed.rules
    holder, level = bonus_holder(rules), level_start(homes)
    if holder:
        # It stays only against a single rival who moves first.
        rules[EXTRAS[holder]] = level[EXTRAS[holder]]
    given = [rules[key] for faction, key in EXTRAS.items() if key in rules and faction != holder]
    if wanted and (not given or given == [""] * (len(EXTRAS) - bool(holder))):
        rules |= level
    elif wanted:
        changed.notes.append("The starting ships are not levelled, since you have set them yourself.")


def _carried_over(placed: dict[str, Units], old: StarMap, new: StarMap, faction: FactionId) -> dict[str, Units]:
    """Ships keep their rank in distance from the Capital. Those that were outside the home go to its far end."""
    before, after = _outward(old, faction), _outward(new, faction)
    carried: dict[str, Units] = {}
    open_to = {system.name for system in new.systems if system.faction in (None, faction)}
    for name, units in placed.items():
        if name not in open_to or (name in before) != (name in after):
            rank = before.index(name) if name in before else len(after) if before else 0
            name = after[min(rank, len(after) - 1)]
        there = carried.setdefault(name, {})
        for unit, count in units.items():
            there[unit] = there.get(unit, 0) + count
    return carried


def _outward(starmap: StarMap, faction: FactionId) -> list[str]:
    home = sorted((system for system in starmap.systems if system.faction == faction), key=lambda s: not s.capital)
    jumps = distances(starmap.links(), home[0].name) if home else {}
    return sorted((system.name for system in home), key=lambda name: jumps.get(name, MAX_SYSTEMS))
