"""Open tables in the database. Each is one document, changed only under `Lock.CONTESTS`."""

from typing import Literal

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from hexfleet.engine.parts.set_up import Force
from hexfleet.fleets.own_fleets import FleetPick
from hexfleet.server.errors import NotFoundError
from hexfleet.server.storage.contests.terms import ContestBriefing, ContestTerms
from hexfleet.server.storage.metadata import SeatAccess
from hexfleet.server.storage.schema import open_tables, players, table_players
from hexfleet.support.errors import shorten

# A table is "open" while it has a free seat, and then "fleets" until every fleet is in.
TableState = Literal["open", "fleets", "started", "closed"]
WAITING = ("open", "fleets")
# How long a table is kept once it has started or closed.
KEPT_SECONDS = 30 * 24 * 3600


class Chair(Struct, omit_defaults=True):
    seat: str
    player: str | None = None
    bot: str | None = None
    # Whom it is kept for, until they accept.
    challenged: str | None = None
    # The tokens that will play it in the game.
    access: SeatAccess | None = None
    # A secret until the game starts.
    fleet: list[FleetPick] | None = None
    # In a league, the seconds for which it was awaited.
    fleet_took: float = 0.0

    @property
    def taken(self) -> bool:
        return bool(self.player or self.bot)


class OpenTable(Struct, kw_only=True):
    version: Literal[1] = 1
    id: str
    # None for a table at which a league's players bring their fleets.
    owner: str | None
    league: str | None = None
    terms: ContestTerms
    note: str = ""
    chairs: list[Chair]
    # In seconds since 1970.
    posted: float
    # Whether only those who have a chair know of it.
    private: bool = False
    game: str | None = None
    # The fleets that were brought, once the game has started.
    revealed: list[Force] = []
    # Why it was closed, or why its fleets were handed back.
    closed: str = ""
    problem: str = ""
    closed_by: str | None = None

    @property
    def state(self) -> TableState:
        if self.game or self.closed:
            return "started" if self.game else "closed"
        return "fleets" if all(chair.taken for chair in self.chairs) else "open"

    def chair_of(self, player: str | None) -> Chair | None:
        """The one in which the player sits, or which is kept for them."""
        return next((chair for chair in self.chairs if player and player in (chair.player, chair.challenged)), None)


_read = msgspec.json.Decoder(OpenTable).decode


def missing(table_id: str) -> NotFoundError:
    return NotFoundError(f"There is no table '{shorten(table_id)}' on this server.")


def load(db: Connection, table_id: str) -> OpenTable:
    body = db.scalar(select(open_tables.c.body).where(open_tables.c.id == table_id)) if table_id.isalnum() else None
    if body is None:
        raise missing(table_id)
    return _read(body)


def header(db: Connection, table_id: str) -> bytes:
    found: bytes = db.execute(select(open_tables.c.header).where(open_tables.c.id == table_id)).scalar_one()
    return found


def briefing(db: Connection, table_id: str) -> ContestBriefing:
    found = db.execute(select(open_tables.c.briefing).where(open_tables.c.id == table_id)).scalar_one()
    return msgspec.json.decode(found, type=ContestBriefing)


def add(db: Connection, table: OpenTable, frozen: bytes, told: ContestBriefing) -> None:
    ended = (open_tables.c.state.in_(("started", "closed")), open_tables.c.changed < table.posted - KEPT_SECONDS)
    db.execute(delete(table_players).where(table_players.c.table_id.in_(select(open_tables.c.id).where(*ended))))
    db.execute(delete(open_tables).where(*ended))
    fixed = {"id": table.id, "header": frozen, "briefing": msgspec.json.encode(told), "private": table.private}
    db.execute(insert(open_tables).values(**fixed, revision=0, state=table.state, changed=table.posted, body=b""))
    write(db, table, table.posted)


def write(db: Connection, table: OpenTable, now: float) -> None:
    row = {"body": msgspec.json.encode(table), "state": table.state, "changed": now}
    # The game has its own copy of the header.
    spent = {} if table.state in WAITING else {"header": b""}
    own = update(open_tables).where(open_tables.c.id == table.id)
    db.execute(own.values(**row, **spent, revision=open_tables.c.revision + 1))
    db.execute(delete(table_players).where(table_players.c.table_id == table.id))
    if people := [who for chair in table.chairs if (who := chair.player or chair.challenged)]:
        ended = None if table.state in WAITING else now
        db.execute(insert(table_players), [{"table_id": table.id, "player": who, "ended": ended} for who in people])


def _tables(db: Connection, *where: ColumnElement[bool]) -> list[OpenTable]:
    found = map(_read, db.scalars(select(open_tables.c.body).where(*where)))
    return sorted(found, key=lambda table: (-table.posted, table.id))


def open_to_all(db: Connection) -> list[OpenTable]:
    """The newest first."""
    return _tables(db, open_tables.c.state == "open", ~open_tables.c.private)


def count_open_to_all(db: Connection) -> int:
    return db.scalar(select(func.count()).where(open_tables.c.state == "open", ~open_tables.c.private)) or 0


def of_player(db: Connection, player: str, ended_since: float | None = None) -> list[OpenTable]:
    """The tables at which the player waits or is challenged, and with `ended_since`, those that have lately ended."""
    own = select(table_players.c.table_id).where(table_players.c.player == player)
    found = _tables(db, open_tables.c.id.in_(own.where(table_players.c.ended.is_(None))))
    if ended_since is not None:
        ended = _tables(db, open_tables.c.id.in_(own.where(table_players.c.ended > ended_since)))
        # It is no news to whoever closed it.
        found += [table for table in ended if table.closed_by != player]
    return found


def removed_players(db: Connection) -> list[str]:
    """The players who have been removed from the club, but are still at a table."""
    removed = select(players.c.id).where(players.c.removed.is_not(None))
    query = select(table_players.c.player).where(table_players.c.player.in_(removed), table_players.c.ended.is_(None))
    return list(db.scalars(query))
