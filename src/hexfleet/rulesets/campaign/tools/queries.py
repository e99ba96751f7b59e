"""Questions that the browser may ask. Each is answered from a seat's view, so none can tell a secret."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.authoring import InputError, convert, find, shorten
from hexfleet.rulesets.campaign.model.actions import FleetOrder, Orders, Stance, Task, Word, Words
from hexfleet.rulesets.campaign.model.kit import Kit
from hexfleet.rulesets.campaign.model.navies import CONVOY
from hexfleet.rulesets.campaign.model.world import BattleKind, Unit
from hexfleet.rulesets.campaign.play.bombardment import bombardment_points, turns_to_breach
from hexfleet.rulesets.campaign.play.empire_state import EmpireState, tasks_of
from hexfleet.rulesets.campaign.play.encounters import becomes_pursuit, guessed
from hexfleet.rulesets.campaign.play.forecast import next_turn
from hexfleet.rulesets.campaign.play.order_check import CheckedOrders
from hexfleet.rulesets.campaign.play.order_warnings import warnings_for
from hexfleet.rulesets.campaign.play.outcomes import STANCES
from hexfleet.rulesets.campaign.play.sieges import HOSTILE_TASKS
from hexfleet.rulesets.campaign.play.units import combatant, pace_of
from hexfleet.rulesets.campaign.play.view import CampaignView, own_empire_state
from hexfleet.rulesets.campaign.ships import quick_combat


class _Fleet(Struct, forbid_unknown_fields=True):
    units: Words


class _Attack(_Fleet):
    system: Word
    stance: Stance = "cautious"


class _Course(_Fleet):
    to: Word
    # Whether troops are to come aboard before it sails.
    embarking: bool = False
    mass_drivers: bool = False


def _realm(kit: Kit, view: CampaignView) -> EmpireState:
    if view.seat not in view.empires:
        raise InputError("Only an empire's own seat can ask that.")
    return own_empire_state(kit, view)


def _units(realm: EmpireState, ids: Sequence[str]) -> list[Unit]:
    for missing in (unit for unit in ids if unit not in realm.units):
        raise InputError(f"{realm.seat} has no unit '{shorten(missing)}'.")
    if not ids:
        raise InputError("Name at least one unit.")
    return [realm.units[unit] for unit in dict.fromkeys(ids)]


def budget(kit: Kit, view: CampaignView, data: Any) -> dict[str, Any]:
    """Draft orders: what they cost, which are refused, and each fleet's way, turn by turn (null if it is refused)."""
    realm, orders = _realm(kit, view), convert(data, Orders, "orders")
    plan = CheckedOrders(realm, orders)
    refused, legs = {each.key for each in plan.refusals if each.field == "fleets"}, iter(plan.legs)
    coming = next_turn(plan)
    return {
        "treasury": realm.empire.treasury,
        "costs": dict(plan.costs),
        "spent": realm.empire.treasury - plan.left,
        "left": plan.left,
        "next": coming.accounts,
        "unfinished": coming.unfinished,
        "refusals": plan.refusals,
        "warnings": list(dict.fromkeys(warnings_for(plan))),
        "legs": [None if place in refused else next(legs) for place in range(len(orders.fleets))],
    }


def reach(kit: Kit, view: CampaignView, data: Any) -> dict[str, Any]:
    """`units`: where they can be in a turn and by what way, why they cannot move, and what they can do."""
    realm = _realm(kit, view)
    fleet = _units(realm, convert(data, _Fleet, "fleet").units)
    start, kinds = fleet[0].at, [kit.class_of(unit) for unit in fleet]
    ways = kit.map.reach(start, pace_of(kit, fleet))
    trial = FleetOrder([unit.id for unit in fleet], next(iter(ways or kit.map.links[start])))
    refusals = CheckedOrders(realm, Orders(fleets=[trial])).refusals
    return {
        "reach": {} if refusals else ways,
        "refusal": refusals[0] if refusals else None,
        "tasks": list(dict.fromkeys(task for kind in kinds for task in tasks_of(kind))),
        "strength": quick_combat.strength([combatant(kit, unit) for unit in fleet], kit.rules),
        "bombardment": bombardment_points(kit, fleet)[0],
        "troops": sum(unit.troops for unit in fleet),
        "berths": sum(kind.berths for kind in kinds),
    }


