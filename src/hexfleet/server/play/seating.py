"""Changes to who plays a stored game: links, invitations, bots, chat and the rematch. Each is told to the table."""

import secrets
import unicodedata

from hexfleet.engine.dice import DiceStream
from hexfleet.games.game import Game
from hexfleet.games.setting import Setting
from hexfleet.rules.scenario import Scenario
from hexfleet.server.errors import ConflictError, SignOutRaceError
from hexfleet.server.storage.club.players import Player
from hexfleet.server.storage.metadata import Invitation, Rematch, SeatAccess, derived, hashed
from hexfleet.server.storage.stored_game import StoredGame
from hexfleet.support.errors import InputError
from hexfleet.support.text import clean

MAX_MESSAGE = 1000
MAX_MESSAGES = 10_000
# Each change of link or bot adds a line to the chat, and a rematch adds a game, all with no host key.
MAX_LINES = 12_000
MAX_REMATCHES = 200


def chat(stored: StoredGame, seat: str, text: str, to: str | None) -> None:
    text = "".join(c for c in clean(text).replace("\t", " ") if c == "\n" or unicodedata.category(c) != "Cc").strip()
    if not 0 < len(text) <= MAX_MESSAGE:
        raise InputError(f"A message has from 1 to {MAX_MESSAGE:,} characters, and this has {len(text):,}.")
    if stored.metadata.messages.get(seat, 0) >= MAX_MESSAGES:
        raise InputError(f"This game's chat is full: the limit is {MAX_MESSAGES:,} messages.")
    stored.say(text, seat, None if to is None else stored.game.setting.seat(to))


def join(stored: StoredGame, seat: str) -> bool:
    access = stored.metadata.seat_access[seat]
    if access.joined or stored.metadata.parent:
        return False
    access.joined = True
    stored.say(f"The link to {seat} was opened.")
    return True


def reissue(stored: StoredGame, seat: str, by_host: bool, secret: str | None, player: Player | None = None) -> str:
    """A new token in place of the seat's old ones. The seat is then the player's who asked for it, or nobody's."""
    access, token = SeatAccess.fresh(secret)
    if player and not by_host:
        access.hold_as(player.seat())
        stored.wanted_by = player.id
    _reseat(stored, seat, access, by_host)
    stored.say(f"The host made a new link for {seat}." if by_host else f"{seat} has a new link.")
    return token


def invitation_for(stored: StoredGame, seat: str, secret: str) -> str | None:
    """The open invitation, if this is the request that made it."""
    offer = access.invitation if (access := stored.metadata.seat_access.get(seat)) else None
    return derived(offer.salt, secret) if offer and hashed(derived(offer.salt, secret)) == offer.hash else None


def invite(stored: StoredGame, seat: str, by_host: bool, secret: str) -> str:
    """Offer the seat to whoever takes the invitation first. From now on, nobody else plays it."""
    salt = secrets.token_hex(24)
    access = SeatAccess(invitation=Invitation(hashed(derived(salt, secret)), salt))
    if not by_host:
        old = stored.metadata.seat_access[seat]
        access.token_hash, access.browsers, access.spares = old.token_hash, old.browsers, old.spares
        access.devices, access.device_salt = old.devices, old.device_salt
        access.player, access.name, access.epoch = old.player, old.name, old.epoch
    _reseat(stored, seat, access, by_host)
    stored.say(f"The host has offered {seat} to a new player." if by_host else f"{seat} is offered to a new player.")
    return derived(salt, secret)


def accept(stored: StoredGame, seat: str, secret: str | None, player: Player | None = None) -> str:
    """Give an invited seat its new player's token. The invitation and the inviter's tokens end."""
    access, token = SeatAccess.fresh(secret)
    access.joined = True
    if player:
        access.hold_as(player.seat())
        stored.wanted_by = player.id
    stored.metadata.seat_access[seat], stored.browsers_changed = access, True
    stored.say(f"The invitation to {seat} was taken{f' by {player.name}' if player else ''}.")
    return token


def _reseat(stored: StoredGame, seat: str, access: SeatAccess, by_host: bool) -> None:
    """The old webhook goes too, since whoever had the link could set that."""
    stored.metadata.refuse_in_sub_game("Its links are that game's, so change them there.")
    if seat not in stored.metadata.seat_access:
        _check_open(stored, seat)
    _check_room(stored, seat, by_host)
    stored.metadata.seat_access[seat], stored.browsers_changed = access, True
    if seat not in stored.game.conceded and not stored.game.finished:
        stored.metadata.bots_changed |= stored.game.bots.pop(seat, None) is not None


def hand_over(stored: StoredGame, seat: str, bot: str | None, by_host: bool) -> bool:
    """Give the seat to a bot, or with None, back to its person."""
    game = stored.game
    if bot is not None:
        bot = game.setting.checked_bots({seat: bot})[seat]
    # First, since the bot may have finished the game by the time that a request is sent again.
    if game.bots.get(seat) == bot:
        return False
    _check_open(stored, seat)
    _check_room(stored, seat, by_host)
    if bot is not None:
        game.bots[seat] = bot
    elif seat in stored.metadata.seat_access:
        del game.bots[seat]
    else:
        raise ConflictError(f"Nobody has a link to {seat}. Make one, and its bot stands down.")
    stored.metadata.bots_changed = True
    whom = f"the {bot} bot" if bot else "its player"
    stored.say(f"The host gave {seat} to {whom}." if by_host else f"{seat} is now played by {whom}.")
    return True


