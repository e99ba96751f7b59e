"""Rule tables: every number of a game under a key, with where it comes from, and house rules laid over them."""

import math
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from hexfleet.formats.documents import read_bool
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
from hexfleet.support.errors import InputError, shorten, unknown
from hexfleet.support.json_data import JsonObject
from hexfleet.support.text import find, fold, refuse_thousands

PROVENANCES = ("published", "reconstructed", "stand-in")
HOUSE_RULE = "house-rule"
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
        """Read a ruleset's tables. docs/rulesets.md gives the layout."""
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

    def house_rules(self) -> dict[str, Any]:
        """The values that house rules have changed or added, by key."""
        return {key: rule.value for key, rule in self._rules.items() if rule.provenance == HOUSE_RULE}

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
        """The inventions, sorted by key so that a game does not depend on the order in which they were written."""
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
        if key := self._spellings.get(folded_key(written)):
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
        return {folded_key(key): key for key in reversed(self._rules)}


def check_invention_count(count: int) -> None:
    if count > MAX_INVENTIONS:
        raise InputError(f"These rules are over the limit of {MAX_INVENTIONS} inventions.")


def folded_key(key: str) -> tuple[str, ...]:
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
