"""Which trial battles to fight next, and when to stop. It depends on the results alone, and never on the clock."""

import math
import random
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from hexfleet.fleets.pricing.trials import TRIAL_SEATS, Strengths, Trials
from hexfleet.lab.intervals import Estimate
from hexfleet.lab.pricing.estimator import TrialPair, fit, near_pairs, rough_worth

# A wave counts toward the estimate if it was aimed within this share of the tilt from even. Further out the line bends.
NEAR = 0.75
# In pairs: the smallest wave, the fewest for a first interval, and the fewest that may end the search.
LEAST_WAVE, FIRST_INTERVAL, ENOUGH = 8, 8, 40
# A wave adds at most this share to the pairs so far, so that the search stops soon after it is precise enough.
GROWTH = 0.4
# The next guess makes the subject's side at most this many times as strong or weak as the last did.
LONGEST_STEP = 2.5

Ending = Literal["", "precise", "limit", "too high", "too low"]


class TrialOrder(Struct, frozen=True):
    """One battle to fight. The two of a pair differ only in `seat`."""

    wave: int
    seed: int
    guess: float
    tilt: float
    seat: str


class TrialResult(Struct, kw_only=True):
    strengths: Strengths
    margin: float
    # 1, 0, or a half for a draw.
    won: float
    luck: dict[str, float]
    uses: int
    chances: int


Battles = Sequence[tuple[TrialOrder, TrialResult]]


class SearchStatus(NamedTuple):
    # Until enough battles have been near even, its interval is all that the trials can measure.
    worth: Estimate
    # The pairs that the interval rests on.
    near: int
    # Empty while more battles are wanted.
    ending: Ending
    # How many more pairs that would take.
    wanted: int
    # Where the next wave is aimed. Every battle has a say in it, so a run of luck cannot hold the search in one place.
    aim: float


def pairs_of(battles: Battles) -> list[TrialPair]:
    """A battle whose twin is missing is left out, since its seat would bias it."""
    twins: dict[int, list[TrialResult]] = {}
    waves = {order.seed: order.wave for order, _ in battles}
    for order, fought in battles:
        twins.setdefault(order.seed, []).append(fought)
    return [_pair(waves[seed], *both) for seed, both in twins.items() if len(both) == 2]


def _pair(wave: int, one: TrialResult, other: TrialResult) -> TrialPair:
    luck = {name: (one.luck.get(name, 0.0) + other.luck.get(name, 0.0)) / 2 for name in one.luck | other.luck}
    return TrialPair(wave, one.strengths, (one.margin + other.margin) / 2, luck)


class PriceSearch:
    def __init__(self, trials: Trials[Any], precision: float, most_battles: int) -> None:
        """The search ends when half the interval is within `precision` of the worth, or after `most_battles`."""
        self.trials, self.precision, self.most_pairs = trials, precision, max(1, most_battles // 2)

    def standing(self, battles: Battles) -> SearchStatus:
        return self.standing_of(pairs_of(battles), len({order.seed for order, _ in battles}))

    def standing_of(self, pairs: Sequence[TrialPair], fought: int) -> SearchStatus:
        least, most, room = self.trials.least, self.trials.most, self.most_pairs - fought
        if not pairs:
            worth = Estimate(self.trials.first_guess, least, most)
            return SearchStatus(worth, 0, "" if room > 0 else "limit", min(room, 2 * ENOUGH), worth.value)
        aim = rough_worth(pairs, least, most)
        near = near_pairs(pairs, aim, NEAR * self.trials.tilt)
        if beyond := self._beyond(near, aim):
            return SearchStatus(Estimate(aim, aim, aim), len(near), beyond, 0, aim)
        worth = fit(near, aim, least, most) if len(near) >= FIRST_INTERVAL else Estimate(aim, least, most)
        if (worth.low, worth.high) == (least, most):
            worth = Estimate(aim, least, most)
        # A worth below 0 is priced at 0, so only the part of the interval above that needs to be narrow.
        width = max(worth.high, 0) - max(worth.low, 0)
        excess = width / 2 / (self.precision * max(worth.value, self.trials.small))
        if len(near) >= ENOUGH and excess <= 1:
            return SearchStatus(worth, len(near), "precise", 0, aim)
        wanted = max(ENOUGH, math.ceil(len(near) * excess**2)) - len(near) if near else 2 * ENOUGH
        return SearchStatus(worth, len(near), "" if room > 0 else "limit", min(room, max(wanted, LEAST_WAVE)), aim)

    def _beyond(self, near: Sequence[TrialPair], worth: float) -> Ending:
        """Whether the battles at an end of the range were lopsided beyond doubt."""
        if worth not in (self.trials.least, self.trials.most):
            return ""
        side = 1 if worth == self.trials.most else -1
        there = [side * pair.margin for pair in near]
        if len(there) < 2 * LEAST_WAVE or fmean(there) <= 3 * stdev(there) / math.sqrt(len(there)):
            return ""
        return "too high" if side > 0 else "too low"

    def orders(self, battles: Battles, standing: SearchStatus, wave: int, rng: random.Random) -> list[TrialOrder]:
        """The next wave. It is empty once the search has ended."""
        if standing.ending:
            return []
        guess = standing.aim
        if battles:
            last, fought = battles[-1]
            # In worths: what the side has besides the subject.
            rest = fought.strengths.fixed / fought.strengths.units
            guess = min(
                max(guess, (last.guess + rest) / LONGEST_STEP - rest), (last.guess + rest) * LONGEST_STEP - rest
            )
        pairs = min(standing.wanted, 2 * round(max(LEAST_WAVE, GROWTH * standing.near) / 2))
        seeds = [rng.getrandbits(48) for _ in range(pairs)]
        return [
            TrialOrder(wave, seed, round(guess, 3), self.trials.tilt * (-1) ** number, seat)
            for number, seed in enumerate(seeds)
            for seat in TRIAL_SEATS
        ]
