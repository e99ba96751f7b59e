"""The chance to win: its fallbacks, its fit and its checks, on games whose true chances can be worked out."""

import json
import math
import random

import pytest

import hexfleet
from hexfleet.bots.alternatives import alternatives
from hexfleet.bots.chance_model import ChanceModel
from hexfleet.bots.ladder import in_order
from hexfleet.bots.win_chance import fitted_model, model_path, shares_of, win_chances
from hexfleet.engine.contract import Result
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine
from hexfleet.engine.registry import rulesets
from hexfleet.lab.chance.calibration import Forecast, brier, tenths
from hexfleet.lab.chance.fitting import TrainingExample, fit_model
from tests.core.sealed_bids import SEATS, Bid


def after(ruleset, *bids):
    """Sealed Bids is the best of three, and North wins a tie: so between random bids it takes 55% of the rounds."""
    engine = Engine.start(ruleset, None, SEATS, SeededDice(0))
    for north, south in bids:
        engine.act("North", Bid(1000 + north))
        engine.act("South", Bid(1000 + south))
    return engine


@pytest.fixture
def scored(sealed_bids, tmp_path):
    sealed_bids.scores = lambda kit, state: {seat: state.world.scores.get(seat, 0) for seat in SEATS}
    sealed_bids.folder = tmp_path
    return sealed_bids


def test_the_bots_are_listed_from_the_weakest_up_and_then_a_users_own():
    names = ["mine", "admiral", "captain", "random", "ensign", "also-mine", "lieutenant"]
    assert in_order(names) == ["random", "ensign", "lieutenant", "captain", "admiral", "mine", "also-mine"]


@pytest.mark.parametrize(("winners", "shares"), [(("A",), [1, 0, 0]), (("A", "C"), [0.5, 0, 0.5]), ((), [0.5, 0.5, 0])])
def test_a_joint_win_is_split_and_so_is_a_draw_among_those_still_standing(winners, shares):
    assert list(shares_of(Result(winners, "any"), ["A", "B"], "ABC").values()) == shares


def test_a_finished_game_is_certain(sealed_bids):
    assert win_chances(sealed_bids, None, after(sealed_bids, (1, 2), (1, 2), (2, 1)).state) == {"North": 0, "South": 1}


def test_a_ruleset_that_offers_nothing_is_played_out_by_its_captains(sealed_bids):
    state = after(sealed_bids, (1, 2), (1, 2)).state
    # South has won all 24 games, which are counted with one draw.
    assert win_chances(sealed_bids, None, state) == pytest.approx({"North": 0.02, "South": 0.98})
    assert (state.turn, state.result) == (3, None)


def test_with_no_fit_the_scores_decide(scored):
    # South has 1 of 1 + 1 points, at 2 in log-odds for them all.
    assert win_chances(scored, None, after(scored, (1, 2)).state)["South"] == pytest.approx(1 / (1 + math.exp(-1)))


def test_one_command_fits_a_ruleset_that_has_only_scores(scored, cli):
    ran = cli("fit", "bids", "--games", 300, "--workers", 1, "--json")
    assert (ran.code, ran.json["games"], ran.json["file"]) == (0, 300, str(model_path(scored.folder)))
    # After one round won, the other seat needs both that are left: about one chance in four.
    assert win_chances(scored, None, after(scored, (1, 2)).state)["South"] == pytest.approx(0.75, abs=0.08)
    assert win_chances(scored, None, after(scored, (1, 2), (1, 2)).state)["South"] > 0.9
    kept = model_path(scored.folder).read_bytes()
    again = cli("fit", "bids", "--games", 12)
    assert (again.code, "--force" in again.err, model_path(scored.folder).read_bytes()) == (2, True, kept)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["bids", "--games", 3], "--games must be from 12"),
        (["bids", "--workers", 0], "--workers must be"),
        (["bids", "--scenario", "starmada/duel"], "is not one of Sealed Bids"),
        (["bids", "--games", 12, "--workers", 1], "no features and no scores"),
        (["bdis"], "bids"),
    ],
)
def test_a_fit_that_cannot_be_made_says_why(sealed_bids, cli, tmp_path, words, said):
    ran = cli("fit", *words, "--out", tmp_path / "fit.json")
    assert (ran.code, said in ran.err, (tmp_path / "fit.json").exists()) == (2, True, False), ran.err


def test_the_fit_learns_that_ships_count_early_and_points_late_with_any_number_of_seats(tmp_path):
    def truth(features):
        odds = {s: math.exp(2 * (f["ships"] if f["early"] else f["points"])) for s, f in features.items()}
        return {seat: each / sum(odds.values()) for seat, each in odds.items()}

    rng, examples = random.Random(0), []
    for group in range(600):
        early = group % 2
        seats = "ABCDEF"[: rng.randint(2, 6)]
        features = {seat: {"ships": rng.gauss(0, 1), "points": rng.gauss(0, 1), "early": early} for seat in seats}
        examples.append(TrainingExample(group, features, truth(features)))
    (tmp_path / "fit.json").write_bytes(fit_model(examples[:500]).to_bytes("a test"))
    model = ChanceModel.load(tmp_path / "fit.json")
    for each in examples[500:]:
        assert model.chances(each.features) == pytest.approx(each.shares, abs=0.05)


def test_the_brier_score_and_the_tenths_by_hand():
    sure = {"A": 0.75, "B": 0.25}
    forecasts = [Forecast(1, sure, {"A": 1, "B": 0}), Forecast(2, sure, {"A": 0, "B": 1})]
    assert brier(forecasts) == (0.25**2 + 0.75**2) / 2
    found = [(each.low, each.forecasts, each.forecast, each.happened) for each in tenths(forecasts)]
    assert found == [(0.2, 2, 0.25, 0.5), (0.7, 2, 0.75, 0.5)]
    # The same game counted ten times is no surer.
    assert tenths(forecasts * 10)[0].error == pytest.approx(tenths(forecasts)[0].error) == math.sqrt(0.5) / 2


def test_the_alternatives_are_legal_and_different():
    game = hexfleet.new_game("starmada/duel", seed=0)
    setting, seat = game.setting, game.seats[0]
    found = alternatives(setting.ruleset, setting.kit, game.engine.decision(seat), game.view(seat), 0, budget=40)
    assert len(found) > 1 and all(found.count(action) == 1 for action in found)
    for action in found:
        game.engine.check(seat, action)


@pytest.mark.parametrize("ruleset", rulesets(), ids=lambda ruleset: ruleset.id)
def test_each_games_fit_knows_its_features(ruleset):
    game = hexfleet.new_game(next(iter(ruleset.scenarios)), seed=0)
    kit, state = game.setting.kit, game.engine.state
    if model := fitted_model(ruleset.folder):
        assert {name for own in ruleset.features(kit, state).values() for name in own} <= set(model.names)
        assert json.loads(model_path(ruleset.folder).read_bytes())["method"]
        chances = win_chances(ruleset, kit, state).values()
        assert sum(chances) == pytest.approx(1) and min(chances) > 0.02
