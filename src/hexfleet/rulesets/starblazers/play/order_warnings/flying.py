"""Warnings about flying craft and laying mines."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfleet.authoring import OrderWarning, counted, hexes, line_to
from hexfleet.rulesets.starblazers.model.battle import Battle
from hexfleet.rulesets.starblazers.model.world import Order, Squadron
from hexfleet.rulesets.starblazers.play.aiming import craft_shot
from hexfleet.rulesets.starblazers.play.flights import craft_form, fly, mines_in
from hexfleet.rulesets.starblazers.play.hazards import place
from hexfleet.rulesets.starblazers.play.order_warnings.risks import chance, crowding, is_last_turn, rocks_on


def flight_warnings(table: Battle, seat: str, orders: list[Order]) -> Iterator[OrderWarning]:
    kit, world = table.kit, table.world
    can_land = {line.unit for line in craft_form(table, seat).lines if any(o.do == "land" for o in line.options)}
    for order in orders:
        if order.slot == "mines" and order.to:
            factors = mines_in(table, order)
            if wasted := factors - place(table, seat, order.do, order.to, factors):
                text = f"Hex {hexes.label(order.to)} has no room for {wasted} of the mines of {kit.name(order.unit)}."
                yield OrderWarning(f"{text} {'It' if wasted == 1 else 'They'} will be lost.", "mines")
    starts = {squadron.id: world.where(squadron.id) for squadron in world.aloft(seat)}
    # A warp needs dice, and enters no hex on the way.
    warping = {order.unit for order in orders if order.do == "warp"}
    world.orders = [order for order in orders if order.slot == "flight" and order.unit not in warping]
    fly(table)
    for squadron in world.aloft(seat):
        name = kit.name(squadron.id)
        if squadron.fuel <= 1 and not squadron.landing and squadron.id in can_land and not is_last_turn(table):
            yield OrderWarning(f"{name} is on its last turn of fuel. Unless it lands, it will be lost.", "craft")
        if squadron.id in warping:
            squadron.at = None
            continue
        crossed, hit = rocks_on(kit, line_to(starts[squadron.id], world.where(squadron.id)), squadron.speed)
        if hit:
            lost = kit.charts["asteroids"].at(squadron.speed)["craft_lost"]
            text = f"{name} flies through {counted(crossed, 'asteroid hex')}: a {chance(hit)} chance of a hit"
            yield OrderWarning(f"{text}, for {lost} craft each.", "terrain")
        yield from _too_fast(table, squadron)
    if world.first == seat:
        # The enemy's craft have yet to fly.
        world.squadrons = {each.id: each for each in world.squadrons.values() if each.seat == seat}
    yield from crowding(table, starts)


def _too_fast(table: Battle, squadron: Squadron) -> Iterator[OrderWarning]:
    """A squadron that has flown within reach of ships, and too fast to attack any."""
    kit = table.kit

    def targets(speed: int) -> list[str]:
        flown, foes = replace(squadron, speed=speed), table.world.in_view(kit.terms.enemy(squadron.seat))
        shots = (craft_shot(table, flown, do, foe.id) for foe in foes for do in ("weapon", "lasers"))
        return [shot.target for shot in shots if shot and shot.percent]

    if not squadron.landing and not targets(squadron.speed) and (missed := targets(0)):
        most = max(speed for speed in range(squadron.speed) if targets(speed))
        text = f"{kit.name(squadron.id)} flies {counted(squadron.speed, 'hex')}, which is too fast to attack"
        yield OrderWarning(f"{text} {kit.name(missed[0])} this turn. The most is {most}.", "speed-and-fire")
