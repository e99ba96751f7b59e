"""The admiral: it rehearses its moves, and tries fire plans, rams and written orders in sampled futures."""

import random
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from hexfleet.authoring import (
    DEFAULT_BUDGET,
    Action,
    Admiral,
    Bot,
    Candidate,
    Decision,
    Engine,
    Hex,
    SeededDice,
    State,
    hexes,
    with_even_dice,
)
from hexfleet.rulesets.starblazers.bots.captain import answer, captain
from hexfleet.rulesets.starblazers.bots.forecast import ForecastRules
from hexfleet.rulesets.starblazers.bots.form_filler import FormFiller, option
from hexfleet.rulesets.starblazers.bots.move_search import MoveSearch, plotting_work
from hexfleet.rulesets.starblazers.bots.rehearsal import Rehearsal
from hexfleet.rulesets.starblazers.bots.situation import Situation
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Ship, World
from hexfleet.rulesets.starblazers.play.forms import Form, Orders
from hexfleet.rulesets.starblazers.play.helm import MoveDecision
from hexfleet.rulesets.starblazers.play.view import BattleView

Future = Engine[Kit, World, BattleView]

FORECASTS = {turns: ForecastRules(turns) for turns in (1, 2)}
# The share of the budget for each kind of form. They come one after another, with no pause for the other player.
SHARES = {"orders": 0.4, "craft": 0.4, "ram": 0.15, "fire": 0.2}
# The doubt, by the turns that a future lasts. A second turn has a new initiative, and the first one's criticals.
DOUBT = {1: 0.04, 2: 0.15}
# A search with fewer futures than this would only follow the dice.
LEAST_FUTURES = 6
# The work of starting a future, of declaring fire and of any other form, each times the size of the battle.
SAMPLE, FIRE, FORM = 0.12, 0.12, 0.05


class StarBlazersAdmiral(Admiral[Kit, World, BattleView, Form | MoveDecision]):
    game = "starblazers"
    most_futures = 16
    mixing = 0.004

    def __init__(self, kit: Kit, rng: random.Random, budget: int = DEFAULT_BUDGET) -> None:
        super().__init__(FORECASTS[1], kit, kit.seats, rng, budget)

    def decide(self, decision: Form | MoveDecision, look: Callable[[], BattleView]) -> Action:
        view = look()
        situation = Situation.of(self.kit, view)
        if isinstance(decision, MoveDecision):
            self.weighed = list(self._moves(situation, decision, view))
            return self.weighed[0]
        # Missions and flights bear fruit a turn later.
        turns = 2 if any(line.slot in ("launch", "flight") for line in decision.lines) else 1
        self.ruleset, self.doubt = FORECASTS[turns], DOUBT[turns]
        share, size = SHARES.get(decision.stage, 0), _size(view.world)
        future = size * (SAMPLE + 2 * turns * _fire_work(view.world))
        if decision.stage == "orders" or turns > 1:
            future += 2 * plotting_work(len(situation.own), len(situation.foes))
        if LEAST_FUTURES * future > share * self.budget:
            return answer(situation, decision)
        return self.best(view, self.candidates(decision, view), share)

    def _moves(self, situation: Situation, helm: MoveDecision, view: BattleView) -> list[Action]:
        def chance(rehearsal: Rehearsal) -> float:
            self.played += 1
            if len(beaten := self.kit.terms.defeats(rehearsal.world)) == 1:
                return 0.001 if situation.seat in beaten else 0.999
            state = State(rehearsal.world, [], dict.fromkeys(self.seats, 0), rehearsal.turn)
            return self.chance(view, Engine(self.ruleset, self.kit, state, SeededDice(0)), ended=False)

        return list(MoveSearch(situation, helm, chance, self.afford, self.rng).moves(self.budget - self.spent))

    def candidates(self, decision: Form | MoveDecision, view: BattleView) -> Iterator[Candidate]:
        situation = Situation.of(self.kit, view)
        yield (usual := answer(situation, decision))
        if isinstance(decision, MoveDecision) or decision.stage in ("fire", "craft"):
            for foe in _prizes(situation):
                if self.afford(FIRE * _size(view.world)):
                    yield answer(Situation.of(self.kit, view, focus=foe), decision)
        elif decision.stage == "ram":
            yield Orders()
            yield Orders([line.order(max(line.options, key=lambda each: each.mean)) for line in decision.lines])
        elif decision.stage == "orders" and isinstance(usual, Orders):
            yield from _other_orders(situation, decision, usual)

    def imagine(self, view: BattleView, rng: random.Random) -> Future:
        return with_even_dice(super().imagine(view, rng), rng)

    def stand_in(self, seat: str, view: BattleView, rng: random.Random) -> Bot[BattleView]:
        return captain(self.kit, rng)

    def reached(self, view: BattleView, future: Future) -> bool:
        """A forecast ends by itself."""
        return False

    def evaluate(self, view: BattleView, future: Future) -> float:
        result = future.state.result
        return self.worth_of(self.chance(view, future, ended=bool(result and result.ending != "forecast")))

    def work(self, future: Future, decision: Decision | None) -> float:
        world = future.state.world
        if isinstance(decision, MoveDecision):
            return plotting_work(len(decision.ships), len(world.afloat()) - len(decision.ships)) + FORM * _size(world)
        firing = isinstance(decision, Form) and decision.stage == "fire"
        return (SAMPLE + _fire_work(world) if decision is None else _fire_work(world) if firing else FORM) * _size(
            world
        )


