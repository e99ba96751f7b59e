"""The lab's runs on this server: a folder for each, and a process for each that is playing.

Several servers may share the folder. The one that started a run holds its lock, and any of them can stop it.
"""

import itertools
import re
import secrets
import shutil
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hexfleet.lab import job
from hexfleet.lab.plan.journal import why_not_resumable
from hexfleet.lab.plan.plans import Plan, with_length
from hexfleet.lab.running.run_folder import RUN, STATUS, STOP
from hexfleet.server.errors import BusyError, ConflictError, NotFoundError
from hexfleet.server.jobs.run_process import RunProcess
from hexfleet.server.storage import run_locks
from hexfleet.server.storage.club import quotas
from hexfleet.server.storage.metadata import HOST
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.files import DRAFT_SUFFIX, write_bytes
from hexfleet.support.json_data import to_json_data
from hexfleet.support.text import join
from hexfleet.support.worker_pool import NoWorkerError, WorkerPool

T = TypeVar("T")

# Each already uses every core.
MOST_PLAYING = 2
LEAVING_SECONDS = 10
# In a player's run's folder, with their id. A run without one is the host's.
OWNER = "owner"


class LabRun(Struct, kw_only=True):
    id: str
    heading: job.RunHeading
    status: job.RunStatus
    # Whether it has findings and files.
    reported: bool


def _heading(plan: Plan, created: float) -> job.RunHeading:
    scenario = plan.matchup.header.scenario
    asked = f"Solve for {plan.solve.key}" if plan.solve else f"Sweep {join(plan.sweep)}" if plan.sweep else "Win rates"
    question = f"{asked} · {' against '.join(plan.matchup.bots)} · seed {plan.seed}"
    return job.RunHeading(
        scenario=scenario.id, title=plan.title or scenario.title, question=question, created=created, games=plan.games
    )


def _played(plan: Plan) -> object:
    header = plan.matchup.header
    return to_json_data([header.scenario.setup, header.rules])


def _read(path: Path, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, ValueError):
        return None


def _missing(run_id: str) -> NotFoundError:
    return NotFoundError(f"The lab has no run '{shorten(run_id)}'. It may have been deleted.")


def _play(pool: WorkerPool, folder: Path) -> None:
    try:
        pool.run(job.play, folder)
    except NoWorkerError as error:
        if not pool.closed:
            write_bytes(folder / STATUS, msgspec.json.encode(job.RunStatus(state="failed", problem=str(error))))


