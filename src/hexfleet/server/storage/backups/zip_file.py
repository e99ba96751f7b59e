"""The backup's own format: what is in the zip file, and opening one."""

import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, NamedTuple

import msgspec
from sqlalchemy import Connection, MetaData, Table, delete, func, insert, inspect, select

from hexfleet.server.access import KEY_FILE
from hexfleet.server.storage.backups.scratch import scratch_database
from hexfleet.server.storage.database import COMPANIONS, damage_in, migrate
from hexfleet.server.storage.run_locks import LOCK
from hexfleet.server.storage.schema import club, former_games, games, identity, library, players, tours
from hexfleet.support.errors import InputError
from hexfleet.support.files import json_bytes
from hexfleet.support.text import counted, join
from hexfleet.support.versions import check_version

BACKUP_FORMAT = "hexfleet-backup"
BACKUP_VERSION = 1
MANIFEST, DATABASE, FILES = "manifest.json", "hexfleet.db", "data"
# In the data folder: what each restore replaced.
REPLACED = "replaced"
_SQLITE_MARK = b"SQLite format 3\0"
_MAX_MANIFEST_BYTES = 100_000
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, msgspec.DecodeError)


class Manifest(msgspec.Struct, kw_only=True):
    format: str
    version: int
    made: str = ""
    games: int = 0
    library_items: int = 0
    tours: int = 0
    players: int = 0
    files: int = 0
    # Tells the database that it was made from, and reveals nothing of it.
    source: str = ""

    @property
    def contents(self) -> str:
        counts = {"game": self.games, "tour": self.tours, "player": self.players}
        counts |= {"library item": self.library_items, "other file": self.files}
        told = {name: count for name, count in counts.items() if count or name not in ("tour", "player")}
        return join(counted(count, name) for name, count in told.items())


class OpenBackup(NamedTuple):
    manifest: Manifest
    # Its database, brought up to date.
    db: Connection
    archive: zipfile.ZipFile
    # Each data file's place in the data folder -> its name in the archive.
    files: dict[PurePosixPath, str]


def counts(db: Connection) -> tuple[int, int, int, int]:
    """How many games, library items, tours and players it holds. A database of 0.1.0 has no table of the last two."""

    def count(table: Table) -> int:
        return (
            db.execute(select(func.count()).select_from(table)).scalar_one() if inspect(db).has_table(table.name) else 0
        )

    return count(games), count(library), count(tours), count(players)


def copy_rows(tables: MetaData, source: Connection, target: Connection) -> None:
    for table in tables.sorted_tables:
        # Every database has its own of these.
        if table.name not in ("alembic_version", identity.name, former_games.name):
            # A migration gives this one its row.
            if table.name == club.name:
                target.execute(delete(table))
            for rows in source.execute(select(table).execution_options(yield_per=500)).mappings().partitions():
                target.execute(insert(table), [dict(row) for row in rows])


def is_data_name(place: PurePosixPath) -> bool:
    own = place.name in (KEY_FILE, LOCK) or place.name.endswith(COMPANIONS)
    return bool(place.parts) and place.parts[0] != REPLACED and not own


def is_database(content: IO[bytes]) -> bool:
    """A data folder may also hold a database. Copied as plain files, that would be damaged or out of date."""
    return content.read(len(_SQLITE_MARK)) == _SQLITE_MARK


def read_manifest(path: Path) -> Manifest | None:
    """None if the file is not a backup."""
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = _manifest(archive)
    except (OSError, *_UNREADABLE):
        return None
    return manifest if manifest.format == BACKUP_FORMAT else None


def _manifest(archive: zipfile.ZipFile) -> Manifest:
    with archive.open(_members(archive)[MANIFEST]) as file:
        return msgspec.json.decode(json_bytes(file.read(_MAX_MANIFEST_BYTES)), type=Manifest)


def _members(archive: zipfile.ZipFile) -> dict[str, str]:
    """Each file's place -> its name. One that was unpacked and zipped again may be in a folder, or have backslashes."""
    names = {name.replace("\\", "/"): name for name in archive.namelist()}
    top = min(
        (name.removesuffix(MANIFEST) for name in names if PurePosixPath(name).name == MANIFEST), key=len, default=""
    )
    return {name.removeprefix(top): found for name, found in names.items() if name.startswith(top) and name[-1:] != "/"}


@contextmanager
def open_backup(path: Path, near: Path) -> Iterator[OpenBackup]:
    """All of it is checked first. Its database is unpacked on the disk of the folder `near`."""
    if path.is_dir():
        raise InputError(
            f"{path} is a folder. Name the zip file, or zip this folder again if it is an unpacked backup."
        )
    with ExitStack() as stack:
        try:
            archive = stack.enter_context(zipfile.ZipFile(path))
            _check(path, manifest := _manifest(archive), archive, near)
            scratch = stack.enter_context(
                scratch_database(near, stack.enter_context(archive.open(_members(archive)[DATABASE])))
            )
            if found := damage_in(scratch.connection):
                raise sqlite3.DatabaseError(found)
            files = _data_files(archive)
        except (*_UNREADABLE, sqlite3.DatabaseError) as error:
            raise InputError(f"{path} is not a Hexfleet backup, or is damaged or cut short ({error}).") from error
        migrate(scratch.engine)
        db = stack.enter_context(scratch.engine.connect())
        if counts(db) != (manifest.games, manifest.library_items, manifest.tours, manifest.players):
            raise InputError(f"{path} is damaged: it does not hold what its manifest says.")
        yield OpenBackup(manifest, db, archive, files)


def _check(path: Path, manifest: Manifest, archive: zipfile.ZipFile, near: Path) -> None:
    if manifest.format != BACKUP_FORMAT:
        raise InputError(f"{path} is not a Hexfleet backup.")
    check_version(BACKUP_FORMAT, manifest.version, BACKUP_VERSION, path)
    size, free = sum(member.file_size for member in archive.infolist()), shutil.disk_usage(near).free
    if size > free:
        raise InputError(f"{path} unpacks to {size / 1e6:,.0f} MB, and {near} has room for {free / 1e6:,.0f} MB.")


def _data_files(archive: zipfile.ZipFile) -> dict[PurePosixPath, str]:
    found = {}
    for member, name in _members(archive).items():
        parts = PurePosixPath(member).parts
        if parts[:1] != (FILES,) or any(part == ".." or PureWindowsPath(part).drive for part in parts):
            continue
        with archive.open(name) as content:
            if is_data_name(place := PurePosixPath(*parts[1:])) and not is_database(content):
                found[place] = name
                # Its checksum is tested at its end.
                while content.read(1 << 20):
                    pass
    return found
