"""Putting a backup into a database, without bringing back a link that has ended or a dice key that was shown."""

import secrets
import shutil
import time
import zlib
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import URL, Connection, delete, func, insert, inspect, select, text, update

from hexfleet.engine.dice import DiceStream
from hexfleet.games.record import Header
from hexfleet.server.storage import browsers, database, deadlines, run_locks
from hexfleet.server.storage.backups import club_rows, damaged, zip_file
from hexfleet.server.storage.backups.backup import write_backup
from hexfleet.server.storage.backups.zip_file import Manifest, OpenBackup
from hexfleet.server.storage.club import holdings, listings
from hexfleet.server.storage.game_rows import message_rows
from hexfleet.server.storage.metadata import GameMetadata
from hexfleet.server.storage.relay import EVERY_GAME, Relay
from hexfleet.server.storage.schema import (
    all_tables,
    browser_tours,
    entries,
    former_games,
    games,
    identity,
    messages,
    players,
    receipts,
    tours,
)
from hexfleet.server.storage.states import state_after
from hexfleet.server.storage.stored_game import Message
from hexfleet.support.errors import InputError
from hexfleet.support.files import replacing
from hexfleet.support.text import counted


class RestoreResult(NamedTuple):
    manifest: Manifest
    # A backup of what was there, if anything was.
    replaced: Path | None
    # The database's own file, if it was damaged.
    damaged: Path | None


class _Progress(msgspec.Struct):
    """The part of a state that every game has, and that can be read without its ruleset."""

    rolled: int = 0
    result: Any = None


def restore(path: Path, url: URL, folder: Path, *, replace: bool) -> RestoreResult:
    """All in one transaction, so that a running server sees the old games or the new."""
    file = database.sqlite_file(url)
    near = next(each for each in (folder, *folder.parents) if each.is_dir())
    keep_in = folder / zip_file.REPLACED / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}"
    with (
        database.explained(f"Cannot restore {path} to {database.shown(url)}"),
        zip_file.open_backup(path, near) as saved,
    ):
        files = _files_to_write(saved, folder, file)
        changed = [target for target, name in files.items() if _differs(target, saved, name)]
        present, bad_file, kept = {}, None, None
        if file and (found := database.damage(url)):
            if not replace:
                raise InputError(
                    f"{file} is damaged, or is not a database ({found}). The backup is sound. "
                    "Add --replace to set that file aside and restore in its place."
                )
            present, bad_file = damaged.readable_metadata(file), damaged.set_aside(file, keep_in)
        with database.connected(url) as engine:
            with engine.connect() as db:
                # So that a restore that is refused does not even upgrade the database.
                if inspect(db).has_table(games.name):
                    _has_something_to_lose(db, changed, replace)
            database.migrate(engine)
            with database.writing(engine).begin() as target:
                if database.is_postgresql(engine):
                    database.take_lock(target, database.Lock.CONTESTS)
                    # In the order in which the server's own writes take them, or each could wait for the other.
                    ordered = (players, receipts, tours, browser_tours, *all_tables.sorted_tables)
                    names = ", ".join(dict.fromkeys(table.name for table in ordered))
                    target.execute(text(f"LOCK TABLE {names} IN EXCLUSIVE MODE"))
                if _has_something_to_lose(target, changed, replace):
                    write_backup(target, folder, kept := keep_in.with_suffix(".zip"))
                for table in (former_games, games):
                    present |= {row.id: row.papers for row in target.execute(select(table.c.id, table.c.papers))}
                _replace_rows(saved, target, present)
                Relay(engine).tell(target, EVERY_GAME)
        for place, name in files.items():
            place.parent.mkdir(parents=True, exist_ok=True)
            with saved.archive.open(name) as content, replacing(place, private=True) as written:
                shutil.copyfileobj(content, written)
    return RestoreResult(msgspec.structs.replace(saved.manifest, files=len(files)), kept, bad_file)


