"""The review of a game whose chances are known by hand. See doors.py."""

import json

import msgspec
import pytest

import hexfleet
from hexfleet.review import reviewer
from hexfleet.review.chances import ChanceAccount
from hexfleet.review.finished_game import FinishedGame
from hexfleet.review.judging import judge
from hexfleet.review.puzzle import score_attempt
from hexfleet.review.reviewer import Reviewer, ReviewProgress
from hexfleet.review.wording import reason
from tests.review.doors import Choose, played

pytestmark = pytest.mark.usefixtures("doors")


def review(game, **how):
    return Reviewer(FinishedGame.of(game), **how).finish()


@pytest.mark.parametrize(
    ("door", "way", "roll", "decisions", "dice"),
    [("left", "careful", 1, 1 / 3, -5 / 6), ("left", "rash", 6, -1 / 3, 5 / 6), ("right", "careful", 4, -1 / 2, 0)],
)
def test_a_swing_is_split_between_the_decision_and_the_die(door, way, roll, decisions, dice):
    found = review(played("left", door, way, roll))
    seeker, hider = found.accounts["Seeker"], found.accounts["Hider"]
    assert (seeker.start, seeker.decisions, seeker.dice) == pytest.approx((0.5, decisions, dice))
    assert (hider.decisions, hider.dice) == pytest.approx((-decisions, -dice))
    assert seeker.result == (way == "rash")


def test_a_bad_order_is_a_blunder_even_when_it_wins():
    (moment,) = review(played("left", "left", "rash", 6)).moments
    assert (moment.seat, moment.entry, moment.grade) == ("Seeker", 2, "blunder")
    assert moment.loss == pytest.approx(1 / 3, abs=moment.noise) and moment.loss > moment.noise
    assert (moment.played["way"], moment.better["way"], moment.warnings) == ("rash", "careful", ["That needs a 6."])
    assert [(each.subject, each.played.text, each.better.text) for each in moment.differences] == [
        ("Way", "rash", "careful")
    ]
    assert moment.reason.startswith("With the better order, on average by the next turn, Seeker would have a score of")


def test_a_blunder_is_not_missed_because_the_first_futures_happen_to_agree():
    game = played("left", "left", "hopeless", 6)
    before = game.setting.engine_at(game.states[1])
    asked = (before.view("Seeker"), before.decision("Seeker"), Choose("left", "hopeless"))
    # The entry's number seeds the futures. The captain's order loses all of the first eight once in 75 times.
    assert sum(bool(judge(game.setting, entry, *asked).moment) for entry in range(40)) >= 37


def test_equal_orders_are_seldom_told_apart_by_chance():
    game = played("left", "right", "steady", 6)
    before = game.setting.engine_at(game.states[1])
    asked = (before.view("Seeker"), before.decision("Seeker"), Choose("right", "steady"))
    assert sum(bool(judge(game.setting, entry, *asked).moment) for entry in range(100)) <= 1


def test_a_decision_is_judged_alike_whatever_was_hidden_and_however_the_die_fell():
    games = [played(hidden, "left", "rash", roll) for hidden, roll in (("left", 6), ("left", 2), ("right", 6))]
    first, *others = (review(game).moments for game in games)
    assert first and others == [first, first]


@pytest.mark.parametrize(("door", "way"), [("right", "careful"), ("left", "steady"), ("right", "steady")])
@pytest.mark.parametrize("effort", [1, 3])
def test_an_order_as_good_as_any_is_no_mistake_though_it_lost(door, way, effort):
    found = review(played("left", door, way, 6), effort=effort)
    assert (found.moments, found.judged, found.accounts["Seeker"].result) == ([], 2, 0)


@pytest.mark.parametrize(
    ("action", "verdict", "chance"),
    [
        (Choose("left", "careful"), "solved", 5 / 12),
        (Choose("left", "rash"), "same", 1 / 12),
        (Choose("right", "rash"), "same", 1 / 12),
        (Choose("right", "steady"), "solved", 5 / 12),
    ],
)
def test_an_order_that_is_tried_again_is_scored_in_the_same_futures(action, verdict, chance):
    game = played("left", "left", "rash", 1)
    (moment,), before = review(game).moments, game.setting.engine_at(game.states[1])
    attempt = score_attempt(game.setting, before.view("Seeker"), before.decision("Seeker"), moment, action)
    assert (attempt.verdict, attempt.chance) == (verdict, pytest.approx(chance, abs=0.16))
    assert (attempt.played_chance, attempt.better_chance) == (moment.played_chance, moment.better_chance)


