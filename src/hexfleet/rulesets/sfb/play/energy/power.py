"""The power plant: what a ship makes and stores, life support, and self-destruction."""

from collections.abc import Iterable

from hexfleet.rulesets.sfb.model.energy_form import FormLine, FormOption, switch
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.part_data import SheetNote
from hexfleet.rulesets.sfb.model.state import POINT, Plan, Unit, World, energy, points
from hexfleet.rulesets.sfb.play.energy.allocation import battery_size
from hexfleet.rulesets.sfb.play.log import NarratedEvent, emit_public
from hexfleet.rulesets.sfb.play.units import by_size, generators, reserve, warp, with_role
from hexfleet.rulesets.sfb.ships.design import GUNBOAT_SIZE


class SelfDestructed(NarratedEvent, tag="self-destructed"):
    rule = "explosions"
    log_as = "major"
    says = "{unit} destroys itself."
    unit: str


def output(unit: Unit) -> int:
    return generators(unit.boxes) * POINT


def life_support(kit: Kit, unit: Unit) -> int:
    """Emergency life support is free, for a ship that is crippled or makes too little (B3.1)."""
    cost = energy(by_size(kit, unit, "energy.life_support"))
    return 0 if unit.crippled or output(unit) < cost else cost


def may_self_destruct(kit: Kit, world: World, unit: Unit) -> bool:
    """Only the last ship of a side may, or one that is all but empty or overrun (D5.51). A gunboat always may."""
    if kit.of(unit).design.size_class >= GUNBOAT_SIZE or unit.crew <= kit.values["crew.survivors"]:
        return True
    alone = not any(other.seat == unit.seat and other is not unit for other in with_role(kit, world, "ship"))
    return alone or sum(unit.boarders.values()) > unit.marines


class Power(System):
    name = "power"
    figure = "Power in a battery"

    def equip(self, kit: Kit, unit: Unit, status: int) -> None:
        unit.secret.battery = unit.boxes.get("battery", 0) * battery_size(kit, unit)

    def pools(self, kit: Kit, world: World, unit: Unit) -> dict[str, int]:
        return {
            "power": output(unit) + unit.secret.battery,
            "warp": warp(unit.boxes) * POINT,
            "impulse": unit.boxes.get("impulse", 0) * POINT,
        }

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        only = FormOption("on", "On", {"power": life_support(kit, unit)})
        yield FormLine("life-support", "Life support", "Ship", "energy", [only], priority=0)
        line = switch("self-destruct", "Self-destruct", "Last resorts", "explosions", {})
        line.once = line.drastic = True
        if not may_self_destruct(kit, world, unit):
            line.options = [FormOption("off", "Not while crewed, with friends left")]
        yield line

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        if plan["self-destruct"] == "on":
            unit.fate = "self-destructed"

    def box_lost(self, table: Battle, unit: Unit, box: str) -> None:
        if box == "battery":
            unit.secret.battery = min(unit.secret.battery, unit.boxes[box] * battery_size(table.kit, unit))

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        yield "Power", points(output(unit))
        if own:
            kinds = [f"{points(n)} {source}" for source in ("warp", "impulse") if (n := reserve(unit, source))]
            yield "Reserve", points(unit.secret.battery) + f" ({', '.join(kinds)})" * bool(kinds)


def self_destruct(table: Battle) -> None:
    for unit in table.world.units.values():
        if unit.fate == "self-destructed":
            emit_public(table, SelfDestructed(unit.id))