def _files_to_write(saved: OpenBackup, folder: Path, database_file: Path | None) -> dict[Path, str]:
    # A lab run that is playing keeps its own files, which hold all that the backup's do.
    playing = {lock.parent for lock in folder.rglob(run_locks.LOCK) if run_locks.is_held(lock.parent)}
    # A file with the database's name is the database, even if it is too damaged to be known by its content.
    own = database_file and database_file.resolve()
    targets = {folder / place: name for place, name in saved.files.items()}
    return {path: name for path, name in targets.items() if path.resolve() != own and playing.isdisjoint(path.parents)}


def _differs(target: Path, saved: OpenBackup, name: str) -> bool:
    if not target.is_file():
        return False
    checksum = 0
    with target.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum != saved.archive.getinfo(name).CRC


def _has_something_to_lose(db: Connection, changed: list[Path], replace: bool) -> bool:
    held = zip_file.counts(db)
    if any(held) and not replace:
        more = f", tours: {held[2]}" * bool(held[2]) + f", players: {held[3]}" * bool(held[3])
        raise InputError(
            f"{database.shown(db.engine.url)} is not empty (games: {held[0]}, library items: {held[1]}{more}). "
            "Add --replace to put the backup in their place, or name a new database with --db."
        )
    if changed and not replace:
        raise InputError(
            f"The backup would change {counted(len(changed), 'file')} in the data folder, such as "
            f"{changed[0]}. Add --replace to allow that, or name a new folder with --data."
        )
    return any(held) or bool(changed)


def _replace_rows(saved: OpenBackup, target: Connection, present: dict[str, bytes]) -> None:
    club = club_rows.read_present(target, bool(present) or any(zip_file.counts(target)))
    for table in reversed(all_tables.sorted_tables):
        target.execute(delete(table))
    zip_file.copy_rows(all_tables, saved.db, target)
    club_rows.keep_present(target, club)
    # What is here now is no longer all that its own earlier backups hold.
    target.execute(insert(identity).values(id=secrets.token_hex(16)))
    if gone := present.keys() - set(saved.db.scalars(select(games.c.id))):
        target.execute(insert(former_games), [{"id": game_id, "papers": present[game_id]} for game_id in gone])
    for game in saved.db.execute(select(games.c.id, games.c.header, games.c.papers)):
        metadata, now = msgspec.json.decode(game.papers, type=GameMetadata), None
        with suppress(KeyError, TypeError, msgspec.DecodeError):
            now = msgspec.json.decode(present[game.id], type=GameMetadata)
            metadata.seat_access, metadata.seat_requests = now.seat_access, now.seat_requests
        holdings.admit(target, metadata.seat_access.values())
        last = target.execute(select(func.max(entries.c.number)).where(entries.c.game == game.id)).scalar_one()
        progress = msgspec.msgpack.decode(state_after(target, game.id, last) or b"", type=_Progress)
        if progress.result is None:
            # A key that this database did not have may still be rolling on another server, and must never be shown.
            for stream in metadata.dice:
                if now is None or stream not in now.dice:
                    stream.key = ""
            metadata.dice.append(DiceStream.fresh(progress.rolled))
            seats = msgspec.json.decode(game.header, type=Header).scenario.seats
            new_messages = Message(None, None, _notice(saved.manifest.made, now is not None), int(time.time()))
            target.execute(insert(messages), message_rows(game.id, seats, metadata, [new_messages]))
        # The game may have gone back, so everyone gets the full time, from when a server next sees it.
        for clock in metadata.clocks.values():
            clock.renew()
        if waits := metadata.waits:
            waits.since = deadlines.now()
        due = deadlines.now() if metadata.clocks and progress.result is None else None
        row = {"papers": msgspec.json.encode(metadata), "version": secrets.token_hex(8), "clock_due": due}
        target.execute(update(games).where(games.c.id == game.id).values(row))
        browsers.index(target, game.id, metadata)
        if not metadata.parent:
            listings.index_seats(target, game.id, metadata, progress.result is not None)


def _notice(made: str, links_known: bool) -> str:
    links = "" if links_known else " If you replaced your link after that, use the old one to replace it again."
    when = made[:16].replace("T", " ")
    return f"The host restored this game from a backup of {when} UTC. Its dice now come from a new key.{links}"
