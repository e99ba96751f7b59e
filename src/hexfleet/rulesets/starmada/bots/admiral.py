"""The admiral: it samples the enemy's secret orders, answers them, and plays its best answers forward."""

import math
import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from hexfleet.core.bots import Bot
from hexfleet.core.contract import Action, Decision
from hexfleet.core.engine import Engine
from hexfleet.core.hexes import Hex
from hexfleet.core.search import DEFAULT_BUDGET, Admiral
from hexfleet.rulesets.starmada.battle.actions import Orders, Plot
from hexfleet.rulesets.starmada.battle.combat import FireDecision
from hexfleet.rulesets.starmada.battle.helm import open_reach
from hexfleet.rulesets.starmada.battle.kit import Kit
from hexfleet.rulesets.starmada.battle.movement import Bridge, OrdersDecision
from hexfleet.rulesets.starmada.battle.secret import SecretStep
from hexfleet.rulesets.starmada.battle.view import BattleView
from hexfleet.rulesets.starmada.battle.world import Starship, World
from hexfleet.rulesets.starmada.bots.captain import captain
from hexfleet.rulesets.starmada.bots.gunner import plan_fire
from hexfleet.rulesets.starmada.bots.helmsman import give_orders
from hexfleet.rulesets.starmada.bots.navigator import (
    KEPT,
    MOST_FOES,
    MOST_PLOTS,
    Course,
    Forecast,
    Navigator,
    end_of,
    forecast,
)
from hexfleet.rulesets.starmada.ruleset import STARMADA

# How much a point of damage taken counts beside one dealt. The first is the usual.
CAUTIONS = (0.9, 0.4, 1.6)
MOST_FORECASTS = 16
# How often an enemy ship is expected to do something that no captain would, since a person may be giving the orders.
SURPRISE = 0.15
TURNS = 2


def _rival(kit: Kit, turn: int, rng: random.Random) -> Bot:
    """The captain, but for a few surprises in this turn's plots."""
    usual = captain(kit, rng)

    def stray(bridge: Bridge, plot: Plot) -> Plot:
        move = rng.choice(open_reach(bridge.helm, bridge.pose[2]))[1]
        return replace(plot, move=move) if rng.random() < SURPRISE and end_of(kit, bridge, move) else plot

    def answer(decision: Decision, look: Callable[[], BattleView], /) -> Action:
        if not isinstance(decision, OrdersDecision):
            return usual(decision, look)
        view = look()
        orders = give_orders(kit, decision, view, rng)
        return Orders(tuple(map(stray, decision.ships, orders.plots))) if view.turn == turn else orders

    return answer


def _plots(bridge: Bridge) -> int:
    return min(MOST_PLOTS, len(open_reach(bridge.helm, bridge.pose[2])))


