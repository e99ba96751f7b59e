"""Dashing: going too fast to be shot, and what that costs."""

from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Ship, share


def is_dash(kit: Kit, speed: int) -> bool:
    return bool(speed >= kit.rules["dash.speed"])


def dash_cost(kit: Kit, ship: Ship) -> int:
    """The cost of a dash, in special power. The cards make a fleeing ship speed up, so it pays nothing."""
    return 0 if ship.fleeing else share(kit.records[ship.id].power, kit.rules["dash.power_percent"])


def is_housed(kit: Kit, ship: Ship) -> bool:
    """Whether it began this turn so fast that its turrets were housed."""
    return bool(ship.wake) and is_dash(kit, ship.wake[-1].speed)
