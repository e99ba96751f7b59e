"""Starmada X, as the engine, the server and the command line see it."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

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
    PriceSubject,
    Rules,
    Scenario,
    ShipState,
    State,
    Trials,
    Workshop,
)
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.model.setup import Setup, read_setup
from hexfleet.rulesets.starmada.model.terms import StarmadaTerms
from hexfleet.rulesets.starmada.model.world import World
from hexfleet.rulesets.starmada.play.rules import StarmadaRules
from hexfleet.rulesets.starmada.play.view import BattleView
from hexfleet.rulesets.starmada.ships.design.tables import book_rules
from hexfleet.rulesets.starmada.tools import outcome
from hexfleet.rulesets.starmada.tools.review import StarmadaReviewing


class Starmada(StarmadaRules, StarmadaReviewing, FleetRuleset[Kit, World, BattleView]):
    id = "starmada"
    title = "Starmada X"
    summary = "Design your own starships, then plot their moves in secret and fight them on a hex map."
    credit = (
        "Starmada is by Daniel Kast (Majestic Twelve Games), and Victory By Any Means by VBAM Games. "
        "The VBAM:SX fan rules build on the work of K.D. Ladage."
    )
    folder = Path(__file__).parent
    order = 20
    library_kinds = ("ships", "weapons", "fleets")
    bot_notes = {
        "ensign": "Closes head on, fires each gun at whatever is nearest, and forgets its Marines.",
        "lieutenant": "Minds its arcs and masses its fire, but expects you to sail straight on.",
        "captain": "Learns your habits, works round into your blind arcs, and plays to the clock.",
        "admiral": "Works out what a good player would plot in your place, and answers that.",
    }
    # The large battles take three times as long, and teach the fit no more.
    practice = {"carriers": 0.5, "raid": 0.7, "skirmish": 1.5}
    practice_rules = {"battle.turns": (None, None, None, 4, 6, 15)}
    priced_kinds = ("ability", "equipment")
    ship_battles_a_minute = 1600
    pages = (Page("shipyard", "Shipyard", "Design ships and fleets, swap forum cards, and print record sheets."),)

    @cached_property
    def rules(self) -> Rules:
        return book_rules()

    def read_setup(self, document: Document) -> tuple[Sequence[str], Setup]:
        setup = read_setup(document)
        return [side.seat for side in setup.sides], setup

    def terms(self, kit: Kit) -> StarmadaTerms:
        return kit.terms

    def ships(self, kit: Kit, world: World, events: Sequence[Event]) -> Iterable[ShipState]:
        return outcome.ships(kit, world, events)

    def blows(self, kit: Kit, events: Sequence[Event]) -> Iterable[Blow]:
        return outcome.blows(kit, events)

    def losses(self, kit: Kit, world: World, events: Sequence[Event]) -> Iterable[tuple[str, str, int]]:
        return [*super().losses(kit, world, events), *outcome.flights_lost(kit, events)]

    def incidents(self, kit: Kit, world: World, seat: str, events: Iterable[tuple[int, Event]]) -> Iterable[Incident]:
        return outcome.incidents(kit, seat, events)

    def unknown_rules(self, kit: Kit) -> Sequence[str]:
        fielded = {record.placed.design: record.design for record in kit.records.values()}
        return self.builder().ship_type.unknown_rules(list(fielded.values()), kit.rules)

    def is_price(self, key: str) -> bool:
        group, last = key.partition(".")[0], key.rpartition(".")[2]
        if group == "equipment":
            return last not in ("box", "level")
        return group in ("factor", "rating", "space", "tech", "limits", "vbam") or (group, last) == ("trait", "factor")

    def applies(self, scenario: Scenario, key: str) -> bool:
        return not key.startswith("vbam.")

    # The rest are imported when they are asked for, so that listing the scenarios stays quick.

    def board(self, kit: Kit) -> object:
        from hexfleet.rulesets.starmada.tools.board import board_of

        return board_of(kit)

    def gambles(self, kit: Kit, event: Event) -> Iterable[Gamble]:
        from hexfleet.rulesets.starmada.tools.luck import gambles

        return gambles(kit, event)

    def trials(self, subject: PriceSubject, rules: Rules) -> Trials[Kit]:
        from hexfleet.rulesets.starmada.tools.trials import AbilityTrials, EquipmentTrials

        return (AbilityTrials if subject.kind == "ability" else EquipmentTrials)(self, subject, rules)

    def trial_luck(self, kit: Kit, seat: str, events: Sequence[Event]) -> Mapping[str, float]:
        from hexfleet.rulesets.starmada.tools.trial_luck import trial_luck

        return trial_luck(kit, seat, events)

    def bots(self) -> Mapping[str, BotFactory]:
        from hexfleet.rulesets.starmada.bots.admiral import StarmadaAdmiral
        from hexfleet.rulesets.starmada.bots.captain import captain, ensign, lieutenant

        return {"ensign": ensign, "lieutenant": lieutenant, "captain": captain, "admiral": StarmadaAdmiral}

    def scores(self, kit: Kit, state: State[World]) -> Mapping[str, float]:
        return state.world.points

    def features(self, kit: Kit, state: State[World]) -> Mapping[str, Mapping[str, float]]:
        from hexfleet.rulesets.starmada.bots.features import features

        return features(kit, state)

    def varied(self, scenario: Scenario, rng: random.Random) -> Scenario:
        from hexfleet.rulesets.starmada.tools.practice import with_other_terms

        return with_other_terms(super().varied(scenario, rng), rng)

    def queries(self) -> Mapping[str, Callable[[Kit, BattleView, object], object]]:
        from hexfleet.rulesets.starmada.tools.queries import QUERIES

        return QUERIES

    def commands(self) -> GameCommands:
        from hexfleet.rulesets.starmada.tools.odds_command import odds

        return {"odds": odds}

    def tools(self) -> Mapping[str, Callable[[object], object]]:
        from hexfleet.rulesets.starmada.tools.shipyard_page import TOOLS

        return {**super().tools(), **TOOLS}

    def library_item(self, kind: str, body: object) -> tuple[str, object]:
        from hexfleet.rulesets.starmada.tools.library_items import library_item

        return library_item(kind, body)

    def builder(self) -> HexBuilder:
        from hexfleet.rulesets.starmada.tools.builder import StarmadaBuilder
        from hexfleet.rulesets.starmada.tools.ship_type import StarmadaShips

        return StarmadaBuilder(self, StarmadaShips())

    def workshop(self) -> Workshop:
        from hexfleet.rulesets.starmada.tools.workshop import StarmadaWorkshop

        return StarmadaWorkshop()

    def manual_tables(self, rules: Rules) -> Mapping[str, Sequence[Sequence[object]]]:
        from hexfleet.rulesets.starmada.tools.manual_tables import manual_tables

        return manual_tables(rules)


STARMADA = Starmada()
