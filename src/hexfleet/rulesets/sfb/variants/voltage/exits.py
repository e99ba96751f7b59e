"""The shortest way to a player's own edge. The gauge, the plot for home and the warnings all come from here."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.authoring import Hex, counted, from_offset, join, on_map, reach
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import IMPULSES, Unit, World
from hexfleet.rulesets.sfb.play.energy.allocation import blank_form
from hexfleet.rulesets.sfb.play.movement.chart import moves_on
from hexfleet.rulesets.sfb.play.movement.course import Pose, advance, mode_of, pose_of, steps_from
from hexfleet.rulesets.sfb.play.units import restricted
from hexfleet.rulesets.sfb.variants.voltage.state import is_home, voltage_state

# The search gives up here. Only a maze of planets takes it so far.
MOST_POSES = 20_000


@lru_cache(maxsize=8)
def _hexes_to_edge(columns: int, rows: int, solid: frozenset[Hex], sign: int) -> dict[Hex, int]:
    """For each open hex, and each just beyond a player's edge, the steps to safety if turning were free."""
    edge = {from_offset(0 if sign > 0 else columns + 1, row) for row in range(rows + 2)}
    return reach(edge, lambda at: on_map(at, columns, rows) and at not in solid)


def shortest_way(kit: Kit, pose: Pose, mode: int, reverse: bool, sign: int) -> list[str] | None:
    """The fewest moves that leave by that edge, without a high energy turn. Of those, the plainest."""
    # A*, with the hexes still to cross as its lower bound.
    crossing = _hexes_to_edge(kit.columns, kit.rows, kit.terrain.solid, sign)
    order, seen = count(), set[Pose]()
    heap: list[tuple[int, int, int, Pose, list[str]]] = [(0, 0, 0, pose, [])]
    while heap and len(seen) < MOST_POSES:
        _, fuss, _, here, moves = heappop(heap)
        if is_home(kit, here.at, sign):
            return moves
        if here in seen:
            continue
        seen.add(here)
        for move in steps_from(here, mode):
            after = advance(here, move, reverse)
            after = after._replace(straight=min(after.straight, mode))
            if after not in seen and after.at in crossing:
                price = fuss + (move != "ahead") + 10 * (after.at in kit.terrain.asteroids)
                heappush(heap, (len(moves) + 1 + crossing[after.at], price, next(order), after, [*moves, move]))
    return None


def way_home(kit: Kit, world: World, unit: Unit, pose: Pose | None = None) -> list[str] | None:
    """The way home at the unit's present speed, which sets its turn mode."""
    sign = voltage_state(world).sign(unit.seat)
    return shortest_way(kit, pose or pose_of(unit), mode_of(kit, unit), unit.reverse, sign)


def fastest(kit: Kit, world: World, unit: Unit) -> int:
    """The best speed that its next energy form could buy."""
    form = blank_form(kit, world, unit)
    plan = form.fit({"speed": 99, "impulse-move": 1}, ("speed", "impulse-move"), batteries=True)
    return int(plan.get("speed", 0)) + int(plan.get("impulse-move", 0))


class Ways(Struct):
    """The ways home of a ship that has yet to be given its speed."""

    # The length of the way home at each speed from 0 that it can buy, or None where it cannot turn in time.
    hexes: list[int | None]
    # The speeds that get it home within the turn.
    enough: list[int]


def _moves(world: World, unit: Unit, speed: int) -> int:
    """The hexes that a speed gives it in the coming turn. After a stop or a breakdown it misses the first."""
    return sum(moves_on(speed, n) and not restricted(unit, "move", world.clock + n) for n in range(1, IMPULSES + 1))


def ways_by_speed(kit: Kit, world: World, unit: Unit) -> Ways:
    by_mode: dict[int, int | None] = {}
    hexes = []
    for speed in range(fastest(kit, world, unit) + 1):
        moving = replace(unit, speed=speed)
        if (mode := mode_of(kit, moving)) not in by_mode:
            way = way_home(kit, world, moving)
            by_mode[mode] = None if way is None else len(way)
        hexes.append(by_mode[mode])
    enough = [s for s, needed in enumerate(hexes) if needed is not None and needed <= _moves(world, unit, s)]
    return Ways(hexes, enough)


def in_hexes(count: int) -> str:
    return counted(count, "hex")


def spans(speeds: Sequence[int]) -> str:
    """Speeds in words, as in "12 to 17 or 19"."""
    starts = [n for n in speeds if n - 1 not in speeds]
    ends = [n for n in speeds if n + 1 not in speeds]
    return join((str(a) if a == b else f"{a} to {b}" for a, b in zip(starts, ends, strict=True)), "or")
