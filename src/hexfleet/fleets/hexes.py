"""Hex geometry, in whole numbers so that a line along an edge or through a corner is judged exactly.

A hex is axial `(q, r)`, flat side up. Directions and facings run 0-5 clockwise from straight up. On a printed map,
columns and rows count from 1, and even columns sit half a hex lower.
"""

from collections.abc import Container, Iterator
from functools import cache, lru_cache

from hexfleet.engine.mentions import mention
from hexfleet.support.errors import InputError, shorten

Hex = tuple[int, int]

DIRECTIONS: tuple[Hex, ...] = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
FACINGS = ("north", "north-east", "south-east", "south", "south-west", "north-west")

# With x = 3q and y = 2r + q, every corner has whole coordinates, and straight lines stay straight.
_CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))


def from_offset(column: int, row: int) -> Hex:
    return column, row - (column + 1) // 2


def to_offset(at: Hex) -> tuple[int, int]:
    return at[0], at[1] + (at[0] + 1) // 2


def label(at: Hex) -> str:
    """`xxyy`: the column, then the row."""
    column, row = to_offset(at)
    return f"{column:02}{row:02}"


def mention_hex(at: Hex) -> str:
    """Its label for the log, marked so that the table can light it."""
    return mention(label(at), hex=at)


def read_label(written: str) -> Hex | None:
    """The hex with this label, or None unless the label is four digits."""
    if len(written) == 4 and written.isascii() and written.isdigit():
        return from_offset(int(written[:2]), int(written[2:]))
    return None


def from_label(written: str) -> Hex:
    if (at := read_label(written)) is None:
        raise InputError(f"A hex is four digits in quotes, column then row, as in \"0815\", not '{shorten(written)}'.")
    return at


def on_map(at: Hex, columns: int, rows: int) -> bool:
    return 1 <= at[0] <= columns and 1 <= at[1] + (at[0] + 1) // 2 <= rows


def step(at: Hex, direction: int, hexes: int = 1) -> Hex:
    dq, dr = DIRECTIONS[direction % 6]
    return at[0] + dq * hexes, at[1] + dr * hexes


def neighbours(at: Hex) -> list[Hex]:
    return [(at[0] + dq, at[1] + dr) for dq, dr in DIRECTIONS]


def distance(a: Hex, b: Hex) -> int:
    dq, dr = b[0] - a[0], b[1] - a[1]
    return (abs(dq) + abs(dr) + abs(dq + dr)) >> 1


def ring(centre: Hex, radius: int) -> list[Hex]:
    """The hexes at exactly `radius`, clockwise from straight up."""
    if radius == 0:
        return [centre]
    return [step(step(centre, side, radius), side + 2, n) for side in range(6) for n in range(radius)]


def within(centre: Hex, radius: int) -> Iterator[Hex]:
    for each in range(radius + 1):
        yield from ring(centre, each)


def bearing(origin: Hex, target: Hex, facing: int = 0) -> int:
    """Degrees clockwise from `facing`, for two different hexes, in steps of 15.

    A multiple of 60 is exactly along a row of hexes, and an odd multiple of 30 exactly through a corner.
    Any other value stands for the whole wedge between two of those.
    """
    return (_bearing(target[0] - origin[0], target[1] - origin[1]) - 60 * facing) % 360


@cache
def _bearing(dq: int, dr: int) -> int:
    for side in range(6):
        (q1, r1), (q2, r2) = DIRECTIONS[side], DIRECTIONS[(side + 1) % 6]
        along, across = dq * r2 - dr * q2, q1 * dr - r1 * dq
        if along > 0 and across >= 0:
            return 60 * side + (0 if across == 0 else 15 if across < along else 30 if across == along else 45)
    raise ValueError("A hex has no bearing from itself")


def in_arc(degrees: int, start: int, end: int) -> bool:
    """Whether a bearing lies in the arc clockwise from `start` to `end`, edges included. 0 to 360 is all round."""
    return end - start == 360 or (degrees - start) % 360 <= (end - start) % 360


def sides_toward(origin: Hex, target: Hex, facing: int = 0) -> tuple[int, ...]:
    """The hexside (0 is the bow) by which a line to `target` leaves; both, if it runs through a corner."""
    degrees = bearing(origin, target, facing)
    side = (degrees + 30) // 60 % 6
    return ((side - 1) % 6, side) if degrees % 60 == 30 else (side,)


def crossed(origin: Hex, target: Hex) -> list[tuple[Hex, ...]]:
    """What a line between two centres passes over, in order: one hex, or the two whose edge it runs along."""
    q, r = origin
    return [tuple((q + dq, r + dr) for dq, dr in group) for group in _crossed(target[0] - q, target[1] - r)]


@lru_cache(maxsize=64)
def _disc(radius: int) -> tuple[Hex, ...]:
    return tuple(within((0, 0), radius))


@cache
def _crossed(dq: int, dr: int) -> tuple[tuple[Hex, ...], ...]:
    x, y = 3 * dq, 2 * dr + dq
    length = distance((0, 0), (dq, dr))
    groups: dict[int, list[Hex]] = {}
    width = max(x * cy - y * cx for cx, cy in _CORNERS)
    for q, r in _disc(length):
        hx, hy = 3 * q, 2 * r + q
        if abs(x * hy - y * hx) > width:
            continue
        progress = hx * x + 3 * hy * y
        if not 0 < progress < x * x + 3 * y * y:
            continue
        sides = [x * (hy + cy) - y * (hx + cx) for cx, cy in _CORNERS]
        if min(sides) < 0 < max(sides) or sides.count(0) == 2:
            groups.setdefault(progress, []).append((q, r))
    return tuple(tuple(groups[progress]) for progress in sorted(groups))


def in_sight(origin: Hex, target: Hex, blocked: Container[Hex]) -> bool:
    """The end hexes never block, and a line along an edge is blocked only if both hexes are."""
    if not blocked:
        return True
    q, r = origin
    for group in _crossed(target[0] - q, target[1] - r):
        for dq, dr in group:
            if (q + dq, r + dr) not in blocked:
                break
        else:
            return False
    return True
