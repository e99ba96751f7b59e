"""Standing orders: fighting a round, a battle or all of a turn's battles in the default way."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from hexfleet.authoring import Action, OrderWarning
from hexfleet.rulesets.frontier.model.world import FrontierTable, StandingOrder
from hexfleet.rulesets.frontier.play.battlefield import current_battle
from hexfleet.rulesets.frontier.play.navigation import retreat_routes
from hexfleet.rulesets.frontier.play.order_warnings import fighting


class FightOn(Action, tag="fight-on"):
    """Shorthand for the choices of the default policy, so no decision builds it from small choices."""

    scope: Literal["round", "battle", "turn"] = "battle"
    # Retreat when the chance to win falls under this percentage; with `ask`, stop and ask instead.
    below: Annotated[int, Meta(ge=0, le=100)] = 0
    ask: bool = False


def give_order(table: FrontierTable, seat: str, action: FightOn) -> None:
    table.world.standing_orders[seat] = StandingOrder(action.scope, action.below, action.ask)


def order_warnings(table: FrontierTable, attacking: bool, action: FightOn) -> Iterator[OrderWarning]:
    """Warnings about a standing order that is given in a battle."""
    battle = current_battle(table.world)
    routes = retreat_routes(table.kit, table.world, battle.system, battle.side(attacking).factions)
    return fighting.retreat_limit(table, attacking, action.below, action.ask, routes)


def seat_to_ask(table: FrontierTable, command: int) -> tuple[str, ...] | None:
    """None if the command fights in the default way: it is inactive, or has a standing order."""
    seat = table.world.seats[command]
    return None if seat is None or seat in table.world.standing_orders else (seat,)


def expire(table: FrontierTable, *scopes: str) -> None:
    if orders := table.world.standing_orders:
        table.world.standing_orders = {seat: order for seat, order in orders.items() if order.scope not in scopes}
