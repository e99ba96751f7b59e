"""Each release's database and backup still open whole. If one of these fails, mend the reader or add a migration."""

import gzip
import json
import re
import sqlite3
import time
import zipfile
from contextlib import closing
from types import SimpleNamespace

from hexfleet.server.storage import deadlines
from tests.release.fixture_checks import each, lost, unpacked
from tests.release.fixture_server import as_seen, caller, play_one, win
from tests.release.make_fixtures import FIXTURES
from tests.release.test_schemas import faults, published
from tests.running_server import RunningServer
from tests.server.playing import Mock, eventually


def contents_beside(path):
    return json.loads(gzip.decompress(path.with_name("contents.json.gz").read_bytes()))


def test_library_items_of_the_first_release_that_share_a_name_are_numbered(tmp_path, start_server):
    path = unpacked(FIXTURES / "0.1.0" / "hexfleet.db.gz", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        copy = "INSERT INTO library SELECT 'z' || ?, ruleset, kind, name, revision, body FROM library WHERE id = ?"
        item, name = db.execute("SELECT id, name FROM library WHERE kind = 'scenario'").fetchone()
        db.executemany(copy, [(1, item), (2, item)])
    titles = {card["id"].rpartition("/")[2]: card["title"] for card in start_server().api.get("/scenarios").json()}
    assert [titles[each] for each in (item, "z1", "z2")] == [name, f"{name} (2)", f"{name} (3)"]


@each("*/hexfleet.db.gz")
def test_a_database_keeps_its_games_seats_chat_and_library(path, tmp_path, start_server):
    unpacked(path, tmp_path)
    contents = contents_beside(path)
    call = caller(start_server())
    for shelf, item in contents["library"].items():
        assert lost([item], call(f"/library/{shelf}")) == []
        assert lost(item["body"], call(f"/library/{shelf}", body={"body": item["body"]})["body"]) == []
    for game, was in contents["games"].items():
        for seat, token in was["tokens"].items():
            assert lost(was["seen"][seat], as_seen(call, game, token)) == []
            assert "Good luck, Zoë! 🚀" in [message["text"] for message in was["seen"][seat]["chat"]]
        assert lost(was["rules"], {rule["key"]: rule["value"] for rule in call(f"{game}/rules")}) == []
        if not call(game)["finished"]:
            now = play_one(call, game, was["tokens"])
            assert now["actions"] == was["seen"][now["seat"]]["status"]["actions"] + 1


@each("*/backup.zip")
def test_a_backup_restores(path, tmp_path, cli):
    with zipfile.ZipFile(path) as archive:
        assert faults(published("backup-manifest"), json.loads(archive.read("manifest.json"))) == []
    assert cli("restore", path, "--db", tmp_path / "new.db").code == 0
    # An unfinished game's chat gains a line, which says that it was restored.
    chat = "messages WHERE CAST(body AS TEXT) NOT LIKE '%The host restored this game%'"
    counts = "SELECT " + ", ".join(f"(SELECT count(*) FROM {t})" for t in ("games", "entries", chat, "library"))
    with closing(sqlite3.connect(unpacked(path.with_name("hexfleet.db.gz"), tmp_path))) as old:
        expected = old.execute(counts).fetchone()
    with closing(sqlite3.connect(tmp_path / "new.db")) as new:
        assert new.execute(counts).fetchone() == expected and all(expected)


@each("0.[2-9]*/backup.zip")
def test_a_club_its_contests_a_tour_and_a_campaign_go_on_from_a_backup(path, tmp_path, cli, monkeypatch):
    contents = contents_beside(path)
    # Otherwise every clock and every league's deadline would have run out since the release.
    monkeypatch.setattr(deadlines, "now", lambda: contents["time"])
    database, data = tmp_path / "new.db", tmp_path / "data"
    assert cli("restore", path, "--db", database, "--data", data).code == 0
    server = RunningServer(database, data=str(data))
    try:
        call = caller(server)
        for question, reply in contents["replies"]:
            assert lost(reply, call(**question), question["path"]) == []
        run = contents["lab_run"]
        assert call(f"{run}/files/results.json")["results"][0]["games"] == call(run)["heading"]["games"] == 2
        server.api.cookies.update(contents["browser"])
        for kind, held in {"games": contents["campaign"]["path"], "tours": contents["tour"]["path"]}.items():
            assert held.rpartition("/")[2] in call(f"/browser/{kind}", body={})[kind]
        _the_club_goes_on(call, **contents["club"])
        _the_tour_goes_on(call, **contents["tour"])
        _the_campaign_goes_on(call, **contents["campaign"])
    finally:
        server.stop()


def _the_club_goes_on(call, ann, zoe, league, table):
    fleet = {"ships": [{"design": "Kestrel", "count": 1}]}
    started = call(f"{table}/fleet", body=fleet, player=zoe, method="PUT")
    assert started["game"] and len(call(f"/games/{started['game']}")["view"]["ships"]) == 3
    (game,) = (game for each in call(league, player=ann)["rounds"] for game in each["games"] if not game["points"])
    win(call, game["game"], ann, zoe)
    eventually(lambda: len(call("/me/results", player=ann)["results"]) == 2)


def _the_tour_goes_on(call, path, token, battle):
    call(f"/games/{battle['game']}/concede", battle["token"], {})
    assert [mission["result"] for mission in call(path, token)["tour"]["missions"]] == ["won", "withdrew"]


def _the_campaign_goes_on(call, path, battle, tokens):
    for seat, token in tokens.items():
        call(f"{battle}/seats/{seat}/bot", token, {"bot": "captain"}, method="PUT")
    eventually(lambda: call(path)["turn"] == 2)


@each("*/notices.db.gz")
def test_a_notice_that_was_waiting_is_sent(path, tmp_path, monkeypatch):
    mock = Mock()
    with closing(sqlite3.connect(file := unpacked(path, tmp_path))) as db, db:
        game, metadata, due = db.execute("SELECT id, papers, due FROM games JOIN notices ON game = id").fetchone()
        # The service that the release was given is long gone.
        moved = re.sub(rb"http://127.0.0.1:\d+/hook", f"{mock.url}/hook".encode(), metadata)
        db.execute("UPDATE games SET papers = ?", [moved])
    ahead = due - time.time()
    for module in ("storage.outbox", "notices.notifier"):
        monkeypatch.setattr(f"hexfleet.server.{module}.time", SimpleNamespace(time=lambda: time.time() + ahead))
    server = RunningServer(file, data=str(tmp_path / "data"), webhook_hosts=[mock.url])
    try:
        _, headers, body = mock.next()
    finally:
        server.stop()
        mock.stop()
    assert b"Goths in First Contact" in body and headers["Click"].endswith(f"/games/{game}")


@each("0.[2-9]*/notices.db.gz")
def test_a_releases_databases_have_a_row_in_each_of_its_tables(path, tmp_path):
    tables, filled = set(), set()
    for each_file in path.parent.glob("*.db.gz"):
        with closing(sqlite3.connect(unpacked(each_file, tmp_path))) as db:
            tables |= {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
            filled |= {name for name in tables if db.execute(f"SELECT 1 FROM {name}").fetchone()}
    assert tables - filled == set()
