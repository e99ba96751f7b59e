"""What a player's hands do, and what a network does to them."""

import time
from contextlib import contextmanager

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).last


def press(page, name):
    button(page, name).click()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextmanager
def held_down(page, locator):
    page.mouse.move(*middle(locator))
    page.mouse.down()
    yield
    page.mouse.up()


def click_again(page, locator=None):
    """The second click of a double click, on whatever has come under the pointer since the first."""
    if locator:
        page.mouse.move(*middle(locator))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def tap_twice(page, locator):
    """Each touch carries its own time, so that a slow machine does not draw them apart."""
    screen, (x, y), start = page.context.new_cdp_session(page), middle(locator), time.time()
    for n, fingers in enumerate(([{"x": x, "y": y}], []) * 2):
        kind = "touchStart" if fingers else "touchEnd"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers, "timestamp": start + n * 0.06})
    page.wait_for_timeout(600)


@contextmanager
def held_back(page, address):
    """Requests to it wait until the block ends."""
    held = []
    page.route(address, lambda route: held.append(route))
    yield held
    page.unroute(address)


@contextmanager
def cut_off(page):
    page.route("**/api/v1/**", lambda route: route.abort())
    yield
    page.unroute("**/api/v1/**")


def lose_reply(page, address):
    """The next write to it is carried out, and its reply never arrives."""

    def lose(route):
        if route.request.method == "GET":
            route.fallback()
            return
        route.fetch()
        route.abort()
        page.unroute(address)

    page.route(address, lose)


def sent(page, ending):
    """Gives a list that grows by the body of each POST to an address with that ending."""
    bodies = []

    def note(request):
        if request.method == "POST" and request.url.endswith(ending):
            bodies.append(request.post_data_json)

    page.on("request", note)
    return bodies


def sit_down(page, server, scenario, *, alone=False, **game):
    """Opens a new game in its first seat. The others are captains, or people elsewhere if it is `alone`."""
    seats = server.api.get(f"/scenarios/{scenario}").json()["seats"]
    bots = {} if alone else dict.fromkeys(seats[1:], "captain")
    created = server.api.post("/games", json={"scenario": scenario, "bots": bots} | game).json()
    take_seats(page, created["id"], {seats[0]: created["seats"][0]["token"]})
    return created


def take_seats(page, game_id, tokens):
    page.goto("/static/icon.svg")
    kept = {"version": 1, "id": game_id, "tokens": tokens, "guide": {"on": False, "read": {}, "open": ["", "", 0]}}
    page.evaluate("game => localStorage.setItem(`hexfleet.game.${game.id}`, JSON.stringify(game))", kept)
    page.goto(f"/games/{game_id}")
    expect(page.locator(".prompt")).to_contain_text("to play")


def catalogue(page, game):
    """Goes from the home page to the catalogue. Gives one game's part of it, with its scenarios and its tools."""
    page.goto("/")
    page.get_by_role("navigation", name="Hexfleet").get_by_role("link", name="Scenarios").click()
    return page.locator(f".shelf#{game}")
