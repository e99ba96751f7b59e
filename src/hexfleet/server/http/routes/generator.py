"""Routes of the battle generator."""

from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from hexfleet.editing.drafts import to_draft
from hexfleet.engine.parts.builder import Draft
from hexfleet.fleets.missions.briefing import MissionBriefing, briefing
from hexfleet.fleets.missions.catalogue import catalogue_of
from hexfleet.fleets.missions.generator import generate_battle, size_limits
from hexfleet.fleets.tour.values import tour_values
from hexfleet.fleets.tour.view import DesignView, design_view, rules_in_words
from hexfleet.server.access import OPEN
from hexfleet.server.errors import NotFoundError
from hexfleet.server.http.guard import costly
from hexfleet.server.http.routes.common import in_tool_thread
from hexfleet.support.errors import InputError


class NavyCard(Struct):
    id: str
    title: str
    about: str
    designs: list[DesignView]


class MissionsCard(Struct, kw_only=True):
    # The usual sizes by name, and the points of the cheapest fleet and of the dearest.
    sizes: dict[str, int]
    limits: tuple[int, int]
    # Each kind of mission, and its label.
    missions: dict[str, str]
    navies: list[NavyCard]
    # A tour's starting points, the enemy's commander in each of its missions, and its rules in sentences.
    tour_points: int
    tour_ladder: list[str]
    tour_rules: list[str]


class BattleRequest(Struct, forbid_unknown_fields=True):
    points: int
    seed: int
    mission: Annotated[str, Meta(max_length=100)] | None = None


class Generated(Struct):
    # As `POST /games` takes it.
    scenario: Draft
    briefing: MissionBriefing


@get("/rulesets/{name:str}/missions", sync_to_thread=True)
def get_missions(name: FromPath[str]) -> MissionsCard:
    """What a hex game offers for generated battles and tours."""
    try:
        catalogue = catalogue_of(name)
    except InputError as error:
        raise NotFoundError(str(error)) from None
    settings, tour = catalogue.settings, tour_values(catalogue.ruleset.id)
    return MissionsCard(
        sizes=settings.sizes,
        limits=size_limits(catalogue),
        missions={kind: each.label for kind, each in settings.missions.items()},
        navies=[
            NavyCard(navy, each.title, each.about, list(map(design_view, catalogue.navies[navy])))
            for navy, each in settings.navies.items()
        ],
        tour_points=tour.size,
        tour_ladder=tour.ladder,
        tour_rules=rules_in_words(catalogue.ruleset.id),
    )


@post("/rulesets/{name:str}/generate", status_code=200, opt=OPEN, guards=[costly])
@in_tool_thread
def generate(name: FromPath[str], data: JSONBody[BattleRequest]) -> Generated:
    """The battle for a size and a seed. Nothing is stored."""
    (plan, scenario), catalogue = generate_battle(name, data.points, data.seed, data.mission), catalogue_of(name)
    return Generated(to_draft(scenario, {}), briefing(catalogue, plan, scenario, catalogue.hulls.__getitem__))


HANDLERS = [get_missions, generate]
