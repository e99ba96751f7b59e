"""Routes that make a game: from a scenario, or from a record."""

from typing import Any

from anyio import to_thread
from litestar import post
from litestar.params import JSONBody
from msgspec import Struct

from hexfleet.core.archive import open_record
from hexfleet.core.dice import DiceStream
from hexfleet.core.documents import Document
from hexfleet.core.game import Game, Setting
from hexfleet.core.record import MAX_RECORD_BYTES, read_record
from hexfleet.core.registry import get_ruleset, shipped_scenario
from hexfleet.core.rules import read_house_rules
from hexfleet.server.routes.common import Call, referee_of


class NewGame(Struct, forbid_unknown_fields=True):
    scenario: str
    # Seat -> bot. The other seats are people's.
    bots: dict[str, str] = {}
    # Rule key -> value: options and house rules alike.
    rules: dict[str, Any] = {}
    # The text of a house-rules file, laid over `rules`.
    house_rules: str = ""
    # What the ruleset lets a player supply, such as a map or fleets.
    extras: dict[str, Any] = {}


class SeatToken(Struct):
    seat: str
    token: str


class Created(Struct):
    id: str
    seats: list[SeatToken]


def _created(request: Call, game: Game) -> Created:
    game_id, tokens = referee_of(request).create(game)
    return Created(game_id, [SeatToken(seat, token) for seat, token in tokens.items()])


@post("/games", sync_to_thread=True)
def create_game(request: Call, data: JSONBody[NewGame]) -> Created:
    """Start a game. Each token is given out this once."""
    scenario = shipped_scenario(data.scenario)
    ruleset = get_ruleset(scenario.ruleset)
    scenario = ruleset.customise(scenario, data.extras)
    rules = ruleset.rules_for(scenario).override(data.rules)
    rules = rules.override(read_house_rules(Document(data.house_rules, "The house-rules file"), ruleset.id, rules))
    setting = Setting.of(scenario, rules)
    return _created(request, Game(setting, [DiceStream.fresh()], setting.checked_bots(data.bots), [], []))


@post("/imports", request_max_body_size=MAX_RECORD_BYTES)
async def import_game(request: Call) -> Created:
    """Open the record in the body as a new game, with new tokens."""
    body = await request.body()

    def store() -> Created:
        return _created(request, open_record(read_record(body, "The file"), "The file", new_dice=True))

    return await to_thread.run_sync(store)


HANDLERS = [create_game, import_game]
