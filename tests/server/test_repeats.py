"""A write whose reply was lost is sent again, and is done once."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.server.playing import PLACE, Seats
from tests.server.test_browser import menu, press

FIRST, SECOND = ({"request_id": digit * 16} for digit in "12")


def two_actions_to_undo(server):
    game = Seats(server)
    for _ in range(40):
        seat = game.get(None).json()["waiting"][0]
        game.follow_suggestions(seat, 1)
        last = server.service.store.load(game.id).game.entries
        if all(entry.seat == seat and entry.undoable for entry in last):
            return game, seat, game.get(seat).json()["actions"]
    raise AssertionError("No seat had two actions in a row to take back")


def test_an_undo_takes_back_one_action_however_often_it_comes(either):
    game, seat, count = two_actions_to_undo(either)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: game.post(seat, "/undo", FIRST).json()["actions"], range(4))) == {count - 1}
    game.follow_suggestions(seat, 1)
    assert game.post(seat, "/undo", FIRST).json()["actions"] == count
    assert [game.post(seat, "/undo", body).json()["actions"] for body in (SECOND, None)] == [count - 1, count - 2]


def test_a_refused_request_has_not_used_up_its_id(server):
    game = Seats(server)
    assert game.post("Imperials", "/undo", FIRST).status_code == 422
    game.act("Imperials", PLACE)
    short = game.post("Imperials", "/undo", {"request_id": "1"})
    assert (short.status_code, "request_id" in short.text, "16" in short.text) == (400, True, True)
    assert game.post("Imperials", "/undo", FIRST).json()["actions"] == 0


def test_a_message_is_said_once_for_each_id(either):
    game = Seats(either)
    for seat, text, body in [
        ("Goths", "Hi", FIRST),
        ("Goths", "Hi", SECOND),
        ("Goths", "Hi", FIRST),
        ("Imperials", "Hi", FIRST),
        ("Goths", "Bye", FIRST),
    ]:
        game.post(seat, "/chat", {"text": text, **body}).raise_for_status()
    assert game.chat("Goths") == ["Hi", "Hi", "Hi", "Bye"]


def test_a_new_link_is_given_again_only_to_whoever_asked_for_it(either):
    def as_host(key):
        return either.api.post(f"{game.path}/seats/Goths/link", json=FIRST, headers={"X-Host-Key": key})

    game = Seats(either)
    link, again = (game.post("Goths", "/seats/Goths/link", FIRST).json() for _ in range(2))
    assert link == again and game.chat("Imperials") == ["Goths has a new link."]
    others = [("Goths", SECOND), ("Goths", None), ("Imperials", FIRST), (None, FIRST)]
    assert {game.post(seat, "/seats/Goths/link", body).status_code for seat, body in others} == {401}
    game.tokens["new"] = link["token"]
    assert game.get("new").json()["seat"] == "Goths"
    assert link["token"] not in repr(either.service.store.metadata(game.id))

    assert as_host(either.key).json() == as_host(either.key).json() != link
    assert (as_host("a guess").status_code, game.post("Goths", "/seats/Goths/link", FIRST).status_code) == (401, 401)
    assert len(game.chat("Imperials")) == 2


def test_a_hand_over_is_answered_again_after_the_game_has_ended(server):
    game = Seats(server)
    game.put("Goths", "/seats/Goths/bot", {"bot": "captain"})
    game.post("Imperials", "/concede")
    assert [game.put("Goths", "/seats/Goths/bot", {"bot": bot}).status_code for bot in ("captain", None)] == [200, 409]
    assert game.chat("Imperials") == ["Goths is now played by the captain bot."]


@pytest.mark.long
def test_a_phone_that_loses_its_replies(server, new_page, settle):
    def lose_reply(path):
        def lose(route):
            route.fetch()
            route.abort()

        page.route(f"**{path}", lose, times=1)
        return page.expect_event("requestfailed", lambda request: request.url.endswith(path))

    game, seat, count = two_actions_to_undo(server)
    page = new_page(phone=True)
    page.goto(f"{game.path}#seat={game.tokens[seat]}")
    expect(page.locator(".prompt")).to_contain_text(f"{seat} to play")
    with lose_reply("/undo"):
        press(page, "Undo")
    settle(page)
    for left in (count - 1, count - 2):
        with page.expect_response("**/undo") as reply:
            press(page, "Undo")
        assert reply.value.json()["actions"] == left
        settle(page)

    press(page, "Chat")
    box = page.get_by_label("Message", exact=True)
    box.fill("Oops")
    with lose_reply("/chat"):
        box.press("Enter")
    expect(box).to_have_value("Oops")
    with page.expect_response("**/chat"):
        box.press("Enter")
    assert game.chat(seat).count("Oops") == 1
    box.fill("Oops")
    with page.expect_response("**/chat"):
        box.press("Enter")
    assert game.chat(seat).count("Oops") == 2

    # The old link has ended, and the page is closed before it can learn the new one.
    page.route("**/events", lambda route: route.abort())
    menu(page, "Players and links")
    page.get_by_text("A bot, a new player, conceding").click()
    press(page, "Replace my link")
    with lose_reply("/link"):
        press(page, "Replace the link")
    assert game.get(seat).status_code == 401
    page.goto("/")
    expect(page.locator(".saved-games")).to_contain_text("First Contact")
    page.unroute("**/events")
    page.goto(game.path)
    expect(page.locator(".prompt")).to_contain_text(f"{seat} to play")
