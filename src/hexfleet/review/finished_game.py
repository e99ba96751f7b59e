"""A finished game with the position after each of its entries, which is what a report and a review are made from."""

import zlib
from dataclasses import dataclass
from itertools import chain

from hexfleet.engine.engine import Engine
from hexfleet.engine.registry import get_ruleset
from hexfleet.games.archive import open_record
from hexfleet.games.game import Game, StateSource
from hexfleet.games.record import Entry, Record
from hexfleet.games.setting import Setting
from hexfleet.games.verify import replay_while_it_agrees
from hexfleet.support.errors import InputError


@dataclass
class FinishedGame:
    setting: Setting
    entries: list[Entry]
    # It gives None where a record could not be replayed.
    state_after: StateSource
    bots: dict[str, str]

    @classmethod
    def of(cls, game: Game) -> "FinishedGame":
        """Make one from a game that was played in this process."""
        _check_finished("The game", game)
        return cls(game.setting, game.entries, game.states.__getitem__, game.bots)

    @classmethod
    def from_record(cls, record: Record, name: str) -> "FinishedGame":
        """An altered or unfinished record is refused."""
        states: dict[int, bytes] = {}

        def keep(number: int, packed: bytes) -> None:
            states[number] = zlib.compress(packed, 1)

        def state_after(number: int) -> bytes | None:
            return zlib.decompress(states[number]) if number in states else None

        game = open_record(record, name, sink=keep)
        _check_finished(name, game)
        if record.header.seen_by is None and record.header.revision != get_ruleset(record.header.ruleset).revision:
            replay_while_it_agrees(record, keep)
        return cls(game.setting, game.entries, state_after, game.bots)

    @property
    def last(self) -> int:
        return len(self.entries) - 1

    def engine_near(self, number: int) -> Engine:
        """The position after an entry, or else the nearest that is known: before it, if there is one."""
        for each in chain(range(number, -1, -1), range(number + 1, len(self.entries))):
            if (packed := self.state_after(each)) is not None:
                return self.setting.engine_at(packed)
        raise AssertionError("A game always has its last state.")


def _check_finished(name: str, game: Game) -> None:
    if not game.finished:
        when = f"turn {game.turn}" if game.turn else "its set-up"
        raise InputError(f"{name} is unfinished: it stops in {when}. Only a game that is over can be reviewed.")
