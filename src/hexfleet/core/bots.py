"""Bots: what they are shown, and how they are kept from stalling a game."""

import logging
import random
from collections.abc import Callable
from typing import Any, Protocol

from hexfleet.core.choices import random_pick
from hexfleet.core.contract import Action, Decision
from hexfleet.core.engine import Engine
from hexfleet.core.ruleset import AnyRuleset
from hexfleet.core.text import find

log = logging.getLogger("hexfleet.bots")


class Bot(Protocol):
    def __call__(self, decision: Any, look: Callable[[], Any], /) -> Action:
        """Answer a decision. `look()` gives the seat's view, which is built only if it is asked for.

        A bot remembers nothing that it needs: the server makes a new one whenever it loads a game.
        """


# Made from the game's kit and the bot's own source of chance.
BotFactory = Callable[[Any, random.Random], Bot]


def random_bot(kit: Any, rng: random.Random) -> Bot:
    pick = random_pick(rng)

    def answer(decision: Decision, look: Callable[[], Any], /) -> Action:
        return decision.build(pick)

    return answer


def bot_factories(ruleset: AnyRuleset) -> dict[str, BotFactory]:
    return {**ruleset.bots(), "random": random_bot}


def make_bot(ruleset: AnyRuleset, kit: Any, name: str, seed: object) -> Bot:
    factories = bot_factories(ruleset)
    return factories[find("bot", name, factories)](kit, random.Random(f"bot {seed}"))


def ask(bot: Bot, engine: Engine, seat: str) -> tuple[Action, bool]:
    """The bot's action, and False. If the bot fails: a random legal action, and True."""
    decision = engine.decision(seat)
    assert decision is not None
    try:
        action = bot(decision, lambda: engine.view(seat))
        engine.check(seat, action)
    except Exception:
        log.exception("The bot in seat %s failed, so a random legal action is played for it", seat)
        return decision.build(random_pick(random.Random(engine.state.acted[seat]))), True
    return action, False


def play_out(engine: Engine, bots: dict[str, Bot]) -> int:
    """Play to the end, as fast as possible and with no fallback. Returns the number of actions."""
    state = engine.state
    looks = {seat: (lambda seat=seat: engine.view(seat)) for seat in bots}
    actions = 0
    while state.result is None:
        seat = state.waiting[0]
        engine.act(seat, bots[seat](engine.decision(seat), looks[seat]))
        actions += 1
    return actions
