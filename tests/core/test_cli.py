import json
import subprocess
import sys
from pathlib import Path

import pytest

HEXFLEET = Path(sys.executable).with_name("hexfleet")
ODDS = ("odds", "frontier", "--defend", "fortress, fort", "--attack")


def test_the_installed_command_prints_one_json_object_and_loads_no_server():
    command = [sys.executable, "-X", "importtime", HEXFLEET, *ODDS, "3 battleship, 2 destroyer", "--json"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert set(json.loads(ran.stdout)) == {"attacker_wins", "survivors"}
    assert not {"litestar", "sqlalchemy", "numpy"} & {line.split("|")[-1].strip() for line in ran.stderr.splitlines()}


def test_scenarios_lists_ids_and_seats(cli):
    listed = {row["id"]: row for row in cli("scenarios", "--json").json["scenarios"]}
    assert [len(listed[f"frontier/{n}-player"]["seats"]) for n in ("two", "three", "four", "five")] == [2, 3, 4, 5]
    assert listed["frontier/two-player"]["ruleset"] == "frontier"
    assert "Empire and Rebels" in cli("scenarios").out


def test_play_repeats_with_its_seed_and_writes_a_record_that_verifies(cli, tmp_path):
    words = ("play", "frontier/two-player", "--bots", "Captain, random", "--seed", 4, "--json")
    first = cli(*words, "--out", tmp_path / "game.json").json
    assert first == cli(*words).json
    assert (first["winners"], first["ending"], first["events"]["conquered"]) == (["Imperials"], "conquest", 3)
    assert cli("verify", tmp_path / "game.json", "--json").json["actions"] == first["actions"]


def test_play_takes_house_rules_and_repeats_a_short_list_of_bots(cli, tmp_path):
    (tmp_path / "short.toml").write_text("turn_limit = 2")
    ran = cli(
        "play",
        "frontier/five-player",
        "--bots",
        "random,captain",
        "--seed",
        1,
        "--rules",
        tmp_path / "short.toml",
        "--json",
    )
    assert (ran.json["turns"], ran.json["ending"]) == (2, "turn-limit")
    assert list(ran.json["bots"].values()) == ["random", "captain", "random", "captain", "random"]


def test_odds_follow_house_rules(cli, tmp_path):
    (tmp_path / "forts.toml").write_text("units.fort.defence = 20")
    ran = cli("odds", "frontier", "--attack", "frigate", "--defend", "fort", "--rules", tmp_path / "forts.toml")
    assert "wins 7.50%" in ran.out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["paly"], "Did you mean 'play'"),
        (["play", "frontier/two-plyer"], "Did you mean 'frontier/two-player'"),
        (["play", "missing.toml"], "Cannot read missing.toml"),
        (["play", "frontier/two-player", "--bots", "captian"], "Did you mean 'captain'"),
        (["play", "frontier/two-player", "--bots", "random,random,random"], "3 bots"),
        (["play", "frontier/two-player", "--seed", "x"], "--seed"),
        (["play", "frontier/two-player", "--sede", "1"], "--seed"),
        (["play", "frontier/first-contact", "--out", "no/such/folder/x.json"], "Cannot write"),
        (["rules", "fronteir"], "Did you mean 'frontier'"),
        (["odds"], "RULESET"),
        (["odds", "frontier", "--attack", "frigate"], "--defend"),
        ([*ODDS, "3 batleship"], "--attack: Unknown unit 'batleship'. Did you mean 'Battleship'"),
        ([*ODDS, "flagship"], "Flagship"),
        ([*ODDS, "fortress"], "no attack die"),
        ([*ODDS, "201 frigates"], "limit of 200"),
        (["serve", "--port", "70000"], "--port"),
    ],
)
def test_bad_input_exits_2_with_one_clear_message(cli, words, message):
    ran = cli(*words)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err
    assert "Traceback" not in ran.err


@pytest.mark.parametrize("ruleset", ["sfb", "starblazers", "starmada"])
def test_record_sheets_never_replace_the_ship_file(cli, tmp_path, ruleset):
    source, text = tmp_path / "ship.toml", f'ruleset = "{ruleset}"\n'
    source.write_text(text, "utf-8")
    done = cli("ship", source, "--pdf", source)
    assert (done.code, "would overwrite" in done.err, source.read_text("utf-8")) == (2, True, text)
