"""The campaign, as the engine, the server and the command line see it."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from hexfleet.authoring import (
    BotFactory,
    Builder,
    Document,
    Event,
    Features,
    Force,
    Gamble,
    GameCommands,
    Incident,
    Report,
    Rules,
    Ruleset,
    Scenario,
    State,
    with_house_rules,
)
from hexfleet.rulesets.campaign.model.actions import METHODS
from hexfleet.rulesets.campaign.model.events import Fought
from hexfleet.rulesets.campaign.model.kit import Kit
from hexfleet.rulesets.campaign.model.setup import Setup, read_setup
from hexfleet.rulesets.campaign.model.world import World
from hexfleet.rulesets.campaign.play.rules import CampaignRules
from hexfleet.rulesets.campaign.play.view import CampaignView
from hexfleet.rulesets.campaign.tools.review import CampaignReviewing


class Campaign(CampaignRules, CampaignReviewing, Ruleset[Kit, World, CampaignView]):
    id = "campaign"
    title = "The Campaign"
    summary = "Rule an empire on a star map, with secret orders, and fight its battles in any of the hex games."
    credit = "Hexfleet's own campaign, in the manner of Victory By Any Means by VBAM Games."
    folder = Path(__file__).parent
    order = 50
    is_campaign = True
    bot_notes = {
        "ensign": "Forgets trade, leaves money unspent, and shies from fights that it could win.",
        "lieutenant": "Runs its empire well, but overrates your fleets and sends every cripple home alone.",
        "admiral": "Guesses at the fleets that it cannot see, and tries its moves two turns ahead.",
    }
    practice = {"border-war": 2, "four-empires": 0.3}
    practice_rules = {
        "battles.method": ("quick",),
        "battles.briefing_samples": (8,),
        "turn_limit": (None, None, 12, 20),
        "victory.output_share": (None, None, None, 0, 70),
    }

    def read_setup(self, document: Document) -> tuple[Sequence[str], Setup]:
        setup = read_setup(document)
        return setup.seats, setup

    def forces(self, kit: Kit) -> Sequence[Force]:
        return [
            Force.of(seat, ((kind.name, kind.full_price) for kind, _ in units))
            for seat, units in kit.starting_units.items()
        ]

    def unknown_rules(self, kit: Kit) -> Sequence[str]:
        return [text for navy in kit.hulls.values() for hull in navy.values() for text in hull.unknown_rules()]

    def sub_game_rules(self, scenario: Scenario) -> Mapping[str, Mapping[str, Any]]:
        values = scenario.setup.get("battle_rules")
        return {scenario.setup["battle_system"]: values} if values else {}

    def totals(self, kit: Kit, world: World, events: Sequence[Event]) -> Mapping[str, Mapping[str, int]]:
        methods = [event.method for event in events if isinstance(event, Fought)]
        return {"battles": {method: methods.count(method) for method in METHODS}}

    # The rest are imported when they are asked for, so that listing the scenarios stays quick.

    def board(self, kit: Kit) -> object:
        from hexfleet.rulesets.campaign.tools.board import board_of

        return board_of(kit)

    def customise(self, scenario: Scenario, extras: Mapping[str, Any]) -> Scenario:
        from hexfleet.rulesets.campaign.tools.customise import customise

        return customise(scenario, self.rules_for(scenario), extras) if extras else scenario

    def incidents(self, kit: Kit, world: World, seat: str, events: Iterable[tuple[int, Event]]) -> Iterable[Incident]:
        from hexfleet.rulesets.campaign.tools.incidents import incidents

        return incidents(seat, events)

    def builder(self) -> Builder:
        from hexfleet.rulesets.campaign.tools.builder import CampaignBuilder

        return CampaignBuilder(self)

    def gambles(self, kit: Kit, event: Event) -> Iterable[Gamble]:
        from hexfleet.rulesets.campaign.tools.history import gambles

        return gambles(kit, event)

    def losses(self, kit: Kit, world: World, events: Sequence[Event]) -> Iterable[tuple[str, str, int]]:
        from hexfleet.rulesets.campaign.tools.history import losses

        return losses(events)

    def bots(self) -> Mapping[str, BotFactory]:
        from hexfleet.rulesets.campaign.bots.admiral import CampaignAdmiral
        from hexfleet.rulesets.campaign.bots.captain import Captain
        from hexfleet.rulesets.campaign.bots.weights import ENSIGN, LIEUTENANT

        return {
            "ensign": partial(Captain, habits=ENSIGN),
            "lieutenant": partial(Captain, habits=LIEUTENANT),
            "captain": Captain,
            "admiral": CampaignAdmiral,
        }

    def scores(self, kit: Kit, state: State[World]) -> Mapping[str, float]:
        return state.world.standings or dict.fromkeys(kit.empires, 0)

    def features(self, kit: Kit, state: State[World]) -> Features:
        from hexfleet.rulesets.campaign.bots.features import features

        return features(kit, state.world, state.turn)

    def varied(self, scenario: Scenario, rng: random.Random) -> Scenario:
        from hexfleet.rulesets.campaign.tools.practice import generated

        return generated(scenario, rng) if rng.random() < 0.4 else scenario

    def likely_state(self, kit: Kit, view: CampaignView, rng: random.Random) -> State[World]:
        from hexfleet.rulesets.campaign.bots.guesses import likely_game

        return likely_game(kit, kit, view, rng).state

    def queries(self) -> Mapping[str, Callable[[Kit, CampaignView, Any], Any]]:
        from hexfleet.rulesets.campaign.tools.queries import QUERIES

        return QUERIES

    def commands(self) -> GameCommands:
        return {"odds": odds}

    def manual_tables(self, rules: Rules) -> Mapping[str, Sequence[Sequence[object]]]:
        from hexfleet.rulesets.campaign.tools.manual_tables import manual_tables

        return manual_tables(rules)


CAMPAIGN = Campaign()


def odds(
    *,
    attack: str,
    defend: str,
    system: str = "starmada",
    kind: str = "",
    sneak_attack: bool = False,
    to_the_last: bool = False,
    rules: str | None = None,
) -> Report:
    """The chances of an encounter by quick combat. They are sampled.

    Args:
        attack: Stock ships, such as "2 Kestrel, Vigil".
        defend: Stock ships, such as "Maul".
        system: The battle system whose ships they are: starmada, sfb or starblazers.
        kind: interception, defensive or pursuit. It is defensive if the defender has a base, or else an interception.
        sneak_attack: The defender is attacked with no declaration of war.
        to_the_last: Neither side leaves when it is outmatched.
        rules: A house-rules file for the campaign.
    """
    from hexfleet.rulesets.campaign.tools.odds_command import odds_report

    in_force = with_house_rules(CAMPAIGN.rules, CAMPAIGN.id, rules)
    return odds_report(in_force, attack, defend, system, kind, sneak=sneak_attack, last=to_the_last)
