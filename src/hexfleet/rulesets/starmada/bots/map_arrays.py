"""The map as arrays, so that all of a ship's plots can be weighed at once: ranges, bearings, sight and ways round.

A hex has a *key*, and the difference of two keys, plus ORIGIN, indexes the tables of offsets. An open hex also has a
*cell*, its place in the rows of `MapArrays`. A set of hexes is an integer with one bit for each key.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from hexfleet.authoring import DIRECTIONS, Hex, hexes
from hexfleet.rulesets.starmada.model.setup import Terrain

Ints = NDArray[np.intp]
Floats = NDArray[np.float32]

# No weapon reaches this far, under any house rule.
FAR = 31
# A table by range and bearing holds the 24 bearings twice over, so that a facing can be added with no remainder taken.
BEARINGS = 48
STRIDE = 256
ORIGIN = 80 * STRIDE + STRIDE // 2
# Added to the plain distance of a hex to which there is no way.
NO_WAY = 1000
STEPS = np.array([dq * STRIDE + dr for dq, dr in DIRECTIONS])
_CORNERS = np.array([(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)])


def key_of(q: int, r: int) -> int:
    return q * STRIDE + r + 64


def hex_of(key: int) -> Hex:
    return key // STRIDE, key % STRIDE - 64


def _offsets() -> tuple[Ints, Ints, Ints, Ints]:
    """Each offset's columns, rows, distance, and bearing in steps of 15 degrees as `hexes.bearing` has it."""
    index = np.arange(2 * ORIGIN)
    dq, dr = index // STRIDE - ORIGIN // STRIDE, index % STRIDE - STRIDE // 2
    bearing = np.zeros_like(index)
    for side, ((q1, r1), (q2, r2)) in enumerate(zip(DIRECTIONS, DIRECTIONS[1:] + DIRECTIONS[:1], strict=True)):
        along, across = dq * r2 - dr * q2, q1 * dr - r1 * dq
        bearing += ((along > 0) & (across >= 0)) * (4 * side + (across > 0) + (across >= along) + (across > along))
    return dq, dr, (abs(dq) + abs(dr) + abs(dq + dr)) // 2, bearing


_DQ, _DR, DISTANCE, BEARING = _offsets()
# An offset's place in a table by range and bearing, for a ship that faces up.
PLACE = np.minimum(DISTANCE, FAR) * BEARINGS + BEARING
# How many turns a bearing is off the bow.
OFF_BOW = np.array([min(n % 24, -n % 24) / 4 for n in range(BEARINGS)], dtype=np.float32)
_NEAR = np.flatnonzero(DISTANCE < FAR)


def _as_bits(indexes: Ints) -> int:
    flags = np.zeros(2 * ORIGIN, dtype=bool)
    flags[indexes] = True
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


@cache
def _shadow(dq: int, dr: int) -> tuple[int, int]:
    """The offsets whose line of sight passes through this one, and those whose line runs along one of its edges."""
    x, y, hx, hy = 3 * _DQ[_NEAR], 2 * _DR[_NEAR] + _DQ[_NEAR], 3 * dq, 2 * dr + dq
    progress = hx * x + 3 * hy * y
    between = (progress > 0) & (progress < x * x + 3 * y * y)
    sides = x * (hy + _CORNERS[:, 1:]) - y * (hx + _CORNERS[:, :1])
    through = between & (sides.min(axis=0) < 0) & (sides.max(axis=0) > 0)
    along = between & ~through & ((sides == 0).sum(axis=0) == 2)
    return _as_bits(_NEAR[through] - _NEAR[0]), _as_bits(_NEAR[along] - _NEAR[0])


class MapArrays:
    """One map. Its rows are worked out when they are first asked for, and are shared."""

    def __init__(self, terrain: Terrain, sunbursts: tuple[Hex, ...]) -> None:
        self.terrain, self.blocked = terrain, terrain.solid.union(sunbursts)
        columns, rows = np.divmod(np.arange(terrain.columns * terrain.rows), terrain.rows)
        # There is room past the last column for the longest plot, and a key below 0 wraps round into it.
        self.open = np.zeros((terrain.columns + 66) * STRIDE, dtype=bool)
        self.open[(columns + 1) * STRIDE + rows + 1 - (columns + 2) // 2 + key_of(0, 0)] = True
        self.open[[key_of(*at) for at in terrain.solid if hexes.on_map(at, terrain.columns, terrain.rows)]] = False
        self.keys = np.flatnonzero(self.open)
        # A closed hex has the cell after the last.
        self.cells = np.full(len(self.open), len(self.keys))
        self.cells[self.keys] = np.arange(len(self.keys))
        self._open_bits = _as_bits(self.keys)
        self._pairs = [(a, b) for a in self.blocked for b in hexes.neighbours(a)[:3] if b in self.blocked]
        self.sight = lru_cache(maxsize=1024)(self._sight)
        self.steps = lru_cache(maxsize=1024)(self._steps)

    def _row(self, bits: int) -> NDArray[np.uint8]:
        size = (self.terrain.columns + 1) * STRIDE
        packed = np.frombuffer((bits & self._open_bits).to_bytes(size // 8, "little"), dtype=np.uint8)
        return np.unpackbits(packed, bitorder="little").take(self.keys)

    def _sight(self, key: int) -> Floats:
        """For each cell, 0 if something hides it from this hex and 1 if not. It agrees with `hexes.in_sight`."""
        (q, r), hidden = hex_of(key), 0
        near = {at: _shadow(at[0] - q, at[1] - r) for at in self.blocked if hexes.distance(at, (q, r)) < FAR}
        for through, _ in near.values():
            hidden |= through
        for a, b in self._pairs:
            if a in near and b in near:
                hidden |= near[a][1] & near[b][1]
        return (1 - self._row(hidden << key >> ORIGIN - int(_NEAR[0]))).astype(np.float32)

    def _steps(self, key: int) -> Ints:
        """For each cell, the hexes on the shortest way from it to this hex. A closed hex is farther than any."""
        edge, left, count = 1 << key, self._open_bits & ~(1 << key), 0
        # The hexes whose count has each binary digit set.
        digits = [0] * 13
        while edge:
            count += 1
            up, down = edge | edge >> 1, edge | edge << 1
            edge = (up | down | up << STRIDE | down >> STRIDE) & left
            left ^= edge
            for digit in range(count.bit_length()):
                if count >> digit & 1:
                    digits[digit] |= edge
        steps = np.zeros(len(self.keys), dtype=np.intp)
        for digit in range(count.bit_length()):
            steps += self._row(digits[digit]).astype(np.intp) << digit
        if left:
            steps += self._row(left) * (NO_WAY + DISTANCE[self.keys - key + ORIGIN])
        return np.append(steps, 10 * NO_WAY)

    def toward(self, start: Hex, goal: Hex, hexes_moved: int) -> Hex:
        """Where so many steps along a shortest way lead."""
        if not self.terrain.solid:
            share = min(1.0, hexes_moved / (hexes.distance(start, goal) or 1))
            at = (round(start[0] + (goal[0] - start[0]) * share), round(start[1] + (goal[1] - start[1]) * share))
            return at if self.terrain.is_open(at) else start
        steps, key, end = self.steps(key_of(*goal)), key_of(*start), key_of(*goal)
        for _ in range(hexes_moved):
            way = steps[self.cells[key + STEPS]]
            if key == end or way.min() >= NO_WAY:
                break
            key += int(STEPS[way.argmin()])
        return hex_of(key)


chart_of = lru_cache(maxsize=4)(MapArrays)
