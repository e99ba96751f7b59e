"""`hexfleet odds starmada`."""

import re
from pathlib import Path
from typing import Any

from hexfleet.core.distributions import Distribution, repeat, summary
from hexfleet.core.errors import InputError, check_flags, shorten, unknown
from hexfleet.core.report import Report, chances, percent
from hexfleet.core.rules import Rules
from hexfleet.core.ruleset import convert
from hexfleet.core.text import MAX_LIST_CHARACTERS, clean, find, join
from hexfleet.rulesets.starmada.design.catalogue import Kind, by_name
from hexfleet.rulesets.starmada.design.checks import clashing
from hexfleet.rulesets.starmada.design.model import Ship, Weapon
from hexfleet.rulesets.starmada.design.spelling import tidy, tidy_weapon
from hexfleet.rulesets.starmada.design.tables import rules_in_force
from hexfleet.rulesets.starmada.design.track import damage_track
from hexfleet.rulesets.starmada.formats.phrases import read_item, read_weapon
from hexfleet.rulesets.starmada.gunnery import odds as exact
from hexfleet.rulesets.starmada.gunnery.harm import Victim, harm
from hexfleet.rulesets.starmada.gunnery.shot import BANDS, Sensors, Shot, Target, aim, arm, hindrance, unsuited

_TITLES = {
    "hits": "Hits",
    "damage_dice": "Damage dice",
    "craft_struck": "Craft struck",
    "hyperspace_setback": "Hyperspace setback",
    "hull_lost": "Hull lost",
    "backfire_dice": "Damage dice on the firing ship",
}


def _require_known(kind: Kind, names: list[str]) -> None:
    for name in names:
        if name not in by_name(kind):
            raise InputError(unknown(kind, name, by_name(kind)))
    if faults := list(clashing(kind, list(dict.fromkeys(by_name(kind)[name].id for name in names)))):
        raise InputError(" ".join(faults))


def _weapon(written: str, notes: list[str]) -> Weapon:
    # It may be pasted from a card, with its letter and name.
    bracketed = re.search(r"\[\s*(\d[^\[\]]*)\]", written)
    weapon = tidy_weapon(convert(read_weapon(clean(bracketed[1] if bracketed else written)), Weapon, "weapon"), notes)
    _require_known("ability", list(weapon.abilities))
    if weapon.range % 3:
        raise InputError(f"A weapon's range is a multiple of 3, not {weapon.range}.")
    return weapon


def _fitted(hull: int, shields: Any, equipment: str, notes: list[str]) -> Ship:
    items = [read_item(item) for item in re.split(r"[,;\n]", clean(equipment)) if item.strip()]
    ship = tidy(
        convert({"name": "The target", "hull": hull, "shields": shields, "equipment": items}, Ship, "target"), notes
    )
    _require_known("equipment", [item.name for item in ship.equipment])
    return ship


def _design(target: str, name: str | None, rules: Rules) -> Ship:
    from hexfleet.rulesets.starmada import shipyard
    from hexfleet.rulesets.starmada.battle.setup import stock_fleets

    is_file = len(target) < 250 and (Path(target).suffix or Path(target).expanduser().is_file())
    ships = {
        each.ship.name: each.ship
        for fleet in ([shipyard.load(target, rules)] if is_file else stock_fleets())
        for each in fleet.ships
    }
    if is_file and name is None and len(ships) > 1:
        raise InputError(f"{target} holds {shorten(join(ships), 200)}. Choose one with --ship.")
    return ships[find("ship", name or next(iter(ships)) if is_file else target, ships)]


def _outcomes(
    shot: Shot | None, weapon: Weapon, mounts: int, small_craft: bool, rules: Rules
) -> dict[str, Distribution]:
    effect, points, traits = "craft_struck" if small_craft else "damage_dice", [weapon.rof] * mounts, weapon.traits
    if shot is None:
        return {"hits": {0: 1.0}, effect: {0: 1.0}}
    found = {"hits": exact.volley(shot, points, exact.mount_hits)}
    found[effect] = {0: 1.0} if "gravimetric" in traits else exact.volley(shot, points)
    if "gravimetric" in traits:
        found["hyperspace_setback"] = exact.setback(shot, points, rules["ability.gravimetric"])
    if "volatile" in traits:
        p = (7 - rules["ability.volatile_roll"]) / 6
        found["backfire_dice"] = repeat({0: 1 - p, 1: p}, mounts)
    return found


