"""The captain: a set of habits, which a module adds to or swaps through `kit.extension(Habits)`."""

import random
from collections.abc import Callable
from typing import TypeVar

from hexfleet.authoring import Action, Bot, Decision
from hexfleet.rulesets.sfb.bots.captain import (
    boarding,
    budget,
    gunnery,
    helm,
    inventions,
    jamming,
    launches,
    mines,
    reserve,
    shuttles,
    tractors,
    turn_plan,
)
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft, foe_of, is_lost
from hexfleet.rulesets.sfb.bots.captain.officer import Officer, Skill
from hexfleet.rulesets.sfb.bots.weights import WEIGHTS, Weights
from hexfleet.rulesets.sfb.model.energy_form import EnergyForm
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import Plan, World
from hexfleet.rulesets.sfb.play.damage.internals import BoxChoice, GiveUp
from hexfleet.rulesets.sfb.play.damage.volleys import Reinforce, Reserve
from hexfleet.rulesets.sfb.play.energy.allocation import Allocate, Energy
from hexfleet.rulesets.sfb.play.orders.decision import Situation
from hexfleet.rulesets.sfb.play.view import BattleView

D = TypeVar("D", bound=Decision)


class Habits:
    """`budgets` fill in an energy form and `tactics` give orders, each in its turn."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.budgets: dict[str, Callable[[budget.EnergyBudget], None]] = {
            "pace": budget.set_pace,
            "direction": budget.choose_direction,
            "snap-turn": budget.pay_for_snap_turn,
            "jamming": jamming.allocate,
            "screens": budget.guard,
            "cloak": budget.hide,
            "plasma": budget.delay_plasma,
            "tractors": tractors.allocate,
            "transporters": boarding.allocate,
            "weapons": budget.arm,
            "shuttles": shuttles.allocate,
        }
        self.tactics: dict[str, Callable[[OrderDraft], None]] = {
            "cloak": launches.work_cloak,
            "drones": launches.launch_drones,
            "plasma": launches.launch_plasma,
            "fighters": launches.launch_fighters,
            "spheres": launches.raise_spheres,
            "evasion": launches.shake_off_seekers,
            "drone-tractors": tractors.catch_drones,
            "gunnery": gunnery.fire,
            "jamming": jamming.answer_from_reserve,
            "erratic": jamming.weave,
            "helm": helm.steer,
            "tractors": tractors.grapple,
            "shuttles": shuttles.launch_suicide_shuttles,
            "screen": shuttles.launch_screen,
            "marines": boarding.send_marines,
            "mines": mines.lay,
            "reserve": reserve.strengthen_volleys,
            "watch": gunnery.keep_watch,
        }
        # Those of the tactics that only strengthen fire already chosen, which the admiral applies to its own.
        self.salvo_boosts: list[Callable[[OrderDraft], None]] = []
        self._answers: dict[type[Decision], Callable[..., Action]] = {}
        self.answer_with(Energy, self._allocate)
        self.answer_with(Situation, self._give_orders)
        self.answer_with(BoxChoice, lambda kit, decision, view, officer: GiveUp(decision.order[0]))
        self.answer_with(Reserve, lambda kit, decision, view, officer: Reinforce(decision.most))
        if kit.invented:
            self.budgets["invented-loads"] = inventions.choose_loads
            self.tactics = {"cloak": launches.work_cloak, "invented-seekers": inventions.launch_seekers, **self.tactics}
            self.tactics |= {"invented-modes": inventions.choose_modes, "invented-watch": inventions.keep_watch}
            self.salvo_boosts.append(inventions.choose_modes)

    def answer_with(self, kind: type[D], answer: Callable[[Kit, D, BattleView, Officer], Action]) -> None:
        self._answers[kind] = answer

    def answer(self, decision: Decision, view: BattleView, officer: Officer) -> Action:
        return self._answers[type(decision)](self.kit, decision, view, officer)

    def plan(
        self,
        world: World,
        form: EnergyForm,
        officer: Officer,
        adjust: Callable[[budget.EnergyBudget], None] | None = None,
    ) -> Plan:
        """`adjust` is called once speed and electronic warfare are settled, and before the weapons are."""
        kit, unit = self.kit, world.units[form.unit]
        foe = foe_of(kit, world, unit)
        if foe is None or kit.of(unit).role != "ship":
            return form.presets.get("cruise") or form.fit(form.wishes("cruise"))
        draft = budget.EnergyBudget(kit, world, unit, foe, form, officer, is_lost(kit, world, unit))
        habits, settled = list(self.budgets.values()), list(self.budgets).index("screens") + 1
        for habit in habits[:settled]:
            habit(draft)
        if adjust and not draft.lost:
            adjust(draft)

        def finish(each: budget.EnergyBudget) -> Plan:
            for habit in habits[settled:]:
                habit(each)
            return each.finished()

        return turn_plan.best_plan(draft, finish) if turn_plan.is_worth_planning(draft) else finish(draft)

    def _allocate(self, kit: Kit, decision: Energy, view: BattleView, officer: Officer) -> Action:
        return Allocate({form.unit: self.plan(view.world, form, officer) for form in decision.forms})

    def _give_orders(self, kit: Kit, decision: Situation, view: BattleView, officer: Officer) -> Action:
        draft = OrderDraft(kit, view.world, view.seat or "", decision, officer)
        for habit in self.tactics.values():
            habit(draft)
        return draft.orders


def captain(
    kit: Kit, rng: random.Random, weights: Weights = WEIGHTS, lacks: frozenset[Skill] = frozenset()
) -> Bot[BattleView]:
    habits, officer = kit.extension(Habits), Officer(rng, weights, lacks)
    return lambda decision, look: habits.answer(decision, look(), officer)
