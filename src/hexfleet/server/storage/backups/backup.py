"""Making a backup. It reads one moment of the database, and holds up no move."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

import msgspec
from sqlalchemy import URL, Connection, MetaData, Table, func, inspect, select, text

from hexfleet.games.record import digest
from hexfleet.server.storage.backups import zip_file
from hexfleet.server.storage.backups.scratch import scratch_database
from hexfleet.server.storage.backups.zip_file import Manifest
from hexfleet.server.storage.database import connected, explained, migrate, require_sound, shown, sqlite_file
from hexfleet.server.storage.metadata import GameMetadata
from hexfleet.server.storage.schema import (
    all_tables,
    entries,
    former_games,
    games,
    identity,
    leagues,
    library,
    players,
    tours,
)
from hexfleet.support.errors import InputError
from hexfleet.support.files import replacing
from hexfleet.support.text import counted, join


def back_up(url: URL, folder: Path, out: Path, *, force: bool = False) -> Manifest:
    if (file := sqlite_file(url)) and not file.is_file():
        raise InputError(f"There is no database at {file}. Name the server's with --db.")
    if file and out.exists() and out.samefile(file):
        raise InputError(f"{out} is the database itself. Choose another name for its backup.")
    with explained(f"Cannot back up {shown(url)} to {out}"):
        require_sound(url)
        with connected(url) as engine, engine.connect() as source:
            if not inspect(source).has_table("alembic_version"):
                raise InputError(f"{shown(url)} is not a Hexfleet database.")
            if not force and (loss := _loss(source, folder, out)):
                raise InputError(f"{out} {loss}, so it is left alone. Choose another name, or add --force.")
            return write_backup(source, folder, out)


def _source(db: Connection) -> str:
    """The database's identity and its place, since a copy of a SQLite file has the same identity.

    It is empty for a database of 0.1.0.
    """
    if not inspect(db).has_table(identity.name):
        return ""
    file = sqlite_file(db.engine.url)
    return digest(db.scalar(select(identity.c.id)), str(file.resolve()) if file else shown(db.engine.url))


def _loss(source: Connection, folder: Path, out: Path) -> str:
    """What writing over the file would lose. In a database's own backup, what it has deleted since is no loss."""
    if not out.exists() or (out.is_file() and not out.stat().st_size):
        return ""
    if (manifest := zip_file.read_manifest(out)) is None:
        return "exists and is not a Hexfleet backup"
    own = bool(manifest.source) and manifest.source == _source(source)
    deleted = set(source.scalars(select(former_games.c.id))) if own else set()
    games_now, items_now = _progress_of_games(source), _revisions(source, library)
    tours_now, leagues_now = _revisions(source, tours), _revisions(source, leagues)
    try:
        with zip_file.open_backup(out, out.parent) as old:
            games_then, items_then, files = _progress_of_games(old.db), _revisions(old.db, library), old.files
            tours_then, players_then = _revisions(old.db, tours), _player_ids(old.db)
            leagues_then = _revisions(old.db, leagues)
    except InputError:
        return "" if own else "is a backup that cannot be read"
    counts = {
        "game": sum(games_now.get(game, ()) < was for game, was in games_then.items() if game not in deleted),
        "tour": sum(tours_now.get(tour, was if own else -1) < was for tour, was in tours_then.items()),
        "league": sum(leagues_now.get(each, was if own else 0) < was for each, was in leagues_then.items()),
        "player": len(players_then - _player_ids(source)),
        "library item": sum(items_now.get(item, was if own else 0) < was for item, was in items_then.items()),
        "other file": 0 if own else sum(not (folder / place).is_file() for place in files),
    }
    lost = [counted(count, what) for what, count in counts.items() if count]
    return f"is a backup with {join(lost)} that this server lacks or has only from earlier" if lost else ""


def _progress_of_games(db: Connection) -> dict[str, tuple[int, ...]]:
    """Each game's undos and then its entries. Together they only ever rise."""
    last = select(func.max(entries.c.number)).where(entries.c.game == games.c.id).scalar_subquery()
    return {
        game: (sum(msgspec.json.decode(metadata, type=GameMetadata).undos.values()), number)
        for game, metadata, number in db.execute(select(games.c.id, games.c.papers, last))
    }


def _revisions(db: Connection, table: Table) -> dict[str, int]:
    rows = db.execute(select(table.c.id, table.c.revision)) if inspect(db).has_table(table.name) else ()
    return {row.id: row.revision for row in rows}


def _player_ids(db: Connection) -> set[str]:
    return set(db.scalars(select(players.c.id))) if inspect(db).has_table(players.name) else set()


def _data_files(folder: Path, database: Path | None) -> Iterator[tuple[Path, PurePosixPath]]:
    for path in sorted(folder.rglob("*")):
        place = PurePosixPath(path.relative_to(folder).as_posix())
        with suppress(FileNotFoundError):  # the server has just removed it
            # The database's own files are not even opened, since closing one drops this process's locks on it.
            if zip_file.is_data_name(place) and path.is_file() and not (database and path.samefile(database)):
                with path.open("rb") as content:
                    wanted = not zip_file.is_database(content)
                # Backups that are kept in the data folder would otherwise double with each new one.
                if wanted and not zip_file.read_manifest(path):
                    yield path, place


def write_backup(source: Connection, folder: Path, out: Path) -> Manifest:
    manifest = Manifest(format=zip_file.BACKUP_FORMAT, version=zip_file.BACKUP_VERSION, source=_source(source))
    manifest.made = datetime.now(UTC).isoformat(timespec="seconds")
    manifest.games, manifest.library_items, manifest.tours, manifest.players = zip_file.counts(source)
    files = list(_data_files(folder, sqlite_file(source.engine.url)))
    out.parent.mkdir(parents=True, exist_ok=True)
    with scratch_database(out.parent) as copy, tempfile.TemporaryFile(dir=out.parent) as packed:
        # The tables as that server has them, which may be older than this program's.
        migrate(copy.engine, source.execute(text("SELECT version_num FROM alembic_version")).scalar_one())
        with copy.engine.begin() as target:
            zip_file.copy_rows(_tables(target), source, target)
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            with archive.open(zip_file.DATABASE, mode="w", force_zip64=True) as member:
                shutil.copyfileobj(copy.file, member)
            for path, place in files:
                with suppress(FileNotFoundError):
                    archive.write(path, f"{zip_file.FILES}/{place}")
                    manifest.files += 1
            archive.writestr(zip_file.MANIFEST, msgspec.json.encode(manifest))
        packed.seek(0)
        with replacing(out, private=True) as file:
            shutil.copyfileobj(packed, file)
    return manifest


def _tables(db: Connection) -> MetaData:
    """The database's tables, with this program's types for the columns that it knows.

    Those types read text alike from either kind of database.
    """
    tables = MetaData()
    tables.reflect(db)
    for table in all_tables.sorted_tables:
        for column in table.columns:
            with suppress(KeyError):
                tables.tables[table.name].columns[column.name].type = column.type
    return tables
