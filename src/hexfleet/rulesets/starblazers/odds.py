"""Exact odds of the shots that play rolls."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce
from math import comb

from hexfleet.core.charts import Rows
from hexfleet.core.distributions import Distribution, add, branch, repeat, uniform
from hexfleet.rulesets.starblazers.battle.defence import weight
from hexfleet.rulesets.starblazers.battle.ramming import contact_faces
from hexfleet.rulesets.starblazers.battle.world import Shot, share

NOTHING: Distribution = {0: 1.0}


def hits(rolls: int, chance: int) -> Distribution:
    p = max(0, min(100, chance)) / 100
    return {n: comb(rolls, n) * p**n * (1 - p) ** (rolls - n) for n in range(rolls + 1)}


def shot_damage(shot: Shot, rolls: int) -> Distribution:
    dice = repeat(uniform(range(1, 11)), shot.dice)
    rolled = branch(hits(rolls, shot.chance), lambda n: add({n * shot.damage: 1.0}, repeat(dice, n)))
    return branch(rolled, lambda damage: {shot.scaled(damage): 1.0})


def shot_criticals(shot: Shot, each_penetration: int) -> Distribution:
    """Those that the weapon awards, apart from the ones that damage brings."""
    if not shot.percent:
        return NOTHING
    one = branch(hits(1, shot.penetration), lambda n: {shot.criticals + n * each_penetration: 1.0})
    return branch(hits(shot.rolls, shot.chance), lambda n: repeat(one, n))


def survivors(
    charts: Mapping[str, Rows], salvoes: Sequence[Shot], defence: Sequence[tuple[int, int]]
) -> dict[tuple[int, ...], float]:
    """How many of each salvo get through so many shots at each chance. Each kill is drawn by weight."""
    weights = [weight(charts, shot.cause.weapon) for shot in salvoes]
    kills = reduce(add, (hits(*volley) for volley in defence), NOTHING)
    left = {tuple(shot.rolls for shot in salvoes): 1.0}
    result: dict[tuple[int, ...], float] = defaultdict(float)

    def kill_one(counts: tuple[int, ...]) -> dict[tuple[int, ...], float]:
        whole = sum(count * each for count, each in zip(counts, weights, strict=True))
        fewer = {(*counts[:n], c - 1, *counts[n + 1 :]): c * weights[n] / whole for n, c in enumerate(counts) if c}
        return fewer or {counts: 1.0}

    for count in range(max(kills) + 1):
        for counts, p in left.items():
            result[counts] += p * kills[count]
        left = branch(left, kill_one)
    return result


def damage(charts: Mapping[str, Rows], shots: Sequence[Shot], defence: Sequence[tuple[int, int]] = ()) -> Distribution:
    """Of all the shots at one target, with its defensive fire at those that are ordnance."""
    salvoes = [shot for shot in shots if shot.ordnance]
    known = [[shot_damage(shot, n) for n in range(shot.rolls + 1)] for shot in salvoes]

    def total(states: Mapping[tuple[int, ...], float], place: int) -> Distribution:
        """States that agree on their first salvo share its convolution."""
        if place == len(salvoes):
            return {0: sum(states.values())}
        groups: dict[int, dict[tuple[int, ...], float]] = defaultdict(dict)
        for counts, p in states.items():
            groups[counts[place]][counts] = p
        return branch(dict.fromkeys(groups, 1.0), lambda n: add(known[place][n], total(groups[n], place + 1)))

    direct = (shot_damage(shot, shot.rolls) for shot in shots if not shot.ordnance)
    return reduce(add, direct, total(survivors(charts, salvoes, defence), 0))


def mixtures(shots: Sequence[Shot]) -> int:
    """The number of ways in which the ordnance among `shots` can be thinned out, which is what the odds cost."""
    return reduce(lambda product, shot: product * (shot.rolls + 1), (shot for shot in shots if shot.ordnance), 1)


def ramming(charts: Mapping[str, Rows], modifier: int, hull: int) -> Distribution:
    """The damage that a ship with `hull` boxes left does in a ramming."""
    contact = len(contact_faces(charts, modifier)) / 10
    severity = uniform(share(hull, charts["ramming_damage"].at(face)["percent_of_hull"]) for face in range(1, 11))
    return branch({True: contact, False: 1 - contact}, lambda made: severity if made else NOTHING)
