"""The battles that price a weapon: a cruiser that has it, against the same cruiser with phaser-1s in its place."""

import math
import random
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hexfleet.authoring import (
    TRIAL_SEATS,
    AnyFleetRuleset,
    Event,
    InputError,
    PriceSubject,
    Rules,
    Strengths,
    TrialBattle,
    Trials,
    TrialScore,
    definition_of,
    find,
    round_by_lot,
    shares_left,
    trial_kit,
)
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.setup import Setup
from hexfleet.rulesets.sfb.model.state import World
from hexfleet.rulesets.sfb.play.kinds.seekers import Launched
from hexfleet.rulesets.sfb.play.weapons import printed
from hexfleet.rulesets.sfb.play.weapons.fire import Fired
from hexfleet.rulesets.sfb.ships.design import WeaponSpec
from hexfleet.rulesets.sfb.ships.design_files import shipped
from hexfleet.rulesets.sfb.ships.weapon_definition import WeaponDefinition
from hexfleet.rulesets.sfb.tools import outcome
from hexfleet.rulesets.sfb.tools.editor import tables_of
from hexfleet.rulesets.sfb.tools.weapon_figures import points_of
from hexfleet.rulesets.sfb.tools.workshop import TRIAL_SHIP, SfbWorkshop
from hexfleet.rulesets.sfb.variants.modules import kit_for

YARDSTICK = "phaser-1"
# Both ships keep these phasers. The main battery is worth about MAIN more, in at most that many mounts.
SIDE_ARCS = ("LS", "RS", "LS", "RS")
MAIN = 8


class WeaponTrials(Trials[Kit]):
    ruleset: AnyFleetRuleset
    unit = "points"
    use = "It was fired"
    battles_a_minute = 600
    tilt = 0.4

    def __init__(self, ruleset: AnyFleetRuleset, subject: PriceSubject, rules: Rules) -> None:
        self.ruleset, self.rules = ruleset, rules
        invented = list(rules.inventions(WeaponDefinition).values())
        known = {w.name: w for w in (*SfbWorkshop().printed(rules), *invented) if isinstance(w, WeaponDefinition)}
        self.weapon = weapon = known[find("weapon", subject.name, known)]
        self.invented = weapon in invented
        self.name, self.listed = weapon.name, points_of(weapon)
        self.phaser = phaser = points_of(printed.phaser(rules, YARDSTICK))
        self.first_guess, self.small, self.least, self.most = 1.5 * phaser, 1.5 * phaser, -phaser / 8, 20 * phaser
        hull = shipped()[TRIAL_SHIP]
        self.hull = replace(hull, year=max(hull.year, weapon.year), size_class=min(hull.size_class, weapon.smallest))
        if not weapon.points:
            self.listing = "Hexfleet's rough estimate for it is"
        # A variant's weapon belongs to its own ships, so the cruiser carries the workshop's copy of it.
        self.copied = not self.invented and self.name not in kit_for(rules, Setup()).weapons
        if self.copied:
            self.weapon = copy = replace(weapon, name=f"Trial {self.name}")
            self.rules = rules.override({copy.key: definition_of(copy)})
        try:
            self.battle(random.Random(0), self.first_guess, 0, TRIAL_SEATS[0])
        except InputError as error:
            raise InputError(f"A {TRIAL_SHIP} cannot carry the {self.name}, so it cannot be priced. {error}") from None

    @property
    def method(self) -> Sequence[str]:
        return (
            f"Two {TRIAL_SHIP} cruisers duel. One has the weapon in place of its photons and forward phasers, and the "
            f"other has a number of {YARDSTICK}s there. The figure is the BPV of one mount, from the number that gives "
            f"an even fight, at a stand-in {self.phaser:g} BPV for a {YARDSTICK}. "
            "It allows for the energy that each takes.",
            *[f"It is played as the rule workshop's copy. {self.weapon.notes}".strip()] * self.copied,
        )

    def battle(self, rng: random.Random, guess: float, tilt: float, seat: str) -> TrialBattle[Kit]:
        kept, worth = len(SIDE_ARCS), guess / self.phaser
        mounts = max(1, round_by_lot(MAIN / max(worth, 1), rng))
        phasers = max(1, round_by_lot((kept + mounts * worth) * math.exp(tilt), rng))
        arc = "FA" if self.weapon.guards == "never" else "FH"
        light = [spec for spec in self.hull.weapons if spec.type == "phaser-3"]
        sides = [WeaponSpec(YARDSTICK, 1, each) for each in SIDE_ARCS]
        own = [WeaponSpec(self.weapon.name, mounts, arc, invented=self.invented or self.copied), *sides, *light]
        plain = [WeaponSpec(YARDSTICK, 1, "FH")] * (phasers - kept) + sides[:phasers] + light
        # Both keep the hull's BPV, so that no listed price has a part in what the bots do.
        ships = [replace(self.hull, name=name, weapons=guns) for name, guns in (("Trial", own), ("Plain", plain))]
        fleets = [[tables_of([ship])] for ship in (ships if seat == TRIAL_SEATS[0] else ships[::-1])]
        strengths = Strengths(kept * self.phaser, mounts, phasers * self.phaser)
        return TrialBattle(trial_kit(self.ruleset, self.rules, fleets), seat, strengths)

    def score(self, battle: TrialBattle[Kit], world: World, actions: Iterable[Sequence[Event]]) -> TrialScore:
        events = [event for action in actions for event in action]
        ships = list(outcome.ships(battle.kit, world, events))
        ours = next(ship.id for ship in ships if ship.stake.seat == battle.seat)
        shots = (shot for event in events if isinstance(event, Fired) and event.unit == ours for shot in event.shots)
        launches = sum(isinstance(event, Launched) and event.unit == ours for event in events)
        uses = sum(shot.weapon == self.weapon.name for shot in shots) + launches * bool(self.weapon.seeker)
        own, rival = shares_left(battle, ships)
        return TrialScore(own=own, rival=rival, luck=self.luck_in(battle, events), uses=uses)
