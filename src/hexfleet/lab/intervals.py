"""95% intervals from running sums. Games that share a seed are not independent, so they count as one group."""

import math
from statistics import NormalDist

from msgspec import Struct

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Estimate(Struct, frozen=True):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2


def t_quantile(freedom: int) -> float:
    """The standard errors on each side of Student's interval."""
    # A server imports this module, and SciPy would cost it 19 MB.
    from scipy.special import stdtrit  # type: ignore[import-untyped, unused-ignore]

    return float(stdtrit(freedom, (1 + CONFIDENCE) / 2))


def wilson(wins: float, games: float) -> Estimate:
    """Wilson's score interval for a rate over independent games."""
    if games <= 0:
        return Estimate(0.0, 0.0, 1.0)
    rate, weight = wins / games, _Z**2 / games
    centre = (rate + weight / 2) / (1 + weight)
    margin = _Z * math.sqrt(max(0.0, rate * (1 - rate)) / games + weight / games / 4) / (1 + weight)
    return Estimate(rate, centre - margin if wins > 0 else 0.0, centre + margin if wins < games else 1.0)


class Sample:
    """One number from each game. Add the games of one seed one after another."""

    def __init__(self) -> None:
        self.count = 0
        self.total = 0.0
        self._groups = 0
        self._seed: int | None = None
        # The last group's sum and size, and over all groups the sums of their squares and product.
        self._sum = self._size = 0.0
        self._sums = self._sizes = self._cross = 0.0

    def add(self, value: float, seed: int | None = None) -> None:
        """Add one game's value. A game with no seed is a group by itself."""
        if seed is None or seed != self._seed:
            self._seed, self._sum, self._size = seed, 0.0, 0.0
            self._groups += 1
        self._sums += value * (2 * self._sum + value)
        self._sizes += 2 * self._size + 1
        self._cross += self._sum + value * (self._size + 1)
        self._sum += value
        self._size += 1
        self.total += value
        self.count += 1

    def _scatter(self, centre: float) -> float:
        return max(0.0, self._sums - 2 * centre * self._cross + centre**2 * self._sizes)

    def rate(self) -> Estimate:
        """The rate of values that are 0 or 1, with Wilson's interval, widened as far as the games of a seed agree."""
        rate = self.total / self.count if self.count else 0.0
        alone = self.count * rate * (1 - rate)
        widening = max(1.0, self._scatter(rate) / alone) if alone and self._groups < self.count else 1.0
        found = wilson(self.total / widening, self.count / widening)
        return Estimate(rate, found.low, found.high)

    def mean(self) -> Estimate | None:
        """Student's interval. None with fewer than two groups."""
        if self._groups < 2:
            return None
        mean, groups = self.total / self.count, self._groups
        error = math.sqrt(self._scatter(mean) * groups / (groups - 1)) / self.count
        margin = t_quantile(groups - 1) * error
        return Estimate(mean, mean - margin, mean + margin)

    def difference(self) -> Estimate:
        """Of values from -1 to 1, such as a win in one match-up less a win in its pair. As Bonett and Price do, it
        adds one game each way, so that a few games that all agree do not claim certainty."""
        if not self.count:
            return Estimate(0.0, -1.0, 1.0)
        size = self.count / self._groups
        count = self.count + 2 * size
        centre = self.total / count
        margin = _Z * math.sqrt(self._scatter(centre) + 2 * size**2 * (1 + centre**2)) / count
        mean = self.total / self.count
        return Estimate(mean, max(-1.0, min(mean, centre - margin)), min(1.0, max(mean, centre + margin)))


def stands_out(change: Estimate, among: int) -> bool:
    """Whether the largest of several changes is more than chance, by Bonferroni's rule."""
    wider = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / among) / _Z
    return abs(change.low + change.high) / 2 > wider * change.margin


def games_for(margin: float) -> int:
    """How many independent games bring the interval of an even match within `margin` each way."""
    return math.ceil(_Z**2 * (1 / (4 * margin**2) - 1))
