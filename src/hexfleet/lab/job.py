"""A run of the lab's page. It has a folder and a process of its own, so that it never holds up the server's games."""

import logging
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hexfleet.lab.intervals import Estimate
from hexfleet.lab.plan.plans import Plan
from hexfleet.lab.report.findings import NOT_REPEATED, Section, describe, headline, point_label
from hexfleet.lab.report.outputs import Outputs
from hexfleet.lab.running.experiment import Experiment
from hexfleet.lab.running.progress import Progress
from hexfleet.lab.running.run_folder import STATUS_SECONDS, save_status, watch_for_stop
from hexfleet.lab.running.runner import Runner, StoppedError
from hexfleet.lab.stats.results import Example, Results
from hexfleet.support.errors import HexfleetError
from hexfleet.support.files import write_bytes

RUN_FORMAT = "hexfleet-lab-run"
RUN_VERSION = 1
PLAN, JOURNAL, FINDINGS = "plan.json", "journal.jsonl", "findings.json"
REPORT, POINTS, GAMES, RESULTS, RECORDS = "report.html", "points.csv", "games.csv", "results.json", "records"

RunState = Literal["playing", "reporting", "stopped", "finished", "failed"]


class RunHeading(Struct, kw_only=True):
    format: str = RUN_FORMAT
    version: int = RUN_VERSION
    scenario: str
    title: str
    # What is being asked, in a line.
    question: str
    # Seconds since 1970.
    created: float
    # For each point.
    games: int


class PointStanding(Struct):
    label: str
    games: int
    seats: dict[str, Estimate]
    draws: Estimate


class RunStatus(Struct, kw_only=True):
    state: RunState = "playing"
    progress: Progress = Progress(0, 0)
    standings: list[PointStanding] = []
    crashes: int = 0
    problem: str = ""


class ExampleGame(Struct):
    text: str
    # Its name among the run's records.
    record: str | None


class RunFindings(Struct, kw_only=True):
    subtitle: str
    headline: list[str]
    sections: list[Section]
    samples: list[ExampleGame]
    crashed: list[ExampleGame]


class _Run:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.status = RunStatus()
        self.stop = watch_for_stop()
        self._due = 0.0
        self._progress = Progress(0, 0)

    def play(self) -> None:
        folder = self.folder
        plan = msgspec.json.decode((folder / PLAN).read_bytes(), type=Plan)
        outputs = Outputs(
            report=folder / REPORT,
            csv=folder / POINTS,
            games_csv=folder / GAMES,
            crashes=folder / RECORDS,
            samples=folder / RECORDS,
        )
        with outputs.listener(plan) as listener, suppress(StoppedError):
            self.experiment = Experiment(plan, listener)
            with Runner(journal=folder / JOURNAL, progress=self._on_progress, stop=self.stop, plan=plan) as runner:
                self.experiment.run(runner)
        self._update_status()
        self.save("reporting")
        # A game that killed its worker is replayed in another, and not in this process.
        with Runner(workers=2 if self.status.crashes else 1) as runner:
            results = outputs.write(self.experiment, runner)
        write_bytes(folder / RESULTS, msgspec.json.encode(results))
        write_bytes(folder / FINDINGS, msgspec.json.encode(_findings(results)))
        self.save("stopped" if results.stopped_by == "interrupted" else "finished")

    def save(self, state: RunState) -> None:
        self.status.state = state
        save_status(self.status)

    def _on_progress(self, progress: Progress) -> None:
        self._progress = progress
        if time.monotonic() >= self._due:
            self._update_status()
            self.save("playing")
            self._due = time.monotonic() + STATUS_SECONDS

    def _update_status(self) -> None:
        results = self.experiment.results()
        points = results.results
        # The workers run ahead, and a game counts only once all before it are in.
        counted = sum(point.games for point in points)
        total = self._progress.total if results.stopped_by == "interrupted" else counted
        self.status.progress = replace(self._progress, done=counted, total=total)
        self.status.standings = [PointStanding(point_label(p), p.games, p.seat_rates(), p.draw_rate()) for p in points]
        self.status.crashes = sum(point.crashes for point in points)


def _findings(results: Results) -> RunFindings:
    from hexfleet.lab.report.html import subtitle
    from hexfleet.lab.report.plots import sections_with_plots

    def listed(examples: list[Example]) -> list[ExampleGame]:
        return [
            ExampleGame(describe(results, game), Path(game.record).name)
            if game.record
            else ExampleGame(describe(results, game) + f" {NOT_REPEATED}" * (not game.outcome.crash), None)
            for game in examples
        ]

    return RunFindings(
        subtitle=subtitle(results),
        headline=headline(results),
        sections=sections_with_plots(results),
        samples=listed(results.samples),
        crashed=listed(results.crashed),
    )


def play(folder: Path) -> None:
    """Call it in a worker process that does nothing else."""
    os.chdir(folder)  # so that the results name no folder of the server's
    run = _Run(Path())
    try:
        run.play()
    except Exception as error:
        known = isinstance(error, HexfleetError)
        run.status.problem = str(error) if known else "The run failed. The server's log has the cause."
        run.save("failed")
        if not known:
            logging.getLogger("hexfleet").exception("A run of the lab failed.")
