"""Star Blazers fleet battles, as the engine, the server and the command line see them."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from hexfleet.authoring import (
    Blow,
    BotFactory,
    Document,
    Event,
    FleetRuleset,
    Gamble,
    GameCommands,
    HexBuilder,
    Incident,
    Page,
    Rules,
    Scenario,
    ShipState,
    State,
)
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.setup import Setup, read_setup
from hexfleet.rulesets.starblazers.model.terms import BlazerTerms
from hexfleet.rulesets.starblazers.model.world import World
from hexfleet.rulesets.starblazers.play.rules import StarBlazersRules
from hexfleet.rulesets.starblazers.play.view import BattleView
from hexfleet.rulesets.starblazers.ships.tables import FOLDER, printed_rules
from hexfleet.rulesets.starblazers.tools import outcome
from hexfleet.rulesets.starblazers.tools.review import StarBlazersReviewing


class StarBlazers(StarBlazersRules, StarBlazersReviewing, FleetRuleset[Kit, World, BattleView]):
    id = "starblazers"
    title = "Star Blazers fleet battles"
    summary = "Battleships, carriers and fortresses, with the game's own tables and our stand-in rules and ships."
    credit = (
        "The Star Blazers Fleet Battle System is by Keith A. Johannsen (Musashi Enterprises), and Star Blazers is a "
        "trademark of Voyager Entertainment."
    )
    folder = FOLDER
    order = 40
    bot_notes = {
        "ensign": "Closes head on, spreads its fire, and pays no heed to sterns.",
        "lieutenant": "Goes for your stern, but leaves its own open and does not foresee your move.",
    }
    ship_battles_a_minute = 600
    practice = {"skirmish": 3, "comet": 0.6, "fortress": 0.6}
    practice_rules = {"battle.turns": (None, None, None, 4, 6, 8)}
    pages = (
        Page(
            "shipyard", "Shipyard", "Enter and price your own ships and stations, make fleets, and print their sheets."
        ),
        Page("tables", "Table roller", "Look up or roll any table, for play with miniatures."),
    )

    def is_price(self, key: str) -> bool:
        return key.startswith("price.") or (key.startswith("craft.") and key.endswith(".price"))

    @cached_property
    def rules(self) -> Rules:
        return printed_rules()

    def read_setup(self, document: Document) -> tuple[Sequence[str], Setup]:
        setup = read_setup(document)
        return [side.seat for side in setup.sides], setup

    def terms(self, kit: Kit) -> BlazerTerms:
        return kit.terms

    def ships(self, kit: Kit, world: World, events: Sequence[Event]) -> Iterable[ShipState]:
        return outcome.ships(kit, world)

    def blows(self, kit: Kit, events: Sequence[Event]) -> Iterable[Blow]:
        return outcome.blows(events)

    def losses(self, kit: Kit, world: World, events: Sequence[Event]) -> Iterable[tuple[str, str, int]]:
        return [*super().losses(kit, world, events), *outcome.craft_lost(kit, world)]

    def incidents(self, kit: Kit, world: World, seat: str, events: Iterable[tuple[int, Event]]) -> Iterable[Incident]:
        return outcome.incidents(kit, world, seat, events)

    def scores(self, kit: Kit, state: State[World]) -> Mapping[str, float]:
        return kit.terms.scores(state.world)

    def features(self, kit: Kit, state: State[World]) -> Mapping[str, Mapping[str, float]]:
        from hexfleet.rulesets.starblazers.bots.features import features

        return features(kit, state.world, state.turn)

    # The rest are imported when they are asked for, so that listing the scenarios stays quick.

    def board(self, kit: Kit) -> object:
        from hexfleet.rulesets.starblazers.tools.board import board_of

        return board_of(kit)

    def gambles(self, kit: Kit, event: Event) -> Iterable[Gamble]:
        from hexfleet.rulesets.starblazers.tools.luck import gambles

        return gambles(kit, event)

    def bots(self) -> Mapping[str, BotFactory]:
        from hexfleet.rulesets.starblazers.bots.admiral import StarBlazersAdmiral
        from hexfleet.rulesets.starblazers.bots.captain import captain, ensign, lieutenant

        return {"ensign": ensign, "lieutenant": lieutenant, "captain": captain, "admiral": StarBlazersAdmiral}

    def varied(self, scenario: Scenario, rng: random.Random) -> Scenario:
        from hexfleet.rulesets.starblazers.tools.practice import with_other_terms

        return with_other_terms(super().varied(scenario, rng), rng)

    def queries(self) -> Mapping[str, Callable[[Kit, BattleView, object], object]]:
        from hexfleet.rulesets.starblazers.tools.queries import QUERIES

        return QUERIES

    def commands(self) -> GameCommands:
        from hexfleet.rulesets.starblazers.tools.odds_command import odds

        return {"odds": odds}

    def tools(self) -> Mapping[str, Callable[[object], object]]:
        from hexfleet.authoring import roller_tools

        return {**super().tools(), **roller_tools(self)}

    def builder(self) -> HexBuilder:
        from hexfleet.rulesets.starblazers.tools.builder import StarBlazersBuilder
        from hexfleet.rulesets.starblazers.tools.ship_type import BlazerShips

        return StarBlazersBuilder(self, BlazerShips())

    def manual_tables(self, rules: Rules) -> Mapping[str, Sequence[Sequence[object]]]:
        from hexfleet.rulesets.starblazers.tools.manual_tables import manual_tables

        return manual_tables(self, rules)


STARBLAZERS = StarBlazers()