class StarmadaAdmiral(Admiral):
    kit: Kit
    doubt = 0.3

    def __init__(self, kit: Kit, rng: random.Random, budget: int = DEFAULT_BUDGET) -> None:
        super().__init__(STARMADA, kit, kit.seats, rng, budget)

    def decide(self, decision: Any, look: Callable[[], BattleView]) -> Action:
        if isinstance(decision, OrdersDecision | FireDecision):
            return super().decide(decision, look)
        return captain(self.kit, self.rng)(decision, look)

    def candidates(self, decision: OrdersDecision | FireDecision, view: BattleView) -> Iterator[Action]:
        return self._orders(decision, view) if isinstance(decision, OrdersDecision) else self._fire(decision, view)

    def _forecasts(self, decision: OrdersDecision, view: BattleView) -> list[Forecast]:
        """As many as a third of the budget pays for, with the weighing of every plot against them."""
        enemy, found = self.kit.enemy(view.seat or ""), list[Forecast]()
        while len(found) < MOST_FORECASTS and (not found or self.spent < self.budget / 3):
            future = self.imagine(view, self.rng)
            theirs = future.decision(enemy)
            assert isinstance(theirs, OrdersDecision)
            weighing = 0.0015 * sum(map(_plots, decision.ships)) * min(MOST_FOES, len(theirs.ships))
            if not self.afford(self.work(future, None) + self.work(future, theirs) + weighing):
                break
            orders = self.stand_in(enemy, view, self.rng)(theirs, partial(future.view, enemy))
            assert isinstance(orders, Orders)
            found.append(forecast(self.kit, theirs, orders))
        return found

    def _orders(self, decision: OrdersDecision, view: BattleView) -> Iterator[Action]:
        kit, rng = self.kit, self.rng
        usual = give_orders(kit, decision, view, rng)
        if not (forecasts := self._forecasts(decision, view)):
            yield usual
            return
        # A ship that the captain would hide or withdraw keeps the captain's plot, unless it is told to fight.
        navigators = [Navigator(kit, view, bridge, forecasts, rng) for bridge in decision.ships]
        ranked: dict[float, list[list[Course]]] = {}

        def orders(caution: float, depth: int = 0, fight: bool = False) -> Orders:
            if caution not in ranked:
                ranked[caution] = [navigator.best(caution) for navigator in navigators]
            plots, taken = [], set[Hex]()
            for plot, courses in zip(usual.plots, ranked[caution], strict=True):
                # One Flash would catch two ships in a hex.
                courses = [course for course in courses if course.end not in taken]
                stays = kit.records[plot.ship].placed.courier or (not fight and (plot.jump or plot.cloak))
                if courses and not stays:
                    course = courses[min(depth if len(navigators) == 1 else rng.randint(0, depth), len(courses) - 1)]
                    taken.add(course.end)
                    plot = Plot(plot.ship, course.plot)
                plots.append(plot)
            return Orders(tuple(plots))

        yield orders(CAUTIONS[0])
        yield orders(CAUTIONS[0], fight=True)
        yield from map(orders, CAUTIONS[1:])
        yield usual
        for depth in range(1, KEPT):
            yield orders(CAUTIONS[0], depth)

    def _fire(self, decision: FireDecision, view: BattleView) -> Iterator[Action]:
        """The captain's plan; then, for each enemy ship, all the fire that can be brought on it."""
        yield plan_fire(self.kit, decision, view, self.rng)
        choices = [mount.targets for mount in decision.mounts if len(mount.targets) > 1]
        for target in dict.fromkeys(target for targets in choices for target in targets if target in view.ships):
            if not self.afford(_firing(decision)):
                return
            mounts = [replace(m, targets=[target]) if target in m.targets else m for m in decision.mounts]
            yield plan_fire(self.kit, FireDecision(mounts), view, self.rng)

    def imagine(self, view: BattleView, rng: random.Random) -> Engine:
        """Whether or not the enemy has answered this step, its stand-in answers it afresh."""
        future = super().imagine(view, rng)
        step = future.state.stack[-1]
        if isinstance(step, SecretStep):
            step.asked, step.given = None, {}
            future.advance()
        return future

    def stand_in(self, seat: str, view: BattleView, rng: random.Random) -> Bot:
        return captain(self.kit, rng) if seat == view.seat else _rival(self.kit, view.turn, rng)

    def reached(self, view: BattleView, future: Engine) -> bool:
        """Plots are followed to the end of the next turn, and fire to the end of this one."""
        return future.state.turn >= view.turn + (TURNS if view.step == "orders" else 1)

    def evaluate(self, view: BattleView, future: Engine) -> float:
        """From -1 to 1: the lead in points, with damage counted as points to come while there is time to collect."""
        state, kit = future.state, self.kit
        if state.result:
            return 0 if not state.result.winners else 1 if view.seat in state.result.winners else -1
        world: World = state.world
        time = min(1.0, (kit.rules["battle.turns"] - state.turn + 1) / 3)
        lead = sum(points if seat == view.seat else -points for seat, points in world.points.items()) + 0.0
        for ship in world.ships.values():
            if not ship.fate:
                lead += time * self._harm(ship) * (-1 if ship.seat == view.seat else 1)
        for flight in world.flights.values():
            lead += time * 2 * flight.size * (1 if flight.seat == view.seat else -1)
        return math.tanh(4 * lead / (1 + sum(record.points for record in kit.records.values())))

    def _harm(self, ship: Starship) -> float:
        record = self.kit.records[ship.id]
        design = record.design
        armed = sum(map(bool, ship.mounts)) / len(ship.mounts) if ship.mounts else 1
        running = ship.engines / design.engines if design.engines else 1
        return record.points * (1 - ship.hull / design.hull * (0.55 + 0.35 * armed + 0.1 * running))

    def work(self, future: Engine, decision: Decision | None) -> float:
        world: World = future.state.world
        units = len(world.ships) + len(world.flights)
        if isinstance(decision, OrdersDecision):
            each = 0.5 if self.kit.chart.solid else 0.15
            return 0.03 * units + sum(each + 0.003 * _plots(bridge) for bridge in decision.ships)
        if isinstance(decision, FireDecision):
            return 0.05 * units + _firing(decision)
        return 0.05 + 0.03 * units


def _firing(decision: FireDecision) -> float:
    return sum(0.02 + 0.01 * min(len(mount.targets), 30) for mount in decision.mounts)
