"""Star maps that are fair by construction: one slice of space, turned about the centre for each faction.

Every star, jump line and Fortress is made for the first slice and copied to the others, so the turn that takes one
home to the next maps the whole chart onto itself.
"""

import cmath
import math
import random
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hexfleet.core.errors import InputError
from hexfleet.rulesets.frontier.factions import FACTIONS, FactionId
from hexfleet.rulesets.frontier.starmap import StarMap, System, distances

Size = Literal["small", "medium", "large"]
# A star, by its slice and its number in the slice. The Capital is number 0.
Star = tuple[int, int]
HUB: Star = (0, -1)
SPACING = 170
ATTEMPTS = 400

_STARTS = "Al Bel Cor Dra El Fen Gal Hal Ith Jor Kes Lum Mar Nor Or Pra Quil Ras Sel Tor Ul Ves Wyn Xan Yar Zeph"
_ENDS = "ara bor cia dun eth gard ion is lux mere nox os phon rin tis une vane wick"


class Wishes(Struct, forbid_unknown_fields=True):
    factions: Annotated[list[FactionId], Meta(min_length=2, max_length=len(FACTIONS))]
    # Systems for each faction: its own, and empty ones beside them.
    homes: Annotated[int, Meta(ge=2, le=12)] = 5
    empty: Annotated[int, Meta(ge=0, le=8)] = 2
    # A large empty system in the middle.
    hub: bool = True
    seed: Annotated[int, Meta(ge=0, le=10**9)] = 0


def star_names(rng: random.Random) -> list[str]:
    names = [start + end for start in _STARTS.split() for end in _ENDS.split()]
    rng.shuffle(names)
    return names


def _turned(point: complex, turns: int, slices: int) -> complex:
    return point * cmath.rect(1, 2 * math.pi * turns / slices)


def _scatter(wishes: Wishes, rng: random.Random) -> list[complex]:
    """The first slice's stars, at least 1 from each other and from every copy."""
    slices, count = len(wishes.factions), wishes.homes + wishes.empty
    reach = 0.4 + 0.62 * math.sqrt(slices * count)
    points = [complex(reach + 0.2, 0)]
    while len(points) < count:
        point = cmath.rect(reach * math.sqrt(rng.random()), rng.uniform(-1, 1) * math.pi / slices)
        others = [_turned(p, turns, slices) for p in (*points, point) for turns in range(slices)]
        del others[-slices]
        if min(abs(point - other) for other in [*others, *[0j] * wishes.hub]) >= 1:
            points.append(point)
        else:
            reach *= 1.001
    return sorted(points, key=lambda point: abs(point - points[0]))


def _lines(places: dict[Star, complex], slices: int, rng: random.Random) -> set[frozenset[Star]]:
    """Joins stars with no third between them, so that no lines cross. Some shortcuts are left out."""

    def moved(star: Star, turns: int) -> Star:
        return star if star == HUB else ((star[0] + turns) % slices, star[1])

    lines: set[frozenset[Star]] = set()
    judged: set[frozenset[Star]] = set()
    for a in (star for star in places if star[0] == 0):
        for b in places:
            if a == b or frozenset((a, b)) in judged:
                continue
            copies = {frozenset((moved(a, turns), moved(b, turns))) for turns in range(slices)}
            judged |= copies
            here, there = places[a], places[b]
            others, length = [at for star, at in places.items() if star not in (a, b)], abs(here - there)
            if all(abs(at - (here + there) / 2) > 0.52 * length for at in others):
                shortcut = any(max(abs(at - here), abs(at - there)) < 0.99 * length for at in others)
                if not shortcut or rng.random() < 0.7:
                    lines |= copies
    return lines


def _attempt(wishes: Wishes, rng: random.Random) -> StarMap:
    slices, points = len(wishes.factions), _scatter(wishes, rng)
    # Two homes lie left and right. With more, the first is at the top.
    tilt = -1 if slices == 2 else -1j
    places = {(n, k): tilt * _turned(point, n, slices) for n in range(slices) for k, point in enumerate(points)}
    places |= {HUB: 0j} if wishes.hub else {}
    kinds: list[Size] = ["small", "medium", "medium", "large"]
    sizes: list[Size] = ["large", *(rng.choice(kinds) for _ in points[1:])]
    names = dict(zip(places, star_names(rng), strict=False))
    systems = []
    for (n, k), at in places.items():
        owned = 0 <= k < wishes.homes
        systems.append(
            System(
                name=names[n, k],
                size="large" if k < 0 else sizes[k],
                x=round(SPACING * at.real),
                y=round(SPACING * at.imag),
                faction=wishes.factions[n] if owned else None,
                capital=k == 0,
                fortress=owned and k < min(3, (wishes.homes + 1) // 2),
            )
        )
    lines = sorted(sorted(line) for line in _lines(places, slices, rng))
    return StarMap(systems, [[names[a], names[b]] for a, b in lines], f"Generated map {wishes.seed}")


def _sound(starmap: StarMap) -> bool:
    """All is joined up, a home is joined within itself, and no rival starts beside a Capital."""
    links, capital = starmap.links(), starmap.systems[0]
    home = {system.name for system in starmap.systems if system.faction == capital.faction}
    rivals = {system.name for system in starmap.systems if system.faction} - home
    inland = {name: [beside for beside in links[name] if beside in home] for name in home}
    whole = len(distances(links, capital.name)) == len(links) and len(distances(inland, capital.name)) == len(home)
    return whole and not rivals & set(links[capital.name])


def generate(wishes: Wishes) -> StarMap:
    if len(set(wishes.factions)) < len(wishes.factions):
        raise InputError("A faction can have only one home.")
    rng = random.Random(wishes.seed)
    for _ in range(ATTEMPTS):
        if _sound(starmap := _attempt(wishes, rng)):
            return starmap
    raise InputError("No such map keeps the Capitals apart. Give each faction more systems.")


def level_start(factions: list[FactionId]) -> dict[str, str]:
    """Rule values that give every faction the same ships. Of two, the one that moves second needs more to hold on."""
    ships = {f"start.{faction}": "" for faction in FACTIONS}
    return ships | ({f"start.{max(factions, key=FACTIONS.index)}": "2 cruisers"} if len(factions) == 2 else {})
