"""The small parts of a card: a title, a weapon, a piece of equipment. TOML files and the odds command use them too."""

import json
import re
from typing import Any

from hexfleet.authoring import InputError, Rules, shorten
from hexfleet.rulesets.starmada.ships.design.catalogue import catalogue, misspelt, spelt
from hexfleet.rulesets.starmada.ships.design.model import TRAIT_BAYS
from hexfleet.rulesets.starmada.ships.design.sums import round_up
from hexfleet.rulesets.starmada.ships.design.tables import book_rules

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_PLAIN = re.compile(r"[^\W_][\w .'’+-]*")
_TYPE_WORDS = re.compile(
    r"(?i)(?:^|\s)((?:(?:light|medium|heavy|fast|super|pocket|escort|strike|attack|assault|battle|fleet|patrol|missile"
    r"|torpedo|armou?red|scout|command|star|siege|survey|troop|gun|destroyer|cruiser|stealth)\s+){0,4}\S+)$"
)
_SHIP_WORD = re.compile(r"(?i)(cruiser|destroyer|frigate|corvette|carrier|ship|dreadnought|boat|escort|scout)$")
_BOXES = re.compile(r"\[[Oo0○◯□☐ ]+\]")
# Words in round brackets, but for a level or a count.
_TRAITS = re.compile(r"(?i)\((?! ?(?:level |[x×] ?)?\d+ ?\))([^()]{1,1000})\)")
_FIGURES = re.compile(
    r"\s*(?:range\s*)?(?:(?P<short>\d{1,4})\s*[/-]\s*(?P<medium>\d{1,4})\s*[/-]\s*)?(?P<range>\d{1,4})[\s,;]+"
    r"(?P<to_hit>\d{1,2})\s*\+"
    r"(?:[\s,;]*(?P<rof>\d{1,4})\s*/\s*(?P<pen>\d{1,4})\s*/\s*(?P<dmg>\d{1,4}))?(?P<abilities>.*)",
    re.IGNORECASE | re.DOTALL,
)


def quoted(name: str, always: bool = False) -> str:
    """`name` as it must be written on a card to come back the same."""
    if not always and _PLAIN.fullmatch(name):
        return name
    return '"' + re.sub(r"""[\[\](),;:"\\/&<>`*|]""", lambda found: f"\\u{ord(found[0]):04x}", name) + '"'


def unquoted(written: str) -> str:
    written = " ".join(written.split())
    if re.fullmatch(_QUOTED, written):
        try:
            return str(json.loads(written))
        except ValueError:
            return written
    return written


def read_title(title: str, spreadsheet: bool) -> dict[str, str]:
    """The class, type and faction in `Lance class Imperial Cruiser` or `Lance Class Cruiser of the Empire`."""
    if found := re.fullmatch(rf"(?i)({_QUOTED}) class ({_QUOTED}) (of the )?({_QUOTED})", title):
        kind, faction = (found[2], found[4]) if found[3] else (found[4], found[2])
        return {"name": unquoted(found[1]), "type": unquoted(kind), "faction": unquoted(faction)}
    found = re.fullmatch(r"(?i)(.+?)[ -]class(?: (.*))?", title)
    if not found:
        return {"name": title}
    name, rest = found[1], found[2] or ""
    owned = re.fullmatch(r"(?i)(?:(.*?) )?of (?:the )?(.+)", rest)
    if owned and (spreadsheet or not _SHIP_WORD.search(rest)):
        return {"name": name, "type": owned[1] or "", "faction": owned[2]}
    # Nothing marks where the faction ends, so the type is the last word and the usual adjectives before it.
    words = None if spreadsheet else _TYPE_WORDS.search(rest)
    return {"name": name, "type": words[1] if words else rest, "faction": rest[: words.start(1)] if words else ""}


