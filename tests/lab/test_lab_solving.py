"""The search for a fair value, and the intervals under it."""

import math
import random

import pytest
from playwright.sync_api import expect
from scipy import stats

from hexfleet import lab, load
from hexfleet.lab.intervals import Estimate, Sample
from hexfleet.lab.plan.plans import BalanceSearch
from hexfleet.lab.running.solving import ROUNDS, ValueTried, conclude, next_values
from tests.lab.lab_fixtures import toss  # noqa: F401


def solved(key, between=None, **rules):
    return lab.run("toss/toss", solve=key, between=between, rules=rules, games=150, seed=2, workers=1).solution


def test_it_finds_the_value_that_the_rules_make_even(cli):
    found = solved("bonus", (-20, 60), chance=30)
    low, high = found.interval
    # North wins 30 + bonus games in 100, and 150 games place a rate within 8 points.
    assert (found.verdict, low < 20 < high, low < found.value < high) == ("even", True, True)
    assert 12 < high - low < 24
    reply = cli("lab", "toss/toss", "--solve", "chance=0..100", "--games", 60, "--seed", 1, "--workers", 1)
    assert "The match-up is even at about chance = " in reply.out
    assert "which favours South, to" in reply.out


def test_it_says_when_there_is_no_answer():
    none = solved("chance", (70, 100))
    assert (none.verdict, none.value, none.interval, none.closest) == ("none", None, None, 70)
    drawn = solved("chance", draws=100)
    assert (drawn.verdict, drawn.value, drawn.closest) == ("undecided", None, None)
    idle = solved("table", [[1], [2]], chance=90)
    assert idle.verdict == "none"
    open_ended = solved("chance", (0, 50))
    assert (open_ended.verdict, open_ended.value, open_ended.interval[1]) == ("unclear", None, None)
    assert open_ended.interval[0] < 50
    choice = solved("weather")
    assert (choice.verdict, choice.value, choice.candidates) == ("even", "fair", ["fair"])


SEARCH = BalanceSearch(key="k", values=[], seat="A", rivals=["B"])


def readings(leads):
    return [ValueTried(n, Estimate(lead, lead - 0.1, lead + 0.1), 100, 100) for n, lead in enumerate(leads)]


def test_a_jump_and_a_second_crossing_are_not_called_even():
    jump = conclude(SEARCH, readings([0.9, 0.3, -0.4]))
    assert (jump.verdict, jump.value, jump.interval, jump.closest) == ("jumps", None, (1, 2), 1)
    assert conclude(SEARCH, readings([0.5, -0.5, 0.5])).verdict == "several"
    assert conclude(SEARCH, readings([0.02, -0.03, 0.0])).interval == (None, None)


def test_the_interval_of_a_search_holds_the_true_value_at_least_95_times_in_100():
    chance, held = random.Random(1), 0
    for _ in range(200):
        truth, values, known = chance.uniform(3, 9), [0.0, 2.0, 4.0, 6.0, 8.0, 10.0, 12.0], []
        for _ in range(ROUNDS + 1):
            for value in values:
                sample, rate = Sample(), 1 / (1 + math.exp(truth - value))
                for _ in range(60):
                    sample.add(1 if chance.random() < rate else -1)
                known.append(ValueTried(value, sample.difference(), 60, 60))
            values = next_values(known)
        low, high = conclude(SEARCH, known).interval or (0, 0)
        held += low < truth < high
    assert held >= 190


def test_games_that_share_a_seed_and_agree_count_once():
    values = [random.Random(n).random() for n in range(40)]
    wins, twice, means = Sample(), Sample(), Sample()
    for seed, value in enumerate(values):
        wins.add(value < 0.3, seed)
        for _ in range(2):
            twice.add(value < 0.3, seed)
            means.add(value, seed)
    assert (twice.rate().low, twice.rate().high) == pytest.approx((wins.rate().low, wins.rate().high))
    assert (means.mean().low, means.mean().high) == pytest.approx(
        tuple(stats.ttest_1samp(values, 0).confidence_interval())
    )


def test_a_paired_difference_is_bonett_and_prices():
    sample = Sample()
    for value in [1] * 12 + [-1] * 3 + [0] * 35:
        sample.add(value)
    up, down = 13 / 52, 4 / 52
    margin = 1.959964 * math.sqrt((up + down - (up - down) ** 2) / 52)
    found = sample.difference()
    assert (found.value, found.low, found.high) == pytest.approx((9 / 50, up - down - margin, up - down + margin))


@pytest.mark.long
def test_the_page_shows_a_solution_and_the_games_that_crashed(start_server, page, monkeypatch):
    server = start_server()
    body = {"scenario": "toss/toss", "rules": {"fault": "raise"}, "solve": "chance", "between": "0..100", "seed": 2}
    run = server.api.post("/lab/runs", json=body | {"games": 40}).json()
    page.goto(f"{server.url}/lab/{run['id']}")
    expect(page.locator(".headline")).to_contain_text("even at about chance = ", timeout=120_000)
    expect(page.locator(".headline")).to_contain_text("crashed or never ended")
    expect(page.locator("#wins img")).to_have_count(2)
    with page.expect_download() as download:
        page.locator("#crashes").get_by_role("button", name="Record").first.click()
    assert load(download.value.path()).waiting == ("South",)
    monkeypatch.setattr("hexfleet.server.jobs.lab_runs.MOST_PLAYING", 0)
    assert server.api.post("/lab/runs", json=body).status_code == 429
