"""Takes the pictures in docs/pictures: `.venv/bin/python -m scripts.take_pictures [NAME...]`.

Each is staged from a seed, on a scratch server, with the helpers that the browser tests use.
"""

import importlib
import random
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

from playwright.sync_api import sync_playwright

import hexfleet
from hexfleet.engine import registry
from hexfleet.fleets.hexes import distance
from hexfleet.support.json_data import to_json_data
from tests.chromium import launch_chromium
from tests.client.hands import press
from tests.running_server import RunningServer
from tests.server.clubroom import League, win
from tests.server.members import Member
from tests.server.playing import eventually, store_game
from tests.workshop.examples import KEY, POINT_BLANK

ROOT = Path(__file__).parents[1]
SIZE = {"width": 1280, "height": 800}
QUALITY = 77
SAMPLE_PLAYERS = ("Alice", "Bob", "Carol", "Dave", "Erin", "Frank")

BROADSIDE = """
ruleset = "starblazers"
title = "Out of the dust"
map = { columns = 42, rows = 26, dust = [{ at = "1510", radius = 2 }], asteroids = ["1817", "1917", "1916"] }

[[sides]]
seat = "EDF"
ships = [
  { design = "Bulwark", name = "Steadfast", at = "0917", facing = 1, speed = 1 },
  { design = "Sentinel", name = "Vigilant", at = "0913", facing = 1, speed = 1 },
  { design = "Lancer", name = "Swift", at = "1219", facing = 1, speed = 1 },
]

[[sides]]
seat = "Gamilon"
ships = [
  { design = "Sovereign", name = "Imperator", at = "2310", facing = 4, speed = 1 },
  { design = "Reaver", name = "Talon", at = "2513", facing = 4, speed = 1 },
  { design = "Reaver", name = "Fang", at = "2416", facing = 4, speed = 1 },
]
"""
# Takes over the page's clock, so that an animation can be stopped at an exact moment.
SLOW_MOTION = """() => {
    let now = performance.now();
    const frames = [];
    performance.now = () => now;
    window.requestAnimationFrame = frame => frames.push(frame);
    window.advance = async milliseconds => {
        for (const end = now + milliseconds; now < end; now += 50) {
            for (const frame of frames.splice(0)) frame(now);
            await new Promise(done => setTimeout(done));
        }
    };
}"""


def settle(page):
    page.wait_for_timeout(500)
    page.locator("body:not([data-busy]), body[data-busy='0']").wait_for()
    page.wait_for_timeout(500)


def set_height(page, height):
    page.set_viewport_size(SIZE | {"height": height})


def played_until(scenario, ready, seed, **options):
    """Captains play every seat until `ready(game, decision)` holds for the first seat."""
    game = hexfleet.new_game(scenario, seed=seed, **options)
    seat = game.seats[0]
    while seat not in game.waiting or not ready(game, to_json_data(game.decision(seat))):
        game.act(game.waiting[0], game.suggest(game.waiting[0]))
    return game


def at(turn, kind):
    return lambda game, decision: game.turn >= turn and decision["type"] == kind


def sit_at(server, page, game):
    """Opens a game in its first seat, against captains and with the guide off."""
    game.bots = dict.fromkeys(game.seats[1:], "captain")
    while game.waiting_bots:
        game.play_bot()
    game_id, tokens = store_game(server.service.store, game)
    kept = {"version": 1, "id": game_id, "tokens": tokens, "guide": {"on": False, "read": {}, "open": ["", "", 0]}}
    page.evaluate("game => localStorage.setItem(`hexfleet.game.${game.id}`, JSON.stringify(game))", kept)
    page.goto(f"/games/{game_id}")
    page.locator(".prompt.mine").wait_for()
    settle(page)


def suggest(page):
    press(page, "Suggest")
    settle(page)


def home(server, page):
    sit_at(server, page, played_until("starmada/skirmish", at(2, "orders"), seed=3))
    page.goto("/")
    page.locator(".continue").wait_for()
    set_height(page, 720)


def table(server, page):
    sit_at(server, page, played_until("starmada/skirmish", at(5, "orders"), seed=3))
    suggest(page)
    page.locator(".tabs").get_by_text("Log").click()


def frontier(server, page):
    sit_at(server, page, played_until("frontier/five-player", at(4, "move"), seed=3))


def sfb(server, page):
    def closing(game, decision):
        ours, theirs, *seekers = game.engine.state.world.units.values()
        return seekers and distance(ours.at, theirs.at) <= 8 and decision.get("solutions")

    sit_at(server, page, played_until("sfb/duel", closing, seed=3))
    page.locator('[data-key="tab Fire"]').click()
    press(page, "All weapons")


def starblazers(server, page):
    """Both fleets creep forward while the flagship charges its wave motion gun, and then it fires."""
    (path := Path(server.database).with_name("broadside.toml")).write_text(BROADSIDE, "utf-8")
    game = hexfleet.new_game(path, seed=1)
    while True:
        seat = game.waiting[0]
        decision, action = to_json_data(game.decision(seat)), {"type": "orders", "orders": []}
        if decision["type"] == "helm":
            action = {"type": "move", "courses": {ship: {"speed": 1, "path": "F"} for ship in decision["ships"]}}
        elif (seat, game.turn, decision["stage"]) == ("EDF", 1, "orders"):
            action["orders"] = [{"unit": "A1", "slot": "power", "do": "charge"}]
        elif (seat, game.turn, decision["stage"]) == ("EDF", 2, "fire"):
            break
        game.act(seat, action)
    page.emulate_media(reduced_motion="no-preference")
    sit_at(server, page, game)
    page.locator(".orders .chips").get_by_role("button", name="Steadfast").click()
    page.get_by_label("Special weapon").select_option(index=1)
    settle(page)
    page.evaluate(SLOW_MOTION)
    page.locator(".orders .primary").dispatch_event("click")
    eventually(lambda: page.evaluate("advance(50).then(() => !!document.querySelector('.sb-special'))"))
    page.evaluate("advance(1850)")


