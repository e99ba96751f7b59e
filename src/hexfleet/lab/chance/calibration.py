"""How well forecasts agree with what then happened."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct


class Forecast(NamedTuple):
    # Forecasts of one group are not independent.
    group: int
    chances: Mapping[str, float]
    shares: Mapping[str, float]


class Tenth(Struct):
    """The forecasts from `low` to a tenth above it."""

    low: float
    forecasts: int
    forecast: float
    happened: float
    # The standard error of the difference between those two.
    error: float


def brier(forecasts: Sequence[Forecast]) -> float:
    """Half the squared error summed over the seats, which with two seats is the usual Brier score."""
    errors = ((chances.get(seat, 0) - won) ** 2 for _, chances, shares in forecasts for seat, won in shares.items())
    return sum(errors) / 2 / len(forecasts)


def tenths(forecasts: Sequence[Forecast]) -> list[Tenth]:
    """Group the forecasts into tenths, and leave out any tenth that is empty."""
    bins = defaultdict[int, list[tuple[int, float, float]]](list)
    for group, chances, shares in forecasts:
        for seat, chance in chances.items():
            bins[min(9, int(10 * chance))].append((group, chance, shares[seat]))
    found = []
    for index, held in sorted(bins.items()):
        count = len(held)
        forecast, happened = sum(each[1] for each in held) / count, sum(each[2] for each in held) / count
        misses = defaultdict[int, float](float)
        for group, chance, won in held:
            misses[group] += won - chance - (happened - forecast)
        found.append(Tenth(index / 10, count, forecast, happened, math.hypot(*misses.values()) / count))
    return found
