"""Players' names, and telling when one could pass for another."""

import re
import unicodedata
from functools import cache

from hexfleet.bots.ladder import RUNGS
from hexfleet.support.errors import InputError
from hexfleet.support.text import clean, fold

MAX_NAME = 30
MOST_MARKS_IN_A_ROW = 3
# Unicode calls these letters, marks or symbols, but they show as nothing.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")
_ACCENT = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")
# The pages use these for someone who is not a player.
_TITLES = ("host", "bot")
_RESERVED = (*RUNGS, *_TITLES, "server", "Hexfleet", "you", "spectator", "nobody")


def visible_line(typed: str) -> str:
    """The text on one line, with single spaces and nothing invisible."""
    spaced = " ".join(_BLANK.sub("", clean(typed)).split())
    return " ".join("".join(c for c in spaced if unicodedata.category(c)[0] != "C").split())


def checked_name(typed: str) -> str:
    """The name as it is kept."""
    name = visible_line(typed)
    if not 0 < len(name) <= MAX_NAME:
        raise InputError(f"A name has from 1 to {MAX_NAME} characters, and this has {len(name):,}.")
    if not (fold(name) and look_of(name)):
        raise InputError("A name needs at least one letter or digit.")
    if "M" * (MOST_MARKS_IN_A_ROW + 1) in "".join(unicodedata.category(c)[0] for c in name):
        raise InputError(f"A letter in a name can carry up to {MOST_MARKS_IN_A_ROW} accents.")
    words = {look_of(word) for word in re.split(r"[\W_]+", name)}
    if look_of(name) in _reserved() or words & set(map(look_of, _TITLES)):
        raise InputError(f"'{name}' could be taken for a bot, the host or the server. Choose another name.")
    return name


def spelling_of(name: str) -> str:
    """The same for names that differ only in case, spacing or punctuation."""
    return _letters(unicodedata.normalize("NFKC", name).casefold())


def look_of(name: str) -> str:
    """The same for names that look alike, by Unicode's table of confusable characters, whatever their accents."""
    # Before the case is folded, since a Cyrillic or Greek capital may look Latin though its small letter does not.
    look = _prototypes(_prototypes(unicodedata.normalize("NFKD", name)).casefold())
    # A capital I looks like an l, and must also match its own small letter.
    return _letters(_ACCENT.sub("", look)).casefold().replace("i", "l")


def _letters(text: str) -> str:
    return "".join(c for c in text if unicodedata.category(c)[0] in "LMN")


def _prototypes(text: str) -> str:
    return unicodedata.normalize("NFKD", text.translate(_confusables()))


@cache
def _reserved() -> set[str]:
    forms = ("{}", "the {}", "{} bot", "the {} bot")
    return {look_of(form.format(word)) for word in _RESERVED for form in forms}


@cache
def _confusables() -> dict[int, str]:
    """Each character -> the one spelling that stands for all that look like it."""
    from confusable_homoglyphs.confusables import confusables_data

    table: dict[int, str] = {}
    for listed, likes in confusables_data.items():
        # The library pads what is written from right to left with direction marks.
        group = [each.replace("\u200e", "") for each in (listed, *(like["c"] for like in likes))]
        # It lists each pair both ways round. The entry with the longer list is the prototype's, and names the group.
        if len(likes) > 1 or len(confusables_data.get(likes[0]["c"], ())) <= 1:
            prototype = group[0] if len(likes) > 1 else min(group, key=lambda each: (-len(each), each))
            table |= {ord(each): prototype for each in group if len(each) == 1}
    # That table leaves out most small capitals.
    for code in (*range(0x250, 0x2B0), *range(0x1D00, 0x1D30), *range(0xA730, 0xA7B0)):
        if found := re.fullmatch("LATIN LETTER SMALL CAPITAL (.)", unicodedata.name(chr(code), "")):
            shown = table.get(code, chr(code))
            letter = table.get(ord(found[1].lower()), found[1].lower())
            table |= dict.fromkeys((code, *(key for key, value in table.items() if value == shown)), letter)
    return table
