"""Routes by which a browser keeps its seats when its script storage is cleared."""

import re
import secrets
from typing import Annotated

from litestar import Response, delete, post
from litestar.datastructures import Cookie
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from hexfleet.server.access import OPEN
from hexfleet.server.http.routes.common import SMALL_WRITE, HttpRequest, service_of
from hexfleet.server.storage import browsers
from hexfleet.server.storage.stored_game import StoredGame

# The longest that Chromium allows. Each visit starts it afresh.
COOKIE_SECONDS = 400 * 24 * 3600


class ShownTokens(Struct, forbid_unknown_fields=True):
    tokens: Annotated[list[Annotated[str, Meta(max_length=200)]], Meta(max_length=100)] = []


class BrowserSeats(Struct):
    # Seat -> token, for the seats that it plays, and for those that it has offered to a friend.
    tokens: dict[str, str]
    invited: dict[str, str]


class BrowserGames(Struct):
    games: list[str]


def browser_cookie(request: HttpRequest) -> Cookie:
    """The browser's own, or a new one."""
    # Under this name, which needs HTTPS and the whole path, no other site of the same domain can plant one.
    secure = request.headers.get("origin", "").startswith("https:")
    name, path = ("__Host-hexfleet", "/") if secure else ("hexfleet", "/api/v1/browser")
    value = request.cookies.get(name, "")
    value = value if re.fullmatch("[0-9a-f]{48}", value) else secrets.token_hex(24)
    return Cookie(name, path, value, max_age=COOKIE_SECONDS, secure=secure, httponly=True, samesite="strict")


@post("/browser/games", status_code=200, opt=OPEN, sync_to_thread=True)
def list_browser_games(request: HttpRequest) -> Response[BrowserGames]:
    """The games in which this browser has sat."""
    cookie = browser_cookie(request)
    found = browsers.games_of(service_of(request).database, str(cookie.value))
    return Response(BrowserGames(found), cookies=[cookie])


@post("/browser/games/{game_id:str}", status_code=200, sync_to_thread=True, **SMALL_WRITE)
def keep_browser_seats(
    request: HttpRequest, game_id: FromPath[str], data: JSONBody[ShownTokens]
) -> Response[BrowserSeats]:
    """Remember the seats of these tokens for this browser, and give all that it holds in the game."""
    cookie = browser_cookie(request)

    def remember(stored: StoredGame) -> bool:
        stored.browsers_changed = browsers.remember(stored.metadata, str(cookie.value), data.tokens)
        return stored.browsers_changed

    metadata = service_of(request).change(game_id, remember).metadata
    seats = BrowserSeats({}, {})
    for seat, token in browsers.seats_of(metadata, str(cookie.value), data.tokens).items():
        (seats.invited if metadata.seat_access[seat].invitation else seats.tokens)[seat] = token
    return Response(seats, cookies=[cookie])


@delete("/browser/games/{game_id:str}", opt=OPEN, sync_to_thread=True)
def forget_browser_seats(request: HttpRequest, game_id: FromPath[str]) -> None:
    """Stop remembering this browser's seats in a game."""

    cookie = str(browser_cookie(request).value)

    def forget(stored: StoredGame) -> None:
        browsers.forget(stored.metadata, cookie)
        stored.browsers_changed = True

    if game_id in browsers.games_of(service_of(request).database, cookie):
        service_of(request).change(game_id, forget)


HANDLERS = [list_browser_games, keep_browser_seats, forget_browser_seats]
