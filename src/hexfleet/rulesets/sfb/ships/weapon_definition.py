"""The vocabulary in which a weapon is written as data. The rule workshop builds its menus from these titles."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

STANDARD, OVERLOAD = "standard", "overload"
MOST_ARMING_TURNS = 3
MOST_COLUMNS = 16
MOST_MODES = 4
MOST_DAMAGE = 200
LONGEST_RANGE = 100


def _about(title: str, help: str = "", choices: dict[str, str] | None = None) -> Meta:
    return Meta(title=title, description=help or None, extra_json_schema={"choices": choices} if choices else None)


Energy = Annotated[float, Meta(ge=0, le=30)]
Range = Annotated[int, Meta(ge=0, le=LONGEST_RANGE)]
Points = Annotated[int, Meta(ge=0, le=MOST_DAMAGE)]
ModeName = Annotated[str, Meta(min_length=1, max_length=20)]

HitAs = Literal["phaser", "torpedo", "drone"]
Strike = Literal["facing", "weakest", "weakest-early", "even", "inside", "shields"]
STRIKES = {
    "facing": "The facing shield",
    "weakest": "The weakest shields, after other fire",
    "weakest-early": "The weakest shields, before other fire",
    "even": "All six shields, evenly",
    "inside": "The inside, past every defence",
    "shields": "The facing shield, and never the inside",
}


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Chart(Part, frozen=True, kw_only=True):
    roll: Annotated[
        Literal["hit", "hit-2d6", "grid", "none"],
        _about(
            "Roll",
            "A seeking weapon makes no roll: its damage is its warhead, by the hexes that it has flown.",
            {
                "hit": "One die to hit, as a photon",
                "hit-2d6": "Two dice to hit, as a hellbore",
                "grid": "One die on a grid of damage, as a phaser",
                "none": "No roll, for a seeking weapon",
            },
        ),
    ] = "hit"
    bands: Annotated[
        tuple[Range, ...],
        Meta(min_length=1, max_length=MOST_COLUMNS),
        _about("Last range of each column", "Rising. With 1, 4, 8 the columns are 0–1, 2–4 and 5–8."),
    ] = (2, 4, 8, 15)
    hit: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=12)], ...],
        Meta(max_length=MOST_COLUMNS),
        _about("Hits on up to", "For a roll to hit: the highest roll that hits in each column. 0 never hits."),
    ] = ()
    damage: Annotated[
        tuple[Points, ...],
        Meta(max_length=MOST_COLUMNS),
        _about("Damage", "Of a hit, or of a seeking weapon's warhead: a number for each column, or one for them all."),
    ] = ()
    grid: Annotated[
        tuple[Annotated[tuple[Points, ...], Meta(max_length=MOST_COLUMNS)], ...],
        Meta(max_length=6),
        _about("Grid", "For a roll on a grid: six rows, for the die from 1 to 6, with the damage in each column."),
    ] = ()

    @property
    def dice(self) -> int:
        return 2 if self.roll == "hit-2d6" else 1

    def damage_row(self) -> tuple[int, ...]:
        return self.damage * len(self.bands) if len(self.damage) == 1 else self.damage


class Mode(Part, frozen=True, kw_only=True):
    """What a way of arming or of firing changes."""

    name: Annotated[ModeName, _about("Name", "Such as overload or proximity.")]
    percent: Annotated[int, Meta(ge=1, le=500), _about("Damage, per cent", "Of the chart's, rounded down.")] = 100
    chart: Annotated[Chart | None, _about("A chart of its own", "In place of the weapon's.")] = None
    strikes: Annotated[Literal["same", Strike], _about("Strikes", "", {"same": "As the weapon does", **STRIKES})] = (
        "same"
    )
    least_range: Annotated[Range, _about("Least range")] = 0
    most_range: Annotated[Range | None, _about("Longest true range", "Printed overloads reach 8.")] = None
    feedback: Annotated[Points, _about("Feedback", "What a close hit does to the firer's facing shield.")] = 0
    feedback_range: Annotated[Range, _about("Feedback out to range")] = 0
    burns_out: Annotated[bool, _about("Destroys the weapon", "As a suicide overload does, hit or miss.")] = False
    internals: Annotated[
        int, Meta(ge=0, le=20), _about("Internal hits on the firer", "Added when it destroys the weapon.")
    ] = 0


class ArmedMode(Mode, frozen=True, kw_only=True):
    extra: Annotated[
        Energy,
        _about(
            "Extra energy",
            "Paid on the last turn of arming, while it is held, or from the batteries, and never taken back. "
            "With none, the mode is a setting that each energy form can change.",
        ),
    ] = 0
    hold: Annotated[Energy | None, _about("Energy to hold", "Left out, this mode cannot be held.")] = None


class FiringMode(Mode, frozen=True, kw_only=True):
    energy: Annotated[
        Energy | None, _about("Energy of a shot", "From the phaser capacitor, in place of the usual.")
    ] = None


class Overload(Part, frozen=True, kw_only=True):
    """A photon's overload: each half point of energy over the standard load makes a larger warhead."""

    most_energy: Annotated[
        float, Meta(ge=0.5, le=30), _about("Energy of a full overload", "In all, with the standard arming.")
    ] = 8
    most_damage: Annotated[
        int,
        Meta(ge=1, le=MOST_DAMAGE),
        _about("Damage of a full overload", "A lesser one does its share by energy, rounded down."),
    ] = 16
    most_range: Annotated[Range, _about("Longest true range")] = 8
    free_energy: Annotated[Energy, _about("Free energy", "Toward an overload in turn 1, at weapon status III.")] = 0
    warheads: Annotated[
        tuple[Points, ...],
        Meta(min_length=1, max_length=MOST_COLUMNS),
        _about("Warheads up to", "Rising. The next two lists have a number for each, and the last serves any larger."),
    ] = (16,)
    hold: Annotated[tuple[Energy, ...], Meta(min_length=1, max_length=MOST_COLUMNS), _about("Energy to hold")] = (2,)
    feedback: Annotated[
        tuple[Points, ...],
        Meta(min_length=1, max_length=MOST_COLUMNS),
        _about("Feedback", "What a close hit does to the firer's facing shield."),
    ] = (0,)
    feedback_range: Annotated[Range, _about("Feedback out to range")] = 1


