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
from hexfleet.engine.registry import get_ruleset
from hexfleet.games.game import Game, Setting
from hexfleet.server.contests.skill import Skill, bot_marks
from hexfleet.server.play.game_service import GameService
from hexfleet.server.storage import deadlines
from hexfleet.server.storage.club import players
from hexfleet.server.storage.contests.match import Match
from hexfleet.server.storage.contests.tables import Chair
from hexfleet.server.storage.contests.terms import Terms
from hexfleet.server.storage.database import Lock, take_lock
from hexfleet.server.storage.metadata import HOST, Webhook
from hexfleet.server.storage.settings import shared_setting
from hexfleet.server.storage.store import StoredGame
from hexfleet.support.errors import InputError
from hexfleet.support.text import join

log = logging.getLogger("hexfleet.server")

# So that nobody can flood another's phone by challenging and cancelling.
MOST_NOTICES_AN_HOUR = 20


def new_id() -> str:
    return secrets.token_hex(8)


def frozen_setting(header: bytes) -> Setting:
    """The values are those that were posted. The code that plays them is today's."""
    setting = shared_setting(header)
    if setting.header.revision == setting.ruleset.revision:
        return setting
    return Setting(replace(setting.header, revision=setting.ruleset.revision))


def marks_of(ruleset_id: str) -> dict[str, Skill]:
    with suppress(InputError):  # its package may have been uninstalled
        return bot_marks(get_ruleset(ruleset_id))
    return {}


def why_unrated(terms: Terms, bots: Sequence[str]) -> str:
    """Empty if a game on these terms, with these bots in it, would be rated."""
    if not terms.rated:
        return terms.unratable or "It was posted as unrated."
    if bots and not terms.standard:
        return "A game with bots is rated only in a shipped scenario, with its own ships and rules."
    if unmarked := [bot for bot in dict.fromkeys(bots) if bot not in marks_of(terms.ruleset)]:
        return f"The scale has no mark for the {join(unmarked)} bot."
    return ""


@dataclass
class Work:
    """It holds the lock. All that it does is stored together, or none of it is."""

    games: GameService
    db: Connection
    now: float
    started: list[StoredGame] = field(default_factory=list)
    notices: list[tuple[str, Webhook, str, str]] = field(default_factory=list)

    def start_game(
        self, terms: Terms, setting: Setting, chairs: Sequence[Chair], *, owner: str | None, league: str | None
    ) -> str:
        """It raises InputError, if at all, before it has written anything."""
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
        """By the player's turn notices, if they have set them. The page at `path` says the same."""
        player = players.find(self.db, [player_id]).get(player_id) if player_id else None
        if player and (webhook := player.settings.webhook) and not webhook.problem:
            self.notices.append((player.id, webhook, text, path))


class Desk:
    def __init__(self, games: GameService) -> None:
        self.games = games
        self._hour, self._told = 0, Counter[str]()
        self._senders = ThreadPoolExecutor(2, "table-notices")

    def close(self) -> None:
        self._senders.shutdown(cancel_futures=True)

    @contextmanager
    def writing(self) -> Iterator[Work]:
        with self.games.store.transaction() as db:
            take_lock(db, Lock.CONTESTS)
            yield (work := Work(self.games, db, deadlines.now()))
        # If the process dies here, another finds the bots and the turn notices in the database.
        for stored in work.started:
            self.games.notifier.wake()
            if stored.needs_server:
                self.games.bots.wake(stored.id)
        for player_id, webhook, text, path in work.notices:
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
