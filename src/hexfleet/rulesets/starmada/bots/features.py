"""A position as a few numbers for each seat, from which its chance to win is told.

Fire that is about to be exchanged is counted at its mean, so that two sets of plots can be compared with no dice.
"""

import math
from collections import defaultdict

from hexfleet.authoring import State, hexes
from hexfleet.rulesets.starmada.bots.appraisal import Appraisal, Rated
from hexfleet.rulesets.starmada.bots.gunner import kill_chance
from hexfleet.rulesets.starmada.bots.map_arrays import ORIGIN, PLACE, key_of
from hexfleet.rulesets.starmada.bots.stance import standing
from hexfleet.rulesets.starmada.bots.weights import Weights
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.model.world import World
from hexfleet.rulesets.starmada.play.order_odds import escape_chance
from hexfleet.rulesets.starmada.play.sorties import craft_shot
from hexfleet.rulesets.starmada.play.targeting import obstacles
from hexfleet.rulesets.starmada.ships.gunnery.odds import quick_mean

# The fit must not go stale when the captain is tuned, so the features keep to weights of their own.
_WEIGHTS = Weights()
_MOST_FOES = 3


class _Outlook:
    """What each ship can expect to deal and to take."""

    def __init__(self, of: Appraisal, world: World, firing: bool) -> None:
        self.taken: defaultdict[str, float] = defaultdict(float)
        # In shares of an enemy's rating: its best shot, and what its place promises for the next turn.
        self.guns: dict[str, float] = {}
        self.promise: dict[str, float] = {}
        self.craft = dict.fromkeys(of.kit.seats, 0.0)
        self._of, self._blocked = of, obstacles(of.kit, world)
        for ship in of.ships.values():
            self._aim(ship, firing)
            for kind, count in ship.ship.aboard.items():
                self.craft[ship.ship.seat] += 0.7 * count * of.kit.craft[kind].size * self._punch(kind)
        for flight in world.flights.values():
            self.craft[flight.seat] += flight.size * self._punch(flight.kind) + flight.marines
            speed = of.kit.craft[flight.kind].speed
            foes = [] if flight.done or not firing else of.sides[of.kit.terms.enemy(flight.seat)]
            if near := [f for f in foes if not f.ship.cloaked and hexes.distance(f.at, flight.at) <= speed + 1]:
                foe = max(near, key=lambda each: each.die_worth)
                if shot := craft_shot(of.kit, flight, foe.ship):
                    self.taken[foe.id] += flight.size * quick_mean(shot)
                else:
                    self.taken[foe.id] += of.boarding(flight.marines, foe, by_shuttle=True)[0] / foe.worth * foe.needed

    def _punch(self, kind: str) -> float:
        craft = self._of.kit.craft[kind]
        return craft.gun.dmg * (0.4 if craft.suicide else 1) if craft.gun else 0.0

    def _aim(self, ship: Rated, firing: bool) -> None:
        of, guns, promise, best = self._of, [0.0], 0.0, (0.0, 0.0, "")
        turn, key = -4 * ship.ship.facing % 24, key_of(*ship.at)
        foes = of.nearest_foes(ship, _MOST_FOES)
        for foe in foes:
            power, place = of.power(ship, foe), PLACE[key_of(*foe.at) - key + ORIGIN] + turn
            each = foe.record.rating * foe.sound / foe.needed
            now = float(power.now[place])
            guns.append(power.most * each)
            promise = max(promise, (float(power.both[place]) - now) * each / _WEIGHTS.next_turn)
            if firing and now and not ship.ship.cloaked and not foe.ship.cloaked:
                if self._blocked and not hexes.in_sight(ship.at, foe.at, self._blocked):
                    now = 0.0 if power.from_cover is None else float(power.from_cover[place])
                useful = min(now, max(0.2 * now, 1.3 * foe.needed - self.taken[foe.id]))
                best = max(best, (useful * foe.die_worth, now, foe.id))
        self.taken[best[2]] += best[1]
        self.guns[ship.id], self.promise[ship.id] = sum(guns) / (len(foes) or 1), promise


def features(kit: Kit, state: State[World]) -> dict[str, dict[str, float]]:
    world = state.world
    # Whether the ships have moved this turn, and have yet to fire.
    firing = world.phase in ("movement", "fighter") or (
        world.phase == "combat" and not any(ship.owed for ship in world.ships.values())
    )
    of = Appraisal(kit, world, state.turn, _WEIGHTS)
    outlook, terms = _Outlook(of, world, firing), kit.terms
    fleet = (1 + sum([record.rating for record in kit.records.values()])) / 2
    purse = (1 + sum([record.points for record in kit.records.values()])) / 2
    # The turns of fire that are left, after any that is counted here.
    left = of.turns_left - (world.phase != "orders")
    sums = {seat: defaultdict[str, float](float, score=world.points[seat]) for seat in kit.seats}
    for ship in of.ships.values():
        seat, record, dice = ship.ship.seat, ship.record, outlook.taken[ship.id]
        own, enemy, killed = sums[seat], sums[terms.enemy(seat)], kill_chance(dice, ship.needed)
        spared = max(0.15, 1 - dice / (ship.needed + 1))
        sound = ship.sound * spared
        # Guns go at about two thirds of the pace of the hull.
        armed = (1 - killed) * (1 - 0.65 * ship.sound * (1 - spared))
        own["hull"] += (1 - killed) * record.rating * sound
        own["guns"] += armed * outlook.guns[ship.id]
        own["poise"] += armed * outlook.promise[ship.id]
        own["speed"] += (1 - killed) * record.rating * sound * min(ship.ship.engines, 8) / 6
        if record.placed.vital:
            own["vital"] -= 1 - (1 - killed) * sound
            enemy["harm"] += purse * (1 - (1 - killed) * sound)
        enemy["score"] += killed * record.points
        enemy["harm"] += (1 - killed) * record.points * (1 - sound) * bool(left)
        if ship.ship.hyperspace is not None or (record.placed.courier and "hyperdrive" in ship.ship.working):
            scorer, points = terms.award(ship.id, "escaped")
            sums[scorer]["leaving"] += (
                (1 - killed) * points * escape_chance(kit, ship.ship.hyperspace or 0, of.turns_left)
            )
    found = {}
    for seat, own in sums.items():
        rival = sums[terms.enemy(seat)]
        on_points = not terms.encounter
        lead = (own["score"] - rival["score"]) / purse if on_points else (own["hull"] - rival["hull"]) / fleet
        found[seat] = {
            "hull": math.log(0.03 + own["hull"] / fleet),
            "guns": math.log(0.01 + (own["guns"] + 2.5 * outlook.craft[seat]) / fleet),
            "craft": outlook.craft[seat] / (outlook.craft[seat] + fleet / 20),
            "poise": min(2.0, 2 * own["poise"] / (1 + own["guns"] + rival["guns"])),
            "speed": own["speed"] / (1 + own["hull"]),
            "score": on_points * min(3.0, own["score"] / purse),
            "harm": on_points * own["harm"] / purse,
            "leaving": on_points * own["leaving"] / purse,
            "standing": standing(of, seat),
            # A lead counts for more the fewer the turns in which to overturn it.
            "lead_on_the_clock": math.tanh(5 * lead) / (1 + left),
            "vital": own["vital"],
            "near_goal": min(1.0, own["score"] / terms.goal) if terms.goal else 0.0,
            "time_left": min(left, 8) / 8,
        }
    return found
