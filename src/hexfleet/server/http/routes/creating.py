"""Routes that preview a game, make one from a scenario or from a record, and remove one."""

import hashlib
from collections.abc import Callable
from typing import Annotated

from anyio import to_thread
from litestar import delete, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Meta, Struct

from hexfleet.engine.dice import DiceStream
from hexfleet.games.archive import open_record
from hexfleet.games.clock import Clock
from hexfleet.games.game import Game
from hexfleet.games.record import MAX_RECORD_BYTES, read_record
from hexfleet.games.setting import Setting
from hexfleet.server.access import CLUB, OPEN, is_host
from hexfleet.server.http.callers import owner_of, player_of
from hexfleet.server.http.guard import costly
from hexfleet.server.http.routes.common import (
    HttpRequest,
    Repeatable,
    in_tool_thread,
    library_of,
    one_at_a_time,
    service_of,
    spooled_file,
    viewer,
)
from hexfleet.server.play.forks import forked
from hexfleet.server.play.preview import Preview, preview
from hexfleet.server.play.scenario_request import FleetChoice, GameChoice, resolve
from hexfleet.server.storage.receipts import RequestId
from hexfleet.server.storage.states import ImportedStates
from hexfleet.server.storage.stored_game import StoredGame
from hexfleet.support.errors import InputError

Position = Annotated[int, Meta(ge=0, le=2**31 - 1)]


class NewGame(GameChoice, kw_only=True):
    # Seat -> bot. The other seats are people's.
    bots: dict[str, str] = {}
    clock: Clock | None = None
    request_id: RequestId | None = None


class NewFork(Repeatable, kw_only=True):
    # One of these two: a frame of the caller's log, or an entry of the record, as the review numbers them.
    frame: Position | None = None
    entry: Position | None = None
    bots: dict[str, str] = {}


class SeatToken(Struct):
    seat: str
    token: str


class Created(Struct):
    id: str
    seats: list[SeatToken]


def _created(request: HttpRequest, make: Callable[[], StoredGame], request_id: str | None, content: object) -> Created:
    game_id, tokens = service_of(request).create(make, request_id, content, player_of(request))
    return Created(game_id, [SeatToken(seat, token) for seat, token in tokens.items()])


@post("/games", opt=CLUB)
async def create_game(request: HttpRequest, data: JSONBody[NewGame]) -> Created:
    """Start a game. The same request with the same `request_id` gives the first reply, and no second game."""

    def make() -> StoredGame:
        chosen = resolve(library_of(request), data)
        setting = Setting.of(chosen.scenario, chosen.rules, data.clock)
        return StoredGame.new(Game(setting, [DiceStream.fresh()], setting.checked_bots(data.bots), [], []), {})

    # It may wait for the bots, so not in one of the few threads of `sync_to_thread`.
    return await to_thread.run_sync(_created, request, make, data.request_id, data)


@post("/preview", status_code=200, opt=OPEN, guards=[costly])
@in_tool_thread
def preview_game(request: HttpRequest, data: JSONBody[FleetChoice]) -> Preview:
    """The options in force, the terms of victory and the ships of the game that a choice would start."""
    return preview(library_of(request), data)


@post("/imports", opt=CLUB, request_max_body_size=MAX_RECORD_BYTES)
async def import_game(
    request: HttpRequest, request_id: Annotated[str | None, QueryParameter(min_length=16, max_length=100)] = None
) -> Created:
    """Open the record in the body as a new game, with new tokens. Once for each `request_id`."""
    # A long one waits its turn on the disk.
    file, content = spooled_file(request), hashlib.sha256()
    async for chunk in request.stream():
        file.write(chunk)
        content.update(chunk)
    file.seek(0)

    def make() -> StoredGame:
        record, states = read_record(file.read(), "The file"), ImportedStates()
        stored = StoredGame.new(open_record(record, "The file", new_dice=True, sink=states.add), {})
        stored.imported_states = states
        return stored

    return await one_at_a_time(request, lambda: _created(request, make, request_id, content.hexdigest()))


@post("/games/{game_id:str}/fork", opt=CLUB, guards=[costly])
async def fork_game(request: HttpRequest, game_id: FromPath[str], data: JSONBody[NewFork]) -> Created:
    """Start a game from a point in a finished one, with new dice. Once for each `request_id`."""

    def create() -> Created:
        store, seat = service_of(request).store, viewer(request, game_id)

        def make() -> StoredGame:
            if (data.frame is None) == (data.entry is None):
                raise InputError("Say where to play from, with either 'frame' or 'entry'.")
            return forked(store, game_id, seat, data.frame, data.entry, data.bots)

        return _created(request, make, data.request_id, (game_id, seat, data))

    return await one_at_a_time(request, create)


@delete("/games/{game_id:str}", opt=CLUB, sync_to_thread=True)
def delete_game(request: HttpRequest, game_id: FromPath[str]) -> None:
    """Remove a game for everyone, with its log and its chat. It cannot be undone.

    A player may remove one that they started, if nobody else has a seat in it.
    """
    service_of(request).remove(game_id, None if is_host(request) else owner_of(request))


HANDLERS = [create_game, preview_game, import_game, fork_game, delete_game]
