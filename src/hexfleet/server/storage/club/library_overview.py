"""A whole library at a glance, and what the rest of the club has shared."""

from math import ceil

from msgspec import Struct
from sqlalchemy import Connection, select

from hexfleet.server.storage.schema import library, players

SHARED_PAGE = 10


class OverviewItem(Struct):
    id: str
    ruleset: str
    kind: str
    name: str
    shared: bool
    # Its owner's name. Null for the host, if they have not picked one.
    owner: str | None


class LibraryOverview(Struct):
    own: list[OverviewItem]
    # One page of them.
    shared: list[OverviewItem]
    # How many shared items match the search, which page this is, counted from 1, and how many pages they fill.
    found: int
    page: int
    pages: int


def library_overview(db: Connection, owner: str, search: str = "", page: int = 1) -> LibraryOverview:
    """A page past the last gives the last, since items may have been withdrawn meanwhile."""
    columns = (library.c.id, library.c.ruleset, library.c.kind, library.c.name, library.c.shared, players.c.name)
    query = select(*columns).outerjoin(players, players.c.id == library.c.owner)
    query = query.order_by(library.c.ruleset, library.c.kind, library.c.name, library.c.id)
    own, others = library.c.owner == owner, library.c.shared & (library.c.owner != owner)
    mine, shared = ([OverviewItem(*row) for row in db.execute(query.where(which))] for which in (own, others))
    # SQLite ignores the case of ASCII letters only, so the search is made here.
    wanted = search.strip().casefold()
    found = [item for item in shared if wanted in f"{item.name} {item.owner or 'the host'}".casefold()]
    pages = max(1, ceil(len(found) / SHARED_PAGE))
    page = min(page, pages)
    return LibraryOverview(mine, found[(page - 1) * SHARED_PAGE : page * SHARED_PAGE], len(found), page, pages)
