"""What is to be priced, and how closely. It is plain data, so that a worker can build the same trials from it."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from hexfleet.bots.lookup import bot_name
from hexfleet.engine.registry import get_ruleset, rulesets
from hexfleet.fleets.pricing.ship_trials import ShipTrials
from hexfleet.fleets.pricing.trials import SHIP, PriceSubject, Trials
from hexfleet.fleets.ruleset import AnyFleetRuleset, FleetRuleset
from hexfleet.lab.plan.plans import read_precision
from hexfleet.rules.values import Rules
from hexfleet.support.arguments import whole_number, whole_seed
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.text import find, join

# What about a minute gives: with at least so many battles in it, and with fewer.
MANY_BATTLES, FINE, COARSE = 1000, 0.05, 0.1
LEAST_BATTLES, MOST_BATTLES = 2, 200_000


class Question(Struct, frozen=True, kw_only=True):
    ruleset: str
    subject: PriceSubject
    # The house rules, with any inventions.
    rules: dict[str, Any]
    bot: str
    seed: int
    precision: float
    most_battles: int

    @property
    def trials(self) -> Trials[Any]:
        return _trials(msgspec.json.encode((self.ruleset, self.subject, self.rules)))


def priced_game(name: str) -> AnyFleetRuleset:
    if not isinstance(ruleset := get_ruleset(name), FleetRuleset):
        games = join((each.id for each in rulesets() if isinstance(each, FleetRuleset)), "or")
        raise InputError(f"{ruleset.title} has nothing to price. Choose a hex game: {games}.")
    return ruleset


@lru_cache(maxsize=64)
def _trials(packed: bytes) -> Trials[Any]:
    name, subject, house = msgspec.json.decode(packed, type=tuple[str, PriceSubject, dict[str, Any]])
    ruleset = priced_game(name)
    rules = ruleset.rules.override(house)
    if subject.kind not in (kinds := [*ruleset.priced_kinds, SHIP]):
        raise InputError(f"{ruleset.title} has no {shorten(subject.kind)} to price. Ask for {join(kinds, 'or')}.")
    if subject.ship is None and not subject.name.strip():
        raise InputError(f"Name the {subject.kind} to price.")
    trials = ShipTrials(ruleset, subject, rules) if subject.kind == SHIP else ruleset.trials(subject, rules)
    if subject.setting and not trials.settings:
        raise InputError(f"A {subject.kind} of {ruleset.title} has only one kind of trial battle, so give no setting.")
    if subject.setting:
        trials.setting = find("setting", subject.setting, trials.settings)
    return trials


def make_question(
    ruleset: AnyFleetRuleset,
    subject: PriceSubject,
    rules: Rules,
    *,
    bot: str = "captain",
    seed: int = 1,
    precision: str | float | None = None,
    closeness: float = 1,
    battles: int | None = None,
) -> Question:
    """All bad input is refused here, before any battle. With no `precision`, it is the usual one ÷ `closeness`."""
    if battles is not None and not LEAST_BATTLES <= whole_number("battles", battles) <= MOST_BATTLES:
        raise InputError(f"The number of battles must be from {LEAST_BATTLES} to {MOST_BATTLES:,}, not {battles}.")
    house = rules.house_rules()
    trials = _trials(msgspec.json.encode((ruleset.id, subject, house)))
    usual = FINE if trials.battles_a_minute >= MANY_BATTLES else COARSE
    wanted = usual / closeness if precision is None else read_precision(precision)
    # A closer figure may take longer than the usual minute.
    limit = round(trials.battles_a_minute * max(1.0, (usual / wanted) ** 2))
    return Question(
        ruleset=ruleset.id,
        subject=subject,
        rules=house,
        bot=bot_name(ruleset, bot),
        seed=whole_seed(seed),
        precision=wanted,
        most_battles=battles or min(limit, MOST_BATTLES),
    )
