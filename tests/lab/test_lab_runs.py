"""Runs: their counts, seeds, workers, journals and crashes."""

import csv
import json
import os
import signal
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from scipy.stats import binomtest

import hexfleet
from hexfleet import lab
from hexfleet.support.json_data import to_json_data
from tests.lab.lab_fixtures import dice_of, toss  # noqa: F401


def played(scenario="toss/toss", **given):
    games = []
    results = lab.run(scenario, **{"seed": 1, "workers": 1, "each": lambda _, game: games.append(game)} | given)
    return results, games


def test_counts_and_intervals_follow_from_the_dice(cli):
    Path("rules.toml").write_text("chance = 70\ndraws = 10\n")
    reply = cli("lab", "toss/toss", "--games", 200, "--seed", 1, "--workers", 1, "--rules", "rules.toml", "--json")
    _, games = played(games=200)
    rolls = [dice_of(game.seed) for game in games]
    expected = Counter("draw" if draw <= 10 else "North" if win <= 70 else "South" for _, draw, win in rolls)
    [point] = reply.json["results"]
    assert len({game.seed for game in games}) == 200
    assert (point["games"], point["draws"], point["crashes"]) == (200, expected["draw"], 0)
    assert point["wins_by_seat"] == {"North": expected["North"], "South": expected["South"]}
    assert point["wins_by_bot"] == {"captain": 200 - expected["draw"]}
    assert point["endings"] == {"toss": 200 - expected["draw"], "stalemate": expected["draw"]}
    assert point["turns"]["mean"] == pytest.approx(sum(1 + first % 3 for first, _, _ in rolls) / 200)
    wilson = binomtest(expected["North"], 200).proportion_ci(method="wilson")
    assert point["intervals"]["seats"]["North"] == pytest.approx([wilson.low, wilson.high])
    assert reply.json["house_rules"] == {"chance": 70, "draws": 10}
    assert reply.json["stand_ins"] == []
    assert [rule.key for rule in played(games=1)[0].stand_ins] == ["draws"]
    assert not list(Path("cache/lab").iterdir())


def test_bots_rotate_over_the_same_seeds_unless_they_are_seated():
    results, games = played(games=20, bots="Cheat, captain")
    assert [game.bots["North"] for game in games] == ["cheat", "captain"] * 10
    assert [game.seed for game in games[::2]] == [game.seed for game in games[1::2]]
    [point] = results.results
    assert (point.wins_by_bot, point.wins_by_seat) == ({"cheat": 20, "captain": 0}, {"North": 10, "South": 10})
    [point] = played(games=20, bots={"south": "cheat", "north": "captain"})[0].results
    assert point.wins_by_seat == {"North": 0, "South": 20}


def test_a_sweep_pairs_its_games_and_so_sees_a_small_change():
    results, games = played(games=200, sweep={"Chance": [50, 50, 56]})
    base, same, more = results.results
    flipped = sum(50 < dice_of(game.seed)[2] <= 56 for game in games[::3])
    assert base.change is None
    assert same.change.seats["North"].value == 0
    assert more.change.seats["North"].value == flipped / 200
    assert more.change.seats["North"].low > 0
    assert more.intervals.seats["North"][0] < base.intervals.seats["North"][1]


def test_sweeps_are_read_as_they_are_typed(cli):
    sweeps = ["--sweep", " chance = 10..30:10, 95", "--sweep", "weather=FAIR;Foul", "--sweep", "table=[1,2],[3]"]
    points = cli("lab", "toss/toss", "--games", 1, "--workers", 1, *sweeps, "--json").json["results"]
    assert [list(point["values"].values()) for point in points] == [
        [chance, weather, table]
        for chance in (10, 20, 30, 95)
        for weather in ("fair", "foul")
        for table in ([1, 2], [3])
    ]


def test_a_precision_stops_at_the_first_check_that_meets_it_whatever_the_workers():
    one, games = played(precision=0.05, sweep={"chance": [50, 90]})
    wins = [dice_of(game.seed)[2] <= 50 for game in games[::2]]
    bounds = ((n, binomtest(sum(wins[:n]), n).proportion_ci(method="wilson")) for n in range(10, len(wins) + 1, 10))
    needed = next(n for n, interval in bounds if interval.high - interval.low <= 0.1)
    assert (one.stopped_by, [point.games for point in one.results]) == ("precision", [needed, needed])
    assert played(precision=0.05, sweep={"chance": [50, 90]}, workers=2)[0] == one
    assert played(precision=0.05, rules={"chance": 100})[0].results[0].games == 40
    assert played(precision=0.05, games=30)[0].stopped_by == "games"


def test_a_run_in_a_thread_still_cuts_off_a_stuck_game(monkeypatch):
    monkeypatch.setenv("TOSS_STALL_SECONDS", "0.3")
    with ThreadPoolExecutor(1) as thread:
        results, _ = thread.submit(played, games=6, seed=2, rules={"fault": "hang"}).result()
    assert results.results[0].endings == {"toss": 5, "cut-off": 1}


