"""Playing a game between captains while watching what happens in it."""

from collections.abc import Iterator, Mapping

from hexfleet.bots.lookup import make_bot
from hexfleet.engine.bot import Bot
from hexfleet.engine.contract import Action, Event
from hexfleet.engine.engine import Engine
from hexfleet.engine.ruleset import AnyRuleset


def captains(ruleset: AnyRuleset, engine: Engine, seed: int) -> dict[str, Bot]:
    return {seat: make_bot(ruleset, engine.kit, "captain", (seed, seat)) for seat in engine.state.acted}


def watch(engine: Engine, bots: Mapping[str, Bot]) -> Iterator[Action | Event]:
    """Play to the end, giving each action and then its events."""
    while engine.state.result is None:
        yield engine.play_next(bots)
        for event, _ in engine.table.events:
            yield event
