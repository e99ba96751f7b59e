"""What lists of games are made from. Each save keeps it up to date, so that a list opens no game.

A listing holds only what a spectator can see, and changes only when that does.
"""

import time
from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, delete, insert, update

from hexfleet.engine.endings import Outcome
from hexfleet.games.game import Game
from hexfleet.games.record import Entry, digest
from hexfleet.server.storage.metadata import HOST, GameMetadata
from hexfleet.server.storage.outcomes import stored_outcome
from hexfleet.server.storage.schema import listings, player_seats

# A listing's times and size are only this exact, so that most of a player's moves in a row leave it as it is.
TIME_STEP, SIZE_STEP = 60, 100_000

_REWRITE = update(listings).where(listings.c.game == bindparam("listed"))


class ListedWait(Struct):
    # In seconds since 1970. The first is null if the wait began before the server kept such times.
    since: int | None
    deadline: float | None = None
    # When the host last sent a reminder of this move.
    reminded: int | None = None


class GameListing(Struct, kw_only=True):
    """A new field needs a default."""

    version: int = 1
    ruleset: str = ""
    scenario: str = ""
    title: str
    league: str | None = None
    turn: int = 0
    seats: list[str] = []
    bots: dict[str, str] = {}
    # The seats that a person has a link to, and those that are on offer.
    people: list[str] = []
    invited: list[str] = []
    # The people who are awaited. In a battle of a campaign, they go by their seats in the campaign.
    awaited: dict[str, ListedWait] = {}
    # The seats that have conceded or been knocked out.
    out: list[str] = []
    # Null until it is over.
    winners: list[str] | None = None
    ended: Outcome | None = None
    # Why there is nothing more to say of it, or how it ended if `ended` was not kept.
    outcome: str = ""
    # The seats that have lost whatever the rules made of the end, since they conceded or a league took the game.
    gave_up: list[str] = []
    tour: bool = False
    awaits_result: bool = False


read_card = msgspec.json.Decoder(GameListing).decode


def note_waits(game: Game, metadata: GameMetadata, new: Sequence[Entry]) -> None:
    """Note since when each person has been awaited, in a game that is about to be saved with these new entries."""
    now, waiting = int(time.time()), [seat for seat in game.waiting if seat not in game.bots]
    if not (metadata.listed or new):
        metadata.awaited = dict.fromkeys(waiting)
        return
    moved = {entry.seat for entry in new if entry.visible(None)}
    if waiting != list(metadata.awaited) or (moved and (game.finished or now >= metadata.moved + TIME_STEP)):
        metadata.moved = now
    metadata.awaited = {seat: metadata.awaited.get(seat, now) for seat in waiting}
    for seat, since in metadata.awaited.items():
        if seat in moved and now >= (since or 0) + TIME_STEP:
            metadata.awaited[seat] = now
    metadata.reminded = {seat: at for seat, at in metadata.reminded.items() if seat in waiting and seat not in moved}


def card_of(game: Game, metadata: GameMetadata) -> GameListing:
    scenario, result, clocks = game.setting.scenario, game.result, metadata.clocks
    named = metadata.parent.seats if metadata.parent else {}
    return GameListing(
        ruleset=scenario.ruleset,
        scenario=scenario.id,
        title=scenario.title,
        league=metadata.match.league if metadata.match else None,
        turn=game.turn,
        seats=list(game.seats),
        bots=game.bots,
        people=list(metadata.seat_access),
        invited=[seat for seat, access in metadata.seat_access.items() if access.invitation],
        awaited={
            named.get(seat, seat): ListedWait(since, clocks[seat].due if clocks else None, metadata.reminded.get(seat))
            for seat, since in metadata.awaited.items()
        },
        out=sorted({*game.conceded, *game.eliminated}),
        winners=list(result.winners) if result else None,
        ended=stored_outcome(game, metadata),
        gave_up=sorted({*game.conceded, *metadata.league_forfeits}),
        tour=metadata.tour is not None,
        awaits_result=metadata.awaits_result,
    )


def changed_row(game: Game, metadata: GameMetadata) -> dict[str, object] | None:
    """The game's listing, if it is not the one that is stored. Call it before the metadata is encoded."""
    card = msgspec.json.encode(card_of(game, metadata))
    before, metadata.listed = metadata.listed, digest(card.decode(), metadata.moved, metadata.size // SIZE_STEP)[:16]
    if before == metadata.listed:
        return None
    return {"card": card, "moved": metadata.moved, "finished": game.finished, "size": metadata.size}


def is_stale(game: Game, metadata: GameMetadata) -> bool:
    return changed_row(game, replace(metadata)) is not None


def write(db: Connection, game_id: str, metadata: GameMetadata, row: dict[str, object]) -> None:
    if not db.execute(_REWRITE, {"listed": game_id, **row}).rowcount:
        parent = metadata.parent.id if metadata.parent else None
        db.execute(insert(listings), {"game": game_id, "owner": metadata.started_by, "parent": parent, **row})


def index_seats(db: Connection, game_id: str, metadata: GameMetadata, finished: bool) -> None:
    """List the game under each player who has a seat in it. One who only started it has the seat ""."""
    db.execute(delete(player_seats).where(player_seats.c.game == game_id))
    held = {seat: access.player for seat, access in metadata.seat_access.items() if access.player}
    if metadata.started_by not in (HOST, *held.values()):
        held[""] = metadata.started_by
    shared = {"game": game_id, "ended": metadata.moved if finished else None, "in_tour": metadata.tour is not None}
    if rows := [{"seat": seat, "player": player, **shared} for seat, player in held.items()]:
        db.execute(insert(player_seats), rows)
