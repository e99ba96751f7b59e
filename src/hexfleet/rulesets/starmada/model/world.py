"""All that changes in a battle."""

from collections import Counter
from collections.abc import Mapping
from typing import Protocol

from msgspec import Struct

from hexfleet.authoring import Hex, InputError, Rules, Table, checked_damage, read_label
from hexfleet.rulesets.starmada.model.kit import Kit, ShipRecord
from hexfleet.rulesets.starmada.ships.boxes import boxes_of
from hexfleet.rulesets.starmada.ships.design.catalogue import catalogue
from hexfleet.rulesets.starmada.ships.gunnery.outfit import Affliction, Outfit, outfit_of

MAX_FLIGHTS = 200
TRAIL_LENGTH = 3

# A hex and a facing.
Pose = tuple[int, int, int]


class Starship(Struct, kw_only=True):
    id: str
    seat: str
    at: Hex
    facing: int
    hull: int
    engines: int
    shields: tuple[int, ...]
    # None for a ship that has no crew to lose.
    crew: int | None
    # For each mount: the boxes left, the turn in which it last fired (0 for never), and what it fired at then.
    mounts: tuple[int, ...]
    fired: tuple[int, ...]
    tracked: tuple[tuple[str, ...], ...]
    # How many of each piece of equipment are left. One that is all gone is left out.
    working: dict[str, int]
    # The flights that are still in their bays, and those that have left them, by kind.
    aboard: dict[str, int]
    launched: dict[str, int]
    # Hits on a battery or on Q for which its owner has yet to choose the boxes.
    owed: dict[str, int]
    # 1 if it last moved forward, -1 in reverse, and 0 after a turn at rest.
    heading: int = 0
    # Hexes moved this turn.
    moved: int = 0
    cloaked: bool = False
    # Where the enemy last saw it, while it is moving hidden.
    last_seen: Pose | None = None
    # The moves that it has made since then.
    unseen: int = 0
    # Where it began each of its last few moves, the latest last. Moving hidden wipes it, so it holds no secret.
    trail: tuple[Pose, ...] = ()
    # The running total, while its hyperdrive is charging.
    hyperspace: int | None = None
    lock: str = ""
    # Empty while it is in play; then `destroyed`, `crewless` or `escaped`.
    fate: str = ""
    # For each mount, the shots that it has fired. Empty unless one has several shots, but not without limit.
    spent: tuple[int, ...] = ()
    # The lasting effects that hold in this turn, and those that start with the next.
    afflictions: tuple[Affliction, ...] = ()
    coming: tuple[Affliction, ...] = ()

    def outfit(self, rules: Rules) -> Outfit:
        return outfit_of(catalogue(rules), tuple(self.working), self.afflictions)


class Flight(Struct, kw_only=True):
    id: str
    seat: str
    kind: str
    at: Hex
    size: int
    marines: int = 0
    # Whether it has had its go this turn.
    done: bool = False
    # The last turn in which Gravimetric fire keeps it out of hyperspace.
    jammed_until: int = 0


class World(Struct, kw_only=True):
    ships: dict[str, Starship]
    flights: dict[str, Flight]
    points: dict[str, int]
    phase: str = ""
    sunbursts: tuple[Hex, ...] = ()
    # The seat whose flight goes next.
    mover: str = ""
    # Standing orders: the target that a seat's other flights follow this turn, and the seats that leave their
    # losses to Hexfleet.
    following: dict[str, str] = {}
    automatic_losses: tuple[str, ...] = ()


class Scene(Protocol):
    """What a world and a view have in common, so that the rules can answer questions about either."""

    @property
    def ships(self) -> dict[str, Starship]: ...
    @property
    def flights(self) -> dict[str, Flight]: ...
    @property
    def sunbursts(self) -> tuple[Hex, ...]: ...


Battle = Table[Kit, World]


def in_play(scene: Scene, seat: str) -> list[Starship]:
    return [ship for ship in scene.ships.values() if ship.seat == seat and not ship.fate]


def shots_left(record: ShipRecord, ship: Starship, index: int) -> int | None:
    """None for a mount that has no such limit."""
    shots = record.mounts[index].gun.shots
    return shots and shots - (ship.spent[index] if shots > 1 else ship.fired[index] > 0)


