"""Record sheets to print."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hexfleet.authoring import InputError, Rules, render_pdf
from hexfleet.rulesets.starmada.ships.design.catalogue import catalogue
from hexfleet.rulesets.starmada.ships.design.fleet import fleet_totals
from hexfleet.rulesets.starmada.ships.design.model import BATTERY_LETTERS, Ship
from hexfleet.rulesets.starmada.ships.design.review import Review
from hexfleet.rulesets.starmada.ships.design.sums import figure
from hexfleet.rulesets.starmada.ships.gunnery.craft import carried_by

MAX_SHEETS = 1000


def _tracks(ship: Ship, rules: Rules) -> list[tuple[str, int]]:
    names = ["Shields"] if isinstance(ship.shields, int) else ["Kinetic", "Energy", "Ballistic"]
    return [
        ("Hull", ship.hull),
        ("Engines", ship.engines),
        *zip(names, ship.shield_ratings, strict=True),
        ("Crew", ship.crew_boxes(rules) or 0),
    ]


def _sheet(review: Review, rules: Rules) -> dict[str, Any]:
    ship = review.design
    abilities = dict.fromkeys(name for battery in ship.batteries for name in battery.abilities)
    known = [catalogue(rules).find("ability", name) for name in abilities]
    known += [item.entry(rules) for item in ship.equipment]
    bays = [
        (craft, item.count) for item in ship.equipment if item.id != "drones" and (craft := carried_by(item, rules))
    ]
    return {
        "title": ship.title,
        "faction": ship.faction,
        "rating": review.combat_rating,
        "ratings": f"ORat {figure(review.orat)}, DRat {figure(review.drat)}",
        "tracks": _tracks(ship, rules),
        "track": review.damage_track,
        "batteries": [
            {
                "letter": letter,
                "name": battery.name,
                "figures": ", ".join([battery.figures, *battery.abilities]),
                "mounts": battery.mounts,
                "boxes": battery.boxes(rules),
            }
            for letter, battery in zip(BATTERY_LETTERS, ship.batteries, strict=False)
        ],
        "equipment": [
            {
                "name": item.title
                + f" ({item.level})" * bool(item.level)
                + f" ×{item.count}" * (item.count > 1 and not item.boxed(rules)),
                "boxes": item.count * item.boxed(rules),
            }
            for item in ship.equipment
        ],
        "flights": [
            {"name": f"{craft.name.capitalize()} {flight + 1}", "boxes": craft.size}
            for craft, count in bays
            for flight in range(count)
        ],
        "turns": min(rules["battle.turns"], 12),
        "notes": [(entry.name, entry.explain(rules)) for entry in dict.fromkeys(known) if entry]
        + [(craft.name.capitalize(), f"{craft.figures}.") for craft, _ in bays if craft.traits],
        "vbam": review.vbam.line,
        "faults": review.faults,
    }


def record_sheets(name: str, reviews: Sequence[Review], counts: Sequence[int], rules: Rules) -> bytes:
    """A sheet for each ship, after a roster if there are several."""
    if not 1 <= sum(counts) <= MAX_SHEETS:
        raise InputError(f"A PDF holds from 1 to {MAX_SHEETS} record sheets, not {sum(counts)}.")
    pairs = list(zip(reviews, counts, strict=True))
    totals = fleet_totals(reviews, counts, rules)
    data = {
        "name": name or (reviews[0].design.title if len(reviews) == 1 else "Fleet"),
        "roster": [
            (str(n), each.design.title + " (not legal)" * bool(each.faults), str(each.combat_rating), each.vbam.line)
            for each, n in pairs
        ],
        "totals": f"{totals.ships} ships, {totals.combat_rating} points. "
        f"VBAM: cost {totals.cost} EP, upkeep {totals.upkeep} EP a turn.",
    }
    drawn = [(_sheet(review, rules), count) for review, count in pairs]
    sheets = [
        sheet | {"number": f"{n} of {count}" * (count > 1)} for sheet, count in drawn for n in range(1, count + 1)
    ]

    def framed(batch: list[dict[str, Any]], first: bool) -> object:
        return data | {"sheets": batch, "roster": data["roster"] if first and len(sheets) > 1 else []}

    return render_pdf(Path(__file__).with_name("sheets.typ"), sheets, _boxes, framed)


def _boxes(sheet: dict[str, Any]) -> int:
    mounts = [len(battery["mounts"]) * battery["boxes"] for battery in sheet["batteries"]]
    items = [1 + item["boxes"] for item in (*sheet["equipment"], *sheet["flights"])]
    return sum([*(top for _, top in sheet["tracks"]), *mounts, *items])


def boxes_on(review: Review, rules: Rules) -> int:
    """The number of boxes on one design's sheet, which measures the work of printing it."""
    return _boxes(_sheet(review, rules))
