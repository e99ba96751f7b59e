"""The captain's habits with a pulsar, and against one."""

from hexfleet.authoring import distance
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft, range_in
from hexfleet.rulesets.sfb.bots.captain.budget import EnergyBudget
from hexfleet.rulesets.sfb.bots.captain.gunnery import shoot
from hexfleet.rulesets.sfb.model.state import IMPULSES
from hexfleet.rulesets.sfb.variants.habits import live_mounts
from hexfleet.rulesets.sfb.variants.pulsars.pulsar import PPD, runs_of

# A pulse is at its strongest out to the first range. At the second it is still worth firing before the turn ends.
BEST, FAIR = 10, 20


def allocate(budget: EnergyBudget) -> None:
    """An overload must be fired between ranges 4 and 8, and keeps all six pulses only if the enemy closes slowly."""
    for mount in live_mounts(budget.kit, budget.unit, PPD):
        if budget.wanted.get(key := f"weapon-{mount}") == "overload" and budget.foe.paid_speed > 12:
            budget.wanted[key] = "standard"


def fire(draft: OrderDraft) -> None:
    """Fire while there is still room for every pulse, since the weapon is blind at close range."""
    kit, world = draft.kit, draft.world
    for solution in draft.decision.solutions:
        unit, foe = world.units[solution.unit], draft.foes.get(solution.unit)
        if kit.of(unit).guns[solution.mount].weapon.name != PPD or not foe:
            continue
        reach, mode = distance(unit.at, foe.at), next(iter(solution.modes))
        passing = reach <= FAIR and (world.impulse == IMPULSES or range_in(unit, foe, 4) > reach)
        if foe.id in solution.modes[mode] and (reach <= BEST + 1 or passing):
            shoot(draft, unit, foe, solution, mode)
    for unit in draft.ships:
        ready = any(gun.weapon.name == PPD for gun in draft.loaded(unit))
        if ready and (foe := draft.foes.get(unit.id)) and 3 < (reach := distance(unit.at, foe.at)) <= FAIR:
            draft.look_again(max(2, (reach - BEST) // 2))


def break_wave_locks(draft: OrderDraft) -> None:
    """Enough reserve ECM to raise the shift makes a pulsar roll again."""
    kit, world = draft.kit, draft.world
    if not (runs := runs_of(world)) or not draft.officer.knows("reserve-jamming"):
        return
    for offer, unit, _ in draft.offers("ecm"):
        locked = [run for run in runs if run.target == unit.id and run.lock is not None and run.left > 1]
        if locked and (firer := world.units.get(locked[0].unit)):
            net = kit.sensors.net_ecm(kit, world, firer, unit)
            enough = (n for n in offer.options if kit.sensors.shift(net + int(n)) > kit.sensors.shift(net))
            if (points := next(enough, "")) and all(
                act.unit != unit.id or act.do != "eccm" for act in draft.orders.acts
            ):
                draft.take(offer, points)
