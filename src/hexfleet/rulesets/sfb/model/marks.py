"""The keys of the small tables in which a unit keeps state that only a few rules read. They are stored names.

The base game's are listed here, so that the type checker refuses a slip, or a secret mark among the public ones.
A variant declares its own with `Key`, as does a rule whose key holds a name or a number."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NewType, TypeVar

Key = NewType("Key", str)
KeyT = TypeVar("KeyT", bound=str)

# A clock is a reading of `World.clock`. A flag is 1, or missing.
_UnitMark = Literal[
    "launched",  # the clock at which it was
    "attacked",  # the clock at which it last fired or launched, which gives away a ship behind a weasel
    "hexes",  # moved in this turn, or by a seeker since its launch
    "hexes owed",  # moves that were due while a ship linked to it moved instead
    "het", "tactical", "halted", "speed-changed",  # the clock of the last of each
    "het-bonuses", "breakdowns", "repairs", "internal-hits",  # counts for the whole battle
    "speed-changes", "transporters-used", "raiders-back", "tractors-used",  # counts for this turn
    "braking",  # the clock at which an emergency deceleration stops it
    "braked",  # the speed that it shed to reverse in this turn
    "erratic-turn", "steady-turn", "cloak-turn", "uncloak-turn",  # the turn in which each last began
    "cloaking",  # flag: the device is on
    "fade", "faded",  # how far it has faded, now and before this impulse
    "voided",  # flag: enemies may roll afresh for a lock on it
    "weasel",  # flag: this shuttle is one
    "UIM",  # flag: used in this impulse
    "drone-speed",  # in a scenario where that is bought
    "bombs", "mines",  # left aboard
    "hits-at-start", "crippled-at-start",  # what a ship brought to the battle, which scores nothing
    "armed",  # the clock from which a mine is
]  # fmt: skip
_SecretMark = Literal[
    "plotted",  # flag: play stops when its course runs out
    "closing", "ahead", "opened",  # how the nearest enemy last lay, and the turn in which the range last opened
    "hexes-paid",  # for in this turn
    "disengaging",  # the speed that it must keep up to do so
    "idle",  # flag: it gave nothing to movement, and so has a free turn on the last impulse
    "erratic",  # 1 to start or 0 to stop, after this impulse's fire
    "braking",  # where the energy of an emergency stop goes: one less than a key of `BRAKING_USES`
    "tactical", "warp-tacticals",  # the clock of its last by warp power, and how many in this turn
    "impulse-spent",  # flag: its impulse engines have moved or turned it in this turn
    "cold",  # flag: its phasers are yet to be warmed
    "plasma", "shotgun",  # the clock of its last launch of any torpedo, and of a shotgun
    "warhead",  # of a suicide shuttle
    "released",  # flag: the seeker guides itself
]  # fmt: skip
_MountMark = Literal[
    "UIM", "silent",  # a disruptor: a flag that it used its UIM in this impulse, and the clock at which it recovers
    "rises", "ends", "dropped", "radius", "strength",  # a sphere: three clocks, and its figures while it is up
    "turn", "launches", "next", "used",  # a rack: its launches in that turn, its next clock, and a flag not to reload
    "rounds",  # used, by a weapon that has limited ammunition
]  # fmt: skip
# What energy is set aside for.
_Fund = Literal[
    "het", "tactical", "impulse-tactical", "erratic", "fire-control", "cloak", "reinforce", "transporter", "tractor",
    "negative-tractor",
]  # fmt: skip
# Why a unit is restricted.
_Cause = Literal[
    "halt", "stalled", "shaken", "erratic", "held", "uncontrolled", "prize", "fire-control", "cloak", "cloaked",
    "fire_delay", "seeker_delay",
]  # fmt: skip
# Where natural or lent ECM comes from.
_EwSource = Literal["crew", "erratic", "weasel"]

if TYPE_CHECKING:
    UnitMark = _UnitMark | Key
    SecretMark = _SecretMark | Key
    MountMark = _MountMark | Key
    Fund = _Fund | Key
    Cause = _Cause | Key
    EwSource = _EwSource | Key
else:
    # msgspec cannot read a union of two kinds of string.
    UnitMark = SecretMark = MountMark = Fund = Cause = EwSource = str


def with_prefix(marks: Mapping[KeyT, int], prefix: str) -> dict[str, int]:
    """The marks whose keys start so, each by the rest of its key."""
    return {key.removeprefix(prefix): value for key, value in marks.items() if key.startswith(prefix)}
