"""Each seat's deadline. They are worked out by every save of a game, and stored with it.

Everyone sees every deadline, so they rest only on what a spectator can see.
"""

import time
from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import Connection, select, update

from hexfleet.games.clock import Clock
from hexfleet.games.game import Game
from hexfleet.games.record import Entry, digest
from hexfleet.server.storage.metadata import GameMetadata, SeatClock
from hexfleet.server.storage.schema import games

# The reminder comes when this share of the time is left.
REMINDER_SHARE = 0.25
# Once every person has missed this many moves in a row, nobody is left to play for.
MOST_MISSED = 10
# How long a process has to deal with a deadline before another may.
LEASE_SECONDS = 10.0

Pause = Literal["players", "abandoned"]


class ClocksDue(NamedTuple):
    # When the next reminder or deadline falls.
    next_due: float | None
    # The seats with a webhook that are to be told at once.
    to_tell: list[str]


def now() -> float:
    """The time for all clocks, in seconds since 1970."""
    return time.time()


def reminder_seconds(clock: Clock) -> float:
    return clock.move_seconds * REMINDER_SHARE


def pause(game: Game, metadata: GameMetadata) -> Pause | None:
    """Why no clock is running, if none may. A sub-game's never stops, since a whole campaign is waiting for it."""
    if game.finished or metadata.parent:
        return None
    out = {*game.bots, *game.eliminated}
    people = {seat: metadata.clocks.get(seat) or SeatClock() for seat in game.seats if seat not in out}
    if any(_is_expected(metadata, seat, each) for seat, each in people.items()):
        return "players"
    return "abandoned" if people and all(each.missed >= MOST_MISSED for each in people.values()) else None


def _is_expected(metadata: GameMetadata, seat: str, clock: SeatClock) -> bool:
    """Whether the seat's player has yet to arrive. One who has moved cannot stop the clocks by offering their seat."""
    if (access := metadata.seat_access.get(seat)) is None:
        return False
    if access.invitation:
        by_host = not access.token_hash
        return by_host or not clock.has_moved
    return metadata.earlier_games > 0 and not access.token_hash


def keep(game: Game, metadata: GameMetadata, new: Sequence[Entry]) -> ClocksDue:
    """Bring the deadlines up to date with a game that is about to be saved. `new` are its entries not yet stored."""
    if (clock := game.setting.header.clock) is None:
        return ClocksDue(None, [])
    moment, first = now(), not metadata.clocks
    noticed, late = _is_noticed(game, metadata, new), {entry.seat for entry in new if entry.timed_out}
    for seat in game.seats:
        own = metadata.clocks.setdefault(seat, SeatClock(acted=game.engine.state.acted[seat]))
        own.forfeited |= any(entry.seat == seat and entry.timed_out == "forfeit" for entry in new)
        # An imported game's timeouts are history.
        own.missed += seat in late and not first
        if _earns_full_time(game, seat, own, noticed, in_person=seat not in late and seat not in game.bots):
            own.renew()
    paused, to_tell = pause(game, metadata), set() if first else late
    times = []
    for seat, own in metadata.clocks.items():
        running = seat in game.waiting and seat not in game.bots
        if paused:
            own.renew()
        elif running and own.due is None:
            own.due = moment + (clock.move_seconds if own.left is None else own.left)
            if metadata.clocks_paused:
                to_tell.add(seat)
        elif not running and own.due is not None:
            own.left, own.due = max(0.0, own.due - moment), None
        if own.due is not None:
            reminder = own.due - reminder_seconds(clock)
            if reminder <= moment and not own.reminded:
                own.reminded = True
                to_tell.add(seat)
            times.append(own.due if own.reminded else reminder)
    metadata.clocks_paused = paused is not None
    hooked = [seat for seat, access in metadata.seat_access.items() if access.webhook and seat in to_tell]
    return ClocksDue(min(times, default=None), hooked)


def _is_noticed(game: Game, metadata: GameMetadata, new: Sequence[Entry]) -> bool:
    """Whether a spectator can tell this save from the last."""
    if not game.setting.ruleset.has_secrets:
        return True
    frame = metadata.frames.get("", (-1, ""))[0] + sum(entry.visible(None) for entry in new)
    before, metadata.public_mark = metadata.public_mark, digest(frame, game.view(None))[:16]
    return before != metadata.public_mark


def _earns_full_time(game: Game, seat: str, own: SeatClock, noticed: bool, in_person: bool) -> bool:
    """Note what the seat has done since the last save. True if it now faces a new move."""
    acted, asked = game.engine.state.acted[seat], seat in game.waiting
    moved, undid = noticed and acted > own.acted, noticed and acted < own.acted
    newly_asked = asked and not own.asked and acted >= own.acted
    own.acted, own.asked = acted, asked
    own.undone += undid
    if moved and in_person:
        own.has_moved, own.missed = True, 0
        # A move that replaces one that was undone earns nothing, or a player could go back and forth for ever.
        if own.undone and game.entries[-1].undoable:
            own.undone -= 1
            return False
    if moved or newly_asked:
        own.undone = 0
    return asked and (moved or newly_asked)


def late_seats(metadata: GameMetadata, moment: float) -> dict[str, float]:
    """Each seat whose deadline has passed, with that deadline."""
    return {seat: own.due for seat, own in metadata.clocks.items() if own.due is not None and own.due <= moment}


def soonest(db: Connection, most: int) -> list[tuple[str, float]]:
    """The games whose clocks need looking at first, and when."""
    query = select(games.c.id, games.c.clock_due).where(games.c.clock_due.is_not(None))
    return [(row.id, row.clock_due) for row in db.execute(query.order_by(games.c.clock_due).limit(most))]


def claim(db: Connection, game_id: str) -> bool:
    """Take a game that is due. This only saves work: it is the game's version that lets a deadline fire once."""
    moment = now()
    due = update(games).where(games.c.id == game_id, games.c.clock_due <= moment)
    return bool(db.execute(due.values(clock_due=moment + LEASE_SECONDS)).rowcount)
