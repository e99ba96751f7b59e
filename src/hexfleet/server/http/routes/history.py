"""Routes into a game's past: the log, the replay and the export."""

from typing import Annotated, Any

from litestar import get
from litestar.params import FromPath, FromQuery, PathParameter, QueryParameter
from litestar.response import Stream
from msgspec import Struct

from hexfleet.games.archive import export_record
from hexfleet.games.record import record_pieces
from hexfleet.server.http.guard import costly
from hexfleet.server.http.routes.common import (
    HttpRequest,
    attachment_headers,
    in_tool_thread,
    one_at_a_time,
    service_of,
    spooled_file,
    token_of,
    viewer,
)
from hexfleet.server.play.incidents import Incidents, incidents_after
from hexfleet.server.play.log_pages import Log, LogReader

FrameNumber = Annotated[int | None, QueryParameter(ge=0, le=2**31 - 1)]


class PastView(Struct):
    view: Any


@get("/games/{game_id:str}/log", sync_to_thread=True)
def get_log(
    request: HttpRequest,
    game_id: FromPath[str],
    after: FrameNumber = None,
    stamp: FromQuery[str] = "",
    to: FrameNumber = None,
    grouped: FromQuery[bool] = False,
) -> Log:
    """Up to 100 frames of the caller's log: those since the frame `after` with `stamp`, or else the last up to `to`.

    With `grouped` their turns are summed up too, and a page reaches back to the start of its first turn."""
    store = service_of(request).store
    metadata = store.metadata(game_id)
    seat = metadata.viewer(token_of(request))
    return LogReader(store, game_id, seat).page(metadata.frames[seat or ""][0], after, stamp, to, grouped)


@get("/games/{game_id:str}/frames/{number:int}", sync_to_thread=True)
def get_frame(
    request: HttpRequest, game_id: FromPath[str], number: Annotated[int, PathParameter(ge=0, le=2**31 - 1)]
) -> PastView:
    """The caller's view as it was at one frame of its log."""
    store = service_of(request).store
    setting = store.setting(game_id)
    seat = viewer(request, game_id)
    return PastView(setting.engine_at(store.state_at(game_id, seat, number)).view(seat))


@get("/games/{game_id:str}/incidents", guards=[costly])
@in_tool_thread
def get_incidents(request: HttpRequest, game_id: FromPath[str], after: FrameNumber = None) -> Incidents:
    """The attacks on the caller's seat and its losses, since the frame `after`."""
    store = service_of(request).store
    return incidents_after(store, game_id, store.metadata(game_id).seat(token_of(request)), after or 0)


@get("/games/{game_id:str}/export", guards=[costly])
async def get_export(request: HttpRequest, game_id: FromPath[str]) -> Stream:
    """The game's record. Until the game is over it holds only what the caller may see, and no dice key."""
    # A long one goes to the disk, so that slow downloads do not each hold it in memory.
    file = spooled_file(request)

    def export() -> str:
        with service_of(request).store.history(game_id) as (stored, entries, state_after):
            game, seat = stored.game, stored.metadata.viewer(token_of(request))
            game.entries = list(entries)
            file.writelines(record_pieces(export_record(game, seat, state_after)))
        file.seek(0)
        return f"{game.setting.scenario.id}-turn-{game.turn}.json"

    headers = attachment_headers(await one_at_a_time(request, export))
    return Stream(iter(lambda: file.read(1 << 18), b""), media_type="application/json", headers=headers)


HANDLERS = [get_log, get_frame, get_incidents, get_export]
