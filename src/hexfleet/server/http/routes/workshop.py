"""Routes for the rule workshop. They store nothing: an invention is saved as a part of a set of house rules."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from hexfleet.editing import workshop
from hexfleet.editing.house_rules import write_set
from hexfleet.editing.inventions import DescribedInvention, describe_all, inventions_of_game
from hexfleet.editing.workshop import InventionDraft, InventionReview, Menus
from hexfleet.engine.parts.pages import Download
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.server.access import OPEN
from hexfleet.server.errors import NotFoundError
from hexfleet.server.http.guard import costly
from hexfleet.server.http.routes.common import HttpRequest, attachment, in_tool_thread, ruleset_named, service_of
from hexfleet.support.errors import shorten
from hexfleet.support.json_data import to_json_data

HERE = "/rulesets/{name:str}/workshop"
TOOL: dict[str, Any] = {"status_code": 200, "opt": OPEN, "guards": [costly]}


class PricedDraft(InventionDraft, kw_only=True, forbid_unknown_fields=True):
    # What pricing it found, in words.
    price: Annotated[str, Meta(max_length=2000)] = ""


class Post(Struct, forbid_unknown_fields=True):
    text: str
    filename: str = "The text"


class SetValues(Struct, forbid_unknown_fields=True):
    rules: dict[str, Any]


def _with_workshop(name: str) -> AnyRuleset:
    if (ruleset := ruleset_named(name)).workshop() is None:
        raise NotFoundError(f"{ruleset.title} has no rule workshop.")
    return ruleset


@cache
def _menus(ruleset: AnyRuleset) -> Menus:
    return workshop.menus(ruleset)


@get(HERE, sync_to_thread=True)
def get_workshop(name: FromPath[str]) -> dict[str, Any]:
    """A game's kinds of invention, each with its form, and its printed rules as starting points."""
    menus: dict[str, Any] = to_json_data(_menus(_with_workshop(name)))
    return menus


@post(HERE + "/review", **TOOL)
@in_tool_thread
def review_invention(name: FromPath[str], data: JSONBody[InventionDraft]) -> InventionReview:
    """A definition's faults by field or, if it has none, its rule in words and its exact curves."""
    return workshop.review(_with_workshop(name), data)


@post(HERE + "/describe", **TOOL)
@in_tool_thread
def describe_inventions(name: FromPath[str], data: JSONBody[SetValues]) -> list[DescribedInvention]:
    """The inventions among a set's values, in words."""
    ruleset = _with_workshop(name)
    return describe_all(ruleset, ruleset.rules.override(data.rules))


@post(HERE + "/trial", **TOOL)
@in_tool_thread
def make_trial(name: FromPath[str], data: JSONBody[InventionDraft]) -> dict[str, Any]:
    """A scenario whose first seat has the invention, and its seats. `POST /games` takes the scenario."""
    scenario, seats = workshop.trial(_with_workshop(name), data)
    return {"scenario": scenario, "seats": seats}


@post(HERE + "/post", **TOOL)
@in_tool_thread
def write_forum_post(name: FromPath[str], data: JSONBody[PricedDraft]) -> Post:
    """An invention as text for a forum."""
    return Post(workshop.forum_post(_with_workshop(name), data, data.price))


@post(HERE + "/export", **TOOL)
@in_tool_thread
def export_invention(name: FromPath[str], data: JSONBody[InventionDraft]) -> Response[bytes]:
    """An invention as a house-rules file."""
    chosen = workshop.own_file(ruleset := _with_workshop(name), data)
    filename = f"{ruleset.id}-{chosen.name.lower()}.toml"
    return attachment(Download(filename, "application/toml", write_set(ruleset, chosen).encode()))


@post(HERE + "/import", **TOOL)
@in_tool_thread
def import_inventions(name: FromPath[str], data: JSONBody[Post]) -> list[DescribedInvention]:
    """Read the inventions in a forum post or a house-rules file. Nothing is saved."""
    return workshop.read_post(_with_workshop(name), data.text, shorten(data.filename, 120))


@get("/games/{game_id:str}/inventions", sync_to_thread=True)
def list_game_inventions(request: HttpRequest, game_id: FromPath[str]) -> Sequence[DescribedInvention]:
    """The invented rules that are frozen into one game."""
    setting = service_of(request).store.setting(game_id)
    return inventions_of_game(setting.scenario, setting.rules)


HANDLERS = [
    get_workshop,
    review_invention,
    describe_inventions,
    make_trial,
    write_forum_post,
    export_invention,
    import_inventions,
    list_game_inventions,
]
