"""Whether a design is legal. Every fault is found, not only the first."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from hexfleet.authoring import FieldFault, Rules, join, plural
from hexfleet.rulesets.starmada.ships.design.catalogue import CatalogueEntry, Kind, by_name, catalogue
from hexfleet.rulesets.starmada.ships.design.model import BATTERY_LETTERS, TRAIT_BAYS, Ship, Weapon
from hexfleet.rulesets.starmada.ships.effects import weapon_effects as does
from hexfleet.rulesets.starmada.ships.effects.analysis import (
    Situation,
    can_apply,
    chances_to_fire,
    fires_at,
    growth,
    only_on_starships,
)
from hexfleet.rulesets.starmada.ships.effects.conditions import BANDS, MOUNT_DAMAGED, When
from hexfleet.rulesets.starmada.ships.effects.wording import sentence, with_article

# Two adjacent arcs, and the bearing of the row of hexes that they share.
FIXED_ROWS = {"AB": 0, "BD": 60, "DF": 120, "EF": 180, "CE": 240, "AC": 300}
# The mean damage dice of one mount, were every die to succeed, past which invented abilities cannot take it.
MAX_MOUNT_DICE = 2000


def clashing(kind: Kind, chosen: Iterable[CatalogueEntry], rules: Rules) -> Iterator[str]:
    for first, second in combinations(chosen, 2):
        if why := catalogue(rules).clash(kind, first, second):
            cause = ", since their effects contradict" if first.invented or second.invented else " (Hexfleet's ruling)"
            yield f"{first.name} cannot be combined with {second.name}{cause * (why == 'contradicts')}."


def _chances_to_fire(weapon: Weapon, rules: Rules) -> list[Situation]:
    """A mount of one box is never damaged, only destroyed."""
    found = chances_to_fire(weapon.effects(rules))
    return found if weapon.boxes(rules) > 1 else [each for each in found if MOUNT_DAMAGED not in each[2]]


def ability_faults(weapon: Weapon, rules: Rules, aids: Sequence[does.Effect] = ()) -> Iterator[str]:
    """`aids` are the effects of its ship's invented equipment that can add to its dice."""
    abilities = sorted(weapon.entries(rules), key=lambda entry: entry.id)
    clashes = list(clashing("ability", abilities, rules))
    yield from clashes
    if (aids or any(entry.invented for entry in abilities)) and not clashes:
        if not _chances_to_fire(weapon, rules):
            yield "Between them, its abilities never let it fire."
        if (dice := weapon.rof * weapon.pen * weapon.dmg * growth([*weapon.effects(rules), *aids])) > MAX_MOUNT_DICE:
            yield f"One mount could roll about {dice:.0f} damage dice, over the limit of {MAX_MOUNT_DICE}."


def weapon_faults(weapon: Weapon, rules: Rules, aids: Sequence[does.Effect]) -> Iterator[str]:
    if weapon.range % 3 or weapon.range > rules["limits.range"]:
        yield f"Range must be a multiple of 3, up to {rules['limits.range']}, not {weapon.range}."
    if weapon.to_hit not in rules["limits.to_hit"]:
        yield f"To-hit must be {join((f'{n}+' for n in rules['limits.to_hit']), 'or')}, not {weapon.to_hit}+."
    for name, value in (("ROF", weapon.rof), ("PEN", weapon.pen), ("DMG", weapon.dmg)):
        if value > rules["limits.dice"]:
            yield f"{name} must be from 1 to {rules['limits.dice']}, not {value}."
    yield from ability_faults(weapon, rules, aids)


def _not_in_force(ship: Ship, kind: Kind, names: Iterable[str], rules: Rules) -> Iterator[str]:
    for name in names if ship.invented else ():
        if name in ship.invented and not catalogue(rules).find(kind, name):
            yield f"{name} is an invented rule that is not in force. Choose the house rules that define it."


def faults(ship: Ship, rules: Rules) -> Iterator[FieldFault]:
    if ship.hull > rules["limits.hull"]:
        yield FieldFault("hull", f"Hull must be from 1 to {rules['limits.hull']}, not {ship.hull}.")
    if (shields := max(ship.shield_ratings)) > rules["limits.shields"]:
        yield FieldFault("shields", f"Shields must be from 0 to {rules['limits.shields']}, not {shields}.")
    if (batteries := len(ship.batteries)) > rules["limits.batteries"]:
        yield FieldFault("batteries", f"A ship has at most {rules['limits.batteries']} batteries, not {batteries}.")
    invented = (entry for item in ship.equipment if (entry := item.entry(rules)) and entry.invented)
    aids = [effect for entry in invented for effect in entry.effects if isinstance(effect, does.Critical | does.Reroll)]
    for place, (letter, battery) in enumerate(zip(BATTERY_LETTERS, ship.batteries, strict=False)):
        found = [*weapon_faults(battery, rules, aids), *_not_in_force(ship, "ability", battery.abilities, rules)]
        if not battery.mounts:
            found.append("A battery needs at least one mount.")
        fixed = [entry.name for entry in battery.entries(rules) if does.FixedRow() in entry.effects]
        if fixed and (bad := sorted(set(battery.mounts) - set(FIXED_ROWS))):
            subject, rows = with_article(fixed[0]), join(FIXED_ROWS, "or")
            found.append(f"A{subject[1:]} needs two adjacent arcs ({rows}), not {join(bad, 'or')}.")
        yield from (FieldFault(f"batteries.{place}", f"[{letter}] {battery.name}: {fault}") for fault in found)
    yield from (FieldFault("equipment", fault) for fault in _equipment_faults(ship, rules))
    scout, advances = max(ship.vbam.scout, ship.vbam.scout_tech), ship.vbam.jammer_advances
    allowed = scout // rules["vbam.scout_levels_per_jammer"] + advances
    if (short := ship.vbam.jammer - allowed) > 0:
        basis = f"Scout ({scout})" + f" with {advances} Jammer {plural('advance', advances)}" * bool(advances)
        most = f"Jammer ({allowed})" if allowed else "no Jammer"
        yield FieldFault(
            "vbam",
            f"{basis} allows {most}, not Jammer ({ship.vbam.jammer}). "
            f"That takes {short} {'more ' * bool(advances)}Jammer {plural('advance', short)}.",
        )


