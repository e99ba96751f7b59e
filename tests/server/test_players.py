"""Joining the club, names, devices, and what the host can do about a player."""

import time
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from sqlalchemy import select

from hexfleet.server.storage.club import devices, quotas
from hexfleet.server.storage.club.names import checked_name, look_of, spelling_of
from hexfleet.server.storage.schema import all_tables
from hexfleet.support.errors import InputError
from tests.server.members import Member
from tests.server.playing import PLACE, Seats, eventually

TOUR = {"ruleset": "starmada", "name": "Red Squadron", "seed": 1}


def new_tour(member):
    navy = member.get("/rulesets/starmada/missions")["navies"][0]["id"]
    return member.post("/tours", TOUR | {"navy": navy})


def alike(one, other):
    one, other = checked_name(one), checked_name(other)
    return look_of(one) == look_of(other) or spelling_of(one) == spelling_of(other)


@pytest.mark.parametrize(
    ("name", "passers"),
    [
        ("Alice", ["ALICE", " a l i c e ", "Al\u200bice", "Ali\u202ece", "Alice\u3164", "Alice\ufe0f", "A.lice_"]),
        (
            "Alice",
            ["\u0410lice", "\u0391LICE", "Al\u0456ce", "A1ice", "AIice", "Ａｌｉｃｅ", "𝐀𝐥𝐢𝐜𝐞", "ᴀʟɪᴄᴇ", "Alíce"],
        ),
        ("Tom Bohr", ["Torn Bohr", "T0m B0hr", "\u0422om \u0412ohr", "Tom\u00a0\u00a0Bohr", "Tom\nBohr"]),
        ("Straße", ["STRASSE"]),
        ("Вова", ["ВОВА", "вова"]),
    ],
)
def test_a_name_cannot_pass_for_another(name, passers):
    assert [each for each in passers if not alike(name, each)] == []


def test_names_that_only_share_letters_are_distinct():
    names = ["Alice", "Alicia", "Alice 2", "Bob", "Rob", "田中", "田口", "राम", "रमा", "Вова", "Вера", "Abbot", "Ghost"]
    assert [(one, other) for one in names for other in names if one != other and alike(one, other)] == []


@pytest.mark.parametrize(
    "name",
    [
        "",
        " \u200b",
        "\u3164",
        "...",
        "x" * 31,
        "Z\u0351\u0352\u0353\u0354",
        "Host",
        "the h0st",
        "Ann (host)",
        "Captain",
        "admiral bot",
        "\u0421aptain",
        "Ensign\u200d",
        "R A N D O M",
        "Hexfleet",
        "you",
    ],
)
def test_a_name_that_is_blank_or_could_be_a_bots_or_the_hosts_is_refused(name):
    with pytest.raises(InputError):
        checked_name(name)


def test_a_name_stays_text():
    assert [checked_name(each) for each in ("<b>Ann</b>", "  Captain\tKirk ", "O'Neil; --")] == [
        "<b>Ann</b>",
        "Captain Kirk",
        "O'Neil; --",
    ]


def test_joining_takes_the_invitation_until_it_is_replaced(shared):
    def join(name, invitation, **more):
        return shared.api.post("/players", json={"name": name, "invitation": invitation, **more})

    old = shared.api.get("/host/invitation", headers=shared.as_host).json()
    assert old["url"] == f"https://games.example/club#invitation={old['code']}"
    assert old["qr"].startswith("data:image/svg+xml")
    assert [join("Nemo", each).status_code for each in ("", old["code"][:-1], "é")] == [401] * 3
    assert join("Nemo", old["code"], host=True).json()["needs"] == "host-key"
    request_id = str(uuid4())
    first, again = (join("Nemo", old["code"], request_id=request_id).json() for _ in range(2))
    assert first == again and "too like Nemo" in join("NEM0", old["code"]).json()["detail"]

    new = shared.api.post("/host/invitation", headers=shared.as_host).json()
    assert [join("Aronnax", each["code"]).status_code for each in (old, new)] == [401, 201]
    assert Member(shared, signed_in=first).get("/me")["name"] == "Nemo"


def test_alone_nothing_is_asked_and_a_players_token_is_not_the_host(either):
    assert either.api.get("/server").json().items() >= {"host": True, "player": None}.items()
    ann = Member(either, signed_in=either.api.post("/players", json={"name": "Loopback Ann"}).json())
    assert (ann.get("/server")["host"], ann.send("GET", "/host/games").status_code) == (False, 401)
    assert either.api.get("/host/games").status_code == 200
    # A link to a player leads to their seats, so it takes the key even here.
    assert either.api.post(f"/host/players/{ann.id}/link").json()["needs"] == "host-key"


