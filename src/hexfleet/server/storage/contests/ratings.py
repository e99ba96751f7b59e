"""Each player's rating in each game."""

from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select, update

from hexfleet.server.storage.schema import players, ratings


class Rating(NamedTuple):
    ruleset: str
    player: str
    mu: float
    sigma: float
    won: int = 0
    drawn: int = 0
    lost: int = 0


_ALL = select(*(ratings.c[name] for name in Rating._fields))
_OF_MEMBERS = _ALL.join(players).where(players.c.removed.is_(None))


def of_players(db: Connection, ruleset: str, ids: list[str]) -> dict[str, Rating]:
    rows = db.execute(_ALL.where(ratings.c.ruleset == ruleset, ratings.c.player.in_(ids)))
    return {row.player: Rating(*row) for row in rows}


def of_player(db: Connection, player: str) -> list[Rating]:
    return [Rating(*row) for row in db.execute(_ALL.where(ratings.c.player == player).order_by(ratings.c.ruleset))]


def best(db: Connection, ruleset: str, first: int, most: int) -> list[Rating]:
    query = _OF_MEMBERS.where(ratings.c.ruleset == ruleset).order_by(ratings.c.mu.desc(), ratings.c.player.desc())
    return [Rating(*row) for row in db.execute(query.offset(first).limit(most))]


def place(db: Connection, rating: Rating) -> int:
    above = _OF_MEMBERS.where(ratings.c.ruleset == rating.ruleset, ratings.c.mu > rating.mu)
    return 1 + (db.scalar(select(func.count()).select_from(above.subquery())) or 0)


def write(db: Connection, rating: Rating) -> None:
    own = update(ratings).where(ratings.c.ruleset == rating.ruleset, ratings.c.player == rating.player)
    if not db.execute(own.values(rating._asdict())).rowcount:
        db.execute(insert(ratings).values(rating._asdict()))
