"""What the routes share: the referee, the caller's seat, and replies."""

import re
from pathlib import Path
from typing import Any

from litestar import Request, Response

from hexfleet.core.errors import InputError
from hexfleet.core.registry import get_ruleset
from hexfleet.core.ruleset import AnyRuleset, Download
from hexfleet.server.errors import NotFoundError, UnauthorisedError
from hexfleet.server.referee import Referee

Call = Request[Any, Any, Any]


def referee_of(request: Call) -> Referee:
    referee: Referee = request.app.state.referee
    return referee


def data_folder(request: Call, name: str) -> Path:
    """A folder beside the database for one kind of file. Backups include it."""
    folder = referee_of(request).folder / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def viewer(request: Call, game_id: str) -> str | None:
    """The seat whose token came with the request. None for a spectator."""
    header = request.headers.get("authorization", "").strip()
    if not header:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise UnauthorisedError("Send a seat's token as 'Authorization: Bearer TOKEN'.")
    return referee_of(request).store.seat(game_id, token.strip())


def seated(request: Call, game_id: str) -> str:
    seat = viewer(request, game_id)
    if seat is None:
        referee_of(request).store.setting(game_id)
        raise UnauthorisedError("A spectator cannot do this. Send a seat's token as 'Authorization: Bearer TOKEN'.")
    return seat


def ruleset_named(name: str) -> AnyRuleset:
    try:
        return get_ruleset(name)
    except InputError as error:
        raise NotFoundError(str(error)) from None


def attachment(download: Download) -> Response[bytes]:
    filename = re.sub(r"[^\w.-]+", "-", download.filename, flags=re.ASCII)
    headers = {"content-disposition": f'attachment; filename="{filename}"'}
    return Response(download.content, media_type=download.media_type, headers=headers)
