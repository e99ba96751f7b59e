"""Routes for playing a game: the view, actions, undo, hints and queries."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from anyio import to_thread
from litestar import MediaType, Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from hexfleet.engine.contract import OrderWarning
from hexfleet.server.access import OPEN
from hexfleet.server.errors import NotFoundError
from hexfleet.server.http.guard import costly
from hexfleet.server.http.limits import MAX_QUERY_BYTES
from hexfleet.server.http.routes.common import SMALL_WRITE, HttpRequest, Repeatable, service_of, token_of
from hexfleet.server.jobs import worker_jobs
from hexfleet.server.jobs.queues import QUESTIONS, JobError, JobQueue
from hexfleet.server.play.bot_runner import slow_bot_is_waiting
from hexfleet.server.play.game_service import BOT_WAIT_SECONDS
from hexfleet.server.play.status import Status, Summary, status, summary
from hexfleet.server.storage.stored_game import StoredGame
from hexfleet.support.errors import IllegalActionError, InputError, unknown

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Board(Struct):
    board: Any


class Answer(Struct, forbid_unknown_fields=True):
    decision: str | int
    action: Any


class OrderRefusal(Struct):
    text: str
    rule: str


class OrderCheck(Struct):
    # Null if the rules allow the order.
    refusal: OrderRefusal | None
    warnings: list[OrderWarning]


class Suggestion(Struct):
    decision: str | None
    action: Any


def ask_worker(job: Callable[[*Arguments], T], *arguments: *Arguments, queue: JobQueue = QUESTIONS) -> T:
    try:
        return queue.run(job, *arguments)
    except JobError as fault:
        raise InputError(f"That could not be worked out: the server's attempt {fault}.") from None


async def _move_and_wait_for_bots(
    request: HttpRequest, game_id: str, move: Callable[[str | None], StoredGame]
) -> Status:
    """Make a move, and give the game as it is once any quick bots have replied."""
    service, token = service_of(request), token_of(request)

    def moved() -> Status | None:
        stored = move(token)
        return None if stored.needs_server and not slow_bot_is_waiting(stored.game) else status(stored, token)

    if (now := await to_thread.run_sync(moved)) is not None:
        return now
    # Waited for here, and not in a thread, of which there are too few for every game to hold one.
    await asyncio.wait([asyncio.wrap_future(service.bots.wake(game_id))], timeout=BOT_WAIT_SECONDS)
    return await to_thread.run_sync(lambda: status(service.store.load(game_id), token))


@get("/games/{game_id:str}", sync_to_thread=True)
def get_game(request: HttpRequest, game_id: FromPath[str]) -> Status:
    """The game as the caller's seat sees it."""
    return status(service_of(request).load_and_wake_bots(game_id), token_of(request))


@get("/games/{game_id:str}/summary", sync_to_thread=True)
def get_summary(request: HttpRequest, game_id: FromPath[str]) -> Summary:
    """Who plays and who is awaited, without the view."""
    return summary(service_of(request).store.load(game_id), token_of(request))


@get("/games/{game_id:str}/board", sync_to_thread=True)
def get_board(request: HttpRequest, game_id: FromPath[str]) -> Board:
    """What never changes in this game, such as its map and its units."""
    setting = service_of(request).store.setting(game_id)
    return Board(setting.ruleset.board(setting.kit))


@post("/games/{game_id:str}/actions", status_code=200, opt=OPEN)
async def post_action(request: HttpRequest, game_id: FromPath[str], data: JSONBody[Answer]) -> Status:
    """Answer a decision. The same request again changes nothing; a stale decision is 409, an illegal action 422."""
    act = service_of(request).act
    return await _move_and_wait_for_bots(
        request, game_id, lambda token: act(game_id, token, str(data.decision), data.action)
    )


@post("/games/{game_id:str}/check", status_code=200, opt=OPEN, sync_to_thread=True)
def post_check(request: HttpRequest, game_id: FromPath[str], data: JSONBody[Answer]) -> OrderCheck:
    """Try a draft order without playing it: whether it is legal, and whether it would do harm or nothing."""
    stored = service_of(request).store.load(game_id)
    seat = stored.metadata.seat(token_of(request))
    try:
        return OrderCheck(None, stored.game.check(seat, data.action, decision=str(data.decision)))
    except IllegalActionError as error:
        return OrderCheck(OrderRefusal(str(error), error.rule), [])


@post("/games/{game_id:str}/undo", status_code=200, **SMALL_WRITE)
async def post_undo(request: HttpRequest, game_id: FromPath[str], data: JSONBody[Repeatable | None] = None) -> Status:
    """Take back the seat's last action, if nothing has been rolled or revealed since. Once for each `request_id`."""
    request_id = data.request_id if data else None
    return await _move_and_wait_for_bots(
        request, game_id, lambda token: service_of(request).undo(game_id, token, request_id)
    )


@post("/games/{game_id:str}/concede", status_code=200, opt=OPEN, sync_to_thread=True)
def post_concede(request: HttpRequest, game_id: FromPath[str]) -> Status:
    """Give up for good. If two or more seats are left they play on, and a bot takes this one."""
    token = token_of(request)
    return status(service_of(request).concede(game_id, token), token)


@get("/games/{game_id:str}/suggestion", guards=[costly])
async def get_suggestion(request: HttpRequest, game_id: FromPath[str]) -> Suggestion:
    """What the captain bot would do in this seat."""

    def suggestion() -> Suggestion:
        stored = service_of(request).store.load(game_id)
        seat = stored.metadata.seat(token_of(request))
        action = ask_worker(worker_jobs.suggest, worker_jobs.WorkerPosition.of(stored.game), seat)
        return Suggestion(stored.game.decision_id(seat), action)

    return await to_thread.run_sync(suggestion, limiter=request.app.state.questions)


@post(
    "/games/{game_id:str}/queries/{name:str}",
    status_code=200,
    opt=OPEN,
    guards=[costly],
    request_max_body_size=MAX_QUERY_BYTES,
)
async def post_query(
    request: HttpRequest, game_id: FromPath[str], name: FromPath[str], data: JSONBody[dict[str, Any]]
) -> Response[Any]:
    """Ask the ruleset a question, such as odds. It is answered from the caller's view, and changes nothing."""

    def answer() -> bytes:
        stored = service_of(request).store.load(game_id)
        seat = stored.metadata.viewer(token_of(request))
        if name not in (queries := stored.game.setting.ruleset.queries()):
            raise NotFoundError(unknown("query", name, queries))
        return ask_worker(worker_jobs.query, worker_jobs.WorkerPosition.of(stored.game), seat, name, data)

    return Response(await to_thread.run_sync(answer, limiter=request.app.state.questions), media_type=MediaType.JSON)


HANDLERS = [
    get_game,
    get_summary,
    get_board,
    post_action,
    post_check,
    post_undo,
    post_concede,
    get_suggestion,
    post_query,
]
