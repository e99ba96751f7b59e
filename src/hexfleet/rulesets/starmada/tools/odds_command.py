"""`hexfleet odds starmada`."""

import re
from pathlib import Path
from typing import Any

from hexfleet.authoring import (
    MAX_LIST_CHARACTERS,
    Distribution,
    InputError,
    Report,
    Rules,
    chances,
    check_flags,
    clean,
    convert,
    find,
    join,
    percent,
    shorten,
    summary,
)
from hexfleet.rulesets.starmada.ships.design.catalogue import Kind, catalogue
from hexfleet.rulesets.starmada.ships.design.checks import ability_faults, clashing
from hexfleet.rulesets.starmada.ships.design.model import Ship, Weapon
from hexfleet.rulesets.starmada.ships.design.spelling import tidy, tidy_weapon
from hexfleet.rulesets.starmada.ships.design.tables import rules_in_force
from hexfleet.rulesets.starmada.ships.effects.analysis import asks
from hexfleet.rulesets.starmada.ships.effects.conditions import (
    BANDS,
    FIRED,
    FIRER_CRIPPLED,
    FIRER_STILL,
    MOUNT_DAMAGED,
    SAME_TARGET,
    TARGET_CRIPPLED,
    TARGET_STILL,
    Facts,
)
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import Backfire
from hexfleet.rulesets.starmada.ships.effects.wording import ailment, next_turns
from hexfleet.rulesets.starmada.ships.formats.bounds import check_bounds
from hexfleet.rulesets.starmada.ships.formats.phrases import read_item, read_weapon, split_items
from hexfleet.rulesets.starmada.ships.gunnery import odds as exact
from hexfleet.rulesets.starmada.ships.gunnery.craft import Craft, carried_by
from hexfleet.rulesets.starmada.ships.gunnery.gun import FireRefusal, Gun, arm, band_of, effects_of, hindrance, withheld
from hexfleet.rulesets.starmada.ships.gunnery.hull_odds import backfire_dice, harm, victim_as_built
from hexfleet.rulesets.starmada.ships.gunnery.outfit import Sensors, outfit_as_built
from hexfleet.rulesets.starmada.ships.gunnery.shot import Shot, SmallCraft, Target, aim, with_shields
from hexfleet.rulesets.starmada.ships.gunnery.work_limit import bounded

_TITLES = {
    "hits": "Hits",
    "damage_dice": "Damage dice",
    "craft_struck": "Craft struck",
    "hyperspace_setback": "Hyperspace setback",
    "hull_lost": "Hull lost",
    "backfire_dice": "Damage dice on the firing ship",
    **{
        f"backfire_{system}": f"Hits on the firing ship's {system}" for system in ("hull", "crew", "engines", "shields")
    },
}
# The facts that each flag states, and what a weapon needs for them to matter.
_FACT_FLAGS = {
    "tracking": ((SAME_TARGET, FIRED), "the Tracking ability, or another that depends on its last target"),
    "damaged": ((MOUNT_DAMAGED,), "the Large ability, or another that depends on its mount's damage"),
    "fired": ((FIRED,), "an ability that depends on whether it fired last turn"),
    "still": ((FIRER_STILL,), "an ability that depends on whether its ship moved"),
    "crippled": ((FIRER_CRIPPLED,), "an ability that depends on its ship's hull"),
    "target-still": ((TARGET_STILL,), "an ability that depends on whether the target moved"),
    "target-crippled": ((TARGET_CRIPPLED,), "an ability that depends on the target's hull"),
}


def _require_known(kind: Kind, names: list[str], rules: Rules) -> None:
    listed = catalogue(rules)
    for name in names:
        if not listed.find(kind, name):
            raise InputError(listed.not_known(kind, name))
    if faults := list(clashing(kind, dict.fromkeys(filter(None, (listed.find(kind, name) for name in names))), rules)):
        raise InputError(" ".join(faults))


def _weapon(written: str, rules: Rules, notes: list[str]) -> Weapon:
    # It may be pasted from a card, with its letter and name.
    bracketed = re.search(r"\[\s*(\d[^\[\]]*)\]", written)
    fields = read_weapon(clean(bracketed[1] if bracketed else written))
    check_bounds(fields, Weapon)
    weapon = tidy_weapon(convert(fields, Weapon, "weapon"), notes)
    _require_known("ability", list(weapon.abilities), rules)
    if faults := list(ability_faults(weapon, rules)):
        raise InputError(" ".join(faults))
    if weapon.range % 3:
        raise InputError(f"A weapon's range is a multiple of 3, not {weapon.range}.")
    return weapon


def _fitted(hull: int, shields: Any, equipment: str, rules: Rules, notes: list[str]) -> Ship:
    items = [read_item(item) for item in split_items(clean(equipment).replace("\n", ",")) if item.strip()]
    fields = {"name": "The target", "hull": hull, "shields": shields, "equipment": items}
    check_bounds(fields, Ship)
    ship = tidy(convert(fields, Ship, "target"), notes)
    _require_known("equipment", [item.name for item in ship.equipment], rules)
    return ship


