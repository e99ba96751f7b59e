"""Routes for tours. All but the first need the tour's token, sent as a seat's is."""

import secrets
from typing import Annotated, Any

from litestar import Response, delete, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from hexfleet.fleets.saved_fleets import DesignTable
from hexfleet.fleets.tour.offers import new_tour
from hexfleet.fleets.tour.orders import Name, Order
from hexfleet.fleets.tour.own_designs import MAX_OWN_DESIGNS, with_own_designs
from hexfleet.fleets.tour.state import Tour
from hexfleet.fleets.tour.view import TourSummary, TourView, tour_summary, tour_view
from hexfleet.server.access import CLUB, OPEN, require_host
from hexfleet.server.http.callers import player_of
from hexfleet.server.http.routes.browser import browser_cookie
from hexfleet.server.http.routes.common import (
    SMALL_WRITE,
    HttpRequest,
    Repeatable,
    in_tool_thread,
    service_of,
    token_of,
)
from hexfleet.server.play.tour_service import TourService
from hexfleet.server.storage.tours import StoredTour

TOUR = "/tours/{tour_id:str}"
SEEDS = 10**9


class NewTour(Repeatable, kw_only=True):
    ruleset: Name
    navy: Name
    # The squadron's.
    name: Name
    seed: Annotated[int, Meta(ge=0, lt=SEEDS)] | None = None
    # The player's own ships, for the yard to sell: each is its design, and then those of its craft.
    designs: Annotated[list[list[DesignTable]], Meta(max_length=MAX_OWN_DESIGNS)] = []
    # The invented rules that they have, as a set of house rules holds them.
    inventions: dict[str, Any] = {}


class CreatedTour(Struct):
    id: str
    token: str


class TourStatus(Struct):
    id: str
    revision: int
    tour: TourView


class TourOrder(Repeatable, kw_only=True):
    # That of the tour as the player saw it.
    revision: int
    order: Order


class MissionLaunch(Repeatable, kw_only=True):
    revision: int
    # Which of the missions on offer, from 0.
    offer: int


class WhichBattle(Struct, forbid_unknown_fields=True):
    # Left out, it is the latest.
    game: Name | None = None


class TourSeat(Struct):
    game: str
    seat: str
    token: str


class BrowserTours(Struct):
    # The id of each tour -> a token for it.
    tours: dict[str, str]


def _tours(request: HttpRequest) -> TourService:
    return TourService(service_of(request))


def _status(stored: StoredTour) -> TourStatus:
    return TourStatus(stored.id, stored.revision, tour_view(stored.tour))


@post("/tours", opt=CLUB)
@in_tool_thread
def create_tour(request: HttpRequest, data: JSONBody[NewTour]) -> CreatedTour:
    """Start a tour. The same request with the same `request_id` gives the first reply, and no second tour."""
    seed = secrets.randbelow(SEEDS) if data.seed is None else data.seed

    def make() -> Tour:
        return with_own_designs(new_tour(data.ruleset, data.navy, data.name, seed), data.designs, data.inventions)

    made = _tours(request).create(make, data.request_id, data, player_of(request))
    return CreatedTour(*made)


@get(TOUR)
@in_tool_thread
def get_tour(request: HttpRequest, tour_id: FromPath[str]) -> TourStatus:
    """The squadron, the missions on offer and those that have been fought. A finished battle's result is in it."""
    return _status(_tours(request).open(tour_id, token_of(request)))


@get(TOUR + "/summary")
@in_tool_thread
def get_tour_summary(request: HttpRequest, tour_id: FromPath[str]) -> TourSummary:
    """How far a tour has got."""
    return tour_summary(_tours(request).open(tour_id, token_of(request)).tour)


@post(TOUR + "/orders", status_code=200, **SMALL_WRITE)
@in_tool_thread
def give_tour_order(request: HttpRequest, tour_id: FromPath[str], data: JSONBody[TourOrder]) -> TourStatus:
    """Repair, buy, sell, rename, keep a ship in port or retire. Refused with 409 if `revision` is not the tour's."""
    return _status(_tours(request).order(tour_id, token_of(request), data.revision, data.order, data.request_id))


@post(TOUR + "/missions", **SMALL_WRITE)
@in_tool_thread
def launch_mission(request: HttpRequest, tour_id: FromPath[str], data: JSONBody[MissionLaunch]) -> TourSeat:
    """Take one of the missions on offer. Its battle is a game like any other."""
    return TourSeat(*_tours(request).launch(tour_id, token_of(request), data.revision, data.offer, data.request_id))


@post(TOUR + "/seat", status_code=200, sync_to_thread=True, **SMALL_WRITE)
def take_tour_seat(request: HttpRequest, tour_id: FromPath[str], data: JSONBody[WhichBattle]) -> TourSeat:
    """A token for the squadron's seat in one of the tour's battles."""
    return TourSeat(*_tours(request).seat(tour_id, token_of(request), data.game))


@delete(TOUR, opt=OPEN, sync_to_thread=True)
def delete_tour(request: HttpRequest, tour_id: FromPath[str]) -> None:
    """Remove a tour and its battles, for good. With no token, only the host may."""
    if (token := token_of(request)) is None:
        require_host(request)
    _tours(request).remove(tour_id, token, by_host=token is None)


@post("/browser/tours", status_code=200, opt=OPEN, sync_to_thread=True)
def list_browser_tours(request: HttpRequest) -> Response[BrowserTours]:
    """The tours that this browser has opened."""
    cookie = browser_cookie(request)
    return Response(BrowserTours(_tours(request).tokens_of(str(cookie.value))), cookies=[cookie])


@post("/browser/tours/{tour_id:str}", status_code=200, opt=OPEN, sync_to_thread=True)
def keep_browser_tour(request: HttpRequest, tour_id: FromPath[str]) -> Response[BrowserTours]:
    """Remember the tour of this token for this browser."""
    cookie, service = browser_cookie(request), _tours(request)
    service.remember_browser(tour_id, token_of(request), str(cookie.value))
    return Response(BrowserTours(service.tokens_of(str(cookie.value))), cookies=[cookie])


HANDLERS = [
    create_tour,
    get_tour,
    get_tour_summary,
    give_tour_order,
    launch_mission,
    take_tour_seat,
    delete_tour,
    list_browser_tours,
    keep_browser_tour,
]
