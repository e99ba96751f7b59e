"""The fixed data from which the browser draws a battle."""

from typing import Any, get_args

from hexfleet.authoring import read_label
from hexfleet.rulesets.starmada.model.kit import Kit, ShipRecord
from hexfleet.rulesets.starmada.play.narration import equipment_name
from hexfleet.rulesets.starmada.ships.design.catalogue import Kind, catalogue
from hexfleet.rulesets.starmada.ships.design.model import BATTERY_LETTERS
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import Ailment, AreaFire
from hexfleet.rulesets.starmada.ships.effects.wording import ailment


def _stated(kit: Kit, kind: Kind, name: str) -> dict[str, str]:
    """Its effect in words, and its section of the manual."""
    entry = catalogue(kit.rules).find(kind, name)
    return {
        "effect": entry.explain(kit.rules) if entry else "Hexfleet does not know this, so it has no effect.",
        "rule": entry.invented.key if entry and entry.invented else "abilities" if kind == "ability" else "equipment",
    }


def _sheet(kit: Kit, record: ShipRecord) -> dict[str, Any]:
    design = record.design
    flights = {craft.bay: f"One flight: {craft.figures}." for craft in kit.craft.values() if craft.traits}
    return {
        "name": record.name,
        "title": design.title,
        "seat": record.seat,
        "rating": record.rating,
        "points": record.points,
        "courier": record.placed.courier,
        "vital": record.placed.vital,
        "stakes": kit.terms.notes_on(record.id),
        "hull": design.hull,
        "engines": design.engines,
        "shields": design.shield_ratings,
        "crew": design.hull * kit.rules["damage.crew_per_hull"],
        "track": record.track,
        "batteries": [
            {
                "letter": letter,
                "name": battery.name,
                "figures": battery.figures,
                "flash": any(isinstance(effect, AreaFire) for effect in battery.effects(kit.rules)),
                "abilities": [{"name": name, **_stated(kit, "ability", name)} for name in battery.abilities],
            }
            for letter, battery in zip(BATTERY_LETTERS, design.batteries, strict=False)
        ],
        "mounts": [
            {"battery": m.battery, "arcs": m.arcs, "boxes": m.boxes, "shots": m.gun.shots} for m in record.mounts
        ],
        "equipment": [
            {
                "id": key,
                "name": equipment_name(key),
                "count": count,
                "boxed": key in record.boxed,
                "effect": flights.get(key) or _stated(kit, "equipment", equipment_name(key))["effect"],
            }
            for key, count in record.equipment.items()
        ],
    }


def board_of(kit: Kit) -> dict[str, Any]:
    space = kit.setup.map
    return {
        "columns": space.columns,
        "rows": space.rows,
        "planets": [{"at": read_label(planet.at), "radius": planet.radius} for planet in space.planets],
        "asteroids": list(map(read_label, space.asteroids)),
        "seats": kit.seats,
        "ships": {ship_id: _sheet(kit, record) for ship_id, record in kit.records.items()},
        "craft": {
            kind: {
                "name": craft.name,
                "plain_kind": craft.plain_kind,
                "size": craft.size,
                "speed": craft.speed,
                "figures": craft.figures,
            }
            for kind, craft in kit.craft.items()
        },
        "ailments": {kind: [ailment(kind, amount) for amount in range(4)] for kind in get_args(Ailment)},
        "turns": kit.terms.turns,
        "encounter": kit.terms.encounter,
        "hyperspace": kit.rules["hyperspace.total"],
    }
