"""A design laid out for the browser and for print."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from hexfleet.authoring import render_pdf
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import IMPULSES, POINT
from hexfleet.rulesets.sfb.play.movement.chart import moves_on
from hexfleet.rulesets.sfb.play.weapons.weapon_tables import tables_of
from hexfleet.rulesets.sfb.ships.design import title
from hexfleet.rulesets.sfb.tools.manual_tables import chart_rows, turn_mode_row
from hexfleet.rulesets.sfb.tools.weapon_words import weapon_in_words
from hexfleet.rulesets.sfb.variants.modules import scripts_of


def layout(kit: Kit, name: str) -> dict[str, Any]:
    resolved = kit.resolve(name)
    design = resolved.design
    groups: dict[str, list[dict[str, Any]]] = {}
    for box, heading in kit.boxes.items():
        if count := design.boxes.get(box):
            groups.setdefault(heading, []).append({"box": box, "label": title(box), "count": count})
    cost = design.move_cost
    facts = {"BPV": design.bpv, "Size class": design.size_class, "Turn category": design.turn_category}
    if resolved.role == "ship":
        facts |= {
            "Move cost": (cost if isinstance(cost, str) else f"{cost:g}") if "engines" in resolved.systems else "",
            "Breakdown": f"{design.breakdown}–6" if design.breakdown < 6 else design.breakdown,
            "Explosion": design.explosion,
            "Crew": design.crew,
            "Boarding parties": design.boarding_parties,
        }
    facts |= {"Speed": design.speed, "Toughness": design.toughness}
    for system, figure in design.systems.items():
        facts[title(system).capitalize()] = " / ".join(map(str, figure)) if isinstance(figure, list) else str(figure)
    facts |= {"Carries": ", ".join(f"{count} {craft}" for craft, count in design.craft.items())}
    return {
        "name": name,
        "faction": design.faction,
        "role": design.role,
        "notes": design.notes,
        "provenance": design.provenance,
        "kind": resolved.kind.name,
        "class": resolved.role,
        "silhouette": design.silhouette or design.kind,
        "sizeClass": design.size_class,
        "facts": [[label, str(value)] for label, value in facts.items() if value],
        "shields": design.shields,
        "toughness": design.toughness,
        "groups": [{"heading": heading, "boxes": boxes} for heading, boxes in groups.items()],
        "tracks": [{"box": t, "label": title(t), "values": design.tracks[t]} for t in kit.tracks if t in design.tracks],
        "weapons": [
            {
                "label": gun.label,
                "type": gun.weapon.name,
                "rule": gun.weapon.rule,
                "arc": str(gun.spec.arc),
                "spans": [kit.arcs[arc] for arc in str(gun.spec.arc).split("+")],
            }
            for gun in resolved.guns
        ],
        "turnModes": turn_mode_row(resolved.turn_modes),
    }


def board(kit: Kit) -> dict[str, Any]:
    return {
        "columns": kit.columns,
        "rows": kit.rows,
        "point": POINT,
        "impulses": [[n for n in range(1, IMPULSES + 1) if moves_on(speed, n)] for speed in range(IMPULSES + 1)],
        "seats": kit.seats,
        "planets": [{"at": at, "radius": 0} for at in sorted(kit.terrain.planets)],
        "suns": sorted(kit.terrain.suns),
        "asteroids": sorted(kit.terrain.asteroids),
        "scripts": scripts_of(kit.setup.modules),
        "designs": {name: layout(kit, name) for name in kit.designs},
        "lessons": kit.setup.lessons,
        "stakes": kit.victory.stake_notes(),
        "encounter": kit.victory.encounter,
    }


def print_sheets(ships: Iterable[tuple[Kit, str]]) -> bytes:
    def texts(rows: Iterable[Iterable[object]]) -> list[list[str]]:
        return [[str(cell) for cell in row] for row in rows]

    pages = []
    for kit, name in ships:
        weapons = {gun.weapon.name: gun.weapon for gun in kit.resolve(name).guns}
        tables: dict[str, Sequence[Sequence[object]]] = {label: weapon.chart() for label, weapon in weapons.items()}
        rules = []
        for invented in filter(None, map(kit.invented.get, weapons)):
            tables |= tables_of(invented)
            rules.append({"name": invented.name, "text": " ".join(weapon_in_words(invented))})
        charts = [{"name": label, "rows": texts(rows)} for label, rows in tables.items() if rows]
        pages.append(layout(kit, name) | {"charts": charts, "rules": rules, "allocation": texts(chart_rows(kit))})
    return render_pdf(Path(__file__).parents[1] / "data" / "sheet.typ", pages, _boxes)


def _boxes(page: dict[str, Any]) -> int:
    listed = [box["count"] for group in page["groups"] for box in group["boxes"]]
    return sum([*page["shields"], page["toughness"], len(page["weapons"]), *listed])
