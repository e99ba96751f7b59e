"""How much one player may keep on a server. The host has no such limits.

The transaction that adds something checks with its player locked, so that two requests cannot both take the last place.
"""

from sqlalchemy import Connection, func, select

from hexfleet.server.storage.metadata import HOST
from hexfleet.server.storage.schema import listings, player_seats, tours
from hexfleet.support.errors import InputError

MAX_PLAYERS = 2000
MAX_DEVICES = 20
# Those that the player sits in or started, and that are not over.
MAX_RUNNING_GAMES = 100
# Those that the player started, over or not.
MAX_OWN_GAMES = 2000
# Of those games, with their battles and their chat.
MAX_GAME_BYTES = 1_000_000_000
MAX_TOURS = 20
MAX_LIBRARY_ITEMS = 500
MAX_LIBRARY_BYTES = 20_000_000
MAX_LAB_RUNS = 20
MAX_LAB_GAMES = 20_000
MAX_MARKS = 2000


def limits_of(player_id: str) -> dict[str, int] | None:
    limits = {"running_games": MAX_RUNNING_GAMES, "own_games": MAX_OWN_GAMES, "game_bytes": MAX_GAME_BYTES}
    limits |= {"tours": MAX_TOURS, "library_items": MAX_LIBRARY_ITEMS, "library_bytes": MAX_LIBRARY_BYTES}
    return None if player_id == HOST else limits | {"lab_runs": MAX_LAB_RUNS, "lab_games": MAX_LAB_GAMES}


def running_games(db: Connection, player_id: str) -> int:
    running = (player_seats.c.player == player_id) & player_seats.c.ended.is_(None)
    return db.execute(select(func.count(player_seats.c.game.distinct())).where(running)).scalar_one()


def check_room_for_seat(db: Connection, player_id: str, game_id: str = "") -> None:
    """Check that the player may sit in one more game in progress. One that is theirs already takes no more room."""
    if player_id == HOST or running_games(db, player_id) < MAX_RUNNING_GAMES:
        return
    own = select(player_seats.c.game).where(player_seats.c.game == game_id, player_seats.c.player == player_id)
    if db.scalar(own) is None:
        raise InputError(
            f"The limit is {MAX_RUNNING_GAMES} games in progress for each player. Finish or delete one first."
        )


def check_stored_games(db: Connection, player_id: str, *, adding: int = 0) -> None:
    """Check the player's stored games after a new one is written, so that a refusal rolls it back.

    With `adding`, check before the game is made.
    """
    if player_id == HOST:
        return
    totals = select(func.count() - func.count(listings.c.parent), func.coalesce(func.sum(listings.c.size), 0))
    count, size = db.execute(totals.where(listings.c.owner == player_id)).one()
    if count + adding > MAX_OWN_GAMES or size > MAX_GAME_BYTES:
        raise InputError(
            f"The limit is {MAX_OWN_GAMES:,} games started by one player, and {MAX_GAME_BYTES / 10**6:,g} MB in all. "
            "Delete some old ones first, or ask the host to."
        )


def check_room_for_tour(db: Connection, player_id: str) -> None:
    own = select(func.count()).where(tours.c.player == player_id)
    if player_id != HOST and db.execute(own).scalar_one() >= MAX_TOURS:
        raise InputError(f"The limit is {MAX_TOURS} tours for each player. Delete one first.")
