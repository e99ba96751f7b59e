"""One battery's mean damage by range and its mounts by bearing, for the shipyard's charts."""

from typing import Any

from hexfleet.authoring import (
    InputError,
    Rules,
)
from hexfleet.rulesets.starmada.model.kit import bearings_of
from hexfleet.rulesets.starmada.ships.design.model import Battery, Ship
from hexfleet.rulesets.starmada.ships.design.vbam import weapon_range_class
from hexfleet.rulesets.starmada.ships.gunnery.gun import arm
from hexfleet.rulesets.starmada.ships.gunnery.odds import mount_mean, quick_mean
from hexfleet.rulesets.starmada.ships.gunnery.outfit import outfit_as_built
from hexfleet.rulesets.starmada.ships.gunnery.shot import Shot, Target, aim


def _mean(shot: Shot | None) -> float:
    if shot is None or not shot.damages:
        return 0.0
    try:
        return mount_mean(shot)
    except InputError:
        # With so many dice, the odd six that a 7 wastes is too small to see.
        return quick_mean(shot)


def battery_firepower(ship: Ship, battery: Battery, rules: Rules) -> dict[str, Any]:
    gun, sensors = arm(battery, rules), outfit_as_built(ship, rules).sensors
    masks = [bearings_of(arcs, gun.fixed_row) for arcs in battery.mounts]
    means: dict[Shot | None, float] = {}
    by_shields = []
    for shields in range(rules["limits.shields"] + 1):
        shots = [aim(gun, distance, sensors, Target((shields,))) for distance in range(1, battery.range + 1)]
        means |= {shot: _mean(shot) for shot in set(shots) - means.keys()}
        by_shields.append([means[shot] for shot in shots])
    return {
        # One mount's mean damage dice, for each shield level and each range from 1.
        "by_shields": by_shields,
        # How many mounts bear at 0, 30, 60 and so on degrees clockwise from the bow.
        "by_bearing": [sum(mask >> 2 * step & 1 for mask in masks) for step in range(12)],
        "figures": battery.figures,
        "range_class": weapon_range_class(battery, rules),
    }
