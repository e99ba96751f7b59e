"""What users keep between games, such as scenarios, house rules and ships. Each is checked before it is stored."""

import itertools
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Engine, Text, cast, delete, func, insert, select, update

from hexfleet.editing import drafts, house_rules
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.formats.conversion import convert
from hexfleet.server.errors import ConflictError, NotFoundError
from hexfleet.server.storage import receipts
from hexfleet.server.storage.club import quotas
from hexfleet.server.storage.database import Lock, take_lock, writing
from hexfleet.server.storage.metadata import HOST
from hexfleet.server.storage.schema import library
from hexfleet.support.errors import InputError, shorten, unknown
from hexfleet.support.json_data import to_json_data

SCENARIO = "scenario"


class LibraryItem(Struct, omit_defaults=True):
    id: str
    name: str
    revision: int
    body: Any
    # Set if it is another's, who has shared it. It can then be read and copied, but not changed.
    borrowed: bool = False


def _checked_scenario(ruleset: AnyRuleset, body: Any) -> tuple[str, Any]:
    draft = {"ruleset": ruleset.id} | convert(body, dict[str, Any], "scenario")
    if (meant := drafts.ruleset_of(draft)).id != ruleset.id:
        raise InputError(f"This scenario is for '{meant.id}', not '{ruleset.id}'.")
    whole = drafts.ready_to_save(draft)
    return whole["title"], whole


# The kinds that every game has. Any other is its ruleset's to check.
_CHECKS = {SCENARIO: _checked_scenario, house_rules.HOUSE_RULES_KIND: house_rules.library_item}


def check_kind(ruleset: AnyRuleset, kind: str) -> None:
    if kind not in (kinds := [*_CHECKS, *ruleset.library_kinds]):
        raise NotFoundError(unknown("kind of library item", kind, kinds))


