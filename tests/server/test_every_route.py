"""Every route, tried on one player's things by a stranger, a spectator, her opponent and another player.

A new route fails the first test until it is put in one of the sets below.
"""

import re
from types import SimpleNamespace

import msgspec
import pytest
from sqlalchemy import select

from hexfleet.games.record import digest
from hexfleet.lab import job
from hexfleet.lab.pricing.job import PriceRun
from hexfleet.lab.running.run_folder import RUN, STATUS
from hexfleet.server.jobs.lab_runs import OWNER
from hexfleet.server.storage.schema import all_tables
from tests.running_server import RunningServer
from tests.server.members import Member
from tests.server.playing import Seats
from tests.server.test_contest_access import CONTESTS

# It is in all that is Alice's alone. Her plot is her other secret.
SECRET, PLOT = "Zebulon", "1S1P1"


def routes(text):
    return {" ".join(pair) for pair in re.findall(r"([A-Z]+) +(\S+)", text)}


# Anyone may use these, and is given nothing of Alice's.
PUBLIC = routes("""
    GET /server  GET /schemas  GET /schemas/{name}  POST /text  GET /rulesets  GET /rulesets/{name}
    GET /rulesets/{name}/rules  GET /rulesets/{name}/manual  POST /rulesets/{name}/tools/{tool}
    GET /rulesets/{name}/missions  POST /rulesets/{name}/generate
    GET /rulesets/{name}/house-rules  POST /rulesets/{name}/house-rules/check  POST /rulesets/{name}/house-rules/unfit
    POST /rulesets/{name}/house-rules/import  POST /rulesets/{name}/house-rules/export
    GET /rulesets/{name}/workshop  POST /rulesets/{name}/workshop/review  POST /rulesets/{name}/workshop/describe
    POST /rulesets/{name}/workshop/trial  POST /rulesets/{name}/workshop/post  POST /rulesets/{name}/workshop/export
    POST /rulesets/{name}/workshop/import
    POST /builder/review  POST /builder/export  POST /builder/tasks/{task}
    POST /browser/games  POST /browser/games/{game_id}  DELETE /browser/games/{game_id}  POST /browser/tours
    POST /browser/player
""")
# These answer for the caller's own seat, or as to a spectator.
WATCHING = routes("""
    GET /games/{game_id}  GET /games/{game_id}/summary  GET /games/{game_id}/board  GET /games/{game_id}/events
    GET /games/{game_id}/log  GET /games/{game_id}/frames/{number}  GET /games/{game_id}/export
    GET /games/{game_id}/rules  GET /games/{game_id}/manual  GET /games/{game_id}/victory  GET /games/{game_id}/luck
    GET /games/{game_id}/inventions  GET /games/{game_id}/battles  POST /games/{game_id}/queries/{name}
""")
# These show every seat's side of a game, and so refuse everyone until it is over.
AFTERWARDS = routes("""
    GET /games/{game_id}/report  GET /games/{game_id}/review  POST /games/{game_id}/review/{number}/attempts
    GET /games/{game_id}/positions/{number}  POST /games/{game_id}/positions/{number}/check
    GET /games/{game_id}/positions/{number}/suggestion  POST /games/{game_id}/positions/{number}/queries/{name}
    GET /games/{game_id}/ships  GET /games/{game_id}/survivors  POST /games/{game_id}/fork
""")
# These act for the seat whose token is sent, so the opponent uses them for his own.
SEATED = routes("""
    GET /games/{game_id}/chat  POST /games/{game_id}/chat  GET /games/{game_id}/incidents  POST /games/{game_id}/join
    POST /games/{game_id}/actions  POST /games/{game_id}/check  POST /games/{game_id}/undo
    GET /games/{game_id}/suggestion  POST /games/{game_id}/clock/resume  POST /games/{game_id}/concede
    POST /games/{game_id}/rematch  GET /games/{game_id}/webhook  PUT /games/{game_id}/webhook
    DELETE /games/{game_id}/webhook  POST /games/{game_id}/webhook/test
""")
# These are about the calling player's own things.
OWN = routes("""
    GET /me  GET /me/games  POST /me/games/{game_id}/seats  POST /me/tours  POST /me/claims  POST /me/marks
    GET /me/webhook  PUT /me/webhook  DELETE /me/webhook  POST /me/webhook/test  PUT /me/name  GET /me/devices
    POST /me/device-link  GET /players  GET /scenarios  GET /library  GET /library/{name}/{kind}
    POST /library/{name}/{kind}  GET /lab/runs  POST /tours  POST /imports  POST /prices
""")
# Each of these names something of Alice's, in its path or in its body.
HERS = routes("""
    GET /library/{name}/{kind}/{item_id}  PUT /library/{name}/{kind}/{item_id}  DELETE /library/{name}/{kind}/{item_id}
    PUT /library/{name}/{kind}/{item_id}/sharing  POST /library/{name}/{kind}/{item_id}/copy
    GET /scenarios/{name}/{rest}  POST /builder/open  POST /preview  POST /games  POST /lab/keys  POST /lab/runs
    GET /lab/runs/{run_id}  POST /lab/runs/{run_id}/stop  POST /lab/runs/{run_id}/resume  DELETE /lab/runs/{run_id}
    GET /lab/runs/{run_id}/files/{name}  DELETE /me/devices/{device_id}
    GET /prices/{run_id}  POST /prices/{run_id}/stop
    GET /tours/{tour_id}  GET /tours/{tour_id}/summary  POST /tours/{tour_id}/orders  POST /tours/{tour_id}/missions
    POST /tours/{tour_id}/seat  DELETE /tours/{tour_id}  POST /browser/tours/{tour_id}
    POST /games/{game_id}/seats/{seat}/link  POST /games/{game_id}/seats/{seat}/invitation
    PUT /games/{game_id}/seats/{seat}/bot
""")
# Each needs the host key or a link's code, which none of these callers has.
LOCKED = routes("""
    GET /host/games  POST /host/games/{game_id}/reminder  POST /host/games/{game_id}/bot  GET /host/players
    DELETE /host/players/{player_id}  POST /host/players/{player_id}/link  POST /host/device  GET /host/invitation
    POST /host/invitation  DELETE /games/{game_id}  GET /games/{game_id}/invitation  POST /games/{game_id}/invitation
    DELETE /host/games/{game_id}  POST /players  POST /players/invitation  POST /devices  POST /devices/check
""")
KNOWN = [PUBLIC, WATCHING, AFTERWARDS, SEATED, OWN, HERS, LOCKED]


