"""What the browser is told: the fixed board, and answers about courses and odds."""

from collections import defaultdict
from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct

from hexfleet.core.distributions import summary
from hexfleet.core.errors import InputError, shorten
from hexfleet.core.ruleset import convert
from hexfleet.rulesets.starblazers import odds as exact
from hexfleet.rulesets.starblazers.battle.aiming import ARCS, aim, speed_modifier
from hexfleet.rulesets.starblazers.battle.courses import endings
from hexfleet.rulesets.starblazers.battle.defence import defence_shots
from hexfleet.rulesets.starblazers.battle.forms import Orders
from hexfleet.rulesets.starblazers.battle.helm import handling_of
from hexfleet.rulesets.starblazers.battle.kit import Kit
from hexfleet.rulesets.starblazers.battle.sequence import FORMS, SEQUENCE, Ask
from hexfleet.rulesets.starblazers.battle.view import BattleView, table_of
from hexfleet.rulesets.starblazers.battle.world import Shot
from hexfleet.rulesets.starblazers.sheets import sheet_of

# Beyond this, the odds that are shown while a player is choosing leave out defensive fire, and say so.
MOST_MIXTURES = 3000


def board_of(kit: Kit) -> dict[str, Any]:
    setup = kit.setup
    ships = {
        record.id: {
            "name": record.name,
            "seat": record.seat,
            **record.design.look(),
            "flagship": record.placed.flagship,
            "sheet": sheet_of(record.design, kit.values, kit.charts),
            "turrets": [(*ARCS[t.arc], kit.charts["batteries"][t.type]["long"]) for t in record.turrets],
        }
        for record in kit.records.values()
    }
    return {
        "columns": setup.map.columns,
        "rows": setup.map.rows,
        "seats": kit.seats,
        "turns": kit.rules["battle.turns"],
        "steps": [name for _, name, _ in SEQUENCE],
        "objective": setup.objective,
        "asteroids": sorted(kit.asteroids),
        "dust": sorted(kit.dust),
        "zone": kit.zone and setup.zone and {"name": setup.zone.name, "at": kit.zone, "radius": setup.zone.radius},
        "wave": kit.charts["wave"].bands[-1][0][1],
        "ships": ships,
        "squadrons": {
            unit.id: {"name": unit.name, "home": unit.home, "type": unit.type, "weapon": kit.craft(unit.id)["weapon"]}
            for unit in kit.units.values()
        },
    }


class CoursesAsked(Struct):
    ship: str
    speed: Annotated[int, Meta(ge=0, le=99)]


def courses(kit: Kit, view: BattleView, data: Any) -> dict[str, Any]:
    """Every ending with up to four turns, one of them a stress turn, and what that speed does to its fire."""
    asked = convert(data, CoursesAsked, "query")
    ship = view.world.ships.get(asked.ship)
    if ship is None or ship.seat != view.seat:
        raise InputError(f"'{shorten(asked.ship)}' is not one of your ships.")
    handling = handling_of(kit, ship)
    speed = max(handling.least, min(handling.most, asked.speed))
    dangers = kit.asteroids | {field.at for field in view.world.mines if field.seat != ship.seat}
    listed = []
    for end in endings(handling, ship.facing, speed, 4 if speed <= 12 else 3, 1):
        trail = [(ship.at[0] + q, ship.at[1] + r) for q, r in end.trail]
        listed.append(
            {
                "at": (ship.at[0] + end.q, ship.at[1] + end.r),
                "facing": end.facing,
                "path": end.path,
                "stresses": end.stresses,
                "hazards": sum(at in dangers for at in trail),
                "leaves": not all(map(kit.on_map, trail)),
            }
        )
    fire = []
    for (low, _), row in kit.charts["target_speed"].bands:
        modifier, _ = speed_modifier(kit.charts, "ship_fire", speed, low)
        fire.append((row["speed"], "no fire" if modifier is None else f"{modifier:+}%"))
    return {"speed": speed, "endings": listed, "stress": kit.charts["stress"].at(speed)["chance"], "fire": fire}


def odds(kit: Kit, view: BattleView, data: Any) -> list[dict[str, Any]]:
    """For each ship that the orders fire at: the damage, after its own defence shots."""
    action = convert({"type": "orders", **data}, Orders, "query")
    if not isinstance(view.asking, Ask) or view.asking.stage not in ("fire", "reply") or not view.seat:
        return []
    table, world = table_of(kit, view), view.world
    FORMS[view.asking.stage](table, view.seat).check(kit, action)
    aimed: dict[str, list[Shot]] = defaultdict(list)
    for order in action.orders:
        if order.target in world.ships and (shot := aim(table, order)):
            aimed[order.target].append(shot)
    answers = []
    for target, shots in aimed.items():
        ship = world.ships[target]
        defended = exact.mixtures(shots) <= MOST_MIXTURES
        defence = [(sum(defence_shots(kit, world, ship)), kit.rules["defence.chance"])] if defended else []
        damage, left = exact.damage(kit.charts, shots, defence), kit.design(target).hull - ship.damage
        note = (
            "" if not any(shot.ordnance for shot in shots) else f"{'after' if defended else 'before'} its own defences"
        )
        kill = sum(chance for amount, chance in damage.items() if amount >= left)
        answers.append({"target": target, "damage": summary(damage), "kill": min(1.0, kill), "note": note})
    return answers


QUERIES: dict[str, Callable[[Kit, BattleView, Any], Any]] = {"courses": courses, "odds": odds}
