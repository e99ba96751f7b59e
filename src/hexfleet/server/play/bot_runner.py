"""Keeping every game's bots moving, through restarts and across processes."""

import logging
import threading
from concurrent.futures import Future, ThreadPoolExecutor

from hexfleet.bots.lookup import bot_or_captain
from hexfleet.engine.concession import CARETAKER
from hexfleet.games.game import Game
from hexfleet.server.errors import NotFoundError, RaceError, UnavailableError
from hexfleet.server.jobs import worker_jobs
from hexfleet.server.jobs.queues import QUICK_BOTS, SLOW_BOTS, JobError, JobQueue
from hexfleet.server.play.sub_games import SubGameKeeper
from hexfleet.server.storage.store import GameStore
from hexfleet.server.storage.stored_game import Change, StoredGame
from hexfleet.server.sweeper import Sweeper

log = logging.getLogger("hexfleet.server")

# A game whose quick bots take this long over one batch is large, so its next batch goes to the slow bots' queue.
SLOW_SECONDS = 0.4
SWEEP_SECONDS = 2.0


def slow_bot_is_waiting(game: Game) -> bool:
    """Whether a bot that thinks for long has a decision to make."""
    return any(game.bots[seat] not in worker_jobs.QUICK for seat in game.waiting_bots)


class BotRunner:
    def __init__(self, store: GameStore, change: Change) -> None:
        self._store = store
        self._change = change
        self._sub_games = SubGameKeeper(store, change)
        # Each thread only waits for a worker, and stores what it played.
        self._threads = {queue: ThreadPoolExecutor(queue.size, "bots") for queue in (QUICK_BOTS, SLOW_BOTS)}
        self._lock = threading.Lock()
        self._closed = False
        self._sweeper = Sweeper("bots that are waiting", self._adopt_overdue, SWEEP_SECONDS)
        # Games whose bots are at work -> done when they stop. `_woken` are those to look at once more.
        self._working: dict[str, Future[None]] = {}
        self._woken: set[str] = set()

    def start(self) -> None:
        for game_id in self._store.waiting_for_bots():
            self.wake(game_id)
        self._sweeper.start()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self._sweeper.close()
        for threads in self._threads.values():
            threads.shutdown(cancel_futures=True)

    def wake(self, game_id: str) -> Future[None]:
        with self._lock:
            self._woken.add(game_id)
            done = self._working.get(game_id)
            if done is None:
                done = self._working[game_id] = Future()
                # So that a caller who tires of waiting cannot cancel it.
                done.set_running_or_notify_cancel()
                self._enqueue(game_id, QUICK_BOTS)
            return done

    def _enqueue(self, game_id: str, queue: JobQueue | None) -> None:
        if queue and not self._closed:
            self._threads[queue].submit(self._play, game_id, queue)
        else:
            self._working.pop(game_id).set_result(None)

    def _adopt_overdue(self) -> None:
        """Take up the games that a dead process left, or whose bots could not be stored."""
        for game_id in self._store.adopt_overdue():
            self.wake(game_id)

    def _play(self, game_id: str, queue: JobQueue) -> None:
        with self._lock:
            self._woken.discard(game_id)
        next_queue = None
        try:
            next_queue = self._play_batch(game_id, queue)
        except RaceError:
            next_queue = queue
        except NotFoundError:
            pass  # it has been removed
        except UnavailableError as error:
            if not queue.pool.closed:
                log.warning("The bots of game %s must wait. %s", game_id, error)
        except Exception:
            log.exception("The bots of game %s stopped, and will try again shortly.", game_id)
        with self._lock:
            self._enqueue(game_id, next_queue or (QUICK_BOTS if game_id in self._woken else None))

    def _play_batch(self, game_id: str, queue: JobQueue) -> JobQueue | None:
        """Gives the queue in which the game goes on, if its bots have more to do."""
        game = (loaded := self._store.load(game_id)).game
        if not game.waiting_bots:
            return self._sub_games.work(loaded, queue)
        if slow_bot_is_waiting(game) and queue is QUICK_BOTS:
            return SLOW_BOTS
        position, seat = worker_jobs.WorkerPosition.of(game), game.waiting_bots[0]
        if (
            game.bots[seat] not in worker_jobs.QUICK
            and bot_or_captain(game.setting.ruleset, game.bots[seat]) == CARETAKER
        ):
            self._replace_bot(game_id, seat, game.bots[seat], "is no longer installed")
            return QUICK_BOTS
        try:
            entries, states, seconds = queue.run(worker_jobs.play_bots, position)
        except JobError as fault:
            if game.bots[seat] in worker_jobs.QUICK:
                raise
            self._replace_bot(game_id, seat, game.bots[seat], str(fault))
            return QUICK_BOTS

        def take(stored: StoredGame) -> bool:
            now = stored.game
            # The moves are dropped if a person, or another process's bot, has moved in the meantime.
            same = (now.entries[-1].hash, now.bots, now.undos) == (position.entry.hash, position.bots, position.undos)
            # They are also dropped if a restore has given the game a new dice key.
            if same := same and now.dice == position.dice:
                now.extend(entries, states)
            return same

        if not self._change(game_id, take).game.waiting_bots:
            return None
        return SLOW_BOTS if seconds > SLOW_SECONDS else QUICK_BOTS

    def _replace_bot(self, game_id: str, seat: str, bot: str, fault: str) -> None:
        """Replace a failed bot for the rest of the game, since it would fail in the same way at its next decision."""
        message = f"The {bot} bot {fault}, so the {CARETAKER} bot now plays {seat}."
        log.warning("Game %s: %s", game_id, message)

        def replace(stored: StoredGame) -> bool:
            if stored.game.bots.get(seat) != bot or stored.game.finished:
                return False
            stored.game.bots[seat] = CARETAKER
            stored.say(message)
            return True

        self._change(game_id, replace)
