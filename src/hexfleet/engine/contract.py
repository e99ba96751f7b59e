"""The pieces from which a ruleset is made: steps, decisions, actions, events, views and the state that holds them."""

from collections.abc import Callable, Iterable, Sequence
from types import ModuleType
from typing import Any, ClassVar, Generic, Protocol

from msgspec import Struct
from typing_extensions import TypeVar

from hexfleet.engine.dice import Dice, ScriptedDice

T = TypeVar("T")
# Each of these has a default, so a game may write plain `Step`, `Engine` or `Admiral` and pass `mypy --strict`.
KitT = TypeVar("KitT", default=Any)
WorldT = TypeVar("WorldT", default=Any)
ViewT = TypeVar("ViewT", bound="View", default=Any)
TableT = TypeVar("TableT", bound="Table", default=Any)
StepT = TypeVar("StepT", bound="Step", default="Step")
DecisionT = TypeVar("DecisionT", bound="Decision", default=Any)
ActionT = TypeVar("ActionT", bound="Action", default=Any)
EventT = TypeVar("EventT", bound="Event", default=Any)


class Action(Struct, tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    """A seat's answer to a decision. Subclasses give an explicit `tag`."""


class Event(Struct, tag_field="type", omit_defaults=True):
    """Something that happened. Subclasses give an explicit `tag`, and `rule`, their section of the manual.

    Defaults are left out of records by identity, so give a text field no default but the empty string.
    """

    rule: ClassVar[str]


class Pick(Protocol):
    """Makes one small choice. `options` is never empty, and holds strings, numbers or booleans."""

    def __call__(self, question: str, options: Sequence[T], /) -> T: ...


class Decision(Struct, tag_field="type"):
    """What a seat may do now, made only from what it may see. Subclasses give an explicit `tag`."""

    def build(self, pick: Pick) -> Action:
        """Make an answer by small choices. Every series of picks gives a legal action, and between them they
        reach every effect that a legal action can have."""
        raise NotImplementedError


class Result(Struct, frozen=True):
    # Empty for a draw.
    winners: tuple[str, ...]
    ending: str


class OrderWarning(Struct, frozen=True):
    """Says that a legal order would harm its giver, forfeit something or do nothing."""

    text: str
    # The section of the manual that explains it.
    rule: str


class View(Struct, kw_only=True):
    """What one seat sees, or a spectator if `seat` is None. A ruleset adds its own fields; the engine fills these."""

    seat: str | None = None
    turn: int = 0
    waiting: tuple[str, ...] = ()
    result: Result | None = None


class State(Struct, Generic[WorldT, StepT], gc=False):
    world: WorldT
    # The last step is the one that runs now.
    stack: list[StepT]
    # Each seat's count of accepted actions.
    acted: dict[str, int]
    turn: int = 0
    waiting: tuple[str, ...] = ()
    rolled: int = 0
    result: Result | None = None


class Step(Struct, Generic[TableT, ActionT], tag_field="step"):
    """One small part of the sequence of play, stored in the state. Subclasses give an explicit `tag`.

    A subclass of `Step[Battle, Fire]` works on a `Battle` table and is answered by `Fire` actions.
    """

    def run(self, table: TableT) -> tuple[str, ...] | None:
        """Called whenever this step is on top. Either return the seats that must decide, changing nothing that a
        second call would change again, or move play on with `table.then`, `table.call` or `table.finish`.
        A seat that is asked stays asked until it answers."""
        raise NotImplementedError

    def decision(self, table: TableT, seat: str) -> Decision:
        raise NotImplementedError

    def check(self, table: TableT, seat: str, action: ActionT) -> None:
        """Raise IllegalActionError unless the action is legal. Changes nothing."""

    def warnings(self, table: TableT, seat: str, action: ActionT) -> Iterable[OrderWarning]:
        """What a player should know before sending an action that `check` has passed. It changes nothing, and uses
        only what the seat may see. Bots never ask, so it costs a bulk run nothing."""
        return ()

    def apply(self, table: TableT, seat: str, action: ActionT) -> None:
        """Carry out an action that `check` has passed."""
        raise NotImplementedError

    # The kinds of action that answer this step. The engine refuses any other, citing `rule`.
    accepts: ClassVar[tuple[type[Action], ...]] = ()
    rule: ClassVar[str] = ""


class Table(Generic[KitT, WorldT]):
    """What a step works on. `kit` is all that is fixed for the game; `world` is all that changes."""

    __slots__ = ("_roll", "conceded", "events", "kit", "revealed", "rolls", "state", "world")

    def __init__(self, kit: KitT, state: State[WorldT], dice: Dice) -> None:
        self.kit = kit
        self.state = state
        self.world = state.world
        self._roll: Callable[[int], int] = dice.roll
        # What has happened since the last action began. An event's audience is None if it is public.
        self.events: list[tuple[Event, tuple[str, ...] | None]] = []
        self.rolls: list[tuple[int, int]] = []
        self.revealed = False
        # The seats that have conceded, while a bot plays out their forces. The rules must not name one a winner.
        self.conceded: Sequence[str] = ()

    def roll(self, sides: int = 6) -> int:
        face = self._roll(sides)
        self.state.rolled += 1
        self.rolls.append((sides, face))
        return face

    def emit(self, event: Event, to: tuple[str, ...] | None = None) -> None:
        """Log an event, for everyone or only for the seats in `to`. It must share no mutable part with the state."""
        self.events.append((event, to))

    def reveal(self) -> None:
        """Say that a secret has been shown, which closes undo as a roll does."""
        self.revealed = True

    def then(self, *steps: Step) -> None:
        """End the current step, and run `steps` in its place, in order."""
        stack = self.state.stack
        stack.pop()
        if steps:
            stack += steps[::-1]

    def call(self, *steps: Step) -> None:
        """Run `steps` in order, then come back to the current step."""
        self.state.stack.extend(steps[::-1])

    def finish(self, winners: Sequence[str], ending: str) -> None:
        self.state.result = Result(tuple(winners), ending)


def dry_table(kit: KitT, world: WorldT, turn: int, stack: Sequence[Step] = ()) -> Table[KitT, WorldT]:
    """A table with no dice, for putting a question to the rules outside play."""
    return Table(kit, State(world, list(stack), {}, turn), ScriptedDice())


def declared_in(*modules: ModuleType) -> list[type]:
    """The structures with an explicit tag that these modules define: steps, actions, events and the like."""
    return [
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Struct) and kind.__module__ == module.__name__
        if kind.__struct_config__.tag not in (None, kind.__name__)
    ]


def of_kind(base: type[T], kinds: Iterable[type]) -> list[type[T]]:
    return [kind for kind in kinds if issubclass(kind, base)]
