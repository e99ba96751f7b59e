"""The step that waits, not for a seat, but for other games to be fought, as a campaign waits for its battles."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from hexfleet.engine.contract import Step, TableT
from hexfleet.rules.scenario import Scenario

# What the step gives in place of seats. `State.waiting` is then empty.
NOBODY = ("",)
# The bot that commands a seat of a sub-game when no person does.
COMMANDER = "captain"


class SubGame(Struct, frozen=True):
    """A game that must be fought before its parent goes on."""

    # Never used twice in one parent.
    key: str
    # Its seats -> the parent's, each of which has at most one. Bots command any that is left out.
    seats: dict[str, str]
    # Whether those seats' players fight it, where a server can seat them. Otherwise bots do.
    in_person: bool = False
    # The parent's other seats that may look on. No further seat is told of it.
    watchers: tuple[str, ...] = ()


class SubGameResult(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """How a sub-game ended. It is not an `Action`, so nothing that a seat sends can be read as one."""

    key: str
    # By the sub-game's own names for its seats.
    winners: list[str] = []
    ending: str = ""
    turns: int = 0
    # What its ruleset's `outcome` gave, as JSON data.
    outcome: Any = None
    # The seal of its record. Empty in a bulk run, which keeps none.
    seal: str = ""
    # Whether it was put before people, whoever then finished it.
    in_person: bool = False
    # How many random actions were played because a bot failed.
    bot_failures: int = 0
    # Why it could not be fought at all. The parent must then settle the matter in some other way.
    problem: str = ""


class SubGames(Step[TableT, Any]):
    """A step that waits for other games, whose results may come in any order.

    It declares no fields, because they would become stored names of every subclass.
    """

    def unfought(self, table: TableT) -> Sequence[SubGame]:
        """The sub-games that have no result yet. This is called often, so it must be cheap."""
        raise NotImplementedError

    def scenario(self, table: TableT, key: str) -> Scenario:
        """One of them as a scenario, with its rule values. It changes nothing, and rolls no dice.

        Every seat of the sub-game sees all of it. An InputError becomes the result's `problem`."""
        raise NotImplementedError

    def take(self, table: TableT, result: SubGameResult) -> None:
        """Apply a result, so that `unfought` no longer lists its key. A record may hold anything, so refuse an
        outcome that does not fit with IllegalActionError or InputError."""
        raise NotImplementedError

    def run(self, table: TableT) -> tuple[str, ...] | None:
        if self.unfought(table):
            # A sub-game may begin at once, so the action that led to it cannot be taken back.
            table.reveal()
            return NOBODY
        table.then()
        return None
