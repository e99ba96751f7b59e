"""The work behind the shipyard page, and what its library may keep."""

import re
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexfleet.authoring import (
    Document,
    Download,
    InputError,
    Rules,
    check_version,
    convert,
    read_house_rules,
    to_json_data,
    unknown,
)
from hexfleet.rulesets.starmada import shipyard
from hexfleet.rulesets.starmada.model.kit import bearings_of
from hexfleet.rulesets.starmada.model.setup import stock_fleets
from hexfleet.rulesets.starmada.ships.design.catalogue import Kind
from hexfleet.rulesets.starmada.ships.design.catalogue import catalogue as catalogue_of
from hexfleet.rulesets.starmada.ships.design.fleet import Fleet, fleet_totals, upkeep, upkeep_by_row
from hexfleet.rulesets.starmada.ships.design.model import TRAIT_BAYS, Battery, Ship
from hexfleet.rulesets.starmada.ships.design.prices import price
from hexfleet.rulesets.starmada.ships.design.review import by_field
from hexfleet.rulesets.starmada.ships.design.spelling import limit_unknown_names, one_line, tidy, tidy_battery
from hexfleet.rulesets.starmada.ships.design.tables import book_rules
from hexfleet.rulesets.starmada.ships.design.vbam import weapon_range_class
from hexfleet.rulesets.starmada.ships.formats.reading import read_fleet
from hexfleet.rulesets.starmada.ships.formats.sheets import boxes_on
from hexfleet.rulesets.starmada.ships.gunnery.craft import carried_by
from hexfleet.rulesets.starmada.ships.gunnery.gun import arm
from hexfleet.rulesets.starmada.ships.gunnery.odds import mount_mean, quick_mean
from hexfleet.rulesets.starmada.ships.gunnery.outfit import outfit_as_built
from hexfleet.rulesets.starmada.ships.gunnery.shot import Shot, Target, aim
from hexfleet.rulesets.starmada.ships.gunnery.work_limit import bounded

LIBRARY_VERSION = 1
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


def _mean(shot: Shot | None) -> float:
    if shot is None or not shot.damages:
        return 0.0
    try:
        return mount_mean(shot)
    except InputError:
        # With so many dice, the odd six that a 7 wastes is too small to see.
        return quick_mean(shot)


def _firepower(ship: Ship, battery: Battery, rules: Rules) -> dict[str, Any]:
    gun, sensors = arm(battery, rules), outfit_as_built(ship, rules).sensors
    masks = [bearings_of(arcs, gun.fixed_row) for arcs in battery.mounts]
    means: dict[Shot | None, float] = {}
    by_shields = []
    for shields in range(rules["limits.shields"] + 1):
        shots = [aim(gun, distance, sensors, Target((shields,))) for distance in range(1, battery.range + 1)]
        means |= {shot: _mean(shot) for shot in set(shots) - means.keys()}
        by_shields.append([means[shot] for shot in shots])
    return {
        # One mount's mean damage dice, for each shield level and each range from 1.
        "by_shields": by_shields,
        # How many mounts bear at 0, 30, 60 and so on degrees clockwise from the bow.
        "by_bearing": [sum(mask >> 2 * step & 1 for mask in masks) for step in range(12)],
        "figures": battery.figures,
        "range_class": weapon_range_class(battery, rules),
    }


def review(data: Any) -> dict[str, Any]:
    """One design's figures, faults and firepower."""
    request = convert(data, _OneShip, "ship")
    rules = request.in_force()
    found = shipyard.review(request.ship, rules)
    with bounded():
        firepower = [_firepower(found.design, battery, rules) for battery in found.design.batteries]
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
    stem = re.sub(r"[^a-z0-9]+", "-", (ships.name or ships.ships[0].ship.name).lower()).strip("-") or "ships"
    return Download(stem + ending, media_type, content)


TOOLS = {tool.__name__: tool for tool in (catalogue, review, fleet, read, write)}


def library_item(kind: str, body: Any) -> tuple[str, Any]:
    """A body holds its item under the kind's singular, as in `{"ship": ...}`. An illegal design may be kept."""
    if kind not in ("ships", "weapons", "fleets"):
        raise InputError(unknown("kind of library item", kind, ["ships", "weapons", "fleets"]))
    key = kind.removesuffix("s")
    format = f"hexfleet-starmada-{key}"
    shaped = isinstance(body, dict) and body.keys() - {"format", "version"} == {key}
    if not shaped or body.get("format", format) != format:
        raise InputError(f"A saved {key} is an object with '{key}'. Its format is '{format}'.")
    check_version(format, body.get("version", 1), LIBRARY_VERSION)
    item: Ship | Battery | Fleet
    if kind == "ships":
        item = tidy(convert(body[key], Ship, key))
    elif kind == "weapons":
        item = tidy_battery(convert(body[key], Battery, key), [])
    else:
        given = convert(body[key], Fleet, key)
        limit_unknown_names((each.ship for each in given.ships), "The fleet")
        item = Fleet(
            name=one_line(given.name) or "Fleet",
            ships=tuple(replace(each, ship=tidy(each.ship)) for each in given.ships),
        )
    return item.name, {"format": format, "version": LIBRARY_VERSION, key: to_json_data(item)}
