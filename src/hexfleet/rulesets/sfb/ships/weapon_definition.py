"""The vocabulary in which a weapon is written as data. The rule workshop builds its menus from these titles.

A stored definition leaves out its defaults, so none of them may ever change."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hexfleet.authoring import Invention, menu

STANDARD, OVERLOAD = "standard", "overload"
MOST_ARMING_TURNS = 3
MOST_COLUMNS = 16
MOST_MODES = 4
MOST_DAMAGE = 200
LONGEST_RANGE = 100

Energy = Annotated[float, Meta(ge=0, le=30)]
Range = Annotated[int, Meta(ge=0, le=LONGEST_RANGE)]
Points = Annotated[int, Meta(ge=0, le=MOST_DAMAGE)]

Strike = Literal["facing", "weakest", "weakest-early", "even", "inside", "shields"]
STRIKES = {
    "facing": "The facing shield",
    "weakest": "The weakest shields, after other fire",
    "weakest-early": "The weakest shields, before other fire",
    "even": "All six shields, evenly",
    "inside": "The inside, past every defence",
    "shields": "The facing shield, and never the inside",
}
_ROLLS = {
    "hit": "One die to hit, as a photon",
    "hit-2d6": "Two dice to hit, as a hellbore",
    "grid": "One die on a grid of damage, as a phaser",
    "none": "No roll, for a seeking weapon",
}
_SOURCES = {
    "turns": "On the energy form, over one to three turns",
    "capacitor": "From the phaser capacitor, shot by shot",
    "store": "From a capacitor of its own, shot by shot",
    "none": "It needs no energy",
}
_HOLDINGS = {
    "lost": "The load is lost at the end of the turn",
    "held": "It can be held",
    "rolling": "Its last turn of arming is paid again",
}
_IN_TURNS = {"source": ["turns"]}


class Part(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Chart(Part, frozen=True, kw_only=True):
    roll: Annotated[Literal["hit", "hit-2d6", "grid", "none"], menu("Roll", labels=_ROLLS)] = "hit"
    bands: Annotated[
        tuple[Range, ...],
        menu(
            "Last range of each column",
            "With 1, 4, 8 the columns are 0–1, 2–4 and 5–8. For a seeking weapon they are the hexes flown.",
            min_length=1,
            max_length=MOST_COLUMNS,
        ),
    ] = (2, 4, 8, 15)
    hit: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=12)], ...],
        menu(
            "Hits on up to",
            "The highest roll that hits, in each column. 0 never hits.",
            when={"roll": ["hit", "hit-2d6"]},
            max_length=MOST_COLUMNS,
        ),
    ] = ()
    damage: Annotated[
        tuple[Points, ...],
        menu(
            "Damage",
            "Of a hit, or of a warhead. Give a number for each column, or one for them all.",
            when={"roll": ["hit", "hit-2d6", "none"]},
            max_length=MOST_COLUMNS,
        ),
    ] = ()
    grid: Annotated[
        tuple[Annotated[tuple[Points, ...], Meta(max_length=MOST_COLUMNS)], ...],
        menu(
            "Damage by die",
            "Six rows, for the die from 1 to 6, with a number for each column.",
            when={"roll": ["grid"]},
            max_length=6,
        ),
    ] = ()

    @property
    def dice(self) -> int:
        return 2 if self.roll == "hit-2d6" else 1

    def damage_row(self) -> tuple[int, ...]:
        return self.damage * len(self.bands) if len(self.damage) == 1 else self.damage


class Mode(Part, frozen=True, kw_only=True):
    name: Annotated[str, menu("Name of the mode", "Such as overload or proximity.", min_length=1, max_length=20)]
    percent: Annotated[int, menu("Damage, per cent", "Of the chart's, rounded down.", ge=1, le=500)] = 100
    most_range: Annotated[int, menu("Longest true range", "Printed overloads reach 8.", ge=0, le=100)] | None = None
    least_range: Annotated[Range, menu("Least range", rare=True)] = 0
    strikes: Annotated[
        Literal["same", Strike], menu("It strikes", labels={"same": "As the weapon does", **STRIKES})
    ] = "same"
    chart: Annotated[Chart, menu("A chart of its own", "In place of the weapon's.")] | None = None
    feedback: Annotated[Points, menu("Feedback", "What a close hit does to the firer's facing shield.", rare=True)] = 0
    feedback_range: Annotated[Range, menu("Feedback out to range", rare=True)] = 0
    burns_out: Annotated[bool, menu("It destroys the weapon", "As a suicide overload does.", rare=True)] = False
    internals: Annotated[int, menu("Internal hits on the firer", when={"burns_out": [True]}, ge=0, le=20)] = 0


class ArmedMode(Mode, frozen=True, kw_only=True):
    """Way to arm it."""

    extra: Annotated[
        Energy,
        menu(
            "Extra energy",
            "Paid on the last turn of arming, while it is held, or from the batteries, and never taken back. "
            "With none, the mode is a setting that each energy form can change.",
        ),
    ] = 0
    hold: Annotated[float, menu("Energy to hold", "Left empty, this mode cannot be held.", ge=0, le=30)] | None = None


class FiringMode(Mode, frozen=True, kw_only=True):
    """Way to fire it."""

    energy: (
        Annotated[float, menu("Energy of a shot", "From the phaser capacitor, in place of the usual.", ge=0, le=30)]
        | None
    ) = None


class Overload(Part, frozen=True, kw_only=True):
    most_energy: Annotated[
        float, menu("Energy of a full overload", "In all, with the standard arming.", ge=0.5, le=30)
    ] = 8
    most_damage: Annotated[
        int, menu("Damage of a full overload", "A lesser one does its share by energy.", ge=1, le=MOST_DAMAGE)
    ] = 16
    most_range: Annotated[Range, menu("Longest true range")] = 8
    warheads: Annotated[
        tuple[Points, ...],
        menu(
            "For warheads up to",
            "The next two lists have a number for each of these, and their last serves any larger warhead.",
            min_length=1,
            max_length=MOST_COLUMNS,
        ),
    ] = (16,)
    hold: Annotated[tuple[Energy, ...], menu("Energy to hold", min_length=1, max_length=MOST_COLUMNS)] = (2,)
    feedback: Annotated[
        tuple[Points, ...],
        menu("Feedback", "What a close hit does to the firer's facing shield.", min_length=1, max_length=MOST_COLUMNS),
    ] = (0,)
    feedback_range: Annotated[Range, menu("Feedback out to range", rare=True)] = 1
    free_energy: Annotated[
        Energy, menu("Free energy", "Toward an overload in turn 1, at weapon status III.", rare=True)
    ] = 0


class FastLoad(Part, frozen=True, kw_only=True):
    most_range: Annotated[Range, menu("Longest true range", "In the turn in which it is loaded.")] = 15
    most_energy: Annotated[
        Energy, menu("Most energy with an overload", "For a weapon with a graded overload. 0 allows none.")
    ] = 0


class Power(Part, frozen=True, kw_only=True):
    source: Annotated[Literal["turns", "capacitor", "store", "none"], menu("It is armed", labels=_SOURCES)] = "turns"
    energy: Annotated[
        tuple[Energy, ...],
        menu(
            "Energy",
            "A number for each turn of arming, or one for a shot from a capacitor.",
            when={"source": ["turns", "capacitor", "store"]},
            min_length=1,
            max_length=MOST_ARMING_TURNS,
        ),
    ] = (2,)
    store: Annotated[int, menu("Size of its own capacitor", when={"source": ["store"]}, ge=0, le=32)] = 0
    warp: Annotated[bool, menu("It needs warp power", "Any power can hold it.", when=_IN_TURNS)] = False
    holding: Annotated[
        Literal["lost", "held", "rolling"], menu("If it is not fired", labels=_HOLDINGS, when=_IN_TURNS)
    ] = "lost"
    hold: Annotated[Energy, menu("Energy to hold", when={"holding": ["held"]})] = 0
    cooling: Annotated[
        int, menu("Turns of cooling", "After the turn in which it fires.", when=_IN_TURNS, ge=0, le=3)
    ] = 0
    overload: (
        Annotated[
            Overload,
            menu("Graded overload", "As a photon's: each half point more adds to the warhead.", when=_IN_TURNS),
        ]
        | None
    ) = None
    fast_load: (
        Annotated[FastLoad, menu("Fast load", "All its arming can be paid in one turn.", when=_IN_TURNS)] | None
    ) = None


class Rate(Part, frozen=True, kw_only=True):
    shots: Annotated[int, menu("Shots a turn", ge=1, le=12)] = 1
    together: Annotated[bool, menu("A turn's shots need no gap", "As a gatling phaser's.")] = False
    gap: Annotated[int, menu("Impulses between shots", "Most printed weapons wait 8.", ge=0, le=96)] = 8
    ammunition: Annotated[int, menu("Ammunition", "Its shots in one battle. 0 is no limit.", ge=0, le=99)] = 0


class Seeker(Part, frozen=True, kw_only=True):
    body: Annotated[
        Literal["plasma", "drone"],
        menu(
            "In flight it is",
            "Anti-drones, tractor beams and spheres work against a drone, and not against plasma.",
            labels={"plasma": "Like plasma: only phasers weaken it", "drone": "Like a drone: any weapon can kill it"},
        ),
    ] = "plasma"
    speed: Annotated[int, menu("Speed", ge=1, le=32)] = 32
    turns: Annotated[int, menu("Endurance, in turns", "It also ends with its chart's last column.", ge=1, le=25)] = 1
    toughness: Annotated[
        int, menu("Toughness", "The damage that kills a drone, or that takes 1 off a plasma warhead.", ge=1, le=50)
    ] = 2
    guided: Annotated[bool, menu("It needs a control channel", "If not, it guides itself.")] = False
    eccm: Annotated[int, menu("ECCM of its own", ge=0, le=9)] = 0


class WeaponDefinition(Invention, frozen=True, kw_only=True):
    kind = "weapon"
    kind_title = "Weapon"
    kind_summary = "A direct-fire or seeking weapon, which any ship can then mount."
    price_field = "points"

    seeker: (
        Annotated[Seeker, menu("Seeking weapon", "It is launched, and flies to its target. If not, it is direct fire.")]
        | None
    ) = None
    power: Annotated[Power, menu("Arming and holding", section="Energy")] = Power()
    rate: Annotated[Rate, menu("Rate of fire")] = Rate()
    chart: Annotated[Chart, menu("Chart", section="Damage")] = Chart()
    strikes: Annotated[Strike, menu("Its damage strikes", labels=STRIKES)] = "facing"
    least_range: Annotated[Range, menu("Least range", "Of a standard load. Another way to arm it has its own.")] = 0
    armed_modes: Annotated[
        tuple[ArmedMode, ...],
        menu(
            "Other ways to arm it",
            "Chosen on the energy form, as an overload or a proximity fuse is.",
            section="Modes",
            max_length=MOST_MODES,
        ),
    ] = ()
    firing_modes: Annotated[
        tuple[FiringMode, ...],
        menu("Other ways to fire it", "Chosen as it fires, as a phaser's low power is.", max_length=MOST_MODES),
    ] = ()
    hit_as: Annotated[
        Literal["phaser", "torpedo", "drone"],
        menu(
            "It is destroyed by",
            "Its entry on the damage allocation chart. One that phaser hits destroy counts as a phaser in every way.",
            labels={"torpedo": "Torpedo hits", "phaser": "Phaser hits", "drone": "Drone hits"},
            section="On a ship",
        ),
    ] = "torpedo"
    guards: Annotated[
        Literal["never", "drones", "light"],
        menu(
            "It fires unasked at seeking weapons",
            "Under the ship's standing order.",
            labels={"never": "Never", "drones": "With the phasers", "light": "With the light weapons"},
        ),
    ] = "never"
    repair: Annotated[int, menu("Cost to repair", "Also its rank when a hit takes the best weapon.", ge=1, le=50)] = 8
    points: Annotated[
        float, menu("BPV of one mount", "A stand-in. With 0, it is estimated from its damage.", ge=0, le=200)
    ] = 0
    year: Annotated[int, menu("First year", "A ship of an earlier year cannot mount it.", rare=True, ge=0, le=999)] = 0
    smallest: Annotated[
        int, menu("Smallest size class", "3 is a cruiser, 4 a destroyer and 6 a fighter.", rare=True, ge=1, le=6)
    ] = 6

    @property
    def modes(self) -> tuple[Mode, ...]:
        return (*self.armed_modes, *self.firing_modes)


def way_name(weapon: str, *modes: str) -> str:
    """A weapon in some of its modes, as in "overloaded direct hellbore" or "phaser-1 as phaser-3"."""
    after = [mode for mode in modes if mode.startswith("as ")]
    before = ["overloaded" if mode == OVERLOAD else mode for mode in modes if mode not in (STANDARD, *after)]
    return " ".join([*before, weapon, *after])
