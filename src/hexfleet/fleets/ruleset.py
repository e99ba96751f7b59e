"""A game of ships. It gives its ship type, its terms and the state of its ships, and gets the rest from here."""

import random
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from hexfleet.editing.drafts import document_of
from hexfleet.engine.contract import Event, KitT, ViewT, WorldT
from hexfleet.engine.parts.set_up import Force
from hexfleet.engine.ruleset import Ruleset
from hexfleet.fleets.builder import HexBuilder
from hexfleet.fleets.damage import checked_damage, damage_in_words
from hexfleet.fleets.deployment import FleetShip, deploy, deploy_with_inventions
from hexfleet.fleets.encounter import Encounter
from hexfleet.fleets.outcome import SURVIVING, Blow, ShipOutcome, ShipState, outcomes
from hexfleet.fleets.pricing.trials import PriceSubject, Trials
from hexfleet.fleets.saved_fleets import FLEETS, fleet_item
from hexfleet.fleets.ship_type import SHIPS, ShipClass
from hexfleet.fleets.shipyard import Shipyard
from hexfleet.fleets.terms import Stake, Terms
from hexfleet.fleets.variety import other_fleets
from hexfleet.formats.documents import Document
from hexfleet.rules.inventions import inventions_among
from hexfleet.rules.scenario import MAX_TITLE, SCENARIO_FORMAT, SCENARIO_VERSION, Scenario, with_setup
from hexfleet.rules.values import Rules
from hexfleet.support.errors import InputError, unknown
from hexfleet.support.text import counted_list


