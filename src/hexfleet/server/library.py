"""What users keep between games, such as scenarios, house rules and ships. Each is checked before it is stored."""

import secrets
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Engine, delete, insert, select, update

from hexfleet.core import drafts, house_rules
from hexfleet.core.errors import InputError, shorten, unknown
from hexfleet.core.ruleset import AnyRuleset, convert, plain
from hexfleet.server.database import writing
from hexfleet.server.errors import ConflictError, NotFoundError
from hexfleet.server.schema import library

SCENARIO = "scenario"


class Item(Struct):
    id: str
    name: str
    revision: int
    body: Any


def _checked_scenario(ruleset: AnyRuleset, body: Any) -> tuple[str, Any]:
    draft = {"ruleset": ruleset.id} | convert(body, dict[str, Any], "scenario")
    if (meant := drafts.ruleset_of(draft)).id != ruleset.id:
        raise InputError(f"This scenario is for '{meant.id}', not '{ruleset.id}'.")
    whole = drafts.finished(draft)
    return whole["title"], whole


# The kinds that every game has. Any other is its ruleset's to check.
_CHECKS = {SCENARIO: _checked_scenario, house_rules.HOUSE_RULES_KIND: house_rules.library_item}


def check_kind(ruleset: AnyRuleset, kind: str) -> None:
    if kind not in (kinds := [*_CHECKS, *ruleset.library_kinds]):
        raise NotFoundError(unknown("kind of library item", kind, kinds))


class Shelf:
    """One ruleset's items of one kind."""

    def __init__(self, engine: Engine, ruleset: AnyRuleset, kind: str) -> None:
        self._engine = engine
        self._ruleset = ruleset
        self._kind = kind
        self._here = (library.c.ruleset == ruleset.id) & (library.c.kind == kind)

    def items(self) -> list[Item]:
        return self._select(self._here)

    def get(self, item_id: str) -> Item:
        for item in self._select(self._here & (library.c.id == item_id)):
            return item
        raise NotFoundError(f"The library has no {shorten(self._kind)} '{shorten(item_id)}'. It may have been deleted.")

    def add(self, body: Any) -> Item:
        item = self._checked(secrets.token_hex(8), 1, body)
        with writing(self._engine).begin() as db:
            db.execute(insert(library).values(ruleset=self._ruleset.id, kind=self._kind, **plain(item)))
        return item

    def replace(self, item_id: str, revision: int, body: Any) -> Item:
        item = self._checked(item_id, revision + 1, body)
        with writing(self._engine).begin() as db:
            changed = db.execute(update(library).where(self._at(item_id, revision)).values(**plain(item))).rowcount
        self._expect(changed, item_id)
        return item

    def remove(self, item_id: str, revision: int | None) -> None:
        with writing(self._engine).begin() as db:
            changed = db.execute(delete(library).where(self._at(item_id, revision))).rowcount
        self._expect(changed, item_id)

    def _checked(self, item_id: str, revision: int, body: Any) -> Item:
        check = _CHECKS.get(self._kind)
        name, checked = check(self._ruleset, body) if check else self._ruleset.library_item(self._kind, body)
        return Item(item_id, name, revision, plain(checked))

    def _at(self, item_id: str, revision: int | None) -> ColumnElement[bool]:
        item = self._here & (library.c.id == item_id)
        return item if revision is None else item & (library.c.revision == revision)

    def _expect(self, changed: int, item_id: str) -> None:
        if not changed:
            raise ConflictError(f"'{self.get(item_id).name}' was changed somewhere else since you opened it.")

    def _select(self, where: ColumnElement[bool]) -> list[Item]:
        query = select(library.c.id, library.c.name, library.c.revision, library.c.body).where(where)
        with self._engine.connect() as db:
            return [Item(*row) for row in db.execute(query.order_by(library.c.name, library.c.id))]
