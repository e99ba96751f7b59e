"""The cloaking device."""

from collections.abc import Iterable

from hexfleet.core.hexes import distance
from hexfleet.rulesets.sfb.design import Design
from hexfleet.rulesets.sfb.energy.form import VITAL, Line, switch
from hexfleet.rulesets.sfb.kit import Battle, Kit
from hexfleet.rulesets.sfb.log import Told, announce, note
from hexfleet.rulesets.sfb.parts import Fault, Note, Offer, System, banded
from hexfleet.rulesets.sfb.state import POINT, Act, Plan, Unit, World
from hexfleet.rulesets.sfb.units import OFFENCE, bar, rating


class CloakSwitched(Told, tag="cloak-switched"):
    rule = "cloak"
    unit: str
    on: bool

    def words(self) -> str:
        return f"{self.unit} begins to {'fade out' if self.on else 'fade in'}."


class CloakSettled(Told, tag="cloak-settled"):
    rule = "cloak"
    unit: str
    on: bool

    def words(self) -> str:
        return f"{self.unit} is {'fully cloaked' if self.on else 'in full view'}."


class CloakTracked(Told, tag="cloak-tracked"):
    rule = "cloak"
    unit: str
    target: str
    needed: int
    # 0 if the result was certain.
    roll: int
    locked: bool

    def words(self) -> str:
        return (
            f"{self.unit} {'has a' if self.locked else 'has no'} lock on {self.target}, needing {self.needed} or less."
        )


def lock_number(kit: Kit, sensor: int, shift: int, reach: int, speed: int, keeping: bool) -> int:
    """The highest roll that keeps, or regains, a lock on a cloaked ship."""
    values = kit.values
    by_range: int = banded(values["cloak.ranges"], values["cloak.range_factor"], reach, 6)
    by_speed: int = banded(values["cloak.speeds"], values["cloak.speed_factor"], speed, 6)
    return sensor - shift - by_range + by_speed - int(values["cloak.keep" if keeping else "cloak.regain"])


def _switch(table: Battle, unit: Unit, on: bool) -> None:
    if on == ("cloaking" in unit.marks):
        return
    if on:
        unit.marks["cloaking"] = 1
        bar(unit, "cloak", (*OFFENCE, "guide", "shuttles", "esg"), "is cloaked", "cloak")
    else:
        del unit.marks["cloaking"]
    announce(table, unit.seat, CloakSwitched(unit.id, on))


class Cloak(System):
    name = "cloak"

    def faults(self, kit: Kit, design: Design) -> Iterable[Fault]:
        if not design.boxes.get("cloak"):
            yield "A ship with a cloak needs 'cloak = 1' among its boxes too.", "cloak"

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[Line]:
        if unit.boxes["cloak"]:
            line = switch("cloak", "Cloak", "Ship", "cloak", {"power": kit.of(unit).design.figure("cloak") * POINT})
            line.priority, line.wishes = VITAL + 1, {"defend": "on"}
            yield line

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        if plan.get("cloak") == "on":
            unit.secret.funds["cloak"] = 1
        else:
            _switch(table, unit, False)

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        if "cloaking" in unit.marks:
            yield Offer("cloak", "Uncloak", "cloak", 12)
        elif unit.secret.funds.get("cloak") and unit.boxes["cloak"] and unit.marks.get("cloak-turn") != world.turn:
            yield Offer("cloak", "Cloak", "cloak", 12)

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        if on := "cloaking" not in unit.marks:
            unit.marks["cloak-turn"] = table.world.turn
        _switch(table, unit, on)

    def box_lost(self, table: Battle, unit: Unit, box: str) -> None:
        if box == "cloak" and not unit.boxes[box]:
            _switch(table, unit, False)

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[Note]:
        if fade := unit.marks.get("fade"):
            yield "Cloak", f"+{fade} to the range"


def fade(table: Battle) -> None:
    full = table.kit.values["cloak.fade"]
    for unit in table.world.units.values():
        if "cloak" not in unit.bars:
            continue
        was = unit.marks.get("fade", 0)
        unit.marks["fade"] = now = min(full, was + 1) if "cloaking" in unit.marks else max(0, was - 1)
        if now == full != was:
            note(table, CloakSettled(unit.id, True))
            _track(table, unit)
        elif was == full != now:
            for other in table.world.units.values():
                other.lost_locks = [name for name in other.lost_locks if name != unit.id]
        if now == 0:
            del unit.bars["cloak"], unit.marks["fade"]
            announce(table, "", CloakSettled(unit.id, False))


def track_cloaks(table: Battle) -> None:
    for unit in table.world.units.values():
        if unit.marks.get("fade") == table.kit.values["cloak.fade"]:
            _track(table, unit)


def _track(table: Battle, target: Unit) -> None:
    """Every enemy with sensors of its own rolls, whatever it is chasing: that is secret."""
    kit = table.kit
    for unit in table.world.units.values():
        if unit.seat == target.seat or not (kit.of(unit).guns or kit.of(unit).kind.name == "plasma"):
            continue
        keeping = target.id not in unit.lost_locks
        shift = kit.sensors.shift(kit.sensors.ecm(kit, target) - kit.sensors.eccm(kit, unit))
        sensor = rating(kit, unit, "sensor", 6)
        needed = lock_number(kit, sensor, shift, distance(unit.at, target.at), target.speed, keeping)
        roll = table.roll() if 1 <= needed < 6 else 0
        locked = (roll or 1) <= needed
        unit.lost_locks = [name for name in unit.lost_locks if name != target.id] + [target.id] * (not locked)
        if roll or keeping or locked:
            note(table, CloakTracked(unit.id, target.id, needed, roll, locked))
