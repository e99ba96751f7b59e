"""The Andromedan Siege: the balance of its scenarios, what the captain uses, and the cost of a swarm of PODs."""

import statistics
import tempfile
import time
from collections import Counter
from itertools import product
from pathlib import Path

from benchmarks.figures import Figure, benchmark
from benchmarks.games import outcomes, percent, scenarios_of, start, step
from benchmarks.matches import UNSEEN_SEED
from hexfleet.engine.dice import SeededDice
from hexfleet.rulesets.sfb.model.state import Act, Watch
from hexfleet.rulesets.sfb.play.energy.allocation import Allocate, Energy
from hexfleet.rulesets.sfb.play.orders.decision import Orders
from hexfleet.rulesets.sfb.play.units import remove
from hexfleet.rulesets.sfb.variants.siege.pods import DESIGN

QUIET = Watch((), False, False, False, 0, False, False, False)
WATCHED = (
    *("quantum", "emitter", "phaser-V", "cloak-switched", "regenerated", "aegis-step", "TRH", "displaced"),
    *("elevated", "armour-recharged", "wave-released", "pods-launched", "POD", "pods-scuttled"),
)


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


def impulse_cost(engine, bots, pods, every_impulse, impulses):
    """Processor time for an impulse: the rules, each seat's decision and view, and the captain's answer."""
    engine = engine.copy(SeededDice(1))
    for pod in flying(engine)[pods:]:
        remove(engine.table, pod, "destroyed")
    world = engine.state.world
    first, began = world.clock, time.process_time()
    while world.clock < first + impulses:
        seat = engine.state.waiting[0]
        decision = engine.decision(seat)
        action = bots[seat](decision, lambda seat=seat: engine.view(seat))
        if not every_impulse:
            action.until, action.watch = first + impulses, QUIET
        else:
            action.until = decision.next
        engine.act(seat, action)
    return (time.process_time() - began) / (world.clock - first), len(flying(engine))


@benchmark(trial={"rounds": 1, "impulses": 1})
def speed(rounds=9, impulses=8):
    """The cost of an impulse with 72 PODs, beside one with 7."""
    engine, bots = swarm(0)
    for fleet, every_impulse in product(("The whole fleet", "Three ships"), (True, False)):
        how = f"{fleet}, {'both seats asked each time' if every_impulse else 'no stops'}"
        for unit in list(engine.state.world.units.values()) if fleet == "Three ships" else ():
            if unit.design not in (DESIGN, "Patton", "Dictator", "Armageddon"):
                remove(engine.table, unit, "disengaged")
        pairs = [[impulse_cost(engine, bots, pods, every_impulse, impulses) for pods in (7, 72)] for _ in range(rounds)]
        few, many = (statistics.median(pair[n][0] for pair in pairs) for n in (0, 1))
        note = f"{1000 * many:.1f} ms against {1000 * few:.1f} ms; {pairs[0][1][1]} PODs are left at the end"
        yield Figure(how, many / few, "times as long", at_most=12, note=note)


@benchmark(long=True, trial={"games": 1, "scenario": "siege-duel"})
def balance(games=100, scenario="siege-duel,siege-fleet,siege-base,siege-alliance"):
    """Each side's share of games between captains, and the games in which each system is used."""
    for each in scenarios_of("sfb", scenario):
        used, states = Counter(), []
        for seed in range(UNSEEN_SEED, UNSEEN_SEED + games):
            engine, bots = start(each, ["captain"], seed)
            seen = set()
            while engine.state.waiting:
                for event in step(engine, bots):
                    seen.add(event.__struct_config__.tag)
                    seen |= {shot.weapon for shot in getattr(event, "shots", ())}
            used.update(seen)
            states.append(engine.state)
        notes = outcomes(states), "used: " + ", ".join(f"{key} {used[key]}" for key in WATCHED)
        for seat, note in zip(each.seats, notes, strict=True):
            won = percent(states, lambda result, seat=seat: result.winners == (seat,))
            yield Figure(f"{each.id}, won by {seat}", won, "%", at_least=35, at_most=65, note=note)


@benchmark(long=True)
def pan():
    """Frame times while the board is dragged in Chromium, before the launch and with all 72 PODs on it."""
    from playwright.sync_api import expect, sync_playwright

    from tests.chromium import launch_chromium
    from tests.running_server import RunningServer

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = RunningServer(Path(folder) / "games.db")
        browser = launch_chromium(playwright)
        try:
            made = server.api.post("/games", json={"scenario": "sfb/siege-fleet"}).json()
            page = browser.new_page(viewport={"width": 1440, "height": 900}, reduced_motion="reduce")
            for pods in (0, 72):
                launch_through_the_api(server.api, made, pods)
                page.goto(f"{server.url}/games/{made['id']}")
                expect(page.locator(".stage .hex-counter.sfb-pod")).to_have_count(pods, timeout=30_000)
                page.locator(".stage .hex-counter").first.wait_for()
                frames = sorted(drag(page))
                median, worst = frames[len(frames) // 2], frames[len(frames) * 95 // 100]
                yield Figure(f"Median frame with {pods} PODs", median, "ms", note=f"95th percentile {worst:.1f} ms")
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
