"""The club's one invitation. It comes from the host key and a stored salt, so the database alone does not give it."""

import secrets

from sqlalchemy import Connection, select, update

from hexfleet.server.storage.metadata import derived
from hexfleet.server.storage.schema import club


def current(db: Connection, host_key: str) -> str:
    return derived(db.execute(select(club.c.invitation_salt)).scalar_one(), host_key)[:32]


def replace(db: Connection) -> None:
    db.execute(update(club).values(invitation_salt=secrets.token_hex(24)))


def admits(db: Connection, host_key: str, given: str) -> bool:
    return secrets.compare_digest(given.strip().encode(errors="replace"), current(db, host_key).encode())
