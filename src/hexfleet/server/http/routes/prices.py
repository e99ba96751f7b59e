"""Routes that price a rule or a ship. They serve the panel: docs/pricing.md gives the command for programs."""

from typing import Annotated, Any

from litestar import get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from hexfleet.fleets.pricing.trials import PriceSubject
from hexfleet.formats.documents import Document
from hexfleet.lab.pricing.job import PriceRun
from hexfleet.lab.pricing.question import make_question, priced_game
from hexfleet.rules.house_rule_files import read_house_rules
from hexfleet.server.access import CLUB
from hexfleet.server.http.callers import owner_of
from hexfleet.server.http.guard import costly
from hexfleet.server.http.routes.common import HttpRequest, in_tool_thread, service_of

_Word = Annotated[str, Meta(max_length=120)]


class NewPrice(Struct, kw_only=True, forbid_unknown_fields=True):
    ruleset: _Word
    # "ship", or a kind of invention.
    kind: _Word
    name: _Word = ""
    # A design as the shipyard holds it. Left out, `name` is a stock ship.
    ship: dict[str, Any] | None = None
    rules: dict[str, Any] = {}
    # The text of a house-rules file, laid over `rules`.
    house_rules: str = ""
    setting: _Word = ""
    seed: int = 1
    # 2 halves the usual interval, and may take four times as long.
    closeness: Annotated[float, Meta(ge=0.5, le=2)] = 1
    battles: int | None = None


@post("/prices", opt=CLUB, guards=[costly])
@in_tool_thread
def create_price(request: HttpRequest, data: JSONBody[NewPrice]) -> PriceRun:
    """Start to price something. The same question gets the same run, and one that was stopped starts again."""
    game = priced_game(data.ruleset)
    rules = game.rules.override(data.rules)
    if data.house_rules:
        rules = rules.override(read_house_rules(Document(data.house_rules, "The house-rules file"), game.id, rules))
    subject = PriceSubject(kind=data.kind, name=data.name, ship=data.ship, setting=data.setting)
    question = make_question(game, subject, rules, seed=data.seed, closeness=data.closeness, battles=data.battles)
    return service_of(request).price_runs.start(question, owner_of(request))


@get("/prices/{run_id:str}", opt=CLUB, sync_to_thread=True)
def get_price(request: HttpRequest, run_id: FromPath[str]) -> PriceRun:
    """A run's progress, and its price so far."""
    return service_of(request).price_runs.get(run_id, owner_of(request))


@post("/prices/{run_id:str}/stop", opt=CLUB, status_code=200, sync_to_thread=True)
def stop_price(request: HttpRequest, run_id: FromPath[str]) -> PriceRun:
    """Stop a run, which keeps the estimate that it has."""
    return service_of(request).price_runs.stop(run_id, owner_of(request))


HANDLERS = [create_price, get_price, stop_price]
