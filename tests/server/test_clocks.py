"""Clocks: deadlines, reminders and what follows them. The time is injected, so nothing here waits for it."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import hexfleet
from hexfleet.games.record import read_record
from hexfleet.games.verify import verify_record
from hexfleet.server.jobs.queues import QUICK_BOTS, JobError
from hexfleet.server.play.game_service import GameService
from hexfleet.server.play.timekeeper import Timekeeper
from hexfleet.server.storage.database import open_database
from hexfleet.support.text import duration
from tests.core import sealed_bids as bids
from tests.server.playing import PLACE, Seats, eventually, whole_record
from tests.server.timing import Timed

BID = {"type": "bid", "amount": 1003}
BOT_MOVED = "{} ran out of time, so a bot made the move."


@pytest.fixture(autouse=True)
def only_when_asked(monkeypatch):
    """A server's own sweep would race with the tests' calls. Gives the function that lets it run."""
    sweep = Timekeeper._start_due
    monkeypatch.setattr(Timekeeper, "_start_due", lambda self: 1.0)
    return lambda: monkeypatch.setattr(Timekeeper, "_start_due", sweep)


@pytest.fixture
def timed(shared, clock, sealed_bids):
    games = []

    def start(*arguments, **named):
        games.append(Timed(shared, clock, *arguments, **named))
        return games[-1]

    yield start
    for game in games:
        shared.service.remove(game.id)


@pytest.fixture
def three_bids_each(monkeypatch):
    """Each seat bids three times over before anyone else can tell that it has."""

    def apply(self, table, seat, action):
        if table.state.acted[seat] % 3 == 0:
            table.world.bids[seat] = action.amount

    monkeypatch.setattr(bids.Bidding, "apply", apply)


def replays(game):
    found = verify_record(whole_record(game.server.service.store, game.id))
    assert (found.problem, found.replayed) == ("", True)
    return found.timeouts


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"move_seconds": 4}, "5"),
        ({"move_seconds": 2_592_001}, "2592000"),
        ({"move_seconds": 60, "on_timeout": "explode"}, "forfeit"),
        ({"on_timeout": "bot"}, "move_seconds"),
        ({"move_seconds": 60, "per_game": 5}, "per_game"),
    ],
)
def test_a_bad_clock_is_refused_with_its_cause(shared, given, words):
    body = {"scenario": "frontier/first-contact", "clock": given}
    reply = shared.api.post("/games", json=body, headers=shared.as_host)
    assert reply.status_code == 400
    assert words in reply.json()["detail"].replace(",", "")


def test_a_game_without_a_clock_shows_none_and_its_record_names_none(shared):
    game = Seats(shared)
    game.act("Imperials", PLACE)
    assert game.get(None).json()["clock"] is None
    text = game.get(None, "/export").text
    assert '"clock"' not in text
    assert "timed_out" not in text


def test_a_bot_makes_the_late_move_and_the_seat_stays_its_players(timed):
    game = timed()
    game.wait(99)
    assert (game.left(), game.timeouts()) == ({"Imperials": 1}, [])
    game.wait(1)
    late = game.get("Imperials").json()
    assert (late["actions"], late["can_undo"], late["seats"][0]["bot"]) == (1, False, None)
    assert (game.left(), game.timeouts()) == ({"Goths": 100}, [BOT_MOVED.format("Imperials")])
    assert late["clock"]["seats"]["Imperials"]["missed"] == 1
    assert replays(game) == {"Imperials": 1}


def test_a_forfeit_ends_a_game_of_two(timed):
    game = timed(on_timeout="forfeit")
    game.wait(100)
    end = game.get(None).json()
    assert end["result"] == {"winners": ["Goths"], "ending": "concession"}
    assert end["outcome"] == "Victory for Goths, in the set-up: Imperials ran out of time."
    assert (game.left(), game.timeouts()) == ({}, ["Imperials ran out of time, and forfeited."])
    assert replays(game) == {"Imperials": 1}


def test_the_others_play_on_after_a_forfeit(timed):
    scenario = next(each for each in hexfleet.scenarios() if len(each.seats) > 2 and each.ruleset == "frontier")
    game = timed(scenario.id, on_timeout="forfeit")
    [late] = game.left()
    game.wait(100)
    eventually(game.left)
    seat = next(each for each in game.get(None).json()["seats"] if each["seat"] == late)
    assert (seat["conceded"], seat["bot"], late in game.left()) == (True, "captain", False)
    assert replays(game) == {late: 1}


def test_nobody_wins_when_all_forfeit_together(timed):
    game = timed("bids/three", on_timeout="forfeit")
    game.wait(100)
    assert game.get(None).json()["outcome"] == "No winner, in turn 1: North and South ran out of time."
    assert replays(game) == {"North": 1, "South": 1}


def test_a_handover_gives_the_seat_to_a_bot_but_not_in_the_rematch(timed):
    game = timed("bids/three", on_timeout="handover")
    game.wait(100)
    eventually(lambda: game.get(None).json()["finished"])
    assert game.timeouts() == [f"{seat} ran out of time, so a bot took the seat." for seat in bids.SEATS]
    assert replays(game) == {"North": 1, "South": 1}
    again = game.post("North", "/rematch", {}).json()["id"]
    assert [seat["bot"] for seat in game.api.get(f"/games/{again}").json()["seats"]] == [None, None]


def test_one_seats_order_leaves_the_others_deadline_alone(timed):
    game = timed("bids/three")
    game.wait(30)
    game.act("North", BID)
    assert game.left() == {"South": 70}
    game.wait(70)
    assert (game.left(), game.timeouts("North")) == ({"North": 100, "South": 100}, [BOT_MOVED.format("South")])


def test_undo_gives_back_only_the_time_that_was_left(timed):
    game = timed()
    for left in (70, 40, 10):
        game.wait(30)
        game.act("Imperials", PLACE)
        game.wait(95)
        assert game.left() == {"Goths": 5}
        game.post("Imperials", "/undo").raise_for_status()
        assert game.left() == {"Imperials": left}


def test_a_move_made_again_earns_no_time(timed, three_bids_each, sealed_bids, monkeypatch):
    monkeypatch.setattr(sealed_bids, "has_secrets", False)
    game = timed("bids/three", bots={"South": "captain"})
    game.wait(50)
    game.act("North", BID)
    for left in (80, 60):
        game.wait(20)
        game.post("North", "/undo").raise_for_status()
        game.act("North", BID)
        assert game.left() == {"North": left}
    game.act("North", BID)
    assert game.left() == {"North": 100}


def test_a_deadline_tells_nothing_of_a_secret_decision(timed, three_bids_each):
    game = timed("bids/three")
    game.wait(30)
    before = game.get("South").json()
    game.act("North", BID).raise_for_status()
    assert game.get("South").json() == before
    game.post("North", "/undo").raise_for_status()
    assert game.get("South").json() == before
    game.act("North", BID)
    game.wait(70)
    # North had two decisions left and South three, which the log does not tell apart.
    assert [game.get(seat).json()["actions"] for seat in bids.SEATS] == [3, 3]
    assert game.timeouts() == [BOT_MOVED.format(seat) for seat in bids.SEATS]
    assert replays(game) == {"North": 1, "South": 1}


def test_a_seats_export_has_the_timeout_and_not_the_secret_move(timed):
    game = timed("bids/three")
    game.act("North", BID)
    game.wait(100)
    record = read_record(game.get("North", "/export").content, "export")
    assert [(entry.timed_out, entry.action) for entry in record.entries if entry.seat == "South"] == [("bot", None)]
    assert verify_record(record).ok


def test_a_seat_taken_back_from_a_bot_has_the_time_that_it_had(timed, monkeypatch):
    game = timed()
    monkeypatch.setattr(game.server.service.bots, "wake", lambda game_id: None)
    game.wait(60)
    game.put("Imperials", "/seats/Imperials/bot", {"bot": "captain"})
    game.wait(500)
    assert (game.left(), game.timeouts()) == ({}, [])
    game.put("Imperials", "/seats/Imperials/bot", {"bot": None})
    assert game.left() == {"Imperials": 40}


def take(game, invitation):
    link = game.api.post(f"{game.path}/invitation", headers={"Authorization": f"Bearer {invitation}"}).json()
    game.tokens[link["seat"]] = link["token"]


def test_the_clocks_wait_for_a_friend_but_not_for_a_player_who_offers_their_seat_later(timed):
    game = timed(on_timeout="forfeit")
    game.wait(20)
    invitation = game.post("Goths", "/seats/Goths/invitation").json()["invitation"]
    game.wait(5000)
    assert (game.clock()["paused"], game.left()) == ("players", {})
    take(game, invitation)
    assert (game.clock()["paused"], game.left()) == (None, {"Imperials": 100})
    game.act("Imperials", PLACE)
    game.wait(10)
    game.post("Imperials", "/seats/Imperials/invitation").raise_for_status()
    assert game.left() == {"Goths": 90}
    game.api.post(f"{game.path}/seats/Imperials/invitation", headers=game.server.as_host).raise_for_status()
    assert game.clock()["paused"] == "players"


def test_a_rematch_has_the_clock_and_starts_it_when_all_have_come(timed):
    game = timed(seconds=70, on_timeout="forfeit")
    game.wait(70)
    again = f"/games/{game.post('Goths', '/rematch', {}).json()['id']}"
    assert game.api.get(again).json()["clock"]["paused"] == "players"
    game.post("Imperials", "/rematch", {})
    clock = game.api.get(again).json()["clock"]
    assert clock["seats"]["Imperials"] == {"deadline": game.time.now + 70, "missed": 0, "forfeited": False}
    game.api.delete(again, headers=game.server.as_host)


def test_the_clocks_stop_once_everyone_has_gone_and_any_player_can_start_them(timed, monkeypatch):
    monkeypatch.setattr("hexfleet.server.storage.deadlines.MOST_MISSED", 2)
    game = timed("bids/three")
    for _ in range(4):
        game.wait(100)
    assert (game.clock()["paused"], game.left(), len(game.timeouts())) == ("abandoned", {}, 4)
    assert game.post(None, "/clock/resume").status_code == 401
    for _ in range(2):
        game.post("South", "/clock/resume").raise_for_status()
        game.wait(1)
    assert game.left() == {"North": 98, "South": 98}
    assert game.chat("North") == ["South has started the clocks again."]


def test_a_move_that_arrives_while_the_bot_thinks_wins(timed, monkeypatch):
    def think(*job):
        thought = run(*job)
        game.act("Imperials", PLACE).raise_for_status()
        return thought

    game, run = timed(), QUICK_BOTS.run
    monkeypatch.setattr(QUICK_BOTS, "run", think)
    game.wait(100)
    assert (game.get("Imperials").json()["actions"], game.timeouts(), game.left()) == (1, [], {"Goths": 100})


def test_a_move_is_made_at_random_if_the_captain_crashes(timed, monkeypatch):
    def think(job, position, seat, bot):
        if bot == "captain":
            raise JobError("crashed twice")
        return job(position, seat, bot)

    game = timed()
    monkeypatch.setattr(QUICK_BOTS, "run", think)
    game.wait(100)
    assert replays(game) == {"Imperials": 1}


@pytest.mark.parametrize("on_timeout", ["bot", "forfeit"])
def test_a_deadline_fires_once_however_many_servers_find_it(either, clock, on_timeout, tmp_path):
    game, together = Timed(either, clock, on_timeout=on_timeout), threading.Barrier(3)
    others = [GameService(open_database(either.database), tmp_path, None) for _ in range(together.parties)]

    def attend(service):
        save = service.store.save

        def save_with_the_rest(*arguments):
            service.store.save = save
            together.wait(60)
            save(*arguments)

        service.store.save = save_with_the_rest
        service.timekeeper.attend(game.id)
        service.close()

    clock.now += 100
    with ThreadPoolExecutor(len(others)) as pool:
        list(pool.map(attend, others))
    assert replays(game) == {"Imperials": 1}
    either.service.remove(game.id)


def test_a_deadline_survives_a_restart_and_the_server_finds_it_by_itself(launch, clock, only_when_asked):
    first = launch()
    game = Timed(first, clock, on_timeout="forfeit")
    first.stop()
    clock.now += 40
    only_when_asked()
    second = launch()
    game.api = second.api
    assert game.left() == {"Imperials": 60}
    clock.now += 60
    second.service.timekeeper.wake()
    assert eventually(game.timeouts) == ["Imperials ran out of time, and forfeited."]


@pytest.mark.parametrize(("late_by", "grace"), [(40, 300), (7200, 7200), (500_000, 86_400)])
def test_a_deadline_that_passed_while_the_server_was_away_is_put_back(timed, late_by, grace):
    game = timed(seconds=86_400, on_timeout="forfeit")
    game.wait(86_400 + late_by)
    assert game.left() == {"Imperials": grace}
    assert game.chat("Goths") == [
        f"The server was away when time ran out for Imperials, so the clock gives {duration(grace)} more."
    ]
    game.wait(grace)
    assert game.get(None).json()["finished"]


def test_even_a_short_restart_over_a_deadline_costs_no_move(timed):
    game = timed()
    game.time.now += 101
    Timekeeper(game.server.service.store, game.server.service.change).attend(game.id)
    assert (game.left(), game.timeouts()) == ({"Imperials": 100}, [])


def test_a_player_is_told_of_the_time_reminded_once_and_told_that_it_ran_out(timed, mock):
    game = timed(seconds=86_400)
    game.put("Goths", "/webhook", {"service": "ntfy", "url": f"{mock.url}/hook"}).raise_for_status()
    game.act("Imperials", PLACE)
    turn = "Your turn as Goths in First Contact (set-up)."
    assert mock.next()[2].decode() == f"{turn} You have 1 day, and then a bot moves for you."
    game.wait(18 * 3600)
    assert mock.next()[2].decode() == f"{turn} Reminder: you have 6 hours, and then a bot moves for you."
    game.wait(3600)
    game.wait(5 * 3600)
    assert "ou ran out of time, so a bot made the move." in mock.next()[2].decode()
    assert mock.heard.empty()


def test_an_import_keeps_the_clock_and_its_timeouts_and_gives_the_full_time(timed):
    game = timed()
    game.wait(100)
    game.wait(60)
    made = game.api.post("/imports", content=game.get(None, "/export").content, headers=game.server.as_host).json()
    original, game.id, game.path = game.id, made["id"], f"/games/{made['id']}"
    assert (game.left(), game.timeouts()) == ({"Goths": 100}, [BOT_MOVED.format("Imperials")])
    assert game.clock()["seats"]["Imperials"]["missed"] == 0
    game.server.service.remove(original)


def test_a_restored_game_gives_the_full_time(launch, clock, cli, tmp_path):
    server = launch()
    game, where = Timed(server, clock, on_timeout="forfeit"), ("--db", server.database, "--data", tmp_path / "data")
    game.wait(99)
    assert cli("backup", tmp_path / "backup.zip", *where).code == 0
    game.wait(1)
    assert cli("restore", tmp_path / "backup.zip", "--replace", *where).code == 0
    assert server.service.store.clocks_due(5) == [(game.id, clock.now)]
    game.wait(0)
    assert (game.left(), game.timeouts()) == ({"Imperials": 100}, [])


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(5, "5 seconds"), (90, "1 minute 30 seconds"), (86_461, "1 day"), (183_600, "2 days 3 hours")],
)
def test_a_time_in_words(seconds, words):
    assert duration(seconds) == words
