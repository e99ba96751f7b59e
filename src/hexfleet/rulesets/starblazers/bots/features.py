"""The features of a position, from which each side's chance to win is worked out."""

import math
from functools import lru_cache
from typing import NamedTuple

from hexfleet.authoring import hexes
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Ship, World
from hexfleet.rulesets.starblazers.play.morale import morale_modifier
from hexfleet.rulesets.starblazers.ships.designs import salvo

# The steps from the end of movement to the turrets' fire, and the one in which the zone is scored.
MOVED, FIRED, SCORED = 9, 18, 26
# The share of a ship that an unrolled critical costs, and of its firepower that each lasting one does.
OWED, FAULT = 0.09, 0.1
# What a box is worth under each type of supra armour, and in a stealth vessel.
ARMOUR, STEALTH = (1.0, 2.5, 3.0, 3.0), 1.8
SILENCING = ("battle-bridge", "radar")


class Arms(NamedTuple):
    """A ship's damage in a turn if all hits: from its turrets, each launcher and its special weapons."""

    turrets: float
    launchers: tuple[float, ...]
    special: float


@lru_cache(maxsize=8)
def _arms(kit: Kit) -> dict[str, Arms]:
    charts, found = kit.charts, {}
    for record in kit.records.values():
        guns = ((turret, charts["batteries"][turret.type]) for turret in record.turrets)
        found[record.id] = Arms(
            sum(turret.barrels * row["damage"] * math.sqrt(row["long"] / 12) for turret, row in guns),
            tuple(salvo(charts, name) * charts["ordnance"][name]["damage"] for name in record.launchers),
            bool(record.design.special) * 2.5 * kit.rules["special.dice"],
        )
    return found


def _firepower(kit: Kit, ship: Ship) -> float:
    arms = _arms(kit)[ship.id]
    power = arms.turrets + 0.12 * sum(each * loads for each, loads in zip(arms.launchers, ship.loads, strict=True))
    power += arms.special * (1 if ship.charged else 0.6) + 3 * ship.cartridges
    for fault in ship.faults:
        power *= (0.7 if fault.repair else 0.3) if fault.system in SILENCING else 1 - FAULT
    return power


def _chance_to_stay(kit: Kit, ship: Ship, lost: float) -> float:
    """Through its unrolled criticals, its fires, and a test of morale that is due or nearly so."""
    if ship.fleeing:
        return 0.0
    stays = (1 - OWED) ** len(ship.owed) * (0.75 if ship.faults and ship.broken("fire") else 1)
    if lost > 0.5 and kit.rules["battle.morale"] and kit.design(ship.id).kind == "ship":
        chart = kit.charts["ship_morale"]
        if (row := chart.at(round(100 * lost) + 3)) is not chart.at(ship.tested):
            stays *= (100 + 3 * row["stays"]) / 400
    return stays


class _Side:
    """The sums over one side's ships."""

    def __init__(self, kit: Kit, world: World, seat: str) -> None:
        terms, zone = kit.terms, kit.setup.zone
        self.whole = max(1, sum(stake.worth for stake in terms.ships_of(seat)))
        self.points = self.hull = self.guns = self.at_risk = self.near_zone = self.slow = self.convoy = 0.0
        self.vital, self.has_vital = 0.0, 0.0
        for ship in world.afloat(seat):
            design, stake = kit.design(ship.id), terms.stakes[ship.id]
            lost = ship.damage / design.hull
            stays = _chance_to_stay(kit, ship, lost)
            self.points += stake.worth * (1 - lost) * stays
            self.hull += design.hull * (1 - lost) * stays * ARMOUR[design.armour] * (STEALTH if design.stealthy else 1)
            self.guns += _firepower(kit, ship) * stays * (1 - lost**3)
            if not ship.fleeing:
                self.at_risk += (stake.worth + stake.prize + stake.keep) * (1 - stays * (1 - 0.7 * lost**2))
            self.slow += stake.worth * stays * (design.kind == "ship" and ship.speed < 4)
            if stake.vital:
                self.has_vital = 1.0
                self.vital = max(self.vital, 1 - stays * (1 - lost) * ship.troops / (ship.troops + ship.boarders or 1))
            if kit.zone and zone:
                outside = max(0, hexes.distance(ship.at, kit.zone) - zone.radius)
                self.near_zone += design.hull * (1 - lost) * stays * (not ship.mode) / (1 + outside / 6)
                self.convoy += stake.deliver * stays * (1 - lost) / (1 + outside / 30)
        # A fleet lasts no longer than its vital ship.
        self.points *= 1 - self.vital
        self.hull *= 1 - self.vital
        self.craft = sum(
            each.size * (1.5 if each.shots else 1) for each in world.squadrons.values() if each.seat == seat
        )
        self.rout = 0.0
        if terms.morale_tests:
            losses = terms.percent_lost(world, seat) + 80 * self.at_risk / self.whole
            test = next((mark for mark in terms.morale_tests if mark > world.tested[seat]), 100)
            # The ships that raise its morale are likely to be among those that it loses.
            modifier = min(morale_modifier(kit, world, seat), 0.3 * morale_modifier(kit, world, seat))
            fails = 1 - (kit.charts["fleet_morale"].at(test)["stays"] + modifier) / 100
            self.rout = max(0.0, min(1.0, fails)) / (1 + math.exp(min(30, (test - losses) / 10)))


