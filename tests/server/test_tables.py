"""Open tables, challenges and fleets that are brought in secret."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from hexfleet.engine.registry import get_ruleset
from hexfleet.rules.inventions import definition_of
from hexfleet.server.contests import table_service
from hexfleet.server.storage.club import quotas
from hexfleet.support.json_data import to_json_data
from tests.server.clubroom import members, still_bots
from tests.server.members import DUEL, Member

REQUEST = "a-request-that-is-sent-twice"


def listed(player):
    return {f"/tables/{each['id']}": each for each in player.get("/tables")["tables"]}


def seat_of(server, game, token):
    return server.api.get(f"/games/{game}", headers={"Authorization": f"Bearer {token}"}).json().get("seat")


def test_a_table_starts_when_it_is_full_and_each_token_plays_its_own_seat(either):
    ann, bob, cat = members(either, 3)
    posted = ann.post("/tables", scenario=DUEL, request_id=REQUEST)
    assert ann.post("/tables", scenario=DUEL, request_id=REQUEST) == posted
    table = f"/tables/{posted['id']}"
    assert (listed(bob)[table]["scenario"], listed(bob)[table]["players"]) == (DUEL, [ann.name])
    assert ann.post(table + "/join") == posted
    assert (posted["game"], posted["seat"], len(ann.get("/me/tables")["tables"])) == (None, "Concord", 1)

    joined = bob.post(table + "/join")
    game = joined["game"]
    assert bob.post(table + "/join") == joined
    assert [seat_of(either, game, each["token"]) for each in (posted, joined)] == ["Concord", "Dominion"]
    assert ann.post(table + "/join") == posted | {"game": game}
    assert [each["game"] for each in ann.get("/me/tables")["tables"]] == [game]
    assert [each["id"] for each in ann.get("/me/games")["games"]] == [game]
    assert table not in listed(cat)
    for player, method, path in ((cat, "POST", "/join"), (bob, "POST", "/leave"), (ann, "DELETE", "")):
        assert player.send(method, table + path).status_code == 409
    # Another player's request with the same id is their own.
    assert cat.post("/tables", scenario=DUEL, request_id=REQUEST)["id"] != posted["id"]


def test_of_those_who_take_the_last_seat_at_once_one_gets_it(either):
    ann, *others = members(either, 5)
    table = ann.open_table()
    with ThreadPoolExecutor(4) as threads:
        replies = list(threads.map(lambda player: player.send("POST", table + "/join"), others))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    assert len(ann.get("/me/games")["games"]) == 1


def test_the_terms_are_frozen_when_the_table_is_posted(shared):
    ann, bob = members(shared, 2)
    body = {"name": "Short", "rules": {"battle.turns": 3}}
    item = ann.post("/library/starmada/house-rules", body=body)["id"]
    table = ann.open_table(house_rules_id=item, clock={"move_seconds": 3600, "on_timeout": "forfeit"})
    ann.do("DELETE", f"/library/starmada/house-rules/{item}")
    assert [(each["key"], each["value"]) for each in bob.get(table)["briefing"]["rules"]] == [("battle.turns", 3)]
    setting = shared.service.store.setting(bob.post(table + "/join")["game"])
    assert (setting.rules["battle.turns"], setting.header.clock.move_seconds) == (3, 3600)


def test_a_seat_that_is_left_is_free_and_its_token_never_plays(shared):
    ann, bob, cat, dan = members(shared, 4)
    table = ann.open_table("sfb/melee", seat="gold")
    left = bob.post(table + "/join", seat="Red")
    assert cat.send("POST", table + "/join", {"seat": "Red"}).status_code == 409
    for _ in range(2):
        bob.post(table + "/leave")
    assert cat.post(table + "/join", seat="Red")["game"] is None
    assert seat_of(shared, dan.post(table + "/join")["game"], left["token"]) is None


def test_a_challenge_is_known_only_to_its_players_who_accept_or_decline(shared):
    ann, bob, cat = members(shared, 3)
    first, second = ann.open_table(challenge=bob.name.upper()), ann.open_table(challenge={"Dominion": bob.id})
    assert not {first, second} & listed(cat).keys()
    assert [cat.send("GET", first).status_code, cat.send("POST", first + "/join").status_code] == [404, 404]
    assert [each["awaits"] for each in bob.get("/me/tables")["tables"]] == ["answer", "answer"]
    assert ann.send("POST", first + "/bots").status_code == 409
    bob.post(first + "/decline")
    assert ann.get(first)["closed"] == f"{bob.name} declined."
    assert bob.send("POST", first + "/join").status_code == 409
    assert bob.post(second + "/join")["game"]
    for named, words in (
        (ann.id, "yourself"),
        ("Nobody at all", "Unknown player"),
        ({"Dominion": bob.id, "Concord": cat.id}, "no seat left"),
    ):
        assert words in ann.send("POST", "/tables", {"scenario": DUEL, "challenge": named}).json()["detail"]


def test_bots_fill_a_campaigns_other_seats(shared, monkeypatch):
    woken = still_bots(shared, monkeypatch)
    ann, bob = members(shared, 2)
    table = ann.open_table("campaign/four-empires", bots={"League": "ensign"})
    bob.post(table + "/join")
    game = ann.post(table + "/bots", bot="lieutenant")["game"]
    assert ann.post(table + "/bots", bot="lieutenant")["game"] == game
    assert shared.service.store.load(game).game.bots == {"Covenant": "lieutenant", "League": "ensign"}
    assert woken == [game]
    shared.service.remove(game)


def test_a_removed_player_leaves_their_tables(shared):
    ann, bob, cat = members(shared, 3)
    own, joined = bob.open_table(), ann.open_table("sfb/melee")
    bob.post(joined + "/join")
    shared.service.club.remove(bob.id)
    assert (cat.get(own)["state"], cat.get(joined)["players"]) == ("closed", [ann.name])


def test_a_player_waits_at_only_so_many_tables(shared, monkeypatch):
    monkeypatch.setattr(table_service, "MOST_TABLES", 2)
    ann, bob = members(shared, 2)
    first, _, bobs = ann.open_table(), ann.open_table(), bob.open_table()
    for path, body in (("/tables", {"scenario": DUEL}), (bobs + "/join", None)):
        assert "limit is 2 tables" in ann.send("POST", path, body).json()["detail"]
    ann.do("DELETE", first)
    ann.post(bobs + "/join")
    monkeypatch.setattr(quotas, "MAX_RUNNING_GAMES", 2)
    assert "2 games in progress" in ann.send("POST", "/tables", {"scenario": DUEL}).json()["detail"]


def test_players_are_told_of_a_challenge_and_of_the_start(shared, mock):
    ann, bob = members(shared, 2)
    bob.do("PUT", "/me/webhook", {"service": "ntfy", "url": f"{mock.url}/bob"})
    table = ann.open_table("frontier/first-contact", challenge=bob.id)
    _, headers, text = mock.next()
    assert text.decode() == f"{ann.name} challenges you to {bob.get(table)['title']}."
    assert headers["Click"] == f"https://games.example{table}"
    game = bob.post(table + "/join")["game"]
    _, headers, text = mock.next()
    assert headers["Click"] == f"https://games.example/games/{game}"
    assert "Goths" in text.decode()


def own_ship(player, table, stock, **changes):
    """Saves a stock ship under another name. Gives the item's id."""
    ruleset = player.get(table)["ruleset"]
    navies = player.post(f"/rulesets/{ruleset}/tools/catalogue", rules={})["fleets"]
    ship = next(row["ship"] for navy in navies for row in navy["ships"] if row["ship"]["name"] == stock) | changes
    body = {"starmada": {"ship": ship}, "sfb": {"ship": [ship]}, "starblazers": {"ships": [ship]}}[ruleset]
    return player.post(f"/library/{ruleset}/ships", body=body)["id"]


