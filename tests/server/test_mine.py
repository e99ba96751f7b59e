"""What is a player's on every device, the limits on it, and the host's list of games."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from sqlalchemy import event

from hexfleet.server.play import game_lists
from hexfleet.server.storage.club import listings, quotas
from tests.server.members import Member
from tests.server.playing import PLACE, Seats, eventually
from tests.server.test_players import new_tour

RULES = "/library/starmada/house-rules"


@pytest.fixture
def at(monkeypatch):
    """Sets the time by which waits are noted."""
    return lambda moment: monkeypatch.setattr(listings, "time", SimpleNamespace(time=lambda: moment))


def test_my_games_have_my_move_first_and_then_page_through_results(either, at, monkeypatch):
    ann, bob = Member(either), Member(either)
    games = []
    for moment in range(1000, 1006):
        at(moment)
        games.append(ann.start(against=bob))
    moved, oldest, newer, lost, won, last = games
    at(2000)
    moved.act("Imperials", PLACE).raise_for_status()
    for moment, (loser, seat) in enumerate([(lost, "Imperials"), (bob.table(won.id), "Goths"), (last, "Imperials")]):
        at(3000 + moment)
        loser.post(seat, "/concede").raise_for_status()
    monkeypatch.setattr(game_lists, "FINISHED_PAGE", 2)
    first = ann.another_device().get("/me/games")
    second = ann.get(f"/me/games?after={first['next']}")
    assert [(each["id"], each["your_move"], each["result"]) for each in first["games"] + second["games"]] == [
        (oldest.id, True, None),
        (newer.id, True, None),
        (moved.id, False, None),
        (last.id, False, "lost"),
        (won.id, False, "won"),
        (lost.id, False, "lost"),
    ]
    assert second["next"] is None and ann.send("GET", "/me/games?after=soon").status_code == 422
    assert [(wait["seat"], wait["since"]) for wait in bob.games()[0]["awaited"]] == [("Goths", 2000)]


@pytest.mark.parametrize("seconds_a_move", [1, 60])
def test_a_quick_move_rewrites_the_listing_only_if_it_passes_the_turn(shared, at, monkeypatch, seconds_a_move):
    at(1000)
    game, written, write = Seats(shared), [], listings.write
    monkeypatch.setattr(listings, "write", lambda db, *row: (written.append(row[0]), write(db, *row)))
    monkeypatch.setattr(listings, "SIZE_STEP", 10**9)
    before, passed = game.get(None).json(), 0
    for number in range(1, 21):
        at(1000 + number * seconds_a_move)
        seat = before["waiting"][0]
        after = game.act(seat, game.get(seat, "/suggestion").json()["action"]).raise_for_status().json()
        passed, before = passed + any(before[key] != after[key] for key in ("waiting", "turn")), after
    assert passed < 20 and written.count(game.id) == (passed if seconds_a_move == 1 else 20)


def test_a_tours_missions_take_no_place_in_a_page_of_games(shared, monkeypatch, at):
    at(1000)
    ann = Member(shared)
    game, tour = ann.start(), new_tour(ann)
    game.post("Goths", "/concede").raise_for_status()
    at(2000)
    battle = ann.post(f"/tours/{tour['id']}/missions", {"revision": 0, "offer": 0}, token=tour["token"])
    assert not ann.post(f"/games/{battle['game']}/concede", token=battle["token"])["removable"]
    monkeypatch.setattr(game_lists, "FINISHED_PAGE", 1)
    assert [each["id"] for each in ann.games()] == [game.id]


def test_a_campaign_is_my_move_while_its_battle_awaits_me(shared, raids):
    ann, bob = Member(shared), Member(shared)
    campaign = ann.start("raids/two", against=bob)
    campaign.act("Red", {"type": "raid", "method": "board"}).raise_for_status()
    [battle] = eventually(lambda: campaign.get("Red", "/battles").json()["battles"])
    [listed] = ann.games()
    assert (listed["id"], listed["your_move"], battle["your_move"]) == (campaign.id, True, True)
    assert all(wait["in_battle"] for wait in listed["awaited"])
    seats = ann.send("GET", f"/games/{battle['id']}", token=campaign.tokens["Red"]).json()["seats"]
    assert [seat["player"] for seat in seats] == [ann.name, bob.name]
    shared.api.post(
        f"/host/games/{campaign.id}/reminder", json={"seat": "Red"}, headers=shared.as_host
    ).raise_for_status()
    assert ann.games()[0]["awaited"][0]["reminded"]
    assert battle["id"] not in shared.api.get("/host/games", headers=shared.as_host).text


def test_my_games_reads_by_indexes_alone(shared):
    ann, asked = Member(shared), []
    ann.start().post("Imperials", "/concede")
    ann.start()

    def note(connection, cursor, statement, parameters, *more):
        asked.append((statement, parameters))

    with shared.service.database.connect() as db:
        store = SimpleNamespace(database=SimpleNamespace(connect=lambda: nullcontext(db)))
        event.listen(db, "before_cursor_execute", note)
        assert len(game_lists.my_games(store, ann.id, None).games) == 2
        event.remove(db, "before_cursor_execute", note)
        plans = [row[3] for each in asked for row in db.exec_driver_sql(f"EXPLAIN QUERY PLAN {each[0]}", each[1])]
    assert len(plans) >= 4 and [step for step in plans if step.startswith("SCAN")] == []


def test_a_player_claims_the_seats_and_tours_whose_tokens_they_have(either):
    ann, bob, game = Member(either), Member(either), Seats(either)
    navy = ann.get("/rulesets/starmada/missions")["navies"][0]["id"]
    tour = either.api.post("/tours", json={"ruleset": "starmada", "navy": navy, "name": "Old"}).json()
    claims = {"games": {game.id: [game.tokens["Imperials"]], "0000": ["x"]}, "tours": {tour["id"]: tour["token"]}}
    for _ in range(2):
        done = ann.post("/me/claims", claims)
        assert (done["games"], done["tours"], list(done["refused"])) == ([game.id], [tour["id"]], ["0000"])
    assert len(bob.post("/me/claims", claims)["refused"]) == 3 and bob.games() == []
    phone = ann.another_device()
    assert list(phone.table(game.id).tokens) == ["Imperials"]
    assert phone.send("GET", f"/tours/{tour['id']}", token=phone.post("/me/tours")["tours"][tour["id"]]).is_success
    assert game.act("Imperials", PLACE).status_code == 200
    assert game.chat("Goths") == [f"{ann.name} plays Imperials."]


def test_a_tours_battle_is_on_every_device_and_the_host_removes_it_with_its_tour(shared):
    ann = Member(shared)
    phone, tour = ann.another_device(), new_tour(ann)
    path = f"/tours/{tour['id']}"
    battle = ann.post(f"{path}/missions", {"revision": 0, "offer": 0}, token=tour["token"])
    assert (ann.games(), list(phone.table(battle["game"]).tokens)) == ([], [battle["seat"]])
    phone.send("DELETE", f"/me/devices/{ann.get('/me/devices')['current']}").raise_for_status()
    assert phone.send("GET", f"/games/{battle['game']}", token=battle["token"]).status_code == 401
    again = phone.post(f"{path}/seat", {}, token=phone.post("/me/tours")["tours"][tour["id"]])
    assert phone.send("GET", f"/games/{battle['game']}/chat", token=again["token"]).status_code == 200
    shared.api.delete(f"/host/games/{battle['game']}", headers=shared.as_host).raise_for_status()
    assert phone.post("/me/tours") == {"tours": {}}


def test_a_friend_who_replaces_a_plain_link_shuts_out_the_player_who_sent_it(shared):
    ann = Member(shared)
    game = ann.start()
    assert list(game.tokens) == ["Imperials", "Goths"]
    game.post("Goths", "/seats/Goths/link").raise_for_status()
    ann.post(f"{game.path}/seats/Imperials/link", token=game.tokens["Imperials"])
    again = ann.table(game.id)
    assert list(again.tokens) == ["Imperials"] and again.tokens["Imperials"] != game.tokens["Imperials"]
    assert ann.send("DELETE", game.path).json()["needs"] == "host-key"


def test_a_rematch_is_in_both_players_lists_and_can_be_joined_either_way(shared):
    ann, bob = Member(shared), Member(shared)
    game = ann.start(against=bob)
    game.post("Imperials", "/concede")
    rematch = game.post("Imperials", "/rematch", {"swap": True}).json()
    assert [(each["id"], each["your_move"]) for each in bob.games()] == [(rematch["id"], True), (game.id, False)]
    assert list(bob.table(rematch["id"]).tokens) == ["Imperials"]
    by_button = bob.table(game.id).post("Goths", "/rematch").json()
    assert bob.send("GET", f"/games/{rematch['id']}/chat", token=by_button["token"]).status_code == 200


def test_a_player_deletes_only_a_game_that_is_theirs_alone(shared):
    ann, bob = Member(shared), Member(shared)
    solo, together = ann.start(bots={"Goths": "random"}), ann.start(against=bob)
    assert {each["id"]: each["removable"] for each in ann.games()} == {solo.id: True, together.id: False}
    tries = [(bob, solo), (bob, together), (ann, together), (ann, solo)]
    assert [who.send("DELETE", game.path).status_code for who, game in tries] == [401, 401, 401, 204]
    assert [each["id"] for each in ann.games()] == [together.id]


def test_marks_keep_the_better_of_two_and_a_win_earns_one(shared):
    ann = Member(shared)
    ann.post("/me/marks", {"scenarios": {"sfb/duel": "captain"}, "tours": {"sfb": ["Silver", 3]}})
    ann.post("/me/marks", {"scenarios": {"sfb/duel": "ensign"}, "tours": {"sfb": ["Gold", 0]}})
    assert ann.send("POST", "/me/marks", {"scenarios": {"sfb/duel": "king"}}).status_code == 422
    game = ann.start(bots={"Goths": "ensign"})
    shared.service.change(game.id, lambda stored: stored.game.concede("Goths"))
    assert ann.another_device().get("/me")["marks"] == {
        "scenarios": {"sfb/duel": "captain", "frontier/first-contact": "ensign"},
        "tours": {"sfb": ["Gold", 0]},
    }


def test_notices_are_set_once_for_present_and_future_games_and_carry_names(shared, mock):
    def heard():
        path, _, body = mock.next()
        return path, json.loads(body)["content"].rpartition(" <")[0]

    ann, bob = Member(shared, "[Ann](x)"), Member(shared)
    earlier = ann.start(against=bob)
    bob.send("PUT", "/me/webhook", {"service": "discord", "url": f"{mock.url}/bob"}).raise_for_status()
    later, own = ann.start(against=bob), ann.start(against=bob)
    bob.table(own.id).put("Goths", "/webhook", {"service": "discord", "url": f"{mock.url}/own"}).raise_for_status()
    for game, path in ((earlier, "/bob"), (later, "/bob"), (own, "/own")):
        game.act("Imperials", PLACE).raise_for_status()
        assert heard() == (path, r"Your turn as Goths in First Contact with \[Ann\](x) (set-up).")

    def remind(seat):
        return shared.api.post(f"/host/games/{later.id}/reminder", json={"seat": seat}, headers=shared.as_host)

    assert remind("Goths").json() == {"webhook": True}
    assert heard()[1].startswith("The host sends a reminder. Your turn as Goths")
    assert ["an hour ago" in remind("Goths").text, "not awaited" in remind("Imperials").text] == [True, True]

    mock.answers.append(404)
    assert bob.send("POST", "/me/webhook/test").status_code == 422 and heard()
    assert "404" in bob.get("/me/webhook")["problem"] == bob.table(later.id).get("Goths", "/webhook").json()["problem"]
    bob.send("DELETE", "/me/webhook").raise_for_status()
    assert [bob.table(each.id).get("Goths", "/webhook").json()["service"] for each in (later, own)] == [None, "discord"]


def test_a_library_is_private_and_what_is_shared_can_be_played_and_copied_but_not_changed(either):
    ann, bob = Member(either), Member(either)
    body = {"name": "Ours", "rules": {}}
    item, same_name = (who.post(RULES, {"body": body, "request_id": "x" * 16}) for who in (ann, bob))
    assert (item["id"] != same_name["id"], same_name["name"]) == (True, "Ours")
    path, game = f"{RULES}/{item['id']}", {"scenario": "starmada/duel", "house_rules_id": item["id"]}

    def bobs_tries():
        tries = [("GET", path, None), ("POST", "/preview", game), ("POST", f"{path}/copy", None)]
        tries += [("PUT", path, {"revision": 1, "body": body}), ("DELETE", path, None)]
        tries += [("PUT", f"{path}/sharing", {"shared": False})]
        return [bob.send(*each).status_code for each in tries]

    assert bobs_tries() == [404] * 6 and either.api.get(path).status_code == 404
    ann.send("PUT", f"{path}/sharing", {"shared": True}).raise_for_status()
    assert bobs_tries() == [200, 200, 201, 404, 404, 404]
    assert [each["name"] for each in bob.get(RULES)] == ["Ours", "Ours (2)"]
    assert (item["id"], ann.name) in [
        (each["id"], each["owner"]) for each in bob.get(f"/library?search={ann.name}")["shared"]
    ]
    ann.send("PUT", f"{path}/sharing", {"shared": False}).raise_for_status()
    assert bobs_tries() == [404] * 6 and len(bob.get(RULES)) == 2


def test_what_is_shared_is_searched_and_comes_ten_to_a_page(shared):
    ann, bob = Member(shared), Member(shared)
    names = [f"Émigré {n:02}" for n in range(12)]
    for name in names:
        item = ann.post("/library/sfb/house-rules", {"body": {"name": name, "rules": {}}})
        ann.send("PUT", f"/library/sfb/house-rules/{item['id']}/sharing", {"shared": True}).raise_for_status()

    def page(query):
        found = bob.get(f"/library?{query}")
        return [each["name"] for each in found["shared"]], found["found"], found["page"], found["pages"]

    assert page("search=émigré") == page(f"search={ann.name}") == (names[:10], 12, 1, 2)
    assert page("search=émigré&page=2") == page("search=émigré&page=9") == (names[10:], 12, 2, 2)
    assert page("search=nothing like it") == ([], 0, 1, 1)
    assert bob.send("GET", "/library?page=0").status_code == 400


def test_a_shared_fleet_brings_its_ships_as_they_now_are_and_they_stay_private(shared):
    ann, bob, ships = Member(shared), Member(shared), "/library/starmada/ships"
    design = {"name": "Pike", "hull": 6, "engines": 4}
    ship = ann.post(ships, {"body": {"ship": design}})
    rows = [{"source": ship["id"], "ship": design, "count": 2}]
    fleet = ann.post("/library/starmada/fleets", {"body": {"fleet": {"name": "Pikes", "ships": rows}}})
    ann.send("PUT", f"{ships}/{ship['id']}", {"revision": 1, "body": {"ship": design | {"hull": 9}}}).raise_for_status()
    path = f"/library/starmada/fleets/{fleet['id']}"
    ann.send("PUT", f"{path}/sharing", {"shared": True}).raise_for_status()
    [row] = bob.post(f"{path}/copy")["body"]["fleet"]["ships"]
    assert (row["ship"]["hull"], row.get("source") or None) == (9, None)
    assert bob.send("GET", f"{ships}/{ship['id']}").status_code == 404


def test_each_limit_holds_when_requests_race_and_does_not_bind_the_host(either, monkeypatch):
    for limit in ("MAX_RUNNING_GAMES", "MAX_LIBRARY_ITEMS", "MAX_TOURS"):
        monkeypatch.setattr(quotas, limit, 2 if limit != "MAX_TOURS" else 1)
    ann = Member(either)
    for path, body in (
        ("/games", {"scenario": "frontier/first-contact"}),
        (RULES, {"body": {"name": "A", "rules": {}}}),
    ):
        with ThreadPoolExecutor(4) as pool:
            replies = list(pool.map(lambda _, path=path, body=body: ann.send("POST", path, body), range(4)))
        assert sorted(reply.status_code for reply in replies) == [201, 201, 422, 422]
        assert all("The limit is 2 " in reply.text for reply in replies if reply.is_error)
        assert all(either.api.post(path, json=body).is_success for _ in range(3))
    new_tour(ann)
    with pytest.raises(Exception, match="422"):
        new_tour(ann)
    ann.table(ann.games()[0]["id"]).post("Imperials", "/concede")
    ann.start()
    run = {"scenario": "starmada/duel", "games": quotas.MAX_LAB_GAMES + 1}
    assert "20,000 games in a player's run" in ann.send("POST", "/lab/runs", run).text


def test_the_host_pages_through_every_game_with_the_longest_wait_first(launch, at, monkeypatch):
    server, games = launch(), []
    ann = Member(server, "Ann")
    for moment in (300, 100, 200, 400):
        at(moment)
        games.append(ann.start() if moment == 100 else Seats(server))
    games[3].post("Goths", "/concede")
    at(500)
    games[1].post("Goths", "/chat", {"text": "Talk is no move"})
    monkeypatch.setattr(game_lists, "HOST_PAGE", 2)
    first = server.api.get("/host/games").json()
    second = server.api.get(f"/host/games?after={first['next']}").json()
    assert [(each["id"], each["awaited"][0]["since"]) for each in first["games"] + second["games"]] == [
        (games[1].id, 100),
        (games[2].id, 200),
        (games[0].id, 300),
    ]
    assert (first["running"], first["finished"], second["next"]) == (3, 1, None)
    assert first["games"][0]["seats"][0]["player"] == "Ann"
    assert [each["id"] for each in server.api.get("/host/games?finished=true").json()["games"]] == [games[3].id]

    server.api.post(f"/host/games/{games[1].id}/bot", json={"seat": "Imperials", "bot": "random"}).raise_for_status()
    eventually(lambda: [wait["seat"] for wait in ann.games()[0]["awaited"]] == ["Goths"])
    assert [(each["name"], each["running_games"]) for each in server.api.get("/host/players").json()["players"]] == [
        ("Ann", 1)
    ]
