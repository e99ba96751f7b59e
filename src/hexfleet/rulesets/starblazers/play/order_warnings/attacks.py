"""Warnings about ramming, fire and boarding, and about the battery that a critical takes."""

from collections import Counter
from collections.abc import Iterator

from hexfleet.authoring import OrderWarning, counted, join, mean
from hexfleet.rulesets.starblazers.model.battle import Battle
from hexfleet.rulesets.starblazers.model.world import Order, Ship, Shot, Squadron
from hexfleet.rulesets.starblazers.play.aiming import aim
from hexfleet.rulesets.starblazers.play.blast import Blast
from hexfleet.rulesets.starblazers.play.boarding import crossing
from hexfleet.rulesets.starblazers.play.criticals import batteries_left, is_spent
from hexfleet.rulesets.starblazers.play.damage import pierces
from hexfleet.rulesets.starblazers.play.forms import Form
from hexfleet.rulesets.starblazers.play.order_warnings.risks import chance
from hexfleet.rulesets.starblazers.play.ramming import ram_odds
from hexfleet.rulesets.starblazers.play.targeting import weapon_name

# Boarders are warned when the defenders are this many times as strong.
OUTNUMBERED = 2


def ram_warnings(table: Battle, seat: str, orders: list[Order]) -> Iterator[OrderWarning]:
    kit, world = table.kit, table.world
    for order in orders:
        rammer = world.ships.get(order.unit) or world.squadrons[order.unit]
        name, target = kit.name(order.unit), kit.name(order.target)
        odds = ram_odds(kit, rammer, world.ships[order.target])
        if not mean(odds.dealt):
            yield OrderWarning(f"A ramming by {name} can do nothing to the armour of {target}.", "armour")
        if isinstance(rammer, Ship) and (taken := [amount for amount in odds.taken if amount]):
            left = kit.design(rammer.id).hull - rammer.damage
            text = f"{name} has a {chance(odds.contact)} chance to strike {target}, and then takes"
            text += f" {min(taken)} to {max(taken)} damage itself, with {left} hull left."
            if fatal := sum(p for amount, p in odds.taken.items() if amount >= left):
                vital = ", which loses the battle" * kit.terms.stakes[rammer.id].vital
                text += f" The chance that the ramming destroys it is {chance(fatal)}{vital}."
            yield OrderWarning(text, "ramming")


def fire_warnings(table: Battle, seat: str, orders: list[Order], form: Form) -> Iterator[OrderWarning]:
    kit, world = table.kit, table.world
    for order in orders:
        if (shot := aim(table, order)) is None:
            continue
        if order.target in world.ships and not pierces(kit, order.target, shot.cause):
            weapon = {"L": "laser", "WMC": "cartridge"}.get(shot.cause.weapon, shot.cause.weapon)
            text = f"The {weapon} fire of {kit.name(order.unit)} cannot pierce the armour of {kit.name(order.target)}."
            yield OrderWarning(text, "armour")
        if order.slot.startswith("special"):
            yield from _friendly_fire(table, seat, order, shot)
    yield from _boardings(table, orders)
    yield from _holding_fire(table, orders, form)


def _friendly_fire(table: Battle, seat: str, order: Order, shot: Shot) -> Iterator[OrderWarning]:
    kit, world, blast = table.kit, table.world, Blast(table, order, shot)
    friends: list[Ship | Squadron] = [*world.afloat(seat), *world.aloft(seat)]
    for friend in filter(blast.reaches, friends):
        if isinstance(friend, Ship) and not pierces(kit, friend.id, shot.cause):
            continue
        central = friend.at == blast.at
        risk = shot.chance / 100 * (1 if central else 1 - (5 / 6) ** blast.spread)
        damage = f"{shot.dice}d10" if central else f"{kit.rules['special.spread_percent']}% of {shot.dice}d10 or more"
        text = f"The special weapon of {kit.name(order.unit)} has a {chance(risk)} chance to catch your own"
        yield OrderWarning(f"{text} {kit.name(friend.id)}, in a blast of {damage}.", "special-weapons")


def _boardings(table: Battle, orders: list[Order]) -> Iterator[OrderWarning]:
    kit, world = table.kit, table.world
    sent: Counter[str] = Counter()
    for order in orders:
        if order.do == "board":
            sent[order.target] += crossing(kit, world.ships.get(order.unit) or world.squadrons[order.unit])
    for target, troops in sent.items():
        ship = world.ships[target]
        if OUTNUMBERED * (troops + ship.boarders) <= ship.troops:
            text = f"You will have {counted(troops + ship.boarders, 'marine')} aboard {kit.name(target)}, against"
            yield OrderWarning(f"{text} {ship.troops}. Boarders cannot be called back.", "boarding")


def _holding_fire(table: Battle, orders: list[Order], form: Form) -> Iterator[OrderWarning]:
    """Warn of fire that is held, unless that saves a launcher's loads or keeps a vessel hidden."""
    world, busy = table.world, {order.unit for order in orders}
    idle = dict.fromkeys(
        table.kit.name(line.unit)
        for line in form.lines
        if line.unit not in busy and not line.slot.startswith("launcher")
        if not (line.unit in world.ships and world.ships[line.unit].hidden)
        if any(option.mean and option.target in world.ships for option in line.options)
    )
    if idle:
        has = "has a target, and holds its" if len(idle) == 1 else "have targets, and hold their"
        yield OrderWarning(f"{join(idle)} {has} fire.", "batteries")


def pick_warnings(table: Battle, seat: str, orders: list[Order]) -> Iterator[OrderWarning]:
    kit = table.kit
    for order in orders:
        ship = table.world.ships[order.unit]
        armed = any(not is_spent(ship, slot) for slot in batteries_left(kit, ship))
        if ship.seat != seat and armed and is_spent(ship, order.target):
            launcher = weapon_name(kit, ship.id, order.target)
            yield OrderWarning(f"{launcher} of {kit.name(ship.id)} is empty, so the hit costs it nothing.", "criticals")