@pytest.mark.parametrize(
    ("scenario", "mine", "theirs"),
    [(DUEL, "Kestrel", "Pike"), ("sfb/duel", "Paladin", "Ravager"), ("starblazers/skirmish", "Lancer", "Stiletto")],
)
def test_fleets_are_secret_until_the_last_is_in_and_then_take_the_field(shared, scenario, mine, theirs):
    ann, bob, cat = members(shared, 3)
    priced = scenario != "sfb/duel"
    table = ann.open_table(scenario, fleets={"points": 450, "own_designs": priced})
    item = own_ship(ann, table, mine, name="Nightjar")
    assert bob.post(table + "/join")["game"] is None
    offers = ann.get(table + "/ships")
    cost = {each["name"]: each["points"] for each in offers["ships"]}
    assert [(each["name"], each["points"], not each["fault"]) for each in offers["own"]] == [
        ("Nightjar", cost[mine], priced)
    ]
    assert bob.get(table + "/ships")["own"] == []
    assert bob.send("PUT", table + "/fleet", {"ships": [{"item": item}]}).status_code == 404
    assert "over the limit" in ann.send("PUT", table + "/fleet", {"ships": [{"design": mine, "count": 9}]}).text

    def others_see():
        host = [shared.api.get(path, headers=shared.as_host).json() for path in (table, "/tables")]
        return [*host, *(each.get(path) for each in (bob, cat) for path in (table, "/tables", "/me/tables"))]

    # What others are told is the same whichever fleet is in.
    ann.do("PUT", table + "/fleet", {"ships": [{"design": theirs}]})
    before = others_see()
    fleet = {"ships": [{"item": item} if priced else {"design": mine}, {"design": mine}]}
    assert ann.do("PUT", table + "/fleet", fleet)["game"] is None
    assert others_see() == before
    assert [seat["fleet_in"] for seat in before[0]["seats"]] == [True, False]

    ann.do("DELETE", table + "/fleet")
    assert bob.do("PUT", table + "/fleet", {"ships": [{"design": theirs, "count": 3}]})["game"] is None
    game = ann.do("PUT", table + "/fleet", fleet)["game"]
    assert ann.do("PUT", table + "/fleet", fleet)["game"] == game
    assert bob.send("PUT", table + "/fleet", {"ships": [{"design": theirs}]}).status_code == 409
    assert [sum(s["points"] for s in f["ships"]) for f in cat.get(table)["revealed"]] == [
        2 * cost[mine],
        3 * cost[theirs],
    ]
    fielded = [
        [ship["design"] for ship in side["ships"]]
        for side in shared.service.store.setting(game).scenario.setup["sides"]
    ]
    assert fielded == [["Nightjar" if priced else mine, mine], [theirs] * 3]


