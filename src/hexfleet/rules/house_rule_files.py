"""Reading rule values from a user's file, with each fault placed at its line."""

import os
from collections.abc import Mapping
from typing import Any

from hexfleet.formats.documents import Document
from hexfleet.rules.inventions import (
    InventionError,
    is_invented,
)
from hexfleet.rules.values import Rules, dotted_items, folded_key
from hexfleet.support.arguments import require
from hexfleet.support.errors import InputError
from hexfleet.support.json_data import JsonObject
from hexfleet.support.text import fold

HOUSE_RULES_FORMAT = "hexfleet-rules"
HOUSE_RULES_VERSION = 1


def read_house_rules(document: Document, ruleset: str, rules: Rules) -> JsonObject:
    """The overrides in a house-rules file, each checked against `rules`."""
    if not document.data:
        return {}
    document.check_format(HOUSE_RULES_FORMAT, HOUSE_RULES_VERSION)
    document.take("name")
    document.take("notes")
    document.check_ruleset(ruleset, "house rules")
    table = document.take("rules", {})
    values = checked_overrides(document, [table, document.data], rules)
    check_inventions_in(document, values, rules)
    return values


def check_inventions_in(document: Document, values: JsonObject, rules: Rules) -> None:
    """Refuse an invention among a file's values that contradicts itself, at its line."""
    if any(map(is_invented, values)):
        try:
            rules.override(values)
        except InventionError as error:
            raise _at_key(document, error.key, error) from None


def checked_overrides(document: Document, tables: list[object], rules: Rules) -> JsonObject:
    """Rule values from tables of `document`, under their true keys, with any fault placed at its line."""
    values: JsonObject = {}
    for table in tables:
        if not isinstance(table, dict):
            raise document.error("'rules' must be a table of keys and values.", "rules")
        for written, value in dotted_items(table):
            try:
                key, value = rules.checked(written, value)
                if key in values:
                    raise InputError(f"{key} is given twice.")
                values[key] = value
            except InputError as error:
                raise _at_key(document, written, error) from None
    return values


def _at_key(document: Document, written: str, error: InputError) -> InputError:
    """The error at the line of its key or, in an invention, at as much of its field as the file has."""
    steps = error.faults[0].field.split(".") if isinstance(error, InventionError) and error.faults else []
    wanted = folded_key(written)

    def depth(data: JsonObject) -> int:
        # The values are at the top of the file, or in a table such as `rules` or `house_rules.rules`.
        tables = [data, *_tables_in(data), *(inner for outer in _tables_in(data) for inner in _tables_in(outer))]
        found = (value for table in tables for key, value in dotted_items(table) if folded_key(key) == wanted)
        return max((_steps_found(value, steps) for value in found), default=-1)

    whole = max(0, depth(document.parsed())) if steps else 0
    return document.error_where(str(error), lambda data: depth(data) >= whole)


def _tables_in(data: JsonObject) -> list[JsonObject]:
    return [value for key, value in data.items() if isinstance(value, dict) and fold(key).endswith("rules")]


def _steps_found(data: Any, steps: list[str]) -> int:
    for number, step in enumerate(steps):
        inner = dict(enumerate(data)) if isinstance(data, list) else data if isinstance(data, dict) else {}
        found = [value for key, value in inner.items() if fold(str(key)) == fold(step)]
        if not found:
            return number
        data = found[0]
    return len(steps)


HouseRules = Mapping[str, Any] | str | os.PathLike[str] | None


def with_house_rules(rules: Rules, ruleset: str, house_rules: HouseRules) -> Rules:
    """`rules` under a house-rules file, or under a mapping of keys to values."""
    if house_rules is None:
        return rules
    if isinstance(house_rules, Mapping):
        return rules.override(house_rules)
    require("rules", house_rules, str | os.PathLike, "a house-rules file, or a mapping of rule keys to values")
    return rules.override(read_house_rules(Document.open(house_rules), ruleset, rules))