def launch(kit: Kit, world: World, ship: Starship, kind: str) -> Flight:
    """Put a flight into space in its carrier's hex. Shuttles take the Marines with them."""
    size, marines = kit.craft[kind].size, 0
    if kind == "drone":
        size = use_up(ship, "drones", size)
    else:
        ship.aboard[kind] -= 1
    if kind == "shuttle":
        marines = use_up(ship, "marines", size)
    ship.launched[kind] = ship.launched.get(kind, 0) + 1
    flight_id = f"{ship.id}-{kind}-{ship.launched[kind]}"
    flight = Flight(id=flight_id, seat=ship.seat, kind=kind, at=ship.at, size=size, marines=marines)
    world.flights[flight_id] = flight
    return flight


def flights_held(kit: Kit, aboard: Mapping[str, int], working: Mapping[str, int]) -> dict[str, int]:
    """Of the flights aboard, those that the working bays can hold."""
    return {kind: min(count, working.get(kit.craft[kind].bay, 0)) for kind, count in aboard.items()}


def use_up(ship: Starship, equipment: str, wanted: int) -> int:
    """Cross off up to `wanted` boxes, and say how many there were."""
    left = ship.working.get(equipment, 0)
    if left > wanted:
        ship.working[equipment] = left - wanted
        return wanted
    return ship.working.pop(equipment, 0)


def _starship(kit: Kit, record: ShipRecord) -> Starship:
    design, at = record.design, read_label(record.placed.at)
    assert at is not None
    bays = {kind: record.equipment.get(craft.bay, 0) for kind, craft in kit.craft.items() if kind != "drone"}
    ship = Starship(
        id=record.id,
        seat=record.seat,
        at=at,
        facing=record.placed.facing or 0,
        hull=design.hull,
        engines=design.engines,
        shields=design.shield_ratings,
        crew=design.crew_boxes(kit.rules),
        mounts=tuple(mount.boxes for mount in record.mounts),
        fired=(0,) * len(record.mounts),
        tracked=((),) * len(record.mounts),
        working=dict(record.equipment),
        aboard={kind: count for kind, count in bays.items() if count},
        launched={},
        owed={},
        spent=(0,) * len(record.mounts) if any((mount.gun.shots or 0) > 1 for mount in record.mounts) else (),
    )
    if record.placed.damage:
        _start_damaged(kit, record, ship)
    if kit.setup.encounter and record.name in kit.setup.encounter.short_of_expendables:
        spent = [n for n, mount in enumerate(record.mounts) if mount.gun.shots == 1][1::2]
        ship.fired = tuple(int(n in spent) for n in range(len(record.mounts)))
        ship.spent = ship.spent and tuple((mount.gun.shots or 0) // 2 for mount in record.mounts)
    return ship


def _start_damaged(kit: Kit, record: ShipRecord, ship: Starship) -> None:
    boxes = boxes_of(record.design, kit.rules)
    lost = Counter(checked_damage(record.name, record.placed.damage, boxes.all()))
    ship.hull -= lost["hull"]
    ship.engines -= lost["engines"]
    ship.shields = tuple(max(0, rating - lost["shields"]) for rating in ship.shields)
    ship.crew = ship.crew and ship.crew - lost["crew"]
    ship.mounts = tuple(box.count - lost[box.name] for box in boxes.mounts)
    for key, box in boxes.equipment.items():
        use_up(ship, key, lost[box.name])
    left = {kind: count - lost[boxes.flights[kind].name] for kind, count in ship.aboard.items()}
    ship.aboard = flights_held(kit, left, ship.working)


def opening(kit: Kit) -> World:
    if kit.faults:
        raise InputError(" ".join(kit.faults))
    ships = {ship_id: _starship(kit, record) for ship_id, record in kit.records.items()}
    world = World(ships=ships, flights={}, points=dict(kit.terms.head_starts))
    for seat in kit.seats:
        if (flights := sum(sum(ship.aboard.values()) for ship in in_play(world, seat))) > MAX_FLIGHTS:
            raise InputError(f"The ships of {seat} carry {flights} flights, over the limit of {MAX_FLIGHTS}.")
    if kit.rules["flights.start_launched"]:
        for ship in ships.values():
            for kind, count in list(ship.aboard.items()):
                for _ in range(count if kit.craft[kind].plain_kind in ("fighter", "heavy") else 0):
                    launch(kit, world, ship, kind)
    return world
