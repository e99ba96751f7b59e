"""Starmada's answers to the shipyard page, in place of the shared ones in `fleets/shipyard.py`.

The requests have the same names. Starmada has its own answers because it also reads and writes forum cards, converts
each design for VBAM campaigns, and totals a fleet's upkeep.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from hexfleet.authoring import (
    Document,
    Download,
    InputError,
    Rules,
    convert,
    file_stem,
    read_house_rules,
    to_json_data,
)
from hexfleet.rulesets.starmada import shipyard
from hexfleet.rulesets.starmada.model.setup import stock_fleets
from hexfleet.rulesets.starmada.ships.design.catalogue import Kind
from hexfleet.rulesets.starmada.ships.design.catalogue import catalogue as catalogue_of
from hexfleet.rulesets.starmada.ships.design.fleet import Fleet, fleet_totals, upkeep, upkeep_by_row
from hexfleet.rulesets.starmada.ships.design.model import TRAIT_BAYS, Ship
from hexfleet.rulesets.starmada.ships.design.prices import price
from hexfleet.rulesets.starmada.ships.design.review import by_field
from hexfleet.rulesets.starmada.ships.design.spelling import limit_unknown_names
from hexfleet.rulesets.starmada.ships.design.tables import book_rules
from hexfleet.rulesets.starmada.ships.formats.reading import read_fleet
from hexfleet.rulesets.starmada.ships.formats.sheets import boxes_on
from hexfleet.rulesets.starmada.ships.gunnery.craft import carried_by
from hexfleet.rulesets.starmada.ships.gunnery.work_limit import bounded
from hexfleet.rulesets.starmada.tools.battery_firepower import battery_firepower

# Anyone may call the tools, so they take less than `hexfleet ship` does.
MAX_DESIGNS = 2000
MAX_SHEETS = 120
MAX_BOXES = 12_000

_DOWNLOADS = {
    "toml": (".toml", "application/toml"),
    "drake": (".txt", "text/plain"),
    "spreadsheet": (".sheet.txt", "text/plain"),
    "csv": (".csv", "text/csv"),
    "pdf": (".pdf", "application/pdf"),
}


class _Request(Struct, kw_only=True, forbid_unknown_fields=True):
    rules: dict[str, Any] = {}
    # The text of a house-rules file, laid over `rules`.
    house_rules: str = ""

    def in_force(self) -> Rules:
        rules = book_rules().override(self.rules)
        if self.house_rules:
            rules = rules.override(
                read_house_rules(Document(self.house_rules, "The house-rules file"), "starmada", rules)
            )
        return rules


class _OneShip(_Request, kw_only=True):
    ship: Ship


class _OneFleet(_Request, kw_only=True):
    fleet: Fleet


class _Export(_OneFleet, kw_only=True):
    form: Literal["toml", "drake", "spreadsheet", "csv", "pdf"]


class _Import(_Request, kw_only=True):
    name: Annotated[str, Meta(max_length=300)] = "The text"
    text: str


def catalogue(data: Any) -> dict[str, Any]:
    """What a designer can choose from."""
    rules = convert(data, _Request, "request").in_force()

    def listed(kind: Kind) -> list[dict[str, Any]]:
        return [
            {"name": entry.name, "group": entry.group, "effect": entry.explain(rules), "many": entry.many}
            | {"takes_traits": entry.id in TRAIT_BAYS, "invented": entry.invented is not None}
            | dict(zip(("price", "provenance"), price(kind, entry, rules), strict=True))
            for entry in catalogue_of(rules).of(kind).values()
        ]

    return {
        "abilities": listed("ability"),
        "equipment": listed("equipment"),
        "traits": listed("trait"),
        "range_definer": rules["vbam.range_definer"],
        "limits": rules.table("limits"),
        "fleets": stock_fleets(),
    }


def review(data: Any) -> dict[str, Any]:
    """One design's figures, faults and firepower."""
    request = convert(data, _OneShip, "ship")
    rules = request.in_force()
    found = shipyard.review(request.ship, rules)
    with bounded():
        firepower = [battery_firepower(found.design, battery, rules) for battery in found.design.batteries]
    carried = [(item, carried_by(item, rules)) for item in found.design.equipment]
    flights = [{"bay": item.title, "name": craft.name, "figures": craft.figures} for item, craft in carried if craft]
    problems = [fault._asdict() for fault in by_field(found, rules)]
    more = {"vbam_line": found.vbam.line, "firepower": firepower, "flights": flights, "problems": problems}
    return {**to_json_data(found), **more, "points": found.combat_rating}


def fleet(data: Any) -> dict[str, Any]:
    """A fleet's totals, and a line for each of its designs."""
    request = convert(data, _OneFleet, "fleet")
    rules, counts = request.in_force(), [each.count for each in request.fleet.ships]
    limit_unknown_names((each.ship for each in request.fleet.ships), "The fleet")
    reviews = [shipyard.review(each, rules) for each in request.fleet.ships]
    lines = [
        {
            "points": each.combat_rating,
            "vbam": each.vbam,
            "upkeep": paid,
            "shares_upkeep": paid != upkeep(each.vbam.maintenance, count),
            "faults": each.faults,
            "warnings": each.warnings,
        }
        for each, count, paid in zip(reviews, counts, upkeep_by_row(reviews, counts), strict=True)
    ]
    totals = fleet_totals(reviews, counts, rules)
    return {"ships": lines, "totals": to_json_data(totals) | {"points": totals.combat_rating}}


def read(data: Any) -> Fleet:
    """The ships in pasted text, or in a file."""
    request = convert(data, _Import, "import")
    return read_fleet(request.text, request.name, request.in_force(), MAX_DESIGNS)


def _at_most(limit: int, size: int, what: str) -> None:
    if size > limit:
        raise InputError(f"That is {size} {what}, over this page's limit of {limit}. 'hexfleet ship' takes more.")


def _check_size(fleet: Fleet, form: str, rules: Rules) -> None:
    _at_most(MAX_DESIGNS, len(fleet.ships), "designs")
    limit_unknown_names((each.ship for each in fleet.ships), "The fleet")
    if form == "pdf":
        _at_most(MAX_SHEETS, sum(each.count for each in fleet.ships), "record sheets")
        boxes = sum(boxes_on(shipyard.review(each, rules), rules) * each.count for each in fleet.ships)
        _at_most(MAX_BOXES, boxes, "boxes to print")


def write(data: Any) -> Download:
    """A ship or a fleet as a file."""
    request = convert(data, _Export, "export")
    ships, rules, (ending, media_type) = request.fleet, request.in_force(), _DOWNLOADS[request.form]
    if not ships.ships:
        raise InputError("The fleet has no ships.")
    _check_size(ships, request.form, rules)
    content = (
        shipyard.pdf(ships, rules) if request.form == "pdf" else shipyard.write(ships, request.form, rules).encode()
    )
    stem = file_stem(ships.name or ships.ships[0].ship.name, "ships")
    return Download(stem + ending, media_type, content)


TOOLS = {tool.__name__: tool for tool in (catalogue, review, fleet, read, write)}
