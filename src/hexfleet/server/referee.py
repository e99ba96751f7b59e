"""Takes people's actions, stores them, and lets the bots reply."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Engine

from hexfleet.core.errors import InputError
from hexfleet.core.game import Game
from hexfleet.server.errors import ConflictError
from hexfleet.server.store import GameStore
from hexfleet.server.updates import Updates

log = logging.getLogger("hexfleet.server")

# A request waits this long for the bots, so that a script usually finds its next decision ready.
BOT_WAIT_SECONDS = 2.0
# Bots' actions are stored together, and other games get a turn, this often.
BOT_BATCH_SECONDS = 0.2
ATTEMPTS = 20


class Referee:
    def __init__(self, database: Engine, folder: Path) -> None:
        self.database = database
        self.folder = folder
        self.store = GameStore(database)
        self.updates = Updates()
        self._pool = ThreadPoolExecutor(2, "bots")
        self._lock = threading.Lock()
        # Games whose bots are at work -> set when they rest. `_nudged` are those to look at once more.
        self._working: dict[str, threading.Event] = {}
        self._nudged: set[str] = set()

    def resume(self) -> None:
        for game_id in self.store.waiting_for_bots():
            self.wake_bots(game_id)

    def close(self) -> None:
        self.updates.close()
        self._pool.shutdown(cancel_futures=True)
        self.database.dispose()

    def create(self, game: Game) -> tuple[str, dict[str, str]]:
        game_id, tokens = self.store.create(game)
        self.wake_bots(game_id).wait(BOT_WAIT_SECONDS if tokens else 0)
        return game_id, tokens

    def act(self, game_id: str, seat: str, decision: str, action: Any) -> None:
        def change(game: Game) -> bool:
            if decision != game.decision_id(seat) and self._is_repeat(game_id, game, seat, decision, action):
                return False
            game.act(seat, action, decision=decision)
            return True

        self._change(game_id, change)

    def undo(self, game_id: str, seat: str) -> None:
        def change(game: Game) -> bool:
            game.undo(seat)
            return True

        self._change(game_id, change)

    def wake_bots(self, game_id: str) -> threading.Event:
        with self._lock:
            self._nudged.add(game_id)
            if game_id not in self._working:
                self._working[game_id] = threading.Event()
                self._pool.submit(self._play_bots, game_id)
            return self._working[game_id]

    def _is_repeat(self, game_id: str, game: Game, seat: str, decision: str, action: Any) -> bool:
        earlier = self.store.answer(game_id, seat, decision)
        read = game.setting.ruleset.read_action
        with suppress(InputError):
            return earlier is not None and read(earlier.action) == read(action)
        return False

    def _change(self, game_id: str, change: Callable[[Game], bool]) -> None:
        for attempts_left in reversed(range(ATTEMPTS)):
            stored = self.store.load(game_id)
            if not change(stored.game):
                return
            try:
                self.store.save(stored)
                break
            except ConflictError:
                if not attempts_left:
                    raise
        self.updates.announce(game_id)
        if any(seat in stored.game.bots for seat in stored.game.waiting):
            self.wake_bots(game_id).wait(BOT_WAIT_SECONDS)

    def _play_bots(self, game_id: str) -> None:
        with self._lock:
            self._nudged.discard(game_id)
        try:
            more = self._play_batch(game_id)
        except ConflictError:
            more = True
        except Exception:
            log.exception("The bots of game %s stopped. They try again when it is next opened.", game_id)
            more = False
        with self._lock:
            if (more or game_id in self._nudged) and not self.updates.closed:
                self._pool.submit(self._play_bots, game_id)
            else:
                self._working.pop(game_id).set()

    def _play_batch(self, game_id: str) -> bool:
        stored = self.store.load(game_id)
        deadline = time.monotonic() + BOT_BATCH_SECONDS
        while (acted := stored.game.play_bot()) and time.monotonic() < deadline:
            pass
        if stored.game.entries[-1].number > stored.head:
            self.store.save(stored)
            self.updates.announce(game_id)
        return acted
