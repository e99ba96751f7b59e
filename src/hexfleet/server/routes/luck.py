"""The route for the luck chart."""

from litestar import get
from litestar.params import FromPath
from msgspec import Struct

from hexfleet.core.luck import Measure, luck_of
from hexfleet.server.routes.common import Call, referee_of, viewer


class Luck(Struct):
    measures: list[Measure]


@get("/games/{game_id:str}/luck", sync_to_thread=True)
def get_luck(request: Call, game_id: FromPath[str]) -> Luck:
    """Each side's actual and expected results, over the rolls in the caller's log."""
    seat = viewer(request, game_id)
    game = referee_of(request).store.load(game_id, whole=True).game
    return Luck(luck_of(game.setting.ruleset, game.setting.kit, game.entries, seat))


HANDLERS = [get_luck]
