"""A battle, from one side: when to leave it, line-ups chosen on the exact odds of the round, and losses by worth."""

from hexfleet.authoring import Action
from hexfleet.rulesets.frontier.bots.power import Power, chance, powers_of
from hexfleet.rulesets.frontier.bots.situation import thrift
from hexfleet.rulesets.frontier.bots.terms import worth_any_odds
from hexfleet.rulesets.frontier.bots.threats import trade
from hexfleet.rulesets.frontier.model.kit import Kit
from hexfleet.rulesets.frontier.play.battlefield import (
    both_sides,
    current_battle,
    default_line_up,
    holders,
    holds_capital,
    unspent,
)
from hexfleet.rulesets.frontier.play.steps.casualties import Lose, LossDecision
from hexfleet.rulesets.frontier.play.steps.line_ups import Deploy, DeployDecision
from hexfleet.rulesets.frontier.play.steps.retreat import Retreat, RetreatDecision, Stay, safest
from hexfleet.rulesets.frontier.play.steps.standing import FightOn
from hexfleet.rulesets.frontier.play.view import FrontierView
from hexfleet.rulesets.frontier.ships.odds.rounds import DicePool, round_chances
from hexfleet.rulesets.frontier.ships.pieces import remove

# With this chance of winning, it does not look at the battle again.
FOREGONE = 0.9
# More than any fleet.
_CAPITAL = 1e5


