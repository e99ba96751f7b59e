"""The rules of a game: all that the engine needs to play it."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property, reduce
from operator import or_
from typing import Any, ClassVar, Generic

import msgspec

from hexfleet.engine.contract import Action, Event, EventT, KitT, State, Step, T, Table, ViewT, WorldT
from hexfleet.engine.digest import TurnDigest
from hexfleet.engine.narration import Narration
from hexfleet.formats.conversion import convert
from hexfleet.rules.scenario import Scenario
from hexfleet.rules.values import Rules
from hexfleet.support.errors import InputError, unknown
from hexfleet.support.json_data import to_json_data


class GameRules(ABC, Generic[KitT, WorldT, ViewT, EventT]):
    # Raise it whenever the same actions and dice would no longer give the same game.
    revision: ClassVar[int]
    # Whether any seat can know something that another does not.
    has_secrets: ClassVar[bool]
    world_type: type[msgspec.Struct]
    steps: Sequence[type[Step]]
    actions: Sequence[type[Action]]
    events: Sequence[type[Event]]
    # Each ending that `Table.finish` is given -> why the game ended, as a clause that is true whoever won.
    endings: Mapping[str, str] = {}
    # How the table's log groups a turn's events, and sums them up.
    digest: type[TurnDigest[KitT]] = TurnDigest

    @abstractmethod
    def kit(self, scenario: Scenario, rules: Rules) -> KitT:
        """All that is fixed for one game, in the form that the steps want. Every seat may see it."""

    @abstractmethod
    def start(self, kit: KitT) -> tuple[WorldT, Sequence[Step]]:
        """The opening world, and the first steps in the order that they run."""

    @abstractmethod
    def view(self, table: Table[KitT, WorldT], seat: str | None) -> ViewT:
        """Built field by field from what the seat may see. Shares nothing mutable with the state."""

    @abstractmethod
    def sample(self, kit: KitT, view: ViewT, rng: random.Random) -> tuple[WorldT, list[Step]]:
        """A world and a stack that would give this view, with what it hides drawn at random."""

    @abstractmethod
    def narrate(self, kit: KitT, event: EventT) -> Narration:
        """The line of the log for an event."""

    def eliminated(self, world: WorldT) -> Sequence[str]:
        """The seats that are out of a game that goes on, and so need not concede for another to win."""
        return ()

    def scenario_seen(self, scenario: Scenario, kit: KitT, view: ViewT) -> Scenario:
        """For the export of a game in progress: the scenario without what this view's seat may not know of it.
        Its kit must give the same view."""
        return scenario

    def referees(self, kit: KitT) -> Sequence[str]:
        """The seats that play no side, such as a moderator's. They cannot win, and need not concede."""
        return ()

    @cached_property
    def state_type(self) -> Any:
        state: Any = State
        return state[self.world_type, reduce(or_, self.steps)]

    @cached_property
    def _state_decoder(self) -> "msgspec.msgpack.Decoder[State[WorldT]]":
        return msgspec.msgpack.Decoder(self.state_type)

    def unpack(self, packed: bytes) -> State[WorldT]:
        return self._state_decoder.decode(packed)

    @cached_property
    def _actions_by_tag(self) -> dict[str, type[Action]]:
        return {str(kind.__struct_config__.tag): kind for kind in self.actions}

    @cached_property
    def _events_by_tag(self) -> dict[str, type[Event]]:
        return {str(kind.__struct_config__.tag): kind for kind in self.events}

    def read_action(self, data: object) -> Action:
        return _read_tagged(self._actions_by_tag, "action", to_json_data(data) if isinstance(data, Action) else data)

    def read_event(self, data: object) -> Event:
        return _read_tagged(self._events_by_tag, "event", data)


def _read_tagged(kinds: Mapping[str, type[T]], what: str, data: object) -> T:
    if not isinstance(data, Mapping) or not isinstance(data.get("type"), str):
        raise InputError(f"An {what} is an object with a 'type', one of: {', '.join(kinds)}.")
    if data["type"] not in kinds:
        raise InputError(unknown(f"{what} type", data["type"], kinds))
    return convert(data, kinds[data["type"]], f"'{data['type']}' {what}")
