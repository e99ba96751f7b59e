"""Starmada X ships from Python. docs/python.md describes these names; the rest of the package is internal."""

import os
from collections.abc import Iterable

import msgspec

from hexfleet.authoring import HouseRules, Rules, convert, find, read_text, require, whole_number
from hexfleet.rulesets.starmada.ships.design.fleet import Fleet, Squadron, Totals, fleet_totals
from hexfleet.rulesets.starmada.ships.design.model import Battery, Campaign, Defenses, Item, Official, Ship, Tech
from hexfleet.rulesets.starmada.ships.design.review import Review, review_ship
from hexfleet.rulesets.starmada.ships.design.spelling import one_line, tidy, with_invented_names
from hexfleet.rulesets.starmada.ships.design.tables import rules_in_force
from hexfleet.rulesets.starmada.ships.formats.card_writer import write_card
from hexfleet.rulesets.starmada.ships.formats.force_list import force_list
from hexfleet.rulesets.starmada.ships.formats.reading import read_fleet
from hexfleet.rulesets.starmada.ships.formats.sheets import record_sheets
from hexfleet.rulesets.starmada.ships.formats.ship_toml import write_toml

__all__ = [
    "Battery",
    "Campaign",
    "Defenses",
    "Fleet",
    "Item",
    "Official",
    "Review",
    "Ship",
    "Squadron",
    "Tech",
    "Totals",
    "load",
    "parse",
    "pdf",
    "review",
    "totals",
    "write",
]

FORMS = ("toml", "drake", "spreadsheet", "csv")

Ships = Ship | Squadron | Fleet | Iterable[Ship | Squadron]


def _reviewed(ships: Ships, rules: Rules) -> tuple[str, list[Review], list[int]]:
    require("ships", ships, Ship | Squadron | Fleet | Iterable, "a Ship, a Fleet or a list of ships")
    if not isinstance(ships, Fleet):
        listed = [ships] if isinstance(ships, Ship | Squadron) else ships
        ships = Fleet(ships=tuple(each if isinstance(each, Squadron) else Squadron(ship=each) for each in listed))
    return one_line(ships.name), [review(each, rules) for each in ships.ships], [each.count for each in ships.ships]


def _number(value: object) -> int:
    return whole_number("A ship's figure", value)


def parse(text: str, rules: HouseRules = None, *, name: str = "The text") -> Fleet:
    """The ships in TOML, or in forum cards of either form. `name` is what error messages call the text."""
    require("text", text, str, "text")
    return read_fleet(text, name, rules_in_force(rules))


def load(path: str | os.PathLike[str], rules: HouseRules = None) -> Fleet:
    """The ships in a file."""
    return parse(read_text(path), rules, name=str(path))


def review(ship: Ship | Squadron, rules: HouseRules = None) -> Review:
    """A design's ratings, damage track, VBAM figures, faults and warnings."""
    design, notes = (ship.ship, list(ship.notes)) if isinstance(ship, Squadron) else (ship, [])
    # A structure that was built in Python has had none of its bounds checked.
    design = tidy(convert(msgspec.to_builtins(design, enc_hook=_number), Ship, "ship"), notes)
    in_force = rules_in_force(rules)
    return review_ship(with_invented_names(design, in_force), in_force, tuple(notes))


def totals(ships: Ships, rules: HouseRules = None) -> Totals:
    """A fleet's points, and its campaign cost and upkeep."""
    in_force = rules_in_force(rules)
    return fleet_totals(*_reviewed(ships, in_force)[1:], in_force)


def write(ships: Ships, form: str = "toml", rules: HouseRules = None) -> str:
    """Ships as `toml`, as `drake` or `spreadsheet` cards, or as a `csv` VBAM force list."""
    form, in_force = find("form", form, FORMS), rules_in_force(rules)
    name, reviews, counts = _reviewed(ships, in_force)
    pairs = list(zip(reviews, counts, strict=True))
    if form == "toml":
        return write_toml(Fleet(name=name, ships=tuple(Squadron(ship=each.design, count=n) for each, n in pairs)))
    if form == "csv":
        return force_list(reviews, counts, in_force)
    return "\n".join(write_card(each, n, "drake" if form == "drake" else "spreadsheet", in_force) for each, n in pairs)


def pdf(ships: Ships, rules: HouseRules = None) -> bytes:
    """Record sheets, one for each ship."""
    in_force = rules_in_force(rules)
    return record_sheets(*_reviewed(ships, in_force), in_force)
