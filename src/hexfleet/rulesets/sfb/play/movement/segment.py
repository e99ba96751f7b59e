"""The movement segment: who moves when, and what a move does."""

from itertools import groupby

from hexfleet.authoring import Hex, Step, on_map
from hexfleet.rulesets.sfb.model.kit import Battle, Kit
from hexfleet.rulesets.sfb.model.state import HEADINGS, NEVER, Unit, World
from hexfleet.rulesets.sfb.play.log import NarratedEvent, OrderLapsed, emit_private, emit_public, stop_play
from hexfleet.rulesets.sfb.play.movement.chart import moves_on
from hexfleet.rulesets.sfb.play.movement.course import (
    HETS,
    TACS,
    Pose,
    advance,
    is_plotted,
    mode_of,
    pose_of,
    steps_from,
)
from hexfleet.rulesets.sfb.play.movement.pilot import autopilot
from hexfleet.rulesets.sfb.play.movement.tactical import spend_tactical
from hexfleet.rulesets.sfb.play.orders.step import AskOrders
from hexfleet.rulesets.sfb.play.systems.tractors import break_links, size_order
from hexfleet.rulesets.sfb.play.units import is_nimble, restricted, tethered


class TacticalTurn(NarratedEvent, tag="tactical-turn"):
    rule = "tactical"
    log_as = "routine"
    says = "{unit} makes a tactical manoeuvre to heading {heading}."
    unit: str
    heading: str


def _place_in_order(kit: Kit, unit: Unit) -> tuple[int, int, int]:
    # At equal speed the better turn category, whose modes reach higher speeds, moves later.
    resolved = kit.of(unit)
    rank = resolved.rank if not resolved.design.nimble or is_nimble(kit, unit) else resolved.kind.rank
    return rank, unit.speed, sum(resolved.turn_modes[:3])


def _one_for_each_tow(kit: Kit, world: World, movers: list[Unit]) -> list[Unit]:
    """Linked ships go one hex in an impulse. A hex that is owed goes first, and then the larger ship's (G7.36)."""
    due, moving, towed = {unit.id for unit in movers}, [], set()
    for unit in world.units.values():
        if unit.id in towed or kit.of(unit).role != "ship":
            continue
        ships = [other for other in tethered(world, unit) if kit.of(other).role == "ship"]
        if len(ships) == 1:
            continue
        towed |= {ship.id for ship in ships}
        ships.sort(key=lambda ship: (ship.marks.get("hexes owed", 0), size_order(kit, ship)), reverse=True)
        for ship in ships:
            owed = ship.marks.get("hexes owed", 0) + (ship.id in due)
            ship.marks["hexes owed"] = 0 if restricted(ship, "move", world.clock) else owed
        if first := next((ship for ship in ships if ship.marks["hexes owed"]), None):
            first.marks["hexes owed"] -= 1
            moving.append(first)
    return [unit for unit in movers if unit.id not in towed] + moving


def move_units(table: Battle) -> None:
    kit, world = table.kit, table.world
    movers = [
        unit
        for unit in world.units.values()
        if moves_on(unit.speed, world.impulse) and not (unit.bars and restricted(unit, "move", world.clock))
    ]
    if world.links:
        movers = _one_for_each_tow(kit, world, movers)
    if due := [(_place_in_order(kit, unit), unit.id) for unit in movers]:
        due.sort(key=lambda entry: entry[0])
        world.unmoved = [[name for _, name in group] for _, group in groupby(due, key=lambda entry: entry[0])]
        table.call(Movement())


class Movement(Step[Battle], tag="movement"):
    # Whether the seats of the next group have had their chance to be asked.
    asked: bool = False

    def run(self, table: Battle) -> None:
        world = table.world
        while world.unmoved:
            group = [world.units[name] for name in world.unmoved[0] if name in world.units]
            if not self.asked and (seats := _to_ask(table, group)):
                self.asked = True
                table.call(AskOrders("helm", seats))
                return
            self.asked = False
            # A group moves together: none of it sees where another has gone.
            for unit, move in [(unit, _choose(table, unit)) for unit in group]:
                for move_filter in table.kit.move_filters:
                    if move and unit.id in world.units:
                        move = move_filter(table, unit, move)
                if move and unit.id in world.units:
                    _move(table, unit, move)
            del world.unmoved[0]
        table.then()


