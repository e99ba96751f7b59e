"""The captain: a bot that builds, expands, guards its Capital and plays the odds. The lower rungs have fewer skills."""

import random
from collections.abc import Callable

from hexfleet.authoring import Action, Decision
from hexfleet.rulesets.frontier.bots.building import Shipwright
from hexfleet.rulesets.frontier.bots.diplomacy import OFFER_EVERY, Diplomat
from hexfleet.rulesets.frontier.bots.manoeuvres import MovePlan
from hexfleet.rulesets.frontier.bots.psi import lending, strike
from hexfleet.rulesets.frontier.bots.situation import Situation
from hexfleet.rulesets.frontier.bots.skills import ALL_SKILLS, ENSIGN, LIEUTENANT, Skills
from hexfleet.rulesets.frontier.bots.tactics import BattleTactics
from hexfleet.rulesets.frontier.bots.weights import WEIGHTS, Weights
from hexfleet.rulesets.frontier.model.kit import Kit
from hexfleet.rulesets.frontier.play.battlefield import current_battle
from hexfleet.rulesets.frontier.play.steps.alliances import DiplomacyDecision, OfferDecision
from hexfleet.rulesets.frontier.play.steps.battles import BattleOrderDecision, Engage
from hexfleet.rulesets.frontier.play.steps.casualties import LossDecision
from hexfleet.rulesets.frontier.play.steps.common import Consent, Pass
from hexfleet.rulesets.frontier.play.steps.forts import ChooseForts, FortDecision
from hexfleet.rulesets.frontier.play.steps.line_ups import DeployDecision
from hexfleet.rulesets.frontier.play.steps.loans import HostDecision
from hexfleet.rulesets.frontier.play.steps.movement import MoveDecision
from hexfleet.rulesets.frontier.play.steps.opening import AllyDecision, PickAlly, Place, PlaceDecision
from hexfleet.rulesets.frontier.play.steps.prescience import Foresee, PrescienceDecision, UndoAttackDecision
from hexfleet.rulesets.frontier.play.steps.production import BuildDecision
from hexfleet.rulesets.frontier.play.steps.psi import StrikeDecision
from hexfleet.rulesets.frontier.play.steps.retreat import RetreatDecision
from hexfleet.rulesets.frontier.play.view import FrontierView
from hexfleet.rulesets.frontier.ships.pieces import Force

# The chance of winning under which it leaves a battle.
RETREAT_BELOW = 0.35


class Captain:
    def __init__(self, kit: Kit, rng: random.Random, weights: Weights = WEIGHTS, skills: Skills = ALL_SKILLS) -> None:
        self.kit, self.rng, self.weights, self.skills = kit, rng, weights, skills

    def __call__(self, decision: Decision, look: Callable[[], FrontierView], /) -> Action:
        match decision:
            case DeployDecision() | LossDecision() | RetreatDecision():
                return self.tactics(look(), decision.attacking).answer(decision)
            case BuildDecision():
                return Shipwright(self.situation(look()), decision).purchases()
            case MoveDecision():
                situation = self.situation(look())
                loan = lending(situation, decision) if decision.hosts and "green" in self.skills else None
                return loan or MovePlan(situation, decision).orders()
            case BattleOrderDecision(systems):
                # Capitals first: a conquest turns the other battles' defenders into friends.
                return Engage(min(systems, key=lambda system: system not in self.kit.capitals.values()))
            case DiplomacyDecision():
                view = look()
                idle = "alliances" not in self.skills or (view.turn % OFFER_EVERY and not decision.can_break)
                return Pass() if idle else Diplomat(self.kit, view).decide(decision)
            case OfferDecision(seat):
                return Consent("alliances" in self.skills and Diplomat(self.kit, look()).would_join(seat))
            case AllyDecision(factions):
                return PickAlly(self.rng.choice(factions))
            case PlaceDecision():
                return Place()
            case HostDecision(faction):
                # Hosting means a truce with the lender, so it is only for friends.
                view = look()
                return Consent(view.world.seat_of(faction) in view.world.allies(str(view.seat)))
            case StrikeDecision():
                return strike(self.kit, look().world, decision)
            case PrescienceDecision():
                return Foresee("white" in self.skills and self.tactics(look(), True).wants_the_last_word())
            case UndoAttackDecision(before):
                view = look()
                now = view.world.forces[current_battle(view.world).system]
                return Consent(self._lead(view, before) - self._lead(view, now) > self.kit.psi["white"]["cost"])
        assert isinstance(decision, FortDecision)
        view = look()
        return ChooseForts({system: self._claimant(view, system, who) for system, who in decision.sites.items()})

    def situation(self, view: FrontierView) -> Situation:
        return Situation(self.kit, view, self.weights, self.skills)

    def tactics(self, view: FrontierView, attacking: bool) -> BattleTactics:
        return BattleTactics(self.kit, view, attacking, RETREAT_BELOW if "retreat" in self.skills else 0.0)

    def _lead(self, view: FrontierView, force: Force) -> float:
        own, pieces = view.world.factions(view.world.active), self.kit.pieces
        return sum(pieces[key].cost * count * (1 if pieces[key].flag in own else -1) for key, count in force.items())

    def _claimant(self, view: FrontierView, system: str, factions: list[str]) -> str:
        """Of the factions whose supply reaches a system, the one whose yards have most room for income."""

        def need(faction: str) -> tuple[bool, int]:
            account, fortress = view.accounts[faction], self.kit.keys[faction]["fortress"]
            room = self.kit.fortress_limit * sum(fortress in view.world.forces[name] for name in account.connected)
            return not any(beside in account.connected for beside in self.kit.links[system]), account.income - room

        return min(factions, key=need)


def lieutenant(kit: Kit, rng: random.Random) -> Captain:
    return Captain(kit, rng, skills=LIEUTENANT)


def ensign(kit: Kit, rng: random.Random) -> Captain:
    return Captain(kit, rng, skills=ENSIGN)
