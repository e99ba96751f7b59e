"""Other orders than the captain's: fire now, hold fire, or steer another way."""

import random
from collections.abc import Iterator

from msgspec.structs import replace

from hexfleet.authoring import IllegalActionError, distance
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft
from hexfleet.rulesets.sfb.bots.captain.bot import Habits
from hexfleet.rulesets.sfb.bots.captain.gunnery import choices_at, shoot
from hexfleet.rulesets.sfb.bots.captain.hazards import NO_ROOM
from hexfleet.rulesets.sfb.bots.captain.helm import rank_courses
from hexfleet.rulesets.sfb.bots.captain.officer import Officer
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import IMPULSES, Shot, Unit, World
from hexfleet.rulesets.sfb.play.movement.course import HETS, Helm
from hexfleet.rulesets.sfb.play.orders.decision import Orders, Situation, Steering
from hexfleet.rulesets.sfb.play.units import with_role
from hexfleet.rulesets.sfb.play.weapons.fire import check_fire

# The mean damage that makes one shot, and a whole salvo, worth thinking about.
LEAST_SHOT = 0.9
LEAST_SALVO = 6
# The impulses for which fire is held, and for which a manoeuvre is plotted.
PAUSE = 2
MANOEUVRE = 6


def nearest_pair(kit: Kit, world: World, seat: str) -> tuple[Unit, Unit] | None:
    """The seat's ship that is nearest an enemy ship, and that enemy."""
    ships = with_role(kit, world, "ship")
    pairs = ((own, foe) for own in ships if own.seat == seat for foe in ships if foe.seat != seat)
    return min(pairs, key=lambda pair: distance(pair[0].at, pair[1].at), default=None)


def stop_soon(orders: Orders, decision: Situation, impulses: int) -> Orders:
    when = min(IMPULSES, decision.impulse + impulses)
    return replace(orders, until=min(orders.until or when, when)) if when >= decision.next else orders


def may_fire(kit: Kit, world: World, shots: list[Shot]) -> bool:
    try:
        check_fire(kit, world, [(world.units[shot.unit], shot) for shot in shots if shot.unit in world.units])
    except IllegalActionError:
        return False
    return all(shot.unit in world.units for shot in shots)


def hold_fire(orders: Orders, decision: Situation, ship: Unit) -> Orders | None:
    others = [shot for shot in orders.fire if shot.unit != ship.id]
    if len(others) == len(orders.fire):
        return None
    # The captain's new watch was set for empty weapons.
    return stop_soon(replace(orders, fire=others, watch=None), decision, PAUSE)


def open_fire(kit: Kit, world: World, orders: Orders, decision: Situation, ship: Unit, foe: Unit) -> Orders | None:
    """The orders with every weapon fired that bears, if that adds a worthwhile salvo."""
    solutions = [solution for solution in decision.solutions if solution.unit == ship.id]
    if not solutions or any(act.unit == ship.id and act.do in ("cloak", "weasel") for act in orders.acts):
        return None
    draft = OrderDraft(kit, world, ship.seat, decision, Officer(random.Random(0)))
    total = 0.0
    for solution, mode, value in sorted(choices_at(draft, ship, foe, solutions), key=lambda choice: -choice[2]):
        if value >= LEAST_SHOT and mode != "bolt" and mode not in solution.terms:
            total += value * shoot(draft, ship, foe, solution, mode)
    for boost in kit.extension(Habits).salvo_boosts:
        boost(draft)
    if total < LEAST_SALVO or set(draft.orders.fire) <= set(orders.fire):
        return None
    return replace(orders, fire=[shot for shot in orders.fire if shot.unit != ship.id] + draft.orders.fire)


def steered(orders: Orders, ship: Unit, steering: Steering) -> Orders:
    """A mine that was to be laid is kept, since it was placed to miss another course."""
    acts = [act for act in orders.acts if act.unit != ship.id or act.do not in ("beam-bomb", "drop-mine")]
    return replace(orders, helm=orders.helm | {ship.id: steering}, acts=acts)


def manoeuvres(draft: OrderDraft, helm: Helm, ship: Unit, foe: Unit) -> Iterator[Steering]:
    """The courses that the captain thinks best, but first those that lead somewhere different from any before."""
    free = "pursue" in helm.pilots
    hexes = max(2, sum(n < helm.first + MANOEUVRE for n in helm.impulses)) if free else len(helm.impulses)
    firsts: dict[tuple[int, bool], Steering] = {}
    rest = []
    for promise, course in rank_courses(draft, helm, ship):
        if promise > -NO_ROOM / 2:
            moves = course.first(min(hexes, len(helm.impulses)))
            steering = Steering(moves, "pursue", foe.id) if free else Steering(moves)
            kind = course.poses[min(hexes, len(course.poses) - 1)].facing, any(move in HETS for move in moves)
            if firsts.setdefault(kind, steering) is not steering:
                rest.append(steering)
    yield from firsts.values()
    yield from rest
