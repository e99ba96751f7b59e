"""Playing on from a point in a finished game."""

from collections.abc import Mapping

from hexfleet.games.fork import fork
from hexfleet.server.errors import ConflictError
from hexfleet.server.storage.metadata import Fork
from hexfleet.server.storage.states import ImportedStates
from hexfleet.server.storage.store import GameStore
from hexfleet.server.storage.stored_game import StoredGame
from hexfleet.support.errors import InputError


def forked(
    store: GameStore, game_id: str, seat: str | None, frame: int | None, entry: int | None, bots: Mapping[str, str]
) -> StoredGame:
    """A new game from a frame of the seat's log, or else from an entry. It holds nothing that the export does not."""
    states = ImportedStates()
    with store.history(game_id) as (parent, bodies, state_after):
        if not parent.game.finished:
            raise ConflictError("This game is still being played. It can be played on from once it is over.")
        entries = list(bodies)
        if frame is not None:
            frames = [each.number for each in entries if each.visible(seat)]
            if frame >= len(frames):
                raise InputError(f"This log's frames run from 0 to {len(frames) - 1}, so it has no frame {frame}.")
            entry = frames[frame]
        game = fork(parent.game.setting, entries, state_after, entry or 0, bots, states.add)
    stored = StoredGame.new(game, {})
    stored.imported_states, stored.metadata.fork = states, Fork(game.entries[-1].number, game.turn)
    return stored
