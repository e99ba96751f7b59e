"""Acting on reminders and deadlines when they fall due, whichever process set them."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from hexfleet.engine.concession import CARETAKER
from hexfleet.games.clock import Clock
from hexfleet.server.errors import NotFoundError, RaceError, UnavailableError
from hexfleet.server.jobs import worker_jobs
from hexfleet.server.jobs.queues import QUICK_BOTS, JobError
from hexfleet.server.play.sub_games import leave_to_bots
from hexfleet.server.storage import deadlines
from hexfleet.server.storage.store import GameStore
from hexfleet.server.storage.stored_game import Change, StoredGame
from hexfleet.server.sweeper import Sweeper
from hexfleet.support.text import duration, join

log = logging.getLogger("hexfleet.server")

THREADS = 4
# How often it looks for a deadline that is sooner than those it knows of.
SWEEP_SECONDS = 1.0
# A deadline that no process has acted on for this long passed while the server was down, or asleep.
OUTAGE_SECONDS = 30.0
LEAST_GRACE_SECONDS = 300.0
ATTEMPTS = 20


class Timekeeper:
    def __init__(self, store: GameStore, change: Change) -> None:
        self._store = store
        self._change = change
        self.started = deadlines.now()
        self._sweeper = Sweeper("deadlines", self._start_due, SWEEP_SECONDS)
        self._threads = ThreadPoolExecutor(THREADS, "deadlines")
        self._working: dict[str, Future[None]] = {}

    def start(self) -> None:
        self._sweeper.start(at_once=True)

    def wake(self) -> None:
        self._sweeper.wake()

    def close(self) -> None:
        self._sweeper.close()
        self._threads.shutdown(cancel_futures=True)

    def passed_in_outage(self, due: float, now: float) -> bool:
        """Whether a deadline passed while no server was running to act on it."""
        return due < max(self.started, now - OUTAGE_SECONDS)

    def attend(self, game_id: str) -> None:
        """Do all that is due in a game. It is safe at any time, and in several processes at once."""
        for _ in range(ATTEMPTS):
            stored, moment = self._store.load(game_id), deadlines.now()
            clock, late = stored.game.setting.header.clock, deadlines.late_seats(stored.metadata, moment)
            if not (clock and late):
                # Any save sends the reminders that are due, and notes when to look next.
                self._change(game_id, lambda stored: None)
                return
            if self.passed_in_outage(min(late.values()), moment):
                self._change(game_id, partial(_allow_for_outage, clock, late))
            elif clock.on_timeout == "bot":
                self._play_for(stored, *next(iter(late.items())))
            else:
                self._change(game_id, partial(_time_out, late))

    def _play_for(self, read: StoredGame, seat: str, due: float) -> None:
        position = worker_jobs.WorkerPosition.of(read.game)
        try:
            entries, states = QUICK_BOTS.run(worker_jobs.time_out, position, seat, CARETAKER)
        except JobError as fault:
            log.warning("Game %s: the %s bot %s, so %s's move is made at random.", read.id, CARETAKER, fault, seat)
            entries, states = QUICK_BOTS.run(worker_jobs.time_out, position, seat, "random")

        def take(stored: StoredGame) -> bool:
            # The move is dropped if another came in while the bot thought, or another process was first.
            unmoved = worker_jobs.WorkerPosition.of(stored.game) == position
            if same := unmoved and stored.metadata.clocks[seat].due == due:
                stored.game.extend(entries, states)
            return same

        self._change(read.id, take)

    def _start_due(self) -> float:
        """Start on the games that are due. Gives the seconds until the next is."""
        self._working = {game_id: job for game_id, job in self._working.items() if not job.done()}
        for game_id, due in self._store.clocks_due(2 * THREADS):
            if (wait := due - deadlines.now()) > 0:
                return wait
            # No more are claimed than there are threads free, so that no lease runs out in a queue.
            if game_id not in self._working and len(self._working) < THREADS:
                with self._store.transaction() as db:
                    claimed = deadlines.claim(db, game_id)
                if claimed:
                    self._working[game_id] = job = self._threads.submit(self._attend_or_log, game_id)
                    job.add_done_callback(lambda _: self.wake())
        return SWEEP_SECONDS

    def _attend_or_log(self, game_id: str) -> None:
        """Attend to a game, and log any failure. The game is then due again when its lease ends."""
        try:
            self.attend(game_id)
        except NotFoundError:
            pass  # it has been removed
        except (RaceError, UnavailableError) as error:
            if not QUICK_BOTS.pool.closed:
                log.warning("The clock of game %s must wait. %s", game_id, error)
        except Exception:
            log.exception("The clock of game %s failed, and will be looked at again shortly.", game_id)


def grace_seconds(due: float, now: float, most: float) -> float:
    """The time that is given after an outage. It is longer the longer the server was away, up to `most`."""
    return min(most, max(LEAST_GRACE_SECONDS, now - due))


def _still_late(late: dict[str, float], stored: StoredGame) -> list[str]:
    return [seat for seat, due in late.items() if stored.metadata.clocks[seat].due == due]


def _time_out(late: dict[str, float], stored: StoredGame) -> bool:
    if seats := _still_late(late, stored):
        stored.game.time_out(seats)
        if stored.metadata.parent:
            leave_to_bots(stored)
    return bool(seats)


def _allow_for_outage(clock: Clock, late: dict[str, float], stored: StoredGame) -> bool:
    """Give the late seats more time, so that nobody loses a move that they could not send."""
    if not (seats := _still_late(late, stored)):
        return False
    moment = deadlines.now()
    grace = grace_seconds(min(late.values()), moment, clock.move_seconds)
    for seat in seats:
        stored.metadata.clocks[seat].due, stored.metadata.clocks[seat].reminded = moment + grace, False
    stored.say(f"The server was away when time ran out for {join(seats)}, so the clock gives {duration(grace)} more.")
    return True
