"""The exact odds of an order, from what its seat can see. The panels and the warnings both take them from here."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from hexfleet.authoring import Distribution, InputError, branch, hexes, mean, repeat, summary, uniform
from hexfleet.rulesets.starmada.model.actions import Aim
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.model.world import Flight, Scene, Starship
from hexfleet.rulesets.starmada.play import targeting
from hexfleet.rulesets.starmada.play.boarding import boarding_roll
from hexfleet.rulesets.starmada.play.damage import as_victim
from hexfleet.rulesets.starmada.play.sorties import craft_shot, fights_back
from hexfleet.rulesets.starmada.play.targeting import Salvo, Unit
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import Backfire, Lasting
from hexfleet.rulesets.starmada.ships.effects.wording import ailment, next_turns
from hexfleet.rulesets.starmada.ships.gunnery.hull_odds import Volleys, backfire_dice, harm, harm_of_dice
from hexfleet.rulesets.starmada.ships.gunnery.odds import chance, setback, together, trigger_chance, volley
from hexfleet.rulesets.starmada.ships.gunnery.shot import PLAIN_HARM, Harm, Shot

_DIE = uniform(range(1, 7))


def _successes(dice: int, p: float) -> Distribution:
    return repeat({0: 1 - p, 1: p}, dice)


def is_hidden(unit: Unit, seat: str | None) -> bool:
    return isinstance(unit, Starship) and unit.last_seen is not None and unit.seat != seat


def struck_by(kit: Kit, scene: Scene, salvo: Salvo) -> list[tuple[Unit, Shot]]:
    """The units that a salvo attacks, but for any hidden enemy, and its shot at each."""
    named = targeting.find_unit(scene, salvo.target)
    units = [named] if named else targeting.units_in(scene, salvo.at, salvo.gun.area.radius if salvo.gun.area else 0)
    return [(unit, shot) for unit in units if not is_hidden(unit, salvo.ship.seat) and (shot := salvo.shot(kit, unit))]


def volleys_by_unit(kit: Kit, scene: Scene, shots: Sequence[Aim], turn: int) -> dict[str, Volleys]:
    by_unit: dict[str, list[tuple[Shot, Sequence[int]]]] = {}
    for salvo in targeting.salvos(kit, scene, shots, turn):
        for unit, shot in struck_by(kit, scene, salvo):
            by_unit.setdefault(unit.id, []).append((shot, salvo.points))
    return dict(by_unit)


def _setback(kit: Kit, unit: Unit, volleys: Volleys) -> float:
    """The mean that volleys take off a ship's total as it stands, or the turns that they hold a flight."""
    total = together([setback(*each) for each in volleys])
    if isinstance(unit, Flight):
        return mean(total) if kit.craft[unit.kind].hyperdrive else 0.0
    return sum(p * min(amount, unit.hyperspace or 0) for amount, p in total.items())


def _lasting(volleys: Volleys) -> list[dict[str, Any]]:
    """The chance that the volleys set off each lasting effect."""
    spared: dict[tuple[str, Lasting], float] = {}
    for shot, points in volleys:
        for each in shot.lasting:
            spared[each] = spared.get(each, 1.0) * (1 - trigger_chance(shot, points, each[1].trigger))
    return [_lasting_odds(*each, 1 - p) for each, p in spared.items()]


def _lasting_odds(name: str, effect: Lasting, p: float) -> dict[str, Any]:
    return {
        "name": name,
        "effect": f"{ailment(effect.ailment, effect.amount)} for {next_turns(effect.turns)}",
        "chance": p,
    }


def forecast(kit: Kit, unit: Unit, volleys: Volleys) -> dict[str, Any]:
    """What `volleys` do to one unit between them."""
    damaging = [each for each in volleys if each[0].damages]
    try:
        total = together([volley(*each) for each in damaging])
        held = _setback(kit, unit, volleys)
        if isinstance(unit, Flight):
            lost = branch(total, lambda struck: {min(struck, unit.size): 1.0})
            return {"craft_lost": summary(lost), "kill": lost.get(unit.size, 0.0), "setback": held}
        hull, kill = harm(damaging, as_victim(kit, unit))
        lasting = _lasting(volleys)
    except InputError as error:
        return {"too_big": str(error)}
    found = {"damage_dice": summary(total), "hull_lost": summary(hull), "kill": kill, "setback": held}
    return found | ({"lasting": lasting} if lasting else {})


