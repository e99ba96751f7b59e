"""What a piece of equipment can do. A class's docstring is its label and its hint in the workshop's menu."""

from typing import Annotated, Literal

from hexfleet.authoring import menu
from hexfleet.rulesets.starmada.ships.effects.conditions import BAND_LABELS, BANDS, Band
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import (
    Critical,
    Effect,
    IgnorePenalty,
    LogLabel,
    Modifier,
    NeedLimit,
    RangeModifiers,
    Reroll,
    WeakenShields,
    WhichLetter,
    WhichRoll,
)

MANOEUVRES = {
    "forward": "A hex forward",
    "turn": "Each turn",
    "first_turn": "The first turn in a plot",
    "sideslip": "A sideslip",
    "reverse": "A hex in reverse",
}


class MoveCost(Effect, frozen=True, tag="move_cost"):
    """Movement: change what a manoeuvre costs.

    Only the first turn in a plot can become free. All else costs at least 1 MP.
    """

    manoeuvre: Annotated[
        Literal["forward", "turn", "first_turn", "sideslip", "reverse"], menu("Manoeuvre", labels=MANOEUVRES)
    ] = "sideslip"
    amount: Annotated[int, menu("MP added to its cost", ge=-3, le=3)] = -1


class ExtraMovement(Effect, frozen=True, tag="extra_movement"):
    """Movement: change the ship's movement points.

    A ship with no engines left still cannot move.
    """

    amount: Annotated[int, menu("MP added", ge=-3, le=3)] = 1


class Defense(Effect, frozen=True, kw_only=True):
    bands: Annotated[
        tuple[Band, ...],
        menu("The attacker's range bands", "With none, it works in all.", labels=BAND_LABELS, rare=True, max_length=3),
    ] = ()
    against: Annotated[
        Literal["any", "starships", "small_craft"],
        menu("Against", labels={"any": "All fire", "starships": "Starships", "small_craft": "Small craft"}, rare=True),
    ] = "any"

    def meets(self, band: int, small_craft: bool) -> bool:
        """Whether it works against such an attacker."""
        in_band = not self.bands or BANDS[band] in self.bands
        return in_band and self.against in ("any", "small_craft" if small_craft else "starships")


class IncomingModifier(Defense, frozen=True, tag="incoming_modifier"):
    """Defense: modify attackers' rolls."""

    roll: WhichRoll = "to_hit"
    amount: Annotated[int, menu("Added to their roll", ge=-3, le=3)] = -1
    label: LogLabel = ""


class HitSave(Defense, frozen=True, tag="hit_save"):
    """Defense: shake off hits.

    The ship rolls a die for each hit, before any PEN dice.
    """

    need: Annotated[int, menu("On a roll of at least", ge=2, le=6)] = 6


class EvenPen(Defense, frozen=True, tag="even_pen"):
    """Defense: odd PEN dice fail."""


class FartherAway(Effect, frozen=True, tag="farther_away"):
    """Defense: count as one range band farther away."""


class SystemSave(Effect, frozen=True, tag="system_save"):
    """Damage track: save against one result.

    Where a ship has two saves against it, the better one is rolled.
    """

    result: WhichLetter = "engines"
    need: Annotated[int, menu("On a roll of at least", ge=2, le=6)] = 5


class EngineHits(Effect, frozen=True, tag="engine_hits"):
    """Damage track: an E result costs several boxes."""

    boxes: Annotated[int, menu("Boxes", ge=2, le=4)] = 2


class HullSlots(Effect, frozen=True, tag="hull_slots"):
    """Damage track: choose the slots that hit the hull."""

    faces: Annotated[
        tuple[Annotated[int, menu("Slot", ge=1, le=6)], ...], menu("Slots with an H", min_length=1, max_length=6)
    ] = (2, 4)


class NoCrew(Effect, frozen=True, tag="no_crew"):
    """Damage track: the ship has no crew to lose."""


# These work on all of the ship's weapons.
FiringAid = Modifier | RangeModifiers | IgnorePenalty | NeedLimit | Reroll | Critical | WeakenShields

EquipmentEffect = (
    MoveCost | ExtraMovement
    | IncomingModifier | HitSave | EvenPen | FartherAway
    | SystemSave | EngineHits | HullSlots | NoCrew
    | FiringAid
)  # fmt: skip
