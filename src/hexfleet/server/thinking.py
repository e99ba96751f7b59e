"""The long work that a worker process does on a copy of a game. It never touches the database."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec

from hexfleet.core.bots import bot_factories
from hexfleet.core.dice import DiceStream
from hexfleet.core.errors import InputError
from hexfleet.core.game import Game, Setting
from hexfleet.core.record import Entry, Header
from hexfleet.core.registry import rulesets
from hexfleet.core.ruleset import plain

# Bots' actions are stored together, and other games get a turn, this often.
BATCH_SECONDS = 0.1


class CannotOpenError(Exception):
    """The worker lacks the game's ruleset, which the program that started it must have added by hand."""


@lru_cache(maxsize=64)
def shared_setting(header: bytes) -> Setting:
    """Games of the same scenario and rules share one."""
    return Setting(msgspec.json.decode(header, type=Header))


@dataclass
class Position:
    header: bytes
    dice: list[DiceStream]
    bots: dict[str, str]
    entry: Entry
    state: bytes | None
    undos: dict[str, int]
    conceded: list[str]

    @classmethod
    def of(cls, game: Game) -> "Position":
        header = msgspec.json.encode(game.setting.header)
        return cls(header, game.dice, game.bots, game.entries[-1], game.states[-1], game.undos, game.conceded)

    def game(self) -> Game:
        try:
            setting = shared_setting(self.header)
        except InputError as error:
            raise CannotOpenError(str(error)) from None
        return Game(setting, self.dice, self.bots, [self.entry], [self.state], self.undos, self.conceded)


def play_bots(position: Position, only: Sequence[str] | None) -> tuple[list[Entry], list[bytes | None], float]:
    """The bots' next few entries, the states after them, and the processor time that they took.

    With `only`, it stops when any other bot has a decision.
    """
    game = position.game()
    deadline, began = time.monotonic() + BATCH_SECONDS, time.thread_time()
    while game.play_bot() and time.monotonic() < deadline:
        if only and any(game.bots[seat] not in only for seat in game.waiting_bots):
            break
    return game.entries[1:], game.states[1:], time.thread_time() - began


def suggest(position: Position, seat: str) -> Any:
    return plain(position.game().suggest(seat))


def query(position: Position, seat: str | None, name: str, arguments: dict[str, Any]) -> bytes:
    game = position.game()
    return msgspec.json.encode(game.setting.ruleset.queries()[name](game.setting.kit, game.view(seat), arguments))


def prepare() -> None:
    """Import what the first job would otherwise wait for."""
    for ruleset in rulesets():
        bot_factories(ruleset)
        ruleset.queries()


def begin(niceness: int) -> None:
    # Ctrl+C reaches every process of the terminal, and the server stops its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
