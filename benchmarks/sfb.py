"""Star Fleet Battles: the captain's strength, the decisions that a turn takes, and speed against catanatron.

Run as `.venv/bin/python -m benchmarks.sfb [GAMES]`.
"""

import statistics
import sys
import time
from collections import Counter

from benchmarks.peers import catanatron_games
from hexfleet.core.bots import make_bot, play_out
from hexfleet.core.dice import SeededDice
from hexfleet.core.engine import Engine
from hexfleet.rulesets.sfb.orders.decision import Orders, Situation, Steering
from hexfleet.rulesets.sfb.ruleset import SFB
from hexfleet.rulesets.sfb.setup import Placement, Setup, Side
from hexfleet.rulesets.sfb.shipfile import kit_for, shipped

SEATS = {"A": "1008", "B": "3208", "C": "2125"}


def start(name, bots, seed):
    scenario = SFB.scenarios[name]
    kit = SFB.kit(scenario, SFB.rules_for(scenario))
    engine = Engine.start(SFB, kit, scenario.seats, SeededDice(seed))
    return engine, {
        seat: make_bot(SFB, kit, bots[n % len(bots)], (seed, seat)) for n, seat in enumerate(scenario.seats)
    }


def speed(games):
    ours = theirs = 0.0
    for first in range(0, games, 10):  # in turns, so that both meet the same load
        began = time.process_time()
        for seed in range(first, first + 10):
            play_out(*start("sfb/duel", ["captain"], seed))
        ours += time.process_time() - began
        theirs += catanatron_games(10, first + 1)[0]
    print(
        f"Speed: a duel takes {1000 * ours / games:.0f} ms, or {ours / theirs:.2f} catanatron games (goal: 6 or less)"
    )


def against_random(name, games):
    endings = Counter()
    for seed in range(games):
        engine, bots = start(name, ["captain", "random"][:: -1 if seed % 2 else 1], seed)
        play_out(engine, bots)
        result = engine.state.result
        endings[result.ending if result.winners == (list(bots)[seed % 2],) else "not won"] += 1
    print(f"{name}: the captain beats random in {games - endings['not won']} of {games} {dict(endings)}")


def self_play(name, games):
    endings, winners, turns = Counter(), Counter(), []
    for seed in range(games):
        engine, bots = start(name, ["captain"], seed)
        play_out(engine, bots)
        endings[engine.state.result.ending] += 1
        winners["+".join(engine.state.result.winners) or "draw"] += 1
        turns.append(engine.state.turn)
    decided = games - endings["turn-limit"]
    print(
        f"{name}: {decided} of {games} end before the limit {dict(endings)}, "
        f"in {statistics.mean(turns):.1f} turns {dict(winners)}"
    )


def as_a_person(captain):
    """Plays as the captain does, but with the watch that a person starts with, and never asking for an extra stop."""

    def answer(decision, look):
        action = captain(decision, look)
        if isinstance(decision, Situation):
            return Orders(
                {unit: Steering(s.course, s.pilot, s.mark) for unit, s in action.helm.items()}, action.acts, action.fire
            )
        return action

    return answer


def decisions(games, person):
    counts = Counter()
    for seed in range(games):
        engine, bots = start("sfb/duel", ["captain"], seed)
        player = list(bots)[seed % 2]
        if person:
            bots[player] = as_a_person(bots[player])
        while engine.state.waiting:
            seat = engine.state.waiting[0]
            counts[seed, engine.state.turn] += seat == player
            engine.act(seat, bots[seat](engine.decision(seat), lambda engine=engine, seat=seat: engine.view(seat)))
    each = sorted(counts.values())
    print(
        f"Decisions a turn, with {'default' if person else 'its own'} stops: mean {statistics.mean(each):.1f}, "
        f"median {each[len(each) // 2]}, most {each[-1]}; {sum(n <= 12 for n in each) / len(each):.1%} of {len(each)} "
        "turns take 12 or fewer"
    )


def crowd(fighters):
    """The processor seconds of one impulse between three captains, each with a cruiser and a share of the fighters."""
    sides = [Side(seat, [Placement(name=seat, design="Warden", hex=at)]) for seat, at in SEATS.items()]
    for n in range(fighters):
        sides[n % 3].ships.append(Placement(name=f"K{n}", design="Kestrel", hex=sides[n % 3].ships[0].hex))
    kit = kit_for(SFB.rules.override({"game.turn_limit": 2}), Setup(sides, designs=shipped()))
    began, impulses = time.process_time(), 0
    for seed in range(3):
        engine = Engine.start(SFB, kit, kit.seats, SeededDice(seed))
        play_out(engine, {seat: make_bot(SFB, kit, "captain", (seed, seat)) for seat in kit.seats})
        impulses += engine.state.world.clock
    return (time.process_time() - began) / impulses


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    speed(games)
    against_random("sfb/duel", games)
    self_play("sfb/duel", games)
    decisions(games, person=True)
    decisions(games, person=False)
    self_play("sfb/cloak", games // 2)
    for name in ("sfb/squadron", "sfb/melee", "sfb/outpost"):
        self_play(name, games // 10)
    few, many = crowd(7), crowd(78)
    print(f"An impulse with 78 fighters and their drones takes {1000 * many:.1f} ms, {many / few:.1f} times one with 7")
