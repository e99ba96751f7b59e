"""All that is fixed for one battle."""

from functools import cache, cached_property

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.core import hexes
from hexfleet.core.rules import Rules
from hexfleet.rulesets.starmada.battle.setup import Chart, Placed, Setup, chart_of
from hexfleet.rulesets.starmada.design.checks import FIXED_ROWS
from hexfleet.rulesets.starmada.design.model import Ship, Weapon
from hexfleet.rulesets.starmada.design.ratings import combat_rating, defensive_rating, offensive_rating
from hexfleet.rulesets.starmada.design.review import Review, overrun, review_ship
from hexfleet.rulesets.starmada.design.tables import book_rules
from hexfleet.rulesets.starmada.design.track import damage_track
from hexfleet.rulesets.starmada.gunnery.shot import Gun, arm

# Each arc's first bearing, clockwise from the bow.
ARC_STARTS = {"B": 0, "D": 60, "F": 120, "E": 180, "C": 240, "A": 300}
# Each kind of flight: the equipment that carries it, and what its craft are called.
CRAFT = {
    "fighter": ("fighter_bay", "fighters"),
    "heavy": ("heavy_fighter_bay", "heavy fighters"),
    "striker": ("striker_bay", "strikers"),
    "drone": ("drones", "drones"),
    "shuttle": ("shuttle_bay", "shuttles"),
}


class Mount(Struct, frozen=True):
    battery: int
    arcs: str
    # Bit n is set if it can fire on a bearing of 15n degrees.
    bearings: int
    boxes: int
    gun: Gun


class Craft(Struct, frozen=True, kw_only=True):
    bay: str
    name: str
    size: int
    speed: int
    points: int
    # None for unarmed craft. Each craft is one point of ROF.
    gun: Gun | None
    # Whether it is spent by attacking.
    suicide: bool
    hyperdrive: bool


class Record(Struct, frozen=True, kw_only=True):
    """One ship, as its record sheet is printed."""

    id: str
    name: str
    seat: str
    design: Ship
    placed: Placed
    rating: int
    points: int
    track: tuple[str, ...]
    armor: int
    mounts: tuple[Mount, ...]
    # The mounts that cannot fire every turn.
    rationed: tuple[int, ...]
    # How many of each piece of equipment, by id (or by name, if it is unknown), and which of those have boxes.
    equipment: dict[str, int]
    boxed: tuple[str, ...]


def _reviewed(design: Ship, rules: Rules) -> Review:
    """A ship that fits the default space tables may fight under any others, or typing in the book's would ground it."""
    review = review_ship(design, rules)
    if review.faults and not overrun(design, book_rules()):
        return review_ship(replace(design, waive_space=True), rules)
    return review


class Kit(Struct, frozen=True, kw_only=True, dict=True):
    rules: Rules
    setup: Setup
    seats: tuple[str, ...]
    chart: Chart
    records: dict[str, Record]
    craft: dict[str, Craft]

    @cached_property
    def faults(self) -> list[str]:
        """What is wrong with each design that is not legal."""
        reviews = [_reviewed(design, self.rules) for design in self.setup.designs.values()]
        return [f"{each.name} is not a legal design. {' '.join(each.faults)}" for each in reviews if each.faults]

    def enemy(self, seat: str) -> str:
        return self.seats[seat == self.seats[0]]

    def name(self, unit: str) -> str:
        """A ship is `A1`, its second flight of fighters `A1-fighter-2`, and a hex `0712`."""
        carrier, _, flight = unit.partition("-")
        if carrier not in self.records:
            return f"hex {unit}"
        kind, _, number = flight.partition("-")
        return self.records[carrier].name + (f" {self.craft[kind].name} {number}" if flight else "")


@cache
def bearings_of(arcs: str, fixed: bool) -> int:
    if fixed:
        return 1 << FIXED_ROWS[arcs] // 15 if arcs in FIXED_ROWS else 0
    starts = [ARC_STARTS[arc] for arc in arcs]
    return sum(1 << n for n in range(24) if any(hexes.in_arc(15 * n, start, start + 60) for start in starts))


def _record(ship_id: str, seat: str, placed: Placed, design: Ship, rules: Rules) -> Record:
    rating = int(combat_rating(offensive_rating(design, rules), defensive_rating(design, rules), rules).total)
    mounts = []
    for number, battery in enumerate(design.batteries):
        gun = arm(battery, rules)
        boxes = rules["ability.large_boxes"] if "large" in gun.traits else 1
        mounts += [
            Mount(number, arcs, bearings_of(arcs, "fixed_mount" in gun.traits), boxes, gun) for arcs in battery.mounts
        ]
    equipment: dict[str, int] = {}
    for item in design.equipment:
        equipment[item.id or item.name] = equipment.get(item.id or item.name, 0) + item.count
    return Record(
        id=ship_id,
        name=placed.name,
        seat=seat,
        design=design,
        placed=placed,
        rating=rating,
        points=rating if placed.points is None else placed.points,
        track=damage_track(design, rules),
        armor=design.armor(rules),
        mounts=tuple(mounts),
        rationed=tuple(n for n, mount in enumerate(mounts) if mount.gun.traits & {"expendable", "slow_recharge"}),
        equipment=equipment,
        boxed=tuple(dict.fromkeys(item.id or item.name for item in design.equipment if item.boxed(rules))),
    )


def _craft(kind: str, rules: Rules) -> Craft:
    dmg = rules[f"craft.{kind}.dmg"]
    weapon = Weapon(
        range=3, to_hit=rules["flights.to_hit"], dmg=dmg, abilities=("Halves Shields", "No Range Modifiers")
    )
    return Craft(
        bay=CRAFT[kind][0],
        name=CRAFT[kind][1],
        size=rules[f"craft.{kind}.size"],
        speed=rules[f"craft.{kind}.speed"],
        points=rules[f"craft.{kind}.points"],
        gun=arm(weapon, rules, on_small_craft=True) if dmg else None,
        suicide=kind in ("striker", "drone"),
        hyperdrive=kind == "heavy",
    )


def make_kit(setup: Setup, rules: Rules) -> Kit:
    records = [
        _record(f"{letter}{number}", side.seat, placed, setup.designs[placed.design], rules)
        for letter, side in zip("AB", setup.sides, strict=True)
        for number, placed in enumerate(side.ships, 1)
    ]
    return Kit(
        rules=rules,
        setup=setup,
        seats=tuple(side.seat for side in setup.sides),
        chart=chart_of(setup.map),
        records={record.id: record for record in records},
        craft={kind: _craft(kind, rules) for kind in CRAFT},
    )
