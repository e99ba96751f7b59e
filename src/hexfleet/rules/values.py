"""Rule tables: every number of a game under a key, with where it comes from, and house rules laid over them."""

import math
import os
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from hexfleet.formats.documents import Document, read_bool
from hexfleet.formats.forms import FieldFault
from hexfleet.formats.nesting import check_depth
from hexfleet.rules.inventions import (
    INVENTED,
    MAX_INVENTIONS,
    Invention,
    InventionError,
    InventionT,
    definition_of,
    is_invented,
    read_invention,
    stored_invention,
)
from hexfleet.support.arguments import require
from hexfleet.support.errors import InputError, shorten, unknown
from hexfleet.support.json_data import JsonObject
from hexfleet.support.text import find, fold, refuse_thousands

PROVENANCES = ("published", "reconstructed", "stand-in")
HOUSE_RULE = "house-rule"
HOUSE_RULES_FORMAT = "hexfleet-rules"
HOUSE_RULES_VERSION = 1
USUAL_MAX = 1000
MAX_KEY_CHARACTERS = 200

_INHERITED = ("provenance", "source", "min", "max")


class Rule(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    key: str
    value: Any
    provenance: str
    source: str = ""
    # The label on the new-game page. Empty for a value that only a house rule changes.
    option: str = ""
    help: str = ""
    # Allowed value -> its label.
    choices: dict[str, str] = {}
    min: float = 0
    max: float = 1_000_000


class Rules(Mapping[str, Any]):
    """The values in force, by dotted key. Immutable: `override` gives a new set."""

    # For a subclass: the kinds of rule that users may invent. Each invention is one more value.
    invention_types: ClassVar[Sequence[type[Invention]]] = ()

    def __init__(self, rules: Mapping[str, Rule]) -> None:
        self._rules = dict(rules)

    @classmethod
    def load(cls, *paths: Path) -> "Rules":
        """Read a ruleset's tables. docs/architecture.md gives the layout."""
        rules: dict[str, Rule] = {}
        for path in paths:
            rules |= {rule.key: rule for rule in _flatten(tomllib.loads(path.read_text("utf-8")), "", {})}
        return cls(rules)

    def __getitem__(self, key: str) -> Any:
        return self._rules[key].value

    def __iter__(self) -> Iterator[str]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)

    def rule(self, key: str) -> Rule:
        return self._rules[key]

    def listing(self) -> list[Rule]:
        return list(self._rules.values())

    def table(self, prefix: str) -> JsonObject:
        """The values under `prefix`, nested again as they are in the file."""
        nested: JsonObject = {}
        for key, rule in self._rules.items():
            if key.startswith(prefix + "."):
                *path, last = key[len(prefix) + 1 :].split(".")
                level = nested
                for part in path:
                    level = level.setdefault(part, {})
                level[last] = rule.value
        return nested

    def override(self, values: Mapping[str, Any], provenance: str = HOUSE_RULE) -> "Rules":
        """These rules with `values` (dotted or nested) checked and laid over them."""
        check_depth(values, "The set of rules")
        rules, invented = dict(self._rules), set[str]()
        for written, value in dotted_items(values):
            key, value = self.checked(written, value)
            if is_invented(key):
                if key in invented:
                    raise InputError(f"Two inventions are called '{value['name']}'.")
                invented.add(key)
                check_invention_count(len(invented))
            if key not in rules:
                rules[key] = Rule(key, value, provenance)
            elif value != rules[key].value:
                rules[key] = msgspec.structs.replace(rules[key], value=value, provenance=provenance, source="")
        changed = type(self)(rules)
        changed._check_inventions()
        changed.check()
        return changed

    def checked(self, written: str, value: object) -> tuple[str, Any]:
        """The key that `written` spells, and `value` as that rule's type, within its bounds."""
        if is_invented(written):
            return self._checked_invention(written, value)
        rule = self._rules[self.true_key(written)]
        return rule.key, _checked(rule, rule.value, value)

    def check(self) -> None:
        """For a subclass: raise InputError if the values, each fine by itself, do not fit together."""

    def inventions(self, kind: type[InventionT]) -> dict[str, InventionT]:
        """The inventions in force that are of this type, by id."""
        return {each.id: each for each in self.all_inventions if isinstance(each, kind)}

    @cached_property
    def all_inventions(self) -> tuple[Invention, ...]:
        """In the order of their keys, so that a game does not depend on the order in which they were written."""
        keys = sorted(key for key in self._rules if key.startswith(INVENTED + ".")) if self.invention_types else ()
        return tuple(stored_invention(self.invention_type(key.split(".")[1]), self[key]) for key in keys)

    def invention_type(self, kind: str) -> type[Invention]:
        if not self.invention_types:
            raise InputError("This game takes no invented rules.")
        kinds = {each.kind: each for each in self.invention_types}
        return kinds[find("kind of invention", kind, kinds)]

    def invention_faults(self, invention: Invention) -> Iterable[FieldFault]:
        """For a subclass: how one of these rules' inventions contradicts itself or the rest, field by field."""
        return ()

    def _checked_invention(self, written: str, value: object) -> tuple[str, JsonObject]:
        _, kind, name = written.split(".", 2)
        # The name in the definition decides its key. Without one, the key gives the name.
        if isinstance(value, Mapping) and not any(fold(str(key)) == "name" for key in value):
            value = {"name": name.replace("_", " ").strip().title(), **value}
        if not isinstance(value, Mapping | Invention):
            raise InputError(f"{shorten(written)} must be a whole definition, as a table of keys and values.")
        invention = read_invention(self.invention_type(kind), value)
        return invention.key, definition_of(invention)

    def _check_inventions(self) -> None:
        check_invention_count(len(self.all_inventions))
        names = set[str]()
        for invention in self.all_inventions:
            faults = list(self.invention_faults(invention))
            if fold(invention.name) in names:
                faults.insert(0, FieldFault("name", "Another invention has this name."))
            names.add(fold(invention.name))
            if faults:
                raise InventionError.of(type(invention), self[invention.key], faults)

    def restore(self, values: Mapping[str, Any]) -> "Rules":
        """The rules of a stored game. A key added since keeps its default, and one dropped since is passed over."""
        known = {key: value for key, value in values.items() if key in self._rules or is_invented(key)}
        return self.override({key: value for key, value in known.items() if value != self.get(key)})

    def true_key(self, written: str) -> str:
        """The key that `written` spells, however it is cased or spaced."""
        if written in self._rules:
            return written
        if key := self._spellings.get(_spelling(written)):
            return key
        if is_invented(written):
            _, kind, name = written.split(".", 2)
            return self.invention_type(kind).key_for(name)
        if fold(written.partition(".")[0]) == INVENTED:
            example = f"[{INVENTED}.{self.invention_types[0].kind if self.invention_types else 'KIND'}.NAME]"
            raise InputError(f"An invention is a table with a heading such as {example}, not '{shorten(written)}'.")
        raise InputError(unknown("rule key", written, self._rules))

    @cached_property
    def _spellings(self) -> dict[tuple[str, ...], str]:
        return {_spelling(key): key for key in reversed(self._rules)}


