"""Words and lists as people type them, and as messages write them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Literal, TypeVar

from hexfleet.support.arguments import require
from hexfleet.support.errors import InputError, shorten, unknown

T = TypeVar("T")

MAX_LIST_CHARACTERS = 4_000
_LONGEST_NAME = 1000
THOUSANDS = re.compile(r"[+−-]?[1-9]\d{0,2}\.000")
_ODD_SPACE = re.compile("[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\ud800-\udfff\u200b\u200e\u200f\u2060\ufeff\u00ad\x1a]")
_NEWLINE = re.compile("(?<!\r)\r++\n|[\r\x85\u2028\u2029]")
_NOT_ASCII = re.compile("[\0-\x7f]?[^\0-\x7f]{1,250}")


def clean(text: str) -> str:
    """`text` with one kind of line end, one kind of space and nothing invisible."""
    return _normalised("NFC", _INVISIBLE.sub("", _ODD_SPACE.sub(" ", _NEWLINE.sub("\n", text))))


def _normalised(form: Literal["NFC", "NFKC"], text: str) -> str:
    # In pieces, because Python sorts a run of accents in a time that grows with its square.
    return text if text.isascii() else _NOT_ASCII.sub(lambda run: unicodedata.normalize(form, run[0]), text)


def fold(name: str) -> str:
    """The form in which two spellings of a name compare equal: no case, spaces or punctuation."""
    if len(name) > _LONGEST_NAME:
        return name  # too long to match any name, and slow to fold again for each one that is tried
    return "".join(c for c in _normalised("NFKC", name).casefold() if c.isalnum())


def file_stem(title: str, otherwise: str) -> str:
    """A title as the name of a downloaded file: "First Fleet!" gives "first-fleet"."""
    return re.sub(r"[^a-z0-9]+", "-", title.lower()).strip("-") or otherwise


def find(what: str, word: str, names: Iterable[str]) -> str:
    """The one of `names` that `word` spells, however it is cased or spaced."""
    known = list(names)
    if word in known:
        return word
    require(f"The {what}", word, str, f"text, such as '{known[0]}'" if known else "text")
    wanted = fold(word)
    for name in known:
        if fold(name) == wanted:
            return name
    raise InputError(unknown(what, word.strip(), known))


def refuse_thousands(what: str, typed: object) -> None:
    """Where a whole number is wanted, 1.000 may be one or, as much of the world writes it, a thousand."""
    if isinstance(typed, str) and THOUSANDS.fullmatch(number := typed.strip()):
        whole = number.partition(".")[0]
        raise InputError(f"{what} is {number}, which could mean {whole} or {whole}000. Write it with no point.")


def plural(name: str, count: int = 2) -> str:
    if count == 1:
        return name
    if re.search("[^aeiou]y$", name):
        return name[:-1] + "ies"
    return name + ("es" if name.endswith(("s", "x", "sh", "ch")) else "s")


def counted(count: int, noun: str) -> str:
    """`1 hex` or `2 hexes`."""
    return f"{count} {plural(noun, count)}"


def join(words: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    items = list(words)
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def duration(seconds: float) -> str:
    """`2 days 3 hours` or `45 seconds`. Only the two largest units are given."""
    rest, parts = round(seconds), list[str]()
    for unit, size in (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)):
        count, rest = divmod(rest, size)
        if count or parts:
            parts.append(f"{count} {plural(unit, count)}" if count else "")
    return " ".join(filter(None, parts[:2])) or "0 seconds"


_SEPARATOR = re.compile(r"[,;\n+&]|\band\b", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"(?P<count>-?\d+(?:\.\d+)?)\s*(?:[×*]|x(?=\s))?\s*(?P<name>\D.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.*?\S)\s*(?:\sx|[×*:(])\s*(?P<count>-?\d+)\)?", re.IGNORECASE)


def counted_list(text: str, what: str, names: Mapping[str, T], limit: int) -> dict[T, int]:
    """Read "3x Battleships, fort" as counts of the values of `names`, which may hold aliases."""
    if len(text) > MAX_LIST_CHARACTERS:
        raise InputError(f"The {what} list is over the limit of {MAX_LIST_CHARACTERS} characters.")
    spellings = {fold(plural(name)): value for name, value in names.items()}
    spellings |= {fold(name): value for name, value in names.items()}
    counts: dict[T, int] = {}
    for part in _SEPARATOR.split(re.sub(r"(?<=\b\d),(?=000\b)", "", clean(text))):
        item = " ".join(part.split()).strip(" .\"'“”")
        if not item:
            continue
        match = _COUNT_FIRST.fullmatch(item) or _COUNT_LAST.fullmatch(item)
        name, count = (match["name"], match["count"]) if match else (re.sub(r"(?i)^an? ", "", item), "1")
        if not count.isdecimal() or int(count) < 1:
            raise InputError(f"The count in '{shorten(item)}' must be a whole number, 1 or more.")
        key = fold(name)
        if match and key not in spellings:
            key = key.removeprefix("x")  # "3xfrigate"
        if key not in spellings:
            if re.search(r"\s\d+\s*[x×]?\s+[^\W\d]", name):
                raise InputError(f"'{shorten(item)}' seems to be more than one {what}. Put a comma between them.")
            raise InputError(unknown(what, name, names))
        counts[spellings[key]] = counts.get(spellings[key], 0) + int(count)
    if not counts:
        raise InputError(f"The {what} list is empty. Write one like '2 {next(iter(names))}'.")
    if sum(counts.values()) > limit:
        raise InputError(f"The {what} list holds {shorten(sum(counts.values()), 20)}, over the limit of {limit}.")
    return counts
