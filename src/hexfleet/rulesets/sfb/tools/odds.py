"""Exact damage for a list of weapons, with no game in progress."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.authoring import Distribution, Rules, counted_list, uniform
from hexfleet.rulesets.sfb.model.kit import Kit, Weapon
from hexfleet.rulesets.sfb.model.part_data import Aim
from hexfleet.rulesets.sfb.model.range_tables import banded
from hexfleet.rulesets.sfb.model.setup import Setup
from hexfleet.rulesets.sfb.model.state import Load
from hexfleet.rulesets.sfb.play.kinds.seekers import drone_eccm, impact
from hexfleet.rulesets.sfb.play.module import Sample
from hexfleet.rulesets.sfb.play.weapons.fire import FACES, odds
from hexfleet.rulesets.sfb.play.weapons.launcher import Launcher
from hexfleet.rulesets.sfb.ships.design import WeaponSpec
from hexfleet.rulesets.sfb.ships.weapon_definition import STRIKES, Strike, way_name
from hexfleet.rulesets.sfb.tools.manual_tables import weapons_of
from hexfleet.rulesets.sfb.variants.modules import MODULES, kit_for

MOST_WEAPONS = 200
# Each target's kind of unit, size class, and row under `sensors.small`.
TARGETS = {
    "ship": ("ship", 3, ""),
    "nimble": ("ship", 4, "nimble"),
    "shuttle": ("shuttle", 6, "shuttle"),
    "fighter": ("fighter", 6, "fighter"),
    "drone": ("drone", 7, "drone"),
}


class WeaponOdds(Struct):
    weapon: str
    count: int
    one: Distribution
    # Why it cannot fire, or what it does in place of damage.
    note: str
    # The part of `one` that strikes the facing shield.
    facing: Distribution


class Conditions(Struct, kw_only=True):
    """All that the odds command can be told of a shot."""

    range: int
    ecm: int = 0
    eccm: int = 0
    target: str = "ship"
    lock: bool = True
    passive: bool = False
    scanner: int = 0
    cloaked: bool = False
    # Whether the target is manoeuvring erratically.
    erratic: bool = False
    bonus: int = 0
    # Count only what strikes the facing shield.
    facing: bool = False

    def net(self, kit: Kit) -> int:
        return self.ecm + int(kit.values["erratic.ecm"]) * self.erratic - self.eccm * (not self.passive)

    def aim(self, kit: Kit) -> Aim:
        kind, size, small = TARGETS[self.target]
        locked = self.lock and not self.passive
        effective = self.range * (1 if locked else 2) + self.scanner + kit.values["cloak.fade"] * self.cloaked
        small_ecm = kit.sensors.small_target(kit, small, effective, kit.values["erratic.ecm"] * self.erratic)
        net = 0 if self.cloaked else self.net(kit) + small_ecm
        shift = -self.bonus if net < 0 else kit.sensors.shift(net)
        return Aim(self.range, effective, net, shift, self.cloaked, kind, size, 0, locked, self.passive, self.scanner)


ShotOdds = tuple[Distribution, str]


def _elsewhere(damage: Distribution, strikes: Strike, given: Conditions) -> ShotOdds:
    note = f"strikes {STRIKES[strikes].lower()}, and is left out of the chance to get through a shield"
    return {0: 1.0} if given.facing else damage, note


def _direct(kit: Kit, weapon: Weapon, fittings: list[str], load: Load, mode: str, given: Conditions) -> ShotOdds:
    spec, aim = WeaponSpec(weapon.name, range=100, fittings=fittings), given.aim(kit)
    why = kit.sensors.refusal(kit, aim) or weapon.refusal(spec, load, mode, aim)
    if why:
        return {0: 1.0}, why
    if weapon.name in kit.invented and (strikes := weapon.strikes(load, mode)) != "facing":
        return _elsewhere(odds(kit, weapon, spec, load, mode, aim), strikes, given)
    facing = weapon.facing_odds(load, weapon.adjust(kit, aim), corner=False) if given.facing else None
    return facing or odds(kit, weapon, spec, load, mode, aim), ""


def _sampled(kit: Kit, sample: Sample, given: Conditions) -> ShotOdds:
    return sample(kit, replace(given.aim(kit), net=given.net(kit)))


def _seeking(kit: Kit, warhead: Callable[[Aim], int], eccm: int, given: Conditions) -> ShotOdds:
    if given.passive:
        return {0: 1.0}, "cannot be launched without active fire control"
    shift, amount = kit.sensors.shift(given.net(kit) - eccm), warhead(given.aim(kit))
    return uniform(impact(kit, amount, face, shift, given.cloaked) for face in FACES), ""


def _launched(kit: Kit, launcher: Launcher, load: Load, given: Conditions) -> ShotOdds:
    kind = launcher.kind_of(load)
    damage, note = _seeking(kit, lambda aim: kind.warhead_after(aim.range), launcher.flight.eccm, given)
    return (damage, note) if note or kind.strikes == "facing" else _elsewhere(damage, kind.strikes, given)


def _shots(kit: Kit, rules: Rules) -> dict[str, Callable[[Conditions], ShotOdds]]:
    shots: dict[str, Callable[[Conditions], ShotOdds]] = {}
    for module in MODULES.values():
        shots |= {name: partial(_sampled, kit, sample) for name, sample in module.samples.items()}
    kits = [kit_for(rules, Setup(modules=[module])) for module in MODULES]
    for weapon in weapons_of(kits).values():
        for name, (load, mode) in weapon.samples().items():
            shots[name] = partial(_direct, kit, weapon, [], load, mode)
            for fitting in weapon.fittings:
                shots[f"{name} with {fitting}"] = partial(_direct, kit, weapon, [fitting], load, mode)
        if isinstance(weapon, Launcher):
            for mode in weapon.kinds:
                shots[way_name(weapon.name, mode)] = partial(_launched, kit, weapon, Load(mode, ready=True))

    def plasma(warheads: list[int], times: int, aim: Aim) -> int:
        return times * banded(rules["plasma.bands"], warheads, aim.range, 0)

    drones = {name: d for each in kits for name, d in each.drones.items()}

    def drone(name: str, aim: Aim) -> int:
        dogfight = drones[name]["dogfight"] and aim.kind == "ship"
        return int(rules["drone.dogfight_against_ships"] if dogfight else drones[name]["warhead"])

    for size, figures in rules.table("plasma.types").items():
        for prefix, times in (("", 1), ("enveloping ", 2))[: 1 + bool(figures["shotgun"])]:
            warhead = partial(plasma, figures["warhead"], times)
            shots[f"{prefix}plasma-{size}"] = partial(_seeking, kit, warhead, rules["plasma.eccm"])
    for name, figures in drones.items():
        shots[f"drone-{name}"] = partial(_seeking, kit, partial(drone, name), drone_eccm(rules, figures))
    return shots


def rows_for(kit: Kit, weapons: str, given: Conditions) -> list[WeaponOdds]:
    shots = _shots(kit, kit.rules)
    names = {name: name for name in shots} | {"drone": "drone-I", "ADD": "anti-drone", "gatling": "phaser-G"}
    for name in shots:
        names[name.replace("phaser", "ph").replace("overloaded", "overload")] = name
        if name.startswith("overloaded "):
            names[f"{name.removeprefix('overloaded ')} overload"] = name
        if name.endswith(("photon", "fusion")):
            names[f"{name} {'beam' if name.endswith('fusion') else 'torpedo'}"] = name
    names["photon torpedoes"] = "photon"
    for module in MODULES.values():
        names |= {other: name for name, others in module.weapons.items() for other in others if name in shots}
    return [
        WeaponOdds(name, count, *shots[name](given), shots[name](replace(given, facing=True))[0])
        for name, count in counted_list(weapons, "weapon", names, MOST_WEAPONS).items()
    ]
