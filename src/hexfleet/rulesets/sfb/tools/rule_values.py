"""The game's rule values, among which a house rule may define a weapon."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from hexfleet.authoring import FieldFault, Invention, Rules, fold
from hexfleet.rulesets.sfb.model.setup import Setup
from hexfleet.rulesets.sfb.play.damage.volleys import CAUSES, VOID_CLOAKS
from hexfleet.rulesets.sfb.ships.design_files import shipped
from hexfleet.rulesets.sfb.ships.weapon_definition import STANDARD, WeaponDefinition, way_name
from hexfleet.rulesets.sfb.tools.design_checks import ALIASES
from hexfleet.rulesets.sfb.tools.weapon_faults import weapon_faults
from hexfleet.rulesets.sfb.variants.modules import MODULES, kit_for


class SfbValues(Rules):
    invention_types = (WeaponDefinition,)

    def invention_faults(self, invention: Invention) -> Iterator[FieldFault]:
        assert isinstance(invention, WeaponDefinition)
        others = [other for other in self.inventions(WeaponDefinition).values() if other.id != invention.id]
        invented = {fold(name) for other in others for name in _names(other)}
        for name in _names(invention):
            if fold(name) in _printed_names():
                yield FieldFault("name", f"The game already has something called '{name}'. Choose another name.")
                break
            if fold(name) in invented:
                yield FieldFault("name", f"Another invented weapon, or a mode of one, is also called '{name}'.")
                break
        yield from weapon_faults(invention)


def _names(weapon: WeaponDefinition) -> list[str]:
    """What the odds command calls it and its modes. Its seekers have the same names."""
    return [way_name(weapon.name, mode) for mode in (STANDARD, *(mode.name for mode in weapon.modes))]


@cache
def printed_values() -> SfbValues:
    values = SfbValues.load(*sorted((Path(__file__).parents[1] / "data" / "rules").glob("*.toml")))
    assert isinstance(values, SfbValues)
    return values


@cache
def _printed_names() -> frozenset[str]:
    """The names of every module's weapons, units and boxes, and of the other things that score hits."""
    names = {*ALIASES, *CAUSES, *VOID_CLOAKS, *shipped(), "gatling", "plasma", "dogfight"}
    for module in MODULES.values():
        kit = kit_for(printed_values(), Setup(modules=[module.id]))
        names |= {*kit.weapons, *kit.designs, *kit.boxes, *module.samples, *(f"drone-{name}" for name in kit.drones)}
        names |= {name for weapon in kit.weapons.values() for name in weapon.samples()}
        names |= {other for others in module.weapons.values() for other in others}
    return frozenset(map(fold, names))