def offer_rematch(stored: StoredGame, seat: str, swap: bool, survivors: Scenario | None = None) -> bool:
    """The same rules, clock and players, with new dice. With `swap`, each moves one seat along."""
    game, seat_access = stored.game, stored.metadata.seat_access
    stored.metadata.refuse_in_sub_game("It has no rematch.")
    if not game.finished:
        raise ConflictError("A rematch can start once this game is over.")
    if stored.metadata.rematch:
        return False
    if stored.metadata.earlier_games >= MAX_REMATCHES:
        raise InputError(f"The limit is {MAX_REMATCHES} rematches in a row. Ask the host to start a new game.")
    moved = dict(zip(game.seats, game.seats[1:] + game.seats[:1] if swap else game.seats, strict=True))
    # A bot that was handed a seat keeps it until its player takes it back. A caretaker or a clock's does not.
    late = (each for each, clock in stored.metadata.clocks.items() if clock.missed)
    returning = {seat, *game.conceded, *late} & set(seat_access)
    bots = {moved[each]: bot for each, bot in game.bots.items() if each not in returning}
    setting = Setting.of(survivors or game.setting.scenario, game.setting.rules, game.setting.header.clock)
    again = Game(setting, [DiceStream.fresh()], bots, [], [])
    stored.next_game = StoredGame.new(
        again, {moved[each]: _carried_over(access) for each, access in seat_access.items()}
    )
    stored.next_game.start_as(seat_access[seat].player or stored.metadata.started_by)
    stored.next_game.metadata.earlier_games = stored.metadata.earlier_games + 1
    seats = {each: moved[each] for each in seat_access}
    stored.metadata.rematch = Rematch(stored.next_game.id, seats, secrets.token_hex(16), survivors is not None)
    what = "the next battle, with the survivors" if survivors else "a rematch"
    stored.say(f"{stored.label(seat)} has started {what}{', with the seats changed round' if swap else ''}.")
    return True


def _carried_over(access: SeatAccess) -> SeatAccess:
    """A seat in the next game, with no token yet."""
    (carried := SeatAccess(webhook=access.webhook)).hold_as(access)
    return carried


def rematch_seat(rematch: Rematch, seat: str, token: str) -> tuple[str, str]:
    """A player's seat and token in the rematch. Asking again gives the same, on any of their devices."""
    return rematch.seats[seat], derived(rematch.salt, token)


def claim(next_game: StoredGame, seat: str, token: str, before: SeatAccess) -> bool:
    """Let a token play a seat in a rematch. `before` is its player's seat in the game before."""
    access, inherited = next_game.metadata.seat_access[seat], before.token_hash
    if access.takes(token):
        return False
    if access.player and access.player == before.player and not access.invitation:
        if access.epoch != before.epoch:
            raise SignOutRaceError
        # They may have come by their list of games first.
        access.inherited = inherited
    if not (access.token_hash or access.invitation):
        if access.player != before.player:
            access.hold_as(before)
            next_game.browsers_changed = True
        access.token_hash, access.inherited = hashed(token), inherited
        join(next_game, seat)
        return True
    if access.inherited != inherited:
        raise ConflictError(f"{seat} in the rematch has another link by now.")
    # The same player, in a browser that has a token of its own.
    access.add_spare(token)
    return True


def revoke_inherited(next_game: StoredGame, seat: str, before: SeatAccess) -> bool:
    """End a rematch's tokens if they came from a link to the game before that has since ended."""
    if next_game.metadata.seat_access[seat].inherited in ("", before.token_hash):
        return False
    next_game.metadata.seat_access[seat], next_game.browsers_changed = SeatAccess(), True
    if not before.invitation:
        next_game.metadata.seat_access[seat].hold_as(before)
    next_game.say(f"{seat} has a new link in the game before this one. Its player joins again from there.")
    return True


def _check_room(stored: StoredGame, seat: str, by_host: bool) -> None:
    if not by_host and stored.metadata.messages.get(seat, 0) >= MAX_LINES:
        raise InputError(f"This game's chat is past {MAX_LINES:,} lines, so only the host can now change its seats.")


def _check_open(stored: StoredGame, seat: str) -> None:
    if stored.game.finished:
        raise ConflictError("The game is over.")
    if seat in stored.game.conceded:
        raise ConflictError(f"{seat} has conceded.")
    if stored.metadata.tour and seat not in stored.metadata.seat_access:
        raise ConflictError(f"This battle is a mission of a tour, which chooses who commands {seat}.")
    if stored.metadata.parent and seat in stored.metadata.parent.forfeited:
        raise ConflictError(f"A bot is finishing this battle for {seat}.")
