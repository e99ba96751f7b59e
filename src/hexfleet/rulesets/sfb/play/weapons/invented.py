"""Putting the weapons that the house rules define into a kit, and judging the designs that mount them."""

from hexfleet.authoring import InputError, fold
from hexfleet.rulesets.sfb.model.kit import Kit, Weapon
from hexfleet.rulesets.sfb.play.weapons.defined import INVENTED, DefinedWeapon
from hexfleet.rulesets.sfb.play.weapons.direct_fire import DirectFire
from hexfleet.rulesets.sfb.play.weapons.launcher import Launcher
from hexfleet.rulesets.sfb.play.weapons.racks import AntiDrone
from hexfleet.rulesets.sfb.ships.design import WeaponSpec
from hexfleet.rulesets.sfb.ships.weapon_definition import WeaponDefinition


class Undefined(Weapon):
    """Holds the place of an invented weapon in a design that is read before its house rules are known."""

    rule, hit_as, repair = INVENTED, "torpedo", 1
    designed, self_contained = False, True

    def __init__(self, name: str) -> None:
        self.name = name

    def refusal(self, *shot: object) -> str:
        return "is not defined"


def lacking(weapon: str) -> str:
    return f"The house rules in force have no invented weapon called '{weapon}'. Choose the set that defines it."


def weapon_from(definition: WeaponDefinition) -> DefinedWeapon:
    seeker, rule = definition.seeker, definition.key
    return Launcher(definition, seeker, rule) if seeker else DirectFire(definition, rule)


def install(kit: Kit) -> None:
    for definition in kit.rules.inventions(WeaponDefinition).values():
        kit.add(weapon := weapon_from(definition))
        kit.invented[definition.name] = definition
        if isinstance(weapon, Launcher):
            weapon.install_seekers(kit)
        if definition.seeker and definition.seeker.body == "drone":
            # An anti-drone kills any drone that it hits.
            for other in kit.weapons.values():
                if isinstance(other, AntiDrone):
                    other.kill = max(other.kill, definition.seeker.toughness)
    for design in (*kit.designs.values(), *kit.setup.designs.values()):
        for spec in design.weapons:
            if spec.invented:
                resolve(kit, spec)


def resolve(kit: Kit, spec: WeaponSpec) -> None:
    """Give a line that is marked as invented its weapon's true spelling, or else a weapon to hold its place."""
    spec.type = next((name for name in kit.weapons if fold(name) == fold(spec.type)), spec.type)
    if spec.type not in kit.weapons:
        # A kit that is made for checking shares this table with others.
        kit.weapons = kit.weapons | {spec.type: Undefined(spec.type)}


def check_designs(kit: Kit) -> None:
    """Refuse what could not be judged when the designs were read, since it depends on the house rules."""
    for design in kit.designs.values():
        faults: list[str] = []
        for spec in (specs := [spec for spec in design.weapons if spec.invented]):
            weapon = kit.weapons[spec.type]
            faults += [lacking(spec.type)] * isinstance(weapon, Undefined)
            faults += (text for text, _ in weapon.faults(kit, design, spec))
        if specs:
            faults += (text for text, _ in kit.kinds[design.kind].faults(kit, design))
        if faults:
            raise InputError(f"{design.name}: {faults[0]}")