def check_invention_count(count: int) -> None:
    if count > MAX_INVENTIONS:
        raise InputError(f"These rules are over the limit of {MAX_INVENTIONS} inventions.")


def _spelling(key: str) -> tuple[str, ...]:
    return tuple(map(fold, key.split(".")))


def _flatten(table: JsonObject, prefix: str, inherited: JsonObject) -> Iterator[Rule]:
    inherited = inherited | {name: table[f"_{name}"] for name in _INHERITED if f"_{name}" in table}
    for name, entry in table.items():
        if name.startswith("_"):
            continue
        if isinstance(entry, dict) and "value" not in entry:
            yield from _flatten(entry, f"{prefix}{name}.", inherited)
            continue
        fields = entry if isinstance(entry, dict) else {"value": entry}
        # Small values get a small maximum, since a few extra zeros in a count of dice would stall a game.
        is_small = 0 < max(_numbers(fields["value"]), default=0) <= USUAL_MAX / 4
        limit = {"max": USUAL_MAX} if is_small else {}
        rule = msgspec.convert({**limit, **inherited, **fields, "key": prefix + name}, Rule)
        if rule.provenance not in PROVENANCES:
            raise ValueError(f"{rule.key} has the provenance {rule.provenance!r}")
        yield rule


def _numbers(value: object) -> Iterator[float]:
    if isinstance(value, list):
        for item in value:
            yield from _numbers(item)
    elif isinstance(value, int | float):
        yield value


def dotted_items(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The values of nested tables, each under its dotted key. An invention's definition stays whole."""
    for name, value in values.items():
        if len(prefix) + len(str(name)) > MAX_KEY_CHARACTERS:
            raise InputError(
                f"The rule key '{shorten(f'{prefix}{name}')}' is over {MAX_KEY_CHARACTERS} characters long."
            )
        if isinstance(value, Mapping) and not is_invented(f"{prefix}{name}".strip()):
            yield from dotted_items(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}".strip(), value


def _checked(rule: Rule, like: object, value: Any, place: tuple[int, ...] = ()) -> object:
    """`value` as the type of `like`, within the rule's bounds. `place` is where it stands in a list or a grid."""

    def refuse(wanted: str) -> InputError:
        given = f"'{shorten(value)}'" if str(value).strip() else "empty"
        where = ["", " (item {})", " (row {}, column {})"][min(len(place), 2)].format(*place)
        return InputError(f"{rule.key} must be {wanted}, not {given}{where}.")

    if isinstance(like, bool):
        if read_bool(value) is None:
            raise refuse("true or false")
        return read_bool(value)
    if isinstance(like, list):
        if isinstance(value, str) and not (like and isinstance(like[0], list)):
            value = [item for item in re.split("[,;\t]", value.strip("[] ")) if item.strip()]
        if not isinstance(value, list | tuple) or len(value) > 1000:
            raise refuse(f"a list such as {shorten(like)}")
        return [_checked(rule, like[0] if like else "", item, (*place, n)) for n, item in enumerate(value, 1)]
    if isinstance(like, str):
        # A range or a throw of dice is text, and may be a plain number.
        value = str(value) if type(value) is int else value
        if not isinstance(value, str) or len(value) > 1000:
            raise refuse("one of " + ", ".join(rule.choices) if rule.choices else "text")
        return find(f"value for {rule.key}:", value, rule.choices) if rule.choices else value.strip()
    if whole := isinstance(like, int):
        refuse_thousands(rule.key, value)
    try:
        typed = value.replace("−", "-").replace("–", "-") if isinstance(value, str) else value
        number = math.nan if isinstance(value, bool) else float(typed)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not rule.min <= number <= rule.max or (whole and not number.is_integer()):
        raise refuse(f"a {'whole ' if whole else ''}number from {rule.min:.10g} to {rule.max:.10g}")
    return int(number) if whole else number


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
    wanted = _spelling(written)

    def depth(data: JsonObject) -> int:
        # The values are at the top of the file, or in a table such as `rules` or `house_rules.rules`.
        tables = [data, *_tables_in(data), *(inner for outer in _tables_in(data) for inner in _tables_in(outer))]
        found = (value for table in tables for key, value in dotted_items(table) if _spelling(key) == wanted)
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
