"""Tours on the server, on both kinds of database. Battles end by concession, so no bot's play matters."""

import gzip
import secrets
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sqlalchemy import inspect

from hexfleet.server.play.seating import hand_over
from hexfleet.server.play.tour_service import TourService
from hexfleet.server.storage import tours
from tests.running_server import client
from tests.server.playing import Seats

FIRST_RELEASE = Path(__file__).parents[1] / "release" / "fixtures" / "0.1.0"


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class OnTour:
    def __init__(self, server, **more):
        self.server = server
        body = {"ruleset": "starmada", "navy": "Concord", "name": "Zoë's <b>Own</b>", "seed": 4} | more
        made = server.api.post("/tours", json=body, headers=server.as_host).raise_for_status().json()
        self.id, self.token = made["id"], made["token"]

    def get(self):
        return self.server.api.get(f"/tours/{self.id}", headers=bearer(self.token)).raise_for_status().json()

    def post(self, path, **body):
        return self.server.api.post(f"/tours/{self.id}{path}", json=body, headers=bearer(self.token))

    def launch(self):
        return self.post("/missions", revision=self.get()["revision"], offer=0).raise_for_status().json()

    def win(self, seat):
        self.server.service.change(seat["game"], lambda stored: stored.game.concede(stored.game.seats[1]))


@pytest.fixture(autouse=True)
def resting_bots(monkeypatch):
    monkeypatch.setattr("hexfleet.server.storage.stored_game.StoredGame.needs_server", False)


def test_a_result_is_applied_once_however_many_read_it_at_once(either):
    tour = OnTour(either)
    before = tour.get()["tour"]
    tour.win(tour.launch())
    with ThreadPoolExecutor(6) as pool:
        # Each with a service of its own, as in as many processes.
        read = list(pool.map(lambda _: TourService(either.service).open(tour.id, tour.token), range(6)))
    assert {(stored.revision, len(stored.tour.missions)) for stored in read} == {(2, 1)}
    after = tour.get()["tour"]
    (mission,) = after["missions"]
    assert mission["earnings"]["Fee"] == before["offers"][0]["fee"]
    assert after["funds"] == before["funds"] + sum(mission["earnings"].values())
    assert after["name"] == "Zoë's <b>Own</b>" and {ship["battles"] for ship in after["ships"]} == {1}


def test_a_reader_that_is_overtaken_between_reading_and_writing_applies_nothing(either, monkeypatch):
    tour = OnTour(either)
    tour.win(tour.launch())
    slow, real = TourService(either.service), TourService._result

    def overtaken(game):
        monkeypatch.delattr(slow, "_result")
        tour.post("/orders", revision=tour.get()["revision"], order={"type": "retire"}).raise_for_status()
        return real(slow, game)

    slow._result = overtaken
    stored = slow.open(tour.id, tour.token)
    assert (len(stored.tour.missions), stored.tour.ending) == (1, "retired")


def test_a_write_that_dies_half_way_leaves_no_trace_and_is_done_by_the_next(either, monkeypatch):
    tour, write = OnTour(either), tours.write

    def dying(db, stored):
        write(db, stored)
        raise SystemError("killed")

    def killed(work, *arguments):
        with monkeypatch.context() as patch, pytest.raises(SystemError):
            patch.setattr(tours, "write", dying)
            work(tour.id, tour.token, *arguments)

    killed(TourService(either.service).launch, 0, 0, None)
    assert tour.get()["tour"]["battle"] is None
    tour.win(tour.launch())
    killed(TourService(either.service).open)
    assert [mission["result"] for mission in tour.get()["tour"]["missions"]] == ["won"]


def test_a_request_that_is_repeated_or_stale_does_nothing_more(either):
    request_id = secrets.token_hex(12)
    tour, again = OnTour(either, request_id=request_id), OnTour(either, request_id=request_id)
    assert (tour.id, tour.token) == (again.id, again.token)
    first = tour.get()["tour"]
    sale = {"revision": 0, "order": {"type": "sell", "ship": first["ships"][0]["name"]}}
    replies = [tour.post("/orders", **sale, request_id=request_id).json()["tour"]["funds"] for _ in range(2)]
    assert replies == [first["funds"] + first["ships"][0]["sale"]] * 2
    assert tour.post("/orders", **sale).status_code == 409
    with ThreadPoolExecutor(2) as pool:
        raced = list(pool.map(lambda n: tour.post("/missions", revision=1, offer=n, request_id=request_id), (0, 1)))
    assert sorted(reply.status_code for reply in raced) == [201, 409]
    won = [reply.status_code for reply in raced].index(201)
    assert tour.post("/missions", revision=1, offer=won, request_id=request_id).json() == raced[won].json()
    assert "in battle" in tour.post("/orders", revision=2, order={"type": "retire"}).json()["detail"]


