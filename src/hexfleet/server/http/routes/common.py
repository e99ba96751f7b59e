"""What the routes share: the game service, the caller's seat, and replies."""

import asyncio
import re
import tempfile
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from typing import IO, Any, ParamSpec, TypeVar

from anyio import to_thread
from litestar import Request, Response
from msgspec import Struct

from hexfleet.engine.parts.pages import Download
from hexfleet.engine.registry import get_ruleset
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.server.access import CLUB, OPEN
from hexfleet.server.errors import NotFoundError, UnauthorisedError
from hexfleet.server.http.callers import owner_of
from hexfleet.server.http.guard import until_sent
from hexfleet.server.http.limits import MAX_BODY_BYTES, MAX_QUERY_BYTES
from hexfleet.server.play.game_service import GameService
from hexfleet.server.storage.library import LibraryItems, OpenLibrary
from hexfleet.server.storage.receipts import RequestId
from hexfleet.support.errors import InputError

HttpRequest = Request[Any, Any, Any]
T = TypeVar("T")
P = ParamSpec("P")

GAME = "/games/{game_id:str}"
# For a write that needs no host key and has little to say. Its body is read before its token is checked.
SMALL_WRITE: dict[str, Any] = {"opt": OPEN, "request_max_body_size": MAX_QUERY_BYTES}
# The same, for one that takes a player or the host.
CLUB_WRITE: dict[str, Any] = SMALL_WRITE | {"opt": CLUB}

_TOOL_THREADS = ThreadPoolExecutor(2, "tools")


class Repeatable(Struct, kw_only=True, forbid_unknown_fields=True):
    request_id: RequestId | None = None


def service_of(request: HttpRequest) -> GameService:
    service: GameService = request.app.state.service
    return service


def library_of(request: HttpRequest) -> OpenLibrary:
    """The only way from a route to the library, which is the caller's own: a player's, or the host's."""

    def open_library(ruleset: AnyRuleset, kind: str) -> LibraryItems:
        return LibraryItems(service_of(request).database, ruleset, kind, owner_of(request))

    return open_library


def spooled_file(request: HttpRequest) -> IO[bytes]:
    """A file that lasts as long as the request, and leaves memory for the disk when it grows large."""
    return until_sent(request, tempfile.SpooledTemporaryFile(MAX_BODY_BYTES))


def token_of(request: HttpRequest) -> str | None:
    header = request.headers.get("authorization", "").strip()
    if not header:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise UnauthorisedError("Send a seat's token as 'Authorization: Bearer TOKEN'.")
    return token.strip()


def viewer(request: HttpRequest, game_id: str) -> str | None:
    """The seat whose token came with the request. None for a spectator."""
    return service_of(request).store.metadata(game_id).viewer(token_of(request))


async def one_at_a_time(request: HttpRequest, work: Callable[[], T]) -> T:
    """Do long work in a thread. Several such threads would leave the other routes little of the interpreter."""
    return await to_thread.run_sync(work, limiter=request.app.state.long_work)


def in_tool_thread(handler: Callable[P, T]) -> Callable[P, Awaitable[T]]:
    """Run a route that may take long in threads of its own. Those of `sync_to_thread` are few, and moves need them."""

    @wraps(handler)
    async def run(*arguments: P.args, **named: P.kwargs) -> T:
        return await asyncio.wrap_future(_TOOL_THREADS.submit(handler, *arguments, **named))

    return run


def ruleset_named(name: str) -> AnyRuleset:
    try:
        return get_ruleset(name)
    except InputError as error:
        raise NotFoundError(str(error)) from None


def attachment_headers(filename: str) -> dict[str, str]:
    plain = re.sub(r"[^\w.-]+", "-", filename, flags=re.ASCII)
    return {"content-disposition": f'attachment; filename="{plain}"'}


def attachment(download: Download) -> Response[bytes]:
    return Response(download.content, media_type=download.media_type, headers=attachment_headers(download.filename))
