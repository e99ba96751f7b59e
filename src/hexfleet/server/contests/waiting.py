"""How long each player has kept a league's game waiting, which decides it at the round's deadline."""

from typing import NamedTuple

from hexfleet.server.storage.metadata import GameMetadata
from hexfleet.server.storage.store import GameStore


class SeatWait(NamedTuple):
    seconds: float
    awaited: bool


def waits_of(store: GameStore, metadata: GameMetadata, now: float, viewer: str | None = None) -> dict[str, SeatWait]:
    """Each seat's wait. A campaign's battles count too: all of them, or those that the seat `viewer` may know of."""
    assert metadata.match
    # Each game's waits, and the name that each seat has in it.
    parts = [(metadata.waits, {seat: seat for seat in metadata.match.players})]
    for link in metadata.sub_games.values():
        if viewer is None or viewer in link.seats:
            parts.append((store.metadata(link.id).waits, {seat: there for seat, there in link.seats.items() if there}))

    def of_seat(seat: str) -> SeatWait:
        own = [(waits, names[seat]) for waits, names in parts if waits and seat in names]
        return SeatWait(
            sum(waits.seconds(name, now) for waits, name in own), any(name in waits.waiting for waits, name in own)
        )

    return {seat: of_seat(seat) for seat in metadata.match.players}
