"""Games in the database. Opening one reads its last two entries, however long it has run."""

import hashlib
import secrets
import zlib
from dataclasses import dataclass
from functools import lru_cache

import msgspec
from sqlalchemy import Connection, Engine, delete, insert, select, update

from hexfleet.core.dice import DiceStream
from hexfleet.core.errors import shorten
from hexfleet.core.game import Game, Setting
from hexfleet.core.record import Entry, Header
from hexfleet.core.ruleset import plain
from hexfleet.server.database import writing
from hexfleet.server.errors import ConflictError, NotFoundError, UnauthorisedError
from hexfleet.server.schema import entries, frames, games, seats

_read_entry = msgspec.json.Decoder(Entry).decode


@dataclass
class Stored:
    id: str
    game: Game
    version: int
    # The number of the last entry in the database.
    head: int


@dataclass
class Frame:
    number: int
    stamp: str
    entry: Entry


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _bot_waiting(game: Game) -> bool:
    return any(seat in game.bots for seat in game.waiting)


class GameStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._writer = writing(engine)
        self.setting = lru_cache(maxsize=64)(self._setting)

    def create(self, game: Game) -> tuple[str, dict[str, str]]:
        """Store a game. Gives its id, and each person's token, of which only the hash is kept."""
        game_id = secrets.token_hex(8)
        tokens = {seat: secrets.token_urlsafe(24) for seat in game.seats if seat not in game.bots}
        with self._writer.begin() as db:
            db.execute(
                insert(games).values(
                    id=game_id,
                    header=msgspec.json.encode(game.setting.header),
                    dice=plain(game.dice),
                    bots=game.bots,
                    undos=game.undos,
                    version=0,
                    bot_waiting=_bot_waiting(game),
                )
            )
            for seat, token in tokens.items():
                db.execute(insert(seats).values(game=game_id, seat=seat, token_hash=_hashed(token)))
            self._append(db, game_id, game, -1)
        return game_id, tokens

    def seat(self, game_id: str, token: str) -> str:
        self.setting(game_id)
        with self._engine.connect() as db:
            found = select(seats.c.seat).where(seats.c.game == game_id, seats.c.token_hash == _hashed(token))
            seat: str | None = db.scalar(found)
        if seat is None:
            raise UnauthorisedError("That token belongs to no seat in this game.")
        return seat

    def load(self, game_id: str, *, whole: bool = False) -> Stored:
        setting = self.setting(game_id)
        with self._engine.connect() as db:
            row = db.execute(
                select(games.c.dice, games.c.bots, games.c.undos, games.c.version).where(games.c.id == game_id)
            ).one()
            latest = select(entries.c.body, entries.c.state).where(entries.c.game == game_id)
            rows = db.execute(latest.order_by(entries.c.number.desc()).limit(None if whole else 2)).all()[::-1]
        game = Game(
            setting,
            msgspec.convert(row.dice, list[DiceStream]),
            row.bots,
            [_read_entry(body) for body, _ in rows],
            [state and zlib.decompress(state) for _, state in rows],
            row.undos,
        )
        return Stored(game_id, game, row.version, game.entries[-1].number)

    def save(self, stored: Stored) -> None:
        """Write the actions played since `load`, or the one undone. Raises ConflictError if another write won."""
        game, last = stored.game, stored.game.entries[-1].number
        with self._writer.begin() as db:
            changed = db.execute(
                update(games)
                .where(games.c.id == stored.id, games.c.version == stored.version)
                .values(version=stored.version + 1, undos=game.undos, bot_waiting=_bot_waiting(game))
            )
            if changed.rowcount != 1:
                raise ConflictError("The game changed at the same moment. Try again.")
            if last < stored.head:
                db.execute(delete(frames).where(frames.c.game == stored.id, frames.c.entry > last))
                db.execute(delete(entries).where(entries.c.game == stored.id, entries.c.number > last))
            else:
                self._append(db, stored.id, game, stored.head)

    def answer(self, game_id: str, seat: str, decision: str) -> Entry | None:
        """The entry that answered a decision, if one has."""
        match = (entries.c.game == game_id, entries.c.seat == seat, entries.c.decision == decision)
        with self._engine.connect() as db:
            body = db.scalar(select(entries.c.body).where(*match))
        return None if body is None else _read_entry(body)

    def waiting_for_bots(self) -> list[str]:
        with self._engine.connect() as db:
            return list(db.scalars(select(games.c.id).where(games.c.bot_waiting)))

    def last_frame(self, game_id: str, seat: str | None) -> tuple[int, str]:
        with self._engine.connect() as db:
            return self._last_frame(db, game_id, seat or "")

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

    def _setting(self, game_id: str) -> Setting:
        with self._engine.connect() as db:
            header = db.scalar(select(games.c.header).where(games.c.id == game_id))
        if header is None:
            raise NotFoundError(f"There is no game '{shorten(game_id)}' on this server.")
        return Setting(msgspec.json.decode(header, type=Header))

    def _last_frame(self, db: Connection, game_id: str, viewer: str) -> tuple[int, str]:
        query = select(frames.c.number, frames.c.stamp).where(frames.c.game == game_id, frames.c.viewer == viewer)
        row = db.execute(query.order_by(frames.c.number.desc()).limit(1)).first()
        return (row.number, row.stamp) if row else (-1, "")

    def _append(self, db: Connection, game_id: str, game: Game, head: int) -> None:
        new = [(entry, state) for entry, state in zip(game.entries, game.states, strict=True) if entry.number > head]
        rows = [
            {
                "game": game_id,
                "number": entry.number,
                "seat": entry.seat,
                "decision": entry.decision,
                "body": msgspec.json.encode(entry),
                "state": state and zlib.compress(state, 1),
            }
            for entry, state in new
        ]
        if rows:
            db.execute(insert(entries), rows)
        for viewer in ("", *game.seats):
            seen = [entry.number for entry, _ in new if entry.visible(viewer or None)]
            if seen:
                numbered = enumerate(seen, self._last_frame(db, game_id, viewer)[0] + 1)
                db.execute(
                    insert(frames).values(game=game_id, viewer=viewer),
                    [{"number": n, "entry": entry, "stamp": secrets.token_hex(4)} for n, entry in numbered],
                )
