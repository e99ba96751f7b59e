"""Only its player holds a seat: invitations, and the cookie that gives a browser its seats back."""

from urllib.parse import quote

import pytest

from tests.running_server import client
from tests.server.playing import PLACE, Seats

FIRST, SECOND = ({"request_id": digit * 16} for digit in "12")


def invite(game, seat, body=None):
    game.tokens["invitation"] = game.post(seat, f"/seats/{seat}/invitation", body).json()["invitation"]


def seats_of(browser, game, *tokens):
    return browser.post(f"/browser{game.path}", json={"tokens": tokens}).raise_for_status().json()


@pytest.fixture
def new_browser(server):
    made = []
    yield lambda: made.append(client(server.url)) or made[-1]
    for each in made:
        each.close()


def test_an_invitation_is_taken_once_and_then_nothing_that_the_inviter_has_seen_works(either):
    game = Seats(either, "frontier/three-player")
    host, offered, third = game.tokens
    invite(game, offered)
    assert [game.get("invitation", "/invitation").json() for _ in range(2)] == [{"seat": offered}] * 2
    assert game.get(None).json()["seats"][1]["invited"]
    # Until it is taken, nobody plays the seat or reads its chat.
    assert {game.get(each, path).status_code for each in (offered, "invitation") for path in ("", "/chat")} == {401}

    taken, again = (game.post("invitation", "/invitation", FIRST).json() for _ in range(2))
    assert taken == again and taken["seat"] == offered
    game.tokens["friend"] = taken["token"]
    game.post(third, "/chat", {"text": "Truce?", "to": offered})
    assert game.chat("friend")[-2:] == [f"The invitation to {offered} was taken.", "Truce?"]
    for old in (offered, "invitation", host):
        replies = [game.post(old, path, SECOND) for path in ("/invitation", f"/seats/{offered}/link")]
        replies += [game.post(old, f"/seats/{offered}/invitation"), game.get(old, "/invitation")]
        assert {reply.status_code for reply in replies} == {401}


def test_the_inviter_can_ask_again_make_a_new_one_or_take_the_seat_back(server):
    game = Seats(server)
    invite(game, "Goths", FIRST)
    game.tokens["first"] = game.tokens["invitation"]
    invite(game, "Goths", FIRST)
    assert game.tokens["first"] == game.tokens["invitation"]
    invite(game, "Goths", SECOND)
    assert [game.get(each, "/invitation").status_code for each in ("first", "invitation")] == [401, 200]
    game.tokens["Goths"] = game.post("Goths", "/seats/Goths/link").json()["token"]
    assert (game.get("invitation", "/invitation").status_code, game.get("Goths").json()["seat"]) == (401, "Goths")
    assert game.chat("Imperials") == ["Goths is offered to a new player."] * 2 + ["Goths has a new link."]


@pytest.mark.parametrize("bots", [{}, {"Goths": "captain"}])
def test_the_hosts_invitation_ends_the_old_link_and_a_late_repeat_unseats_nobody(shared, bots):
    def offer():
        return shared.api.post(f"{game.path}/seats/Goths/invitation", json=FIRST, headers=shared.as_host)

    game = Seats(shared, bots=bots)
    game.tokens.setdefault("Goths", "none")
    assert game.post("Imperials", "/seats/Goths/invitation").json()["needs"] == "host-key"
    game.tokens["invitation"] = offer().json()["invitation"]
    assert game.post("Goths", "/seats/Goths/link").status_code == 401
    game.tokens["friend"] = game.post("invitation", "/invitation").json()["token"]
    for number in range(33):
        game.post("friend", "/chat", {"text": "Hi", "request_id": f"{number:016}"})
    assert (offer().status_code, game.get("friend").json()["seat"]) == (409, "Goths")


