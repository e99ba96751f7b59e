"""A campaign's battles on a server: who reaches them, and that each result comes home exactly once."""

import copy
import itertools
import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sqlalchemy import select

import hexfleet
from hexfleet.games.game import Game
from hexfleet.games.verify import verify_record
from hexfleet.server.access import Access
from hexfleet.server.jobs import queues
from hexfleet.server.play.game_service import GameService
from hexfleet.server.play.sub_games import SubGameKeeper
from hexfleet.server.storage.schema import games
from tests.core.raids import SIDES
from tests.server.playing import Seats, eventually, store_game, whole_record
from tests.server.timing import Timed

pytestmark = pytest.mark.usefixtures("raids")


def raid(server, method="board", **body):
    campaign = Seats(server, "raids/two", **body)
    campaign.act("Red", {"type": "raid", "method": method}).raise_for_status()
    return campaign


def battle_of(campaign):
    """With the campaign's own tokens, under the campaign's names."""
    battle = copy.copy(campaign)
    battle.id = eventually(lambda: campaign.get("Red", "/battles").json()["battles"])[-1]["id"]
    battle.path = f"/games/{battle.id}"
    return battle


def leave_to_captains(battle):
    for seat, there in SIDES.items():
        battle.put(there, f"/seats/{seat}/bot", {"bot": "captain"}).raise_for_status()


def taken(campaign, turn=2):
    eventually(lambda: campaign.get("Red").json()["turn"] == turn)
    return campaign.get("Red").json()["view"]["known"]["taken"]


def results(store, game_id):
    record = whole_record(store, game_id)
    assert verify_record(record).ok
    return [entry.sub_game for entry in record.entries if entry.sub_game]


def test_a_battle_on_the_board_from_its_opening_to_its_seal(either):
    campaign = raid(either, "both")
    battle = battle_of(campaign)
    seen = {seat: battle.get(seat).json() for seat in ("Red", "Blue")}
    assert {status["seat"]: seat for seat, status in seen.items()} == SIDES
    assert seen["Red"]["parent"] == {"id": campaign.id, "title": "Two raids", "seats": SIDES, "forfeited": []}
    assert seen["Red"]["dice"]["hash"] != campaign.get("Red").json()["dice"]["hash"]
    (listed,) = campaign.get("Blue", "/battles").json()["battles"]
    assert (listed["seat"], listed["open"], listed["your_move"]) == ("Dominion", True, bool(seen["Blue"]["decision"]))

    mover = next(seat for seat in seen if seen[seat]["decision"])
    battle.act(mover, battle.get(mover, "/suggestion").json()["action"]).raise_for_status()
    leave_to_captains(battle)
    assert sorted(taken(campaign)) == ["1 board", "1 bots"]
    fought = {result.key: result for result in results(either.service.store, campaign.id)}
    assert (fought["1 board"].in_person, fought["1 bots"].in_person) == (True, False)
    assert fought["1 board"].seal == battle.get("Red", "/export").json()["seal"]
    assert fought["1 board"].outcome == battle.get("Red", "/ships").json()["ships"]
    assert [each["open"] for each in campaign.get("Red", "/battles").json()["battles"]] == [False]
    eventually(lambda: not {campaign.id, battle.id} & set(either.service.store.waiting_for_bots()))


def test_a_third_seat_and_spectators_learn_nothing_of_it(server):
    campaign = raid(server)
    battle = battle_of(campaign)
    assert battle.get("Green").status_code == 401

    def told():
        paths = ("", "/summary", "/battles", "/log", "/export", "/chat", "/board", "/luck", "/frames/9", "/incidents")
        return "".join(campaign.get(seat, path).text for seat in ("Green", None) for path in paths)

    during = told()
    leave_to_captains(battle)
    taken(campaign)
    assert not [word for word in (battle.id, "Steadfast", "Vigil", "Raid 1", "1 board") if word in during + told()]
    assert campaign.get("Green").json()["battles"] == 0


def test_a_watcher_is_told_of_it_and_has_no_seat(server):
    campaign = raid(server, "watched")
    battle = battle_of(campaign)
    assert [(each["id"], each["seat"]) for each in campaign.get("Green", "/battles").json()["battles"]] == [
        (battle.id, None)
    ]
    assert battle.get("Green").status_code == 401


def test_no_seat_can_send_a_result_or_end_a_battle_its_own_way(server):
    campaign = raid(server)
    battle = battle_of(campaign)
    forged = {"key": "1 board", "winners": ["Concord"], "outcome": []}
    for action in (forged, {"type": "sub_game", **forged}, {"type": "raid", "method": "bots"}):
        assert campaign.act("Red", action, decision="1-0").status_code in (409, 422)
    for path in ("/concede", "/rematch", "/seats/Concord/link", "/seats/Concord/invitation", "/webhook/test"):
        assert battle.post("Red", path).status_code == 409, path
    assert battle.put("Red", "/webhook", {"service": "ntfy", "url": "unused"}).status_code == 409
    assert battle.put("Red", "/seats/Dominion/bot", {"bot": "random"}).status_code == 401
    assert server.api.delete(battle.path).status_code == 409

    # A copy of the battle is a game apart, however it ends.
    imported = server.api.post("/imports", content=battle.get("Red", "/export").content).json()
    token = {"Authorization": f"Bearer {imported['seats'][1]['token']}"}
    assert server.api.post(f"/games/{imported['id']}/concede", headers=token).json()["parent"] is None
    assert (campaign.get("Red").json()["view"]["known"]["taken"], battle.get("Red").json()["finished"]) == ([], False)


