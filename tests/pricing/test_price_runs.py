"""Prices on the server, and the panel that shows them."""

import time

import pytest
from playwright.sync_api import expect

from tests.server.members import Member

KESTREL = {"ruleset": "starmada", "kind": "ship", "name": "Kestrel"}


def ended(asker, run):
    while run["state"] == "playing":
        time.sleep(0.1)
        run = asker.get(f"/prices/{run['id']}").json()
    return run


@pytest.mark.long
def test_a_run_is_its_owners_and_outlasts_the_server(start_server, cli):
    server = start_server()
    begun = server.api.post("/prices", json=KESTREL | {"battles": 4}).json()
    run = ended(server.api, begun)
    assert run["state"] == "finished"
    assert run["price"] == cli("price", "starmada", "--ship", "Kestrel", "--battles", 4, "--workers", 1, "--json").json
    assert server.api.post("/prices", json=KESTREL | {"battles": 4}).json() == run
    other = {"X-Player-Token": server.api.post("/players", json={"name": "Ada"}).json()["token"]}
    assert server.api.get(f"/prices/{run['id']}", headers=other).status_code == 404
    assert server.api.post(f"/prices/{run['id']}/stop", headers=other).status_code == 404
    assert "The limit is 20,000" in server.api.post("/prices", json=KESTREL | {"battles": 20_002}, headers=other).text
    server.stop()
    assert start_server().api.get(f"/prices/{run['id']}").json() == run


def test_runs_are_capped_and_stopped(start_server, monkeypatch):
    monkeypatch.setattr("hexfleet.server.jobs.price_runs.MOST_PLAYING", 1)
    server = start_server()
    server.as_host = {}
    ada = Member(server)
    assert "Kestrel" in ada.send("POST", "/prices", KESTREL | {"name": "Kestrle"}).json()["detail"]
    first = ada.send("POST", "/prices", KESTREL).json()
    assert server.api.post("/prices", json=KESTREL).status_code == 429
    # Her own earlier run gives way to her next.
    second = ada.send("POST", "/prices", KESTREL | {"seed": 2}).json()
    assert (ada.send("GET", f"/prices/{first['id']}").json()["state"], second["state"]) == ("stopped", "playing")
    ada.send("POST", f"/prices/{second['id']}/stop").raise_for_status()
    server.api.headers.update(ada.headers)
    assert ended(server.api, second)["state"] == "stopped"


@pytest.mark.long
def test_a_ship_is_priced_in_the_shipyard_through_a_reload(server, page, check_page):
    page.goto(f"{server.url}/tools/starmada/shipyard")
    panel = page.get_by_role("region", name="What should it cost?")
    panel.get_by_role("button", name="Price it").dblclick()
    expect(panel).to_contain_text("Early estimate", timeout=120_000)
    page.reload()
    expect(panel.get_by_role("progressbar")).to_be_visible()
    check_page(page, "price-playing")
    panel.get_by_role("button", name="Stop").click()
    expect(panel).to_contain_text("battles between captain bots", timeout=60_000)
    expect(panel).not_to_contain_text("earlier version")
    page.get_by_label("Class", exact=True).fill("Wayfinder")
    expect(panel).to_contain_text("earlier version")


def test_the_labs_page_points_from_a_price_to_pricing(server, page, check_page):
    page.goto(f"{server.url}/lab?scenario=starmada/duel")
    page.get_by_label("What does a rule change?").check()
    page.get_by_label("Find a rule").fill("factor.flash")
    page.get_by_role("button", name="factor.flash").click()
    expect(page.locator(".lab-refusal")).to_contain_text("does not rebuild fleets")
    expect(page.get_by_role("link", name="Go and price it")).to_have_attribute("href", "/workshop/starmada")
    check_page(page, "lab-price-refused")