def test_a_cookie_gives_its_own_browser_its_seats_back_until_the_link_is_replaced(server, new_browser):
    game, mine, stranger = Seats(server), new_browser(), new_browser()
    assert seats_of(mine, game, game.tokens["Goths"], "stale") == {
        "tokens": {"Goths": game.tokens["Goths"]},
        "invited": {},
    }
    assert [each.post("/browser/games").json()["games"] for each in (mine, stranger)] == [[game.id], []]
    assert seats_of(stranger, game)["tokens"] == {}
    game.tokens["recovered"] = seats_of(mine, game)["tokens"]["Goths"]
    game.act("Imperials", PLACE)
    assert game.act("recovered", PLACE).json()["seat"] == "Goths"
    # The cookie alone opens nothing else, so no other page can act with it.
    assert mine.get(game.path, headers={"Cookie": f"hexfleet={mine.cookies['hexfleet']}"}).json()["seat"] is None

    invite(game, "Goths")
    assert seats_of(mine, game) == {"tokens": {}, "invited": {"Goths": game.tokens["recovered"]}}
    game.post("invitation", "/invitation")
    assert (seats_of(mine, game), game.get("recovered").status_code) == ({"tokens": {}, "invited": {}}, 401)
    assert mine.post("/browser/games").json()["games"] == []


def test_a_browser_can_forget_a_game(server, new_browser):
    game, mine = Seats(server), new_browser()
    seats_of(mine, game, game.tokens["Goths"])
    mine.delete(f"/browser{game.path}").raise_for_status()
    assert (mine.post("/browser/games").json()["games"], seats_of(mine, game)["tokens"]) == ([], {})
    assert game.get("Goths").status_code == 200


def test_the_cookie_is_hidden_from_scripts_lasts_and_is_bound_to_https(shared):
    plain, secure = (
        shared.api.post("/browser/games", headers=each).headers["set-cookie"].lower()
        for each in ({}, {"Origin": "https://games.example"})
    )
    assert all(word in each for each in (plain, secure) for word in ("httponly", "samesite=strict", "max-age=34560000"))
    assert secure.startswith("__host-") and "; secure" in secure and "; secure" not in plain


def test_each_of_a_players_browsers_reaches_the_rematch_until_their_link_is_replaced(either):
    def join(device):
        link = game.post(device, "/rematch", {}).json()
        return lambda: either.api.get(f"/games/{link['id']}", headers={"Authorization": f"Bearer {link['token']}"})

    game = Seats(either)
    with client(either.url) as phone:
        seats_of(phone, game, game.tokens["Goths"])
        game.tokens["phone"] = seats_of(phone, game)["tokens"]["Goths"]
    game.post("Goths", "/concede")
    looks = [join(device) for device in ("Goths", "phone", "Imperials")]
    assert [look().json()["seat"] for look in looks] == ["Goths", "Goths", "Imperials"]
    game.tokens["new"] = game.post("phone", "/seats/Goths/link").json()["token"]
    assert [look().status_code for look in (*looks, join("new"))] == [401, 401, 200, 200]


@pytest.mark.parametrize("name", ["UK/US", "50% off?", "a/link", "#1 \\ é", "../x", "x%2Fy", "nul\0"])
def test_any_name_of_a_seat_works_in_every_route(either, name):
    draft = either.api.post("/builder/open", json={"scenario": "starmada/duel"}).json()["draft"]
    draft["sides"][0]["seat"] = name
    game = Seats(either, draft)
    seat, other = game.tokens
    path = f"/seats/{quote(seat, safe='')}"
    assert game.follow_suggestions(seat, 1)["actions"] == 1
    game.post(other, "/chat", {"text": "Hi", "to": seat}).raise_for_status()
    assert game.put(seat, f"{path}/bot", {"bot": "random"}).json()["seats"][0]["bot"] == "random"
    game.tokens[seat] = game.post(seat, f"{path}/link").json()["token"]
    assert game.chat(seat)[0] == "Hi"
    assert game.post(seat, f"{path}/invitation").json()["seat"] == seat


def test_a_seat_cannot_fill_the_disk_by_changing_its_link(server, monkeypatch):
    monkeypatch.setattr("hexfleet.server.play.seating.MAX_LINES", 1)
    game = Seats(server)
    game.tokens["Goths"] = game.post("Goths", "/seats/Goths/link").json()["token"]
    assert "only the host" in game.post("Goths", "/seats/Goths/link").text
