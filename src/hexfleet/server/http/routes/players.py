"""Routes by which a player joins the club, and adds and signs out devices."""

import re
from typing import Annotated

from litestar import Response, delete, get, post, put
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from hexfleet.server.access import CLUB, OPEN, is_host, require_host
from hexfleet.server.errors import SignOutRaceError, UnauthorisedError
from hexfleet.server.http.callers import require_player, require_signed_in, signed_in
from hexfleet.server.http.club_links import ClubLink, club_link
from hexfleet.server.http.routes.browser import browser_cookie
from hexfleet.server.http.routes.common import SMALL_WRITE, HttpRequest, Repeatable, service_of
from hexfleet.server.play.club import NewDevice
from hexfleet.server.storage.club import devices, invitation, players
from hexfleet.server.storage.club.devices import Device
from hexfleet.server.storage.metadata import HOST

Text = Annotated[str, Meta(max_length=1000)]

# The first that matches names it, since most browsers also claim to be those after them.
_BROWSERS = {"Edg": "Edge", "OPR": "Opera", "Firefox|FxiOS": "Firefox", "Chrom|CriOS": "Chrome", "Safari": "Safari"}
_SYSTEMS = {name: name for name in ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")} | {"CrOS": "ChromeOS"}


class Newcomer(Repeatable, kw_only=True):
    name: Text
    # The club's. The host needs none.
    invitation: Text = ""
    # Whether this is to be the host's own player, who has the host's library.
    host: bool = False


class NewName(Struct, forbid_unknown_fields=True):
    name: Text


class Code(Repeatable, kw_only=True):
    code: Text


class Member(Struct):
    id: str
    name: str
    host: bool


class Members(Struct):
    players: list[Member]


class LinkedPlayer(Struct):
    name: str
    # Whether using it signs out the player's other devices.
    restores: bool


class Devices(Struct):
    devices: list[Device]
    # The id of the one that asked.
    current: str


class BrowserPlayer(Struct):
    token: str | None


def device_label(request: HttpRequest) -> str:
    """Made only of the words above, so nothing that the caller wrote is kept."""
    agent = request.headers.get("user-agent", "")
    found = [next((name for key, name in each.items() if re.search(key, agent)), "") for each in (_BROWSERS, _SYSTEMS)]
    return " on ".join(filter(None, found)) or "A program"


def _check_invitation(request: HttpRequest, given: str) -> None:
    if not given.strip():
        raise UnauthorisedError("Joining this club takes its invitation, as 'invitation'. Ask the host for it.")
    with service_of(request).database.connect() as db:
        if not invitation.admits(db, request.app.state.access.host_key, given):
            raise UnauthorisedError("This invitation has been replaced, or was cut short. Ask the host for a new one.")


@post("/players", sync_to_thread=True, **SMALL_WRITE)
def create_player(request: HttpRequest, data: JSONBody[Newcomer]) -> NewDevice:
    """Join the club under a name. The same request with the same `request_id` gives the first reply."""
    if data.host:
        require_host(request)
    elif not is_host(request):
        _check_invitation(request, data.invitation)
    return service_of(request).club.join(data.name, device_label(request), data.request_id, host=data.host)


@post("/players/invitation", status_code=204, sync_to_thread=True, **SMALL_WRITE)
def check_invitation(request: HttpRequest, data: JSONBody[Code]) -> None:
    """Refuses an invitation that would admit nobody. It changes nothing."""
    _check_invitation(request, data.code)


@get("/players", opt=CLUB, sync_to_thread=True)
def list_players(request: HttpRequest) -> Members:
    """The club's players, by name."""
    with service_of(request).database.connect() as db:
        return Members([Member(each, name, each == HOST) for each, name in players.members(db).items()])


@put("/me/name", status_code=204, sync_to_thread=True, **SMALL_WRITE)
def rename_player(request: HttpRequest, data: JSONBody[NewName]) -> None:
    """Change the caller's name, at every table too."""
    service_of(request).club.rename(require_player(request).id, data.name)


@get("/me/devices", sync_to_thread=True)
def list_devices(request: HttpRequest) -> Devices:
    """The devices on which the caller is signed in."""
    caller = require_signed_in(request)
    with service_of(request).database.connect() as db:
        return Devices(devices.of_player(db, caller.player.id), caller.device)


@delete("/me/devices/{device_id:str}", opt=OPEN, sync_to_thread=True)
def sign_out_device(request: HttpRequest, device_id: FromPath[str]) -> None:
    """Sign a device out. Every plain link to the caller's seats and tours ends too, since it may have kept one."""
    service_of(request).club.sign_out(require_player(request).id, device_id)


@post("/me/device-link", status_code=200, opt=OPEN, sync_to_thread=True)
def create_device_link(request: HttpRequest) -> ClubLink:
    """A private link that signs in one more device, within 15 minutes. It ends the one before."""
    player = require_player(request)
    with service_of(request).store.transaction() as db:
        if players.get(db, player.id, lock=True).epoch != player.epoch:
            raise SignOutRaceError
        devices.check_room(db, player.id)
        code, expires = devices.new_link(db, devices.DeviceLink(player.id, restores=False))
    return club_link(request, "device", code, expires)


@post("/devices/check", status_code=200, sync_to_thread=True, **SMALL_WRITE)
def check_device_link(request: HttpRequest, data: JSONBody[Code]) -> LinkedPlayer:
    """Whom a link's code would sign in. It is not used up."""
    with service_of(request).database.connect() as db:
        link = devices.link_for(db, data.code)
        return LinkedPlayer(players.get(db, link.player).name, link.restores)


@post("/devices", sync_to_thread=True, **SMALL_WRITE)
def add_device(request: HttpRequest, data: JSONBody[Code]) -> NewDevice:
    """Sign in by a link's code. The same request with the same `request_id` gives the first reply."""
    return service_of(request).club.use_link(data.code, device_label(request), data.request_id)


@post("/browser/player", status_code=200, opt=OPEN, sync_to_thread=True)
def keep_browser_player(request: HttpRequest) -> Response[BrowserPlayer]:
    """With a player's token, remember its device as this browser. Without one, give the browser a token again."""
    cookie, service = browser_cookie(request), service_of(request)
    if caller := signed_in(request):
        with service.store.transaction() as db:
            devices.remember_browser(db, caller.device, str(cookie.value))
        return Response(BrowserPlayer(None), cookies=[cookie])
    with service.database.connect() as db:
        return Response(BrowserPlayer(devices.token_of_browser(db, str(cookie.value))), cookies=[cookie])


HANDLERS = [
    create_player,
    check_invitation,
    list_players,
    rename_player,
    list_devices,
    sign_out_device,
    create_device_link,
    check_device_link,
    add_device,
    keep_browser_player,
]
