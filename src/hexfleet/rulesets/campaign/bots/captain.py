"""The captain. It keeps nothing between decisions, and leaves the standing orders and the governor as they are."""

import random
from collections.abc import Callable

from hexfleet.authoring import Action, Decision
from hexfleet.rulesets.campaign.bots.convoys import direct_convoys
from hexfleet.rulesets.campaign.bots.fleets import direct_fleets, main_fleet
from hexfleet.rulesets.campaign.bots.relations import choose_prey, wishes
from hexfleet.rulesets.campaign.bots.spending import spend
from hexfleet.rulesets.campaign.bots.strategy import Objective, choose_objective
from hexfleet.rulesets.campaign.bots.survey import Survey
from hexfleet.rulesets.campaign.bots.weights import SOUND, WEIGHTS, Habits, Weights
from hexfleet.rulesets.campaign.model.actions import Choice, Engage, Moderate, Orders, Stance
from hexfleet.rulesets.campaign.model.decisions import ChooseEngagements, GiveOrders
from hexfleet.rulesets.campaign.model.kit import Kit
from hexfleet.rulesets.campaign.model.world import Briefing
from hexfleet.rulesets.campaign.play.order_check import CheckedOrders
from hexfleet.rulesets.campaign.play.view import CampaignView, own_empire_state


class Captain:
    def __init__(self, kit: Kit, rng: random.Random, weights: Weights = WEIGHTS, habits: Habits = SOUND) -> None:
        self.kit, self.rng, self.weights, self.habits = kit, rng, weights, habits

    def __call__(self, decision: Decision, look: Callable[[], CampaignView]) -> Action:
        if isinstance(decision, GiveOrders):
            return self.orders(look())
        if isinstance(decision, ChooseEngagements):
            home = self.kit.empires[look().seat or ""].home
            return Engage(
                {each.system: Choice(self.stance(each, home), each.default.method) for each in decision.encounters}
            )
        return Moderate()

    def orders(self, view: CampaignView, objective: Objective | None = None) -> Orders:
        """An `objective` takes the place of the one that it would choose for its main fleet."""
        survey = Survey(own_empire_state(self.kit, view), self.weights, self.habits)
        plan, prey = CheckedOrders(survey.realm, Orders()), choose_prey(survey, view.standings)
        objective = objective or choose_objective(survey, main_fleet(survey), prey)
        shipping = direct_convoys(survey, plan, objective, self.rng)
        direct_fleets(survey, plan, objective, shipping.transports)
        spend(survey, plan, objective, shipping.wanted)
        plan.kept.relations = wishes(survey, prey, view.relations)
        return plan.kept

    def stance(self, encounter: Briefing, home: str) -> Stance:
        if encounter.system == home:
            return "fight"
        needed = self.weights.least_odds * self.habits.respect * encounter.enemy_chance
        return "cautious" if encounter.chance >= needed else "withdraw"
