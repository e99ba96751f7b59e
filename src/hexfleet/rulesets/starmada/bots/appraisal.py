"""What the ships and flights of one position are worth, and what they can do to each other."""

from functools import lru_cache
from math import comb

import numpy as np

from hexfleet.authoring import hexes
from hexfleet.rulesets.starmada.bots.firepower import Arms, Firepower, TargetProfile, arms_of, firepower
from hexfleet.rulesets.starmada.bots.map_arrays import Floats, MapArrays, chart_of
from hexfleet.rulesets.starmada.bots.skill import CAPTAIN, Skill
from hexfleet.rulesets.starmada.bots.terms import WorldOrView, bounty
from hexfleet.rulesets.starmada.bots.weights import WEIGHTS, Weights
from hexfleet.rulesets.starmada.model.kit import Kit, ShipRecord, bearings_of
from hexfleet.rulesets.starmada.model.world import Flight, Starship
from hexfleet.rulesets.starmada.play.boarding import boarding_roll
from hexfleet.rulesets.starmada.play.damage import boxes_left
from hexfleet.rulesets.starmada.play.targeting import unready
from hexfleet.rulesets.starmada.ships.effects.conditions import (
    FIRED,
    FIRER_CRIPPLED,
    FIRER_STILL,
    NO_FACTS,
    SAME_TARGET,
    TARGET_CRIPPLED,
    TARGET_STILL,
    Facts,
)
from hexfleet.rulesets.starmada.ships.gunnery.hull_odds import armor_of
from hexfleet.rulesets.starmada.ships.gunnery.odds import chance
from hexfleet.rulesets.starmada.ships.gunnery.outfit import Outfit, Sensors
from hexfleet.rulesets.starmada.ships.gunnery.shot import Target

# A die that sets back a hyperdrive holds its ship for about half a turn, which is worth about this many damage dice.
HOLDING = 0.4
# Fire beyond this many times what a kill takes on average is wasted.
OVERKILL = 1.5
# The attacks that a flight of fighters can expect to live for, and the damage dice of one craft for each point of DMG.
_ATTACKS, _CRAFT_DICE = 2.5, 0.28


def dice_to_kill(record: ShipRecord, ship: Starship, outfit: Outfit) -> float:
    hull_slots = "".join(record.track).count("H")
    if record.empty_hits_hull:
        gone = {"E": not ship.engines, "S": not any(ship.shields), "D": not any(ship.shields)}
        hull_slots += sum(
            "H" not in slot and all(gone[c] if c in gone else not boxes_left(record, ship, c) for c in slot)
            for slot in record.track
        )
    return ship.hull * 36 / ((hull_slots or 1) * max(6 - armor_of(record.armor, outfit), 0.1))


@lru_cache(maxsize=256)
def _dice_for_a_mount(track: tuple[str, ...]) -> float:
    return 6 / (sum(map(str.islower, "".join(track))) or 1)


@lru_cache(maxsize=4096)
def _boarders(squads: int, through: float, guards: int, stopped: float, crew: int | None) -> tuple[float, float]:
    def binomial(dice: int, p: float) -> list[float]:
        return [comb(dice, n) * p**n * (1 - p) ** (dice - n) for n in range(dice + 1)]

    aboard, dead = binomial(squads, through), binomial(guards, stopped)
    left = [(max(0, a - d), p * q) for a, p in enumerate(aboard) for d, q in enumerate(dead)]
    return sum(n * p for n, p in left), sum(p for n, p in left if crew and n >= crew)


