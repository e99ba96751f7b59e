"""Playing a study's waves on the lab's workers."""

import os
import random
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from typing import Any

from msgspec import Struct

from hexfleet.engine.registry import get_ruleset
from hexfleet.lab.running.progress import Progress
from hexfleet.lab.running.runner import Runner
from hexfleet.lab.running.task_queue import KILLED_ITS_WORKERS, GameTask, TaskQueue
from hexfleet.lab.studies.journal import StudyJournal, StudySettings
from hexfleet.lab.studies.study import Row, Study, StudyFindings, Trial, play_trials
from hexfleet.support.arguments import whole_seed
from hexfleet.support.errors import HexfleetError, InputError

LEAST_SCALE, MOST_SCALE = 0.0001, 20
# The games of a full study are sent out in about this many tasks.
TASKS = 5_000


class StudyResult(Struct):
    study: Study
    settings: StudySettings
    # Every game in the order of the design, whatever the workers. One that failed has a `crash`.
    rows: list[Row]
    findings: StudyFindings

    @property
    def crashes(self) -> list[Row]:
        return [row for row in self.rows if "crash" in row]


def study_settings(study: Study, seed: int, scale: float) -> StudySettings:
    return StudySettings(
        study.id, study.revision, get_ruleset(study.ruleset).revision, seed, float(scale), version("hexfleet")
    )


def run_study(
    study: Study,
    *,
    seed: int = 1,
    scale: float = 1.0,
    workers: int | None = None,
    cluster: str | None = None,
    journal: str | os.PathLike[str] | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> StudyResult:
    if not LEAST_SCALE <= scale <= MOST_SCALE:
        raise InputError(f"The scale must be from {LEAST_SCALE:g} to {MOST_SCALE}, where 1 is the full study.")
    seed = whole_seed(seed)
    settings = study_settings(study, seed, scale)
    rows: list[Row] = []
    with Runner(workers=workers, cluster=cluster, progress=progress) as runner:
        played = StudyJournal(journal, settings)
        for wave in range(study.waves):
            trials = study.trials(wave, _not_crashed(rows), random.Random(f"{study.id} {seed} {wave}"), scale)
            last = wave == study.waves - 1
            runner.expect(max(len(rows) + len(trials), 0 if last else round(study.games * scale)))
            unplayed = [trial for trial in trials if played.get(trial) is None]
            if unplayed and played.not_resumable:
                raise InputError(played.not_resumable)
            runner.progress.count(len(trials) - len(unplayed), resumed=True)
            _play(study, unplayed, runner, played)
            rows += [{"wave": wave} | trial | (played.get(trial) or {}) for trial in trials]
            if not _not_crashed(rows):
                raise HexfleetError(f"Every game of the study crashed. The first: {rows[0]['crash']}")
    try:
        return StudyResult(study, played.settings, rows, study.findings(_not_crashed(rows)))
    except LookupError:
        if played.not_resumable:  # the study now measures something that its older games lack
            raise InputError(played.not_resumable) from None
        raise


def _not_crashed(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if "crash" not in row]


def _play(study: Study, trials: list[Trial], runner: Runner, journal: StudyJournal) -> None:
    size = max(1, study.games // TASKS)
    tasks = (GameTask(trials[first : first + size]) for first in range(0, len(trials), size))
    queue: TaskQueue[Trial, list[dict[str, Any]]]
    queue = TaskQueue(runner.executor, lambda task: partial(play_trials, study.id, task.games))
    for task, results in queue.run_all(tasks):
        journal.add(task.games, results or [{"crash": KILLED_ITS_WORKERS}])
        runner.progress.count(len(task.games))
