"""A game's clocks, as everyone sees them."""

from msgspec import Struct

from hexfleet.games.clock import OnTimeout
from hexfleet.server.storage import deadlines
from hexfleet.server.storage.stored_game import StoredGame


class SeatTime(Struct):
    # In seconds since 1970, by the server's clock. Null unless its clock is running.
    deadline: float | None
    # How many times in a row its time has run out.
    missed: int
    forfeited: bool


class ClockStatus(Struct):
    move_seconds: int
    on_timeout: OnTimeout
    # The reminder comes this long before a deadline.
    reminder_seconds: float
    # Why no clock is running: a player has yet to arrive, or everyone has gone.
    paused: deadlines.Pause | None
    seats: dict[str, SeatTime]
    # The server's time, so that a caller need not trust its own.
    now: float


def clock_status(stored: StoredGame) -> ClockStatus | None:
    if (clock := stored.game.setting.header.clock) is None:
        return None
    return ClockStatus(
        clock.move_seconds,
        clock.on_timeout,
        deadlines.reminder_seconds(clock),
        deadlines.pause(stored.game, stored.metadata),
        {seat: SeatTime(own.due, own.missed, own.forfeited) for seat, own in stored.metadata.clocks.items()},
        deadlines.now(),
    )
