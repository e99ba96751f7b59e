"""Repair of destroyed boxes during the battle."""

from collections.abc import Iterable

from hexfleet.rulesets.sfb.model.energy_form import FormLine, FormOption
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.marks import Key, with_prefix
from hexfleet.rulesets.sfb.model.part_data import SheetNote
from hexfleet.rulesets.sfb.model.state import Load, Plan, Unit, World
from hexfleet.rulesets.sfb.play.damage.chart import box_name
from hexfleet.rulesets.sfb.play.damage.internals import assess
from hexfleet.rulesets.sfb.play.log import NarratedEvent, emit_public
from hexfleet.rulesets.sfb.play.units import rating
from hexfleet.rulesets.sfb.ships.design import WARP

# With a box, a ship's secret marks: the points of repair done on it, and that it is next.
WORK = "repairing "
NEXT = "next repair "


class Repaired(NarratedEvent, tag="repaired"):
    rule = "repair"
    log_as = "routine"
    says = "{unit} repairs its {box}."
    unit: str
    box: str


def _repairs_left(kit: Kit, unit: Unit) -> int:
    return max(kit.of(unit).design.tracks.get("damage-control", [0])) - unit.marks.get("repairs", 0)


def _lost(kit: Kit, unit: Unit, box: str) -> int:
    return 1 if box.isdecimal() else kit.of(unit).boxes[box] - unit.boxes[box]


def repairable(kit: Kit, unit: Unit) -> dict[str, int]:
    """Each destroyed box with its cost, the most useful first."""
    resolved = kit.of(unit)
    if _repairs_left(kit, unit) <= 0:
        return {}
    guns = [gun for gun in resolved.guns if unit.mounts[gun.index].lost is not None]
    guns.sort(key=lambda gun: gun.weapon.repair < 4)
    costs = {str(gun.index): gun.weapon.repair_cost(resolved.design, gun.spec) for gun in guns}
    lost = [box for box, count in resolved.boxes.items() if unit.boxes[box] < count and box in kit.repair_costs]
    useful = ("cloak", "sensor", "scanner", *WARP, "impulse", "reactor")
    return costs | {box: kit.repair_costs[box] for box in sorted(lost, key=lambda box: box not in useful)}


class DamageControl(System):
    name = "damage-control"

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        if costs := repairable(kit, unit):
            done = with_prefix(unit.secret.marks, WORK)
            options = [FormOption("none", "Nothing")]
            for box, cost in costs.items():
                options.append(FormOption(box, f"{box_name(kit, unit, box)}, {done.get(box, 0)} of {cost} done"))
            begun = [box for box in costs if box in done]
            wish = (begun or list(costs))[0]
            yield FormLine("repair", "Damage control", "Repair", "repair", options, wishes={"*": wish}, once=True)
            if _repairs_left(kit, unit) > 1:
                after = next((box for box in costs if box != wish or _lost(kit, unit, box) > 1), "none")
                options = [options[0], *(FormOption(b, f"{box_name(kit, unit, b)}, for {n}") for b, n in costs.items())]
                yield FormLine("then-repair", "And then", "Repair", "repair", options, wishes={"*": after}, once=True)

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        marks, box = unit.secret.marks, plan.get("repair", "none")
        # One box at a time: work on another is given up.
        for key in [key for key in marks if key.startswith(WORK) and key != f"{WORK}{box}"]:
            del marks[key]
        if box != "none":
            marks.setdefault(Key(f"{WORK}{box}"), 0)
            after = str(plan.get("then-repair", "none"))
            if after != "none" and (after != box or _lost(table.kit, unit, after) > 1):
                marks[Key(NEXT + after)] = 1

    def end_turn(self, table: Battle, unit: Unit) -> None:
        """A second box gets only the points that are left when the first is done (D9.741)."""
        kit, marks = table.kit, unit.secret.marks
        jobs = list(with_prefix(marks, WORK))
        jobs += [box for box in with_prefix(marks, NEXT) if marks.pop(Key(NEXT + box))]
        points = rating(kit, unit, "damage-control")
        for box in jobs:
            cost, done = repairable(kit, unit).get(box), marks.pop(Key(WORK + box), 0)
            if cost is None:
                continue
            given = max(0, min(points, kit.values["repair.most_to_a_box"], cost - done))
            points -= given
            if done + given < cost:
                if done + given:
                    marks[Key(WORK + box)] = done + given
                break
            _restore(table, unit, box)

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        for box in with_prefix(unit.secret.marks, WORK):
            yield "Repairing", box_name(kit, unit, box)
        if "uncontrolled" in unit.bars:
            yield "Control", "none: the ship is uncontrolled"


def _restore(table: Battle, unit: Unit, box: str) -> None:
    unit.marks["repairs"] = unit.marks.get("repairs", 0) + 1
    if box.isdecimal():
        index = int(box)
        unit.mounts[index].lost = None
        load = unit.secret.loads[index]
        unit.secret.loads[index] = Load(spare=load.spare, room=load.room)
    else:
        unit.boxes[box] += 1
    emit_public(table, Repaired(unit.id, box_name(table.kit, unit, box)))
    assess(table, unit)
