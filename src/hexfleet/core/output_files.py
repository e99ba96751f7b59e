"""Refusing a file to write before the work is done, so that none is wasted and no input is replaced."""

import os
from collections.abc import Iterable
from pathlib import Path

from hexfleet.core.errors import InputError, shorten

Files = Iterable[str | os.PathLike[str] | None]


def check_outputs(outputs: Files, others: Files) -> None:
    """`others` must not be replaced."""
    try:
        taken = {Path(file).expanduser().resolve() for file in others if file}
        for file in outputs:
            if file is None:
                continue
            path = Path(file).expanduser().resolve()
            if path in taken:
                raise InputError(f"{file} is named for two purposes. Give each file a name of its own.")
            taken.add(path)
            if path.is_dir():
                raise InputError(f"Cannot write '{file}': it is a folder. Give the name of a file.")
            if not path.parent.is_dir():
                raise InputError(f"Cannot write {file}: there is no folder {path.parent}.")
            if not os.access(path if path.exists() else path.parent, os.W_OK):
                raise InputError(f"Cannot write {file}: permission denied.")
    except OSError as error:
        raise InputError(f"Cannot write {shorten(error.filename)}: {error.strerror}.") from error
