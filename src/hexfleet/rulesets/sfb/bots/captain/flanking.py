"""Going round an enemy that sits still, to attack it from where it has least to fire."""

from hexfleet.authoring import Hex, bearing, distance, step
from hexfleet.rulesets.sfb.bots.captain.courses import way_round
from hexfleet.rulesets.sfb.bots.captain.engagement import Engagement
from hexfleet.rulesets.sfb.bots.captain.firepower import CLOSE, battery, whole
from hexfleet.rulesets.sfb.bots.captain.forecast import turns_in_place
from hexfleet.rulesets.sfb.model.state import Unit
from hexfleet.rulesets.sfb.play.movement.pilot import margin

# A bearing is blind if the enemy can fire no more than this share of its best volley along it.
BLIND = 0.6
# The range within which its other bearings are kept out of, which is that of overloads.
DEADLY = 8


def blind_bearings(fight: Engagement) -> set[int]:
    """The enemy's blind bearings, from its bow. There are none if it moves, or has shown that it turns to face."""
    kit, foe = fight.kit, fight.foe
    if foe.speed or foe.crippled or turns_in_place(fight.world, foe) or not fight.officer.knows("forecast"):
        return set()
    guns = battery(kit, whole(kit, foe))
    volleys = {degrees: guns.at(CLOSE, degrees) for degrees in range(0, 360, 15)}
    return {degrees for degrees, volley in volleys.items() if volley < BLIND * max(volleys.values())}


def is_in(blind: set[int], foe: Unit, at: Hex) -> bool:
    return at != foe.at and bearing(foe.at, at, foe.facing) in blind


def _swept(foe: Unit, blind: set[int]) -> frozenset[Hex]:
    near = (
        step(step(foe.at, side, reach), side + 2, n)
        for reach in range(1, DEADLY + 2)
        for side in range(6)
        for n in range(reach)
    )
    return frozenset(at for at in near if not is_in(blind, foe, at))


def way_to_flank(fight: Engagement) -> list[Hex]:
    """The way to a blind bearing, out of reach of the others. Empty if it is there, or there is none."""
    kit, unit, foe = fight.kit, fight.unit, fight.foe
    if not (blind := blind_bearings(fight)) or is_in(blind, foe, unit.at):
        return []
    stations = [step(foe.at, side, 4) for side in range(6)]
    usable = [at for at in stations if is_in(blind, foe, at) and margin(at, kit.columns, kit.rows) >= 1]
    station = min(usable, key=lambda at: distance(unit.at, at), default=None)
    return way_round(kit, unit.at, station, _swept(foe, blind)) if station else []
