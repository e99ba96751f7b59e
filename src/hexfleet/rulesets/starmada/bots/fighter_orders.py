"""The captain's flights."""

from hexfleet.authoring import Hex, hexes
from hexfleet.rulesets.starmada.bots.appraisal import Appraisal
from hexfleet.rulesets.starmada.bots.gunner import kill_chance
from hexfleet.rulesets.starmada.bots.map_arrays import key_of
from hexfleet.rulesets.starmada.bots.prediction import likely_pose
from hexfleet.rulesets.starmada.model.actions import Fly
from hexfleet.rulesets.starmada.model.world import Flight
from hexfleet.rulesets.starmada.play.flights import FlightDecision
from hexfleet.rulesets.starmada.play.sorties import (
    attack_hex,
    can_attack,
    craft_shot,
    fights_back,
    flight_reach,
    is_prey,
)
from hexfleet.rulesets.starmada.play.targeting import Unit, visible_enemies
from hexfleet.rulesets.starmada.play.view import BattleView
from hexfleet.rulesets.starmada.ships.gunnery.odds import quick_mean


def _appeal(of: Appraisal, flight: Flight, target: Unit) -> float:
    """The points that an attack gains, less those that the answer to it costs."""
    kit = of.kit
    if not of.skill.masses_fire:
        return -hexes.distance(flight.at, target.at)
    if (shot := craft_shot(kit, flight, target)) is None:
        return of.boarding(flight.marines, of.ships[target.id], by_shuttle=True)[0] if flight.marines else 0.0
    effect, lost = flight.size * quick_mean(shot), 0.0
    if isinstance(target, Flight):
        effect = min(effect, target.size)
        if fights_back(kit, flight, target) and (answer := craft_shot(kit, target, flight)):
            lost = (target.size - effect) * quick_mean(answer)
        return effect * of.craft_worth(target) - 0.5 * lost * of.craft_worth(flight)
    ship = of.ships[target.id]
    if "anti_fighter_batteries" in target.working and not kit.craft[flight.kind].suicide:
        lost = flight.size * kit.rules["flights.lost_to_batteries_on"] / 6
    killed = kill_chance(effect, ship.needed)
    return killed * ship.worth + (1 - killed) * effect * ship.die_worth - lost * of.craft_worth(flight)


def _station(of: Appraisal, flight: Flight, speed: int) -> Hex:
    """The farthest hex from which a flight is sure to catch a ship next turn. An empty shuttle just keeps away."""
    kit, arrays = of.kit, of.arrays
    foes = [(likely_pose(of, foe, foe.ship.unseen)[:2], foe) for foe in of.sides[kit.terms.enemy(flight.seat)]]
    goal, foe = min(foes, key=lambda each: hexes.distance(flight.at, each[0]))
    useful = of.turns_left > 1 and (kit.craft[flight.kind].gun is not None or flight.marines)
    wanted = max(1, speed + 1 - foe.ship.engines // 2) if useful else 99
    reach = list(flight_reach(kit.terrain, flight.at, speed))
    cells, key = arrays.cells[[key_of(*at) for at in reach]], key_of(*goal)
    # Of hexes as good, one in cover is better.
    return reach[int((abs(arrays.steps(key)[cells] - wanted) + 1.5 * arrays.sight(key)[cells]).argmin())]


def fly(of: Appraisal, decision: FlightDecision, view: BattleView) -> Fly:
    assert view.seat is not None
    kit, foes = of.kit, of.sides[of.kit.terms.enemy(view.seat)]
    # The flight nearest to the enemy goes first, before it can be caught.
    sortie = min(decision.flights, key=lambda each: min([hexes.distance(each.at, foe.at) for foe in foes]))
    flight = view.flights[sortie.flight]
    if sortie.can_jump and flight.size <= 2:
        return Fly(flight.id, jump=True)
    prey = [
        unit
        for unit in visible_enemies(view, view.seat)
        if hexes.distance(flight.at, unit.at) <= sortie.speed + 1
        and is_prey(kit, flight, unit)
        and can_attack(kit, flight, unit)
    ]
    for target in sorted(prey, key=lambda unit: -_appeal(of, flight, unit)):
        if at := attack_hex(kit, flight, target):
            return Fly(flight.id, hexes.label(at), target.id)
    return Fly(flight.id, hexes.label(_station(of, flight, sortie.speed)))
