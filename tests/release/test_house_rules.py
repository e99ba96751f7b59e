"""Sets of house rules, their files, and the index that the page is drawn from."""

import gzip
from fnmatch import filter as matching

import pytest

from hexfleet.editing import house_rules
from hexfleet.editing.rule_index import glossary_of, rule_index
from hexfleet.engine.registry import get_ruleset
from hexfleet.formats.documents import Document
from tests.release.make_fixtures import FIXTURES

GAMES = ["frontier", "starmada", "sfb", "starblazers", "campaign"]


@pytest.mark.parametrize("game", GAMES)
def test_every_value_has_one_place_on_the_page_and_the_glossary_names_only_real_keys(game):
    ruleset = get_ruleset(game)
    index, glossary = rule_index(ruleset), glossary_of(ruleset)
    blocks = [block for group in index.groups for block in group.blocks]
    placed = [key for block in blocks for key in (*block.keys, *(key for line in block.lines for key in line.cells))]
    assert sorted(filter(None, placed)) == sorted(ruleset.rules)
    patterns = [*glossary.labels, *glossary.axes, *(f"{prefix}.*" for prefix in glossary.titles)]
    assert [pattern for pattern in patterns if not matching(ruleset.rules, pattern)] == []
    assert {entry.axes.bands for entry in index.entries.values() if entry.axes} <= {"", *ruleset.rules}


@pytest.mark.parametrize("game", GAMES)
def test_a_file_of_every_value_reads_back(game):
    ruleset = get_ruleset(game)
    every = house_rules.checked_set(ruleset, {"name": 'Zoë’s "book"', "notes": "a\nb", "rules": dict(ruleset.rules)})
    assert every.rules == dict(ruleset.rules)
    assert house_rules.read_set(ruleset, Document(house_rules.write_set(ruleset, every), "file")) == every


def test_a_check_reports_every_fault_and_reads_what_was_typed(server):
    typed = {"Fire.Range Modifiers": "2, 0, −2", "battle.turns": "ten", "cloak.fails": 2, "tech.plus_1": " 0.75"}
    review = server.api.post("/rulesets/starmada/house-rules/check", json={"rules": typed}).json()
    assert review["rules"] == {"fire.range_modifiers": [2, 0, -2], "tech.plus_1": 0.75}
    assert review["faults"] == {
        "battle.turns": "“Turns” must be a whole number from 1 to 50, not 'ten'.",
        "cloak.fails": "Unknown rule key 'cloak.fails'. Did you mean 'cloak.fails_on'?",
    }


def test_a_scenario_that_the_rules_rule_out_is_named(server):
    unfit = server.api.post("/rulesets/starmada/house-rules/unfit", json={"rules": {"limits.hull": 1}}).json()
    assert "is not a legal design" in unfit["Duel"]


def test_a_game_tells_its_scenarios_changes_from_its_house_rules(server):
    scenario = {"ruleset": "frontier", "title": "Short", "map": "the-narrows", "rules": {"turn_limit": 9}}
    scenario["seats"] = [{"name": "West", "factions": ["imperials"]}, {"name": "East", "factions": ["goths"]}]
    game = server.api.post("/games", json={"scenario": scenario, "rules": {"units.monitor.cost": 4}}).json()
    told = server.api.get(f"/games/{game['id']}/rules").json()
    assert [(each["label"], each["default"]["value"], each["value"], each["set_by"]) for each in told] == [
        ("Turn limit", 60, 9, "scenario"),
        ("Monitor: Cost", 3, 4, "house-rule"),
    ]


def test_a_fault_in_a_table_names_its_cell_and_a_key_is_not_given_two_values(server):
    rules = {"phaser-3.grid": [[4, 4], [4, 4], [4, " "]], "phaser-3.bands": [0, "x"], "map.rows": 20, "Map.Rows": 21}
    assert server.api.post("/rulesets/sfb/house-rules/check", json={"rules": rules}).json()["faults"] == {
        "phaser-3.grid": "“Phaser-3: Damage” must be a whole number from 0 to 1000, not empty (row 3, column 2).",
        "phaser-3.bands": (
            "“Phaser-3: Last range of the column” must be a whole number from 0 to 1000, not 'x' (item 2)."
        ),
        "Map.Rows": "“Map: Rows” is given twice.",
    }


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("0.1.0/game-*.json.gz")), ids=lambda path: path.name)
def test_a_default_that_has_changed_is_no_house_rule_in_an_older_game(server, path):
    record = gzip.decompress(path.read_bytes())
    game = server.api.post("/imports", content=record).json()
    told = server.api.get(f"/games/{game['id']}/rules").json()
    former = [(each["key"], each["value"]) for each in told if each["set_by"] == "former-default"]
    assert (("boarding.control_room", 4) in former) == ("sfb" in path.name)
    assert not [each for each in told if each["set_by"] == "house-rule" and each["key"].startswith("terrain.")]
