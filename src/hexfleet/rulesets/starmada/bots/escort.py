"""What the enemy's flights add to a ship's plots: work for its Anti-Fighter guns, and boarders to keep away from."""

import numpy as np

from hexfleet.authoring import Hex, hexes
from hexfleet.rulesets.starmada.bots.appraisal import Appraisal, Rated
from hexfleet.rulesets.starmada.bots.courses import Courses
from hexfleet.rulesets.starmada.bots.firepower import TargetProfile, firepower
from hexfleet.rulesets.starmada.bots.map_arrays import DISTANCE, ORIGIN, PLACE, Floats, key_of
from hexfleet.rulesets.starmada.model.world import Flight, Pose

MOST_FLIGHTS = 6


def _flights_near(of: Appraisal, ship: Rated) -> list[Flight]:
    flights = [flight for flight in of.scene.flights.values() if flight.seat != ship.ship.seat]
    return sorted(flights, key=lambda flight: hexes.distance(ship.at, flight.at))[:MOST_FLIGHTS]


def boarding_risk(of: Appraisal, ship: Rated, courses: Courses) -> Floats | float:
    """For each plot, the points that loaded shuttles within reach of it would cost."""
    risk: Floats | float = 0.0
    for flight in _flights_near(of, ship):
        if flight.marines:
            gaps = DISTANCE.take(key_of(*flight.at) + ORIGIN - courses.keys)
            harm = of.boarding(flight.marines, ship, by_shuttle=True)[0]
            risk = risk + np.asarray((gaps <= of.kit.craft[flight.kind].speed + 1) * harm, dtype=np.float32)
    return risk


def _where_it_goes(of: Appraisal, flight: Flight, ends: list[Pose]) -> Hex | None:
    """Astern of the nearest ship if it can get there, and else toward it. None if it will be spent before the fire."""
    craft = of.kit.craft[flight.kind]
    q, r, facing = min(ends, key=lambda end: hexes.distance(flight.at, end[:2]))
    gap = hexes.distance(flight.at, (q, r))
    if gap > craft.speed + 1:
        return of.arrays.toward(flight.at, (q, r), min(craft.speed, gap - craft.speed + 2))
    return None if craft.suicide else hexes.step((q, r), facing + 3)


def cover(of: Appraisal, ship: Rated, courses: Courses, ends: list[Pose]) -> Floats | float:
    """For each plot, the points that its Anti-Fighter guns would earn. `ends` is where its side's ships are going."""
    arms = ship.arms.only("escorting")
    best: Floats | float = 0.0
    for flight in _flights_near(of, ship):
        if at := _where_it_goes(of, flight, ends):
            table = firepower(arms, TargetProfile(of.kit.craft[flight.kind].defenses), 0.0).now
            struck = table.take(PLACE.take(key_of(*at) + ORIGIN - courses.keys, mode="clip") + courses.turns)
            best = np.maximum(best, np.minimum(struck, flight.size) * np.float32(of.craft_worth(flight)))
    return best
