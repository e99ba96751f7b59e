"""Where a ship can end its move, for the browser and the captain."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hexfleet.core.hexes import DIRECTIONS, Hex
from hexfleet.rulesets.starblazers.battle.helm import TURNS, Handling


class Ending(NamedTuple):
    """Relative to the hex that the ship starts in."""

    q: int
    r: int
    facing: int
    path: str
    stresses: int
    trail: tuple[Hex, ...]


def endings(handling: Handling, facing: int, speed: int, turns: int, stresses: int) -> tuple[Ending, ...]:
    """The gentlest way to each hex and facing, with at most so many turns and stress turns."""
    if not speed:
        sides = sorted(range(-min(2, handling.pivot), min(3, handling.pivot) + 1), key=abs)
        return tuple(Ending(0, 0, (facing + n) % 6, "L" * -n + "R" * n, 0, ()) for n in sides)
    straight, cost = handling.at(speed)
    return _endings(facing, speed, straight, cost, min(handling.run, straight), turns * handling.steers, stresses)


@lru_cache(maxsize=1024)
def _endings(facing: int, speed: int, straight: int, cost: int, run: int, turns: int, most: int) -> tuple[Ending, ...]:
    def walk(so_far: Ending, left: int, run: int, turns: int) -> Iterator[Ending]:
        q, r, facing, path, stresses, trail = so_far
        dq, dr = DIRECTIONS[facing]
        while True:
            stress = stresses + (run < straight)
            if turns and run and left >= cost and stress <= most:
                for letter, side in TURNS.items():
                    turned = Ending(q, r, (facing + side) % 6, path + letter, stress, trail)
                    yield from walk(turned, left - cost, 0, turns - 1)
            if not left:
                yield Ending(q, r, facing, path, stresses, trail)
                return
            q, r, path, left, run = q + dq, r + dr, path + "F", left - 1, run + 1
            trail = (*trail, (q, r))

    best: dict[tuple[int, int, int], Ending] = {}
    found = walk(Ending(0, 0, facing, "", 0, ()), speed, run, turns)
    for ending in sorted(found, key=lambda e: (e.stresses, len(e.path) - e.path.count("F"))):
        best.setdefault((ending.q, ending.r, ending.facing), ending)
    return tuple(best.values())
