"""The plots that a ship can make from where it is, as arrays."""

import random
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hexfleet.rulesets.starmada.bots.map_arrays import STRIDE, Floats, Ints, MapArrays, hex_of, key_of
from hexfleet.rulesets.starmada.model.world import Pose
from hexfleet.rulesets.starmada.play.helm import Helm, PlotStage, advance, letters_of, open_reach

# A very fast ship has thousands of plots. It knows a sample of them, and weighs an even share of those that are legal.
MOST_KNOWN, MOST_WEIGHED = 1500, 400
_draw = random.Random("plots").random
# Added to scores, these make the best of them a draw in proportion to exp(score).
_GUMBEL = (-np.log(-np.log([_draw() for _ in range(4096)]))).round(3).astype(np.float32)


class Courses(NamedTuple):
    """One entry for each hex and facing. The first is to stay as it is."""

    plots: list[str]
    # Each one's place in `plots`, the key and the cell of its hex, and what its facing adds to a bearing.
    numbers: Ints
    keys: Ints
    cells: Ints
    turns: Ints

    def plot(self, index: int) -> str:
        return self.plots[int(self.numbers.item(index))]

    def plot_to(self, end: Pose) -> str:
        """Empty if none of them ends there."""
        return self.plot(int(((self.keys == key_of(end[0], end[1])) & (self.turns == -4 * end[2] % 24)).argmax()))

    def pose(self, index: int) -> Pose:
        q, r = hex_of(self.keys.item(index))
        return q, r, -self.turns.item(index) // 4 % 6


def noise(count: int, rng: random.Random) -> Floats:
    start = int(rng.random() * (len(_GUMBEL) - count))
    return _GUMBEL[start : start + count]


@lru_cache(maxsize=256)
def _ways_from_origin(helm: Helm) -> tuple[list[str], Ints, Ints]:
    """For a ship that faces up: the plots, the hexes that each passes through, and the facings that they end in."""
    reach = open_reach(helm, 0)
    if len(reach) > MOST_KNOWN:
        draw = random.Random("sample").random
        reach = (*reach[:100], *(each for each in reach[100:] if draw() * len(reach) < MOST_KNOWN))
    ways = []
    for _, plot, _ in reach:
        stage, way = PlotStage(0, (0, 0, 0)), [(0, 0)]
        for letter in letters_of(plot):
            following = advance(helm, None, stage, letter)
            assert isinstance(following, PlotStage)
            stage = following
            way += [stage.pose[:2]] * (letter not in "PS")
        ways.append(way)
    longest = max(map(len, ways))
    padded = np.array([way + way[-1:] * (longest - len(way)) for way in ways])
    return [plot for _, plot, _ in reach], padded.T, np.array([pose[2] for pose, _, _ in reach])


@lru_cache(maxsize=1024)
def _ways(helm: Helm, facing: int) -> tuple[list[str], Ints, Ints]:
    plots, (q, r), facings = _ways_from_origin(helm)
    for _ in range(facing):
        q, r = -r, q + r
    return plots, np.ascontiguousarray(q * STRIDE + r), -4 * (facings + facing) % 24


@lru_cache(maxsize=1024)
def courses_of(arrays: MapArrays, helm: Helm, pose: Pose) -> Courses:
    """The courses whose cheapest plot in open space is not blocked here. The result is shared between callers."""
    plots, ways, turns = _ways(helm, pose[2])
    passed = ways + key_of(pose[0], pose[1])
    (numbers,) = np.logical_and.reduce(arrays.open.take(passed)).nonzero()
    if len(numbers) > MOST_WEIGHED:
        numbers = numbers[np.arange(MOST_WEIGHED) * len(numbers) // MOST_WEIGHED]
    keys = passed[-1].take(numbers)
    return Courses(plots, numbers, keys, arrays.cells.take(keys), turns.take(numbers))
