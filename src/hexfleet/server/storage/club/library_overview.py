"""A whole library at a glance, and what the rest of the club has shared."""

from msgspec import Struct
from sqlalchemy import Connection, select

from hexfleet.server.storage.schema import library, players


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
    shared: list[OverviewItem]


def library_overview(db: Connection, owner: str) -> LibraryOverview:
    columns = (library.c.id, library.c.ruleset, library.c.kind, library.c.name, library.c.shared, players.c.name)
    query = select(*columns).outerjoin(players, players.c.id == library.c.owner)
    query = query.order_by(library.c.ruleset, library.c.kind, library.c.name, library.c.id)
    own, others = library.c.owner == owner, library.c.shared & (library.c.owner != owner)
    return LibraryOverview(*([OverviewItem(*row) for row in db.execute(query.where(which))] for which in (own, others)))
