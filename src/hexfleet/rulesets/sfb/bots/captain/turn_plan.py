"""Choosing among energy forms, by the best pass that each would let the ship fly."""

from collections.abc import Callable, Iterator
from copy import copy

from hexfleet.authoring import on_map
from hexfleet.rulesets.sfb.bots.captain.appraisal import heavies
from hexfleet.rulesets.sfb.bots.captain.budget import EnergyBudget, faces_plasma, safe_speed
from hexfleet.rulesets.sfb.bots.captain.courses import attack_runs, is_obstructed, plain_courses
from hexfleet.rulesets.sfb.bots.captain.firepower import CLOSE, FAR, battery, ready_with, sight_of
from hexfleet.rulesets.sfb.bots.captain.firing_pass import Approach, Exchange, Sighting
from hexfleet.rulesets.sfb.bots.captain.flanking import blind_bearings
from hexfleet.rulesets.sfb.bots.captain.helm import MANY, caution_of, outlook
from hexfleet.rulesets.sfb.model.state import IMPULSES, POINT, Plan
from hexfleet.rulesets.sfb.play.movement.chart import turn_mode
from hexfleet.rulesets.sfb.play.movement.course import Pose, pose_of
from hexfleet.rulesets.sfb.play.movement.pilot import has_room
from hexfleet.rulesets.sfb.play.units import with_role

# The speeds that are tried beside its usual one.
SPEEDS = (4, 10, 16, 24)
# Farther off than this, a turn at its usual speed brings no fight.
PLANNING_RANGE = 32
# The range from which torpedoes are launched.
PLASMA_RANGE = 10

Finish = Callable[[EnergyBudget], Plan]
# The sightings along a course, where it ends, where the enemy ends, and what terrain and the edge would cost.
Flight = tuple[list[Sighting], Pose, tuple[int, int], float]


def is_worth_planning(budget: EnergyBudget) -> bool:
    """One enemy can be foreseen for a whole turn. A fleet cannot, and nor can a hunt round terrain or a flank."""
    kit, unit, foe = budget.kit, budget.unit, budget.foe
    if not budget.officer.knows("planning") or budget.lost or budget.wanted.get("het"):
        return False
    if budget.world.powered or "speed" not in budget.lines or not budget.lines["speed"].most or budget.tempo == "stall":
        return False
    if budget.range > PLANNING_RANGE or budget.nearest(FAR) > FAR:
        return False
    if sum(ship.seat != unit.seat for ship in with_role(kit, budget.world, "ship")) >= MANY:
        return False
    far_side = kit.terrain.hides(unit.at, foe.at) or (budget.range > FAR and is_obstructed(kit, unit.at, foe.at))
    return not (budget.pressing and (far_side or blind_bearings(budget.fight)))


def _branch(budget: EnergyBudget) -> EnergyBudget:
    other = copy(budget)
    other.wanted, other.first = dict(budget.wanted), list(budget.first)
    return other


def _paces(budget: EnergyBudget) -> Iterator[EnergyBudget]:
    """The usual pace first."""
    yield budget
    usual, backs = int(budget.wanted["speed"]), budget.wanted.get("direction") == "reverse"
    for speed in SPEEDS if budget.free_pace else ():
        speed += budget.rng.randint(-1, 1) if speed > SPEEDS[0] else 0
        if speed >= budget.needed_speed and (backs or abs(speed - usual) > 2 or speed == SPEEDS[0] != usual):
            other = _branch(budget)
            other.wanted["speed"] = other.least_speed = min(safe_speed(budget, speed), budget.lines["speed"].most)
            if backs:
                other.wanted["direction"] = "forward"
                other.first.append("direction")
            yield other


