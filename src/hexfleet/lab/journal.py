"""The journal of a run: JSON Lines, a heading and then each game as it ends, so that a stop at any time loses none."""

import os
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from hexfleet.core.errors import InputError, shorten
from hexfleet.lab.matchups import Outcome

JOURNAL_FORMAT = "hexfleet-lab-journal"
JOURNAL_VERSION = 1
MAX_GAMES = 10_000_000
_MAX_HEADING_BYTES = 50_000_000


class Heading(Struct):
    format: str
    version: int
    # What the run is, for whoever resumes it.
    plan: Any = None


class Line(Struct):
    # A digest of all that decides the games: the match-up, the seed and the measure. A game is never taken from the
    # journal for any other.
    of: str
    outcome: Outcome


def read_heading(path: str | os.PathLike[str]) -> Heading:
    try:
        with Path(path).expanduser().open("rb") as file:
            first = file.readline(_MAX_HEADING_BYTES)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error
    try:
        heading = msgspec.json.decode(first.removeprefix(b"\xef\xbb\xbf"), type=Heading)
    except (ValueError, RecursionError):
        heading = None
    if heading is None or heading.format != JOURNAL_FORMAT:
        raise InputError(f"{path} is not a journal of the lab. It has been left as it is.")
    if heading.version != JOURNAL_VERSION:
        raise InputError(
            f"{path} is a version {shorten(heading.version)} journal, and this Hexfleet reads up to version "
            f"{JOURNAL_VERSION}. Upgrade Hexfleet to open it."
        )
    return heading


def has_begun(path: str | os.PathLike[str]) -> bool:
    file = Path(path).expanduser()
    return file.is_file() and file.stat().st_size > 0


class Journal:
    """Holds only where each earlier game is in the file, so that memory does not grow with the run."""

    def __init__(self, path: str | os.PathLike[str], plan: Any = None) -> None:
        self.path = path
        self._places: dict[str, array[int]] = {}
        self._decode = msgspec.json.Decoder(Line).decode
        begun = has_begun(path)
        if begun:
            read_heading(path)
        try:
            self._file = Path(path).expanduser().open("a+b")
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot write {path}: {getattr(error, 'strerror', None) or error}.") from error
        if begun:
            self._index()
        else:
            self._append(msgspec.json.encode(Heading(JOURNAL_FORMAT, JOURNAL_VERSION, plan)) + b"\n")

    def has(self, key: str, game: int) -> bool:
        places = self._places.get(key, ())
        return game < len(places) and places[game] > 0

    def read(self, key: str, game: int) -> Outcome:
        self._file.seek(self._places[key][game])
        return self._decode(self._file.readline()).outcome

    def write(self, key: str, outcomes: Sequence[Outcome]) -> None:
        self._append(b"".join(msgspec.json.encode(Line(key, outcome)) + b"\n" for outcome in outcomes))

    def close(self) -> None:
        self._file.close()

    def _append(self, data: bytes) -> None:
        try:
            self._file.seek(0, os.SEEK_END)
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            raise InputError(f"Cannot write {self.path}: {error.strerror or error}.") from error

    def _index(self) -> None:
        self._file.seek(0)
        text = self._file.readline()
        place = len(text)
        for text in self._file:
            try:
                line = self._decode(text)
            except ValueError:
                line = None  # cut short by a kill or a full disk, so its game is played again
            if line and 0 <= (game := line.outcome.game) < MAX_GAMES:
                places = self._places.setdefault(line.of, array("q"))
                places.frombytes(bytes(8 * max(0, game + 1 - len(places))))
                places[game] = place
            place += len(text)
        if not text.endswith(b"\n"):
            self._append(b"\n")
