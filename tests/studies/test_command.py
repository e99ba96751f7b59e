"""`hexfleet study`, on a toy study that is installed as a package's would be, and on a real one at its smallest."""

import csv
import json
import sys

import pytest

from hexfleet.engine.registry import get_ruleset
from hexfleet.lab.studies import study as registry
from hexfleet.support.plugins import Plugins

TOY = """
import os
from hexfleet.lab.report.findings import Section
from hexfleet.lab.studies.study import StudyFindings, Study

played = []

class Toy(Study):
    id, title, question, ruleset, revision, games, waves = "toy", "A <b>toy</b>", "Why?", "starmada", 1, 20, 2
    bots, stand_ins, keys = "None.", ["All of it."], ("boarding.",)

    def trials(self, wave, earlier, rng, scale):
        base = sum(row["square"] for row in earlier)
        return [{"x": base + n, "seed": rng.getrandbits(32)} for n in range(round(10 * scale))]

    def play(self, trial):
        played.append(trial["x"])
        if str(trial["x"]) == os.environ.get("TOY_STOPS_AT"):
            raise KeyboardInterrupt
        if str(trial["x"]) == os.environ.get("TOY_DIES_AT"):
            os._exit(1)
        return {"square": trial["x"] ** 2 // (trial["x"] != 3), "note": "=1+1"}

    def findings(self, rows):
        data = {"xs": [row["x"] for row in rows], "seeds": [row["seed"] for row in rows]}
        return StudyFindings(data, ["Because."], [Section("all", "All", ["Text."])])

TOY = Toy()
"""
# 0 to 9 but for 3, which divides by zero. Their squares come to 285 - 9, where the second wave starts.
XS = [0, 1, 2, 4, 5, 6, 7, 8, 9, *range(276, 286)]


