"""Inventions: rules that a user defines as data. Each is one rule value, under the key `invented.KIND.ID`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar, TypeVar

import msgspec
from msgspec import Struct

from hexfleet.formats.faults import explain
from hexfleet.formats.forms import FieldFault, form_of, menu, place_in_words, read_form
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.json_data import JsonObject, to_json_data
from hexfleet.support.text import fold
from hexfleet.support.versions import check_version

INVENTED = "invented"
# Of the vocabularies. A definition with no `version` is of the first.
INVENTION_VERSION = 1
MAX_INVENTIONS = 60
# Of one definition, as JSON.
MAX_INVENTION_BYTES = 8000
MAX_INVENTION_NAME = 40


class Invention(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of a game's kinds of invention. Their fields are annotated with `menu`."""

    # The middle of its key, such as "ability".
    kind: ClassVar[str]
    # What the page calls one, such as "Weapon ability", and a sentence on what it is.
    kind_title: ClassVar[str]
    kind_summary: ClassVar[str] = ""
    # The field that takes a measured price, if it has one.
    price_field: ClassVar[str] = ""

    name: Annotated[str, menu("Name", min_length=1, max_length=MAX_INVENTION_NAME)]
    notes: Annotated[str, menu("Description", "Your own words for it. They change no rule.", max_length=500)] = ""

    @property
    def id(self) -> str:
        return invention_id(self.name)

    @property
    def key(self) -> str:
        """Its rule key, which is also the id of its section in the manual."""
        return self.key_for(self.name)

    @classmethod
    def key_for(cls, name: str) -> str:
        return f"{INVENTED}.{cls.kind}.{invention_id(name)}"


InventionT = TypeVar("InventionT", bound=Invention)


class InventionError(InputError):
    """A definition that is refused, with each fault at its field."""

    def __init__(self, message: str, key: str = "", faults: tuple[FieldFault, ...] = ()) -> None:
        super().__init__(message)
        self.key, self.faults = key, faults

    @classmethod
    def of(cls, kind: type[Invention], data: Any, faults: list[FieldFault]) -> "InventionError":
        name = str(data.get("name") or "") if isinstance(data, Mapping) else ""
        field, text = faults[0]
        place = place_in_words(form_of(kind), data, field)
        # A fault often names its own field.
        outer, _, last = place.rpartition(", ")
        place = outer if f"“{last}”" in text else place
        where = f", at {place}" if place else ""
        named = f" '{shorten(name, MAX_INVENTION_NAME)}'" if name.strip() else ""
        return cls(f"The invented {kind.kind}{named}{where}: {text}", kind.key_for(name), tuple(faults))


def invention_id(name: str) -> str:
    """ "Ion Lance" as `ion_lance`."""
    return "_".join(filter(None, map(fold, re.split(r"[\s_-]+", name))))


def is_invented(key: str) -> bool:
    """Whether this is the key of a whole definition, however it is cased."""
    return key[:1] in "iI" and key.count(".") >= 2 and fold(key.partition(".")[0]) == INVENTED


def inventions_among(values: Mapping[str, Any]) -> JsonObject:
    """The definitions among rule values that are under their true keys."""
    return {key: value for key, value in values.items() if is_invented(key)}


def read_invention(kind: type[InventionT], data: object) -> InventionT:
    """A definition as a person wrote it. Only its shape is checked: `Rules.invention_faults` checks its meaning."""
    if isinstance(data, Mapping) and "version" in data:
        check_version("invention", data["version"], INVENTION_VERSION)
        data = {key: value for key, value in data.items() if key != "version"}
    tidy, faults = read_form(form_of(kind), to_json_data(data) if isinstance(data, Invention) else data)
    if not faults and not invention_id(tidy["name"]):
        faults = [FieldFault("name", "The name needs a letter or a digit.")]
    if not faults and len(msgspec.json.encode(tidy)) > MAX_INVENTION_BYTES:
        faults = [FieldFault("", f"It is over the limit of {MAX_INVENTION_BYTES:,} bytes for one invention.")]
    if not faults:
        try:
            return msgspec.convert(tidy, kind)
        except msgspec.ValidationError as error:
            message, steps = explain(error, tidy, kind)
            faults = [FieldFault(".".join(map(str, steps)), message)]
    raise InventionError.of(kind, data, faults)


def definition_of(invention: Invention) -> JsonObject:
    """An invention as a rule value: plain data, without the fields that are at their defaults."""
    data: JsonObject = read_form(form_of(type(invention)), to_json_data(invention))[0]
    return data


def stored_invention(kind: type[InventionT], definition: JsonObject) -> InventionT:
    """A rule value, which has been checked already, as its type."""
    invention: InventionT = _decoded(kind, msgspec.json.encode(definition))
    return invention


@lru_cache(maxsize=1024)
def _decoded(kind: type[Invention], text: bytes) -> Any:
    return msgspec.json.decode(text, type=kind)
