"""Whether the builder's generated star maps favour a home, a faction or the first to move, when captains play them."""

from collections import Counter
from itertools import combinations

from msgspec.structs import replace
from scipy.stats import binomtest, chisquare

from benchmarks.figures import Figure, benchmark
from hexfleet.rulesets.frontier.plugin import FRONTIER
from hexfleet.rulesets.frontier.ships.factions import FACTIONS
from hexfleet.rulesets.frontier.tools import map_trial
from hexfleet.rulesets.frontier.tools.map_generator import MapRequest, generate
from hexfleet.rulesets.frontier.tools.new_map import level_start

PAIRS = list(combinations(FACTIONS[1:], 2))
WITH_IMPERIALS = [(FACTIONS[0], each) for each in FACTIONS[1:]]
SAME_SHIPS = {f"start.{faction}": "" for faction in FACTIONS}


def tally(tables, rounds, ships=None, rigged=False):
    """Wins by home, and by place in the order of play. In a round, each faction has every home of one new map."""
    homes, places, size = Counter(), Counter(), len(tables[0])
    for number in range(rounds):
        factions = list(tables[number % len(tables)])
        rules = FRONTIER.rules.override(ships or level_start(factions))
        starmap = generate(MapRequest(factions, seed=1000 + number))
        if rigged:
            starmap.systems = [replace(s, size="large") if s.faction == factions[0] else s for s in starmap.systems]
        for game in range(number * size, (number + 1) * size):
            if (outcome := map_trial.play(starmap, rules, game)).home:
                homes[factions.index(outcome.home)] += 1
                places[factions.index(outcome.faction)] += 1
    return [homes[n] for n in range(size)], [places[n] for n in range(size)]


def first_mover(what, places):
    interval = binomtest(places[0], sum(places)).proportion_ci(method="wilson")
    note = f"wins in order of play {places}; 95% interval {100 * interval.low:.0f} to {100 * interval.high:.0f}"
    return Figure(f"{what}: the first to move wins", 100 * places[0] / sum(places), "%", note=note)


@benchmark(long=True, trial={"rounds": 1, "most": 2})
def balance(rounds=10, most=5):
    """Wins on generated maps, beside a map rigged for one home, which the same test should catch."""
    for tables in [PAIRS, [FACTIONS[1:4]], [FACTIONS[1:]], [FACTIONS]][: most - 1]:
        homes, places = tally(tables, 6 * rounds if tables is PAIRS else rounds)
        note = f"wins by home {homes}; in order of play {places}"
        yield Figure(f"{len(homes)} homes win evenly", chisquare(homes).pvalue, "p", at_least=0.01, note=note)
        if tables is PAIRS:
            yield first_mover("Levelled", places)
    homes, _ = tally(PAIRS, 6 * rounds, rigged=True)
    note = f"wins by home {homes}, with every system of the first made large"
    yield Figure("A rigged map wins evenly", chisquare(homes).pvalue, "p", at_most=0.01, note=note)
    yield first_mover("With the same ships", tally(PAIRS, 3 * rounds, SAME_SHIPS)[1])
    yield first_mover("Levelled, with the Imperials", tally(WITH_IMPERIALS, 4 * rounds)[1])
