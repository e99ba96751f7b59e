"""When an effect applies."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.authoring import menu

Band = Literal["short", "medium", "long"]
BANDS: tuple[Band, ...] = ("short", "medium", "long")
BAND_LABELS = {"short": "Short", "medium": "Medium", "long": "Long"}

# Those of the facts below that are true of one mount's shot at one target.
Facts = frozenset[str]
NO_FACTS: Facts = frozenset()
FIRED, SAME_TARGET, MOUNT_DAMAGED = "fired", "same_target", "mount_damaged"
FIRER_STILL, FIRER_CRIPPLED = "firer_still", "firer_crippled"
TARGET_STILL, TARGET_CRIPPLED, TARGET_SHIELDED = "target_still", "target_crippled", "target_shielded"

# For each field of `When` and each choice: the fact, and whether it must be true.
_WANTS = {
    "last_turn": {
        "same_target": (SAME_TARGET, True),
        "new_target": (SAME_TARGET, False),
        "fired": (FIRED, True),
        "rested": (FIRED, False),
    },
    "target_is": {
        "shielded": (TARGET_SHIELDED, True),
        "unshielded": (TARGET_SHIELDED, False),
        "crippled": (TARGET_CRIPPLED, True),
        "sound": (TARGET_CRIPPLED, False),
        "still": (TARGET_STILL, True),
        "moving": (TARGET_STILL, False),
    },
    "firer_is": {
        "crippled": (FIRER_CRIPPLED, True),
        "sound": (FIRER_CRIPPLED, False),
        "still": (FIRER_STILL, True),
        "moving": (FIRER_STILL, False),
    },
    "mount_is": {"damaged": (MOUNT_DAMAGED, True), "whole": (MOUNT_DAMAGED, False)},
}
SHIP_STATES = {
    "crippled": "has half of its hull or less",
    "sound": "has over half of its hull",
    "still": "stayed in its hex this turn",
    "moving": "moved this turn",
}
TARGET_STATES = {"shielded": "has shields", "unshielded": "has no shields"} | SHIP_STATES
LAST_TURNS = {
    "same_target": "fired at this target last turn",
    "new_target": "did not fire at this target last turn",
    "fired": "fired last turn",
    "rested": "did not fire last turn",
}
MOUNT_STATES = {"damaged": "has lost a box", "whole": "has lost no box"}


def _labels(states: dict[str, str]) -> dict[str, str]:
    return {"any": "Does not matter"} | {state: words.capitalize() for state, words in states.items()}


class When(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """When.

    The effect applies only while all of these are true.
    """

    bands: Annotated[
        tuple[Band, ...], menu("Range bands", "With none, it applies in all three.", labels=BAND_LABELS, max_length=3)
    ] = ()
    target: Annotated[
        Literal["any", "starship", "small_craft"],
        menu("Kind of target", labels={"any": "Any", "starship": "Starships", "small_craft": "Small craft"}),
    ] = "any"
    last_turn: Annotated[
        Literal["any", "same_target", "new_target", "fired", "rested"],
        menu("The mount, last turn", labels=_labels(LAST_TURNS)),
    ] = "any"
    target_is: Annotated[
        Literal["any", "shielded", "unshielded", "crippled", "sound", "still", "moving"],
        menu("The target ship", "Small craft meet none of these.", labels=_labels(TARGET_STATES), rare=True),
    ] = "any"
    firer_is: Annotated[
        Literal["any", "crippled", "sound", "still", "moving"],
        menu("The firing ship", labels=_labels(SHIP_STATES), rare=True),
    ] = "any"
    mount_is: Annotated[
        Literal["any", "damaged", "whole"],
        menu(
            "The mount's damage",
            "Only a mount of several boxes can fire once hit.",
            labels=_labels(MOUNT_STATES),
            rare=True,
        ),
    ] = "any"

    @property
    def wants(self) -> list[tuple[str, bool]]:
        return [choices[chosen] for field, choices in _WANTS.items() if (chosen := getattr(self, field)) != "any"]

    @property
    def asks(self) -> Facts:
        return frozenset(fact for fact, _ in self.wants)

    def holds(self, band: int, small_craft: bool | None, facts: Facts) -> bool:
        """`small_craft` is None for fire into a hex, which meets no condition on the target."""
        if self.bands and BANDS[band] not in self.bands:
            return False
        if self.target == "small_craft" and not small_craft:
            return False
        if (self.target == "starship" or self.target_is != "any") and small_craft is not False:
            return False
        return all((fact in facts) == wanted for fact, wanted in self.wants)


ALWAYS = When()


def stating(facts: Facts) -> When:
    """The condition that these facts are true. They come from one `When`, so no two share a field."""
    chosen = {
        field: state for field, states in _WANTS.items() for state, (f, true) in states.items() if true and f in facts
    }
    return replace(ALWAYS, **chosen)
