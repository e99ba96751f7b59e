"""How well the captain plays: `python -m benchmarks.frontier_bots [GAMES]`."""

import random
import sys
from collections import Counter

import hexfleet
from hexfleet.core.bots import make_bot, play_out
from hexfleet.core.dice import SeededDice
from hexfleet.core.engine import Engine
from hexfleet.rulesets.frontier.bots.captain import Captain
from hexfleet.rulesets.frontier.steps.movement import Move, MoveDecision
from hexfleet.rulesets.frontier.steps.production import Build, BuildDecision, Purchase
from hexfleet.rulesets.frontier.steps.standing import FightOn
from hexfleet.rulesets.frontier.world import Order, owner


class Turtle(Captain):
    """Builds only Monitors and never attacks. Its ships gather at the Capitals, or with `stay` hold still."""

    def __init__(self, kit, rng, stay=False):
        super().__init__(kit, rng)
        self.stay = stay

    def __call__(self, decision, look):
        if isinstance(decision, BuildDecision):
            return self.build(decision)
        if isinstance(decision, MoveDecision):
            return self.dig_in(decision, look().world)
        action = super().__call__(decision, look)
        return FightOn() if isinstance(action, FightOn) else action

    def build(self, decision):
        left = {faction: catalogue.income for faction, catalogue in decision.catalogues.items()}
        purchases = {}
        for yard in decision.yards:
            price = decision.catalogues[yard.faction].prices["monitor"]
            if left[yard.faction] >= price and yard.system not in purchases:
                left[yard.faction] -= price
                purchases[yard.system] = Purchase(yard.system, yard.faction, {"monitor": 1})
        return Build(list(purchases.values()))

    def dig_in(self, decision, world):
        orders = []
        for origin, force in decision.ready.items():
            for key, count in force.items():
                if self.kit.pieces[key].ship and not self.stay:
                    away = self.kit.distance[self.kit.capitals[world.liege[owner(key)]]]
                    free = [
                        n for n in decision.destinations(origin, {key: 1}, []) if n not in decision.obstacles.enemies
                    ]
                    if (to := min([origin, *free], key=away.get)) != origin:
                        piece = self.kit.pieces[key]
                        riders = min(piece.berths * count, force.get(piece.carries, 0))
                        orders.append(Order(origin, to, {key: count} | ({piece.carries: riders} if riders else {})))
        return Move(orders, done=True)


def make(setting, name, seed):
    if name.startswith("turtle"):
        return Turtle(setting.kit, random.Random(str(seed)), stay=name == "turtle-wall")
    return make_bot(setting.ruleset, setting.kit, name, seed)


def series(scenario, names, games):
    setting = hexfleet.new_game(f"frontier/{scenario}", seed=0).setting
    seats = setting.scenario.seats
    wins, conquests, turns = Counter(), 0, 0
    for seed in range(games):
        engine = Engine.start(setting.ruleset, setting.kit, seats, SeededDice(seed))
        play_out(engine, {seat: make(setting, names[n % len(names)], (seed, seat)) for n, seat in enumerate(seats)})
        wins.update(engine.state.result.winners or ["draw"])
        conquests += engine.state.result.ending == "conquest"
        turns += engine.state.turn
    tally = ", ".join(f"{seat} {wins[seat]}" for seat in (*seats, "draw") if wins[seat] or seat != "draw")
    print(
        f"{scenario}, {' v '.join(names)}: {tally}; {conquests} of {games} by conquest; {turns / games:.0f} turns",
        flush=True,
    )


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100
    for rival in ("random", "turtle", "turtle-wall"):
        series("two-player", ["captain", rival], count)
        series("two-player", [rival, "captain"], count)
    for each in ("first-contact", "two-player", "three-player", "four-player", "five-player"):
        series(each, ["captain"], count)
