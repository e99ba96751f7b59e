"""Reviews of finished games, made a task at a time in a worker, and stored after each."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import msgspec
from msgspec.structs import replace
from sqlalchemy import Engine

from hexfleet.games.record import Entry
from hexfleet.review.finished_game import FinishedGame
from hexfleet.review.reviewer import DecisionsFound, DecisionsTask, Reviewer, ReviewProgress, edition_of
from hexfleet.server.errors import BusyError, ConflictError, NotFoundError, UnavailableError
from hexfleet.server.jobs import review_jobs
from hexfleet.server.jobs.queues import REVIEWS, JobError
from hexfleet.server.storage import reviews, states
from hexfleet.server.storage.store import GameStore
from hexfleet.server.storage.stored_game import StoredGame
from hexfleet.support.errors import InputError

log = logging.getLogger("hexfleet.server")

MAX_AT_ONCE = 16
# A review is stored and sent whole, and has a point for each entry.
MAX_ENTRIES = 20_000
KEPT_FAILURES, RETRY_SECONDS = 200, 180


def check_finished(stored: StoredGame) -> None:
    if not stored.game.finished:
        raise ConflictError("This game is still being played. It can be reviewed once it is over.")


class ReviewRunner:
    """One task runs at a time, and games take turns, so a long game holds up no other for long."""

    def __init__(self, store: GameStore, database: Engine) -> None:
        self._store, self._database = store, database
        self._thread = ThreadPoolExecutor(1, "reviews")
        self._lock = threading.Lock()
        self._closed = False
        self._working: set[str] = set()
        # Why a game could not be reviewed, and when it may be tried again.
        self._failures: dict[str, tuple[str, float]] = {}

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self._thread.shutdown(wait=False, cancel_futures=True)

    def stored(self, game_id: str) -> ReviewProgress | None:
        check_finished(stored := self._store.load(game_id))
        if stored.head > MAX_ENTRIES:
            raise InputError(
                f"A server reviews games of up to {MAX_ENTRIES:,} actions, and this has {stored.head:,}. "
                "Export it, and run 'hexfleet review' on the file."
            )
        with self._database.connect() as db:
            return reviews.load(db, game_id, edition_of(stored.game.setting.ruleset))

    def progress(self, game_id: str) -> ReviewProgress:
        """How far the review has got. It is begun, or taken up again, if it is not done."""
        progress = self.stored(game_id) or ReviewProgress()
        with self._lock:
            if progress.done or game_id in self._working or self._closed:
                return progress
            failure, until = self._failures.get(game_id, ("", 0))
            if failure and time.monotonic() < until:
                raise InputError(f"This game could not be reviewed: {failure}. It can be tried again in a few minutes.")
            if len(self._working) >= MAX_AT_ONCE:
                raise BusyError(f"The limit is {MAX_AT_ONCE} reviews at once. Try again in a moment.")
            self._working.add(game_id)
            self._thread.submit(self._step, game_id, None)
        return progress

    def finished_game(self, game_id: str, kept: Callable[[Entry], Entry] = lambda entry: entry) -> FinishedGame:
        with self._store.history(game_id) as (stored, entries, _):
            check_finished(stored)
            return FinishedGame(
                stored.game.setting, list(map(kept, entries)), partial(self._state, game_id), stored.game.bots
            )

    def _state(self, game_id: str, number: int) -> bytes | None:
        with self._database.connect() as db:
            return states.state_after(db, game_id, number)

    def _step(self, game_id: str, reviewer: Reviewer | None) -> None:
        more, failure = False, ""
        try:
            reviewer = reviewer or Reviewer(self.finished_game(game_id, _light), self.stored(game_id))
            more = self._advance(game_id, reviewer)
        except (NotFoundError, UnavailableError):
            pass  # it has been removed, or the server is stopping
        except JobError as fault:
            failure = f"the server's attempt {fault}"
        except review_jobs.ReviewFailedError as fault:
            failure = str(fault)
        except Exception:
            # The database may be away for a moment, so the next request tries again.
            if not self._closed and self._store.version(game_id) is not None:
                log.exception("The review of game %s stopped.", game_id)
        finally:
            with self._lock:
                if failure:
                    self._failures = dict(list(self._failures.items())[-KEPT_FAILURES:])
                    self._failures[game_id] = failure, time.monotonic() + RETRY_SECONDS
                if more and not self._closed:
                    self._thread.submit(self._step, game_id, reviewer)
                else:
                    self._working.discard(game_id)

    def _advance(self, game_id: str, reviewer: Reviewer) -> bool:
        """Gives whether there is more to do here."""
        if (task := reviewer.next_task()) is None:
            return False
        try:
            reviewer.take(REVIEWS.run(review_jobs.run_task, msgspec.json.encode(reviewer.game.setting.header), task))
        except JobError:
            if not isinstance(task, DecisionsTask):
                raise
            # The battle is too large to search. Its chances, and what has been judged, still stand.
            reviewer.take(DecisionsFound(taken=1, failed=1, work=reviewer.progress.limit))
        with self._store.transaction() as db:
            return reviews.save(db, game_id, reviewer.progress)


def _light(entry: Entry) -> Entry:
    """A review needs no events, and asks only whether there were dice."""
    return replace(entry, events=[], dice=entry.dice[:1])
