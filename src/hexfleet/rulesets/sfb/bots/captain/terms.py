"""What a scenario's own terms of victory make each ship worth, and when they make it wise to leave."""

from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import Unit, World
from hexfleet.rulesets.sfb.model.terms import harm, share
from hexfleet.rulesets.sfb.play.scenario_rules import current_scores
from hexfleet.rulesets.sfb.play.units import with_role

# What a vital ship is worth on top of its points, in multiples of its BPV, and the least BPV that it is taken for.
VITAL, LEAST_BPV = 3, 50
# How many hexes nearer an enemy seems if it has twice its BPV at stake, and the most for any.
LURE, MOST_LURE = 4, 12
# A ship is guarded if it has this many times more at stake, for its BPV, than a consort.
PROTECTED_RATIO = 2.5
# A ship with less than this share of its side's BPV is not missed from the line of battle.
MINOR = 0.4


def extra_stake(kit: Kit, unit: Unit) -> int:
    """What the scenario stakes on it beyond its BPV."""
    if not kit.worth and not kit.vital:
        return 0
    bpv = kit.of(unit).design.bpv
    return kit.worth.get(unit.id, bpv) - bpv + VITAL * max(bpv, LEAST_BPV) * (unit.id in kit.vital)


def _stake_ratio(kit: Kit, unit: Unit) -> float:
    return 1 + extra_stake(kit, unit) / (kit.of(unit).design.bpv or 1)


def _still_to_give(kit: Kit, unit: Unit, fate: str) -> float:
    """The points that this fate would add to those that the enemy has already scored for it."""
    values, points = kit.values, kit.worth.get(unit.id, kit.of(unit).design.bpv)
    scored = max((values[f"victory.{fate}"] for fate in harm(unit)), default=0)
    return float(max(0, share(points, values[f"victory.{fate}"]) - share(points, scored)))


def _reaches_goal(kit: Kit, world: World, seat: str, unit: Unit, fate: str) -> bool:
    """Whether this fate of an enemy would give the seat the winning score."""
    if not (goal := kit.victory.goal):
        return False
    score = current_scores(kit, world)[seat]
    return bool(score < goal <= score + _still_to_give(kit, unit, fate))


def _fleet(kit: Kit, world: World, seat: str) -> list[Unit]:
    return [unit for unit in with_role(kit, world, "ship") if unit.seat == seat]


def _is_minor(kit: Kit, world: World, unit: Unit) -> bool:
    fleet = sum(kit.of(each).design.bpv for each in _fleet(kit, world, unit.seat))
    return unit.crippled or kit.of(unit).design.bpv < MINOR * fleet


def draws_fire(kit: Kit, world: World, seat: str, foe: Unit) -> float:
    """How many hexes nearer than it is an enemy seems to this seat's gunners."""
    clinches = _reaches_goal(kit, world, seat, foe, "destroyed")
    return min(MOST_LURE, LURE * (_stake_ratio(kit, foe) - 1 + clinches))


def draws_pursuit(kit: Kit, world: World, seat: str, foe: Unit) -> float:
    """The same for its helmsmen. A large ship comes to the fight by itself, and a small or crippled one may not."""
    lure = draws_fire(kit, world, seat, foe)
    return lure if lure and _is_minor(kit, world, foe) else 0


def leaving_margin(kit: Kit, world: World, seat: str) -> float:
    """How far one of two sides would be ahead once all its ships had left."""
    given = float(kit.victory.forfeit(world, seat))
    for unit in world.units.values():
        if unit.owner == seat:
            leaves = "engines" in kit.of(unit).systems
            if unit.id in kit.vital and not leaves:
                return 0
            given += _still_to_give(kit, unit, "disengaged" if leaves else "destroyed")
    scores = current_scores(kit, world)
    if 0 < kit.values["game.winning_points"] <= scores[seat]:
        # The battle ends with this turn anyway.
        return 0
    return 2 * scores[seat] - sum(scores.values()) - given


def _wins_by_leaving(kit: Kit, world: World, seat: str) -> bool:
    """Whether leaving keeps a lead that the terms have given. With three sides it does not, as the others score on."""
    if len(kit.seats) != 2 or not (kit.worth or any(side.head_start for side in kit.setup.sides)):
        return False
    return leaving_margin(kit, world, seat) > 0


def _is_too_valuable(kit: Kit, world: World, unit: Unit) -> bool:
    exposed = not kit.of(unit).guns or (harm(unit) and _is_minor(kit, world, unit))
    if extra_stake(kit, unit) <= 0 or not exposed:
        return False
    if any(_reaches_goal(kit, world, seat, unit, "disengaged") for seat in kit.seats if seat != unit.seat):
        return False
    consorts = [other for other in _fleet(kit, world, unit.seat) if kit.of(other).guns]
    return any(
        _stake_ratio(kit, unit) >= PROTECTED_RATIO * _stake_ratio(kit, other) for other in consorts if other is not unit
    )


def should_leave(kit: Kit, world: World, unit: Unit) -> bool:
    """Whether to leave, to keep a lead that the terms have given or to save a valuable ship that adds little."""
    if "engines" not in kit.of(unit).systems or not kit.scenario_rules.may_leave(unit):
        return False
    return _wins_by_leaving(kit, world, unit.seat) or _is_too_valuable(kit, world, unit)
