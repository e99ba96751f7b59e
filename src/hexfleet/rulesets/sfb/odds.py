"""Exact damage for a list of weapons, with no game in progress."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from hexfleet.core.distributions import Distribution, uniform
from hexfleet.core.rules import Rules
from hexfleet.core.text import counted_list
from hexfleet.rulesets.sfb.design import WeaponSpec
from hexfleet.rulesets.sfb.kinds.seekers import impact_limits
from hexfleet.rulesets.sfb.kit import Kit
from hexfleet.rulesets.sfb.modules import MODULES, kit_for
from hexfleet.rulesets.sfb.parts import Aim, Weapon, banded
from hexfleet.rulesets.sfb.setup import Setup
from hexfleet.rulesets.sfb.state import Load
from hexfleet.rulesets.sfb.systems.sensors import scaled
from hexfleet.rulesets.sfb.tables import every_weapon
from hexfleet.rulesets.sfb.weapons.fire import FACES, odds

MOST_WEAPONS = 200
# Each target's kind of unit, size class, and row under `sensors.small`.
TARGETS = {
    "ship": ("ship", 3, ""),
    "nimble": ("ship", 4, "nimble"),
    "shuttle": ("shuttle", 6, "shuttle"),
    "fighter": ("fighter", 6, "fighter"),
    "drone": ("drone", 7, "drone"),
}


class Row(Struct):
    weapon: str
    count: int
    one: Distribution
    # Why it cannot fire, if it cannot.
    note: str = ""


def aim_at(kit: Kit, reach: int, ecm: int, eccm: int, target: str, lock: bool, scanner: int, cloaked: bool) -> Aim:
    kind, size, small = TARGETS[target]
    net = ecm - eccm + kit.sensors.small_target(kit, small, reach)
    effective = reach * (1 if lock else 2) + scanner + kit.values["cloak.fade"] * cloaked
    return Aim(reach, effective, net, kit.sensors.shift(net), cloaked, kind, size)


def _direct(kit: Kit, weapon: Weapon, fittings: list[str], load: Load, mode: str, aim: Aim) -> tuple[Distribution, str]:
    spec = WeaponSpec(weapon.name, range=100, fittings=fittings)
    why = weapon.refusal(spec, load, mode, aim)
    return ({0: 1.0}, why) if why else (odds(kit, weapon, spec, load, mode, aim), "")


def _seeking(kit: Kit, warhead: Callable[[Aim], int], eccm: int, aim: Aim) -> tuple[Distribution, str]:
    small = kit.sensors.small_target(
        kit, next(s for k, n, s in TARGETS.values() if (k, n) == (aim.kind, aim.size_class)), aim.range
    )
    shift, limits = kit.sensors.shift(aim.net - small - eccm), impact_limits(kit, aim.cloaked)
    return uniform(scaled(warhead(aim), face + shift, limits) for face in FACES), ""


def _shots(kit: Kit, rules: Rules) -> dict[str, Callable[[Aim], tuple[Distribution, str]]]:
    shots: dict[str, Callable[[Aim], tuple[Distribution, str]]] = {}
    for weapon in every_weapon(rules).values():
        for name, (load, mode) in weapon.samples().items():
            shots[name] = partial(_direct, kit, weapon, [], load, mode)
            for fitting in weapon.fittings:
                shots[f"{name} with {fitting}"] = partial(_direct, kit, weapon, [fitting], load, mode)

    def plasma(warheads: list[int], times: int, aim: Aim) -> int:
        return times * banded(rules["plasma.bands"], warheads, aim.range, 0)

    drones = {name: d for module in MODULES for name, d in kit_for(rules, Setup(modules=[module])).drones.items()}

    def drone(name: str, aim: Aim) -> int:
        dogfight = drones[name]["dogfight"] and aim.kind == "ship"
        return int(rules["drone.dogfight_against_ships"] if dogfight else drones[name]["warhead"])

    for size, figures in rules.table("plasma.types").items():
        for prefix, times in (("", 1), ("enveloping ", 2))[: 1 + bool(figures["shotgun"])]:
            warhead = partial(plasma, figures["warhead"], times)
            shots[f"{prefix}plasma-{size}"] = partial(_seeking, kit, warhead, rules["plasma.eccm"])
    return shots | {f"drone-{name}": partial(_seeking, kit, partial(drone, name), 0) for name in drones}


def rows_for(kit: Kit, weapons: str, aim: Aim) -> list[Row]:
    shots = _shots(kit, kit.rules)
    names = {name: name for name in shots} | {"drone": "drone-I", "ADD": "anti-drone", "gatling": "phaser-G"}
    for name in shots:
        names[name.replace("phaser", "ph").replace("overloaded", "overload")] = name
        if name.startswith("overloaded "):
            names[f"{name.removeprefix('overloaded ')} overload"] = name
        if name.endswith(("photon", "fusion")):
            names[f"{name} {'beam' if name.endswith('fusion') else 'torpedo'}"] = name
    names["photon torpedoes"] = "photon"
    return [
        Row(name, count, *shots[name](aim))
        for name, count in counted_list(weapons, "weapon", names, MOST_WEAPONS).items()
    ]
