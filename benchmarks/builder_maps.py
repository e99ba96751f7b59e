"""Whether the builder's generated star maps favour a home, when captains play them."""

from collections import Counter

from msgspec.structs import replace
from scipy.stats import chisquare

from benchmarks.figures import Figure, benchmark
from hexfleet.rulesets.frontier import map_trial
from hexfleet.rulesets.frontier.factions import FACTIONS
from hexfleet.rulesets.frontier.map_generator import Wishes, generate
from hexfleet.rulesets.frontier.ruleset import FRONTIER


def tally(players, games, rigged=False):
    """Wins by home and by faction. There is a new map whenever each faction has had every home."""
    factions, outcomes = list(FACTIONS[:players]), []
    for game in range(games):
        starmap = generate(Wishes(factions, seed=game // players))
        if rigged:
            starmap.systems = [replace(s, size="large") if s.faction == factions[0] else s for s in starmap.systems]
        outcomes.append(map_trial.play(FRONTIER, starmap, FRONTIER.rules, game))
    homes, winners = Counter(each.home for each in outcomes), Counter(each.faction for each in outcomes)
    return [homes[faction] for faction in factions], {faction: winners[faction] for faction in factions}


@benchmark(long=True, trial={"games": 3, "most": 2})
def balance(games=240, most=5):
    """Wins by home on generated maps, beside a map rigged for one home, which the same test should catch."""
    for players in range(2, most + 1):
        homes, factions = tally(players, games)
        note = f"wins by home {homes}; by faction {factions}"
        yield Figure(f"{players} homes win evenly", chisquare(homes).pvalue, "p", at_least=0.01, note=note)
    homes, _ = tally(2, games, rigged=True)
    note = f"wins by home {homes}, with every system of the first made large"
    yield Figure("A rigged map wins evenly", chisquare(homes).pvalue, "p", at_most=0.01, note=note)
