"""Routes for the ships of a finished battle."""

from litestar import get
from litestar.params import FromPath
from msgspec import Struct

from hexfleet.engine.parts.builder import Draft
from hexfleet.fleets.outcome import ShipOutcome
from hexfleet.fleets.ruleset import FleetRuleset
from hexfleet.fleets.survivors import ship_outcomes
from hexfleet.server.http.guard import costly
from hexfleet.server.http.routes.common import GAME, HttpRequest, one_at_a_time, service_of
from hexfleet.server.play.survivors import next_battle, next_battle_draft, wiped_out
from hexfleet.support.errors import InputError


class Ships(Struct):
    ships: list[ShipOutcome]
    # The seats that have no survivors, and would start the next battle as they started this one.
    fresh: list[str] = []
    # Why the survivors cannot fight on. Empty if they can.
    problem: str = ""


@get(GAME + "/ships", guards=[costly])
async def get_ships(request: HttpRequest, game_id: FromPath[str]) -> Ships:
    """What became of each ship in a finished game. A game that has no single ships lists none."""

    def ships() -> Ships:
        store = service_of(request).store
        if not isinstance(store.setting(game_id).ruleset, FleetRuleset):
            return Ships([], problem="This game has no single ships.")
        game = store.load_whole_if_over(game_id).game
        found = Ships(ship_outcomes(game))
        try:
            found.fresh = wiped_out(game)
            next_battle(game)
        except InputError as error:
            found.problem = str(error)
        return found

    return await one_at_a_time(request, ships)


@get(GAME + "/survivors", guards=[costly])
async def get_survivors(request: HttpRequest, game_id: FromPath[str]) -> Draft:
    """The next battle, with a finished one's survivors, as the `scenario` that `POST /games` takes."""
    return await one_at_a_time(
        request, lambda: next_battle_draft(service_of(request).store.load_whole_if_over(game_id).game)
    )


HANDLERS = [get_ships, get_survivors]
