"""Games in the database. Opening one reads its last two entries, however long it has run."""

import secrets
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import lru_cache

import msgspec
from sqlalchemy import Connection, Engine, bindparam, delete, insert, select, update

from hexfleet.core.errors import shorten
from hexfleet.core.game import Game, Setting
from hexfleet.core.record import Entry
from hexfleet.server import outbox
from hexfleet.server.database import is_postgresql, writing
from hexfleet.server.errors import NotFoundError, RaceError
from hexfleet.server.papers import Chair, Papers
from hexfleet.server.relay import Relay
from hexfleet.server.schema import entries, frames, games, messages
from hexfleet.server.thinking import shared_setting

# How long a process has to move a game's bots before another process may.
LEASE_SECONDS = 10
KEPT_SETTINGS = 512

_read_entry = msgspec.json.Decoder(Entry).decode
_read_papers = msgspec.json.Decoder(Papers).decode

# Made once, since building these would cost each action more than running them.
_THE_GAME = games.c.id == bindparam("game")
_PAPERS = select(games.c.papers, games.c.version, games.c.bots_due).where(_THE_GAME)
_REWRITE = update(games).where(_THE_GAME, games.c.version == bindparam("read"))
_ALL_ENTRIES = (
    select(entries.c.body, entries.c.state).where(entries.c.game == bindparam("game")).order_by(entries.c.number.desc())
)
_LAST_ENTRIES = _ALL_ENTRIES.limit(2)
_ADD_ENTRIES, _ADD_FRAMES = insert(entries), insert(frames)


class Message(msgspec.Struct):
    # None for a notice from the server.
    seat: str | None
    # The one other seat that may read it, if it is private.
    to: str | None
    text: str
    # In seconds since 1970.
    at: int


@dataclass
class Stored:
    id: str
    game: Game
    papers: Papers
    version: str = ""
    # The number of the last entry in the database.
    head: int = -1
    bots_due: int | None = None
    # To be added by the next save.
    said: list[Message] = field(default_factory=list)
    sequel: "Stored | None" = None
    # Seat -> whether it is now owed a turn notice, where that has changed.
    owed: dict[str, bool] = field(default_factory=dict)

    @classmethod
    def new(cls, game: Game, chairs: dict[str, Chair]) -> "Stored":
        papers = Papers(dice=game.dice, bots=game.bots, undos=game.undos, conceded=game.conceded, chairs=chairs)
        return cls(secrets.token_hex(8), game, papers)

    def say(self, text: str, seat: str | None = None, to: str | None = None) -> None:
        self.said.append(Message(seat, to, text, int(time.time())))

    def decision_id(self, seat: str) -> str | None:
        """Of the decision that the seat's person faces. None while a bot plays for them."""
        return None if seat in self.game.bots else self.game.decision_id(seat)


@dataclass
class Frame:
    number: int
    stamp: str
    entry: Entry


def _missing(game_id: str) -> NotFoundError:
    return NotFoundError(f"There is no game '{shorten(game_id)}' on this server.")


class GameStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._writer = writing(engine)
        # SQLite takes one writer at a time, and its own way of waiting is to sleep and look again.
        self._turn: AbstractContextManager[object] = nullcontext() if is_postgresql(engine) else threading.Lock()
        self.relay = Relay(engine)
        self.setting = lru_cache(maxsize=KEPT_SETTINGS)(self._setting)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self._turn, self._writer.begin() as db:
            yield db

    def create(self, game: Game) -> tuple[str, dict[str, str]]:
        """Store a game. Gives its id, and each person's token, of which only the hash is kept."""
        seated = {seat: Chair.fresh() for seat in game.seats if seat not in game.bots}
        stored = Stored.new(game, {seat: chair for seat, (chair, _) in seated.items()})
        self.save(stored)
        return stored.id, {seat: token for seat, (_, token) in seated.items()}

    def papers(self, game_id: str) -> Papers:
        with self._engine.connect() as db:
            row = db.execute(_PAPERS, {"game": game_id}).first()
        if row is None:
            raise _missing(game_id)
        return _read_papers(row.papers)

    def version(self, game_id: str) -> str | None:
        with self._engine.connect() as db:
            row = db.execute(_PAPERS, {"game": game_id}).first()
        return None if row is None else str(row.version)

    def load(self, game_id: str, *, whole: bool = False) -> Stored:
        setting = self.setting(game_id)
        with self._engine.connect() as db:
            row = db.execute(_PAPERS, {"game": game_id}).first()
            rows = db.execute(_ALL_ENTRIES if whole else _LAST_ENTRIES, {"game": game_id}).all()[::-1]
        if row is None:
            raise _missing(game_id)
        papers = _read_papers(row.papers)
        states = _Unzipped([state for _, state in rows]) if whole else [s and zlib.decompress(s) for _, s in rows]
        read = [_read_entry(body) for body, _ in rows]
        game = Game(setting, papers.dice, papers.bots, read, states, papers.undos, papers.conceded)
        return Stored(game_id, game, papers, row.version, game.entries[-1].number, row.bots_due)

    def save(self, stored: Stored) -> None:
        """Write all that changed since `load`, or nothing. Raises RaceError if another write came first."""
        with self.transaction() as db:
            if stored.sequel:
                self._write(db, stored.sequel)
            self._write(db, stored)
            self.relay.tell(db, stored.id)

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
            select(entries.c.state)
            .join(frames, (entries.c.game == frames.c.game) & (entries.c.number == frames.c.entry))
            .where(frames.c.game == game_id, frames.c.viewer == (seat or ""), frames.c.number <= frame)
            .where(entries.c.state.is_not(None))
        )
        with self._engine.connect() as db:
            state = db.scalar(query.order_by(frames.c.number.desc()).limit(1))
        if state is None:
            raise NotFoundError(f"This game has no frame {frame}.")
        return zlib.decompress(state)

    def chat(self, game_id: str, seat: str, first: int) -> list[Message]:
        query = select(messages.c.body).where(
            messages.c.game == game_id, messages.c.reader == seat, messages.c.number >= first
        )
        with self._engine.connect() as db:
            return [msgspec.json.decode(body, type=Message) for body in db.scalars(query.order_by(messages.c.number))]

    def _setting(self, game_id: str) -> Setting:
        with self._engine.connect() as db:
            header = db.scalar(select(games.c.header).where(games.c.id == game_id))
        if header is None:
            raise _missing(game_id)
        return shared_setting(header)

    def _write(self, db: Connection, stored: Stored) -> None:
        game, papers = stored.game, stored.papers
        papers.bots, papers.undos, papers.conceded = game.bots, game.undos, game.conceded
        if game.entries[-1].number < stored.head:
            self._rewind(db, stored)
        added = [(_ADD_ENTRIES, _entry_rows(stored)), (_ADD_FRAMES, _frame_rows(stored))]
        if stored.said:
            added.append((insert(messages), _message_rows(stored)))
        due = int(time.time()) + LEASE_SECONDS if game.waiting_bots else None
        row = {"papers": msgspec.json.encode(papers), "version": secrets.token_hex(8), "bots_due": due}
        if not stored.version:
            db.execute(insert(games), {"id": stored.id, "header": msgspec.json.encode(game.setting.header), **row})
        else:
            _expect(db.execute(_REWRITE, {"game": stored.id, "read": stored.version, **row}).rowcount)
        for statement, rows in added:
            if rows:
                db.execute(statement, rows)
        for seat, owed in stored.owed.items():
            outbox.note(db, stored.id, seat, owed)

    def _rewind(self, db: Connection, stored: Stored) -> None:
        # The game's row is locked first, as in every other write, so that two writes never wait for each other.
        _expect(db.execute(_REWRITE, {"game": stored.id, "read": stored.version, "bots_due": None}).rowcount)
        last = stored.game.entries[-1].number
        for viewer, (number, _) in stored.papers.frames.items():
            own = (frames.c.game == stored.id, frames.c.viewer == viewer)
            db.execute(delete(frames).where(*own, frames.c.number == number, frames.c.entry > last))
            latest = select(frames.c.number, frames.c.stamp).where(*own).order_by(frames.c.number.desc()).limit(1)
            row = db.execute(latest).one()
            stored.papers.frames[viewer] = (row.number, row.stamp)
        db.execute(delete(entries).where(entries.c.game == stored.id, entries.c.number > last))


class _Unzipped(list[bytes | None]):
    """A whole game's states, each unzipped when it is asked for by number: an export needs few of them."""

    def __getitem__(self, number: int) -> bytes | None:  # type: ignore[override]
        state = super().__getitem__(number)
        return state and zlib.decompress(state)

    def __iter__(self) -> Iterator[bytes | None]:
        return (self[number] for number in range(len(self)))


def _expect(changed: int) -> None:
    if not changed:
        raise RaceError("The game changed at the same moment. Try again.")


def _entry_rows(stored: Stored) -> list[dict[str, object]]:
    return [
        {
            "game": stored.id,
            "number": entry.number,
            "seat": entry.seat,
            "decision": entry.decision,
            "body": msgspec.json.encode(entry),
            "state": state and zlib.compress(state, 1),
        }
        for entry, state in zip(stored.game.entries, stored.game.states, strict=True)
        if entry.number > stored.head
    ]


def _frame_rows(stored: Stored) -> list[dict[str, object]]:
    """The new frames, which are also noted in the papers."""
    rows: list[dict[str, object]] = []
    latest = stored.papers.frames
    for entry in stored.game.entries:
        for viewer in ("", *stored.game.seats):
            if entry.number > stored.head and entry.visible(viewer or None):
                number, stamp = latest[viewer] = (latest.get(viewer, (-1, ""))[0] + 1, secrets.token_hex(4))
                rows.append(
                    {"game": stored.id, "viewer": viewer, "number": number, "entry": entry.number, "stamp": stamp}
                )
    return rows


def _message_rows(stored: Stored) -> list[dict[str, object]]:
    """Each reader's copy of the new messages, which are also counted in the papers."""
    rows: list[dict[str, object]] = []
    counts = stored.papers.messages
    for message in stored.said:
        for reader in stored.game.seats:
            if message.to is None or reader in (message.seat, message.to):
                number = counts.get(reader, 0)
                counts[reader] = number + 1
                body = msgspec.json.encode(message)
                rows.append({"game": stored.id, "reader": reader, "number": number, "body": body})
    return rows