class Rated:
    """One ship in play."""

    def __init__(self, of: "Appraisal", ship: Starship) -> None:
        record, weights = of.kit.records[ship.id], of.weights
        self.ship, self.record, self.id, self.at = ship, record, ship.id, ship.at
        self.sound = ship.hull / record.design.hull
        self.armed = 1 - ship.mounts.count(0) / len(ship.mounts) if ship.mounts else 0.0
        # Its combat rating, scaled down by the hull and weapons that it has lost.
        self.strength: float = record.rating * (self.sound * (self.armed if ship.mounts else 0.1)) ** 0.5
        outfit = ship.outfit(of.kit.rules)
        self.needed = dice_to_kill(record, ship, outfit)
        # What its loss is worth: its points, and the harm that it has time to do.
        menace = weights.menace * record.rating * self.armed * min(of.turns_left - 1, 3) / 3
        self.worth = 1 + bounty(of.kit, of.scene, of.turn, ship) + menace
        # Armor does not cover the guns, so a ship may be silenced well before it is destroyed.
        silenced = min(self.needed, max(self.needed / 2, _dice_for_a_mount(record.track) * sum(ship.mounts)))
        each_die = (self.worth - menace) / self.needed + menace / silenced
        self.die_worth: float = each_die * self.sound ** (1 - weights.finishing)
        self.defenses = Target.of(ship.shields, outfit)
        self.arms = arms = _arms(of, record, ship, outfit.sensors)
        # Of the weapons that it has left, but for those whose use is forgotten.
        self.tactics, self.reach = arms.tactics - of.skill.forgets, arms.reach
        # The chance that it will be uncloaked in the coming fire.
        cloaks = "cloaking_device" in ship.working
        self.shown = 1.0 if not cloaks else 0.35 if arms.resting else 0.5 if ship.cloaked else 0.8


def _arms(of: "Appraisal", record: ShipRecord, ship: Starship, sensors: Sensors) -> Arms:
    mounts = [(m.gun, m.bearings, True) if left else None for m, left in zip(record.mounts, ship.mounts, strict=True)]
    for index in record.rationed:
        if (mount := mounts[index]) and unready(of.kit, ship, index, of.turn):
            mounts[index] = None if unready(of.kit, ship, index, of.turn + 1) else (*mount[:2], False)
    if "lining_up" in of.skill.forgets:
        arcs = [bearings_of(mount.arcs, False) for mount in record.mounts]
        mounts = [mount and (mount[0], wide, mount[2]) for mount, wide in zip(mounts, arcs, strict=True)]
    return arms_of(
        tuple(filter(None, mounts)),
        sensors,
        ship.engines,
        ship.engines > 0 and "overthrusters" in ship.working,
        of.patience if record.rationed else 0.0,
        of.minds_recoil,
    )


