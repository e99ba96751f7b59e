"""Each side's luck: what its dice gave, against what they were expected to give."""

from collections.abc import Iterable
from math import sqrt
from typing import Any

from msgspec import Struct

from hexfleet.engine.parts.history import Gamble
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.games.record import Entry

MOST_POINTS = 200


class SideLuck(Struct):
    side: str
    actual: int
    expected: float
    # The standard deviation of `actual` less `expected`.
    spread: float
    # How far ahead of expectation the side has been, as (throws made by all sides, lead).
    course: list[tuple[int, float]]


class LuckMeasure(Struct):
    name: str
    throws: int
    sides: list[SideLuck]


def tally(gambles: Iterable[Gamble]) -> list[LuckMeasure]:
    measures: dict[str, list[Gamble]] = {}
    for gamble in gambles:
        # A sure thing is not luck.
        if gamble.variance > 1e-9:
            measures.setdefault(gamble.measure, []).append(gamble)
    sides = sorted({gamble.side for throws in measures.values() for gamble in throws})
    return [
        LuckMeasure(name, len(throws), [_side(side, throws) for side in sides if any(g.side == side for g in throws)])
        for name, throws in measures.items()
    ]


def _side(side: str, throws: list[Gamble]) -> SideLuck:
    actual, expected, variance, course = 0, 0.0, 0.0, [(0, 0.0)]
    for number, gamble in enumerate(throws, 1):
        if gamble.side == side:
            actual, expected, variance = actual + gamble.result, expected + gamble.mean, variance + gamble.variance
            course.append((number, round(actual - expected, 3)))
    stride = -(-len(course) // MOST_POINTS)
    return SideLuck(side, actual, expected, sqrt(variance), [*course[:-1:stride], course[-1]])


def luck_of(ruleset: AnyRuleset, kit: Any, entries: Iterable[Entry], seat: str | None) -> list[LuckMeasure]:
    """Each side's luck, counted only from the events that the seat has seen."""
    seen = (logged.event for entry in entries for logged in entry.events if logged.visible(seat))
    return tally(gamble for event in seen for gamble in ruleset.gambles(kit, ruleset.read_event(event)))
