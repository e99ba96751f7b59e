"""The long work that a worker process does on a copy of a game. It never touches the database."""

import time
from dataclasses import dataclass
from typing import Any

import msgspec

from hexfleet.bots.lookup import bot_factories
from hexfleet.engine.dice import DiceStream
from hexfleet.engine.registry import rulesets
from hexfleet.engine.sub_games import SubGameResult
from hexfleet.games.game import Game
from hexfleet.games.record import Entry
from hexfleet.server.storage.settings import shared_setting
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.json_data import to_json_data

# Bots' actions are stored together, and other games get a turn, this often.
BATCH_SECONDS = 0.1
# Any other bot may think for long.
QUICK = ("random", "ensign", "lieutenant", "captain")


class CannotOpenError(Exception):
    """The worker lacks the game's ruleset, which the program that started it must have added by hand."""


@dataclass
class WorkerPosition:
    header: bytes
    dice: list[DiceStream]
    bots: dict[str, str]
    entry: Entry
    state: bytes | None
    undos: dict[str, int]
    conceded: list[str]

    @classmethod
    def of(cls, game: Game) -> "WorkerPosition":
        header = msgspec.json.encode(game.setting.header)
        return cls(header, game.dice, game.bots, game.entries[-1], game.states[-1], game.undos, game.conceded)

    def game(self) -> Game:
        try:
            setting = shared_setting(self.header)
        except InputError as error:
            raise CannotOpenError(str(error)) from None
        return Game(setting, self.dice, self.bots, [self.entry], [self.state], self.undos, self.conceded)


def play_bots(position: WorkerPosition) -> tuple[list[Entry], list[bytes | None], float]:
    """The bots' next few entries, the states after them, and the processor time that they took.

    A bot that may think for long plays only if it is the first, so that a batch that never ends has one culprit.
    """
    game = position.game()
    deadline, began = time.monotonic() + BATCH_SECONDS, time.thread_time()
    first = game.waiting_bots[0]
    while game.waiting_bots and game.play_bot() and time.monotonic() < deadline:
        if any(seat != first and game.bots[seat] not in QUICK for seat in game.waiting_bots[:1]):
            break
    return game.entries[1:], game.states[1:], time.thread_time() - began


def time_out(position: WorkerPosition, seat: str, bot: str) -> tuple[list[Entry], list[bytes | None]]:
    """The entries of a timeout and of the move that a bot makes for the seat, and the states after them."""
    game = position.game()
    game.time_out([seat], bot)
    return game.entries[1:], game.states[1:]


def fight(position: WorkerPosition, key: str) -> SubGameResult:
    game = position.game()
    try:
        return game.fight(key)
    except Exception as error:
        # The same dice would meet the same fault at every try, and the parent would wait for ever.
        return SubGameResult(key, problem=f"Its rules failed with {type(error).__name__}: {shorten(error, 200)}")


def suggest(position: WorkerPosition, seat: str) -> object:
    return to_json_data(position.game().suggest(seat))


def query(position: WorkerPosition, seat: str | None, name: str, arguments: dict[str, Any]) -> bytes:
    game = position.game()
    return msgspec.json.encode(game.setting.ruleset.queries()[name](game.setting.kit, game.view(seat), arguments))


def prepare() -> None:
    """Import what the first job would otherwise wait for."""
    for ruleset in rulesets():
        bot_factories(ruleset)
        ruleset.queries()