class Appraisal:
    def __init__(
        self, kit: Kit, scene: WorldOrView, turn: int, weights: Weights = WEIGHTS, skill: Skill = CAPTAIN
    ) -> None:
        self.kit, self.scene, self.turn, self.weights, self.skill = kit, scene, turn, weights, skill
        # The present turn counts as one of them.
        self.turns_left = max(1, kit.terms.turns - turn + 1)
        self.patience = weights.patience if self.turns_left > 1 and "waiting" not in skill.forgets else 0.0
        self.minds_recoil = "recoil" not in skill.forgets
        self.ships = {ship.id: Rated(self, ship) for ship in scene.ships.values() if not ship.fate}
        self.sides = {seat: [each for each in self.ships.values() if each.ship.seat == seat] for seat in kit.seats}
        self._powers: dict[tuple[str, str, bool], Firepower] = {}
        self._tables: dict[tuple[str, str, bool], Floats] = {}

    @property
    def arrays(self) -> MapArrays:
        return chart_of(self.kit.terrain, self.scene.sunbursts)

    def foes(self, of: Rated) -> list[Rated]:
        return self.sides[self.kit.terms.enemy(of.ship.seat)]

    def nearest_foes(self, of: Rated, most: int) -> list[Rated]:
        """The nearest enemies, in the order of their ids so that consorts share a list."""
        if len(foes := self.foes(of)) <= most:
            return foes
        nearest = sorted(foes, key=lambda foe: hexes.distance(of.at, foe.at))[:most]
        return [foe for foe in foes if foe in nearest]

    def _facts(self, own: Rated, foe: Rated, still: bool) -> Facts:
        """What is likely to be true of a ship's next shots at an enemy, taking all its mounts as one."""
        ship = own.ship
        fired = self.turn > 1 and self.turn - 1 in ship.fired
        truths = {
            FIRED: fired,
            SAME_TARGET: fired and "following_up" in own.tactics and any(foe.id in at for at in ship.tracked),
            FIRER_STILL: still or not ship.engines or (self.scene.phase != "orders" and not ship.moved),
            FIRER_CRIPPLED: own.sound <= 0.5,
            TARGET_STILL: not foe.ship.engines or (not foe.ship.moved and bool(foe.ship.trail)),
            TARGET_CRIPPLED: foe.sound <= 0.5,
        }
        return own.arms.asks.intersection([fact for fact, true in truths.items() if true])

    def power(self, own: Rated, foe: Rated, still: bool = False) -> Firepower:
        """`still` is for a plot that leaves the ship in its hex."""
        if (found := self._powers.get((own.id, foe.id, still))) is None:
            ship = own.ship
            squads = 0 if "marines" in self.skill.forgets else ship.working.get("marines", 0)
            mark = TargetProfile(
                foe.defenses,
                self._facts(own, foe, still) if own.arms.asks else NO_FACTS,
                "primitive_sensors" in ship.working and ship.lock != foe.id,
                HOLDING if "holding_back" in own.tactics and foe.ship.hyperspace else 0.0,
                round(self.boarding(squads, foe)[0] / foe.die_worth) if squads else 0,
                self.kit.rules["boarding.range"] if squads else 0,
            )
            next_turn = self.weights.next_turn if self.turns_left > 1 else 0.0
            found = self._powers[own.id, foe.id, still] = firepower(own.arms, mark, next_turn)
        return found

    def in_points(self, dice: Floats, foe: Rated) -> Floats:
        return np.minimum(dice, OVERKILL * foe.needed) * np.float32(foe.die_worth)

    def table(self, own: Rated, foe: Rated, still: bool = False) -> Floats:
        """What one ship's fire at another is worth, now and next turn, with cloaks allowed for."""
        if (found := self._tables.get((own.id, foe.id, still))) is None:
            power, shown = (
                self.power(own, foe, still),
                max(foe.shown, 0.75) if "area_fire" in own.tactics else foe.shown,
            )
            found = power.both * np.float32(foe.die_worth * shown)
            if power.most > foe.needed:
                np.minimum(found, OVERKILL * foe.needed * foe.die_worth * shown, out=found)
            self._tables[own.id, foe.id, still] = found
        return found

    def boarding(self, squads: int, foe: Rated, *, by_shuttle: bool = False) -> tuple[float, float]:
        """What a boarding is worth in points, and the chance that it kills the last of the crew."""
        ship = foe.ship
        through = 1.0 if (need := boarding_roll(ship, by_shuttle)) == 1 else chance(need) * (need < 7)
        stopped = (7 - self.kit.rules["boarding.security_roll"]) / 6
        mean, taken = _boarders(squads, through, ship.working.get("security_team", 0), stopped, ship.crew)
        wrecked = min(mean, boxes_left(foe.record, ship, "Q")) * foe.die_worth * (self.turns_left > 1)
        return taken * foe.worth + (1 - taken) * min(wrecked, foe.worth / 3), taken

    def craft_worth(self, flight: Flight) -> float:
        """What one craft is worth in points: its share of the flight's, and the harm that it would go on to do."""
        craft, foes = self.kit.craft[flight.kind], self.sides[self.kit.terms.enemy(flight.seat)]
        attacks = min(self.turns_left - flight.done, 1 if craft.suicide or not craft.gun else _ATTACKS)
        dice = _CRAFT_DICE * craft.gun.dmg if craft.gun else 1.5 * flight.marines / flight.size
        die_worth = sum([foe.worth for foe in foes]) / (sum([foe.needed / foe.sound for foe in foes]) or 1)
        return float(0.1 + craft.points / craft.size + attacks * dice * die_worth)
