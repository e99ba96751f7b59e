"""The report, the review and forks on a server."""

import pytest
from sqlalchemy import select

import hexfleet
from hexfleet.engine.dice import DiceStream
from hexfleet.games.clock import Clock
from hexfleet.games.game import Game
from hexfleet.games.record import read_record
from hexfleet.games.setting import Setting
from hexfleet.games.verify import verify_record
from hexfleet.review import reviewer
from hexfleet.review.finished_game import FinishedGame
from hexfleet.server.jobs.queues import JobError, JobQueue
from hexfleet.server.play import review_runner
from hexfleet.server.storage import reviews, schema
from tests.review.doors import played
from tests.running_server import RunningServer
from tests.server.playing import Seats, eventually
from tests.server.test_battles import battle_of, leave_to_captains, raid, taken


@pytest.fixture(autouse=True)
def jobs_in_this_process(monkeypatch):
    """A worker would lack the tests' own games. The browser's test uses a real one."""
    monkeypatch.setattr(JobQueue, "run", lambda queue, job, *arguments: job(*arguments))


def reviewed(game):
    return eventually(lambda: (found := game.get(None, "/review").json())["done"] and found)


def bids(server):
    """Three rounds of secret bids, with dice from a key."""
    game = Seats(server, "bids/three")
    for amount in (1001, 1002, 1003):
        for seat in ("North", "South"):
            game.act(seat, {"type": "bid", "amount": amount}).raise_for_status()
    return game


def forked(game, seat=None, **body):
    made = game.post(seat, "/fork", body).raise_for_status().json()
    fork = Seats.__new__(Seats)
    fork.api, fork.id, fork.path = game.api, made["id"], f"/games/{made['id']}"
    fork.tokens = {each["seat"]: each["token"] for each in made["seats"]}
    return fork


def test_a_live_game_is_neither_reviewed_nor_forked_nor_looked_into(server, doors):
    game, order = Seats(server, "doors/two"), {"action": {"type": "choose", "door": "left"}}
    game.act("Hider", order["action"])
    replies = [game.get("Seeker", path) for path in ("/report", "/review", "/positions/1?seat=Hider")]
    replies += [game.get("Seeker", "/positions/0/suggestion?seat=Hider"), game.post("Seeker", "/fork", {"frame": 0})]
    posts = ("/positions/0/check?seat=Hider", "/positions/1/queries/odds?seat=Hider", "/review/1/attempts")
    for reply in (*replies, *(game.post("Seeker", path, order) for path in posts)):
        assert reply.status_code == 409 and "still being played" in reply.json()["detail"], reply.url


def test_a_mistake_is_shown_as_its_seat_saw_it_and_can_be_tried_again(server, doors):
    game = Seats(server, game=played("left", "left", "rash", 1))
    (moment,) = reviewed(game)["moments"]
    assert game.get(None, "/report").json()["ending"] == "Victory for Hider, in turn 1: opened."
    position = game.get(None, "/positions/1?seat=Seeker").json()
    assert (position["view"]["prize"], position["decision"]["type"], position["mover"]) == ("", "choice", "Hider")
    assert game.post(None, "/positions/1/check?seat=Seeker", {"action": moment["played"]}).json()["warnings"]
    assert game.post(None, "/review/2/attempts", {"action": moment["better"]}).json()["verdict"] == "solved"
    assert game.post(None, "/review/2/attempts", {"action": {"type": "choose", "door": "up"}}).status_code == 422
    assert game.post(None, "/review/1/attempts", {"action": moment["better"]}).status_code == 404
    assert game.get(None, "/positions/3").status_code == 404
    assert game.api.delete(game.path).status_code == 204
    with server.service.database.connect() as db:
        assert game.id not in db.scalars(select(schema.reviews.c.game))


def test_a_review_goes_on_from_where_a_restart_left_it(start_server, doors, monkeypatch):
    game, first = played("left", "left", "rash", 1), start_server()
    stored, begun = Seats(first, game=game), reviewer.Reviewer(FinishedGame.of(game))
    begun.take(begun.next_task().run(game.setting))
    with first.service.store.transaction() as db:
        assert reviews.save(db, stored.id, begun.progress) and not reviews.save(db, stored.id, begun.progress)
    first.stop()
    monkeypatch.setattr(reviewer.ChancesTask, "run", None)
    stored.api = start_server().api
    found = stored.get(None, "/review").json()
    assert (found["done"], found["progress"], len(found["chances"])) == (False, 0.15, 3)
    assert reviewed(stored)["moments"][0]["loss"] == begun.finish().moments[0].loss


def test_a_review_that_other_bots_made_is_made_again(server, doors):
    game = played("left", "left", "rash", 1)
    stored, old = Seats(server, game=game), reviewer.ReviewProgress(edition="earlier", tasks=99, queue=[])
    with server.service.store.transaction() as db:
        assert old.done and reviews.save(db, stored.id, old)
    assert len(reviewed(stored)["moments"]) == 1


def test_reviews_are_limited_and_one_that_fails_is_not_tried_for_ever(server, doors, monkeypatch):
    game, tries = Seats(server, game=played("left", "left", "rash", 1)), []
    with monkeypatch.context() as patch:
        patch.setattr(review_runner, "MAX_ENTRIES", 1)
        assert "up to 1 actions, and this has 2" in game.get(None, "/review").json()["detail"]
    monkeypatch.setattr(review_runner, "MAX_AT_ONCE", 0)
    assert game.get(None, "/review").status_code == 429
    monkeypatch.setattr(review_runner, "MAX_AT_ONCE", 1)

    def crash(*arguments):
        tries.append(1)
        raise JobError("crashed twice")

    monkeypatch.setattr(JobQueue, "run", crash)
    assert "crashed twice" in eventually(lambda: game.get(None, "/review").json().get("detail"))
    assert game.get(None, "/review").is_client_error and tries == [1]


