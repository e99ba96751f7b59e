"""Takes people's actions, stores them, and tells the bots and everyone who is watching."""

import secrets
import time
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct
from sqlalchemy import Engine

from hexfleet.server.access import Access
from hexfleet.server.errors import ConflictError, RaceError
from hexfleet.server.jobs.lab_runs import LabRuns
from hexfleet.server.jobs.price_runs import PriceRuns
from hexfleet.server.notices.notifier import Notifier, notice_reasons, notices_owed
from hexfleet.server.play.bot_runner import BotRunner, slow_bot_is_waiting
from hexfleet.server.play.club import Club
from hexfleet.server.play.review_runner import ReviewRunner
from hexfleet.server.play.timekeeper import Timekeeper
from hexfleet.server.play.updates import Updates
from hexfleet.server.storage import receipts
from hexfleet.server.storage.club import quotas
from hexfleet.server.storage.club.players import Player
from hexfleet.server.storage.metadata import HOST, SeatAccess, derived, hashed
from hexfleet.server.storage.store import GameStore
from hexfleet.server.storage.stored_game import StoredGame
from hexfleet.support.errors import InputError

# A request waits this long for quick bots, so that a script usually finds its next decision ready.
BOT_WAIT_SECONDS = 5.0
ATTEMPTS = 20


class _CreatedGame(Struct):
    """What is kept of a request for a new game."""

    id: str
    salt: str
    people: list[str]

    def tokens(self, secret: str) -> dict[str, str]:
        return {seat: derived(self.salt, f"{secret} {seat}") for seat in self.people}


class GameService:
    def __init__(self, database: Engine, folder: Path, access: Access, webhook_origins: tuple[str, ...] = ()) -> None:
        self.database = database
        self.folder = folder
        self.store = GameStore(database)
        self.updates = Updates()
        self.lab_runs = LabRuns(folder / "lab")
        self.price_runs = PriceRuns(folder / "prices")
        self.notifier = Notifier(self.store, self.change, access, webhook_origins)
        self.bots = BotRunner(self.store, self.change)
        self.reviews = ReviewRunner(self.store, database)
        self.timekeeper = Timekeeper(self.store, self.change)
        self.club = Club(self.store, self.change, self.updates)
        self.club.on_removal.append(self.lab_runs.stop_all_of)
        self.club.on_removal.append(self.price_runs.stop_all_of)

    def start(self) -> None:
        self.store.relay.listen(self.updates.announce)
        self.bots.start()
        self.notifier.start()
        self.timekeeper.start()

    def close(self) -> None:
        self.updates.close()
        self.store.relay.close()
        self.timekeeper.close()
        self.reviews.close()
        self.bots.close()
        self.lab_runs.close()
        self.price_runs.close()
        self.notifier.close()
        self.database.dispose()

    def create(
        self, make: Callable[[], StoredGame], request_id: str | None, content: object, player: Player | None = None
    ) -> tuple[str, dict[str, str]]:
        """Store a new game, once for each request. Gives its id, and each person's token.

        A player holds every person's seat in the game that they start, until they invite someone to it.
        """
        # The tokens come from this and a stored salt, so only who sent the request can have them again.
        secret, owner = request_id or secrets.token_hex(24), player.id if player else HOST

        def store(keep: receipts.Keep[_CreatedGame]) -> _CreatedGame:
            # Before the work of an import, though only the save can be sure.
            with self.database.connect() as db:
                quotas.check_stored_games(db, owner, adding=1)
            stored = make()
            game = stored.game
            made = _CreatedGame(
                stored.id, secrets.token_hex(24), [seat for seat in game.seats if seat not in game.bots]
            )
            seat_for = player.seat if player else SeatAccess
            stored.metadata.seat_access = {seat: seat_for(hashed(token)) for seat, token in made.tokens(secret).items()}
            stored.start_as(owner)
            self.store.save(stored, lambda db: keep(db, made))
            if stored.needs_server:
                wait(
                    [self.bots.wake(stored.id)],
                    BOT_WAIT_SECONDS if made.people and not slow_bot_is_waiting(game) else 0,
                )
            return made

        content = (player.id, content) if player else content
        made = receipts.once(self.database, request_id, content, _CreatedGame, store)
        return made.id, made.tokens(secret)

    def remove(self, game_id: str, player_id: str | None = None) -> None:
        """Delete a game for a player, or for the host if no player is given."""
        for removed in self.store.remove(game_id, player_id):
            self.updates.announce(removed)

    def load_and_wake_bots(self, game_id: str) -> StoredGame:
        """The bots are woken only if the process that was to move them is late."""
        stored = self.store.load(game_id)
        if stored.bots_due is not None and stored.bots_due < time.time():
            self.bots.wake(game_id)
        return stored

    def change(self, game_id: str, change: Callable[[StoredGame], object], actor: str | None = None) -> StoredGame:
        """Load, change and save a game, again if another write came first. `change` gives False to save nothing.

        `actor` is the token of the player who asked for it, who needs no notice of it.
        """
        for attempts_left in reversed(range(ATTEMPTS)):
            stored = self.store.load(game_id)
            before, seat = notice_reasons(stored), stored.metadata.viewer(actor)
            running = not stored.game.finished
            if change(stored) is False:
                return stored
            stored.notices_owed = notices_owed(stored, before, seat)
            try:
                self.store.save(stored)
                break
            except RaceError:
                if not attempts_left:
                    raise
        if running and stored.game.finished:
            self.club.note_beaten(stored)
        for touched in stored.touched():
            self.updates.announce(touched)
        for changed in filter(None, (stored, stored.next_game)):
            if any(changed.notices_owed.values()):
                self.notifier.wake()
            if changed.needs_server:
                self.bots.wake(changed.id)
        return stored

    def act(self, game_id: str, token: str | None, decision: str, action: Any) -> StoredGame:
        def change(stored: StoredGame) -> bool:
            seat = stored.metadata.seat(token)
            if decision != stored.game.decision_id(seat) and self._is_repeated_action(stored, seat, decision, action):
                return False
            _check_in_person(stored, seat)
            stored.game.act(seat, action, decision=decision)
            return True

        return self.change(game_id, change, token)

    def undo(self, game_id: str, token: str | None, request_id: str | None) -> StoredGame:
        def change(stored: StoredGame) -> bool:
            seat = stored.metadata.seat(token)
            if stored.metadata.seat_access[seat].is_repeat(request_id, "undo"):
                return False
            _check_in_person(stored, seat)
            stored.game.undo(seat)
            return True

        self.change(game_id, change, token)
        # Afresh, since one of the two entries that were read is gone, and the next undo needs two.
        return self.store.load(game_id)

    def concede(self, game_id: str, token: str | None) -> StoredGame:
        def change(stored: StoredGame) -> bool:
            if (seat := stored.metadata.seat(token)) in stored.game.conceded:
                return False
            stored.metadata.refuse_in_sub_game("It cannot be conceded: withdraw your ships, or hand them to a bot.")
            stored.game.concede(seat)
            return True

        return self.change(game_id, change, token)

    def _is_repeated_action(self, stored: StoredGame, seat: str, decision: str, action: Any) -> bool:
        earlier = self.store.answer(stored.id, seat, decision) if decision.isprintable() else None
        read = stored.game.setting.ruleset.read_action
        with suppress(InputError):
            return earlier is not None and read(earlier.action) == read(action)
        return False


def _check_in_person(stored: StoredGame, seat: str) -> None:
    if seat in stored.game.conceded:
        raise ConflictError(f"{seat} has conceded.")
    if seat in stored.game.bots:
        raise ConflictError(f"A bot is playing {seat}. Take the seat back first.")
