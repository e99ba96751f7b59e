"""Moving a league on: opening rounds, closing them, and scoring their games."""

import logging

from hexfleet.server.contests import pairing, table_changes
from hexfleet.server.contests.skill import SkillEstimate
from hexfleet.server.contests.standings import standings
from hexfleet.server.contests.transactions import ContestTransaction, new_id
from hexfleet.server.play.timekeeper import grace_seconds
from hexfleet.server.storage.club import players
from hexfleet.server.storage.club.players import Player
from hexfleet.server.storage.contests import leagues, ratings, tables
from hexfleet.server.storage.contests.leagues import Ending, Fixture, League, LeagueRound
from hexfleet.server.storage.contests.results import GameResult
from hexfleet.server.storage.contests.tables import Chair, OpenTable
from hexfleet.server.storage.settings import frozen_setting
from hexfleet.support.errors import InputError

log = logging.getLogger("hexfleet.server")


def begin(transaction: ContestTransaction, league: League) -> None:
    """Seed the players by rating, and those who are level in the order in which they entered."""
    known = ratings.of_players(transaction.db, league.terms.ruleset, league.active)
    league.entrants.sort(key=lambda each: -(known[each.player].mu if each.player in known else SkillEstimate().mu))
    size, plan = len(league.entrants), league.plan
    most = pairing.round_robin_rounds(size)
    plan.rounds = min(most, plan.rounds or pairing.swiss_rounds(size)) if plan.format == "swiss" else most
    league.state = "playing"


def advance(transaction: ContestTransaction, league: League) -> None:
    """Do all that is due, except conceding forfeited games, and store the league. It is safe to call at any time."""
    # Every entrant is locked now, in one order, to avoid a deadlock when each new game locks its two players.
    members = players.find(transaction.db, [each.player for each in league.entrants], lock=True)
    if league.state == "entries":
        league.entrants = [each for each in league.entrants if not members[each.player].removed]
        if len(league.entrants) == league.plan.most_players:
            begin(transaction, league)
    while league.state == "playing":
        for entrant in league.entrants:
            entrant.left = entrant.left or ("removed" if members[entrant.player].removed else None)
        if league.rounds:
            _notice_deadline(transaction, league)
            _forfeit_tables(transaction, league)
        if any(league.undecided()):
            break
        _open_round(transaction, league, members)
    due = league.rounds[-1].deadline if league.state == "playing" else None
    leagues.write(transaction.db, league, transaction.now if games_to_end(league) else due)


def games_to_end(league: League) -> list[Fixture]:
    """The running games that somebody has forfeited."""
    active = set(league.active)
    return [game for game in league.undecided() if league.rounds[-1].closing or not active.issuperset(game.players)]


def _notice_deadline(transaction: ContestTransaction, league: League) -> None:
    current = league.rounds[-1]
    if current.closing or transaction.now < current.deadline:
        return
    if transaction.games.timekeeper.passed_in_outage(current.deadline, transaction.now):
        # As with a game's clock, nobody loses by a deadline that passed while the server was away.
        current.deadline = transaction.now + grace_seconds(current.deadline, transaction.now, league.plan.round_seconds)
    else:
        current.closing = True


def _forfeit_tables(transaction: ContestTransaction, league: League) -> None:
    """Forfeit the games that have not started because a fleet is missing."""
    for fixture in games_to_end(league):
        if fixture.table and not fixture.game:
            table = tables.load(transaction.db, fixture.table)
            if gone := set(fixture.players) - set(league.active):
                _forfeit(fixture, gone, "withdrawal")
            else:
                _forfeit(fixture, {chair.player or "" for chair in table.chairs if chair.fleet is None}, "deadline")
            table_changes.close(
                transaction, table, "A player left the league." if gone else "The round's deadline passed."
            )


def _forfeit(fixture: Fixture, losers: set[str], ending: Ending) -> None:
    one, other = fixture.players
    fixture.points, fixture.ending = (float(one not in losers), float(other not in losers)), ending


def _draw(league: League) -> pairing.RoundPairing | None:
    """The next round's pairing, or None once the league is over."""
    if league.cut_short or len(league.rounds) >= league.plan.rounds:
        return None
    if league.plan.format == "round-robin":
        return pairing.round_robin([each.player for each in league.entrants], len(league.rounds))
    step = league.plan.games_a_match
    earlier = [pairing.RoundPairing([game.players for game in each.games[::step]], each.bye) for each in league.rounds]
    if not pairing.anyone_left_to_meet(active := league.active, earlier):
        return None
    points = {row.player: row.points for row in standings(league)}
    return pairing.swiss(sorted(active, key=lambda player: -points[player]), points, earlier)


def _open_round(transaction: ContestTransaction, league: League, members: dict[str, Player]) -> None:
    path, active = f"/leagues/{league.id}", set(league.active)
    if (draw := _draw(league)) is None:
        league.state = "finished"
        for player in active:
            transaction.tell(player, f"The league {league.plan.name} is over.", path)
        return
    games = [Fixture(each) for pair in draw.pairs for each in (pair, pair[::-1])[: league.plan.games_a_match]]
    league.rounds.append(LeagueRound(games=games, bye=draw.bye, deadline=transaction.now + league.plan.round_seconds))
    header, briefing = leagues.header(transaction.db, league.id), leagues.briefing(transaction.db, league.id)
    for fixture in games:
        seated = zip(league.terms.seats, fixture.players, strict=True)
        chairs = [Chair(seat, player, access=members[player].seat()) for seat, player in seated]
        if gone := set(fixture.players) - active:
            _forfeit(fixture, gone, "withdrawal")
        elif league.terms.fleets:
            fixture.table = new_id()
            table = OpenTable(
                id=fixture.table,
                owner=None,
                league=league.id,
                terms=league.terms,
                chairs=chairs,
                posted=transaction.now,
                private=True,
            )
            tables.add(transaction.db, table, header, briefing)
        else:
            try:
                fixture.game = transaction.start_game(
                    league.terms, frozen_setting(header), chairs, owner=None, league=league.id
                )
            except InputError as error:
                log.warning("A game of league %s could not start: %s", league.id, error)
                fixture.points, fixture.ending = (0, 0), "void"
    for player in {player for fixture in games if fixture.table for player in fixture.players}:
        transaction.tell(player, f"Round {len(league.rounds)} of {league.plan.name} is waiting for your fleet.", path)


def score(league: League, result: GameResult) -> None:
    for fixture in league.undecided():
        if fixture.game == result.id:
            one, other = result.sides
            fixture.helped = [side.player for side in result.sides if side.helped and side.player]
            if result.void:
                fixture.points, fixture.ending = (0, 0), "void"
            elif losers := {side.player or "" for side in result.sides if side.forfeited}:
                _forfeit(fixture, losers, "deadline" if losers <= set(league.active) else "withdrawal")
            elif one.won != other.won or (one.conceded and other.conceded):
                fixture.points, fixture.ending = (float(one.won), float(other.won)), "played"
            else:
                fixture.points, fixture.ending = (0.5, 0.5), "played"
