"""Temporal armour. Its six banks are kept as shields are, and have no power while a wave reverses them."""

from collections.abc import Iterable

from hexfleet.rulesets.sfb.model.kit import Battle, Defence, Kit
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import DesignFault
from hexfleet.rulesets.sfb.model.state import Unit, Volley
from hexfleet.rulesets.sfb.play.damage.shields import ALL, SIDES, weakest_shares
from hexfleet.rulesets.sfb.play.damage.volleys import stop
from hexfleet.rulesets.sfb.play.log import NarratedEvent, emit_public
from hexfleet.rulesets.sfb.ships.design import Design

# Clock readings among a unit's marks: when a bank recharges, when any last stopped damage, and when all come back on.
DUE = "armour-due-"
USED = Key("armour-used")
OFF_UNTIL = Key("armour-off-until")


class ArmourRecharged(NarratedEvent, tag="armour-recharged"):
    rule = "temporal-armour"
    log_as = "routine"
    says = "Armour bank #{bank} of {unit} recharges to {boxes}."
    unit: str
    bank: int
    boxes: int


class ArmourRestored(NarratedEvent, tag="armour-restored"):
    rule = "temporal-wave"
    says = "The temporal armour of {unit} protects it again."
    unit: str


def has_armour(kit: Kit, unit: Unit) -> bool:
    return bool(unit.shields) and "temporal-armour" in kit.of(unit).systems


def switch_off(unit: Unit, until: int) -> None:
    unit.marks[OFF_UNTIL], unit.powered = until, [0] * 6


def switch_on(table: Battle, unit: Unit) -> None:
    del unit.marks[OFF_UNTIL]
    unit.powered = [ALL] * 6
    emit_public(table, ArmourRestored(unit.id))


class TemporalArmour(Defence):
    name = "temporal-armour"

    def faults(self, kit: Kit, design: Design) -> Iterable[DesignFault]:
        year = kit.values["temporal-armour.year"]
        if design.shields and design.year < year:
            yield f"Temporal armour came in Y{year}, and this design's year is {design.year or 'not given'}.", "shields"
        if len(design.shields) not in (0, 6):
            yield f"Temporal armour has six banks, #1 to #6, and this has {len(design.shields)}.", "shields"
        if not design.shields and design.year >= year and "engines" in kit.kinds[design.kind].systems:
            yield f"Every Andromedan ship from Y{year} has temporal armour. Give its six banks as shields.", "year"

    def equip(self, kit: Kit, unit: Unit, status: int) -> None:
        if banks := kit.of(unit).design.shields:
            unit.shields, unit.powered, unit.dropped = list(banks), [ALL] * 6, [None] * 6

    def strength(self, kit: Kit, unit: Unit, side: int) -> int:
        return min(unit.shields[side], unit.powered[side]) if unit.shields else 0

    def screens(self, kit: Kit, unit: Unit, side: int) -> bool:
        return self.strength(kit, unit, side) > 0

    def absorb(self, table: Battle, unit: Unit, volley: Volley) -> None:
        kit, clock = table.kit, table.world.clock
        strengths = [self.strength(kit, unit, side) for side in SIDES]
        if volley.spread == "weakest":
            volley.points = weakest_shares(sum(volley.points), strengths)
        for side in SIDES:
            if taken := stop(volley, side, strengths[side], "the temporal armour"):
                unit.shields[side] -= taken
                unit.marks[USED] = clock
                unit.marks.setdefault(Key(f"{DUE}{side}"), clock + kit.values["temporal-armour.recharge"])


def recharge(table: Battle) -> None:
    kit, clock = table.kit, table.world.clock
    for unit in table.world.units.values():
        if not has_armour(kit, unit):
            continue
        for side in SIDES:
            if unit.marks.get(Key(f"{DUE}{side}"), clock + 1) <= clock:
                del unit.marks[Key(f"{DUE}{side}")]
                unit.shields[side] = kit.of(unit).design.shields[side]
                emit_public(table, ArmourRecharged(unit.id, side + 1, unit.shields[side]))
        if unit.marks.get(OFF_UNTIL, clock + 1) <= clock:
            switch_on(table, unit)
