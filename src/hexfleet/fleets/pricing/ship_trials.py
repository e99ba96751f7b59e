"""The battles that price a ship: some of it and a stock consort, against stock fleets at their listed points."""

import math
import random
from collections.abc import Iterable, Sequence
from statistics import median
from typing import Any

from hexfleet.engine.contract import Event
from hexfleet.fleets.deployment import FleetShip
from hexfleet.fleets.encounter import Encounter
from hexfleet.fleets.missions.catalogue import catalogue_of, has_missions
from hexfleet.fleets.pricing.trials import (
    TRIAL_SEATS,
    PriceSubject,
    Strengths,
    TrialBattle,
    Trials,
    TrialScore,
    shares_left,
)
from hexfleet.fleets.ruleset import AnyFleetRuleset
from hexfleet.fleets.saved_fleets import DesignTable, name_of, tables_in
from hexfleet.fleets.ship_type import ShipClass
from hexfleet.rules.values import Rules
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.text import find

MOST_COPIES, MOST_RIVALS = 4, 8
# Of this many fleets that are drawn, the one nearest to the wanted points fights.
DRAWS = 12


def points_of(ship: ShipClass) -> int:
    return ship.total_points


def trial_kit(ruleset: AnyFleetRuleset, rules: Rules, fleets: Sequence[Sequence[list[DesignTable]]]) -> Any:
    """An encounter in open space between the seats' designs, under the house rules among `rules`."""
    sides = {seat: list(map(FleetShip, fleet)) for seat, fleet in zip(TRIAL_SEATS, fleets, strict=True)}
    scenario = ruleset.encounter(sides, Encounter(), rules)
    # The map is the encounter's own, and its ships must be on it.
    house = {key: value for key, value in rules.house_rules().items() if not key.startswith("map.")}
    return ruleset.kit(scenario, ruleset.rules_for(scenario).override(house))


class ShipTrials(Trials[Any]):
    unit = "points"
    use = "It dealt damage"
    tilt = 0.3
    ruleset: AnyFleetRuleset

    def __init__(self, ruleset: AnyFleetRuleset, subject: PriceSubject, rules: Rules) -> None:
        self.ruleset, self.rules = ruleset, rules
        ships = ruleset.builder().ship_type
        stock = {each.name: each for each in ships.classes(ships.stock(), rules)}
        self.ship = stock[find("ship", subject.name, stock)] if subject.ship is None else self._read(subject.ship)
        if self.ship.fault:
            raise InputError(f"{self.ship.name} cannot be priced until it is legal. {self.ship.fault}")
        self.warnings = list(ships.unknown_rules(ships.from_tables(self.ship.designs), rules))
        # The navies of the missions are the warships, without freighters and bases.
        navies = catalogue_of(ruleset.id).settings.navies.values() if has_missions(ruleset) else ()
        names = dict.fromkeys(name for navy in navies for name in navy.designs) or stock
        usable = (stock[name] for name in names if name in stock and name != self.ship.name)
        self.yardstick = sorted((each for each in usable if each.total_points and not each.fault), key=points_of)
        if not self.yardstick:
            raise InputError("Under these house rules no stock ship is legal, so there is nothing to price it against.")
        self.usual = median(map(points_of, self.yardstick))
        self.name, self.listed = self.ship.name, self.ship.total_points
        self.least, self.small = 0.0, self.usual / 2
        self.most = round(MOST_RIVALS / 2 * points_of(self.yardstick[-1]))
        self.first_guess = min(max(self.listed or self.usual, self.usual / 4), self.most)
        self.battles_a_minute = ruleset.ship_battles_a_minute

    @property
    def method(self) -> Sequence[str]:
        return (
            f"From one to {MOST_COPIES} of the ship, with one small stock consort, meet a fleet that is drawn anew "
            f"from {len(self.yardstick)} stock warships at their listed points. The figure is the value at which equal "
            "points give an even fight in open space. It includes any craft that the ship carries.",
        )

    def _read(self, ship: DesignTable) -> ShipClass:
        ships, name = self.ruleset.builder().ship_type, shorten(name_of(ship))
        found = ships.examine(tables_in(ship), self.rules)
        for fault in found.faults:
            raise InputError(f"{name} cannot be priced until it is legal. {fault.text}")
        if found.craft:
            raise InputError(f"{name} is a small craft, which fights only from a carrier. Price the carrier.")
        return ships.classes(ships.from_tables(found.tables()), self.rules)[0]

    def _rivals(self, rng: random.Random, wanted: float) -> list[ShipClass]:
        def draw() -> list[ShipClass]:
            fleet: list[ShipClass] = []
            room = wanted
            while len(fleet) < MOST_RIVALS:
                # A ship fits if it brings the fleet nearer, and leaves no more than the other places can fill.
                least = min(room / (MOST_RIVALS - len(fleet)), points_of(self.yardstick[-1]))
                if not (fitting := [each for each in self.yardstick if least <= each.total_points < 2 * room]):
                    break
                fleet.append(rng.choice(fitting))
                room -= points_of(fleet[-1])
            return fleet or self.yardstick[:1]

        fleet = min((draw() for _ in range(DRAWS)), key=lambda each: abs(sum(map(points_of, each)) - wanted))
        return sorted(fleet, key=points_of, reverse=True)

    def battle(self, rng: random.Random, guess: float, tilt: float, seat: str) -> TrialBattle[Any]:
        consort = rng.choice(self.yardstick[: len(self.yardstick) // 3 + 1])
        weight = max(guess, self.small / 4)
        copies = min(MOST_COPIES, math.ceil(self.usual / weight))
        rivals = self._rivals(rng, (consort.total_points + copies * guess) * math.exp(tilt))
        tables = self.ruleset.builder().ship_type.at_price(self.ship, weight)
        own = [(tables, weight)] * copies + [(consort.designs, consort.total_points)]
        others: list[tuple[list[DesignTable], float]] = [(each.designs, each.total_points) for each in rivals]
        sides = (own, others) if seat == TRIAL_SEATS[0] else (others, own)
        return TrialBattle(
            trial_kit(self.ruleset, self.rules, [[designs for designs, _ in side] for side in sides]),
            seat,
            Strengths(consort.total_points, copies, sum(map(points_of, rivals))),
            [points for side in sides for _, points in side],
        )

    def score(self, battle: TrialBattle[Any], world: Any, actions: Iterable[Sequence[Event]]) -> TrialScore:
        events = [event for action in actions for event in action]
        ships = list(self.ruleset.ships(battle.kit, world, events))
        copies = [ship.id for ship in ships if ship.stake.seat == battle.seat][:-1]
        blows = sum(blow.attacker in copies and blow.amount > 0 for blow in self.ruleset.blows(battle.kit, events))
        own, rival = shares_left(battle, ships)
        luck = self.ruleset.trial_luck(battle.kit, battle.seat, events) or self.luck_in(battle, events)
        return TrialScore(own=own, rival=rival, luck=luck, uses=blows)
