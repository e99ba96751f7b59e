"""Turn notices, against a mock on loopback."""

import json

import pytest

from hexfleet.core.errors import InputError
from hexfleet.server.papers import Webhook
from hexfleet.server.webhooks import _request, allowed_origins
from tests.server.playing import PLACE, Mock, Seats, eventually


@pytest.fixture
def hooked(shared, mock):
    def hook(service="ntfy"):
        game = Seats(shared)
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
    game, notifier = hooked(), shared.referee.notifier
    game.post("Goths", "/chat", {"text": "Ready."})
    game.act("Imperials", PLACE)
    assert (game.id, "Goths") in notifier._due
    monkeypatch.setattr("hexfleet.server.webhooks.QUIET_SECONDS", 0.3)
    game.act("Goths", PLACE)
    assert (game.id, "Goths") not in notifier._due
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
