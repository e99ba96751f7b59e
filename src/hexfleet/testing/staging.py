"""A game that a test lays out by hand and plays one answer at a time."""

from collections.abc import Sequence
from functools import partial
from typing import Generic

from hexfleet.bots.lookup import make_bot
from hexfleet.engine.contract import Action, Decision, Event, KitT, Step, ViewT, WorldT
from hexfleet.engine.dice import Dice
from hexfleet.engine.engine import Engine
from hexfleet.engine.ruleset import Ruleset


class StagedGame(Generic[KitT, WorldT, ViewT]):
    def __init__(self, ruleset: Ruleset[KitT, WorldT, ViewT], kit: KitT, seats: tuple[str, ...], dice: Dice) -> None:
        self.ruleset, self.kit, self.dice = ruleset, kit, dice
        self.engine = Engine.start(ruleset, kit, seats, dice)
        self.state, self.world = self.engine.state, self.engine.state.world
        # What has happened since it was laid out, each with its audience.
        self.logged: list[tuple[Event, tuple[str, ...] | None]] = []

    def jump_to(self, steps: Sequence[Step], turn: int = 1) -> None:
        """Drop the rest of the sequence of play, and run `steps` in order up to the first decision."""
        self.state.stack[:], self.state.turn, self.engine.table.events = steps[::-1], turn, []
        self.engine.advance()
        self.logged += self.engine.table.events

    def play(self, seat: str, action: object) -> None:
        """`action` is an Action, or its JSON data."""
        self.engine.act(seat, action if isinstance(action, Action) else self.ruleset.read_action(action))
        self.logged += self.engine.table.events

    @property
    def seat(self) -> str:
        """The first that is waiting."""
        return self.state.waiting[0]

    @property
    def decision(self) -> Decision | None:
        return self.engine.decision(self.seat)

    def ask(self, bot: str = "captain", seat: str = "", decision: Decision | None = None) -> Action:
        """A bot's answer, which is not played."""
        seat, answer = seat or self.seat, make_bot(self.ruleset, self.kit, bot, 1)
        return answer(decision or self.engine.decision(seat), partial(self.engine.view, seat))

    @property
    def events(self) -> list[Event]:
        return [event for event, _ in self.logged]

    def seen(self, tag: str) -> list[Event]:
        return [event for event in self.events if event.__struct_config__.tag == tag]

    def log(self, seat: str | None = None) -> str:
        """The log so far, in words, as that seat or a spectator is told it."""
        return " ".join(self.ruleset.narrate(self.kit, e).text for e, to in self.logged if to is None or seat in to)
