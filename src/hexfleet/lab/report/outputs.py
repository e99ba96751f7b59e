"""Checking and writing the files that a run was asked for."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from typing import Any

from msgspec import Struct

from hexfleet.lab.plan.matchups import Outcome
from hexfleet.lab.plan.plans import Plan
from hexfleet.lab.report.spreadsheet import ENCODING, UNLESS_GAMES, UNLESS_POINTS, GameRows, summary_csv
from hexfleet.lab.running.experiment import Experiment, GameListener
from hexfleet.lab.running.runner import Runner
from hexfleet.lab.stats.results import Example, Results
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.files import replacing, write_bytes
from hexfleet.support.output_files import File, check_outputs


def unless_a_report(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(2000)
        file.seek(max(0, path.stat().st_size - 500))
        ours = "· Hexfleet lab</title>".encode() in start and b"Made by Hexfleet" in file.read()
    return "" if ours else "is not a report of the lab"


def _holds(path: Path, record: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(record) and path.read_bytes() == record


class Outputs(Struct, kw_only=True):
    report: File | None = None
    csv: File | None = None
    games_csv: File | None = None
    # Folders, made when they are needed.
    crashes: File | None = None
    samples: File | None = None

    def check(self, *inputs: File | None, force: bool = False) -> None:
        """Refuse, before any game is played, a file that cannot be written or must not be replaced."""
        files = [(self.report, unless_a_report), (self.csv, UNLESS_POINTS), (self.games_csv, UNLESS_GAMES)]
        check_outputs(files, inputs, force=force)
        if self.crashes is not None:
            try:
                path = Path(self.crashes).expanduser().resolve()
                nearest = next(each for each in (path, *path.parents) if each.exists())
            except OSError as error:
                raise InputError(f"Cannot write {shorten(error.filename)}: {error.strerror}.") from error
            if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
                cause = "permission denied" if nearest.is_dir() else f"{nearest} is a file"
                raise InputError(f"Cannot keep crashed games in {self.crashes}: {cause}. Name another folder.")

    @contextmanager
    def listener(self, plan: Plan, also: GameListener | None = None) -> Iterator[GameListener | None]:
        if self.games_csv is None:
            yield also
            return
        with replacing(self.games_csv) as draft:
            file = codecs.getwriter(ENCODING)(draft)
            rows = GameRows(file, plan.points()[0], plan.matchup.seats)

            def report(values: dict[str, Any], game: Outcome) -> None:
                rows(values, game)
                if also:
                    also(values, game)

            yield report

    def write(self, experiment: Experiment, runner: Runner) -> Results:
        results = experiment.results()
        if self.csv is not None:
            write_bytes(self.csv, summary_csv(results))
        samples = self._records(experiment.plan, runner, results, results.samples, self.samples)
        crashes = self._records(experiment.plan, runner, results, results.crashed, self.crashes)
        if self.report is not None:
            from hexfleet.lab.report.html import report_html

            write_bytes(self.report, report_html(results, samples, crashes).encode())
        return results

    def _records(
        self, plan: Plan, runner: Runner, results: Results, examples: list[Example], folder: File | None
    ) -> list[bytes | None]:
        if not examples or (folder is None and self.report is None):
            return []
        from hexfleet.lab.report.html import record_name

        records = runner.records([(plan.at(example.values), example.outcome) for example in examples])
        for example, record in zip(examples, records, strict=True):
            if record and folder is not None:
                path = Path(folder).expanduser() / record_name(results, example)
                try:
                    path.parent.mkdir(parents=True, exist_ok=True)
                except OSError as error:
                    raise InputError(f"Cannot make the folder {folder}: {error.strerror or error}.") from error
                # Its user may have played on in a record of that name, or it may be of other bots.
                names = chain([path], (path.with_stem(f"{path.stem}-{number}") for number in count(2)))
                path = next(name for name in names if not name.exists() or _holds(name, record))
                write_bytes(path, record)
                example.record = str(path)
        return records
