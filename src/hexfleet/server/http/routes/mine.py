"""Routes for what is a player's on every device: games, tours, marks and turn notices."""

from functools import partial
from typing import Annotated

from anyio import to_thread
from litestar import delete, get, post, put
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Meta, Struct

from hexfleet.server.access import OPEN
from hexfleet.server.errors import ConflictError, NotFoundError, UnauthorisedError
from hexfleet.server.http.callers import require_player, require_signed_in
from hexfleet.server.http.club_links import origin_used
from hexfleet.server.http.guard import costly
from hexfleet.server.http.routes.browser import BrowserSeats
from hexfleet.server.http.routes.common import SMALL_WRITE, HttpRequest, in_tool_thread, service_of
from hexfleet.server.http.routes.notices import NewWebhook, Notices, check_test_notice, notices_of
from hexfleet.server.http.routes.tours import BrowserTours
from hexfleet.server.play import game_lists, player_seats
from hexfleet.server.play.game_lists import GamePage
from hexfleet.server.play.tour_service import TourService
from hexfleet.server.storage.club import quotas
from hexfleet.server.storage.club.players import Marks
from hexfleet.server.storage.metadata import Webhook
from hexfleet.support.errors import InputError
from hexfleet.support.text import clean

Id = Annotated[str, Meta(pattern="^[0-9a-f]{1,32}$")]
Token = Annotated[str, Meta(max_length=200)]


class Me(Struct):
    id: str
    name: str
    marks: Marks
    # What each player may have. Null for the host's own player, who has no such limits.
    limits: dict[str, int] | None


class Claims(Struct, forbid_unknown_fields=True):
    # By each game's id, the tokens of its seats. By each tour's id, its token.
    games: Annotated[dict[Id, Annotated[list[Token], Meta(max_length=100)]], Meta(max_length=100)] = {}
    tours: Annotated[dict[Id, Token], Meta(max_length=100)] = {}


class Claimed(Struct):
    # The ids of those in which the caller now has a seat.
    games: list[str]
    tours: list[str]
    # By id, why each of the others was not taken.
    refused: dict[str, str]


@get("/me", sync_to_thread=True)
def get_me(request: HttpRequest) -> Me:
    """The calling player, with their marks and their limits."""
    player = require_player(request)
    return Me(player.id, player.name, player.settings.marks, quotas.limits_of(player.id))


@get("/me/games", sync_to_thread=True)
def list_my_games(
    request: HttpRequest, after: Annotated[str | None, QueryParameter(max_length=100)] = None
) -> GamePage:
    """The caller's games in progress, with their move first, and then ten that are over. `after` gives ten more."""
    return game_lists.my_games(service_of(request).store, require_player(request).id, after)


@post("/me/games/{game_id:str}/seats", status_code=200, opt=OPEN, sync_to_thread=True)
def take_my_seats(request: HttpRequest, game_id: FromPath[str]) -> BrowserSeats:
    """This device's token for each of the caller's seats in a game."""
    seats = BrowserSeats({}, {})
    seats.tokens = player_seats.seat_tokens(
        service_of(request).change, game_id, require_signed_in(request), seats.invited
    )
    return seats


@post("/me/tours", status_code=200, opt=OPEN, sync_to_thread=True)
def take_my_tours(request: HttpRequest) -> BrowserTours:
    """This device's token for each of the caller's tours."""
    return BrowserTours(TourService(service_of(request)).device_tokens(require_signed_in(request)))


@post("/me/claims", status_code=200, guards=[costly], **SMALL_WRITE)
@in_tool_thread
def claim_seats(request: HttpRequest, data: JSONBody[Claims]) -> Claimed:
    """Make seats and tours the caller's, by their tokens. Their links keep working."""
    service, player, done = service_of(request), require_player(request), Claimed([], [], {})
    work = [
        (done.games, game_id, partial(player_seats.claim, service.change, game_id, player, tokens))
        for game_id, tokens in data.games.items()
    ]
    work += [
        (done.tours, tour_id, partial(TourService(service).claim, tour_id, token, player))
        for tour_id, token in data.tours.items()
    ]
    for claimed, which, claim in work:
        try:
            claim()
            claimed.append(which)
        except (ConflictError, InputError, NotFoundError, UnauthorisedError) as error:
            done.refused[which] = str(error)
    return done


@post("/me/marks", status_code=200, sync_to_thread=True, **SMALL_WRITE)
def add_marks(request: HttpRequest, data: JSONBody[Marks]) -> Marks:
    """Add to the marks for what the caller has beaten, and give them all. The better of two is kept."""
    return service_of(request).club.add_marks(require_player(request).id, data)


@get("/me/webhook", sync_to_thread=False)
def get_my_webhook(request: HttpRequest) -> Notices:
    """Where the caller's notices go, for each game that has no address of its own."""
    return notices_of(require_player(request).settings.webhook)


@put("/me/webhook", sync_to_thread=True, **SMALL_WRITE)
def put_my_webhook(request: HttpRequest, data: JSONBody[NewWebhook]) -> Notices:
    """Have the caller told of their turn in all of their games, present and future."""
    service, player = service_of(request), require_player(request)
    webhook = Webhook(data.service, clean(data.url).strip(), origin_used(request), everywhere=True)
    service.notifier.sender.check(webhook.url)
    service.club.set_webhook(player.id, webhook)
    return notices_of(webhook)


@delete("/me/webhook", opt=OPEN, sync_to_thread=True)
def delete_my_webhook(request: HttpRequest) -> None:
    """Stop the caller's notices, but for games that have an address of their own."""
    service_of(request).club.set_webhook(require_player(request).id, None)


@post("/me/webhook/test", status_code=204, opt=OPEN, guards=[costly])
async def post_my_webhook_test(request: HttpRequest) -> None:
    """Send a notice now. 422 with the reason if it was not delivered."""
    player = require_player(request)
    webhook = check_test_notice(request, player.settings.webhook, player.name, player.id)
    text = f"{player.name}, you will be told here when it is your turn in any of your games."
    send = partial(service_of(request).notifier.tell_player, player.id, webhook, text)
    await to_thread.run_sync(send, limiter=request.app.state.webhook_tests)


HANDLERS = [
    get_me,
    list_my_games,
    take_my_seats,
    take_my_tours,
    claim_seats,
    add_marks,
    get_my_webhook,
    put_my_webhook,
    delete_my_webhook,
    post_my_webhook_test,
]
