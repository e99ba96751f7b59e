"""What a run is to do. Making a plan refuses all that can be refused before a game is played."""

import math
import secrets
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.engine.registry import get_ruleset
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.lab.intervals import games_for
from hexfleet.lab.plan.head_starts import variables, with_head_starts
from hexfleet.lab.plan.matchups import Matchup, matchup
from hexfleet.lab.plan.sweeps import MAX_POINTS, rule_named, search_values, show_value, sweep_values
from hexfleet.rules.values import Rules
from hexfleet.support.arguments import require, whole_number, whole_seed
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.text import find

DEFAULT_GAMES = 100
MAX_GAMES = 10_000_000
FINEST_PRECISION = 0.001


class BalanceSearch(Struct, frozen=True, kw_only=True):
    key: str
    values: list[Any]
    # The match-up is even when this seat wins as often as its rivals do, on average.
    seat: str
    rivals: list[str]


class Plan(Struct, frozen=True, kw_only=True):
    matchup: Matchup
    seed: int
    # For each point. With a precision, the most that are played.
    games: int
    # Stop when no win rate's interval reaches further than this each way, on average.
    precision: float | None = None
    # Key -> its values. Every combination is a point.
    sweep: dict[str, list[Any]] = {}
    solve: BalanceSearch | None = None
    # What sets the run apart from others of its scenario. Empty in a plan of the first release.
    title: str = ""
    # Each side that was given other ships -> those ships.
    fleets: dict[str, str] = {}

    @property
    def varied(self) -> list[str]:
        return [self.solve.key] if self.solve else list(self.sweep)

    def points(self) -> list[dict[str, Any]]:
        if self.solve:
            return [{self.solve.key: value} for value in self.solve.values]
        return [dict(zip(self.sweep, values, strict=True)) for values in product(*self.sweep.values())]

    def at(self, values: Mapping[str, Any]) -> Matchup:
        if not values:
            return self.matchup
        header = self.matchup.header
        scenario, changed = with_head_starts(header.scenario, values)
        try:
            rules = rules_of(self.matchup).override(changed)
            matchup(scenario, bots="random", rules=dict(rules))
        except InputError as error:
            raise InputError(f"With {point_name(values)}: {error}") from None
        return replace(self.matchup, header=replace(header, scenario=scenario, rules=header.rules | changed))


def rules_of(played: Matchup) -> Rules:
    header = played.header
    return get_ruleset(header.ruleset).rules_for(header.scenario).restore(header.rules)


def point_name(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{key} = {show_value(value)}" for key, value in values.items())


def price_refusal(ruleset: AnyRuleset, key: str) -> str:
    """Why a run cannot vary this rule. Empty if it can."""
    if not ruleset.is_price(key):
        return ""
    return (
        f"{key} says only what a ship costs or may hold. The lab does not rebuild fleets, so the same ships would "
        f"fight at every value. To find a fair price, use 'hexfleet price {ruleset.id}', or Price it in the "
        f"{'rule workshop or the ' * bool(ruleset.rules.invention_types)}shipyard."
    )


def read_precision(written: str | float) -> float:
    """0.05, 5% and 5 all mean five points each way."""
    text = str(written).strip().lstrip("±+").strip().replace(",", ".")
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        number = math.nan
    number = number / 100 if text.endswith("%") or number >= 1 else number
    if not FINEST_PRECISION <= number < 0.5:
        raise InputError(f"The precision must be from 0.1% to under 50%, as in 5% or 0.05, not '{shorten(written)}'.")
    return number


def make_plan(
    played: Matchup,
    *,
    seed: int | None = None,
    games: int | None = None,
    precision: str | float | None = None,
    sweep: Mapping[str, str | Iterable[Any]] | None = None,
    solve: str | None = None,
    between: str | Sequence[Any] | None = None,
    even: Sequence[str] | None = None,
) -> Plan:
    if not isinstance(sweep, Mapping | None):
        raise InputError("A sweep maps each rule key to its values, as in {KEY: [1, 2, 3]}.")
    require("between", between, Iterable | None, "(low, high)")
    require("even", even, Iterable | None, "a list of seats")
    if not isinstance(between, str | None):
        between = list(between)
    even = [even] if isinstance(even, str) else list(even or ())
    if sweep is not None and solve is not None:
        raise InputError("A run either sweeps or solves. Ask for one of the two.")
    if solve is None and (even or between):
        raise InputError("A range or seats to make even belong to a search. Name the key to solve for.")
    rules = variables(played.header.scenario, rules_of(played))
    plan = Plan(
        matchup=played,
        seed=secrets.randbelow(10**6) if seed is None else whole_seed(seed),
        games=DEFAULT_GAMES,
        sweep={} if sweep is None else _sweep(rules, sweep),
        solve=None if solve is None else _search(played, rules, solve, between, even),
    )
    for key in [plan.solve.key] if plan.solve else plan.sweep:
        if refusal := price_refusal(get_ruleset(played.header.ruleset), key):
            raise InputError(refusal)
    plan = with_length(plan, games, precision)
    for values in plan.points():
        plan.at(values)
    return plan


def with_length(plan: Plan, games: int | None, precision: str | float | None) -> Plan:
    """The plan with another number of games or another precision, if either is given."""
    if games is not None and not 1 <= (games := whole_number("games", games)) <= MAX_GAMES:
        raise InputError(f"The number of games must be from 1 to {MAX_GAMES:,}, not {shorten(games)}.")
    if precision is None:
        return plan if games is None else replace(plan, games=games, precision=None)
    margin, seatings = read_precision(precision), len(plan.matchup.seatings)
    # Room for the worst: an even match, in which the games of a seed all agree and half crash.
    return replace(plan, games=games or min(MAX_GAMES, 2 * seatings * max(20, games_for(margin))), precision=margin)


def _sweep(rules: Rules, given: Mapping[str, str | Iterable[Any]]) -> dict[str, list[Any]]:
    sweep: dict[str, list[Any]] = {}
    for written, values in given.items():
        rule = rule_named(rules, written)
        if rule.key in sweep:
            raise InputError(f"{rule.key} is swept twice.")
        sweep[rule.key] = sweep_values(rules, rule, values)
        if (points := math.prod(map(len, sweep.values()))) > MAX_POINTS:
            raise InputError(f"The sweep has {points} points, over the limit of {MAX_POINTS}.")
    if not sweep:
        raise InputError("The sweep is empty. Give a rule key and its values.")
    return sweep


def _search(
    played: Matchup, rules: Rules, key: str, between: str | Sequence[Any] | None, even: Sequence[str]
) -> BalanceSearch:
    rule = rule_named(rules, key)
    named = [find("seat", seat, played.seats) for seat in even] or [played.seats[0]]
    rivals = named[1:] or [seat for seat in played.seats if seat != named[0]]
    if len(set(named)) < len(named) or not rivals:
        raise InputError("A seat cannot be made even with itself. Name different seats.")
    return BalanceSearch(key=rule.key, values=search_values(rules, rule, between), seat=named[0], rivals=rivals)
