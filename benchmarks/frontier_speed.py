"""Frontier's speed and memory, each beside its peer: `python -m benchmarks.frontier_speed [odds play start memory]`."""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import httpx
import icepool
import psutil

import hexfleet
from benchmarks.peers import catanatron_games
from hexfleet.core.bots import make_bot, play_out
from hexfleet.core.dice import SeededDice
from hexfleet.core.engine import Engine
from hexfleet.rulesets.frontier.combat import CombatRules
from hexfleet.rulesets.frontier.odds import rounds
from hexfleet.rulesets.frontier.odds.attrition import Fleet
from hexfleet.rulesets.frontier.odds.battle import battle_odds
from hexfleet.rulesets.frontier.ruleset import FRONTIER

HEXFLEET = str(Path(sys.executable).with_name("hexfleet"))
# Unit -> its die, the same in attack and defence; its cost; whether it is starred.
SHIPS = {"battleship": (12, 5, True), "cruiser": (8, 3, False), "destroyer": (6, 2, False), "frigate": (4, 1, False)}
FLEET = dict.fromkeys(SHIPS, 8)


def icepool_odds(anywhere):
    """The same battle and policy in icepool. Each round's distribution is cached, as a careful user would do."""
    names = list(SHIPS)
    cached = {}

    def line_up(side, places):
        return tuple(n for n, count in enumerate(side) for _ in range(min(count, places)))[:places]

    def pool(own, enemy):
        starred = any(SHIPS[names[n]][2] for n in enemy)
        return icepool.Pool([icepool.d(8 if names[n] == "destroyer" and starred else SHIPS[names[n]][0]) for n in own])

    def less(side, deployed, count):
        exposed = line_up(side, sum(side)) if anywhere else deployed
        lost = Counter(exposed[len(exposed) - count :])
        return tuple(left - lost[n] for n, left in enumerate(side))

    def fight(attack, defence):
        a, d = line_up(attack, 3), line_up(defence, 2)
        pairs = min(len(a), len(d))
        if not pairs:
            return attack, defence
        if (a, d) not in cached:
            cached[a, d] = pool(a, d).highest(pairs).sort_pair(">", pool(d, a).highest(pairs)).size()
        return cached[a, d].map(lambda won: (less(attack, a, pairs - won), less(defence, d, won)))

    start = tuple(FLEET.values())
    end = icepool.Die([(start, start)]).map(fight, repeat="inf", star=True)
    return float(end.map(lambda attack, defence: not any(defence), star=True).probability(True))


def cold_odds(casualties):
    for cached in vars(rounds).values():
        if hasattr(cached, "cache_clear"):
            cached.cache_clear()
    rules = CombatRules(FRONTIER.rules.override({"options.casualties": casualties}))
    fleet = Fleet.of({f"imperials.{unit}": count for unit, count in FLEET.items()})
    start = time.process_time()
    chance = battle_odds(rules, fleet, fleet).attacker_wins
    return time.process_time() - start, chance


def odds():
    for casualties in ("anywhere", "line-up"):
        ours, chance = sorted(cold_odds(casualties) for _ in range(11))[5]
        start = time.process_time()
        expected = icepool_odds(casualties == "anywhere")
        theirs = time.process_time() - start
        assert abs(chance - expected) < 1e-12
        print(
            f"32 against 32, casualties from {casualties}: {ours * 1000:.1f} ms; icepool {theirs:.1f} s; "
            f"{theirs / ours:,.0f} times as fast (goal 1,000)"
        )


def random_games(scenario, seeds):
    setting = hexfleet.new_game(scenario, seed=0).setting
    seats, actions = setting.scenario.seats, 0
    start = time.process_time()
    for seed in seeds:
        engine = Engine.start(setting.ruleset, setting.kit, seats, SeededDice(seed))
        actions += play_out(
            engine, {seat: make_bot(setting.ruleset, setting.kit, "random", (seed, seat)) for seat in seats}
        )
    return time.process_time() - start, actions


def play():
    for scenario in FRONTIER.scenarios:
        # In alternating slices, so that a change in the machine's load falls on both.
        slices = [(random_games(scenario, range(4 * n, 4 * n + 4)), catanatron_games(8, 8 * n + 1)) for n in range(5)]
        ours, theirs = (sum(s[side][1] for s in slices) / sum(s[side][0] for s in slices) for side in (0, 1))
        print(f"Random {scenario}: {ours:,.0f} actions/s; catanatron {theirs:,.0f}; ratio {ours / theirs:.2f} (goal 1)")


def start():
    def seconds(command):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    ask = [HEXFLEET, "odds", "frontier", "--attack", "3 battleship, 2 destroyer", "--defend", "fortress, fort"]
    runs = [(seconds(ask), seconds([sys.executable, "-c", "import litestar"])) for _ in range(11)]
    ours, theirs = (statistics.median(run[side] for run in runs) for side in (0, 1))
    print(
        f"hexfleet odds: {ours * 1000:.0f} ms; importing Litestar {theirs * 1000:.0f} ms; "
        f"ratio {ours / theirs:.2f} (goal at most 1)"
    )


def memory():
    with tempfile.TemporaryDirectory() as folder:
        command = [HEXFLEET, "serve", "--port", "0", "--db", f"{folder}/games.db", "--no-browser", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                process, peak = psutil.Process(server.pid), 0
                api = httpx.Client(
                    base_url=json.loads(server.stdout.readline())["url"] + "/api/v1", timeout=60, trust_env=False
                )
                for scenario in [*FRONTIER.scenarios.values()] * 2:
                    body = {"scenario": scenario.id, "bots": dict.fromkeys(scenario.seats, "captain")}
                    game = api.post("/games", json=body).json()["id"]
                    for _ in range(600):
                        peak = max(peak, process.memory_info().rss)
                        if api.get(f"/games/{game}").json()["finished"]:
                            break
                        time.sleep(0.2)
                    api.post("/imports", content=api.get(f"/games/{game}/export").content).raise_for_status()
                    peak = max(peak, process.memory_info().rss)
            finally:
                server.terminate()
    bare = "import litestar, sqlalchemy, uvicorn, psutil; print(psutil.Process().memory_info().rss)"
    theirs = int(subprocess.check_output([sys.executable, "-c", bare]))
    print(
        f"Server, over ten whole games with export and import: {peak / 1e6:.0f} MB (goal 200); "
        f"its bare stack {theirs / 1e6:.0f} MB"
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or ["odds", "play", "start", "memory"]:
        {"odds": odds, "play": play, "start": start, "memory": memory}[name]()
