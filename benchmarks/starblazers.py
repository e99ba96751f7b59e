"""Star Blazers: speed, the balance of the scenarios, how the fleets move, and the systems that the captain uses."""

import random
import time
from collections import Counter
from functools import partial

from benchmarks.figures import Figure, benchmark
from benchmarks.games import listed, outcomes, percent, percent_won, play, scenarios_of, start
from benchmarks.matches import UNSEEN_SEED, setting_of
from benchmarks.peers import beside_catanatron
from hexfleet.bots.lookup import make_bot
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine
from hexfleet.rulesets.starblazers.bots.captain import captain
from hexfleet.rulesets.starblazers.bots.weights import Habits
from hexfleet.rulesets.starblazers.play.helm import Move, trace
from hexfleet.support.text import find

TRIAL = {"games": 1, "scenario": "skirmish"}
# Each group of systems: the orders that use it, by what they do or by their slot, and scenarios that have it.
GROUPS = {
    "special weapons": (("charge",), "skirmish"),
    "missiles": (("launcher",), "skirmish"),
    "precision and cartridges": (("precision", "cartridge"), "dark-nebula"),
    "dashes and stress turns": (("dash", "stress"), "skirmish"),
    "warp and SMITE": (
        ("warp", "warp-out", "smite-mines", "smite-craft", "smite-satellites", "smite-ship"),
        "carriers",
    ),
    "rams and boarding": (("ram", "board", "shuttle"), "fortress"),
    "craft": (("launch",), "carriers"),
    "defence and groups": (("defend", "intercept", "unlink"), "comet"),
    "waves": (("wave",), "comet"),
    "mines and submarines": (("mines", "asms", "subspace", "surface"), "submarine-hunt"),
}


@benchmark(trial={"games": 1})
def speed(games=20):
    """A skirmish between captains, beside catanatron."""
    name = "starblazers/skirmish"
    yield beside_catanatron(name, lambda seed: play(name, ["captain"], seed), games, at_most=6)


@benchmark(long=True, trial=TRIAL)
def strength(games=100, scenario="all"):
    """The captain's wins against the random bot."""
    for each in scenarios_of("starblazers", scenario):
        yield Figure(f"{each.id}, against random", percent_won(each, "random", games), "%", at_least=95)


def counting(uses, speeds):
    """A captain that counts its orders, and its ships' speeds after the second turn."""

    def factory(kit, seed):
        bot = captain(kit, random.Random(str(seed)))

        def answer(decision, look):
            view = look()
            action = bot(decision, lambda: view)
            for ship_id, course in action.courses.items() if isinstance(action, Move) else ():
                ship, dashing = view.world.ships[ship_id], course.speed >= kit.rules["dash.speed"]
                if kit.design(ship_id).kind == "ship" and not ship.fleeing:
                    uses["stress turn"] += trace(kit, ship, decision.ships[ship_id], course).stresses
                    uses["dash"] += dashing
                    uses["pivot"] += bool(course.path and not course.speed)
                    band = "dashing" if dashing else kit.charts["raking"].at(course.speed)["name"]
                    speeds[band if course.speed else "at rest"] += view.turn > 2
            for order in () if isinstance(action, Move) else action.orders:
                at_mines = " at mines" * order.target.isdigit()
                uses[f"{order.slot.partition(':')[0]} {order.do.partition(':')[0]}{at_mines}"] += 1
            return action

        return answer

    return factory


@benchmark(long=True, trial=TRIAL)
def balance(games=100, scenario="all", seed=UNSEEN_SEED):
    """Each side's share of games between captains, the speeds at which they fight, and the orders that they give."""
    uses = Counter()
    for each in scenarios_of("starblazers", scenario):
        speeds = Counter()
        states = [play(each, [counting(uses, speeds)], number) for number in range(seed, seed + games)]
        for seat, note in zip(each.seats, (f"ship-turns: {listed(+speeds)}", outcomes(states)), strict=True):
            won = percent(states, lambda result, seat=seat: result.winners == (seat,))
            yield Figure(f"{each.id}, won by {seat}", won, "%", at_least=35, at_most=65, note=note)
    yield Figure("kinds of order given", len(+uses), "", note=listed(+uses))


@benchmark(long=True, trial={"games": 2, "group": "missiles"})
def systems(games=60, group="", seed=UNSEEN_SEED):
    """The captain against one that goes without a group of systems. Each seed is played from both seats."""
    for name in [find("group", group, GROUPS)] if group else GROUPS:
        orders, scenario = GROUPS[name]

        def without(kit, seed, orders=orders):
            return captain(kit, random.Random(str(seed)), habits=Habits(forgets=frozenset(orders)))

        count = Counter()
        for number in range(games):
            engine, bots = start(
                f"starblazers/{scenario}", ("captain", without)[:: -1 if number % 2 else 1], seed + number // 2
            )
            engine.play_out(bots)
            winners = engine.state.result.winners
            count["won" if engine.kit.seats[number % 2] in winners else "lost" if winners else "drew"] += 1
        share = 100 * count["won"] / (count["won"] + count["lost"] or 1)
        yield Figure(f"{name}, in {scenario}", share, "%", at_least=50, note=listed(count))


@benchmark(long=True, trial={"scenario": "skirmish", "turns": 1, "bot": "admiral:1"})
def waits(scenario="forty.toml", turns=2, bot="admiral", seed=UNSEEN_SEED):
    """The admiral's longest decision in the first turns of a battle of 40 ships a side, against the captain."""
    ruleset, kit, seats = setting_of("starblazers", scenario)
    engine, longest = Engine.start(ruleset, kit, seats, SeededDice(seed)), 0
    bots = {seat: make_bot(ruleset, kit, name, seed) for seat, name in zip(seats, (bot, "captain"), strict=True)}
    while engine.state.waiting and engine.state.turn <= turns:
        seat = engine.state.waiting[0]
        decision, began = engine.decision(seat), time.process_time()
        action = bots[seat](decision, partial(engine.view, seat))
        longest = max(longest, (time.process_time() - began) * (seat == seats[0]))
        engine.act(seat, action)
    yield Figure(f"{scenario}, longest decision", longest, "s")
