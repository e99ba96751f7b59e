"""Games between bots on varied scenarios, and the positions that are kept from them."""

import random
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexfleet.bots.lookup import make_bot
from hexfleet.bots.win_chance import features_of, score_features, win_chances
from hexfleet.engine.bot import Bot
from hexfleet.engine.contract import Action, Decision
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine
from hexfleet.engine.parts.standing import Features
from hexfleet.engine.registry import get_ruleset
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.lab.running.executors import local_executor
from hexfleet.lab.running.progress import ProgressTracker
from hexfleet.rules.scenario import Scenario
from hexfleet.support.errors import InputError, shorten

# Setting a scenario up can take longer than playing it, so each variation is played a few times.
GAMES_A_VARIATION = 2
# The share of games between captains alone. In the others each seat has one of these rungs.
ALL_CAPTAINS = 0.6
RUNGS = ("ensign", "lieutenant", "captain")
# After this turn fewer positions are kept, so that a few long games do not outweigh the rest.
EARLY_TURNS = 8
MOST_ACTIONS = 50_000


class SampledPosition(NamedTuple):
    features: Features
    # Those that the scores alone give, for the baseline.
    scores: Features


class SelfPlayGame(NamedTuple):
    # Games of one variation are not independent.
    variation: int
    positions: list[SampledPosition]
    # Each seat's share of the win.
    shares: dict[str, float]
    # Why the game could not be finished. It then has no positions.
    problem: str = ""


def self_play(
    scenarios: Sequence[Scenario], games: int, seed: int, workers: int | None, progress: ProgressTracker
) -> list[SelfPlayGame]:
    """The same for any number of workers. Games take their seeds from `seed` up."""
    seeds = range(seed, seed + games)
    executor, running, played = local_executor(workers), list[Future[list[SelfPlayGame]]](), list[SelfPlayGame]()
    progress.expect(games)

    def collect(leave: int) -> None:
        while len(running) > leave:
            played.extend(found := running.pop(0).result())
            progress.count(len(found))

    try:
        for first in range(0, games, GAMES_A_VARIATION):
            running.append(executor.submit(partial(_variation, scenarios, seeds[first : first + GAMES_A_VARIATION])))
            collect(leave=executor.capacity() - 1)
        collect(leave=0)
    finally:
        executor.close()
    return played


def _variation(scenarios: Sequence[Scenario], seeds: range) -> list[SelfPlayGame]:
    rng, ruleset = random.Random(f"variation {seeds[0]}"), get_ruleset(scenarios[0].ruleset)
    weights = [ruleset.practice.get(each.id.partition("/")[2], 1.0) for each in scenarios]
    (scenario,) = rng.choices(scenarios, weights if any(weights) else None)
    drawn = {key: value for key, values in ruleset.practice_rules.items() if (value := rng.choice(values)) is not None}
    scenario = replace(scenario, rules=scenario.rules | drawn)
    try:
        varied = ruleset.varied(scenario, rng)
        kit, scenario = ruleset.kit(varied, ruleset.rules_for(varied)), varied
    except InputError:  # not every ship fits every scenario
        kit = ruleset.kit(scenario, ruleset.rules_for(scenario))
    played = []
    for seed in seeds:
        try:
            played.append(SelfPlayGame(seeds[0], *_play(ruleset, kit, scenario.seats, seed)))
        except Exception as error:
            cause = f"{scenario.id}, seed {seed}: {type(error).__name__}: {shorten(error, 200)}"
            played.append(SelfPlayGame(seeds[0], [], {}, cause))
    return played


def _play(
    ruleset: AnyRuleset, kit: Any, seats: tuple[str, ...], seed: int
) -> tuple[list[SampledPosition], dict[str, float]]:
    rng = random.Random(f"self-play {seed}")
    rungs = ["captain"] if rng.random() < ALL_CAPTAINS else [name for name in RUNGS if name in ruleset.bots()]
    engine = Engine.start(ruleset, kit, seats, SeededDice(seed))
    state, positions, decisions = engine.state, list[SampledPosition](), dict[int, int]()

    def watched(bot: Bot, decision: Decision, look: Callable[[], Any]) -> Action:
        # Whether a position is kept must not depend on what happens later, or the fit would be biased.
        decisions[state.turn] = count = decisions.get(state.turn, 0) + 1
        if rng.random() * (1 if count == 1 else 2 * count) * max(EARLY_TURNS, state.turn) < EARLY_TURNS:
            positions.append(SampledPosition(features_of(ruleset, kit, state), score_features(ruleset, kit, state)))
        if sum(state.acted.values()) > MOST_ACTIONS:
            raise RuntimeError(f"the game had not ended after {MOST_ACTIONS:,} actions")
        return bot(decision, look)

    engine.play_out({seat: partial(watched, make_bot(ruleset, kit, rng.choice(rungs), (seed, seat))) for seat in seats})
    return positions, win_chances(ruleset, kit, state)
