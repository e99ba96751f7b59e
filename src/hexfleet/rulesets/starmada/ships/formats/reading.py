"""Reading ships from text in any of their forms."""

import re

from msgspec.structs import replace

from hexfleet.authoring import MAX_FILE_BYTES, Document, InputError, Rules, clean, shorten
from hexfleet.rulesets.starmada.ships.design.fleet import MAX_DESIGNS, Fleet
from hexfleet.rulesets.starmada.ships.design.spelling import MAX_UNKNOWN_NAMES, with_invented_names
from hexfleet.rulesets.starmada.ships.formats.card_reader import read_card
from hexfleet.rulesets.starmada.ships.formats.posts import find_cards, later_edition
from hexfleet.rulesets.starmada.ships.formats.ship_toml import read_toml

MAX_LINES = 150_000

_TOML = re.compile(r"(?im)^[ \t\ufeff]*(?:\[\[ ?ships ?\]\]|\W?(?:format|ruleset|hull|ships)\W?[ \t]*=)")


def read_fleet(text: str, name: str, rules: Rules, most: int = MAX_DESIGNS) -> Fleet:
    """A card that cannot be read is listed in `refused`, and the others are kept. If none can, it is an error."""
    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"{name} is over the limit of {MAX_FILE_BYTES / 1e6:g} MB.")
    if text.count("\n") > MAX_LINES:
        raise InputError(f"{name} is over the limit of {MAX_LINES} lines.")
    if not clean(text).strip():
        raise InputError(f"{name} is empty.")
    cards = find_cards(text)
    if not cards and (name.lower().endswith(".toml") or _TOML.search(text)):
        fleet = read_toml(Document(text, name), most)
        return replace(fleet, ships=tuple(replace(s, ship=with_invented_names(s.ship, rules)) for s in fleet.ships))
    if not cards:
        missing = "No ship was found. A card has a line like 'Hull: 4 3 2 1', and a TOML file has [[ships]]."
        unindented = "\n".join(line.lstrip(" \t>") for line in clean(text).strip().split("\n"))
        raise InputError(f"{name}: {later_edition(unindented) or missing}")
    if len(cards) > most:
        raise InputError(f"{name} holds {len(cards)} cards, over the limit of {most}.")
    squadrons, refused, strange = [], [], set[str]()
    for card in cards:
        try:
            squadrons.append(read_card(card, rules))
            strange.update(squadrons[-1].ship.unknown_names)
        except InputError as error:
            near = getattr(error, "near", "").lower()
            number = next((line.number for line in card.lines if near and near in line.text.lower()), card.number)
            refused.append(f"{name}, line {number}: {shorten(card.name) + ': ' if card.name else ''}{error}")
        if len(strange) > MAX_UNKNOWN_NAMES:
            raise InputError(f"{name} has over {MAX_UNKNOWN_NAMES} different unknown abilities and items.")
    if not squadrons:
        more = f" {len(refused) - 1} more cards were refused too." if refused[1:] else ""
        raise InputError(refused[0] + more)
    return Fleet(ships=tuple(squadrons), refused=tuple(refused))