def test_a_review_that_is_stored_after_every_task_comes_out_the_same(monkeypatch):
    monkeypatch.setattr(reviewer, "ENTRIES_A_TASK", 1)
    monkeypatch.setattr(reviewer, "DECISIONS_A_TASK", 1)
    game, progress, shares = FinishedGame.of(played("left", "left", "rash", 1)), None, []
    while task := (each := Reviewer(game, progress)).next_task():
        each.take(task.run(game.setting))
        progress = msgspec.json.decode(msgspec.json.encode(each.progress), type=ReviewProgress)
        shares.append(progress.share)
    assert len(shares) == 5 and shares == sorted(set(shares)) and shares[-1] == 1
    monkeypatch.setattr(reviewer, "ENTRIES_A_TASK", 25)
    assert reviewer.review_of(progress) == Reviewer(game).finish()


def test_when_the_work_runs_out_a_persons_decisions_have_come_first_and_it_says_so(monkeypatch):
    monkeypatch.setattr(reviewer, "WORK_A_GAME", 1)
    monkeypatch.setattr(reviewer, "WORK_A_TASK", 1)
    game = played("left", "left", "rash", 1)
    game.bots["Hider"] = "captain"
    found = review(game)
    assert ([each.seat for each in found.moments], found.judged, found.decisions) == (["Seeker"], 1, 2)
    assert "1 of its 2 decisions were looked at" in found.notes[0]


def test_a_captain_that_fails_costs_only_its_decisions(doors, monkeypatch):
    monkeypatch.setattr(doors, "bots", lambda: {"captain": lambda kit, rng: 1 / 0})
    found = review(played("left", "left", "rash", 1))
    assert (found.done, found.judged, len(found.chances)) == (True, 0, 3)
    assert found.notes == ["The search failed on 2 of the decisions, which were not judged."]


def test_a_concession_is_a_decision_and_leaves_no_chance():
    game = hexfleet.new_game("doors/two", seed=1)
    game.concede("Hider")
    assert review(game).accounts["Hider"] == ChanceAccount(0.5, -0.5, 0, 0)


def test_a_reason_tells_only_of_figures_that_clearly_differ():
    def futures(dealt, taken, ships):
        keys = ((True, "damage dealt"), (True, "damage taken"), (False, "ships left"))
        return [dict(zip(keys, each, strict=True)) for each in zip(dealt, taken, ships, strict=True)]

    better = futures([14, 15, 13, 14], [9, 9, 9, 9], [0, 1, 1, 1])
    old = futures([3, 3, 3, 3], [4, 4, 5, 3], [1, 1, 1, 1])
    assert reason("Blue", 1, better, old, "it") == (
        "With it, on average by the next turn, Blue would deal 14 damage instead of 3. "
        "The price is that Blue would take 9 damage instead of 4."
    )


def test_the_command(cli, tmp_path):
    played("left", "left", "rash", 1).save(path := tmp_path / "game.json")
    found = cli("review", path, "--json").json
    assert [(each["entry"], each["turn"], each["seats"]["Seeker"]) for each in found["chances"]] == [
        (0, 1, 0.5),
        (1, 1, 0.5),
        (2, 1, 0),
    ]
    assert {"seat", "entry", "loss", "played", "better"} <= found["moments"][0].keys()
    assert "Blunder by Seeker in turn 1 (entry 2)" in cli("review", path).out
    assert cli("review", path, "--seat", "hider", "--json").json["moments"] == []
    for flags, words in ((["--seat", "Nobody"], "Nobody"), (["--effort", "0"], "from 1 to 20")):
        refused = cli("review", path, *flags)
        assert refused.code == 2 and words in refused.err


def test_an_altered_or_unfinished_record_is_refused_with_the_reason(cli, tmp_path):
    played("left", "left", "rash", 1).save(altered := tmp_path / "altered.json")
    record = json.loads(altered.read_text("utf-8"))
    record["entries"][2]["action"]["way"] = "careful"
    altered.write_text(json.dumps(record), "utf-8")
    hexfleet.new_game("doors/two", seed=1).save(unfinished := tmp_path / "unfinished.json")
    for path, words in ((altered, "altered: entry 2 does not match"), (unfinished, "unfinished: it stops in turn 1")):
        refused = cli("review", path, "--json")
        assert refused.code == 2 and words in refused.json["error"]


def test_a_record_of_earlier_rules_is_reviewed_as_far_as_it_still_replays(doors, cli, tmp_path, monkeypatch):
    played("left", "left", "rash", 6).save(path := tmp_path / "game.json")
    monkeypatch.setattr(doors, "revision", 2)
    assert len(cli("review", path, "--json").json["moments"]) == 1
    monkeypatch.setattr("tests.review.doors.DOORS", ("middle",))
    found = cli("review", path, "--json").json
    assert [each["entry"] for each in found["chances"]] == [0, 2] and found["moments"] == []
    assert found["notes"][0].startswith("Only 2 of this game's 3 positions are known")
