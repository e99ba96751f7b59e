"""How well a course places a ship for its duty, apart from this turn's fire."""

import numpy as np

from hexfleet.authoring import Hex
from hexfleet.rulesets.starblazers.bots.course_hazards import CourseHazards
from hexfleet.rulesets.starblazers.bots.duties import ShipDuty
from hexfleet.rulesets.starblazers.bots.grid import Array, cell, distances
from hexfleet.rulesets.starblazers.bots.reach import Reach
from hexfleet.rulesets.starblazers.bots.terrain import DETOUR
from hexfleet.rulesets.starblazers.model.world import Ship
from hexfleet.rulesets.starblazers.play.dash import dash_cost

# The points of a cruiser, for which the weights of placing are given.
CRUISER = 250
# The range at which a fight may begin.
HORIZON = 21
# The share of its worth that a hunted ship would give to be able to dash next turn.
READY = 0.1
# The hexes from the zone at which a ship waits to be delivered.
WAITING = 8


def placing_of(
    hazards: CourseHazards, ship: Ship, duty: ShipDuty, mark: Hex, reach: Reach, cells: Array, gunnery: float
) -> Array:
    """How well each course serves its duty, and leaves it for the next turn.

    `mark` is where its mark will be, and `gunnery` is what its turrets can do in a turn."""
    situation = hazards.situation
    weights, kit = situation.weights, situation.kit
    ahead = cells + reach.onward * (2 + reach.speed // 4)
    scale = duty.urgency * max(0.5, situation.value(ship) / CRUISER)
    if duty.kind == "evade":
        near = (distances(cells, cell(mark)) + distances(ahead, cell(mark))) / 2
        centre = distances(ahead, cell(hazards.terrain.centre))
        if kit.terms.stakes[ship.id].deliver and kit.zone and kit.setup.zone:
            # It is holding back, so it stays out of the zone, and within a move of it.
            outside = distances(cells, cell(kit.zone)) - kit.setup.zone.radius
            centre = 4 * np.maximum(0, outside - WAITING) + 1000 * (outside <= 0)
        # It keeps off the corners, where it would be trapped.
        room: Array = scale * (0.6 * np.minimum(near, duty.wanted) - 0.2 * centre + 0.3 * np.minimum(reach.speed, 13))
        # It must be able to dash next turn, so it keeps up its speed and does not waste its power.
        change, dash = (
            kit.charts["handling"].at(kit.design(ship.id).size_class)["speed_change"],
            kit.rules["dash.speed"],
        )
        power = ship.power + kit.rules["power.regained"] - dash_cost(kit, ship) * (reach.speed >= dash)
        ready = (reach.speed + change >= dash) & (power >= dash_cost(kit, ship))
        room += READY * situation.value(ship) * ready * (situation.turns_left > 1)
        return room
    if (way := hazards.way(ship.at, mark)) is None:
        now, later = distances(cells, cell(mark)), distances(ahead, cell(mark))
    else:
        # What lies ahead may be on the far side of the reef, and is then no nearer than it looks.
        now = way.take(cells)
        later = np.maximum(way.take(ahead), now - 2 - reach.speed // 4)
    off = weights.closing * np.maximum(0, now - duty.wanted) + weights.heading * np.maximum(0, later - duty.wanted)
    if duty.kind == "carry":
        off += weights.closing * np.maximum(0, duty.wanted - now)
    if situation.turns_left == 1 and duty.kind == "fight":
        off *= 0.1
    elif duty.kind == "fight" and duty.target and way is None and situation.gap(ship.at) <= HORIZON:
        if situation.world.first != ship.seat:
            off *= weights.follow
        if kit.zone and kit.setup.zone and duty.urgency == 1:
            # A fight must not draw it so far that it cannot be back in the zone next turn.
            astray = np.maximum(0, distances(ahead, cell(kit.zone)) - kit.setup.zone.radius - 2)
            off += weights.station * kit.setup.zone.points / 60 * astray
    merit: Array = -scale * off
    if way is not None:
        # A rock is priced as the way prices it, or the ship would cut through the reef, or stall before it.
        detour = scale * (weights.closing + weights.heading) * DETOUR / max(1, hazards.terrain.rock_damage[1])
        merit += hazards.rock_damage(ship, reach) * (situation.worth(ship) - detour)
    if duty.kind == "deliver":
        merit += kit.terms.stakes[ship.id].deliver * (now <= duty.wanted)
    elif duty.kind == "enter":
        inside = kit.rules["gunnery.inside_speed"]
        # Its fire counts only if it is slow, and it must be able to slow down in time.
        merit += scale * np.where(reach.speed <= inside, 4.0, -20.0) * (now == 0)
        merit -= scale * np.maximum(0, reach.speed - inside - 2) * (now <= 10)
    else:
        merit += scale / duty.urgency * weights.pace * np.minimum(reach.speed, situation.fighting_speed - 2)
    if situation.turns_left > 1 and duty.kind in ("fight", "hunt"):
        # A dash uses up power, and houses turrets for the next turn, which matters most if it then moves second.
        lost = (
            gunnery * (1 - kit.rules["dash.housed_percent"] / 100) * (1 if situation.world.first == ship.seat else 0.4)
        )
        power = weights.dash * kit.records[ship.id].points * (3 if kit.design(ship.id).special else 1)
        cost = power + weights.housing * lost * (now <= HORIZON)
        merit -= cost * (reach.speed >= kit.rules["dash.speed"])
    return merit