@pytest.fixture(scope="module")
def club(mock, tmp_path_factory):
    """Alice has one of everything. She has given a secret order in a game against Bob."""
    folder = tmp_path_factory.mktemp("club")
    shared = {"public_url": "https://games.example", "webhook_hosts": [mock.url], "rate_limit": 0}
    server = RunningServer(folder / "hexfleet.db", data=str(folder), **shared)
    alice, bob, carol = (Member(server, name) for name in ("Alice", "Bob", "Carol"))
    game = alice.start("starmada/duel", against=bob)
    plots = game.get("Concord", "/suggestion").json()["action"]
    game.act("Concord", plots | {"plots": [each | {"move": PLOT} for each in plots["plots"]]}).raise_for_status()
    game.post("Concord", "/chat", {"text": SECRET, "to": "Concord"}).raise_for_status()
    alice.send("PUT", "/me/webhook", {"service": "ntfy", "url": f"{mock.url}/{SECRET}"}).raise_for_status()
    alice.post("/me/marks", {"scenarios": {SECRET: "captain"}})

    draft = alice.post("/builder/open", {"scenario": "starmada/duel"})["draft"]
    design = {"name": SECRET, "hull": 6, "engines": 4}
    bodies = {"scenario": draft | {"title": SECRET}, "house-rules": {"name": SECRET, "rules": {}}}
    bodies |= {"ships": {"ship": design}, "fleets": {"fleet": {"name": SECRET, "ships": [{"ship": design}]}}}
    items = {kind: alice.post(f"/library/starmada/{kind}", {"body": body})["id"] for kind, body in bodies.items()}
    navy = alice.get("/rulesets/starmada/missions")["navies"][0]["id"]
    tour = alice.post("/tours", {"ruleset": "starmada", "navy": navy, "name": SECRET})

    # A run that has ended, written as its files, since playing one would take a process of its own.
    (run := folder / "lab" / ("a" * 16)).mkdir(parents=True)
    heading = job.RunHeading(scenario="starmada/duel", title=SECRET, question="", created=0, games=1)
    files = {RUN: heading, STATUS: job.RunStatus(state="finished"), job.FINDINGS: SECRET, OWNER: alice.id}
    for name, content in files.items():
        (run / name).write_bytes(msgspec.json.encode(content))
    (price := folder / "prices" / digest(alice.id)[:16] / run.name).mkdir(parents=True)
    (price / STATUS).write_bytes(msgspec.json.encode(PriceRun(id=run.name, state="failed", problem=SECRET)))
    device = alice.get("/me/devices")["current"]

    def bearer(token):
        return {"Authorization": f"Bearer {token}"}

    callers = {
        "stranger": {"X-Player-Token": "a guess", "X-Host-Key": "a guess"} | bearer("a guess"),
        "spectator": {},
        "player of another game": bearer(Seats(server, "starmada/duel").tokens["Concord"]),
        "another player": carol.headers,
        "opponent": bob.headers | bob.table(game.id).headers("Dominion"),
    }
    yield SimpleNamespace(**locals())
    server.stop()


