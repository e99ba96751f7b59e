"""Routes of the balance lab. They serve its page: programs use the command, or the API in docs/python.md."""

from typing import Annotated, Any

from litestar import Response, delete, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct
from msgspec.structs import asdict

from hexfleet.engine.parts.pages import Download
from hexfleet.engine.registry import get_ruleset
from hexfleet.games.record import digest
from hexfleet.lab.plan.head_starts import variables
from hexfleet.lab.plan.matchups import matchup
from hexfleet.lab.plan.plans import make_plan, price_refusal
from hexfleet.lab.plan.titles import with_title
from hexfleet.rules.values import Rule
from hexfleet.server.access import CLUB, OPEN
from hexfleet.server.http.callers import owner_of
from hexfleet.server.http.guard import costly
from hexfleet.server.http.routes.common import (
    HttpRequest,
    attachment,
    in_tool_thread,
    library_of,
    service_of,
)
from hexfleet.server.jobs.lab_runs import LabRun, LabRuns
from hexfleet.server.play.scenario_request import FleetChoice, resolve
from hexfleet.server.storage.receipts import RequestId

_MEDIA_TYPES = {"html": "text/html", "csv": "text/csv", "json": "application/json"}


class NewRun(FleetChoice, kw_only=True, forbid_unknown_fields=True):
    # A list rotates through the seats. An object of seat to bot stays put.
    bots: Annotated[list[str], Meta(max_length=20)] | dict[str, str] = []
    seed: int | None = None
    games: int | None = None
    precision: float | None = None
    # Rule key -> its values, as a list or as they are typed.
    sweep: dict[str, list[Any] | str] | None = None
    solve: str | None = None
    between: list[Any] | str | None = None
    even: Annotated[list[str], Meta(max_length=20)] = []
    request_id: RequestId | None = None


class PriceRule(Rule, frozen=True):
    # Why a run cannot vary it, and what to do instead.
    refusal: str = ""


class Resumption(Struct, forbid_unknown_fields=True):
    # A new number of games for each point.
    games: int | None = None


def _runs(request: HttpRequest, run_id: str) -> LabRuns:
    """The only way from a route to a run, which is its owner's alone."""
    (runs := service_of(request).lab_runs).check_owner(run_id, owner_of(request))
    return runs


@post("/lab/keys", status_code=200, opt=OPEN, guards=[costly])
@in_tool_thread
def list_lab_keys(request: HttpRequest, data: JSONBody[FleetChoice]) -> list[Rule]:
    """The rules and head starts that a run may vary, each at its value in force. A price has a `refusal`."""
    _, scenario, _, rules = resolve(library_of(request), data)
    ruleset = get_ruleset(scenario.ruleset)
    return [
        PriceRule(**asdict(rule), refusal=why) if (why := price_refusal(ruleset, rule.key)) else rule
        for rule in variables(scenario, rules).listing()
        if ruleset.applies(scenario, rule.key)
    ]


@post("/lab/runs", opt=CLUB, sync_to_thread=True)
def create_lab_run(request: HttpRequest, data: JSONBody[NewRun]) -> LabRun:
    """Start a run, once for each `request_id`. Bad input is refused before any game is played."""
    base, scenario, sets, in_force = resolve(library_of(request), data)
    rules = in_force.house_rules()
    plan = make_plan(
        matchup(scenario, bots=data.bots or "captain", rules=rules),
        seed=data.seed,
        games=data.games,
        precision=data.precision,
        sweep=data.sweep,
        solve=data.solve,
        between=data.between,
        even=data.even,
    )
    owner = owner_of(request)
    run_id = data.request_id and digest(owner, data)[:16]
    return service_of(request).lab_runs.start(with_title(plan, base, sets), run_id, owner)


@get("/lab/runs", sync_to_thread=True)
def list_lab_runs(request: HttpRequest) -> list[LabRun]:
    """Each of the caller's runs, the newest first."""
    return service_of(request).lab_runs.listing(owner_of(request))


@get("/lab/runs/{run_id:str}", sync_to_thread=True)
def get_lab_run(request: HttpRequest, run_id: FromPath[str]) -> LabRun:
    """A run's progress, and its win rates so far."""
    return _runs(request, run_id).get(run_id)


@post("/lab/runs/{run_id:str}/stop", opt=CLUB, status_code=200, sync_to_thread=True)
def stop_lab_run(request: HttpRequest, run_id: FromPath[str]) -> LabRun:
    """Stop a run, which then reports on the games that it has."""
    return _runs(request, run_id).stop(run_id)


@post("/lab/runs/{run_id:str}/resume", opt=CLUB, status_code=200, sync_to_thread=True)
def resume_lab_run(request: HttpRequest, run_id: FromPath[str], data: JSONBody[Resumption]) -> LabRun:
    """Go on from the games that a run has."""
    return _runs(request, run_id).resume(run_id, data.games, owner_of(request))


@delete("/lab/runs/{run_id:str}", opt=CLUB, sync_to_thread=True)
def delete_lab_run(request: HttpRequest, run_id: FromPath[str]) -> None:
    """End a run, and remove its files."""
    _runs(request, run_id).delete(run_id)


@get("/lab/runs/{run_id:str}/files/{name:str}", sync_to_thread=True)
def get_lab_file(request: HttpRequest, run_id: FromPath[str], name: FromPath[str]) -> Response[bytes]:
    """report.html, points.csv, games.csv, results.json, findings.json, or a record that the findings name."""
    content = _runs(request, run_id).file(run_id, name)
    scenario = _runs(request, run_id).get(run_id).heading.scenario
    filename = name if "-" in name else f"{scenario}-{name}"
    return attachment(Download(filename, _MEDIA_TYPES[name.rpartition(".")[2]], content))


HANDLERS = [
    list_lab_keys,
    create_lab_run,
    list_lab_runs,
    get_lab_run,
    stop_lab_run,
    resume_lab_run,
    delete_lab_run,
    get_lab_file,
]
