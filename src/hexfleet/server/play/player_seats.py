"""A player's hold on seats: claiming one by its token, and giving each of their devices a token for it."""

from hexfleet.server.errors import ConflictError, SignOutRaceError, UnauthorisedError
from hexfleet.server.play import seating
from hexfleet.server.storage.club.devices import SignedIn
from hexfleet.server.storage.club.players import Player
from hexfleet.server.storage.metadata import SeatAccess
from hexfleet.server.storage.stored_game import Change, StoredGame
from hexfleet.support.text import join


def device_token(access: SeatAccess, caller: SignedIn) -> tuple[str, bool]:
    """The device's token for a seat or a tour of its player's, and whether that is new and must be saved."""
    if access.epoch != caller.player.epoch:
        raise SignOutRaceError
    return access.admit_device(caller.device, caller.token)


def seat_tokens(
    change: Change, game_id: str, caller: SignedIn, offered: dict[str, str] | None = None
) -> dict[str, str]:
    """A token for each of the player's seats in a game, which is this device's own and the same each time.

    Those for seats that the player has offered to a friend go into `offered`. They serve only to take a seat back.
    """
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

    for seat, access in change(game_id, admit).metadata.seat_access.items():
        if access.invitation and seat in tokens:
            ({} if offered is None else offered)[seat] = tokens.pop(seat)
    return tokens


def take(access: SeatAccess, player: Player) -> bool:
    """Make a seat or a tour the player's, unless it is somebody's already. Its links keep working."""
    if access.player:
        return False
    access.hold_as(player.seat())
    return True


def claim(change: Change, game_id: str, player: Player, tokens: list[str]) -> None:
    """Each seat that one of these tokens plays, and that is nobody's, becomes the player's."""

    def take_seats(stored: StoredGame) -> bool:
        stored.metadata.refuse_in_sub_game("Its seats are that game's, so claim them there.")
        if stored.metadata.tour:
            raise ConflictError("This battle is a mission of a tour. Claim the tour.")
        seats = stored.metadata.seat_access
        shown = {seat: each for seat, each in seats.items() if not each.invitation and any(map(each.takes, tokens))}
        if not shown:
            raise UnauthorisedError("No token plays a seat in this game. Its link may have been replaced.")
        if all(access.player not in ("", player.id) for access in shown.values()):
            raise ConflictError(f"{join(map(stored.label, shown))} is another player's seat.")
        for seat, access in shown.items():
            if take(access, player):
                stored.browsers_changed, stored.wanted_by = True, player.id
                if len(seats) > len(shown) and stored.metadata.messages.get(seat, 0) < seating.MAX_LINES:
                    stored.say(f"{player.name} plays {seat}.")
        return stored.browsers_changed

    change(game_id, take_seats)
