"""Several servers on one PostgreSQL database, and the workers in which bots think."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from sqlalchemy import update

import hexfleet
from hexfleet.bots.lookup import random_bot
from hexfleet.games.verify import verify_record
from hexfleet.server.jobs.queues import QUICK_BOTS, SLOW_BOTS
from hexfleet.server.storage.database import writing
from hexfleet.server.storage.schema import games
from tests.running_server import RunningServer
from tests.server.playing import PLACE, Seats, Spawned, eventually, whole_record
from tests.server.postgres import Cluster

BID = {"type": "bid", "amount": 1000}


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    """One server here and one in another process, on a cluster of their own that a test may crash."""
    cluster, data = Cluster(), str(tmp_path_factory.mktemp("pair"))
    database = cluster.new_database()
    here, there = RunningServer(database, data=data), Spawned(database, "--data", data)
    yield SimpleNamespace(here=here, there=there, cluster=cluster)
    here.stop()
    there.stop()
    cluster.remove()


def test_a_move_or_a_new_link_on_one_server_reaches_the_streams_of_the_other(pair):
    for writer, reader in ((pair.here, pair.there), (pair.there, pair.here)):
        game = Seats(writer)
        with game.stream("Goths", reader.api) as event:
            game.act("Imperials", PLACE)
            assert event() == "data: 2"
            game.post("Goths", "/seats/Goths/link")
            assert event() is None


def test_of_answers_that_race_through_two_servers_one_wins(pair):
    game = Seats(pair.here, "frontier/two-player")

    def answer(server, faction):
        body = {"decision": "0-0", "action": {"type": "pick-ally", "faction": faction}}
        return server.api.post(f"{game.path}/actions", json=body, headers=game.headers("Imperials")).status_code

    with ThreadPoolExecutor(4) as pool:
        codes = pool.map(answer, [pair.here, pair.there] * 2, ["goths", "soviets", "aquarians", "capitalists"])
    assert sorted(codes) == [200, 409, 409, 409]


def test_bots_that_two_servers_both_move_play_the_game_that_one_would(pair):
    def start():
        return hexfleet.new_game("starmada/duel", seed=3, bots={"Concord": "captain", "Dominion": "captain"})

    def both_look():
        with writing(pair.here.service.database).begin() as db:
            db.execute(update(games).where(games.c.id == game.id, games.c.bots_due > 0).values(bots_due=0))
        return [server.api.get(game.path).json()["finished"] for server in (pair.there, pair.here)] == [True, True]

    game, alone = Seats(pair.here, game=start()), start()
    alone.play_bots()
    eventually(both_look)
    assert pair.here.service.store.load(game.id).game.entries[-1].hash == alone.entries[-1].hash


def test_the_servers_outlast_a_crash_of_the_database(pair):
    game = Seats(pair.here)
    game.act("Imperials", PLACE)
    pair.cluster.crash()
    refusal = game.get("Goths")
    pair.cluster.start()
    assert (refusal.status_code, "nothing saved is lost" in refusal.text) == (503, True)
    with game.stream("Imperials", pair.there.api) as event:
        assert game.act("Goths", PLACE).json()["actions"] == 1
        assert event() == "data: 2"


def test_bots_think_in_another_process_which_is_replaced_if_it_dies(server):
    worker = QUICK_BOTS.run(os.getpid)
    assert worker != os.getpid()
    os.kill(worker, signal.SIGKILL)
    game = Seats(server, bots={"Goths": "captain"})
    assert game.follow_suggestions("Imperials", 3)["actions"]
    assert verify_record(whole_record(server.service.store, game.id)).replayed


def test_bots_that_think_for_long_hold_up_nobody_and_survive_chat(server, sealed_bids, monkeypatch):
    def ponderer(kit, rng):
        thoughts.append(rng)
        done.wait(90)
        return random_bot(kit, rng)

    thoughts, done = [], threading.Event()
    monkeypatch.setattr(sealed_bids, "bots", lambda: {"captain": random_bot, "ponderer": ponderer})
    slow = [Seats(server, "bids/three", bots={"South": "ponderer"}) for _ in range(SLOW_BOTS.size + 2)]
    try:
        eventually(lambda: len(thoughts) == SLOW_BOTS.size)
        assert slow[0].post("North", "/chat", {"text": "Take your time."}).status_code == 200
        assert slow[1].act("North", BID).json()["waiting"] == ["South"]
        quick = Seats(server, "bids/three", bots={"South": "captain"})
        assert quick.follow_suggestions("North")["finished"]
    finally:
        done.set()
    eventually(lambda: all(game.get(None).json()["waiting"] == ["North"] for game in slow))
    assert [game.get(None).json()["turn"] for game in slow[:2]] == [1, 2]
