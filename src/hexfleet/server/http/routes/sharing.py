"""Routes for sharing library items with the club."""

from typing import Annotated

from litestar import get, post, put
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Struct

from hexfleet.server.access import CLUB
from hexfleet.server.http.callers import owner_of
from hexfleet.server.http.routes.common import CLUB_WRITE, HttpRequest, Repeatable, service_of
from hexfleet.server.http.routes.library import ITEM, items_of
from hexfleet.server.storage.club.library_overview import LibraryOverview, library_overview
from hexfleet.server.storage.library import LibraryItem


class Sharing(Struct, forbid_unknown_fields=True):
    shared: bool


@get("/library", opt=CLUB, sync_to_thread=True)
def list_library(
    request: HttpRequest,
    search: Annotated[str, QueryParameter(max_length=200)] = "",
    page: Annotated[int, QueryParameter(ge=1)] = 1,
) -> LibraryOverview:
    """The names of all the caller's items, and a page of the shared ones whose name or owner has `search` in it."""
    with service_of(request).database.connect() as db:
        return library_overview(db, owner_of(request), search, page)


@put(ITEM + "/sharing", status_code=204, sync_to_thread=True, **CLUB_WRITE)
def share_item(
    request: HttpRequest, name: FromPath[str], kind: FromPath[str], item_id: FromPath[str], data: JSONBody[Sharing]
) -> None:
    """Let the club's players and the host read, play and copy one of the caller's items, or stop that."""
    items_of(request, name, kind).share(item_id, data.shared)


@post(ITEM + "/copy", sync_to_thread=True, **CLUB_WRITE)
def copy_item(
    request: HttpRequest,
    name: FromPath[str],
    kind: FromPath[str],
    item_id: FromPath[str],
    data: JSONBody[Repeatable | None] = None,
) -> LibraryItem:
    """Put a private copy of an item, such as a shared one, in the caller's library. Once for each `request_id`."""
    items = items_of(request, name, kind)
    return items.add(items.get(item_id).body, data.request_id if data else None)


HANDLERS = [list_library, share_item, copy_item]
