"""Joining the club, adding and signing out devices, and removing and restoring a player."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import Struct
from sqlalchemy import Connection, select, update
from sqlalchemy.exc import OperationalError

from hexfleet.engine.concession import CARETAKER
from hexfleet.server.errors import ConflictError, NotFoundError
from hexfleet.server.play.beaten import beaten_level, merge_marks
from hexfleet.server.play.updates import Updates
from hexfleet.server.storage import receipts
from hexfleet.server.storage.club import devices, holdings, listings, players
from hexfleet.server.storage.club.devices import SignedIn
from hexfleet.server.storage.club.players import Marks, Player
from hexfleet.server.storage.metadata import HOST, SeatAccess, Webhook, derived
from hexfleet.server.storage.schema import library, player_seats
from hexfleet.server.storage.store import GameStore
from hexfleet.server.storage.stored_game import Change, StoredGame
from hexfleet.support.errors import InputError


class _SignInReceipt(Struct):
    """What is kept of a request that signed a device in."""

    player: str
    name: str
    salt: str


class NewDevice(Struct):
    # The player's.
    id: str
    name: str
    token: str


class Club:
    def __init__(self, store: GameStore, change: Change, updates: Updates) -> None:
        self._store, self._change, self._updates = store, change, updates
        # Each is called with a player's id once they have been removed, and again if the host repeats the request.
        self.on_removal: list[Callable[[str], None]] = []

    def signed_in(self, token: str) -> SignedIn | None:
        with self._store.database.connect() as db:
            found = devices.signed_in(db, token)
        if found and found.seen < time.time() - devices.SEEN_SECONDS:
            # A full disk must not keep a player from reading.
            with suppress(OperationalError), self._store.transaction() as db:
                devices.note_use(db, found.device)
        return found

    def has_players(self) -> bool:
        with self._store.database.connect() as db:
            return players.any_joined(db)

    def join(self, name: str, label: str, request_id: str | None, *, host: bool = False) -> NewDevice:
        return self._sign_in(lambda db: players.add(db, name, host=host), label, request_id, ("player", name, host))

    def use_link(self, code: str, label: str, request_id: str | None) -> NewDevice:
        """The host's link also signs out every other device, and takes a removed player back."""
        touched: list[str] = []

        def admit(db: Connection) -> Player:
            player, link = devices.use_link(db, code)
            if link.restores:
                player.removed = None
                devices.remove(db, player.id)
                touched.extend(self._end_links(db, player))
            return player

        made = self._sign_in(admit, label, request_id, ("device", code))
        self._announce(touched)
        if touched:
            self._in_running_games(made.id, _say_restored)
        return made

    def add_host_device(self, label: str, request_id: str | None) -> NewDevice:
        return self._sign_in(lambda db: players.get(db, HOST, lock=True), label, request_id, "host's device")

    def sign_out(self, player_id: str, device_id: str) -> None:
        with self._store.transaction() as db:
            player = players.get(db, player_id, lock=True)
            if not (device_id.isalnum() and devices.remove(db, player_id, device_id)):
                raise NotFoundError("You have no such device. It may have been signed out already.")
            touched = self._end_links(db, player)
        self._announce(touched)
        self._in_running_games(player_id, _note_ended_invitations)

    def remove(self, player_id: str) -> None:
        """Nothing is deleted, so the host can take it back. Bots take their seats wherever someone else is waiting."""
        if player_id == HOST:
            raise ConflictError("The host's own player cannot be removed.")
        with self._store.transaction() as db:
            player = players.get(db, player_id, lock=True)
            player.removed, player.settings.webhook = player.removed or int(time.time()), None
            devices.remove(db, player_id)
            db.execute(update(library).where(library.c.owner == player_id).values(shared=False))
            touched = self._end_links(db, player)
        self._announce(touched)
        for hook in self.on_removal:
            hook(player_id)
        self._in_running_games(player_id, _leave_to_bot)
        self._in_running_games(player_id, _note_ended_invitations)

    def rename(self, player_id: str, name: str) -> None:
        with self._store.transaction() as db:
            players.rename(db, player := players.get(db, player_id, lock=True), name)
            touched = self._rewrite(db, player, lambda access: holdings.follow(db, access, player))
        self._announce(touched)

    def set_webhook(self, player_id: str, webhook: Webhook | None) -> None:
        with self._store.transaction() as db:
            holdings.set_webhook(db, players.get(db, player_id, lock=True), webhook)

    def add_marks(self, player_id: str, new: Marks) -> Marks:
        with self._store.transaction() as db:
            player = players.get(db, player_id, lock=True)
            merge_marks(player.settings.marks, new)
            players.write(db, player)
        return player.settings.marks

    def note_beaten(self, stored: StoredGame) -> None:
        """Note what a game that has just ended counts as beaten.

        A bot's move may have ended it after its player left.
        """
        for seat, access in stored.metadata.seat_access.items():
            if access.player and (level := beaten_level(stored, seat)):
                with suppress(InputError, NotFoundError):
                    self.add_marks(access.player, Marks({stored.game.setting.scenario.id: level}))

    def _sign_in(
        self, admit: Callable[[Connection], Player], label: str, request_id: str | None, content: object
    ) -> NewDevice:
        # The token comes from this and a stored salt, so only who sent the request can have it again.
        secret = request_id or secrets.token_hex(24)

        def store(keep: receipts.Keep[_SignInReceipt]) -> _SignInReceipt:
            with self._store.transaction() as db:
                player = admit(db)
                keep(db, entry := _SignInReceipt(player.id, player.name, secrets.token_hex(24)))
                devices.add(db, player.id, derived(entry.salt, secret), label)
            return entry

        entry = receipts.once(self._store.database, request_id, content, _SignInReceipt, store)
        return NewDevice(entry.player, entry.name, derived(entry.salt, secret))

    def _end_links(self, db: Connection, player: Player) -> list[str]:
        """A device that is signed out may have kept any link to the player's seats, so they all end."""
        player.epoch += 1
        return self._rewrite(db, player, lambda access: holdings.follow(db, access, player))

    def _rewrite(self, db: Connection, player: Player, change: Callable[[SeatAccess], None]) -> list[str]:
        players.write(db, player)
        touched = holdings.rewrite(db, player.id, change)
        for game_id in touched:
            self._store.relay.tell(db, game_id)
        return touched

    def _announce(self, game_ids: list[str]) -> None:
        for game_id in game_ids:
            self._updates.announce(game_id)

    def _in_running_games(self, player_id: str, change: Callable[[str, StoredGame], bool]) -> None:
        running = select(player_seats.c.game).where(player_seats.c.player == player_id, player_seats.c.ended.is_(None))
        with self._store.database.connect() as db:
            game_ids = db.scalars(running.distinct()).all()
        for game_id in game_ids:
            with suppress(NotFoundError):
                self._change(game_id, partial(change, player_id))


def _leave_to_bot(player_id: str, stored: StoredGame) -> bool:
    game, seats = stored.game, stored.metadata.seat_access
    people = [seat for seat in game.seats if seat not in game.bots]
    own = [seat for seat in people if seat in seats and seats[seat].player == player_id]
    if game.finished or len(own) in (0, len(people)):
        return False
    for seat in own:
        game.bots[seat], stored.metadata.bots_changed = CARETAKER, True
        stored.say(f"The host removed {seats[seat].name} from the club, so the {CARETAKER} bot now plays {seat}.")
    return True


def _note_ended_invitations(player_id: str, stored: StoredGame) -> bool:
    """A save brings the listing up to date, and starts the clocks that were waiting for an invitation."""
    return listings.is_stale(stored.game, stored.metadata)


def _say_restored(player_id: str, stored: StoredGame) -> bool:
    """The host could use such a link themselves, so every table is told."""
    names = {access.name for access in stored.metadata.seat_access.values() if access.player == player_id}
    for name in names:
        stored.say(f"{name} has signed in again, by a link from the host.")
    return bool(names)