def _volleys(kit: Kit, world: World, turn: int) -> dict[str, float]:
    """The points that each side's fire should take from the other, as the ships stand."""
    # It needs NumPy, which a position between turns does not wait for.
    from hexfleet.rulesets.starblazers.bots.firepower import Firepower, poses_of

    ships, found = world.in_view(), dict.fromkeys(kit.seats, 0.0)
    if ships:
        boxes, _ = Firepower(kit, world, ships, turn).volleys(poses_of(ships))
        rates = [kit.records[ship.id].points / kit.design(ship.id).hull for ship in ships]
        for ship, row in zip(ships, boxes.tolist(), strict=True):
            aimed = (each * rate for each, rate, foe in zip(row, rates, ships, strict=True) if foe.seat != ship.seat)
            found[ship.seat] += max(aimed, default=0)
    return found


def features(kit: Kit, world: World, turn: int) -> dict[str, dict[str, float]]:
    terms, sides = kit.terms, {seat: _Side(kit, world, seat) for seat in kit.seats}
    whole = sum(side.whole for side in sides.values()) / 2
    turns = max(0, terms.turns - turn + (world.step < SCORED))
    zone = (kit.setup.zone.points if kit.setup.zone else 0) * turns
    score = terms.scores(world, final=True)
    volleys = _volleys(kit, world, turn) if MOVED <= world.step < FIRED else dict.fromkeys(kit.seats, 0.0)
    # The most that the score may yet be expected to move by.
    doubt = whole * (0.03 + 0.15 * math.sqrt(turns)) + zone / 2
    found = {}
    for seat, side in sides.items():
        enemy = sides[other := terms.enemy(seat)]
        holding = (side.near_zone**2 + 1) / (side.near_zone**2 + enemy.near_zone**2 + 2)
        lead = score[seat] - score[other] + side.convoy - enemy.convoy + zone * (holding - 0.5)
        lead += (enemy.at_risk - side.at_risk + volleys[seat] - volleys[other]) * (1 if turns else 0.4)
        if terms.encounter:
            lead = side.points - enemy.points
        lead += whole * (enemy.vital - side.vital)
        second = (world.first != seat) == (world.step < FIRED) and bool(world.first)
        found[seat] = {
            "strength": math.log(0.05 + side.points / whole),
            "hull": math.log(0.03 + side.hull / whole),
            "guns": math.log(0.01 + (side.guns + 1.5 * side.craft) / whole),
            "lead": math.asinh(lead / doubt),
            "goal": score[seat] / terms.goal if terms.goal else 0.0,
            "rout": side.rout,
            "vital_harm": side.vital,
            "has_vital": side.has_vital,
            "has_convoy": float(any(terms.stakes[each].seat == seat for each in terms.convoy)),
            "craft": side.craft * 6 / whole,
            "slow": side.slow / side.whole,
            "volley": volleys[seat] / (0.2 * whole + enemy.points),
            "moves_second": float(second and turns > 0 and not MOVED <= world.step < FIRED),
            "time_left": min(1.0, turns / 12),
            "encounter": float(terms.encounter),
        }
    return found
