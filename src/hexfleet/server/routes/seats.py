"""Routes about the people at a table: links, bots, chat, notices and the rematch."""

from typing import Annotated
from urllib.parse import urlsplit

from anyio import to_thread
from litestar import delete, get, post, put
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Struct

from hexfleet.core.text import clean
from hexfleet.server import seating
from hexfleet.server.access import HEADER, OPEN, Access, is_loopback, require_key
from hexfleet.server.errors import NotFoundError
from hexfleet.server.guard import costly
from hexfleet.server.papers import Service, Webhook
from hexfleet.server.routes.common import Call, Repeatable, referee_of, token_of
from hexfleet.server.status import Summary, summary
from hexfleet.server.store import Message, Stored
from hexfleet.server.webhooks import origin_of

GAME = "/games/{game_id:str}"
SEAT = GAME + "/seats/{seat:str}"


class ServerCard(Struct):
    # Whether other computers can reach it.
    shared: bool
    public_url: str | None
    # Its addresses on its own networks. Told only to a caller on the same computer.
    local_urls: list[str]
    webhook_hosts: list[str]


class Link(Struct):
    id: str
    seat: str
    token: str


class BotChoice(Struct, forbid_unknown_fields=True):
    # Null gives the seat back to its player.
    bot: str | None


class Remark(Repeatable):
    text: str
    # A seat, for a private message.
    to: str | None = None


class Chat(Struct):
    messages: list[Message]


class RematchTerms(Struct, forbid_unknown_fields=True):
    # Whether each player moves to the next seat.
    swap: bool = False


class NewWebhook(Struct, forbid_unknown_fields=True):
    service: Service
    url: str


class Notices(Struct):
    service: Service | None
    # Never the whole address, which is a secret.
    host: str | None


def _as_host(request: Call, stored: Stored, seat: str) -> bool:
    """False if the caller holds the seat, and True if they show the host key in its place."""
    token = None if request.headers.get(HEADER) else token_of(request)
    if stored.papers.viewer(token) == seat:
        return False
    # Even on loopback, since a seat's link shows its secrets.
    require_key(request)
    return True


def _notices(webhook: Webhook | None) -> Notices:
    return Notices(webhook.service, origin_of(webhook.url)) if webhook else Notices(None, None)


@get("/server", sync_to_thread=False)
def get_server(request: Call) -> ServerCard:
    """How friends can reach this server, and where it will send webhooks."""
    access: Access = request.app.state.access
    here = is_loopback(urlsplit(f"//{request.headers.get('host', '')}").hostname or "")
    here = here and request.client is not None and is_loopback(request.client.host)
    hosts = list(referee_of(request).notifier.origins)
    return ServerCard(access.shared, access.public_url or None, list(access.local_urls) if here else [], hosts)


@post(GAME + "/join", status_code=200, opt=OPEN, sync_to_thread=True)
def post_join(request: Call, game_id: FromPath[str]) -> Summary:
    """Tell the table that the seat's link has been opened."""
    token = token_of(request)
    stored = referee_of(request).change(game_id, lambda stored: seating.join(stored, stored.papers.seat(token)), token)
    return summary(stored, token)


@post(SEAT + "/link", status_code=200, opt=OPEN, sync_to_thread=True)
def post_link(
    request: Call, game_id: FromPath[str], seat: FromPath[str], data: JSONBody[Repeatable | None] = None
) -> Link:
    """Replace a seat's token, which ends the old one and its streams. For the seat itself, or with the host key.

    The same request with the same `request_id` gives the same new token, though the old one has ended.
    """
    referee = referee_of(request)
    link = Link(game_id, referee.store.setting(game_id).seat(seat), "")
    caller = request.headers.get(HEADER) or token_of(request)
    # Someone else who has the old token lacks the request's id, and so cannot get the new one.
    secret = f"{caller} {data.request_id}" if data and data.request_id else None

    def reissue(stored: Stored) -> bool:
        chair = stored.papers.chairs.get(link.seat)
        given = chair.token_for(secret) if chair and secret else None
        link.token = given or seating.reissue(stored, link.seat, _as_host(request, stored, link.seat), secret)
        return not given

    referee.change(game_id, reissue)
    return link


@put(SEAT + "/bot", opt=OPEN, sync_to_thread=True)
def put_bot(request: Call, game_id: FromPath[str], seat: FromPath[str], data: JSONBody[BotChoice]) -> Summary:
    """Hand a seat to a bot, or take it back. For the seat itself, or with the host key."""
    referee = referee_of(request)
    name = referee.store.setting(game_id).seat(seat)
    actor = None if request.headers.get(HEADER) else token_of(request)

    def hand_over(stored: Stored) -> bool:
        return seating.hand_over(stored, name, data.bot, _as_host(request, stored, name))

    return summary(referee.change(game_id, hand_over, actor), actor)