def test_of_those_who_ask_for_one_name_or_use_one_link_at_once_one_succeeds(either):
    link = Member(either).post("/me/device-link")
    names = ["Racer", "RACER", "R acer", "R\u0430cer"]
    with ThreadPoolExecutor(4) as pool:
        joined = pool.map(lambda name: either.api.post("/players", json={"name": name}).status_code, names)
        linked = pool.map(lambda _: either.api.post("/devices", json={"code": link["code"]}).status_code, names)
        assert (sorted(joined), sorted(linked)) == ([201, 409, 409, 409], [201, 401, 401, 401])


def test_a_device_link_expires_and_the_next_one_ends_it(shared, monkeypatch):
    ann = Member(shared)
    first, second = ann.post("/me/device-link"), ann.post("/me/device-link")
    assert second["expires"] == pytest.approx(time.time() + 15 * 60, abs=60)
    checks = [shared.api.post("/devices/check", json={"code": each["code"]}) for each in (first, second)]
    assert (checks[0].status_code, checks[1].json()) == (401, {"name": ann.name, "restores": False})
    monkeypatch.setattr(devices, "LINK_SECONDS", -1)
    assert shared.api.post("/devices", json={"code": ann.post("/me/device-link")["code"]}).status_code == 401
    monkeypatch.setattr(quotas, "MAX_DEVICES", 1)
    assert "The limit is 1 devices" in ann.send("POST", "/me/device-link").text


def test_a_device_that_is_signed_out_keeps_nothing_that_it_ever_held(either):
    laptop, bob = Member(either), Member(either)
    phone = laptop.another_device()
    game = phone.start(against=bob)
    kept = laptop.table(game.id)
    solo = phone.post("/games", {"scenario": "frontier/first-contact"})
    offer = phone.post(f"/games/{solo['id']}/seats/Goths/invitation", token=solo["seats"][1]["token"])
    either.api.cookies.clear()
    cookies_own = phone.post(f"/browser/games/{game.id}", {"tokens": [game.tokens["Imperials"]]})
    tour, link = new_tour(phone), phone.post("/me/device-link")
    tour_token = phone.post("/me/tours")["tours"][tour["id"]]
    held = {
        f"{game.path}/chat": [
            game.tokens["Imperials"],
            *phone.post(f"/browser/games/{game.id}", {})["tokens"].values(),
        ],
        f"/games/{solo['id']}/chat": [solo["seats"][0]["token"]],
        f"/games/{solo['id']}/invitation": [offer["invitation"]],
        f"/tours/{tour['id']}": [tour["token"], tour_token],
    }

    def answers():
        asked = [(path, {"Authorization": f"Bearer {token}"}) for path, tokens in held.items() for token in tokens]
        return [either.api.get(path, headers=headers).status_code for path, headers in asked]

    assert cookies_own["tokens"] and answers() == [200] * 6
    listed = phone.get("/me/devices")
    assert len(listed["devices"]) == 2
    assert bob.send("DELETE", f"/me/devices/{listed['current']}").status_code == 404
    with game.stream("Imperials") as event:
        laptop.send("DELETE", f"/me/devices/{listed['current']}").raise_for_status()
        assert event() is None
    assert answers() == [401] * 6
    assert not any(seat["invited"] for each in laptop.games() for seat in each["seats"])
    assert phone.send("GET", "/me").json()["needs"] == "player"
    assert either.api.post("/devices", json={"code": link["code"]}).status_code == 401
    assert either.api.post(f"/browser/games/{game.id}", json={}).json()["tokens"] == {}
    # The other device plays on with the token that it had, and so does the opponent.
    assert kept.act("Imperials", PLACE).status_code == bob.table(game.id).get("Goths", "/chat").status_code == 200
    assert laptop.send("GET", f"/tours/{tour['id']}", token=laptop.post("/me/tours")["tours"][tour["id"]]).is_success


