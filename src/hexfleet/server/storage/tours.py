"""Tours in the database. Each is one row, replaced whole on condition that it is still the one that was read."""

import secrets
from dataclasses import dataclass

import msgspec
from sqlalchemy import ColumnElement, Connection, Engine, delete, insert, select, update

from hexfleet.fleets.tour.state import Tour, read_tour
from hexfleet.server.errors import NotFoundError, RaceError
from hexfleet.server.storage.metadata import SeatAccess, hashed
from hexfleet.server.storage.schema import browser_tours, tours
from hexfleet.support.errors import shorten


@dataclass
class StoredTour:
    id: str
    tour: Tour
    # A tour has one player, who holds it as they would a seat.
    access: SeatAccess
    # How often `tour` has changed. An order names the revision that it was given on.
    revision: int = 0
    version: str = ""


def load(database: Engine, tour_id: str) -> StoredTour:
    with database.connect() as db:
        return read(db, tour_id)


def read(db: Connection, tour_id: str) -> StoredTour:
    row = db.execute(select(tours).where(tours.c.id == tour_id)).first() if tour_id.isalnum() else None
    if row is None:
        raise NotFoundError(f"There is no tour '{shorten(tour_id)}' on this server.")
    access = msgspec.json.decode(row.access, type=SeatAccess)
    return StoredTour(tour_id, read_tour(row.body), access, row.revision, row.version)


def write(db: Connection, stored: StoredTour) -> None:
    """Raises RaceError if another write came first. The tour's row is always locked before any game's."""
    row = {"body": msgspec.json.encode(stored.tour), "access": msgspec.json.encode(stored.access)}
    values = row | {
        "revision": stored.revision,
        "version": secrets.token_hex(8),
        "player": stored.access.player or None,
    }
    if stored.version:
        _expect(db.execute(update(tours).where(*_as_read(stored)).values(values)).rowcount)
    else:
        db.execute(insert(tours).values(values | {"id": stored.id}))
    db.execute(delete(browser_tours).where(browser_tours.c.tour == stored.id))
    if names := stored.access.browsers:
        db.execute(insert(browser_tours), [{"tour": stored.id, "browser": name} for name in names])


def remove(db: Connection, stored: StoredTour) -> None:
    _expect(db.execute(update(tours).where(*_as_read(stored)).values(version="")).rowcount)
    db.execute(delete(browser_tours).where(browser_tours.c.tour == stored.id))
    db.execute(delete(tours).where(tours.c.id == stored.id))


def access_of(database: Engine, cookie: str) -> dict[str, SeatAccess]:
    """The access to each tour that this browser has opened, by the tour's id."""
    query = select(tours.c.id, tours.c.access).join(browser_tours).where(browser_tours.c.browser == hashed(cookie))
    with database.connect() as db:
        return {row.id: msgspec.json.decode(row.access, type=SeatAccess) for row in db.execute(query)}


def of_player(database: Engine, player_id: str) -> list[str]:
    with database.connect() as db:
        return list(db.scalars(select(tours.c.id).where(tours.c.player == player_id).order_by(tours.c.id)))


def _as_read(stored: StoredTour) -> tuple[ColumnElement[bool], ColumnElement[bool]]:
    return tours.c.id == stored.id, tours.c.version == stored.version


def _expect(changed: int) -> None:
    if not changed:
        raise RaceError("The tour changed at the same moment. Try again.")