def _to_ask(table: Battle, group: list[Unit]) -> list[str]:
    kit, world = table.kit, table.world
    seats = []
    for unit in group:
        role = kit.of(unit).role
        if role not in ("ship", "craft") or is_plotted(kit, unit):
            continue
        bridge, secret = world.bridges[unit.seat], unit.secret
        if bridge.watch.every_hex:
            stop_play(world, unit.seat, f"{unit.id} is about to move.")
        elif not secret.course and secret.marks.pop("plotted", 0) and bridge.watch.plot_end:
            stop_play(world, unit.seat, f"{unit.id} is at the end of its plot.")
        if bridge.reasons and unit.seat not in seats:
            seats.append(unit.seat)
    return seats


def _choose(table: Battle, unit: Unit) -> str:
    kit, world = table.kit, table.world
    own = kit.of(unit).kind.steer(table, unit)
    if own is not None:
        return own
    course = unit.secret.course
    if course and course[0] in HETS:
        _high_energy_turn(table, unit)
        if not unit.speed:
            return ""
    if course:
        if course[0] in steps_from(pose_of(unit), mode_of(kit, unit)):
            return course.pop(0)
        course.clear()
        emit_private(table, unit.seat, OrderLapsed(unit.id, "its plot no longer fits its turn mode"))
    return autopilot(kit, world, unit)


def trail(world: World, unit: Unit) -> None:
    world.trails.setdefault(unit.id, []).append((*unit.at, unit.facing, world.impulse))


def pivot(world: World, unit: Unit, pose: Pose) -> None:
    _, unit.facing, unit.straight, unit.slipped = pose
    trail(world, unit)


def relocate(table: Battle, unit: Unit, to: Hex) -> None:
    """Put a unit in another hex, by its own power or not."""
    world, kit = table.world, table.kit
    if not on_map(to, kit.columns, kit.rows):
        kit.scenario_rules.step_off(table, unit, to)
        return
    if to in kit.terrain.solid:
        return
    world.moves += 1
    unit.came_from, unit.at, unit.moved_at, unit.move_number = unit.at, to, world.clock, world.moves
    trail(world, unit)


def _move(table: Battle, unit: Unit, move: str) -> None:
    world = table.world
    to, unit.facing, unit.straight, unit.slipped = advance(pose_of(unit), move, unit.reverse)
    dq, dr = to[0] - unit.at[0], to[1] - unit.at[1]
    unit.marks["hexes"] = unit.marks.get("hexes", 0) + 1
    if world.links:
        _release_at_edge(table, unit, dq, dr)
    for each in tethered(world, unit) if world.links else (unit,):
        relocate(table, each, (each.at[0] + dq, each.at[1] + dr))


def _release_at_edge(table: Battle, mover: Unit, dq: int, dr: int) -> None:
    """A ship is towed off the map only by a friend that leaves with it (G7.273)."""
    kit = table.kit

    def leaves(unit: Unit) -> bool:
        return not on_map((unit.at[0] + dq, unit.at[1] + dr), kit.columns, kit.rows)

    for other in tethered(table.world, mover)[1:]:
        if kit.of(other).role == "ship" and leaves(other) and (other.seat != mover.seat or not leaves(mover)):
            break_links(table, f"{other.id} cannot be towed off the map", other)


def _high_energy_turn(table: Battle, unit: Unit) -> None:
    kit, world = table.kit, table.world
    move = unit.secret.course.pop(0)
    kind = kit.of(unit).kind
    stop = restricted(unit, "het", world.clock)
    why = stop.reason if stop else kind.het_refusal(kit, unit, world.clock, ())
    if not why and world.clock < unit.marks.get("het", NEVER) + kit.values["het.gap"]:
        why = "made a high energy turn too lately"
    if why:
        unit.secret.course.clear()
        emit_private(table, unit.seat, OrderLapsed(unit.id, f"it {why}"))
        return
    pivot(world, unit, advance(pose_of(unit), move))
    kind.make_het(table, unit)
    if unit.facing != HETS[move]:
        # A breakdown has spun it round.
        trail(world, unit)
    unit.secret.marks.pop("idle", None)
    unit.marks["het"] = world.clock


def turn_in_place(table: Battle) -> None:
    """High energy turns by units that moved no hex, and then tactical manoeuvres."""
    world = table.world
    if world.impulse == 1:
        return
    for unit in world.units.values():
        course = unit.secret.course
        if not course or unit.moved_at == world.clock:
            continue
        if course[0] in HETS:
            _high_energy_turn(table, unit)
        elif course[0] in TACS and not restricted(unit, "tactical", world.clock) and spend_tactical(table, unit):
            pivot(world, unit, advance(pose_of(unit), course.pop(0)))
            emit_public(table, TacticalTurn(unit.id, HEADINGS[unit.facing]))
