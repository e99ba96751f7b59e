"""A typed structure as a form: the controls that a page draws for it, and reading it with a fault for each field."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct, inspect
from msgspec.structs import replace

from hexfleet.formats.documents import read_bool
from hexfleet.support.errors import shorten, unknown
from hexfleet.support.json_data import to_json_data
from hexfleet.support.text import THOUSANDS, clean, counted, fold, join

# The bounds of a field that states none.
MOST_ITEMS = 40
MOST_CHARACTERS = 200
LARGEST_NUMBER = 1000

Path = tuple[str | int, ...]


class FieldFault(NamedTuple):
    # The keys and places that lead to the value, joined by dots, as in "weapons.2.arc". Empty for the whole design.
    field: str
    text: str


def menu(
    title: str,
    hint: str = "",
    /,
    *,
    labels: Mapping[Any, str] | None = None,
    when: Mapping[str, Sequence[object]] | None = None,
    choices: str = "",
    rare: bool = False,
    section: str = "",
    **bounds: Any,
) -> Meta:
    """How a field is shown, for use in `Annotated`. `bounds` are those of `msgspec.Meta`.

    `labels` name the values of a `Literal`. `when` shows the field only while each field that it names, in the same
    structure, has one of the listed values. `choices` names a list that the game gives with the rules in force.
    A `rare` field is out of sight until it is asked for. `section` starts a new part of the page, under that heading.
    """
    extra = {"labels": labels, "when": when, "choices_from": choices, "rare": rare, "section": section}
    return Meta(title=title, description=hint or None, extra={k: v for k, v in extra.items() if v}, **bounds)


class Choice(Struct, frozen=True):
    value: Any
    label: str


class Control(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One field of a form. A "variant" is one of several groups, told apart by the field `tag_field`."""

    type: Literal["text", "whole", "number", "flag", "choice", "list", "group", "variant"]
    key: str = ""
    title: str = ""
    hint: str = ""
    required: bool = False
    default: Any = None
    # The bounds of a number, or of the length of a text or a list.
    least: float | None = None
    most: float | None = None
    choices: tuple[Choice, ...] = ()
    choices_from: str = ""
    when: dict[str, list[Any]] = {}
    rare: bool = False
    section: str = ""
    item: "Control | None" = None
    # A group's fields, or a variant's groups.
    fields: "tuple[Control, ...]" = ()
    tag_field: str = ""
    tag: str = ""


@cache
def form_of(kind: type[Struct]) -> Control:
    return _control(inspect.type_info(kind))


def _in_words(name: object) -> str:
    text = str(name).replace("_", " ")
    return text[:1].upper() + text[1:]


def _bound(*given: float | None) -> float:
    return next(each for each in given if each is not None)


def _control(kind: inspect.Type, labels: Mapping[Any, str] | None = None) -> Control:
    match kind:
        case inspect.Metadata():
            extra, schema = dict(kind.extra or {}), kind.extra_json_schema or {}
            inner = _control(kind.type, extra.pop("labels", labels))
            if inner.item and (source := extra.pop("choices_from", "")):
                inner = replace(inner, item=replace(inner.item, choices_from=source))
            words: dict[str, Any] = {
                "title": schema.get("title", inner.title),
                "hint": schema.get("description", inner.hint),
            }
            return replace(inner, **words, **to_json_data(extra))
        case inspect.UnionType():
            members = [_control(each, labels) for each in kind.types if not isinstance(each, inspect.NoneType)]
            if len(members) == 1:
                return members[0]
            if all(each.tag for each in members):
                return Control(type="variant", fields=tuple(members), tag_field=members[0].tag_field)
        case inspect.StructType():
            title, _, hint = (kind.cls.__doc__ or "").strip().partition("\n")
            words = {"title": title.rstrip(".") or _in_words(kind.tag or ""), "hint": " ".join(hint.split())}
            tags: dict[str, Any] = {"tag_field": kind.tag_field or "", "tag": str(kind.tag or "")}
            return Control(type="group", fields=tuple(map(_field, kind.fields)), **words, **tags)
        case inspect.ListType() | inspect.VarTupleType():
            item = _control(kind.item_type, labels)
            return Control(type="list", item=item, least=kind.min_length or 0, most=kind.max_length or MOST_ITEMS)
        case inspect.TupleType() if all(each == kind.item_types[0] for each in kind.item_types):
            count = len(kind.item_types)
            return Control(type="list", item=_control(kind.item_types[0], labels), least=count, most=count)
        case inspect.LiteralType():
            # msgspec sorts a Literal's values, so only `labels` can give their order.
            named = dict(labels or {}) | {v: _in_words(v) for v in kind.values if v not in (labels or {})}
            return Control(type="choice", choices=tuple(Choice(v, named[v]) for v in named if v in kind.values))
        case inspect.BoolType():
            return Control(type="flag")
        case inspect.StrType():
            return Control(type="text", least=kind.min_length or 0, most=kind.max_length or MOST_CHARACTERS)
        case inspect.IntType() | inspect.FloatType():
            least, most = _bound(kind.ge, kind.gt, -LARGEST_NUMBER), _bound(kind.le, kind.lt, LARGEST_NUMBER)
            return Control(type="whole" if isinstance(kind, inspect.IntType) else "number", least=least, most=most)
    raise TypeError(f"A form has no control for {kind}.")


def _field(field: inspect.Field) -> Control:
    control = _control(field.type)
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return replace(
        control,
        key=field.encode_name,
        title=control.title or _in_words(field.name),
        required=field.required,
        default=None if field.required else to_json_data(default),
    )


