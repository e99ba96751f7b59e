"""The battle generator: a fair mission of a given size, from a seed."""

from collections.abc import Iterator
from itertools import permutations, product
from typing import NamedTuple

from hexfleet.fleets.missions.catalogue import ROLES, MissionCatalogue, catalogue_of
from hexfleet.fleets.missions.draws import Draws
from hexfleet.fleets.missions.forces import Fleet, candidates, charges_of, points_of
from hexfleet.fleets.missions.plan import MissionPlan, PlannedSide, draw_plan, planned_ships, scenario_of
from hexfleet.fleets.missions.strength import fair_odds, fleet_strength
from hexfleet.fleets.ship_names import NAME_STARTS, ship_names
from hexfleet.rules.scenario import Scenario
from hexfleet.support.arguments import whole_number, whole_seed
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.text import find


class GeneratedBattle(NamedTuple):
    plan: MissionPlan
    scenario: Scenario


class _Match(NamedTuple):
    kind: str
    # The attacker's, and then the defender's.
    navies: tuple[str, str]
    fleets: tuple[Fleet, Fleet]


def generate_battle(ruleset: str, points: int, seed: int, mission: str | None = None) -> GeneratedBattle:
    """The two sides have about `points` each, on average. Left out, the kind of mission comes from the seed."""
    catalogue, points, seed = catalogue_of(ruleset), whole_number("points", points), whole_seed(seed)
    mission = None if mission is None else find("mission", mission, catalogue.settings.missions)
    plan = draw_battle(catalogue, points, seed, mission)
    note = f"Generated for {points} points from seed {seed}."
    return GeneratedBattle(plan, scenario_of(catalogue, plan, catalogue.hulls.__getitem__, "generated", note))


def draw_battle(
    catalogue: MissionCatalogue, points: int, seed: int, mission: str | None, tilt: float = 1.0
) -> MissionPlan:
    """`tilt` multiplies the defender's strength. Fitting the strengths needs unfair battles too."""
    _check_size(catalogue, points)
    settings, draws = catalogue.settings, Draws("battle", catalogue.ruleset.id, points, seed)
    # They are drawn in any case, so that naming the mission that a seed gives changes nothing.
    kinds = draws.shuffled(settings.missions)
    match = next(_matches(catalogue, [mission] if mission else kinds, points, seed, tilt), None)
    if match is None:
        what = f"fair {settings.missions[mission].label.lower()}" if mission else "fair battle"
        cure = "another size or another mission" if mission else "another size"
        raise InputError(f"The ships of {catalogue.ruleset.title} make no {what} at {points} points. Try {cure}.")

    kind, names = settings.missions[match.kind], ship_names(draws.below(NAME_STARTS))
    charges = charges_of(catalogue, kind, points)
    sides = draws.shuffled(
        PlannedSide(navy, navy, role, planned_ships(kind, role, fleet, charges, names, draws))
        for role, navy, fleet in zip(ROLES, match.navies, match.fleets, strict=True)
    )
    if sides[0].seat == sides[1].seat:
        sides[1].seat = settings.rebels
    return draw_plan(catalogue, match.kind, sides, draws)


def size_limits(catalogue: MissionCatalogue) -> tuple[int, int]:
    """The points of the cheapest fleet and of the dearest."""
    prices = [hull.points for navy in catalogue.navies.values() for hull in navy]
    return min(prices), max(prices) * catalogue.settings.most_ships


def _check_size(catalogue: MissionCatalogue, points: int) -> None:
    (least, most), title = size_limits(catalogue), catalogue.ruleset.title
    if points < least:
        raise InputError(
            f"No fleet can be had for {shorten(points)} points: the cheapest warship that the generator uses in "
            f"{title} costs {least}."
        )
    if points > most:
        raise InputError(
            f"No fleet can reach {shorten(points)} points: a generated side in {title} has at most "
            f"{catalogue.settings.most_ships} warships, which cost at most {most}."
        )


def _matches(catalogue: MissionCatalogue, kinds: list[str], points: int, seed: int, tilt: float) -> Iterator[_Match]:
    """A navy fights its own rebels only if no two navies make a fair match, as at the smallest sizes."""
    rivals = [(first, second) for first, second in permutations(catalogue.navies, 2)]
    for pairs, kind in product((rivals, [(navy, navy) for navy in catalogue.navies]), kinds):
        draws = Draws("fleets", catalogue.ruleset.id, points, seed, kind, pairs is rivals)
        for navies in draws.shuffled(pairs):
            if fleets := _fair_fleets(catalogue, kind, navies, points, tilt, draws):
                yield _Match(kind, navies, fleets)


def _fair_fleets(
    catalogue: MissionCatalogue, name: str, navies: tuple[str, str], points: int, tilt: float, draws: Draws
) -> tuple[Fleet, Fleet] | None:
    settings, kind = catalogue.settings, catalogue.settings.missions[name]
    odds = fair_odds(catalogue, name, points, *navies) * tilt
    warships = 2 * points - points_of(charges_of(catalogue, kind, points))

    def drawn(navy: str, share: float, damage: float) -> list[tuple[Fleet, int, float]]:
        hulls = catalogue.navies[navy]
        fleets = candidates(hulls, warships * share / (1 + odds), kind.fewest_ships, settings.most_ships, draws)
        return [(fleet, points_of(fleet), fleet_strength(catalogue, fleet, damage)) for fleet in fleets]

    pairs = []
    for (attackers, cost, attack), (defenders, other, defence) in product(
        drawn(navies[0], 1, 0), drawn(navies[1], odds, kind.flagship_damage)
    ):
        off_size, unfairness = abs(cost + other - warships) / (2 * points), abs(defence / (attack * odds) - 1)
        if off_size <= settings.size_tolerance and unfairness <= settings.unfair_beyond:
            # All that are good enough tie, and the first is taken, or a few fleets would come up again and again.
            apart = max(other / (cost * kind.odds), cost * kind.odds / other) - 1
            rank = (
                max(apart, settings.near_points),
                max(unfairness, settings.fair_within),
                max(off_size, settings.near_size),
            )
            pairs.append((rank, (attackers, defenders)))
    return min(pairs, key=lambda pair: pair[0])[1] if pairs else None
