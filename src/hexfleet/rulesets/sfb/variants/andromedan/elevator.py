"""The temporal elevator, by which a base lengthens every range to it and from it."""

from collections.abc import Iterable

from hexfleet.rulesets.sfb.model.energy_form import VITAL, FormLine
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import Offer, SheetNote
from hexfleet.rulesets.sfb.model.state import NEVER, POINT, Act, Plan, Unit, World
from hexfleet.rulesets.sfb.play.log import NarratedEvent, emit_public
from hexfleet.rulesets.sfb.variants.xtech.hulls import XSensors

# A base's marks: its level, and the clock at which it came there.
LEVEL = Key("level")
LEVEL_CHANGED = Key("level-changed")
# Its secret marks.
LEVELS_PAID = Key("levels-paid")
LEVEL_SOUGHT = Key("level-sought")


class Elevated(NarratedEvent, tag="elevated"):
    rule = "elevator"
    log_as = "routine"
    says = "{unit} is at level {level} of its temporal elevator."
    unit: str
    level: int


def _has_device(kit: Kit, unit: Unit) -> bool:
    return any(gun.weapon.rule == "displacement" and unit.mounts[gun.index].lost is None for gun in kit.of(unit).guns)


class Elevator(System):
    name = "elevator"

    def top(self, kit: Kit) -> int:
        return int(kit.values["elevator.levels"])

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        if _has_device(kit, unit):
            each = {"power": kit.values["elevator.cost"] * POINT}
            yield FormLine("elevator", "Elevator level", "Movement", "elevator", [], self.top(kit), each, VITAL + 3)

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        unit.secret.marks[LEVELS_PAID] = unit.secret.marks[LEVEL_SOUGHT] = int(plan.get("elevator", 0))

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        marks = unit.secret.marks
        levels = [n for n in range(marks.get(LEVELS_PAID, 0) + 1) if n != marks.get(LEVEL_SOUGHT, 0)]
        if levels:
            options = {str(n): f"Level {n}" for n in levels}
            yield Offer("elevator", "Send the elevator to another level", "elevator", 92, options)

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        unit.secret.marks[LEVEL_SOUGHT] = int(act.option)

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        level, sought = unit.marks.get(LEVEL, 0), unit.secret.marks.get(LEVEL_SOUGHT, 0)
        yield "Elevator", f"level {level}" + f", going to {sought}" * (own and sought != level)


def ride_elevators(table: Battle) -> None:
    kit, world = table.kit, table.world
    for unit in world.units.values():
        if LEVEL_SOUGHT not in unit.secret.marks:
            continue
        level, sought = unit.marks.get(LEVEL, 0), unit.secret.marks[LEVEL_SOUGHT] * _has_device(kit, unit)
        if level != sought and world.clock >= unit.marks.get(LEVEL_CHANGED, NEVER) + kit.values["elevator.impulses"]:
            unit.marks[LEVEL], unit.marks[LEVEL_CHANGED] = level + (1 if sought > level else -1), world.clock
            emit_public(table, Elevated(unit.id, unit.marks[LEVEL]))


class ElevatorSensors(XSensors):
    def added_range(self, kit: Kit, world: World, unit: Unit, target: Unit) -> int:
        levels = abs(unit.marks.get(LEVEL, 0) - target.marks.get(LEVEL, 0))
        return super().added_range(kit, world, unit, target) + levels * int(kit.values["elevator.range"])
