"""Steps 13 to 20, but for ship defence: carrying out the fire that was declared."""

from collections import Counter

from hexfleet.core import hexes
from hexfleet.core.hexes import Hex
from hexfleet.rulesets.starblazers.battle import events
from hexfleet.rulesets.starblazers.battle.aiming import aim, veteran_bonus
from hexfleet.rulesets.starblazers.battle.damage import hurt, lose_craft, pierces, shoot_down
from hexfleet.rulesets.starblazers.battle.detection import spot
from hexfleet.rulesets.starblazers.battle.hazards import sweep
from hexfleet.rulesets.starblazers.battle.world import (
    Battle,
    Cause,
    Order,
    Owed,
    Ship,
    Shot,
    Squadron,
    percentiles,
    total,
)


def _aimed(table: Battle, slot: str) -> list[tuple[Order, Shot]]:
    orders = [order for order in table.world.orders if order.slot.startswith(slot)]
    return [(order, shot) for order in orders if (shot := aim(table, order))]


def _fire(table: Battle, shot: Shot, told: type[events.Fired], weapon: str = "") -> int:
    """Roll a shot at a ship or a hex of mines. Gives the damage."""
    kit, world = table.kit, table.world
    hits, rolls = percentiles(table, shot.rolls, shot.chance)
    damage = shot.scaled(hits * shot.damage)
    weapon = weapon or shot.cause.weapon
    table.emit(
        told(
            unit=shot.unit, target=shot.target, weapon=weapon, hits=hits, damage=damage, rolls=rolls, chance=shot.chance
        )
    )
    target = world.ships.get(shot.target)
    if target is None:
        sweep(table, world.where(shot.target), damage, world.ships[shot.unit].seat)
    elif hits and not pierces(kit, target.id, shot.cause):
        table.emit(events.Absorbed(unit=target.id))
    elif hits:
        hurt(table, target, damage, shot.cause, hits * shot.criticals)
        if shot.penetration:
            count, rolls = percentiles(table, hits, shot.penetration)
            table.emit(events.Penetrated(unit=target.id, count=count, rolls=rolls, chance=shot.penetration))
            each = "gunnery.penetration_criticals" + "_nebula" * (kit.design(target.id).fleet == "nebula")
            target.owed += [Owed("internal_criticals", shot.cause)] * count * kit.rules[each]
    return damage


def _release(table: Battle, shot: Shot) -> None:
    table.world.salvoes.append(shot)
    table.emit(events.Released(unit=shot.unit, target=shot.target, weapon=shot.cause.weapon, count=shot.rolls))


def launch_ordnance(table: Battle) -> None:
    ships = table.world.ships
    for order, shot in _aimed(table, "launcher"):
        ships[order.unit].loads[int(order.slot.partition(":")[2])] -= 1
        _release(table, shot)
    for ship_id in dict.fromkeys(order.unit for order in table.world.orders):
        if ship_id in ships and ships[ship_id].hidden:
            spot(table, ships[ship_id])


def _spend(table: Battle, squadron: Squadron, weapon: str) -> None:
    specials = table.kit.charts["craft_specials"]
    squadron.shots -= 1
    if weapon in specials:
        squadron.ready = table.state.turn + 1 + specials[weapon]["turns_between"]


def _pooled(table: Battle, percent: int) -> tuple[int, list[int], int]:
    """Each full 100% is a kill, and the rest is rolled."""
    sure, rest = divmod(percent, 100)
    lucky, rolls = percentiles(table, int(rest > 0), rest)
    return sure + lucky, rolls, rest


def craft_combat(table: Battle) -> None:
    """Dogfights and strafing, with all losses taken together. What is left then lets go its ordnance."""
    kit, world = table.kit, table.world
    losses: Counter[str] = Counter()

    def score(firer: str, how: str, victim: Squadron, kills: int, rolls: list[int], chance: int) -> None:
        kills = min(kills, victim.size - losses[victim.id])
        losses[victim.id] += kills
        table.emit(events.Dogfight(unit=firer, target=victim.id, how=how, kills=kills, rolls=rolls, chance=chance))

    for order, shot in _aimed(table, "attack"):
        squadron, weapon = world.squadrons[order.unit], shot.cause.weapon
        if shot.target in world.ships:
            if weapon == "L":
                _fire(table, shot, events.CraftFired, "strafing lasers")
            continue
        target = world.squadrons[shot.target]
        escorts = [each for each in world.aloft(target.seat) if each.mission == "escort" and each.at == target.at]
        target = escorts[0] if escorts and target not in escorts else target
        if weapon == "L":
            score(squadron.id, "dogfights with", target, *_pooled(table, shot.rolls * shot.chance))
            reply = kit.charts["lasers"][kit.craft(target.id)["lasers"]]["defending"] + veteran_bonus(kit, target.id)
            score(target.id, "fires back at", squadron, *_pooled(table, target.size * reply))
        else:
            _spend(table, squadron, weapon)
            score(squadron.id, f"fires {weapon} at", target, *percentiles(table, shot.rolls, shot.chance), shot.chance)
    for squadron_id, count in losses.items():
        shoot_down(world.squadrons[squadron_id], count)
    for order, shot in _aimed(table, "attack"):
        if shot.ordnance:
            _spend(table, world.squadrons[order.unit], shot.cause.weapon)
            _release(table, shot)


