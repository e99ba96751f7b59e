"""Starmada battles: speed beside catanatron, growth with the fleets, and the captain's strength.

python -m benchmarks.starmada [speed] [growth] [strength]
"""

import sys
import time
import tracemalloc
from collections import Counter

from benchmarks.peers import catanatron_games
from hexfleet.core.bots import make_bot, play_out
from hexfleet.core.dice import SeededDice
from hexfleet.core.engine import Engine, pack
from hexfleet.core.ruleset import plain
from hexfleet.rulesets.starmada.battle.setup import stock_fleets
from hexfleet.rulesets.starmada.ruleset import STARMADA

CAPTAINS = ("captain", "captain")


def play(scenario, bots, seed):
    """A whole game, from building its kit."""
    kit = STARMADA.kit(scenario, STARMADA.rules_for(scenario))
    engine = Engine.start(STARMADA, kit, scenario.seats, SeededDice(seed))
    seats = zip(scenario.seats, bots, strict=True)
    play_out(engine, {seat: make_bot(STARMADA, kit, bot, (seed, seat)) for seat, bot in seats})
    return engine.state


def timed(scenario, seeds):
    start = time.process_time()
    states = [play(scenario, CAPTAINS, seed) for seed in seeds]
    return time.process_time() - start, states


def speed(rounds=5, games=10):
    """The two take turns, so that a busy machine slows both alike. The first, cold games are counted too."""
    ours = peer = 0
    for first in range(1, rounds * games, games):
        ours += timed(STARMADA.scenarios["starmada/skirmish"], range(first, first + games))[0]
        peer += catanatron_games(games, first)[0]
    each = 1000 / (rounds * games)
    verdict = "met" if ours <= 2 * peer else "MISSED"
    print(f"Skirmish {ours * each:.0f} ms, catanatron {peer * each:.0f} ms: {ours / peer:.2f}x (goal 2x, {verdict})")


def growth(games=3):
    stock = {each.ship.name: plain(each.ship) for fleet in stock_fleets() for each in fleet.ships}
    sides = {"Blue": ("Vigil", "Kestrel", "Longbow"), "Red": ("Maul", "Pike", "Grapnel")}
    print("Ships a side | ms a game | ms a ship-turn | peak KiB | state KiB")
    for ships in (3, 6, 12, 21, 30):
        fleets = {
            seat: {"ships": [{"ship": stock[name], "count": ships // 3} for name in names]}
            for seat, names in sides.items()
        }
        scenario = STARMADA.customise(STARMADA.scenarios["starmada/custom"], {"fleets": fleets})
        seconds, states = timed(scenario, range(games))
        tracemalloc.start()
        state = play(scenario, CAPTAINS, games)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        ship_turns = 2 * ships * sum(each.turn for each in states)
        figures = (1000 * seconds / games, 1000 * seconds / ship_turns, peak / 1024, len(pack(state)) / 1024)
        print("{} | {:.0f} | {:.2f} | {:.0f} | {:.1f}".format(ships, *figures))


def strength(games=100):
    """The captain takes each seat in half of its games against the random bot."""
    print(f"Scenario | captain beats random, of {games} | captain against captain")
    for scenario in STARMADA.scenarios.values():
        wins = 0
        for seed in range(games):
            bots = ("random", "captain") if seed % 2 else ("captain", "random")
            wins += play(scenario, bots, seed).result.winners == (scenario.seats[seed % 2],)
        mirror = Counter(play(scenario, CAPTAINS, seed).result.winners for seed in range(games))
        balance = ", ".join(f"{seat} {mirror[seat,]}" for seat in scenario.seats)
        print(f"{scenario.id} | {wins}{'' if wins >= 0.95 * games else ' (MISSED)'} | {balance}")


if __name__ == "__main__":
    for part in (speed, growth, strength):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