def read_form(form: Control, data: object) -> tuple[Any, list[FieldFault]]:
    """`data` in its true spelling and without its defaults, and a fault for each value that cannot be read."""
    reader = _Reader()
    return reader.read(form, data, (), "It"), reader.faults


def place_in_words(form: Control, data: Any, field: str) -> str:
    """A fault's field as the page names it, as in "Effects 2, Dice". It goes as far as `data` does."""
    parts: list[str] = []
    control: Control | None = form
    for step in field.split("."):
        if control and control.type == "variant" and isinstance(data, dict):
            control = next((each for each in control.fields if each.tag == data.get(control.tag_field)), None)
        if control and control.item and step.isdecimal() and parts:
            parts[-1] += f" {int(step) + 1}"
            control, data = control.item, data[int(step)] if isinstance(data, list) and int(step) < len(data) else None
        elif control and (control := next((each for each in control.fields if each.key == step), None)):
            parts.append(control.title)
            data = data.get(step) if isinstance(data, dict) else None
    return ", ".join(parts)


def _spelt(word: object, names: Sequence[Any]) -> Any:
    """The one of `names` that `word` spells, or None. A sign counts, so that -1 is not 1."""
    text = str(word).strip()
    exact = [name for name in names if str(name) == text]
    return next(iter(exact or [name for name in names if isinstance(name, str) and fold(name) == fold(text)]), None)


class _Reader:
    def __init__(self) -> None:
        self.faults: list[FieldFault] = []

    def fault(self, path: Path, text: str) -> None:
        self.faults.append(FieldFault(".".join(shorten(step, 40) for step in path), text))

    def read(self, control: Control, value: Any, path: Path, name: str) -> Any:
        """None if the value is refused."""
        wanted = ""
        match control.type:
            case "group" | "variant" if isinstance(value, Mapping):
                return self.group(control, value, path)
            case "group" | "variant":
                wanted = "a table of keys and values"
            case "list":
                return self.items(control, value, path, name)
            case "flag":
                if (flag := read_bool(value)) is not None:
                    return flag
                wanted = "true or false"
            case "choice":
                if (chosen := _spelt(value, [each.value for each in control.choices])) is not None:
                    return chosen
                wanted = join((f"'{each.value}'" for each in control.choices), "or")
            case "text" if type(value) in (str, int):
                return self.text(control, str(value), path, name)
            case "text":
                wanted = "text"
            case _:
                if (number := _number(control, value)) is not None:
                    return number
                wanted = f"a {'whole ' * (control.type == 'whole')}number from {control.least:g} to {control.most:g}"
        given = f"'{shorten(value, 30)}'" if value is not None and str(value).strip() else "empty"
        self.fault(path, f"{name} must be {wanted}, not {given}.")
        return None

    def text(self, control: Control, value: str, path: Path, name: str) -> str:
        text = " ".join("".join(c if c >= " " and c != "\x7f" else " " for c in clean(value[:100_000])).split())
        if len(text) > (control.most or 0):
            self.fault(path, f"{name} is over the limit of {control.most:g} characters.")
        elif len(text) < (control.least or 0):
            self.fault(path, f"{name} needs at least {control.least:g} characters." if text else f"{name} is empty.")
        return text

    def items(self, control: Control, value: Any, path: Path, name: str) -> list[Any] | None:
        assert control.item is not None
        items = list(value) if isinstance(value, list | tuple) else [value]
        least, most = int(control.least or 0), int(control.most or 0)
        if least <= len(items) <= most:
            return [self.read(control.item, item, (*path, n), f"Entry {n + 1}") for n, item in enumerate(items)]
        word, count = ("at most", most) if len(items) > most else ("at least", least)
        word = "exactly" if least == most else word
        self.fault(path, f"{name} must have {word} {counted(count, 'entry')}, not {len(items)}.")
        return None

    def group(self, control: Control, table: Mapping[Any, Any], path: Path) -> dict[str, Any] | None:
        read: dict[str, Any] = {}
        given = {key: value for key, value in table.items() if value is not None}
        if control.tag_field:
            groups = {each.tag: each for each in (control.fields if control.type == "variant" else [control])}
            written = given.pop(_spelt(control.tag_field, list(given)), control.tag)
            if (tag := _spelt(written, list(groups))) is None:
                missing = f"Give its '{control.tag_field}': {join(groups, 'or')}."
                self.fault(path, unknown(control.tag_field, written, groups) if written else missing)
                return None
            control, read = groups[tag], {control.tag_field: tag}
        fields, values = {each.key: each for each in control.fields}, {}
        for written, value in given.items():
            if (key := _spelt(written, list(fields))) is None or key in values:
                self.fault((*path, written), f"'{key}' is given twice." if key else unknown("key", written, fields))
                return None
            values[key] = value
        for key, field in fields.items():
            if key in values:
                if (value := self.read(field, values[key], (*path, key), f"“{field.title}”")) != field.default:
                    read[key] = value
            elif field.required:
                self.fault((*path, key), f"“{field.title}” is missing.")
        for key, field in fields.items():
            for other, allowed in field.when.items() if key in read else ():
                if read.get(other, fields[other].default) not in allowed and not self.faults:
                    self.fault((*path, key), f"“{field.title}” has no meaning with this “{fields[other].title}”.")
        return read


def _number(control: Control, value: object) -> float | None:
    whole = control.type == "whole"
    if isinstance(value, str):
        value = value.strip().replace("−", "-").replace("–", "-")
    if isinstance(value, bool) or (whole and isinstance(value, str) and THOUSANDS.fullmatch(value)):
        return None
    try:
        number = float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not _bound(control.least) <= number <= _bound(control.most) or (whole and not number.is_integer()):
        return None
    return int(number) if whole else number
