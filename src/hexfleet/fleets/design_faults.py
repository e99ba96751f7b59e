"""What is wrong with a design that is being edited, field by field."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import Struct

from hexfleet.formats.faults import explain
from hexfleet.formats.forms import FieldFault
from hexfleet.support.errors import unknown

StructT = TypeVar("StructT", bound=Struct)
Path = tuple[str | int, ...]

# A longer list or table is refused whole, since explaining each of its entries is slow.
MOST_ENTRIES = 100
_LEFT_OUT = object()
_INITIALS = ("bpv", "prf")


def read_by_field(
    kind: type[StructT], table: Mapping[str, Any], blank: Mapping[str, Any]
) -> tuple[StructT, list[FieldFault]]:
    """As much of a table as can be read, and a fault for each value that cannot.

    `blank` stands in for any required value that is missing or wrong."""
    faults: list[FieldFault] = []
    table = dict(table)
    # As in a file, the spaces around a name are no part of it.
    if isinstance(table.get("name"), str) and (name := table.pop("name").strip()):
        table["name"] = name
    return msgspec.convert(dict(blank) | _sound_keys(table, kind, (), faults), kind), faults


def not_following_from(earlier: Iterable[FieldFault], faults: Iterable[FieldFault]) -> Iterable[FieldFault]:
    """A list with an unreadable entry is not also blamed for being short."""
    unread = [f"{fault.field}." for fault in earlier]
    return (fault for fault in faults if not any(field.startswith(f"{fault.field}.") for field in unread))


def _note(faults: list[FieldFault], path: Path, text: str) -> None:
    faults.append(FieldFault(".".join(map(str, path)), text))


def _name_of(path: Path) -> str:
    key = next(key for key in reversed(path) if isinstance(key, str))
    return key.upper() if key in _INITIALS else key.replace("_", " ").replace("-", " ")


def _sound_keys(table: Mapping[str, Any], kind: type[Struct], path: Path, faults: list[FieldFault]) -> dict[str, Any]:
    fields, kept = {field.encode_name: field for field in msgspec.structs.fields(kind)}, {}
    for key in [key for key in table if key not in fields][:1]:
        _note(faults, (*path, key), unknown("key", key, fields))
    for key, field in fields.items():
        if key not in table and field.required:
            _note(faults, (*path, key), f"Give its {_name_of((key,))}.")
        elif key in table and (value := _sound(table[key], field.type, (*path, key), faults)) is not _LEFT_OUT:
            kept[key] = value
    return kept


def _sound(value: Any, kind: Any, path: Path, faults: list[FieldFault]) -> Any:
    bare = get_args(kind)[0] if get_origin(kind) is Annotated else kind
    found = len(faults)
    if isinstance(value, dict) and isinstance(bare, type) and issubclass(bare, Struct):
        value = _sound_keys(value, bare, path, faults)
    elif isinstance(value, list) and get_origin(bare) is list and len(value) <= MOST_ENTRIES:
        items = [_sound(item, get_args(bare)[0], (*path, n), faults) for n, item in enumerate(value)]
        value = [item for item in items if item is not _LEFT_OUT]
    elif isinstance(value, dict) and get_origin(bare) is dict and len(value) <= MOST_ENTRIES:
        entries = {key: _sound(item, get_args(bare)[1], (*path, key), faults) for key, item in value.items()}
        value = {key: item for key, item in entries.items() if item is not _LEFT_OUT}
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        if len(faults) == found:
            message = explain(error, value, kind).message
            subject = "Each entry in its" if isinstance(path[-1], int) else "Its"
            _note(faults, path, message.replace("It must", f"{subject} {_name_of(path)} must", 1))
        return _LEFT_OUT
    return value
