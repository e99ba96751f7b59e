"""Choosing the pieces that fight in a round."""

from hexfleet.core.contract import Action, Decision, Pick, Step
from hexfleet.core.errors import IllegalActionError
from hexfleet.rulesets.frontier.battlefield import current_battle, engaged, unspent
from hexfleet.rulesets.frontier.pieces import Force, tally
from hexfleet.rulesets.frontier.steps.standing import FightOn, give_order, seat_to_ask
from hexfleet.rulesets.frontier.wording import piece_name, require_pieces
from hexfleet.rulesets.frontier.world import FrontierTable

RULE = "line-ups"


class Deploy(Action, tag="deploy"):
    # A key for each piece.
    line_up: list[str]
    # Those of them that roll a flagship's best of three. Left out, the best ships do.
    helped: list[str] | None = None


class DeployDecision(Decision, tag="deploy"):
    attacking: bool
    available: Force
    fewest: int
    places: int
    # Flagship -> the kind of Fighter that deploys beside it without taking a place, and how many.
    escorts: dict[str, tuple[str, int]]
    # How many ships may be given best of three, and the kinds that can take it.
    helps: int
    can_be_helped: list[str]

    def build(self, pick: Pick) -> Action:
        left = dict(self.available)
        line_up: list[str] = []
        for _ in range(self.places):
            options = [key for key, count in left.items() if count]
            if not options:
                break
            key = pick("deploy", options if len(line_up) < self.fewest else ["nothing more", *options])
            if key == "nothing more":
                break
            line_up.append(key)
            left[key] -= 1
        for flagship, (fighter, berths) in self.escorts.items():
            if flagship in line_up:
                line_up += [fighter] * pick("escorts", range(min(berths, left.get(fighter, 0)) + 1))
        if not self.helps:
            return Deploy(line_up)
        ships = [key for key in line_up if key in self.can_be_helped]
        helped: list[str] = []
        while ships and len(helped) < self.helps and (key := pick("best of three", ["no more", *ships])) != "no more":
            helped.append(ships.pop(ships.index(key)))
        return Deploy(line_up, helped)


class Deployment(Step, tag="deployment"):
    accepts = (Deploy, FightOn)
    rule = RULE
    attacking: bool

    def _available(self, table: FrontierTable) -> Force:
        force = engaged(table.kit, table.world, self.attacking)
        return unspent(table.world, current_battle(table.world).system, force) if self.attacking else force

    def _fewest(self, table: FrontierTable, available: Force) -> int:
        return 1 if self.attacking else min(table.kit.combat.slots[False], sum(available.values()))

    def run(self, table: FrontierTable) -> tuple[str, ...] | None:
        available, combat = self._available(table), table.kit.combat
        asked = seat_to_ask(table, current_battle(table.world).side(self.attacking).command)
        if asked:
            spare = sum(available.values()) > self._fewest(table, available)
            if spare and (self.attacking or len(available) > 1):
                return asked
        self._deploy(table, Deploy(combat.default_line_up(available, self.attacking)))
        return None

    def decision(self, table: FrontierTable, seat: str) -> DeployDecision:
        available, combat = self._available(table), table.kit.combat
        escorts = {key: (p.carries, p.berths) for key in available if (p := combat.pieces[key]).escorted and p.berths}
        helps = len(combat.best_of_three(engaged(table.kit, table.world, self.attacking)))
        able = [key for key in available if combat.can_be_helped(key, self.attacking)] if helps else []
        fewest, places = self._fewest(table, available), combat.slots[self.attacking]
        return DeployDecision(self.attacking, available, fewest, places, escorts, helps, able)

    def check(self, table: FrontierTable, seat: str, action: Deploy | FightOn) -> None:
        if isinstance(action, FightOn):
            return
        kit, combat, available = table.kit, table.kit.combat, self._available(table)
        role = "attacker" if self.attacking else "defender"
        chosen = tally(action.line_up)
        require_pieces(kit, chosen, available, "that can deploy", RULE)
        if len(action.line_up) < (fewest := self._fewest(table, available)):
            raise IllegalActionError(f"The {role} must deploy at least {fewest}.", RULE)
        places = combat.slots[self.attacking]
        if len(action.line_up) > places:
            beside = sum(min(berths, chosen.get(key, 0)) for key, berths in combat.escorts(action.line_up).items())
            if len(action.line_up) - beside > places:
                raise IllegalActionError(f"The {role} deploys at most {places}.", RULE)
        if action.helped:
            require_pieces(kit, tally(action.helped), chosen, "in the line-up", "flagships")
            if len(action.helped) > (helps := len(combat.best_of_three(engaged(kit, table.world, self.attacking)))):
                raise IllegalActionError(f"Your flagships here give best of three to {helps} other ships.", "flagships")
            for key in action.helped:
                if not combat.can_be_helped(key, self.attacking):
                    raise IllegalActionError(f"{piece_name(kit, key, 2)} cannot be given best of three.", "flagships")

    def apply(self, table: FrontierTable, seat: str, action: Deploy | FightOn) -> None:
        if isinstance(action, FightOn):
            give_order(table, seat, action)
        else:
            self._deploy(table, action)

    def _deploy(self, table: FrontierTable, action: Deploy) -> None:
        side = current_battle(table.world).side(self.attacking)
        side.line_up = list(action.line_up)
        if action.helped is None:
            force = engaged(table.kit, table.world, self.attacking)
            side.helped = table.kit.combat.default_helped(side.line_up, force, self.attacking)
        else:
            side.helped = list(action.helped)
        table.then()
