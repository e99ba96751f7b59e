"""Turn notices, against a mock on loopback."""

import json
import time
from types import SimpleNamespace

import pytest

from hexfleet.core.errors import InputError
from hexfleet.server import outbox
from hexfleet.server.papers import Webhook
from hexfleet.server.webhooks import _request, allowed_origins
from tests.server.playing import PLACE, Mock, Seats, eventually


def waiting(server, game):
    return [notice.seat for notice in server.referee.store.notices(100) if notice.game == game.id]


def pass_time(monkeypatch, seconds):
    clock = SimpleNamespace(time=lambda: time.time() + seconds)
    for module in ("outbox", "webhooks"):
        monkeypatch.setattr(f"hexfleet.server.{module}.time", clock)


@pytest.fixture
def hooked(shared, mock):
    def hook(service="ntfy", server=shared):
        game = Seats(server)
        game.put("Goths", "/webhook", {"service": service, "url": f" {mock.url}/hook/s3cret\n"}).raise_for_status()
        return game

    yield hook
    mock.open.set()
    assert [mock.next() for _ in range(mock.heard.qsize())] == []


@pytest.mark.parametrize("service", ["discord", "slack", "ntfy"])
def test_a_seat_is_told_of_its_turn_in_its_services_form(hooked, mock, service):
    game = hooked(service)
    game.act("Imperials", PLACE)
    path, headers, body = mock.next()
    text, link = "Your turn as Goths in First Contact (set-up).", f"https://games.example{game.path}"
    assert path == "/hook/s3cret"
    if service == "discord":
        assert json.loads(body) == {"content": f"{text} <{link}>", "allowed_mentions": {"parse": []}}
    elif service == "slack":
        assert json.loads(body) == {"text": f"{text} <{link}>", "unfurl_links": False}
    else:
        assert (body.decode(), headers["Click"]) == (text, link)
    assert not any(token in str(headers) for token in game.tokens.values())


def test_a_name_cannot_ping_a_slack_channel():
    assert _request(Webhook("slack", "", ""), "<!channel> & co", "x")["json"]["text"] == "&lt;!channel&gt; &amp; co <x>"


def test_a_service_that_hangs_holds_up_no_move(hooked, mock, caplog):
    game = hooked()
    mock.open.clear()
    game.act("Imperials", PLACE).raise_for_status()
    mock.next()
    assert game.act("Goths", PLACE).status_code == 200
    assert "not delivered" not in caplog.text


def test_a_player_at_the_table_is_told_only_if_they_leave_it(hooked, mock, shared, monkeypatch):
    game = hooked()
    game.post("Goths", "/chat", {"text": "Ready."})
    game.act("Imperials", PLACE)
    assert waiting(shared, game) == ["Goths"]
    monkeypatch.setattr("hexfleet.server.outbox.QUIET_SECONDS", 0.3)
    game.act("Goths", PLACE)
    assert waiting(shared, game) == []
    game.post("Imperials", "/concede")
    assert mock.next()[2] == b"First Contact is over: Goths won."
    game.post("Imperials", "/rematch", {})
    assert mock.next()[2] == b"A rematch of First Contact is waiting for you."


def test_a_failure_is_tried_again_and_logged_without_the_address(hooked, mock, monkeypatch, caplog):
    monkeypatch.setattr("hexfleet.server.webhooks.RETRY_SECONDS", (0.01,))
    game = hooked()
    mock.answers.append(500)
    game.act("Imperials", PLACE)
    assert mock.next()[2] == mock.next()[2]
    eventually(lambda: "answered 500" in caplog.text)
    assert "s3cret" not in caplog.text


def test_notices_outlast_the_server_and_each_is_sent_by_one_of_those_that_follow(
    hooked, mock, launch, postgres, monkeypatch
):
    database = postgres.new_database()
    first = launch(database, webhook_hosts=[mock.url])
    failed, *quiet = games = [hooked(server=first) for _ in range(4)]
    monkeypatch.setattr("hexfleet.server.webhooks.RETRY_SECONDS", (600,))
    monkeypatch.setattr("hexfleet.server.outbox.QUIET_SECONDS", 600)
    mock.answers.append(503)
    failed.act("Imperials", PLACE)
    mock.next()
    for game in quiet:
        game.post("Goths", "/chat", {"text": "Back next week."})
        game.act("Imperials", PLACE)
    first.stop()
    assert mock.heard.empty()

    later = [launch(database, webhook_hosts=[mock.url]) for _ in range(2)]
    pass_time(monkeypatch, 601)
    for server in later:
        server.referee.notifier.wake()
    assert sorted(mock.next()[1]["Click"] for _ in games) == sorted(f"{first.url}{game.path}" for game in games)
    eventually(lambda: not later[0].referee.store.notices(1))


def test_a_notice_has_one_sender_until_that_one_dies(either, monkeypatch):
    def do(step, *arguments):
        with either.referee.store.transaction() as db:
            return step(db, *arguments)

    # This server allows no webhook, so the test alone claims anything.
    game, store = Seats(either), either.referee.store
    do(outbox.note, game.id, "Goths", True)
    [seen] = store.notices(9)
    dead = do(outbox.claim, seen)
    assert (dead.tries, do(outbox.claim, seen)) == (1, None)
    assert store.notices(9)[0].due >= seen.due + 60
    pass_time(monkeypatch, 61)
    second = do(outbox.claim, *store.notices(9))
    # A new turn comes while that one is on its way.
    do(outbox.note, game.id, "Goths", True)
    do(outbox.settle, second, None)
    [newer] = store.notices(9)
    assert (second.tries, newer.tries) == (2, 0)
    do(outbox.settle, do(outbox.claim, newer), None)
    assert store.notices(9) == []


def test_a_redirect_is_not_followed(hooked, mock):
    game = hooked()
    mock.answers.append(307)
    reply = game.post("Goths", "/webhook/test")
    assert (reply.status_code, "answered 307" in reply.text, mock.next()[0]) == (422, True, "/hook/s3cret")


def test_the_address_is_never_shown_and_goes_with_the_link(hooked, mock):
    game = hooked()
    assert game.get("Goths", "/webhook").json() == {"service": "ntfy", "host": mock.url}
    assert game.get("Imperials", "/webhook").json() == {"service": None, "host": None}
    game.tokens["Goths"] = game.post("Goths", "/seats/Goths/link").json()["token"]
    assert game.post("Goths", "/webhook/test").status_code == 404


def test_only_the_operators_hosts_are_taken(shared, server, mock):
    other, game = Mock(), Seats(shared)
    allowed, forbidden = (url.removeprefix("http://") for url in (mock.url, other.url))
    for url in (other.url, f"http://{allowed}@{forbidden}/", f"{other.url}/#@{allowed}", f"ftp://{allowed}", "", "\0"):
        assert game.put("Goths", "/webhook", {"service": "slack", "url": url}).status_code == 422
    other.stop()
    assert other.heard.empty()
    assert game.put(None, "/webhook", {"service": "slack", "url": mock.url}).status_code == 401
    assert "--webhook-host" in Seats(server).put("Goths", "/webhook", {"service": "slack", "url": mock.url}).text


def test_the_operators_list_is_read_as_typed():
    assert allowed_origins([" Chat.Example, b.example/", "http://c.example:81", "chat.example:443"]) == (
        "https://chat.example",
        "https://b.example",
        "http://c.example:81",
    )
    for wrong in ("*.example", "chat.example/api/hooks", "ftp://chat.example"):
        with pytest.raises(InputError, match="a host alone"):
            allowed_origins([wrong])
