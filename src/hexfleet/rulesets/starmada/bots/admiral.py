"""The admiral: it works out what a good enemy would plot, answers that, and tries its answers on its chance to win."""

import random
from collections.abc import Callable, Iterator

from hexfleet.authoring import DEFAULT_BUDGET, Action, Admiral, Bot, Decision, Engine
from hexfleet.rulesets.starmada.bots.appraisal import Appraisal
from hexfleet.rulesets.starmada.bots.captain import captain
from hexfleet.rulesets.starmada.bots.enemy_orders import (
    DRAWS,
    HINDSIGHT,
    HINDSIGHT_DRAWS,
    RESPECT,
    expected_orders,
    hidden_poses,
    respect_for,
)
from hexfleet.rulesets.starmada.bots.exchange import MOST_FOES
from hexfleet.rulesets.starmada.bots.gunner import fire_plans
from hexfleet.rulesets.starmada.bots.helmsman import Helmsman, give_orders
from hexfleet.rulesets.starmada.bots.stance import Stance
from hexfleet.rulesets.starmada.model.actions import Orders
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.model.world import Pose, World
from hexfleet.rulesets.starmada.play.combat import FireDecision
from hexfleet.rulesets.starmada.play.movement import OrdersDecision
from hexfleet.rulesets.starmada.play.rules import STARMADA_RULES
from hexfleet.rulesets.starmada.play.view import BattleView

Future = Engine[Kit, World, BattleView]

# The sets of enemy orders that it plots against.
MOST_FORECASTS, FEWEST_FORECASTS = 32, 4
# Its candidates: how cautious each is beside the captain, and how far it strays from the plots that seem best.
STYLES = ((1.0, 0.003), (0.5, 0.01), (1.8, 0.01), (1.0, 0.03), (0.2, 0.01), (0.7, 0.04), (1.4, 0.04), (3.0, 0.02))
# Futures that roll the dice differ far more than those that count mean damage.
DOUBTS: dict[type, float] = {OrdersDecision: 0.02, FireDecision: 0.1}


class StarmadaAdmiral(Admiral[Kit, World, BattleView, Decision]):
    game = "starmada"
    most_futures = 32
    mixing = 0.005

    def __init__(self, kit: Kit, rng: random.Random, budget: int = DEFAULT_BUDGET) -> None:
        super().__init__(STARMADA_RULES, kit, kit.seats, rng, budget)
        # For the decision in hand: the enemy's likely orders, and where its hidden ships are taken to be.
        self._expected: list[Orders] = []
        self._hidden: dict[str, Pose] = {}

    def decide(self, decision: Decision, look: Callable[[], BattleView]) -> Action:
        if type(decision) not in DOUBTS:
            return captain(self.kit, self.rng)(decision, look)
        view, self.doubt = look(), DOUBTS[type(decision)]
        return self.best(view, self.candidates(decision, view))

    def candidates(self, decision: Decision, view: BattleView) -> Iterator[Action]:
        of = Appraisal(self.kit, view, view.turn)
        self._expected = []
        assert view.seat is not None
        self._hidden = hidden_poses(of, self.kit.terms.enemy(view.seat))
        if isinstance(decision, OrdersDecision):
            return self._orders(of, decision, view)
        assert isinstance(decision, FireDecision)
        return iter(fire_plans(of, decision, view, self.rng))

    def imagine(self, view: BattleView, rng: random.Random) -> Future:
        future = super().imagine(view, rng)
        for key, (q, r, facing) in self._hidden.items():
            ship = future.state.world.ships[key]
            ship.at, ship.facing = (q, r), facing
        return future

    def _orders(self, of: Appraisal, decision: OrdersDecision, view: BattleView) -> Iterator[Action]:
        assert view.seat is not None
        enemy, plotting = self.kit.terms.enemy(view.seat), _plotting(of) / DRAWS
        # The forecast does more for its plots than the search does, so it has the first call on the budget.
        hindsight = HINDSIGHT * (HINDSIGHT_DRAWS + 1) * plotting
        price = plotting + 0.012 * len(decision.ships) * min(MOST_FOES, len(of.sides[enemy]))
        looks_back = hindsight <= self.budget / 3 and self.afford(hindsight)
        count = min(MOST_FORECASTS, int((self.budget - self.spent) * 0.7 / price))
        if count < FEWEST_FORECASTS or not self.afford(count * price):
            yield give_orders(of, decision, view, self.rng)
            return
        respect = respect_for(self.kit, view, enemy, self.rng) if looks_back else RESPECT
        self._expected, forecast = expected_orders(of, view, enemy, count, respect, self.rng)
        helmsman = Helmsman(Stance(of, view, view.seat), decision, forecast)
        for n, (caution, error) in enumerate(STYLES):
            if n and not self.afford(len(decision.ships) * (0.1 + 0.01 * count)):
                return
            yield helmsman.orders(self.rng, caution=caution, error=error, rounds=2)

    def stand_in(self, seat: str, view: BattleView, rng: random.Random) -> Bot[BattleView]:
        usual = captain(self.kit, rng)

        def answer(decision: Decision, look: Callable[[], BattleView], /) -> Action:
            if isinstance(decision, OrdersDecision) and seat != view.seat and self._expected:
                return rng.choice(self._expected)
            return usual(decision, look)

        return answer

    def reached(self, view: BattleView, future: Future) -> bool:
        phase = future.state.world.phase
        if view.step == "orders":
            # The features count the mean of the coming fire, since its dice would drown the plots' differences.
            return phase not in ("orders", "movement") or future.state.turn > view.turn
        return phase != "combat"

    def work(self, future: Future, decision: Decision | None) -> float:
        world = future.state.world
        ships, flights = len(world.ships), len(world.flights)
        if isinstance(decision, FireDecision):
            return 0.1 + sum(0.06 + 0.004 * min(len(mount.targets), 60) for mount in decision.mounts)
        if decision is None:
            return 0.15 + 0.08 * ships + 0.001 * ships * (ships + flights) + 0.02 * flights
        return 0.05 + 0.03 * ships


def _plotting(of: Appraisal) -> float:
    """The work of one side's orders."""
    return 0.2 + sum(0.08 + 0.015 * min(ship.ship.engines, 8) + 0.001 * len(of.ships) for ship in of.ships.values())
