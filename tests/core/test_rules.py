"""Rule tables, house-rules files, and text as people save it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexfleet.editing.manual import manual
from hexfleet.formats.documents import Document
from hexfleet.rules.house_rule_files import read_house_rules
from hexfleet.rules.values import PROVENANCES
from hexfleet.rulesets.frontier.plugin import FRONTIER
from hexfleet.support.errors import InputError
from hexfleet.support.text import counted_list

CLEAN = 'ruleset = "frontier"\n[rules]\n"units.monitor.cost" = 4\n'
CLEAN += 'options.psi_weapons = true\noptions.casualties = "anywhere"\n'
MEANT = {"units.monitor.cost": 4, "options.psi_weapons": True, "options.casualties": "anywhere"}
SAVED = {
    "clean": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with no bom": CLEAN.encode("utf-16-be"),
    "crlf and blank lines": ("\n" + CLEAN).replace("\n", "\r\n\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "pasted spaces": CLEAN.replace(" ", "\u00a0").replace("=", "\u200b=").encode(),
    "windows-1252 with curly quotes": CLEAN.replace('"anywhere"', "“anywhere”").encode("cp1252"),
    "fenced": f"```toml\n{CLEAN}```\n".encode(),
    "upper case": CLEAN.upper().encode(),
    "no quotes": CLEAN.replace('"anywhere"', "Anywhere").replace("true", "Yes").encode(),
    "tables": b'[units.monitor]\ncost = 4\n[options]\n"psi weapons" = true\ncasualties = "anywhere"',
}


@pytest.mark.parametrize("form", SAVED)
def test_a_house_rules_file_reads_the_same_however_it_was_saved(cli, tmp_path, form):
    (tmp_path / "mine.toml").write_bytes(SAVED[form])
    values = cli("rules", "frontier", "--rules", tmp_path / "mine.toml", "--json").json["values"]
    assert {row["key"]: row["value"] for row in values if row["provenance"] == "house-rule"} == MEANT


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "\nunits.monitor.cots = 4",
            r"line 2: Unknown rule key 'units.monitor.cots'. Did you mean 'units.monitor.cost'",
        ),
        ("[units.monitor]\n\ncost = 'four'", "line 3: units.monitor.cost must be a whole number from 1 to 100"),
        ("[units.monitor]\ncost = 4\n[units.frigate]\ncost = 0", "line 4: units.frigate.cost"),
        ("units.monitor.cost = 0", "from 1 to 100, not '0'"),
        ("units.monitor.cost = 2.5", "whole number"),
        ("turn_limit = nan", "whole number"),
        ("options.casualties = 'anywere'", "Did you mean 'anywhere'"),
        ("options.psi_weapons = 2", "true or false"),
        ("turn_limit = 5\nTURN_LIMIT = 6", "given twice"),
        ("turn_limit = = 5", "not valid TOML.*line 1"),
        ("ruleset = 'sfb'", "are for 'sfb'"),
        ("version = 2", "reads up to version 1"),
        ("format = 'hexfleet-scenario'", "a 'hexfleet-rules' file is needed"),
    ],
)
def test_a_fault_in_a_house_rules_file_is_named_with_its_place(text, words):
    with pytest.raises(InputError, match=f"^mine.toml.*{words}"):
        read_house_rules(Document(text, "mine.toml"), "frontier", FRONTIER.rules)


def test_every_value_says_where_it_comes_from():
    marks = {rule.key: rule.provenance for rule in FRONTIER.rules.listing()}
    assert set(marks.values()) == set(PROVENANCES)
    asked = ("units.battleship.attack", "units.goth_flagship.cost", "start.goths")
    assert [marks[key] for key in asked] == ["published", "reconstructed", "stand-in"]


def test_the_manual_shows_the_values_in_force_and_keeps_them_as_text():
    rules = FRONTIER.rules.override({"production.fortress_limit": 77, "start.goths": "<img src=x> [a](b)"})
    html = {section.id: section.html for section in manual(FRONTIER, rules)}
    assert "cost of 77" in html["production"]
    assert "&lt;img src=x&gt; [a](b)" in html["placing"]


NAMES = {"Battleship": "bb", "Fortress": "fs", "Heavy Gunship": "hg", "phaser-1": "p1"}


@pytest.mark.parametrize(
    "text",
    [
        "3 battleship, 1 fortress",
        "3x Battleships, Fortress",
        " 3 × BATTLESHIPS;\u00a0a fortress.",
        "battleship x3 and fortresses",
        "3xbattleship + fortress",
        "2 battleships,\r\nbattle-ship,, fortress (1)",
    ],
)
def test_a_fleet_reads_the_same_however_it_is_typed(text):
    assert counted_list(text, "unit", NAMES, 10) == {"bb": 3, "fs": 1}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3 batleship", "Did you mean 'Battleship'"),
        ("0 fortress", "1 or more"),
        ("-2 fortress", "1 or more"),
        ("1.5 fortress", "whole number"),
        (" , ", "empty"),
        ("1,000 fortresses", "limit of 10"),
        ("3 battleships 2 fortresses", "comma"),
        ("99999999999 fortress", "limit of 10"),
        ("x" * 5000, "limit of 4000"),
    ],
)
def test_a_bad_fleet_is_refused_with_its_cause(text, words):
    with pytest.raises(InputError, match=words):
        counted_list(text, "unit", NAMES, 10)


@given(st.lists(st.sampled_from([*NAMES, "3", "x", ",", " ", "(", "²", "٣", "-", ".", "and"]), max_size=8))
def test_any_typed_fleet_is_read_within_its_limit_or_refused(words):
    try:
        counts = counted_list("".join(words), "unit", NAMES, 10)
    except InputError:
        return
    assert 1 <= sum(counts.values()) <= 10
