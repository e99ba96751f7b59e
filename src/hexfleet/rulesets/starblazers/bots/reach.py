"""The courses that are open to a ship, as arrays."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from hexfleet.rulesets.starblazers.bots.grid import STEPS, STRIDE, Array
from hexfleet.rulesets.starblazers.play.courses import Handling, endings
from hexfleet.rulesets.starblazers.play.helm import Course

# Fills out a short trail. It is clipped to the first cell, which is kept free of hazards.
NO_STEP = -(1 << 24)
# Past this speed there are too many ways to turn more than twice.
NIMBLE = 13


class CourseSearch(NamedTuple):
    """All that decides a ship's courses at one speed."""

    speed: int
    straight: int
    cost: int
    run: int
    turns: int
    stresses: int
    pivot: int
    # Whether the next search's speed is as good as this one, so that a course that both have is needed only there.
    like_next: bool


class Reach(NamedTuple):
    """Each array has one entry for each course. Cells are counted from the ship's own."""

    paths: list[str]
    speed: Array
    end: Array
    facing: Array
    # One step on from its end.
    onward: Array
    # The hexes that it goes straight after its last turn. It is large if there is no turn.
    run: Array
    stresses: Array
    # A row for each hex entered.
    trail: Array

    def course(self, number: int) -> Course:
        return Course(int(self.speed[number]), self.paths[number])


def reach_of(
    handling: Handling, facing: int, speeds: Iterable[int], turns: int, stresses: int = 0, alike: range = range(0)
) -> Reach:
    return reach_from(facing, searches_of(handling, speeds, turns, stresses, alike))


def searches_of(
    handling: Handling, speeds: Iterable[int], turns: int, stresses: int = 0, alike: range = range(0)
) -> tuple[CourseSearch, ...]:
    """At those speeds, or the nearest that are legal. The speeds in `alike` give and take the same fire."""
    legal = sorted({max(handling.least, min(handling.most, speed)) for speed in speeds})
    searches = []
    for speed, faster in zip(legal, [*legal[1:], -1], strict=True):
        straight, cost = handling.at(speed)
        most = min(turns, 2) if speed > NIMBLE else turns
        risks = stresses if straight > 1 and speed < NIMBLE else 0
        pivot = 0 if speed else handling.pivot
        run, like_next = min(handling.run, straight), speed in alike and faster in alike
        searches.append(CourseSearch(speed, straight, cost, run, most * handling.steers, risks, pivot, like_next))
    return tuple(searches)


@lru_cache(maxsize=512)
def reach_from(facing: int, searches: tuple[CourseSearch, ...]) -> Reach:
    """The courses are in the same order for every facing, the slowest first."""
    paths, (speed, turned, stresses, q, r, run), (across, down, entered) = _joined(searches)
    # A step to the east and one to the south, as they are once the ship is turned to its facing.
    east, south = int(STEPS[(2 + facing) % 6]), int(STEPS[(3 + facing) % 6])
    trail = np.where(entered, across * np.int32(east) + down * np.int32(south), np.int32(NO_STEP))
    facings = (turned + facing) % 6
    return Reach(paths, speed, q * east + r * south, facings, STEPS[facings], run, stresses, trail)


@lru_cache(maxsize=256)
def _joined(searches: tuple[CourseSearch, ...]) -> tuple[list[str], Array, Array]:
    parts = [_facing_up(*search[:-1]) for search in searches]
    paths = [path for each, _, _ in parts for path in each]
    figures = np.concatenate([each for _, each, _ in parts], axis=1)
    trails, start = np.zeros((3, max(1, searches[-1].speed), len(paths)), np.int8), 0
    for each, _, trail in parts:
        trails[:, : trail.shape[1], start : start + len(each)] = trail
        start += len(each)
    speed, turned, stresses, q, r, run = figures
    bands = np.cumsum([0, *(not search.like_next for search in searches[:-1])])
    ends = (np.repeat(bands, [len(each) for each, _, _ in parts]) * 6 + turned) * STRIDE**2 + q * STRIDE + r
    # Of the courses that end alike, it keeps the gentlest, and then the one that ends with the longest run.
    order = np.lexsort((-speed, -run, stresses))
    kept = np.sort(order[np.unique(ends[order], return_index=True)[1]])
    return [paths[number] for number in kept.tolist()], figures.take(kept, axis=1), trails.take(kept, axis=2)


@lru_cache(maxsize=512)
def _facing_up(
    speed: int, straight: int, cost: int, run: int, turns: int, stresses: int, pivot: int
) -> tuple[list[str], Array, Array]:
    """The search is slow, so it is made for one facing and turned to the others."""
    found = endings(Handling(speed, speed, speed, run, True, pivot, [(straight, cost)]), 0, speed, turns, stresses)
    entered = np.arange(speed)[:, None] < [len(end.trail) for end in found]
    trails = np.zeros((len(found), speed, 2), np.int32)
    trails[entered.T] = np.fromiter(chain.from_iterable(chain(*(end.trail for end in found))), np.int32).reshape(-1, 2)
    figures = np.array([(speed, end.facing, end.stresses, end.q, end.r, _run(end.path)) for end in found]).T
    return [end.path for end in found], figures, np.array([*trails.T, entered], np.int8)


def _run(path: str) -> int:
    return len(path) - len(path.rstrip("F")) if path.strip("F") else 99