def read_weapon(written: str) -> dict[str, Any]:
    """The fields in `4/8/12, 3+, 2/1/2, Piercing`."""
    found = _FIGURES.fullmatch(written)
    abilities = (
        [part.strip(" .\n") if '"' not in part else part for part in re.split(r"[,;]", found["abilities"])]
        if found
        else []
    )
    if not found or any(re.match(r"[\d/]", part) for part in abilities):
        raise InputError(
            f"Cannot read the weapon '{shorten(' '.join(written.split()))}'. "
            "Write its ranges, to-hit, ROF/PEN/DMG and abilities, as in 4/8/12, 3+, 2/1/2, Piercing."
        )
    reach = int(found["range"])
    if found["short"] and (int(found["short"]), int(found["medium"])) != (reach // 3, 2 * (reach // 3)):
        raise InputError(
            f"The ranges {found['short']}/{found['medium']}/{reach} are not three equal bands, such as 4/8/12."
        )
    numbers = {key: int(found[key]) for key in ("range", "to_hit", "rof", "pen", "dmg") if found[key]}
    return numbers | {"abilities": [unquoted(part) for part in abilities if part.strip()]}


def split_items(written: str) -> list[str]:
    """Split at each comma or semicolon, except those in brackets, which stand between traits."""
    return re.split(r"[,;](?![^()]{0,100}\))", written)


def _is_trait(written: str) -> bool:
    return bool(spelt("trait", written) or misspelt("trait", written))


def _read_traits(written: str) -> list[str]:
    traits: list[str] = []
    for part in re.findall(rf'{_QUOTED}|[^"/,;+&]+', written):
        words = [word for word in part.split() if word.lower() != "and"]
        traits += words if all(map(_is_trait, words)) else [unquoted(part)]
    return traits


def read_item(written: str) -> dict[str, Any]:
    """The fields in `Security Team [OOOOO]`, `Armor Plating (4)`, `2x Fighter Bay (Fast)` or `Fast Fighter Bay`."""
    bracketed = _TRAITS.search(written)
    traits = _read_traits(bracketed[1]) if bracketed else []
    item = _read_plain_item(f"{written[: bracketed.start()]} {written[bracketed.end() :]}" if bracketed else written)
    *words, last = item["name"].split(" ", 10)
    while words and spelt("trait", words[0]) and '"' not in written:
        traits.append(words.pop(0))
    if not traits:
        return _read_plain_item(written) if bracketed else item
    name = " ".join([*words, last])
    entry = spelt("equipment", name) or misspelt("equipment", name)
    if not entry or not (entry.id in TRAIT_BAYS or (bracketed and all(map(_is_trait, traits)))):
        return _read_plain_item(written)
    if entry.many and item.get("level"):
        item |= {"count": item["level"], "level": 0}
    return item | {"name": name, "traits": traits}


def _read_plain_item(written: str) -> dict[str, Any]:
    boxes = sum(len(group[1:-1].replace(" ", "")) or 1 for group in _BOXES.findall(written))
    name = " ".join(_BOXES.sub(" ", written).split())
    count = level = 0
    bracketed = re.search(r"(?i)[(\[] ?(level )?(\d{1,4}) ?[)\]]$", name)
    if bracketed:
        name, level = name[: bracketed.start()].strip(), int(bracketed[2])
    if times := re.search(r"(?i)(?: x|\s?×) ?(\d{1,4})$", name) or re.match(r"(?i)\(?(\d{1,4})\)? ?[x×]? ", name):
        name, count = name[: times.start()] + name[times.end() :], int(times[1])
    name = unquoted(name)
    entry = spelt("equipment", name) or misspelt("equipment", name)
    if bracketed and not bracketed[1] and entry and entry.many:
        # Starmada X sells cargo by the space unit, and VBAM:SX in bays of a fixed size.
        bay = book_rules()["equipment.cargo_bay.su"]
        return {"name": name, "count": round_up(level / bay) if entry.id == "cargo_bay" and level >= bay else level}
    return {"name": name, "count": count if times else boxes or 1, "level": level, "box": bool(boxes)}


def is_equipment(written: str, rules: Rules) -> bool:
    name = read_item(written)["name"]
    return bool(spelt("equipment", name) or catalogue(rules).find("equipment", name) or misspelt("equipment", name))


def has_boxes(written: str) -> bool:
    return bool(_BOXES.search(written))
