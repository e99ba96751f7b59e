"""What players and organisers do to a league."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from msgspec import Meta

from hexfleet.server.contests import rounds, table_changes
from hexfleet.server.contests.posting import ContestChoice, freeze, one_line
from hexfleet.server.contests.table_service import TableCaller
from hexfleet.server.contests.transactions import ContestTransaction, ContestWriter, new_id
from hexfleet.server.errors import ConflictError, NotFoundError, UnauthorisedError
from hexfleet.server.storage import receipts
from hexfleet.server.storage.club.players import Player
from hexfleet.server.storage.contests import leagues, tables
from hexfleet.server.storage.contests.leagues import Entrant, League, LeaguePlan
from hexfleet.server.storage.library import OpenLibrary
from hexfleet.server.storage.metadata import HOST
from hexfleet.support.errors import InputError
from hexfleet.support.text import duration

MOST_PLAYERS = {"round-robin": 20, "swiss": 64}
MOST_ROUNDS = 15
SHORTEST_ROUND_SECONDS, LONGEST_ROUND_SECONDS = 5, 180 * 24 * 3600
# Of those that are not over: that one player is in, that one player organises, and on one server.
MOST_ENTERED, MOST_ORGANISED, MOST_LEAGUES = 10, 5, 200
LONGEST_NAME = 60

Verdict = Literal["first", "second", "draw", "neither"]
_POINTS = {"first": (1.0, 0.0), "second": (0.0, 1.0), "draw": (0.5, 0.5), "neither": (0.0, 0.0)}


class NewLeague(ContestChoice, kw_only=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=1000)]
    format: Literal["round-robin", "swiss"] = "round-robin"
    # It starts by itself with this many. Left out, it is the most that its format takes.
    players: Annotated[int, Meta(ge=2, le=max(MOST_PLAYERS.values()))] | None = None
    # Of a Swiss league. Left out, it has as many as its players need.
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = None
    swap_sides: bool = True
    round_seconds: Annotated[int, Meta(ge=SHORTEST_ROUND_SECONDS, le=LONGEST_ROUND_SECONDS)] = 14 * 24 * 3600
    # Whether the caller plays in it.
    play: bool = True
    request_id: receipts.RequestId | None = None


def _plan(wanted: NewLeague) -> LeaguePlan:
    most = MOST_PLAYERS[wanted.format]
    if not (name := one_line("A league's name", wanted.name, LONGEST_NAME)):
        raise InputError("Give the league a name.")
    if (wanted.players or 0) > most:
        raise InputError(f"A round robin takes at most {most} players. For more, make it a Swiss league.")
    if wanted.rounds and wanted.format != "swiss":
        raise InputError("A round robin has as many rounds as its players need, so leave out 'rounds'.")
    return LeaguePlan(
        name=name,
        format=wanted.format,
        rounds=wanted.rounds or 0,
        swap_sides=wanted.swap_sides,
        round_seconds=wanted.round_seconds,
        most_players=wanted.players or most,
    )


class LeagueService:
    def __init__(self, writer: ContestWriter) -> None:
        self._writer = writer

    def create(self, player: Player, library: OpenLibrary, wanted: NewLeague) -> str:
        def store(keep: receipts.Keep[str]) -> str:
            plan, frozen = _plan(wanted), freeze(library, wanted)
            if len(seats := frozen.terms.seats) != 2:
                raise InputError(
                    f"A league needs a scenario with two seats, and {frozen.terms.title} has {len(seats)}."
                )
            league = League(id=new_id(), organiser=player.id, plan=plan, terms=frozen.terms)
            with self._writer.writing() as transaction:
                keep(transaction.db, league.id)
                if player.id != HOST and leagues.count_unfinished(transaction.db, player.id) >= MOST_ORGANISED:
                    raise InputError(f"The limit is {MOST_ORGANISED} unfinished leagues that one player organises.")
                if leagues.count_unfinished(transaction.db) >= MOST_LEAGUES:
                    raise InputError(f"The limit is {MOST_LEAGUES} unfinished leagues on one server.")
                if wanted.play:
                    _enter(transaction, league, player.id)
                leagues.add(transaction.db, league, frozen.header, frozen.briefing, transaction.now)
            return league.id

        return receipts.once(self._writer.games.database, wanted.request_id, ("league", player.id, wanted), str, store)

    def join(self, player: Player, league_id: str) -> None:
        with self._changing(league_id) as (transaction, league):
            if player.id not in league.active:
                if league.state != "entries":
                    raise ConflictError("This league has started, and takes no more players.")
                _enter(transaction, league, player.id)

    def withdraw(self, asker: TableCaller, league_id: str, player_id: str) -> None:
        """Their results stand, and the games that they have yet to finish are forfeited."""
        with self._changing(league_id) as (transaction, league):
            if player_id != asker.player:
                _require_organiser(league, asker)
            for entrant in [each for each in league.entrants if each.player == player_id and not each.left]:
                _require_unfinished(league)
                if league.state == "entries":
                    league.entrants.remove(entrant)
                else:
                    entrant.left = "withdrew" if player_id == asker.player else "removed"
                if player_id != asker.player:
                    transaction.tell(
                        player_id, f"You have been taken out of {league.plan.name}.", f"/leagues/{league.id}"
                    )

    def start(self, asker: TableCaller, league_id: str) -> None:
        with self._changing(league_id, asker) as (transaction, league):
            if league.state == "entries":
                if len(league.entrants) < 2:
                    raise ConflictError("A league needs at least two players.")
                rounds.begin(transaction, league)

    def cut_short(self, asker: TableCaller, league_id: str) -> None:
        """The present round is the last."""
        with self._changing(league_id, asker) as (_, league):
            if league.state == "entries":
                raise ConflictError("This league has not started. Cancel it instead.")
            league.cut_short |= league.state == "playing"

    def put_back_deadline(self, asker: TableCaller, league_id: str, number: int, deadline: float) -> None:
        with self._changing(league_id, asker) as (transaction, league):
            if league.state != "playing" or number != len(league.rounds) or league.rounds[-1].closing:
                raise ConflictError(f"Round {number} is not being played.")
            if deadline < league.rounds[-1].deadline:
                raise InputError("A deadline can be put back, but not brought forward.")
            if deadline > transaction.now + LONGEST_ROUND_SECONDS:
                raise InputError(f"A deadline is at most {duration(LONGEST_ROUND_SECONDS)} away.")
            league.rounds[-1].deadline = deadline

    def rule(self, asker: TableCaller, league_id: str, number: int, game: int, verdict: Verdict) -> None:
        """Score a game that was forfeited or void. It changes no rating."""
        with self._changing(league_id, asker) as (_, league):
            if not (0 < number <= len(league.rounds) and 0 < game <= len(league.rounds[number - 1].games)):
                raise NotFoundError(f"This league has no game {game} in round {number}.")
            fixture = league.rounds[number - 1].games[game - 1]
            if asker.player in fixture.players and not asker.host:
                raise UnauthorisedError("Only the host can rule on a game of the organiser's own.")
            if fixture.ending in (None, "played"):
                raise ConflictError("Only a game that was forfeited or void can be ruled on.")
            fixture.points, fixture.ending = _POINTS[verdict], "ruling"

    def remove(self, asker: TableCaller, league_id: str) -> None:
        """Delete a league. Its games go on, and stay in their players' results and ratings."""
        with self._writer.writing() as transaction:
            _require_organiser(league := leagues.load(transaction.db, league_id), asker)
            if league.state != "entries" and not asker.host:
                raise UnauthorisedError("Only the host can delete a league that has started.")
            for fixture in league.undecided():
                if fixture.table and not fixture.game:
                    table_changes.close(
                        transaction, tables.load(transaction.db, fixture.table), "Its league was deleted."
                    )
            leagues.remove(transaction.db, league_id)

    @contextmanager
    def _changing(
        self, league_id: str, organiser: TableCaller | None = None
    ) -> Iterator[tuple[ContestTransaction, League]]:
        with self._writer.writing() as transaction:
            league = leagues.load(transaction.db, league_id)
            if organiser:
                _require_organiser(league, organiser)
            yield transaction, league
            rounds.advance(transaction, league)


def _enter(transaction: ContestTransaction, league: League, player_id: str) -> None:
    if player_id != HOST and len(leagues.played_by(transaction.db, player_id)) >= MOST_ENTERED:
        raise InputError(f"The limit is {MOST_ENTERED} unfinished leagues for each player. Finish or leave one first.")
    league.entrants.append(Entrant(player_id))


def _require_organiser(league: League, asker: TableCaller) -> None:
    if asker.player != league.organiser and not asker.host:
        raise UnauthorisedError("Only the league's organiser, or the host, can do this.")


def _require_unfinished(league: League) -> None:
    if league.state == "finished":
        raise ConflictError("This league is over.")
