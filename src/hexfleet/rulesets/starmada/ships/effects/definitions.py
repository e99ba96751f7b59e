"""A weapon ability and a piece of equipment, as a user defines them."""

from typing import Annotated, Literal

from msgspec import Struct

from hexfleet.authoring import Invention, menu
from hexfleet.rulesets.starmada.ships.effects.equipment_effects import EquipmentEffect
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import Effect, WeaponEffect

MAX_EFFECTS = 8
MAX_EXCLUSIONS = 20

RangeClass = Literal["by_effects", "short", "long", "neither", "uncounted"]


class Ability(Invention, frozen=True, kw_only=True):
    kind = "ability"
    kind_title = "Weapon ability"
    kind_summary = "A rule that any weapon can be built with, like Piercing or Slow Recharge."
    price_field = "factor"

    effects: Annotated[tuple[WeaponEffect, ...], menu("Effects", section="What it does", max_length=MAX_EFFECTS)] = ()
    factor: Annotated[
        float,
        menu("Factor", "It multiplies a mount's space and offensive rating.", section="In a design", ge=0.01, le=100),
    ] = 1.0
    excludes: Annotated[
        tuple[str, ...],
        menu(
            "Not with",
            "Abilities whose effects contradict this one's are barred anyway.",
            choices="ability",
            max_length=MAX_EXCLUSIONS,
        ),
    ] = ()
    range_class: Annotated[
        RangeClass,
        menu(
            "Range class in a campaign",
            "How it counts toward Long-Range and Short-Range.",
            labels={
                "by_effects": "As its effects suggest",
                "short": "It favours short range",
                "long": "It favours long range",
                "neither": "It favours neither",
                "uncounted": "The weapon is left out",
            },
            rare=True,
        ),
    ] = "by_effects"


class Equipment(Invention, frozen=True, kw_only=True):
    kind = "equipment"
    kind_title = "Equipment"
    kind_summary = "Special equipment that changes how a ship moves, fires, is hit or takes damage."
    price_field = "drat_factor"

    effects: Annotated[
        tuple[EquipmentEffect, ...],
        menu(
            "Effects",
            "Those on rolls and shields work on all of the ship's weapons.",
            section="What it does",
            max_length=MAX_EFFECTS,
        ),
    ] = ()
    box: Annotated[bool, menu("It can be lost to a Q hit", section="In a design")] = False
    space: Annotated[float, menu("Space", "Less than 0 gives space back.", ge=-100, le=10_000)] = 5.0
    space_in: Annotated[
        Literal["hull_percent", "engine_percent", "weapon_percent", "su"],
        menu(
            "Space is in",
            labels={
                "hull_percent": "% of the hull's space",
                "engine_percent": "% of the engines' space",
                "weapon_percent": "% of the weapons' space",
                "su": "Space units",
            },
        ),
    ] = "hull_percent"
    drat_factor: Annotated[float, menu("DRat factor", "It multiplies the defensive rating.", ge=0.01, le=100)] = 1.0
    weapon_orat: Annotated[
        float, menu("Weapons' ORat factor", "It multiplies the weapons' offensive rating.", ge=0.01, le=100)
    ] = 1.0
    tech: Annotated[bool, menu("Its space shrinks with the equipment tech level", rare=True)] = False
    excludes: Annotated[
        tuple[str, ...],
        menu(
            "Not with",
            "Equipment whose effects contradict this one's is barred anyway.",
            choices="equipment",
            max_length=MAX_EXCLUSIONS,
        ),
    ] = ()


class Clause(Struct, frozen=True, cache_hash=True):
    """One effect of a named rule."""

    name: str
    effect: Effect
    # The section of the manual that states it.
    rule: str = ""
    invented: bool = False

    def section(self, printed: str) -> str:
        """What to cite. `printed` gives a printed rule's own figures, which an invention need not share."""
        return self.rule if self.invented else printed
