"""The kit, which is all that is fixed for one battle, and the four kinds of part that modules fill it with.

They share a module because each refers to the others."""

import copy
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, cast

from hexfleet.authoring import Action, Box, Distribution, Hex, OrderWarning, Rules, Step, Table, in_arc
from hexfleet.rulesets.sfb.model.energy_form import FormLine
from hexfleet.rulesets.sfb.model.interfaces import ChartEntry, ScenarioRules, Sensors
from hexfleet.rulesets.sfb.model.part_data import (
    Aim,
    Arming,
    DamageChart,
    DesignFault,
    DroneType,
    Effect,
    HitAs,
    Obstacle,
    Offer,
    SheetNote,
)
from hexfleet.rulesets.sfb.model.setup import Setup
from hexfleet.rulesets.sfb.model.stages import Stages
from hexfleet.rulesets.sfb.model.state import Act, Hit, Load, Mount, Plan, Role, Shot, Unit, Volley, World, energy
from hexfleet.rulesets.sfb.model.terms import Victory
from hexfleet.rulesets.sfb.model.terrain import Terrain
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec
from hexfleet.rulesets.sfb.ships.weapon_definition import Strike, WeaponDefinition

T = TypeVar("T")


class Weapon:
    """Holds no state: that is in each unit's `Mount` and `Load`."""

    name: str
    rule: str
    # The entry of the damage chart that destroys it.
    hit_as: HitAs
    # Its worth when the chart asks for the best type, and its usual cost to repair.
    repair: int
    # False for a mount that only holds things, and cannot itself be lost.
    is_box = True
    dice = 1
    shots = 1
    # The impulses that must pass between its shots.
    gap = 0
    # The capacitor energy of one shot.
    draw = 0
    # The least standing order under which it fires at seekers: "light", "drones", or "" for none.
    guards = ""
    fittings: tuple[str, ...] = ()
    # Whether a design may list it, and may give it a longest range.
    designed = True
    ranged = False
    # Whether a craft can carry it, with no power to arm it.
    self_contained = False
    # What an enemy must be ready for, if it launches seekers.
    seeker: Literal["", "drone", "plasma"] = ""
    # For the bots: the shots that it can put into one volley, and the range out to which its overload feeds back.
    burst = 1
    feedback_range = -1
    # Whether a shot can harm its own ship, so that the warnings must try it.
    backfires = False
    # The control channels that it gives a craft, beside one for each drone that it is loaded with.
    channels = 0

    def loads(self) -> list[str]:
        """What a design may load it with."""
        return []

    def faults(self, kit: "Kit", design: Design, spec: WeaponSpec) -> Iterable[DesignFault]:
        if spec.load:
            yield f"A {self.name} takes no load.", "load"

    def repair_cost(self, design: Design, spec: WeaponSpec) -> int:
        return self.repair

    def initial(self, design: Design, spec: WeaponSpec, status: int) -> Load:
        """Its load at a weapon status from 0 to 3."""
        return Load()

    def armings(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        """The choices on the energy form, from the free one up. Empty if it has no line there."""
        return []

    def is_overload(self, key: str) -> bool:
        """Whether a choice on the energy form is one for the preset "attack", which takes the last such."""
        return key.startswith("overload")

    def boosts(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        """What reserve power can do for it in mid-turn."""
        return []

    def describe(self, load: Load) -> str:
        return "" if not load.mode else load.mode if load.ready else f"arming, turn {load.turns}"

    def modes(self, load: Load) -> tuple[str, ...]:
        """The ways in which this load can be fired directly."""
        return ("standard",) if load.ready else ()

    def shot_label(self, load: Load, mode: str) -> str:
        """How the log names a shot's mode."""
        return f"overload, {mode}" if load.mode == "overload" != mode else mode

    def rounds_left(self, mount: Mount) -> int | None:
        """Its rounds, if its ammunition is limited and everyone can count it. Otherwise None."""
        return None

    def strikes(self, load: Load, mode: str) -> Strike:
        return "facing"

    def fitted_modes(self, spec: WeaponSpec) -> tuple[str, ...]:
        """Further ways to fire a load, which a mount owes to its fittings."""
        return ()

    def risk(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        """What a routine shot may cost its own ship, in a sentence that is shown beside the odds."""
        return ""

    def unready(self, world: World, mount: Mount) -> str:
        """Why it cannot be used in this impulse, if it cannot."""
        if mount.lost is not None:
            return "is destroyed"
        if mount.shots >= self.shots:
            return "has fired this turn"
        wait = mount.fired + self.gap - world.clock
        return f"must wait {wait} more impulse{'s' * (wait > 1)}" if wait > 0 else ""

    def terms(self, world: World, mount: Mount, mode: str) -> tuple[int, int]:
        """How many shots it can take in this impulse in a mode, and the capacitor energy of each."""
        return 1, self.draw

    def rolls_damage(self, aim: Aim) -> bool:
        """Whether a hit scores a second die, in place of `damage`."""
        return False

    def adjust(self, kit: "Kit", aim: Aim) -> Aim:
        """The aim after any modifier of this weapon's own."""
        return aim

    def refusal(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        """Why it cannot fire at such a target, if it cannot."""
        return ""

    def damage(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim, roll: int) -> int:
        """Play and the odds both use this. `roll` is the sum of its dice."""
        return 0

    def whole_odds(self, load: Load, aim: Aim) -> Distribution | None:
        """If a shot goes on after its first roll: all that it does while the aim stays the same."""
        return None

    def facing_odds(self, load: Load, aim: Aim, corner: bool) -> Distribution | None:
        """If a shot is spread: the part on the facing shield. `corner` is for a line of fire between two shields."""
        return None

    def warhead_after(self, load: Load, hexes: int) -> int:
        """For a launcher that has no direct fire by which the bots could judge it: what its seeker then carries."""
        return 0

    def spent(self, load: Load) -> Load:
        return Load()

    def land(self, table: "Battle", unit: Unit, gun: "Gun", load: Load, mode: str, aim: Aim, hit: Hit) -> None:
        """Queue what a shot did, which for a miss is a hit of no points."""
        if hit.amount:
            table.world.hits.append(hit)

    def samples(self) -> dict[str, tuple[Load, str]]:
        """The loads and modes that the odds command knows, by name."""
        return {self.name: (Load("standard", ready=True), "standard")}

    def offers(self, kit: "Kit", world: World, unit: Unit, gun: "Gun") -> Iterable[Offer]:
        """What it can do other than direct fire. Each `do` ends with a colon and the number of its mount."""
        return ()

    def perform(self, table: "Battle", unit: Unit, gun: "Gun", act: Act) -> None:
        raise NotImplementedError

    def end_turn(self, mount: Mount, load: Load) -> Load:
        return load

    def chart(self) -> Sequence[Sequence[object]]:
        """Its table for the manual and the printed sheet, heading row first."""
        return []


class System:
    """A part of a ship that takes energy, offers activities or keeps records."""

    name: str
    # The editor's label for the figure that a design may give it, and how many numbers that is.
    figure = ""
    numbers = 1

    def faults(self, kit: "Kit", design: Design) -> Iterable[DesignFault]:
        return ()

    def equip(self, kit: "Kit", unit: Unit, status: int) -> None:
        """Set up a new unit."""

    def pools(self, kit: "Kit", world: World, unit: Unit) -> dict[str, int]:
        """What it adds to the limits of the energy form."""
        return {}

    def lines(self, kit: "Kit", world: World, unit: Unit) -> Iterable[FormLine]:
        return ()

    def power(self, table: "Battle", unit: Unit, plan: Plan) -> None:
        """Put this turn's form into effect. `plan` has a value for each of its lines."""

    def offers(self, kit: "Kit", world: World, unit: Unit) -> Iterable[Offer]:
        return ()

    def perform(self, table: "Battle", unit: Unit, act: Act) -> None:
        raise NotImplementedError

    def box_lost(self, table: "Battle", unit: Unit, box: str) -> None:
        """Called after any box or weapon of the unit is destroyed."""

    def end_turn(self, table: "Battle", unit: Unit) -> None:
        """Called in the record-keeping phase."""

    def losses(self, kit: "Kit", world: World, unit: Unit) -> Iterable[tuple[Box, int]]:
        """What it keeps that stays lost after a battle, beside boxes and weapons, and how many are gone."""
        return ()

    def start_without(self, kit: "Kit", unit: Unit, lost: Counter[str]) -> None:
        """Take from a new unit what it lost before the battle, by the names that `losses` gives."""

    def tallies(self, kit: "Kit", unit: Unit) -> dict[str, int]:
        """What the damage tool carries from one volley to the next, beside boxes and weapons."""
        return {}

    def set_tally(self, kit: "Kit", unit: Unit, key: str, count: int) -> None:
        """Raises InputError if there cannot be so many."""

    def notes(self, kit: "Kit", world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        """Lines for the ship sheet. Unless `own`, the unit's secret is blank."""
        return ()


class Defence(System):
    """A system that damage meets on its way in."""

    def absorb(self, table: "Battle", unit: Unit, volley: Volley) -> None:
        raise NotImplementedError

    def strength(self, kit: "Kit", unit: Unit, side: int) -> int:
        """What everyone can see that it would stop on a side."""
        raise NotImplementedError

    def screens(self, kit: "Kit", unit: Unit, side: int) -> bool:
        """Whether it keeps transporters out."""
        return False


class UnitKind:
    name: str
    role: Role
    # Its place in the order of moving, lowest first.
    rank: int
    systems: tuple[str, ...] = ()
    defences: tuple[str, ...] = ()
    # The allocation phase in which it fills in a form, and its chart in `Kit.charts`.
    phase = "allocation"
    chart = "ship"
    # Whether a design may be of this kind.
    designed = True
    # Whether an enemy must guess the damage that destroys it.
    hides_toughness = False

    def faults(self, kit: "Kit", design: Design) -> Iterable[DesignFault]:
        return ()

    def subject_to(self, effect: Effect) -> bool:
        return True

    def armament(self, kit: "Kit", design: Design) -> Sequence[WeaponSpec]:
        """The mounts of a design, for a kind that upgrades those of its file or adds to them."""
        return design.weapons

    def battery(self, kit: "Kit", design: Design) -> int:
        """What one battery holds."""
        return int(kit.values["energy.battery"])

    def move_rank(self, design: Design) -> int:
        return self.rank

    def top_speed(self, kit: "Kit", unit: Unit) -> int:
        """The limit that acceleration puts on its speed in the coming turn."""
        return max(2 * unit.paid_speed, unit.paid_speed + int(kit.values["movement.acceleration"]))

    def steer(self, table: "Battle", unit: Unit) -> str | None:
        """The move of a unit that steers itself, "" to stay put, or None to leave it to its helm."""
        return None

    def het_refusal(self, kit: "Kit", unit: Unit, clock: int, earlier: Sequence[int]) -> str:
        """Why it cannot make a high energy turn at `clock`, after those plotted for the `earlier` clocks."""
        return "cannot make high energy turns"

    def make_het(self, table: "Battle", unit: Unit) -> None:
        """Pay for, and risk, the high energy turn that it has just made."""

    def small_target(self, design: Design) -> str:
        """Its row under `sensors.small`, if it has one."""
        return ""

    def toughness(self, kit: "Kit", unit: Unit) -> int:
        """The most points that it can soak up."""
        return 999

    def strike(self, table: "Battle", unit: Unit, volley: Volley) -> Sequence[Step]:
        """Take a volley, or give the steps that will."""
        raise NotImplementedError

    def perish(self, table: "Battle", unit: Unit) -> None:
        """Called as a destroyed unit is taken off the map."""

    def guess(self, kit: "Kit", world: World, unit: Unit, rng: random.Random) -> None:
        """Give a unit that was seen by an enemy a secret that it could have."""

    def notes(self, kit: "Kit", world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        return ()


@dataclass(frozen=True, slots=True)
class Gun:
    """One mount of a design."""

    index: int
    label: str
    weapon: Weapon
    spec: WeaponSpec
    # The bearings, in steps of 15 degrees, that it covers.
    arc: frozenset[int]


class ResolvedDesign:
    """A design with its names resolved to the parts of one kit."""

    __slots__ = ("boxes", "defences", "design", "guns", "hex_cost", "kind", "rank", "role", "systems", "turn_modes")

    def __init__(self, kit: "Kit", design: Design) -> None:
        self.design = design
        self.kind = kit.kinds[design.kind]
        self.role = self.kind.role
        self.rank = self.kind.move_rank(design)
        self.hex_cost = energy(design.energy_per_hex())
        self.turn_modes: list[int] = kit.values[f"turn_modes.{design.turn_category}"]
        defences = self.kind.defences if design.defences is None else design.defences
        implied = [name for name, has in kit.implied_systems.items() if has(design)]
        self.systems = {name: kit.systems[name] for name in (*self.kind.systems, *defences, *implied, *design.systems)}
        self.defences = [part for name in defences if isinstance(part := kit.systems[name], Defence)]
        self.boxes = {box: count for box, count in design.boxes.items() if count}
        self.boxes |= {track: len(values) for track, values in design.tracks.items()}
        self.guns = list(_guns(kit, design))


def _guns(kit: "Kit", design: Design) -> Iterator[Gun]:
    specs = [spec for spec in kit.kinds[design.kind].armament(kit, design) for _ in range(spec.count)]
    numbers: dict[str, int] = {}
    for index, spec in enumerate(specs):
        number = numbers[spec.type] = numbers.get(spec.type, 0) + 1
        yield Gun(index, f"{spec.type} #{number}", kit.weapons[spec.type], spec, kit.arc(str(spec.arc)))


class Kit:
    """Each module's `install` fills or changes these tables, the base game's first."""

    sensors: Sensors["Kit"]
    scenario_rules: ScenarioRules["Kit"]
    victory: Victory
    # The warnings about an energy form or a set of orders that a seat is about to send.
    warn: Callable[["Battle", str, Action], list[OrderWarning]]

    def __init__(self, rules: Rules, setup: Setup) -> None:
        self.rules = rules
        self.values: dict[str, Any] = dict(rules)
        self.setup = setup
        # The mean and variance of the damage of recent kinds of shot, kept by `weapons.fire`.
        self.shot_moments: dict[object, tuple[float, float]] = {}
        self.seats = tuple(side.seat for side in setup.sides)
        placed = [ship for side in setup.sides for ship in side.ships]
        # The scenario's terms of victory, by unit.
        self.worth = {ship.name: ship.points for ship in placed if ship.points is not None}
        self.vital = frozenset(ship.name for ship in placed if ship.vital)
        self.columns: int = rules["map.columns"]
        self.rows: int = rules["map.rows"]
        self.arcs: dict[str, list[int]] = rules.table("arcs")
        self.terrain = Terrain()
        self.weapons: dict[str, Weapon] = {}
        # Those of the weapons that the house rules define.
        self.invented: dict[str, WeaponDefinition] = {}
        self.systems: dict[str, System] = {}
        # Systems that a design has without naming them, each with the test of whether it does.
        self.implied_systems: dict[str, Callable[[Design], bool]] = {}
        self.kinds: dict[str, UnitKind] = {}
        self.drones: dict[str, DroneType] = {}
        # The boxes and tracks that a design may have, each box with its heading on the sheet, and each track
        # with whether its values are "falling" or "rising".
        self.boxes: dict[str, str] = {}
        self.tracks: dict[str, str] = {}
        self.repair_costs: dict[str, int] = {}
        self.charts: dict[str, DamageChart] = {}
        self.entries: dict[str, ChartEntry[Kit]] = {}
        self.sequences: dict[Literal["turn", "impulse"], Stages[Battle]] = {}
        # Each is given the move that a unit means to make, and gives the one that it makes, or "" for none.
        self.move_filters: list[Callable[[Battle, Unit, str], str]] = []
        # Each gives what stands between one unit and another, if anything does.
        self.obstacles: list[Callable[[Kit, World, Unit, Unit], Obstacle | None]] = []
        # Each gives what a unit's pilot would give to keep out of some hexes, in hexes of progress.
        self.dangers: list[Callable[[Kit, World, Unit], Mapping[Hex, float]]] = []
        # Each may change `World.hits` before they are applied.
        self.hit_filters: list[Callable[[Battle], None]] = []
        # Each is told of the shots that a unit has just fired at one target.
        self.after_fire: list[Callable[[Battle, Unit, Sequence[Shot]], None]] = []
        # Each gives rings to draw on the board, as (centre, radius, label).
        self.overlays: list[Callable[[Kit, World], Iterable[tuple[Hex, int, str]]]] = []
        self.designs: dict[str, Design] = {}
        # The section of the manual that tells of a seeker, by the name of its design.
        self.seeker_sections: dict[str, str] = {}
        self._resolved: dict[str, ResolvedDesign] = {}
        self._extensions: dict[object, object] = {}

    def extension(self, kind: Callable[["Kit"], T]) -> T:
        """This kit's one instance of a class from a higher layer, such as the captain's habits, made on first use."""
        if kind not in self._extensions:
            self._extensions[kind] = kind(self)
        return cast(T, self._extensions[kind])

    def for_checking(self) -> "Kit":
        """A copy that shares its parts, and in which a design can be tried without changing this one."""
        copied = copy.copy(self)
        copied.designs, copied._resolved = dict(self.designs), {}
        return copied

    def add(self, *parts: Weapon | System | UnitKind) -> None:
        """Install parts, in place of any with the same names."""
        for part in parts:
            if isinstance(part, Weapon):
                self.weapons[part.name] = part
            elif isinstance(part, System):
                self.systems[part.name] = part
            else:
                self.kinds[part.name] = part

    def obstacle(self, world: World, unit: Unit, target: Unit) -> Obstacle | None:
        """The worst of those between the two."""
        worst = None
        for between in self.obstacles:
            if (found := between(self, world, unit, target)) and (not worst or len(found.passes) < len(worst.passes)):
                worst = found
        return worst

    def danger(self, world: World, unit: Unit) -> dict[Hex, float]:
        """The hexes that its pilot shuns, beside terrain."""
        return {at: price for source in self.dangers for at, price in source(self, world, unit).items()}

    def arc(self, written: str) -> frozenset[int]:
        """The bearings of an arc such as "LF+L"."""
        spans = [self.arcs[name] for name in written.split("+")]
        return frozenset(degrees for degrees in range(0, 360, 15) if any(in_arc(degrees, *span) for span in spans))

    def resolve(self, design: str) -> ResolvedDesign:
        if design not in self._resolved:
            self._resolved[design] = ResolvedDesign(self, self.designs[design])
        return self._resolved[design]

    def of(self, unit: Unit) -> ResolvedDesign:
        return self._resolved.get(unit.design) or self.resolve(unit.design)


Battle = Table[Kit, World]
Stage = Callable[[Battle], None]
