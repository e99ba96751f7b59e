"""The exact chances of one shot or one throw, which the forms, the warnings and the odds are built from."""

from functools import lru_cache
from math import comb

from hexfleet.authoring import Distribution, add, branch, in_band, mean, parse_dice, repeat, uniform
from hexfleet.rulesets.starblazers.model.world import Shot, share


def hits(rolls: int, chance: float) -> Distribution:
    """`chance` is a percentage."""
    p = max(0, min(100, chance)) / 100
    return {n: comb(rolls, n) * p**n * (1 - p) ** (rolls - n) for n in range(rolls + 1)}


@lru_cache(maxsize=64)
def thrown(text: str) -> Distribution:
    """The total of dice such as "2d10", as `charts.throw` gives it."""
    count, sides, plus = parse_dice(text) or (0, 1, 0)
    return branch(repeat(uniform(range(1, sides + 1)), count), lambda total: {max(0, total + plus): 1.0})


def on_a_die(faces: str) -> float:
    """The chance that 1d6 falls in a range such as "4-6"."""
    return sum(in_band(face, faces) for face in range(1, 7)) / 6


def shot_damage(shot: Shot, rolls: int) -> Distribution:
    """The odds of a shot's damage, if `rolls` of its rolls are made."""
    return _damage(rolls, shot.chance, shot.damage, shot.dice, shot.percent)


@lru_cache(maxsize=1024)
def _damage(rolls: int, chance: int, damage: int, dice_count: int, percent: int) -> Distribution:
    rolled = branch(hits(rolls, chance), lambda n: add({n * damage: 1.0}, thrown(f"{n * dice_count}d10")))
    return branch(rolled, lambda total: {share(total, percent): 1.0})


def mean_damage(shot: Shot) -> float:
    if shot.percent == 100:
        return shot.rolls * shot.chance * (shot.damage + 5.5 * shot.dice) / 100
    return _mean_damage(shot.rolls, shot.chance, shot.damage, shot.dice, shot.percent)


@lru_cache(maxsize=4096)
def _mean_damage(rolls: int, chance: int, damage: int, dice_count: int, percent: int) -> float:
    return mean(_damage(rolls, chance, damage, dice_count, percent))


def mean_kills(shot: Shot, craft: int) -> float:
    """The mean kills when one squadron fires at another of `craft` craft.

    Lasers are pooled, and missiles roll one by one.
    """
    if shot.cause.weapon == "L":
        return min(craft, shot.rolls * shot.chance / 100)
    return sum(min(craft, count) * p for count, p in hits(shot.rolls, shot.chance).items())
