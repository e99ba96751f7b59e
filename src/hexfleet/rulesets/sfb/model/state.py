"""All that changes in a battle. What an enemy may not know is in a `Secret`, `SeatOrders` or a `VariantState`."""

import random
from typing import ClassVar, Generic, Literal, Self, TypeVar, cast

from msgspec import Struct, field

from hexfleet.authoring import Hex
from hexfleet.rulesets.sfb.model.marks import Cause, EwSource, Fund, MountMark, SecretMark, UnitMark

# Energy is counted in sixtieths of a point, so that thirds, quarters and fifths add up exactly.
POINT = 60
IMPULSES = 32
# Readings of `World.clock`.
NEVER = -1000
FOREVER = 10**6
HEADINGS = "ABCDEF"
# With a class of craft, the mark that counts those destroyed in a ship's bay.
WRECKED = "wrecked "

# An energy form as it is filled in: a value for the key of each line.
Plan = dict[str, int | str]
# How watches, targeting and victory treat a unit.
Role = Literal["ship", "craft", "seeker", "mine"]
# What a unit can be kept from doing. Without "time" it has no energy form, no activities and no end of turn.
Activity = Literal[
    "move", "het", "tactical", "erratic", "speed", "fire", "seekers", "guide", "lock", "eccm", "tractor", "transporter",
    "shuttles", "weasel", "mines", "esg", "time",
]  # fmt: skip


def energy(points: float) -> int:
    return round(points * POINT)


def points(amount: int) -> str:
    return f"{round(amount / POINT, 2):g}"


class Load(Struct, frozen=True, omit_defaults=True):
    """What is in a weapon or a shuttle."""

    mode: str = ""
    turns: int = 0
    energy: int = 0
    ready: bool = False
    # Free energy from the weapon status, good for the first turn.
    bonus: int = 0
    ammo: tuple[str, ...] = ()
    spare: tuple[str, ...] = ()
    # The most rounds that it holds, where that depends on the ship.
    room: int = 0


class Mount(Struct):
    """What everyone knows of a weapon."""

    lost: int | None = None
    fired: int = NEVER
    shots: int = 0
    marks: dict[MountMark, int] = {}


class Restriction(Struct, frozen=True):
    """Something that keeps a unit from the named activities until the clock reaches `until`."""

    activities: tuple[str, ...]
    until: int
    reason: str
    rule: str


class Secret(Struct, omit_defaults=True):
    """The part of a unit that only its own seat sees."""

    loads: list[Load] = []
    # One for each of `Unit.craft`.
    bay: list[Load] = []
    battery: int = 0
    # How much of the batteries' charge came from each kind of engine in this turn. See `units.reserve`.
    warp_reserve: int = 0
    impulse_reserve: int = 0
    capacitor: int = 0
    # Energy set aside this turn, by purpose.
    funds: dict[Fund, int] = {}
    plan: Plan = {}
    course: list[str] = []
    # How it is steered once the course runs out, and the unit that it then pursues or evades.
    pilot: str = ""
    mark: str = ""
    # A seeker's quarry, and what it really is.
    target: str = ""
    payload: str = ""
    marks: dict[SecretMark, int] = {}


class Unit(Struct, kw_only=True):
    # Also its name in the log.
    id: str
    seat: str
    # The seat that it began with, which differs after a capture.
    owner: str
    design: str
    # The unit that launched it, or that guides it.
    parent: str = ""
    at: Hex
    facing: int
    came_from: Hex
    moved_at: int = NEVER
    # Its place in the order of all moves, which tells who entered a shared hex last.
    move_number: int = 0
    speed: int = 0
    # The speed that it paid for, which a tractor beam may cut.
    paid_speed: int = 0
    reverse: bool = False
    # The hexes that it has gone since it last turned, and whether its last move was a sideslip.
    straight: int = 9
    slipped: bool = False
    boxes: dict[str, int] = {}
    shields: list[int] = []
    # The boxes of each shield that have power, and when each was dropped (None while it is up).
    powered: list[int] = []
    dropped: list[int | None] = []
    mounts: list[Mount] = []
    # The fittings of its weapons that are out of action, such as a UIM.
    broken: tuple[str, ...] = ()
    craft: list[str] = []
    # Points taken by a unit that has no boxes; internal hits taken by one that has.
    damage: int = 0
    crippled: bool = False
    crew: int = 0
    marines: int = 0
    boarders: dict[str, int] = {}
    ecm: int = 0
    eccm: int = 0
    # Natural ECM, and lent ECM and ECCM, each by its source.
    jamming: dict[EwSource, int] = {}
    borrowed: dict[EwSource, tuple[int, int]] = {}
    locked: bool = True
    # Cloaked units on which it has no lock.
    lost_locks: list[str] = []
    # What it may not do for now. See `units.restrict`.
    bars: dict[Cause, Restriction] = {}
    marks: dict[UnitMark, int] = {}
    # Set when it is to leave the map, or has.
    fate: str = ""
    secret: Secret = field(default_factory=Secret)


