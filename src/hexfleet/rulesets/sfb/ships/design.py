"""A ship design, as its file gives it."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Count = Annotated[int, Meta(ge=0, le=999)]

WARP = ("left-warp", "centre-warp", "right-warp")
# In one scenario.
MOST_DESIGNS = 300
# The most mounts in one line of weapons.
MOST_OF_A_LINE = 40
GUNBOAT_SIZE = 5
CONTROL = ("bridge", "flag", "emergency", "auxiliary")


class WeaponSpec(Struct, omit_defaults=True):
    type: Name
    count: Annotated[int, Meta(ge=1, le=MOST_OF_A_LINE)] = 1
    arc: str | int = "360"
    # Its longest range, where that depends on the ship.
    range: Count = 0
    load: Annotated[list[str], Meta(max_length=48)] = []
    fittings: Annotated[list[str], Meta(max_length=8)] = []
    # Whether house rules define it, so that the design can be read before they are known.
    invented: bool = False


class Design(Struct, kw_only=True, omit_defaults=True):
    name: Name
    faction: Annotated[str, Meta(max_length=60)] = ""
    role: Annotated[str, Meta(max_length=60)] = ""
    notes: Annotated[str, Meta(max_length=2000)] = ""
    provenance: Literal["published", "reconstructed", "stand-in", "house-rule"] = "house-rule"
    # The modules whose parts it needs, beyond the base game.
    modules: Annotated[list[str], Meta(max_length=20)] = []
    kind: str = "ship"
    silhouette: str = ""
    year: Count = 0
    bpv: Annotated[int, Meta(ge=0, le=9999)] = 0
    size_class: Annotated[int, Meta(ge=1, le=7)] = 3
    # A number, or a fraction such as "2/3".
    move_cost: float | str = 1.0
    turn_category: str = "D"
    # The lowest roll on which it breaks down.
    breakdown: Annotated[int, Meta(ge=1, le=7)] = 5
    nimble: bool = False
    explosion: Count = 0
    crew: Count = 0
    boarding_parties: Count = 0
    # Small craft have these two in place of engines and boxes.
    speed: Annotated[int, Meta(ge=0, le=32)] = 0
    toughness: Count = 0
    # How many seekers it guides, if that is not set by its sensors.
    channels: Count | None = None
    drone_speed: Literal["slow", "medium", "fast"] = "slow"
    shields: list[Count] = []
    # In the order that damage meets them. Left out, they are those of its kind.
    defences: list[str] | None = None
    tags: Annotated[list[Name], Meta(max_length=20)] = []
    weapons: Annotated[list[WeaponSpec], Meta(max_length=60)] = []
    boxes: dict[str, Count] = {}
    tracks: dict[str, list[Count]] = {}
    # Systems beyond those of its kind, each with its figure, such as the cost of a cloak.
    systems: dict[str, Count | list[Count]] = {}
    craft: dict[str, Count] = {}

    @property
    def is_ship(self) -> bool:
        """Anything smaller, such as a shuttle or a fighter, is carried and not fielded."""
        return self.size_class <= 5

    def energy_per_hex(self) -> float:
        return float(Fraction(str(self.move_cost).replace(" ", "")))

    def armament(self) -> str:
        counts: dict[str, int] = {}
        for spec in self.weapons:
            counts[spec.type] = counts.get(spec.type, 0) + spec.count
        return ", ".join(f"{count} {weapon}" for weapon, count in counts.items())

    def carries(self, weapon: str) -> bool:
        return any(spec.type == weapon for spec in self.weapons)

    def figure(self, system: str) -> int:
        value = self.systems.get(system, 0)
        return max(value, default=0) if isinstance(value, list) else value


def title(key: str) -> str:
    """A box or a track as people write it."""
    return key.replace("-", " ")
