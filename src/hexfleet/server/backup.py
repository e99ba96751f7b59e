"""A server's games, library and files as one zip file, which either kind of database can take back."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath, PureWindowsPath

import msgspec
from sqlalchemy import URL, Connection, Engine, MetaData, delete, func, insert, inspect, select, text

from hexfleet.core.errors import InputError
from hexfleet.core.text import join, plural
from hexfleet.server.access import KEY_FILE
from hexfleet.server.database import connect, explained, is_postgresql, migrate, shown, writing
from hexfleet.server.relay import EVERY_GAME, Relay
from hexfleet.server.schema import games, library, metadata

BACKUP_FORMAT = "hexfleet-backup"
BACKUP_VERSION = 1
# In the data folder: what each restore replaced.
REPLACED = "replaced"
_MANIFEST, _DATABASE, _FILES = "manifest.json", "hexfleet.db", "data"


class Manifest(msgspec.Struct, kw_only=True):
    format: str
    version: int
    made: str = ""
    games: int = 0
    library_items: int = 0
    files: int = 0

    @property
    def contents(self) -> str:
        counts = {"game": self.games, "library item": self.library_items, "other file": self.files}
        return join(f"{count} {plural(name, count)}" for name, count in counts.items())


@contextmanager
def _connected(url: URL) -> Iterator[Engine]:
    engine = connect(url)
    try:
        yield engine
    finally:
        engine.dispose()


def _sqlite(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def _counts(db: Connection) -> tuple[int, int]:
    count = select(func.count())
    return db.execute(count.select_from(games)).scalar_one(), db.execute(count.select_from(library)).scalar_one()


def _copy(tables: MetaData, source: Connection, target: Connection) -> None:
    for table in tables.sorted_tables:
        if table.name != "alembic_version":
            for rows in source.execute(select(table).execution_options(yield_per=500)).mappings().partitions():
                target.execute(insert(table), [dict(row) for row in rows])


def back_up(url: URL, folder: Path, out: Path) -> Manifest:
    """It reads one moment of the database, and holds up no move."""
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        raise InputError(f"There is no database at {url.database}. Name the server's with --db.")
    if out.exists() and not _is_backup(out):
        raise InputError(f"{out} exists and is not a Hexfleet backup, so it is left alone. Choose another name.")
    with explained(f"Cannot back up {shown(url)} to {out}"), _connected(url) as engine, engine.connect() as source:
        if not inspect(source).has_table("alembic_version"):
            raise InputError(f"{shown(url)} is not a Hexfleet database.")
        return _write(source, folder, out)


def _write(source: Connection, folder: Path, out: Path) -> Manifest:
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.relative_to(folder).parts[0] not in (KEY_FILE, REPLACED) and path != out.resolve()
    ]
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
        copy, draft = Path(scratch) / _DATABASE, Path(scratch) / "backup.zip"
        with _connected(_sqlite(copy)) as engine:
            # The tables as that server has them, which may be older than this program's.
            migrate(engine, source.execute(text("SELECT version_num FROM alembic_version")).scalar_one())
            with writing(engine).begin() as target:
                tables = MetaData()
                tables.reflect(target)
                _copy(tables, source, target)
        manifest = Manifest(format=BACKUP_FORMAT, version=BACKUP_VERSION)
        manifest.made = datetime.now(UTC).isoformat(timespec="seconds")
        manifest.games, manifest.library_items = _counts(source)
        draft.touch(0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.write(copy, _DATABASE)
            for path in files:
                with suppress(FileNotFoundError):  # the server has just removed it
                    archive.write(path, f"{_FILES}/{path.relative_to(folder).as_posix()}")
                    manifest.files += 1
            archive.writestr(_MANIFEST, msgspec.json.encode(manifest))
        draft.replace(out)
    return manifest


def _is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return _MANIFEST in archive.namelist() and _DATABASE in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return path.is_file() and not path.stat().st_size


def restore(backup: Path, url: URL, folder: Path, *, replace: bool) -> tuple[Manifest, Path | None]:
    """All in one transaction, so that a running server sees the old games or the new. Also gives where the old went."""
    with explained(f"Cannot restore {backup} to {shown(url)}"), tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        manifest = _unpack(backup, scratch)
        with _connected(_sqlite(scratch / _DATABASE)) as saved, _connected(url) as engine:
            migrate(saved)
            migrate(engine)
            with saved.connect() as source, writing(engine).begin() as target:
                if is_postgresql(engine):
                    names = ", ".join(table.name for table in metadata.sorted_tables)
                    target.execute(text(f"LOCK TABLE {names} IN EXCLUSIVE MODE"))
                kept = _keep(target, url, folder, replace)
                for table in reversed(metadata.sorted_tables):
                    target.execute(delete(table))
                _copy(metadata, source, target)
                Relay(engine).tell(target, EVERY_GAME)
        if (scratch / _FILES).is_dir():
            shutil.copytree(scratch / _FILES, folder, dirs_exist_ok=True)
    return manifest, kept


def _keep(db: Connection, url: URL, folder: Path, replace: bool) -> Path | None:
    held = _counts(db)
    if not any(held):
        return None
    if not replace:
        raise InputError(
            f"{shown(url)} is not empty (games: {held[0]}, library items: {held[1]}). "
            "Add --replace to put the backup in their place, or name a new database with --db."
        )
    kept = folder / REPLACED / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.zip"
    _write(db, folder, kept)
    return kept


def _unpack(backup: Path, scratch: Path) -> Manifest:
    try:
        with zipfile.ZipFile(backup) as archive:
            manifest = msgspec.json.decode(archive.read(_MANIFEST), type=Manifest)
            if manifest.format != BACKUP_FORMAT:
                raise InputError(f"{backup} is not a Hexfleet backup.")
            if manifest.version != BACKUP_VERSION:
                raise InputError(
                    f"{backup} is a version {manifest.version} backup, and this Hexfleet reads up to version "
                    f"{BACKUP_VERSION}. Upgrade Hexfleet."
                )
            archive.extractall(scratch, [_DATABASE, *filter(_is_data_file, archive.namelist())])
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, msgspec.DecodeError) as error:
        raise InputError(f"{backup} is not a Hexfleet backup, or is damaged or cut short ({error}).") from error
    with _connected(_sqlite(scratch / _DATABASE)) as saved, saved.connect() as db:
        if _counts(db) != (manifest.games, manifest.library_items):
            raise InputError(f"{backup} is damaged: it does not hold what its manifest says.")
    return manifest


def _is_data_file(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return len(parts) > 1 and parts[0] == _FILES and parts[1] != KEY_FILE and ".." not in PureWindowsPath(name).parts