def _strike(table: Battle, salvoes: list[Shot]) -> None:
    for shot in salvoes:
        if shot.rolls and not table.world.ships[shot.target].fate:
            _fire(table, shot, events.Struck)


def craft_attacks(table: Battle) -> None:
    world = table.world
    _strike(table, [shot for shot in world.salvoes if shot.unit in world.squadrons])
    for order, shot in _aimed(table, "attack"):
        if order.do == "weapon" and shot.target in world.ships and not shot.ordnance:
            _spend(table, world.squadrons[order.unit], shot.cause.weapon)
            _fire(table, shot, events.CraftFired)
    dealt: Counter[str] = Counter()
    for _, shot in _aimed(table, "asms"):
        dealt[shot.target] += _fire(table, shot, events.Hunted)
    for ship_id, damage in dealt.items():
        if damage and world.ships[ship_id].mode == "subspace":
            _shake(table, world.ships[ship_id], damage)


def _shake(table: Battle, ship: Ship, damage: int) -> None:
    chance = table.kit.charts["forced_up"].at(damage)["chance"]
    forced, rolls = percentiles(table, 1, chance)
    if forced:
        ship.mode, ship.shaken = "stealth", True
    outcome = "is forced up, losing its attack" if forced else "stays down"
    table.emit(events.ForcedUp(unit=ship.id, outcome=outcome, rolls=rolls, chance=chance))


def ordnance_strikes(table: Battle) -> None:
    world = table.world
    _strike(table, [shot for shot in world.salvoes if shot.unit in world.ships and not world.ships[shot.unit].shaken])
    world.salvoes = []


def direct_fire(table: Battle) -> None:
    for order, shot in _aimed(table, "turret"):
        table.world.ships[order.unit].cartridges -= order.do == "cartridge"
        words = {"cartridge": "cartridges", "precision": f"a precision salvo of {shot.cause.weapon}"}
        _fire(table, shot, events.Fired, words.get(order.do, f"battery {shot.cause.weapon}"))


def special_fire(table: Battle) -> None:
    kit, world = table.kit, table.world
    for order, shot in _aimed(table, "special"):
        world.ships[order.unit].charged = 0
        hit, rolls = percentiles(table, 1, shot.chance)
        damage, at = total(table, f"{hit * shot.dice}d10"), world.where(shot.target)
        spread = Counter(hexes.step(at, table.roll() - 1) for _ in range(hit * int(order.do.partition(":")[2])))
        outcome = f"a hit, rolling {damage} damage" if hit else "a miss"
        if spread:
            outcome += ", which spreads to " + ", ".join(hexes.label(each) for each in spread if kit.on_map(each))
        table.emit(
            events.SpecialFired(
                unit=shot.unit,
                target=shot.target,
                weapon=shot.cause.weapon,
                outcome=outcome,
                hexes=[at, *spread] * hit,
                rolls=rolls,
                chance=shot.chance,
            )
        )
        # Armour is judged ship by ship, so one that is proof against it does not shield its neighbours.
        damage = shot.scaled(damage) if shot.percent else damage
        if hit:
            _blast(table, shot, at, damage, shot.cause.fleet not in ("gamilon", "cometine"))
        for each, count in spread.items():
            _blast(table, shot, each, count * (damage * kit.rules["special.spread_percent"] // 100), True)


def _blast(table: Battle, shot: Shot, at: Hex, damage: int, every_ship: bool) -> None:
    kit, world = table.kit, table.world
    for ship in world.afloat():
        aimed_at = ship.id == shot.target
        caught = every_ship or aimed_at or kit.design(ship.id).kind == "satellite"
        if ship.at == at and caught and ship.id != shot.unit and ship.mode != "subspace":
            hurt(table, ship, damage, shot.cause, shot.criticals * aimed_at)
    for squadron in world.aloft():
        if squadron.at == at:
            lose_craft(table, squadron, damage // kit.rules["flight.hull"], "to the blast")
    sweep(table, at, damage)


def waves(table: Battle) -> None:
    kit, world = table.kit, table.world
    for source in world.afloat():
        if not source.wave:
            continue
        units: list[Ship | Squadron] = [*(s for s in world.afloat() if s.mode != "subspace"), *world.aloft()]
        for unit in units:
            row = kit.charts["wave"].find(world.apart(source.id, unit.id))
            if not row or unit.seat == source.seat:
                continue
            hit, rolls = percentiles(table, 1, row["chance"])
            damage = total(table, row["damage"]) if hit else 0
            told = events.WaveHit(unit=source.id, target=unit.id, damage=damage, rolls=rolls, chance=row["chance"])
            if isinstance(unit, Squadron):
                table.emit(told)
                lose_craft(table, unit, damage // kit.rules["flight.hull"], "to the wave")
            else:
                table.emit(told, (unit.seat,) if unit.hidden and not hit else None)
                hurt(table, unit, damage, Cause("wave", kit.design(source.id).fleet))
