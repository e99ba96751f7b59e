"""Cruel Voltage: how games between captains end, whether they leave in time, and speed against catanatron.

Run as `.venv/bin/python -m benchmarks.sfb_voltage [GAMES] [KEY=VALUE ...]`.
"""

import statistics
import sys
import time
from collections import Counter

from benchmarks.peers import catanatron_games
from hexfleet.core.bots import make_bot
from hexfleet.core.dice import SeededDice
from hexfleet.core.engine import Engine
from hexfleet.rulesets.sfb.orders.decision import Orders
from hexfleet.rulesets.sfb.ruleset import SFB
from hexfleet.rulesets.sfb.voltage.campaign import campaign_of

SCENARIO = SFB.scenarios["sfb/cruel-voltage"]


def holding_fire(captain):
    """Flies as the captain does, and neither fires nor launches. It still shoots down drones."""

    def answer(decision, look):
        action = captain(decision, look)
        return Orders(action.helm, watch=action.watch, until=action.until) if isinstance(action, Orders) else action

    return answer


def play(seed, rules, pacifist=None):
    """Gives the finished engine, and a count of what befell the players' ships and the PFs."""
    kit = SFB.kit(SCENARIO, SFB.rules_for(SCENARIO).override(rules))
    engine = Engine.start(SFB, kit, SCENARIO.seats, SeededDice(seed))
    bots = {seat: make_bot(SFB, kit, "captain", (seed, seat)) for seat in SCENARIO.seats}
    if pacifist:
        bots[pacifist] = holding_fire(bots[pacifist])
    fates, hurt, pool = Counter(), set(), campaign_of(engine.state.world).pool
    while engine.state.waiting:
        seat = engine.state.waiting[0]
        engine.act(seat, bots[seat](engine.decision(seat), lambda seat=seat: engine.view(seat)))
        for event, _ in engine.table.events:
            tag = event.__struct_config__.tag
            if tag == "boxes-lost":
                hurt.add(event.unit)
            elif tag in ("voltage-escaped", "voltage-lost"):
                fate = "left" if tag == "voltage-escaped" else "shot down" if event.how == "is lost" else "missed"
                fates["damaged" if event.unit in hurt else "undamaged", fate] += 1
            elif tag in ("crippled", "exploded", "self-destructed") and event.unit not in pool:
                fates["PF", tag] += 1
    return engine, fates


def self_play(games, rules):
    endings, fates, volts, lost = Counter(), Counter(), [], []
    ours = theirs = 0.0
    for seed in range(games):  # in turns, so that both meet the same load
        began = time.process_time()
        engine, befell = play(seed, rules)
        ours += time.process_time() - began
        theirs += catanatron_games(1, seed + 1)[0]
        campaign = campaign_of(engine.state.world)
        endings[engine.state.result.ending] += 1
        fates += befell
        volts.append(sum(campaign.scored.values()) / 2 / campaign.round)
        lost.append(campaign.lost)
    print(f"{games} games between captains: {dict(endings.most_common())}")
    print(f"A player scores {statistics.mean(volts):.0f} a round, and {statistics.mean(lost):.0f} BPV are lost a game")
    missed, left = fates["undamaged", "missed"], fates["undamaged", "left"]
    print(f"An undamaged ship misses its exit in {missed} of {missed + left} rounds (goal: under 5%)")
    print("Fates:", ", ".join(f"{' '.join(fate)} {count}" for fate, count in sorted(fates.items())))
    print(f"Speed: a game takes {ours / games:.2f} s, or {ours / theirs:.1f} catanatron games (goal: 60 or less)")


def against_a_pacifist(games, rules):
    rounds = []
    for seed in range(games):
        engine, _ = play(seed, rules, SCENARIO.seats[seed % 2])
        if engine.state.result.winners == (SCENARIO.seats[1 - seed % 2],):
            rounds.append(campaign_of(engine.state.world).round)
    print(
        f"Against a rival that holds its fire, the captain destroys the Monster in {len(rounds)} of {games} games "
        f"(goal: most), in round {statistics.mean(rounds or [0]):.1f} on average"
    )


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    options = dict(word.split("=") for word in sys.argv[2:])
    self_play(count, options)
    against_a_pacifist(max(1, count // 4), options)