def backfires(kit: Kit, scene: Scene, shots: Sequence[Aim], turn: int) -> dict[str, dict[str, Any]]:
    """What the mounts in a fire plan do to their own ships, apart from all other fire."""
    throws: dict[str, list[tuple[Distribution, Harm]]] = {}
    lasting: dict[str, dict[tuple[str, Lasting], None]] = {}
    for firer, _, clause, mounts in targeting.recoils(kit, scene, shots, turn):
        own = throws.setdefault(firer.id, [])
        if isinstance(clause.effect, Backfire):
            own.append(backfire_dice(clause.effect, mounts))
        elif isinstance(clause.effect, Lasting):
            lasting.setdefault(firer.id, {})[clause.name, clause.effect] = None
    found: dict[str, dict[str, Any]] = {}
    for ship, own in throws.items():
        try:
            hull, kill = harm_of_dice(own, as_victim(kit, scene.ships[ship]))
            dice = together(each for each, kind in own if kind == PLAIN_HARM)
        except InputError as error:
            found[ship] = {"too_big": str(error)}
            continue
        found[ship] = {"damage_dice": summary(dice), "hull_lost": summary(hull), "kill": kill, "setback": 0.0}
        if direct := [(kind.extras[0][0], mean(each)) for each, kind in own if kind.extras and not kind.extra("hull")]:
            found[ship]["hits"] = {system: sum(n for s, n in direct if s == system) for system, _ in direct}
        if ship in lasting:
            found[ship]["lasting"] = [_lasting_odds(*each, 1.0) for each in lasting[ship]]
    return found


def own_losses(kit: Kit, flight: Flight, target: Unit) -> float:
    """The mean number of craft that an attack costs a flight, to Anti-Fighter Batteries or to the answering fire."""
    shot = craft_shot(kit, flight, target)
    if shot is None:
        return 0.0
    if kit.craft[flight.kind].suicide:
        return float(flight.size)
    if isinstance(target, Starship):
        guarded = "anti_fighter_batteries" in target.working
        return float(flight.size * guarded * kit.rules["flights.lost_to_batteries_on"] / 6)
    if not fights_back(kit, flight, target) or not (answer := craft_shot(kit, target, flight)):
        return 0.0
    struck = branch(volley(shot, [flight.size]), lambda hits: volley(answer, [max(0, target.size - hits)]))
    return sum(p * min(hits, flight.size) for hits, p in struck.items())


def boarders(kit: Kit, target: Starship, squads: int, *, by_shuttle: bool) -> Distribution:
    """How many squads get past the shields and the Security Teams."""
    aboard = _successes(squads, chance(boarding_roll(target, by_shuttle)))
    killed = _successes(target.working.get("security_team", 0), (7 - kit.rules["boarding.security_roll"]) / 6)
    return branch(aboard, lambda count: branch(killed, lambda dead: {max(0, count - dead): 1.0}))


def lock_dice(kit: Kit, ship: Starship) -> int:
    dice: int = kit.rules["sensor_lock.long_range_dice" if "long_range_sensors" in ship.working else "sensor_lock.dice"]
    return dice


@lru_cache(maxsize=1024)
def _at_least(dice: int, total: int) -> float:
    return 1.0 if total <= dice else sum(p for rolled, p in repeat(_DIE, dice).items() if rolled >= total)


def lock_chance(kit: Kit, ship: Starship, target: Starship) -> float:
    return _at_least(lock_dice(kit, ship), hexes.distance(ship.at, target.at))


def escape_chance(kit: Kit, total: int, turns: int) -> float:
    """That a hyperdrive with this running total is charged within so many End phases."""
    return _at_least(turns, kit.rules["hyperspace.total"] - total)
