"""Reading one forum card, in Drake notation or in the spreadsheet form."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexfleet.authoring import InputError, Rules, convert, find, join, shorten
from hexfleet.rulesets.starmada.ships.design.fleet import Squadron
from hexfleet.rulesets.starmada.ships.design.model import Ship
from hexfleet.rulesets.starmada.ships.design.review import overrun, review_ship
from hexfleet.rulesets.starmada.ships.design.spelling import tidy, tidy_arcs, with_invented_names
from hexfleet.rulesets.starmada.ships.design.sums import figure
from hexfleet.rulesets.starmada.ships.formats import phrases
from hexfleet.rulesets.starmada.ships.formats.bounds import CardError, check_bounds
from hexfleet.rulesets.starmada.ships.formats.posts import FENCE, PostedCard, later_edition

MAX_CARD_CHARACTERS = 100_000
MAX_CARD_LINES = 500

TRAITS = {
    "Biological": "biological",
    "Blockade Runner": "blockade_runner",
    "Direct Assault": "direct_assault",
    "Fast": "fast",
    "Q-Ship": "q_ship",
    "Jammer": "jammer",
    "Jammer Advances": "jammer_advances",
    "Passengers": "passengers",
    "Scout": "scout",
    "Scout Tech": "scout_tech",
    "Tender": "tender",
}
OFFICIAL = {
    "Cost": "cost",
    "Maint": "maintenance",
    "DV": "dv",
    "AS": "as",
    "AF": "af",
    "CR": "command_rating",
    "CC": "command_cost",
}

_TECH_LETTERS = {"e": "engines", "w": "weapons", "s": "shields", "d": "shields", "q": "equipment"}
_SYSTEMS = {
    "eng": "engines",
    "shi": "shields",
    "def": "shields",
    "wea": "weapons",
    "spe": "equipment",
    "equ": "equipment",
}
_FIELD = re.compile(
    r"(?i)(engines?|shields?|defen[sc]es?|weapons?|special equipment|specials?|equipment)"
    r" ?(?:[\[(] ?tl ?:? ?([+-]? ?\d) ?[\])])? ?:(.*)"
)
# The start of a line that can only be meant for one of those ratings.
_RATED = re.compile(r"(?i)(engines?|shields?|defen[sc]es?) ?(?:[-–=.]|\d|[\[(].*:)")
_HULL = re.compile(r"(?i)hull\b ?(?:[\[(] ?tl ?:? ?[+-]? ?\d ?[\])])? ?[:=]?(.*)")
# Words in brackets after a row of boxes.
_REMARK = re.compile(r"(?i)(?<=\d) ?\((?=[^()]*[a-z])[^()]*\)$")
_TRACK = re.compile(r"[\s,;]*".join(rf"{face}\s?:?\s?\[([^\[\]]{{0,900}})\]" for face in range(1, 7)))
_BATTERY = re.compile(r"\[ ?[^\sOo0\[\]] ?\]([^\[\]]*)\[\s*(\d[^\[\]]*)\]")
_MOUNT = re.compile(r"(?i)(?:(\d{1,2})[x×]?)?([a-z]{1,6})(?:[x×](\d{1,2}))?")
_COPIES = re.compile(r" ?\([x×]? ?(\d{1,2})\)")
_EXTRA = re.compile(
    r"(?im)^(ship type|vbam traits|vbam official|space limit|ships in fleet|invented) ?:((?:.*,\n){0,20}.*)"
)
_GREEK = str.maketrans("αβγδεζηθιßΑΒΓ", "abcdefghibabc")


class ParsedCard(NamedTuple):
    ship: Ship
    copies: int
    notes: list[str]
    rating: int | None
    track: tuple[str, ...] | None


def _rating(written: str, line: str) -> int:
    numbers = re.findall(r"\d{1,9}", written)
    blank = written.strip().lower() in ("", "-", "–", "—", "none", "n/a")
    if not blank and (not numbers or re.search(r"[^\W\d]|/", written)):
        raise CardError(
            f"Cannot read a rating in '{shorten(line)}'. Give each system a line of its own, as in Engines: 3 2 1 "
            "or Defenses: K: 2 1 | E: 1 | B: 0.",
            line,
        )
    return max(map(int, numbers), default=0)


def _shields(written: str, line: str) -> int | dict[str, int]:
    parts = re.split(r"(?i)\b(k|e|b)(?:inetic|nergy|allistic)? ?:", written)
    if len(parts) == 1:
        return _rating(written, line)
    given = {
        letter.lower(): _rating(boxes.strip(" |,"), line)
        for letter, boxes in zip(parts[1::2], parts[2::2], strict=True)
    }
    return {kind: given.get(kind[0], 0) for kind in ("kinetic", "energy", "ballistic")}


def _without_remark(written: str, notes: list[str]) -> str:
    if remark := _REMARK.search(written):
        notes.append(f"The remark {shorten(remark[0].strip(), 40)} after a rating was not read.")
    return written[: remark.start()] if remark else written


def _systems(lines: list[str], fields: dict[str, Any], notes: list[str]) -> str:
    """Take the Hull, Engines and Shields lines and the headings into `fields`, and return what is left."""
    joined: list[str] = []
    for line in lines:
        keyed = joined and (len(joined) == 1 or _FIELD.match(joined[-1]))
        if keyed and re.fullmatch(r"(?i)(?:[\d |]|[keb] ?:)+", line):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    if not (hull := _HULL.match(joined[0])):
        raise CardError("The card has no Hull line, such as 'Hull: 4 3 2 1', above its engines.", joined[0])
    fields["hull"] = _rating(_without_remark(hull[1], notes), joined[0])
    rest = []
    for line in joined[1:]:
        found = _FIELD.match(line)
        if not found:
            rest.append(line)
            continue
        system = _SYSTEMS[found[1][:3].lower()]
        if found[2]:
            fields["tech"][system] = int(found[2].replace(" ", ""))
        if system in ("engines", "shields"):
            if system in fields:
                raise CardError(f"The card gives its {system} twice. Does the next card lack its Hull line?", line)
            fields[system] = (_rating if system == "engines" else _shields)(_without_remark(found[3], notes), line)
        else:
            rest += [","] * (system == "equipment") + [found[3]]
    for line in rest:
        if (meant := _RATED.match(line)) and (system := _SYSTEMS[meant[1][:3].lower()]) not in fields:
            raise CardError(f"Cannot read '{shorten(line)}'. Write it as in {system.title()}: 3 2 1.", line)
    if "engines" not in fields:
        raise CardError("The card has no Engines line.")
    return "\n".join(line.strip() for line in rest if line.strip().lower() not in ("", "none", "-"))


def _mounts(text: str, rules: Rules) -> tuple[list[str], str]:
    """The mounts at the start of `text`, and what follows them."""
    mounts: list[str] = []
    lines = text.strip(" \n:").split("\n")
    while lines:
        words = re.sub(r" ?([x×]) ?(?=\d)|(?<=\d) ?[x×] ", r"\1", _COPIES.sub(r"x\1", lines[0]))
        groups = [_MOUNT.fullmatch(word) for word in re.findall(r"[^\s,;.\[\]]+", words)]
        arcs = [group for group in groups if group]
        if not arcs or len(arcs) < len(groups) or phrases.is_equipment(lines[0], rules):
            break
        if any(set(group[2].upper()) - set("ABCDEF") for group in arcs) and (mounts or not lines[0].isupper()):
            break
        try:
            for group in arcs:
                mounts += [tidy_arcs(group[2])] * int(group[1] or group[3] or 1)
        except InputError as error:
            raise CardError(str(error), lines[0]) from None
        del lines[0]
    return mounts, "\n".join(lines)


def _batteries(text: str, rules: Rules) -> tuple[list[dict[str, Any]], str]:
    """The batteries, and the text that is not theirs."""
    rest, *parts = _BATTERY.split(text)
    batteries = []
    for name, figures, after in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        try:
            weapon = phrases.read_weapon(figures)
        except InputError as error:
            raise CardError(str(error), figures) from None
        mounts, after = _mounts(after, rules)
        batteries.append(weapon | {"name": phrases.unquoted(name), "mounts": mounts})
        rest += f"\n,{after}"
    if stray := re.search(r"(?m)^.{0,200}\d ?/ ?\d+ ?/ ?\d.*", rest):
        shown = stray[0].strip(", ")
        raise CardError(f"Cannot read '{shorten(shown)}'. A battery is written [a] Laser [3/6/9, 4+, 1/1/1].", shown)
    return batteries, rest


def _unwrapped(piece: str, rules: Rules) -> Iterator[str]:
    """The items in a stretch with no comma, whose line breaks may lie between items or inside one."""
    piece = re.sub(r"\n(?=\[|\((?!\d+\) ?\w))", " ", piece)
    lines = [
        line.strip() for line in re.split(r"\n(?![^\[\]]*\])|\n(?=[^\[\]]*\[)|(?<=\]) (?=\w)", piece) if line.strip()
    ]
    unknown: list[str] = []
    while lines:
        size = next((n for n in (3, 2, 1) if n <= len(lines) and phrases.is_equipment(" ".join(lines[:n]), rules)), 0)
        if size and unknown:
            yield " ".join(unknown)
            unknown = []
        unknown += lines[: size or 1]
        del lines[: size or 1]
        if size or unknown[-1].endswith(("]", ")")) or not lines:
            yield " ".join(unknown)
            unknown = []


def _without_chat(text: str, notes: list[str], rules: Rules) -> str:
    """With no damage track to end the card, its equipment runs as far as the lines look like equipment."""
    lines = text.split("\n")[:MAX_CARD_LINES]
    for at, line in enumerate(lines):
        expected = at > 0 and lines[at - 1].endswith(",") and lines[at - 1] != ","
        items = [part for part in phrases.split_items(line) if part.strip()]
        if items and not (expected or phrases.has_boxes(line) or any(phrases.is_equipment(i, rules) for i in items)):
            notes.append(
                f"The card has no damage track, so it was taken to end before '{shorten(line.strip(', '), 40)}'."
            )
            return "\n".join(lines[:at])
    if text.count("\n") >= MAX_CARD_LINES:
        raise CardError(f"The card is over the limit of {MAX_CARD_LINES} lines.")
    return text


def _below_track(text: str, rules: Rules) -> Iterator[str]:
    """A warning, if the card seems to go on below its damage track."""
    line = text.lstrip(" .,;\n").split("\n")[0][:500]
    if _FIELD.match(line) or _BATTERY.match(line) or phrases.is_equipment(phrases.split_items(line)[0], rules):
        yield f"The damage track ends a card, so '{shorten(line, 40)}' and what follows it were not read."


def _extras(text: str) -> dict[str, Any]:
    """The lines that Hexfleet adds below a card, for what the forum forms have no place for."""
    extras: dict[str, Any] = {"vbam": {}}
    for found in _EXTRA.finditer(text):
        key, parts = found[1].lower(), [part.strip() for part in found[2].split(",") if part.strip()]
        try:
            if key == "vbam traits":
                for part in parts:
                    name, _, level = part.rstrip(") ").partition("(")
                    trait = TRAITS[find("VBAM trait", name, TRAITS)]
                    rated = trait in ("jammer", "jammer_advances", "passengers", "scout", "scout_tech", "tender")
                    extras["vbam"][trait] = int(level or 1) if rated else True
            elif key == "vbam official":
                given = {OFFICIAL[find("VBAM figure", p.split()[0], OFFICIAL)]: "".join(p.split()[1:]) for p in parts}
                extras["vbam"]["official"] = {k: v if k == "maintenance" else int(v) for k, v in given.items()}
            elif key == "ship type":
                extras["type"] = found[2].strip()
            elif key == "invented":
                extras["invented"] = parts
            elif key == "space limit":
                extras["waive_space"] = find("space limit", found[2], ("waived", "enforced")) == "waived"
            else:
                extras["count"] = int(found[2])
        except InputError as error:
            raise CardError(str(error), found[0]) from None
        except ValueError:
            raise CardError(f"Cannot read a whole number in '{shorten(found[0])}'.", found[0]) from None
    return extras


def parse_card(card: PostedCard, rules: Rules) -> ParsedCard:
    text = "\n".join(line.text for line in card.lines if line.text)
    track = _TRACK.search(text)
    body = text[: track.start()].replace(FENCE, "") if track else _EXTRA.split(text)[0].split(FENCE)[0]
    if refusal := later_edition(f"{card.title}\n{card.preamble}\n{body[:MAX_CARD_CHARACTERS]}"):
        raise CardError(refusal)
    if len(body) > MAX_CARD_CHARACTERS or (track and body.count("\n") > MAX_CARD_LINES):
        raise CardError(f"The card is over the limit of {MAX_CARD_CHARACTERS} characters or {MAX_CARD_LINES} lines.")

    notes = [] if card.title else ["The card has no title line."]
    levels = re.findall(r"(?i)\b([ewsdq]) ?: ?([+-]?\d)", card.preamble)
    fields: dict[str, Any] = {"tech": {_TECH_LETTERS[letter.lower()]: int(level) for letter, level in levels}}
    fields |= phrases.read_title(card.name, spreadsheet=bool(levels))
    for key in ("mass", "crew"):
        if found := re.search(rf"(?i)\b{key} ?:(.*?),? ?(?=\b(?:mass|crew|tl) ?:|$)", card.preamble.strip()):
            fields[key] = phrases.unquoted(found[1])
    fields["batteries"], rest = _batteries(_systems([line for line in body.split("\n") if line], fields, notes), rules)
    pieces = phrases.split_items(rest if track else _without_chat(rest, notes, rules))
    if sum(map(bool, map(str.strip, pieces))) > 100:
        raise CardError("The card lists over 100 pieces of equipment, which is the limit.")
    fields["equipment"] = [phrases.read_item(item) for piece in pieces for item in _unwrapped(piece, rules)]
    notes += _below_track(text[track.end() :], rules) if track else ()
    if "shields" not in fields:
        notes.append("The card has no Shields line, so its shields are 0.")

    extras = _extras(text)
    count = extras.pop("count", 1)
    if "type" in extras:
        both = f"{fields.get('faction', '').strip()} {fields.get('type', '')}"
        fields["faction"] = both.removesuffix(extras["type"])
    if not 1 <= count <= 999:
        raise CardError(f"A fleet holds from 1 to 999 ships of a class, not {shorten(count)}.", "in fleet")
    check_bounds(fields | extras, Ship)
    ship = with_invented_names(tidy(convert(fields | extras, Ship, "card"), notes), rules)
    if "waive_space" not in extras and overrun(ship, rules):
        ship = replace(ship, waive_space=True)
    slots = (
        tuple("".join(slot.split()).replace(",", "").translate(_GREEK) for slot in track.groups()) if track else None
    )
    return ParsedCard(ship, count, notes, card.printed_rating, slots)


def _same_track(printed: tuple[str, ...], computed: tuple[str, ...]) -> bool:
    def letters(slot: str) -> list[str]:
        # Saved in a code page with no Greek, a battery's letter is a question mark.
        slot = slot.lower().replace("d", "s")
        return sorted(re.sub("[abc?]", "?", slot) if "?" in "".join(printed) else slot)

    return list(map(letters, printed)) == list(map(letters, computed))


def read_card(card: PostedCard, rules: Rules) -> Squadron:
    """The card's ship, with a note wherever its printed figures differ from Hexfleet's."""
    ship, count, notes, rating, track = parse_card(card, rules)
    review = review_ship(ship, rules)
    invented = {each.name for each in rules.all_inventions}
    unpriced = [name for name in ship.unknown_names if name not in invented]
    if rating is not None and rating != review.combat_rating:
        lines = review.sums["orat"].lines + review.sums["drat"].lines
        unsure = list(dict.fromkeys(line.label for line in lines if line.provenance in ("stand-in", "house-rule")))
        reasons = [f"{join(unpriced)} could not be priced"] * bool(unpriced)
        reasons += [f"the price of {join(unsure)} is a stand-in or a house rule"] * bool(unsure)
        why = "; ".join(reasons) or "no stand-in price is involved, so the card may be misprinted or use house rules"
        notes.append(
            f"The card prints a combat rating of {rating}, and Hexfleet makes it {review.combat_rating} "
            f"(ORat {figure(review.orat)}, DRat {figure(review.drat)}): {why}."
        )
    if track and not _same_track(track, review.damage_track):
        counts = ", ".join(f"{line.label[1]} {line.amount:.0f}" for line in review.sums["damage_track"].lines)
        notes.append(
            f"The card prints the damage track {' '.join(track)}, and Hexfleet "
            f"makes it {' '.join(review.damage_track)}: "
            f"the card's own hull, systems and boxes call for these entries: {counts}."
        )
    return Squadron(ship=ship, count=count, notes=tuple(notes))
