"""The captain's End phase: boardings, launches, sensor locks and sunbursts."""

from collections import Counter

from hexfleet.authoring import hexes
from hexfleet.rulesets.starmada.bots.appraisal import Appraisal, Rated
from hexfleet.rulesets.starmada.bots.firepower import TargetProfile, firepower
from hexfleet.rulesets.starmada.bots.prediction import nearest_foe
from hexfleet.rulesets.starmada.model.actions import Task, Tasks
from hexfleet.rulesets.starmada.play.end_phase import TaskOptions, TasksDecision
from hexfleet.rulesets.starmada.play.order_odds import lock_chance

# A boarding that is this sure needs no more squads.
_SURE = 0.95
# The chance that an enemy which a shuttle can reach now will still be in its reach after moving.
_CAUGHT = 0.6


def _shuttle_worth(of: Appraisal, ship: Rated, can: TaskOptions) -> float:
    """The worth of sending the Marines by shuttle, which lands them next turn with no roll for shields."""
    kinds = [of.kit.craft[kind] for kind in can.flights if of.kit.craft[kind].plain_kind == "shuttle"]
    if not kinds or not can.squads or of.turns_left == 1:
        return 0.0
    squads, reach = min(can.squads, kinds[0].size), kinds[0].speed + 1
    near = [foe for foe in of.foes(ship) if hexes.distance(ship.at, foe.at) <= reach + foe.ship.engines // 2]
    return _CAUGHT * max([of.boarding(squads, foe, by_shuttle=True)[0] * foe.shown for foe in near], default=0.0)


def _boarding(of: Appraisal, ship: Rated, can: TaskOptions, otherwise: float) -> tuple[str, int]:
    """The ship to board, and the squads to send. Marines do not come back, so they wait for a fair chance."""
    if not can.boardable:
        return "", 0
    worth, target = max((of.boarding(can.squads, of.ships[foe])[0], foe) for foe in can.boardable)
    if worth <= otherwise:
        return "", 0
    enough = (n for n in range(1, can.squads) if of.boarding(n, of.ships[target])[1] >= _SURE)
    return target, next(enough, can.squads)


def _lock(of: Appraisal, ship: Rated, can: TaskOptions) -> str:
    def appeal(foe: Rated) -> float:
        gap = hexes.distance(ship.at, foe.at)
        dice = min(firepower(ship.arms, TargetProfile(foe.defenses), 0.0).most + 0.1, foe.needed)
        off_bow = abs(180 - (hexes.bearing(ship.at, foe.at, ship.ship.facing) + 180) % 360) if gap else 90
        return lock_chance(of.kit, ship.ship, foe.ship) * dice * foe.die_worth * (1 - off_bow / 270) / (6 + gap)

    return max(can.locks, key=lambda foe: appeal(of.ships[foe]), default="")


def _sunburst(of: Appraisal, ship: Rated, can: TaskOptions) -> str:
    """A screen against the nearest enemy, if that outguns the ship. The next plot is made with it in mind."""
    if not can.sunbursts or "sunbursts" in of.skill.forgets:
        return ""
    foe = nearest_foe(of, ship)
    threat, reply = of.power(foe, ship).most * ship.die_worth, of.power(ship, foe).most * foe.die_worth
    if not 2 <= hexes.distance(ship.at, foe.at) <= foe.reach + foe.ship.engines:
        return ""
    if threat <= reply and ship.ship.hyperspace is None:
        return ""
    between = [hexes.label(at) for group in hexes.crossed(ship.at, foe.at) for at in group]
    return next((label for label in between if label in can.sunbursts), "")


def _task(of: Appraisal, can: TaskOptions) -> Task:
    ship = of.ships[can.ship]
    uses_marines = "marines" not in of.skill.forgets
    by_shuttle = _shuttle_worth(of, ship, can) if uses_marines else 0.0
    target, squads = _boarding(of, ship, can, by_shuttle) if uses_marines else ("", 0)
    if of.turns_left == 1:
        return Task(ship.id, board=target, squads=squads)
    gap = hexes.distance(ship.at, nearest_foe(of, ship).at)
    worth_launching = {
        "shuttle": by_shuttle > 0 and not target,
        "heavy": True,
        "fighter": True,
        "striker": gap <= 20,
        "drone": gap <= 16,
    }
    ranks = {kind: rank for rank, (kind, now) in enumerate(worth_launching.items()) if now}
    ready = [kind for kind in Counter(can.flights).elements() if of.kit.craft[kind].plain_kind in ranks]
    launch = sorted(ready, key=lambda kind: ranks[of.kit.craft[kind].plain_kind])[: can.launches]
    return Task(ship.id, tuple(launch), _lock(of, ship, can), _sunburst(of, ship, can), target, squads)


def end_turn(of: Appraisal, decision: TasksDecision) -> Tasks:
    tasks = [_task(of, can) for can in decision.ships]
    # A second Sunburst in a hex adds nothing.
    lit = set[str]()
    for n, task in enumerate(tasks):
        if task.sunburst and task.sunburst in lit:
            tasks[n] = Task(task.ship, task.launch, task.lock, "", task.board, task.squads)
        lit.add(task.sunburst)
    return Tasks(tuple(tasks))
