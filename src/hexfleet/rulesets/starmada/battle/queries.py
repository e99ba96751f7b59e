"""What the browser asks while orders are being given: reach, arcs and odds. All of it comes from the asker's view."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.core import hexes
from hexfleet.core.distributions import Distribution, add, branch, mean, repeat, summary, uniform
from hexfleet.core.errors import InputError, shorten
from hexfleet.core.ruleset import convert
from hexfleet.rulesets.starmada.battle import targeting
from hexfleet.rulesets.starmada.battle.actions import Aim, Fire
from hexfleet.rulesets.starmada.battle.end_phase import duties, lock_dice
from hexfleet.rulesets.starmada.battle.flights import attack_hex, craft_shot, flight_reach, within_reach
from hexfleet.rulesets.starmada.battle.helm import follow, helm_of, letters_of, notation, reachable
from hexfleet.rulesets.starmada.battle.kit import Kit
from hexfleet.rulesets.starmada.battle.secret import own_ship
from hexfleet.rulesets.starmada.battle.targeting import Unit
from hexfleet.rulesets.starmada.battle.view import BattleView
from hexfleet.rulesets.starmada.battle.world import Flight, Starship
from hexfleet.rulesets.starmada.gunnery.harm import Victim, harm
from hexfleet.rulesets.starmada.gunnery.odds import setback, volley
from hexfleet.rulesets.starmada.gunnery.shot import Shot, band_of

Volleys = list[tuple[Shot, Sequence[int]]]


class _About(Struct, forbid_unknown_fields=True):
    unit: str


class _Course(Struct, forbid_unknown_fields=True):
    ship: str
    move: str = ""
    # Sixths of a turn clockwise, made for nothing at the end, as on Overthrusters.
    pivot: int = 0


def _subject(view: BattleView, arguments: Any) -> Starship:
    return own_ship(view, view.seat, convert(arguments, _About, "query").unit, "sequence")


def _setback(kit: Kit, unit: Unit, volleys: Volleys) -> float:
    """The mean that Gravimetric volleys take off a ship's total as it stands, or the turns that they hold a flight."""
    total: Distribution = reduce(add, [setback(*each, kit.rules["ability.gravimetric"]) for each in volleys], {0: 1.0})
    if isinstance(unit, Flight):
        return mean(total) if kit.craft[unit.kind].hyperdrive else 0.0
    return sum(p * min(amount, unit.hyperspace or 0) for amount, p in total.items())


def _forecast(kit: Kit, unit: Unit, volleys: Volleys) -> dict[str, Any]:
    """What `volleys` do to one unit between them."""
    damaging = [each for each in volleys if "gravimetric" not in each[0].gun.traits]
    try:
        total: Distribution = reduce(add, [volley(*each) for each in damaging], {0: 1.0})
        held = _setback(kit, unit, [each for each in volleys if each not in damaging])
        if isinstance(unit, Flight):
            lost = branch(total, lambda struck: {min(struck, unit.size): 1.0})
            return {"craft_lost": summary(lost), "kill": lost.get(unit.size, 0.0), "setback": held}
        record = kit.records[unit.id]
        hull, kill = harm(damaging, Victim(unit.hull, unit.crew, record.track, record.armor))
    except InputError as error:
        return {"too_big": str(error)}
    return {"damage_dice": summary(total), "hull_lost": summary(hull), "kill": kill, "setback": held}


def _volleys(kit: Kit, view: BattleView, shots: Sequence[Aim]) -> dict[str, Volleys]:
    by_unit: dict[str, Volleys] = {}
    for salvo in targeting.salvos(kit, view, shots, view.turn):
        named = targeting.find_unit(view, salvo.target)
        for unit in [named] if named else targeting.units_in(view, salvo.at):
            hidden = isinstance(unit, Starship) and unit.last_seen and unit.seat != view.seat
            if not hidden and (shot := salvo.shot(unit)):
                by_unit.setdefault(unit.id, []).append((shot, salvo.points))
    return by_unit


def odds(kit: Kit, view: BattleView, arguments: Any) -> dict[str, Any]:
    """For a whole fire plan: what each unit under fire stands to lose."""
    shots = convert(arguments, Fire, "fire plan").shots
    targeting.check_shots(kit, view, view.seat, shots, view.turn)
    units: dict[str, Unit] = {**view.ships, **view.flights}
    return {unit: _forecast(kit, units[unit], volleys) for unit, volleys in _volleys(kit, view, shots).items()}


