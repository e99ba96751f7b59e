"""What a seat sees, and a whole battle drawn to agree with it."""

import random
from copy import copy

import msgspec

from hexfleet.core import hexes
from hexfleet.core.choices import random_pick
from hexfleet.core.contract import Step, View, dry_table
from hexfleet.core.engine import pack
from hexfleet.rulesets.starblazers.battle.criticals import fault_name, outlook
from hexfleet.rulesets.starblazers.battle.helm import MoveStep
from hexfleet.rulesets.starblazers.battle.kit import Kit
from hexfleet.rulesets.starblazers.battle.morale import scores
from hexfleet.rulesets.starblazers.battle.sequence import Ask, Sequence
from hexfleet.rulesets.starblazers.battle.world import Battle, Order, Ship, World

_unpack = msgspec.msgpack.Decoder(World).decode

# All that the enemy knows of a hidden vessel, besides where it was last seen.
PUBLIC = (
    *("damage", "troops", "boarders", "cartridges", "loads", "mines", "faults", "owed", "charged", "last_seen"),
    *("fusion_tests", "tested", "counted", "fleeing", "pending", "fusing", "last_cause", "group", "unlinked"),
)


class BattleView(View, kw_only=True):
    # A hidden enemy stands where it was last seen, and hidden mines are left out.
    world: World
    score: dict[str, int]
    # Each ship's lasting criticals in words: what is wrong, and how it is mended.
    faults: dict[str, list[tuple[str, str]]]
    # The place in the turn, and the step that is waiting with only this seat's own answer.
    next: int
    asking: Ask | MoveStep | None


def _as_seen(kit: Kit, ship: Ship, seat: str | None) -> Ship:
    if ship.seat == seat or not kit.records[ship.id].stealthy:
        return ship
    if not ship.hidden:
        return msgspec.structs.replace(ship, power=0)
    return Ship(ship.id, ship.seat, ship.last_seen, mode="stealth", **{name: getattr(ship, name) for name in PUBLIC})


def view_of(table: Battle, seat: str | None) -> BattleView:
    kit, world, stack = table.kit, table.world, table.state.stack
    ships = {ship_id: _as_seen(kit, ship, seat) for ship_id, ship in world.ships.items()}
    secret = {ship.id for ship in ships.values() if ship.seat != seat and kit.records[ship.id].stealthy}
    seen = World(
        ships=ships,
        squadrons=world.squadrons,
        held=world.held,
        tested=world.tested,
        mines=[field for field in world.mines if field.known or field.seat == seat],
        step=world.step,
        first=world.first,
        orders=world.orders,
        salvoes=world.salvoes,
        trails={unit: trail for unit, trail in world.trails.items() if unit not in secret},
    )
    top = stack[-1] if stack else None
    asking: Ask | MoveStep | None = copy(top) if isinstance(top, MoveStep) else None
    if isinstance(top, Ask):
        own: dict[str, list[Order]] = {s: list(map(copy, given)) for s, given in top.given.items() if s == seat}
        asking = Ask(top.stage, top.seats, top.about, own)
    return BattleView(
        world=_unpack(pack(seen)),
        score=scores(kit, world, final=table.state.result is not None),
        faults={
            ship.id: [(fault_name(kit, ship.id, fault), outlook(kit, fault)) for fault in ship.faults]
            for ship in world.ships.values()
            if ship.faults
        },
        next=stack[0].next if stack else 0,
        asking=asking,
    )


def table_of(kit: Kit, view: BattleView) -> Battle:
    """The battle as the seat sees it, for asking the rules about it. It has no dice."""
    return dry_table(kit, view.world, view.turn)


def sample_from(kit: Kit, view: BattleView, rng: random.Random) -> tuple[World, list[Step]]:
    world = _unpack(pack(view.world))
    for ship in world.afloat():
        if ship.seat != view.seat and kit.records[ship.id].stealthy:
            ship.power = rng.randint(0, kit.records[ship.id].power)
            if ship.hidden:
                ship.at = rng.choice(
                    [at for at in hexes.within(ship.at, kit.rules["stealth.top_speed"]) if kit.on_map(at)]
                )
                ship.facing = rng.randrange(6)
    asking = copy(view.asking)
    if asking is None:
        return world, []
    if isinstance(asking, Ask):
        table = dry_table(kit, world, view.turn)
        answered = [seat for seat in asking.seats if seat not in view.waiting and seat != view.seat]
        guessed = {seat: asking.decision(table, seat).build(random_pick(rng)).orders for seat in answered}
        asking.given = asking.given | guessed
    return world, [Sequence(view.next), asking]
