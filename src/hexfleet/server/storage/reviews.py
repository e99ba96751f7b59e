"""The stored progress of each game's review. A review always comes out the same, so it is never lost for good."""

import zlib

import msgspec
from sqlalchemy import Connection, delete, insert, select, update

from hexfleet.review.reviewer import REVIEW_VERSION, ReviewProgress
from hexfleet.server.storage.schema import games, reviews


def load(db: Connection, game_id: str, edition: str) -> ReviewProgress | None:
    """A game's stored review. None if there is none, or if other bots or rules made it, so that it is made again."""
    body = db.scalar(select(reviews.c.body).where(reviews.c.game == game_id))
    try:
        progress = None if body is None else msgspec.json.decode(zlib.decompress(body), type=ReviewProgress)
    except (msgspec.DecodeError, zlib.error):
        return None
    return progress if progress and (progress.version, progress.edition) == (REVIEW_VERSION, edition) else None


def save(db: Connection, game_id: str, progress: ReviewProgress) -> bool:
    """Store a review's progress. Gives False if the game is gone, or another process has taken the review as far."""
    # The game's row is locked first, as in every other write.
    if not db.execute(update(games).where(games.c.id == game_id).values(version=games.c.version)).rowcount:
        return False
    if (stored := load(db, game_id, progress.edition)) and stored.tasks >= progress.tasks:
        return False
    db.execute(delete(reviews).where(reviews.c.game == game_id))
    db.execute(insert(reviews).values(game=game_id, body=zlib.compress(msgspec.json.encode(progress), 1)))
    return True