class BattleTactics:
    def __init__(self, kit: Kit, view: FrontierView, attacking: bool, retreat_below: float) -> None:
        self.kit, self.world, self.attacking = kit, view.world, attacking
        world = view.world
        self.battle, self.powers = current_battle(world), powers_of(kit.combat)
        # Indexed by `attacking`.
        self.forces = both_sides(kit, world)[::-1]
        self.yellow = [bool(world.psi and holders(kit, world, self.battle.system, f, "yellow")) for f in self.forces]
        self.at_capital = holds_capital(kit, self.forces[False])
        # A Capital has one defence, which the odds count on too: the default line-ups and losses.
        self.guards_capital = self.at_capital and not attacking
        # A Capital is worth a long shot, and ships are worth little near the turn limit.
        self.retreat_below = retreat_below * thrift(kit, view.turn) * (0.5 if self.at_capital else 1)
        if self.guards_capital or worth_any_odds(kit, world, str(view.seat), self.battle.system, attacking):
            self.retreat_below = 0.0

    def _sides(self) -> tuple[Power, Power]:
        ready = unspent(self.world, self.battle.system, self.forces[True])
        return self.powers.of(ready, True, self.yellow[True]), self.powers.of(
            self.forces[False], False, self.yellow[False]
        )

    def winning_chance(self) -> float:
        taken = chance(*self._sides())
        return taken if self.attacking else 1 - taken

    def answer(self, decision: DeployDecision | LossDecision | RetreatDecision) -> Action:
        """The captain's way: the default line-ups, a round at a time while the battle is in doubt."""
        if isinstance(decision, RetreatDecision) and isinstance(leaving := self.retreat(decision), Retreat):
            return leaving
        if self.attacking and self.battle.defender_deploys_first:
            return self.by_hand(decision)
        return FightOn("round" if self.retreat_below and self.winning_chance() < FOREGONE else "battle")

    def by_hand(self, decision: DeployDecision | LossDecision | RetreatDecision) -> Action:
        if isinstance(decision, DeployDecision):
            return self.deploy(decision)
        return self.lose(decision) if isinstance(decision, LossDecision) else self.retreat(decision)

    def wants_the_last_word(self) -> bool:
        """With the White weapon. An attack that will hardly need undoing does better to see each line-up first."""
        defenders = self.forces[False]
        has_a_choice = len(defenders) > 1 and sum(defenders.values()) > self.kit.combat.slots[0]
        return has_a_choice and self.winning_chance() > FOREGONE

    def _price(self, key: str, attacking: bool) -> float:
        """The cost of losing a piece: partly its power here and now, and partly its worth afterwards."""
        piece = self.kit.pieces[key]
        if piece.unit == "capital":
            return _CAPITAL
        now = self.powers.piece(key, attacking)
        if self.at_capital and not attacking:
            return now + 0.2 * self.powers.worth[key]
        return 0.3 * now + self.powers.worth[key] + bool(piece.berths) + 0.2

    def _dice(self, line_up: list[str], against: list[str], attacking: bool) -> DicePool:
        combat, force = self.kit.combat, self.forces[attacking]
        helped, starred = combat.default_helped(line_up, force, attacking), combat.starred(against)
        yellow = self.yellow[attacking]
        dice = combat.dice(line_up, helped, force, attacking=attacking, yellow=yellow, against_starred=starred)
        return tuple(sorted(dice))

    def _exchange(self, own: list[str], theirs: list[str]) -> float:
        """What a round with these line-ups is expected to destroy, for each unit of worth that it costs."""
        combat, side = self.kit.combat, self.attacking
        attack, defence = (own, theirs) if side else (theirs, own)
        dice = self._dice(attack, defence, True), self._dice(defence, attack, False)
        chances = round_chances(*dice, combat.pairs, combat.margin)
        costs = self._first_losses(own, side)
        # Against a Capital, what counts is to break through.
        gains = [min(price, 20) for price in self._first_losses(theirs, not side)]
        gained = lost = 0.0
        for wins, likelihood in enumerate(chances if side else chances[::-1]):
            gained += likelihood * sum(gains[:wins])
            lost += likelihood * sum(costs[: len(chances) - 1 - wins])
        return gained / (lost + 1e-9)

    def _first_losses(self, line_up: list[str], attacking: bool) -> list[float]:
        if self.kit.combat.casualties_anywhere:
            line_up = [key for key, count in self.forces[attacking].items() for _ in range(min(count, 2))]
        return sorted(self._price(key, attacking) for key in line_up)

    def deploy(self, decision: DeployDecision) -> Action:
        combat, side, available = self.kit.combat, self.attacking, decision.available
        if self.guards_capital:
            return Deploy(default_line_up(self.kit, self.world, False))
        theirs = self.battle.side(not side).line_up
        if not theirs:
            theirs = default_line_up(self.kit, self.world, not side)
        strongest = combat.in_deploy_order(available, side)
        sheltered = sorted(strongest, key=lambda key: self.kit.pieces[key].unit == "flagship")
        cheapest = sorted(available, key=lambda key: self._price(key, side))
        line_ups = [combat.line_up_from(order, available, side) for order in (strongest, sheltered, cheapest)]
        # The best pieces, with a cheap one beside them to take the loss.
        for screen in cheapest[:2]:
            rest = dict(available)
            remove(rest, {screen: 1})
            best = [key for key in sheltered for _ in range(min(rest.get(key, 0), decision.places))]
            line_ups.append([*best[: decision.places - 1], screen])
        distinct = {tuple(sorted(line_up)): line_up for line_up in line_ups}
        return Deploy(max(distinct.values(), key=lambda own: self._exchange(own, theirs)))

    def lose(self, decision: LossDecision) -> Action:
        if self.guards_capital:
            return Lose(self.kit.combat.default_losses(decision.candidates, decision.count, False))
        pieces = [key for key, count in decision.candidates.items() for _ in range(min(count, decision.count))]
        return Lose(sorted(pieces, key=lambda key: self._price(key, self.attacking))[: decision.count])

    def retreat(self, decision: RetreatDecision) -> Action:
        if decision.forced or (self.winning_chance() < self.retreat_below and not self._trading_well()):
            return Retreat(safest(self.kit, self.world, decision.routes, self.battle.side(self.attacking).command))
        return Stay()

    def _trading_well(self) -> bool:
        """Whether a side that will lose the system still costs the enemy more than it loses."""
        attack, defence = self._sides()
        if not attack.pieces:
            return True
        attackers, defenders = (self.powers.worth_of(self.forces[side]) for side in (True, False))
        lost, killed = trade(attack, attackers, defence, defenders)
        return (killed if self.attacking else lost) > (lost if self.attacking else killed)
