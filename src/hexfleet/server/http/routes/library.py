"""Routes for the saved library."""

from typing import Annotated, Any

from litestar import delete, get, post, put
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Meta, Struct

from hexfleet.server.access import CLUB
from hexfleet.server.http.routes.common import HttpRequest, library_of, ruleset_named
from hexfleet.server.storage.library import LibraryItem, LibraryItems, check_kind
from hexfleet.server.storage.receipts import RequestId

ITEMS = "/library/{name:str}/{kind:str}"
ITEM = ITEMS + "/{item_id:str}"


class NewItem(Struct):
    body: Any
    request_id: RequestId | None = None


class ChangedItem(Struct):
    # The revision that was read. If another has been saved since, the change is refused with 409.
    revision: Annotated[int, Meta(ge=1, lt=2**31 - 1)]
    body: Any


def items_of(request: HttpRequest, name: str, kind: str) -> LibraryItems:
    ruleset = ruleset_named(name)
    check_kind(ruleset, kind)
    return library_of(request)(ruleset, kind)


@get(ITEMS, sync_to_thread=True)
def list_items(request: HttpRequest, name: FromPath[str], kind: FromPath[str]) -> list[LibraryItem]:
    """The saved items of one kind, by name."""
    return items_of(request, name, kind).items()


@post(ITEMS, opt=CLUB, sync_to_thread=True)
def add_item(request: HttpRequest, name: FromPath[str], kind: FromPath[str], data: JSONBody[NewItem]) -> LibraryItem:
    """Save a new item, once for each `request_id`. If its name is taken, the item's `name` gets a number."""
    return items_of(request, name, kind).add(data.body, data.request_id)


@get(ITEM, sync_to_thread=True)
def get_item(request: HttpRequest, name: FromPath[str], kind: FromPath[str], item_id: FromPath[str]) -> LibraryItem:
    """One saved item."""
    return items_of(request, name, kind).get(item_id)


@put(ITEM, opt=CLUB, sync_to_thread=True)
def put_item(
    request: HttpRequest, name: FromPath[str], kind: FromPath[str], item_id: FromPath[str], data: JSONBody[ChangedItem]
) -> LibraryItem:
    """Replace an item, unless it has changed since it was read."""
    return items_of(request, name, kind).replace(item_id, data.revision, data.body)


@delete(ITEM, opt=CLUB, sync_to_thread=True)
def delete_item(
    request: HttpRequest,
    name: FromPath[str],
    kind: FromPath[str],
    item_id: FromPath[str],
    revision: Annotated[int | None, QueryParameter(ge=1, le=2**31 - 1)] = None,
) -> None:
    """Delete an item. With `revision`, only if it has not changed since."""
    items_of(request, name, kind).remove(item_id, revision)


HANDLERS = [list_items, add_item, get_item, put_item, delete_item]
