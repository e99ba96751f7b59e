"""Orders in words, and why one is better than another."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from statistics import fmean
from typing import Any

from msgspec import Struct

from hexfleet.engine.contract import Action, Decision
from hexfleet.engine.parts.reviewing import OrderPart
from hexfleet.games.setting import Setting
from hexfleet.review.futures import DEALT, SCORE, TAKEN, Gap
from hexfleet.support.errors import shorten
from hexfleet.support.json_data import to_json_data
from hexfleet.support.text import join

MOST_REASONS = 3
Measures = Mapping[tuple[bool, str], float]


class Difference(Struct):
    """One subject on which two orders differ. A side is null if that order says nothing of it."""

    subject: str
    played: OrderPart | None
    better: OrderPart | None


def order_parts(setting: Setting, view: Any, decision: Decision, action: Action) -> list[OrderPart]:
    return list(setting.ruleset.order_parts(setting.kit, view, decision, action)) or list(_fields_of(action))


def differences(setting: Setting, view: Any, decision: Decision, played: Action, better: Action) -> list[Difference]:
    described = [order_parts(setting, view, decision, action) for action in (played, better)]
    # Where a game's words hide the difference, the actions' own fields show it.
    for pair in (described, [list(_fields_of(played)), list(_fields_of(better))]):
        old, new = ({part.subject: part for part in parts} for parts in pair)
        found = [Difference(each, old.get(each), new.get(each)) for each in old | new if old.get(each) != new.get(each)]
        if found:
            return found
    return []


def _fields_of(action: Action) -> Iterator[OrderPart]:
    data = dict(to_json_data(action))
    yield OrderPart("The order", str(data.pop("type")).replace("-", " "))
    for name, value in data.items():
        field = name.replace("_", " ")
        if isinstance(value, dict):
            yield from (OrderPart(f"{key} ({field})", shorten(_plain(each), 300)) for key, each in value.items())
        else:
            yield OrderPart(field.capitalize(), shorten(_plain(value), 300))


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key} {_plain(each)}" for key, each in value.items()) or "none"
    if isinstance(value, list | tuple):
        return ", ".join(map(_plain, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None or value == "" else str(value)


def reason(seat: str, rivals: int, better: Sequence[Measures], played: Sequence[Measures], order: str) -> str:
    """What `order` gains, of the figures that clearly differ between the same futures of two orders."""
    gains, costs = list[str](), list[str]()
    keys = dict.fromkeys(key for each in (*better, *played) for key in each)
    for key in sorted(keys, key=lambda key: (not key[0], key[1] not in (DEALT, TAKEN), key[1])):
        new, old = ([each.get(key, 0) for each in futures] for futures in (better, played))
        gap, (own, name) = Gap.between(new, old), key
        shown = _figures(fmean(new), fmean(old))
        if gap.clear and shown:
            helps = (gap.mean > 0) == (own and name != TAKEN)
            (gains if helps else costs).append(_clause(seat if own else "", rivals, name, *shown))
    if not gains:
        level = f"{join(costs[:1])}, but" if costs else "damage and score differ little, but"
        return f"With {order}, by the next turn {level} the position is stronger."
    price = f" The price is that {costs[0]}." if costs else ""
    # The seat's own figures come first, and then the enemy's.
    subjects = groupby(gains[:MOST_REASONS], key=lambda clause: clause.partition(" would ")[0])
    told = ", and ".join(join(_without_repeats(who, list(clauses))) for who, clauses in subjects)
    return f"With {order}, on average by the next turn, {told}.{price}"


def _figures(new: float, old: float) -> tuple[str, str] | None:
    """Both numbers as text, to as few places as tell them apart. None if the difference is too small to mention."""
    if abs(new - old) < max(0.1, 0.02 * abs(old)):
        return None
    places = 0 if abs(new - old) >= 3 else 1
    return f"{new:,.{places}f}", f"{old:,.{places}f}"


def _clause(seat: str, rivals: int, name: str, new: str, old: str) -> str:
    """A seat's name may be singular or plural, so the verb is `would`."""
    who = seat or ("the enemy" if rivals == 1 else "the rivals together")
    if name in (DEALT, TAKEN):
        return f"{who} would {'deal' if name == DEALT else 'take'} {new} damage instead of {old}"
    if name == SCORE:
        return f"{who} would have a score of {new} instead of {old}"
    return f"{who} would have {new} {name} instead of {old}"


def _without_repeats(seat: str, clauses: Sequence[str]) -> Iterator[str]:
    """`A would have x` and `A would have y` as `A would have x` and `y`."""
    for before, clause in pairwise(["", *clauses]):
        openings = (f"{seat} would have ", f"{seat} would ")
        shared = next((each for each in openings if before.startswith(each) and clause.startswith(each)), "")
        yield clause.removeprefix(shared)
