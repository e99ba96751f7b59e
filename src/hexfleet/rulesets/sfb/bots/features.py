"""The features of a position from which the chance to win is fitted."""

import math
from collections.abc import Callable

from hexfleet.authoring import distance
from hexfleet.rulesets.sfb.bots.captain.appraisal import fighting_value
from hexfleet.rulesets.sfb.bots.captain.clock import turns_left
from hexfleet.rulesets.sfb.bots.captain.firepower import FAR, battery, own_ready, ready_share
from hexfleet.rulesets.sfb.bots.evaluation import worth
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import IMPULSES, Unit, World
from hexfleet.rulesets.sfb.play.geometry import bearing_of, protection, side_facing
from hexfleet.rulesets.sfb.play.scenario_rules import current_scores

Features = dict[str, dict[str, float]]

# A side with nothing left counts as this share of the whole, so that its logarithm is finite.
LEAST_SHARE = 0.02
# A lead of this share of a side's BPV is as good as any, if time runs out.
CLEAR_LEAD = 0.08


class Measure:
    """A variant that is won in another way puts its own `features` here."""

    def __init__(self, kit: Kit) -> None:
        self.features: Callable[[Kit, World], Features] = battle_features


def _boxes(kit: Kit, ship: Unit) -> int:
    resolved = kit.of(ship)
    return sum(resolved.boxes.values()) + len(resolved.guns) or 1


def _soundness(kit: Kit, ship: Unit) -> float:
    return max(0.0, 1 - ship.damage / _boxes(kit, ship))


def _threat(kit: Kit, world: World, ship: Unit, enemies: list[Unit]) -> float:
    """The share of the nearest enemy's boxes that a volley would take now, by its bearing and the facing shield."""
    foe = min(enemies, key=lambda other: distance(ship.at, other.at), default=None)
    if foe is None or (reach := distance(ship.at, foe.at)) > FAR or not ship.secret.loads:
        return 0.0
    ready = own_ready(kit, ship, rearmed=not world.powered)
    # The range will shorten before a far volley is fired.
    damage = battery(kit, ready).at(min(reach, 4), bearing_of(ship, foe)) * min(1, 6 / (reach or 1))
    return max(damage / 4, damage - protection(kit, foe, side_facing(kit, world, foe, ship))) / _boxes(kit, foe)


def _log_shares(totals: dict[str, float]) -> dict[str, float]:
    everything = sum(totals.values()) or 1
    return {seat: math.log(LEAST_SHARE + total / everything) for seat, total in totals.items()}


def battle_features(kit: Kit, world: World) -> Features:
    fleets: dict[str, list[Unit]] = {seat: [] for seat in kit.seats}
    sums = {name: dict.fromkeys(kit.seats, 0.0) for name in ("worth", "fighting")}
    for unit in world.units.values():
        sums["worth"][unit.seat] += worth(kit, world, unit)
        if kit.of(unit).role == "ship":
            fleets[unit.seat].append(unit)
            sums["fighting"][unit.seat] += fighting_value(kit, unit)
    shares = {name: _log_shares(totals) for name, totals in sums.items()}
    # In an encounter the field is won, and no points are counted.
    scores = {} if kit.victory.encounter else current_scores(kit, world)
    scale = sum(kit.victory.forces.values()) / len(kit.seats) or 1
    left = max(0.0, turns_left(kit, world) - world.impulse / IMPULSES)
    time_left, found = min(1.0, left / 10), {}
    for seat, ships in fleets.items():
        enemies = [ship for other, fleet in fleets.items() if other != seat for ship in fleet]
        best_rival = max((score for other, score in scores.items() if other != seat), default=0)
        lead, count = (scores.get(seat, 0) - best_rival) / scale, len(ships) or 1
        vital = [ship for ship in ships if ship.id in kit.vital]
        found[seat] = {name: each[seat] for name, each in shares.items()} | {
            "score": max(-2.0, min(2.0, lead)),
            "late_lead": math.tanh(lead / CLEAR_LEAD) * (1 - time_left) ** 2,
            # Of the ships that it can least afford to lose.
            "sound": sum(_soundness(kit, ship) for ship in vital or ships) / (len(vital) or count),
            "loaded": sum(ready_share(kit, s, own_ready(kit, s, rearmed=True)) for s in ships if s.secret.loads)
            / count,
            "threat": sum(_threat(kit, world, ship, enemies) for ship in ships) / count,
            "plasma": sum(any(g.weapon.seeker == "plasma" for g in kit.of(s).guns) for s in ships) / count,
            "rooted": sum("engines" not in kit.of(ship).systems for ship in ships) / count,
            "time_left": time_left,
        }
    return found
