"""An address that leads nowhere, and the table's top bar."""

import httpx
from playwright.sync_api import expect

from tests.client.hands import middle, sit_down

NOWHERE = ["/games", "/new", "/nwe/sfb/duel", "/static/none.js", "/constructor", "/apis"]


def test_only_the_api_refuses_an_address_in_json(server):
    with httpx.Client(base_url=server.url, trust_env=False) as plain:
        for address in NOWHERE:
            reply = plain.get(address)
            assert (reply.status_code, reply.headers["content-type"].split(";")[0]) == (404, "text/html")
        for address in ("/api", "/api/v1/nothing", "/api/v1/games/none"):
            assert (plain.get(address).status_code, [*plain.get(address).json()]) == (404, ["detail"])


def test_an_address_that_leads_nowhere_has_a_page(page, check_page):
    for address in (*NOWHERE, "/new/sfb", "/new/sfb/none", "/games/none", "/manual/none", "/build/%E0"):
        page.goto(address)
        expect(page.get_by_role("heading")).to_have_text("There is no such page")
    check_page(page, "no-such-page")
    page.get_by_role("link", name="Go to the home page").click()
    expect(page.locator(".game-card")).to_have_count(5)


def test_the_bar_shows_every_seat_and_tool_in_one_row(server, page):
    sit_down(page, server, "frontier/five-player", rules={"units.cruiser.cost": 2})
    expect(page.locator(".seats li")).to_have_count(5)
    for width in (1440, 1280, 900, 390):
        page.set_viewport_size({"width": width, "height": 720})
        # The bar is fitted on the resize event, which comes with the next frame.
        page.wait_for_function("width => innerWidth === width", arg=width)
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        shown = page.locator(".seats li:visible, .bar .button:visible").all()
        for each in shown:
            expect(each).to_be_in_viewport(ratio=1)
        heights = [middle(each)[1] for each in shown]
        assert max(heights) - min(heights) < 3
        assert page.locator(".seats").evaluate("seats => seats.scrollWidth <= seats.clientWidth")
    expect(page.locator(".seats .own")).to_have_text("Imperialsyou", use_inner_text=False)
