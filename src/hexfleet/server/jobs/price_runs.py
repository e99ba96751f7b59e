"""The prices that this server is working out, or has lately: a folder for each, and a process for each that plays.

As with the lab's runs, several servers may share the folder, and any of them can read or stop a run.
"""

import re
import shutil
import threading
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import msgspec

from hexfleet.engine.registry import get_ruleset
from hexfleet.games.record import digest
from hexfleet.lab.pricing import job
from hexfleet.lab.pricing.job import PriceRun
from hexfleet.lab.pricing.question import Question
from hexfleet.lab.running.run_folder import RUN, STATUS, STOP
from hexfleet.server.errors import BusyError, NotFoundError
from hexfleet.server.jobs.lab_runs import LEAVING_SECONDS, MOST_PLAYING
from hexfleet.server.jobs.run_process import RunProcess
from hexfleet.server.storage import run_locks
from hexfleet.server.storage.club import quotas
from hexfleet.server.storage.metadata import HOST
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.files import write_bytes
from hexfleet.support.worker_pool import NoWorkerError, WorkerPool

# For each owner. An older one is forgotten, and is worked out again if it is asked for.
MOST_KEPT = 30


def _play(pool: WorkerPool, folder: Path) -> None:
    try:
        pool.run(job.play, folder)
    except NoWorkerError as error:
        if not pool.closed:
            failed = PriceRun(id=folder.name, state="failed", problem=str(error))
            write_bytes(folder / STATUS, msgspec.json.encode(failed))


class PriceRuns:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # For each run that this server started.
        self._started: dict[Path, RunProcess] = {}
        self._lock = threading.RLock()

    def _home(self, owner: str) -> Path:
        """An owner's runs are all in one folder, so nobody else's id can name one."""
        return self._folder / digest(owner)[:16]

    def get(self, run_id: str, owner: str) -> PriceRun:
        folder = self._home(owner) / run_id
        with suppress(OSError, ValueError):
            if re.fullmatch("[0-9a-f]{16}", run_id):
                alive = run_locks.is_held(folder)
                run = msgspec.json.decode((folder / STATUS).read_bytes(), type=PriceRun)
                if not alive and run.state == "playing":
                    run.state = "stopped"  # with the server, or by a kill
                return run
        raise NotFoundError(f"There is no price '{shorten(run_id)}'. Only the latest are kept, so price it again.")

    def start(self, question: Question, owner: str) -> PriceRun:
        """The answer depends on the question alone, so one that is asked again gets the run that it has."""
        if owner != HOST and question.most_battles > quotas.MAX_LAB_GAMES:
            raise InputError(f"The limit is {quotas.MAX_LAB_GAMES:,} battles for a player's price. Ask for fewer.")
        run_id = digest(question, version("hexfleet"), get_ruleset(question.ruleset).revision)[:16]
        folder = self._home(owner) / run_id
        with self._lock:
            with suppress(NotFoundError):
                run = self.get(run_id, owner)
                if run.state == "finished" or (run.state == "playing" and not (folder / STOP).exists()):
                    return run
            # A player has one at a time. The last may be in a tab that is closed, so it gives way.
            if owner != HOST:
                self.stop_all_of(owner)
            for other, process in list(self._started.items()):
                if process.ended or other == folder or (owner != HOST and other.parent == folder.parent):
                    self._end(other)
            if sum(self._is_playing(other) for other in self._started) >= MOST_PLAYING:
                raise BusyError(f"{MOST_PLAYING} prices are being worked out already. Try again in a minute.")
            self._forget_the_oldest(owner)
            self._launch(folder, question)
            return self.get(run_id, owner)

    def stop(self, run_id: str, owner: str) -> PriceRun:
        if self.get(run_id, owner).state == "playing":
            write_bytes(self._home(owner) / run_id / STOP, b"")
        return self.get(run_id, owner)

    def stop_all_of(self, owner: str) -> None:
        for path in self._home(owner).glob(f"*/{RUN}"):
            with suppress(NotFoundError):
                self.stop(path.parent.name, owner)

    def close(self) -> None:
        with self._lock:
            for folder in list(self._started):
                self._end(folder)

    def _is_playing(self, folder: Path) -> bool:
        """This reads the run's status, since its process may linger for a moment after the run has ended."""
        with suppress(OSError, ValueError):
            return msgspec.json.decode((folder / STATUS).read_bytes(), type=PriceRun).state == "playing"
        return True

    def _forget_the_oldest(self, owner: str) -> None:
        with suppress(OSError):  # another server is doing the same
            asked = sorted(self._home(owner).glob(f"*/{RUN}"), key=lambda path: -path.stat().st_mtime)
            for path in asked[MOST_KEPT - 1 :]:
                if not run_locks.is_held(path.parent):
                    shutil.rmtree(path.parent, ignore_errors=True)

    def _launch(self, folder: Path, question: Question) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        lock = run_locks.take(folder, LEAVING_SECONDS if (folder / STOP).exists() else 2)
        if lock is None:  # another server has just started it
            return

        def prepare() -> None:
            (folder / STOP).unlink(missing_ok=True)
            for name, value in ((RUN, question), (STATUS, PriceRun(id=folder.name))):
                write_bytes(folder / name, msgspec.json.encode(value))

        self._started[folder] = RunProcess(folder, lock, prepare, _play)

    def _end(self, folder: Path) -> None:
        self._started.pop(folder).end()
