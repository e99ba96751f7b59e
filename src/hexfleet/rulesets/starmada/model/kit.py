"""All that is fixed for one battle."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, cached_property

from msgspec import Struct

from hexfleet.authoring import RANKS, Rules, hexes, ship_id
from hexfleet.rulesets.starmada.model.setup import Placed, Setup, Side, Terrain, terrain_of
from hexfleet.rulesets.starmada.model.terms import ShipStake, StarmadaTerms
from hexfleet.rulesets.starmada.ships.design.checks import FIXED_ROWS
from hexfleet.rulesets.starmada.ships.design.model import Ship
from hexfleet.rulesets.starmada.ships.design.ratings import rating_of
from hexfleet.rulesets.starmada.ships.design.review import review_for_battle
from hexfleet.rulesets.starmada.ships.design.track import damage_track
from hexfleet.rulesets.starmada.ships.effects.analysis import asks
from hexfleet.rulesets.starmada.ships.gunnery.craft import CRAFT, Craft, carried_by, craft_of
from hexfleet.rulesets.starmada.ships.gunnery.gun import Gun, arm

# Each arc's first bearing, clockwise from the bow.
ARC_STARTS = {"B": 0, "D": 60, "F": 120, "E": 180, "C": 240, "A": 300}


class Mount(Struct, frozen=True):
    battery: int
    arcs: str
    # Bit n is set if it can fire on a bearing of 15n degrees.
    bearings: int
    boxes: int
    gun: Gun


class ShipRecord(Struct, frozen=True, kw_only=True):
    """One ship, as its record sheet is printed."""

    id: str
    name: str
    seat: str
    design: Ship
    placed: Placed
    rating: int
    points: int
    track: tuple[str, ...]
    # The hull hits that its Armor Plating stops, in 6.
    armor: int
    # Whether a damage die that hits nothing counts as H.
    empty_hits_hull: bool
    mounts: tuple[Mount, ...]
    # The mounts that cannot fire every turn.
    rationed: tuple[int, ...]
    # How many of each piece of equipment, by its key, and which of those have boxes.
    equipment: dict[str, int]
    boxed: tuple[str, ...]


class Kit(Struct, frozen=True, kw_only=True, dict=True):
    rules: Rules
    setup: Setup
    seats: tuple[str, ...]
    terrain: Terrain
    records: dict[str, ShipRecord]
    # By kind: the plain ones, and each with traits that a ship carries.
    craft: dict[str, Craft]
    terms: StarmadaTerms

    @cached_property
    def faults(self) -> list[str]:
        """What is wrong with each design that is not legal."""
        reviews = [review_for_battle(design, self.rules) for design in self.setup.designs.values()]
        return [f"{each.name} is not a legal design. {' '.join(each.faults)}" for each in reviews if each.faults]

    def name(self, unit: str) -> str:
        """A ship is `A1`, its second flight of a kind `A1-fighter-2`, and a hex `0712`."""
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


def _record(key: str, seat: str, placed: Placed, design: Ship, rules: Rules, stake: ShipStake) -> ShipRecord:
    mounts = []
    crew_bonus = rules[f"experience.{RANKS[placed.experience]}"] if placed.experience else (0, 0, 0)
    also_asks = asks(design.equipment_effects(rules))
    for number, battery in enumerate(design.batteries):
        gun, boxes = arm(battery, rules, crew_bonus, also_asks), battery.boxes(rules)
        mounts += [Mount(number, arcs, bearings_of(arcs, gun.fixed_row), boxes, gun) for arcs in battery.mounts]
    equipment = Counter[str]()
    for item in design.equipment:
        equipment[item.key] += item.count
    return ShipRecord(
        id=key,
        name=placed.name,
        seat=seat,
        design=design,
        placed=placed,
        rating=stake.price,
        points=stake.worth,
        track=damage_track(design, rules),
        armor=design.armor(rules),
        empty_hits_hull=rules["damage.empty_hits_hull"],
        mounts=tuple(mounts),
        rationed=tuple(n for n, mount in enumerate(mounts) if mount.gun.shots or mount.gun.rest is not None),
        equipment=dict(equipment),
        boxed=tuple(dict.fromkeys(item.key for item in design.equipment if item.boxed(rules))),
    )


def _placed(sides: Sequence[Side]) -> list[tuple[str, str, Placed]]:
    """Each ship, after its id and its seat."""
    return [
        (ship_id(n, place), side.seat, ship) for n, side in enumerate(sides) for place, ship in enumerate(side.ships)
    ]


def _carried(designs: Mapping[str, Ship], rules: Rules) -> list[Craft]:
    found = (carried_by(item, rules) for design in designs.values() for item in design.equipment)
    return _in_order([craft for craft in found if craft])


def _in_order(kinds: Sequence[Craft]) -> list[Craft]:
    return sorted(kinds, key=lambda craft: (list(CRAFT).index(craft.plain_kind), craft.traits))


def terms_of(sides: Sequence[Side], designs: Mapping[str, Ship], rules: Rules) -> StarmadaTerms:
    """The ships need their names, but no places, so the builder can state the terms of an unfinished battle."""
    ships = _placed(sides)
    used = {placed.design: designs[placed.design] for _, _, placed in ships}
    ratings = {name: rating_of(design, rules) for name, design in used.items()}
    stakes = {
        key: ShipStake(
            name=placed.name,
            seat=seat,
            design=used[placed.design].name,
            price=ratings[placed.design],
            worth=ratings[placed.design] if placed.points is None else placed.points,
            vital=placed.vital,
            damage=placed.damage,
            hull=used[placed.design].hull,
            starting_hull=used[placed.design].hull - placed.damage.get("hull", 0),
            can_escape=used[placed.design].carries("hyperdrive") > placed.damage.get("Hyperdrive", 0),
            courier=placed.courier,
        )
        for key, seat, placed in ships
    }
    flights = {craft.name: craft.points for craft in _carried(used, rules)}
    return StarmadaTerms({side.seat: side.head_start for side in sides}, stakes, flights, rules)


def make_kit(setup: Setup, rules: Rules) -> Kit:
    terms = terms_of(setup.sides, setup.designs, rules)
    terms.encounter = setup.encounter is not None
    records = [
        _record(key, seat, placed, setup.designs[placed.design], rules, terms.stakes[key])
        for key, seat, placed in _placed(setup.sides)
    ]
    kinds = _in_order([*(craft_of(kind, rules) for kind in CRAFT), *_carried(setup.designs, rules)])
    return Kit(
        rules=rules,
        setup=setup,
        seats=tuple(side.seat for side in setup.sides),
        terrain=terrain_of(setup.map),
        records={record.id: record for record in records},
        craft={craft.kind: craft for craft in kinds},
        terms=terms,
    )
