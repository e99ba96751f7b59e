"""Exact odds of many shots at one target, under defensive fire.

A defensive hit destroys one item, drawn by weight from all the ordnance aimed at the group. Items of one weight are
alike to it, so the draw is followed weight by weight, and the kills within a weight are then shared out evenly.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import comb, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexfleet.authoring import Distribution, Rows, branch, repeat
from hexfleet.rulesets.starblazers.model.world import Shot
from hexfleet.rulesets.starblazers.play.chances import hits, shot_damage
from hexfleet.rulesets.starblazers.play.defence import weight

Array = NDArray[Any]
NOTHING: Distribution = {0: 1.0}


def shot_criticals(shot: Shot, each_penetration: int) -> Distribution:
    """The odds of the criticals that the weapon awards, apart from those that damage brings."""
    if not shot.percent:
        return NOTHING
    one = branch(hits(1, shot.penetration), lambda n: {shot.criticals + n * each_penetration: 1.0})
    return branch(hits(shot.rolls, shot.chance), lambda n: repeat(one, n))


def most_damage(shot: Shot) -> int:
    return shot.scaled(shot.rolls * (shot.damage + 10 * shot.dice))


class DefenceScreen:
    """All the ordnance that is aimed at ships which defend one another, and their volleys as (shots, chance)."""

    def __init__(self, charts: Mapping[str, Rows], salvoes: Sequence[Shot], volleys: Sequence[tuple[int, int]]) -> None:
        self._salvoes = [(weight(charts, shot.cause.weapon), shot) for shot in salvoes]
        self._volleys = [(shots, chance) for shots, chance in volleys if shots and chance]
        items: Counter[int] = Counter()
        for each, shot in self._salvoes:
            items[each] += shot.rolls
        # The most numerous comes last, since it is summed over first.
        self._items = dict(sorted(items.items(), key=lambda pair: pair[1]))
        self.shots = sum(shots for shots, _ in self._volleys)
        self._shape = [min(number, self.shots) + 1 for number in self._items.values()]
        self._kills: Array | None = None

    def cost(self, target: str, cap: int) -> int:
        """Roughly the nanoseconds that `damage` will take. Memory is charged too, at a hundred for each number."""
        aimed = [(each, shot) for each, shot in self._salvoes if shot.target == target]
        if not aimed:
            return 0
        states, length = prod(self._shape), 1
        cost = 150 * states * len(self._shape) if self._kills is None else 0
        for of_weight, kills in reversed([*zip(self._items, self._shape, strict=True)]):
            shots = [shot for each, shot in aimed if each == of_weight]
            own = min(cap, sum(map(most_damage, shots))) + 1
            cost += sum((shot.rolls + 1) ** 2 * (kills * own + 3000) for shot in shots)
            amounts = min(own, prod(shot.rolls + 1 for shot in shots))
            cost += states * (own if length == 1 else amounts * length) // 2
            states, length = states // kills, min(cap + 1, length + own)
            cost += 100 * states * length
        return cost

    def damage(self, target: str, cap: int) -> Array:
        """The chance of each amount of damage to one ship. All from `cap` up count as `cap`."""
        if not any(shot.target == target for _, shot in self._salvoes):
            return np.ones(1)
        if self._kills is None:
            self._kills = self._kills_by_weight()
        *others, last = (self._by_kills(each, target, cap) for each in self._items)
        total = self._kills @ last
        for table in reversed(others):
            summed = np.zeros((*total.shape[:-2], total.shape[-1] + table.shape[1] - 1))
            for amount in np.flatnonzero(table.any(axis=0)):
                summed[..., amount : amount + total.shape[-1]] += table[:, amount] @ total
            total = _capped(summed, cap)
        return total

    def _kills_by_weight(self) -> Array:
        """The chance of each count of kills, with an axis for each weight."""
        whole, scored = sum(self._items.values()), np.ones(1)
        for volley in self._volleys:
            scored = _capped(np.convolve(scored, list(hits(*volley).values())), whole)
        killed = np.indices(self._shape, dtype=np.int32).reshape(len(self._shape), -1)
        weights, items = np.array([[*self._items]]).T, np.array([[*self._items.values()]]).T
        count, strides = killed.sum(axis=0), [prod(self._shape[n + 1 :]) for n in range(len(self._shape))]
        by_count = np.split(np.argsort(count, kind="stable"), np.cumsum(np.bincount(count)))
        # The chance that the draw passes through each state, if there are hits enough.
        passed, chances = np.zeros(count.size), np.zeros(count.size)
        passed[0] = 1
        for kills, (states, p) in enumerate(zip(by_count, scored, strict=False)):
            chances[states] = p * passed[states]
            if kills + 1 < len(scored):
                flying = weights * (items - killed[:, states])
                for drawn, stride in zip(flying / flying.sum(axis=0), strides, strict=True):
                    passed[states[drawn > 0] + stride] += (passed[states] * drawn)[drawn > 0]
        return chances.reshape(self._shape)

    def _by_kills(self, of_weight: int, target: str, cap: int) -> Array:
        """The damage that the ordnance of one weight does to the target, in a row for each count of kills among it."""
        aimed = [shot for each, shot in self._salvoes if each == of_weight and shot.target == target]
        items = self._items[of_weight] - sum(shot.rolls for shot in aimed)
        table = np.ones((min(items, self.shots) + 1, 1))
        for shot in aimed:
            items += shot.rolls
            kills = np.arange(min(items, self.shots) + 1)
            grown = np.zeros((len(kills), table.shape[1] + min(cap, most_damage(shot))))
            for lost in range(min(shot.rolls, self.shots) + 1):
                # The chance that just `lost` of the kills fall on this salvo.
                share = np.full(len(kills), float(comb(shot.rolls, lost)))
                for n in range(shot.rolls):
                    share *= np.maximum(0, kills - n if n < lost else items - kills - (n - lost)) / (items - n)
                rows = min(len(table), len(kills) - lost)
                weighted = share[lost : lost + rows, None] * table[:rows]
                for amount, p in shot_damage(shot, shot.rolls - lost).items():
                    start = min(amount, cap)
                    grown[lost : lost + rows, start : start + table.shape[1]] += p * weighted
            table = _capped(grown, cap)
        return table


def _capped(chances: Array, cap: int) -> Array:
    if chances.shape[-1] > cap + 1:
        chances[..., cap] += chances[..., cap + 1 :].sum(axis=-1)
    return chances[..., : cap + 1]


def total_damage(ordnance: Array, others: Sequence[Mapping[int, float]], cap: int) -> Distribution:
    """The odds of the ordnance's damage with that of other weapons added, each rolled by itself."""
    total = ordnance
    for other in others:
        summed = np.zeros(len(total) + min(cap, max(other)))
        for amount, p in other.items():
            summed[min(amount, cap) :][: len(total)] += p * total
        total = _capped(summed, cap)
    return {int(amount): float(total[amount]) for amount in np.flatnonzero(total)}


def damage(charts: Mapping[str, Rows], shots: Sequence[Shot], defence: Sequence[tuple[int, int]] = ()) -> Distribution:
    """Of shots at one ship, with its defensive fire at those that are ordnance."""
    cap = sum(map(most_damage, shots))
    screen = DefenceScreen(charts, [shot for shot in shots if shot.ordnance], defence)
    direct = [shot_damage(shot, shot.rolls) for shot in shots if not shot.ordnance]
    return total_damage(screen.damage(shots[0].target if shots else "", cap), direct, cap)