def targets(kit: Kit, view: BattleView, arguments: Any) -> list[dict[str, Any]]:
    """For each mount of a ship, and each enemy: the rolls that it needs and its odds, or why it cannot fire."""
    ship, blocked, rows = _subject(view, arguments), targeting.obstacles(kit, view), []
    foes: list[Unit] = [
        each for each in view.ships.values() if each.seat != ship.seat and not each.fate and not each.last_seen
    ]
    foes += [flight for flight in view.flights.values() if flight.seat != ship.seat]
    known: dict[tuple[str, Shot], dict[str, Any]] = {}
    for index, mount in enumerate(kit.records[ship.id].mounts):
        row: dict[str, Any] = {}
        for foe in foes:
            target = hexes.label(foe.at) if "flash" in mount.gun.traits else foe.id
            refused = targeting.unready(kit, ship, index, view.turn) or targeting.target_refusal(
                kit, view, ship, mount, target
            )
            volleys = [] if refused else _volleys(kit, view, [Aim(ship.id, index, (target,))]).get(foe.id, [])
            if not volleys:
                refused = refused or targeting.refusal(mount, ship, foe, blocked) or ("it cannot be hit", "fire")
                row[foe.id] = {"refused": refused[0], "rule": refused[1]}
                continue
            shot = volleys[0][0]
            if (foe.id, shot) not in known:
                known[foe.id, shot] = _forecast(kit, foe, volleys)
            needs = {"need": shot.need, "pen_need": shot.pen_need, "modifiers": shot.modifiers}
            row[foe.id] = {"target": target, **needs, **known[foe.id, shot]}
        rows.append(row)
    return rows


def reach(kit: Kit, view: BattleView, arguments: Any) -> list[dict[str, Any]]:
    """Each hex and facing that a ship can end its move in, with the cheapest plot."""
    ship = _subject(view, arguments)
    found = reachable(helm_of(ship, kit.rules), kit.chart, (*ship.at, ship.facing))
    return [{"pose": pose, "move": plot, "cost": cost} for pose, plot, cost in found]


def plot(kit: Kit, view: BattleView, arguments: Any) -> dict[str, Any]:
    """Where a plot takes a ship, and the hexes that each battery covers from there: `[q, r, band, mounts]`."""
    order = convert(arguments, _Course, "plot")
    if order.ship not in view.ships:
        raise InputError(f"There is no ship '{shorten(order.ship)}'.")
    ship, record = view.ships[order.ship], kit.records[order.ship]
    stages = follow(helm_of(ship, kit.rules), kit.chart, (*ship.at, ship.facing), order.move, record.name)
    q, r, facing = stages[-1].pose
    facing = (facing + order.pivot) % 6
    there, blocked = replace(ship, at=(q, r), facing=facing), targeting.obstacles(kit, view)
    cover = []
    for battery in range(len(record.design.batteries)):
        alike = Counter(m for m, left in zip(record.mounts, ship.mounts, strict=True) if left and m.battery == battery)
        covered = Counter[tuple[int, int, int]]()
        for mount, count in alike.items():
            for at in targeting.hexes_covered(kit, mount, there, blocked):
                covered[*at, band_of(mount.gun, targeting.range_to(mount.gun, (q, r), at, blocked) or 0)] += count
        cover.append([(*where, count) for where, count in covered.items()])
    letters = letters_of(order.move)
    return {
        "move": notation(letters),
        "shorter": notation(letters[:-1]),
        "path": [*(stage.pose for stage in stages[:-1]), (q, r, facing)],
        "cost": stages[-1].spent,
        "cover": cover,
    }


def sortie(kit: Kit, view: BattleView, arguments: Any) -> dict[str, Any]:
    """The hexes that a flight can reach, and each enemy that it can attack, with where from and the odds."""
    flight = view.flights.get(convert(arguments, _About, "query").unit)
    if flight is None:
        raise InputError("There is no such flight.")
    moves, attacks = flight_reach(kit.chart, flight.at, kit.craft[flight.kind].speed), {}
    for foe in targeting.visible_enemies(view, flight.seat):
        if at := attack_hex(kit, flight, foe):
            shot = craft_shot(kit, flight, foe)
            places = [
                each
                for each in hexes.within(foe.at, 1)
                if each in moves and within_reach(each, foe.at, isinstance(foe, Starship))
            ]
            forecast = {"need": shot.need, **_forecast(kit, foe, [(shot, [flight.size])])} if shot else {}
            attacks[foe.id] = {"best": hexes.label(at), "from": list(map(hexes.label, places)), **forecast}
    return {"hexes": list(map(hexes.label, moves)), "attacks": attacks}


def locks(kit: Kit, view: BattleView, arguments: Any) -> dict[str, float]:
    """The chance of a sensor lock on each ship that can be tried."""
    ship = _subject(view, arguments)
    can, totals = duties(kit, view, ship), repeat(uniform(range(1, 7)), lock_dice(kit, ship))
    ranges = {foe: hexes.distance(ship.at, view.ships[foe].at) for foe in (can.locks if can else [])}
    return {foe: sum(p for total, p in totals.items() if total >= distance) for foe, distance in ranges.items()}


QUERIES = {query.__name__: query for query in (odds, targets, reach, plot, sortie, locks)}
