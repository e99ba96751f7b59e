"""Routes for a finished game's report and review, its past positions, and trying a mistake again."""

from typing import Annotated, Any

from anyio import to_thread
from litestar import MediaType, Response, get, post
from litestar.params import FromPath, FromQuery, JSONBody, PathParameter, QueryParameter
from msgspec import Struct
from msgspec.structs import replace

from hexfleet.review.chances import lost_by_all
from hexfleet.review.puzzle import PuzzleVerdict
from hexfleet.review.report import GameReport, game_report
from hexfleet.review.reviewer import Review, review_of
from hexfleet.server.errors import BusyError, NotFoundError
from hexfleet.server.http.guard import address_of, costly
from hexfleet.server.http.limits import ATTEMPTS_A_MINUTE
from hexfleet.server.http.routes.common import (
    GAME,
    SMALL_WRITE,
    HttpRequest,
    in_tool_thread,
    one_at_a_time,
    service_of,
)
from hexfleet.server.http.routes.playing import OrderCheck, OrderRefusal, Suggestion, ask_worker
from hexfleet.server.jobs import review_jobs
from hexfleet.server.jobs.queues import ATTEMPTS
from hexfleet.server.play.past_positions import PastGame, PastPosition, past_position
from hexfleet.server.storage.outcomes import stored_outcome
from hexfleet.support.errors import IllegalActionError, unknown

POSITION = GAME + "/positions/{number:int}"
EntryNumber = Annotated[int, PathParameter(ge=0, le=2**31 - 1)]
SeatName = Annotated[str | None, QueryParameter(max_length=200)]


class PuzzleOrder(Struct, forbid_unknown_fields=True):
    action: Any


@get(GAME + "/report", guards=[costly])
async def get_report(request: HttpRequest, game_id: FromPath[str]) -> GameReport:
    """Why a finished game ended, what became of each side's forces, the score by turn, and the tracks."""

    def report() -> GameReport:
        service = service_of(request)
        made, stored = game_report(service.reviews.finished_game(game_id)), service.store.load(game_id)
        # Only the server knows the players' names, and what a league made of the game.
        outcome = stored_outcome(stored.game, stored.metadata)
        return replace(made, ending=outcome.words(stored.label), winners=list(outcome.winners)) if outcome else made

    return await one_at_a_time(request, report)


@get(GAME + "/review", guards=[costly])
@in_tool_thread
def get_review(request: HttpRequest, game_id: FromPath[str], chances: FromQuery[bool] = True) -> Review:
    """A finished game's review, as far as it has got. Asking starts it, so ask again until it is `done`."""
    service = service_of(request)
    progress, stored = service.reviews.progress(game_id), service.store.load(game_id)
    # The record has a double forfeit as one side's concession, and so as a win for the other.
    if stored.metadata.league_forfeits[1:] and progress.chances and progress.chances[-1].entry == stored.head:
        progress = replace(progress, chances=lost_by_all(progress.chances))
    review = review_of(progress)
    return review if chances else replace(review, chances=[])


@post(GAME + "/review/{number:int}/attempts", status_code=200, guards=[costly], **SMALL_WRITE)
async def post_attempt(
    request: HttpRequest, game_id: FromPath[str], number: EntryNumber, data: JSONBody[PuzzleOrder]
) -> PuzzleVerdict:
    """Score another order for the review's moment at that entry. It changes nothing."""
    if request.app.state.attempt_rate.wait(address_of(request.scope)):
        raise BusyError(f"The limit is {ATTEMPTS_A_MINUTE} tries a minute. Try again in a moment.")

    def attempt() -> PuzzleVerdict:
        service = service_of(request)
        progress = service.reviews.stored(game_id)
        moment = next((each for each in progress.moments if each.entry == number), None) if progress else None
        if moment is None:
            raise NotFoundError(f"This game's review has found no mistake in entry {number}.")
        past = PastGame.load(service.store, game_id, number - 1, moment.seat)
        past.engine.check(moment.seat, past.setting.ruleset.read_action(data.action))
        return ask_worker(review_jobs.score, past.header, past.state, moment, data.action, queue=ATTEMPTS)

    return await to_thread.run_sync(attempt, limiter=request.app.state.attempts)


@get(POSITION, sync_to_thread=True)
def get_position(
    request: HttpRequest, game_id: FromPath[str], number: EntryNumber, seat: SeatName = None
) -> PastPosition:
    """A finished game after one of its entries, as `seat` saw it, or else as a spectator did."""
    store = service_of(request).store
    return past_position(store, game_id, PastGame.load(store, game_id, number, seat))


@post(POSITION + "/check", status_code=200, sync_to_thread=True, **SMALL_WRITE)
def post_position_check(
    request: HttpRequest,
    game_id: FromPath[str],
    number: EntryNumber,
    data: JSONBody[PuzzleOrder],
    seat: SeatName = None,
) -> OrderCheck:
    """Whether an order would have been legal there, and whether it would have done harm or nothing."""
    past = PastGame.load(service_of(request).store, game_id, number, seat)
    try:
        return OrderCheck(
            None, past.engine.warnings(past.deciding_seat(), past.setting.ruleset.read_action(data.action))
        )
    except IllegalActionError as error:
        return OrderCheck(OrderRefusal(str(error), error.rule), [])


@get(POSITION + "/suggestion", guards=[costly])
async def get_position_suggestion(
    request: HttpRequest, game_id: FromPath[str], number: EntryNumber, seat: SeatName = None
) -> Suggestion:
    """What the captain bot would have done there."""

    def suggestion() -> Suggestion:
        past = PastGame.load(service_of(request).store, game_id, number, seat)
        action = ask_worker(review_jobs.suggest, past.header, past.state, past.deciding_seat())
        return Suggestion(f"entry-{past.entry}", action)

    return await to_thread.run_sync(suggestion, limiter=request.app.state.questions)


@post(POSITION + "/queries/{name:str}", status_code=200, guards=[costly], **SMALL_WRITE)
async def post_position_query(
    request: HttpRequest,
    game_id: FromPath[str],
    number: EntryNumber,
    name: FromPath[str],
    data: JSONBody[dict[str, Any]],
    seat: SeatName = None,
) -> Response[Any]:
    """Ask the ruleset a question, such as odds, from the view that `seat` had there."""

    def answer() -> bytes:
        past = PastGame.load(service_of(request).store, game_id, number, seat)
        if name not in (queries := past.setting.ruleset.queries()):
            raise NotFoundError(unknown("query", name, queries))
        return ask_worker(review_jobs.query, past.header, past.state, past.seat, name, data)

    return Response(await to_thread.run_sync(answer, limiter=request.app.state.questions), media_type=MediaType.JSON)


HANDLERS = [
    get_report,
    get_review,
    post_attempt,
    get_position,
    post_position_check,
    get_position_suggestion,
    post_position_query,
]
