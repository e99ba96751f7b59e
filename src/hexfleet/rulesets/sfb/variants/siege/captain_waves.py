"""When the captain pays for a temporal wave, and when it lets one go."""

from collections.abc import Sequence

from hexfleet.authoring import Hex, distance, step
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft
from hexfleet.rulesets.sfb.bots.captain.budget import EnergyBudget
from hexfleet.rulesets.sfb.bots.captain.helm import poses_ahead
from hexfleet.rulesets.sfb.model.state import IMPULSES, Unit
from hexfleet.rulesets.sfb.play.geometry import travel
from hexfleet.rulesets.sfb.variants.siege import pods
from hexfleet.rulesets.sfb.variants.siege.wave import PAID, REVERSING, earliest_wave, wave_strength

# What a wave is worth against a drone or a torpedo, a POD, and any other craft.
SEEKER, POD, CRAFT = 12, 6, 15
# Harm to a friend weighs this many times as much as harm to an enemy.
FRIENDLY = 3
# The damage that a wave must promise, as a share of its strength, to be worth a turn without armour.
LEAST_RETURN = 0.7
# So many enemy seekers and craft are worth a wave by themselves.
SWARM = 4


def allocate(budget: EnergyBudget) -> None:
    kit, world, unit = budget.kit, budget.world, budget.unit
    if not budget.options("wave") or budget.lost or not budget.officer.knows("waves"):
        return
    if earliest_wave(kit, unit) > world.clock + IMPULSES // 2:
        return
    near = [other for other in world.units.values() if other is not unit and distance(unit.at, other.at) <= 20]
    small = sum(o.seat != unit.seat and kit.of(o).role in ("seeker", "craft") for o in near)
    plasma = any(o.seat != unit.seat and gun.weapon.seeker == "plasma" for o in near for gun in kit.of(o).guns)
    crowded = any(o.seat == unit.seat and kit.of(o).role == "ship" and distance(unit.at, o.at) <= 4 for o in near)
    # Against ships alone it is bought only with power that nothing else needs.
    ramming = budget.pressing and budget.nearest() <= 3 and budget.spare() >= wave_strength(kit, unit)
    if REVERSING in unit.marks or (not crowded and (small >= SWARM or plasma or ramming)):
        budget.wanted["wave"] = "on"
        if int(budget.plan().get("speed", 0)) < min(10, budget.least_speed):
            budget.wanted["wave"] = "off"


def _struck(origin: Hex, path: Sequence[Hex], slack: int) -> bool:
    """Whether the ring, a hex wider in each impulse, reaches a unit that is `slack` hexes nearer than its path."""
    return any(distance(origin, at) - slack <= time for time, at in enumerate(path))


def _path(draft: OrderDraft, unit: Unit, other: Unit, impulses: int) -> list[Hex]:
    if draft.kit.of(other).role != "ship":
        return [step(other.at, travel(other), other.speed * time // IMPULSES) for time in range(impulses + 1)]
    if other.seat == unit.seat:
        return [pose.at for pose in poses_ahead(draft, other, impulses)]
    track = [at for at, _ in draft.engagement(unit, other).track]
    return track[: impulses + 1]


def worth(draft: OrderDraft, unit: Unit) -> float:
    """The damage that a wave would surely do to enemies, less any that it might do to friends."""
    kit, total = draft.kit, 0.0
    strength, reach = wave_strength(kit, unit), kit.values["wave.reach"]
    for other in draft.world.units.values():
        role, own = kit.of(other).role, other.seat == unit.seat
        if other is unit or role == "mine" or distance(unit.at, other.at) > 2 * reach + 1:
            continue
        if _struck(unit.at, _path(draft, unit, other, reach), 1 if own else -1):
            value = {"ship": strength, "seeker": SEEKER}.get(role, POD if other.design == pods.DESIGN else CRAFT)
            total += value * (-(FRIENDLY if role == "ship" else 1) if own else 1)
    # A ship that moves in the next impulse rides its own wave.
    return total - FRIENDLY * strength * (poses_ahead(draft, unit, 1)[1].at != unit.at)


def release(draft: OrderDraft) -> None:
    kit, world = draft.kit, draft.world
    if not draft.officer.knows("waves"):
        return
    for offer, unit, foe in draft.offers("reverse-armour"):
        if distance(unit.at, foe.at) > 24 and "pods" not in kit.of(unit).systems:
            draft.take(offer)
    if not world.clock and kit.values["siege.wave_notice"] == "declared":
        draft.look_again(1)
    for offer, unit, _ in draft.offers("keep-armour"):
        if world.clock > unit.marks[REVERSING] + 2 * IMPULSES:
            draft.take(offer)
    for offer, unit, _ in draft.offers("wave"):
        if worth(draft, unit) >= LEAST_RETURN * wave_strength(kit, unit):
            draft.take(offer)
    for unit in draft.ships:
        ready = unit.secret.funds.get(PAID) and earliest_wave(kit, unit) <= world.clock + 1
        if ready and any(o.seat != unit.seat and distance(unit.at, o.at) <= 9 for o in world.units.values()):
            draft.look_again(1)
