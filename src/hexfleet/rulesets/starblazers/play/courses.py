"""Where a ship can end its move, and the ways out that are open to one that flees."""

from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct

from hexfleet.authoring import DIRECTIONS, Hex
from hexfleet.rulesets.starblazers.model.kit import Kit

TURNS = {"L": -1, "R": 1}
# The most turns that a fleeing ship makes in a move.
ESCAPE_TURNS = 2


class Handling(Struct):
    """What one ship can do this turn."""

    least: int
    most: int
    # The legal speed that is nearest its present one.
    speed: int
    run: int
    steers: bool
    # Hexsides that it can turn at rest.
    pivot: int
    # By speed, from `least`: the straight hexes before a turn, and the points that a turn costs.
    turning: list[tuple[int, int]]
    # For a fleeing ship, by speed from `least`: its paths, the best first. Any other must leave the map.
    escapes: list[list[str]] = []

    def at(self, speed: int) -> tuple[int, int]:
        return self.turning[speed - self.least]

    def usual_path(self, speed: int) -> str:
        """The path of a ship that is given no course."""
        return self.escapes[speed - self.least][0] if self.escapes else "F" * speed


class CourseEnd(NamedTuple):
    """Relative to the hex that the ship starts in."""

    q: int
    r: int
    facing: int
    path: str
    stresses: int
    trail: tuple[Hex, ...]


def endings(handling: Handling, facing: int, speed: int, turns: int, stresses: int) -> tuple[CourseEnd, ...]:
    """The gentlest way to each hex and facing, with at most so many turns and stress turns."""
    if not speed:
        sides = sorted(range(-min(2, handling.pivot), min(3, handling.pivot) + 1), key=abs)
        return tuple(CourseEnd(0, 0, (facing + n) % 6, "L" * -n + "R" * n, 0, ()) for n in sides)
    straight, cost = handling.at(speed)
    if handling.escapes:
        turns, stresses = ESCAPE_TURNS, 0
    # The browser's long lists are asked for once, and would take hundreds of megabytes if they were kept.
    search = _endings if stresses else _kept_endings
    found = search(facing, speed, straight, cost, min(handling.run, straight), turns * handling.steers, stresses)
    if handling.escapes:
        return tuple(end for end in found if end.path in handling.escapes[speed - handling.least])
    return found


def escape_paths(kit: Kit, at: Hex, facing: int, handling: Handling, speed: int) -> list[str]:
    """The courses with no stress turn that leave the map, or else end nearest an edge. Going straight on will also
    do, if that brings the ship nearer an edge."""
    straight, cost = handling.at(speed)
    search = (facing, speed, straight, cost, min(handling.run, straight), ESCAPE_TURNS * handling.steers, 0)
    return list(_escape_paths(kit, at, search))


# One move asks several times.
@lru_cache(maxsize=128)
def _escape_paths(kit: Kit, at: Hex, search: tuple[int, ...]) -> tuple[str, ...]:
    (q0, r0), now, speed = at, kit.to_edge(at), search[1]

    def gap(end: CourseEnd) -> int:
        """Its distance from the edge, or -1 if it leaves.

        It cannot leave in fewer hexes than it now is from the edge.
        """
        leaves = any(not kit.on_map((q0 + q, r0 + r)) for q, r in reversed(end.trail[now:]))
        return -1 if leaves else kit.to_edge((q0 + end.q, r0 + end.r))

    def merit(end: CourseEnd) -> tuple[int, int, int]:
        """Fewer asteroids, and then a heading toward the edge."""
        if gaps[end.path] < 0:
            return -1, 0, 0
        rocks, (dq, dr) = sum((q0 + q, r0 + r) in kit.asteroids for q, r in end.trail), DIRECTIONS[end.facing]
        return gaps[end.path], rocks, kit.to_edge((q0 + end.q + 3 * dq, r0 + end.r + 3 * dr))

    found = _kept_endings(*search)
    gaps = {end.path: gap(end) for end in found}
    nearest, onward = min(gaps.values()), "F" * speed
    allowed = (end for end in found if gaps[end.path] == nearest or (end.path == onward and gaps[onward] < now))
    return tuple(end.path for end in sorted(allowed, key=merit))


def _endings(
    facing: int, speed: int, straight: int, cost: int, run: int, turns: int, most: int
) -> tuple[CourseEnd, ...]:
    found: list[tuple[int, int, int, int, int, str, tuple[Hex, ...]]] = []

    def walk(
        q: int, r: int, facing: int, path: str, trail: tuple[Hex, ...], left: int, run: int, made: int, stresses: int
    ) -> None:
        dq, dr = DIRECTIONS[facing]
        while True:
            if made < turns and run and left >= cost and (stress := stresses + (run < straight)) <= most:
                for letter, side in TURNS.items():
                    walk(q, r, (facing + side) % 6, path + letter, trail, left - cost, 0, made + 1, stress)
            if not left:
                found.append((stresses, made, q, r, facing, path, trail))
                return
            q, r, path, left, run = q + dq, r + dr, path + "F", left - 1, run + 1
            trail += ((q, r),)

    walk(0, 0, facing, "", (), speed, run, 0, 0)
    best: dict[tuple[int, int, int], CourseEnd] = {}
    for stresses, _, q, r, heading, path, trail in sorted(found, key=itemgetter(0, 1)):
        if (q, r, heading) not in best:
            best[q, r, heading] = CourseEnd(q, r, heading, path, stresses, trail)
    return tuple(best.values())


_kept_endings = lru_cache(maxsize=1024)(_endings)
