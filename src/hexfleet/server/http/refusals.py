"""How each error becomes a reply."""

import logging
from typing import Any

from litestar import Response
from litestar.exceptions import HTTPException, MethodNotAllowedException, NotFoundException
from sqlalchemy.exc import DataError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from hexfleet.games.record import MAX_RECORD_BYTES
from hexfleet.server.errors import (
    BusyError,
    ConflictError,
    HostKeyError,
    NotFoundError,
    PlayerTokenError,
    UnauthorisedError,
    UnavailableError,
)
from hexfleet.server.http.bodies import request_faults
from hexfleet.server.http.limits import MAX_BODY_BYTES, MAX_QUERY_BYTES
from hexfleet.server.http.routes.client import missing_page
from hexfleet.server.http.routes.common import HttpRequest
from hexfleet.server.storage.database import DAMAGE_CURE, is_damage
from hexfleet.support.errors import HexfleetError, IllegalActionError, StaleDecisionError, shorten

log = logging.getLogger("hexfleet.server")

_STATUS = {
    UnauthorisedError: 401,
    NotFoundError: 404,
    StaleDecisionError: 409,
    ConflictError: 409,
    BusyError: 429,
    UnavailableError: 503,
}
# As SQLite and PostgreSQL name it.
_DISK_FULL = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100")
_TOO_LARGE = (
    f"The limit is {MAX_BODY_BYTES // 10**6} MB for a request, {MAX_RECORD_BYTES // 10**6} MB for a record and "
    f"{MAX_QUERY_BYTES // 1000} kB for a query or a message."
)


def _refusal(status: int, detail: str, **more: str) -> Response[dict[str, Any]]:
    headers = {"retry-after": "1"} if status in (429, 503) else {}
    return Response({"detail": detail, **more}, status_code=status, headers=headers)


def reply(request: HttpRequest, error: Exception) -> Response[Any]:
    if isinstance(error, NotFoundException) and request.url.path.split("/")[1:2] != ["api"]:
        return missing_page()
    if isinstance(error, HostKeyError):
        return _refusal(401, str(error), needs="host-key")
    if isinstance(error, PlayerTokenError):
        return _refusal(401, str(error), needs="player")
    if isinstance(error, IllegalActionError) and error.rule:
        return _refusal(422, str(error), rule=error.rule)
    if isinstance(error, HexfleetError):
        return _refusal(next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 422), str(error))
    if isinstance(error, HTTPException) and error.status_code < 500:
        if isinstance(error.extra, list):
            return _refusal(error.status_code, request_faults(request, error.extra))
        if isinstance(error, NotFoundException):
            return _refusal(404, f"Nothing has the address {shorten(request.url.path, 120)}.")
        if isinstance(error, MethodNotAllowedException):
            return _refusal(405, f"{shorten(request.url.path, 120)} does not take a {request.method} request.")
        return _refusal(error.status_code, _TOO_LARGE if error.status_code == 413 else error.detail)
    if isinstance(error, RecursionError):
        return _refusal(400, "The request is nested too deeply.")
    if isinstance(error, DataError):
        return _refusal(422, "The request holds a character that the encoding of this server's database lacks.")
    if is_damage(getattr(error, "orig", None)):
        log.error("The database is damaged (%s). %s", getattr(error, "orig", None), DAMAGE_CURE)
        return _refusal(503, "The server's database is damaged. Its host can restore a backup: the log says how.")
    if isinstance(error, OperationalError | PoolTimeoutError):
        cause = getattr(error, "orig", error)
        log.error("%s %s failed in the database: %s", request.method, request.url.path, cause)
        if (getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)) in _DISK_FULL:
            return _refusal(507, "The server's disk is full or failing, so this was not saved. Nothing else is lost.")
        return _refusal(503, "The server cannot use its database just now. Try again: nothing saved is lost.")
    log.error("%s %s failed", request.method, request.url.path, exc_info=error)
    return _refusal(500, "The server failed. Its log has the cause.")
