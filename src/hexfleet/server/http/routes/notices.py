"""Routes for a seat's turn notices."""

from anyio import to_thread
from litestar import delete, get, post, put
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from hexfleet.server.access import OPEN
from hexfleet.server.errors import NotFoundError
from hexfleet.server.http.club_links import origin_used
from hexfleet.server.http.guard import costly
from hexfleet.server.http.limits import TEST_NOTICES_AN_HOUR
from hexfleet.server.http.routes.common import GAME, SMALL_WRITE, HttpRequest, service_of, token_of
from hexfleet.server.notices.webhooks import origin_of
from hexfleet.server.storage.metadata import Service, Webhook
from hexfleet.server.storage.stored_game import StoredGame
from hexfleet.support.errors import InputError
from hexfleet.support.text import clean


class NewWebhook(Struct, forbid_unknown_fields=True):
    service: Service
    url: str


class Notices(Struct, omit_defaults=True):
    service: Service | None
    # Never the whole address, which is a secret.
    host: str | None
    # Set once the service has refused the address for good. No more are sent to it.
    problem: str = ""
    # Whether it is the one that a player has set for all of their games.
    everywhere: bool = False


def notices_of(webhook: Webhook | None) -> Notices:
    if webhook is None:
        return Notices(None, None)
    return Notices(webhook.service, origin_of(webhook.url), webhook.problem, webhook.everywhere)


def check_test_notice(request: HttpRequest, webhook: Webhook | None, whose: str, counted_as: str) -> Webhook:
    if not webhook:
        raise NotFoundError(f"{whose} has no webhook.")
    if webhook.problem:
        raise InputError(f"{webhook.problem} Save it again to try it again.")
    if request.app.state.test_notices.wait(counted_as):
        raise InputError(f"The limit is {TEST_NOTICES_AN_HOUR} test notices an hour. Try again in a few minutes.")
    return webhook


@get(GAME + "/webhook", sync_to_thread=True)
def get_webhook(request: HttpRequest, game_id: FromPath[str]) -> Notices:
    """Where the seat's notices go."""
    metadata = service_of(request).store.metadata(game_id)
    return notices_of(metadata.seat_access[metadata.seat(token_of(request))].webhook)


def _set_webhook(request: HttpRequest, game_id: str, webhook: Webhook | None) -> None:
    service = service_of(request)

    def change(stored: StoredGame) -> None:
        access = stored.metadata.seat_access[stored.metadata.seat(token_of(request))]
        stored.metadata.refuse_in_sub_game("Its notices go where that game's do, so set them there.")
        if webhook:
            service.notifier.sender.check(webhook.url)
        access.webhook = webhook

    service.change(game_id, change)


@put(GAME + "/webhook", **SMALL_WRITE, sync_to_thread=True)
def put_webhook(request: HttpRequest, game_id: FromPath[str], data: JSONBody[NewWebhook]) -> Notices:
    """Have the seat told when it is its turn. The address must be on a host that the operator allows."""
    webhook = Webhook(data.service, clean(data.url).strip(), origin_used(request))
    _set_webhook(request, game_id, webhook)
    return notices_of(webhook)


@delete(GAME + "/webhook", opt=OPEN, sync_to_thread=True)
def delete_webhook(request: HttpRequest, game_id: FromPath[str]) -> None:
    """Stop the seat's notices."""
    _set_webhook(request, game_id, None)


@post(GAME + "/webhook/test", status_code=204, opt=OPEN, guards=[costly])
async def post_webhook_test(request: HttpRequest, game_id: FromPath[str]) -> None:
    """Send a notice now. 422 with the reason if it was not delivered."""
    service = service_of(request)
    metadata = await to_thread.run_sync(service.store.metadata, game_id)
    metadata.refuse_in_sub_game("Its notices go where that game's do, so test them there.")
    seat = metadata.seat(token_of(request))
    webhook = check_test_notice(request, metadata.seat_access[seat].webhook, seat, f"{game_id} {seat}")

    def send() -> None:
        title = service.store.setting(game_id).scenario.title
        text = f"You will be told here when it is your turn as {seat} in {title}."
        service.notifier.send(game_id, seat, webhook, text)

    await to_thread.run_sync(send, limiter=request.app.state.webhook_tests)


HANDLERS = [get_webhook, put_webhook, delete_webhook, post_webhook_test]
