"""What the browser asks while orders are being given: reach, arcs and odds. All of it comes from the asker's view."""

from collections import Counter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.authoring import InputError, convert, hexes, mean, shorten
from hexfleet.rulesets.starmada.model.actions import Aim, Fire, Task
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.model.world import Starship
from hexfleet.rulesets.starmada.play import targeting
from hexfleet.rulesets.starmada.play.end_phase import task_options
from hexfleet.rulesets.starmada.play.helm import follow, helm_of, letters_of, notation, reachable
from hexfleet.rulesets.starmada.play.order_odds import (
    backfires,
    boarders,
    forecast,
    lock_chance,
    own_losses,
    volleys_by_unit,
)
from hexfleet.rulesets.starmada.play.secret_step import own_ship
from hexfleet.rulesets.starmada.play.sorties import attack_hex, craft_shot, flight_path, flight_reach, within_reach
from hexfleet.rulesets.starmada.play.targeting import Unit
from hexfleet.rulesets.starmada.play.view import BattleView
from hexfleet.rulesets.starmada.ships.gunnery.gun import band_of
from hexfleet.rulesets.starmada.ships.gunnery.shot import Shot
from hexfleet.rulesets.starmada.ships.gunnery.work_limit import bounded


class _UnitQuery(Struct, forbid_unknown_fields=True):
    unit: str


class _PlotQuery(Struct, forbid_unknown_fields=True):
    ship: str
    move: str = ""
    # Sixths of a turn clockwise, made for nothing at the end, as on Overthrusters.
    pivot: int = 0


def _subject(view: BattleView, arguments: Any) -> Starship:
    return own_ship(view, view.seat, convert(arguments, _UnitQuery, "query").unit, "sequence")


def odds(kit: Kit, view: BattleView, arguments: Any) -> dict[str, Any]:
    """For a whole fire plan: what each unit under fire stands to lose."""
    shots = convert(arguments, Fire, "fire plan").shots
    targeting.check_shots(kit, view, view.seat, shots, view.turn)
    units: dict[str, Unit] = {**view.ships, **view.flights}
    under_fire = volleys_by_unit(kit, view, shots, view.turn)
    return {unit: forecast(kit, units[unit], volleys) for unit, volleys in under_fire.items()}


def backfire(kit: Kit, view: BattleView, arguments: Any) -> dict[str, Any]:
    """For a whole fire plan: what each ship stands to lose to its own mounts."""
    shots = convert(arguments, Fire, "fire plan").shots
    targeting.check_shots(kit, view, view.seat, shots, view.turn)
    return backfires(kit, view, shots, view.turn)


def _in_brief(odds: dict[str, Any]) -> dict[str, Any]:
    return {key: {"mean": each["mean"]} if isinstance(each, dict) else each for key, each in odds.items()}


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
            target = hexes.label(foe.at) if mount.gun.area else foe.id
            refused = targeting.unready(kit, ship, index, view.turn) or targeting.target_refusal(
                kit, view, ship, index, target, view.turn
            )
            aims = [] if refused else [Aim(ship.id, index, (target,))]
            volleys = volleys_by_unit(kit, view, aims, view.turn).get(foe.id, [])
            if not volleys:
                refused = (
                    refused
                    or targeting.refusal(kit, ship, index, foe, blocked, view.turn)
                    or ("it cannot be hit", "fire")
                )
                row[foe.id] = {"refused": refused[0], "rule": refused[1]}
                continue
            shot = volleys[0][0]
            if (foe.id, shot) not in known:
                known[foe.id, shot] = _in_brief(forecast(kit, foe, volleys))
            needs = {"need": shot.need, "pen_need": shot.pen_need, "modifiers": shot.modifiers}
            row[foe.id] = {"target": target, **needs, **known[foe.id, shot]}
        rows.append(row)
    return rows


