"""Reading the values that a sweep or a search is to try."""

import json
import math
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from hexfleet.lab.plan.head_starts import HeadStart
from hexfleet.rules.inventions import is_invented
from hexfleet.rules.values import Rule, Rules
from hexfleet.support.arguments import require
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.text import MAX_LIST_CHARACTERS, clean, refuse_thousands

MAX_POINTS = 200
# A search begins with this many values, evenly spread.
FIRST_VALUES = 7

_NUMBER = r"(-?\d{1,12}(?:\.\d{1,12})?|-?\.\d{1,12})"
_RANGE = re.compile(rf"{_NUMBER}\s*(?:\.{{2,3}}|…|\sto\s)\s*{_NUMBER}(?:\s*(?::|\sby\s)\s*{_NUMBER})?", re.IGNORECASE)
# A comma inside brackets or quotes is part of a value.
_ITEM = re.compile(r"""(?:\[(?:[^\[\]]|\[[^\[\]]*\])*\]|"[^"]*"|[^,;\n])+""")


def split_assignment(text: str) -> tuple[str, str]:
    key, _, values = clean(text).partition("=")
    return key.strip(), values.strip()


def rule_named(rules: Rules, key: str) -> Rule:
    require("A rule key", key, str, "text")
    if not key.strip():
        raise InputError("Name a rule key, as in KEY=1,2,3. 'hexfleet rules RULESET' lists the keys.")
    if is_invented(key.strip()):
        raise InputError(
            "The lab cannot vary a part of an invention. To find its fair price, use 'hexfleet price', or Price it in "
            "the rule workshop."
        )
    return rules.rule(rules.true_key(key.strip()))


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def sweep_values(rules: Rules, rule: Rule, given: str | Iterable[Any]) -> list[Any]:
    """Read a list, or text such as `1,2,5` or `10..50:10`. Each value is checked, and given the rule's type."""
    values: list[Any] = []
    given = given if isinstance(given, Iterable) else [given]
    for value in _typed_values(rule, given) if isinstance(given, str) else given:
        if len(values) == MAX_POINTS:
            raise InputError(f"The sweep of {rule.key} is over the limit of {MAX_POINTS} values.")
        values.append(value)
    if not values:
        example = ",".join(map(show_value, _every_choice(rule) or [rule.value]))
        raise InputError(f"The sweep of {rule.key} is empty. Give its values, as in {rule.key}={shorten(example)}.")
    return [rules.checked(rule.key, value)[1] for value in values]


def _typed_values(rule: Rule, text: str) -> Iterable[Any]:
    if len(text) > MAX_LIST_CHARACTERS:
        raise InputError(f"The values for {rule.key} are over the limit of {MAX_LIST_CHARACTERS} characters.")
    for item in filter(None, map(str.strip, _ITEM.findall(clean(text)))):
        if is_number(rule.value) and (match := _RANGE.fullmatch(item)):
            for end in match.groups() if isinstance(rule.value, int) else ():
                refuse_thousands(f"A number in the range for {rule.key}", end)
            low, high, step = Decimal(match[1]), Decimal(match[2]), Decimal(match[3] or 1)
            if step <= 0 or high < low:
                raise InputError(f"The range '{shorten(item)}' is empty. Write it as LOW..HIGH or LOW..HIGH:STEP.")
            yield from (str(low + n * step) for n in range(int((high - low) / step) + 1))
        elif is_number(rule.value):
            yield from item.split() if all(re.fullmatch(_NUMBER, word) for word in item.split()) else [item]
        elif isinstance(rule.value, list):
            try:
                yield json.loads(item)
            except (ValueError, RecursionError):
                yield item  # refused by the rule, which says what it wants
        else:
            yield item.strip("\"'“”")


def _every_choice(rule: Rule) -> list[Any]:
    return [False, True] if isinstance(rule.value, bool) else list(rule.choices)


def search_values(rules: Rules, rule: Rule, given: str | Sequence[Any] | None) -> list[Any]:
    """Where a search starts: spread over `LOW..HIGH`, at the values listed, or by default around the present one."""
    if not is_number(rule.value):
        values = sweep_values(rules, rule, given or _every_choice(rule))
    else:
        if not given:
            size = (isinstance(rule, HeadStart) and rule.span) or abs(rule.value) or 10
            ends: list[Any] = [max(rule.min, rule.value - size / 2), min(rule.max, rule.value + size)]
            given = [math.floor(ends[0]), math.ceil(ends[1])] if isinstance(rule.value, int) else ends
        elif isinstance(given, str) and (match := _RANGE.fullmatch(clean(given).strip())) and not match[3]:
            given = [match[1], match[2]]
        values = sorted(sweep_values(rules, rule, given))
        if len(values) == 2:
            low, high = values
            inner = (low + (high - low) * n / (FIRST_VALUES - 1) for n in range(1, FIRST_VALUES - 1))
            values = sorted([low, high, *(rounded(value, low, high) for value in inner)])
    values = [value for n, value in enumerate(values) if value not in values[:n]]
    if len(values) < 2:
        raise InputError(f"A search needs at least two values of {rule.key}, as in {rule.key}=LOW..HIGH.")
    return values


def rounded(value: float, low: float, high: float) -> float:
    """`value` as the type of `low`, with only as many digits as tell it from `low` and `high`."""
    if isinstance(low, int):
        return round(value)
    return round(value, 2 - math.floor(math.log10(high - low))) if high > low else low


def show_value(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.10g}"
    return value if isinstance(value, str) else json.dumps(value)
