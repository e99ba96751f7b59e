"""Choosing the pieces that fight in a round."""

from hexfleet.core.contract import Action, Decision, Pick, Step
from hexfleet.core.errors import IllegalActionError
from hexfleet.rulesets.frontier.battlefield import current_battle, current_side, engaged, unspent
from hexfleet.rulesets.frontier.pieces import Force, tally
from hexfleet.rulesets.frontier.steps.standing import FightOn, give_order, seat_to_ask
from hexfleet.rulesets.frontier.wording import piece_name, require_pieces
from hexfleet.rulesets.frontier.world import BattleSide, FrontierTable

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
        left = self.available.copy()
        line_up: list[str] = []
        while left and len(line_up) < self.places:
            key = pick("deploy", [*left] if len(line_up) < self.fewest else ["nothing more", *left])
            if key == "nothing more":
                break
            line_up.append(key)
            left[key] -= 1
            if not left[key]:
                del left[key]
        for flagship, (fighter, berths) in self.escorts.items():
            if flagship in line_up:
                line_up += [fighter] * pick("escorts", range(min(berths, left.get(fighter, 0)) + 1))
        if not self.helps:
            return Deploy(line_up)
        return Deploy(line_up, self._pick_helped(pick, line_up))

    def _pick_helped(self, pick: Pick, line_up: list[str]) -> list[str]:
        ships = [key for key in line_up if key in self.can_be_helped]
        helped: list[str] = []
        while ships and len(helped) < self.helps and (key := pick("best of three", ["no more", *ships])) != "no more":
            helped.append(ships.pop(ships.index(key)))
        return helped


class Deployment(Step, tag="deployment"):
    accepts = (Deploy, FightOn)
    rule = RULE
    attacking: bool

    def _available(self, table: FrontierTable) -> Force:
        force = engaged(table.kit, table.world, self.attacking)
        if self.attacking and table.world.spent:
            return unspent(table.world, current_battle(table.world).system, force)
        return force

    def _fewest(self, table: FrontierTable, available: Force) -> int:
        if self.attacking:
            return 1
        places, pieces = table.kit.combat.slots[False], sum(available.values())
        return places if places < pieces else pieces

    def run(self, table: FrontierTable) -> tuple[str, ...] | None:
        available = self._available(table)
        side = current_side(table.world, self.attacking)
        if len(available) > 1 or self.attacking:
            asked = seat_to_ask(table, side.command)
            if asked and sum(available.values()) > self._fewest(table, available):
                return asked
        self._deploy(table, side, table.kit.combat.default_line_up(available, self.attacking), None)
        return None

    def decision(self, table: FrontierTable, seat: str) -> DeployDecision:
        available, combat = self._available(table), table.kit.combat
        fewest, places = self._fewest(table, available), combat.slots[self.attacking]
        decision = DeployDecision(self.attacking, available, fewest, places, {}, 0, [])
        for key in available:
            if (piece := combat.pieces[key]).escorted and piece.berths:
                decision.escorts[key] = piece.carries, piece.berths
        if helps := self._helps(table):
            decision.helps = helps
            for key in available:
                if combat.can_be_helped(key, self.attacking):
                    decision.can_be_helped.append(key)
        return decision

    def _helps(self, table: FrontierTable) -> int:
        """To how many ships the side's flagships give best of three."""
        kit, world = table.kit, table.world
        force = world.forces[current_battle(world).system]
        if kit.combat.helpers.isdisjoint(force):
            return 0
        return len(kit.combat.best_of_three(engaged(kit, world, self.attacking)))

    def check(self, table: FrontierTable, seat: str, action: Deploy | FightOn) -> None:
        if not isinstance(action, Deploy):
            return
        kit, combat, available = table.kit, table.kit.combat, self._available(table)
        role = "attacker" if self.attacking else "defender"
        chosen = tally(action.line_up)
        require_pieces(kit, chosen, available, "that can deploy", RULE)
        if len(action.line_up) < (fewest := self._fewest(table, available)):
            raise IllegalActionError(f"The {role} must deploy at least {fewest}.", RULE)
        places = combat.slots[self.attacking]
        if len(action.line_up) > places:
            beside = 0
            for key, berths in combat.escorts(action.line_up).items():
                beside += min(berths, chosen.get(key, 0))
            if len(action.line_up) - beside > places:
                raise IllegalActionError(f"The {role} deploys at most {places}.", RULE)
        if action.helped:
            require_pieces(kit, tally(action.helped), chosen, "in the line-up", "flagships")
            if len(action.helped) > (helps := self._helps(table)):
                raise IllegalActionError(f"Your flagships here give best of three to {helps} other ships.", "flagships")
            for key in action.helped:
                if not combat.can_be_helped(key, self.attacking):
                    raise IllegalActionError(f"{piece_name(kit, key, 2)} cannot be given best of three.", "flagships")

    def apply(self, table: FrontierTable, seat: str, action: Deploy | FightOn) -> None:
        if isinstance(action, Deploy):
            self._deploy(table, current_side(table.world, self.attacking), action.line_up, action.helped)
        else:
            give_order(table, seat, action)

    def _deploy(self, table: FrontierTable, side: BattleSide, line_up: list[str], helped: list[str] | None) -> None:
        side.line_up = line_up.copy()
        if helped is not None:
            side.helped = helped.copy()
        elif self._helps(table):
            force = engaged(table.kit, table.world, self.attacking)
            side.helped = table.kit.combat.default_helped(line_up, force, self.attacking)
        elif side.helped:
            side.helped = []
        table.then()