def test_a_tables_inventions_are_explained_priced_and_played(shared):
    ann, bob = members(shared, 2)
    ruleset = get_ruleset("starmada")
    ability = replace(ruleset.workshop().blank("ability"), name="Ion Lance", factor=3.0)
    table = ann.open_table(rules={ability.key: definition_of(ability)}, fleets={"points": 900, "own_designs": True})
    in_battles = {"battle_rules": {ability.key: definition_of(ability), "battle.turns": 3}}
    campaign = bob.get(ann.open_table("campaign/border-war", extras=in_battles))
    for found in (bob.get(table), campaign):
        (told,) = found["briefing"]["inventions"]
        assert (told["name"], bool(told["words"]), found["house_rules"]) == ("Ion Lance", True, True)
    assert [each["value"] for each in campaign["briefing"]["rules"] if each["key"] == "battle.turns"] == [3]
    plain = to_json_data(next(each for each in ruleset.builder().ship_type.stock() if each.name == "Drover"))
    plain["hull"], plain["name"] = 12, "Lancer"
    armed = plain | {"batteries": [each | {"abilities": ["Ion Lance"]} for each in plain["batteries"]]}
    cheap, dear = (ann.post(table + "/fleet/check", ships=[{"ship": each}])["points"] for each in (plain, armed))
    assert dear > cheap
    without = bob.open_table(fleets={"points": 900, "own_designs": True})
    (idle,) = bob.post(without + "/fleet/check", ships=[{"ship": armed}])["ships"]
    assert (idle["points"], "Ion Lance" in " ".join(idle["warnings"])) == (cheap, True)
    bob.post(table + "/join")
    for player in (ann, bob):
        game = player.do("PUT", table + "/fleet", {"ships": [{"ship": armed}]})["game"]
    assert shared.service.store.setting(game).rules.all_inventions == (ability,)


def test_a_tables_own_designs_are_priced_for_all_to_see(shared):
    ann, bob = members(shared, 2)
    ships = get_ruleset("sfb").builder().ship_type
    agreed = to_json_data(next(each for each in ships.stock() if each.name == "Paladin")) | {"name": "Ours", "bpv": 77}
    table = ann.open_table("sfb/duel", fleets={"points": 300, "designs": [agreed]})
    assert [(each["name"], each["points"]) for each in bob.get(table)["briefing"]["designs"]] == [("Ours", 77)]
    assert bob.post(table + "/fleet/check", ships=[{"design": "ours", "count": 2}])["points"] == 154


def test_a_bot_brings_a_fleet_within_the_limits(shared, monkeypatch):
    still_bots(shared, monkeypatch)
    ann = Member(shared)
    table = ann.open_table(fleets={"points": 400, "allowed": ["Kestrel", "Pike"], "most_ships": 2})
    assert ann.post(table + "/bots")["revealed"] == []
    found = ann.do("PUT", table + "/fleet", {"ships": [{"design": "Kestrel"}]})
    assert [(each["design"], each["count"]) for each in found["revealed"][1]["ships"]] == [("Pike", 2)]
    assert "shipped scenario" in found["unrated"]
    shared.service.remove(found["game"])
