"""Finding a bot by its name, and keeping it from stalling a game."""

import logging
import random
from collections import deque
from collections.abc import Callable
from functools import partial

from hexfleet.bots import user_bots
from hexfleet.bots.ladder import in_order
from hexfleet.engine.bot import Bot, BotFactory
from hexfleet.engine.choices import random_pick
from hexfleet.engine.contract import Action, Decision, KitT, ViewT, WorldT
from hexfleet.engine.engine import Engine
from hexfleet.engine.ruleset import AnyRuleset, Ruleset
from hexfleet.support.arguments import require
from hexfleet.support.errors import HexfleetError, InputError, shorten
from hexfleet.support.text import find, fold

log = logging.getLogger("hexfleet.bots")

MAX_BUDGET = 100_000


def random_bot(kit: object, rng: random.Random) -> Bot:
    pick = random_pick(rng)

    def answer(decision: Decision, look: Callable[[], object], /) -> Action:
        return decision.build(pick)

    return answer


def _own_bots(ruleset: AnyRuleset) -> dict[str, BotFactory]:
    bots = {**ruleset.bots(), "random": random_bot}
    return {name: bots[name] for name in in_order(bots)}


def bot_factories(ruleset: AnyRuleset) -> dict[str, BotFactory]:
    """Every bot that can play this game. A user's that does not load is left out."""
    own = _own_bots(ruleset)
    return own | {name: _factory(ruleset, name)[1] for name in user_bots.working(ruleset.id, own)}


def _factory(ruleset: AnyRuleset, text: str) -> tuple[str, BotFactory]:
    """A bot's true name, and its factory. Users' packages are looked at only if the game has no bot of that name."""
    require("A bot", text, str, "a name such as 'captain', or that of your own once it is installed")
    if text == "random":  # without loading the game's bots
        return text, random_bot
    own = _own_bots(ruleset)
    if text in own:
        return text, own[text]
    word, colon, figure = text.partition(":")
    name = next((name for name in own if fold(name) == fold(word)), None)
    name = name or find("bot", word, [*own, *user_bots.names(ruleset.id, own)])
    factory = own.get(name) or user_bots.load(ruleset.id, name)
    extras: dict[str, int] = {}
    if colon:
        if not _takes(factory, "budget"):
            raise InputError(f"The {name} bot takes no budget, so write '{name}' alone.")
        extras["budget"] = _budget(name, figure.strip())
    made = partial(factory, **extras) if name in own else partial(_user_bot, ruleset, factory, extras)
    return name + "".join(f":{budget}" for budget in extras.values()), made


def _budget(name: str, figure: str) -> int:
    if not (figure.isdecimal() and len(figure) < 20 and 1 <= int(figure) <= MAX_BUDGET):
        raise InputError(
            f"A bot's budget is a whole number from 1 to {MAX_BUDGET}, as in {name}:200, not '{shorten(figure)}'."
        )
    return int(figure)


def _takes(factory: BotFactory, keyword: str) -> bool:
    import inspect

    try:
        return keyword in inspect.signature(factory).parameters
    except ValueError:  # compiled code may have no signature
        return False


def _user_bot(ruleset: AnyRuleset, factory: BotFactory, extras: dict[str, int], kit: object, rng: random.Random) -> Bot:
    def answer(decision: Decision, look: Callable[[], object], /) -> Action:
        # Made only now, so that a factory that fails is met as a bot that fails is.
        captain = {"captain": ruleset.bots()["captain"](kit, rng)} if _takes(factory, "captain") else {}
        return ruleset.read_action(factory(kit, rng, **extras, **captain)(decision, look))

    return answer


def bot_name(ruleset: AnyRuleset, text: str) -> str:
    """The true spelling of `NAME` or `NAME:BUDGET`. An InputError if there is no such bot, or it does not load."""
    return _factory(ruleset, text)[0]


def bot_or_captain(ruleset: AnyRuleset, text: str) -> str:
    """The bot's name if it is installed, or else the captain's. A record may name a bot that this computer lacks."""
    try:
        return bot_name(ruleset, text)
    except InputError as error:
        log.warning("%s The captain takes its seat.", error)
        return "captain"


def bot_maker(ruleset: Ruleset[KitT, WorldT, ViewT], kit: KitT, name: str) -> Callable[[object], Bot[ViewT]]:
    """Makes the bot from a seed. The name is looked up only once, which tells in a bulk run."""
    factory = _factory(ruleset, name)[1]
    return lambda seed: factory(kit, random.Random(f"bot {seed}"))


def make_bot(ruleset: Ruleset[KitT, WorldT, ViewT], kit: KitT, name: str, seed: object) -> Bot[ViewT]:
    return bot_maker(ruleset, kit, name)(seed)


# The latest failures, each with its game's kit. A broken bot fails in the same way at every decision.
_logged: deque[tuple[object, str, type]] = deque(maxlen=32)


def ask(bot: Bot[ViewT], engine: Engine[KitT, WorldT, ViewT], seat: str) -> tuple[Action, bool]:
    """The bot's action, and False. If the bot fails: a random legal action, and True."""
    decision = engine.decision(seat)
    assert decision is not None
    try:
        action = bot(decision, lambda: engine.view(seat))
        engine.check(seat, action)
    except (Exception, SystemExit) as error:
        if not any(kit is engine.kit and rest == [seat, type(error)] for kit, *rest in list(_logged)):
            _logged.append((engine.kit, seat, type(error)))
            message = "The bot in seat %s failed, so a random legal action is played for it. %s: %s"
            log.error(message, seat, type(error).__name__, error, exc_info=not isinstance(error, HexfleetError))
        return decision.build(random_pick(random.Random(engine.state.acted[seat]))), True
    return action, False
