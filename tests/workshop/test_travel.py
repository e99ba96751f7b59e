"""An invention goes wherever rule values go, and a game keeps the one that it started with."""

import json
import tomllib
from pathlib import Path

import pytest

import hexfleet
from hexfleet import lab
from hexfleet.editing import drafts, workshop
from hexfleet.editing.inventions import inventions_of_game
from hexfleet.engine.registry import get_ruleset
from hexfleet.fleets.hulls import battle_system
from hexfleet.fleets.survivors import with_survivors
from hexfleet.fleets.tour import squadron
from hexfleet.fleets.tour.offers import mission_scenario, new_tour
from hexfleet.fleets.tour.own_designs import with_own_designs
from hexfleet.formats import toml_writer
from hexfleet.games.game import sub_game_setting
from hexfleet.server.play.survivors import next_battle_draft
from tests.campaign.test_battles import flashpoint, in_battle, units
from tests.workshop.examples import BRAWLER, EACH_KIND, KEY, POINT_BLANK, RULES_FILE, SHIP_FILE

FLEET = {"name": "Mine", "ships": [{"ship": BRAWLER}]}
DUEL = next(iter(get_ruleset("starmada").scenarios.values()))


def trial_of(game, kind, definition):
    """The scenario, its inventions, and the designs of its ship that has one."""
    ruleset = get_ruleset(game)
    scenario = drafts.read_draft(workshop.trial(ruleset, workshop.InventionDraft(kind=kind, definition=definition))[0])
    fleet = ruleset.fleets(scenario, ruleset.rules_for(scenario))[scenario.seats[0]]
    return scenario, scenario.house_rules.rules, fleet[0].designs


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text(RULES_FILE, "utf-8")
    Path("brawler.toml").write_text(SHIP_FILE, "utf-8")


def test_a_game_keeps_its_invention_when_the_set_is_changed_and_deleted(server):
    route = "/library/starmada/house-rules"
    item = server.api.post(route, json={"body": {"name": "Frozen", "rules": {KEY: POINT_BLANK}}}).json()
    body = {"scenario": DUEL.id, "extras": {"fleets": {DUEL.seats[0]: FLEET}}}
    assert "Point Blank" in server.api.post("/preview", json=body).json()["problem"]
    body["house_rules_id"] = item["id"]
    preview = server.api.post("/preview", json=body).json()
    assert (preview["problem"], [each["name"] for each in preview["inventions"]]) == ("", ["Point Blank"])
    game = server.api.post("/games", json=body).json()["id"]

    dearer = {"name": "Frozen", "rules": {KEY: POINT_BLANK | {"factor": 9}}}
    assert server.api.put(f"{route}/{item['id']}", json={"revision": 1, "body": dearer}).status_code == 200
    assert server.api.delete(f"{route}/{item['id']}").status_code == 204
    assert [each["definition"] for each in server.api.get(f"/games/{game}/inventions").json()] == [POINT_BLANK]


def test_a_scenario_file_carries_it_into_a_record_and_on_to_the_next_battle(server, cli, files):
    attempt = {"kind": "ability", "definition": POINT_BLANK}
    draft = server.api.post("/rulesets/starmada/workshop/trial", json=attempt).json()["scenario"]
    draft["rules"]["battle.turns"] = 1
    Path("trial.toml").write_bytes(server.api.post("/builder/export", json={"draft": draft}).content)
    assert (done := cli("play", "trial.toml", "--seed", 1, "--out", "game.json")).code == 0, done.err
    assert json.loads(Path("game.json").read_text("utf-8"))["header"]["rules"][KEY] == POINT_BLANK
    assert cli("verify", "game.json").code == 0
    assert hexfleet.new_game(with_survivors(DUEL.id, hexfleet.load("game.json"))).setting.rules[KEY] == POINT_BLANK
    assert next_battle_draft(hexfleet.load("game.json"))["house_rules"]["rules"] == {KEY: POINT_BLANK}


def test_the_lab_plays_it_and_its_journal_needs_no_other_file(cli, files):
    words = ["lab", DUEL.id, "--fleet", f"{DUEL.seats[0]}=brawler.toml", "--games", 2, "--workers", 1]
    assert (refused := cli(*words)).code == 2
    assert "Point Blank" in refused.err
    first = cli(*words, "--rules", "mine.toml", "--journal", "run.jsonl", "--report", "run.html", "--json")
    assert first.code == 0, first.err
    assert first.json["house_rules"] == {KEY: POINT_BLANK}
    assert "Invented rules: Point Blank." in Path("run.html").read_text("utf-8")
    Path("mine.toml").unlink()
    again = cli("lab", "--resume", "run.jsonl", "--workers", 1, "--json")
    assert again.code == 0, again.err
    assert again.json["house_rules"] == {KEY: POINT_BLANK}


def test_play_and_the_lab_warn_of_an_unmarked_name_that_is_not_in_force(cli, files):
    unmarked = SHIP_FILE.replace('invented = ["Point Blank"]', "")
    Path("brawler.toml").write_text(unmarked, "utf-8")
    scenario = trial_of("starmada", "ability", POINT_BLANK)[0]
    draft = drafts.to_draft(scenario, {})
    del draft["house_rules"], draft["designs"][0]["invented"]
    Path("trial.toml").write_text(toml_writer.dumps(draft | {"rules": {"battle.turns": 1}}), "utf-8")
    in_lab = ["lab", DUEL.id, "--fleet", f"{DUEL.seats[0]}=brawler.toml", "--games", 1, "--workers", 1]
    for words in (["play", "trial.toml", "--json"], in_lab):
        warned, ruled = cli(*words), cli(*words, "--rules", "mine.toml")
        assert (warned.code, ruled.code) == (0, 0), warned.err
        assert "has Point Blank, which these rules do not know" in warned.err and "--rules" in warned.err
        assert "Point Blank" not in ruled.err


