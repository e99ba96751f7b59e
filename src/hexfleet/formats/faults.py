"""Why data was refused, in a player's words: which value, what it must be, and what it is."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from hexfleet.support.errors import shorten, unknown
from hexfleet.support.text import join, plural

# The way to a value, by keys and list positions.
Steps = list[str | int]

# What the builder calls a key, where that is not the key in words.
_FIELDS = {"at": "Hex", "seat": "Name", "points": "Worth", "heading": "Facing", "design": "Class", "bpv": "BPV"}

from_a_form = ContextVar("from_a_form", default=False)


@contextmanager
def worded_for_forms() -> Iterator[None]:
    """Within it the data came from a form and not a file, so a fault names fields and ships, and not keys."""
    token = from_a_form.set(True)
    try:
        yield
    finally:
        from_a_form.reset(token)


class SchemaFault(NamedTuple):
    message: str
    steps: Steps


def explain(error: Exception, data: object, kind: Any, items: str = "items", *, strict: bool = True) -> SchemaFault:
    """Why `msgspec.convert(data, kind, strict=strict)` raised `error`. `items` says what `data` is a list of."""
    from hexfleet.formats.schema_check import first_error

    fault: Any = first_error(data, kind, strict=strict)
    if fault is None:
        return SchemaFault(f"{shorten(error, 300).rstrip('.')}.", [])
    steps, schema, value = list(fault.path), fault.schema, fault.instance
    place = _form_field(data, steps, items) if from_a_form.get() else _file_key(data, steps)
    if fault.validator == "required":
        key = next(key for key in schema["required"] if key not in value)
        named = _label(key) if from_a_form.get() else f"'{key}'"
        return SchemaFault(f"{named} is missing{place and f' from {place}'}.", steps)
    if fault.validator == "additionalProperties":
        key = next(key for key in value if key not in schema["properties"])
        message = unknown("key", key, schema["properties"])
        return SchemaFault(message.replace("'.", f"'{place and f' in {place}'}.", 1), [*steps, key])
    if "propertyNames" in fault.schema_path:
        place = f"A key of {place or 'it'}"
    place = place[:1].upper() + place[1:] if from_a_form.get() else place
    return SchemaFault(f"{place or 'It'} must be {_wanted(schema)}, not {_found(value)}.", steps)


def json_syntax_fault(error: Exception, data: bytes) -> str:
    """Why msgspec raised `error` on what is not JSON. Python's own parser gives the line and the column."""
    text = data.decode(errors="replace")
    try:
        json.JSONDecoder(object_pairs_hook=len).raw_decode(text)  # the hook keeps no object in memory
    except json.JSONDecodeError as fault:
        if text.startswith(("{", "[")) and not re.search(r"[\]}]", text[fault.pos :]):
            return "it stops in the middle, as if truncated"
        return f"{fault.msg.removesuffix(' at')} at line {fault.lineno}, column {fault.colno}"
    except (ValueError, RecursionError):
        pass
    return str(error)


def _file_key(data: Any, steps: Steps) -> str:
    """Name a place in a file, as in `'range' of batteries no. 2 of ships no. 1 (Lance)`."""
    parts: list[str] = []
    for step in steps:
        data = data[step]
        if isinstance(step, str):
            parts.append(f"'{shorten(step, 40)}'")
            continue
        name = data.get("name") if isinstance(data, Mapping) else None
        listed = parts.pop().strip("'") if parts else "item"
        parts.append(f"{listed} no. {step + 1}" + (f" ({shorten(name, 40)})" if name and isinstance(name, str) else ""))
    return " of ".join(reversed(parts))


def _label(key: str) -> str:
    return f"“{_FIELDS.get(key) or shorten(key, 40).replace('_', ' ').capitalize()}”"


def _form_field(data: Any, steps: Steps, listed: str) -> str:
    """Name a place in a form.

    Examples are `“Speed” of the ship Lance of the side Blue` and `“Name” of ship 2 of the side Blue`.
    """
    parts: list[str] = []
    for number, step in enumerate(steps):
        data, inner = data[step], steps[number + 1 : number + 2]
        if isinstance(step, str):
            listed = step
            parts += [] if inner and isinstance(inner[0], int) else [_label(step)]
            continue
        kind = re.sub("ies$", "y", listed).removesuffix("s").replace("_", " ")
        names = (data.get(key) for key in ("name", "seat") if isinstance(data, Mapping) and [key] != inner)
        name = next((name for name in names if isinstance(name, str) and name.strip()), "")
        parts.append(f"the {kind} {shorten(name, 40)}" if name else f"{kind} {step + 1}")
    return " of ".join(reversed(parts))


def _bounds(low: float | None, high: float | None, between: str, only: str = "") -> str:
    if low is not None and high is not None:
        return f" {only}{low:.10g}" if low == high and only else f" {between} {low:.10g} to {high:.10g}"
    return f" of at least {low:.10g}" if low is not None else "" if high is None else f" of at most {high:.10g}"


def _size(schema: Mapping[str, Any], keyword: str, unit: str) -> str:
    low, high = schema.get(f"min{keyword}"), schema.get(f"max{keyword}")
    size = _bounds(low, high, "of", "of ")
    return size and f"{size} {plural(unit, high or low or 0)}"


def _wanted(schema: Mapping[str, Any]) -> str:
    if "anyOf" in schema:
        return ", or ".join(dict.fromkeys(_wanted(each) for each in schema["anyOf"] if each.get("type") != "null"))
    if "enum" in schema:
        return join(map(_found, schema["enum"]), "or")
    low, high, above, below = map(schema.get, ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"))
    step = f" in steps of {schema['multipleOf']}" if "multipleOf" in schema else ""
    match "object" if "$ref" in schema else schema.get("type", "string"):
        case "integer":
            low, high = low if above is None else above + 1, high if below is None else below - 1
            return f"a whole number{_bounds(low, high, 'from')}{step}"
        case "number":
            ends = [f" {word} {end}" for word, end in (("above", above), ("below", below)) if end is not None]
            return "a number" + " and".join(filter(None, [_bounds(low, high, "from"), *ends])) + step
        case "string":
            pattern = f" that matches {schema['pattern']}" if "pattern" in schema else ""
            return f"text{_size(schema, 'Length', 'character')}{pattern}"
        case "array":
            return f"a list{_size(schema, 'Items', 'item')}"
        case "object":
            return f"a table{_size(schema, 'Properties', 'key')}"
    return "true or false" if schema["type"] == "boolean" else "null"


def _found(value: object) -> str:
    if isinstance(value, str):
        return f"'{shorten(value)}'" if value else "empty"
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, Sequence):
        return f"a list of {len(value)}"
    if isinstance(value, int) and value.bit_length() > 200:
        return "so large a number"
    return json.dumps(value) if value is None or isinstance(value, bool) else shorten(value, 30)
