"""The worth at which the two sides of the trial battles are even, and its interval.

A side's edge is the logarithm of its strength over the other's, which depends on the worth. Near an even fight the
margin is a straight line in the edge, plus luck. So for each worth that might be right, the margins are regressed on
the edge and the luck. The estimate is the worth that leaves no constant, and the interval is every worth whose constant
could be chance. That is Fieller's method: it stays honest when the slope is in doubt.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexfleet.fleets.pricing.trials import Strengths
from hexfleet.lab.intervals import Estimate, t_quantile

Array = NDArray[np.float64]

# A column of luck needs this many pairs for itself, and must have been at work in as many.
PAIRS_A_COLUMN = 8
_SLOPES = np.array([0.3, 0.5, 0.8, 1.2, 1.8, 2.7, 4.0])
_HALVINGS = 11


class TrialPair(NamedTuple):
    """Two battles with the same ships and seed, in which the sides change seats. The figures are their means."""

    wave: int
    strengths: Strengths
    # From -1 to 1, and above 0 if the subject's side did better.
    margin: float
    luck: Mapping[str, float]


def _edges(strengths: Array, worth: float | Array) -> Array:
    fixed, units, rival = strengths.T
    edges: Array = np.log(np.maximum((fixed + units * worth) / rival, 0.01))
    return edges


def rough_worth(pairs: Sequence[TrialPair], least: float, most: float) -> float:
    """A rough worth, from an S-shaped curve through every pair. It is only used to aim the next battles."""
    strengths, margins = np.array([p.strengths for p in pairs], dtype=float), np.array([p.margin for p in pairs])
    worths = np.append(least + (most - least) * np.linspace(0, 1, 240, endpoint=False) ** 2, most)
    edges = _edges(strengths, worths[:, None])
    misses = np.array([((np.tanh(slope * edges) - margins) ** 2).sum(axis=1) for slope in _SLOPES])
    # With a handful of pairs, a slope near 1 is the likeliest.
    misses += 0.05 * np.log(_SLOPES)[:, None] ** 2
    return float(worths[misses.min(axis=0).argmin()])


def near_pairs(pairs: Sequence[TrialPair], worth: float, edge: float) -> list[TrialPair]:
    """The pairs of the waves that were within `edge` of even. No battle is chosen by its own tilt or result."""
    edges = _edges(np.array([p.strengths for p in pairs], dtype=float), worth)
    waves = np.array([p.wave for p in pairs])
    near = {wave for wave in set(waves.tolist()) if abs(edges[waves == wave].mean()) <= edge}
    return [pair for pair in pairs if pair.wave in near]


def _luck_columns(pairs: Sequence[TrialPair]) -> Array:
    """The kinds of luck that there is room for, the largest first. The margins have no say in which."""
    seen = Counter(name for pair in pairs for name, luck in pair.luck.items() if luck)
    columns = [[p.luck.get(name, 0.0) for p in pairs] for name in sorted(seen) if seen[name] >= PAIRS_A_COLUMN]
    columns.sort(key=lambda column: -sum(map(abs, column)))
    return np.array(columns[: len(pairs) // PAIRS_A_COLUMN]).reshape(-1, len(pairs)).T


class _FittedLine:
    def __init__(self, pairs: Sequence[TrialPair]) -> None:
        self.strengths = np.array([pair.strengths for pair in pairs], dtype=float)
        self.margins, self.luck = np.array([pair.margin for pair in pairs]), _luck_columns(pairs)
        self.critical = t_quantile(len(pairs) - 2 - self.luck.shape[1])

    def lead(self, worth: float) -> float:
        """The mean margin of a fight that this worth calls even, in standard errors. Above 0, the worth is too low."""
        terms = np.column_stack([np.ones(len(self.margins)), _edges(self.strengths, worth), self.luck])
        solver = np.linalg.pinv(terms)
        weights = solver @ self.margins
        # Each miss is as if its pair had been left out of the fit (HC3), so unequal noise does not shrink the error.
        misses = (self.margins - terms @ weights) / np.maximum(1 - (terms * solver.T).sum(axis=1), 0.01)
        return float(weights[0] / (np.sqrt(((solver[0] * misses) ** 2).sum()) + 1e-12))

    def crossing(self, level: float, start: float, end: float) -> float:
        """The first worth from `start` toward `end` at which the lead passes `level`, or else `end`."""
        side = 1 if end > start else -1
        inner = start
        for share in 2.0 ** np.arange(-9, 1):
            outer = start + (end - start) * float(share)
            if side * (self.lead(outer) - level) <= 0:
                for _ in range(_HALVINGS):
                    middle = (inner + outer) / 2
                    inner, outer = (inner, middle) if side * (self.lead(middle) - level) <= 0 else (middle, outer)
                return outer
            inner = outer
        return end


def fit(pairs: Sequence[TrialPair], start: float, least: float, most: float) -> Estimate:
    """The worth and its 95% interval, from four pairs or more that were fought near `start`."""
    line = _FittedLine(pairs)
    worth = line.crossing(0, start, most if line.lead(start) > 0 else least)
    return Estimate(worth, line.crossing(line.critical, worth, least), line.crossing(-line.critical, worth, most))
