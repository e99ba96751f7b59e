import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import hexfleet
from hexfleet.server.database import open_database
from hexfleet.server.schema import metadata

PLACE = {"type": "place"}


class Seats:
    """A game on a server, by its routes alone."""

    def __init__(self, server, scenario="frontier/first-contact", **body):
        self.api = server.api
        created = self.api.post("/games", json={"scenario": scenario, **body}).raise_for_status().json()
        self.path = f"/games/{created['id']}"
        self.tokens = {each["seat"]: each["token"] for each in created["seats"]}

    def headers(self, seat):
        return {"Authorization": f"Bearer {self.tokens[seat]}"} if seat else {}

    def get(self, seat, path=""):
        return self.api.get(self.path + path, headers=self.headers(seat))

    def post(self, seat, path, body=None):
        return self.api.post(self.path + path, json=body, headers=self.headers(seat))

    def act(self, seat, action, decision=None):
        decision = decision or self.get(seat).json()["decision"]["id"]
        return self.post(seat, "/actions", {"decision": decision, "action": action})

    def follow_suggestions(self, seat, most=2000):
        for _ in range(most):
            status = self.get(seat).json()
            if status["finished"]:
                break
            if status["decision"]:
                self.act(seat, self.get(seat, "/suggestion").json()["action"]).raise_for_status()
        return self.get(seat).json()


def test_a_script_plays_a_whole_game_and_its_export_verifies(server, tmp_path):
    game = Seats(server, bots={"Goths": "random"})
    assert list(game.tokens) == ["Imperials"]
    assert game.follow_suggestions("Imperials")["finished"]
    (tmp_path / "game.json").write_bytes(game.get(None, "/export").content)
    verdict = hexfleet.verify(tmp_path / "game.json")
    assert (verdict.ok, verdict.replayed, verdict.dice_checked > 0, verdict.dice_unchecked) == (True, True, True, 0)


def test_a_repeat_changes_nothing_a_stale_decision_is_409_and_an_illegal_action_422(server):
    game = Seats(server)
    decision = game.get("Imperials").json()["decision"]["id"]
    illegal = game.act("Imperials", {"type": "place", "ships": {}})
    assert (illegal.status_code, illegal.json()["rule"]) == (422, "placing")
    assert "Still to place" in illegal.json()["detail"]
    assert game.act("Imperials", "nonsense").status_code == 422
    assert game.get("Imperials").json()["actions"] == 0

    assert [game.act("Imperials", PLACE, decision).status_code for _ in range(2)] == [200, 200]
    assert game.act("Imperials", {"type": "build"}, decision).status_code == 409
    assert game.act("Imperials", PLACE, 12345).status_code == 409
    assert [game.get(seat).json()["actions"] for seat in ("Imperials", "Goths", None)] == [1, 0, 0]


def test_of_racing_answers_one_wins(server):
    game = Seats(server, "frontier/two-player")
    decision = game.get("Imperials").json()["decision"]["id"]
    answers = [
        {"type": "pick-ally", "faction": faction} for faction in ("goths", "soviets", "aquarians", "capitalists")
    ]
    with ThreadPoolExecutor(4) as pool:
        codes = pool.map(lambda answer: game.act("Imperials", answer, decision).status_code, answers)
    assert sorted(codes) == [200, 409, 409, 409]


def test_a_spectator_sees_the_board_and_can_do_nothing(server):
    game = Seats(server)
    status = game.get(None).json()
    assert (status["decision"], status["view"]["accounts"]["goths"]["income"]) == (None, 7)
    assert game.act(None, PLACE, "0-0").status_code == 401
    assert game.get(None, "/suggestion").status_code == 401
    assert game.get("Goths", "/suggestion").status_code == 409
    game.tokens["thief"] = Seats(server).tokens["Imperials"]
    assert game.get("thief").status_code == 401


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ({"scenario": "frontier/two-plyer"}, 422, "Did you mean 'frontier/two-player'"),
        ({"scenario": __file__}, 422, "Unknown scenario"),
        ({"scenario": "frontier/two-player", "bots": {"Rebel": "captain"}}, 422, "Did you mean 'Rebels'"),
        ({"scenario": "frontier/two-player", "bots": {"Rebels": "genius"}}, 422, "captain, random"),
        ({"scenario": "frontier/two-player", "rules": {"turn_limt": 3}}, 422, "Did you mean 'turn_limit'"),
        ({"scenario": "frontier/two-player", "extras": {"map": "lines = 3"}}, 422, "The map file"),
        ({"scenario": "frontier/two-player", "house_rules": "x" * 4_000_001}, 413, "limit is 4 MB"),
        ({}, 400, "scenario"),
    ],
)
def test_a_bad_new_game_is_refused_with_its_cause(server, body, code, words):
    reply = server.api.post("/games", json=body)
    assert (reply.status_code, words in reply.json()["detail"]) == (code, True)


def test_an_unknown_game_is_404(server):
    paths = ["", "/board", "/log", "/export", "/events", "/suggestion", "/frames/0", "/manual"]
    assert {server.api.get(f"/games/none{path}").status_code for path in paths} == {404}


def test_three_players_may_agree_another_pairing(server):
    world = Seats(server, "frontier/three-player", extras={"partner": "Soviets"}).get(None).json()["view"]["world"]
    assert world["seats"] == ["Imperials", "Goth Alliance", "Rival Alliance", "Goth Alliance", "Rival Alliance"]


