"""Leagues, results and ratings, through the routes."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from hexfleet.server.contests import counting, director, league_service, pairing
from hexfleet.server.storage.contests import results
from hexfleet.support.json_data import to_json_data
from tests.server.clubroom import League, members, started, still_bots, win
from tests.server.members import DUEL, Member
from tests.server.playing import eventually


@pytest.fixture
def idle_bots(shared, monkeypatch):
    still_bots(shared, monkeypatch)


def test_a_round_robin_with_a_bye_runs_to_its_end_by_itself(either):
    players = members(either, 3)
    league = League(players)
    first = league.read()["rounds"][0]
    one, other = first["games"]
    assert (one["players"], first["bye"]) == (other["players"][::-1], players[0].id)
    assert [league.by_id[each].seat(one["game"])[0] for each in one["players"]] == ["Concord", "Dominion"]
    for number in (1, 2, 3):
        assert league.read()["round"] == number
        league.play_round()
    over = league.read()
    assert (over["state"], over["winners"], league.points()) == ("finished", [players[0].name], [4, 2, 0])
    assert players[0].get("/me/leagues")["leagues"] == []
    ladder = [row["player"] for row in players[0].get("/ratings/starmada")["players"] if row["player"] in league.by_id]
    assert ladder == list(league.by_id)


def test_a_swiss_league_pairs_winners_and_leaves_out_whoever_withdraws(shared):
    a, b, c, d, e = players = members(shared, 5)
    league = League(players, format="swiss", swap_sides=False)
    assert [set(game["players"]) for game in league.games()] == [{a.id, c.id}, {b.id, d.id}]
    assert league.read()["rounds"][0]["bye"] == e.id
    win(league.games()[0]["game"], a, c)
    d.post(league.path + "/leave")
    assert [game["ending"] for game in league.games(1)] == ["played", "withdrawal"]
    assert league.points() == [1, 1, 0, 0, 1]
    assert {each for game in league.games(2) for each in game["players"]} == {a.id, b.id, c.id, e.id}
    assert d.send("POST", league.path + "/join").status_code == 409
    assert a.post(league.path + "/end")["total_rounds"] == 2
    league.play_round()
    assert league.read()["state"] == "finished"


def test_at_the_deadline_whoever_kept_the_game_waiting_longer_forfeits(shared, clock):
    league = League(players := members(shared, 4), swap_sides=False)
    played, idle = league.games()
    slow, quick = map(league.by_id.get, played["players"])
    quick.move(played["game"])
    clock.now += 990
    # A move at the last moment leaves the other to move, and saves nobody.
    slow.move(played["game"])
    slow.move(played["game"])
    mine = next(game for game in quick.get(league.path)["rounds"][0]["games"] if game["waited"])
    assert mine["waited"] == [990, 0]
    assert quick.id in mine["awaited"]
    clock.now += 11
    assert [(game["points"], game["ending"]) for game in league.games(1)] == [
        ([0, 1], "deadline"),
        ([0, 0], "deadline"),
    ]
    said = [shared.api.get(f"/games/{each['game']}/summary").json()["outcome"] for each in (played, idle)]
    assert said[0].endswith(": the game was forfeited in its league.") and said[1].endswith("as lost by both.")
    summary, report = (shared.api.get(f"/games/{idle['game']}/{part}").json() for part in ("summary", "report"))
    assert said[1].startswith("No winner, in ") and report["ending"] == said[1]
    assert summary["result"]["winners"] == report["winners"] == []
    assert all(seat["conceded"] for seat in summary["seats"])
    assert shared.api.get(f"/games/{played['game']}/report").json()["ending"].startswith(f"Victory for {quick.name} (")
    last = shared.api.get(f"/games/{played['game']}/log").json()["frames"][-1]["lines"][0]
    assert last["text"] == "Concord forfeited the game in its league."
    for each in idle["players"]:
        listed = league.by_id[each].get("/me/games")["games"]
        assert [game["result"] for game in listed if game["finished"]] == ["lost"]
    assert (league.read()["round"], quick.rating(), league.by_id[idle["players"][1]].rating()) == (2, 1578, None)

    ruling = {"round": 1, "game": 2, "winner": "draw"}
    assert players[0].id in played["players"]
    assert players[0].send("PUT", league.path + "/ruling", ruling | {"game": 1}).status_code == 401
    assert players[0].do("PUT", league.path + "/ruling", ruling)["rounds"][0]["games"][1]["points"] == [0.5, 0.5]


def test_a_double_forfeit_is_nobodys_win_and_nobodys_concession(shared, clock):
    league = League(members(shared, 2), swap_sides=False)
    path = f"/games/{league.games()[0]['game']}"
    clock.now += 1001
    assert (league.read()["state"], league.read()["winners"]) == ("finished", [])
    assert [seat["forfeited"] for seat in shared.api.get(path + "/summary").json()["seats"]] == [True, True]
    logged = shared.api.get(path + "/log").json()["frames"][-1]
    for told in (logged, shared.api.get(path + "/positions/1").json()):
        assert told["lines"][0]["text"] == "Concord and Dominion forfeited the game in its league."
    accounts = eventually(lambda: shared.api.get(path + "/review").json()["accounts"])
    for account in accounts.values():
        assert (account["result"], account["decisions"]) == (0, pytest.approx(-account["start"]))


def test_stalling_in_a_battle_forfeits_its_campaign(launch, raids, clock, monkeypatch):
    monkeypatch.setattr("tests.core.raids.SEATS", seats := ("Red", "Blue"))
    monkeypatch.setitem(raids.scenarios, "raids/two", replace(raids.scenarios["raids/two"], seats=seats))
    server = launch()
    league = League(members(server, 2), scenario="raids/two", swap_sides=False)
    (game,) = league.games()
    red, blue = map(league.by_id.get, game["players"])
    clock.now += 100
    red.move(game["game"])
    (link,) = eventually(lambda: server.service.store.metadata(game["game"]).sub_games).values()
    while "Concord" in (battle := server.service.store.load(link.id)).game.waiting:
        action = to_json_data(battle.game.suggest("Concord"))
        body = {"decision": battle.decision_id("Concord"), "action": action}
        server.api.post(f"/games/{link.id}/actions", json=body, headers=red.seat(game["game"])[1]).raise_for_status()
    clock.now += 890
    (shown,) = red.get(league.path)["rounds"][0]["games"]
    assert (shown["waited"], shown["awaited"]) == ([100, 890], [blue.id])
    clock.now += 11
    assert [(each["points"], each["ending"]) for each in league.games()] == [([1, 0], "deadline")]


def test_a_league_that_cannot_open_a_round_holds_up_no_result_and_goes_on_once_it_can(launch, clock, monkeypatch):
    a, b, _ = players = members(launch(), 3)
    league, game = League(players, swap_sides=False), started(a, b)
    with monkeypatch.context() as patch:
        patch.setattr(pairing, "round_robin", lambda *_: 1 / 0)
        league.play_round()
        clock.now += 1
        win(game, a, b)
        assert (league.points(), league.read()["round"], len(a.results())) == ([0, 1, 0], 1, 1)
    clock.now += director.RETRY_SECONDS + 1
    assert league.read()["round"] == 2


def test_a_win_with_nobody_else_at_the_table_is_no_draw():
    alone, both = ([results.ResultSide(seat=seat, won=True) for seat in seats] for seats in ("A", "AB"))
    ended = [results.GameResult(id="", ruleset="", title="", league=None, at=0, sides=each) for each in (alone, both)]
    assert [counting.outcome_of(result, result.sides[0]) for result in ended] == ["won", "drawn"]


def test_a_deadline_can_be_put_back_and_none_passes_while_the_server_is_away(shared, clock):
    league = League(players := members(shared, 2))
    later = {"round": 1, "deadline": clock.now + 2000}
    assert players[0].do("PUT", league.path + "/deadline", later)["deadline"] == clock.now + 2000
    assert players[0].send("PUT", league.path + "/deadline", later | {"deadline": clock.now}).status_code == 422
    clock.now += 2000 + 600
    assert (league.read()["deadline"], league.points()) == (clock.now + 600, [0, 0])


def test_a_removed_player_forfeits_the_rest_of_a_round_robin(shared):
    a, b, c = players = members(shared, 3)
    league = League(players, swap_sides=False)
    (game,) = league.games()
    for player in (b, c):
        player.move(game["game"])
    shared.service.club.remove(c.id)
    assert league.points() == [1, 1, 0]
    assert [each["left"] for each in league.read()["players"]] == [None, None, "removed"]
    assert (league.read()["round"], b.rating()) == (3, None)
    league.play_round()
    assert league.read()["winners"] == [a.name]


def test_in_a_league_a_fleet_that_never_comes_forfeits(shared, clock):
    a, b = players = members(shared, 2)
    league = League(players, fleets={"points": 300})
    first, second = (f"/tables/{game['table']}" for game in league.games())
    assert Member(shared).send("GET", first).status_code == 404
    assert a.send("POST", first + "/leave").status_code == 409
    for player, table in ((a, first), (b, first), (b, second)):
        player.do("PUT", table + "/fleet", {"ships": [{"design": "Pike", "count": 2}]})
    win(league.games()[0]["game"], a, b)
    clock.now += 1001
    assert [(game["points"], game["ending"]) for game in league.games()] == [([1, 0], "played"), ([1, 0], "deadline")]
    assert (a.get(second)["state"], a.get(second)["revealed"], league.points()) == ("closed", [], [1, 1])


def test_a_result_is_counted_once_whatever_follows_it(either):
    a, b = players = members(either, 2)
    league = League(players)
    game, other = (each["game"] for each in league.games())
    a.move(game)
    assert either.api.post(f"/games/{game}/undo", headers=a.seat(game)[1]).is_success
    a.move(game)
    b.move(game)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda _: (b.concede(game), league.read()), range(4)))
    for path in ("/undo", "/concede"):
        assert either.api.post(f"/games/{game}{path}", headers=a.seat(game)[1]).status_code == 422
    rematch = either.api.post(f"/games/{game}/rematch", headers=a.seat(game)[1]).json()["id"]
    a.concede(rematch)
    record = either.api.get(f"/games/{game}/export").content
    assert either.api.post("/imports", content=record, headers=a.headers).is_success
    fork = a.post(f"/games/{game}/fork", entry=1)
    either.api.post(f"/games/{fork['id']}/concede", headers={"Authorization": f"Bearer {fork['seats'][0]['token']}"})
    assert b.send("DELETE", f"/games/{other}").status_code == 401
    for each in (game, other):
        either.api.delete(f"/games/{each}").raise_for_status()
    assert [(each["points"], each["ending"]) for each in league.games()] == [([1, 0], "played"), ([0, 0], "void")]
    assert [(each["game"], each["rated"]) for each in a.results()] == [(other, False), (game, True)]
    assert (a.rating(), b.rating(), league.read()["state"]) == (1578, 1422, "finished")


def test_a_count_that_fails_half_way_is_done_again_whole(either, monkeypatch):
    a, b = players = members(either, 2)
    league, real, failed = League(players), counting.count, []

    def dying(work, result):
        real(work, result)
        if not failed:
            failed.append(result.id)
            raise OSError("The process dies")

    monkeypatch.setattr(counting, "count", dying)
    win(league.games()[0]["game"], a, b)
    eventually(lambda: failed and league.points() == [1, 0])
    assert (len(a.results()), a.rating()) == (1, 1578)


def test_a_server_that_starts_again_counts_what_ended_and_opens_the_next_round(launch, monkeypatch):
    server = launch()
    league = League(members(server, 3), swap_sides=False)
    with monkeypatch.context() as patch:
        patch.setattr(results, "any_uncounted", lambda db: False)
        league.play_round()
        server.stop()
    again = launch()
    # This route counts nothing itself.
    eventually(lambda: again.api.get("/me/games", headers=league.organiser.headers).json()["games"])


@pytest.mark.usefixtures("idle_bots")
def test_handing_a_seat_to_a_bot_earns_no_rating_and_escapes_no_loss(shared):
    a, b = members(shared, 2)
    for winner, loser in ((a, b), (b, a)):
        game = started(a, b)
        a.move(game)
        b.move(game)
        seat, headers = a.seat(game)
        for bot in ("admiral", None):
            shared.api.put(f"/games/{game}/seats/{seat}/bot", json={"bot": bot}, headers=headers).raise_for_status()
        loser.concede(game)
        assert winner.results()[0]["rated"] == (winner is b)
    assert (a.rating(), b.rating()) == (1422, 1578)


def test_games_that_are_not_rated_say_why(shared):
    a, b = members(shared, 2)
    win(started(a, b, rated=False), a, b)
    b.concede(started(a, b))
    # The loser's seat is given to the winner.
    game = started(a, b)
    b.move(game)
    offer = shared.api.post(f"/games/{game}/seats/Dominion/invitation", headers=b.seat(game)[1]).json()["invitation"]
    taken = shared.api.post(f"/games/{game}/invitation", headers={"Authorization": f"Bearer {offer}", **a.headers})
    shared.api.post(f"/games/{game}/concede", headers={"Authorization": f"Bearer {taken.json()['token']}"})
    reasons = ["One player held two seats.", "It was given up before it had begun.", "It was posted as unrated."]
    assert ([each["unrated"] for each in a.results()], a.rating()) == (reasons, None)


@pytest.mark.usefixtures("idle_bots")
def test_a_loss_to_a_bot_moves_the_player_and_not_the_mark(shared):
    a = Member(shared)
    marks = a.get("/ratings/starmada")["bots"]
    game = a.post("/tables", scenario=DUEL, bots={"Dominion": "lieutenant"})["game"]
    a.move(game)

    def removable():
        summary = shared.api.get(f"/games/{game}/summary", headers=a.seat(game)[1]).json()
        return {summary["removable"], a.get("/me/games")["games"][0]["removable"]}

    assert (a.send("DELETE", f"/games/{game}").status_code, removable()) == (409, {False})
    a.concede(game)
    assert removable() == {True}
    # Level with the mark, so half of 69.45 / sqrt(69.45 + 2 * 17.36) is lost, at 29.48 points to the unit.
    assert (a.rating(), a.get("/ratings/starmada")["bots"]) == (1400, marks)
    assert a.get("/ratings/starmada")["own"]["provisional"]
    for body, words in (({"bots": {"Dominion": "random"}}, "no mark"), ({"rules": {"battle.turns": 2}}, "shipped")):
        found = a.get(a.open_table(**{"bots": {"Dominion": "ensign"}} | body))
        assert words in found["unrated"]
        shared.service.remove(found["game"])


def test_leagues_that_cannot_be_played_or_are_past_a_limit_are_refused(shared, monkeypatch):
    a, b = members(shared, 2)
    for body, words in [
        ({"name": " \u200b\u3164"}, "a name"),
        ({"scenario": "sfb/melee"}, "two seats"),
        ({"players": 21}, "at most 20"),
        ({"rounds": 3}, "leave out"),
    ]:
        assert words in a.send("POST", "/leagues", {"name": "x", "scenario": DUEL} | body).json()["detail"]
    body = {"name": "x", "scenario": DUEL, "request_id": "one-league-and-no-more"}
    path = f"/leagues/{a.post('/leagues', **body)['id']}"
    assert f"/leagues/{a.post('/leagues', **body)['id']}" == path
    assert a.send("POST", path + "/start").status_code == 409
    monkeypatch.setattr(league_service, "MOST_ORGANISED", 1)
    monkeypatch.setattr(league_service, "MOST_ENTERED", 1)
    assert "organises" in a.send("POST", "/leagues", {"name": "y", "scenario": DUEL}).text
    b.post("/leagues", name="y", scenario=DUEL)
    assert "for each player" in b.send("POST", path + "/join").text
    a.do("DELETE", path)
    assert a.send("GET", path).status_code == 404
