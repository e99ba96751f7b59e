"""Routes for leagues, results and ratings. They are for the club's players and its host."""

from typing import Annotated

from litestar import delete, get, post, put
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Meta, Struct

from hexfleet.server.access import CLUB
from hexfleet.server.contests.league_service import NewLeague, Verdict
from hexfleet.server.contests.league_views import LeagueCard, LeagueDetail, league_cards, league_detail
from hexfleet.server.contests.skill import bot_marks
from hexfleet.server.contests.views import RatingCard, ResultCard, rating_card, result_cards
from hexfleet.server.http.callers import require_player
from hexfleet.server.http.guard import costly
from hexfleet.server.http.routes.common import (
    CLUB_WRITE,
    HttpRequest,
    in_tool_thread,
    library_of,
    ruleset_named,
    service_of,
)
from hexfleet.server.http.routes.tables import asker_of, director_of
from hexfleet.server.storage.club import players
from hexfleet.server.storage.contests import leagues, ratings, results

LEAGUE = "/leagues/{league_id:str}"
# How many finished leagues, results and ratings one reply holds.
LEAGUES_A_PAGE, RESULTS_A_PAGE, RATINGS_A_PAGE = 20, 20, 50

Skipped = Annotated[int, QueryParameter(ge=0, le=10**9)]
Number = Annotated[int, Meta(ge=1, le=1000)]


class Leagues(Struct):
    leagues: list[LeagueCard]
    # Whether there are more that are over.
    more: bool = False


class NewDeadline(Struct, forbid_unknown_fields=True):
    round: Number
    # In seconds since 1970.
    deadline: float


class Ruling(Struct, forbid_unknown_fields=True):
    # Each from 1, in the order of the league's `rounds` and their `games`.
    round: Number
    game: Number
    # The first or the second of the game's `players`.
    winner: Verdict


class BotRating(Struct):
    bot: str
    rating: int


class Ladder(Struct):
    players: list[RatingCard]
    more: bool
    bots: list[BotRating]
    # The caller's own row, whichever page it is on.
    own: RatingCard | None


class OwnResults(Struct):
    ratings: list[RatingCard]
    results: list[ResultCard]
    more: bool


def _detail(request: HttpRequest, league_id: str) -> LeagueDetail:
    director_of(request).catch_up()
    return league_detail(service_of(request).store, league_id, asker_of(request).player)


@post("/leagues", opt=CLUB, guards=[costly])
@in_tool_thread
def create_league(request: HttpRequest, data: JSONBody[NewLeague]) -> LeagueDetail:
    """Open a league for entries, with the caller as its organiser. Once for each `request_id`."""
    return _detail(request, director_of(request).leagues.create(require_player(request), library_of(request), data))


@get("/leagues", opt=CLUB, sync_to_thread=True)
def list_leagues(request: HttpRequest, after: Skipped = 0) -> Leagues:
    """Every league that is not over, and then the latest that are. `after` skips that many of those."""
    director_of(request).catch_up()
    with service_of(request).database.connect() as db:
        over = leagues.finished(db, after, LEAGUES_A_PAGE + 1)
        found = [*([] if after else leagues.unfinished(db)), *over[:LEAGUES_A_PAGE]]
        return Leagues(league_cards(db, found, asker_of(request).player), len(over) > LEAGUES_A_PAGE)


@get("/me/leagues", sync_to_thread=True)
def list_own_leagues(request: HttpRequest) -> Leagues:
    """The leagues in which the caller has yet to finish."""
    player = require_player(request).id
    director_of(request).catch_up()
    with service_of(request).database.connect() as db:
        return Leagues(league_cards(db, leagues.played_by(db, player), player))


@get(LEAGUE, opt=CLUB, sync_to_thread=True)
def get_league(request: HttpRequest, league_id: FromPath[str]) -> LeagueDetail:
    """A league's terms, players, standings and rounds."""
    return _detail(request, league_id)


@post(LEAGUE + "/join", status_code=200, opt=CLUB, sync_to_thread=True)
def join_league(request: HttpRequest, league_id: FromPath[str]) -> LeagueDetail:
    """Enter a league. The entry that fills it starts it."""
    director_of(request).leagues.join(require_player(request), league_id)
    return _detail(request, league_id)


@post(LEAGUE + "/leave", status_code=200, opt=CLUB, sync_to_thread=True)
def leave_league(request: HttpRequest, league_id: FromPath[str]) -> LeagueDetail:
    """Withdraw. Once the league has started this is final, and forfeits the caller's unfinished games."""
    director_of(request).leagues.withdraw(asker_of(request), league_id, require_player(request).id)
    return _detail(request, league_id)