def test_a_journal_survives_a_torn_line_and_extends(cli):
    whole = cli("lab", "toss/toss", "--games", 50, "--seed", 3, "--workers", 1, "--json").json
    cli("lab", "toss/toss", "--games", 30, "--seed", 3, "--workers", 1, "--journal", "run.jsonl")
    journal = Path("run.jsonl")
    journal.write_bytes(journal.read_bytes()[:-25])
    assert cli("lab", "--resume", journal, "--games", 50, "--workers", 1, "--json").json == whole
    assert len(journal.read_text().splitlines()) == 1 + 29 + 1 + 21
    seen = []
    lab.run("toss/toss", games=50, journal=journal, workers=1, progress=seen.append)
    assert (seen[-1].done, seen[-1].total, seen[-1].resumed) == (50, 50, 50)

    journal.write_bytes(journal.read_bytes().replace(b'"winners":["North"]', b'"winners":["Nort"]', 2))
    assert cli("lab", "--resume", journal, "--games", 50, "--workers", 1, "--json").json == whole

    before = journal.read_bytes()
    assert "another seed" in cli("lab", "toss/toss", "--seed", 4, "--journal", journal).err
    assert journal.read_bytes() == before
    journal.write_bytes(before.replace(b'"version":1', b'"version":2', 1))
    assert "Upgrade Hexfleet" in cli("lab", "--resume", journal).err
    journal.write_bytes(before.replace(b'"revision":1', b'"revision":0', 1))
    assert "revision 0" in cli("lab", "--resume", journal).err
    journal.write_bytes(before.replace(b'"release":"', b'"release":"0.0.', 1))
    assert "whose bots may play differently" in cli("lab", "--resume", journal, "--games", 51).err
    journal.write_text("my notes")
    assert "not a journal" in cli("lab", "toss/toss", "--journal", journal).err
    assert journal.read_text() == "my notes"


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\r"), ("utf-8", "\r\n\r\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_journal_that_an_editor_saved_again_goes_on(cli, encoding, end):
    whole = played(games=8)[0]
    played(games=5, journal="run.jsonl")
    journal, seen = Path("run.jsonl"), []
    journal.write_bytes(saved := journal.read_text().replace("\n", end).encode(encoding))
    played(games=5, journal=journal)
    assert journal.read_bytes() == saved
    for resumed in (5, 8):
        assert played(games=8, journal=journal, progress=seen.append)[0] == whole and seen[-1].resumed == resumed


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{\n "format": "hexfleet-lab-journal"\n}', "its first line is not a whole JSON object"),
        ('{"format": "hexfleet-study-journal"}', "it is a 'hexfleet-study-journal' file"),
        ('{"of": "0"}', "its first line names no format"),
        ("", "run.jsonl is empty"),
    ],
)
def test_what_is_not_a_journal_is_refused_with_the_reason(cli, text, reason):
    Path("run.jsonl").write_text(text)
    assert reason in cli("lab", "--resume", "run.jsonl").err


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_keeps_the_games_and_says_how_to_go_on(cli):
    Path("slow.toml").write_text("delay = 0.01\n")
    words = ["lab", "toss/toss", "--games", "80", "--seed", "5", "--rules", "slow.toml"]
    start = "import signal; signal.signal(2, signal.default_int_handler); from hexfleet.cli.main import main; main()"
    command = [sys.executable, "-c", start, *words, "--workers", "2", "--journal", "j"]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not (Path("j").exists() and Path("j").read_text().count("\n") > 4):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        said = process.stderr.read()
    assert (process.returncode, "Traceback" in said, "hexfleet lab --resume j" in said) == (130, False, True)
    assert Path("j").read_text().count("\n") < 81
    [point] = cli("lab", "--resume", "j", "--workers", 1, "--json").json["results"]
    assert point == to_json_data(played(games=80, seed=5)[0].results[0])
    assert Path("j").read_text().count("\n") == 81


def test_progress_has_an_estimate():
    seen = []
    played(games=40, rules={"delay": 0.003}, progress=seen.append)
    assert [now.done for now in seen] == sorted(now.done for now in seen)
    assert any(now.seconds_left and 0 < now.done < now.total == 40 for now in seen)
    assert seen[-1].seconds_left == 0


