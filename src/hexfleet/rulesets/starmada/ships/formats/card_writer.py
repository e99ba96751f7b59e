"""Writing forum cards, in either form, so that they read back as the same design."""

from typing import Literal

import msgspec

from hexfleet.authoring import InputError, Rules
from hexfleet.rulesets.starmada.ships.design.catalogue import by_name
from hexfleet.rulesets.starmada.ships.design.model import BATTERY_LETTERS, Item, Ship
from hexfleet.rulesets.starmada.ships.design.review import Review
from hexfleet.rulesets.starmada.ships.formats.card_reader import OFFICIAL, TRAITS, parse_card
from hexfleet.rulesets.starmada.ships.formats.phrases import quoted, read_title
from hexfleet.rulesets.starmada.ships.formats.posts import find_cards

CardForm = Literal["drake", "spreadsheet"]

_GREEK = str.maketrans(BATTERY_LETTERS, "αβγδεζηθι")


def _boxes(rating: int) -> str:
    return " ".join(map(str, range(rating, 0, -1))) or "0"


def _title(ship: Ship, spreadsheet: bool, guarded: bool) -> str:
    if spreadsheet:
        words = ["Class", ship.type, "of the" * bool(ship.faction), ship.faction]
    else:
        words = ["class", ship.faction, ship.type]
    plain = " ".join(filter(None, [ship.name, *(words if ship.type or ship.faction else [])]))
    if not guarded and quoted(plain) == plain:
        return plain
    name, kind, faction = (quoted(each, always=True) for each in (ship.name, ship.type, ship.faction))
    return f"{name} Class {kind} of the {faction}" if spreadsheet else f"{name} class {faction} {kind}"


def _item(item: Item, rules: Rules, guarded: bool) -> str:
    entry = by_name("equipment").get(item.name)
    many = bool(entry and entry.many)
    written = item.name if entry else quoted(item.name, guarded)
    if item.traits:
        written += f" ({'/'.join(name if name in by_name('trait') else quoted(name, guarded) for name in item.traits)})"
    if item.count > 1 and not item.boxed(rules):
        written += f" ({item.count})" if many and not item.level else f" x{item.count}"
    if item.level:
        written += f" ({'level ' * many}{item.level})"
    return f"{written} [{'O' * item.count}]" if item.boxed(rules) else written


def _extras(review: Review, count: int) -> list[str]:
    ship, lines = review.design, []
    levels = {name: getattr(ship.vbam, key) for name, key in TRAITS.items()}
    if traits := [name if level is True else f"{name} ({level})" for name, level in levels.items() if level]:
        lines.append(f"VBAM traits: {', '.join(traits)}")
    if official := msgspec.to_builtins(ship.vbam.official):
        figures = [f"{name} {official[key]}" for name, key in OFFICIAL.items() if key in official]
        lines.append(f"VBAM official: {', '.join(figures)}")
    if ship.waive_space != (review.free_space < 0):
        lines.append(f"Space limit: {'waived' if ship.waive_space else 'enforced'}")
    if ship.invented:
        lines.append(f"Invented: {', '.join(ship.invented)}")
    return [*lines, *[f"Ships in fleet: {count}"] * (count > 1), f"VBAM: {review.vbam.line}"]


def _card(review: Review, count: int, form: CardForm, rules: Rules, guarded: bool) -> str:
    ship, tech, spreadsheet = review.design, review.design.tech, form == "spreadsheet"
    split = not isinstance(ship.shields, int)

    def heading(name: str, level: int) -> str:
        return f"{name}:" if spreadsheet else f"{name} [TL{level}]:"

    preamble = [f"{key}: {quoted(text, guarded)}" for key, text in (("Mass", ship.mass), ("Crew", ship.crew)) if text]
    if spreadsheet:
        preamble.append(
            f"TL: E:{tech.engines} W:{tech.weapons} {'D' if split else 'S'}:{tech.shields} Q:{tech.equipment}"
        )
    ratings = [_boxes(rating) for rating in ship.shield_ratings]
    shields = (
        " | ".join(f"{kind}: {boxes}" for kind, boxes in zip("KEB", ratings, strict=True)) if split else ratings[0]
    )
    rating = f"( {review.combat_rating} )" if spreadsheet else f"({review.combat_rating})"
    title = _title(ship, spreadsheet, guarded)
    lines = [
        f"{title} {rating}",
        ", ".join(preamble),
        f"Hull: {_boxes(ship.hull)}",
        f"{heading('Engines', tech.engines)} {_boxes(ship.engines)}",
        f"{heading('Defenses' if split else 'Shields', tech.shields)} {shields}",
        "" if spreadsheet else heading("Weapons", tech.weapons),
    ]
    for letter, battery in zip(BATTERY_LETTERS, ship.batteries, strict=False):
        abilities = [name if name in by_name("ability") else quoted(name, guarded) for name in battery.abilities]
        figures = battery.figures.replace("+,", "+") if spreadsheet else battery.figures
        # A forum would take [b] for bold, so players write [b ].
        tag = letter.translate(_GREEK) if spreadsheet else letter.replace("b", "b ")
        lines += [
            f"[{tag}] {quoted(battery.name, guarded)} [{', '.join([figures, *abilities])}]",
            ", ".join(battery.mounts),
        ]
    slots = [
        slot.translate(_GREEK) if spreadsheet else slot.replace("b", "b ") if slot == "b" else slot
        for slot in review.damage_track
    ]
    lines += [
        "" if spreadsheet else heading("Special Equipment", tech.equipment),
        ", ".join(_item(item, rules, guarded) for item in ship.equipment),
        ", ".join(f"{face}[{slot}]" for face, slot in enumerate(slots, 1)),
        # Drake notation does not mark where the faction ends and the type begins.
        f"Ship type: {ship.type}" if read_title(title, spreadsheet).get("type", "") != ship.type else "",
        *_extras(review, count),
    ]
    return "\n".join(filter(None, lines)) + "\n"


def write_card(review: Review, count: int, form: CardForm, rules: Rules) -> str:
    """Names are written bare, unless one would then be read as part of the notation."""
    card = _card(review, count, form, rules, guarded=False)
    try:
        if [parse_card(found, rules).ship for found in find_cards(card)] == [review.design]:
            return card
    except InputError:
        pass
    return _card(review, count, form, rules, guarded=True)
