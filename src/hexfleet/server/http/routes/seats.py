"""Routes about who sits at a table: links, invitations, bots and the rematch."""

import secrets
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

from litestar import get, post, put
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from hexfleet.server.access import HEADER, OPEN, Access, is_host, is_loopback, require_key
from hexfleet.server.errors import NotFoundError
from hexfleet.server.http.callers import player_of
from hexfleet.server.http.guard import costly
from hexfleet.server.http.routes.common import GAME, SMALL_WRITE, HttpRequest, Repeatable, service_of, token_of
from hexfleet.server.play import seating
from hexfleet.server.play.game_service import GameService
from hexfleet.server.play.status import Summary, summary
from hexfleet.server.play.survivors import next_battle
from hexfleet.server.storage.metadata import GameMetadata
from hexfleet.server.storage.stored_game import StoredGame

SEAT = GAME + "/seats/{seat:str}"


class Named(Struct):
    id: str
    name: str


class ServerCard(Struct):
    # Whether other computers can reach it.
    shared: bool
    public_url: str | None
    # Its addresses on its own networks. Told only to a caller on the same computer.
    local_urls: list[str]
    webhook_hosts: list[str]
    # Whether the caller may do what only the host may.
    host: bool
    # The player whose token came with the request.
    player: Named | None
    # Whether anyone has joined the club.
    has_players: bool


class SeatLink(Struct):
    id: str
    seat: str
    token: str


class SeatInvitation(Struct):
    id: str
    seat: str
    invitation: str


class InvitedSeat(Struct):
    seat: str


class BotChoice(Struct, forbid_unknown_fields=True):
    # Null gives the seat back to its player.
    bot: str | None


class RematchTerms(Struct, forbid_unknown_fields=True):
    # Whether each player moves to the next seat.
    swap: bool = False
    # Whether each side fields its survivors, as they ended.
    survivors: bool = False


class RematchLink(SeatLink):
    # As whoever started it chose.
    survivors: bool


def _as_host(request: HttpRequest, stored: StoredGame, seat: str) -> bool:
    """False if the caller holds the seat, and True if they show the host key in its place."""
    token = None if request.headers.get(HEADER) else token_of(request)
    if token is not None and stored.metadata.owner(token) == seat:
        return False
    # Even on loopback, since a seat's link shows its secrets.
    require_key(request)
    return True


def _secret(request: HttpRequest, data: Repeatable | None) -> str | None:
    """What gives a request's reply again. Someone else who has the caller's token lacks the request's id."""
    return f"{request.headers.get(HEADER) or token_of(request)} {data.request_id}" if data and data.request_id else None


def _end_rematch_tokens(service: GameService, metadata: GameMetadata, seat: str) -> None:
    """A link that has ended takes with it the tokens that it gave in the rematch, and in that one's rematch."""
    with suppress(NotFoundError):
        while metadata.rematch and seat in metadata.rematch.seats:
            before, seat = metadata.seat_access[seat], metadata.rematch.seats[seat]
            end = partial(seating.revoke_inherited, seat=seat, before=before)
            metadata = service.change(metadata.rematch.id, end).metadata


@get("/server", sync_to_thread=True)
def get_server(request: HttpRequest) -> ServerCard:
    """How friends can reach this server, and where it will send webhooks."""
    access: Access = request.app.state.access
    here = is_loopback(urlsplit(f"//{request.headers.get('host', '')}").hostname or "")
    here = here and request.client is not None and is_loopback(request.client.host)
    hosts = list(service_of(request).notifier.sender.origins)
    urls = list(access.local_urls) if here else []
    has_players = service_of(request).club.has_players()
    named = Named(player.id, player.name) if (player := player_of(request)) else None
    return ServerCard(access.shared, access.public_url or None, urls, hosts, is_host(request), named, has_players)


@post(GAME + "/join", status_code=200, opt=OPEN, sync_to_thread=True)
def post_join(request: HttpRequest, game_id: FromPath[str]) -> Summary:
    """Tell the table that the seat's link has been opened."""
    token = token_of(request)
    stored = service_of(request).change(
        game_id, lambda stored: seating.join(stored, stored.metadata.seat(token)), token
    )
    return summary(stored, token)


@post(SEAT + "/link", status_code=200, sync_to_thread=True, **SMALL_WRITE)
def post_link(
    request: HttpRequest, game_id: FromPath[str], seat: FromPath[str], data: JSONBody[Repeatable | None] = None
) -> SeatLink:
    """Replace a seat's token, which ends the old one and its streams. For the seat itself, or with the host key.

    The same request with the same `request_id` gives the same new token, though the old one has ended.
    """
    service = service_of(request)
    link = SeatLink(game_id, service.store.setting(game_id).seat(seat), "")
    secret = _secret(request, data)

    def reissue(stored: StoredGame) -> bool:
        access = stored.metadata.seat_access.get(link.seat)
        if access and secret and (given := access.token_for(secret)):
            link.token = given
            return False
        link.token = seating.reissue(
            stored, link.seat, _as_host(request, stored, link.seat), secret, player_of(request)
        )
        stored.metadata.note_seat_request(secret, link.seat)
        return True

    _end_rematch_tokens(service, service.change(game_id, reissue).metadata, link.seat)
    return link