class TurnPlanner:
    def __init__(self, budget: EnergyBudget) -> None:
        self.budget, self.fight = budget, budget.fight
        self.usual = int(budget.wanted["speed"])
        self.sight = sight_of(budget.kit, budget.world, budget.unit, budget.foe)
        self.hunted = faces_plasma(budget) and budget.nearest(0) <= PLASMA_RANGE
        self._flights: dict[tuple[int, bool], list[Flight]] = {}

    def flights(self, speed: int, reverse: bool) -> list[Flight]:
        if (speed, reverse) not in self._flights:
            self._flights[speed, reverse] = list(self._fly(speed, reverse))
        return self._flights[speed, reverse]

    def _fly(self, speed: int, reverse: bool) -> Iterator[Flight]:
        kit, unit, fight = self.budget.kit, self.budget.unit, self.fight
        pose, mode = pose_of(unit), turn_mode(kit.of(unit).turn_modes, speed)
        if reverse != unit.reverse:
            pose = pose._replace(straight=0, slipped=True)
        gone = [speed * time // IMPULSES for time in range(fight.horizon + 1)]
        approach, rough = Approach(fight, gone, speed, reverse), kit.terrain.solid or kit.terrain.asteroids
        courses = plain_courses(pose, mode, reverse, gone[-1], (1, 3) if fight.range > CLOSE + 2 else (1, 2, 3))
        if speed and not reverse:
            courses += attack_runs(pose, mode, fight.track, gone)
        for course in courses:
            seen, there = approach.along(course.poses)
            end = course.poses[speed]
            price = sum(kit.terrain.danger(each.at, speed) for each in course.poses[1 : speed + 1]) if rough else 0
            if not on_map(end.at, kit.columns, kit.rows) or (speed and not has_room(kit, end, mode, reverse)):
                # It would have to turn along the edge, which is seldom as good.
                price += 12
            yield seen, course.poses[-1], there, price

    def judge(self, plan: Plan) -> tuple[float, int | None]:
        """What a form promises, and the shield that its best pass would expose."""
        budget, fight, weights = self.budget, self.fight, self.budget.officer.weights
        kit, world, unit = budget.kit, budget.world, budget.unit
        loads, stored = list(unit.secret.loads), 0
        for gun in heavies(kit, unit):
            mount, key = unit.mounts[gun.index], plan.get(f"weapon-{gun.index}")
            for arming in gun.weapon.armings(world, mount, loads[gun.index]):
                if arming.key == key:
                    loads[gun.index] = arming.load
                    stored += arming.cost * bool(gun.weapon.end_turn(mount, arming.load).turns)
        guns = battery(kit, fight.spared(unit, ready_with(kit, unit, loads)), self.sight)
        spare = sum(int(amount) for key, amount in plan.items() if key.startswith("reinforce-"))
        spare += int(plan.get("reinforce", 0)) * kit.values["energy.general_reinforcement"]
        speed, reverse = int(plan["speed"]), plan.get("direction") == "reverse"
        exchange, best = Exchange(fight, caution_of(weights, budget.tempo), guns, spare), (-1e9, -1)
        for seen, end, there, price in self.flights(speed, reverse):
            outcome = exchange.of(seen)
            worth = outcome.balance - price + outlook(fight, outcome.blow, end, there, budget.pressing, reverse) / 2
            best = max(best, (worth, -1 if outcome.exposed is None else outcome.exposed))
        pace = weights.pace * min(speed, FAR) - weights.habit * abs(speed - self.usual)
        if speed <= kit.values["shuttle.weasel_speed"] and "weasel" in plan.values() and self.hunted:
            pace += weights.weasel
        return best[0] + pace + weights.stored_energy * stored / POINT, None if best[1] < 0 else best[1]


def best_plan(budget: EnergyBudget, finish: Finish) -> Plan:
    """`finish` makes a whole form of a budget whose speed is settled."""
    planner, tried = TurnPlanner(budget), list[tuple[float, int | None, Plan, EnergyBudget]]()

    def attempt(pace: EnergyBudget) -> Plan:
        plan = finish(_branch(pace))
        if all(plan != each[2] for each in tried):
            tried.append((*planner.judge(plan), plan, pace))
        return plan

    for pace in _paces(budget):
        if int(attempt(pace)["speed"]) < pace.least_speed and pace is not budget:
            # It cannot pay for this speed, and so for none above it.
            break
    best = max(tried, key=lambda each: each[0])
    other = _branch(best[3])
    other.overloads = not any(str(value).startswith("overload") for value in best[2].values())
    if any(option.startswith("overload") for key in budget.lines for option in budget.options(key)):
        attempt(other)
    _, exposed, plan, _ = max(tried, key=lambda each: each[0])
    return plan if exposed is None else _reinforced(budget, plan, exposed)


def _reinforced(budget: EnergyBudget, plan: Plan, side: int) -> Plan:
    """The same form, with its reinforcement moved to one shield, or spread over all if that one is down."""
    price = budget.kit.values["energy.general_reinforcement"]
    keys = [key for key in plan if key.startswith("reinforce")]
    power = sum(int(plan[key]) * (price if key == "reinforce" else 1) for key in keys)
    key = f"reinforce-{side + 1}"
    if not power or key not in budget.lines or "reinforce" not in budget.lines:
        return plan
    key, amount = (key, power) if budget.unit.shields[side] else ("reinforce", power // price)
    return plan | dict.fromkeys(keys, 0) | {key: min(amount, budget.lines[key].most)}
