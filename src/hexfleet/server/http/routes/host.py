"""Routes for the host's page: every game, the players and the club's invitation."""

from typing import Annotated

from litestar import delete, get, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from msgspec import Meta, Struct
from sqlalchemy import func, select

from hexfleet.server.access import require_host, require_key
from hexfleet.server.http.club_links import ClubLink, club_link
from hexfleet.server.http.routes.common import HttpRequest, Repeatable, service_of
from hexfleet.server.http.routes.players import device_label
from hexfleet.server.play import game_lists, reminders, seating
from hexfleet.server.play.club import NewDevice
from hexfleet.server.play.game_lists import HostPage
from hexfleet.server.play.tour_service import TourService
from hexfleet.server.storage.club import devices, invitation, players
from hexfleet.server.storage.metadata import HOST
from hexfleet.server.storage.schema import devices as device_rows
from hexfleet.server.storage.schema import player_seats

After = Annotated[str | None, QueryParameter(max_length=100)]


class WhichSeat(Struct, forbid_unknown_fields=True):
    seat: Annotated[str, Meta(max_length=200)]


class StandIn(WhichSeat, forbid_unknown_fields=True):
    # Null gives the seat back to its player.
    bot: Annotated[str, Meta(max_length=200)] | None


class Reminded(Struct):
    # Whether it also goes to the player's webhook. It is always in the chat, and on their list of games.
    webhook: bool


class RosterEntry(Struct):
    id: str
    name: str
    host: bool
    # In seconds since 1970. `seen` is right to within an hour, and null for a player who has no device.
    joined: int
    seen: int | None
    removed: int | None
    devices: int
    running_games: int


class PlayerRoster(Struct):
    players: list[RosterEntry]


@get("/host/games", sync_to_thread=True)
def list_every_game(request: HttpRequest, finished: FromQuery[bool] = False, after: After = None) -> HostPage:
    """A page of the games in progress, with the longest wait first, or of those that are over."""
    require_host(request)
    return game_lists.every_game(service_of(request).store, finished, after)


@post("/host/games/{game_id:str}/reminder", status_code=200, sync_to_thread=True)
def remind_player(request: HttpRequest, game_id: FromPath[str], data: JSONBody[WhichSeat]) -> Reminded:
    """Tell a seat that it is awaited, at most once an hour for each move."""
    service = service_of(request)
    return Reminded(reminders.remind(service.store, service.change, game_id, data.seat))


@post("/host/games/{game_id:str}/bot", status_code=204, sync_to_thread=True)
def hand_seat_to_bot(request: HttpRequest, game_id: FromPath[str], data: JSONBody[StandIn]) -> None:
    """Hand a seat to a bot, or give it back. The table is told, and its player can take it back too."""
    service = service_of(request)
    seat = service.store.setting(game_id).seat(data.seat)
    service.change(game_id, lambda stored: seating.hand_over(stored, seat, data.bot, by_host=True))


@delete("/host/games/{game_id:str}", sync_to_thread=True)
def remove_game(request: HttpRequest, game_id: FromPath[str]) -> None:
    """Remove a game for everyone. A mission of a tour takes the tour with it, and the tour's other battles."""
    service = service_of(request)
    if tour := service.store.metadata(game_id).tour:
        TourService(service).remove(tour.id, None, by_host=True)
    else:
        service.remove(game_id)


@get("/host/players", sync_to_thread=True)
def list_roster(request: HttpRequest) -> PlayerRoster:
    """Everyone who has joined, by name."""
    require_host(request)
    used = select(device_rows.c.player, func.count(), func.max(device_rows.c.seen)).group_by(device_rows.c.player)
    playing = select(player_seats.c.player, func.count(player_seats.c.game.distinct()))
    playing = playing.where(player_seats.c.ended.is_(None)).group_by(player_seats.c.player)
    with service_of(request).database.connect() as db:
        uses = {player: (count, seen) for player, count, seen in db.execute(used)}
        games = {row[0]: row[1] for row in db.execute(playing)}
        everyone = players.everyone(db)

    def entry(each: players.Player) -> RosterEntry:
        count, seen = uses.get(each.id, (0, None))
        running = games.get(each.id, 0)
        return RosterEntry(each.id, each.name, each.id == HOST, each.joined, seen, each.removed, count, running)

    return PlayerRoster(list(map(entry, everyone)))


@delete("/host/players/{player_id:str}", sync_to_thread=True)
def remove_player(request: HttpRequest, player_id: FromPath[str]) -> None:
    """Sign a player out everywhere, and hand their seats to bots. Nothing of theirs is deleted."""
    service_of(request).club.remove(player_id)


@post("/host/players/{player_id:str}/link", status_code=200, sync_to_thread=True)
def create_restoring_link(request: HttpRequest, player_id: FromPath[str]) -> ClubLink:
    """A link, good once and for a week, that signs in a player who has lost their devices or was removed."""
    # Even on loopback, since the link leads to the player's seats.
    require_key(request)
    with service_of(request).store.transaction() as db:
        player = players.get(db, player_id, lock=True)
        code, expires = devices.new_link(db, devices.DeviceLink(player.id, restores=True))
    return club_link(request, "device", code, expires)


@post("/host/device", sync_to_thread=True)
def sign_in_host(request: HttpRequest, data: JSONBody[Repeatable | None] = None) -> NewDevice:
    """Sign this device in as the host's own player."""
    require_key(request)
    return service_of(request).club.add_host_device(device_label(request), data.request_id if data else None)


@get("/host/invitation", sync_to_thread=True)
def get_club_invitation(request: HttpRequest) -> ClubLink:
    """The club's invitation, with which anyone can join."""
    require_host(request)
    return _invitation(request)


@post("/host/invitation", status_code=200, sync_to_thread=True)
def replace_club_invitation(request: HttpRequest) -> ClubLink:
    """End the invitation, and give a new one. Those who have joined stay."""
    with service_of(request).store.transaction() as db:
        invitation.replace(db)
    return _invitation(request)


def _invitation(request: HttpRequest) -> ClubLink:
    with service_of(request).database.connect() as db:
        return club_link(request, "invitation", invitation.current(db, request.app.state.access.host_key))


HANDLERS = [
    list_every_game,
    remind_player,
    hand_seat_to_bot,
    remove_game,
    list_roster,
    remove_player,
    create_restoring_link,
    sign_in_host,
    get_club_invitation,
    replace_club_invitation,
]
