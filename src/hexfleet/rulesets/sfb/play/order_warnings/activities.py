"""Warnings about the activities of an impulse."""

from collections import Counter
from collections.abc import Iterator

from hexfleet.authoring import counted, distance
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import FOREVER, IMPULSES, Unit
from hexfleet.rulesets.sfb.play.damage.shields import ShieldSwitched
from hexfleet.rulesets.sfb.play.geometry import side_facing
from hexfleet.rulesets.sfb.play.kinds.defined_seekers import DefinedSeeker
from hexfleet.rulesets.sfb.play.kinds.seekers import Launched, Plasma, SeekerLost
from hexfleet.rulesets.sfb.play.log import OrderLapsed
from hexfleet.rulesets.sfb.play.movement.chart import hexes_after
from hexfleet.rulesets.sfb.play.movement.engines import Braking
from hexfleet.rulesets.sfb.play.order_warnings.checks import Hazard
from hexfleet.rulesets.sfb.play.order_warnings.rehearsal import Rehearsal, named
from hexfleet.rulesets.sfb.play.systems.bay import WeaselEnded
from hexfleet.rulesets.sfb.play.systems.sensors import FireControlSwitched
from hexfleet.rulesets.sfb.play.units import make_unit, restricted, with_role

# An enemy this near can make use of a dropped shield.
THREAT_RANGE = 15


def lapses(rehearsal: Rehearsal) -> Iterator[Hazard]:
    """Orders that another order makes impossible, however the dice fall."""
    now, found = rehearsal.before.impulse, list(rehearsal.seen(OrderLapsed))
    if rehearsal.at_once(OrderLapsed):
        unlucky = rehearsal.again(activities=6).play(now).at_once(OrderLapsed)
        found = [(impulse, event) for impulse, event in found if impulse > now or event in unlucky]
    for impulse, event in found:
        when = f" on impulse {impulse}" * (impulse > now)
        yield Hazard(f"An order of {event.unit} will lapse{when}: {event.why}.", "orders", [(event.unit, event.why)])


def spoiled_weasels(rehearsal: Rehearsal) -> Iterator[Hazard]:
    for event in rehearsal.at_once(WeaselEnded):
        if rehearsal.is_own(event.unit):
            text = f"The wild weasel will no longer cover {event.unit}: {event.why}."
            yield Hazard(text, "weasels", [("weasel", event.unit)])


def lost_seekers(rehearsal: Rehearsal) -> Iterator[Hazard]:
    # One whose target is gone or cloaked is lost whatever is ordered.
    events = rehearsal.at_once(SeekerLost)
    if lost := [event.unit for event in events if rehearsal.is_own(event.unit) and "guidance" in event.why]:
        text = f"{named(lost)} will have no guidance, and go inert."
        yield Hazard(text, "seekers", [("inert", name) for name in lost])


def dropped_shields(rehearsal: Rehearsal) -> Iterator[Hazard]:
    kit, world = rehearsal.kit, rehearsal.before
    enemies = [ship for ship in with_role(kit, world, "ship") if ship.seat != rehearsal.seat and ship.mounts]
    for event in rehearsal.at_once(ShieldSwitched):
        if event.up or not rehearsal.is_own(event.unit):
            continue
        unit = world.units[event.unit]
        facing = [enemy for enemy in enemies if side_facing(kit, world, unit, enemy) == event.shield - 1]
        enemy = min(facing, key=lambda enemy: distance(unit.at, enemy.at), default=None)
        if enemy and (reach := distance(unit.at, enemy.at)) <= THREAT_RANGE:
            text = (
                f"Shield #{event.shield} of {unit.id} will be down for at least {kit.values['shields.dropped']} "
                f"impulses, and {enemy.id} is on that side at range {reach}."
            )
            yield Hazard(text, "shields", [("dropped", unit.id, event.shield)])


def emergency_stops(rehearsal: Rehearsal) -> Iterator[Hazard]:
    values, now = rehearsal.kit.values, rehearsal.before.impulse
    for event in rehearsal.at_once(Braking):
        delay, speed = values["deceleration.delay"], rehearsal.before.units[event.unit].speed
        hexes = hexes_after(speed, min(IMPULSES, now + delay))
        text = (
            f"{event.unit} will stop in {counted(delay, 'impulse')}, give up the {counted(hexes, 'hex')} "
            f"left to it in this turn, and be unable to move for {values['deceleration.stop']} impulses."
        )
        yield Hazard(text, "deceleration", [("stop", event.unit)])


