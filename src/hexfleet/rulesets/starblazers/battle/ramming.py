"""Step 11: ramming."""

from collections.abc import Mapping

from hexfleet.core.charts import Rows
from hexfleet.rulesets.starblazers.battle import events
from hexfleet.rulesets.starblazers.battle.damage import hurt, lose_craft
from hexfleet.rulesets.starblazers.battle.forms import Form, Option
from hexfleet.rulesets.starblazers.battle.helm import can_steer
from hexfleet.rulesets.starblazers.battle.kit import Kit
from hexfleet.rulesets.starblazers.battle.world import Battle, Ship, Squadron, share


def ram_modifier(charts: Mapping[str, Rows], classes: tuple[int, int], speeds: tuple[int, int]) -> int:
    """Each pair is the rammer's, then the target's."""
    larger, faster = classes[0] - classes[1], speeds[0] - speeds[1]
    amounts = {
        "class-smaller": -larger,
        "class-larger": larger,
        "speed-faster": faster,
        "speed-slower": -faster,
        "target-at-rest": int(not speeds[1]),
    }
    rows = charts["ramming_modifiers"]
    return sum(rows[name]["modifier"] * (n // max(1, rows[name]["per"])) for name, n in amounts.items() if n > 0)


def contact_faces(charts: Mapping[str, Rows], modifier: int) -> list[int]:
    return [face for face in range(1, 11) if charts["ramming"].at(face + modifier)["name"] == "contact"]


def _modifier(kit: Kit, rammer: Ship | Squadron, target: Ship) -> int:
    size = kit.design(rammer.id).size_class if isinstance(rammer, Ship) else 1
    return ram_modifier(kit.charts, (size, kit.design(target.id).size_class), (rammer.speed, target.speed))


def _hull(kit: Kit, unit: Ship | Squadron) -> int:
    return kit.design(unit.id).hull - unit.damage if isinstance(unit, Ship) else int(kit.rules["flight.hull"])


def ram_form(table: Battle, seat: str) -> Form:
    kit, world = table.kit, table.world
    form = Form.blank(kit, "ram")
    targets = [ship for ship in world.in_view(kit.enemy(seat)) if ship.mode != "subspace"]
    ships = [s for s in world.in_view(seat) if s.speed and can_steer(s) and not (s.warped or s.fleeing or s.mode)]
    rammers: list[Ship | Squadron] = [*ships, *(each for each in world.aloft(seat) if each.mission == "anti-ship")]
    for unit in rammers:
        options = []
        for target in targets:
            if target.at == unit.at and (faces := contact_faces(kit.charts, _modifier(kit, unit, target))):
                percent = sum(kit.charts["ramming_damage"].at(face)["percent_of_hull"] for face in range(1, 11))
                mean = _hull(kit, unit) * percent / 1000 * len(faces) / 10
                options.append(Option("ram", f"Ram {kit.name(target.id)}", target.id, 10 * len(faces), mean))
        form.offer(unit.id, "ram", "Ramming", "ramming", options)
    return form


def ram(table: Battle) -> None:
    kit, world = table.kit, table.world
    for order in world.orders:
        rammer = world.ships.get(order.unit) or world.squadrons[order.unit]
        target = world.ships[order.target]
        modifier, rolls = _modifier(kit, rammer, target), [table.roll(10)]
        dealt = taken = 0
        outcome = "it misses"
        if contact := rolls[0] in contact_faces(kit.charts, modifier):
            rolls.append(table.roll(10))
            row = kit.charts["ramming_damage"].at(rolls[1])
            dealt, taken = (share(_hull(kit, unit), row["percent_of_hull"]) for unit in (rammer, target))
            outcome = f"{row['name']} damage, dealing {dealt} and taking {taken}"
        table.emit(events.Rammed(unit=rammer.id, target=target.id, modifier=modifier, outcome=outcome, rolls=rolls))
        hurt(table, target, dealt)
        if isinstance(rammer, Ship):
            hurt(table, rammer, taken)
        elif contact:
            lose_craft(table, rammer, 1, "in the ramming")
    world.orders = []
