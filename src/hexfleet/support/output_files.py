"""Checks on the files that a command will write. They run first, so that no work is wasted and nothing is lost.

Each `unless_` function is, or makes, a `ReasonToKeep`: an existing file is kept unless it is of that kind.
"""

import csv
import hashlib
import os
import re
import sys
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from pathlib import Path

from hexfleet.support.arguments import require_path
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.files import decode
from hexfleet.support.pdf import KEYWORD
from hexfleet.support.text import clean, join

File = str | os.PathLike[str]
# Given a file that is in the way, it says why that must be kept, as in "is not a record". Empty if it may be replaced.
ReasonToKeep = Callable[[Path], str]

_MOST_BYTES_READ = 100_000_000
_STAMP = "\n# Written by 'hexfleet ship', which replaces this file only as long as it is unedited: {}-{}\n"
_STAMPED = re.compile(r"\n# Written by 'hexfleet ship'[^\n]{0,100}: (\w{8})-(\w{8})\n")
_SIGNATURE = "# Hexfleet replaces this generated file only as long as it is unedited: {}\n"


def check_outputs(
    outputs: Iterable[tuple[File | None, ReasonToKeep | None]],
    inputs: Iterable[File | None] = (),
    *,
    force: bool = False,
) -> None:
    """Refuse a file that cannot be written, that is also an input or another output, or that holds something to keep.

    `force` overrides only the last of these.
    """
    try:
        read = {_identity(Path(file).expanduser()): file for file in inputs if file and "\0" not in str(file)}
        written = set()
        for file, reason_to_keep in outputs:
            if file is None:
                continue
            require_path("A file's name", file)
            path = Path(file).expanduser()
            if path.is_dir():
                raise InputError(f"Cannot write '{file}': it is a folder. Give the name of a file.")
            if path.exists() and not path.is_file():
                continue  # a pipe or a device
            if (identity := _identity(path)) in read:
                raise InputError(
                    f"{file} is named for two purposes, and that would overwrite {read[identity]}, which is being "
                    "read. Give each file a name of its own."
                )
            if identity in written:
                raise InputError(f"{file} is named for two purposes. Give each file a name of its own.")
            written.add(identity)
            _check_writable(file, path.resolve())
            if reason_to_keep and not force and path.exists() and path.stat().st_size and (why := reason_to_keep(path)):
                raise InputError(
                    f"{file} {why}, so it has been left as it is. Name another file, or replace it with --force "
                    "(force=True in Python)."
                )
    except OSError as error:
        raise InputError(f"Cannot write {shorten(error.filename)}: {error.strerror}.") from error
    except (ValueError, RuntimeError) as error:  # a NUL in a name, a loop of links, or an unknown ~user
        raise InputError(f"Cannot write that file: {shorten(error, 200)}.") from error


def _identity(path: Path) -> Hashable:
    """The same for every name of one file, links included."""
    with suppress(OSError):
        if (status := path.stat()).st_ino:
            return status.st_dev, status.st_ino
    name = os.path.realpath(path)
    return name.casefold() if sys.platform in ("win32", "darwin") else name


def _check_writable(file: File, path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {file}: there is no folder {path.parent}.")
    # The new file is made beside the old one, and then takes its place.
    if not all(os.access(each, os.W_OK) for each in (path, path.parent) if each.exists()):
        raise InputError(f"Cannot write {file}: permission denied.")


def first_bytes(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def unless_our_pdf(path: Path) -> str:
    data = first_bytes(path, _MOST_BYTES_READ)
    if not (data.startswith(b"%PDF-") and KEYWORD.encode() in data):
        return "is not a PDF of Hexfleet's record sheets"
    # A program that adds notes to a PDF either appends to it or signs it as its producer.
    return "has been changed since Hexfleet wrote it" if data.count(b"startxref") > 1 or b"/Producer" in data else ""


def unless_our_csv(what: str, is_heading: Callable[[list[str]], object]) -> ReasonToKeep:
    """Hexfleet quotes all text and gives each row every column. A spreadsheet that saves the file again does not."""

    def reason(path: Path) -> str:
        with suppress(ValueError, csv.Error), path.open(encoding="utf-8-sig", newline="") as file:
            rows = csv.reader(iter(lambda: file.readline(10**6), ""), quoting=csv.QUOTE_NONNUMERIC)
            heading = [str(name) for name in next(rows, [])]
            if heading and is_heading(heading) and all(len(row) == len(heading) for row in rows):
                return ""
        return f"is not {what} as Hexfleet wrote it"

    return reason


def _digest(text: str) -> str:
    return hashlib.sha256(clean(text).encode(errors="replace")).hexdigest()[:8]


def signed(text: str) -> str:
    """Add a last line, by which a later run can tell that the file is unedited, and so can be made again."""
    return f"{text}\n{_SIGNATURE.format(_digest(text))}"


def unless_signed(path: Path) -> str:
    old = clean(decode(first_bytes(path, _MOST_BYTES_READ)))
    text, signature, _ = old.rpartition("\n" + _SIGNATURE.partition("{")[0])
    if not signature:
        return "holds something that this command did not write"
    return "" if signed(text) == old else "has been edited since this command wrote it"


def _source_digest(source: File, out: File) -> str:
    whole, folder = Path(source).expanduser().resolve(), Path(out).expanduser().resolve().parent
    return _digest(Path(os.path.relpath(whole, folder) if whole.drive == folder.drive else whole).as_posix())


def stamped(text: str, source: File, out: File) -> str:
    """Add a last line of checksums, by which a later run can tell that `out` came from `source` and is unedited."""
    return text + _STAMP.format(_source_digest(source, out), _digest(text))


def unless_stamped(text: str, source: File, names_in: Callable[[str], Iterable[str]]) -> ReasonToKeep:
    """The check for a file that is to hold `text`, made from `source`.

    `names_in` reads the names of the designs in such a text.
    """

    def reason(path: Path) -> str:
        old = clean(decode(first_bytes(path, _MOST_BYTES_READ)))
        stamp = _STAMPED.search(old)
        content = old.replace(stamp[0], "", 1) if stamp else old
        if content == clean(text):
            return ""
        if not stamp:
            return "holds something that this command did not write"
        if stamp[2] != _digest(content):
            return "has been edited since this command wrote it"
        if stamp[1] != _source_digest(source, path):
            return "holds the designs of another file"
        # A user may paste one ship after another into the same source, and the earlier ones must not be lost.
        lost = sorted(set(names_in(content)) - set(names_in(text)))
        return f"holds {shorten(join(lost), 200)}, which {source} no longer has" if lost else ""

    return reason
