"""Each file that a release wrote still opens whole. If one of these fails, mend the reader: the files never change."""

import json
import shutil
import tomllib
from collections import Counter
from typing import Annotated

import pytest
from msgspec import Meta, defstruct

import hexfleet
from hexfleet.bots.chance_model import ChanceModel
from hexfleet.bots.weights import load_weights, weights_path
from hexfleet.editing import drafts, house_rules, workshop
from hexfleet.engine.registry import get_ruleset
from hexfleet.formats.documents import Document
from hexfleet.lab.studies.journal import StudyJournal, StudySettings
from hexfleet.rulesets.frontier.model.starmap import read_map
from hexfleet.rulesets.sfb.tools.ship_file import read_ship_file
from hexfleet.rulesets.starblazers.ships.designs import read_designs
from hexfleet.rulesets.starmada import shipyard
from hexfleet.support.json_data import to_json_data
from tests.release.fixture_checks import each, lost, unpacked
from tests.release.make_fixtures import FIXTURES, SEAL, checksums, make
from tests.release.test_schemas import faults, published

STAMP = ("format", "version", "ruleset")


def written(path, schema):
    data = tomllib.loads(path.read_text("utf-8"))
    assert faults(published(schema), data) == []
    return {key: value for key, value in data.items() if key not in STAMP}


@each("*/game-*.json.gz")
def test_a_game_opens_where_it_stood_and_goes_on(path, tmp_path):
    file = unpacked(path, tmp_path)
    record, game = json.loads(file.read_bytes()), hexfleet.load(file)
    assert faults(published("record"), record) == []
    assert lost(record["snapshots"][-1]["state"], to_json_data(game.engine.state)) == []
    assert lost(record["header"]["rules"], dict(game.setting.rules)) == []
    public = [
        logged["event"] for entry in record["entries"] for logged in entry.get("events", []) if "to" not in logged
    ]
    assert lost(public, to_json_data([line.event for line in game.log()])) == []
    for _ in range(10):
        if not game.finished:
            game.act(game.waiting[0], game.suggest(game.waiting[0]))
    assert len(game.entries) > len(record["entries"])
    game.save(file)
    assert hexfleet.verify(file).ok


@each("*/scenario-*.toml")
def test_a_scenario_keeps_its_ships_and_house_rules_and_starts(path):
    data = written(path, f"{path.stem.split('-')[1]}-scenario")
    assert lost(data, drafts.from_file(Document.open(path), path.stem)) == []
    game = hexfleet.new_game(path, seed=1)
    assert game.waiting and lost(data.get("house_rules", {}).get("rules", {}), dict(game.setting.rules)) == []


@each("*/scenario-frontier-forces.toml")
def test_placed_forces_start_where_they_were_put(path):
    forces = hexfleet.new_game(path, seed=1).view("Imperials").world.forces
    assert lost({"imperials.cruiser": 1, "imperials.fighter": 3}, forces["Aurum Throne"]) == []
    assert forces["Nachtheim"]["goths.attack_cruiser"] == 2


@each("*/ended-*.json.gz")
def test_a_finished_game_verifies_and_keeps_its_clock_or_its_fork(path, tmp_path):
    file = unpacked(path, tmp_path)
    record = json.loads(file.read_bytes())
    assert faults(published("record"), record) == [] and hexfleet.verify(file).ok
    (game := hexfleet.load(file)).save(again := tmp_path / "again.json")
    assert game.finished and lost([record["header"], record["entries"]], _header_and_entries(again)) == []


def _header_and_entries(file):
    record = json.loads(file.read_bytes())
    return [record["header"], record["entries"]]


@each("*/post-*.txt")
def test_a_forum_post_gives_back_its_invention(path):
    _, game, kind = path.stem.split("-")
    text = path.read_text("utf-8")
    (definition,) = tomllib.loads(text.partition("[code]")[2].partition("[/code]")[0])["rules"]["invented"][
        kind
    ].values()
    (read,) = workshop.read_post(get_ruleset(game), text, path.name)
    assert lost(definition, read.definition) == []


@each("*/starmada-invented.toml")
def test_a_ship_keeps_its_invention(path):
    rules = house_rules.read_set(get_ruleset("starmada"), Document.open(path.with_name("rules-starmada-invented.toml")))
    (listed,) = shipyard.load(path, rules=rules.rules).ships
    assert lost(written(path, "starmada-ships")["ships"], [listed.ship]) == []
    assert list(listed.ship.invented) == ["Point Blank"]


@each("*/fleet-*.toml")
def test_a_fleet_file_keeps_its_name_and_its_counts(path):
    game = path.stem.partition("-")[2]
    roster = written(path, f"{game}-ships")["roster"]
    fleet = get_ruleset(game).tools()["read"]({"text": path.read_text("utf-8")})
    assert (fleet.name, {row.ship["name"]: row.count for row in fleet.ships}) == (roster["name"], roster["ships"])


