"""The damage track: what each face of a damage die hits."""

from itertools import chain, cycle

from hexfleet.authoring import Rules
from hexfleet.rulesets.starmada.ships.design.model import BATTERY_LETTERS, Ship
from hexfleet.rulesets.starmada.ships.design.sums import Sum, SumBuilder, figure, round_up
from hexfleet.rulesets.starmada.ships.effects.equipment_effects import HullSlots

_GROUPED = ("security_team", "marines", "sunbursts", "drones")


def _systems(ship: Ship, rules: Rules) -> list[tuple[str, str, float]]:
    """Each system's letter, name and size, in the order in which they are dealt."""
    boxes = sum(
        round_up(item.count / rules["track.group"]) if item.id in _GROUPED else item.count
        for item in ship.equipment
        if item.boxed(rules)
    )
    shields = ("S", "Shields") if isinstance(ship.shields, int) else ("D", "Defenses")
    weapons = [(c, each.name, len(each.mounts)) for c, each in zip(BATTERY_LETTERS, ship.batteries, strict=False)]
    return [("E", "Engines", ship.engines), (*shields, ship.mean_shields), ("Q", "Equipment", boxes), *weapons]


def _entries(size: float, ship: Ship, rules: Rules) -> int:
    return round_up(rules["track.entries"] * size / ship.hull)


def damage_track(ship: Ship, rules: Rules) -> tuple[str, ...]:
    """Six strings of letters: H hull, E engines, S or D shields, Q equipment, and a, b or c for a battery."""
    faces = ship.hull_slots(rules)
    slots = ["H" if face in faces else "" for face in range(1, 7)]
    order = chain([slot for slot in range(6) if not slots[slot]], cycle(range(6)))
    for letter, _, size in _systems(ship, rules):
        for _ in range(_entries(size, ship, rules)):
            slots[next(order)] += letter
    return tuple(slots)


def track_entries(ship: Ship, rules: Rules) -> Sum:
    tally = SumBuilder(rules)
    faces, construction = ship.hull_slots(rules), ship.construction(rules)
    own = [e.invented for item in ship.equipment if (e := item.entry(rules)) and HullSlots(faces) in e.effects]
    tally.read(rules.rule(own[0].key if own and own[0] else f"track.hull_slots.{construction}"))
    cause = own[0].name if own and own[0] else f"{construction} construction"
    tally.add("[H] Hull", f"{cause}: slots {', '.join(map(str, faces))}", len(set(faces)))
    for letter, name, size in _systems(ship, rules):
        if size:
            how = f"{tally['track.entries']} × {figure(size)} ÷ hull {ship.hull}, rounded up"
            tally.add(f"[{letter}] {name}", how, _entries(size, ship, rules))
    return tally.sum()