def _flight(written: str, rules: Rules, notes: list[str]) -> Craft:
    """Read a flight that is written as on a card, or as in `fast strikers`."""
    items = _fitted(1, 0, written, rules, notes).equipment
    if len(items) != 1 or items[0].count > 1 or not (craft := carried_by(items[0], rules)):
        raise InputError(f"'{shorten(written)}' is not one flight. Write one as in 'Fighters' or 'Strikers (Bomber)'.")
    _require_known("trait", list(items[0].traits), rules)
    if len(craft.traits) < len(items[0].traits):
        raise InputError("Only fighters, heavy fighters and strikers can have traits.")
    return craft


def _design(target: str, name: str | None, rules: Rules) -> Ship:
    from hexfleet.rulesets.starmada import shipyard
    from hexfleet.rulesets.starmada.model.setup import stock_fleets

    is_file = len(target) < 250 and (Path(target).suffix or Path(target).expanduser().is_file())
    ships = {
        each.ship.name: each.ship
        for fleet in ([shipyard.load(target, rules)] if is_file else stock_fleets())
        for each in fleet.ships
    }
    if is_file and name is None and len(ships) > 1:
        raise InputError(f"{target} holds {shorten(join(ships), 200)}. Choose one with --ship.")
    return ships[find("ship", name or next(iter(ships)) if is_file else target, ships)]


def _outcomes(shot: Shot | None, points: list[int], small_craft: bool) -> dict[str, Distribution]:
    effect = "craft_struck" if small_craft else "damage_dice"
    if shot is None:
        return {"hits": {0: 1.0}, effect: {0: 1.0}}
    found = {"hits": exact.volley(shot, points, exact.mount_hits)}
    found[effect] = exact.volley(shot, points) if shot.damages else {0: 1.0}
    if shot.setback:
        found["hyperspace_setback"] = exact.setback(shot, points)
    for risk in effects_of(shot.applied, Backfire):
        key = "backfire_dice" if risk.harm == "damage_dice" else f"backfire_{risk.harm}"
        found[key] = exact.together([found.get(key, {0: 1.0}), backfire_dice(risk, len(points))[0]])
    return found


def _why_not(gun: Gun, distance: int, unit: Target | SmallCraft, facts: Facts) -> FireRefusal | None:
    farther, small_craft = unit.guard.farther if isinstance(unit, Target) else "", isinstance(unit, SmallCraft)
    return (
        hindrance(gun, distance, farther)
        or gun.target_bars[small_craft]
        or withheld(gun, band_of(gun, distance, farther), small_craft, with_shields(facts, unit))
    )


def _facts(gun: Gun, sensors: Sensors, flags: dict[str, bool]) -> Facts:
    """A flag that this shot takes no account of is refused."""
    asked = gun.asks | asks(clause.effect for clause in sensors.clauses)
    facts = set[str]()
    for flag, (meant, needed) in _FACT_FLAGS.items():
        if flags[flag] and asked.isdisjoint(meant):
            raise InputError(f"--{flag} is for a weapon with {needed}.")
        facts.update(meant if flags[flag] else ())
    return frozenset(facts)


