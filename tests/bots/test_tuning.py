"""Weights as data, and the tuner, on a made-up game whose best weights are known."""

import json
import random
from types import SimpleNamespace
from typing import Annotated

import pytest
from msgspec import Meta, Struct

from benchmarks import matches, tune
from hexfleet.bots.weights import load_weights, ranges, weights_file, weights_path
from hexfleet.engine.registry import get_ruleset
from hexfleet.support.errors import InputError


class Weights(Struct, frozen=True):
    caution: Annotated[float, Meta(ge=0, le=4)] = 1.0
    greed: Annotated[float, Meta(ge=-1, le=1, description="How much it wants points.")] = 0.5


def ship(folder, data):
    weights_path(folder).parent.mkdir(parents=True)
    weights_path(folder).write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())


def test_a_game_that_was_never_tuned_has_its_defaults(tmp_path):
    assert load_weights(Weights, tmp_path) == Weights(1.0, 0.5)
    assert ranges(Weights) == {"caution": (0, 4), "greed": (-1, 1)}


def test_weights_come_back_as_they_were_written(tmp_path):
    ship(tmp_path, weights_file(Weights(2.5, -0.25), "by hand"))
    assert load_weights(Weights, tmp_path) == Weights(2.5, -0.25)


def test_weights_that_are_older_than_the_code_are_brought_up_to_it(tmp_path):
    ship(tmp_path, {"version": 1, "weights": {"caution": 9, "gone": 1}})
    assert load_weights(Weights, tmp_path) == Weights(4.0, 0.5)


def test_a_later_version_is_refused(tmp_path):
    ship(tmp_path, {"version": 2, "weights": {}})
    with pytest.raises(InputError, match="Upgrade"):
        load_weights(Weights, tmp_path)


@pytest.fixture
def made_up(monkeypatch, tmp_path):
    """The challenger's share is least against a caution of 3 and a greed of -0.5. Each seed has luck of its own."""
    played = []

    def play(game):
        played.append(game)
        miss = abs(game.holder["caution"] - 3) / 8 + abs(game.holder["greed"] + 0.5) / 4
        return matches.MatchResult("drawn", miss + random.Random(game.seed).random(), 0)

    (tmp_path / "toy.py").write_text("")
    pool = SimpleNamespace(WEIGHTS=Weights(), TUNING=("duel",), __file__=tmp_path / "toy.py")
    monkeypatch.setattr(matches, "play", play)
    for name, value in {
        "FOLDER": tmp_path,
        "games_named": lambda name: [name],
        "pool_of": lambda name: pool,
        "exploiters_in": lambda name, scenario: ["statue"],
        "setting_of": lambda name, scenario: (None, None, ("Red", "Blue")),
        "get_ruleset": lambda name: SimpleNamespace(folder=tmp_path / "game"),
        "user_cache_path": lambda *_, **__: tmp_path / "cache",
    }.items():
        monkeypatch.setattr(tune, name, value)
    return SimpleNamespace(played=played, pool=pool, folder=tmp_path / "game")


def test_the_tuner_finds_the_best_weights_and_keeps_the_old_ones_as_a_rival(made_up):
    assert tune.main(["toy", "--games", "400", "--each", "2"]) == 0
    found = load_weights(Weights, made_up.folder)
    assert (found.caution, found.greed) == pytest.approx((3, -0.5), abs=0.1)
    assert tune.earlier_weights("toy") == [{"caution": 1.0, "greed": 0.5}]
    assert len(made_up.played) <= 400
    assert max(game.seed for game in made_up.played) < matches.UNSEEN_SEED
    assert {type(game.challenger) for game in made_up.played} == {str, dict}


def test_weights_that_are_no_better_are_not_written(made_up):
    made_up.pool.WEIGHTS = Weights(3.0, -0.5)
    assert not tune.tune("toy", 100, 2, 0, 1)["file"]
    assert not weights_path(made_up.folder).exists()


def test_a_longer_run_plays_no_generation_again(made_up, tmp_path):
    tuner = lambda: tune.Tuner("toy", lambda games: list(map(matches.play, games)), 0)  # noqa: E731
    whole = tuner().search(120, 2, tmp_path / "whole.json")
    tuner().search(48, 2, tmp_path / "parts.json")
    made_up.played.clear()
    assert tuner().search(120, 2, tmp_path / "parts.json") == whole
    assert len(made_up.played) == 120 - 48


def test_too_few_games_for_a_generation_are_refused(made_up, capsys):
    assert tune.main(["toy", "--games", "10"]) == 2
    assert "--games 128" in capsys.readouterr().err


@pytest.mark.parametrize("name", matches.games_named("all"))
def test_each_games_pool_is_whole(name):
    pool, path = matches.pool_of(name), weights_path(get_ruleset(name).folder)
    assert pool.EXPLOITERS and pool.LADDER and pool.UNSEEN and not set(pool.TUNING) & set(pool.UNSEEN)
    spans = ranges(type(pool.WEIGHTS))
    assert not path.exists() or json.loads(path.read_bytes())["weights"].keys() <= spans.keys()