class FastLoad(Part, frozen=True, kw_only=True):
    most_range: Annotated[Range, _about("Longest true range", "In the turn in which it is loaded.")] = 15
    most_energy: Annotated[
        Energy, _about("Most energy with an overload", "For a weapon with a graded overload. 0 allows none.")
    ] = 0


class Power(Part, frozen=True, kw_only=True):
    source: Annotated[
        Literal["turns", "capacitor", "store", "none"],
        _about(
            "Armed",
            "",
            {
                "turns": "On the energy form, over one to three turns",
                "capacitor": "From the phaser capacitor, shot by shot",
                "store": "From a capacitor of its own, shot by shot",
                "none": "It needs no energy",
            },
        ),
    ] = "turns"
    energy: Annotated[
        tuple[Energy, ...],
        Meta(max_length=MOST_ARMING_TURNS),
        _about("Energy", "For each turn of arming, or one number for a shot from a capacitor."),
    ] = (2,)
    warp: Annotated[bool, _about("Needs warp power", "For arming and overloading. Any power holds it.")] = False
    store: Annotated[int, Meta(ge=0, le=32), _about("Size of its own capacitor")] = 0
    holding: Annotated[
        Literal["lost", "held", "rolling"],
        _about(
            "If it is armed and not fired",
            "",
            {
                "lost": "The load is lost at the end of the turn",
                "held": "It can be held",
                "rolling": "Its last turn of arming is paid again",
            },
        ),
    ] = "lost"
    hold: Annotated[Energy, _about("Energy to hold")] = 0
    cooling: Annotated[
        int, Meta(ge=0, le=3), _about("Turns of cooling", "After the turn in which it fires, before it can be armed.")
    ] = 0
    overload: Annotated[
        Overload | None, _about("Graded overload", "As a photon's: any extra energy, on any turn of arming.")
    ] = None
    fast_load: Annotated[FastLoad | None, _about("Fast load", "Every turn's arming can be paid in one turn.")] = None


