"""Whether the builder's generated star maps favour a home, when captains play them."""

from collections import Counter

from msgspec.structs import replace
from scipy.stats import chisquare

from benchmarks.figures import Figure, benchmark
from hexfleet.rulesets.frontier import map_trial
from hexfleet.rulesets.frontier.factions import FACTIONS
from hexfleet.rulesets.frontier.map_generator import Wishes, generate, level_start
from hexfleet.rulesets.frontier.ruleset import FRONTIER


def tally(factions, games, level=True, rigged=False):
    """Wins by home and by faction. There is a new map whenever each faction has had every home."""
    rules, outcomes = FRONTIER.rules.override(level_start(factions) if level else {}), []
    for game in range(games):
        starmap = generate(Wishes(factions, seed=1000 + game // len(factions)))
        if rigged:
            starmap.systems = [replace(s, size="large") if s.faction == factions[0] else s for s in starmap.systems]
        outcomes.append(map_trial.play(FRONTIER, starmap, rules, game))
    homes, winners = Counter(each.home for each in outcomes), Counter(each.faction for each in outcomes)
    return [homes[faction] for faction in factions], {faction: winners[faction] for faction in factions}


@benchmark(long=True, trial={"games": 1, "most": 2})
def balance(games=60, most=5):
    """Wins by home on generated maps, beside a map rigged for one home, which the same test should catch."""
    pair = ["capitalists", "soviets"]
    for factions in [pair, list(FACTIONS[1:4]), list(FACTIONS[1:]), list(FACTIONS)][: most - 1]:
        homes, winners = tally(factions, 3 * games if factions == pair else games)
        note = f"wins by home {homes}; by faction {winners}"
        yield Figure(f"{len(factions)} homes win evenly", chisquare(homes).pvalue, "p", at_least=0.01, note=note)
    homes, _ = tally(pair, games, rigged=True)
    note = f"wins by home {homes}, with every system of the first made large"
    yield Figure("A rigged map wins evenly", chisquare(homes).pvalue, "p", at_most=0.01, note=note)
    for what, factions, level in (
        ("Starts not levelled", pair, False),
        ("With the Imperials", list(FACTIONS[:2]), True),
    ):
        _, winners = tally(factions, games, level)
        yield Figure(f"{what}: the first to move wins", 100 * winners[factions[0]] / games, "%", note=str(winners))
