"""The captain's habits in dogfights."""

from hexfleet.authoring import distance
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft
from hexfleet.rulesets.sfb.model.state import Unit
from hexfleet.rulesets.sfb.play.orders.decision import Steering
from hexfleet.rulesets.sfb.variants.dogfights.combat import ENGAGED, opponent, skill

# A fighter turns aside for an enemy fighter within this range.
INTERCEPT = 12


def _edge(draft: OrderDraft, unit: Unit, other: Unit) -> int:
    return skill(draft.kit, unit, other) - skill(draft.kit, other, unit)


def _has_drones(draft: OrderDraft, unit: Unit) -> bool:
    """Any for ships, which it should deliver first."""
    drones = draft.kit.drones
    return any(name in drones and not drones[name]["dogfight"] for load in unit.secret.loads for name in load.ammo)


def intercept(draft: OrderDraft) -> None:
    """A fighter with no strike to deliver goes for an enemy that it outflies, one to each."""
    kit, world, taken = draft.kit, draft.world, set()
    fighters = [
        unit for unit in world.units.values() if kit.of(unit).design.kind == "fighter" and ENGAGED not in unit.bars
    ]
    enemies = [unit for unit in fighters if unit.seat != draft.seat]
    for unit in fighters if enemies else ():
        if unit.id not in draft.helms or _has_drones(draft, unit):
            continue
        prey = [other for other in enemies if other.id not in taken and _edge(draft, unit, other) > 0]
        target = min(prey, key=lambda other: distance(unit.at, other.at), default=None)
        if target and (reach := distance(unit.at, target.at)) <= INTERCEPT:
            taken.add(target.id)
            draft.orders.helm[unit.id] = Steering([], "pursue", target.id)
            draft.steered.add(unit.id)
            draft.look_again(max(1, reach - 2))


def dogfight(draft: OrderDraft) -> None:
    """Start a fight that the craft should win, and try to leave one that it should lose or has no time for."""
    world, taken = draft.world, set()
    for offer, unit, _ in draft.offers("dogfight"):
        prey = [name for name in offer.targets if name not in taken and _edge(draft, unit, world.units[name]) >= 0]
        if prey and not _has_drones(draft, unit):
            taken.add(prey[0])
            draft.take(offer, target=prey[0])
            draft.spending |= {(unit.id, mount) for mount in range(len(unit.mounts))}
    for offer, unit, _ in draft.offers("break-off"):
        if (other := opponent(world, unit)) and (_edge(draft, unit, other) < 0 or _has_drones(draft, unit)):
            draft.take(offer)
    if any(ENGAGED in unit.bars for unit in draft.units):
        draft.look_again(1 if draft.decision.moment == "fire" else 8)