class Rate(Part, frozen=True, kw_only=True):
    shots: Annotated[int, Meta(ge=1, le=12), _about("Shots a turn")] = 1
    together: Annotated[bool, _about("A turn's shots need no gap", "As a gatling phaser's.")] = False
    gap: Annotated[int, Meta(ge=0, le=96), _about("Impulses between shots", "Printed weapons wait 8.")] = 8
    ammunition: Annotated[int, Meta(ge=0, le=99), _about("Ammunition", "Its shots in a battle. 0 is no limit.")] = 0


class Seeker(Part, frozen=True, kw_only=True):
    body: Annotated[
        Literal["plasma", "drone"],
        _about(
            "In flight it is",
            "Anti-drones, tractor beams and spheres work against a drone, and not against plasma.",
            {"plasma": "Like plasma: only phasers weaken it", "drone": "Like a drone: any weapon can destroy it"},
        ),
    ] = "plasma"
    speed: Annotated[int, Meta(ge=1, le=32), _about("Speed")] = 32
    turns: Annotated[
        int, Meta(ge=1, le=25), _about("Endurance, in turns", "It also ends with the last column of its chart.")
    ] = 1
    toughness: Annotated[
        int,
        Meta(ge=1, le=50),
        _about("Toughness", "The damage that destroys a drone, or the phaser damage that takes 1 off plasma."),
    ] = 2
    guided: Annotated[bool, _about("Needs a control channel", "If not, it guides itself.")] = False
    eccm: Annotated[int, Meta(ge=0, le=9), _about("ECCM of its own")] = 0


class WeaponDefinition(Part, frozen=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=30), _about("Name", "As a ship's file will list it.")]
    notes: Annotated[str, Meta(max_length=1000), _about("Notes", "Shown with its rule.")] = ""
    seeker: Annotated[
        Seeker | None, _about("Seeking weapon", "It is launched and flies to its target. If not, it is direct fire.")
    ] = None
    power: Annotated[Power, _about("Arming and holding")] = Power()
    rate: Annotated[Rate, _about("Rate of fire")] = Rate()
    chart: Annotated[Chart, _about("Chart")] = Chart(hit=(5, 4, 3, 2), damage=(6,))
    least_range: Annotated[Range, _about("Least range", "Of a standard shot. Each mode has its own.")] = 0
    strikes: Annotated[Strike, _about("Its damage strikes", "", STRIKES)] = "facing"
    armed_modes: Annotated[
        tuple[ArmedMode, ...],
        Meta(max_length=MOST_MODES),
        _about("Other ways to arm it", "Chosen on the energy form, as an overload or a proximity fuse is."),
    ] = ()
    firing_modes: Annotated[
        tuple[FiringMode, ...],
        Meta(max_length=MOST_MODES),
        _about("Other ways to fire it", "Chosen as it fires, as a phaser's low power is."),
    ] = ()
    guards: Annotated[
        Literal["never", "drones", "light"],
        _about(
            "Fires unasked at seeking weapons",
            "Under the ship's standing order.",
            {"never": "Never", "drones": "With the phasers", "light": "With the light weapons, and first"},
        ),
    ] = "never"
    hit_as: Annotated[
        HitAs,
        _about(
            "Destroyed by",
            "Its entry on the damage allocation chart. One that is hit as a phaser counts as a phaser in every way: "
            "it weakens plasma, passes through a web, and has no penalty against drones.",
            {"torpedo": "Torpedo hits", "phaser": "Phaser hits", "drone": "Drone hits"},
        ),
    ] = "torpedo"
    repair: Annotated[
        int, Meta(ge=1, le=50), _about("Cost to repair", "Also its rank when a hit takes the best weapon.")
    ] = 8
    year: Annotated[int, Meta(ge=0, le=999), _about("First year", "A ship of an earlier year cannot mount it.")] = 0
    smallest: Annotated[
        int, Meta(ge=1, le=6), _about("Smallest size class", "3 is a cruiser, 4 a destroyer and 6 a fighter.")
    ] = 6
    points: Annotated[
        float, Meta(ge=0, le=200), _about("BPV of one mount", "A stand-in. With 0, it is estimated from its damage.")
    ] = 0

    @property
    def modes(self) -> tuple[Mode, ...]:
        return (*self.armed_modes, *self.firing_modes)