def odds(
    *,
    weapon: str,
    range: int,
    mounts: int = 1,
    shields: int | None = None,
    target: str | None = None,
    ship: str | None = None,
    hull: int | None = None,
    target_has: str = "",
    firer_has: str = "",
    small_craft: bool = False,
    tracking: bool = False,
    damaged: bool = False,
    cloaked_move: int | None = None,
    rules: str | None = None,
) -> Report:
    """Work out the exact odds of one battery's volley.

    Args:
        weapon: As on a card, such as "4/8/12, 3+, 2/1/2, Piercing".
        range: The distance to the target, in hexes.
        mounts: How many mounts fire.
        shields: The target's shields now. Left out, they are the target ship's own, or 0.
        target: A stock ship's name, or a file of ships. Adds the hull lost and the chance of a kill.
        ship: Which ship, if the target file holds several.
        hull: The hull that the target has left. Without --target, that of a ship of ordinary construction.
        target_has: The equipment of a target that is not a given ship, such as "ECM, Point-Defense System".
        firer_has: The firing ship's equipment, such as "Advanced Sensors".
        small_craft: The target is a flight of small craft.
        tracking: The mounts fired at this target last turn.
        damaged: The mounts are Large, and have each taken a hit.
        cloaked_move: For Flash at a cloaked ship without hidden movement: the hexes that it moved.
        rules: A house-rules file.
    """
    if max(map(len, (weapon, target_has, firer_has))) > MAX_LIST_CHARACTERS:
        raise InputError(f"A weapon or a list of equipment is over the limit of {MAX_LIST_CHARACTERS} characters.")
    in_force, notes = rules_in_force(rules), list[str]()
    check_flags(
        range=(range, 1, 999),
        mounts=(mounts, 1, 100),
        shields=(shields, 0, in_force["limits.shields"]),
        hull=(hull, 1, 99),
        cloaked_move=(cloaked_move, 0, 99),
    )
    chosen = _weapon(weapon, notes)
    for flag, given, trait in (
        ("tracking", tracking, "tracking"),
        ("damaged", damaged, "large"),
        ("cloaked-move", cloaked_move is not None, "flash"),
    ):
        if given and trait not in chosen.traits:
            raise InputError(f"--{flag} is for a weapon with the {trait.title()} ability.")
    if small_craft and (target or hull or shields or target_has):
        raise InputError("Small craft have no hull, shields or equipment, so --small-craft takes no other target.")
    if (target and target_has) or (ship and not target):
        raise InputError("--ship picks from the file given by --target, and --target-has is for use without --target.")

    victim = _design(target, ship, in_force) if target else _fitted(hull or 1, 0, target_has, notes)
    ratings = victim.shield_ratings if shields is None else (shields,)
    defenses = None if small_craft else Target.of(ratings, {item.id: 1 for item in victim.equipment}, cloaked_move)
    sensors = Sensors.of({item.id: 1 for item in _fitted(1, 0, firer_has, notes).equipment})
    gun = arm(chosen, in_force)
    shot = aim(gun, range, sensors, defenses, damaged, tracking)
    outcomes = _outcomes(shot, chosen, mounts, small_craft, in_force)

    data: dict[str, Any] = {"weapon": chosen, "mounts": mounts, "range": range, "can_fire": shot is not None}
    if shot:
        data |= {"band": BANDS[shot.band], "to_hit": shot.need, "to_penetrate": shot.pen_need}
        pen = f"PEN dice need {shot.pen_need}+" if shot.pen_need > 1 else "every hit penetrates"
        notes.append(
            f"At {BANDS[shot.band]} range it hits on {shot.need}+ ({', '.join(shot.modifiers) or 'no modifiers'}), "
            f"and {pen}{', if the die is even' * shot.pen_even}."
        )
    elif refused := hindrance(gun, range, bool(defenses and defenses.stealth)) or unsuited(gun, small_craft):
        notes.append(f"It cannot fire: {refused[0]}.")
    if target or hull:
        crew = victim.crew_boxes(in_force)
        struck = Victim(hull or victim.hull, crew, damage_track(victim, in_force), victim.armor(in_force))
        outcomes["hull_lost"], data["kill"] = harm([(shot, [chosen.rof] * mounts)] if shot else [], struck)
        notes.append(f"{victim.name} is destroyed or loses all its crew: {percent(data['kill'])}.")
    data |= {key: summary(each) for key, each in outcomes.items()} | {"notes": notes}
    return Report(data, [*notes, *(chances(_TITLES[key], each) for key, each in outcomes.items())])
