"""One bot against another, with each seed played once from each seat. The ladder's benchmarks and the tuner use it."""

import importlib
import random
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from hexfleet.bots.lookup import make_bot
from hexfleet.bots.weights import weights_from
from hexfleet.bots.win_chance import win_chances
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine
from hexfleet.engine.registry import get_ruleset, get_scenario
from hexfleet.lab.intervals import wilson
from hexfleet.support.text import find

FOLDER = Path(__file__).parent / "exploiters"
# Tuning and fitting use the seeds below this, and reported figures use those from it up.
UNSEEN_SEED = 100_000


class MatchGame(NamedTuple):
    """`challenger` has one seat, and `holder` the others. Each is a bot's or an exploiter's name, or weights."""

    ruleset: str
    scenario: str
    challenger: str | dict
    holder: str | dict
    seed: int
    seat: int


class MatchResult(NamedTuple):
    # For the challenger: "won", "lost" or "drawn", and its share of the win.
    outcome: str
    share: float
    seconds: float


def games_named(ruleset):
    known = sorted(path.stem for path in FOLDER.glob("[a-z]*.py") if "EXPLOITERS" in path.read_text("utf-8"))
    return known if ruleset == "all" else [find("ruleset", name, known) for name in ruleset.split(",")]


def pool_of(ruleset):
    """The game's module of exploiters."""
    return importlib.import_module(f"benchmarks.exploiters.{ruleset}")


def exploiters_in(ruleset, scenario):
    only = getattr(pool_of(ruleset), "ONLY", {})
    return [name for name in pool_of(ruleset).EXPLOITERS if scenario in only.get(name, [scenario])]


@cache
def setting_of(ruleset, scenario):
    """The ruleset, the kit and the seats. A pool's `RULES` are laid over every scenario."""
    found = get_scenario(FOLDER / f"{ruleset}_scenarios" / scenario if ".toml" in scenario else f"{ruleset}/{scenario}")
    game = get_ruleset(ruleset)
    return game, game.kit(found, game.rules_for(found).override(getattr(pool_of(ruleset), "RULES", {}))), found.seats


def bot_for(ruleset, kit, player, seed):
    pool, rng = pool_of(ruleset.id), random.Random(f"bot {seed}")
    if isinstance(player, dict):
        return ruleset.bots()["captain"](kit, rng, weights=weights_from(type(pool.WEIGHTS), player))
    return pool.EXPLOITERS[player](kit, rng) if player in pool.EXPLOITERS else make_bot(ruleset, kit, player, seed)


def play(game):
    (ruleset, kit, seats), began = setting_of(game.ruleset, game.scenario), time.process_time()
    seat, engine = seats[game.seat], Engine.start(ruleset, kit, seats, SeededDice(game.seed))
    players = dict.fromkeys(seats, game.holder) | {seat: game.challenger}
    engine.play_out({each: bot_for(ruleset, kit, player, (game.seed, each)) for each, player in players.items()})
    winners = engine.state.result.winners
    outcome = "won" if seat in winners else "lost" if winners else "drawn"
    return MatchResult(outcome, win_chances(ruleset, kit, engine.state)[seat], time.process_time() - began)


def series(ruleset, scenario, challenger, holder, games, seed):
    seats = len(setting_of(ruleset, scenario)[2])
    return [MatchGame(ruleset, scenario, challenger, holder, seed + n // seats, n % seats) for n in range(games)]


@contextmanager
def playing(workers):
    """Gives a function that plays a list of games."""
    if workers == 1:
        yield lambda games: list(map(play, games))
        return
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        yield lambda games: list(pool.map(play, games, chunksize=4))


def tally(played):
    count = Counter(each.outcome for each in played)
    return f"won {count['won']}, lost {count['lost']}, drew {count['drawn']}"


def share_won(played):
    """The challenger's percentage of the decided games, and a note with its interval and the processor time."""
    won = sum(each.outcome == "won" for each in played)
    share = wilson(won, won + sum(each.outcome == "lost" for each in played))
    seconds = sum(each.seconds for each in played)
    return 100 * share.value, f"{tally(played)}; 95% interval {share.low:.0%} to {share.high:.0%}; {seconds:.0f} s"
