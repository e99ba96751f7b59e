"""One writer at a time for tables, leagues and ratings, across all processes.

Whoever holds the lock may add games, but never changes one that exists. A game's own save never takes it: it only
adds a result, which is counted afterwards. So neither can wait for the other.
"""

from sqlalchemy import Connection, func, select

from hexfleet.server.storage.database import is_postgresql

# Any number will do, so long as every process takes the same lock.
_CONTESTS_LOCK = 0x68657863


def lock_contests(db: Connection) -> None:
    """Until the transaction ends. In SQLite a transaction that writes is alone already."""
    if is_postgresql(db.engine):
        db.execute(select(func.pg_advisory_xact_lock(_CONTESTS_LOCK)))
