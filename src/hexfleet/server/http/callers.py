"""Who has sent a request: a player, the host, both or neither."""

from typing import Any

from anyio import to_thread
from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler

from hexfleet.server.access import CLUB, PLAYER_HEADER, SIGNED_IN_AS_GUEST, is_host, require_host
from hexfleet.server.errors import PlayerTokenError
from hexfleet.server.storage.club.devices import SignedIn
from hexfleet.server.storage.club.players import Player
from hexfleet.server.storage.metadata import HOST

Caller = ASGIConnection[Any, Any, Any, Any]

_SIGNED_IN = "hexfleet.signed-in"


async def caller_guard(connection: Caller, handler: BaseRouteHandler) -> None:
    """Every route's guard. A write is the host's alone, unless its `opt` says otherwise."""
    if token := connection.headers.get(PLAYER_HEADER, "").strip():
        if (found := await to_thread.run_sync(connection.app.state.service.club.signed_in, token)) is None:
            raise PlayerTokenError("That is no player's token. Its device may have been signed out.")
        connection.scope["state"] |= {_SIGNED_IN: found, SIGNED_IN_AS_GUEST: found.player.id != HOST}
    if CLUB.items() <= handler.opt.items():
        owner_of(connection)
    elif handler.opt.get("host_key", connection.scope.get("method") not in ("GET", "HEAD", "OPTIONS")):
        require_host(connection)


def signed_in(connection: Caller) -> SignedIn | None:
    found: SignedIn | None = connection.scope["state"].get(_SIGNED_IN)
    return found


def require_signed_in(connection: Caller) -> SignedIn:
    if (found := signed_in(connection)) is None:
        raise PlayerTokenError(f"Only a player can do this. Join the club, and send '{PLAYER_HEADER}: TOKEN'.")
    return found


def player_of(connection: Caller) -> Player | None:
    found = signed_in(connection)
    return found.player if found else None


def require_player(connection: Caller) -> Player:
    return require_signed_in(connection).player


def owner_of(connection: Caller) -> str:
    """Whose things the caller uses and makes: a player's id, or HOST. Anyone else is refused."""
    if player := player_of(connection):
        return player.id
    require_host(connection, f"Only the host, or a player who sends '{PLAYER_HEADER}: TOKEN', can do this.")
    return HOST


def in_club(connection: Caller) -> bool:
    """Whether the caller is a player or the host, and so has a library."""
    return signed_in(connection) is not None or is_host(connection)
