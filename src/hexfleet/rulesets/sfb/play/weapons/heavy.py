"""What the heavy weapons share."""

from typing import Any

from msgspec.structs import replace

from hexfleet.authoring import Rules
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, Weapon
from hexfleet.rulesets.sfb.model.part_data import Aim, Arming, HitAs
from hexfleet.rulesets.sfb.model.state import Hit, Load, Unit
from hexfleet.rulesets.sfb.play.geometry import side_facing

OFF = Arming("off", "Empty", 0, Load())


class HeavyWeapon(Weapon):
    hit_as: HitAs = "torpedo"
    backfires = True

    def __init__(self, rules: Rules, name: str, table: str = "") -> None:
        self.name = name
        self.table: dict[str, Any] = rules.table(table or name)
        self.repair = self.table.get("repair", 0)
        self.gap = rules["fire.gap"]
        self.overload_range: int = rules["fire.overload_range"]

    def modes(self, load: Load) -> tuple[str, ...]:
        return (load.mode,) if load.ready else ()

    def adjust(self, kit: Kit, aim: Aim) -> Aim:
        return against_drones(kit, aim) if aim.kind == "drone" else aim

    def too_far_overloaded(self, aim: Aim) -> str:
        return f"reaches only {self.overload_range} hexes when overloaded" if aim.range > self.overload_range else ""


def against_drones(kit: Kit, aim: Aim) -> Aim:
    net = aim.net + kit.values["sensors.heavy_against_drones"]
    return replace(aim, net=net, shift=kit.sensors.shift(net))


def feed_back(table: Battle, unit: Unit, hit: Hit, amount: int) -> None:
    """Damage to the firer's own facing shield."""
    side = side_facing(table.kit, table.world, unit, table.world.units[hit.target])
    table.world.hits.append(Hit(unit.id, amount, "feedback", side=side))