def test_a_replaced_link_ends_in_the_battle_too(server):
    campaign = raid(server)
    battle = battle_of(campaign)
    with battle.stream("Blue") as event:
        token = campaign.post("Blue", "/seats/Blue/link").json()["token"]
        assert event() is None
    assert battle.get("Blue").status_code == 401
    campaign.tokens["Blue"] = token
    assert battle.get("Blue").json()["seat"] == "Dominion"
    for _ in range(2):
        battle.post("Blue", "/chat", {"text": "Once", "request_id": "r" * 16}).raise_for_status()
    assert battle.chat("Red") == ["Once"]
    campaign.post("Blue", "/seats/Blue/invitation").raise_for_status()
    assert battle.get("Blue").status_code == 401


def test_a_hand_over_and_a_concession_reach_the_battle(server):
    campaign = raid(server)
    battle = battle_of(campaign)

    def bots():
        return [seat["bot"] for seat in battle.get("Red").json()["seats"]]

    for bot, then in (("random", "captain"), (None, None)):
        campaign.put("Blue", "/seats/Blue/bot", {"bot": bot}).raise_for_status()
        eventually(lambda then=then: bots() == [None, then])
    campaign.post("Blue", "/concede").raise_for_status()
    eventually(lambda: bots() == [None, "captain"])
    assert battle.put("Blue", "/seats/Dominion/bot", {"bot": None}).status_code == 409
    assert campaign.post("Green", "/concede").json()["finished"]
    eventually(lambda: battle.get("Red").json()["finished"])
    eventually(lambda: not {campaign.id, battle.id} & set(server.service.store.waiting_for_bots()))
    assert results(server.service.store, campaign.id) == []


def test_a_battle_has_the_campaign_s_clock_and_bots_finish_one_that_is_late(server, clock):
    campaign = Timed(server, clock, "raids/two", on_timeout="forfeit")
    campaign.act("Red", {"type": "raid", "method": "board"})
    battle = battle_of(campaign)
    # Offering a seat, which can stop a game's clocks, does not stop a battle's.
    campaign.post("Blue", "/seats/Blue/invitation").raise_for_status()
    battle.post("Red", "/chat", {"text": "Where are you?"})
    assert (campaign.left(), set(battle.left().values())) == ({}, {100})
    battle.wait(99)
    assert not battle.timeouts()
    battle.wait(2)
    assert taken(campaign) == ["1 board"]
    assert [seat["bot"] for seat in battle.get("Red").json()["seats"]] == ["captain"] * 2
    assert not any(seat["conceded"] or seat["bot"] for seat in campaign.get("Red").json()["seats"])
    assert results(server.service.store, campaign.id)[0].seal == battle.get("Red", "/export").json()["seal"]
    server.api.delete(campaign.path)


def test_deleting_a_campaign_deletes_its_battles(either):
    campaign = raid(either)
    battle = battle_of(campaign)
    either.api.delete(campaign.path).raise_for_status()
    assert [battle.get("Red", path).status_code for path in ("", "/board", "/log")] == [404] * 3


def test_an_imported_campaign_opens_a_battle_of_its_own_or_runs_on(server):
    campaign = raid(server)
    battle = battle_of(campaign)

    def imported(seat):
        made, again = (
            server.api.post("/imports", content=campaign.get(seat, "/export").content).json(),
            copy.copy(campaign),
        )
        again.path, again.tokens = f"/games/{made['id']}", {each["seat"]: each["token"] for each in made["seats"]}
        return again

    other = battle_of(imported("Red"))
    assert other.id != battle.id
    assert other.api.get(battle.path, headers=other.headers("Red")).status_code == 401
    assert taken(imported("Green")) == []


def test_a_restore_takes_a_campaign_and_its_battle_back_together(launch, cli, tmp_path):
    server = launch()
    campaign = raid(server)
    battle, where = battle_of(campaign), ["--db", server.database, "--data", tmp_path / "data"]
    assert cli("backup", tmp_path / "backup.zip", *where).code == 0
    leave_to_captains(battle)
    taken(campaign)
    shown = battle.get("Red").json()["dice"]["hash"]
    campaign.tokens["Red"] = campaign.post("Red", "/seats/Red/link").json()["token"]
    assert cli("restore", tmp_path / "backup.zip", *where, "--replace").code == 0
    status = battle.get("Red").json()
    assert (taken(campaign, 1), status["finished"], status["dice"]["earlier_hashes"]) == ([], False, [shown])
    leave_to_captains(battle)
    assert taken(campaign) == ["1 board"]


