"""What the routes share: the referee, the caller's seat, and replies."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, ParamSpec, TypeVar

from anyio import to_thread
from litestar import Request, Response
from msgspec import Meta, Struct

from hexfleet.core.errors import InputError
from hexfleet.core.registry import get_ruleset
from hexfleet.core.ruleset import AnyRuleset, Download
from hexfleet.server.errors import NotFoundError, UnauthorisedError
from hexfleet.server.referee import Referee

Call = Request[Any, Any, Any]
T = TypeVar("T")
P = ParamSpec("P")

_TOOL_THREADS = ThreadPoolExecutor(2, "tools")


class Repeatable(Struct, kw_only=True, forbid_unknown_fields=True):
    # Random, such as a UUID. A request that is sent again with the same one is done once.
    request_id: Annotated[str, Meta(min_length=16, max_length=100)] | None = None


def referee_of(request: Call) -> Referee:
    referee: Referee = request.app.state.referee
    return referee


def data_folder(request: Call, name: str) -> Path:
    """A folder beside the database for one kind of file. Backups include it."""
    folder = referee_of(request).folder / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def token_of(request: Call) -> str | None:
    header = request.headers.get("authorization", "").strip()
    if not header:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise UnauthorisedError("Send a seat's token as 'Authorization: Bearer TOKEN'.")
    return token.strip()


def viewer(request: Call, game_id: str) -> str | None:
    """The seat whose token came with the request. None for a spectator."""
    return referee_of(request).store.papers(game_id).viewer(token_of(request))


async def one_at_a_time(request: Call, work: Callable[[], T]) -> T:
    """Do long work in a thread. Several such threads would leave the other routes little of the interpreter."""
    return await to_thread.run_sync(work, limiter=request.app.state.long_work)


def aside(handler: Callable[P, T]) -> Callable[P, Awaitable[T]]:
    """For a route whose work its caller can make long. `sync_to_thread` has a few threads, which the games need."""

    @wraps(handler)
    async def run(*arguments: P.args, **named: P.kwargs) -> T:
        return await asyncio.wrap_future(_TOOL_THREADS.submit(handler, *arguments, **named))

    return run


def ruleset_named(name: str) -> AnyRuleset:
    try:
        return get_ruleset(name)
    except InputError as error:
        raise NotFoundError(str(error)) from None


def attachment(download: Download) -> Response[bytes]:
    filename = re.sub(r"[^\w.-]+", "-", download.filename, flags=re.ASCII)
    headers = {"content-disposition": f'attachment; filename="{filename}"'}
    return Response(download.content, media_type=download.media_type, headers=headers)