def requests_for(club, route):
    """Each path and body by which the route could reach something of Alice's."""
    method, path = route.split()
    saved, chosen = f"starmada/saved/{club.items['scenario']}", club.items["house-rules"]
    choices = [{"scenario": saved}, {"scenario": "starmada/duel", "house_rules_id": chosen}]
    order = {"decision": "0-0", "action": club.plots}
    by_ending = {
        "/games|/preview|/lab/keys": choices,
        # With no games, so that it is refused once the library has been read.
        "/lab/runs": [choice | {"games": 0} for choice in choices],
        "/builder/open": choices[:1],
        "/builder/.*": [{"draft": club.draft}],
        ".*/(unfit|house-rules/check)": [{"rules": {}}],
        ".*/(positions|review)/.*/(check|attempts)": [{"action": club.plots}],
        "/games/.*/(actions|check)": [order],
        ".*/chat": [{"text": "Hello"}],
        ".*/webhook": [{"service": "ntfy", "url": "https://not.allowed.example/"}],
        "/host/.*/reminder": [{"seat": "Dominion"}],
        "/host/.*/bot": [{"seat": "Concord", "bot": "random"}],
        ".*/bot": [{"bot": None}],
        ".*/fork": [{"frame": 0}],
        ".*/sharing": [{"shared": False}],
        ".*/orders": [{"revision": 9, "order": {"type": "retire"}}],
        "/tours/.*/missions": [{"revision": 9, "offer": 0}],
        "/players|/me/name": [{"name": "A1ice"}],
        "/players/invitation|/devices.*": [{"code": club.alice.id}],
        "/me/claims": [{"games": {club.game.id: [club.alice.id]}, "tours": {club.tour["id"]: club.alice.id}}],
        "/library/.*item_id}": [{"revision": 9, "body": None}],
    }
    bodies = next((each for ending, each in by_ending.items() if re.fullmatch(ending, path)), [{}])
    name = "odds" if "/queries/" in path else job.FINDINGS if "/files/" in path else "starmada"
    values = {"game_id": club.game.id, "seat": "Concord", "number": 1, "name": name, "tour_id": club.tour["id"]}
    values |= {"run_id": club.run.name, "player_id": club.alice.id, "rest": saved.partition("/")[2]}
    values |= {"task": "fleets", "tool": "catalogue", "device_id": club.device}
    for kind in club.items if "{kind}" in path else ["scenario"]:
        for body in bodies if method in ("POST", "PUT") else [None]:
            sent = body | {"body": club.bodies[kind]} if body and "body" in body else body
            yield method, path.format(**values, kind=kind, item_id=club.items[kind]), sent


