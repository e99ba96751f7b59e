"""Routes for users' scenarios: their cards, and the work behind the builder. None of them changes anything."""

from contextlib import nullcontext
from pathlib import PurePath
from typing import Annotated, Any

from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from hexfleet.editing import drafts
from hexfleet.editing.rule_index import with_labels
from hexfleet.engine.parts.builder import Draft
from hexfleet.engine.parts.pages import Download
from hexfleet.engine.registry import get_ruleset, rulesets
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.formats.documents import Document
from hexfleet.formats.faults import worded_for_forms
from hexfleet.formats.toml_writer import dumps
from hexfleet.rules.scenario import MAX_TITLE, Scenario
from hexfleet.rules.values import Rule
from hexfleet.server.access import OPEN
from hexfleet.server.errors import NotFoundError
from hexfleet.server.http.callers import in_club
from hexfleet.server.http.guard import costly
from hexfleet.server.http.routes.common import HttpRequest, attachment, in_tool_thread, library_of, service_of
from hexfleet.server.play.scenario_request import SAVED, saved_item, saved_scenario, scenario_named
from hexfleet.server.play.survivors import next_battle_draft
from hexfleet.server.storage.library import SCENARIO, LibraryItem
from hexfleet.support.errors import InputError, unknown
from hexfleet.support.json_data import to_json_data
from hexfleet.support.text import file_stem


class SavedScenarioCard(Struct):
    id: str
    ruleset: str
    title: str
    summary: str
    seats: list[str] = []
    # The ruleset's options, each at this scenario's value.
    options: list[Rule] = []
    # The name of the house rules that it carries.
    house_rules: str = ""
    # The keys of the rule values that it sets.
    sets: list[str] = []
    # Why a saved scenario cannot be read by this Hexfleet.
    problem: str = ""


class DraftSource(Struct, forbid_unknown_fields=True):
    """One of: a scenario's id, the text of a scenario file, a finished game's id, or the ruleset for an empty draft."""

    scenario: str = ""
    text: str | None = None
    filename: Annotated[str, Meta(max_length=300)] = "The file"
    survivors: str = ""
    ruleset: str = ""


class OpenedDraft(Struct):
    draft: Draft
    # Whether the ruleset has a `client/builder.js`.
    has_board: bool
    # The library item that it came from, if any.
    item: str = ""
    revision: int = 0


class DraftToolRequest(Struct, forbid_unknown_fields=True):
    draft: Draft
    arguments: dict[str, Any] = {}


def _card(scenario: Scenario) -> SavedScenarioCard:
    options = get_ruleset(scenario.ruleset).options(scenario)
    house = (carried.name or "House rules") if (carried := scenario.carried_rules()) else ""
    heading = (scenario.id, scenario.ruleset, scenario.title, scenario.summary)
    return SavedScenarioCard(*heading, list(scenario.seats), options, house, scenario.rule_keys())


def _saved_card(ruleset: AnyRuleset, item: LibraryItem) -> SavedScenarioCard:
    try:
        return _card(saved_scenario(item))
    except InputError as error:
        return SavedScenarioCard(f"{ruleset.id}/{SAVED}/{item.id}", ruleset.id, item.name, "", problem=str(error))


@get("/scenarios", guards=[costly])
@in_tool_thread
def list_saved_scenarios(request: HttpRequest) -> list[SavedScenarioCard]:
    """The scenarios in the library, of every game."""
    library = library_of(request)
    return [_saved_card(game, item) for game in rulesets() for item in library(game, SCENARIO).items()]


@get("/scenarios/{name:str}/{rest:path}", sync_to_thread=True)
def get_scenario_card(request: HttpRequest, name: FromPath[str], rest: FromPath[str]) -> SavedScenarioCard:
    """One scenario by its id, shipped or saved."""
    try:
        return _card(scenario_named(library_of(request), f"{name}/{rest.strip('/')}"))
    except InputError as error:
        raise NotFoundError(str(error)) from None


@get("/games/{game_id:str}/victory", sync_to_thread=True, guards=[costly])
def get_victory(request: HttpRequest, game_id: FromPath[str]) -> list[str]:
    """How one game is won, in sentences."""
    setting = service_of(request).store.setting(game_id)
    return drafts.victory(setting.scenario, setting.rules)


@post("/builder/open", status_code=200, opt=OPEN, guards=[costly])
@in_tool_thread
def open_draft(request: HttpRequest, data: JSONBody[DraftSource]) -> OpenedDraft:
    """A scenario file's data as JSON, with its ships, map and house rules inside it."""
    item = saved_item(library_of(request), data.scenario)
    if item:
        draft = item.body | ({"title": item.name} if len(item.name) <= MAX_TITLE else {})
    elif data.text is not None:
        draft = drafts.from_file(Document(data.text, data.filename), PurePath(data.filename).stem[:120] or "Scenario")
    elif data.survivors:
        draft = next_battle_draft(service_of(request).store.load_whole_if_over(data.survivors).game)
    elif data.scenario:
        draft = drafts.from_shipped(data.scenario)
    else:
        draft = drafts.blank(get_ruleset(data.ruleset))
    has_board = (drafts.ruleset_of(draft).folder / "client" / "builder.js").is_file()
    return (
        OpenedDraft(draft, has_board, item.id, item.revision)
        if item and not item.borrowed
        else OpenedDraft(draft, has_board)
    )


@post("/builder/review", status_code=200, opt=OPEN, guards=[costly])
@in_tool_thread
def review_draft(data: JSONBody[DraftToolRequest]) -> drafts.DraftReview:
    """What keeps a draft from being played, advice on it, and the options that apply to it."""
    return drafts.review(data.draft)


@post("/builder/export", status_code=200, opt=OPEN, guards=[costly])
@in_tool_thread
def export_draft(data: JSONBody[DraftToolRequest]) -> Response[bytes]:
    """The draft as one scenario file."""
    whole = drafts.ready_to_save(data.draft)
    stem = file_stem(whole["title"], "scenario")
    return attachment(Download(f"{stem}.toml", "application/toml", dumps(whole).encode()))


@post("/builder/tasks/{task:str}", status_code=200, opt=OPEN, guards=[costly])
@in_tool_thread
def post_builder_task(request: HttpRequest, task: FromPath[str], data: JSONBody[DraftToolRequest]) -> Response[Any]:
    """Work for one game's part of the builder, such as listing fleets or generating a map."""
    ruleset = drafts.ruleset_of(data.draft)
    tasks = ruleset.builder().tasks()
    if task not in tasks:
        raise NotFoundError(unknown("task", task, tasks))
    try:
        rules = drafts.rules_of(data.draft)
    except InputError:
        # The review reports a bad value. It must not stop the rest of the work.
        rules = ruleset.rules

    def saved(kind: str) -> dict[str, Any]:
        # A visitor may build from the stock ships, and is offered nobody's own.
        return {item.id: item.body for item in library_of(request)(ruleset, kind).items()} if in_club(request) else {}

    try:
        # A file's faults are told by its own keys.
        with nullcontext() if "text" in data.arguments else worded_for_forms():
            return Response(to_json_data(tasks[task](data.arguments, rules, saved)), media_type="application/json")
    except InputError as error:
        raise InputError(with_labels(ruleset, str(error))) from None


HANDLERS = [
    list_saved_scenarios,
    get_scenario_card,
    get_victory,
    open_draft,
    review_draft,
    export_draft,
    post_builder_task,
]
