"""The web application."""

import pkgutil
from importlib import import_module
from importlib.metadata import version
from typing import Any

from anyio import CapacityLimiter
from litestar import Litestar, Router
from litestar.datastructures import State
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme
from litestar.types import ASGIApp, ControllerRouterHandler

from hexfleet.server.access import HEADER, PLAYER_HEADER, Access
from hexfleet.server.contests.director import Director
from hexfleet.server.http import routes
from hexfleet.server.http.bodies import JSONRequest
from hexfleet.server.http.callers import caller_guard
from hexfleet.server.http.guard import guarded
from hexfleet.server.http.limits import (
    ATTEMPTS_A_MINUTE,
    MAX_BODY_BYTES,
    TEST_NOTICES_AN_HOUR,
    ConcurrencyLimiter,
    RateLimit,
)
from hexfleet.server.http.refusals import reply
from hexfleet.server.http.routes import client
from hexfleet.server.jobs.queues import ATTEMPTS, QUESTIONS
from hexfleet.server.play.game_service import GameService


def _api_handlers() -> list[ControllerRouterHandler]:
    modules = [import_module(f"{routes.__name__}.{found.name}") for found in pkgutil.iter_modules(routes.__path__)]
    return [handler for module in modules for handler in getattr(module, "HANDLERS", ())]


def create_app(service: GameService, access: Access) -> ASGIApp:
    api = Router("/api/v1", route_handlers=_api_handlers(), guards=[caller_guard])
    schemes: dict[str, Any] = {
        "seat": SecurityScheme(type="http", scheme="bearer"),
        "host": SecurityScheme(type="apiKey", name=HEADER, security_scheme_in="header"),
        "player": SecurityScheme(type="apiKey", name=PLAYER_HEADER, security_scheme_in="header"),
    }
    openapi = OpenAPIConfig(
        title="Hexfleet",
        version=version("hexfleet"),
        # Litestar answers in HTML for whatever it lacks under this path, so the path is the file itself.
        path="/api/v1/openapi.json",
        render_plugins=[JsonRenderPlugin(path="/")],
        use_handler_docstrings=True,
        components=Components(security_schemes=schemes),
        security=[{"seat": []}, {"host": []}, {"player": []}, {}],
    )
    # Work that waits or takes long has threads of its own, so that it never uses up those of the moves.
    threads = {"questions": QUESTIONS.size, "attempts": ATTEMPTS.size, "long_work": 1, "webhook_tests": 4}
    limiters = {name: CapacityLimiter(size) for name, size in threads.items()}
    counts = {"concurrency": ConcurrencyLimiter(), "test_notices": RateLimit(TEST_NOTICES_AN_HOUR / 3600, 3600)}
    counts["attempt_rate"] = RateLimit(ATTEMPTS_A_MINUTE / 60, 60)
    director = Director(service)
    app = Litestar(
        [api, *client.handlers()],
        state=State({"service": service, "access": access, "director": director, **counts, **limiters}),
        openapi_config=openapi,
        request_class=JSONRequest,
        exception_handlers={Exception: reply},
        request_max_body_size=MAX_BODY_BYTES,
        logging_config=None,
        on_startup=[lambda: service.start(), lambda: director.start()],
        on_shutdown=[lambda: director.close(), lambda: service.close()],
    )
    return guarded(app, access)
