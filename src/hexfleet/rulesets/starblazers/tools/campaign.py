"""Star Blazers as a campaign's battle system, by a stand-in conversion of Hexfleet's own."""

import math
from collections.abc import Mapping
from functools import cache

from hexfleet.authoring import (
    Berth,
    CampaignFigures,
    Draft,
    Encounter,
    FlightBox,
    Rules,
    estimated_figures,
    flights_aboard,
    lay_out,
)
from hexfleet.rulesets.starblazers.ships.designs import Design, launcher_damage, price
from hexfleet.rulesets.starblazers.ships.tables import FOLDER, charts_of


@cache
def conversion() -> Rules:
    """Kept apart from the game's rules, so that tuning it changes no battle's record."""
    return Rules.load(FOLDER / "data" / "campaign.toml")


def flight_boxes(design: Design, rules: Rules) -> list[FlightBox]:
    """Every squadron but those of shuttles. Bombers are its heavy fighters."""
    craft, size = charts_of(rules)["craft"], rules["flight.squadron"]
    wings = [craft[wing.type] for wing in design.craft for _ in range(wing.squadrons)]
    return [
        FlightBox(f"squadron {number}", "fighters" if wing["flight"] == "fighter" else "heavy_fighters", size, size)
        for number, wing in enumerate(wings, 1)
        if not wing["shuttle"]
    ]


def _firepower(design: Design, rules: Rules) -> float:
    values, charts = conversion(), charts_of(rules)
    total = float(values["firepower.special_weapon"] * len(design.special))
    total += sum(values[f"firepower.{name}"] for name in ("magnetron", "cartridges") if name in design.systems)
    for each in design.batteries:
        gun = charts["batteries"][each.type]
        reach = (gun["long"] / values["firepower.usual_range"]) ** values["firepower.range_power"]
        total += each.count * each.barrels * gun["damage"] * reach * values[f"firepower.{each.arc}"]
    missiles = launcher_damage(design, charts)
    return float(total + values["firepower.missiles"] * missiles)


def figures_of(design: Design, rules: Rules) -> CampaignFigures:
    values, charts = conversion(), charts_of(rules)
    points, basing = price(design, rules, charts), flights_aboard(flight_boxes(design, rules), {})
    shuttles = sum(wing.squadrons for wing in design.craft) - sum(basing)
    troops = charts["transports"][design.transport]["troops"] if design.transport else 0
    protection = values["sturdiness.armour"][design.armour] * (values["sturdiness.stealth"] if design.stealthy else 1)
    is_ship, firepower = design.kind == "ship", _firepower(design, rules)
    sturdiness = design.hull + values["sturdiness.ship"] + values["sturdiness.defence"] * design.defence
    boarders = values["firepower.shuttles"] * shuttles * bool(troops)
    return estimated_figures(
        values,
        points=sum(points.values()) - points.get("craft", 0),
        sturdiness=sturdiness * protection,
        firepower=firepower + boarders,
        flak=design.defence + design.missile_defence,
        jumps=is_ship,
        is_base=not is_ship,
        **basing._asdict(),
        tech=int(bool(design.special) or design.stealthy),
        scout=int("secondary-radar" in design.systems),
        supply=0 if firepower or design.craft else design.hull // values["traits.hull_per_supply"],
        passengers=math.ceil(troops / values["traits.troops_per_passenger"]),
        shuttles=shuttles,
        fast=design.prf >= values["traits.fast_prf"],
        blockade_runner=design.stealthy,
        direct_assault=bool(troops and shuttles),
    )


def encounter_draft(terms: Encounter, counts: Mapping[str, int]) -> Draft:
    """Each side's first ship is its flagship."""
    values = conversion()
    layout = lay_out(values, terms, counts)

    def place(number: int, berth: Berth) -> Draft:
        speed = values[f"encounter.{'surprised' if berth.surprised else 'ready'}.speed"]
        return {"at": berth.at, "facing": berth.facing, "speed": speed, "flagship": not number}

    dust = [{"at": at, "radius": 1} for at in layout.dust]
    return {
        "rules": {"battle.turns": values["encounter.turns"]},
        "objective": "Destroy the enemy's ships, or drive them off.",
        "map": {"columns": layout.columns, "rows": layout.rows, "asteroids": layout.asteroids, "dust": dust},
        "sides": [
            {"seat": seat, "ships": [place(*each) for each in enumerate(berths)]}
            for seat, berths in layout.berths.items()
        ],
    }