def test_a_fork_has_new_dice_and_nothing_of_its_parents_key(server, sealed_bids):
    parent = bids(server)
    dice = parent.get(None).json()["dice"]
    fork = forked(parent, "North", frame=3)
    assert fork.get("North").json()["view"] == parent.get("North", "/frames/3").json()["view"]
    assert fork.get("North").json()["fork"] == {"entry": 3, "turn": 2}
    told = [fork.get("North", path).text for path in ("", "/log", "/export")]
    fork.post("South", "/concede").raise_for_status()
    export = fork.get(None, "/export").content
    for secret in (dice["key"], dice["hash"], parent.id):
        assert secret not in "".join([*told, fork.get(None).text, export.decode()])
    found = verify_record(read_record(export, "The fork"))
    assert (found.ok, found.replayed, found.dice_unchecked) == (True, True, 4)
    assert server.api.post("/imports", content=export).status_code == 201


def test_a_frame_is_the_callers_own_and_a_fork_is_made_once(server, sealed_bids):
    parent = bids(server)
    # A spectator sees only the entry that ends each round.
    assert forked(parent, frame=2).get(None).json()["fork"]["entry"] == 4
    body = {"entry": 1, "bots": {"south": "captain"}, "request_id": "0123456789abcdef"}
    first, again = forked(parent, **body), forked(parent, **body)
    assert (first.id, first.tokens) == (again.id, again.tokens) and list(first.tokens) == ["North"]
    assert first.get("North").json()["turn"] == 2
    refusals = {
        "over at that point": {"frame": 3},
        "no frame 4": {"frame": 4},
        "no entry 7": {"entry": 7},
        "either 'frame' or 'entry'": {},
        "genius": {"frame": 0, "bots": {"South": "genius"}},
    }
    for words, body in refusals.items():
        reply = parent.post(None, "/fork", body)
        assert reply.is_client_error and words in reply.json()["detail"]


def test_on_a_shared_server_a_fork_needs_the_host_key(tmp_path, doors):
    shared = RunningServer(tmp_path / "hexfleet.db", public_url="https://games.example/")
    try:
        game = Seats(shared, game=played("left", "left", "rash", 1))
        assert game.post("Seeker", "/fork", {"frame": 0}).json()["needs"] == "host-key"
        assert shared.api.post(f"{game.path}/fork", json={"frame": 0}, headers=shared.as_host).status_code == 201
    finally:
        shared.stop()


@pytest.mark.parametrize("outcome", ["bot", "handover"])
def test_a_fork_of_a_game_with_a_clock_has_none_and_still_verifies(server, sealed_bids, outcome):
    plain = hexfleet.new_game("bids/three").setting
    game = Game(Setting.of(plain.scenario, plain.rules, Clock(60, outcome)), [DiceStream.fresh()], {}, [], [])
    game.time_out(["North"])
    game.bots |= {"North": "captain", "South": "captain"}
    game.play_bots()
    fork = forked(Seats(server, game=game), entry=4)
    assert (fork.get(None).json()["clock"], fork.get(None).json()["fork"]["entry"]) == (None, 3)
    fork.post("North", "/concede")
    assert verify_record(read_record(fork.get(None, "/export").content, "The fork")).replayed


def test_a_seat_that_had_forfeited_stays_with_a_bot_and_one_that_had_not_can_be_played(server):
    plain = hexfleet.new_game("frontier/three-player").setting
    game = Game(Setting.of(plain.scenario, plain.rules, Clock(60, "forfeit")), [DiceStream.fresh()], {}, [], [])
    game.time_out([late := game.waiting[0]])
    game.play_bot()
    others = [seat for seat in game.seats if seat != late]
    game.concede(others[0])
    parent = Seats(server, game=game)
    assert parent.get(None, "/positions/2").json()["playable"] == others
    assert list(forked(parent, entry=0).tokens) == list(game.seats)
    fork = forked(parent, entry=2)
    assert list(fork.tokens) == others
    assert fork.post(others[1], "/concede").json()["result"]["winners"] == [others[0]]
    found = verify_record(read_record(fork.get(None, "/export").content, "The fork"))
    assert (found.ok, found.replayed, found.conceded) == (True, True, [late, others[1]])


def test_a_fork_of_a_battle_tells_no_more_than_its_export_and_leaves_the_campaign_alone(server, raids):
    campaign = raid(server)
    battle = battle_of(campaign)
    assert battle.post("Red", "/fork", {"frame": 0}).status_code == 409
    leave_to_captains(battle)
    results = taken(campaign)
    assert campaign.post("Red", "/fork", {"frame": 0}).status_code == 409
    fork = forked(battle, entry=2)
    assert fork.get(None).json()["parent"] is None
    fork.post(next(iter(fork.tokens)), "/concede").raise_for_status()
    ours, public = (each.get(None, "/export").json() for each in (fork, battle))
    assert ours["header"] == public["header"] and campaign.id not in str(ours)
    assert [each.get("events") for each in ours["entries"][:3]] == [
        each.get("events") for each in public["entries"][:3]
    ]
    assert taken(campaign) == results
