"""Users' TOML files, read into typed structures, with errors that name the file and the line."""

import copy
import os
import re
import tomllib
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from hexfleet.formats.faults import explain
from hexfleet.formats.nesting import check_depth, check_toml
from hexfleet.formats.toml_reader import repair_toml, syntax_message, with_forward_slashes
from hexfleet.support.errors import InputError, shorten, unknown
from hexfleet.support.files import check_size, read_text, require_text
from hexfleet.support.json_data import JsonObject
from hexfleet.support.text import THOUSANDS, clean, find, fold, refuse_thousands
from hexfleet.support.versions import check_version

T = TypeVar("T")

# Finding a fault's line means parsing the start of the file again and again. Past this many characters it is given up.
MOST_PARSED_FOR_A_LINE = 3_000_000

_type_info = cache(inspect.type_info)
_BOOLS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def read_bool(value: object) -> bool | None:
    """What a person means by `Yes` or `off`; None if it is neither."""
    return value if isinstance(value, bool) else _BOOLS.get(str(value).strip().casefold())


class Document:
    """A parsed TOML file that remembers its text, so that a fault found later can be given a line."""

    def __init__(self, text: str, name: str, folder: Path | None = None) -> None:
        check_size(len(text), name)
        require_text(text[:8].encode("cp1252", "replace"), name)
        self.name = name
        # Where files that it names are looked for. None for uploaded text, which may name no file.
        self.folder = folder
        self.text = with_forward_slashes(clean(text))
        # The text after any repair. Its line numbers are those of the original.
        self._toml = self.text
        self._starts: tuple[tuple[str, int], ...] = ()
        try:
            try:
                self.data = self.parsed()
            except tomllib.TOMLDecodeError:
                self._toml = repair_toml(self.text)
                self.data = self.parsed()
        except ValueError as error:
            raise InputError(syntax_message(error, self.text, name)) from error

    def parsed(self) -> JsonObject:
        """The whole file's data, afresh."""
        check_toml(self._toml, self.name)
        # 1.000 stays as it was typed, like a number in quotes, until it is known whether a whole number is wanted.
        data = tomllib.loads(
            self._toml, parse_float=lambda typed: typed if THOUSANDS.fullmatch(typed) else float(typed)
        )
        check_depth(data, self.name)
        return data

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> "Document":
        return cls(read_text(path), str(path), Path(path).expanduser().parent).refuse_if_empty()

    def refuse_if_empty(self) -> "Document":
        """A failed save leaves an empty file, which must not be read as one that chooses every default."""
        if not self.text.strip():
            raise InputError(f"{self.name} is empty.")
        return self

    def starting_at(self, pattern: str, nth: int = 0) -> "Document":
        """The same document, whose errors are placed from the nth line that matches. Only an error looks for it."""
        part = copy.copy(self)
        part._starts = (*self._starts, (pattern, nth))
        return part

    def _lines(self) -> list[tuple[int, str]]:
        """The lines at which an error may be placed, each with its number."""
        numbered = enumerate(self.text.split("\n"), 1)
        lines = [(number, line) for number, line in numbered if line.strip() and not line.lstrip().startswith("#")]
        for pattern, nth in self._starts:
            search = re.compile(pattern, re.IGNORECASE).search
            starts = (at for at, (_, line) in enumerate(lines) if search(line))
            lines = lines[next(islice(starts, nth, None), 0) :]
        return lines

    def error(self, message: str, near: object = "") -> InputError:
        """An error placed at the line that gives `near` as a name, or else the first that holds it as a word."""
        word = re.escape(str(near).strip())
        if 0 < len(word) < 400:
            lines = self._lines()
            for pattern in (rf"\bname\s*+=\s*+\W\s*+{word}\s*+[\"']", rf"(?<!\w){word}(?!\w)"):
                search = re.compile(pattern, re.IGNORECASE).search
                for number, line in lines:
                    if search(line):
                        return InputError(f"{self.name}, line {number}: {message}")
        return InputError(f"{self.name}: {message}")

    def error_at(self, message: str, *path: str | int) -> InputError:
        """An error placed at the value that `path` leads to, by keys and list positions from the top of the file."""
        return self.error_where(message, lambda data: _has_path(data, path))

    def error_where(self, message: str, found: Callable[[JsonObject], bool]) -> InputError:
        """An error placed at the first line by which the file's data satisfies `found`."""
        lines, allowance = self._toml.split("\n"), MOST_PARSED_FOR_A_LINE

        def found_by(last: int) -> bool:
            nonlocal allowance
            # Text that ends inside a list parses once the list is closed. If it still does not, try a later line.
            for end in range(last + 1, min(last + 8, len(lines) + 1)):
                for closing in ("", "\n]", "\n]}", "\n]]"):
                    start = "\n".join(lines[:end]) + closing
                    if (allowance := allowance - len(start)) < 0:
                        return False
                    with suppress(tomllib.TOMLDecodeError):
                        return found(tomllib.loads(start))
            return False

        line = bisect_left(range(len(lines)), True, key=found_by)
        placed = line < len(lines) and allowance >= 0
        return InputError(f"{self.name}, line {line + 1}: {message}" if placed else f"{self.name}: {message}")

    def peek(self, key: str, default: Any = None) -> Any:
        """A top-level value, whatever the case of its key."""
        return next((value for written, value in self.data.items() if fold(written) == fold(key)), default)

    def take(self, key: str, default: Any = None) -> Any:
        """Remove and return a top-level value, whatever the case of its key."""
        for written in self.data:
            if fold(written) == fold(key):
                return self.data.pop(written)
        return default

    def check_format(self, name: str, version: int) -> None:
        """Consume `format` and `version`. A file may leave them out, and is then read as version 1."""
        if not self.data:
            self.refuse_if_empty()
        written = self.take("format", name)
        if fold(str(written)) != fold(name):
            raise self.error(f"This is a '{shorten(written)}' file, where a '{name}' file is needed.", "format")
        try:
            check_version(name, self.take("version", 1), version)
        except InputError as error:
            raise self.error(str(error), "version") from None

    def check_ruleset(self, ruleset: str, what: str) -> None:
        """Consume `ruleset`, which a file may leave out. `what` is its content, as in "ships"."""
        written = str(self.take("ruleset", ruleset))
        if fold(written) != fold(ruleset):
            raise self.error(f"These {what} are for '{shorten(written)}', not '{ruleset}'.", "ruleset")

    def read(self, kind: type[T], data: object = None) -> T:
        """The document, or a part of it, as `kind`. Keys and fixed words match in any case and spacing."""
        tidy = self._respelt(self.data if data is None else data, _type_info(kind))  # type: ignore[arg-type]
        try:
            return msgspec.convert(tidy, kind, strict=False)
        except msgspec.ValidationError as error:
            message, steps = explain(error, tidy, kind, strict=False)
            if data is None and steps and _has_path(self.data, steps):
                raise self.error_at(message, *steps) from error
            raise self.error(message, _word_near(tidy, steps)) from error

    def _respelt(self, data: object, kind: inspect.Type) -> object:
        """`data` with each loosely spelt key and value in the form that `kind` has."""
        if isinstance(kind, inspect.Metadata):
            return self._respelt(data, kind.type)
        if isinstance(kind, inspect.UnionType):
            kinds = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
            suited = (each for each in kinds if len(kinds) == 1 or _suits(data, each))
            return self._respelt(data, next(suited, inspect.AnyType()))
        if isinstance(kind, inspect.StructType) and isinstance(data, dict):
            fields = {field.encode_name: field.type for field in kind.fields}
            tidy = {}
            for written, value in data.items():
                key = self._find("key", written, list(fields))
                if key in tidy:
                    raise self.error(f"'{key}' is given twice.", written)
                tidy[key] = self._respelt(value, fields[key])
            return tidy
        if isinstance(kind, inspect.DictType) and isinstance(data, dict):
            return {self._respelt(k, kind.key_type): self._respelt(v, kind.value_type) for k, v in data.items()}
        if isinstance(kind, inspect.CollectionType) and isinstance(data, list):
            return [self._respelt(item, kind.item_type) for item in data]
        if isinstance(kind, inspect.TupleType) and isinstance(data, list) and len(data) == len(kind.item_types):
            return list(map(self._respelt, data, kind.item_types))
        if isinstance(kind, inspect.IntType):
            try:
                refuse_thousands("A whole number", data)
            except InputError as error:
                raise self.error(str(error), data) from None
        if isinstance(kind, inspect.BoolType) and read_bool(data) is not None:
            return read_bool(data)
        if isinstance(kind, inspect.StrType) and type(data) is int and data.bit_length() < 64:
            return str(data)  # a hex, or a name, that was typed with no quotes
        if isinstance(kind, inspect.LiteralType) and isinstance(data, str):
            words = {str(value): value for value in kind.values}
            return words[self._find("value", data, list(words))]
        return data.strip() if isinstance(data, str) else data

    def _find(self, what: str, written: str, names: list[str]) -> str:
        try:
            return find(what, written, names)
        except InputError:
            raise self.error(unknown(what, written, names), written) from None


def _suits(data: object, kind: inspect.Type) -> bool:
    """Whether this is the member of a union that `data` was meant as."""
    if isinstance(data, dict):
        return isinstance(kind, inspect.StructType | inspect.DictType)
    if isinstance(data, list):
        return isinstance(kind, inspect.CollectionType)
    if isinstance(data, str) and THOUSANDS.fullmatch(data):
        return isinstance(kind, inspect.IntType)
    return isinstance(data, str) and isinstance(kind, inspect.LiteralType | inspect.StrType | inspect.BoolType)


def _has_path(data: object, path: Sequence[str | int]) -> bool:
    for step in path:
        if isinstance(step, int):
            found = data[step : step + 1] if isinstance(data, list) else []
        else:
            found = [value for key, value in data.items() if fold(key) == fold(step)] if isinstance(data, dict) else []
        if not found:
            return False
        data = found[0]
    return True


def _word_near(data: Any, steps: Sequence[str | int]) -> object:
    """The best word by which to find a value in the text: a name on the way to it, or the last key."""
    near: object = ""
    named = False
    for step in steps:
        data = data[step]
        if isinstance(data, dict) and isinstance(data.get("name"), str):
            near, named = data["name"], True
        elif isinstance(step, str) and not named:
            near = step
    return near
