"""A player's hold on seats: claiming one by its token, and giving each of their devices a token for it."""

from hexfleet.server.errors import ConflictError
from hexfleet.server.play import seating
from hexfleet.server.storage.club.devices import SignedIn
from hexfleet.server.storage.club.players import Player
from hexfleet.server.storage.metadata import SeatAccess
from hexfleet.server.storage.store import Change, StoredGame


def device_token(access: SeatAccess, caller: SignedIn) -> tuple[str, bool]:
    """The device's token for a seat or a tour of its player's, and whether that is new and must be saved."""
    if access.epoch != caller.player.epoch:
        raise ConflictError("One of your devices was signed out at the same moment. Try again.")
    return access.admit_device(caller.device, caller.token)


def seat_tokens(change: Change, game_id: str, caller: SignedIn) -> dict[str, str]:
    """A token for each of the player's seats in a game, which is this device's own and the same each time."""
    tokens: dict[str, str] = {}

    def admit(stored: StoredGame) -> bool:
        stored.metadata.refuse_in_sub_game("The tokens of that game play it.")
        tokens.clear()
        changed = False
        for seat, access in stored.metadata.seat_access.items():
            if access.player == caller.player.id:
                tokens[seat], new = device_token(access, caller)
                changed |= new
        return changed

    change(game_id, admit)
    return tokens


def take(access: SeatAccess, player: Player) -> bool:
    """Make a seat or a tour the player's, unless it is somebody's already. Its links keep working."""
    if access.player:
        return False
    access.player, access.epoch = player.id, player.epoch
    return True


def claim(stored: StoredGame, player: Player, tokens: list[str]) -> bool:
    """Each seat that one of these tokens plays, and that is nobody's, becomes the player's."""
    stored.metadata.refuse_in_sub_game("Its seats are that game's, so claim them there.")
    for seat, access in stored.metadata.seat_access.items():
        if not access.invitation and any(map(access.takes, tokens)) and take(access, player):
            stored.browsers_changed = True
            if len(stored.metadata.seat_access) > 1 and stored.metadata.messages.get(seat, 0) < seating.MAX_LINES:
                stored.say(f"{player.name} plays {seat}.")
    return stored.browsers_changed
