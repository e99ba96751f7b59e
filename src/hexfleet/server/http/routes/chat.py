"""Routes for a table's chat."""

from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Struct

from hexfleet.server.http.routes.common import GAME, SMALL_WRITE, HttpRequest, Repeatable, service_of, token_of
from hexfleet.server.play import seating
from hexfleet.server.play.status import Summary, summary
from hexfleet.server.storage.stored_game import Message, StoredGame


class NewMessage(Repeatable):
    text: str
    # A seat, for a private message.
    to: str | None = None


class Chat(Struct):
    messages: list[Message]


@get(GAME + "/chat", sync_to_thread=True)
def get_chat(
    request: HttpRequest, game_id: FromPath[str], after: Annotated[int, QueryParameter(ge=0, le=2**31 - 1)] = 0
) -> Chat:
    """The messages that the seat can read, but for the first `after`. Spectators have none."""
    store = service_of(request).store
    return Chat(store.chat(game_id, store.metadata(game_id).seat(token_of(request)), after))


@post(GAME + "/chat", status_code=200, **SMALL_WRITE, sync_to_thread=True)
def post_chat(request: HttpRequest, game_id: FromPath[str], data: JSONBody[NewMessage]) -> Summary:
    """Say something to every seat, or to one. Once for each `request_id`."""
    token = token_of(request)

    def say(stored: StoredGame) -> bool:
        seat = stored.metadata.seat(token)
        if stored.metadata.seat_access[seat].is_repeat(data.request_id, data.text, data.to):
            return False
        seating.chat(stored, seat, data.text, data.to)
        return True

    return summary(service_of(request).change(game_id, say, token), token)


HANDLERS = [get_chat, post_chat]
