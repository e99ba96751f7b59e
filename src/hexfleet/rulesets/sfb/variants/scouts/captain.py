"""The captain's habits aboard a scout. Against one, its electronic warfare already allows for what is lent."""

from hexfleet.authoring import distance
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft
from hexfleet.rulesets.sfb.bots.captain.budget import EnergyBudget
from hexfleet.rulesets.sfb.model.state import POINT, Unit
from hexfleet.rulesets.sfb.play.geometry import bearing_of, in_front
from hexfleet.rulesets.sfb.variants.scouts.channels import blinding, idle
from hexfleet.rulesets.sfb.variants.scouts.lending import FUND, LENT, loans_of

# It lends once the enemy is this near, and gives up its channels for a shot only at the second range.
ENGAGED, POINT_BLANK = 32, 2
# It counters seekers within this range of a friend.
THREAT = 9


def allocate(budget: EnergyBudget) -> None:
    """A full loan for one friend, or for itself, and a second if it has the power."""
    if FUND not in budget.lines or budget.range > ENGAGED:
        return
    most = budget.kit.values["scouts.most_lent"]
    budget.wanted[FUND] = most * (1 + (budget.spare() >= 2 * most))
    if not budget.lost:
        budget.first.append(FUND)


def _neediest(draft: OrderDraft, names: list[str]) -> Unit | None:
    """The strongest friend that has no loan yet."""
    ships = [ship for ship in draft.ships if ship.id in names and LENT not in ship.borrowed and ship.id in draft.foes]
    return max(ships, key=lambda ship: draft.kit.of(ship).design.bpv, default=None)


def lend(draft: OrderDraft) -> None:
    """One loan at a stop: to a friend, with ECCM enough for the enemy's ECM; then against the enemy; then to itself."""
    kit, world = draft.kit, draft.world
    for unit in draft.ships:
        points = min(kit.values["scouts.most_lent"], unit.secret.funds.get(FUND, 0) // POINT)
        if not points or not (free := len(idle(kit, world, unit))):
            continue
        draft.look_again(8 if world.impulse and loans_of(world, unit) else 1 if not world.impulse else 4)
        offers = {offer.do: offer for do in ("lend", "jam") for offer, scout, _ in draft.offers(do) if scout is unit}
        if free == 1 and draft.seekers and loans_of(world, unit):
            continue
        if (offer := offers.get("lend")) and (friend := _neediest(draft, list(offer.targets))):
            eccm = min(points, max(0, kit.sensors.net_ecm(kit, world, friend, draft.foes[friend.id])))
            draft.take(offer, f"{points - eccm}/{eccm}", friend.id)
        elif (offer := offers.get("jam")) and draft.foes[unit.id].id in offer.targets:
            draft.take(offer, f"0/-{points}", draft.foes[unit.id].id)
        elif (offer := offers.get("lend-self")) and LENT not in unit.borrowed and len(draft.ships) == 1:
            draft.take(offer, f"{points}/0")


def counter(draft: OrderDraft) -> None:
    """Break the lock-on of whatever is about to hit a friend, and draw off a drone that is chasing a crippled one."""
    world, taken = draft.world, set()

    def prey(name: str) -> Unit | None:
        seeker = world.units[name]
        near = [s for s in draft.ships if distance(s.at, seeker.at) <= THREAT and in_front(bearing_of(seeker, s))]
        return min(near, key=lambda ship: distance(ship.at, seeker.at), default=None)

    for offer, unit, _ in draft.offers("attract"):
        for name in offer.targets:
            if (ship := prey(name)) and ship.crippled and not unit.crippled:
                draft.take(offer, target=name)
                return
    for offer, _, _ in draft.offers("break-lock"):
        threats = [name for name in offer.targets if name not in taken and prey(name)][: offer.times]
        for name in threats:
            draft.take(offer, target=name)
        taken.update(threats)
        draft.look_again(2 if threats else 4)


def hold_fire(draft: OrderDraft) -> None:
    """A scout that is lending fires no more weapons than it has idle channels to lose."""
    kit, world, fire = draft.kit, draft.world, draft.orders.fire
    for unit in draft.ships if loans_of(world) else ():
        if any(loan.active for loan in loans_of(world, unit)):
            spare = len(idle(kit, world, unit))
            for shot in [shot for shot in fire if shot.unit == unit.id and blinding(kit, unit, [shot])]:
                spare -= 1
                if spare < 0 and distance(unit.at, world.units[shot.target].at) > POINT_BLANK:
                    fire.remove(shot)