def test_the_labs_page_and_function_warn_of_an_unmarked_name_too(server, caplog, tmp_path):
    draft = drafts.to_draft(trial_of("starmada", "ability", POINT_BLANK)[0], {})
    del draft["house_rules"], draft["designs"][0]["invented"]
    draft["rules"] = {"battle.turns": 1}
    (file := tmp_path / "trial.toml").write_text(toml_writer.dumps(draft), "utf-8")
    results = lab.run(file, games=1, workers=1, bots="random", report=tmp_path / "report.html")
    [warning] = results.warnings
    assert "has Point Blank, which these rules do not know" in warning
    assert caplog.messages.count(warning) == 1 and warning in (tmp_path / "report.html").read_text("utf-8")
    assert server.api.post("/preview", json={"scenario": draft}).json()["advice"] == [warning]
    assert server.api.post("/preview", json={"scenario": DUEL.id}).json()["advice"] == []


def test_an_ability_that_is_listed_as_equipment_is_not_in_force():
    starmada = get_ruleset("starmada")
    ships = starmada.builder().ship_type
    designs = ships.from_tables([{"name": "Muddle", "hull": 4, "equipment": [{"name": "Point Blank"}]}])
    (text,) = ships.unknown_rules(designs, starmada.rules.override({KEY: POINT_BLANK}))
    assert text.startswith("Muddle has Point Blank")


def test_a_campaign_names_an_unmarked_ability_that_its_battles_lack(tmp_path):
    file = tomllib.loads((path := flashpoint(tmp_path)).read_text("utf-8"))
    file["empires"][0]["designs"] = [{key: value for key, value in BRAWLER.items() if key != "invented"}]
    path.write_text(toml_writer.dumps(file), "utf-8")
    setting = hexfleet.new_game(path).setting
    (text,) = setting.ruleset.unknown_rules(setting.kit)
    assert text.startswith("Brawler has Point Blank")


def test_a_game_with_none_stores_no_trace_of_them(cli, files):
    assert not [key for key in hexfleet.new_game(DUEL.id).setting.header.rules if key.startswith("invented")]
    assert cli("rules", "starmada", "--json").json["inventions"] == []
    assert cli("rules", "starmada", "--rules", "mine.toml", "--json").json["inventions"][0]["definition"] == POINT_BLANK
    assert cli("roll", "starmada", "--rules", "mine.toml").code == 0


@pytest.mark.parametrize(("game", "kind", "definition"), EACH_KIND, ids=[kind for _, kind, _ in EACH_KIND])
def test_a_tour_sells_a_ship_that_has_it_and_takes_it_into_a_mission(game, kind, definition):
    _, inventions, designs = trial_of(game, kind, definition)
    navy = next(iter(squadron.catalogue_of(game).navies))
    with pytest.raises(hexfleet.InputError, match=definition["name"]):
        with_own_designs(new_tour(game, navy, "Testers", 1), [designs], {})
    tour = with_own_designs(new_tour(game, navy, "Testers", 1), [designs], inventions)
    assert squadron.for_sale(tour)[0].name == designs[0]["name"]
    squadron.commission(tour, designs[0]["name"])
    mission = mission_scenario(tour, tour.offers[0])
    assert mission.house_rules.rules == inventions
    assert definition["name"] in json.dumps(mission.setup)
    with pytest.raises(hexfleet.InputError, match="already has a design called"):
        with_own_designs(new_tour(game, navy, "Testers", 1), [designs, designs], inventions)


def test_a_tour_refuses_other_house_rules():
    with pytest.raises(hexfleet.InputError, match="invented rules only"):
        with_own_designs(
            new_tour("starmada", next(iter(squadron.catalogue_of("starmada").navies)), "T", 1), [], {"battle.turns": 3}
        )


@pytest.mark.parametrize(("game", "kind", "definition"), EACH_KIND, ids=[kind for _, kind, _ in EACH_KIND])
def test_a_campaign_builds_a_ship_that_has_it_and_fights_its_battle_under_it(tmp_path, game, kind, definition):
    _, inventions, designs = trial_of(game, kind, definition)
    navy, [foe, *_] = next(iter(battle_system(game).navies.items()))
    path = flashpoint(tmp_path, [designs[0]["name"]], [foe.name], system=game, navies=[navy, navy])
    file = tomllib.loads(path.read_text("utf-8"))
    file["empires"][0]["designs"] = designs
    path.write_text(toml_writer.dumps(file), "utf-8")
    with pytest.raises(hexfleet.InputError, match=definition["name"]):
        hexfleet.new_game(path)

    path.write_text(toml_writer.dumps(file | {"battle_rules": inventions}), "utf-8")
    campaign = in_battle(path)
    assert [each.name for each in inventions_of_game(campaign.setting.scenario, campaign.setting.rules)] == [
        definition["name"]
    ]
    hull = campaign.setting.kit.hulls["Red"][designs[0]["name"]]
    units(campaign)["A1"].damage = {hull.boxes[0].name: 1}
    battle = sub_game_setting(campaign.engine, campaign.sub_games[0].key)
    assert {key: battle.header.rules[key] for key in inventions} == inventions
    assert definition["name"] in json.dumps(battle.scenario.setup)
