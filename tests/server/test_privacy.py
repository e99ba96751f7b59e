"""A shared server's library and lab are its host's alone. This one is on PostgreSQL."""

import re

import pytest

from tests.running_server import RunningServer
from tests.server.playing import Seats, eventually

SECRET = "Zebulon"


@pytest.fixture(scope="module")
def stocked(postgres, tmp_path_factory):
    """A shared server with one of each kind of item and a lab run, all with the secret in them."""
    server = RunningServer(
        postgres.new_database(), data=str(tmp_path_factory.mktemp("data")), public_url="https://games.example"
    )

    def post(path, body):
        return server.api.post(path, json=body, headers=server.as_host).raise_for_status().json()

    draft = post("/builder/open", {"scenario": "starmada/duel"})["draft"] | {"title": SECRET}
    server.scenario = "starmada/saved/" + post("/library/starmada/scenario", {"body": draft})["id"]
    server.rules = post("/library/starmada/house-rules", {"body": {"name": SECRET, "rules": {}}})["id"]
    post("/library/starmada/ships", {"body": {"ship": {"name": SECRET, "hull": 6, "engines": 4}}})
    server.draft = draft | {"title": "Mine"}
    server.run = post("/lab/runs", {"scenario": server.scenario, "games": 2, "bots": ["random"], "seed": 1})["id"]
    eventually(lambda: server.api.get(f"/lab/runs/{server.run}", headers=server.as_host).json()["reported"])
    yield server
    server.stop()


def test_each_way_into_the_library_and_the_lab_needs_the_host_key(stocked):
    game = Seats(stocked)
    reads = [
        "/scenarios",
        f"/scenarios/{stocked.scenario}",
        "/library/starmada/ships",
        "/library/starmada/scenario",
        f"/library/starmada/house-rules/{stocked.rules}",
        "/lab/runs",
        f"/lab/runs/{stocked.run}",
        f"/lab/runs/{stocked.run}/files/report.html",
    ]
    requests = [("GET", path, None) for path in reads] + [
        ("POST", "/builder/open", {"scenario": stocked.scenario}),
        ("POST", "/lab/keys", {"scenario": stocked.scenario}),
        ("POST", "/lab/keys", {"scenario": "starmada/duel", "house_rules_id": stocked.rules}),
        ("POST", "/preview", {"scenario": stocked.scenario}),
        ("POST", "/preview", {"scenario": "starmada/duel", "house_rules_id": stocked.rules}),
    ]
    for method, path, body in requests:
        assert stocked.api.request(method, path, json=body, headers=stocked.as_host).status_code == 200, path
        for headers in ({}, game.headers("Goths"), {"X-Host-Key": "a guess"}):
            assert stocked.api.request(method, path, json=body, headers=headers).json()["needs"] == "host-key", path


def test_no_route_that_a_visitor_can_read_holds_the_secret(stocked):
    values = {"name": "starmada", "kind": "ships", "rest": stocked.scenario.partition("/")[2], "run_id": stocked.run}
    values |= {"game_id": Seats(stocked, "starmada/duel").id, "number": "0"}
    for path, methods in stocked.api.get("/openapi.json").json()["paths"].items():
        if "get" in methods and not path.endswith("/events"):
            path = re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], "1"), path.removeprefix("/api/v1"))
            assert SECRET not in stocked.api.get(path).text, path


def test_a_visitor_builds_from_the_stock_ships_alone(stocked):
    def offered(headers):
        return stocked.api.post("/builder/tasks/fleets", json={"draft": stocked.draft}, headers=headers)

    assert SECRET in offered(stocked.as_host).text
    assert SECRET not in offered({}).raise_for_status().text
    assert [stocked.api.get("/server", headers=each).json()["host"] for each in (stocked.as_host, {})] == [True, False]