def course(kit: Kit, view: CampaignView, data: Any) -> dict[str, Any]:
    """`units` and `to`: the tasks that mean something there, as last seen, the likeliest, and when the forts fall."""
    realm, asked = _realm(kit, view), convert(data, _Course, "course")
    system, fleet = find("system", asked.to, kit.systems), _units(realm, asked.units)
    owner, relation = (seen := realm.empire.sightings[system]).owner, realm.relations.get(seen.owner)
    own, foreign = system in realm.colonies, relation not in (None, "alliance")
    fitting = dict.fromkeys(HOSTILE_TASKS, foreign) | {
        "hold": True,
        "depot": not foreign,
        "trade": own,
        "garrison": own,
    }
    fitting["colonise"] = not owner and system not in realm.destroyed
    able = {task for unit in fleet for task in tasks_of(kit.class_of(unit))}
    tasks = [task for task in get_args(Task) if task in able and fitting[task]]
    troops, convoys = asked.embarking or any(unit.troops for unit in fleet), [unit.design == CONVOY for unit in fleet]
    likely = {
        "invade": relation == "war" and troops,
        "bombard": relation == "war",
        "colonise": any(convoys) and not troops,
        "trade": all(convoys) and not troops,
    }
    forts = seen.fortification * foreign
    return {
        "tasks": tasks,
        "task": next((task for task in likely if likely[task] and task in tasks), "hold"),
        "forts": forts,
        "breach_turns": turns_to_breach(kit.rules, forts, _gunfire(kit, fleet, mass_drivers=asked.mass_drivers)),
    }


def _gunfire(kit: Kit, fleet: Sequence[Unit], *, mass_drivers: bool) -> int:
    return sum(bombardment_points(kit, [replace(unit, mass_drivers=mass_drivers) for unit in fleet]))


def odds(kit: Kit, view: CampaignView, data: Any) -> dict[str, Any] | None:
    """`units`, a `system` and a `stance`: quick combat against the enemies last seen there, or null if none were."""
    realm, asked = _realm(kit, view), convert(data, _Attack, "attack")
    system, own = find("system", asked.system, kit.systems), _units(realm, asked.units)
    seen, ours = realm.empire.sightings[system], [combatant(kit, unit) for unit in own]
    contacts = [each for each in seen.contacts if realm.relations.get(each.seat) in ("war", "neutral")]
    contacts = [each for each in contacts if realm.relations[each.seat] == "war"] or contacts
    attacking, sneak = system not in realm.colonies, False
    for briefing in (each for each in realm.empire.briefings if each.system == system):
        contacts, attacking, ours = briefing.contacts, briefing.attacking, [*ours, *guessed(kit, briefing.allies)]
        sneak = any(each.ambushed for each in view.meetings if each.system == system)
    if not (theirs := guessed(kit, contacts)):
        return None
    bases = any(unit.figures.is_base for unit in (theirs if attacking else ours))
    kind: BattleKind = "defensive" if bases else "interception"
    if becomes_pursuit(kind, asked.stance, attacking=attacking):
        kind, attacking, sneak = "pursuit", False, sneak and not attacking
    terms = quick_combat.CombatTerms(
        kind=kind,
        sneak_attack=sneak,
        attacker_stance=STANCES[asked.stance if attacking else "cautious"],
        defender_stance=STANCES["cautious" if attacking else asked.stance],
    )
    found = quick_combat.chances(*((ours, theirs) if attacking else (theirs, ours)), terms, kit.rules)
    chance, enemy_chance = (found.attacker_wins, found.defender_wins)[:: 1 if attacking else -1]
    return {
        "seen": seen.turn,
        "samples": found.samples,
        "chance": chance,
        "enemy_chance": enemy_chance,
        "destroyed": {unit.id: found.destroyed[unit.id] for unit in own},
        "crippled": {unit.id: found.crippled[unit.id] for unit in own},
        "loses": _lost(kit, ours, found.destroyed),
        "enemy_loses": _lost(kit, theirs, found.destroyed),
        "reserve": [unit for unit in _reserve(ours, kind, attacking=attacking) if unit in realm.units],
        "enemy_reserve": len(_reserve(theirs, kind, attacking=not attacking)),
    }


def _reserve(units: Sequence[quick_combat.Combatant], kind: BattleKind, *, attacking: bool) -> list[str]:
    """The warships for which the task force has no place."""
    fielded = {unit.id for unit in quick_combat.task_force(units, kind, attacking=attacking)}
    return [unit.id for unit in units if not unit.civilian and unit.id not in fielded]


def _lost(kit: Kit, units: Sequence[quick_combat.Combatant], destroyed: dict[str, float]) -> float:
    """The price of those that are destroyed, on average."""
    return round(sum(u.figures.cost * (1 if u.civilian else kit.scale) * destroyed[u.id] for u in units), 1)


QUERIES: dict[str, Callable[[Kit, CampaignView, Any], Any]] = {
    "budget": budget,
    "reach": reach,
    "course": course,
    "odds": odds,
}
