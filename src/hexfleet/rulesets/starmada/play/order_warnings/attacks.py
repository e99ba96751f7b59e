"""Warnings on fire and on a flight's go: harm to one's own side, attacks that can do nothing, and ones let slip."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hexfleet.authoring import InputError, OrderWarning, counted, hexes, join, percent
from hexfleet.rulesets.starmada.model.actions import Aim, Fly, Hold
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.model.world import Battle, Flight, Starship, in_play
from hexfleet.rulesets.starmada.play.order_odds import backfires, forecast, is_hidden, struck_by
from hexfleet.rulesets.starmada.play.order_warnings.orders import boarding_warnings
from hexfleet.rulesets.starmada.play.sorties import (
    attack_hex,
    can_attack,
    craft_shot,
    is_prey,
    within_reach,
    yet_to_fly,
)
from hexfleet.rulesets.starmada.play.targeting import (
    Salvo,
    Unit,
    find_unit,
    mount_facts,
    recoils,
    salvos,
    targets_by_mount,
    visible_enemies,
    why_harmless,
    would_squander,
)
from hexfleet.rulesets.starmada.ships.design.sums import figure
from hexfleet.rulesets.starmada.ships.effects.conditions import NO_FACTS
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import Ammunition, AreaFire, Backfire, SetBack
from hexfleet.rulesets.starmada.ships.gunnery.gun import Gun, follow_up
from hexfleet.rulesets.starmada.ships.gunnery.odds import volley, why_futile
from hexfleet.rulesets.starmada.ships.gunnery.shot import Shot

# Any more names than this are counted, so that a warning stays short in a large battle.
_MOST_NAMES = 4


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMES
    return join([*names[:_MOST_NAMES], f"{more} more"] if more > 1 else names)


def _weapon(kit: Kit, salvo: Salvo) -> str:
    record = kit.records[salvo.ship.id]
    return f"The {record.design.batteries[salvo.battery].name} of {record.name}"


def fire_warnings(table: Battle, seat: str, shots: Sequence[Aim]) -> Iterator[OrderWarning]:
    kit, world = table.kit, table.world
    hunting = any(is_hidden(ship, seat) for ship in in_play(world, kit.terms.enemy(seat)))
    friendly: dict[str, tuple[Unit, list[tuple[Shot, Sequence[int]]]]] = {}
    for salvo in salvos(kit, world, shots, table.state.turn):
        struck = struck_by(kit, world, salvo)
        for unit, shot in struck:
            if unit.seat == seat and not why_harmless(kit, shot, max(salvo.points), unit):
                friendly.setdefault(unit.id, (unit, []))[1].append((shot, salvo.points))
        foes = [(unit, shot) for unit, shot in struck if unit.seat != seat]
        # Area fire that seems to do nothing may find a hidden ship.
        if not (hunting and salvo.gun.area):
            yield from _salvo_warnings(table, salvo, foes)
    for unit, volleys in friendly.values():
        yield _friendly_fire(kit, unit, volleys)
    for ship, odds in backfires(kit, world, shots, table.state.turn).items():
        if odds.get("kill"):
            risked = (c for each, _, c, _ in recoils(kit, world, shots, table.state.turn) if each.id == ship)
            clauses = [clause for clause in risked if isinstance(clause.effect, Backfire)]
            names = join(dict.fromkeys(clause.name for clause in clauses))
            text = f"The {names} weapons of {kit.name(ship)} have a chance of {percent(odds['kill'])} to destroy it."
            yield OrderWarning(text, clauses[0].section("volatile"))
    yield from _held_fire(table, seat, shots)


def _salvo_warnings(table: Battle, salvo: Salvo, foes: Sequence[tuple[Unit, Shot]]) -> Iterator[OrderWarning]:
    kit, weapon, gun = table.kit, _weapon(table.kit, salvo), salvo.gun
    if not foes:
        rule = gun.clause(AreaFire).section("flash") if gun.area else "fire"
        yield OrderWarning(f"{weapon} fires into {salvo.target}, where it can attack no enemy.", rule)
        return
    reasons = [why_harmless(kit, shot, max(salvo.points), unit) for unit, shot in foes]
    unit, shot = foes[0]
    # A shot that cannot hit may still earn a bonus for next turn's.
    if all(reasons) and not (shot.need >= 7 and follow_up(gun, salvo.facts) > 0):
        rule = gun.clause(SetBack).section("gravimetric") if shot.setback and not shot.damages else "fire"
        yield OrderWarning(f"{weapon} can do nothing to {kit.name(unit.id)}: {reasons[0]}.", rule)
    elif all(would_squander(kit, shot, table.state.turn) for _, shot in foes):
        try:
            odds = f", with a chance of {percent(1 - volley(shot, salvo.points).get(0, 0.0))} to do any harm"
        except InputError:
            odds = ""
        clause = gun.clause(Ammunition)
        text = f"{weapon} is {clause.name}, and will be spent on {kit.name(unit.id)} at {shot.need}+ to hit{odds}."
        yield OrderWarning(text, clause.rule)


def _friendly_fire(kit: Kit, unit: Unit, volleys: Sequence[tuple[Shot, Sequence[int]]]) -> OrderWarning:
    odds, clause = forecast(kit, unit, volleys), volleys[0][0].gun.clause(AreaFire)
    wide = any(shot.gun.area and shot.gun.area.radius for shot, _ in volleys)
    text = f"Your {clause.name} fire {'around' if wide else 'into'} {hexes.label(unit.at)} will also attack your own "
    losses = []
    if odds.get("setback"):
        losses.append(f"its escape is set back by {figure(odds['setback'])} on average")
    for key, noun in (("hull_lost", "hull"), ("craft_lost", "craft")):
        if key in odds and odds[key]["mean"]:
            losses.append(f"it loses {figure(odds[key]['mean'])} {noun} on average")
    losses += [f"the chance that it {e['effect']} is {percent(e['chance'])}" for e in odds.get("lasting", ())]
    if odds.get("kill"):
        losses.append(f"the chance that it is lost is {percent(odds['kill'])}")
    return OrderWarning(f"{text}{kit.name(unit.id)}{': ' * bool(losses)}{join(losses)}.", clause.section("flash"))


def _may_do_better_to_wait(gun: Gun) -> bool:
    return bool(gun.recoils) or follow_up(gun, NO_FACTS) < 0


def _held_fire(table: Battle, seat: str, shots: Sequence[Aim]) -> Iterator[OrderWarning]:
    """Warn of mounts that have no order, though they could harm an enemy at no cost to their own side."""
    kit, world, turn = table.kit, table.world, table.state.turn
    firing, enemies, held = {(shot.ship, shot.mount) for shot in shots}, visible_enemies(world, seat), Counter[str]()
    marks = {mark for unit in enemies for mark in (unit.id, hexes.label(unit.at))}

    known: dict[object, bool] = {}

    def is_sound(ship: Starship, index: int, target: str) -> bool:
        alike = (ship.id, kit.records[ship.id].mounts[index].battery, mount_facts(kit, ship, index, target, turn))
        if (alike, target) not in known:
            (salvo,) = salvos(kit, world, [Aim(ship.id, index, (target,))], turn)
            struck = struck_by(kit, world, salvo)
            harmed = {unit.seat for unit, shot in struck if not why_harmless(kit, shot, salvo.gun.rof, unit)}
            known[alike, target] = harmed == {kit.terms.enemy(seat)}
        return known[alike, target]

    for ship in in_play(world, seat):
        record = kit.records[ship.id]
        free = [
            n
            for n, mount in enumerate(record.mounts)
            if (ship.id, n) not in firing and n not in record.rationed and not _may_do_better_to_wait(mount.gun)
        ]
        targets = targets_by_mount(kit, world, ship, enemies, turn) if free else []
        held[record.name] = sum(any(is_sound(ship, n, at) for at in targets[n] if at in marks) for n in free)
    if mounts := held.total():
        ships = _listed([name for name, count in held.items() if count])
        yield OrderWarning(f"{counted(mounts, 'mount')} of {ships} could harm an enemy, and will not fire.", "fire")


def _can_harm(kit: Kit, flight: Flight, target: Unit) -> bool:
    """Whether the attack is one that such a flight is for, and can do anything."""
    if not can_attack(kit, flight, target) or not is_prey(kit, flight, target):
        return False
    if shot := craft_shot(kit, flight, target):
        return not why_futile(shot, flight.size)
    return isinstance(target, Starship) and not any(boarding_warnings(kit, target))


def flight_warnings(table: Battle, seat: str, action: Fly | Hold) -> Iterator[OrderWarning]:
    kit, world, enemies = table.kit, table.world, visible_enemies(table.world, seat)
    if isinstance(action, Hold):
        able = [
            kit.name(flight.id)
            for flight in yet_to_fly(world, seat)
            if any(_can_harm(kit, flight, foe) and attack_hex(kit, flight, foe) for foe in enemies)
        ]
        if able:
            yield OrderWarning(f"{_listed(able)} could attack this turn, and will do nothing.", "flights")
        return
    flight = world.flights[action.flight]
    name, craft = kit.name(flight.id), kit.craft[flight.kind]
    if action.jump:
        if 2 * flight.size > craft.size:
            text = f"{name} will leave the battle for good, with {flight.size} of their {craft.size} craft."
            yield OrderWarning(text, "flights")
    elif target := find_unit(world, action.target):
        yield from _attack_warnings(table, flight, target, action.others_follow)
    else:
        at = hexes.read_label(action.to) or flight.at
        near = [foe for foe in enemies if within_reach(at, foe.at, isinstance(foe, Starship))]
        if open_to := [kit.name(foe.id) for foe in near if _can_harm(kit, flight, foe)]:
            yield OrderWarning(f"{name} will end their move next to {_listed(open_to)}, and not attack.", "flights")


def _attack_warnings(table: Battle, flight: Flight, target: Unit, others_follow: bool) -> Iterator[OrderWarning]:
    kit, attackers = table.kit, [flight]
    if others_follow:
        others = yet_to_fly(table.world, flight.seat)
        attackers += [other for other in others if other is not flight and attack_hex(kit, other, target)]
    for each in attackers:
        shot = craft_shot(kit, each, target)
        if shot is None and isinstance(target, Starship):
            yield from boarding_warnings(kit, target)
        elif shot and (why := why_futile(shot, each.size)):
            yield OrderWarning(f"{kit.name(each.id)} can do nothing to {kit.name(target.id)}: {why}.", "flights")
    if spent := [kit.name(each.id) for each in attackers if not is_prey(kit, each, target)]:
        text = (
            f"{_listed(spent)} are spent by any attack, and will be spent on {kit.name(target.id)}, not on a starship."
        )
        yield OrderWarning(text, "flights")
