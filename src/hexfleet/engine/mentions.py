"""Marking the names in a sentence, so that the table can light what each stands for.

A name is marked where it is put into the sentence, and never searched for, since a ship may be called anything.
The marks are lone surrogates, which no stored text can hold.
"""

import re
from collections.abc import Collection, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

_Data = TypeVar("_Data", bound=Struct)

_OPEN, _MIDDLE, _CLOSE = "\ud800", "\ud801", "\ud802"
_MARK = re.compile(f"{_OPEN}([^{_MIDDLE}]*){_MIDDLE}(\\w+):([^{_CLOSE}]*){_CLOSE}")


class Mention(Struct, omit_defaults=True):
    """A name in a text, from `start` up to `end` in code points, and the one thing that it stands for."""

    start: int
    end: int
    unit: str = ""
    hex: tuple[int, int] | None = None
    place: str = ""
    seat: str = ""


def mention(words: str, *, unit: str = "", hex: Sequence[int] = (), place: str = "", seat: str = "") -> str:
    """`words`, marked as the name of one thing. Use it only in the text of a `Narration`, `Summary` or headline."""
    for kind, name in (("unit", unit), ("hex", ",".join(map(str, hex))), ("place", place), ("seat", seat)):
        if name:
            return _mark(words, kind, name)
    return words


def with_mentions(event: _Data, **fields: Collection[str]) -> _Data:
    """A copy to make words from, as in `with_mentions(event, place=["system", "path"])`.

    The names in those fields, each of which holds one or a list, are marked. Fields that it lacks are passed over."""
    marked: dict[str, object] = {}
    for kind, listed in fields.items():
        for field in event.__struct_fields__:
            if field in listed:
                names = getattr(event, field)
                one = isinstance(names, str)
                marked[field] = _mark(names, kind, names) if one else [_mark(name, kind, name) for name in names]
    return replace(event, **marked)


def _mark(words: str, kind: str, name: str) -> str:
    return f"{_OPEN}{without_marks(words)}{_MIDDLE}{kind}:{name}{_CLOSE}" if name else words


def without_marks(text: str) -> str:
    return _MARK.sub(r"\1", text) if _OPEN in text else text


def capitalised(text: str) -> str:
    """With a capital first letter, even if it begins with a marked name."""
    first = 2 if text.startswith(_OPEN) else 1
    return text[:first].upper() + text[first:]


def read_marks(text: str) -> tuple[str, list[Mention]]:
    """The plain text, and the names that were marked in it."""
    mentions, removed = [], 0
    for found in _MARK.finditer(text):
        words, kind, name = found.groups()
        start = found.start() - removed
        mentions.append(each := Mention(start, start + len(words)))
        setattr(each, kind, tuple(map(int, name.split(","))) if kind == "hex" else name)
        removed += len(found[0]) - len(words)
    return without_marks(text), mentions