class LabRuns:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # For each run that this server started.
        self._started: dict[str, RunProcess] = {}
        self._lock = threading.RLock()

    def listing(self, owner: str = HOST) -> list[LabRun]:
        runs = []
        for path in self._folder.glob(f"*/{RUN}"):
            with suppress(NotFoundError):
                self.check_owner(path.parent.name, owner)
                runs.append(self.get(path.parent.name))
        return sorted(runs, key=lambda run: -run.heading.created)

    def check_owner(self, run_id: str, owner: str) -> None:
        """Raise NotFoundError unless the run is this owner's, so that nobody else learns that it exists."""
        if not re.fullmatch("[0-9a-f]{16}", run_id) or (_read(self._folder / run_id / OWNER, str) or HOST) != owner:
            raise _missing(run_id)

    def get(self, run_id: str) -> LabRun:
        folder = self._folder / run_id
        heading = _read(folder / RUN, job.RunHeading) if re.fullmatch("[0-9a-f]{16}", run_id) else None
        if heading is None:
            raise _missing(run_id)
        alive = run_locks.is_held(folder)
        status = _read(folder / STATUS, job.RunStatus) or job.RunStatus()
        if not alive and status.state in ("playing", "reporting"):
            status.state = "stopped"  # with the server, or by a kill
        reported = status.state in ("stopped", "finished") and (folder / job.FINDINGS).is_file()
        return LabRun(id=run_id, heading=heading, status=status, reported=reported)

    def file(self, run_id: str, name: str) -> bytes:
        """One of the run's results or records."""
        folder = self._folder / run_id
        if self.get(run_id).reported:
            results = (job.FINDINGS, job.REPORT, job.POINTS, job.GAMES, job.RESULTS)
            for path in (*(folder / each for each in results), *(folder / job.RECORDS).glob("*.json")):
                if path.name == name and path.is_file():
                    return path.read_bytes()
        raise NotFoundError(f"This run has no file '{shorten(name)}'. Its files are made when it stops or ends.")

    def start(self, plan: Plan, run_id: str | None = None, owner: str = HOST) -> LabRun:
        """A request that is sent again names the same id, and gets the run that it started."""
        run_id = run_id or secrets.token_hex(8)
        with self._lock:
            with suppress(NotFoundError):
                return self.get(run_id)
            self._check_allowance(plan, owner, new=True)
            self._check_capacity()
            (self._folder / run_id).mkdir(parents=True, exist_ok=True)
            if owner != HOST:
                write_bytes(self._folder / run_id / OWNER, msgspec.json.encode(owner))
            titled = replace(plan, title=self._free_title(plan, owner))
            return self._launch(run_id, titled, time.time(), job.RunStatus())

    def _free_title(self, plan: Plan, owner: str) -> str:
        """Runs share a title only if their set-up and rules are the same. An edited fleet or set gets a number."""
        wanted, taken = plan.title, set()
        for run in self.listing(owner):
            if re.fullmatch(re.escape(wanted) + r"(, version \d+)?", run.heading.title):
                other = _read(self._folder / run.id / job.PLAN, Plan)
                if other and _played(other) == _played(plan):
                    return run.heading.title
                taken.add(run.heading.title)
        titles = itertools.chain([wanted], (f"{wanted}, version {number}" for number in itertools.count(2)))
        return next(title for title in titles if title not in taken)

    def resume(self, run_id: str, games: int | None, owner: str = HOST) -> LabRun:
        with self._lock:
            run = self.get(run_id)
            if run.status.state in ("playing", "reporting"):
                return run
            plan = _read(self._folder / run_id / job.PLAN, Plan)
            if plan is None:
                raise ConflictError("The plan of this run cannot be read, so it cannot go on.")
            if reason := why_not_resumable(plan, "This run"):
                raise InputError(reason)
            plan = with_length(plan, games, None)
            self._check_allowance(plan, owner, new=False)
            self._end(run_id)
            self._check_capacity()
            status = job.RunStatus(progress=run.status.progress, standings=run.status.standings)
            return self._launch(run_id, plan, run.heading.created, status)

    def stop(self, run_id: str) -> LabRun:
        if self.get(run_id).status.state == "playing":
            write_bytes(self._folder / run_id / STOP, b"")
        return self.get(run_id)

    def delete(self, run_id: str) -> None:
        with self._lock:
            self.get(run_id)
            folder = self._folder / run_id
            (folder / RUN).unlink(missing_ok=True)
            self._end(run_id)
            # If another server is playing it, its process ends in a moment.
            if lock := run_locks.take(folder, LEAVING_SECONDS):
                lock.close()
            shutil.rmtree(folder, ignore_errors=True)

    def stop_all_of(self, owner: str) -> None:
        for run in self.listing(owner):
            with suppress(NotFoundError):
                self.stop(run.id)

    def close(self) -> None:
        with self._lock:
            for run_id in list(self._started):
                self._end(run_id)

    def _check_allowance(self, plan: Plan, owner: str, *, new: bool) -> None:
        if owner == HOST:
            return
        # A search halves its range at each step, after trying both ends.
        points = len(plan.solve.values).bit_length() + 2 if plan.solve else len(plan.points())
        if (games := points * plan.games) > quotas.MAX_LAB_GAMES:
            raise InputError(f"The limit is {quotas.MAX_LAB_GAMES:,} games in a player's run, and this has {games:,}.")
        runs = self.listing(owner)
        if new and len(runs) >= quotas.MAX_LAB_RUNS:
            raise InputError(f"The limit is {quotas.MAX_LAB_RUNS} lab runs for each player. Delete one first.")
        if any(run.status.state in ("playing", "reporting") for run in runs):
            raise ConflictError("A player can have one run playing at a time. Stop yours, or wait until it ends.")

    def _check_capacity(self) -> None:
        if sum(not process.ended for process in self._started.values()) >= MOST_PLAYING:
            raise BusyError(f"{MOST_PLAYING} runs are playing already. Stop one, or wait until it ends.")

    def _launch(self, run_id: str, plan: Plan, created: float, status: job.RunStatus) -> LabRun:
        folder = self._folder / run_id
        lock = run_locks.take(folder, 2)
        if lock is None:  # another server has just resumed it
            return self.get(run_id)

        def prepare() -> None:
            for left in (folder / job.FINDINGS, folder / STOP, *folder.glob(f".*{DRAFT_SUFFIX}")):
                left.unlink(missing_ok=True)
            for name, value in ((job.PLAN, plan), (STATUS, status), (RUN, _heading(plan, created))):
                write_bytes(folder / name, msgspec.json.encode(value))

        self._started[run_id] = RunProcess(folder, lock, prepare, _play)
        return self.get(run_id)

    def _end(self, run_id: str) -> None:
        if run_id in self._started:
            self._started.pop(run_id).end()