@get(GAME + "/chat", sync_to_thread=True)
def get_chat(
    request: Call, game_id: FromPath[str], after: Annotated[int, QueryParameter(ge=0, le=2**31 - 1)] = 0
) -> Chat:
    """The messages that the seat can read, but for the first `after`. Spectators have none."""
    store = referee_of(request).store
    return Chat(store.chat(game_id, store.papers(game_id).seat(token_of(request)), after))


@post(GAME + "/chat", status_code=200, opt=OPEN, sync_to_thread=True)
def post_chat(request: Call, game_id: FromPath[str], data: JSONBody[Remark]) -> Summary:
    """Say something to every seat, or to one. Once for each `request_id`."""
    token = token_of(request)

    def say(stored: Stored) -> bool:
        if stored.papers.chairs[seat := stored.papers.seat(token)].repeats(data.request_id, data.text, data.to):
            return False
        seating.chat(stored, seat, data.text, data.to)
        return True

    return summary(referee_of(request).change(game_id, say, token), token)


@post(GAME + "/rematch", status_code=200, opt=OPEN, guards=[costly], sync_to_thread=True)
def post_rematch(request: Call, game_id: FromPath[str], data: JSONBody[RematchTerms | None] = None) -> Link:
    """Start the one rematch of a finished game, or join it. Gives the caller's own seat in it, and no other."""
    referee, token = referee_of(request), token_of(request)
    swap = data is not None and data.swap
    papers = referee.change(game_id, lambda s: seating.offer_rematch(s, s.papers.seat(token), swap), token).papers
    assert papers.rematch and token
    link = Link(papers.rematch.id, *seating.rematch_seat(papers.rematch, papers.seat(token), token))
    referee.change(link.id, lambda sequel: seating.claim(sequel, link.seat, link.token))
    return link


@get(GAME + "/webhook", sync_to_thread=True)
def get_webhook(request: Call, game_id: FromPath[str]) -> Notices:
    """Where the seat's notices go."""
    papers = referee_of(request).store.papers(game_id)
    return _notices(papers.chairs[papers.seat(token_of(request))].webhook)


def _set_webhook(request: Call, game_id: str, webhook: Webhook | None) -> None:
    referee = referee_of(request)

    def change(stored: Stored) -> None:
        chair = stored.papers.chairs[stored.papers.seat(token_of(request))]
        if webhook:
            referee.notifier.check(webhook.url)
        chair.webhook = webhook

    referee.change(game_id, change)


@put(GAME + "/webhook", opt=OPEN, sync_to_thread=True)
def put_webhook(request: Call, game_id: FromPath[str], data: JSONBody[NewWebhook]) -> Notices:
    """Have the seat told when it is its turn. The address must be on a host that the operator allows."""
    origin = request.app.state.access.public_url or origin_of(f"{request.scope['scheme']}://{request.url.netloc}")
    webhook = Webhook(data.service, clean(data.url).strip(), origin)
    _set_webhook(request, game_id, webhook)
    return _notices(webhook)


@delete(GAME + "/webhook", opt=OPEN, sync_to_thread=True)
def delete_webhook(request: Call, game_id: FromPath[str]) -> None:
    """Stop the seat's notices."""
    _set_webhook(request, game_id, None)


@post(GAME + "/webhook/test", status_code=204, opt=OPEN, guards=[costly])
async def post_webhook_test(request: Call, game_id: FromPath[str]) -> None:
    """Send a notice now. 422 with the reason if it was not delivered."""
    referee = referee_of(request)

    def send() -> None:
        papers = referee.store.papers(game_id)
        if not (webhook := papers.chairs[seat := papers.seat(token_of(request))].webhook):
            raise NotFoundError(f"{seat} has no webhook.")
        title = referee.store.setting(game_id).scenario.title
        referee.notifier.send(game_id, webhook, f"You will be told here when it is your turn as {seat} in {title}.")

    await to_thread.run_sync(send, limiter=request.app.state.webhook_tests)


HANDLERS = [
    get_server,
    post_join,
    post_link,
    put_bot,
    get_chat,
    post_chat,
    post_rematch,
    get_webhook,
    put_webhook,
    delete_webhook,
    post_webhook_test,
]