def reach(kit: Kit, view: BattleView, arguments: Any) -> list[dict[str, Any]]:
    """Each hex and facing that a ship can end its move in, with the cheapest plot."""
    ship = _subject(view, arguments)
    found = reachable(helm_of(ship, kit.rules), kit.terrain, (*ship.at, ship.facing))
    return [{"pose": pose, "move": plot, "cost": cost} for pose, plot, cost in found]


def plot(kit: Kit, view: BattleView, arguments: Any) -> dict[str, Any]:
    """Where a plot takes a ship, and the hexes that each battery covers from there: `[q, r, band, mounts]`."""
    order = convert(arguments, _PlotQuery, "plot")
    if order.ship not in view.ships:
        raise InputError(f"There is no ship '{shorten(order.ship)}'.")
    ship, record = view.ships[order.ship], kit.records[order.ship]
    stages = follow(helm_of(ship, kit.rules), kit.terrain, (*ship.at, ship.facing), order.move, record.name)
    q, r, facing = stages[-1].pose
    facing = (facing + order.pivot) % 6
    there, blocked = replace(ship, at=(q, r), facing=facing), targeting.obstacles(kit, view)
    cover = []
    for battery in range(len(record.design.batteries)):
        alike = Counter(m for m, left in zip(record.mounts, ship.mounts, strict=True) if left and m.battery == battery)
        covered = Counter[tuple[int, int, int]]()
        for mount, count in alike.items():
            for each in targeting.hexes_covered(kit, mount, there, blocked):
                covered[*each.at, band_of(mount.gun, each.distance)] += count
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
    """The way to each hex that a flight can reach, and each enemy that it can attack, with where from and the odds."""
    flight = view.flights.get(convert(arguments, _UnitQuery, "query").unit)
    if flight is None:
        raise InputError("There is no such flight.")
    speed, attacks = kit.craft[flight.kind].speed, dict[str, dict[str, Any]]()
    moves = flight_reach(kit.terrain, flight.at, speed)
    for foe in targeting.visible_enemies(view, flight.seat):
        if at := attack_hex(kit, flight, foe):
            shot = craft_shot(kit, flight, foe)
            places = [
                each
                for each in hexes.within(foe.at, 1)
                if each in moves and within_reach(each, foe.at, isinstance(foe, Starship))
            ]
            attack = attacks.setdefault(foe.id, {"best": hexes.label(at), "from": list(map(hexes.label, places))})
            if shot:
                attack |= {"need": shot.need, "modifiers": shot.modifiers, "own_losses": own_losses(kit, flight, foe)}
                attack["spent"] = kit.craft[flight.kind].suicide
                attack |= forecast(kit, foe, [(shot, [flight.size])])
            elif isinstance(foe, Starship):
                attack["boarders"] = mean(boarders(kit, foe, flight.marines, by_shuttle=True))
    ways = {hexes.label(at): " ".join(map(hexes.label, flight_path(kit.terrain, flight.at, speed, at))) for at in moves}
    return {"ways": ways, "attacks": attacks}


def locks(kit: Kit, view: BattleView, arguments: Any) -> dict[str, float]:
    """The chance of a sensor lock on each ship that can be tried."""
    ship = _subject(view, arguments)
    can = task_options(kit, view, ship)
    return {foe: lock_chance(kit, ship, view.ships[foe]) for foe in (can.locks if can else [])}


def boarding(kit: Kit, view: BattleView, arguments: Any) -> dict[str, float]:
    """For a ship's task: the mean number of squads that get past security, and the chance that none does."""
    task = convert(arguments, Task, "task")
    can = task_options(kit, view, own_ship(view, view.seat, task.ship, "boarding"))
    if can is None or task.board not in can.boardable or not 1 <= task.squads <= can.squads:
        raise InputError("That ship cannot send those squads to that enemy.")
    survivors = boarders(kit, view.ships[task.board], task.squads, by_shuttle=False)
    return {"mean": mean(survivors), "none": survivors.get(0, 0.0)}


QUERIES = {
    query.__name__: bounded()(query) for query in (odds, backfire, targets, reach, plot, sortie, locks, boarding)
}
