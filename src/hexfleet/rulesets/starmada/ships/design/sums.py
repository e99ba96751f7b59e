"""Itemised sums, in which each line says how sure the rule values behind it are."""

import math
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from hexfleet.authoring import Rule, Rules

# From the surest to the least sure. A figure is only as sure as the least sure value in it.
_DOUBT = ("published", "official", "house-rule", "scenario", "reconstructed", "stand-in")


class SumLine(Struct, frozen=True, gc=False):
    label: str
    # The working, as in `6 × hull 5`.
    how: str
    amount: float
    provenance: str


class Sum(Struct, frozen=True, gc=False):
    """`total` is the sum of the lines' amounts."""

    total: float
    lines: tuple[SumLine, ...]
    provenance: str


def least_sure(provenances: Iterable[str]) -> str:
    return max(provenances, key=_DOUBT.index, default="published")


def round_up(amount: float) -> int:
    # 10% of 70 must be 7, although binary fractions make it a hair more.
    return math.ceil(round(amount, 9))


def nearest(amount: float) -> int:
    return math.floor(round(amount, 9) + 0.5)


def figure(amount: float) -> str:
    return f"{round(amount, 2) + 0:.10g}"


class SumBuilder:
    """Read rule values through it, then `add` the line that they went into."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._lines: list[SumLine] = []
        self._read: list[str] = []

    def __getitem__(self, key: str) -> Any:
        return self.read(self.rules.rule(key))

    def read(self, rule: Rule | None) -> Any:
        if rule is None:
            return None
        self._read.append(rule.provenance)
        return rule.value

    @property
    def total(self) -> float:
        return sum(line.amount for line in self._lines)

    def add(self, label: str, how: str, amount: float, provenance: str = "published") -> None:
        self._lines.append(SumLine(label, how, amount, least_sure([provenance, *self._read])))
        self._read = []

    def sum(self) -> Sum:
        return Sum(round(self.total, 9), tuple(self._lines), least_sure(line.provenance for line in self._lines))
