"""The web application: its routes, and how each error becomes a reply."""

import logging
import pkgutil
from importlib import import_module
from importlib.metadata import version
from typing import Any

from litestar import Litestar, Response, Router
from litestar.datastructures import State
from litestar.exceptions import HTTPException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme
from litestar.types import ASGIApp

from hexfleet.core.errors import HexfleetError, IllegalActionError, StaleDecisionError
from hexfleet.core.record import MAX_RECORD_BYTES
from hexfleet.server import routes
from hexfleet.server.access import Access, host_guard
from hexfleet.server.errors import BusyError, ConflictError, HostKeyError, NotFoundError, UnauthorisedError
from hexfleet.server.guard import guarded
from hexfleet.server.referee import Referee
from hexfleet.server.routes import client
from hexfleet.server.routes.common import Call

log = logging.getLogger("hexfleet.server")

MAX_BODY_BYTES = 4_000_000
_STATUS = {UnauthorisedError: 401, NotFoundError: 404, StaleDecisionError: 409, ConflictError: 409, BusyError: 429}


def _reply(request: Call, error: Exception) -> Response[dict[str, Any]]:
    if isinstance(error, HexfleetError):
        rule = {"rule": error.rule} if isinstance(error, IllegalActionError) and error.rule else {}
        needs = {"needs": "host-key"} if isinstance(error, HostKeyError) else {}
        status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 422)
        return Response({"detail": str(error), **rule, **needs}, status_code=status)
    if isinstance(error, HTTPException) and error.status_code < 500:
        detail = error.detail
        if isinstance(error.extra, list):
            detail = " ".join(f"{fault.get('key', 'body')}: {fault.get('message')}." for fault in error.extra)
        elif error.status_code == 413:
            detail = (
                f"The limit is {MAX_BODY_BYTES // 10**6} MB for a request, {MAX_RECORD_BYTES // 10**6} for a record."
            )
        return Response({"detail": detail}, status_code=error.status_code)
    log.error("%s %s failed", request.method, request.url.path, exc_info=error)
    return Response({"detail": "The server failed. Its log has the cause."}, status_code=500)


def _from_routes(name: str) -> list[Any]:
    """The lists called `name` in the modules of `routes`, joined."""
    modules = [import_module(f"{routes.__name__}.{found.name}") for found in pkgutil.iter_modules(routes.__path__)]
    return [item for module in modules for item in getattr(module, name, ())]


def create_app(referee: Referee, access: Access) -> ASGIApp:
    api = Router("/api/v1", route_handlers=_from_routes("HANDLERS"), guards=[host_guard])
    openapi = OpenAPIConfig(
        title="Hexfleet",
        version=version("hexfleet"),
        path="/api/v1",
        render_plugins=[JsonRenderPlugin()],
        use_handler_docstrings=True,
        components=Components(security_schemes={"seat": SecurityScheme(type="http", scheme="bearer")}),
        security=[{"seat": []}, {}],
    )
    app = Litestar(
        [api, *client.handlers()],
        state=State({"referee": referee, "access": access}),
        openapi_config=openapi,
        exception_handlers={Exception: _reply},
        request_max_body_size=MAX_BODY_BYTES,
        logging_config=None,
        on_startup=[lambda: referee.resume(), *_from_routes("ON_STARTUP")],
        on_shutdown=[*_from_routes("ON_SHUTDOWN"), lambda: referee.close()],
    )
    return guarded(app, access.loopback)
