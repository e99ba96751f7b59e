"""How the captain steers: by the fire that each course would give and take, or for the edge."""

from bisect import bisect_right
from collections.abc import Callable, Sequence

from hexfleet.authoring import Hex, distance, on_map, step
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft
from hexfleet.rulesets.sfb.bots.captain.clock import Tempo
from hexfleet.rulesets.sfb.bots.captain.courses import (
    WAYPOINT,
    Course,
    attack_runs,
    chase,
    flown,
    is_obstructed,
    pursuit,
    snap_turns,
    usual_courses,
    variations,
    way_round,
)
from hexfleet.rulesets.sfb.bots.captain.engagement import HORIZON, Engagement
from hexfleet.rulesets.sfb.bots.captain.firepower import CLOSE, FAR, OVERLOAD_RANGE
from hexfleet.rulesets.sfb.bots.captain.firing_pass import Approach, Exchange
from hexfleet.rulesets.sfb.bots.captain.flanking import blind_bearings, way_to_flank
from hexfleet.rulesets.sfb.bots.captain.hazards import OFF_THE_MAP, Hazards, has_new_hazard
from hexfleet.rulesets.sfb.bots.weights import Weights
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import IMPULSES, Unit
from hexfleet.rulesets.sfb.play.kinds.ship import Ship
from hexfleet.rulesets.sfb.play.movement.course import HETS, STEPS, TACS, Helm, Pose, mode_of, pose_of
from hexfleet.rulesets.sfb.play.movement.pilot import off_bow
from hexfleet.rulesets.sfb.play.orders.decision import Steering

# It plots its own course within the first range, or the second as it closes on a moving enemy.
CONTACT, ATTACK_RUN = 17, 11
# What a high energy turn must gain, in internal hits, since only the first is safe; and a tactical manoeuvre.
HET_PRICE, TAC_PRICE = 3.0, 1.0
# The least caution on the way round an enemy that sits still.
PATIENT = 2.0
# The impulses between two looks at a plotted course.
REPLOT = 8
# A course that was plotted fewer impulses ago than this is kept.
STALE = 5
# A side with this many ships is stopped so often that each keeps its course until little is left of it.
MANY = 3
# The moves of its best course that it tries to better, and how many times over.
FINE_HEXES, ROUNDS = 6, 2
# A volley that is not worth such care.
TRIFLE = 12


def het_is_safe(kit: Kit, unit: Unit) -> bool:
    kind = kit.of(unit).kind
    if not isinstance(kind, Ship):
        return False
    modifier, breaks_on = kind.het_risk(kit, unit)
    return 6 + modifier < breaks_on


