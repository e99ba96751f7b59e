"""The two star maps, measured in Chromium."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

import hexfleet
from hexfleet.engine.engine import pack
from tests.client.hands import middle, press, take_seats
from tests.frontier.bench import Bench
from tests.server.playing import store_game

SIZES = ((1440, 900), (1280, 720), (390, 844))
HOME = "Aurum Throne"
# A world's own shape, and all that is written beside one.
BOXES = """() => [...document.querySelectorAll(
    ".stage :is(.caption-text, .plate .back, .tag rect, .orb circle, .fort, .world > circle:first-child)",
)].map(each => {
        const {left, top, right, bottom} = each.getBoundingClientRect();
        const {about, system} = each.closest("[data-about], [data-system]").dataset;
        const what = `${about ?? system} ${each.classList.value || each.tagName}`;
        return {what, left, top, right, bottom};
    })"""
DRAWN = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
# Which side's territory each star lies in.
TERRITORIES = """() => Object.fromEntries([...document.querySelectorAll(".stage .system")].map(system => {
    const {e: x, f: y} = system.transform.baseVal.consolidate().matrix;
    const lands = [...document.querySelectorAll(".stage .land")].filter(it => it.isPointInFill({x, y}));
    return [system.dataset.system, lands.map(land => land.parentNode.classList[1])];
}))"""


def collisions(page):
    page.evaluate(DRAWN)
    boxes = page.evaluate(BOXES)
    assert len(boxes) > 40

    def shared(a, b, low, high):
        return min(a[high], b[high]) - max(a[low], b[low])

    pairs = combinations(boxes, 2)
    return [
        (a["what"], b["what"])
        for a, b in pairs
        if min(shared(a, b, "left", "right"), shared(a, b, "top", "bottom")) > 1.5
    ]


def is_legible(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert collisions(page) == []
        sizes = page.locator(".stage .name").evaluate_all("all => all.map(each => 20 * each.getScreenCTM().a)")
        assert min(sizes) >= 11.5
        assert page.locator(".prompt .instruction").evaluate("words => words.getClientRects().length") <= 2
    page.set_viewport_size({"width": 1440, "height": 900})


def legend(page):
    return set(
        page.get_by_role("list", name="Legend")
        .locator("li")
        .evaluate_all("all => all.map(each => each.lastChild.data)")
    )


def lights_what_the_log_names(page):
    names = page.locator(".stage .system").evaluate_all("all => all.map(each => each.dataset.system)")
    link = page.locator(".log .log-name:visible", has_text=re.compile(f"^({'|'.join(names)})$")).last
    link.hover()
    star = page.locator(f'[data-system="{link.text_content()}"] .touch')
    assert middle(page.locator(".stage .pointed")) == pytest.approx(middle(star), abs=1)
    page.mouse.move(5, 5)
    expect(page.locator(".stage .pointed")).to_have_count(0)


def about(page, name):
    return page.locator(f'[data-about="{name}"]')


@pytest.fixture
def crowded(server, page, settle):
    """The middle of the five-player map, with a large fleet, two sides in one system, and five Psi weapons."""
    fleet = "I.flagship 2 I.battleship 3 I.cruiser 4 I.destroyer 12 I.frigate"
    systems = {
        HOME: f"I.capital I.fort I.fortress {fleet}",
        "Vesper": "I.fort I.fortress 2 I.cruiser",
        "Westmarch": "G.fort 3 G.cruiser G.frigate 11 I.frigate I.cruiser",
        "Halcyon": "S.fort 2 S.destroyer",
    }
    bench = Bench("move", systems, psi=dict.fromkeys(["I.red", "I.black", "I.blue", "I.orange", "I.purple"], HOME))
    game = hexfleet.new_game("frontier/five-player", rules=dict(bench.kit.rules))
    game.states[-1] = pack(bench.state)
    game_id, tokens = store_game(server.service.store, game)
    take_seats(page, game_id, {"Imperials": tokens["Imperials"]})
    settle(page)
    return bench


def test_a_crowded_frontier_is_legible_and_explained(page, crowded, settle):
    is_legible(page)
    assert {"Fort", "Capital", "Fortress", "Psi weapon", "Territory", "Can move"} <= legend(page)
    holders = {
        name: [key.split(".")[0] for key in force if key.endswith(".fort")]
        for name, force in crowded.world.forces.items()
    }
    assert page.evaluate(TERRITORIES) == holders

    page.get_by_role("button", name=f"From {HOME}").click()
    expect(about(page, "Halcyon").locator(".tag")).to_be_visible()
    settle(page)
    is_legible(page)
    assert {"Selected", "Can go here", "Attack, and chance to win"} <= legend(page)
    assert "Can move" not in legend(page)


@pytest.mark.long
def test_a_fleet_shows_all_that_is_in_it(page, crowded, check_page):
    plate = about(page, HOME).locator(".plate")
    expect(plate.locator(".cap")).to_have_text("22")
    expect(plate.locator(".more")).to_have_text("+")
    expect(about(page, "Vesper").locator(".plate .more")).to_have_count(0)
    plate.hover()
    rows = page.locator(".system-card > div")
    expect(rows.filter(has_text=re.compile("Frigate|Battleship"))).to_have_text(
        ["2 Imperial Battleships", "12 Imperial Frigates"]
    )
    # Five kinds of ship, the Capital, the Fortress, the Fort and five weapons.
    expect(rows).to_have_count(13)
    check_page(page, "system-card")
    page.mouse.move(5, 5)
    expect(page.locator(".system-card")).to_be_hidden()


@pytest.mark.long
def test_four_empires_under_fog_are_legible_and_explained(server, page, settle, check_page):
    game = hexfleet.new_game("campaign/four-empires", seed=3, rules={"battles.method": "quick"})
    game.bots = dict.fromkeys(game.seats, "captain")
    while game.turn < 9:
        game.play_bot()
    game.bots = {}
    game_id, tokens = store_game(server.service.store, game)
    take_seats(page, game_id, {"Concord": tokens["Concord"]})
    press(page, "Suggest")
    settle(page)
    is_legible(page)
    assert {"Homeworld", "Out of sight", "Your supply", "Major lane", "Convoy"} <= legend(page)
    lights_what_the_log_names(page)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.reload()
    expect(page.locator(".budget")).to_contain_text("Spent")
    page.evaluate(DRAWN)
    lowest = max(box["bottom"] for box in page.evaluate(BOXES))
    assert lowest <= page.get_by_role("list", name="Legend").bounding_box()["y"]
    page.locator(".fleet.own").first.click()
    page.locator(".system.open, .system.hostile").first.wait_for()
    settle(page)
    assert collisions(page) == []
    check_page(page, "four-empires")
