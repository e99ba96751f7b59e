"""Finding the cards in a forum post, among its tags, quotes and chat."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from hexfleet.authoring import clean

# Stands where a code or quote block opened or closed.
FENCE = "\f"

_BLOCK = re.compile(r"(?i)\[/?(?:code|quote|spoiler|pre)(?:=[^\]\[]{0,200})?\]|</?(?:pre|code|br) ?/?>|```\w*")
_STYLE = re.compile(r"(?i)\[/?(?:size|color|font|center|url)(?:=[^\]\[]{0,200})?\]|\*\*|\x1b\[[\d;]*m|\x00")
# Alone, [b] is a battery. It is bold only when it is closed.
_PAIRED = re.compile(r"(?i)\[([biu])\]((?:(?!\[\1\]).){0,400}?)\[/\1\]")
_HULL = re.compile(r"(?i)hull\s*:\s*\[?\d[\d\s,\[\]–-]*$")
_ENGINES = re.compile(r"(?i)engines?\b[^:]{0,12}: ?\[?\d")
_SHIELDS = re.compile(r"(?i)(?:shields?|defen[sc]es?)\b[^:]{0,12}:")
_PREAMBLE = re.compile(
    r"(?i)(?:mass|crew|tl|tech levels?|armou?r|screens)\s*:|tech levels? [a-z]|[ewsdq]\s*:\s*[+-]?\d"
)
_POINTS = r"\( ?(?:(?:cr|(?:combat )?rating):? ?)?(\d[\d,]{0,8}) ?(?:(?:pts\.?|points) ?)?\)"
_RATING = re.compile(rf"(?i){_POINTS}$")

# A title with a remark after its rating.
_REMARKED = re.compile(rf"(?i)([^(]*\bclass\b[^(]*{_POINTS}).")

_LATER_EDITIONS = (
    ("Nova", "a Thrust track", r"^thrust\s*:\s*\d"),
    ("Unity", "a Weapons or Screens track", r"^weapons\s*:\s*\d+(?:-\d+)+|^screens\s*:\s*\d"),
    ("Unity", "weapons written as 1×4+/1/1", r"\d[x×]\d\+/\d/\d"),
    ("Admiralty", "its rating before its name", r"\A\(\s*\d+\s*\)\s*\S"),
    ("Admiralty", "die faces beside its tracks", r"^(?:hull|engines?|shields?|weapons?) ?\(\d(?:, ?\d)+\) ?:"),
    ("Admiralty", "X, Y and Z batteries", r"^(?:battery )?(?:\[ ?[xyz] ?\]|[xyz]:).*\d/\d|^weapons\s*:\s*1\s*[:\[]"),
    ("Admiralty", "an IMP value", r"\d/\d\+/\d/\d|\d/\d.*\bIMP\b"),
    (
        "Admiralty",
        "arcs from G to L",
        r"(?-i:^\[?[A-F]*[G-L]+\]?(?:[, ]+\[?[A-L]{1,6}\]?)*$|^(?:\[?[A-L]{1,6}\]?[, ]+)+\[?[A-F]*[G-L]+\]?(?:,|$))",
    ),
    ("Admiralty", "tracks that repeat a number", r"^(?:engines|shields)[^:\n]*:[\d ]*\b(\d+) +\1\b"),
)
# Text with no such line is no card of any edition.
_CARD_LINE = re.compile(r"(?im)^(?:hull|engines?|shields?|thrust|weapons?|screens)\b[^:\n]{0,20}:|\d/\d\+?/\d|\d\+/\d")


class PostLine(NamedTuple):
    number: int
    text: str


class PostedCard(NamedTuple):
    number: int
    title: str
    # The Mass, Crew and TL lines.
    preamble: str
    # From the Hull line up to the next card, so it may end in chat.
    lines: list[PostLine]

    @property
    def printed_rating(self) -> int | None:
        found = _RATING.search(self.title)
        return int(found[1].replace(",", "")) if found else None

    @property
    def name(self) -> str:
        return _RATING.sub("", self.title).strip()


def later_edition(text: str) -> str:
    """Why `text` is not a Starmada X card, if it shows the marks of a later edition."""
    short = "\n".join(line[:300] for line in text.split("\n"))
    for edition, mark, pattern in _LATER_EDITIONS if _CARD_LINE.search(short) else ():
        if re.search(pattern, short, re.IGNORECASE | re.MULTILINE):
            return f"This is a card from the {edition} Edition: it has {mark}. Hexfleet reads Starmada X cards."
    return ""


def _lines(text: str) -> Iterator[PostLine]:
    for number, line in enumerate(clean(text).split("\n"), 1):
        line = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), line)
        line = _PAIRED.sub(r"\2", _STYLE.sub("", line)).replace("−", "-")
        for position, part in enumerate(_BLOCK.split(line)):
            if position:
                yield PostLine(number, FENCE)
            words = " ".join(part.split()).lstrip("> ")
            if words or not line.strip():
                yield PostLine(number, words)


def _heading(lines: list[PostLine], floor: int, hull: int) -> tuple[int, str, str]:
    """Where the card whose Hull line is at `hull` starts, its title and its preamble."""
    at, preamble = hull - 1, ""
    while at >= floor and (lines[at].text in ("", FENCE) or _PREAMBLE.match(lines[at].text)):
        preamble = f"{lines[at].text.strip()[:2000]} {preamble}"[:4000]
        at -= 1
    title = lines[at].text if at >= floor else ""
    if not _RATING.search(title) and (remarked := _REMARKED.match(title[:500])):
        title = remarked[1]
    # A title may be wrapped: then its last line has the rating, and an earlier one the word "class".
    for first in (at - 1, at - 2):
        wrapped = " ".join(line.text for line in lines[first : at + 1])
        whole = first >= floor and all(line.text not in ("", FENCE) for line in lines[first:at])
        if whole and _RATING.search(title) and "class" not in title.lower():
            named = "class" in lines[first].text.lower() and not lines[first].text.endswith((".", ":", "!", "?"))
            if named or (first == at - 1 and _RATING.fullmatch(title)):
                return first, wrapped, preamble
    is_chat = len(title) > 80 or title.endswith((".", "!", "?")) or re.search(r":|\d\[", title)
    if len(title) > 2500 or (is_chat and not _RATING.search(title)):
        return at + 1, "", preamble
    return max(at, floor), title, preamble


def _starts(lines: list[PostLine]) -> Iterator[int]:
    """Each card's Hull line. Engines over shields mark a card too, so that one with an odd Hull line is not lost."""
    filled = [at for at, line in enumerate(lines) if line.text not in ("", FENCE)]
    awaits_engines = False
    for before, at, after in zip([*filled[:1], *filled], filled, [*filled[1:], *filled[-1:]], strict=False):
        if _HULL.match(lines[at].text):
            awaits_engines = True
            yield at
        elif _ENGINES.match(lines[at].text):
            if not awaits_engines and _SHIELDS.match(lines[after].text):
                yield before if lines[before].text.lower().startswith("hull") else at
            awaits_engines = False


def find_cards(text: str) -> list[PostedCard]:
    lines = list(_lines(text))
    hulls = list(_starts(lines))
    headings = [_heading(lines, before + 1, hull) for before, hull in zip([-1, *hulls], hulls, strict=False)]
    ends = [start for start, _, _ in headings[1:]] + [len(lines)]
    return [
        PostedCard(lines[start].number, title, preamble, lines[hull:end])
        for hull, (start, title, preamble), end in zip(hulls, headings, ends, strict=False)
    ]
