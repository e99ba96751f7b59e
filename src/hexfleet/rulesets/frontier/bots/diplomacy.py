"""The captain's alliances. It makes one against a stronger enemy, and keeps it until that enemy is clearly weaker."""

from hexfleet.authoring import Action
from hexfleet.rulesets.frontier.bots.board import stacks_by_command
from hexfleet.rulesets.frontier.bots.terms import VictoryRace
from hexfleet.rulesets.frontier.model.kit import Kit
from hexfleet.rulesets.frontier.play.steps.alliances import BreakAlliance, DiplomacyDecision, OfferAlliance
from hexfleet.rulesets.frontier.play.steps.common import Pass
from hexfleet.rulesets.frontier.play.supply import incomes_by_seat
from hexfleet.rulesets.frontier.play.view import FrontierView

# A seat's might is the worth of its pieces, and of this many turns' income.
TURNS_OF_INCOME = 4
# An enemy's might beside the stronger partner's: to make an alliance, to make a second one, and to keep one.
STRONGER, RUNAWAY, STILL_A_MATCH = 1.35, 2.2, 0.55
# A partner with less than this share of the other's might is no help.
FEEBLE = 0.4
# In this many last turns, the seat that would win on time is the common enemy.
LAST_TURNS = 8
# It offers only in every so many turns, so that a person who has said no is not pestered.
OFFER_EVERY = 3


class Diplomat:
    def __init__(self, kit: Kit, view: FrontierView) -> None:
        self.kit, self.view, self.world, self.seat = kit, view, view.world, str(view.seat)
        self.incomes = incomes_by_seat(view.world, view.accounts)
        self.might = {seat: float(TURNS_OF_INCOME * income) for seat, income in self.incomes.items()}
        for command, stacks in stacks_by_command(kit, view.world).items():
            if (seat := view.world.seats[command]) in self.might:
                self.might[str(seat)] += sum([stack.worth for stack in stacks.values()])

    def about_to_win(self) -> str | None:
        """The seat that is near to winning on the scenario's terms, or on time."""
        if self.kit.victory.has_terms and (leader := VictoryRace(self.kit, self.world).front_runner()):
            return leader
        if self.kit.victory.turn_limit - self.view.turn < min(LAST_TURNS, self.kit.victory.turn_limit / 3):
            return max(self.incomes, key=self.incomes.__getitem__)
        return None

    def _enemy_might(self, other: str) -> float:
        """Of the strongest seat that is at war with both, beside the stronger of the two."""
        apart = {self.seat, other, *self.world.allies(self.seat), *self.world.allies(other)}
        enemy = max([might for seat, might in self.might.items() if seat not in apart], default=0.0)
        return enemy / max(self.might[self.seat], self.might[other], 1)

    def would_join(self, other: str) -> bool:
        if winner := self.about_to_win():
            return winner not in (self.seat, other)
        weaker, stronger = sorted((self.might[self.seat], self.might[other]))
        if weaker < FEEBLE * stronger:
            return False
        engaged = self.world.allies(self.seat) or self.world.allies(other)
        return self._enemy_might(other) >= (RUNAWAY if engaged else STRONGER)

    def would_stay(self, ally: str) -> bool:
        if len(self.might) == 2:
            return False
        if winner := self.about_to_win():
            return winner != ally
        return self._enemy_might(ally) >= STILL_A_MATCH

    def decide(self, decision: DiplomacyDecision) -> Action:
        for ally in sorted(decision.can_break, key=lambda seat: -self.might[seat]):
            if not self.would_stay(ally):
                return BreakAlliance(ally)
        if self.view.turn % OFFER_EVERY == 0:
            partners = [seat for seat in decision.can_offer if self.would_join(seat)]
            if partners:
                return OfferAlliance(max(partners, key=self.might.__getitem__))
        return Pass()
