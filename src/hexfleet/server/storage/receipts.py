"""Requests that make something, such as a game. One that is sent again makes nothing, and gets the first reply.

A request that changes a game is noted in that game instead: see SeatAccess.is_repeat.
"""

import time
from collections.abc import Callable
from typing import Annotated, TypeVar

import msgspec
from sqlalchemy import Connection, Engine, delete, insert, select
from sqlalchemy.exc import IntegrityError

from hexfleet.games.record import digest
from hexfleet.server.storage.schema import receipts
from hexfleet.support.errors import HexfleetError

T = TypeVar("T")
# Stores the outcome of a request, in the transaction that carries the request out.
Keep = Callable[[Connection, T], None]

# Random, such as a UUID. A request that is sent again with the same one is done once.
RequestId = Annotated[str, msgspec.Meta(min_length=16, max_length=100)]

KEPT_SECONDS = 30 * 24 * 3600


def once(database: Engine, request_id: str | None, content: object, kind: type[T], make: Callable[[Keep[T]], T]) -> T:
    """What `make` gives, or what it gave the first time for this id and content. With no id it always runs."""
    if request_id is None:
        return make(lambda db, outcome: None)
    key = digest(request_id, content)

    def earlier() -> T | None:
        with database.connect() as db:
            found = db.scalar(select(receipts.c.outcome).where(receipts.c.id == key))
        return None if found is None else msgspec.json.decode(found, type=kind)

    def keep(db: Connection, outcome: T) -> None:
        now = int(time.time())
        db.execute(insert(receipts).values(id=key, outcome=msgspec.json.encode(outcome), at=now))
        # Those that another request is deleting are left to it, or each request could wait for the other.
        old = select(receipts.c.id).where(receipts.c.at < now - KEPT_SECONDS).with_for_update(skip_locked=True)
        db.execute(delete(receipts).where(receipts.c.id.in_(old)))

    if (outcome := earlier()) is not None:
        return outcome
    try:
        return make(keep)
    except (IntegrityError, HexfleetError):
        # The same request came twice at once, and the other was stored first. It may have taken a name or a last place.
        if (outcome := earlier()) is None:
            raise
        return outcome
