"""How a stored game is tied to the stored games that are its sub-games.

A sub-game keeps no token and no webhook. It borrows its parent's whenever it is read, so that a link which is replaced
there has ended here by the same write.
"""

from msgspec.structs import replace

from hexfleet.games.game import Game
from hexfleet.server.storage.metadata import GameMetadata, SeatAccess, SubGameLink


def borrow_access(metadata: GameMetadata, of_parent: GameMetadata) -> None:
    assert metadata.parent
    own = metadata.seat_access
    metadata.seat_access = {
        seat: replace(access, done_requests=own.get(seat, SeatAccess()).done_requests)
        for seat, there in metadata.parent.seats.items()
        if (access := of_parent.seat_access.get(there))
    }


def without_borrowed(metadata: GameMetadata) -> GameMetadata:
    """The metadata as it is stored, without the tokens and webhooks that a sub-game borrows from its parent."""
    if not metadata.parent:
        return metadata
    own = {seat: SeatAccess(done_requests=access.done_requests) for seat, access in metadata.seat_access.items()}
    return replace(metadata, seat_access=own)


def standing(parent: Game, link: SubGameLink) -> dict[str, bool]:
    """The sub-game's seats that bots must play -> whether that is for good."""
    return {
        seat: parent.finished or there in parent.conceded
        for there, seat in link.seats.items()
        if seat is not None and (parent.finished or there in parent.bots)
    }


def out_of_date(parent: Game, metadata: GameMetadata) -> list[str]:
    """The keys of the open sub-games that have yet to hear of a hand-over, a concession or the parent's end."""
    return [key for key, link in metadata.sub_games.items() if link.told not in (None, standing(parent, link))]


def has_work(game: Game, metadata: GameMetadata) -> bool:
    if metadata.parent:
        return game.finished and not metadata.parent.reported
    if game.waiting:
        return False
    if out_of_date(game, metadata):
        return True
    awaited = game.sub_games
    return not game.finished and (not awaited or any(each.key not in metadata.sub_games for each in awaited))
