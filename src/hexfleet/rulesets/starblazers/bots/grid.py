"""Hexes as whole numbers, so that NumPy can weigh hundreds of courses at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexfleet.authoring import DIRECTIONS, Hex

Array = NDArray[Any]

# A cell is a hex's place in a flat array. There is room round the largest map for any course that leaves it.
STRIDE, MARGIN, TOP = 512, 48, 128
_WIDEST = 200
# Fire is reckoned out to one hex less than this.
RANGES = 40
# Where one ship lies from another. The edge of an arc is in both arcs.
SECTORS = BOW, BOW_EDGE, BEAM, STERN_EDGE, STERN, SAME_HEX = range(6)
# A place is a sector and a range, as one number.
PLACES = len(SECTORS) * RANGES
# The hexes out to NEAR lie in a square of q and r with this side.
NEAR = 33
SQUARE = 2 * NEAR + 1

STEPS = np.array([dq * STRIDE + dr for dq, dr in DIRECTIONS])


def cell(at: Hex) -> int:
    return (at[0] + MARGIN) * STRIDE + at[1] + TOP


def hex_of(number: int) -> Hex:
    q, r = divmod(int(number), STRIDE)
    return q - MARGIN, r - TOP


def blank(columns: int, fill: float = 0.0) -> Array:
    """A number for each cell."""
    return np.full((columns + 2 * MARGIN + 1) * STRIDE, fill, np.float32)


def _offsets() -> tuple[Array, Array]:
    """By the difference of two cells: their distance, and for each facing the place of the one from the other."""
    q, r = np.ogrid[-_WIDEST : _WIDEST + 1, -STRIDE // 2 : STRIDE // 2]
    distance = (abs(q) + abs(r) + abs(q + r)) // 2
    places = np.full((6, *distance.shape), BEAM * RANGES + RANGES - 1, np.uint8)
    near = (slice(_WIDEST - RANGES, _WIDEST + RANGES), slice(STRIDE // 2 - RANGES, STRIDE // 2 + RANGES))
    q, r, ranges = q[near[0]], r[:, near[1]], np.minimum(distance[near], RANGES - 1)
    for facing in range(6):
        # Facing up the map, a hex is in the bow or stern arc if it is further along than three times across.
        ahead, across = -(2 * r + q), 3 * abs(q)
        tests = [ranges == 0, ahead > across, ahead == across, -ahead > across, -ahead == across]
        places[facing][near] = np.select(tests, [SAME_HEX, BOW, BOW_EDGE, STERN, STERN_EDGE], BEAM) * RANGES + ranges
        q, r = q + r, -q
    return distance.astype(np.float32).ravel(), places.ravel()


def _squares() -> Array:
    """For each facing, by the difference of two cells: the place in the square, once that facing is turned up."""
    q, r = np.ogrid[-_WIDEST : _WIDEST + 1, -STRIDE // 2 : STRIDE // 2]
    squares = np.zeros((6, q.size, r.size), np.int16)
    near = (slice(_WIDEST - NEAR, _WIDEST + NEAR + 1), slice(STRIDE // 2 - NEAR, STRIDE // 2 + NEAR + 1))
    q, r = q[near[0]], r[:, near[1]]
    for facing in range(6):
        squares[facing][near] = ((q + NEAR) * SQUARE + r + NEAR) * (np.maximum(abs(q), abs(r)) <= NEAR)
        q, r = q + r, -q
    return squares.reshape(6, -1)


_DISTANCE, _PLACE = _offsets()
_SQUARES = _squares()
_CENTRE = _WIDEST * STRIDE + STRIDE // 2


def distances(cells: Array, to: int) -> Array:
    found: Array = _DISTANCE.take(cells + (_CENTRE - to))
    return found


def in_square(centre: int, facing: int, cells: Array) -> Array:
    """Each cell's place in the square round a ship that is turned to face up. It is 0 for a cell outside."""
    found: Array = _SQUARES[facing].take(cells + (_CENTRE - centre))
    return found


def outlook(cells: Array, facings: Array) -> Array:
    """What `places` needs to know of the ships that look."""
    found: Array = facings * len(_DISTANCE) + _CENTRE - cells
    return found


def places(outlooks: Array, cells: Array) -> Array:
    found: Array = _PLACE.take(outlooks + cells)
    return found
