"""How strong a fleet is, and what makes a fair fight.

Only the four operations of arithmetic are used here. Every machine rounds those alike, and not so powers or logarithms.
"""

import math
from collections.abc import Iterable
from itertools import pairwise

from hexfleet.fleets.hulls import Hull
from hexfleet.fleets.missions.catalogue import MissionCatalogue


def ship_strength(catalogue: MissionCatalogue, hull: Hull, damage: float = 0.0, experience: int = 0) -> float:
    """A ship's strength in points. `damage` is the share of its structure that is gone."""
    settings, whole = catalogue.settings, catalogue.strengths.designs.get(hull.name, hull.points)
    sound = max(settings.least_strength, 1 - settings.damage_weight * damage)
    return whole * sound * (1 + settings.experience_weight * experience)


def fleet_strength(catalogue: MissionCatalogue, fleet: Iterable[Hull], flagship_damage: float = 0.0) -> float:
    # Python 3.12 changed how `sum` rounds, and `fsum` is exact in every version.
    return math.fsum(ship_strength(catalogue, hull, 0 if n else flagship_damage) for n, hull in enumerate(fleet))


def fair_odds(catalogue: MissionCatalogue, kind: str, points: float, attacker: str, defender: str) -> float:
    """The defender's strength over the attacker's at which these two navies have equal chances."""
    strengths, sizes = catalogue.strengths, list(catalogue.settings.sizes.values())
    fitted = strengths.odds.get(kind) or [catalogue.settings.missions[kind].odds] * len(sizes)
    odds = fitted[0] if points <= sizes[0] else fitted[-1]
    for (low, below), (high, above) in pairwise(zip(sizes, fitted, strict=True)):
        if low < points <= high:
            odds = below + (above - below) * (points - low) / (high - low)
    roles = strengths.roles.get(kind, {})
    odds *= roles.get("attacker", {}).get(attacker, 1.0) * strengths.rivals.get(attacker, {}).get(defender, 1.0)
    return odds / roles.get("defender", {}).get(defender, 1.0)
