"""Star Blazers: speed beside catanatron, the captain's strength, and the balance of the scenarios.

python -m benchmarks.starblazers [speed] [strength] [balance] [running] [GAMES] [SCENARIO ...]
"""

import sys
import time
from collections import Counter

from benchmarks.peers import catanatron_games
from hexfleet.core import hexes
from hexfleet.core.bots import make_bot, play_out
from hexfleet.core.dice import SeededDice
from hexfleet.core.engine import Engine
from hexfleet.rulesets.starblazers.battle.courses import endings
from hexfleet.rulesets.starblazers.battle.helm import Course, Helm, Move
from hexfleet.rulesets.starblazers.ruleset import STARBLAZERS

CAPTAINS = ("captain", "captain")


def runner(kit, seed):
    """Fights as the captain does until it has one kill, then keeps as fast and as far off as it can, on the map."""
    captain = make_bot(STARBLAZERS, kit, "captain", seed)

    def flee(ship, handling, foes):
        def safety(choice):
            speed, end = choice
            at = (ship.at[0] + end.q, ship.at[1] + end.r)
            trail = [(ship.at[0] + q, ship.at[1] + r) for q, r in end.trail]
            safe = all(kit.on_map(each) and each not in kit.asteroids for each in trail)
            room = kit.on_map(hexes.step(at, end.facing, 5))
            return safe, room, speed > 12, min((hexes.distance(at, foe.at) for foe in foes), default=0)

        speeds = {handling.least, max(handling.least, min(handling.most, 13))}
        speed, end = max(((s, e) for s in speeds for e in endings(handling, ship.facing, s, 3, 0)), key=safety)
        return Course(speed, end.path)

    def answer(decision, look):
        view = look()
        foes = [ship for ship in view.world.ships.values() if ship.seat != view.seat]
        if not isinstance(decision, Helm) or not any(ship.fate == "destroyed" for ship in foes):
            return captain(decision, look)
        foes = [ship for ship in foes if not ship.fate]
        return Move({each: flee(view.world.ships[each], handling, foes) for each, handling in decision.ships.items()})

    return answer


def play(scenario, bots, seed):
    """A whole game, from building its kit."""
    kit = STARBLAZERS.kit(scenario, STARBLAZERS.rules_for(scenario))
    engine = Engine.start(STARBLAZERS, kit, scenario.seats, SeededDice(seed))
    players = {
        seat: runner(kit, seed) if bot == "runner" else make_bot(STARBLAZERS, kit, bot, (seed, seat))
        for seat, bot in zip(scenario.seats, bots, strict=True)
    }
    play_out(engine, players)
    return engine.state


def speed(scenarios, games, rounds=4):
    """The two take turns, so that a busy machine slows both alike. The first, cold games are counted too."""
    ours = peer = 0
    for first in range(1, 5 * rounds, 5):
        start = time.process_time()
        for seed in range(first, first + 5):
            play(STARBLAZERS.scenarios["starblazers/skirmish"], CAPTAINS, seed)
        ours += time.process_time() - start
        peer += catanatron_games(5, first)[0]
    each, verdict = 200 / rounds, "met" if ours <= 6 * peer else "MISSED"
    print(f"Skirmish {ours * each:.0f} ms, catanatron {peer * each:.0f} ms: {ours / peer:.2f}x (goal 6x, {verdict})")


def wins_against(scenario, rival, games):
    """The captain takes each seat in half of the games."""
    wins = 0
    for seed in range(games):
        bots = (rival, "captain") if seed % 2 else ("captain", rival)
        wins += play(scenario, bots, seed).result.winners == (scenario.seats[seed % 2],)
    return wins


def strength(scenarios, games):
    for scenario in scenarios:
        wins = wins_against(scenario, "random", games)
        print(f"{scenario.id}: captain beats random in {wins} of {games}{' (MISSED)' * (wins < 0.95 * games)}")


def running(scenarios, games):
    for scenario in scenarios:
        wins = wins_against(scenario, "runner", games)
        print(f"{scenario.id}: captain beats the runner in {wins} of {games}{' (MISSED)' * (2 * wins <= games)}")


def balance(scenarios, games):
    for scenario in scenarios:
        states = [play(scenario, CAPTAINS, seed) for seed in range(games)]
        wins = Counter(state.result.winners for state in states)
        even = all(0.3 * games <= wins[seat,] <= 0.7 * games for seat in scenario.seats)
        endings = dict(Counter(state.result.ending for state in states))
        turns = sum(state.turn for state in states) / games
        shares = ", ".join(f"{seat} {wins[seat,]}" for seat in scenario.seats)
        print(f"{scenario.id}: {shares}{'' if even else ' (MISSED)'}; {turns:.1f} turns; {endings}")


if __name__ == "__main__":
    words = sys.argv[1:]
    named = [each for each in STARBLAZERS.scenarios.values() if each.id.partition("/")[2] in words]
    parts = (speed, strength, balance, running)
    for part in [part for part in parts if part.__name__ in words] or parts:
        part(named or STARBLAZERS.scenarios.values(), next((int(word) for word in words if word.isdecimal()), 100))
