"""Routes that make a game: from a scenario, or from a record."""

from anyio import to_thread
from litestar import post
from litestar.params import JSONBody
from msgspec import Struct

from hexfleet.core.archive import open_record
from hexfleet.core.dice import DiceStream
from hexfleet.core.game import Game, Setting
from hexfleet.core.record import MAX_RECORD_BYTES, read_record
from hexfleet.server.choosing import GameChoice, resolve
from hexfleet.server.routes.common import Call, referee_of


class NewGame(GameChoice, kw_only=True):
    # Seat -> bot. The other seats are people's.
    bots: dict[str, str] = {}


class SeatToken(Struct):
    seat: str
    token: str


class Created(Struct):
    id: str
    seats: list[SeatToken]


def _created(request: Call, game: Game) -> Created:
    game_id, tokens = referee_of(request).create(game)
    return Created(game_id, [SeatToken(seat, token) for seat, token in tokens.items()])


@post("/games")
async def create_game(request: Call, data: JSONBody[NewGame]) -> Created:
    """Start a game. Each token is given out this once."""

    def store() -> Created:
        setting = Setting.of(*resolve(referee_of(request).database, data))
        return _created(request, Game(setting, [DiceStream.fresh()], setting.checked_bots(data.bots), [], []))

    # It may wait for the bots, so not in one of the few threads of `sync_to_thread`.
    return await to_thread.run_sync(store)


@post("/imports", request_max_body_size=MAX_RECORD_BYTES)
async def import_game(request: Call) -> Created:
    """Open the record in the body as a new game, with new tokens."""
    body = await request.body()

    def store() -> Created:
        return _created(request, open_record(read_record(body, "The file"), "The file", new_dice=True))

    return await to_thread.run_sync(store)


HANDLERS = [create_game, import_game]
