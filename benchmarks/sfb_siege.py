"""The Andromedan Siege: the balance of its scenarios, what the captain uses, and the cost of a swarm of PODs.

Run as `.venv/bin/python -m benchmarks.sfb_siege [GAMES] [speed] [balance] [pan]`.
"""

import shutil
import statistics
import sys
import tempfile
import time
from collections import Counter
from itertools import product
from pathlib import Path

from benchmarks.sfb import start
from hexfleet.core.dice import SeededDice
from hexfleet.rulesets.sfb.energy.allocation import Allocate, Energy
from hexfleet.rulesets.sfb.orders.decision import Orders
from hexfleet.rulesets.sfb.siege.pods import DESIGN
from hexfleet.rulesets.sfb.state import Act, Watch
from hexfleet.rulesets.sfb.units import remove

SCENARIOS = ("sfb/siege-duel", "sfb/siege-fleet", "sfb/siege-base")
TIMED_IMPULSES = 8
# The ships were tuned on lower seeds.
FIRST_SEED = 1000
QUIET = Watch((), False, False, False, 0, False, False, False)
WATCHED = (
    *("quantum", "emitter", "phaser-V", "cloak-switched", "regenerated", "aegis-step", "TRH", "displaced"),
    *("elevated", "armour-recharged", "wave-released", "pods-launched", "POD", "pods-scuttled"),
)


def play(engine, bots):
    """One decision. Gives its events."""
    seat = engine.state.waiting[0]
    engine.act(seat, bots[seat](engine.decision(seat), lambda: engine.view(seat)))
    return [event for event, _ in engine.table.events]


def flying(engine):
    return [unit for unit in engine.state.world.units.values() if unit.design == DESIGN]


def swarm(seed):
    """The fleet action, just after the last of its 72 PODs has launched."""
    engine, bots = start("sfb/siege-fleet", ["captain"], seed)
    while len(flying(engine)) < 72:
        seat = engine.state.waiting[0]
        decision = engine.decision(seat)
        if isinstance(decision, Energy):
            engine.act(seat, Allocate({f.unit: f.fit(f.filled | {"speed": 20}) for f in decision.forms}))
            continue
        acts = [Act(o.unit, o.do, "stream", "Bastogne") for o in decision.offers if o.do == "pods-launch"]
        engine.act(seat, Orders(acts=acts, until=decision.next))
    return engine, bots


def impulse_cost(engine, bots, pods, every_impulse):
    """Processor time for an impulse: the rules, each seat's decision and view, and the captain's answer."""
    engine = engine.copy(SeededDice(1))
    for pod in flying(engine)[pods:]:
        remove(engine.table, pod, "destroyed")
    world = engine.state.world
    first, began = world.clock, time.process_time()
    while world.clock < first + TIMED_IMPULSES:
        seat = engine.state.waiting[0]
        decision = engine.decision(seat)
        action = bots[seat](decision, lambda seat=seat: engine.view(seat))
        if not every_impulse:
            action.until, action.watch = first + TIMED_IMPULSES, QUIET
        else:
            action.until = decision.next
        engine.act(seat, action)
    return (time.process_time() - began) / (world.clock - first), len(flying(engine))


def speed(rounds):
    engine, bots = swarm(0)
    for fleet, every_impulse in product(("the whole fleet", "three ships"), (True, False)):
        how = f"{fleet}, {'both seats asked each time' if every_impulse else 'no stops'}"
        for unit in list(engine.state.world.units.values()) if fleet == "three ships" else ():
            if unit.design not in (DESIGN, "Patton", "Dictator", "Armageddon"):
                remove(engine.table, unit, "disengaged")
        pairs = [[impulse_cost(engine, bots, pods, every_impulse) for pods in (7, 72)] for _ in range(rounds)]
        few, many = (statistics.median(pair[n][0] for pair in pairs) for n in (0, 1))
        print(
            f"An impulse, {how}: {1000 * few:.1f} ms with 7 PODs and {1000 * many:.1f} ms with 72 "
            f"({pairs[0][1][1]} left at the end), or {many / few:.1f} times as much (goal: 12 or less)"
        )