def answer(club, request, headers):
    method, path, body = request
    club.server.api.cookies.clear()
    with club.server.api.stream(method, path, json=body, headers=headers) as reply:
        # A stream has no end.
        return reply.status_code, next(reply.iter_text()) if path.endswith("/events") else reply.read().decode()


def stored(club):
    with club.server.service.database.connect() as db:
        rows = {table.name: sorted(map(repr, db.execute(select(table)))) for table in all_tables.sorted_tables}
    # Bob and Carol may each make a link for a device of their own, and have their own browser remembered.
    rows |= {name: [row for row in rows[name] if club.alice.id in row] for name in ("device_links", "devices")}
    return rows, sorted(club.run.iterdir())


def test_every_route_is_in_one_set(club):
    described = club.server.api.get("/openapi.json").json()["paths"]
    # test_contest_access.py tries these in the same way.
    described = {path: methods for path, methods in described.items() if not CONTESTS.fullmatch(path)}
    found = {f"{method.upper()} {path.removeprefix('/api/v1')}" for path in described for method in described[path]}
    assert found == set().union(*KNOWN) and len(found) == sum(map(len, KNOWN))


@pytest.mark.parametrize("caller", ["stranger", "spectator", "player of another game", "another player", "opponent"])
def test_no_route_shows_or_changes_anything_of_another_players(club, caller):
    headers, before = club.callers[caller], stored(club)
    secrets = [SECRET, PLOT, club.alice.token, club.tour["token"], *club.game.tokens.values(), club.server.key]
    for route in sorted(set().union(*KNOWN)):
        # His own moves would change the game.
        if caller == "opponent" and route in SEATED and not route.startswith("GET"):
            continue
        for request in requests_for(club, route):
            status, text = answer(club, request, headers)
            assert status < 500 and [each for each in secrets if each in text] == [], request
            if route in HERS | LOCKED or (route in SEATED and caller != "opponent"):
                assert status in (401, 404), request
            elif route in AFTERWARDS:
                assert status == 401 or (status in (409, 422) and re.search("over|finish", text)), (request, text)
            elif route in OWN and caller not in ("another player", "opponent"):
                assert status in (400, 401), request
    assert stored(club) == before
    assert club.carol.post(f"/me/games/{club.game.id}/seats") == {"tokens": {}, "invited": {}}
    assert list(club.bob.table(club.game.id).tokens) == ["Dominion"]


def test_the_same_requests_reach_those_things_for_alice(club):
    """So the others were refused for who they are, and not for a mistake in the request. It uses her things up."""
    texts = []
    last = ["DELETE /library/{name}/{kind}/{item_id}", "POST /games/{game_id}/seats/{seat}/invitation"]
    last += ["DELETE /me/devices/{device_id}"]
    first = sorted(HERS - set(last), key=lambda route: (route.startswith("DELETE"), route))
    for route in ["GET /games/{game_id}", "GET /games/{game_id}/chat", *first, *last]:
        token = club.tour["token"] if "tour_id" in route else club.alice.table(club.game.id).tokens.get("Concord")
        for request in requests_for(club, route):
            status, text = answer(club, request, club.alice.headers | club.bearer(token))
            assert status not in (400, 401, 404), (request, text)
            texts.append(text)
    assert PLOT in texts[0] and SECRET in texts[1]
