"""How often quick combat and the board agree on who wins a campaign's encounter."""

import random
from functools import cache

from benchmarks.figures import Figure, benchmark
from benchmarks.games import play
from hexfleet.authoring import Encounter, FleetShip
from hexfleet.engine.registry import get_ruleset
from hexfleet.rulesets.campaign.ships.quick_combat import Combatant, CombatTerms, chances

SYSTEMS = ("starmada", "sfb", "starblazers")
SEATS = ("attacker", "defender")
MOST_SHIPS = 5
# The dearer force has from a quarter more points than the other to twice as many.
LEAST_RATIO, MOST_RATIO = 1.25, 2.0


@cache
def navies(system):
    """Each stock navy's armed ships, with their figures."""
    ruleset, found = get_ruleset(system), {}
    ships = ruleset.builder().ship_type
    for each in ships.classes(ships.stock(), ruleset.rules):
        figures = ships.campaign_figures(ships.from_tables(each.designs), ruleset.rules)
        if figures.jumps and figures.anti_ship:
            found.setdefault(each.faction, []).append((each, figures))
    return list(found.values())


def points(force):
    return sum(each.total_points for each, _ in force)


def draw_forces(system, seed):
    """From two different navies. They are matched by the game's own points, which no fitting moves."""
    rng = random.Random(f"forces {system} {seed}")
    while True:
        forces = [rng.choices(navy, k=rng.randint(1, MOST_SHIPS)) for navy in rng.sample(navies(system), 2)]
        if LEAST_RATIO <= max(map(points, forces)) / min(map(points, forces)) <= MOST_RATIO:
            return forces


def on_the_board(system, forces, seed):
    """The state at the end of a battle between captains, at medium range in open space."""
    fleets = {seat: [FleetShip(each.designs) for each, _ in force] for seat, force in zip(SEATS, forces, strict=True)}
    return play(get_ruleset(system).encounter(fleets, Encounter()), ["captain"], seed)


def units(forces):
    return [
        [Combatant(f"{seat} {n}", figures, flights=figures.basing) for n, (_, figures) in enumerate(force)]
        for seat, force in zip(SEATS, forces, strict=True)
    ]


@benchmark(long=True, trial={"games": 1, "systems": ("starmada",)})
def winners(games=150, seed=20_000, systems=SYSTEMS):
    """Quick combat beside a battle between captains, for forces that differ by a quarter or more.

    The stand-ins were fitted on seeds under 2,000.
    """
    rules = get_ruleset("campaign").rules
    for system in systems:
        agreed = favourite = dearer = timed_out = 0
        for number in range(seed, seed + games):
            forces = draw_forces(system, number)
            state = on_the_board(system, forces, number)
            winner = "".join(state.result.winners)
            odds = chances(*units(forces), CombatTerms(), rules, samples=40)
            shares = dict(zip(SEATS, (odds.attacker_wins, odds.defender_wins), strict=True))
            agreed += shares.get(winner, 1 - sum(shares.values()))
            favourite += winner == max(SEATS, key=shares.get)
            dearer += winner == SEATS[points(forces[1]) > points(forces[0])]
            timed_out += state.turn >= 30
        note = (
            f"Of {games} on the board, quick combat's favourite won {favourite} and the force with more points "
            f"{dearer}; {timed_out} reached the turn limit"
        )
        yield Figure(f"{system}, the same winner", 100 * agreed / games, "%", at_least=78, note=note)
