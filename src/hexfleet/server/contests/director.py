"""Counting results and keeping leagues going, with no request to set it off.

All that is to be done is found in the database, and each piece is safe to repeat. So any process may do it, and one
that dies leaves nothing undone.
"""

import logging
import threading
import time
from contextlib import suppress
from functools import partial

from hexfleet.server.contests import counting, rounds, table_changes
from hexfleet.server.contests.league_service import LeagueService
from hexfleet.server.contests.table_service import TableService
from hexfleet.server.contests.transactions import ContestWriter
from hexfleet.server.contests.waiting import waits_of
from hexfleet.server.errors import NotFoundError
from hexfleet.server.play.game_service import GameService
from hexfleet.server.storage import deadlines
from hexfleet.server.storage.club import players
from hexfleet.server.storage.contests import leagues, results, tables
from hexfleet.server.storage.contests.leagues import League
from hexfleet.server.storage.store import GameStore
from hexfleet.server.storage.stored_game import StoredGame
from hexfleet.server.sweeper import Sweeper
from hexfleet.support.text import join

log = logging.getLogger("hexfleet.server")

SWEEP_SECONDS = 1.0
# How often it looks for a removed player whom a dying process left at a table or in a league.
REMOVALS_SECONDS = 60.0
RETRY_SECONDS = 10.0
MOST_PASSES = 5
# Two waits that differ by less are the same.
SAME_SECONDS = 0.001


class Director:
    def __init__(self, games: GameService) -> None:
        self._games, self._database, self._writer = games, games.database, ContestWriter(games)
        self.tables, self.leagues = TableService(self._writer), LeagueService(self._writer)
        self._sweeper = Sweeper("removed players", self._sweep, SWEEP_SECONDS)
        self._next_removals = 0.0
        self._catching_up = threading.Lock()
        games.club.on_removal.append(self.drop_player)

    def start(self) -> None:
        self._sweeper.start()

    def close(self) -> None:
        self._sweeper.close()
        self._writer.close()

    def catch_up(self) -> None:
        """Do all that is due. Whoever reads standings calls it first, so that they hold every game that has ended."""
        with self._catching_up:
            try:
                # Forfeits give results, and a result may open a round.
                for _ in range(MOST_PASSES):
                    with self._database.connect() as db:
                        uncounted, due = results.any_uncounted(db), leagues.due_by(db, deadlines.now())
                    if not (uncounted or due):
                        return
                    if uncounted:
                        self._count()
                    for league_id in due:
                        self._attend(league_id)
            except Exception as error:
                log.warning("Cannot count results just now: %s", error)

    def drop_player(self, player_id: str) -> None:
        """Take a player who has been removed from the club out of their tables and leagues."""
        with self._writer.writing() as transaction:
            if not (player := players.get(transaction.db, player_id)).removed:
                return
            for table in tables.of_player(transaction.db, player_id):
                if not table.league:
                    table_changes.vacate(transaction, table, player)
            own = [league.id for league in leagues.played_by(transaction.db, player_id)]
        for league_id in own:
            with suppress(NotFoundError), self._writer.writing() as transaction:
                rounds.advance(transaction, leagues.load(transaction.db, league_id))
        self.catch_up()

    def _count(self) -> None:
        while not self._sweeper.closed:
            with self._writer.writing() as transaction:
                if (result := results.next_uncounted(transaction.db)) is None:
                    return
                counting.count(transaction, result)

    def _attend(self, league_id: str) -> None:
        try:
            with self._writer.writing() as transaction:
                if (league := leagues.find(transaction.db, league_id)) is None:
                    return
                rounds.advance(transaction, league)
            for fixture in rounds.games_to_end(league):
                with suppress(NotFoundError):  # its deletion has left a result
                    self._games.change(fixture.game or "", partial(_forfeit, self._games.store, league))
        except Exception:
            log.exception("League %s failed to move on, and will be looked at again shortly.", league_id)
            with self._writer.writing() as transaction:
                leagues.postpone(transaction.db, league_id, transaction.now + RETRY_SECONDS)

    def _sweep(self) -> None:
        # `catch_up` logs its own failures, so only the search for removed players can raise.
        self.catch_up()
        if time.monotonic() >= self._next_removals:
            self._next_removals = time.monotonic() + REMOVALS_SECONDS
            with self._database.connect() as db:
                removed = {*tables.removed_players(db), *leagues.removed_players(db)}
            for player_id in removed:
                self.drop_player(player_id)


def _forfeit(store: GameStore, league: League, stored: StoredGame) -> bool:
    """A game that ended first keeps its own result."""
    game, match = stored.game, stored.metadata.match
    if game.finished or match is None:
        return False
    left = {each.player: each.left for each in league.entrants if each.left}
    if losers := [seat for seat, player in match.players.items() if player in left]:
        why = "left the league"
        if any(left.get(player) == "removed" for player in match.players.values()):
            match.unrated = match.unrated or "A player was removed from its league."
    else:
        waits = waits_of(store, stored.metadata, league.rounds[-1].deadline)
        waited = {seat: wait.seconds for seat, wait in waits.items()}
        losers = [seat for seat, own in waited.items() if own > max(waited.values()) - SAME_SECONDS]
        why = f"kept the game waiting {'alike' if losers[1:] else 'longer'} when the round's deadline passed"
    match.forfeited = losers
    # The rules end a game of two with its first concession. The league scores it by `forfeited`.
    game.concede(losers[0])
    verdict = "The league counts it as lost by both" if losers[1:] else "The game is forfeited"
    stored.say(f"{verdict}: {join(losers)} {why}.")
    return True
