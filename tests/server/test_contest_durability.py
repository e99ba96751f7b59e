"""Tables and leagues with two server processes, in a backup, and on a database of the first release."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from sqlalchemy import select, text

from hexfleet.server.storage.backups.backup import back_up
from hexfleet.server.storage.backups.restore import restore
from hexfleet.server.storage.club import players as club
from hexfleet.server.storage.database import database_url
from hexfleet.server.storage.schema import open_tables
from tests.server.clubroom import League, members, win
from tests.server.members import DUEL
from tests.server.playing import eventually

FIRST_RELEASE = Path(__file__).parents[1] / "release" / "fixtures" / "0.1.0" / "hexfleet.db.gz"


def waiting_for_locks(db):
    return db.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted"))


def test_a_request_waits_for_its_player_before_it_holds_anything_that_they_need(launch, postgres):
    """On PostgreSQL each would otherwise wait for the other, and one would fail."""
    server = launch(postgres.new_database())
    ann, bob = members(server, 2)
    league = League([ann, bob])
    again = {"request_id": "the-same-for-each-route"}
    navy = ann.get("/rulesets/starmada/missions")["navies"][0]["id"]
    work = [
        partial(ann.post, "/games", scenario=DUEL, **again),
        partial(ann.post, "/tours", ruleset="starmada", navy=navy, name="Mine", **again),
        partial(ann.post, "/tables", scenario=DUEL, **again),
        league.read,
    ]
    ann.concede(league.games()[0]["game"])
    league.read()
    with ThreadPoolExecutor(1) as thread:
        for number, each in enumerate(work):
            with server.service.store.transaction() as db:
                player = club.get(db, ann.id, lock=True)
                if each == league.read:
                    server.service.change(league.games()[1]["game"], lambda stored: stored.game.concede("Concord"))
                done = thread.submit(each)
                eventually(lambda: waiting_for_locks(db))
                # As a restore does, and as a change of name does.
                db.execute(text("LOCK TABLE receipts IN EXCLUSIVE MODE NOWAIT"))
                db.execute(text("SET LOCAL lock_timeout = 500"))
                club.rename(db, player, f"Ann {'x' * number}")
            assert done.result()
    assert league.read()["state"] == "finished"


@pytest.mark.long_for("sqlite")
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_two_processes_seat_one_player_and_count_each_result_once(kind, launch, request):
    database = request.getfixturevalue("postgres").new_database() if kind == "postgresql" else None
    here, there = launch(database), launch(database, process=True)
    owner, *players = members(here, 5)
    apis = [here.api, there.api] * 4

    with ThreadPoolExecutor(8) as threads:

        def race(path):
            """Each player asks through both servers at once."""
            askers = [player for player in players for _ in range(2)]
            return list(threads.map(lambda player, api: player.send("POST", path, api=api), askers, apis))

        replies = race(owner.open_table() + "/join")
        assert sorted(reply.status_code for reply in replies) == [200] * 2 + [409] * 6
        assert len({reply.text for reply in replies if reply.is_success}) == 1

        # The table's row is held until a request in each process is waiting, so that they are sure to overlap.
        table = owner.open_table()
        with here.service.store.transaction() as db:
            db.execute(select(open_tables.c.id).with_for_update())
            asked = [threads.submit(players[n].send, "POST", table + "/join", api=apis[n]) for n in (0, 1)]
            if kind == "postgresql":
                eventually(lambda: waiting_for_locks(db) == 2)
        assert sorted(each.result().status_code for each in asked) == [200, 409]
        assert len(owner.get("/me/games")["games"]) == 2

        league = League([owner], players=4, play=False)
        assert all(reply.is_success for reply in race(league.path + "/join"))
        league.by_id = {each.id: each for each in players}
        conceding = []
        for game in league.games():
            for each in game["players"]:
                league.by_id[each].move(game["game"])
            conceding += [(game["game"], league.by_id[game["players"][1]].seat(game["game"])[1])] * 2

        def concede(api, game, headers):
            api.post(f"/games/{game}/concede", headers=headers).raise_for_status()
            owner.send("GET", league.path, api=api).raise_for_status()

        list(threads.map(concede, apis, *zip(*conceding, strict=True)))
    there.stop()
    assert (league.points(), league.read()["round"], len(league.games())) == ([1] * 4, 2, 4)
    for player in players:
        own = player.get("/me/results")
        assert (len(own["results"]), own["ratings"][0]["won"], own["ratings"][0]["lost"]) == (2, 1, 1)
        opened = {each["id"] for each in player.get("/me/games")["games"] if not each["finished"]}
        assert len(opened - {each["game"] for each in player.get("/me/tables")["tables"]}) == 2


def test_a_club_begun_on_a_database_of_the_first_release_is_whole_in_its_backup(tmp_path, launch, postgres):
    (path := tmp_path / "hexfleet.db").write_bytes(gzip.decompress(FIRST_RELEASE.read_bytes()))
    first = launch(path)
    a, b = players = members(first, 2)
    league, table = League(players), a.open_table(fleets={"points": 300})
    a.do("PUT", table + "/fleet", {"ships": [{"design": "Oracle"}]})
    won, running = (each["game"] for each in league.games())
    win(won, a, b)

    def seen():
        paths = ("/me/results", table, "/tables", "/ratings/starmada")
        return [a.get(each) for each in paths], league.read()["standings"]

    before = seen()
    back_up(database_url(str(path)), tmp_path / "data", backup := tmp_path / "club.zip")
    restore(backup, database_url(database := postgres.new_database()), tmp_path / "other", replace=False)
    second = launch(database)
    for player in players:
        player.server = second
    assert seen() == before
    win(running, a, b)
    assert (league.points(), league.read()["state"]) == ([2, 0], "finished")

    # Over a running server it takes the later result back, which then counts afresh.
    restore(backup, database_url(database), tmp_path / "other", replace=True)
    assert seen() == before
    win(running, b, a)
    assert (league.points(), len(a.results())) == ([1, 1], 2)
    b.post(table + "/join")
    revealed = b.do("PUT", table + "/fleet", {"ships": [{"design": "Pike"}]})["revealed"]
    assert [force["ships"][0]["design"] for force in revealed] == ["Oracle", "Pike"]
