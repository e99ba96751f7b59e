"""Schemathesis, against every route of the OpenAPI description. HEXFLEET_FUZZ sets the examples for each."""

import itertools
import os

import hypothesis
import requests
import schemathesis
from schemathesis import GenerationMode

from tests.running_server import RunningServer
from tests.server.members import Member
from tests.server.test_players import new_tour

EXAMPLES = int(os.environ.get("HEXFLEET_FUZZ", "4"))
# Left to chance, nearly every request would stop at "no such game".
REAL = {
    "name": ["frontier", "starmada", "sfb", "starblazers", "campaign", "plot", "odds"],
    "kind": ["scenario", "house-rules", "ship"],
    "seat": ["Goths"],
}


def test_no_request_makes_the_server_fail(postgres, tmp_path):
    # On PostgreSQL, which is the stricter about what it will store. No webhook is allowed, so none can be sent.
    server = RunningServer(postgres.new_database(), data=str(tmp_path))
    try:
        schema = schemathesis.openapi.from_dict(server.api.get("/openapi.json").json())
        operations = [result.ok() for result in schema.get_all_operations()]
        answered = {operation.label: fuzz(server, operation) for operation in operations}
    finally:
        server.stop()
    assert [(label, sent) for label, codes in answered.items() for code, sent in codes.items() if code >= 500] == []
    assert len(answered) > 40 and all(answered.values())
    assert sum(min(codes) < 300 for codes in answered.values()) > 20


def real_things(player, path):
    """Values for the path's parameters that name something, and the token that opens a game or a tour."""
    real, token = dict(REAL), None
    if "{game_id}" in path:
        game = player.start()
        real["game_id"], token = [game.id], game.tokens["Imperials"]
    if "{tour_id}" in path:
        tour = new_tour(player)
        real["tour_id"], token = [tour["id"]], tour["token"]
    if "{item_id}" in path:
        item = player.post("/library/frontier/house-rules", {"body": {"name": "Ours", "rules": {}}})
        real |= {"name": ["frontier"], "kind": ["house-rules"], "item_id": [item["id"]]}
    if "{table_id}" in path:
        real["table_id"] = [player.post("/tables", {"scenario": "starmada/duel", "fleets": {"points": 300}})["id"]]
    if "{league_id}" in path:
        real["league_id"] = [player.post("/leagues", {"name": player.name, "scenario": "starmada/duel"})["id"]]
    if "{player_id}" in path:
        real["player_id"] = [Member(player.server).id]
    return real, token


def fuzz(server, operation):
    """Each status that the route gave, with a request that drew it."""
    # A player of its own, since one route's requests may use up a limit or sign the player out.
    player, codes = Member(server), {}
    real, token = real_things(player, operation.path)
    # In turn as a player, as the host, and as both.
    callers = itertools.cycle([player.headers, server.as_host, player.headers | server.as_host])
    cases = [operation.as_strategy(generation_mode=mode) for mode in GenerationMode]

    @hypothesis.settings(max_examples=EXAMPLES, phases=[hypothesis.Phase.generate])
    @hypothesis.given(case=hypothesis.strategies.one_of(cases), chance=hypothesis.strategies.randoms())
    def send(case, chance):
        values = dict(case.path_parameters or {})
        if chance.random() < 0.8:
            values |= {name: chance.choice(real[name]) for name in values if name in real}
        case.path_parameters = values
        headers = next(callers) | ({"Authorization": f"Bearer {token}"} if token else {})
        # Schemathesis makes up a value for each security scheme, and a wrong token is refused before all else.
        case.headers = {}
        request = case.as_transport_kwargs(base_url=server.url, headers=headers)
        # The body is never read, since a stream has no end.
        with session.request(**request, stream=True, timeout=120, allow_redirects=False) as reply:
            codes[reply.status_code] = request

    with requests.Session() as session:
        session.trust_env = False
        send()
    return codes
