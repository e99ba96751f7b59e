"""Electronic warfare and erratic manoeuvres: what is bought on the form, and what answers the enemy in mid-turn."""

from itertools import product

from hexfleet.authoring import distance
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft
from hexfleet.rulesets.sfb.bots.captain.budget import EnergyBudget
from hexfleet.rulesets.sfb.bots.captain.firepower import FAR, Readiness, Sight, battery, punch, sight_of
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import POINT, Unit
from hexfleet.rulesets.sfb.play.geometry import bearing_of
from hexfleet.rulesets.sfb.play.movement.engines import erratic_cost
from hexfleet.rulesets.sfb.play.systems.guidance import guided_by

# The chance that an enemy announces what it did last turn. The rest is spread over the extremes.
HABIT = 0.65
# Few passes come closer than this before somebody fires.
FIRING_RANGE = 4
# The damage by which chance may tip one allocation over another, so that the enemy cannot count on either.
WHIM = 1.0
# The damage that a point from the batteries must cause or prevent, since it could also stop an internal hit.
RESERVE_PRICE = 1.2


def _by_shift(kit: Kit, ready: Readiness, reach: int) -> dict[int, float]:
    return {shift: battery(kit, ready, Sight(shift)).at(reach) for shift in range(-1, 4)}


def allocate(budget: EnergyBudget) -> None:
    """The ECM, ECCM and erratic manoeuvres that do most for their energy, against what the enemy may announce."""
    kit, unit, foe, officer = budget.kit, budget.unit, budget.foe, budget.officer
    if "ecm" not in budget.lines or (reach := max(FIRING_RANGE, budget.nearest())) > FAR + 4:
        return
    limit, reach = kit.sensors.ew_limit(kit, unit), min(reach, FAR)
    # What the enemy's ECM owes to nature, to loans and to asteroids is there whatever it announces.
    clutter = kit.terrain.clutter(unit.at, foe.at) * kit.terrain.asteroid_ecm // 2
    natural = kit.sensors.ecm(kit, foe) - foe.ecm + clutter
    if not officer.knows("jamming"):
        budget.wanted["eccm"] = min(limit, foe.ecm + natural, 2)
        return
    most = kit.sensors.ew_limit(kit, foe)
    extremes = ((most, 0), (0, most), (most // 2, most // 2), (0, 0))
    # What it announced while out of range says nothing, and a ship that is closing mostly jams.
    habit = (foe.ecm, foe.eccm) if foe.ecm + foe.eccm or budget.range <= FAR else (most * 2 // 3, most // 6)
    beliefs = [(HABIT, *habit), *(((1 - HABIT) / len(extremes), *pair) for pair in extremes)]
    ours, theirs = (_by_shift(kit, ready[0], reach) for ready in (budget.fight.ready, budget.fight.their_ready))
    weaving = kit.values["erratic.ecm"]

    def shift(net: int, surplus: bool = False) -> int:
        return -1 if net < 0 and surplus else min(3, kit.sensors.shift(net))

    def given(eccm: int) -> float:
        return sum(chance * ours[shift(ecm + natural - eccm, budget.surplus_eccm)] for chance, ecm, _ in beliefs)

    def taken(ecm: int) -> float:
        return sum(chance * theirs[shift(ecm + clutter - eccm)] for chance, _, eccm in beliefs)

    spare, erratic = budget.spare(), _erratic_price(budget)
    gives = {eccm: given(eccm) for eccm in range(-weaving, limit + 1)}
    takes = [taken(ecm) for ecm in range(limit + weaving + 1)]
    price, best = officer.weights.jamming_price * (4 if budget.lost else 1), (-1e9, 0, 0, False)
    for ecm, weaves in product(range(limit + 1), (False, True) if erratic else (False,)):
        for eccm in range(limit - ecm + 1):
            cost = ecm + eccm + erratic * weaves
            if cost <= max(0, spare):
                # It can steady itself to fire once the enemy has fired, which it will do about half of the time.
                give = (gives[eccm] + gives[eccm - weaving * weaves]) / 2
                gain = give - takes[ecm + weaving * weaves] - price * (cost + erratic * weaves / 2)
                best = max(best, (gain + WHIM * budget.rng.random() * bool(cost), ecm, eccm, weaves))
    _, ecm, eccm, weaves = best
    budget.wanted |= {"ecm": ecm, "eccm": eccm} | ({"erratic": "on"} if weaves else {})
    budget.first += ["ecm", "eccm"] + ["erratic"] * weaves


def _erratic_price(budget: EnergyBudget) -> float:
    """The power that erratic manoeuvres take, or 0 if they would stop something that the ship needs."""
    kit, unit = budget.kit, budget.unit
    if "erratic" not in budget.lines or not budget.officer.knows("erratic") or budget.pressing:
        return 0
    busy = guided_by(kit, budget.world, unit) or "pods" in kit.of(unit).systems or "cloak" in budget.lines
    return 0 if busy else erratic_cost(kit, unit) / POINT


def weave(draft: OrderDraft) -> None:
    """Manoeuvre erratically while the enemy has more left to fire, and no drone needs shooting down."""
    kit = draft.kit
    for offer, unit, _ in draft.offers("erratic"):
        weaving = "erratic" in unit.jamming
        if not weaving and not (unit.secret.funds.get("erratic") and draft.officer.knows("erratic")):
            continue
        fight = draft.engagement(unit)
        hunted = any(kit.of(s).kind.name == "drone" and distance(unit.at, s.at) <= 5 for s in draft.seekers)
        wanted = not hunted and punch(kit, fight.their_ready[0]) > punch(kit, fight.ready[0])
        if wanted != weaving:
            draft.take(offer)
            if weaving:
                draft.look_again(1)
    for unit in draft.ships:
        if not draft.world.impulse and unit.secret.funds.get("erratic") and "erratic" not in unit.jamming:
            draft.look_again(1)


def _damage_at(draft: OrderDraft, unit: Unit, target: Unit, ready: Readiness, change: int) -> float:
    """The mean damage of one ship's volley now, if the net ECM against it changed so."""
    kit, world = draft.kit, draft.world
    sight = sight_of(kit, world, unit, target)
    if change:
        sight = sight._replace(shift=kit.sensors.shift(kit.sensors.aim(kit, world, unit, target).net + change))
    return battery(kit, ready, sight).at(distance(unit.at, target.at), bearing_of(unit, target))


def answer_from_reserve(draft: OrderDraft) -> None:
    """Batteries go to ECCM for a volley that is being fired, or to ECM against one that is about to come."""
    if not draft.officer.knows("reserve-jamming"):
        return
    room: dict[str, int] = {}
    for offer, unit, foe in sorted(draft.offers("ec"), key=lambda each: each[0].do):
        shots = [shot for shot in draft.orders.fire if shot.unit == unit.id and shot.target == foe.id]
        if offer.do == "eccm" and shots:
            guns, loads = draft.kit.of(unit).guns, unit.secret.loads
            firer, target, sign = unit, foe, -1
            ready: Readiness = [(guns[shot.mount], 1, (loads[shot.mount],)) for shot in shots]
        elif offer.do == "ecm" and distance(unit.at, foe.at) <= FIRING_RANGE + 1:
            firer, target, sign, ready = foe, unit, 1, draft.engagement(unit).their_ready[0]
        else:
            continue
        most = room.setdefault(unit.id, len(offer.options))
        damage = [_damage_at(draft, firer, target, ready, sign * points) for points in range(most + 1)]
        gains = [sign * (damage[0] - each) - RESERVE_PRICE * points for points, each in enumerate(damage)]
        if best := gains.index(max(gains)):
            draft.take(offer, str(best))
            room[unit.id] -= best