def balance(name, games):
    winners, endings, used, turns = Counter(), Counter(), Counter(), []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        engine, bots = start(name, ["captain"], seed)
        seen = set()
        while engine.state.waiting:
            for event in play(engine, bots):
                seen.add(event.__struct_config__.tag)
                seen |= {shot.weapon for shot in getattr(event, "shots", ())}
        used.update(seen)
        winners["+".join(engine.state.result.winners) or "draw"] += 1
        endings[engine.state.result.ending] += 1
        turns.append(engine.state.turn)
    print(
        f"{name}: {dict(winners)} of {games} (goal: 35-65% each), in {statistics.mean(turns):.1f} turns {dict(endings)}"
    )
    print("  Games in which each is used:", ", ".join(f"{key} {used[key]}" for key in WATCHED), flush=True)


def pan():
    """Frame times while the board is dragged in Chromium, before the launch and with all 72 PODs on it."""
    from playwright.sync_api import expect, sync_playwright

    from tests.conftest import RunningServer

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = RunningServer(Path(folder) / "games.db")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        try:
            made = server.api.post("/games", json={"scenario": "sfb/siege-fleet"}).json()
            page = browser.new_page(viewport={"width": 1440, "height": 900}, reduced_motion="reduce")
            for pods in (0, 72):
                launch_through_the_api(server.api, made, pods)
                page.goto(f"{server.url}/games/{made['id']}")
                expect(page.locator(".hex-counter.sfb-pod")).to_have_count(pods, timeout=30_000)
                page.locator(".hex-counter").first.wait_for()
                frames = sorted(drag(page))
                median, worst = frames[len(frames) // 2], frames[len(frames) * 95 // 100]
                print(f"Panning with {pods} PODs: median frame {median:.1f} ms, 95th percentile {worst:.1f} ms")
        finally:
            browser.close()
            server.stop()


def drag(page):
    page.evaluate(
        """() => {
          window.frameTimes = [];
          let last;
          const tick = (now) => { if (last) frameTimes.push(now - last); last = now; requestAnimationFrame(tick); };
          requestAnimationFrame(tick);
        }"""
    )
    before = page.locator(".hex-grid").evaluate("grid => grid.getScreenCTM().e")
    page.mouse.move(300, 400)
    page.mouse.down()
    for x in (600, 300, 500):
        page.mouse.move(x, 400, steps=50)
    page.mouse.up()
    assert page.locator(".hex-grid").evaluate("grid => grid.getScreenCTM().e") != before, "The board did not move"
    return page.evaluate("frameTimes")


def launch_through_the_api(api, made, pods):
    path = f"/games/{made['id']}"
    while True:
        for seat in made["seats"]:
            headers = {"Authorization": f"Bearer {seat['token']}"}
            state = api.get(path, headers=headers).json()
            if sum(unit["design"] == DESIGN for unit in state["view"]["world"]["units"].values()) >= pods:
                return
            if not (decision := state["decision"]):
                continue
            action = {"type": "allocate"}
            if decision["type"] == "orders":
                offers = [offer for offer in decision["offers"] if offer["do"] == "pods-launch"]
                acts = [{"unit": o["unit"], "do": o["do"], "option": "stream", "target": "Bastogne"} for o in offers]
                action = {"type": "orders", "acts": acts, "until": decision["next"]}
            api.post(f"{path}/actions", json={"decision": decision["id"], "action": action}, headers=headers)


if __name__ == "__main__":
    games = next((int(word) for word in sys.argv[1:] if word.isdecimal()), 100)
    parts = [word for word in sys.argv[1:] if not word.isdecimal()] or ["speed", "balance", "pan"]
    if "speed" in parts:
        speed(9)
    if "pan" in parts:
        pan()
    for name in SCENARIOS:
        if "balance" in parts or name in parts:
            balance(name, games)
