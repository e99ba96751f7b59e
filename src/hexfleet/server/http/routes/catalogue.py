"""Routes about the games on offer: scenarios, rule values, manuals and each game's own tools."""

from typing import Any
from urllib.parse import quote

from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from hexfleet.bots.ladder import note_on
from hexfleet.bots.lookup import bot_factories
from hexfleet.editing.manual import ManualSection, manual
from hexfleet.engine.parts.pages import Download, Page
from hexfleet.engine.registry import rulesets
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.fleets.missions.catalogue import has_missions
from hexfleet.rules.values import Rule
from hexfleet.server.access import OPEN
from hexfleet.server.errors import NotFoundError
from hexfleet.server.http.guard import costly
from hexfleet.server.http.routes.common import HttpRequest, attachment, in_tool_thread, ruleset_named, service_of
from hexfleet.support.errors import unknown
from hexfleet.support.json_data import to_json_data
from hexfleet.support.notes import collected_notes


class ScenarioCard(Struct):
    id: str
    title: str
    summary: str
    seats: list[str]
    # The ruleset's options, each at this scenario's value.
    options: list[Rule]
    # The keys of the rule values that it sets.
    sets: list[str]


class RulesetCard(Struct):
    id: str
    title: str
    summary: str
    credit: str
    has_secrets: bool
    # From the weakest up, and what each is like. A user's own comes last, and has no note.
    bots: list[str]
    bot_notes: dict[str, str]
    pages: list[Page]
    scenarios: list[ScenarioCard]
    # Whether it has generated battles and tours.
    has_missions: bool
    # Whether rules can be invented for it.
    has_workshop: bool
    # Whether its scenarios are campaigns.
    is_campaign: bool


def _card(ruleset: AnyRuleset) -> RulesetCard:
    scenarios = [
        ScenarioCard(s.id, s.title, s.summary, list(s.seats), ruleset.options(s), s.rule_keys())
        for s in ruleset.scenarios.values()
    ]
    return RulesetCard(
        ruleset.id,
        ruleset.title,
        ruleset.summary,
        ruleset.credit,
        ruleset.has_secrets,
        bots := list(bot_factories(ruleset)),
        {name: note for name in bots if (note := note_on(ruleset, name))},
        list(ruleset.pages),
        scenarios,
        has_missions(ruleset),
        bool(ruleset.rules.invention_types) and ruleset.workshop() is not None,
        ruleset.is_campaign,
    )


@get("/rulesets", sync_to_thread=True)
def list_rulesets() -> list[RulesetCard]:
    """Every game, with its scenarios, bots and options."""
    return [_card(ruleset) for ruleset in rulesets()]


@get("/rulesets/{name:str}", sync_to_thread=True)
def get_ruleset_card(name: FromPath[str]) -> RulesetCard:
    """One game, with its scenarios, bots and options."""
    return _card(ruleset_named(name))


@get("/rulesets/{name:str}/rules", sync_to_thread=True)
def list_rules(name: FromPath[str]) -> list[Rule]:
    """Every rule value of a game, with its provenance."""
    return ruleset_named(name).rules.listing()


@get("/rulesets/{name:str}/manual", sync_to_thread=True)
def get_manual(name: FromPath[str]) -> list[ManualSection]:
    """A game's manual, with the default values."""
    ruleset = ruleset_named(name)
    return manual(ruleset, ruleset.rules)


@get("/games/{game_id:str}/manual", sync_to_thread=True)
def get_game_manual(request: HttpRequest, game_id: FromPath[str]) -> list[ManualSection]:
    """The manual, with the values in force in one game."""
    setting = service_of(request).store.setting(game_id)
    return manual(setting.ruleset, setting.rules, setting.scenario)


@post("/rulesets/{name:str}/tools/{tool:str}", status_code=200, opt=OPEN, guards=[costly])
@in_tool_thread
def post_tool(name: FromPath[str], tool: FromPath[str], data: JSONBody[dict[str, Any]]) -> Response[Any]:
    """Work for one of the game's own pages. It needs no game and changes nothing."""
    tools = ruleset_named(name).tools()
    if tool not in tools:
        raise NotFoundError(unknown("tool", tool, tools))
    with collected_notes() as notes:
        reply = tools[tool](data)
    response = (
        attachment(reply)
        if isinstance(reply, Download)
        else Response(to_json_data(reply), media_type="application/json")
    )
    if notes:
        response.set_header("hexfleet-note", quote(" ".join(notes)))
    return response


HANDLERS = [list_rulesets, get_ruleset_card, list_rules, get_manual, get_game_manual, post_tool]
