"""A game as the server holds it between a load and a save, with all that the save must also write."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec

from hexfleet.games.game import Game
from hexfleet.server.storage import sub_game_links
from hexfleet.server.storage.metadata import GameMetadata, SeatAccess


class Message(msgspec.Struct, omit_defaults=True):
    # None for a notice from the server.
    seat: str | None
    # The one other seat that may read it, if it is private.
    to: str | None
    text: str
    # In seconds since 1970.
    at: int
    # The name of the player who held the seat then, if one did.
    name: str = ""


@dataclass
class StoredGame:
    id: str
    game: Game
    metadata: GameMetadata
    version: str = ""
    # The number of the last entry in the database.
    head: int = -1
    bots_due: int | None = None
    # To be added by the next save.
    new_messages: list[Message] = field(default_factory=list)
    next_game: "StoredGame | None" = None
    # Seat -> whether it is now owed a turn notice, where that has changed.
    notices_owed: dict[str, bool] = field(default_factory=dict)
    # Whether the browsers or the players that have seats in it have changed.
    browsers_changed: bool = False
    # The seats that the host is reminding, whose notices cannot wait.
    to_remind: list[str] = field(default_factory=list)
    # The player who has asked for this new game, or for a seat in it. The save is refused if they have no room.
    wanted_by: str = ""
    # For a game that is being imported, which does not itself hold them.
    imported_states: dict[int, bytes] = field(default_factory=dict)

    @classmethod
    def new(cls, game: Game, seat_access: dict[str, SeatAccess]) -> "StoredGame":
        metadata = GameMetadata(
            dice=game.dice, bots=game.bots, undos=game.undos, conceded=game.conceded, seat_access=seat_access
        )
        return cls(secrets.token_hex(8), game, metadata)

    def start_as(self, player_id: str) -> None:
        """Make a new game count towards a player's limits."""
        self.metadata.started_by = self.wanted_by = player_id

    def say(self, text: str, seat: str | None = None, to: str | None = None) -> None:
        access = self.metadata.seat_access.get(seat or "")
        self.new_messages.append(Message(seat, to, text, int(time.time()), access.name if access else ""))

    def label(self, seat: str) -> str:
        """The seat, with its player's name if it has one."""
        access = self.metadata.seat_access.get(seat)
        return f"{access.name} ({seat})" if access and access.name and not access.invitation else seat

    @property
    def seats_changed(self) -> bool:
        """A sub-game has no seats of its own to change."""
        return (self.browsers_changed or not self.version) and not self.metadata.parent

    def touched(self) -> list[str]:
        """The games whose streams must look again after a save. A sub-game's tokens are its parent's."""
        links = self.metadata.sub_games.values()
        heirs = [link.id for link in links if link.told is not None or self.browsers_changed]
        return list(dict.fromkeys([self.id, *heirs, *([self.next_game.id] if self.next_game else [])]))

    @property
    def needs_server(self) -> bool:
        """Whether it has work that no request will do: a bot's move, or something about a sub-game."""
        return bool(self.game.waiting_bots) or sub_game_links.has_work(self.game, self.metadata)

    def decision_id(self, seat: str) -> str | None:
        """The id of the decision that the seat's person faces. None while a bot plays for them."""
        return None if seat in self.game.bots else self.game.decision_id(seat)


# Loads a game, lets a function change it, and saves it: see GameService.change.
Change = Callable[[str, Callable[[StoredGame], object]], StoredGame]
