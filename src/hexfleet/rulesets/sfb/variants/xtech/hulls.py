"""What X-technology does for a hull: its engines, batteries, capacitor and sensors."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hexfleet.authoring import fold
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.part_data import Aim, DesignFault
from hexfleet.rulesets.sfb.model.state import Unit, World
from hexfleet.rulesets.sfb.play.kinds.ship import Base, Ship
from hexfleet.rulesets.sfb.play.systems.sensors import StandardSensors
from hexfleet.rulesets.sfb.play.weapons.armament import Capacitor
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec

# What each ordinary weapon becomes on an X-ship.
UPGRADES = {
    "phaser-1": "phaser-1X",
    "phaser-2": "phaser-2X",
    "photon": "photon-X",
    "disruptor": "disruptor-X",
    "plasma-F": "plasma-L",
    "plasma-S": "plasma-M",
}


def tagged(design: Design, tag: str) -> bool:
    return any(fold(each) == fold(tag) for each in design.tags)


class XShip(Ship):
    """This replaces the ordinary ship, and acts as one unless its design is `advanced`."""

    def advanced(self, kit: Kit, design: Design) -> bool:
        return bool(design.tags) and tagged(design, "X")

    def faults(self, kit: Kit, design: Design) -> Iterable[DesignFault]:
        yield from super().faults(kit, design)
        drones = kit.rules.table("x-tech.drones")
        if not self.advanced(kit, design) and any(item in drones for spec in design.weapons for item in spec.load):
            yield f"Only an X-ship carries drones of type {', '.join(drones)}.", "weapons"

    def armament(self, kit: Kit, design: Design) -> Sequence[WeaponSpec]:
        if not self.advanced(kit, design):
            return design.weapons
        return [replace(spec, type=UPGRADES.get(spec.type, spec.type)) for spec in design.weapons]

    def battery(self, kit: Kit, design: Design) -> int:
        return int(kit.values["x-tech.battery"]) if self.advanced(kit, design) else super().battery(kit, design)

    def top_speed(self, kit: Kit, unit: Unit) -> int:
        if not is_x(kit, unit):
            return super().top_speed(kit, unit)
        factor, gain = int(kit.values["x-tech.acceleration_factor"]), int(kit.values["x-tech.acceleration"])
        return max(factor * unit.paid_speed, unit.paid_speed + gain)

    def het_bonuses(self, kit: Kit, unit: Unit) -> int:
        return max(super().het_bonuses(kit, unit), int(kit.values["x-tech.het_bonuses"]) * is_x(kit, unit))


class XBase(XShip, Base):
    pass


def is_advanced(kit: Kit, design: Design) -> bool:
    kind = kit.kinds[design.kind]
    return isinstance(kind, XShip) and kind.advanced(kit, design)


def is_x(kit: Kit, unit: Unit) -> bool:
    return is_advanced(kit, kit.of(unit).design)


class XCapacitor(Capacitor):
    def size(self, kit: Kit, unit: Unit) -> int:
        return super().size(kit, unit) * (int(kit.values["x-tech.capacitors"]) if is_x(kit, unit) else 1)


class XSensors(StandardSensors):
    def ew_limit(self, kit: Kit, unit: Unit) -> int:
        return super().ew_limit(kit, unit) + int(kit.values["x-tech.extra_ew"]) * is_x(kit, unit)

    def aim(self, kit: Kit, world: World, unit: Unit, target: Unit) -> Aim:
        aim = super().aim(kit, world, unit, target)
        return replace(aim, shift=-kit.values["x-tech.favourable_shift"]) if aim.net < 0 and is_x(kit, unit) else aim
