"""The rules of the campaign, as the engine plays them."""

import random
from collections.abc import Sequence

from hexfleet.authoring import GameRules, Narration, Rules, Scenario, Step, setup_of
from hexfleet.rulesets.campaign.model.actions import ACTIONS
from hexfleet.rulesets.campaign.model.events import EVENTS, News
from hexfleet.rulesets.campaign.model.kit import CampaignTable, Kit
from hexfleet.rulesets.campaign.model.setup import Setup
from hexfleet.rulesets.campaign.model.victory import ENDINGS
from hexfleet.rulesets.campaign.model.world import World
from hexfleet.rulesets.campaign.play.digest import CampaignDigest
from hexfleet.rulesets.campaign.play.narration import narrate
from hexfleet.rulesets.campaign.play.opening import opening
from hexfleet.rulesets.campaign.play.seat_export import without_unmet_designs
from hexfleet.rulesets.campaign.play.sequence import STEPS, BeginTurn, stack_in
from hexfleet.rulesets.campaign.play.view import CampaignView, guess_world, view_of


class CampaignRules(GameRules[Kit, World, CampaignView]):
    revision = 1
    has_secrets = True
    digest = CampaignDigest
    world_type = World
    steps = STEPS
    actions = ACTIONS
    events = EVENTS
    endings = ENDINGS

    def kit(self, scenario: Scenario, rules: Rules) -> Kit:
        return Kit(setup_of(scenario, Setup), rules)

    def start(self, kit: Kit) -> tuple[World, Sequence[Step]]:
        return opening(kit), [BeginTurn()]

    def view(self, table: CampaignTable, seat: str | None) -> CampaignView:
        return view_of(table, seat)

    def sample(self, kit: Kit, view: CampaignView, rng: random.Random) -> tuple[World, list[Step]]:
        return guess_world(kit, view), [] if view.result else stack_in(view.phase)

    def scenario_seen(self, scenario: Scenario, kit: Kit, view: CampaignView) -> Scenario:
        return without_unmet_designs(scenario, kit, view)

    def narrate(self, kit: Kit, event: News) -> Narration:
        return narrate(kit, event)

    def referees(self, kit: Kit) -> Sequence[str]:
        return [kit.moderator] if kit.moderator else []

    def eliminated(self, world: World) -> Sequence[str]:
        return list(world.fallen)


CAMPAIGN_RULES = CampaignRules()
