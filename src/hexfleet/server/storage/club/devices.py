"""A player's devices, each with a token of its own, and the links that add one. Only hashes are stored."""

import secrets
import time
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from hexfleet.server.errors import UnauthorisedError
from hexfleet.server.storage.club import players as club_players
from hexfleet.server.storage.club import quotas
from hexfleet.server.storage.club.players import Player
from hexfleet.server.storage.metadata import derived, hashed
from hexfleet.server.storage.schema import device_links, devices, players
from hexfleet.support.errors import InputError

LINK_SECONDS = 15 * 60
RESTORING_SECONDS = 7 * 24 * 3600
# When a device was last used is noted only this often.
SEEN_SECONDS = 3600


class Device(Struct):
    id: str
    # Such as "Firefox on Android".
    label: str
    # In seconds since 1970.
    added: int
    seen: int


class SignedIn(NamedTuple):
    """A player, on the device that sent a request."""

    player: Player
    device: str
    token: str
    # When the device was last used.
    seen: int

    def __repr__(self) -> str:
        return f"SignedIn({self.player.id}, {self.device})"


class DeviceLink(NamedTuple):
    player: str
    # Whether the host made it, for a player who has lost their devices.
    restores: bool


def signed_in(db: Connection, token: str) -> SignedIn | None:
    match = (devices.c.token_hash == hashed(token)) | (devices.c.browser_token_hash == hashed(token))
    query = select(players, devices.c.id.label("device"), devices.c.seen).join(
        devices, devices.c.player == players.c.id
    )
    row = db.execute(query.where(match, players.c.removed.is_(None))).first()
    return None if row is None else SignedIn(club_players.from_row(row), row.device, token, row.seen)


def of_player(db: Connection, player_id: str) -> list[Device]:
    query = select(devices.c.id, devices.c.label, devices.c.added, devices.c.seen).where(devices.c.player == player_id)
    return [Device(*row) for row in db.execute(query.order_by(devices.c.added, devices.c.id))]


def check_room(db: Connection, player_id: str) -> None:
    if len(of_player(db, player_id)) >= quotas.MAX_DEVICES:
        raise InputError(f"The limit is {quotas.MAX_DEVICES} devices for each player. Sign one out first.")


def add(db: Connection, player_id: str, token: str, label: str) -> None:
    check_room(db, player_id)
    now = int(time.time())
    row = {"id": secrets.token_hex(8), "player": player_id, "label": label, "added": now, "seen": now}
    db.execute(insert(devices).values(token_hash=hashed(token), **row))


def note_use(db: Connection, device_id: str) -> None:
    db.execute(update(devices).where(devices.c.id == device_id).values(seen=int(time.time())))


def remove(db: Connection, player_id: str, device_id: str | None = None) -> int:
    """One device with the link that it may have made, or else all, with the host's link too."""
    chosen: list[ColumnElement[bool]] = [] if device_id is None else [devices.c.id == device_id]
    links = delete(device_links).where(device_links.c.player == player_id)
    db.execute(links if device_id is None else links.where(~device_links.c.restores))
    return db.execute(delete(devices).where(devices.c.player == player_id, *chosen)).rowcount


def remember_browser(db: Connection, device_id: str, cookie: str) -> None:
    """Tie a device to a cookie, so that its browser can get a token after losing its storage: see browsers.py."""
    db.execute(update(devices).where(devices.c.browser == hashed(cookie)).values(browser=None))
    known = {"browser": hashed(cookie), "browser_token_hash": hashed(derived(device_id, cookie))}
    db.execute(update(devices).where(devices.c.id == device_id).values(known))


def token_of_browser(db: Connection, cookie: str) -> str | None:
    device_id = db.scalar(select(devices.c.id).where(devices.c.browser == hashed(cookie)))
    return None if device_id is None else derived(device_id, cookie)


def new_link(db: Connection, link: DeviceLink) -> tuple[str, int]:
    """A code that adds one device, and when it expires. It ends the player's earlier one of its kind."""
    code, now = secrets.token_urlsafe(24), int(time.time())
    earlier = (device_links.c.player == link.player) & (device_links.c.restores == link.restores)
    db.execute(delete(device_links).where(earlier))
    expires = now + (RESTORING_SECONDS if link.restores else LINK_SECONDS)
    db.execute(insert(device_links).values(hash=hashed(code), expires=expires, **link._asdict()))
    return code, expires


def link_for(db: Connection, code: str) -> DeviceLink:
    live = (device_links.c.hash == hashed(code)) & (device_links.c.expires > time.time())
    if (row := db.execute(select(device_links.c.player, device_links.c.restores).where(live)).first()) is None:
        raise UnauthorisedError("This link has been used or replaced, has expired, or was cut short. Make a new one.")
    return DeviceLink(*row)


def use_link(db: Connection, code: str) -> tuple[Player, DeviceLink]:
    """The player is locked."""
    player = club_players.get(db, link_for(db, code).player, lock=True)
    # Again, since another request may have used it while this one waited for the lock.
    link = link_for(db, code)
    db.execute(delete(device_links).where(device_links.c.hash == hashed(code)))
    return player, link