def test_undo_takes_back_the_action_and_its_log_and_retires_its_decision_id(server):
    game = Seats(server)
    decision = game.get("Imperials").json()["decision"]["id"]
    game.act("Imperials", PLACE)
    seen = game.get("Goths", "/log").json()["frames"][-1]
    assert game.post("Goths", "/undo").status_code == 422
    assert game.post("Imperials", "/undo").json()["actions"] == 0
    assert game.act("Imperials", PLACE, decision).status_code == 409
    game.act("Imperials", PLACE)
    assert not game.get("Goths", f"/log?after={seen['number']}&stamp={seen['stamp']}").json()["continues"]


def test_frames_give_the_board_as_it_was(server):
    game = Seats(server, bots={"Goths": "captain"})
    first = game.get(None).json()["view"]
    game.follow_suggestions("Imperials", 4)
    assert game.get(None, "/frames/0").json()["view"] == first != game.get(None).json()["view"]


def test_a_game_outlasts_the_server_and_tokens_are_stored_hashed(start_server):
    server = start_server()
    game = Seats(server, bots={"Goths": "captain"})
    before = game.follow_suggestions("Imperials", 2)
    server.stop()
    with closing(sqlite3.connect(server.database)) as db:
        assert game.tokens["Imperials"] not in "".join(db.iterdump())
    game.api = start_server().api
    assert game.get("Imperials").json() == before


def test_bots_that_were_cut_short_resume_when_the_server_starts(start_server):
    server = start_server()
    game = hexfleet.new_game("frontier/first-contact", bots={"Imperials": "captain", "Goths": "random"})
    game_id, _ = server.referee.store.create(game)
    server.stop()
    store = start_server().referee.store
    for _ in range(600):
        if store.load(game_id).game.finished:
            break
        time.sleep(0.1)
    assert store.load(game_id).game.finished


def test_an_export_imports_as_a_new_game_and_a_damaged_one_is_refused(server):
    game = Seats(server, bots={"Goths": "captain"})
    status = game.follow_suggestions("Imperials", 2)
    record = game.get("Imperials", "/export").content
    assert "truncated" in server.api.post("/imports", content=record[:-200]).json()["detail"]
    assert (
        "altered"
        in server.api.post("/imports", content=record.replace(b'"turn_limit":30', b'"turn_limit":31')).json()["detail"]
    )
    created = server.api.post("/imports", content=record).json()
    game.path, game.tokens = f"/games/{created['id']}", {"Imperials": created["seats"][0]["token"]}
    assert game.get("Imperials").json()["view"] == status["view"]


def test_no_route_shows_a_secret_order_or_that_it_took_a_frame(server, sealed_bids):
    def seen_after(amount):
        game.act("North", {"type": "bid", "amount": amount})
        told = [game.get(seat, path).text for seat in ("South", None) for path in ("", "/log", "/frames/9", "/export")]
        game.post("North", "/undo").raise_for_status()
        return told

    game = Seats(server, "bids/three")
    assert seen_after(1001) == seen_after(1008)
    assert game.get("South", "/log").json()["last"] == 0


def test_the_event_stream_tells_of_each_change(server):
    game = Seats(server)
    with server.api.stream("GET", f"{game.path}/events", headers=game.headers("Goths")) as stream:
        notices = (line for line in stream.iter_lines() if line.startswith("data:"))
        first = next(notices)
        game.act("Imperials", PLACE)
        assert next(notices) != first


def test_other_web_pages_are_refused(server):
    assert server.api.get("/rulesets", headers={"Origin": "http://elsewhere.example"}).status_code == 403
    assert server.api.get("/rulesets", headers={"Host": "elsewhere.example"}).status_code == 403
    assert (
        "default-src 'self'"
        in server.api.get("/rulesets", headers={"Origin": server.url}).headers["content-security-policy"]
    )


def test_the_routes_are_described(server):
    paths = server.api.get("/openapi.json").json()["paths"]
    assert {
        f"/api/v1/games{rest}" for rest in ("", "/{game_id}", "/{game_id}/suggestion", "/{game_id}/actions")
    } <= set(paths)


def test_the_library_never_loses_an_edit(server, sealed_bids, monkeypatch):
    monkeypatch.setattr(sealed_bids, "library_item", lambda kind, body: (body["name"], body))
    item = server.api.post("/library/bids/notes", json={"body": {"name": "a"}}).json()
    path = f"/library/bids/notes/{item['id']}"
    assert [server.api.put(path, json={"revision": 1, "body": {"name": name}}).status_code for name in "bc"] == [
        200,
        409,
    ]
    assert server.api.delete(f"{path}?revision=1").status_code == 409
    assert [each["name"] for each in server.api.get("/library/bids/notes").json()] == ["b"]
    assert [server.api.delete(path).status_code for _ in range(2)] == [204, 404]


def test_the_migrations_build_the_schema(tmp_path):
    with open_database(f"sqlite:///{tmp_path}/new/games.db").connect() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_a_database_that_cannot_be_used_is_refused_untouched(cli, tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database, but somebody's notes.")
    assert "not a database" in cli("serve", "--port", 0, "--db", tmp_path / "notes.txt").err
    assert (tmp_path / "notes.txt").read_text() == "Not a database, but somebody's notes."
    with open_database(str(tmp_path / "later.db")).begin() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    assert "a later Hexfleet" in cli("serve", "--port", 0, "--db", tmp_path / "later.db").err


def test_a_port_in_use_is_a_clear_error(server, cli, tmp_path):
    ran = cli("serve", "--port", server.url.rpartition(":")[2], "--db", tmp_path / "x.db", "--json")
    assert (ran.code, "is in use" in json.dumps(ran.json)) == (2, True)