class LibraryItems:
    """One owner's items of one ruleset and kind."""

    def __init__(self, engine: Engine, ruleset: AnyRuleset, kind: str, owner: str) -> None:
        self._engine = engine
        self._ruleset = ruleset
        self._kind = kind
        self._owner = owner
        self._here = self._of(owner, kind)

    def items(self) -> list[LibraryItem]:
        return self._select(self._here)

    def get(self, item_id: str) -> LibraryItem:
        for item in self._select(self._here & (library.c.id == item_id)):
            return item
        return self._borrowed(item_id)

    def share(self, item_id: str, shared: bool) -> None:
        with self._changing() as db:
            changed = db.execute(update(library).where(self._at(item_id, None)).values(shared=shared)).rowcount
        self._expect(changed, item_id)

    def add(self, body: Any, request_id: str | None = None) -> LibraryItem:
        name, checked = self._checked(body)

        def store(keep: receipts.Keep[tuple[str, str]]) -> tuple[str, str]:
            with self._changing() as db:
                item = LibraryItem(secrets.token_hex(8), self._free_name(db, name), 1, checked)
                keep(db, (item.id, item.name))
                db.execute(
                    insert(library).values(
                        ruleset=self._ruleset.id, kind=self._kind, owner=self._owner, **to_json_data(item)
                    )
                )
                self._check_room(db)
            return item.id, item.name

        content = ("library", self._ruleset.id, self._kind, body, *[self._owner] * (self._owner != HOST))
        return LibraryItem(*receipts.once(self._engine, request_id, content, tuple[str, str], store), 1, checked)

    def replace(self, item_id: str, revision: int, body: Any) -> LibraryItem:
        name, checked = self._checked(body)
        with self._changing() as db:
            item = LibraryItem(item_id, self._free_name(db, name, item_id), revision + 1, checked)
            changed = db.execute(
                update(library).where(self._at(item_id, revision)).values(**to_json_data(item))
            ).rowcount
            if changed:
                self._check_room(db)
        if not changed and (now := self.get(item_id)) == LibraryItem(item_id, now.name, item.revision, item.body):
            return now  # this very change, sent again
        self._expect(changed, item_id)
        return item

    def remove(self, item_id: str, revision: int | None) -> None:
        with self._changing() as db:
            for (body,) in db.execute(select(library.c.body).where(self._at(item_id, revision))).all():
                self._leave_copies(db, item_id, body)
            changed = db.execute(delete(library).where(self._at(item_id, revision))).rowcount
        self._expect(changed, item_id)

    def _leave_copies(self, db: Connection, item_id: str, body: Any) -> None:
        """Give each item that follows this one a copy of it as it is now, so that deleting it changes no other."""
        builder = self._ruleset.builder()
        if kind := builder.followers.get(self._kind):
            followers = self._of(self._owner, kind)
            for row in db.execute(select(library.c.id, library.c.revision, library.c.body).where(followers)).all():
                if (kept := builder.with_own_copy(row.body, item_id, body)) != row.body:
                    db.execute(
                        update(library).where(library.c.id == row.id).values(body=kept, revision=row.revision + 1)
                    )

    def _of(self, owner: str, kind: str) -> ColumnElement[bool]:
        return (library.c.owner == owner) & (library.c.ruleset == self._ruleset.id) & (library.c.kind == kind)

    def _borrowed(self, item_id: str) -> LibraryItem:
        """Another's shared item, with its own copy of each item that it follows, since those may be private."""
        match = (library.c.id == item_id, library.c.ruleset == self._ruleset.id, library.c.kind == self._kind)
        with self._engine.connect() as db:
            row = db.execute(select(library).where(*match, library.c.shared)).first()
        if row is None:
            missing = f"{shorten(self._kind)} '{shorten(item_id)}'"
            raise NotFoundError(f"The library has no {missing}. It may have been deleted.")
        builder, body = self._ruleset.builder(), row.body
        for followed in (kind for kind, follower in builder.followers.items() if follower == self._kind):
            named = repr(row.body)
            for item in self._select(self._of(row.owner, followed)):
                body = builder.with_own_copy(body, item.id, item.body) if item.id in named else body
        return LibraryItem(row.id, row.name, row.revision, body, borrowed=True)

    def _check_room(self, db: Connection) -> None:
        """Check the library's limits after a write, so that a refusal rolls the write back."""
        if self._owner == HOST:
            return
        totals = select(func.count(), func.sum(func.length(cast(library.c.body, Text))))
        count, size = db.execute(totals.where(library.c.owner == self._owner)).one()
        if count > quotas.MAX_LIBRARY_ITEMS or size > quotas.MAX_LIBRARY_BYTES:
            most = f"{quotas.MAX_LIBRARY_ITEMS:,} items and {quotas.MAX_LIBRARY_BYTES / 10**6:g} MB"
            raise InputError(f"The limit is {most} in each player's library. Delete something first.")

    def _checked(self, body: Any) -> tuple[str, Any]:
        check = _CHECKS.get(self._kind)
        name, checked = check(self._ruleset, body) if check else self._ruleset.library_item(self._kind, body)
        return name, to_json_data(checked)

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        """One writer at a time, so that two cannot take one name."""
        with writing(self._engine).begin() as db:
            take_lock(db, Lock.LIBRARY)
            yield db

    def _free_name(self, db: Connection, wanted: str, item_id: str = "") -> str:
        """`wanted`, with a number after it if another item has that name. An item keeps the number that it has."""
        names = {row.id: row.name for row in db.execute(select(library.c.id, library.c.name).where(self._here))}
        own = names.pop(item_id, "")
        taken = {name.casefold() for name in names.values()}
        kept = [own] if re.fullmatch(re.escape(wanted) + r" \(\d+\)", own) else []
        choices = itertools.chain([wanted], kept, (f"{wanted} ({number})" for number in itertools.count(2)))
        return next(name for name in choices if name.casefold() not in taken)

    def _at(self, item_id: str, revision: int | None) -> ColumnElement[bool]:
        item = self._here & (library.c.id == item_id)
        return item if revision is None else item & (library.c.revision == revision)

    def _expect(self, changed: int, item_id: str) -> None:
        if changed:
            return
        if (item := self.get(item_id)).borrowed:
            raise NotFoundError(f"'{item.name}' is not in your library, but only shared with you. Save a copy of it.")
        raise ConflictError(f"'{item.name}' was changed somewhere else since you opened it.")

    def _select(self, where: ColumnElement[bool]) -> list[LibraryItem]:
        query = select(library.c.id, library.c.name, library.c.revision, library.c.body).where(where)
        with self._engine.connect() as db:
            return [LibraryItem(*row) for row in db.execute(query.order_by(library.c.name, library.c.id))]


# Opens one kind of item for a caller, or refuses a caller who may not read the library.
OpenLibrary = Callable[[AnyRuleset, str], LibraryItems]
