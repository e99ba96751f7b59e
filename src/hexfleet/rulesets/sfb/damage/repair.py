"""Repair of destroyed boxes during the battle."""

from collections.abc import Iterable

from hexfleet.rulesets.sfb.damage.chart import box_name
from hexfleet.rulesets.sfb.damage.internals import assess
from hexfleet.rulesets.sfb.design import WARP
from hexfleet.rulesets.sfb.energy.form import Line, Option
from hexfleet.rulesets.sfb.kit import Battle, Kit
from hexfleet.rulesets.sfb.log import Told, note
from hexfleet.rulesets.sfb.parts import Note, System
from hexfleet.rulesets.sfb.state import Load, Plan, Unit, World
from hexfleet.rulesets.sfb.units import rating

WORK = "repairing "


class Repaired(Told, tag="repaired"):
    rule = "repair"
    says = "{unit} repairs its {box}."
    unit: str
    box: str


def repairable(kit: Kit, unit: Unit) -> dict[str, int]:
    """Each destroyed box with its cost, the most useful first."""
    blueprint = kit.of(unit)
    if unit.marks.get("repairs", 0) >= max(blueprint.design.tracks.get("damage-control", [0])):
        return {}
    guns = [gun for gun in blueprint.guns if unit.mounts[gun.index].lost is not None]
    costs = {str(gun.index): gun.weapon.repair for gun in sorted(guns, key=lambda gun: gun.weapon.repair < 4)}
    lost = [box for box, count in blueprint.boxes.items() if unit.boxes[box] < count and box in kit.repair_costs]
    useful = ("cloak", "sensor", "scanner", *WARP, "impulse", "reactor")
    return costs | {box: kit.repair_costs[box] for box in sorted(lost, key=lambda box: box not in useful)}


class DamageControl(System):
    name = "damage-control"

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[Line]:
        if costs := repairable(kit, unit):
            done = unit.secret.marks
            options = [Option("none", "Nothing")]
            for box, cost in costs.items():
                options.append(Option(box, f"{box_name(kit, unit, box)}, {done.get(WORK + box, 0)} of {cost} done"))
            begun = [box for box in costs if WORK + box in done]
            wish = (begun or list(costs))[0]
            yield Line("repair", "Damage control", "Repair", "repair", options, wishes={"*": wish}, once=True)

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        marks, box = unit.secret.marks, plan.get("repair", "none")
        # One box at a time: work on another is given up.
        for key in [key for key in marks if key.startswith(WORK) and key != f"{WORK}{box}"]:
            del marks[key]
        if box != "none":
            marks.setdefault(f"{WORK}{box}", 0)

    def end_turn(self, table: Battle, unit: Unit) -> None:
        kit, marks = table.kit, unit.secret.marks
        for key in [key for key in marks if key.startswith(WORK)]:
            box = key.removeprefix(WORK)
            marks[key] += min(rating(kit, unit, "damage-control"), kit.values["repair.most_to_a_box"])
            if marks[key] >= repairable(kit, unit).get(box, 999):
                del marks[key]
                unit.marks["repairs"] = unit.marks.get("repairs", 0) + 1
                if box.isdecimal():
                    index = int(box)
                    unit.mounts[index].lost = None
                    load = unit.secret.loads[index]
                    unit.secret.loads[index] = Load(spare=load.spare)
                else:
                    unit.boxes[box] += 1
                note(table, Repaired(unit.id, box_name(kit, unit, box)))
                assess(table, unit)

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[Note]:
        for key in unit.secret.marks:
            if key.startswith(WORK):
                yield "Repairing", box_name(kit, unit, key.removeprefix(WORK))