@each("*/weights.json")
def test_a_bots_weights_and_its_chance_to_win_load(path, tmp_path):
    weights_path(tmp_path).parent.mkdir(parents=True)
    shutil.copy(path, weights_path(tmp_path))
    weights = json.loads(path.read_bytes())["weights"]
    kind = defstruct("Weights", [(name, Annotated[float, Meta(ge=-1e6, le=1e6)], 0.0) for name in weights])
    assert lost(weights, load_weights(kind, tmp_path)) == []
    fitted = path.with_name("win-chance.json")
    assert json.loads(ChanceModel.load(fitted).to_bytes(""))["slopes"] == json.loads(fitted.read_bytes())["slopes"]


@each("*/rules-*.toml")
def test_house_rules_keep_their_name_and_values(path):
    ruleset, data = get_ruleset(path.stem.split("-")[1]), written(path, "house-rules")
    read = house_rules.read_set(ruleset, Document.open(path))
    assert (read.name, read.notes) == (data["name"], data.get("notes", ""))
    in_force = ruleset.rules.override(read.rules)
    assert lost(data["rules"], {table: in_force.table(table) for table in data["rules"]}) == []


@each("*/sfb-ship.toml")
def test_ships_and_maps_lose_nothing(path):
    file, path = path, path.parent
    (design,) = read_ship_file(Document.open(file), get_ruleset("sfb").rules).values()
    assert lost(written(file, "sfb-ships"), design) == []
    file = path / "starblazers-ships.toml"
    assert lost(written(file, "starblazers-ships")["ships"], read_designs(Document.open(file))) == []
    file = path / "frontier-map.toml"
    assert lost(written(file, "frontier-map"), read_map(Document.open(file))) == []
    ships = written(path / "starmada-ships.toml", "starmada-ships")["ships"]
    for ship in ships:
        ship["equipment"] = [{"name": item} if isinstance(item, str) else item for item in ship.get("equipment", [])]
    for name in ("ships.toml", "drake.txt", "spreadsheet.txt"):
        assert lost(ships, [listed.ship for listed in shipyard.load(path / f"starmada-{name}").ships]) == []


@each("*/journal.jsonl")
def test_a_lab_run_resumes_from_its_journal(path, tmp_path, cli):
    _, *lines = every = list(map(json.loads, path.read_bytes().splitlines()))
    assert [fault for line in every for fault in faults(published("lab-journal"), line)] == []
    journal = shutil.copy(path, tmp_path)
    done = cli("lab", "--resume", journal, "--workers", 1, "--json")
    assert faults(published("lab-results"), done.json) == []
    wins = Counter(seat for line in lines for seat in line["outcome"].get("winners", []))
    assert +Counter(done.json["results"][0]["wins_by_seat"]) == wins
    assert (tmp_path / path.name).read_bytes() == path.read_bytes(), "Its games were played again"


@each("*/journal.jsonl")
def test_a_lab_journal_of_another_revision_reports_but_takes_no_more_games(path, tmp_path, cli, monkeypatch):
    monkeypatch.setattr(type(get_ruleset("starmada")), "revision", 99)
    resume = ("lab", "--resume", shutil.copy(path, tmp_path), "--workers", 1)
    assert cli(*resume, "--report", tmp_path / "r.html", "--json").json["results"][0]["games"] == 3
    assert "This Hexfleet has revision 99" in (tmp_path / "r.html").read_text("utf-8")
    more = cli(*resume, "--games", 4)
    assert (more.code, more.err.count("\n")) == (2, 1) and "this is revision 99" in more.err and "--games 3" in more.err
    assert (tmp_path / path.name).read_bytes() == path.read_bytes()


@each("*/study.jsonl")
def test_a_study_journal_gives_back_every_game(path, tmp_path):
    heading, *lines = every = list(map(json.loads, path.read_bytes().splitlines()))
    assert [fault for line in every for fault in faults(published("study-journal"), line)] == []
    journal = StudyJournal(shutil.copy(path, tmp_path), StudySettings(**heading["terms"]))
    assert lines
    assert [journal.get(line["trial"]) for line in lines] == [line["result"] for line in lines]


def test_a_released_set_is_never_changed(tmp_path):
    for seal in FIXTURES.glob(f"*/{SEAL}"):
        assert seal.read_text("utf-8") == checksums(seal.parent)
    (tmp_path / SEAL).touch()
    with pytest.raises(SystemExit, match="is released"):
        make(tmp_path, release=False)
    assert [path.name for path in tmp_path.iterdir()] == [SEAL]
