"""Star Fleet Battles, as the engine, the server and the command line see it."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from hexfleet.authoring import (
    Blow,
    BotFactory,
    Document,
    Event,
    FleetRuleset,
    Force,
    Gamble,
    GameCommands,
    HexBuilder,
    Incident,
    Page,
    PriceSubject,
    Rule,
    Rules,
    Scenario,
    ShipState,
    State,
    Trials,
    Workshop,
    is_invented,
    setup_of,
    with_setup,
)
from hexfleet.rulesets.sfb.bots import practice as practising
from hexfleet.rulesets.sfb.bots.admiral.factory import admiral
from hexfleet.rulesets.sfb.bots.captain.bot import captain
from hexfleet.rulesets.sfb.bots.features import Measure
from hexfleet.rulesets.sfb.bots.lower_rungs import ensign, lieutenant
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.setup import Setup
from hexfleet.rulesets.sfb.model.state import World
from hexfleet.rulesets.sfb.model.terms import Victory
from hexfleet.rulesets.sfb.play.module import ManualTables, Query
from hexfleet.rulesets.sfb.play.rules import SfbRules
from hexfleet.rulesets.sfb.play.scenario_rules import current_scores
from hexfleet.rulesets.sfb.play.view import BattleView
from hexfleet.rulesets.sfb.tools import outcome, queries, sheets
from hexfleet.rulesets.sfb.tools.manual_tables import manual_tables
from hexfleet.rulesets.sfb.tools.review import SfbReviewing
from hexfleet.rulesets.sfb.tools.rule_values import printed_values
from hexfleet.rulesets.sfb.tools.scenario_file import customised, read_setup
from hexfleet.rulesets.sfb.variants.modules import MODULES, applies, bringing_ships, offered


class StarFleetBattles(SfbRules, SfbReviewing, FleetRuleset[Kit, World, BattleView]):
    id = "sfb"
    title = "Star Fleet Battles"
    summary = (
        "Starship duels in 32 impulses a turn: allocate your energy, plot your pass, and choose the moment to fire."
    )
    credit = (
        "Star Fleet Battles was designed by Stephen V. Cole and is published by Amarillo Design Bureau. "
        "This version is unofficial, and its ships are Hexfleet's own."
    )
    folder = Path(__file__).parent
    order = 30
    pages = (
        Page("shipyard", "Shipyard", "Enter your own ships from their sheets, make fleets, and take them to battle."),
        Page("damage", "Damage allocation", "Allocate volleys on a ship's sheet, for play at a real table."),
    )
    priced_kinds = ("weapon",)
    ship_battles_a_minute = 200
    practice = practising.PRACTICE
    practice_rules = {"game.turn_limit": practising.TURN_LIMITS}
    bot_notes = {
        "ensign": "Charges head on, fires too soon, spreads its fire and forgets to reinforce its shields.",
        "lieutenant": "Jams, steers and waits for its shot, but is rash, keeps one pace and forgets the rarer systems.",
    }

    @cached_property
    def rules(self) -> Rules:
        return printed_values()

    def read_setup(self, document: Document) -> tuple[Sequence[str], Setup]:
        return self.read_setup_with(document, {})

    def read_setup_with(self, document: Document, invented: Mapping[str, Any]) -> tuple[Sequence[str], Setup]:
        setup = read_setup(document, self.rules.override(invented) if invented else self.rules)
        return [side.seat for side in setup.sides], setup

    def customise(self, scenario: Scenario, extras: Mapping[str, Any]) -> Scenario:
        own = {key: value for key, value in extras.items() if key != "fleets"}
        scenario = with_setup(scenario, customised(setup_of(scenario, Setup), own, self._with_inventions_of(scenario)))
        return super().customise(scenario, {key: extras[key] for key in extras.keys() - own.keys()})

    def _with_inventions_of(self, scenario: Scenario) -> Rules:
        invented = any(map(is_invented, scenario.rule_keys()))
        return (
            self.rules.override({each.key: each for each in self.rules_for(scenario).all_inventions})
            if invented
            else self.rules
        )

    def options(self, scenario: Scenario) -> list[Rule]:
        extras = scenario.setup.get("extra", {}).items()
        settled = {key for name, extra in extras for key in MODULES[name].settled_options(extra)}
        rules = (rule for rule in super().options(scenario) if rule.key not in settled)
        return [rule for rule in rules if offered(rule.key, scenario.setup["modules"])]

    def incidents(self, kit: Kit, world: World, seat: str, events: Iterable[tuple[int, Event]]) -> Iterable[Incident]:
        from hexfleet.rulesets.sfb.tools.incidents import incidents

        return incidents(kit, world, seat, events)

    def board(self, kit: Kit) -> object:
        return sheets.board(kit)

    def forces(self, kit: Kit) -> Sequence[Force]:
        if module := bringing_ships(kit.setup.modules):
            return module.forces(kit)
        return [Force.of(seat, kit.victory.prices(seat)) for seat in kit.seats]

    def gambles(self, kit: Kit, event: Event) -> Iterable[Gamble]:
        from hexfleet.rulesets.sfb.tools.luck import gambles

        return gambles(event)

    def terms(self, kit: Kit) -> Victory:
        return kit.victory

    def ships(self, kit: Kit, world: World, events: Sequence[Event]) -> Iterable[ShipState]:
        return outcome.ships(kit, world, events)

    def blows(self, kit: Kit, events: Sequence[Event]) -> Iterable[Blow]:
        return outcome.blows(events)

    def losses(self, kit: Kit, world: World, events: Sequence[Event]) -> Iterable[tuple[str, str, int]]:
        return outcome.losses(kit, world, events)

    def trials(self, subject: PriceSubject, rules: Rules) -> Trials[Kit]:
        from hexfleet.rulesets.sfb.tools.trials import WeaponTrials

        return WeaponTrials(self, subject, rules)

    def applies(self, scenario: Scenario, key: str) -> bool:
        return applies(key, scenario.setup["modules"])

    def bots(self) -> Mapping[str, BotFactory]:
        return {"ensign": ensign, "lieutenant": lieutenant, "captain": captain, "admiral": partial(admiral, self)}

    def scores(self, kit: Kit, state: State[World]) -> Mapping[str, float]:
        return current_scores(kit, state.world)

    def features(self, kit: Kit, state: State[World]) -> Mapping[str, Mapping[str, float]]:
        return kit.extension(Measure).features(kit, state.world)

    def varied(self, scenario: Scenario, rng: random.Random) -> Scenario:
        setup = setup_of(scenario, Setup)
        if swaps := practising.other_ships(setup, rng):
            setup = customised(setup, {"ships": swaps}, self.rules)
        return with_setup(scenario, practising.with_other_terms(setup, rng))

    def queries(self) -> Mapping[str, Query]:
        return queries.QUERIES | {name: ask for m in MODULES.values() for name, ask in m.queries.items()}

    def commands(self) -> GameCommands:
        from hexfleet.rulesets.sfb.tools.damage_command import damage
        from hexfleet.rulesets.sfb.tools.odds_command import odds_command

        return {"odds": odds_command(self), "damage": damage}

    def tools(self) -> Mapping[str, Callable[[object], object]]:
        from hexfleet.rulesets.sfb.tools.pages import tools

        return {**super().tools(), **tools(self)}

    def builder(self) -> HexBuilder:
        from hexfleet.rulesets.sfb.tools.builder import SfbBuilder
        from hexfleet.rulesets.sfb.tools.ship_type import SfbShips

        return SfbBuilder(self, SfbShips())

    def workshop(self) -> Workshop:
        from hexfleet.rulesets.sfb.tools.workshop import SfbWorkshop

        return SfbWorkshop()

    def manual_tables(self, rules: Rules) -> ManualTables:
        return manual_tables(rules)


SFB = StarFleetBattles(MODULES)
