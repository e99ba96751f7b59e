"""How long the admiral thinks, and how well its secret orders can be guessed.

python -m benchmarks admiral.waits ruleset=frontier
"""

import random
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from typing import NamedTuple

from benchmarks.figures import Figure, benchmark
from benchmarks.matches import UNSEEN_SEED, games_named, tally


class TimedGame(NamedTuple):
    outcome: str
    # The processor seconds of each of the admiral's decisions, and the work that it counted in all.
    decisions: list[float]
    work: float


@cache
def setting_of(scenario):
    import hexfleet

    return hexfleet.new_game(scenario, seed=0).setting


def play(scenario, budget, rival, first_seed, number, most=None):
    """Game `number` of a series: each seed is played once from each seat. `most` stops it after so many decisions."""
    from hexfleet.bots.lookup import make_bot
    from hexfleet.engine.dice import SeededDice
    from hexfleet.engine.engine import Engine

    setting = setting_of(scenario)
    ruleset, kit, seats = setting.ruleset, setting.kit, setting.scenario.seats
    seed, seat = first_seed + number // len(seats), seats[number % len(seats)]
    admiral = ruleset.bots()["admiral"](kit, random.Random(f"bot {(seed, seat)}"), budget=budget)
    decisions, work = [], []

    def timed(decision, look):
        if len(decisions) == most:
            raise StopIteration
        began = time.process_time()
        action = admiral(decision, look)
        decisions.append(time.process_time() - began)
        work.append(admiral.spent)
        return action

    engine = Engine.start(ruleset, kit, seats, SeededDice(seed))
    try:
        engine.play_out({each: make_bot(ruleset, kit, rival, (seed, each)) for each in seats} | {seat: timed})
    except StopIteration:
        outcome = "unfinished"
    else:
        winners = engine.state.result.winners
        outcome = "won" if seat in winners else "lost" if winners else "drawn"
    return TimedGame(outcome, decisions, sum(work))


def series(game, games, workers):
    if workers == 1:
        return [game(number) for number in range(games)]
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        return list(pool.map(game, range(games)))


def thinking(played):
    decisions = [seconds for each in played for seconds in each.decisions]
    work = sum(each.work for each in played)
    return (
        f"{len(decisions)} decisions, mean {1000 * sum(decisions) / len(decisions):.0f} ms, "
        f"longest {1000 * max(decisions):.0f} ms, {1000 * sum(decisions) / (work or 1):.2f} ms a unit of work"
    )


@benchmark(long=True, trial={"ruleset": "starmada", "scenario": "duel", "budget": 3})
def waits(ruleset="all", scenario="", games=1, budget=0, seed=UNSEEN_SEED, workers=1, decisions=0):
    """The admiral's longest decision in every scenario, at the default budget. `decisions` cuts each game short."""
    from hexfleet.bots.search import DEFAULT_BUDGET
    from hexfleet.engine.registry import get_ruleset

    for name in games_named("all") if ruleset == "all" else [ruleset]:
        for match in [f"{name}/{scenario}"] if scenario else get_ruleset(name).scenarios:
            game = partial(play, match, budget or DEFAULT_BUDGET, "captain", seed, most=decisions or None)
            played = series(game, games, workers)
            longest = max(seconds for each in played for seconds in each.decisions)
            yield Figure(f"{match}, longest decision", longest, "s", note=f"{thinking(played)}; {tally(played)}")


@benchmark(long=True)
def reading(ruleset="all", scenario="", orders=20, budget=200, seed=UNSEEN_SEED):
    """How often a second admiral, shown the first one's whole view, guesses a secret order that it worked on."""
    from benchmarks.games import start, step
    from benchmarks.matches import pool_of
    from hexfleet.bots.lookup import make_bot

    for name in games_named(ruleset):
        match, guessed = f"{name}/{scenario or pool_of(name).LADDER[0]}", []
        for number in range(seed, seed + orders):
            engine, captains = start(match, ["captain"], number, getattr(pool_of(name), "RULES", None))
            asked = set()
            # One order a turn, so that the sample is spread over whole games.
            while engine.state.waiting and len(guessed) < orders:
                state, seat = engine.state, engine.state.waiting[0]
                if engine.awaits_secret_orders() and state.turn not in asked:
                    asked.add(state.turn)
                    pair = [make_bot(engine.ruleset, engine.kit, f"admiral:{budget}", (number, n)) for n in (0, 1)]
                    given, guess = (bot(engine.decision(seat), partial(engine.view, seat)) for bot in pair)
                    guessed += [given == guess] * bool(pair[0].spent)
                step(engine, captains)
            if len(guessed) >= orders:
                break
        if guessed:
            yield Figure(f"{match}, orders guessed", 100 * sum(guessed) / len(guessed), "%", note=f"of {len(guessed)}")
