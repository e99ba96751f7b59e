"""The search and its interval, on a made-up game whose true worth is known and whose battles cost nothing."""

import math
import random
from statistics import fmean
from types import SimpleNamespace

import pytest

from hexfleet.fleets.pricing.trials import Strengths, round_by_lot
from hexfleet.lab.pricing.answer import use_of
from hexfleet.lab.pricing.search import PriceSearch, TrialOrder, TrialResult, pairs_of

TRIALS = SimpleNamespace(first_guess=1.0, least=-0.3, most=12.0, small=0.5, tilt=0.2)


def battle(order, worth, *, tell_luck=True):
    """The margin is an S-shaped curve of the edge, the seat, luck that is told and noise that is not."""
    ships, dice = random.Random(order.seed), random.Random(f"{order.seed} {order.seat}")
    fixed, count = ships.randint(6, 12), ships.randint(10, 20)
    rival = max(2, round_by_lot((fixed + count * order.guess) * math.exp(order.tilt), ships))
    # Some classes have a better seat, a steeper slope or wilder dice than others.
    seat, slope, wild = ships.gauss(0.1, 0.2), ships.uniform(0.7, 1.5), ships.choice((0.6, 1.4))
    luck, noise = dice.gauss(0, 0.25 * wild), dice.gauss(0, 0.12 * wild)
    edge = math.log(max(fixed + count * worth, 0.01) / rival)
    margin = math.tanh(slope * edge + seat * (1 if order.seat == "South" else -1) + luck + noise)
    told = {"dice": luck, "idle": dice.gauss(0, 1)} if tell_luck else {}
    return TrialResult(strengths=Strengths(fixed, count, rival), margin=margin, won=0.5, luck=told, uses=1, chances=0)


def priced(worth, seed, precision=0.06, most=2000, **more):
    search, rng, battles = PriceSearch(TRIALS, precision, most), random.Random(seed), []
    for wave in range(100):
        if not (orders := search.orders(battles, standing := search.standing(battles), wave, rng)):
            return standing, battles
        battles += [(order, battle(order, worth, **more)) for order in orders]
    raise AssertionError("The search never ended.")


def test_the_interval_covers_the_true_worth_although_the_search_chooses_when_to_stop():
    worths = [0.3, 1.0, 2.0, 4.5] * 30
    found = [priced(worth, seed)[0] for seed, worth in enumerate(worths)]
    assert {each.ending for each in found} == {"precise"}
    covered = sum(each.worth.low <= worth <= each.worth.high for each, worth in zip(found, worths, strict=True))
    # At a true 95%, 120 searches cover from 108 to 119 times, in all but one run in 200.
    assert 108 <= covered <= 119
    errors = [(each.worth.value - worth) / max(worth, 0.5) for each, worth in zip(found, worths, strict=True)]
    assert abs(fmean(errors)) < 0.01
    assert all(each.worth.high - each.worth.low <= 2 * 0.06 * max(each.worth.value, 0.5) for each in found)


def test_taking_out_the_luck_saves_battles():
    # Luck has four fifths of the variance here.
    told, untold = (len(priced(2.0, 1, precision=0.03, tell_luck=tell)[1]) for tell in (True, False))
    assert untold > 2.5 * told


@pytest.mark.parametrize(("worth", "ending", "bound"), [(60, "too high", 12), (-2, "too low", -0.3)])
def test_a_worth_past_the_range_is_given_as_a_bound(worth, ending, bound):
    standing, battles = priced(worth, 1)
    assert (standing.ending, standing.worth.value) == (ending, bound)
    assert len(battles) < 200


def test_a_search_keeps_to_its_limit_and_then_admits_how_little_it_knows():
    standing, battles = priced(2.0, 1, most=6)
    assert (len(battles), standing.ending, standing.worth.low, standing.worth.high) == (6, "limit", -0.3, 12)


def test_a_battle_whose_twin_crashed_is_left_out():
    orders = [
        TrialOrder(0, 1, 1.0, 0.2, "South"),
        TrialOrder(0, 1, 1.0, 0.2, "North"),
        TrialOrder(0, 2, 1.0, -0.2, "South"),
    ]
    battles = [(order, battle(order, 1)) for order in orders]
    (pair,) = pairs_of(battles)
    assert pair.margin == pytest.approx((battles[0][1].margin + battles[1][1].margin) / 2)


@pytest.mark.parametrize(
    ("uses", "chances", "seldom"),
    [([0] * 9 + [50], 0, True), ([0] * 7 + [1] * 3, 0, False), ([1] * 10, 25, True), ([1] * 10, 10, False)],
)
def test_what_seldom_comes_into_play_has_no_price(uses, chances, seldom):
    plain = {"strengths": Strengths(1, 1, 2), "margin": 0, "won": 0.5, "luck": {}, "chances": chances}
    assert use_of([(None, TrialResult(uses=each, **plain)) for each in uses]).too_seldom is seldom
