"""Making and removing units, and the small questions that every rule asks of one."""

from collections.abc import Iterator

from hexfleet.core.hexes import Hex
from hexfleet.rulesets.sfb.design import CONTROL, WARP
from hexfleet.rulesets.sfb.kit import Battle, Kit
from hexfleet.rulesets.sfb.state import FOREVER, Bar, Mount, Secret, Unit, World

# What a bar can name, beside "move", "het", "guide" and "lock".
OFFENCE = ("fire", "seekers", "tractor", "transporter")


def make_unit(
    kit: Kit, design: str, name: str, seat: str, at: Hex, facing: int, speed: int = 0, status: int = 3
) -> Unit:
    blueprint = kit.blueprint(design)
    unit = Unit(
        id=name,
        seat=seat,
        owner=seat,
        design=design,
        at=at,
        came_from=at,
        facing=facing,
        speed=speed,
        paid_speed=speed,
        boxes=dict(blueprint.boxes),
        mounts=[Mount() for _ in blueprint.guns],
        crew=blueprint.design.crew,
        marines=blueprint.design.boarding_parties,
    )
    for system in blueprint.systems.values():
        system.equip(kit, unit, status)
    return unit


def launch(table: Battle, parent: Unit, design: str, facing: int, speed: int, name: str = "") -> Unit:
    """Put a new, numbered unit in its parent's hex."""
    world, name = table.world, name or design
    number = world.serials.get(name, 0) + 1
    while f"{name} {number}" in world.units:
        number += 1
    world.serials[name] = number
    unit = make_unit(table.kit, design, f"{name} {number}", parent.seat, parent.at, facing, speed)
    unit.parent, unit.came_from, unit.move_number = parent.id, parent.came_from, parent.move_number
    unit.straight, unit.slipped, unit.lost_locks = 0, True, list(parent.lost_locks)
    unit.marks["launched"] = world.clock
    world.units[unit.id] = unit
    return unit


def remove(table: Battle, unit: Unit, fate: str) -> None:
    world = table.world
    del world.units[unit.id]
    unit.fate = fate
    kit = table.kit
    if (kit.of(unit).design.bpv or unit.id in kit.worth or unit.id in kit.vital) and fate != "landed":
        unit.secret = Secret()
        world.gone.append(unit)
    table.kit.referee.removed(table, unit)


def with_role(kit: Kit, world: World, *roles: str) -> list[Unit]:
    return [unit for unit in world.units.values() if kit.of(unit).role in roles]


def targets_for(kit: Kit, world: World, unit: Unit, effect: str = "fire") -> Iterator[Unit]:
    may_attack = kit.referee.may_attack
    for other in world.units.values():
        if may_attack(unit, other) and kit.of(other).kind.subject_to(effect):
            yield other


def bar(unit: Unit, key: str, activities: tuple[str, ...], reason: str, rule: str, until: int = FOREVER) -> None:
    """`reason` follows the unit's name, as in "is cloaked"."""
    unit.bars[key] = Bar(activities, until, reason, rule)


def barred(unit: Unit, activity: str, clock: int) -> Bar | None:
    for found in unit.bars.values():
        if clock < found.until and activity in found.activities:
            return found
    return None


def rating(kit: Kit, unit: Unit, track: str, default: int = 0) -> int:
    """The best box left on a track."""
    values = kit.of(unit).design.tracks.get(track)
    return values[-unit.boxes[track]] if values else default


def warp(boxes: dict[str, int]) -> int:
    return sum(boxes.get(engine, 0) for engine in WARP)


def control(boxes: dict[str, int]) -> int:
    return sum(boxes.get(room, 0) for room in CONTROL)


def available(unit: Unit, fund: str) -> int:
    """The energy set aside for a purpose, and the reserve."""
    return unit.secret.funds.get(fund, 0) + unit.secret.battery


def pay(unit: Unit, fund: str, amount: int) -> None:
    secret = unit.secret
    set_aside = min(amount, secret.funds.get(fund, 0))
    if set_aside:
        secret.funds[fund] -= set_aside
    secret.battery -= amount - set_aside


def by_size(kit: Kit, unit: Unit, key: str) -> float:
    costs: list[float] = kit.values[key]
    return costs[min(kit.of(unit).design.size_class, len(costs)) - 1]
