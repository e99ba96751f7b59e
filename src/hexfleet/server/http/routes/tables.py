"""Routes for open tables and challenges, and for the fleets that players bring to them."""

from functools import partial
from typing import Annotated

from litestar import delete, get, post, put
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from hexfleet.fleets.own_fleets import MOST_ROWS, FleetPick
from hexfleet.fleets.ruleset import FleetRuleset
from hexfleet.fleets.ship_type import SHIPS
from hexfleet.server.access import CLUB, is_host
from hexfleet.server.contests.director import Director
from hexfleet.server.contests.fleet_offers import (
    FleetOffers,
    LimitChoices,
    ShipOffer,
    fleet_offers,
    limit_choices,
    offer_of,
)
from hexfleet.server.contests.table_service import NewTable, TableCaller, Word, visible_table
from hexfleet.server.contests.views import TableCard, TableDetail, table_cards, table_detail
from hexfleet.server.http.callers import player_of, require_player, require_signed_in
from hexfleet.server.http.guard import costly
from hexfleet.server.http.routes.common import (
    CLUB_WRITE,
    HttpRequest,
    Repeatable,
    in_tool_thread,
    library_of,
    ruleset_named,
    service_of,
)
from hexfleet.server.storage import deadlines
from hexfleet.server.storage.contests import tables
from hexfleet.support.errors import InputError

TABLE = "/tables/{table_id:str}"
# For how long a table that has started or closed stays in its players' list.
NEWS_SECONDS = 24 * 3600


class TableList(Struct):
    tables: list[TableCard]


class Seating(Struct):
    # The table's.
    id: str
    # Null until the game starts.
    game: str | None
    seat: str
    # It plays the seat from the moment that the game starts.
    token: str


class SeatRequest(Repeatable, kw_only=True):
    # Left out, it is the first that is free.
    seat: Word = ""


class BotRequest(Repeatable, kw_only=True):
    bot: Word = "captain"
    # Left out, the bot takes every free seat.
    seat: Word = ""


