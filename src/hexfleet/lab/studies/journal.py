"""The games in a study's journal."""

import os
from contextlib import closing
from typing import Any

import msgspec
from msgspec import Struct

from hexfleet.formats.conversion import convert
from hexfleet.formats.nesting import check_depth
from hexfleet.lab.studies.study import Trial
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.journal import Journal, JournalFormat


class StudySettings(Struct, frozen=True):
    """All that decides a study's games."""

    study: str
    revision: int
    ruleset_revision: int
    seed: int
    scale: float
    # Of Hexfleet, whose bots play the games. The first release did not write it.
    release: str = "0.1.0"


class _TrialLine(Struct):
    trial: Trial
    result: dict[str, Any]


STUDY_JOURNAL = JournalFormat("hexfleet-study-journal", 1, "the journal of a study", "terms", _TrialLine)


def _key(trial: Trial) -> bytes:
    return msgspec.json.encode(trial, order="sorted")


class StudyJournal:
    """The games that a study has played. With no path, they are kept only in memory."""

    def __init__(self, path: str | os.PathLike[str] | None, settings: StudySettings) -> None:
        self._path = path
        # The settings of the games that it holds, and why it takes no more if those are of another revision.
        self.settings, self.not_resumable = settings, ""
        self._results: dict[bytes, dict[str, Any]] = {}
        self._journal = None if path is None else Journal(path, STUDY_JOURNAL, create_for=settings)
        if self._journal:
            with closing(self._journal):
                check_depth(self._journal.subject, str(path))
                self._check(convert(self._journal.subject, StudySettings, f"heading in {path}"), settings)
                self._results = {_key(line.trial): line.result for _, line in self._journal.lines()}

    def get(self, trial: Trial) -> dict[str, Any] | None:
        return self._results.get(_key(trial))

    def add(self, trials: list[Trial], results: list[dict[str, Any]]) -> None:
        lines = [_TrialLine(trial, result) for trial, result in zip(trials, results, strict=True)]
        self._results |= {_key(line.trial): line.result for line in lines}
        if self._journal:
            self._journal.append(lines)

    def _check(self, begun: StudySettings, settings: StudySettings) -> None:
        for field in StudySettings.__struct_fields__:
            if (was := getattr(begun, field)) != (now := getattr(settings, field)):
                what = field.replace("_", " ")
                refusal = f"{self._path} was begun with the {what} {shorten(was)}, not {now}."
                if field in ("study", "seed", "scale"):
                    raise InputError(f"{refusal} Name another journal.")
                self.not_resumable = (
                    f"{refusal} Games that were played in two ways cannot be pooled, so name another journal."
                )
        self.settings = begun
