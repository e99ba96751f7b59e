"""Playing to the score and the turn limit."""

from typing import Literal

from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import World
from hexfleet.rulesets.sfb.play.scenario_rules import current_scores
from hexfleet.rulesets.sfb.play.units import with_role

# "stall" keeps a lead until time runs out, and "force" takes risks to get one.
Tempo = Literal["stall", "usual", "force"]

# A lead is sat on for this many turns. A side without one forces the fight for the last third, or this many.
STALL_TURNS = 2
FORCE_TURNS = 3


def turns_left(kit: Kit, world: World) -> int:
    """The turns that are left, counting the present one."""
    return int(kit.victory.turns) - world.turn + 1


def lead_of(kit: Kit, world: World, seat: str) -> float:
    scores = current_scores(kit, world)
    return scores.pop(seat, 0) - max(scores.values(), default=0)


def tempo_of(kit: Kit, world: World, seat: str) -> Tempo:
    left = turns_left(kit, world)
    if kit.victory.encounter or left > max(FORCE_TURNS, kit.victory.turns // 3):
        return "usual"
    if lead_of(kit, world, seat) <= 0:
        return "force"
    # A base cannot run, so its escorts stay by it.
    mobile = all("engines" in kit.of(ship).systems for ship in with_role(kit, world, "ship") if ship.seat == seat)
    return "stall" if left <= STALL_TURNS and mobile else "usual"
