"""The journal of a run or a study: JSON Lines, with a heading and then each game as it ends. It is only added to,
so a stop at any time loses no game."""

import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Generic, TypeVar

import msgspec

from hexfleet.support.errors import InputError, shorten
from hexfleet.support.files import decode, write_bytes
from hexfleet.support.versions import check_version

Line = TypeVar("Line")

MAX_LINE_BYTES = 10_000_000
# For one that an editor has saved in another encoding or with other line ends, since it is then read whole.
MAX_RESAVED_BYTES = 100_000_000


class JournalFormat(msgspec.Struct, Generic[Line], frozen=True):
    name: str
    version: int
    # For messages, as in "a journal of the lab".
    description: str
    # The heading's key for what is being played.
    subject_key: str
    line_type: type[Line]


def has_begun(path: str | os.PathLike[str]) -> bool:
    file = Path(path).expanduser()
    return os.path.isfile(file) and file.stat().st_size > 0  # noqa: PTH113


def _object(line: bytes) -> dict[str, Any] | None:
    try:
        return msgspec.json.decode(line, type=dict[str, Any])
    except (ValueError, RecursionError):
        return None


class Journal(Generic[Line]):
    """Reading changes nothing, so a journal that is only reported on stays as it is."""

    def __init__(self, path: str | os.PathLike[str], format: JournalFormat[Line], *, create_for: object = None) -> None:
        """Open a journal. If there is none and `create_for` is given, one is made with that as its subject."""
        if create_for is not None and not has_begun(path):
            heading = {"format": format.name, "version": format.version, format.subject_key: create_for}
            write_bytes(path, msgspec.json.encode(heading) + b"\n")
        self._name, self._format = path, format
        self._decoder = msgspec.json.Decoder(format.line_type, strict=False)
        self._path = Path(path).expanduser()
        # The whole journal as it was first written, if an editor has saved it in another way.
        self._resaved = b""
        with self._explained("read"):
            self._file: BinaryIO = self._path.open("rb")
        try:
            with self._explained("read"):
                # As JSON data, which the caller must check.
                self.subject: object = self._checked_heading().get(format.subject_key)
        except BaseException:
            self.close()
            raise

    def lines(self) -> Iterator[tuple[int, Line]]:
        """Each with its offset. One that a kill or a full disk cut short is skipped."""
        offset = self._file.seek(0)
        while text := self._file.readline(MAX_LINE_BYTES):
            try:
                line = self._decoder.decode(text)
            except (ValueError, RecursionError):
                pass
            else:
                yield offset, line
            offset += len(text)

    def line_at(self, offset: int) -> Line:
        self._file.seek(offset)
        return self._decoder.decode(self._file.readline(MAX_LINE_BYTES))

    def append(self, lines: Sequence[Line]) -> None:
        data = msgspec.json.Encoder().encode_lines(lines)
        if self._resaved:
            write_bytes(self._name, self._resaved)
            self._resaved = b""
        with self._explained("write"), self._path.open("a+b") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
            torn = file.read(1) != b"\n"
            file.write(b"\n" * torn + data)

    def close(self) -> None:
        self._file.close()

    def _checked_heading(self) -> dict[str, Any]:
        first = self._file.readline(MAX_LINE_BYTES)
        heading = _object(first)
        if heading is None and self._path.stat().st_size <= MAX_RESAVED_BYTES:
            text = decode(first + self._file.read(MAX_RESAVED_BYTES)).lstrip()
            self._file.close()
            self._resaved = re.sub(rb"[\r\n]+", b"\n", text.encode(errors="replace"))
            self._file = io.BytesIO(self._resaved)
            if not text:
                raise InputError(f"{self._name} is empty.")
            heading = _object(self._file.readline(MAX_LINE_BYTES))
        if heading is None:
            raise self._not_a_journal("its first line is not a whole JSON object, as a journal's heading is")
        # A list or a table under either key may be too deep to print.
        found, version = (None if isinstance(v, list | dict) else v for v in map(heading.get, ("format", "version")))
        if found != self._format.name:
            raise self._not_a_journal(f"it is a '{shorten(found)}' file" if found else "its first line names no format")
        check_version(self._format.name, version, self._format.version, self._name)
        return heading

    def _not_a_journal(self, reason: str) -> InputError:
        return InputError(f"{self._name} is not {self._format.description}: {reason}. It has been left as it is.")

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot {verb} {self._name}: {getattr(error, 'strerror', None) or error}.") from error