class Hit(Struct, omit_defaults=True):
    """Damage that has been scored and not yet applied."""

    target: str
    amount: int
    weapon: str
    # The seat that scored it, if any did.
    seat: str = ""
    side: int = 0
    # Where it came from, in degrees from the target's bow.
    bearing: int | None = None
    # "" for one side; otherwise "even", "weakest" or "inside".
    spread: str = ""
    # Hits of a lower wave are applied first.
    wave: int = 1
    # Whether it weakens plasma.
    phaser: bool = False
    # Whether what the defences do not stop is lost.
    shields_only: bool = False


class Volley(Struct):
    """The hits that strike one side of a unit together. Each defence takes what it stops out of `points`."""

    target: str
    hits: list[Hit]
    points: list[int]
    spread: str = ""
    # Reserve power that the owner has chosen to put in its way. None leaves that to the standing order.
    reserve: int | None = None
    # What stopped how much, for the log.
    stopped: dict[str, int] = {}


class Link(Struct):
    """A tractor beam."""

    holder: str
    held: str
    strength: int


class Act(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Takes up the offer `do` of a decision."""

    unit: str
    do: str
    option: str = ""
    target: str = ""


# msgspec leaves out a default only if it is the very same object, so a structure with a default such as "standard"
# must not omit defaults: its JSON, and so the record's hash, would differ after a reload.
class Shot(Struct, frozen=True, forbid_unknown_fields=True):
    unit: str
    mount: int
    target: str
    mode: str = "standard"


class Watch(Struct, frozen=True, forbid_unknown_fields=True):
    """What makes play stop for a seat."""

    ranges: tuple[int, ...] = (15, 8, 4, 1)
    # These three apply within the longest of `ranges`.
    opening: bool = True
    arc: bool = False
    last_impulse: bool = True
    seekers: int = 0
    launch: bool = True
    hit: bool = True
    plot_end: bool = True
    every_hex: bool = False


class Standing(Struct, frozen=True, forbid_unknown_fields=True):
    """What a seat's crews do unasked."""

    defence: Literal["off", "light", "drones", "all"] = "drones"
    boxes: Literal["cheapest", "spent", "ask"] = "cheapest"
    reserve: Literal["never", "internals", "always", "ask"] = "internals"
    resist_tractors: bool = True


class SeatOrders(Struct):
    """A seat's own orders. `World.bridges` holds one for each seat."""

    watch: Watch = Watch()
    standing: Standing = Standing()
    # An impulse of this turn on which to stop, whatever happens.
    until: int = 0
    # Why it is about to be asked.
    reasons: list[str] = []
    acts: list[Act] = []
    fire: list[Shot] = []


class VariantState(Struct, tag_field="annex"):
    """State that a module keeps in `World.annexes`, under the explicit `tag` that each subclass gives."""

    # Whether it belongs to what is on the map, and goes when a scenario clears that.
    on_map: ClassVar[bool] = False

    @classmethod
    def of(cls, world: "World") -> Self | None:
        return cast("Self | None", world.annexes.get(str(cls.__struct_config__.tag)))

    @classmethod
    def take_from(cls, world: "World") -> Self | None:
        return cast("Self | None", world.annexes.pop(str(cls.__struct_config__.tag), None))

    def put_in(self, world: "World") -> Self:
        world.annexes[str(self.__struct_config__.tag)] = self
        return self

    def seen_by(self, seat: str | None) -> Self:
        """A copy without what the seat may not know."""
        return self

    def guess(self, seat: str | None, rng: random.Random) -> None:
        """Fill in what `seen_by` left out."""


class FinalScores(VariantState, tag="tally"):
    """The victory points with which a battle ended."""

    scores: dict[str, float] = {}


VariantStateT = TypeVar("VariantStateT")


class Battlefield(Struct, Generic[VariantStateT]):
    turn: int = 0
    impulse: int = 0
    # Impulses since the battle began.
    clock: int = 0
    # False from the start of a turn until its energy forms take effect.
    powered: bool = False
    units: dict[str, Unit] = {}
    # Ships and fighters that have left the map, each with its fate.
    gone: list[Unit] = []
    bridges: dict[str, SeatOrders] = {}
    links: list[Link] = []
    hits: list[Hit] = []
    # The groups that have yet to move in this impulse.
    unmoved: list[list[str]] = []
    moves: int = 0
    # How many of each name have been launched.
    serials: dict[str, int] = {}
    # Steps that are not in the log yet, each as (q, r, facing, impulse), and the last impulse that is.
    trails: dict[str, list[tuple[int, int, int, int]]] = {}
    logged: int = 0
    annexes: dict[str, VariantStateT] = {}


World = Battlefield[VariantState]
