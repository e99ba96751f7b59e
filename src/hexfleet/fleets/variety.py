"""Other fleets for a scenario, so that a chance to win is fitted on more than the shipped battles."""

import math
import random
from collections.abc import Mapping, Sequence

from hexfleet.fleets.deployment import FleetShip
from hexfleet.fleets.ship_type import ShipClass

# The standard deviation of the log of a side's points, around what the scenario gave it.
UNEVENNESS = 0.15
DRAWS = 12


def other_fleets(
    fleets: Mapping[str, Sequence[ShipClass]], stock: Sequence[ShipClass], rng: random.Random
) -> dict[str, list[FleetShip]]:
    """For each seat, about as many ships as it had, for about as many points."""
    found = {}
    for seat, own in fleets.items():
        wanted = _points(own) * math.exp(rng.gauss(0, UNEVENNESS))
        draws = [rng.choices([*stock, *own], k=max(1, len(own) + rng.randint(-1, 1))) for _ in range(DRAWS)]
        nearest = min(draws, key=lambda fleet: abs(math.log(_points(fleet) / wanted)))
        found[seat] = [FleetShip(ship.designs) for ship in nearest]
    return found


def _points(fleet: Sequence[ShipClass]) -> int:
    return 1 + sum(ship.total_points for ship in fleet)
