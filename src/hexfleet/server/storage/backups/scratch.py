"""A temporary SQLite database. It has no name on the disk, so a kill leaves no secret behind."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from sqlalchemy import Engine, StaticPool, create_engine

# Two bytes of a database's header say how it is journalled. A write-ahead log would need a file with a name.
_JOURNAL_BYTES_AT, _NO_WRITE_AHEAD_LOG = 18, b"\1\1"


class ScratchDatabase(NamedTuple):
    engine: Engine
    connection: sqlite3.Connection
    file: IO[bytes]


@contextmanager
def scratch_database(near: Path, content: IO[bytes] | None = None) -> Iterator[ScratchDatabase]:
    """A scratch database on the disk of the folder `near`, since the temporary folder may be small or in memory."""
    with tempfile.TemporaryDirectory(dir=near, prefix=".hexfleet-") as folder:
        path = Path(folder) / "scratch.db"
        with path.open("w+b") as file, closing(sqlite3.connect(path)) as connection:
            # Windows cannot remove an open file, so there it goes only with its folder.
            with suppress(OSError):
                path.unlink()
                path.parent.rmdir()
            if content:
                shutil.copyfileobj(content, file)
                file.seek(_JOURNAL_BYTES_AT)
                file.write(_NO_WRITE_AHEAD_LOG)
                file.flush()
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("PRAGMA synchronous = OFF")
            yield ScratchDatabase(
                create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool), connection, file
            )
