"""The route from a game to the battles that it has put before its players."""

from litestar import get
from litestar.params import FromPath
from msgspec import Struct

from hexfleet.server.http.routes.common import GAME, HttpRequest, service_of, token_of
from hexfleet.server.play.clock_status import ClockStatus, clock_status
from hexfleet.server.play.status import player_name


class BattleSide(Struct):
    # Its name in the battle.
    seat: str
    # The name of the club's player who holds it.
    player: str | None


class BattleCard(Struct):
    # Of a game of its own, which takes the caller's token for this one.
    id: str
    title: str
    # The caller's seat in it. Null if the caller may only look on, which needs no token.
    seat: str | None
    # Whether this game is waiting for it.
    open: bool
    # The seats that this game's seats command in it.
    sides: list[BattleSide]
    # Its seats that have a decision to make, and whether the caller in person is one.
    waiting: list[str] = []
    your_move: bool = False
    # While it is open.
    clock: ClockStatus | None = None


class BattleList(Struct):
    battles: list[BattleCard]


@get(GAME + "/battles", sync_to_thread=True)
def get_battles(request: HttpRequest, game_id: FromPath[str]) -> BattleList:
    """The battles on the board that the caller's seat fights or may watch, oldest first. Spectators have none."""
    store = service_of(request).store
    stored = store.load(game_id)
    seat, awaited = stored.metadata.viewer(token_of(request)), {each.key for each in stored.game.sub_games}
    found = []
    for key, link in stored.metadata.sub_games.items():
        if seat is not None and seat in link.seats:
            sides = [BattleSide(there, player_name(stored, here)) for here, there in link.seats.items() if there]
            found.append(battle := BattleCard(link.id, link.title, link.seats[seat], key in awaited, sides))
            if battle.open:
                child = store.load(link.id)
                battle.waiting, battle.clock = list(child.game.waiting), clock_status(child)
                battle.your_move = bool(battle.seat and child.decision_id(battle.seat))
    return BattleList(found)


HANDLERS = [get_battles]