def test_a_missions_battle_cannot_be_deleted_or_given_another_enemy_and_goes_with_its_tour(either):
    tour = OnTour(either)
    seat, api = tour.launch(), either.api
    game = f"/games/{seat['game']}"
    summary = api.get(f"{game}/summary", headers=bearer(seat["token"])).json()
    assert (summary["tour"], summary["seat"], api.get(f"{game}/summary").json()["tour"]) == (tour.id, "Concord", None)
    assert api.delete(game).status_code == 409
    with pytest.raises(Exception, match="chooses who commands"):
        either.service.change(seat["game"], lambda s: hand_over(s, s.game.seats[1], "random", True))
    api.post(f"{game}/concede", json={}, headers=bearer(seat["token"])).raise_for_status()
    assert tour.get()["tour"]["missions"][0]["result"] == "withdrew"
    second = tour.launch()
    assert tour.post("/seat", game=seat["game"]).json() == seat
    assert tour.post("/seat", game=Seats(either).id).status_code == 409
    assert api.delete(f"/tours/{tour.id}", headers=bearer(tour.token)).status_code == 204
    gone = [game, f"/games/{second['game']}", f"/tours/{tour.id}"]
    assert [api.get(path, headers=bearer(tour.token)).status_code for path in gone] == [404] * 3


def test_on_a_shared_server_a_tour_is_its_players_alone(shared):
    body = {"ruleset": "starmada", "navy": "Concord", "name": "Mine"}
    assert shared.api.post("/tours", json=body).status_code == 401
    tour, other = OnTour(shared), OnTour(shared)
    seat, path = tour.launch(), f"/tours/{tour.id}"
    calls = [("GET", path, None), ("GET", f"{path}/summary", None), ("DELETE", path, None)]
    calls += [("POST", f"{path}/orders", {"revision": 1, "order": {"type": "retire"}}), ("POST", f"{path}/seat", {})]
    calls += [("POST", f"{path}/missions", {"revision": 1, "offer": 0}), ("POST", f"/browser{path}", None)]
    for headers in ({}, bearer(other.token), bearer(seat["token"])):
        assert {shared.api.request(m, p, json=b, headers=headers).status_code for m, p, b in calls} == {401}
    assert shared.api.get(path, headers=shared.as_host).status_code == 401

    with client(shared.url) as browser, client(shared.url) as stranger:
        browser.post(f"/browser{path}", headers=bearer(tour.token)).raise_for_status()
        assert stranger.post("/browser/tours").json() == {"tours": {}}
        ((found, tour.token),) = browser.post("/browser/tours").json()["tours"].items()
    token = tour.post("/seat").json()["token"]
    assert found == tour.id and shared.api.get(f"/games/{seat['game']}", headers=bearer(token)).json()["seat"]
    assert shared.api.delete(path, headers=shared.as_host).status_code == 204


def test_a_tour_moves_from_the_first_releases_database_through_a_backup_to_postgresql(launch, tmp_path, cli, postgres):
    old, backup = tmp_path / "hexfleet.db", tmp_path / "backup.zip"
    old.write_bytes(gzip.decompress((FIRST_RELEASE / "hexfleet.db.gz").read_bytes()))
    tour = OnTour(first := launch(old))
    # The battle is over and the tour has yet to hear of it when the server stops.
    tour.win(tour.launch())
    first.stop()
    assert "1 tour" in cli("backup", "--db", old, "--data", tmp_path / "data", backup).out
    new = postgres.new_database()
    assert cli("restore", backup, "--db", new, "--data", tmp_path / "new").code == 0
    seen = []
    for database in (old, new):
        tour.server = launch(database)
        seen.append(tour.get())
    assert seen[0] == seen[1] and len(seen[0]["tour"]["missions"]) == 1


def test_a_postgresql_database_of_the_first_release_gains_the_tables(postgres):
    from hexfleet.server.storage.database import connected, database_url, migrate

    with connected(database_url(postgres.new_database())) as engine:
        migrate(engine, "0002")
        assert not inspect(engine).has_table("tours")
        migrate(engine)
        assert {"tours", "browser_tours"} <= set(inspect(engine).get_table_names())


def test_neither_a_restore_nor_a_backup_writes_over_a_tour_unasked(launch, tmp_path, cli):
    OnTour(server := launch())
    empty, backup = launch(tmp_path / "empty.db"), tmp_path / "backup.zip"
    data = ("--data", tmp_path / "data")
    assert cli("backup", "--db", server.database, *data, backup).code == 0
    assert "1 tour" in cli("backup", "--db", empty.database, *data, backup).err
    assert "tours: 1" in cli("restore", backup, "--db", server.database, *data).err


@pytest.mark.parametrize(
    ("body", "handed_over", "level"),
    [
        ({"bots": {"Dominion": "admiral"}}, False, "admiral"),
        ({"bots": {"Dominion": "captain"}, "rules": {"battle.turns": 5}}, False, "captain"),
        ({"bots": {"Dominion": "captain"}, "rules": {"fire.small_craft_penalty": 2}}, False, None),
        ({"bots": {"Dominion": "captain"}}, True, None),
        ({"bots": {"Dominion": "admiral:1"}}, False, None),
        ({}, False, None),
    ],
)
def test_a_win_counts_as_beaten_only_against_an_unchanged_bot_and_rules(server, body, handed_over, level):
    game = Seats(server, "starmada/duel", **body)

    def win(stored):
        for bot in ("captain", None) * handed_over:
            hand_over(stored, "Concord", bot, False)
        stored.game.concede("Dominion")

    server.service.change(game.id, win)
    path = f"/games/{game.id}/summary"
    assert server.api.get(path, headers=bearer(game.tokens["Concord"])).json()["beaten"] == level
    assert server.api.get(path).json()["beaten"] is None
