"""The host's reminder to a player who is awaited."""

import time
from functools import partial

from hexfleet.server.errors import ConflictError
from hexfleet.server.storage.store import GameStore
from hexfleet.server.storage.stored_game import Change, StoredGame

# A second reminder of the same move must wait this long.
QUIET_SECONDS = 3600


def remind(store: GameStore, change: Change, game_id: str, seat: str) -> bool:
    """Remind a seat in the game, or in each of its battles that awaits it. Gives whether the seat has a webhook."""
    stored = store.load(game_id)
    seat, places = stored.game.setting.seat(seat), []
    if stored.decision_id(seat):
        places.append((game_id, seat))
    for link in stored.metadata.sub_games.values():
        if link.told is not None and (there := link.seats.get(seat)) and store.load(link.id).decision_id(there):
            places.append((link.id, there))
    if not places:
        raise ConflictError(f"{stored.label(seat)} is not awaited just now.")
    if not [place for place, there in places if change(place, partial(_remind, there)).to_remind]:
        raise ConflictError(f"{stored.label(seat)} was reminded of this move less than an hour ago.")
    webhook = access.webhook if (access := stored.metadata.seat_access.get(seat)) else None
    return bool(webhook and not webhook.problem)


def _remind(seat: str, stored: StoredGame) -> bool:
    now = int(time.time())
    if not stored.decision_id(seat) or stored.metadata.reminded.get(seat, 0) > now - QUIET_SECONDS:
        return False
    stored.metadata.reminded[seat], stored.to_remind = now, [seat]
    stored.say(f"The host reminds {stored.label(seat)} that it is their move.")
    return True