@pytest.fixture(autouse=True)
def toy(tmp_path, monkeypatch):
    (info := tmp_path / "site" / "toy-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: toy\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[hexfleet.studies]\ntoy = toy_study:TOY\nbroken = no_such:STUDY\n")
    (info.parent / "toy_study.py").write_text(TOY)
    monkeypatch.syspath_prepend(info.parent)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("hexfleet.cli.study.user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(registry, "STUDIES", Plugins("hexfleet.studies", "study"))
    yield
    sys.modules.pop("toy_study", None)


def played():
    return sys.modules["toy_study"].played if "toy_study" in sys.modules else []


def test_the_studies_are_listed_without_one_that_is_broken(cli):
    listed = [study["id"] for study in cli("study", "--json").json["studies"]]
    assert listed == ["cruel-voltage", "frontier-factions", "starmada-abilities", "toy"]
    assert "No module named 'no_such'" in cli("study", "broken").err


def test_results_depend_on_the_seed_and_not_the_workers_and_a_crash_is_counted(cli):
    alone, shared = (cli("study", "toy", "--workers", n, "--json") for n in (1, 2))
    assert alone.json == shared.json and alone.json["results"]["xs"] == XS
    assert (alone.json["games"], alone.json["crashes"]) == (20, 1) and "ZeroDivisionError" in alone.err
    assert [rule["key"] for rule in alone.json["stand_ins"]] == ["boarding.range", "boarding.security_roll"]
    assert cli("study", "toy", "--workers", 1, "--seed", 2, "--json").json["results"] != alone.json["results"]


def test_a_game_that_kills_its_workers_is_a_crash(cli, monkeypatch):
    monkeypatch.setenv("TOY_DIES_AT", "1")
    done = cli("study", "toy", "--workers", 2, "--scale", 0.2, "--json")
    assert done.json["crashes"] == 2 and "died" in done.err


def test_the_same_command_goes_on_after_a_stop_and_then_clears_up(cli, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("TOY_STOPS_AT", "278")
    with pytest.raises(KeyboardInterrupt):
        cli("study", "toy", "--workers", 1)
    assert "The same command goes on" in capsys.readouterr().err
    monkeypatch.delenv("TOY_STOPS_AT")
    played().clear()
    assert cli("study", "toy", "--workers", 1, "--json").json["results"]["xs"] == XS
    assert played() == list(range(278, 286))
    assert not list((tmp_path / "cache").rglob("*.jsonl"))


def test_a_named_journal_is_kept_and_only_a_torn_line_is_played_again(cli, tmp_path):
    first = cli("study", "toy", "--workers", 1, "--journal", "j.jsonl", "--json")
    (tmp_path / "j.jsonl").write_bytes((tmp_path / "j.jsonl").read_bytes()[:-9])
    played().clear()
    for _ in range(2):
        assert cli("study", "toy", "--workers", 1, "--journal", "j.jsonl", "--json").json == first.json
    assert played() == [285]
    assert "begun with the seed 1, not 2" in cli("study", "toy", "--journal", "j.jsonl", "--seed", 2).err


def test_a_journal_of_another_revision_reports_but_takes_no_more_games(cli, tmp_path, monkeypatch):
    run, journal = ("study", "toy", "--workers", 1, "--journal", "j.jsonl"), tmp_path / "j.jsonl"
    first = cli(*run, "--json").json
    monkeypatch.setattr(type(get_ruleset("starmada")), "revision", 99)
    played().clear()
    assert cli(*run, "--json").json == first and "may play them differently" in cli(*run).out
    journal.write_bytes(cut := b"".join(journal.read_bytes().splitlines(keepends=True)[:-1]))
    assert "not 99. Games that were played in two ways cannot be pooled" in cli(*run).err
    assert not played() and journal.read_bytes() == cut


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["cruel-voltge"], "Did you mean 'cruel-voltage'?"),
        (["toy", "--scale", 0], "The scale must be from"),
        (["toy", "--scale", "nan"], "The scale must be from"),
        (["toy", "--workers", 0], "number of workers"),
        (["toy", "--report", "no/such/report.html"], "there is no folder"),
        (["toy", "--journal", "a.csv", "--csv", "a.csv"], "named for two purposes"),
        (["toy", "--journal", "notes.txt"], "is not the journal of a study"),
        (["toy", "--journal", "later.jsonl"], "Upgrade Hexfleet"),
    ],
)
def test_bad_input_is_refused_before_any_game(cli, tmp_path, words, message):
    (tmp_path / "notes.txt").write_text("Mine")
    (tmp_path / "later.jsonl").write_text(json.dumps({"format": "hexfleet-study-journal", "version": 2}))
    done = cli("study", *words)
    assert done.code == 2 and message in done.err and not played()
    assert (tmp_path / "notes.txt").read_text() == "Mine"


def test_text_stays_text_in_the_report_and_the_spreadsheet(cli, tmp_path):
    for _ in range(2):
        files = ("--report", "r.html", "--games-csv", "g.csv", "--csv", "f.csv")
        assert cli("study", "toy", "--workers", 1, *files).code == 0
    assert "<h1>A &lt;b&gt;toy" in (tmp_path / "r.html").read_text("utf-8")
    rows = list(csv.DictReader((tmp_path / "g.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 20 and rows[2]["square"] == "4" and rows[2]["note"] == "'=1+1" and rows[3]["crash"]


def test_a_real_study_runs_at_its_smallest_and_claims_nothing(cli, tmp_path, page, check_page):
    files = ("--report", "r.html", "--csv", "f.csv")
    done = cli("study", "starmada-abilities", "--scale", 0.0001, "--workers", 1, *files, "--json").json
    assert (done["games"], done["crashes"]) == (30 * 2, 0)
    assert [ability["verdict"] for ability in done["results"]["abilities"]] == ["unsure"] * 28
    assert '"abilities.flash.price",3.0' in (tmp_path / "f.csv").read_text("utf-8-sig")
    page.set_viewport_size({"width": 390, "height": 780})
    page.goto((tmp_path / "r.html").as_uri())
    assert page.locator("#worth tbody tr").count() == 28 and page.locator("#chart svg").is_visible()
    assert "so its figures are rough" in page.inner_text("main") and "The captain" in page.inner_text("#footing")
    check_page(page, "study-report-phone")
