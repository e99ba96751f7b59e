"""The rules of Frontier Space War, as the engine plays them."""

import random
from collections.abc import Sequence

from hexfleet.authoring import Event, GameRules, Narration, Rules, Scenario, Step, setup_of
from hexfleet.rulesets.frontier.model import setup
from hexfleet.rulesets.frontier.model.kit import Kit
from hexfleet.rulesets.frontier.model.world import FrontierTable, World
from hexfleet.rulesets.frontier.play import stored_types
from hexfleet.rulesets.frontier.play.digest import FrontierDigest
from hexfleet.rulesets.frontier.play.narration import narrate
from hexfleet.rulesets.frontier.play.steps.opening import ChooseAlly, PlaceShips, opening_world
from hexfleet.rulesets.frontier.play.steps.turn import NextTurn
from hexfleet.rulesets.frontier.play.view import FrontierView, make_view


class FrontierRules(GameRules[Kit, World, FrontierView, Event]):
    revision = 2
    has_secrets = False
    digest = FrontierDigest
    world_type = World
    steps = stored_types.STEPS
    actions = stored_types.ACTIONS
    events = stored_types.EVENTS
    endings = {
        "conquest": "no rival had a Capital left",
        "objectives": "every objective was held",
        "income": "the winning income was reached",
        "turn-limit": "the turn limit was reached, and incomes were compared",
    }

    def kit(self, scenario: Scenario, rules: Rules) -> Kit:
        return Kit(setup_of(scenario, setup.Setup), rules)

    def start(self, kit: Kit) -> tuple[World, Sequence[Step]]:
        ally = [ChooseAlly()] if kit.setup.choose_ally else []
        return opening_world(kit), [*ally, *(PlaceShips(player.name) for player in kit.setup.seats), NextTurn()]

    def view(self, table: FrontierTable, seat: str | None) -> FrontierView:
        return make_view(table)

    def sample(self, kit: Kit, view: FrontierView, rng: random.Random) -> tuple[World, list[Step]]:
        return view.world, view.steps

    def narrate(self, kit: Kit, event: Event) -> Narration:
        return narrate(kit, event)

    def eliminated(self, world: World) -> Sequence[str]:
        standing = world.standing_seats()
        return [seat for seat in dict.fromkeys(world.seats) if seat and seat not in standing]


FRONTIER_RULES = FrontierRules()
