"""What a seat sees. The whole board is open in this game, so every seat sees the same."""

from functools import reduce
from operator import or_
from typing import Any

import msgspec

from hexfleet.authoring import Step, View, dry_table
from hexfleet.rulesets.frontier.model.kit import Kit
from hexfleet.rulesets.frontier.model.world import FrontierTable, World
from hexfleet.rulesets.frontier.play.stored_types import STEPS
from hexfleet.rulesets.frontier.play.supply import Account, accounts

_STACK: Any = list[reduce(or_, STEPS)]  # type: ignore[misc]
_copy = msgspec.msgpack.Decoder(tuple[World, _STACK]).decode


class FrontierView(View):
    world: World
    # The sequence of play still to come. The last step is the one that runs now.
    steps: list[Step]
    accounts: dict[str, Account]


def make_view(table: FrontierTable) -> FrontierView:
    world, steps = _copy(msgspec.msgpack.encode((table.world, table.state.stack)))
    return FrontierView(world, steps, accounts(table.kit, world))


def table_of(kit: Kit, view: FrontierView) -> FrontierTable:
    """A table with no dice, made from a view, for putting a question to a step."""
    return dry_table(kit, view.world, view.turn, view.steps)
