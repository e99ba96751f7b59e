"""One change to tables, leagues or ratings: its transaction, the games that it starts and the players whom it tells."""

import logging
import secrets
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from msgspec.structs import replace
from sqlalchemy import Connection

from hexfleet.engine.dice import DiceStream
from hexfleet.games.game import Game
from hexfleet.games.setting import Setting
from hexfleet.server.contests.rating_rules import why_unrated
from hexfleet.server.play.game_service import GameService
from hexfleet.server.storage import deadlines
from hexfleet.server.storage.club import players
from hexfleet.server.storage.contests.match import Match
from hexfleet.server.storage.contests.tables import Chair
from hexfleet.server.storage.contests.terms import ContestTerms
from hexfleet.server.storage.database import Lock, take_lock
from hexfleet.server.storage.metadata import HOST, Webhook
from hexfleet.server.storage.stored_game import StoredGame

log = logging.getLogger("hexfleet.server")

# So that nobody can flood another's phone by challenging and cancelling.
MOST_NOTICES_AN_HOUR = 20


def new_id() -> str:
    return secrets.token_hex(8)


@dataclass
class ContestTransaction:
    """One database transaction under `Lock.CONTESTS`, with the games that it started and the notices that it owes."""

    games: GameService
    db: Connection
    now: float
    started: list[StoredGame] = field(default_factory=list)
    notices: list[tuple[str, Webhook, str, str]] = field(default_factory=list)

    def start_game(
        self, terms: ContestTerms, setting: Setting, chairs: Sequence[Chair], *, owner: str | None, league: str | None
    ) -> str:
        """Gives the new game's id. Any InputError is raised before anything is written."""
        bots = {chair.seat: chair.bot for chair in chairs if chair.bot}
        # The save gives a seat with no name its player's name and turn notices, as they are now.
        people = {chair.seat: replace(chair.access, name="") for chair in chairs if chair.access}
        stored = StoredGame.new(Game(setting, [DiceStream.fresh()], bots, [], []), people)
        stored.metadata.started_by = owner or HOST
        stored.metadata.match = Match(
            ruleset=terms.ruleset,
            title=terms.title,
            seats=terms.seats,
            players={seat: access.player for seat, access in people.items()},
            bots=dict(bots),
            league=league,
            unrated=why_unrated(terms, list(bots.values())),
            since=self.now,
            waited={chair.seat: chair.fleet_took for chair in chairs if chair.player},
        )
        if self.games.notifier.sender.origins:
            stored.notices_owed = dict.fromkeys(people, True)
        self.games.store.save_in(self.db, stored)
        self.started.append(stored)
        return stored.id

    def tell(self, player_id: str | None, text: str, path: str) -> None:
        """Queue a notice to the player's webhook, if they have one. It links to the page at `path`."""
        player = players.find(self.db, [player_id]).get(player_id) if player_id else None
        if player and (webhook := player.settings.webhook) and not webhook.problem:
            self.notices.append((player.id, webhook, text, path))


class ContestWriter:
    """Opens each transaction. Once one has committed, it wakes the new games' bots and sends the notices."""

    def __init__(self, games: GameService) -> None:
        self.games = games
        self._hour, self._told = 0, Counter[str]()
        self._senders = ThreadPoolExecutor(2, "table-notices")

    def close(self) -> None:
        self._senders.shutdown(cancel_futures=True)

    @contextmanager
    def writing(self) -> Iterator[ContestTransaction]:
        with self.games.store.transaction() as db:
            take_lock(db, Lock.CONTESTS)
            yield (transaction := ContestTransaction(self.games, db, deadlines.now()))
        # If the process dies here, another finds the bots and the turn notices in the database.
        for stored in transaction.started:
            self.games.notifier.wake()
            if stored.needs_server:
                self.games.bots.wake(stored.id)
        for player_id, webhook, text, path in transaction.notices:
            if (hour := int(time.time() // 3600)) != self._hour:
                self._hour, self._told = hour, Counter()
            self._told[player_id] += 1
            if self._told[player_id] <= MOST_NOTICES_AN_HOUR:
                with suppress(RuntimeError):  # the server is stopping
                    self._senders.submit(self._send, player_id, webhook, text, path)

    def _send(self, player_id: str, webhook: Webhook, text: str, path: str) -> None:
        try:
            self.games.notifier.tell_player(player_id, webhook, text, path)
        except Exception as error:
            log.warning("A notice about %s was not delivered: %s", path, error)