def review(server, page):
    game = hexfleet.new_game("starmada/duel", seed=6, bots={"Concord": "ensign", "Dominion": "captain"})
    game.play_bots()
    page.goto(f"/games/{store_game(server.service.store, game)[0]}/review")
    page.locator(".review-panel[data-done]").wait_for(timeout=600_000)
    page.locator("[data-key^='mistake ']", has_text="blunder").last.click()


def tour(server, page):
    made = server.api.post(
        "/tours", json={"ruleset": "starmada", "navy": "Concord", "name": "Sample Squadron", "seed": 4}
    )
    path, token = f"/tours/{made.json()['id']}", made.json()["token"]
    headers = {"Authorization": f"Bearer {token}"}

    def fight(stored):
        while not stored.game.finished:
            seat = stored.game.waiting[0]
            stored.game.act(seat, stored.game.suggest(seat, stored.game.bots.get(seat, "captain")))

    def send(route, **body):
        body["revision"] = server.api.get(path, headers=headers).json()["revision"]
        return server.api.post(f"{path}/{route}", json=body, headers=headers).raise_for_status().json()

    server.service.change(send("missions", offer=0)["game"], fight)
    send("orders", order={"type": "repair-all"})
    server.service.change(send("missions", offer=0)["game"], fight)
    set_height(page, 1080)
    page.goto(f"{path}#key={token}")
    page.locator(".funds").wait_for()


def campaign(server, page):
    sit_at(
        server, page, played_until("campaign/border-war", at(8, "orders"), seed=3, rules={"battles.method": "quick"})
    )
    suggest(page)
    press(page, "Your ships at Ember Reach")


def league(server, page):
    players = [Member(server, name) for name in SAMPLE_PLAYERS]
    contest, upsets = League(players, name="Sample league", round_seconds=7 * 86_400), random.Random(1)
    for _ in range(2):
        for game in contest.games():
            win(game["game"], *upsets.sample([contest.by_id[each] for each in game["players"]], 2))
    page.evaluate("token => localStorage.setItem('hexfleet.player-token', token)", players[0].token)
    page.goto(contest.path)
    page.locator("table").first.wait_for()


def shipyard(server, page):
    page.goto("/tools/starmada/shipyard")
    press(page, "Library")
    press(page, "Open Vigil")
    page.locator(".yard-tile").first.wait_for()
    set_height(page, 940)


def builder(server, page):
    page.goto("/build/starmada?from=starmada/skirmish")
    page.locator(".builder-panel").get_by_role("button", name="Steadfast").first.click()


def workshop(server, page):
    rules = {"name": "My inventions", "rules": {KEY: POINT_BLANK}}
    saved = server.api.post("/library/starmada/house-rules", json={"body": rules}).json()
    page.goto(f"/workshop/starmada?set={saved['id']}&key={KEY}")
    page.locator(".graph-card").first.wait_for()


def lab(server, page):
    asked = {"scenario": "starmada/duel", "games": 60, "seed": 1, "sweep": {"fire.countermeasures_penalty": "0..3"}}
    run = server.api.post("/lab/runs", json=asked).raise_for_status().json()["id"]
    eventually(lambda: server.api.get(f"/lab/runs/{run}").json()["reported"], seconds=600)
    page.goto(f"/lab/{run}")
    page.locator(".finding").first.wait_for()
    set_height(page, 1020)


def salvage(server, page):
    sit_at(server, page, played_until("salvage/two-crews", lambda game, _: game.turn >= 2, seed=1))
    page.get_by_role("button", name="Magpies 3").click()


# Once the example game is installed it is listed on other pages, so its picture comes last.
SCENES = (home, table, frontier, sfb, starblazers, review, tour, campaign, league, shipyard, builder, workshop, lab)
PICTURES = {scene.__name__: scene for scene in (*SCENES, salvage)}


def install_example_game():
    sys.path.append(str(ROOT / "examples" / "salvage" / "src"))
    game = importlib.import_module("hexfleet_salvage.ruleset").SALVAGE
    registry.RULESETS.points["salvage"] = SimpleNamespace(value=game, load=lambda: game)
    registry.rulesets.cache_clear()


def take(name, browser):
    if name == "salvage":
        install_example_game()
    with ExitStack() as stack:
        server = RunningServer(Path(stack.enter_context(TemporaryDirectory())) / "hexfleet.db")
        stack.callback(server.stop)
        stack.enter_context(patch("hexfleet.engine.dice.urandom", random.Random(name).randbytes))
        page = stack.enter_context(browser.new_page(base_url=server.url, viewport=SIZE, reduced_motion="reduce"))
        page.goto("/static/icon.svg")
        PICTURES[name](server, page)
        # That page is stopped in the middle of an animation, so it never settles.
        if name != "starblazers":
            settle(page)
        page.screenshot(path=ROOT / "docs" / "pictures" / f"{name}.jpg", quality=QUALITY)


def main(names):
    if unknown := set(names) - PICTURES.keys():
        sys.exit(f"There is no picture of {', '.join(sorted(unknown))}. Choose from {', '.join(PICTURES)}.")
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for name in PICTURES:
            if name in names or not names:
                take(name, browser)
                print(f"docs/pictures/{name}.jpg", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