def _equipment_faults(ship: Ship, rules: Rules) -> Iterator[str]:
    yield from _not_in_force(ship, "equipment", (item.name for item in ship.equipment), rules)
    carried = Counter[CatalogueEntry]()
    for item in ship.equipment:
        if entry := item.entry(rules):
            carried[entry] += item.count
    yield from clashing("equipment", carried, rules)
    for entry, count in carried.items():
        if not entry.many and count > 1:
            yield f"A ship can have {entry.name} once, not {count} times."
    for item in ship.equipment:
        if item.id == "armor_plating" and item.level > 5:
            yield f"Armor Plating stops from 1 to 5 hits in 6, not {item.level}."
        if item.traits and item.id not in TRAIT_BAYS:
            yield f"{item.name} can have no traits: only fighters, heavy fighters and strikers can."
        traits = [catalogue(rules).of("trait")[trait] for trait in item.trait_ids]
        yield from (f"{item.title}: {fault}" for fault in clashing("trait", traits, rules))
    if ship.carries("high_performance_engines") and ship.engines < (least := rules["limits.high_performance_engines"]):
        yield f"High Performance Engines need an engine rating of {least} or more, not {ship.engines}."
    if ship.carries("mass_driver") and ship.hull < (least := rules["limits.mass_driver_hull"]):
        yield f"A Mass Driver needs a hull of {least} or more, not {ship.hull}."


def _wasted_abilities(weapon: Weapon, rules: Rules) -> Iterator[str]:
    abilities = sorted(weapon.entries(rules), key=lambda entry: entry.id)
    on_starships = fires_at(weapon.effects(rules), small_craft=False)
    sets_back = any(isinstance(effect, does.SetBack) for effect in weapon.effects(rules))
    for entry in abilities:
        if does.SplitFire() in entry.effects and weapon.rof == 1:
            yield f"{entry.name} has nothing to split at ROF 1."
    bonuses = [entry for entry in abilities if not any(isinstance(e, does.CannotFire) for e in entry.effects)]
    for entry, band in product([entry for entry in abilities if entry not in bonuses], BANDS[::2]):
        wasted = [other.name for other in bonuses if other.favours == band]
        if wasted and does.CannotFire(When(bands=(band,))) in entry.effects:
            yield f"{entry.name} rules out the band in which {join(wasted)} {'are' if wasted[1:] else 'is'} best."
    for entry in abilities:
        # A weapon's type is no mistake, and DMG dice do set back small craft.
        idle = [
            effect
            for effect in entry.effects
            if only_on_starships(effect) and not isinstance(effect, does.MeetsDefense)
        ]
        if entry.effects and len(idle) == len(entry.effects) and not on_starships and not sets_back:
            yield f"{entry.name} does nothing against small craft."
        elif entry.invented and (chances := _chances_to_fire(weapon, rules)):
            for effect in entry.effects:
                if not isinstance(effect, does.CannotFire) and not can_apply(effect, chances):
                    yield f"This part of {entry.name} can never apply on this weapon: {sentence(effect)}"


def warnings(ship: Ship, rules: Rules) -> Iterator[str]:
    """What is legal, but likely not what the designer meant."""
    kept, listed = "It is kept, but has no price and no effect.", catalogue(rules)
    for letter, battery in zip(BATTERY_LETTERS, ship.batteries, strict=False):
        where = f"[{letter}] {battery.name}:"
        for name in battery.abilities:
            if not listed.find("ability", name) and name not in ship.invented:
                yield f"{where} {listed.not_known('ability', name)} {kept}"
        yield from (f"{where} {warning}" for warning in _wasted_abilities(battery, rules))
    for item in ship.equipment:
        if not item.entry(rules) and item.name not in ship.invented:
            yield f"{listed.not_known('equipment', item.name)} {kept}"
        elif item.level and item.id != "armor_plating":
            yield f"{item.name} has no levels, so its ({item.level}) has no effect."
        for name in item.traits:
            if name not in by_name("trait"):
                yield f"{item.name}: {listed.not_known('trait', name)} {kept}"
        if item.id == "drones":
            yield "VBAM:SX replaces Drones with Striker Bays. Drones still play, and count as strikers in a campaign."
