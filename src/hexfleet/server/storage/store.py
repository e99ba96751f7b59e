"""Games in the database. Opening one reads its last two entries, however long it has run."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, Engine, bindparam, delete, insert, select, update

from hexfleet.games.game import Game, StateSource
from hexfleet.games.record import Entry
from hexfleet.games.setting import Setting
from hexfleet.server.errors import ConflictError, HostKeyError, NotFoundError, RaceError
from hexfleet.server.storage import browsers, deadlines, outbox, states, sub_game_links
from hexfleet.server.storage.club import holdings, listings, players, quotas
from hexfleet.server.storage.contests import results
from hexfleet.server.storage.database import is_postgresql, writing
from hexfleet.server.storage.game_rows import entry_rows_of, frame_rows_of, message_rows, size_of
from hexfleet.server.storage.metadata import GameMetadata
from hexfleet.server.storage.relay import Relay
from hexfleet.server.storage.schema import all_tables, entries, former_games, frames, games, messages
from hexfleet.server.storage.settings import shared_setting
from hexfleet.server.storage.stored_game import Message, StoredGame
from hexfleet.support.errors import shorten

# How long a process has to move a game's bots before another process may.
LEASE_SECONDS = 10
KEPT_SETTINGS = 512
# How many entries are read or written at once.
BATCH = 500

_read_entry = msgspec.json.Decoder(Entry).decode
_read_metadata = msgspec.json.Decoder(GameMetadata).decode

# Made once, since building these would cost each action more than running them.
_THE_GAME = games.c.id == bindparam("game")
_METADATA = select(games.c.papers, games.c.version, games.c.bots_due).where(_THE_GAME)
_REWRITE = update(games).where(_THE_GAME, games.c.version == bindparam("read"))
_OWN_ENTRIES = entries.c.game == bindparam("game")
_ALL_ENTRIES = select(entries.c.body).where(_OWN_ENTRIES).order_by(entries.c.number).execution_options(yield_per=BATCH)
_LAST_ENTRIES = (
    select(entries.c.number, entries.c.body, entries.c.state)
    .where(_OWN_ENTRIES)
    .order_by(entries.c.number.desc())
    .limit(2)
)
_ADD_ENTRIES, _ADD_FRAMES = insert(entries), insert(frames)


@dataclass
class Frame:
    number: int
    stamp: str
    entry: Entry


class GameHistory(NamedTuple):
    stored: StoredGame
    entries: Iterator[Entry]
    state_after: StateSource


def _load(db: Connection, game_id: str, setting: Setting) -> StoredGame:
    if (row := db.execute(_METADATA, {"game": game_id}).first()) is None:
        raise _missing(game_id)
    last = db.execute(_LAST_ENTRIES, {"game": game_id}).all()[::-1]
    metadata = _whole_metadata(db, row.papers)
    packed = [state and states.unpacked(db, game_id, number, state) for number, _, state in last]
    read = [_read_entry(body) for _, body, _ in last]
    game = Game(setting, metadata.dice, metadata.bots, read, packed, metadata.undos, metadata.conceded)
    return StoredGame(game_id, game, metadata, row.version, game.entries[-1].number, row.bots_due)


def _whole_metadata(db: Connection, papers: bytes) -> GameMetadata:
    metadata = _read_metadata(papers)
    if metadata.parent:
        sub_game_links.borrow_access(
            metadata, _read_metadata(db.execute(_METADATA, {"game": metadata.parent.id}).one().papers)
        )
    return metadata


def _lock_for_removal(db: Connection, game_id: str) -> GameMetadata:
    # The game's row is locked first, as in every other write.
    if not db.execute(update(games).where(games.c.id == game_id).values(version="")).rowcount:
        raise _missing(game_id)
    return _read_metadata(db.execute(_METADATA, {"game": game_id}).one().papers)


def _missing(game_id: str) -> NotFoundError:
    return NotFoundError(f"There is no game '{shorten(game_id)}' on this server.")


class GameStore:
    def __init__(self, engine: Engine) -> None:
        self.database = self._engine = engine
        self._writer = writing(engine)
        # SQLite takes one writer at a time, and its own way of waiting is to sleep and look again.
        self._write_lock: AbstractContextManager[object] = nullcontext() if is_postgresql(engine) else threading.Lock()
        self.relay = Relay(engine)
        self._kept_setting = lru_cache(maxsize=KEPT_SETTINGS)(self._read_setting)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self._write_lock, self._writer.begin() as db:
            yield db

    def remove(self, game_id: str, player_id: str | None = None) -> list[str]:
        """Delete a game and its sub-games. Gives the ids of all that were deleted."""
        with self.transaction() as db:
            metadata = _lock_for_removal(db, game_id)
            if player_id and not metadata.is_only_of(player_id):
                raise HostKeyError("Only the host can delete a game that someone else started or has a seat in.")
            if player_id and metadata.awaits_result:
                raise ConflictError("A game that began at a table can be deleted once it is over. Concede it first.")
            if metadata.tour:
                raise ConflictError("This battle is a mission of a tour. It is deleted with that tour.")
            metadata.refuse_in_sub_game("It is deleted with that game.")
            for each in (removed := [game_id, *(link.id for link in metadata.sub_games.values())]):
                self.remove_in(db, each)
        return removed

    def remove_in(self, db: Connection, game_id: str) -> None:
        metadata = _lock_for_removal(db, game_id)
        for access in metadata.seat_access.values():
            access.webhook = None
        results.note_deletion(db, game_id, metadata)
        db.execute(insert(former_games).values(id=game_id, papers=msgspec.json.encode(metadata)))
        for table in all_tables.sorted_tables:
            if "game" in table.c:
                db.execute(delete(table).where(table.c.game == game_id))
        db.execute(delete(games).where(games.c.id == game_id))
        self.relay.tell(db, game_id)

    def setting(self, game_id: str) -> Setting:
        # A game's setting never changes, but any process may have removed the game since it was read.
        if self.version(game_id) is None:
            raise _missing(game_id)
        return self._kept_setting(game_id)

    def metadata(self, game_id: str) -> GameMetadata:
        with self._engine.connect() as db:
            row = db.execute(_METADATA, {"game": game_id}).first()
            if row is None:
                raise _missing(game_id)
            return _whole_metadata(db, row.papers)

    def version(self, game_id: str) -> str | None:
        with self._engine.connect() as db:
            row = db.execute(_METADATA, {"game": game_id}).first()
        return None if row is None else str(row.version)

    def load(self, game_id: str) -> StoredGame:
        setting = self._kept_setting(game_id)
        with self._engine.connect() as db:
            return _load(db, game_id, setting)

    @contextmanager
    def history(self, game_id: str) -> Iterator[GameHistory]:
        """One moment of the whole game, which is read only as it is asked for."""
        setting = self._kept_setting(game_id)
        with self._engine.connect() as db:
            stored = _load(db, game_id, setting)
            with db.scalars(_ALL_ENTRIES, {"game": game_id}) as bodies:
                yield GameHistory(stored, map(_read_entry, bodies), partial(states.state_after, db, game_id))

    def load_whole_if_over(self, game_id: str) -> StoredGame:
        """Like `load`, but a game that is over comes with all its entries."""
        with self.history(game_id) as (stored, all_entries, _):
            if stored.game.finished:
                stored.game.entries = list(all_entries)
        return stored

    def save(self, stored: StoredGame, also: Callable[[Connection], None] | None = None) -> None:
        """Write all that changed since `load`, or nothing. Raises RaceError if another write came first."""
        with self.transaction() as db:
            self.save_in(db, stored, also)

    def save_in(self, db: Connection, stored: StoredGame, also: Callable[[Connection], None] | None = None) -> None:
        """`also` writes what goes with the game, once the players are locked and before any game is."""
        saved = list(filter(None, (stored, stored.next_game)))
        seats = [access for each in saved if each.seats_changed for access in each.metadata.seat_access.values()]
        if wanted := [each for each in saved if each.wanted_by]:
            players.lock(db, *(each.wanted_by for each in wanted), *(access.player for access in seats))
        holdings.admit(db, seats)
        if also:
            also(db)
        for each in wanted:
            if not each.game.finished:
                quotas.check_room_for_seat(db, each.wanted_by, each.id)
        # A parent's row is locked before its sub-game's, as in `remove`.
        for each in saved:
            self._write(db, each)
        for each in wanted:
            if not each.version:
                quotas.check_stored_games(db, each.wanted_by)
        for game_id in stored.touched():
            self.relay.tell(db, game_id)

    def answer(self, game_id: str, seat: str, decision: str) -> Entry | None:
        """The entry that answered a decision, if one has."""
        match = (entries.c.game == game_id, entries.c.seat == seat, entries.c.decision == decision)
        with self._engine.connect() as db:
            body = db.scalar(select(entries.c.body).where(*match))
        return None if body is None else _read_entry(body)

    def waiting_for_bots(self) -> list[str]:
        with self._engine.connect() as db:
            return list(db.scalars(select(games.c.id).where(games.c.bots_due.is_not(None))))

    def adopt_overdue(self) -> list[str]:
        """The games whose bots no process has moved in time. They are then this one's to move."""
        now = int(time.time())
        with self._engine.connect() as db:
            overdue = list(db.scalars(select(games.c.id).where(games.c.bots_due < now)))
        adopted = []
        for game_id in overdue:
            with self.transaction() as db:
                claim = update(games).where(games.c.id == game_id, games.c.bots_due < now)
                if db.execute(claim.values(bots_due=now + LEASE_SECONDS)).rowcount:
                    adopted.append(game_id)
        return adopted

    def notices(self, most: int) -> list[outbox.Notice]:
        with self._engine.connect() as db:
            return outbox.soonest(db, most)

    def clocks_due(self, most: int) -> list[tuple[str, float]]:
        with self._engine.connect() as db:
            return deadlines.soonest(db, most)

    def frames(self, game_id: str, seat: str | None, first: int, last: int) -> list[Frame]:
        query = (
            select(frames.c.number, frames.c.stamp, entries.c.body)
            .join(entries, (entries.c.game == frames.c.game) & (entries.c.number == frames.c.entry))
            .where(frames.c.game == game_id, frames.c.viewer == (seat or ""), frames.c.number.between(first, last))
            .order_by(frames.c.number)
        )
        with self._engine.connect() as db:
            return [Frame(number, stamp, _read_entry(body)) for number, stamp, body in db.execute(query)]

    def state_at(self, game_id: str, seat: str | None, frame: int) -> bytes:
        """The packed state at one of a viewer's frames, or the nearest before it that was kept."""
        query = (
            select(entries.c.number, entries.c.state)
            .join(frames, (entries.c.game == frames.c.game) & (entries.c.number == frames.c.entry))
            .where(frames.c.game == game_id, frames.c.viewer == (seat or ""), frames.c.number <= frame)
            .where(entries.c.state.is_not(None))
        )
        with self._engine.connect() as db:
            if (row := db.execute(query.order_by(frames.c.number.desc()).limit(1)).first()) is None:
                raise NotFoundError(f"This game has no frame {frame}.")
            return states.unpacked(db, game_id, row.number, row.state)

    def state_near(self, game_id: str, number: int) -> tuple[int, bytes] | None:
        """The last entry up to `number` whose state was kept, and that packed state."""
        query = select(entries.c.number, entries.c.state).where(
            entries.c.game == game_id, entries.c.number <= number, entries.c.state.is_not(None)
        )
        with self._engine.connect() as db:
            row = db.execute(query.order_by(entries.c.number.desc()).limit(1)).first()
            return None if row is None else (row.number, states.unpacked(db, game_id, row.number, row.state))

    def entry(self, game_id: str, number: int) -> Entry:
        with self._engine.connect() as db:
            body = db.scalar(select(entries.c.body).where(entries.c.game == game_id, entries.c.number == number))
        if body is None:
            raise _missing(game_id)
        return _read_entry(body)

    def conceded_by(self, game_id: str, number: int) -> list[str]:
        """The seats that had conceded by an entry."""
        if not (seats := self.metadata(game_id).conceded):
            return []
        # Of a seat's entries, only a concession or a timeout answers no decision.
        match = (entries.c.game == game_id, entries.c.seat.in_(seats), entries.c.decision == "")
        with self._engine.connect() as db:
            found = map(_read_entry, db.scalars(select(entries.c.body).where(*match, entries.c.number <= number)))
            return [entry.seat or "" for entry in found if entry.conceded]

    def chat(self, game_id: str, seat: str, first: int) -> list[Message]:
        query = select(messages.c.body).where(
            messages.c.game == game_id, messages.c.reader == seat, messages.c.number >= first
        )
        with self._engine.connect() as db:
            return [msgspec.json.decode(body, type=Message) for body in db.scalars(query.order_by(messages.c.number))]

    def _read_setting(self, game_id: str) -> Setting:
        with self._engine.connect() as db:
            header = db.scalar(select(games.c.header).where(games.c.id == game_id))
        if header is None:
            raise _missing(game_id)
        return shared_setting(header)

    def _write(self, db: Connection, stored: StoredGame) -> None:
        game, metadata = stored.game, stored.metadata
        metadata.bots, metadata.undos, metadata.conceded = game.bots, game.undos, game.conceded
        if game.entries[-1].number < stored.head:
            self._rewind(db, stored)
        new = [pair for pair in zip(game.entries, game.states, strict=True) if pair[0].number > stored.head]
        new_messages = message_rows(stored.id, game.seats, metadata, stored.new_messages)
        due, version = int(time.time()) + LEASE_SECONDS if stored.needs_server else None, stored.version
        clocks = deadlines.keep(game, metadata, [entry for entry, _ in new])
        listings.note_waits(game, metadata, [entry for entry, _ in new])
        has_result = results.follow(game, metadata)
        header = b"" if version else msgspec.json.encode(game.setting.header)
        metadata.size += len(header) + size_of(new_messages)
        times = {"bots_due": due, "clock_due": clocks.next_due}
        # In batches, so that the rows of an imported game are never all in memory.
        for first in (starts := range(0, len(new) or 1, BATCH)):
            batch = new[first : first + BATCH]
            entry_rows = entry_rows_of(stored, batch)
            added = [(_ADD_ENTRIES, entry_rows), (_ADD_FRAMES, frame_rows_of(stored, batch))]
            metadata.size += size_of(entry_rows)
            listing = listings.changed_row(game, metadata) if first == starts[-1] else None
            papers = msgspec.json.encode(sub_game_links.without_borrowed(metadata))
            row = {"papers": papers, "version": secrets.token_hex(8), **times}
            if not version:
                db.execute(insert(games), {"id": stored.id, "header": header, **row})
            else:
                _expect(db.execute(_REWRITE, {"game": stored.id, "read": version, **row}).rowcount)
            version = str(row["version"])
            for statement, rows in added:
                if rows:
                    db.execute(statement, rows)
        if has_result:
            results.note_end(db, stored.id, game, metadata)
        if new_messages:
            db.execute(insert(messages), new_messages)
        for seat, owed in stored.notices_owed.items():
            outbox.note(db, stored.id, seat, owed)
        hooked = (seat for seat, access in metadata.seat_access.items() if access.webhook)
        for seat in (*clocks.to_tell, *(seat for seat in hooked if seat in stored.to_remind)):
            outbox.hurry(db, stored.id, seat)
            stored.notices_owed[seat] = True
        if stored.browsers_changed and not metadata.parent:
            browsers.index(db, stored.id, metadata)
        if listing:
            listings.write(db, stored.id, metadata, listing)
        if stored.seats_changed or (listing and game.finished and not metadata.parent):
            listings.index_seats(db, stored.id, metadata, game.finished)

    def _rewind(self, db: Connection, stored: StoredGame) -> None:
        # The game's row is locked first, as in every other write, so that two writes never wait for each other.
        _expect(db.execute(_REWRITE, {"game": stored.id, "read": stored.version, "bots_due": None}).rowcount)
        last = stored.game.entries[-1].number
        for viewer, (number, _) in stored.metadata.frames.items():
            own = (frames.c.game == stored.id, frames.c.viewer == viewer)
            db.execute(delete(frames).where(*own, frames.c.number == number, frames.c.entry > last))
            latest = select(frames.c.number, frames.c.stamp).where(*own).order_by(frames.c.number.desc()).limit(1)
            row = db.execute(latest).one()
            stored.metadata.frames[viewer] = (row.number, row.stamp)
        undone = (entries.c.game == stored.id, entries.c.number > last)
        stored.metadata.size -= size_of(db.execute(select(entries.c.body, entries.c.state).where(*undone)).mappings())
        db.execute(delete(entries).where(*undone))


def _expect(changed: int) -> None:
    if not changed:
        raise RaceError("The game changed at the same moment. Try again.")