def test_a_browser_that_lost_its_storage_is_the_same_device_by_its_cookie(shared):
    shared.api.cookies.clear()
    ann = Member(shared)
    assert shared.api.post("/browser/player").json() == {"token": None}
    ann.post("/browser/player")
    again = Member(shared, signed_in={"id": "", "name": "", **shared.api.post("/browser/player").json()})
    assert again.get("/me/devices") == ann.get("/me/devices")
    ann.send("DELETE", f"/me/devices/{ann.get('/me/devices')['current']}")
    assert (again.send("GET", "/me").status_code, shared.api.post("/browser/player").json()) == (401, {"token": None})


def test_the_host_restores_a_lost_player_and_the_table_is_told(shared):
    lost, bob = Member(shared), Member(shared)
    game = lost.start(against=bob)
    link = shared.api.post(f"/host/players/{lost.id}/link", headers=shared.as_host).json()
    assert game.get("Imperials").status_code == 200
    found = lost.by_link(link)
    assert (found.id, lost.send("GET", "/me").status_code, game.get("Imperials").status_code) == (lost.id, 401, 401)
    assert found.table(game.id).act("Imperials", PLACE).status_code == 200
    assert f"{lost.name} has signed in again, by a link from the host." in bob.table(game.id).chat("Goths")


def test_a_removed_player_loses_all_access_and_nothing_is_deleted(either, monkeypatch):
    ann, bob, heard = Member(either), Member(either), []
    monkeypatch.setattr(either.service.club, "on_removal", [heard.append])
    game, solo = ann.start(against=bob), ann.start(bots={"Goths": "random"})
    item = ann.post("/library/sfb/house-rules", {"body": {"name": "Ann's", "rules": {}}})
    path = f"/library/sfb/house-rules/{item['id']}"
    ann.send("PUT", f"{path}/sharing", {"shared": True}).raise_for_status()

    either.api.delete(f"/host/players/{ann.id}").raise_for_status()
    assert (heard, ann.send("GET", "/me").status_code, game.get("Imperials").status_code) == ([ann.id], 401, 401)
    eventually(lambda: bob.games()[0]["your_move"])
    assert [(seat["player"], seat["bot"]) for seat in bob.games()[0]["seats"]] == [
        (ann.name, "captain"),
        (bob.name, None),
    ]
    assert solo.get(None).json()["seats"][0]["bot"] is None
    assert bob.send("GET", path).status_code == 404
    assert ann.name not in [each["name"] for each in bob.get("/players")["players"]]
    assert either.api.post("/players", json={"name": ann.name}).status_code == 409

    back = ann.by_link(either.api.post(f"/host/players/{ann.id}/link", headers=either.as_host).json())
    assert (back.get(path)["name"], len(back.games())) == ("Ann's", 2)
    assert back.table(game.id).put("Imperials", "/seats/Imperials/bot", {"bot": None}).status_code == 200


def test_names_show_at_the_table_and_in_the_chat_and_follow_a_change(shared):
    ann, bob = Member(shared, "<i>Ann</i>"), Member(shared)
    game = ann.start(against=bob)
    game.post("Imperials", "/chat", {"text": "Hello"})
    assert ann.send("PUT", "/me/name", {"name": bob.name.upper()}).status_code == 409
    ann.send("PUT", "/me/name", {"name": "Annabel"}).raise_for_status()
    assert [seat["player"] for seat in game.get(None).json()["seats"]] == ["Annabel", bob.name]
    assert bob.games()[0]["seats"][0]["player"] == "Annabel"
    assert game.get("Imperials", "/chat").json()["messages"][-1]["name"] == "<i>Ann</i>"
    assert [seat["player"] for seat in Seats(shared).get(None).json()["seats"]] == [None, None]


def test_the_database_holds_no_token_link_or_invitation(shared):
    ann = Member(shared)
    secrets = [ann.token, ann.another_device().token, ann.post("/me/device-link")["code"], *ann.start().tokens.values()]
    secrets += [shared.api.get("/host/invitation", headers=shared.as_host).json()["code"]]
    with shared.service.database.connect() as db:
        stored = repr([db.execute(select(table)).all() for table in all_tables.sorted_tables])
    assert ann.name in stored and [each for each in secrets if each in stored] == []


def test_a_stolen_device_cannot_cancel_the_hosts_link_by_signing_another_out(shared):
    ann = Member(shared)
    thief = ann.another_device()
    link = shared.api.post(f"/host/players/{ann.id}/link", headers=shared.as_host).json()
    thief.send("DELETE", f"/me/devices/{ann.get('/me/devices')['current']}").raise_for_status()
    assert (ann.by_link(link).id, thief.send("GET", "/me").status_code) == (ann.id, 401)