@bounded()
def odds(
    *,
    weapon: str = "",
    range: int | None = None,
    mounts: int = 1,
    flight: str = "",
    craft: int | None = None,
    shields: int | None = None,
    target: str | None = None,
    ship: str | None = None,
    hull: int | None = None,
    target_has: str = "",
    firer_has: str = "",
    small_craft: bool = False,
    tracking: bool = False,
    damaged: bool = False,
    fired: bool = False,
    still: bool = False,
    crippled: bool = False,
    target_still: bool = False,
    target_crippled: bool = False,
    cloaked_move: int | None = None,
    empty_hits_hull: bool = False,
    rules: str | None = None,
) -> Report:
    """Work out the exact odds of one battery's volley, or of one flight's attack.

    Args:
        weapon: As on a card, such as "4/8/12, 3+, 2/1/2, Piercing".
        range: The distance to the target, in hexes.
        mounts: How many mounts fire.
        flight: The flight that attacks, in place of a weapon, such as "Strikers (Bomber)".
        craft: How many craft it has left.
        shields: The target's shields now. Left out, they are the target ship's own, or 0.
        target: A stock ship's name, or a file of ships. Adds the hull lost and the chance of a kill.
        ship: Which ship, if the target file holds several.
        hull: The hull that the target has left. Without --target, that of a ship of ordinary construction.
        target_has: The equipment of a target that is not a given ship, such as "ECM, Point-Defense System".
        firer_has: The firing ship's equipment, such as "Advanced Sensors".
        small_craft: The target is a flight of small craft. --target-has may then give its traits, such as "Armored".
        tracking: The mounts fired at this target last turn.
        damaged: The mounts are Large, and have each taken a hit.
        fired: For an invented ability: the mounts fired last turn, at another target.
        still: For an invented ability: the firing ship stayed in its hex.
        crippled: For an invented ability: the firing ship has half of its hull or less.
        target_still: For an invented ability: the target stayed in its hex.
        target_crippled: For an invented ability: the target has half of its hull or less.
        cloaked_move: For Flash at a cloaked ship without hidden movement: the hexes that it moved.
        empty_hits_hull: As in a later printing, a damage die that hits nothing counts as H. It needs --target.
        rules: A house-rules file.
    """
    if max(map(len, (weapon, flight, target_has, firer_has))) > MAX_LIST_CHARACTERS:
        raise InputError(f"A weapon or a list of equipment is over the limit of {MAX_LIST_CHARACTERS} characters.")
    in_force, notes = rules_in_force(rules), list[str]()
    if empty_hits_hull:
        in_force = in_force.override({"damage.empty_hits_hull": True})
    check_flags(
        craft=(craft, 1, 30),
        range=(range, 1, 999),
        mounts=(mounts, 1, 100),
        shields=(shields, 0, in_force["limits.shields"]),
        hull=(hull, 1, 99),
        cloaked_move=(cloaked_move, 0, 99),
    )
    if bool(weapon) == bool(flight) or bool(weapon) == (range is None):
        raise InputError("Give --weapon and --range, or else --flight, which attacks from the next hex.")
    data: dict[str, Any]
    if flight:
        attacker = _flight(flight, in_force, notes)
        gun, range, points = attacker.dogfight_gun if small_craft else attacker.gun, 1, [craft or attacker.size]
        if gun is None:
            raise InputError(f"{attacker.name.capitalize()} are unarmed.")
        if mounts > 1 or firer_has:
            raise InputError("A flight has no mounts or equipment. --craft gives its size.")
        data = {"flight": attacker.name, "craft": points[0]}
    elif craft is not None:
        raise InputError("--craft is the size of the flight given by --flight.")
    else:
        chosen = _weapon(weapon, in_force, notes)
        gun, points, data = arm(chosen, in_force), [chosen.rof] * mounts, {"weapon": chosen, "mounts": mounts}
    assert range is not None
    sensors = outfit_as_built(_fitted(1, 0, firer_has, in_force, notes), in_force).sensors
    flags = (tracking, damaged, fired, still, crippled, target_still, target_crippled)
    facts = _facts(gun, sensors, dict(zip(_FACT_FLAGS, flags, strict=True)))
    if cloaked_move is not None and not gun.area:
        raise InputError("--cloaked-move is for a weapon with the Flash ability, or another that fires at a hex.")
    if small_craft and (target or hull or shields):
        raise InputError("Small craft have no hull or shields, so --small-craft takes no other target.")
    if (target and target_has) or (ship and not target):
        raise InputError("--ship picks from the file given by --target, and --target-has is for use without --target.")
    if in_force["damage.empty_hits_hull"] and not target and (hull or empty_hits_hull):
        raise InputError("Whether a die hits nothing depends on the ship's systems, so name one with --target.")

    victim = (
        _design(target, ship, in_force)
        if target
        else _fitted(hull or 1, 0, target_has * (not small_craft), in_force, notes)
    )
    ratings = victim.shield_ratings if shields is None else (shields,)
    defenses: Target | SmallCraft = Target.of(ratings, outfit_as_built(victim, in_force), cloaked_move)
    if small_craft:
        defenses = _flight(f"Fighters ({target_has})", in_force, notes).defenses if target_has else SmallCraft()
    if target and hull and 2 * hull <= victim.hull:
        facts |= {TARGET_CRIPPLED}
    shot = aim(gun, range, sensors, defenses, facts)
    outcomes = _outcomes(shot, points, small_craft)

    data |= {"range": range, "can_fire": shot is not None}
    if shot:
        data |= {"band": BANDS[shot.band], "to_hit": shot.need, "to_penetrate": shot.pen_need}
        pen = f"PEN dice need {shot.pen_need}+" if shot.pen_need > 1 else "every hit penetrates"
        notes.append(
            f"{'Each craft' if flight else f'At {BANDS[shot.band]} range it'} hits on {shot.need}+ "
            f"({', '.join(shot.modifiers) or 'no modifiers'}), "
            f"and {pen}{', if the die is even' * shot.penetrate.even}."
        )
        for name, lasting in shot.lasting:
            p = data.setdefault("lasting", {})[f"{name}: {lasting.ailment}"] = exact.trigger_chance(
                shot, points, lasting.trigger
            )
            suffered = f"{ailment(lasting.ailment, lasting.amount)} for {next_turns(lasting.turns)}"
            notes.append(f"{name}: the chance that the target {suffered} is {percent(p)}.")
    elif refused := _why_not(gun, range, defenses, facts):
        notes.append(f"It cannot fire: {refused[0]}.")
    if target or hull:
        struck = victim_as_built(victim, hull or victim.hull, max(ratings), in_force)
        outcomes["hull_lost"], data["kill"] = harm([(shot, points)] if shot else [], struck)
        notes.append(f"{victim.name} is destroyed or loses all its crew: {percent(data['kill'])}.")
    data |= {key: summary(each) for key, each in outcomes.items()} | {"notes": notes}
    return Report(data, [*notes, *(chances(_TITLES[key], each) for key, each in outcomes.items())])
