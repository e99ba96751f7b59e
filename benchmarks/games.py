"""Starting, playing and counting games on the engine alone, with no record kept."""

import statistics
from collections import Counter

from hexfleet.bots.lookup import make_bot
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine
from hexfleet.engine.registry import get_ruleset
from hexfleet.support.text import find


def scenarios_of(ruleset, wanted="all"):
    """All the ruleset's scenarios, or those in a list such as `duel,raid`."""
    known = {key.partition("/")[2]: each for key, each in get_ruleset(ruleset).scenarios.items()}
    return list(known.values()) if wanted == "all" else [known[find("scenario", n, known)] for n in wanted.split(",")]


def start(scenario, bots, seed, rules=None):
    """From building the kit. A bot is a name, or a function of the kit and the seed; a short list repeats."""
    if isinstance(scenario, str):
        (scenario,) = scenarios_of(*scenario.split("/"))
    ruleset = get_ruleset(scenario.ruleset)
    values = ruleset.rules_for(scenario)
    kit = ruleset.kit(scenario, values.override(rules) if rules else values)
    players = {}
    for n, seat in enumerate(scenario.seats):
        bot = bots[n % len(bots)]
        players[seat] = make_bot(ruleset, kit, bot, (seed, seat)) if isinstance(bot, str) else bot(kit, (seed, seat))
    return Engine.start(ruleset, kit, scenario.seats, SeededDice(seed)), players


def play(scenario, bots, seed):
    """The state at the end of a whole game."""
    engine, players = start(scenario, bots, seed)
    engine.play_out(players)
    return engine.state


def step(engine, bots):
    """Play one decision. Gives its events."""
    engine.play_next(bots)
    return [event for event, _ in engine.table.events]


def percent_won(scenario, rival, games):
    """By the captain, which takes each of two seats in half of the games."""
    wins = 0
    for seed in range(games):
        bots = (rival, "captain") if seed % 2 else ("captain", rival)
        wins += play(scenario, bots, seed).result.winners == (scenario.seats[seed % 2],)
    return 100 * wins / games


def percent(states, test):
    return 100 * sum(bool(test(state.result)) for state in states) / len(states)


def outcomes(states):
    """Who won, how and when, in words."""
    winners = Counter("+".join(state.result.winners) or "drawn" for state in states)
    endings = Counter(state.result.ending for state in states)
    return f"{listed(winners)}; {listed(endings)}; {statistics.mean(state.turn for state in states):.1f} turns"


def listed(counts):
    return ", ".join(f"{name} {count}" for name, count in counts.most_common())