def _reach(kit: Kit, torpedo: Unit) -> int | None:
    """The most hexes that it can fly and do harm, for real plasma or an invented seeker."""
    kind = kit.of(torpedo).kind
    if isinstance(kind, DefinedSeeker):
        return kind.reach
    if not isinstance(kind, Plasma) or torpedo.secret.payload:
        return None
    fresh, reach = make_unit(kit, torpedo.design, "", "", torpedo.at, 0), 0
    while kind.strength(kit, fresh):
        reach = fresh.marks.get("hexes", 0)
        fresh.marks["hexes"] = reach + 1
    return reach


def short_plasma(rehearsal: Rehearsal) -> Iterator[Hazard]:
    """Torpedoes that die before they could meet a target which flew straight at them."""
    kit, world, short = rehearsal.kit, rehearsal.before, Counter[tuple[str, str, int, int, str]]()
    for event in rehearsal.at_once(Launched):
        torpedo = rehearsal.known.get(event.launched)
        if torpedo is None or (reach := _reach(kit, torpedo)) is None:
            continue
        target, flight = world.units[torpedo.secret.target], -(-reach * IMPULSES // max(1, event.speed))
        # In the next turn the target may have any speed.
        this_turn = min(flight, IMPULSES - world.impulse)
        closing = hexes_after(target.speed, world.impulse) - hexes_after(target.speed, world.impulse + this_turn)
        if (away := distance(world.units[event.unit].at, target.at)) > reach + closing + flight - this_turn:
            invented = torpedo.design if isinstance(kit.of(torpedo).kind, DefinedSeeker) else ""
            short[event.unit, target.id, away, reach, invented] += 1
    for (name, quarry, away, reach, invented), count in short.items():
        what = invented or f"plasma {'torpedoes' if count > 1 else 'torpedo'}"
        text = (
            f"The {what} of {name} will burn out after {reach} hexes, and cannot meet {quarry}, which is {away} away."
        )
        yield Hazard(text, "seekers" if invented else "plasma", [("short", name, quarry)])


def point_blank_plasma(rehearsal: Rehearsal) -> Iterator[Hazard]:
    kit, world, feedback = rehearsal.kit, rehearsal.before, Counter[tuple[str, str]]()
    for event in rehearsal.at_once(Launched):
        torpedo = rehearsal.known.get(event.launched)
        if torpedo is None or not isinstance(kind := kit.of(torpedo).kind, Plasma) or torpedo.secret.payload:
            continue
        if world.units[event.unit].at == world.units[torpedo.secret.target].at:
            fresh = make_unit(kit, torpedo.design, "", "", torpedo.at, 0)
            feedback[event.unit, torpedo.secret.target] += kind.feedback(kit, fresh)
    for (name, quarry), amount in (+feedback).items():
        text = f"If {name} and {quarry} stay in this hex for another impulse, the plasma feeds back {amount} on {name}."
        yield Hazard(text, "plasma", [("feedback", name, quarry)])


def without_fire_control(rehearsal: Rehearsal, name: str) -> str:
    values = rehearsal.kit.values
    passive = f"has no lock-on or ECCM, and fires only to {values['sensors.passive_range']} hexes"
    return (
        f"With its fire control off, {name} {passive if values['sensors.passive'] else 'cannot fire or guide seekers'}."
    )


def fire_control_off(rehearsal: Rehearsal) -> Iterator[Hazard]:
    """Warn only when fire control is ordered off. A player who launches a weasel expects to lose it."""
    ordered = {act.unit for act in rehearsal.orders.acts if act.do == "fire-control"}
    for event in rehearsal.at_once(FireControlSwitched):
        if event.unit in ordered and not event.on:
            delay = rehearsal.kit.values["sensors.fire_control_delay"]
            text = f"{without_fire_control(rehearsal, event.unit)} It takes {delay} impulses to come on again."
            yield Hazard(text, "lock-on", [("fire control", event.unit)])


def idle_eccm(rehearsal: Rehearsal) -> Iterator[Hazard]:
    """Reserve power for ECCM, in a ship that will have no active fire control until it orders otherwise."""
    for name in {act.unit: 0 for act in rehearsal.orders.acts if act.do == "eccm"}:
        if blind := restricted(rehearsal.known[name], "lock", FOREVER - 1):
            text = f"The reserve power that {name} puts into ECCM does nothing while it {blind.reason}."
            yield Hazard(text, "ew", [("eccm", name)])
