"""Pieces that are still in an ally's system when their movement ends."""

from hexfleet.core.contract import Event
from hexfleet.rulesets.frontier.losses import transfer
from hexfleet.rulesets.frontier.navigation import Obstacles
from hexfleet.rulesets.frontier.pieces import Force, homeless, remove
from hexfleet.rulesets.frontier.world import FrontierTable, force_of


class Withdrew(Event, tag="withdrew"):
    rule = "allies"
    path: list[str]
    pieces: Force


def withdraw_guests(table: FrontierTable, obstacles: Obstacles) -> None:
    """They go to the nearest system in which they may stop without a fight."""
    kit, world = table.kit, table.world
    for system in obstacles.closed:
        force = force_of(kit, world, system, world.active)
        # A lent flotilla may stay at home.
        guests = {
            k: n for k, n in force.items() if "@" not in k and (kit.pieces[k].move or kit.pieces[k].unit == "fighter")
        }
        if guests:
            remove(guests, homeless(kit.pieces, guests))
            havens = [name for name in kit.distance[system] if name not in obstacles.closed + obstacles.enemies]
            if guests and havens:
                transfer(table, system, havens[0], guests, [])
                table.emit(Withdrew([system, havens[0]], guests))
