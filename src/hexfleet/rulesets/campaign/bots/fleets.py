"""Orders for warships and transports: cripples go to a yard, the main fleet to its objective, the rest to it."""

from collections.abc import Sequence
from itertools import islice

from hexfleet.rulesets.campaign.bots.strategy import Objective
from hexfleet.rulesets.campaign.bots.survey import Survey
from hexfleet.rulesets.campaign.model.actions import FleetOrder, Task
from hexfleet.rulesets.campaign.model.world import Unit, by_system
from hexfleet.rulesets.campaign.play.bombardment import bombardment_points
from hexfleet.rulesets.campaign.play.order_check import CheckedOrders

# The ports that an empty transport chooses among.
PORTS = 4


def fit_ships(survey: Survey) -> list[Unit]:
    ships = map(survey.realm.units.__getitem__, survey.ratings)
    return [unit for unit in ships if not _goes_for_repair(survey, unit)]


def _goes_for_repair(survey: Survey, unit: Unit) -> bool:
    """A cripple still fights, and alone it is easy prey. So it leaves only for a yard that is a safe move away."""
    yards = survey.realm.yards
    if not unit.crippled or not yards or survey.habits.nurses:
        return unit.crippled and bool(yards)
    return unit.at not in survey.danger and any(len(survey.legs(unit.at, yard)) <= 1 for yard in yards)


def main_fleet(survey: Survey) -> list[Unit]:
    return max(by_system(fit_ships(survey)).values(), key=survey.might, default=[])


def direct_fleets(survey: Survey, plan: CheckedOrders, objective: Objective, transports: Sequence[Unit]) -> None:
    legs = survey.legs(objective.start, objective.goal)
    meeting, ahead = legs[0][-1] if legs else objective.start, {name for leg in legs for name in leg}
    loaded = [unit for unit in transports if unit.troops or survey.in_port(unit.at)]
    garrison = survey.seen[objective.target].troops if objective.target else 0
    wanted = round(survey.weights.troops) + garrison - sum(unit.troops for unit in survey.realm.units.values())
    for system, fleet in by_system([*fit_ships(survey), *loaded]).items():
        force = survey.might(fleet)
        if system == objective.start:
            goal = objective.goal
        elif survey.danger.get(system, 0) <= force and (system in ahead or _besieging(survey, system, fleet)):
            goal = system
        else:
            goal = meeting if _is_safe(survey, system, meeting, force, meeting) else system
        for unit in fleet if (objective.target or survey.enemies) and survey.in_port(system) else ():
            room = min(survey.kit.class_of(unit).berths - unit.troops, plan.left // survey.kit.rules["troops.price"])
            if (count := min(room, wanted)) > 0 and plan.add("embark", count, unit.id):
                wanted -= count
        _send(survey, plan, fleet, goal)
    for unit in transports:
        if unit not in loaded:
            _send(survey, plan, [unit], _nearest_port(survey, unit.at))
    _send_cripples_home(survey, plan, meeting)


def _nearest_port(survey: Survey, start: str) -> str:
    """A port for an empty transport: of the few nearest, one whose way is clear of the enemy if there is one."""
    ports = list(islice((name for name, _ in survey.outward(start) if survey.in_port(name)), PORTS))

    def barred(port: str) -> bool:
        way = [name for leg in survey.legs(start, port) for name in leg]
        return any(name in survey.hostile or survey.seen[name].owner in survey.enemies for name in way)

    return min(ports, key=barred, default=start)


def _besieging(survey: Survey, system: str, fleet: Sequence[Unit]) -> bool:
    seen = survey.seen[system]
    troops = survey.realm.seat in seen.invaders or any(unit.troops for unit in fleet)
    return seen.owner in survey.enemies and troops and not any(unit.unsupplied for unit in fleet)


def _is_safe(survey: Survey, start: str, goal: str, force: float, covered: str) -> bool:
    """Whether this turn's move keeps clear of stronger enemies, except where the main fleet will be."""
    return all(
        name == covered or survey.hostile.get(name, 0) <= force for leg in survey.legs(start, goal)[:1] for name in leg
    )


def _send_cripples_home(survey: Survey, plan: CheckedOrders, meeting: str) -> None:
    realm = survey.realm
    cripples = [realm.units[unit] for unit in survey.ratings if _goes_for_repair(survey, realm.units[unit])]
    for system, ships in by_system(cripples).items():
        yard = next((name for name, _ in survey.outward(system) if realm.yards[name]), survey.home)
        _send(survey, plan, ships, yard if _is_safe(survey, system, yard, 0, meeting) else meeting)


def _send(survey: Survey, plan: CheckedOrders, fleet: Sequence[Unit], goal: str) -> None:
    start, legs = fleet[0].at, survey.legs(fleet[0].at, goal)
    task = _task(survey, plan, fleet, goal)
    if goal != start or task != "hold":
        # The stop keeps a fleet with no convoy to the way that was judged.
        via = [legs[0][-1]] if len(legs) > 1 else []
        plan.add("fleets", FleetOrder([unit.id for unit in fleet], goal, via, task))


def _task(survey: Survey, plan: CheckedOrders, fleet: Sequence[Unit], goal: str) -> Task:
    """Troops stay aboard until the bombardment leaves a garrison that they can beat."""
    seen, rules = survey.seen[goal], survey.kit.rules
    troops = sum(unit.troops + plan.kept.embark.get(unit.id, 0) for unit in fleet)
    if seen.owner not in survey.enemies:
        return "hold"
    points = bombardment_points(survey.kit, fleet)[0]
    points -= rules["bombardment.fortification"] * sum(range(seen.fortification + 1))
    garrison = seen.troops - max(0, points) // max(1, rules["bombardment.troop"] * seen.population)
    if troops and troops + seen.invaders.get(survey.realm.seat, 0) >= survey.weights.landing_odds * garrison:
        return "invade"
    return "bombard" if any(unit.id in survey.ratings for unit in fleet) else "hold"
