"""Mines and T-bombs, put where an enemy is expected to pass and no friend is."""

from hexfleet.authoring import Hex, distance, label, sides_toward, step
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft
from hexfleet.rulesets.sfb.bots.captain.boarding import risk_of_dropping
from hexfleet.rulesets.sfb.bots.captain.engagement import HORIZON
from hexfleet.rulesets.sfb.bots.captain.helm import poses_ahead
from hexfleet.rulesets.sfb.model.part_data import Offer
from hexfleet.rulesets.sfb.model.state import IMPULSES, Unit
from hexfleet.rulesets.sfb.play.geometry import bearing_of, protection, travel

# Slower than this, a ship slips past a mine more often than not.
LEAST_SPEED = 5
# An enemy farther off than this has time to steer round.
REACH = 7
# The share of its strength that a beamed bomb is expected to score.
BOMB_CHANCE = 0.4
# So many drones or craft together are worth a bomb, and each is worth this many internal hits.
SWARM, SMALL_KILL = 4, 3.0


def _is_clear(draft: OrderDraft, unit: Unit, at: Hex) -> bool:
    """Whether a hex is clear of the unit's friends, and of other mines."""
    friends = (other for other in draft.units if other is not unit)
    return all(distance(o.at, at) > 4 for o in friends) and all(distance(m.at, at) > 1 for m in draft.mines)


def _is_mineable(draft: OrderDraft, unit: Unit, foe: Unit) -> bool:
    return (
        foe.speed >= LEAST_SPEED and distance(unit.at, foe.at) <= REACH and draft.kit.of(foe).kind.subject_to("mines")
    )


def _drop(draft: OrderDraft) -> set[str]:
    """A mine that is dropped astern costs nothing, and arms when its ship is clear."""
    kit, dropped = draft.kit, set()
    for offer, unit, foe in draft.offers("drop-mine"):
        drones = [s for s in draft.seekers if kit.of(s).kind.name == "drone" and distance(unit.at, s.at) <= 8]
        chased = sum(distance(unit.at, s.at) > 3 and 150 <= bearing_of(unit, s) <= 210 for s in drones) >= 2
        if not (chased or _is_mineable(draft, unit, foe)) or not _is_clear(draft, unit, unit.at):
            continue
        ranges = [distance(pose.at, unit.at) for pose in poses_ahead(draft, unit, HORIZON)]
        armed = next((time for time, reach in enumerate(ranges) if reach >= kit.values["mines.clearance"]), 0)
        if not armed or min(ranges[armed:]) <= 1:
            continue
        track = draft.engagement(unit).track
        passes = [time for time in range(armed + 1, HORIZON) if distance(track[time][0], unit.at) <= 1]
        if _is_mineable(draft, unit, foe) and len({track[time][0] for time in passes}) >= 2:
            draft.take(offer, max(offer.options, key=lambda name: kit.designs[name].explosion))
        elif chased:
            draft.take(offer, min(offer.options, key=lambda name: kit.designs[name].explosion))
        else:
            continue
        dropped.add(unit.id)
    return dropped


def _swarm_hex(draft: OrderDraft, unit: Unit) -> tuple[Hex, int]:
    """Where most small enemies will be just after a bomb has armed, and how many its blast would catch."""
    kit, delay = draft.kit, draft.kit.values["mines.arming"] + 2
    near = [
        step(other.at, travel(other), max(1, other.speed * delay // IMPULSES))
        for other in draft.world.units.values()
        if other.seat != unit.seat and other.speed >= LEAST_SPEED and 3 < distance(unit.at, other.at) <= REACH + 2
        if kit.of(other).role == "craft" or kit.of(other).kind.name == "drone"
    ]
    counts = ((at, sum(distance(at, other) <= 1 for other in near)) for at in dict.fromkeys(near))
    return max(counts, key=lambda each: each[1], default=(unit.at, 0))


def _bomb(draft: OrderDraft, offer: Offer, unit: Unit, at: Hex, worth: float) -> bool:
    """Beam a bomb there, if no friend will pass it and it is worth dropping a shield for."""
    kit = draft.kit
    if label(at) not in offer.targets or not _is_clear(draft, unit, at):
        return False
    if any(distance(pose.at, at) <= 1 for pose in poses_ahead(draft, unit, HORIZON)[kit.values["mines.arming"] :]):
        return False
    side = min(sides_toward(unit.at, at, unit.facing), key=lambda side: protection(kit, unit, side))
    if risk_of_dropping(draft, unit, side) >= worth:
        return False
    draft.take(offer, target=label(at))
    return True


def lay(draft: OrderDraft) -> None:
    if not draft.officer.knows("mines"):
        return
    kit = draft.kit
    busy = _drop(draft) | {act.unit for act in draft.orders.acts if act.do.startswith(("raid ", "board "))}
    for offer, unit, foe in draft.offers("beam-bomb"):
        if unit.id in busy:
            continue
        at, count = _swarm_hex(draft, unit) if len(draft.world.units) > SWARM + 1 else (unit.at, 0)
        if (count >= SWARM and _bomb(draft, offer, unit, at, SMALL_KILL * count)) or not _is_mineable(draft, unit, foe):
            continue
        arming, worth = kit.values["mines.arming"], BOMB_CHANCE * kit.values["mines.bomb"]
        for at in dict.fromkeys(at for at, _ in draft.engagement(unit).track[arming + 2 : arming + 8]):
            if _bomb(draft, offer, unit, at, worth):
                break