def _size(world: World) -> float:
    return len(world.afloat()) + len(world.aloft()) / 2


def _fire_work(world: World) -> float:
    """The work of planning fire for one unit, which has more targets in a larger battle."""
    return FIRE * (1 + _size(world) / 12)


def _prizes(situation: Situation) -> list[str]:
    """The enemies to think of singling out: those worth most for how far off they are."""

    def appeal(foe: Ship) -> float:
        gap = min((hexes.distance(ship.at, foe.at) for ship in situation.own), default=0)
        return situation.worth(foe) / (8 + gap)

    return [foe.id for foe in sorted(situation.seen, key=appeal, reverse=True)[:3]]


def _other_orders(situation: Situation, form: Form, usual: Orders) -> Iterator[Orders]:
    """The captain's orders with one thing changed: the missions, a wave, a warp or a vessel's depth."""
    for mission in ("anti-ship", "patrol"):
        able = {line.unit for line in form.lines if line.slot == "launch" and option(line, mission)}
        yield Orders([replace(o, do=mission) if o.slot == "launch" and o.unit in able else o for o in usual.orders])
    yield Orders([order for order in usual.orders if order.do not in ("wave", "warp")])
    instead = partial(_instead, form, usual)
    yield instead({line.unit for line in form.lines if option(line, "wave")}, "wave", None)
    yield instead(
        {
            line.unit
            for line in form.lines
            if line.slot == "depth" and situation.gap(situation.world.where(line.unit)) <= 14
        },
        "stealth",
        None,
    )
    kit, zone = situation.kit, situation.kit.setup.zone
    if (
        kit.zone
        and zone
        and zone.points
        and all(hexes.distance(s.at, kit.zone) > zone.radius + 8 for s in situation.own)
    ):
        pickets = [line.unit for line in form.lines if option(line, "warp") and not option(line, "charge")]
        yield instead(set(sorted(pickets, key=lambda each: kit.design(each).hull)[-1:]), "warp", kit.zone)


def _instead(form: Form, usual: Orders, units: set[str], do: str, goal: Hex | None) -> Orders:
    filler = FormFiller(form)
    changed = {
        (line.unit, line.slot)
        for line in form.lines
        if line.unit in units and filler.give(line, option(line, do), goal)
    }
    if not changed:
        return usual
    return Orders([order for order in usual.orders if (order.unit, order.slot) not in changed] + filler.orders)
