"""Fighting one trial battle."""

import random
from collections.abc import Iterator
from typing import Any

from hexfleet.bots.lookup import make_bot
from hexfleet.engine.contract import Event
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine
from hexfleet.fleets.pricing.trials import TRIAL_SEATS, Trials
from hexfleet.lab.pricing.search import TrialOrder, TrialResult


def fight(trials: Trials[Any], order: TrialOrder, bot: str) -> TrialResult:
    battle = trials.battle(random.Random(f"trial {order.seed}"), order.guess, order.tilt, order.seat)
    engine = Engine.start(trials.ruleset, battle.kit, TRIAL_SEATS, SeededDice(order.seed))
    bots = {seat: make_bot(trials.ruleset, battle.kit, bot, (order.seed, seat)) for seat in TRIAL_SEATS}
    state = engine.state

    def actions() -> Iterator[list[Event]]:
        yield [event for event, _ in engine.table.events]
        while state.result is None:
            engine.play_next(bots)
            yield [event for event, _ in engine.table.events]

    score = trials.score(battle, state.world, actions())
    assert state.result is not None
    return TrialResult(
        strengths=battle.strengths,
        margin=round(score.own - score.rival, 5),
        won=float(order.seat in state.result.winners) if state.result.winners else 0.5,
        luck={name: round(luck, 5) for name, luck in score.luck.items()},
        uses=score.uses,
        chances=score.chances,
    )
