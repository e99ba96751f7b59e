"""What a script may pass to the public functions, and what it is told when it passes something else."""

import numpy as np
import pytest

import hexfleet
import hexfleet.rl
from hexfleet import lab
from hexfleet.rulesets.starmada import shipyard

DUEL = "starmada/duel"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hexfleet.new_game(None), "scenario must be an id"),
        (lambda: hexfleet.new_game(DUEL, seed="1"), "seed must be a whole number, not '1'"),
        (lambda: hexfleet.new_game(DUEL, seed=1.5), "seed must be a whole number, not 1.5"),
        (lambda: hexfleet.new_game(DUEL, bots=["captain"]), "bots must be a mapping of seats to bots"),
        (lambda: hexfleet.new_game(DUEL, bots={"Concord": print}), "A bot must be a name"),
        (lambda: hexfleet.new_game(DUEL, rules=["battle.turns"]), "rules must be a house-rules file"),
        (lambda: hexfleet.new_game(DUEL).view(0), "The seat must be text, such as 'Concord', not 0"),
        (lambda: hexfleet.new_game(DUEL).save(None), "name must be text or a path"),
        (lambda: hexfleet.verify(hexfleet.new_game(DUEL)), "name must be text or a path"),
        (lambda: hexfleet.ActionBuilder(None), "a seat that is waiting"),
        (lambda: hexfleet.rl.env(DUEL).action_space("Concorde"), "Did you mean 'Concord'"),
        (lambda: lab.run(DUEL, bots=2), "bots must be"),
        (lambda: lab.run(DUEL, report=True), "report must be text or a path"),
        (lambda: lab.run(DUEL, progress=True), "progress must be a function"),
        (lambda: lab.run(DUEL, fleets=["2 Maul"]), "fleets must be a mapping"),
        (lambda: lab.run(DUEL, solve=["battle.turns"]), "A rule key must be text"),
        (lambda: lab.run(DUEL, solve="battle.turns", between=4), "between must be"),
        (lambda: shipyard.totals(None), "ships must be"),
        (lambda: shipyard.parse(b"name"), "text must be text"),
    ],
)
def test_a_wrong_type_is_named(call, message):
    with pytest.raises(hexfleet.InputError, match=message):
        call()


@pytest.mark.parametrize("seed", [7.0, np.int64(7)])
def test_a_seed_that_is_whole_gives_the_same_record(seed, tmp_path):
    hexfleet.new_game(DUEL, seed=seed).save(tmp_path / "given.json")
    hexfleet.new_game(DUEL, seed=7).save(tmp_path / "plain.json")
    assert (tmp_path / "given.json").read_bytes() == (tmp_path / "plain.json").read_bytes()


def test_what_one_function_gives_another_takes():
    duel = next(scenario for scenario in hexfleet.scenarios() if scenario.id == DUEL)
    assert hexfleet.new_game(duel).seats == duel.seats
    results = lab.run(duel, games=1, rules={"battle.turns": 1}, bots=None, even=None, max_actions=None, workers=1)
    assert list(results.results[0].wins_by_bot) == ["captain"]
    fleet = shipyard.parse(shipyard.write(shipyard.Ship(name="Tug", hull=np.int64(3))))
    assert shipyard.totals(fleet.ships) == shipyard.totals(fleet)


def test_a_misspelt_kind_of_library_item_is_not_found(server):
    reply = server.api.get("/library/starmada/ship")
    assert (reply.status_code, reply.json()["detail"]) == (
        404,
        "Unknown kind of library item 'ship'. Did you mean 'ships'?",
    )


@pytest.mark.parametrize("words", [["--range", "2.5"], ["--range=2.5"]])
def test_a_fraction_is_not_rounded_to_a_whole_number(cli, words):
    done = cli("odds", "sfb", "--weapons", "photon", *words)
    assert (done.code, done.err) == (2, "hexfleet: --range takes a whole number, not 2.5.\n")


def test_a_record_never_replaces_the_rules_that_it_was_played_under(cli, tmp_path):
    (rules := tmp_path / "mine.toml").write_text("battle.turns = 1\n")
    assert "named for two purposes" in cli("play", DUEL, "--rules", rules, "--out", rules).err
    assert rules.read_text() == "battle.turns = 1\n"
    assert cli("play", DUEL, "--rules", rules, "--out", tmp_path / "game.json").code == 0
    assert "is JSON, as a game's record is" in cli("play", tmp_path / "game.json").err


def test_help_and_the_version(cli):
    assert "Usage: hexfleet play" in cli("help", "play").out
    assert cli("--version", "--json").json == {"version": cli("--version").out.strip()}
