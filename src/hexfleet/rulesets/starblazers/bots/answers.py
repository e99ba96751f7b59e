"""The best answer that an enemy has to each of a ship's courses, when the enemy moves second.

It is found for ships with typical guns, once for each way that an enemy can move, and is then looked up."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hexfleet.rulesets.starblazers.bots import grid
from hexfleet.rulesets.starblazers.bots.firepower import Poses
from hexfleet.rulesets.starblazers.bots.grid import NEAR, RANGES, SQUARE, Array, cell
from hexfleet.rulesets.starblazers.bots.reach import CourseSearch, Reach, reach_from

# The range out to which a shot is looked for.
SHOT = 20
# By sector: the share of a typical ship's guns that bear, and what a hit on a ship from that side of it is worth.
BEARING = np.array([0.75, 1, 1, 1, 0.45, 1])
RAKING = np.array([0.5, 0.5, 0.5, 2.2, 2.2, 0.5])
# A typical gun's chance by range, and what the fire that the enemy takes counts for beside the fire that it gives.
CHANCE = np.interp(np.arange(RANGES), (0, 1, 4, 5, 8, 9, 12, 13, SHOT), (60, 46, 45, 31, 30, 16, 15, 6, 2))
WARINESS = 0.4
# A merit is kept in the high bits of a number, and the course in the low ones.
COURSE_BITS = 14


class Threat(NamedTuple):
    """An enemy, by its number in the `Firepower`, and the searches for its courses."""

    ship: int
    cell: int
    facing: int
    searches: tuple[CourseSearch, ...]


@lru_cache(maxsize=2)
def _merits(special: bool) -> Array:
    """By the enemy's facing, its target's facing, and the target's q and r from the enemy."""
    q, r = np.ogrid[-SHOT : SHOT + 1, -SHOT : SHOT + 1]
    here, there, facings = np.array(cell((0, 0))), cell((0, 0)) + q * grid.STRIDE + r, np.arange(6)[:, None, None]
    ahead, distance = np.divmod(grid.places(grid.outlook(here, facings), there)[:, None], RANGES)
    back = grid.places(grid.outlook(there, facings), here)[None] // RANGES
    if special:
        merit = np.isin(ahead, (grid.BOW, grid.BOW_EDGE)) * (200 - BEARING[back] * RAKING[ahead] * CHANCE[distance])
    else:
        merit = 10 + CHANCE[distance] * (BEARING[ahead] * RAKING[back] - WARINESS * BEARING[back] * RAKING[ahead])
    found: Array = (10 * np.maximum(0, merit) * (distance <= SHOT)).astype(np.int32) << COURSE_BITS
    return found


@lru_cache(maxsize=256)
def _best_courses(searches: tuple[CourseSearch, ...], run: int) -> Array:
    """For an enemy that faces up the map: its course against each facing and place of a target. With a `run`, the
    course is to aim a special weapon, and ends with so many straight hexes. Of equal courses it takes the fastest."""
    reach, merits = reach_from(0, searches), _merits(bool(run))
    best = np.zeros((6, SQUARE, SQUARE), np.int32)
    for number in np.flatnonzero(reach.run >= run).tolist():
        q, r = (each + NEAR - SHOT for each in grid.hex_of(cell((0, 0)) + reach.end[number]))
        if 0 <= min(q, r) <= max(q, r) < SQUARE - 2 * SHOT:
            around = best[:, q : q + 2 * SHOT + 1, r : r + 2 * SHOT + 1]
            np.maximum(around, merits[reach.facing[number]] + number, out=around)
    return (best & ((1 << COURSE_BITS) - 1)).astype(np.int16).ravel()


def best_answers(threats: Sequence[Threat], steady_run: int, special: bool, reach: Reach, cells: Array) -> Poses:
    """With a row for each enemy and a column for each course: where it would go, for its turrets or special weapon."""
    ends, facings, speeds, runs = np.empty((4, len(threats), len(cells)), int)
    for row, threat in enumerate(threats):
        theirs = reach_from(threat.facing, threat.searches)
        place = grid.in_square(threat.cell, threat.facing, cells) + _TURNED[threat.facing].take(reach.facing)
        picks = _best_courses(threat.searches, steady_run * special).take(place).astype(int)
        ends[row], facings[row] = theirs.end.take(picks) + threat.cell, theirs.facing.take(picks)
        speeds[row], runs[row] = theirs.speed.take(picks), theirs.run.take(picks)
    return Poses(np.array([[each.ship] for each in threats]), ends, facings, speeds, runs >= steady_run)


# Where a target's facing begins in a table, by the enemy's facing and the target's.
_TURNED = (np.arange(6) - np.arange(6)[:, None]) % 6 * SQUARE * SQUARE