def hexes_by(draft: OrderDraft, unit: Unit, times: Sequence[int]) -> list[int]:
    """How far it will have gone after each number of impulses, if it keeps its speed into the next turn."""
    now, helm = draft.world.impulse, draft.helms.get(unit.id)
    if helm is None:
        return [unit.speed * (now + time) // IMPULSES - unit.speed * now // IMPULSES for time in times]
    moves = helm.impulses
    return [bisect_right(moves, now + t) + unit.speed * max(0, now + t - IMPULSES) // IMPULSES for t in times]


def _detour(draft: OrderDraft, unit: Unit) -> list[Hex]:
    """The way round whatever lies between it and its foe, or round the foe's guns. Empty if it can go straight."""
    fight = draft.engagement(unit)
    if draft.tempo != "force" and draft.officer.knows("steering") and (way := way_to_flank(fight)):
        return way
    if not is_obstructed(draft.kit, unit.at, fight.foe.at):
        return []
    way = way_round(draft.kit, unit.at, fight.foe.at)
    return way if len(way) > WAYPOINT or draft.kit.terrain.hides(unit.at, fight.foe.at) else []


def _choices(draft: OrderDraft, helm: Helm, unit: Unit, hexes: int) -> list[Course]:
    fight = draft.engagement(unit)
    if not hexes or (helm.tacs and not helm.impulses):
        found = [flown(helm.pose, moves, False) for moves in ([], *([tac] for tac in TACS if helm.tacs))]
    else:
        found = usual_courses(helm.pose, helm.mode, helm.reverse, hexes, fight.intent == "parked" and fight.range <= 12)
    at_once = helm.hets and helm.hets[0] <= max(2, helm.first) <= IMPULSES
    if at_once and draft.officer.knows("het") and het_is_safe(draft.kit, unit):
        found += snap_turns(helm.pose, helm.reverse, hexes)
    return found


def rank_courses(draft: OrderDraft, helm: Helm, unit: Unit) -> list[tuple[float, Course]]:
    """Each course with what it promises, the best first."""
    kit, weights, fight = draft.kit, draft.officer.weights, draft.engagement(unit)
    plotted, pressing = "pursue" not in helm.pilots, draft.is_pressing(unit)
    speed = len(helm.impulses) if plotted else unit.speed
    gone = hexes_by(draft, unit, range(fight.horizon + 1))
    # A slow ship looks far enough ahead to see where a turn would lead.
    hexes = gone[-1] if plotted or not gone[-1] else max(gone[-1], helm.mode + 1)
    choices, hazards = _choices(draft, helm, unit, hexes), Hazards(draft, unit, helm, speed)
    way = _detour(draft, unit) if pressing else []
    goal = way[min(max(WAYPOINT, hexes + 2), len(way)) - 1] if way else None
    if hexes and not helm.reverse and (plotted or goal):
        goals = [way[min(n + 3, len(way) - 1)] if way else fight.track[HORIZON // 2][0] for n in range(hexes)]
        choices.append(pursuit(kit, helm.pose, helm.mode, goals, speed))
    elif gone[-1] and pressing and not helm.reverse:
        runs = attack_runs(helm.pose, helm.mode, fight.track, gone)
        # The autopilot knows nothing of seekers and mines.
        choices += [run._replace(is_chase=False, breaks=0) for run in runs] if hazards or fight.is_slow else runs
    others = draft.other_threats(unit)
    caution = caution_of(weights, draft.tempo)
    if way and blind_bearings(fight):
        # An enemy that waits can be attacked at leisure, so there is no reason to trade blows with it.
        caution = max(caution, PATIENT)
    approach, exchange = Approach(fight, gone, speed, helm.reverse), Exchange(fight, caution)
    times = range(2, fight.horizon + 1, 2) if hazards or others else range(0)

    def promise(course: Course) -> float:
        seen, there = approach.along(course.poses)
        outcome, last = exchange.of(seen), len(course.poses) - 1
        timed = [(time, course.poses[min(gone[time], last)]) for time in times]
        total = outcome.balance - hazards.of(course, timed) + weights.plot_gain * bool(course.is_chase or course.breaks)
        for other in others:
            harms = (other.exchange(min(time, other.horizon), pose.at, pose.facing)[1] for time, pose in timed[1::2])
            total -= caution * max(harms) / 2
        if course.moves and course.moves[0] not in STEPS:
            total -= HET_PRICE if course.moves[0] in HETS else TAC_PRICE
        # With a lead to keep, distance is all.
        weight = 4 if draft.tempo == "stall" and not pressing else 1
        end = course.poses[-1]
        return total + weight * outlook(fight, outcome.blow, end, goal or there, pressing, helm.reverse, bool(goal))

    ranked = sorted(((promise(course), course) for course in choices), key=_worst_last)
    at_stake = max(fight.ours[0][CLOSE, 0], fight.theirs[0][CLOSE, 0], fight.theirs[1][CLOSE, 0]) > TRIFLE
    if fight.range <= OVERLOAD_RANGE and len(draft.ships) < MANY and gone[-1] and at_stake:
        _refine(ranked, promise, helm, ROUNDS * draft.officer.knows("finesse"))
    return ranked


def _worst_last(entry: tuple[float, Course]) -> float:
    return -entry[0]


def _refine(ranked: list[tuple[float, Course]], promise: Callable[[Course], float], helm: Helm, rounds: int) -> None:
    """Close in, one slip or a later turn decides which shields meet, so the best course is changed a move at a time."""
    known = {course.moves for _, course in ranked}
    for _ in range(rounds):
        best = ranked[0]
        for course in variations(best[1], helm.mode, helm.reverse, FINE_HEXES):
            if course.moves not in known:
                known.add(course.moves)
                ranked.append((promise(course), course))
        ranked.sort(key=_worst_last)
        if ranked[0] is best:
            return


def caution_of(weights: Weights, tempo: Tempo) -> float:
    return weights.caution * {"stall": 3, "usual": 1, "force": 0.3}[tempo]


def outlook(
    fight: Engagement, blow: float, end: Pose, there: Hex, pressing: bool, reverse: bool, exactly: bool = False
) -> float:
    """What the end of a course is worth for the turns after it. One that strikes a blow need not end near."""
    weights, reach = fight.officer.weights, distance(end.at, there)
    if pressing:
        remote = max(reach, 0 if exactly else 3) + off_bow(end.at, end.facing, there) / 30
        return -weights.closing * remote * max(0.1, 1 - blow / fight.full_blow)
    return weights.opening * (min(reach, FAR) + off_bow(end.at, end.facing + 3 * reverse, there) / 90)


def _escape(draft: OrderDraft, helm: Helm, unit: Unit, foe: Unit) -> list[str]:
    hazards = Hazards(draft, unit, helm, unit.speed)

    def on_the_map(course: Course) -> Course:
        last = next((n for n, pose in enumerate(course.poses) if not on_map(pose.at, *helm.size)), len(course.poses))
        return Course(course.moves[:last], course.poses[: last + 1])

    def cost(course: Course) -> float:
        end = course.poses[-1]
        beyond = next(n for n in range(200) if not on_map(step(end.at, end.facing + 3 * helm.reverse, n), *helm.size))
        nearest = min(distance(pose.at, foe.at) for pose in course.poses[1:])
        return len(course.moves) + beyond - nearest / 2 + hazards.on_the_way(course)

    choices = usual_courses(helm.pose, helm.mode, helm.reverse, len(helm.impulses))
    return list(min(map(on_the_map, choices), key=cost).moves)


def kept_steering(unit: Unit) -> Steering:
    secret = unit.secret
    return Steering(secret.course, secret.pilot or "straight", secret.mark)  # type: ignore[arg-type]


def _is_fresh(draft: OrderDraft, helm: Helm, unit: Unit) -> bool:
    """Whether its course was plotted so lately, and so little has changed, that it can stand."""
    left = len(unit.secret.course)
    if not left or sum(name == unit.id for name, _ in draft.spending) > 2:
        return False
    if has_new_hazard(draft.world, unit, (*draft.mines, *draft.seekers)):
        return False
    if len(draft.ships) >= MANY or distance(unit.at, draft.foes[unit.id].at) > 12:
        return left >= min(3, len(helm.impulses))
    plotted = min(len(helm.impulses), unit.speed * (draft.engagement(unit).horizon - STALE) // IMPULSES)
    return draft.decision.moment == "fire" or left >= plotted


def along(draft: OrderDraft, helm: Helm, unit: Unit, course: Course) -> Steering:
    # The autopilot flies the first part of a run, and the break is plotted when it is near.
    early = 2 < course.breaks <= len(helm.impulses)
    if early:
        draft.look_again(helm.impulses[course.breaks - 2] - draft.world.impulse)
    moves = [] if course.is_chase or early else course.first(len(helm.impulses))
    if "pursue" not in helm.pilots:
        return Steering(moves)
    return Steering(moves, "pursue" if draft.is_pressing(unit) else "evade", draft.foes[unit.id].id)


def _steering(draft: OrderDraft, helm: Helm, unit: Unit, foe: Unit) -> Steering:
    pursue, free = Steering([], "pursue", foe.id), "pursue" in helm.pilots
    if draft.kit.of(unit).role != "ship":
        return Steering() if unit.secret.payload else pursue
    if not helm.impulses and not (helm.tacs or helm.hets):
        return kept_steering(unit)
    if unit.id in draft.lost and helm.may_leave and helm.impulses:
        return Steering(_escape(draft, helm, unit, foe))
    if free and not helm.reverse and helm.impulses:
        # A ship that plots its approach from afar only puts the attack off.
        early = draft.is_pressing(unit) and not draft.engagement(unit).is_slow
        far = distance(unit.at, foe.at) > (ATTACK_RUN if early else CONTACT)
        simple = (far or not draft.officer.knows("steering")) and not _detour(draft, unit)
        if simple and not Hazards(draft, unit, helm, unit.speed):
            if draft.is_pressing(unit):
                return pursue
            if not far:
                return Steering([], "evade", foe.id)
    if _is_fresh(draft, helm, unit):
        return kept_steering(unit)
    promise, course = rank_courses(draft, helm, unit)[0]
    if promise < -OFF_THE_MAP / 2:
        # The autopilot knows best how to stay on the map.
        return Steering()
    return along(draft, helm, unit, course)


def steering_of(draft: OrderDraft, unit: Unit) -> Steering:
    """How it means to steer, with the weapons that these orders have so far left it."""
    key = unit.id, sum(name == unit.id for name, _ in draft.spending)
    if key not in draft.steerings:
        helm, foe = draft.helms.get(unit.id), draft.foes.get(unit.id)
        free = helm and foe and unit.id not in draft.steered
        draft.steerings[key] = (
            _steering(draft, helm, unit, foe)
            if helm and foe and free
            else draft.orders.helm.get(unit.id, kept_steering(unit))
        )
    return draft.steerings[key]


def poses_ahead(draft: OrderDraft, unit: Unit, impulses: int) -> list[Pose]:
    """Where it expects to be in each impulse, from the present one."""
    gone, steering = hexes_by(draft, unit, range(impulses + 1)), steering_of(draft, unit)
    mark = draft.world.units.get(steering.mark)
    if steering.pilot == "pursue" and not steering.course and mark and gone[-1] and not unit.reverse:
        track = draft.engagement(unit, mark).track
        goals = [track[min(HORIZON, 3 + n * impulses // gone[-1])][0] for n in range(gone[-1])]
        poses = chase(pose_of(unit), mode_of(draft.kit, unit), goals).poses
    else:
        poses = flown(pose_of(unit), steering.course, unit.reverse, gone[-1]).poses
    return [pose_of(unit), *(poses[count] for count in gone[1:])]


def steer(draft: OrderDraft) -> None:
    for name in draft.helms:
        if name not in draft.foes or name in draft.steered:
            continue
        unit = draft.world.units[name]
        if (steering := steering_of(draft, unit)) != kept_steering(unit):
            draft.orders.helm[name] = steering
        if draft.kit.of(unit).role == "ship" and name not in draft.lost:
            near = distance(unit.at, draft.foes[name].at) <= FAR
            if steering.course or (near and draft.officer.knows("steering")):
                draft.look_again(REPLOT if near else HORIZON)
