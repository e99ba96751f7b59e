"""Drawing fleets from a navy's designs."""

from collections.abc import Sequence

from hexfleet.fleets.hulls import Hull
from hexfleet.fleets.missions.catalogue import MissionCatalogue, MissionKind
from hexfleet.fleets.missions.draws import Draws

Fleet = list[Hull]

# How many fleets are drawn to choose among, and the range of their sizes, in hundredths of the one that is wanted.
CANDIDATES = 48
SPREAD = range(80, 121)


def points_of(fleet: Sequence[Hull]) -> int:
    return sum(hull.points for hull in fleet)


def draw_fleet(navy: Sequence[Hull], points: float, most: int, draws: Draws) -> Fleet:
    """A fleet of about so many points, with its dearest ship first."""
    fleet: Fleet = []
    dearest, cheapest = (pick(hull.points for hull in navy) for pick in (max, min))
    while len(fleet) < most and (not fleet or 2 * (points - points_of(fleet)) > cheapest):
        left = points - points_of(fleet)
        # It must neither overshoot by much, nor leave more points than the places that remain can hold.
        least = min(dearest, left - (most - len(fleet) - 1) * dearest)
        options = [hull for hull in navy if least <= hull.points <= max(cheapest, left + cheapest / 2)]
        options = options or [min(navy, key=lambda hull: abs(hull.points - left))]
        # Of two designs, the one that it has fewer of. A mixed fleet has no one weakness, and its strength is surer.
        fleet.append(min(draws.pick(options), draws.pick(options), key=fleet.count))
    return sorted(fleet, key=lambda hull: -hull.points)


def candidates(navy: Sequence[Hull], points: float, fewest: int, most: int, draws: Draws) -> list[Fleet]:
    """Different fleets of about so many points."""
    fleets = (draw_fleet(navy, points * draws.pick(SPREAD) / 100, most, draws) for _ in range(CANDIDATES))
    different = {tuple(hull.name for hull in fleet): fleet for fleet in fleets}
    return [fleet for fleet in different.values() if len(fleet) >= fewest]


def charges_of(catalogue: MissionCatalogue, kind: MissionKind, points: float) -> Fleet:
    """The freighters or depots that the defender has to guard."""
    if not kind.charge:
        return []
    count = int(points / catalogue.settings.points_per_charge + 0.5)
    return [catalogue.hulls[kind.charge]] * max(1, min(catalogue.settings.most_charges, count))
