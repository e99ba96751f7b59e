"""No acknowledged action is lost: not to SIGKILL, and not to a full disk."""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest
from sqlalchemy import event

import hexfleet
from hexfleet.games.verify import verify_record
from hexfleet.server.storage.database import open_database
from hexfleet.server.storage.store import GameStore
from hexfleet.support.json_data import to_json_data
from tests.running_server import client
from tests.server.playing import PLACE, Seats, eventually, store_game, whole_record

KILLS = 100


def intact(database):
    with closing(sqlite3.connect(database)) as db:
        return db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


class Player:
    """Plays games through the kills as a careful script would: a request that got no answer is sent again."""

    def __init__(self, url, store, scenario, bots, heard):
        self.server = SimpleNamespace(api=client(url), service=SimpleNamespace(store=store))
        self.scenario, self.bots, self.heard = scenario, bots, heard
        # Game -> seat -> its acknowledged actions.
        self.acknowledged = {}
        self.cut_short = 0
        self.abandoned = False

    def persist(self, send, *arguments):
        while not self.abandoned:
            try:
                return send(*arguments).raise_for_status().json()
            except httpx.TransportError:
                self.cut_short += 1
        raise AssertionError("The server is gone for good")

    def play(self, stop):
        store = self.server.service.store
        while not stop.is_set():
            start = hexfleet.new_game(self.scenario, seed=len(self.acknowledged), bots=self.bots)
            game = Seats(self.server, game=start)
            sent = self.acknowledged[game.id] = {seat: [] for seat in game.tokens}
            while not stop.is_set() and not (stored := store.load(game.id)).game.finished:
                for seat in (seat for seat in sent if seat in stored.game.waiting):
                    decision, action = stored.game.decision_id(seat), to_json_data(stored.game.suggest(seat, "random"))
                    status = self.persist(game.act, seat, action, decision)
                    sent[seat].append(action)
                    assert status["actions"] == len(sent[seat])
                    self.heard.set()
                    break
                else:
                    time.sleep(0.01)


def test_a_hundred_kills_lose_no_action_and_apply_none_twice(tmp_path):
    database, heard, stop = tmp_path / "hexfleet.db", threading.Event(), threading.Event()
    command = [sys.executable, "-m", "tests.server.mortal", database]
    parent = subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2], process_group=0
    )
    players = []
    with parent, ThreadPoolExecutor(2) as pool:
        try:
            url, store = parent.stdout.readline().strip(), GameStore(open_database(str(database)))
            players = [
                Player(url, store, "starmada/duel", {}, heard),
                Player(url, store, "frontier/first-contact", {"Imperials": "random"}, heard),
            ]
            playing = [pool.submit(player.play, stop) for player in players]
            pauses = random.Random(0)
            for kill in range(KILLS):
                serving = int(parent.stdout.readline())
                heard.clear()
                assert heard.wait(60), [each.result() for each in playing if each.done()]
                time.sleep(pauses.uniform(0, 0.015))
                if kill == KILLS - 2:
                    # Nobody ever opens this game, so only a restart can set its bots going.
                    bots = dict.fromkeys(("Concord", "Dominion"), "captain")
                    unwatched, _ = store_game(store, hexfleet.new_game("starmada/duel", bots=bots))
                os.kill(serving, signal.SIGKILL)
            stop.set()
            for each in playing:
                each.result()
            eventually(lambda: not store.waiting_for_bots())
        finally:
            stop.set()
            for player in players:
                player.abandoned = True
            os.killpg(parent.pid, signal.SIGKILL)

    assert intact(database) and store.load(unwatched).game.finished
    assert sum(player.cut_short for player in players) >= KILLS / 2
    for player in players:
        for game_id, sent in player.acknowledged.items():
            record = whole_record(store, game_id)
            assert {seat: [entry.action for entry in record.entries if entry.seat == seat] for seat in sent} == sent
            assert verify_record(record).replayed


def test_a_database_with_no_room_refuses_a_move_and_takes_it_once_there_is_room(launch):
    server = launch()
    game, engine = Seats(server), server.service.database

    def no_room(connection, record):
        connection.execute("PRAGMA max_page_count = 1")

    event.listen(engine, "connect", no_room)
    engine.dispose()
    acknowledged = 0
    while (reply := game.post("Goths", "/chat", {"text": "x" * 900})).status_code == 200:
        acknowledged += 1
    assert (reply.status_code, "disk is full" in reply.text, len(game.chat("Goths"))) == (507, True, acknowledged)
    event.remove(engine, "connect", no_room)
    engine.dispose()
    assert game.post("Goths", "/chat", {"text": "x" * 900}).json()["messages"] == acknowledged + 1


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit the files of a process that is running")
def test_a_disk_that_fills_in_the_middle_of_a_write_corrupts_nothing(launch, tmp_path):
    server = launch(process=True)
    game, process = Seats(server), psutil.Process(server.process.pid)
    hard = process.rlimit(psutil.RLIMIT_FSIZE)[1]
    process.rlimit(psutil.RLIMIT_FSIZE, ((tmp_path / "hexfleet.db-wal").stat().st_size + 6000, hard))
    for _ in range(2):
        reply = game.act("Imperials", PLACE)
        assert (reply.status_code, game.get("Imperials").json()["actions"]) == (507, 0)
    process.rlimit(psutil.RLIMIT_FSIZE, (hard, hard))
    assert game.act("Imperials", PLACE).json()["actions"] == 1
    assert game.get("Goths", "/suggestion").status_code == 200

    # It ends only when the workers, which share the server's output, have followed it.
    logged = server.stop()
    assert "failed in the database" in logged and not any(token in logged for token in game.tokens.values())
    assert intact(tmp_path / "hexfleet.db")
    game.api = launch().api
    assert game.get("Imperials").json()["actions"] == 1