@pytest.mark.parametrize(
    ("given", "ending", "cause", "actions"),
    [
        ({"rules": {"fault": "raise"}}, "crashed", "action for South failed. ZeroDivisionError: a bad omen", 1),
        ({"bots": "fragile"}, "crashed", "The fragile bot's choice for North failed. KeyError", 0),
        ({"rules": {"fault": "endless"}, "max_actions": 9}, "cut-off", "had not ended after 9 actions", 9),
        ({"rules": {"fault": "hang"}}, "cut-off", "never finished", 1),
        ({"rules": {"fault": "hang"}, "workers": 2}, "cut-off", "action for South never finished", 1),
        ({"rules": {"fault": "exit"}, "workers": 2}, "crashed", "worker process that played this game died", None),
    ],
)
def test_a_game_that_goes_wrong_is_counted_and_saved(monkeypatch, given, ending, cause, actions):
    if "hang" in str(given):
        monkeypatch.setattr("hexfleet.lab.running.stall_timer.STALL_SECONDS", 0.3)
        monkeypatch.setenv("TOSS_STALL_SECONDS", "0.3")
    results, games = played(games=6, seed=2, crashes="crashes", **given)
    [bad] = [game for game in games if dice_of(game.seed)[0] <= 20]
    [point], [example] = results.results, results.crashed
    assert (point.games, point.crashes, point.draws, sum(point.wins_by_seat.values())) == (6, 1, 0, 5)
    assert (example.outcome, bad.ending, cause in bad.crash) == (bad, ending, True)
    game = hexfleet.load(example.record)
    assert (game.finished, game.bots, len(game.entries) - 1) == (False, {}, actions or 0)


def test_the_command_tells_of_crashes_and_keeps_its_json_clean(cli):
    reply = cli("lab", "toss/toss", "--games", 6, "--seed", 2, "--bots", "fragile", "--workers", 1, "--json")
    assert (reply.code, reply.json["results"][0]["crashes"]) == (0, 1)
    assert "1 game crashed or never ended. 1 record saved in hexfleet-crashes" in reply.err
    assert hexfleet.verify(reply.json["crashed"][0]["record"]).ok


def test_users_text_stays_text_in_a_spreadsheet():
    seats = ["=1+1", 'Zoë";@x']
    Path("mine.toml").write_text(f'ruleset = "toss"\nseats = {json.dumps(seats)}\n')
    sweep = {"fault": ["-2+3"], "bonus": [-100, 100]}
    played("mine.toml", games=2, sweep=sweep, csv="points.csv", games_csv="games.csv")
    points, games = (
        list(csv.DictReader(Path(n).read_text("utf-8-sig").splitlines())) for n in ("points.csv", "games.csv")
    )
    assert [(row["fault"], row["bonus"], row["seat =1+1 wins"]) for row in points] == [
        ("'-2+3", "-100.0", "0"),
        ("'-2+3", "100.0", "2"),
    ]
    assert [row["winners"] for row in games] == ['Zoë";@x', "'=1+1"] * 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--sweep", "chanse=1,2"], "Did you mean 'chance'?"),
        (["--solve", "chanse"], "Did you mean 'chance'?"),
        (["--sweep", "chance="], "The sweep of chance is empty"),
        (["--sweep", "chance=, ,"], "The sweep of chance is empty"),
        (["--sweep", "weather"], "weather=fair,foul"),
        (["--sweep", ""], "The sweep is empty"),
        (["--sweep", "chance=9..1"], "'9..1' is empty"),
        (["--sweep", "chance=1,2,101"], "from 0 to 100, not '101'"),
        (["--sweep", "weather=fair,fowl"], "Did you mean 'foul'?"),
        (["--sweep", "delay=0..999999:0.0001"], "limit of 200"),
        (["--sweep", "chance=1..20", "--sweep", "draws=1..20"], "400 points"),
        (["--sweep", "chance=1", "--solve", "draws"], "either sweeps or solves"),
        (["--solve", "chance=5"], "at least two values"),
        (["--solve", "chance", "--even", "Norht"], "Did you mean 'North'?"),
        (["--bots", "captian"], "Did you mean 'captain'?"),
        (["--bots", "North=cheat"], "none is given for South"),
        (["--bots", "cheat,cheat,cheat"], "3 bots"),
        (["--games", "0"], "from 1 to 10,000,000"),
        (["--workers", "0"], "from 1 to 512"),
        (["--precision", "nan"], "as in 5%"),
        (["--report", "nowhere/report.html"], "there is no folder"),
        (["--report", "same", "--csv", "same"], "two purposes"),
        (["--fleet", "North=2 ships"], "takes no fleets"),
        (["--cluster", " "], "address is empty"),
        (["--resume", "j"], "leave out a scenario"),
    ],
)
def test_bad_input_is_refused_before_any_game(cli, monkeypatch, words, message):
    monkeypatch.setattr("hexfleet.lab.running.runner.Runner.play", lambda *_, **__: pytest.fail("A game was played"))
    reply = cli("lab", "toss/toss", *words)
    assert (reply.code, reply.out, reply.err.count("\n")) == (2, "", 1)
    assert message in reply.err
    assert not list(Path().glob("cache/lab/*"))


def test_a_report_says_what_a_swept_key_means(cli):
    done = cli("lab", "starmada/duel", "--games", 1, "--workers", 1, "--sweep", "fire.countermeasures_penalty=0,1")
    assert "fire.countermeasures_penalty is the rule “Fire: Countermeasures penalty”." in done.out
