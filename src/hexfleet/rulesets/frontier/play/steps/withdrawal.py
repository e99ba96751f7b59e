"""Pieces that are still in an ally's system when their movement ends."""

from hexfleet.authoring import Event
from hexfleet.rulesets.frontier.model.world import FrontierTable, sides_of
from hexfleet.rulesets.frontier.play.navigation import Obstacles
from hexfleet.rulesets.frontier.play.removal import transfer
from hexfleet.rulesets.frontier.ships.pieces import Force, among, homeless, remove


class Withdrew(Event, tag="withdrew"):
    rule = "allies"
    path: list[str]
    pieces: Force


def withdraw_guests(table: FrontierTable, obstacles: Obstacles) -> None:
    """Send the guests to the nearest system in which they may stop without a fight."""
    kit, world = table.kit, table.world
    movers = sides_of(kit, world, world.active).own.movers
    for system in obstacles.closed:
        if movers.isdisjoint(world.forces[system]):
            continue
        # A lent flotilla may stay at home.
        guests = {key: count for key, count in among(world.forces[system], movers).items() if "@" not in key}
        if guests:
            remove(guests, homeless(kit.pieces, guests))
            barred = {*obstacles.closed, *obstacles.enemies}
            haven = next((name for name in kit.distance[system] if name not in barred), None)
            if guests and haven:
                transfer(table, system, haven, guests, [])
                table.emit(Withdrew([system, haven], guests))
