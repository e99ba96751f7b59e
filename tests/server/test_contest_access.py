"""Every route of tables, leagues and ratings, as a stranger, a spectator, a seat's holder and another player."""

import re

from tests.server.clubroom import League, members, started
from tests.server.members import DUEL

CONTESTS = re.compile(r"/api/v1(/(?:me/)?(?:tables|leagues|ratings|results|fleet-limits)\b.*)")
FLEET = {"ships": [{"design": "Pike"}]}
# With what another player, who is in neither the table nor the league, is answered.
ROUTES = [
    ("GET", "/tables", None, 200),
    ("GET", "/me/tables", None, 200),
    ("GET", "/tables/{table}", None, 200),
    ("GET", "/tables/{table}/ships", None, 200),
    ("POST", "/tables/{table}/fleet/check", FLEET, 200),
    ("PUT", "/tables/{table}/fleet", FLEET, 401),
    ("DELETE", "/tables/{table}/fleet", None, 401),
    ("POST", "/tables/{table}/join", None, 409),
    ("POST", "/tables/{table}/leave", None, 204),
    ("POST", "/tables/{table}/decline", None, 204),
    ("POST", "/tables/{table}/bots", None, 401),
    ("DELETE", "/tables/{table}", None, 401),
    ("POST", "/tables", {"scenario": DUEL}, 201),
    ("GET", "/leagues", None, 200),
    ("GET", "/me/leagues", None, 200),
    ("GET", "/leagues/{league}", None, 200),
    ("POST", "/leagues/{league}/join", None, 409),
    ("POST", "/leagues/{league}/leave", None, 200),
    ("POST", "/leagues/{league}/start", None, 401),
    ("POST", "/leagues/{league}/end", None, 401),
    ("PUT", "/leagues/{league}/deadline", {"round": 1, "deadline": 0}, 401),
    ("PUT", "/leagues/{league}/ruling", {"round": 1, "game": 1, "winner": "draw"}, 401),
    ("DELETE", "/leagues/{league}/players/{player}", None, 401),
    ("DELETE", "/leagues/{league}", None, 401),
    ("POST", "/leagues", {"name": "x", "scenario": DUEL}, 201),
    ("GET", "/ratings/{ruleset}", None, 200),
    ("GET", "/fleet-limits/{ruleset}", None, 200),
    ("GET", "/me/results", None, 200),
]


def test_this_list_has_every_route(shared):
    described = {
        (method.upper(), re.sub("{.*?}", "{}", found[1]))
        for path, methods in shared.api.get("/openapi.json").json()["paths"].items()
        if (found := CONTESTS.fullmatch(path))
        for method in methods
    }
    assert described == {(method, re.sub("{.*?}", "{}", path)) for method, path, _, _ in ROUTES}


def test_nobody_else_changes_a_table_or_a_league_or_sees_a_fleet(shared):
    ann, bob, eve = members(shared, 3)
    table, challenge = (ann.open_table(fleets={"points": 300}, **more) for more in ({}, {"challenge": bob.id}))
    bob.post(table + "/join")
    for each in (table, challenge):
        ann.do("PUT", each + "/fleet", {"ships": [{"design": "Oracle"}]})
    league = League([ann, bob])

    def state():
        return ann.get(table), ann.get(challenge), league.read() | {"now": 0, "rounds": len(league.games())}

    before, ids = state(), {"league": league.id, "player": bob.id, "ruleset": "starmada"}
    outsiders = [{}, ann.seat(started(ann, bob))[1], {"X-Player-Token": "x" * 48}, {"X-Host-Key": "x" * 32}]
    for method, pattern, body, status in ROUTES:
        path = pattern.format(table=table.split("/")[-1], **ids)
        for headers in outsiders:
            assert shared.api.request(method, path, json=body, headers=headers).status_code == 401, (path, headers)
        reply = eve.send(method, path, body)
        assert reply.status_code == status, (path, reply.text)
        assert "Oracle" not in reply.text or path.endswith(("/ships", "/starmada"))
        if "{table}" in pattern:
            assert eve.send(method, pattern.format(table=challenge.split("/")[-1]), body).status_code == 404
    # A player in it is not its organiser, and the host is no player.
    for method, path in (("POST", "/end"), ("DELETE", f"/players/{ann.id}"), ("DELETE", "")):
        assert bob.send(method, league.path + path).status_code == 401
    assert [bob.send("DELETE", table).status_code, ann.send("DELETE", league.path).status_code] == [401, 401]
    assert shared.api.put(table + "/fleet", json=FLEET, headers=shared.as_host).status_code == 401
    assert state() == before
    for path in (table, league.path):
        assert shared.api.delete(path, headers=shared.as_host).status_code == 204
