"""How much one player may keep on a server. The host has no such limits."""

from sqlalchemy import ColumnElement, Connection, func, select

from hexfleet.server.storage.metadata import HOST
from hexfleet.server.storage.schema import listings, player_seats, players, tours
from hexfleet.support.errors import InputError

MAX_PLAYERS = 2000
MAX_DEVICES = 20
# Those that the player sits in or started, and that are not over.
MAX_RUNNING_GAMES = 100
# Those that the player started, over or not.
MAX_OWN_GAMES = 2000
MAX_TOURS = 20
MAX_LIBRARY_ITEMS = 500
MAX_LIBRARY_BYTES = 20_000_000
MAX_LAB_RUNS = 20
MAX_LAB_GAMES = 20_000
MAX_MARKS = 2000


def limits_of(player_id: str) -> dict[str, int] | None:
    limits = {"running_games": MAX_RUNNING_GAMES, "own_games": MAX_OWN_GAMES, "tours": MAX_TOURS}
    limits |= {"library_items": MAX_LIBRARY_ITEMS, "library_bytes": MAX_LIBRARY_BYTES}
    return None if player_id == HOST else limits | {"lab_runs": MAX_LAB_RUNS, "lab_games": MAX_LAB_GAMES}


def running_games(db: Connection, player_id: str) -> int:
    running = (player_seats.c.player == player_id) & player_seats.c.ended.is_(None)
    return db.execute(select(func.count(player_seats.c.game.distinct())).where(running)).scalar_one()


def check_room_for_game(db: Connection, player_id: str) -> None:
    """In the transaction that stores the game, so that two requests cannot both take the last place."""
    if _is_limited(db, player_id):
        if running_games(db, player_id) >= MAX_RUNNING_GAMES:
            raise InputError(
                f"The limit is {MAX_RUNNING_GAMES} games in progress for each player. Finish or delete one first."
            )
        if _count(db, listings.c.owner == player_id) >= MAX_OWN_GAMES:
            raise InputError(f"The limit is {MAX_OWN_GAMES:,} games started by one player. Delete some old ones first.")


def check_room_for_tour(db: Connection, player_id: str) -> None:
    if _is_limited(db, player_id) and _count(db, tours.c.player == player_id) >= MAX_TOURS:
        raise InputError(f"The limit is {MAX_TOURS} tours for each player. Delete one first.")


def _is_limited(db: Connection, player_id: str) -> bool:
    """It also locks the player's row."""
    row = select(players.c.id).where(players.c.id == player_id).with_for_update(key_share=True)
    return player_id != HOST and db.scalar(row) is not None


def _count(db: Connection, where: ColumnElement[bool]) -> int:
    return db.execute(select(func.count()).where(where)).scalar_one()