@delete(LEAGUE + "/players/{player_id:str}", status_code=200, opt=CLUB, sync_to_thread=True)
def remove_entrant(request: HttpRequest, league_id: FromPath[str], player_id: FromPath[str]) -> LeagueDetail:
    """Take a player out of a league. For its organiser, or the host."""
    director_of(request).leagues.withdraw(asker_of(request), league_id, player_id)
    return _detail(request, league_id)


@post(LEAGUE + "/start", status_code=200, opt=CLUB, sync_to_thread=True)
def start_league(request: HttpRequest, league_id: FromPath[str]) -> LeagueDetail:
    """Start with those who have entered. For the organiser, or the host."""
    director_of(request).leagues.start(asker_of(request), league_id)
    return _detail(request, league_id)


@post(LEAGUE + "/end", status_code=200, opt=CLUB, sync_to_thread=True)
def end_league(request: HttpRequest, league_id: FromPath[str]) -> LeagueDetail:
    """Make the present round the last. For the organiser, or the host."""
    director_of(request).leagues.cut_short(asker_of(request), league_id)
    return _detail(request, league_id)


@put(LEAGUE + "/deadline", sync_to_thread=True, **CLUB_WRITE)
def put_deadline(request: HttpRequest, league_id: FromPath[str], data: JSONBody[NewDeadline]) -> LeagueDetail:
    """Put back the deadline of the round that is being played. For the organiser, or the host."""
    director_of(request).leagues.put_back_deadline(asker_of(request), league_id, data.round, data.deadline)
    return _detail(request, league_id)


@put(LEAGUE + "/ruling", sync_to_thread=True, **CLUB_WRITE)
def put_ruling(request: HttpRequest, league_id: FromPath[str], data: JSONBody[Ruling]) -> LeagueDetail:
    """Score a game that was forfeited or void. For the host, or the organiser if it is not their own."""
    director_of(request).leagues.rule(asker_of(request), league_id, data.round, data.game, data.winner)
    return _detail(request, league_id)


@delete(LEAGUE, opt=CLUB, sync_to_thread=True)
def delete_league(request: HttpRequest, league_id: FromPath[str]) -> None:
    """Remove a league, but not its games. Its organiser may until it starts, and the host at any time."""
    director_of(request).leagues.remove(asker_of(request), league_id)


@get("/ratings/{name:str}", opt=CLUB, sync_to_thread=True)
def get_ratings(request: HttpRequest, name: FromPath[str], after: Skipped = 0) -> Ladder:
    """One game's rated players from the best down, but for the first `after`, and the bots' fixed marks."""
    ruleset, caller = ruleset_named(name), asker_of(request).player
    director_of(request).catch_up()
    with service_of(request).database.connect() as db:
        found = ratings.best(db, ruleset.id, after, RATINGS_A_PAGE + 1)
        own = ratings.of_players(db, ruleset.id, [caller]).get(caller) if caller else None
        names = players.names(db, {each.player for each in (*found, own) if each})
        rows: list[RatingCard] = []
        for number, each in enumerate(found[:RATINGS_A_PAGE]):
            level = number and each.mu == found[number - 1].mu
            place = rows[-1].place if level else after + number + 1 if number or not after else ratings.place(db, each)
            rows.append(rating_card(each, names[each.player], place))
        own_row = rating_card(own, names[own.player], ratings.place(db, own)) if own else None
    marks = [BotRating(bot, mark.rating) for bot, mark in reversed(bot_marks(ruleset).items())]
    return Ladder(rows, len(found) > RATINGS_A_PAGE, marks, own_row)


@get("/me/results", sync_to_thread=True)
def list_own_results(request: HttpRequest, after: Skipped = 0) -> OwnResults:
    """The caller's ratings, and their results from tables and leagues: the latest first, but for the first `after`."""
    player = require_player(request)
    director_of(request).catch_up()
    with service_of(request).database.connect() as db:
        found = results.of_player(db, player.id, after, RESULTS_A_PAGE + 1)
        held = [rating_card(each, player.name, ratings.place(db, each)) for each in ratings.of_player(db, player.id)]
        return OwnResults(held, result_cards(db, found[:RESULTS_A_PAGE]), len(found) > RESULTS_A_PAGE)


HANDLERS = [
    create_league,
    list_leagues,
    list_own_leagues,
    get_league,
    join_league,
    leave_league,
    remove_entrant,
    start_league,
    end_league,
    put_deadline,
    put_ruling,
    delete_league,
    get_ratings,
    list_own_results,
]
