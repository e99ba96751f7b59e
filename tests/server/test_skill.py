"""Ratings, against the published update worked by hand, and the bots' marks against their measured shares."""

import json
import math
import re
from pathlib import Path

import pytest

from hexfleet.engine.registry import rulesets
from hexfleet.server.contests.skill import SkillEstimate, bot_marks, marks_from, rated


def test_a_win_between_newcomers_moves_each_by_the_bradley_terry_update():
    variance = (25 / 3) ** 2 + (25 / 300) ** 2
    step = variance / math.sqrt(2 * variance + 2 * (25 / 6) ** 2) / 2
    winner, loser = rated([SkillEstimate(), SkillEstimate()], [True, False])
    assert (winner.mu, loser.mu) == pytest.approx((25 + step, 25 - step))
    assert winner.sigma == loser.sigma < 25 / 3
    assert (SkillEstimate().rating, winner.rating, loser.rating) == (1500, 1578, 1422)


def test_a_draw_brings_two_ratings_nearer():
    high, low = rated([SkillEstimate(30, 4), SkillEstimate(20, 4)], [False, False])
    assert 25 < high.mu < 30
    assert low.mu - 20 == pytest.approx(30 - high.mu)


def test_marks_are_as_far_apart_as_the_shares_say():
    # Odds of ten to one are 400 points, and three to one are 400 times log 3.
    marks = marks_from({"lieutenant": 10 / 11, "captain": 0.75, "admiral": 0.5})
    assert {bot: mark.rating for bot, mark in marks.items()} == {
        "ensign": 1100, "lieutenant": 1500, "captain": 1691, "admiral": 1691,
    }  # fmt: skip


def test_a_player_who_does_as_well_as_the_captain_comes_to_its_mark():
    marks, skill = marks_from({"captain": 0.75}), SkillEstimate()
    for game in range(400):
        won = game % 4 != 2
        skill = rated([skill, marks["lieutenant"]], [won, not won])[0]
    assert skill.rating == pytest.approx(marks["captain"].rating, abs=15)


def test_every_shipped_game_has_rising_marks_for_its_four_measured_rungs():
    for ruleset in rulesets():
        marks = bot_marks(ruleset)
        assert list(marks) == ["ensign", "lieutenant", "captain", "admiral"]
        assert sorted(marks.values()) == list(marks.values())


def test_the_manual_gives_the_marks_that_are_used():
    manual = (Path(__file__).parents[2] / "docs" / "bot-benchmarks.md").read_text("utf-8")
    for ruleset in rulesets():
        assert " | ".join(str(mark.rating) for mark in bot_marks(ruleset).values()) in manual


def test_the_marks_come_from_the_ladder_that_was_measured():
    manual = (Path(__file__).parents[2] / "docs" / "bot-benchmarks.md").read_text("utf-8")
    for ruleset in rulesets():
        row = next(line for line in manual.splitlines() if line.startswith(f"| `{ruleset.id}/"))
        shares = json.loads((ruleset.folder / "data" / "bots" / "rung_shares.json").read_bytes())["shares"]
        assert [int(share) / 100 for share in re.findall(r"(\d+)%", row)] == list(shares.values())
