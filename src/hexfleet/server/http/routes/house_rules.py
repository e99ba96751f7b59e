"""Routes for the house-rules page. The saved sets themselves are library items of the kind `house-rules`."""

from contextlib import suppress
from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from hexfleet.editing.house_rules import (
    HouseRulesFile,
    HouseRulesReview,
    checked_set,
    read_set,
    review,
    unfit_scenarios,
    write_set,
)
from hexfleet.editing.rule_index import RuleDifference, RuleIndex, differences, rule_index
from hexfleet.engine.parts.pages import Download
from hexfleet.formats.documents import Document
from hexfleet.server.access import OPEN
from hexfleet.server.http.callers import in_club
from hexfleet.server.http.guard import costly
from hexfleet.server.http.routes.common import (
    HttpRequest,
    attachment,
    in_tool_thread,
    library_of,
    ruleset_named,
    service_of,
)
from hexfleet.server.play.scenario_request import saved_scenario
from hexfleet.server.storage.library import SCENARIO
from hexfleet.support.errors import InputError, shorten

HERE = "/rulesets/{name:str}/house-rules"


class RuleValues(Struct, forbid_unknown_fields=True):
    rules: dict[str, Any]


class UploadedRules(Struct, forbid_unknown_fields=True):
    text: str
    filename: str = "The house-rules file"


@get(HERE, sync_to_thread=True)
def get_rule_index(name: FromPath[str]) -> RuleIndex:
    """A game's rule values in groups and tables, with labels."""
    return rule_index(ruleset_named(name))


@post(HERE + "/check", status_code=200, opt=OPEN, guards=[costly])
@in_tool_thread
def check_house_rules(name: FromPath[str], data: JSONBody[RuleValues]) -> HouseRulesReview:
    """Check values, and report every fault."""
    return review(ruleset_named(name), data.rules)


@post(HERE + "/unfit", status_code=200, opt=OPEN, guards=[costly])
@in_tool_thread
def list_unfit_scenarios(request: HttpRequest, name: FromPath[str], data: JSONBody[RuleValues]) -> dict[str, str]:
    """The scenarios that cannot be played under these values, each with the reason: shipped by title, saved by id."""
    ruleset, saved = ruleset_named(name), []
    for item in library_of(request)(ruleset, SCENARIO).items() if in_club(request) else ():
        # Its card says why one cannot be read.
        with suppress(InputError):
            saved.append(saved_scenario(item))
    return unfit_scenarios(ruleset, data.rules, saved)


@post(HERE + "/import", status_code=200, opt=OPEN, guards=[costly])
@in_tool_thread
def import_house_rules(name: FromPath[str], data: JSONBody[UploadedRules]) -> HouseRulesFile:
    """Read a house-rules file. Nothing is saved."""
    return read_set(ruleset_named(name), Document(data.text, shorten(data.filename, 120)))


@post(HERE + "/export", status_code=200, opt=OPEN, guards=[costly])
@in_tool_thread
def export_house_rules(name: FromPath[str], data: JSONBody[dict[str, Any]]) -> Response[bytes]:
    """A set as a house-rules file."""
    ruleset = ruleset_named(name)
    chosen = checked_set(ruleset, data)
    filename = f"{ruleset.id}-{chosen.name.lower() or 'house-rules'}.toml"
    return attachment(Download(filename, "application/toml", write_set(ruleset, chosen).encode()))


@get("/games/{game_id:str}/rules", sync_to_thread=True)
def list_differences(request: HttpRequest, game_id: FromPath[str]) -> list[RuleDifference]:
    """How one game's rule values differ from the defaults."""
    setting = service_of(request).store.setting(game_id)
    return differences(setting.ruleset, setting.rules, setting.header.revision)


HANDLERS = [
    get_rule_index,
    check_house_rules,
    list_unfit_scenarios,
    import_house_rules,
    export_house_rules,
    list_differences,
]
