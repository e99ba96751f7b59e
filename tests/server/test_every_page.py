"""Every page that the server has an address for, with real content in it, wide and at 390 px."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from hexfleet.engine.registry import rulesets
from hexfleet.server.http.routes.client import PAGES
from tests.client.hands import press
from tests.server.clubroom import League, started, win
from tests.server.members import Member
from tests.server.playing import eventually
from tests.server.test_players import new_tour
from tests.workshop.examples import KEY, POINT_BLANK

SIZES = {"wide": {"width": 1280, "height": 720}, "phone": {"width": 390, "height": 780}}
NO_SUCH_PAGE = "/nowhere"


def stock_the_club(server):
    """Gives the host as a player, and for each address an element that is there once its page is whole."""
    host, bob, cy = Member(server, "Hilda", host=True), Member(server, "Bob"), Member(server, "Cy")
    win(over := started(host, bob), host, bob)
    league, table, tour = League([host, bob]), cy.open_table(), new_tour(host)
    going = host.start("starmada/duel", bots={"Dominion": "random"})
    for n in range(12):
        item = bob.post("/library/sfb/house-rules", body={"name": f"Bob's rules {n}", "rules": {}})
        bob.do("PUT", f"/library/sfb/house-rules/{item['id']}/sharing", {"shared": True})
    own = host.post("/library/starmada/house-rules", body={"name": "Mine", "rules": {KEY: POINT_BLANK}})
    asked = {"scenario": "starmada/duel", "bots": ["random"], "games": 4, "rules": {"battle.turns": 1}}
    run = host.post("/lab/runs", asked)["id"]
    eventually(lambda: host.get(f"/lab/runs/{run}")["reported"])
    own_pages = {f"/tools/{game.id}/{page.id}": "main h1" for game in rulesets() for page in game.pages}
    return host, own_pages | {
        "/": ".continue",
        "/scenarios": ".scenario",
        "/new/starmada/duel": ".forces",
        "/generate/sfb": ".briefing",
        "/tour/starblazers": ".navy",
        f"/tours/{tour['id']}": ".funds",
        going.path: ".orders .button",
        f"/games/{over}/review": ".review-panel table",
        "/manual/frontier": ".manual",
        "/build/frontier": ".starts",
        "/build/frontier?from=frontier/first-contact": ".builder-panel > *",
        "/build/sfb?from=sfb/duel": ".builder-panel > *",
        "/rules/frontier": "main h1",
        "/workshop": "main h1",
        f"/workshop/starmada?set={own['id']}&key={KEY}": ".graph-card",
        "/lab": ".forces",
        f"/lab/{run}": ".finding",
        "/club": ".club-rows",
        "/host": ".host-games",
        "/tables": "main h1",
        "/tables/new": "form",
        table: "main h1",
        "/leagues": "main h1",
        "/leagues/new": "form",
        league.path: "table",
        "/ratings": "main h1",
        "/ratings/sfb": "main h1",
        NO_SUCH_PAGE: "main h1",
    }


def route_of(address):
    section, rest = re.fullmatch(r"(/[^/?]*)(/[^?]+)?(?:\?.*)?", address).groups()
    return f"{section}/{{rest:path}}" if rest else section


@pytest.mark.long
def test_every_page_has_the_navigation_a_title_and_no_fault(launch, new_page, page_faults):
    server = launch(public_url="https://games.example", rate_limit=0)
    host, pages = stock_the_club(server)
    assert {route_of(address) for address in pages} == {*PAGES, NO_SUCH_PAGE}
    page = new_page(url=server.url)
    page.goto("/static/icon.svg")
    kept = {"hexfleet.player-token": host.token, "hexfleet.host-key": server.key}
    page.evaluate("kept => Object.assign(localStorage, kept)", kept)
    site, faults, titles, sizes = page.get_by_role("navigation", name="Hexfleet"), {}, {}, [*SIZES]
    for number, (address, whole) in enumerate(pages.items()):
        # Each page is loaded once, at the size that the last one ended with.
        page.set_viewport_size(SIZES[sizes[0]])
        page.goto(address)
        page.locator(whole).first.wait_for()
        for size in sizes:
            page.set_viewport_size(SIZES[size])
            expect(page.locator("body[data-busy]:not([data-busy='0'])")).to_have_count(0)
            expect(site.get_by_role("button", name="All pages")).to_be_in_viewport(ratio=1)
            if found := page_faults(page, f"page-{number:02}-{route_of(address).split('/')[1]}-{size}"):
                faults[address, size] = found
            if page.evaluate(
                "document.body.matches('.at-table') && document.documentElement.scrollHeight > innerHeight"
            ):
                faults[address, size] = "A page with a board is taller than the window."
        sizes.reverse()
        titles[address] = re.sub("^● .*? · ", "", page.title())
        press(page, "All pages")
        expect(site.locator("#site-menu .game")).to_have_count(len(rulesets()))
        if (site.locator("#site-menu [aria-current]").count() > 0) == (address == NO_SUCH_PAGE):
            faults[address, "menu"] = "The wrong place is marked."
    assert not faults, "\n".join(f"{where}: {found}" for where, found in faults.items())
    assert [title for title, count in Counter(titles.values()).items() if count > 1] == []

    # The open menu is sound too, and leads to every page that needs no game, run or scenario to be chosen first.
    assert not page_faults(page, "all-pages")
    links = site.locator("#site-menu a").evaluate_all("links => links.map(link => link.pathname)")
    chosen = {
        f"/{section}/{{rest:path}}" for section in ("games", "lab", "leagues", "new", "ratings", "tables", "tours")
    }
    assert {route_of(link) for link in links} == set(PAGES) - chosen
    assert {address for address in pages if address.startswith("/tools/")} <= set(links)
