"""The players. A removed player keeps their row and their name, so that results still say who played."""

import secrets
import time
from collections.abc import Iterable
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from sqlalchemy import Connection, Row, func, insert, select, update

from hexfleet.server.errors import ConflictError, NotFoundError
from hexfleet.server.storage.club.names import checked_name, look_of, spelling_of
from hexfleet.server.storage.club.quotas import MAX_PLAYERS
from hexfleet.server.storage.database import Lock, take_lock
from hexfleet.server.storage.metadata import HOST, SeatAccess, Webhook
from hexfleet.server.storage.schema import players
from hexfleet.support.errors import InputError, shorten

_Word = Annotated[str, Meta(max_length=200)]


class Marks(Struct, forbid_unknown_fields=True):
    """What a player has beaten. A mark outlasts its game."""

    # By a scenario's id, the highest level beaten.
    scenarios: dict[_Word, _Word] = {}
    # By a ruleset's id, the honour of its best tour and that tour's cost. The lower cost is the better.
    tours: dict[_Word, tuple[_Word, Annotated[int, Meta(ge=0, lt=2**31)]]] = {}


class PlayerSettings(Struct):
    """A new field needs a default."""

    version: int = 1
    webhook: Webhook | None = None
    marks: Marks = msgspec.field(default_factory=Marks)


class Player(Struct):
    id: str
    name: str
    # In seconds since 1970.
    joined: int
    removed: int | None
    # Raised whenever a device is signed out. A seat's links last only as long as the epoch in which they were made.
    epoch: int
    settings: PlayerSettings

    def seat(self, token_hash: str = "") -> SeatAccess:
        """A seat of this player's. The save that stores it lists the game as theirs, and adds their turn notices."""
        return SeatAccess(token_hash, player=self.id, epoch=self.epoch)


def from_row(row: Row[Any]) -> Player:
    settings = msgspec.json.decode(row.settings, type=PlayerSettings)
    return Player(row.id, row.name, row.joined, row.removed, row.epoch, settings)


def find(db: Connection, ids: Iterable[str], *, lock: bool = False) -> dict[str, Player]:
    """The players with these ids.

    With `lock`, none of them changes until `db` commits. Players are locked before receipts, tours and games.
    """
    query = select(players).where(players.c.id.in_([each for each in ids if each.isalnum()])).order_by(players.c.id)
    return {row.id: from_row(row) for row in db.execute(query.with_for_update(key_share=True) if lock else query)}


def lock(db: Connection, *ids: str) -> None:
    find(db, ids, lock=True)


def get(db: Connection, player_id: str, *, lock: bool = False) -> Player:
    if (player := find(db, [player_id], lock=lock).get(player_id)) is None:
        raise NotFoundError(f"The club has no player '{shorten(player_id)}'.")
    return player


def names(db: Connection, ids: Iterable[str]) -> dict[str, str]:
    return {row.id: row.name for row in db.execute(select(players.c.id, players.c.name).where(players.c.id.in_(ids)))}


def any_joined(db: Connection) -> bool:
    return db.scalar(select(players.c.id).limit(1)) is not None


def members(db: Connection) -> dict[str, str]:
    """The id and the name of each player who has not been removed, by name."""
    rows = db.execute(select(players.c.id, players.c.name).where(players.c.removed.is_(None)))
    return {row.id: row.name for row in sorted(rows, key=lambda row: row.name.casefold())}


def everyone(db: Connection) -> list[Player]:
    """All the players in order of name, including those who have been removed."""
    return sorted(map(from_row, db.execute(select(players))), key=lambda player: player.name.casefold())


def add(db: Connection, typed: str, *, host: bool = False) -> Player:
    """The host's own player has the id HOST, and so owns all that the host does."""
    player = Player(
        HOST if host else secrets.token_hex(8), checked_name(typed), int(time.time()), None, 0, PlayerSettings()
    )
    keys = _free_name(db, player.name)
    if host and (named := find(db, [HOST]).get(HOST)):
        raise ConflictError(f"The host already plays as {named.name}.")
    if db.execute(select(func.count()).where(players.c.removed.is_(None))).scalar_one() >= MAX_PLAYERS:
        raise InputError(f"The club is full: the limit is {MAX_PLAYERS:,} players.")
    db.execute(insert(players).values(id=player.id, joined=player.joined, **keys, **_changing(player)))
    return player


def rename(db: Connection, player: Player, typed: str) -> None:
    player.name = checked_name(typed)
    db.execute(update(players).where(players.c.id == player.id).values(_free_name(db, player.name, player.id)))


def write(db: Connection, player: Player) -> None:
    """Store a player, who must have been read with `lock`."""
    db.execute(update(players).where(players.c.id == player.id).values(_changing(player)))


def _changing(player: Player) -> dict[str, Any]:
    return {"removed": player.removed, "epoch": player.epoch, "settings": msgspec.json.encode(player.settings)}


def _free_name(db: Connection, name: str, player_id: str = "") -> dict[str, str]:
    """The columns that hold a name, if it is like nobody else's. No other can be taken until `db` commits."""
    take_lock(db, Lock.NAMES)
    keys = {"name": name, "spelling": spelling_of(name), "look": look_of(name)}
    alike = (players.c.spelling == keys["spelling"]) | (players.c.look == keys["look"])
    if taken := db.scalar(select(players.c.name).where(alike, players.c.id != player_id)):
        clash = f"The name {name} is taken" if taken == name else f"{name} is too like {taken}, who is in the club"
        raise ConflictError(f"{clash}. If that is you, add this device from one that is signed in, or ask the host.")
    return keys
