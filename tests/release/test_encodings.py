"""Files in any encoding, numbers that could mean two things, and letters that a PDF cannot show."""

import json
import subprocess
import sys
from urllib.parse import unquote

import pytest

import hexfleet
from hexfleet.editing import drafts
from hexfleet.engine.registry import get_ruleset
from hexfleet.formats import toml_writer
from hexfleet.formats.documents import Document
from hexfleet.rulesets.frontier.model.starmap import read_map
from hexfleet.rulesets.starmada import shipyard
from hexfleet.support.files import decode
from tests.release.make_fixtures import FIXTURES

SHIP = 'name = "{}"\nhull = 2\nengines = 2\n'
ADVICE = "is not Unicode, so it was read as Windows-1252 (Western European). If names look wrong, save it as UTF-8"
# Noncharacters, which no font on any machine has.
UNPRINTABLE = "\ufdd0\ufdd1"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_read_as_it_is_and_with_no_message(cli, tmp_path, encoding):
    (file := tmp_path / "ship.toml").write_text(SHIP.format("Аврора"), encoding)
    done = cli("ship", file, "--json")
    assert (done.json["ships"][0]["name"], done.err) == ("Аврора", "")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_a_long_file_is_read(encoding):
    text = "# a comment\n" * 50_000 + SHIP.format("Zoë")
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(("name", "encoding", "read"), [("Zoë", "cp1252", "Zoë"), ("Аврора", "cp1251", "Àâðîðà")])
def test_a_code_page_is_named_with_the_cure(cli, tmp_path, server, caplog, name, encoding, read):
    (file := tmp_path / "ship.toml").write_text(SHIP.format(name), encoding)
    done = cli("ship", file, "--json")
    assert (done.code, done.json["ships"][0]["name"]) == (0, read) and f"{file} {ADVICE}" in done.err
    reply = server.api.post("/text", params={"filename": "ship.toml"}, content=file.read_bytes()).json()
    assert read in reply["text"] and reply["note"].startswith(f"ship.toml {ADVICE}")
    assert shipyard.load(file).ships[0].ship.name == read and ADVICE in caplog.text


def test_a_refusal_of_a_code_page_is_still_one_message(cli, tmp_path):
    (file := tmp_path / "rules.toml").write_text('"предел" = 3\n', "cp1251")
    done = cli("rules", "frontier", "--rules", file)
    assert (done.code, done.err.count("\n")) == (2, 1) and "Unknown rule key" in done.err and ADVICE in done.err


def test_the_page_says_how_a_file_was_read_even_after_it_has_moved_on(page):
    text = toml_writer.dumps(drafts.from_shipped("starmada/duel") | {"title": "Дуэль"})
    page.goto("/build/starmada")
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode("cp1251")}
    page.get_by_label("Import a scenario file").set_input_files(file)
    page.wait_for_url(lambda url: not url.endswith("/build/starmada"))
    note = page.get_by_role("alert").filter(has_text=f"mine.toml {ADVICE}")
    note.get_by_role("button", name="OK").click()
    assert note.count() == 0


def test_a_server_loads_no_library_that_only_its_workers_need():
    code = "import sys, hexfleet.server.http.listening; sys.exit(bool({'scipy', 'matplotlib'} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_a_quick_command_loads_no_library_that_it_does_not_need():
    code = (
        "import sys; from hexfleet.cli.main import run; run(['scenarios']); "
        "run(['odds', 'frontier', '--attack', 'cruiser', '--defend', 'fort']); "
        "sys.exit(bool({'chardet', 'jsonschema', 'tomlkit'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (["rules", "frontier", "--rules"], "turn_limit = 1.000"),
        (["rules", "frontier", "--rules"], 'turn_limit = "1.000"'),
        (["ship"], 'name = "Lance"\nhull = 1.000'),
        (["ship"], 'name = "Lance"\nhull = 4\nshields = 1.000'),
        (["play", "starmada/duel", "--seed", "1.000", "--rules"], "# nothing"),
        (["lab", "frontier/first-contact", "--sweep", "turn_limit=1..1.000", "--rules"], "# nothing"),
    ],
)
def test_a_whole_number_that_may_be_in_thousands_is_refused(cli, tmp_path, words, text):
    (file := tmp_path / "a.toml").write_text(text)
    done = cli(*words, file)
    assert done.code == 2 and "1.000, which could mean 1 or 1000" in done.err


def test_a_point_is_a_decimal_point_where_nothing_else_can_be_meant(cli, tmp_path):
    fraction = next(rule.key for rule in get_ruleset("starmada").rules.listing() if isinstance(rule.value, float))
    (file := tmp_path / "a.toml").write_text(f"version = 1.0\nbattle.turns = 7.0\n{fraction} = 1.000\n")
    values = {row["key"]: row["value"] for row in cli("rules", "starmada", "--rules", file, "--json").json["values"]}
    assert json.dumps([values["battle.turns"], values[fraction]]) == "[7, 1.0]"


@pytest.mark.parametrize("text", ["", " \r\n", "\ufeff"])
def test_an_empty_ship_or_map_file_is_called_empty(cli, tmp_path, text):
    for name in ("ships.toml", "cards.txt"):
        (tmp_path / name).write_text(text, "utf-8")
        assert f"{name} is empty." in cli("ship", tmp_path / name).err
    for scenario in ("starmada/duel", "sfb/duel", "starblazers/skirmish"):
        seat = hexfleet.new_game(scenario).seats[0]
        assert "ships.toml is empty." in cli("lab", scenario, "--fleet", f"{seat}={tmp_path / 'ships.toml'}").err
    with pytest.raises(hexfleet.InputError, match="The map is empty"):
        read_map(Document(text, "The map"))


@pytest.mark.parametrize("sample", ["starmada-ships", "sfb-ship", "starblazers-ships"])
def test_letters_that_no_font_has_are_named(cli, tmp_path, sample):
    text, file = (FIXTURES / "0.1.0" / f"{sample}.toml").read_text("utf-8"), tmp_path / "ships.toml"
    for letters in ("Ωë", UNPRINTABLE):
        file.write_text(text.replace('\nname = "', f'\nname = "{letters}', 2 if "starmada" in sample else 1), "utf-8")
        done = cli("ship", file, "--pdf", tmp_path / "a.pdf")
        assert done.code == 0 and bool(done.err) == (letters == UNPRINTABLE)
    assert "has \ufdd0 (U+FDD0) or \ufdd1 (U+FDD1), so the PDF shows a box" in done.err


def test_a_page_is_told_of_letters_that_no_font_has(server):
    ship = (
        (FIXTURES / "0.1.0" / "sfb-ship.toml").read_text("utf-8").replace('\nname = "', f'\nname = "{UNPRINTABLE}', 1)
    )
    reply = server.api.post("/rulesets/sfb/tools/sheet", json={"file": ship})
    assert reply.content.startswith(b"%PDF") and "U+FDD0" in unquote(reply.headers["hexfleet-note"])
