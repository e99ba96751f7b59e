"""Reading and writing users' files, and turning their bytes into text."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from hexfleet.support.arguments import require_path
from hexfleet.support.errors import InputError
from hexfleet.support.notes import note
from hexfleet.support.text import clean

MAX_FILE_BYTES = 2_000_000
DRAFT_SUFFIX = ".tmp"

# A few names are too little to tell one old code page from another, so only the commonest is allowed.
_CODE_PAGE = "cp1252"
_ENCODINGS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
    _CODE_PAGE,
)
# What an editor may leave at either end of a file.
_PADDING = "\x1a\ufeff\u00a0 \t\r\n"
_PACKAGE = Path(__file__).parents[1]
# What word processors, spreadsheets and phones save when they are not told to save plain text.
_NOT_TEXT = {
    b"PK\x03\x04": "a Word, Excel or zip",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text",
    b"\xd0\xcf\x11\xe0": "a Word or Excel",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}


def decode(data: bytes, name: str = "") -> str:
    """Bytes as text. If the file's `name` is given, the user is told when it was not Unicode."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False)
    encoding = found["encoding"] or _CODE_PAGE  # chardet names none for data with many control characters
    if name and encoding == _CODE_PAGE and not data.isascii():
        note(
            f"{name} is not Unicode, so it was read as Windows-1252 (Western European). If names look wrong, save "
            "it as UTF-8 and try again."
        )
    return data.decode(encoding, errors="replace")


def unicode_text(data: bytes) -> str:
    """Decode bytes that must be Unicode and start in ASCII, as a request's JSON must.

    This avoids chardet, which would cost each server 27 MB.
    """
    return data.decode(json.detect_encoding(data))


def json_bytes(data: bytes) -> bytes:
    """JSON as UTF-8, however an editor saved it."""
    return decode(data).strip(_PADDING).encode()


def read_bytes(path: str | os.PathLike[str], limit: int = MAX_FILE_BYTES) -> bytes:
    require_path("A file's name", path)
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error
    check_size(len(data), path, limit)
    return data


def read_text(path: str | os.PathLike[str]) -> str:
    data = read_bytes(path)
    # Hexfleet's own files are known to be UTF-8, and loading chardet would add a third to the time of a quick command.
    return clean(data.decode(errors="replace") if Path(path).is_relative_to(_PACKAGE) else file_text(data, str(path)))


def file_text(data: bytes, name: str) -> str:
    """The text of a user's file, from the disk or from a page."""
    check_size(len(data), name)
    require_text(data, name)
    return decode(data, name)


def check_size(size: int, name: object, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise InputError(f"{name} is over the limit of {limit / 1e6:g} MB.")


def require_text(start: bytes, name: str) -> None:
    for mark, kind in _NOT_TEXT.items():
        if start.startswith(mark):
            raise InputError(f"{name} is {kind} file. Save it as plain text.")


def write_bytes(path: str | os.PathLike[str], data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


@contextmanager
def replacing(path: str | os.PathLike[str], *, private: bool = False) -> Iterator[BinaryIO]:
    """Replace a file whole or not at all, so that a failed save never costs the one before."""
    require_path("A file's name", path)
    try:
        target = Path(path).expanduser()
        if target.exists() and not target.is_file():
            with target.open("wb") as file:  # a pipe or a device must not be renamed over
                yield file
            return
        target = target.resolve()
        draft = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}{DRAFT_SUFFIX}")
        try:
            with draft.open("xb") as file:
                with suppress(OSError):  # keep the permissions of the file that is replaced
                    draft.chmod(0o600 if private else target.stat().st_mode)
                yield file
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error


def _replace(draft: Path, target: Path) -> None:
    # Windows refuses while anything has the target open, as a reader or a virus scanner does for a moment.
    for wait in (0.01, 0.05, 0.2, 0.5):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(wait)
    draft.replace(target)
