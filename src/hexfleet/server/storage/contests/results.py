"""How each game from a table or a league ended.

A result is written by the save that ends its game, or by the deletion of one that has not ended. Its key is the
game's id, so there is never a second. It outlasts the game, and is counted once: see contests/counting.py.
"""

from typing import Literal

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, insert, select, update

from hexfleet.games.game import Game
from hexfleet.server.storage import deadlines
from hexfleet.server.storage.contests.match import Match
from hexfleet.server.storage.metadata import GameMetadata
from hexfleet.server.storage.schema import player_results, results


class ResultSide(Struct, kw_only=True, omit_defaults=True):
    seat: str
    # Whoever had the seat when the game began.
    player: str | None = None
    bot: str | None = None
    won: bool = False
    conceded: bool = False
    # Whether a league took the game from them.
    forfeited: bool = False
    # Whether it made a move, and whether a bot or another person ever had the seat.
    moved: bool = False
    helped: bool = False
    # Before and after, once the result has been counted in a rating.
    rating: tuple[int, int] | None = None


class GameResult(Struct, kw_only=True):
    version: Literal[1] = 1
    id: str
    ruleset: str
    title: str
    league: str | None
    # In seconds since 1970.
    at: float
    sides: list[ResultSide]
    # Whether it was deleted before it ended.
    void: bool = False
    # Why it is not rated, as far as was known when it ended. Once it is counted, empty only if it is rated.
    unrated: str = ""


_read = msgspec.json.Decoder(GameResult).decode
_UNCOUNTED = select(results.c.body).where(results.c.waiting_since > 0).order_by(results.c.waiting_since).limit(1)


def follow(game: Game, metadata: GameMetadata) -> bool:
    """Bring a match up to date with a game that is about to be saved. True for the one save that ends it."""
    if waits := metadata.waits:
        waits.note(list(game.waiting), deadlines.now())
    if (match := metadata.match) is None or match.ended:
        return False
    holders = {seat: access.player for seat, access in metadata.seat_access.items()}
    for seat, player in match.players.items():
        # Where others play on, a bot takes a conceded seat, which then cannot win.
        by_bot = seat in game.bots and seat not in game.conceded
        if seat not in match.helped and (by_bot or holders.get(seat) != player):
            match.helped.append(seat)
    # Each name stands for one person: a player's id, or the hash of a browser's cookie.
    names = [
        name
        for seat, access in metadata.seat_access.items()
        for name in {match.players.get(seat), access.player, *access.browsers}
        if name
    ]
    if len(set(names)) < len(names):
        match.unrated = match.unrated or "One player held two seats."
    # The host can give a bot's seat to a person, or to another bot.
    if any(game.bots.get(seat) != bot for seat, bot in match.bots.items()):
        match.unrated = match.unrated or "A bot's seat changed hands."
    match.ended = game.finished
    return match.ended


def note_end(db: Connection, game_id: str, game: Game, metadata: GameMetadata) -> None:
    assert metadata.match and game.result
    result = _result(game_id, metadata.match)
    for side in result.sides:
        side.won, side.conceded = side.seat in game.result.winners, side.seat in game.conceded
        side.moved = game.engine.state.acted[side.seat] > 0
    _add(db, result)


def note_deletion(db: Connection, game_id: str, metadata: GameMetadata) -> None:
    if metadata.match and metadata.awaits_result:
        _add(db, msgspec.structs.replace(_result(game_id, metadata.match), void=True))


def _result(game_id: str, match: Match) -> GameResult:
    sides = [
        ResultSide(
            seat=seat,
            player=match.players.get(seat),
            bot=match.bots.get(seat),
            forfeited=seat in match.forfeited,
            helped=seat in match.helped,
        )
        for seat in match.seats
    ]
    return GameResult(
        id=game_id,
        ruleset=match.ruleset,
        title=match.title,
        league=match.league,
        at=deadlines.now(),
        sides=sides,
        unrated=match.unrated,
    )


def _add(db: Connection, result: GameResult) -> None:
    db.execute(insert(results).values(id=result.id, body=msgspec.json.encode(result), waiting_since=result.at))


def any_uncounted(db: Connection) -> bool:
    return db.scalar(_UNCOUNTED.with_only_columns(results.c.id)) is not None


def next_uncounted(db: Connection) -> GameResult | None:
    """The next result to count. Results are counted in the order in which their games ended."""
    body = db.scalar(_UNCOUNTED)
    return None if body is None else _read(body)


def mark_counted(db: Connection, result: GameResult) -> None:
    row = {"body": msgspec.json.encode(result), "waiting_since": None}
    db.execute(update(results).where(results.c.id == result.id).values(row))
    if players := [side.player for side in result.sides if side.player]:
        db.execute(insert(player_results), [{"player": each, "result": result.id, "at": result.at} for each in players])


def of_player(db: Connection, player: str, first: int, most: int) -> list[GameResult]:
    """The latest first."""
    query = select(results.c.body).join(player_results).where(player_results.c.player == player)
    return list(map(_read, db.scalars(query.order_by(player_results.c.at.desc()).offset(first).limit(most))))