class FleetRuleset(Ruleset[KitT, WorldT, ViewT]):
    """The base of a game of ships.

    Its set-up must have `sides`, each with a `seat` and `ships`. Each ship has a `name`, a `design` and any `damage`.
    """

    library_kinds: ClassVar[Sequence[str]] = (SHIPS, FLEETS)
    # What `trials` can price. Every game of ships can also price a ship.
    priced_kinds: ClassVar[Sequence[str]] = ()
    # About how many of the battles that price a ship two cores play in a minute.
    ship_battles_a_minute: ClassVar[int] = 400

    @abstractmethod
    def builder(self) -> HexBuilder: ...

    @abstractmethod
    def terms(self, kit: KitT) -> Terms[Stake]: ...

    @abstractmethod
    def ships(self, kit: KitT, world: WorldT, events: Sequence[Event]) -> Iterable[ShipState]:
        """Each of the scenario's ships after these events, in the scenario's order."""

    def blows(self, kit: KitT, events: Sequence[Event]) -> Iterable[Blow]:
        return ()

    def trials(self, subject: PriceSubject, rules: Rules) -> Trials[KitT]:
        """The battles that price a subject of one of the `priced_kinds`."""
        raise NotImplementedError

    def trial_luck(self, kit: KitT, seat: str, events: Sequence[Event]) -> Mapping[str, float]:
        """As `TrialScore.luck`, for the battles that price a ship. If it is empty, `gambles` gives the luck."""
        return {}

    def outcome(self, kit: KitT, world: WorldT, events: Sequence[Event]) -> list[ShipOutcome]:
        return outcomes(self.ships(kit, world, events), self.blows(kit, events))

    def forces(self, kit: KitT) -> Sequence[Force]:
        terms = self.terms(kit)
        return [Force.of(seat, ((s.design, s.price) for s in terms.ships_of(seat))) for seat in terms.head_starts]

    def starting_damage(self, kit: KitT) -> Sequence[str]:
        if not any(stake.damage for stake in self.terms(kit).stakes.values()):
            return ()
        return [
            f"{stake.name} ({stake.seat}) starts damaged. It has lost: {damage_in_words(lost, boxes)}."
            for _, stake, _, boxes, _ in self.ships(kit, self.start(kit)[0], ())
            if (lost := checked_damage(stake.name, stake.damage, boxes))
        ]

    def losses(self, kit: KitT, world: WorldT, events: Sequence[Event]) -> Iterable[tuple[str, str, int]]:
        lost = (ship.stake for ship in self.ships(kit, world, events) if ship.fate not in SURVIVING)
        return [(stake.seat, stake.design, 1) for stake in lost]

    def holdings(self, kit: KitT, world: WorldT) -> Mapping[str, Mapping[str, float]]:
        left = dict.fromkeys(self.terms(kit).seats, 0)
        for ship in self.ships(kit, world, ()):
            left[ship.stake.seat] = left.get(ship.stake.seat, 0) + (ship.fate in SURVIVING)
        return {seat: {"ships left": count} for seat, count in left.items()}

    def tools(self) -> Mapping[str, Callable[[object], object]]:
        return Shipyard(self, self.builder()).tools()

    def customise(self, scenario: Scenario, extras: Mapping[str, Any]) -> Scenario:
        """`fleets` maps a seat to the fleet that replaces its ships."""
        for key in extras.keys() - {FLEETS}:
            raise InputError(unknown("extra", key, [FLEETS]))
        fleets = Shipyard(self, self.builder()).chosen_fleets(scenario, extras[FLEETS]) if extras else {}
        return self.with_fleets(scenario, self.rules_for(scenario), fleets) if fleets else scenario

    def library_item(self, kind: str, body: object) -> tuple[str, object]:
        if kind == FLEETS:
            return fleet_item(self.id, body)
        if kind != SHIPS:
            return super().library_item(kind, body)
        return self.builder().ship_type.library_item(body, self.rules)

    def read_scenario(self, document: Document, name: str) -> Scenario:
        scenario = super().read_scenario(document, name)
        self._check_damage(scenario, None, document)
        return scenario

    def _check_damage(self, scenario: Scenario, rules: Rules | None, document: Document) -> None:
        """Refuse damage that a design cannot have, and respell the rest."""
        ships = [ship for side in scenario.setup["sides"] for ship in side["ships"]]
        if damaged := [ship for ship in ships if ship.get("damage")]:
            builder, rules = self.builder(), rules or self.rules_for(scenario)
            classes = builder.classes(draft := builder.write(scenario), rules)
            boxes = {name: builder.boxes(classes[name], draft, rules) for name in {ship["design"] for ship in damaged}}
            for ship in damaged:
                try:
                    ship["damage"] = checked_damage(ship["name"], ship["damage"], boxes[ship["design"]])
                except InputError as error:
                    raise document.error(str(error), ship["name"]) from None

    def fleets(self, scenario: Scenario, rules: Rules) -> dict[str, list[FleetShip]]:
        """The ships that each seat starts with."""
        builder = self.builder()
        draft = builder.write(scenario)
        classes = builder.classes(draft, rules)
        return {
            side.seat: [FleetShip(classes[s.design].designs, s.name, s.damage, s.experience) for s in side.ships]
            for side in builder.sides(draft)
        }

    def with_fleets(self, scenario: Scenario, rules: Rules, fleets: Mapping[str, Sequence[FleetShip]]) -> Scenario:
        """The scenario with these ships in place of their seats' own."""
        builder = self.builder()
        draft = builder.write(scenario)
        deploy(builder, draft, fleets, rules)
        with document_of(draft) as document:
            scenario = with_setup(scenario, self.read_setup(document)[1])
            self._check_damage(scenario, rules, document)
        return scenario

    def varied(self, scenario: Scenario, rng: random.Random) -> Scenario:
        """Two times in three, with fleets drawn from the game's own designs."""
        if rng.random() < 1 / 3:
            return scenario
        builder, rules = self.builder(), self.rules_for(scenario)
        classes = builder.classes(draft := builder.write(scenario), rules)
        fleets = {side.seat: [classes[ship.design] for ship in side.ships] for side in builder.sides(draft)}
        return self.with_fleets(scenario, rules, other_fleets(fleets, self._stock, rng))

    @cached_property
    def _stock(self) -> list[ShipClass]:
        ships = self.builder().ship_type
        return [each for each in ships.classes(ships.stock(), self.rules) if not each.fault]

    def encounter(
        self, fleets: Mapping[str, Sequence[FleetShip]], terms: Encounter, rules: Rules | None = None
    ) -> Scenario:
        """A battle of two forces, each with its flagship first. Its winner holds the field, and the other withdraws.

        It carries the inventions of `rules`, which the ships may have."""
        builder = self.builder()
        if len(fleets) != 2:
            raise InputError(f"An encounter has two sides, not {len(fleets)}.")
        if terms.surprised and terms.surprised not in fleets:
            raise InputError(unknown("seat to be surprised", terms.surprised, fleets))
        for seat, fleet in fleets.items():
            if not 1 <= len(fleet) <= builder.most_ships:
                raise InputError(f"A side has from 1 to {builder.most_ships} ships, and {seat} has {len(fleet)}.")
        draft = builder.encounter(terms, {seat: len(fleet) for seat, fleet in fleets.items()})
        deploy_with_inventions(builder, draft, fleets, self.rules, inventions_among(rules or {}))
        draft |= {"format": SCENARIO_FORMAT, "version": SCENARIO_VERSION}
        draft |= {"title": terms.title[:MAX_TITLE], "summary": terms.summary}
        draft["encounter"] = {"short_of_expendables": list(terms.short_of_expendables)}
        with document_of(draft) as document:
            return self.read_scenario(document, "encounter")

    def with_fleet(self, scenario: Scenario, rules: Rules, seat: str, text: str, filename: str) -> Scenario:
        builder = self.builder()
        ships = builder.ship_type
        if filename:
            listed = ships.read_fleet(text, filename, rules)
        else:
            known = {each.name: each for each in ships.classes(ships.stock(), rules)}
            known |= builder.classes(builder.write(scenario), rules)
            counts = counted_list(text, "design", {name: name for name in known}, builder.most_ships)
            listed = [(known[name], count) for name, count in counts.items()]
        fleet = [ship for each, count in listed for ship in [FleetShip(each.designs)] * count]
        return self.with_fleets(scenario, rules, {seat: fleet})


AnyFleetRuleset = FleetRuleset[Any, Any, Any]
