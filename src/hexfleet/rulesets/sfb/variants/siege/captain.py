"""The captain's habits in the Siege, on either side."""

from msgspec.structs import replace

from hexfleet.authoring import distance
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft, heavies, range_in
from hexfleet.rulesets.sfb.bots.captain.bot import Habits
from hexfleet.rulesets.sfb.bots.captain.budget import EnergyBudget
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import POINT, Plan, Unit
from hexfleet.rulesets.sfb.play.systems.guidance import free_channels
from hexfleet.rulesets.sfb.variants.siege import captain_waves as waves
from hexfleet.rulesets.sfb.variants.siege import pods, point_defence, regeneration
from hexfleet.rulesets.sfb.variants.siege.mothership import attached
from hexfleet.rulesets.sfb.variants.siege.wave import PAID, earliest_wave

LAUNCH_RANGE = 18
# This many enemy drones and fighters near a mothership call for an escort.
RAID = 3
# PODs fire at range 3, so they are shot a hex sooner.
POINT_DEFENCE_RANGE = "4"


def overload_quantums(budget: EnergyBudget) -> None:
    """The heaviest overloads that leave it the speed to fight, with half of its batteries."""
    keys = [f"weapon-{gun.index}" for gun in heavies(budget.kit, budget.unit) if gun.weapon.rule == "quantum"]
    if not keys or budget.lost or budget.range > 34 or budget.wanted.get("cloak") == "on":
        return
    budget.form = replace(budget.form, batteries=budget.form.batteries // 2)
    before = budget.wanted
    for level in ("overload-20", "overload-18"):
        hot: Plan = {key: level for key in keys if level in budget.options(key)}
        budget.wanted = before | hot
        plan = budget.plan()
        if int(plan.get("speed", 99)) >= budget.least_speed and all(plan[key] == level for key in hot):
            return
    budget.wanted = before


def cloak_to_regenerate(budget: EnergyBudget) -> None:
    """A ship with a shield down and its tubes empty spends the turn out of sight, if it has the room to fade."""
    kit, unit = budget.kit, budget.unit
    if not budget.options("cloak") or not unit.boxes.get(regeneration.BOX) or budget.lost or budget.foe.crippled:
        return
    empty = not any(unit.secret.loads[gun.index].turns for gun in heavies(kit, unit))
    cost = kit.of(unit).design.figure("cloak") * POINT
    if empty and min(unit.shields) < 10 and 5 <= budget.range <= 15 and budget.form.pools["power"] >= cost + 24 * POINT:
        budget.wanted |= {"cloak": "on", "speed": 10, "ecm": 0, "eccm": 0}
        budget.least_speed = 0


def mend_regeneration(budget: EnergyBudget) -> None:
    """With the last regen box gone or next to go, nothing else is as worth repairing."""
    if budget.unit.boxes.get(regeneration.BOX, 9) <= 1 and regeneration.BOX in budget.options("repair"):
        budget.wanted["repair"] = regeneration.BOX


def speed_pods(budget: EnergyBudget) -> None:
    for line in budget.form.lines:
        if line.key.startswith("group-"):
            budget.wanted[line.key] = line.options[-1].value


def leave_pods_to_their_groups(draft: OrderDraft) -> None:
    """The habits that follow give no order to a single POD."""
    flying = {unit.id for unit in draft.units if unit.design == pods.DESIGN}
    if flying:
        draft.units = [unit for unit in draft.units if unit.id not in flying]
        draft.foes = {name: foe for name, foe in draft.foes.items() if name not in flying}
        draft.decision = replace(
            draft.decision, solutions=[s for s in draft.decision.solutions if s.unit not in flying]
        )


def _raiders(draft: OrderDraft, unit: Unit) -> int:
    small = (o for o in draft.world.units.values() if draft.kit.of(o).kind.name in ("drone", "fighter"))
    return sum(other.seat != unit.seat and distance(unit.at, other.at) <= 10 for other in small)


def _quarry(draft: OrderDraft, unit: Unit, foe: Unit, number: int) -> Unit:
    """A group that is sent at its own mothership escorts it, and fires on whatever comes near."""
    if not draft.officer.knows("escorts"):
        return foe
    # Their three shots would be wasted on a ship that they cannot see, and they cannot follow one past their leash.
    if foe.id in unit.lost_locks or distance(unit.at, foe.at) > draft.kit.values["pods.leash"] + LAUNCH_RANGE:
        return unit
    groups = pods.groups_of(draft.world, unit)
    armed = [n for n, members in groups.items() if any(map(pods.shots_left, members))]
    nearest = min(armed, key=lambda n: distance(unit.at, groups[n][0].at))
    at_hand = number == nearest and distance(unit.at, groups[number][0].at) <= 5 < distance(unit.at, foe.at)
    return unit if at_hand and _raiders(draft, unit) >= RAID else foe


def command_pods(draft: OrderDraft) -> None:
    kit, world = draft.kit, draft.world
    for offer, unit, foe in draft.offers("pods-launch"):
        waving = unit.secret.funds.get(PAID) and world.impulse < 24 and earliest_wave(kit, unit) <= world.clock
        waving = waving or any(act.unit == unit.id and act.do == "wave" for act in draft.orders.acts)
        # A base's PODs start from rest, so they go out early to gather speed.
        if distance(unit.at, foe.at) <= LAUNCH_RANGE * (1 if unit.speed else 2) and not waving:
            draft.take(offer, "stream", foe.id)
    destroying = {offer.do.split()[1]: offer for offer, _, _ in draft.offers("pods-destroy")}
    for offer, unit, foe in draft.offers("pods-order"):
        number = offer.do.split()[1]
        members = pods.groups_of(world, unit)[int(number)]
        if not any(map(pods.shots_left, members)):
            # Spent PODs are bombs, and their channel is wanted if others wait.
            if 2 * sum(pod.at == foe.at for pod in members) >= len(members) or attached(kit, unit):
                draft.take(destroying[number])
            elif pods.commonest_order(members)[1] != foe.id:
                draft.take(offer, "attack", foe.id)
            elif any(distance(pod.at, foe.at) <= 3 for pod in members):
                draft.look_again(2)
        elif pods.commonest_order(members) != ("attack", (quarry := _quarry(draft, unit, foe, int(number))).id):
            draft.take(offer, "attack", quarry.id)


def set_point_defence(draft: OrderDraft) -> None:
    for offer, _, _ in draft.offers(point_defence.RANGE):
        if POINT_DEFENCE_RANGE in offer.options:
            draft.take(offer, POINT_DEFENCE_RANGE)


def launch_salvos(draft: OrderDraft) -> None:
    """Fighters empty their rails together, and E-racks take the nearest small craft that nothing is chasing."""
    kit, world = draft.kit, draft.world
    chased = {unit.secret.target for unit in world.units.values()}
    for offer, unit, _ in draft.offers("drone:"):
        weapon = kit.of(unit).guns[int(offer.do.rpartition(":")[2])].weapon
        own = [act for act in draft.orders.acts if act.unit == unit.id and act.do.startswith("drone:")]
        if weapon.name == "salvo-rail" and own:
            more = min(offer.times, unit.secret.loads[int(offer.do.rpartition(":")[2])].ammo.count(own[0].option)) - 1
            draft.orders.acts += own[:1] * more
        elif weapon.name == "rack-EX" and len(own) < free_channels(kit, world, unit):
            free = [world.units[name] for name in offer.targets if name not in chased]
            target = min(free, key=lambda other: distance(unit.at, other.at), default=None)
            if target and distance(unit.at, target.at) <= 12 and target.id not in {act.target for act in own}:
                draft.take(offer, next(iter(offer.options)), target.id)
                chased.add(target.id)
                draft.look_again(weapon.gap + 1)


def keep_watch(draft: OrderDraft) -> None:
    """Stop for PODs that come near, for the range at which to launch them, and for each cycle of an emitter."""
    kit, world = draft.kit, draft.world
    watch = draft.orders.watch or draft.decision.watch
    ranges, seekers = set(watch.ranges), watch.seekers
    swarm = [other for other in world.units.values() if other.design == pods.DESIGN and other.seat != draft.seat]
    for unit in draft.units:
        foe, guns = draft.foes.get(unit.id), kit.of(unit).guns
        if foe is None or kit.of(unit).role != "ship":
            continue
        if "pods" in kit.of(unit).systems and attached(kit, unit):
            ranges.add(LAUNCH_RANGE)
        if unit.secret.funds.get(PAID):
            ranges.add(12)
            seekers = max(seekers, 10)
        nearest = min((distance(unit.at, pod.at) for pod in swarm), default=99)
        emitting = any(gun.weapon.rule == "emitter" and unit.secret.loads[gun.index].ready for gun in guns)
        if nearest <= 8 or (emitting and min(distance(unit.at, foe.at), range_in(unit, foe, 4)) <= 8):
            draft.look_again(4)
    watch = replace(watch, ranges=tuple(sorted(ranges)), seekers=max(seekers, 3 * bool(swarm)))
    draft.orders.watch = watch if watch != draft.decision.watch else None


def install(kit: Kit) -> None:
    habits = kit.extension(Habits)
    late = {"fast-loads": habits.budgets.pop("fast-loads")}
    habits.budgets |= {"regeneration": cloak_to_regenerate, "quantums": overload_quantums, **late}
    habits.budgets |= {"wave": waves.allocate, "pods": speed_pods, "regen-repair": mend_regeneration}
    last = {
        "salvos": launch_salvos,
        "waves": waves.release,
        "pods": command_pods,
        "point-defence": set_point_defence,
        "siege-watch": keep_watch,
    }
    habits.tactics = {"groups": leave_pods_to_their_groups, **habits.tactics, **last}