@post(SEAT + "/invitation", status_code=200, sync_to_thread=True, **SMALL_WRITE)
def post_invitation(
    request: HttpRequest, game_id: FromPath[str], seat: FromPath[str], data: JSONBody[Repeatable | None] = None
) -> SeatInvitation:
    """Give a seat up, for an invitation that one person can take. For the seat itself, or with the host key."""
    service = service_of(request)
    offer = SeatInvitation(game_id, service.store.setting(game_id).seat(seat), "")
    secret = _secret(request, data) or secrets.token_hex(24)

    def invite(stored: StoredGame) -> bool:
        if given := seating.invitation_for(stored, offer.seat, secret):
            offer.invitation = given
            return False
        offer.invitation = seating.invite(stored, offer.seat, _as_host(request, stored, offer.seat), secret)
        stored.metadata.note_seat_request(secret, offer.seat)
        return True

    _end_rematch_tokens(service, service.change(game_id, invite).metadata, offer.seat)
    return offer


@get(GAME + "/invitation", sync_to_thread=True)
def get_invitation(request: HttpRequest, game_id: FromPath[str]) -> InvitedSeat:
    """The seat that an invitation is to. It is sent in place of a token, and is not used up."""
    return InvitedSeat(service_of(request).store.metadata(game_id).invited_seat(token_of(request) or ""))


@post(GAME + "/invitation", status_code=200, sync_to_thread=True, **SMALL_WRITE)
def accept_invitation(
    request: HttpRequest, game_id: FromPath[str], data: JSONBody[Repeatable | None] = None
) -> SeatLink:
    """Take an invitation, which is sent in place of a token. The same `request_id` gives the same token again."""
    link, secret = SeatLink(game_id, "", ""), _secret(request, data)

    def accept(stored: StoredGame) -> bool:
        for seat, access in stored.metadata.seat_access.items():
            if secret and (given := access.token_for(secret)):
                link.seat, link.token = seat, given
                return False
        link.seat = stored.metadata.invited_seat(token_of(request) or "")
        link.token = seating.accept(stored, link.seat, secret, player_of(request))
        return True

    metadata = service_of(request).change(game_id, accept).metadata
    _end_rematch_tokens(service_of(request), metadata, link.seat)
    return link


@put(SEAT + "/bot", sync_to_thread=True, **SMALL_WRITE)
def put_bot(request: HttpRequest, game_id: FromPath[str], seat: FromPath[str], data: JSONBody[BotChoice]) -> Summary:
    """Hand a seat to a bot, or take it back. For the seat itself, or with the host key."""
    service = service_of(request)
    name = service.store.setting(game_id).seat(seat)
    actor = None if request.headers.get(HEADER) else token_of(request)

    def hand_over(stored: StoredGame) -> bool:
        return seating.hand_over(stored, name, data.bot, _as_host(request, stored, name))

    return summary(service.change(game_id, hand_over, actor), actor)


@post(GAME + "/rematch", status_code=200, guards=[costly], sync_to_thread=True, **SMALL_WRITE)
def post_rematch(
    request: HttpRequest, game_id: FromPath[str], data: JSONBody[RematchTerms | None] = None
) -> RematchLink:
    """Start the one rematch of a finished game, or join it. Gives the caller's own seat in it, and no other."""
    service, token = service_of(request), token_of(request)
    terms = data or RematchTerms()

    def offer(stored: StoredGame) -> bool:
        if stored.metadata.rematch and service.store.version(stored.metadata.rematch.id) is None:
            stored.metadata.rematch = None  # the host has removed it
        seat, wanted = (
            stored.metadata.seat(token),
            terms.survivors and stored.game.finished and not stored.metadata.rematch,
        )
        scenario = next_battle(service.store.load_whole_if_over(game_id).game) if wanted else None
        return seating.offer_rematch(stored, seat, terms.swap, scenario)

    metadata = service.change(game_id, offer, token).metadata
    assert metadata.rematch and token
    seat = metadata.seat(token)
    link = RematchLink(
        metadata.rematch.id, *seating.rematch_seat(metadata.rematch, seat, token), metadata.rematch.survivors
    )
    service.change(
        link.id,
        lambda next_game: seating.claim(next_game, link.seat, link.token, metadata.seat_access[seat]),
    )
    return link


HANDLERS = [get_server, post_join, post_link, post_invitation, get_invitation, accept_invitation, put_bot, post_rematch]