class FleetLine(FleetPick, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # In place of `design` or `ship`: the id of a ship in the caller's library.
    item: Word = ""


class BroughtFleet(Repeatable, kw_only=True):
    ships: Annotated[list[FleetLine], Meta(max_length=MOST_ROWS)]


class CheckedFleet(Struct):
    points: int
    ships: list[ShipOffer]
    # The limits that it breaks.
    faults: list[str]


def director_of(request: HttpRequest) -> Director:
    director: Director = request.app.state.director
    return director


def asker_of(request: HttpRequest) -> TableCaller:
    player = player_of(request)
    return TableCaller(player.id if player else None, is_host(request))


def _detail(request: HttpRequest, table_id: str) -> TableDetail:
    asker = asker_of(request)
    with service_of(request).database.connect() as db:
        return table_detail(db, visible_table(db, table_id, asker), asker.player)


def _picks(request: HttpRequest, ruleset_id: str, fleet: BroughtFleet) -> list[FleetPick]:
    """Each of the library's ships is copied, so that a later change to it does not alter the fleet."""

    def pick(line: FleetLine) -> FleetPick:
        if not line.item:
            return FleetPick(design=line.design, ship=line.ship, count=line.count)
        if line.design or line.ship is not None:
            raise InputError("Each line of a fleet names one design.")
        ruleset = ruleset_named(ruleset_id)
        assert isinstance(ruleset, FleetRuleset)
        item = library_of(request)(ruleset, SHIPS).get(line.item)
        return FleetPick(ship=ruleset.builder().ship_type.saved_ship(item.body), count=line.count)

    return list(map(pick, fleet.ships))


@post("/tables", opt=CLUB, guards=[costly])
@in_tool_thread
def post_table(request: HttpRequest, data: JSONBody[NewTable]) -> Seating:
    """Post a table, or a challenge, and take a seat at it. Once for each `request_id`."""
    return Seating(*director_of(request).tables.post(require_signed_in(request), library_of(request), data))


@get("/tables", opt=CLUB, sync_to_thread=True)
def list_tables(request: HttpRequest) -> TableList:
    """The tables that any player may join, the newest first."""
    with service_of(request).database.connect() as db:
        return TableList(table_cards(db, tables.open_to_all(db), asker_of(request).player))


@get("/me/tables", sync_to_thread=True)
def list_own_tables(request: HttpRequest) -> TableList:
    """The tables at which the caller waits or is challenged, and then those that started or closed in the last day."""
    player = require_player(request).id
    with service_of(request).database.connect() as db:
        return TableList(table_cards(db, tables.of_player(db, player, deadlines.now() - NEWS_SECONDS), player))


@get(TABLE, opt=CLUB, sync_to_thread=True)
def get_table(request: HttpRequest, table_id: FromPath[str]) -> TableDetail:
    """A table with all its terms, and its `game` once that has started. Until then it holds no other's fleet."""
    return _detail(request, table_id)


@post(TABLE + "/join", status_code=200, sync_to_thread=True, **CLUB_WRITE)
def join_table(request: HttpRequest, table_id: FromPath[str], data: JSONBody[SeatRequest | None] = None) -> Seating:
    """Take a seat, or accept a challenge. Sent again, it gives the same seat and token, and any game that has begun."""
    return Seating(*director_of(request).tables.join(require_signed_in(request), table_id, data.seat if data else ""))


@post([TABLE + "/leave", TABLE + "/decline"], status_code=204, opt=CLUB, sync_to_thread=True)
def leave_table(request: HttpRequest, table_id: FromPath[str]) -> None:
    """Give up a seat before the game starts, or decline a challenge."""
    director_of(request).tables.leave(require_player(request), table_id)


@delete(TABLE, opt=CLUB, sync_to_thread=True)
def cancel_table(request: HttpRequest, table_id: FromPath[str]) -> None:
    """Close a table that has not started. For the player who posted it, or the host."""
    director_of(request).tables.cancel(asker_of(request), table_id)


@post(TABLE + "/bots", status_code=200, guards=[costly], **CLUB_WRITE)
@in_tool_thread
def fill_table(request: HttpRequest, table_id: FromPath[str], data: JSONBody[BotRequest | None] = None) -> TableDetail:
    """Give the free seats to bots. For the player who posted the table."""
    wish = data or BotRequest()
    director_of(request).tables.fill(require_player(request), table_id, wish.bot, wish.seat)
    return _detail(request, table_id)


@get("/fleet-limits/{name:str}", opt=CLUB, guards=[costly])
@in_tool_thread
def get_limit_choices(request: HttpRequest, name: FromPath[str]) -> LimitChoices:
    """What the limits of a table's fleets can name in one game: its stock navies, and the caller's own ships."""
    return limit_choices(ruleset_named(name), library_of(request))


@get(TABLE + "/ships", guards=[costly])
@in_tool_thread
def list_table_ships(request: HttpRequest, table_id: FromPath[str]) -> FleetOffers:
    """The table's designs, and the caller's own ships and fleets, each priced under the table's rules."""
    return fleet_offers(director_of(request).tables.fleet_check(require_player(request), table_id), library_of(request))


@post(TABLE + "/fleet/check", status_code=200, opt=CLUB, guards=[costly])
@in_tool_thread
def check_fleet(request: HttpRequest, table_id: FromPath[str], data: JSONBody[BroughtFleet]) -> CheckedFleet:
    """Price a fleet, and list the limits that it breaks. Nothing is handed in."""
    check = director_of(request).tables.fleet_check(require_player(request), table_id)
    fleet = check.priced(picks := _picks(request, check.ruleset.id, data))
    own = {check.own_class(pick.ship).name: pick.ship for pick in picks if pick.ship is not None}
    ships = [offer_of(check, each, count, own.get(each.name)) for each, count in fleet.rows]
    return CheckedFleet(fleet.points, ships, list(check.faults(fleet)))


@put(TABLE + "/fleet", opt=CLUB, guards=[costly])
@in_tool_thread
def bring_fleet(request: HttpRequest, table_id: FromPath[str], data: JSONBody[BroughtFleet]) -> TableDetail:
    """Hand in a fleet, in secret. It can be replaced until the last one is in, which starts the game."""
    director_of(request).tables.bring_fleet(require_player(request), table_id, partial(_picks, request, fleet=data))
    return _detail(request, table_id)


@delete(TABLE + "/fleet", opt=CLUB, sync_to_thread=True)
def take_back_fleet(request: HttpRequest, table_id: FromPath[str]) -> None:
    """Take the caller's fleet back, so that the game does not start with it."""
    director_of(request).tables.bring_fleet(require_player(request), table_id, None)


HANDLERS = [
    post_table,
    list_tables,
    list_own_tables,
    get_table,
    join_table,
    leave_table,
    cancel_table,
    fill_table,
    get_limit_choices,
    list_table_ships,
    check_fleet,
    bring_fleet,
    take_back_fleet,
]