def test_a_notice_of_a_battle_leads_to_the_campaign(shared, mock):
    campaign = Seats(shared, "raids/two")
    campaign.put("Blue", "/webhook", {"service": "slack", "url": f"{mock.url}/blue"}).raise_for_status()
    campaign.act("Red", {"type": "raid", "method": "board"})
    battle = battle_of(campaign)
    battle.put("Red", "/seats/Concord/bot", {"bot": "captain"})
    text = json.loads(mock.next()[2])["text"]
    assert "Your turn as Blue in a battle of Two raids." in text
    assert (campaign.id in text, battle.id in text) == (True, False)
    shared.api.delete(campaign.path, headers=shared.as_host).raise_for_status()


@pytest.mark.parametrize(("method", "fault"), [("impossible", "no room"), ("bots", "no answer"), ("bots", "KeyError")])
def test_a_battle_that_cannot_be_fought_does_not_stop_the_campaign(server, monkeypatch, method, fault):
    def stuck(job, *arguments):
        if fault == "KeyError":
            return job(*arguments)
        raise queues.JobError("gave no answer in 300 seconds")

    monkeypatch.setattr(Game, "fight", lambda game, key: {}[key])
    monkeypatch.setattr(queues.SLOW_BOTS, "run", stuck)
    taken(campaign := raid(server, method))
    assert fault in results(server.service.store, campaign.id)[0].problem


class KilledError(Exception):
    pass


def idle_service(server):
    """As another process on the same database, which does nothing unless it is told to."""
    service = GameService(server.service.database, Path(), Access("k" * 16))
    service.bots.close()
    return service


def finished_battle(service):
    """A campaign whose battle has just ended, and has not been reported. Gives both ids."""
    game = hexfleet.new_game("raids/two")
    game.act("Red", {"type": "raid", "method": "board"})
    campaign, _ = store_game(service.store, game)
    SubGameKeeper(service.store, service.change).work(service.store.load(campaign), queues.QUICK_BOTS)
    battle = service.store.metadata(campaign).sub_games["1 board"].id

    def fight(stored):
        stored.game.bots = dict.fromkeys(SIDES, "captain")
        stored.game.play_bots()

    service.change(battle, fight)
    return campaign, battle


@pytest.mark.parametrize("saves", range(2))
def test_a_process_that_dies_while_it_reports_leaves_one_result(launch, saves):
    service = idle_service(first := launch())
    campaign, battle = finished_battle(service)
    count = itertools.count()

    def mortal(game_id, change):
        if next(count) == saves:
            raise KilledError
        return service.change(game_id, change)

    with pytest.raises(KilledError):
        SubGameKeeper(service.store, mortal).work(service.store.load(battle), queues.QUICK_BOTS)
    assert len(results(service.store, campaign)) == saves
    first.stop()
    store = launch().service.store
    eventually(lambda: not store.waiting_for_bots())
    assert [result.seal for result in results(store, campaign)] == [whole_record(store, battle).seal]


def test_processes_that_race_open_one_battle_and_apply_one_result(either, monkeypatch):
    monkeypatch.setattr(queues.SLOW_BOTS, "run", lambda job, *arguments: job(*arguments))
    services = [idle_service(either) for _ in range(4)]
    store = services[0].store

    def race(game_id):
        # Each has read the game before any has written, and so sets out to do the same work.
        read = [(SubGameKeeper(each.store, each.change), each.store.load(game_id)) for each in services]
        with ThreadPoolExecutor(len(read)) as threads:
            list(threads.map(lambda pair: pair[0].work(pair[1], queues.SLOW_BOTS), read))

    campaign, battle = finished_battle(services[0])
    race(battle)
    assert [result.key for result in results(store, campaign)] == ["1 board"]

    services[0].change(campaign, lambda stored: stored.game.act("Red", {"type": "raid", "method": "both"}))
    race(campaign)
    race(campaign)
    assert [result.key for result in results(store, campaign)] == ["1 board", "2 bots"]
    with either.service.database.connect() as db:
        assert sum(campaign.encode() in papers for papers in db.scalars(select(games.c.papers))) == 2


@pytest.mark.long
def test_a_server_that_is_killed_in_mid_battle_goes_on_in_a_worker(launch, tmp_path, monkeypatch):
    (package := tmp_path / "raids-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: raids\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[hexfleet.rulesets]\nraids = tests.core.raids:RAIDS\n")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), str(Path(__file__).parents[2])]))
    first = launch(process=True)
    campaign = Seats(first, "raids/two")
    with ThreadPoolExecutor(1) as thread:
        thread.submit(campaign.act, "Red", {"type": "raid", "method": "both"})
        battle = battle_of(campaign)
        leave_to_captains(battle)
        first.process.kill()
    first.stop()
    campaign.api = launch(process=True).api
    assert sorted(taken(campaign)) == ["1 board", "1 bots"]
