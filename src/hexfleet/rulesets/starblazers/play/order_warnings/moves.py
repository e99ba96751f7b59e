"""Warnings about ships' courses."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain

from msgspec.structs import replace

from hexfleet.authoring import Hex, OrderWarning, counted, dry_table, hexes, join
from hexfleet.rulesets.starblazers.model.battle import Battle
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Ship
from hexfleet.rulesets.starblazers.play.aiming import Sight, special_ready, speed_modifier
from hexfleet.rulesets.starblazers.play.courses import TURNS, Handling
from hexfleet.rulesets.starblazers.play.damage import MINES, NO_WEAPON, pierces
from hexfleet.rulesets.starblazers.play.helm import Move, Passage, advance, course_of, handling_of, movers, trace
from hexfleet.rulesets.starblazers.play.order_warnings.risks import (
    as_seen,
    chance,
    crowding,
    is_last_turn,
    leaving,
    rocks_on,
)
from hexfleet.rulesets.starblazers.play.visibility import copy_of


def move_warnings(table: Battle, seat: str, action: Move) -> Iterator[OrderWarning]:
    table = as_seen(table, seat)
    kit, world = table.kit, table.world
    prospects, leavers = _prospects(table, seat), []
    # How often each hex of mines has been entered by the ships before.
    entered: Counter[Hex] = Counter()
    for ship in (ships := movers(kit, world, seat)):
        handling = handling_of(kit, ship)
        course = course_of(action, ship.id, handling)
        passage = trace(kit, ship, handling, course)
        if passage.leaves:
            leavers.append(ship)
            continue
        start = replace(ship)
        advance(ship, course.speed, passage)
        yield from _hazards(table, ship, passage, entered)
        yield from _lost_fire(prospects, start, ship, handling)
        yield from _stranded(table, ship, handling)
        if not ship.fleeing and not is_last_turn(table) and not _can_stay(kit, ship):
            text = f"From {hexes.label(ship.at)} at speed {ship.speed}, no course keeps {kit.name(ship.id)} on the map"
            yield OrderWarning(f"{text} next turn.", "movement")
    yield from leaving(table, leavers, "leaves the map")
    # Only what has finished moving is counted.
    world.squadrons = {}
    if world.first == seat:
        unmoved = {foe.id for foe in movers(kit, world, kit.terms.enemy(seat))}
        world.ships = {each.id: each for each in world.ships.values() if each.id not in unmoved}
    yield from crowding(table, {ship.id for ship in ships})


def _hazards(table: Battle, ship: Ship, passage: Passage, entered: Counter[Hex]) -> Iterator[OrderWarning]:
    kit, name = table.kit, table.kit.name(ship.id)
    if passage.stresses and (each := kit.charts["stress"].at(ship.speed)["chance"]):
        risk = chance(1 - (1 - each / 100) ** passage.stresses)
        turns = counted(passage.stresses, "stress turn")
        yield OrderWarning(f"{name} makes {turns}: a {risk} chance of a critical hit.", "stress")
    if ship.mode == "subspace":
        return
    crossed, hit = rocks_on(kit, passage.trail, ship.speed)
    if hit and pierces(kit, ship.id, NO_WEAPON):
        damage = kit.charts["asteroids"].at(ship.speed)["ship_damage"]
        rocks = counted(crossed, "asteroid hex")
        yield OrderWarning(f"{name} enters {rocks}: a {chance(hit)} chance of a hit, for {damage} each.", "terrain")
    attacks, safe, mined = kit.rules["minefield.attacks_on"] / 6, 1.0, []
    for at, times in Counter(passage.trail).items():
        fields = [field for field in table.world.mines if field.at == at and field.seat != ship.seat]
        if factors := sum(field.factors - field.unarmed for field in fields):
            # A factor that an earlier ship sets off is used up.
            safe *= (1 - (1 - attacks) ** entered[at] * (1 - (1 - attacks) ** times)) ** factors
            entered[at] += times
            mined.append(hexes.label(at))
    if safe < 1 and pierces(kit, ship.id, MINES):
        yield OrderWarning(f"{name} enters the mines in {join(mined)}: a {chance(1 - safe)} chance of a hit.", "mines")


def _prospects(table: Battle, seat: str) -> list[Battle]:
    """The enemy as it stands and, if it has yet to move, as it will if it goes straight on."""
    kit = table.kit
    if table.world.first != seat:
        return [table]
    later = dry_table(kit, copy_of(table.world), table.state.turn)
    for foe in movers(kit, later.world, kit.terms.enemy(seat)):
        foe.at = hexes.step(foe.at, foe.facing, foe.speed)
    return [later, table]


def _target_of(prospects: list[Battle], ship: Ship, only_special: bool = False) -> str:
    """The name of an enemy that it could hurt, if there is one."""
    for table in prospects:
        record = table.kit.records[ship.id]
        for foe in table.world.in_view(table.kit.terms.enemy(ship.seat)):
            sight = Sight(table, ship, foe.id)
            shots = map(sight.special, range(len(record.design.special)))
            turrets = (sight.turret(number, "fire") for number in range(len(record.turrets)))
            others = () if only_special else chain(turrets, map(sight.launcher, range(len(record.launchers))))
            if sight.modifier is not None and any(shot and shot.percent for shot in chain(shots, others)):
                return table.kit.name(foe.id)
    return ""


def _lost_fire(prospects: list[Battle], start: Ship, ship: Ship, handling: Handling) -> Iterator[OrderWarning]:
    """Warn only where there is a target to lose, since ships turn and hurry all the time on the way to a fight."""
    table = prospects[0]
    kit, name = table.kit, table.kit.name(ship.id)
    if ship.turned and special_ready(table, ship) and not ship.fleeing:
        straight_on = replace(start, at=hexes.step(start.at, start.facing, ship.speed), speed=ship.speed)
        unturned = [replace(ship, turned=False), *[straight_on] * kit.on_map(straight_on.at)]
        if target := next(filter(None, (_target_of(prospects, each, True) for each in unturned)), ""):
            text = f"{name} turns too late for its charged special weapon to fire this turn, at {target} or any other."
            yield OrderWarning(f"{text} It stays charged.", "special-weapons")
    if _too_fast(kit, ship.speed) and not _too_fast(kit, handling.least) and not ship.fleeing:
        slower = max(speed for speed in range(handling.least, ship.speed) if not _too_fast(kit, speed))
        if not _target_of(prospects, ship) and (target := _target_of(prospects, replace(ship, speed=slower))):
            text = f"At speed {ship.speed}, {name} cannot fire at {target} or any other moving ship."
            yield OrderWarning(f"{text} It could at {slower}.", "speed-and-fire")
    if ship.at in kit.dust and not ship.mode and _target_of(prospects, ship):
        risk = sum(bool(kit.charts["dust"].at(roll)["turns_out"]) for roll in range(1, 11)) / 10
        if risk:
            text = f"{name} ends in dust: a {chance(risk)} chance that its radar is out and it cannot fire this turn."
            yield OrderWarning(text, "terrain")


def _too_fast(kit: Kit, speed: int) -> bool:
    return speed_modifier(kit.charts, "ship_fire", speed, 1)[0] is None


def _stranded(table: Battle, ship: Ship, handling: Handling) -> Iterator[OrderWarning]:
    kit = table.kit
    most = kit.rules["flight.carrier_speed"]
    if handling.least <= most < ship.speed and not is_last_turn(table):
        for squadron in table.world.aloft(ship.seat):
            if kit.units[squadron.id].home == ship.id and squadron.fuel <= 1:
                text = f"{kit.name(squadron.id)} is on its last turn of fuel, and cannot land at a speed above {most}."
                yield OrderWarning(f"{text} It will be lost.", "craft")


def _can_stay(kit: Kit, ship: Ship) -> bool:
    """Whether it will have any legal course, stress turns and all, that keeps it on the map."""
    handling = handling_of(kit, ship)

    @cache
    def stays(at: Hex, facing: int, left: int, cost: int, may_turn: bool) -> bool:
        if left <= kit.to_edge(at):
            return True
        if kit.on_map(ahead := hexes.step(at, facing)) and stays(ahead, facing, left - 1, cost, handling.steers):
            return True
        sides = TURNS.values() if may_turn and left >= cost else ()
        return any(stays(at, (facing + side) % 6, left - cost, cost, False) for side in sides)

    speeds = range(handling.least, handling.most + 1)
    return any(stays(ship.at, ship.facing, n, handling.at(n)[1], handling.steers and ship.run > 0) for n in speeds)
