"""Star Fleet Battles as a campaign's battle system, by a stand-in conversion of Hexfleet's own."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from hexfleet.authoring import (
    Berth,
    CampaignFigures,
    Draft,
    Encounter,
    FlightBox,
    Roll,
    Rules,
    boxes_to_lose,
    estimated_figures,
    flights_aboard,
    fold,
    lay_out,
)
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import HEADINGS
from hexfleet.rulesets.sfb.play.damage.lasting import box_names, boxes_of
from hexfleet.rulesets.sfb.play.units import make_unit
from hexfleet.rulesets.sfb.ships.design import GUNBOAT_SIZE, WARP, Design
from hexfleet.rulesets.sfb.ships.design_files import shipped
from hexfleet.rulesets.sfb.ships.weapon_definition import WeaponDefinition
from hexfleet.rulesets.sfb.tools.volley import allocate_volley
from hexfleet.rulesets.sfb.tools.weapon_figures import firepower, flak

# The most hits in one volley. Near the end they come fewer at a time, since a hit may take several boxes.
VOLLEY = 15


@cache
def conversion() -> Rules:
    """Kept apart from the game's rules, so that tuning it changes no battle's record."""
    return Rules.load(Path(__file__).parents[1] / "data" / "campaign.toml")


def flight_boxes(designs: Sequence[Design]) -> list[FlightBox]:
    known = shipped() | {design.name: design for design in designs}
    return [
        FlightBox(f"{name} craft", "fighters", count, conversion()["traits.craft_per_flight"])
        for name, count in designs[0].craft.items()
        if name in known and known[name].kind == "fighter"
    ]


def _armament(design: Design, values: Mapping[str, Any], rules: Rules, column: int) -> float:
    invented = {fold(weapon.name): weapon for weapon in rules.inventions(WeaponDefinition).values()}

    def worth(weapon: str) -> float:
        if invented and (definition := invented.get(fold(weapon))):
            return (firepower, flak)[column](definition)
        keys = (f"weapons.{name}" for name in (weapon, weapon.partition("-")[0], "other"))
        return float(next(values[key] for key in keys if key in values)[column])

    return sum(spec.count * worth(spec.type) for spec in design.weapons)


def figures_of(designs: Sequence[Design], rules: Rules) -> CampaignFigures:
    design, values = designs[0], conversion()
    panels = design.boxes.get("front-panel", 0) + design.boxes.get("rear-panel", 0)
    sturdiness = sum(design.boxes.values()) + values["sturdiness.shield"] * sum(design.shields)
    sturdiness += values["sturdiness.panel"] * panels
    is_base, advanced = not any(map(design.boxes.get, WARP)), "X" in design.tags or bool(panels)
    return estimated_figures(
        values,
        points=design.bpv,
        sturdiness=sturdiness,
        firepower=_armament(design, values, rules, 0) * (values["traits.x_firepower"] if "X" in design.tags else 1),
        flak=_armament(design, values, rules, 1),
        jumps=not is_base and design.size_class < GUNBOAT_SIZE,
        is_base=is_base,
        fighters=flights_aboard(flight_boxes(designs), {}).fighters,
        tech=2 if advanced else int(design.year >= values["traits.late_year"]),
        tender=values["traits.gunboats_per_tender"] * ("tender" in design.tags),
        supply=design.boxes.get("cargo", 0) // values["traits.cargo_per_supply"],
        passengers=design.boarding_parties // values["traits.parties_per_passenger"],
        blockade_runner="cloak" in design.systems,
    )


class _Dice:
    def __init__(self, roll: Roll) -> None:
        self._roll = roll

    def roll(self, sides: int) -> int:
        return self._roll(sides)


def damaged_to(kit: Kit, name: str, damage: Mapping[str, int], share: float, roll: Roll) -> dict[str, int]:
    """One shield falls, and volleys come through it on the damage allocation chart."""
    resolved, boxes, lost = kit.resolve(name), boxes_of(kit, make_unit(kit, name, name, "", (1, 0), 0)), Counter(damage)
    names = box_names(resolved)
    if not boxes_to_lose(lost, boxes, share):
        return dict(damage)
    side = roll(6)
    lost |= Counter({box.name: box.count for box in boxes if box.name == f"shield {side}"})
    while wanted := boxes_to_lose(lost, boxes, share):
        before = {box: lost[known] for box, known in names.items() if lost[known]}
        volley = allocate_volley(kit, name, min(-(-wanted // 3), VOLLEY), "", side, before, _Dice(roll))
        after = {box: count for box, count in volley["lost"].items() if box in names}
        lost |= Counter({names[box]: count for box, count in after.items()})
        if volley["destroyed"] or after == before:
            break
    return dict(+lost)


def encounter_draft(terms: Encounter, counts: Mapping[str, int]) -> Draft:
    values = conversion()
    layout = lay_out(values, terms, counts)

    def place(berth: Berth) -> Draft:
        state = values.table("encounter.surprised" if berth.surprised else "encounter.ready")
        return {"hex": berth.at, "heading": HEADINGS[berth.facing], **state}

    rules = {"game.turn_limit": values["encounter.turns"], "map.columns": layout.columns, "map.rows": layout.rows}
    draft: Draft = {
        "rules": rules | {"victory.bpv_difference": False},
        "side": [{"seat": seat, "ships": list(map(place, berths))} for seat, berths in layout.berths.items()],
    }
    if layout.planets or layout.asteroids:
        draft |= {"modules": ["terrain"], "terrain": {"planets": layout.planets, "asteroids": layout.asteroids}}
    return draft
