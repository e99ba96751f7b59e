"""Warp booster packs on shuttles and fighters (.42), the MRS, the EW fighter, and all lending of EW."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hexfleet.authoring import Step, distance
from hexfleet.rulesets.sfb.model.energy_form import FormLine
from hexfleet.rulesets.sfb.model.kit import Battle, Kit
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.state import IMPULSES, Unit, Volley, World
from hexfleet.rulesets.sfb.play.kinds.craft import Fighter, Shuttle, Thrusters, craft_speed
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec
from hexfleet.rulesets.sfb.variants.voltage.gunboats import DROPPED, BoosterPacks

MRS = "MRS"
LENT = Key("lent")
EW_FIGHTER = "ew-fighter"


def best_speed(kit: Kit, unit: Unit) -> int:
    return -(-craft_speed(kit, unit) // int(kit.values["gunboats.shuttle_boost"] if DROPPED in unit.marks else 1))


def _slow_down(kit: Kit, unit: Unit) -> None:
    unit.speed = unit.paid_speed = min(unit.paid_speed, best_speed(kit, unit))


class BoostedThrusters(Thrusters):
    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        return [replace(line, most=best_speed(kit, unit)) for line in super().lines(kit, world, unit)]


class ShuttlePacks(BoosterPacks):
    name = "shuttle-packs"

    def shed(self, table: Battle, unit: Unit) -> None:
        _slow_down(table.kit, unit)


class BoostedShuttle(Shuttle):
    systems = (*Shuttle.systems, "shuttle-packs")

    def strike(self, table: Battle, unit: Unit, volley: Volley) -> Sequence[Step]:
        if DROPPED not in unit.marks:
            volley.points = [points * table.kit.values["gunboats.shuttle_boost"] for points in volley.points]
        steps = super().strike(table, unit, volley)
        _slow_down(table.kit, unit)
        return steps


class BoostedFighter(BoostedShuttle, Fighter):
    name = "fighter"
    systems = (*Fighter.systems, "shuttle-packs")


def ew_version(fighter: str) -> str:
    return f"{fighter} EW"


def install(kit: Kit) -> None:
    """Call this after the roster's designs have been installed."""
    kit.add(BoostedThrusters(), ShuttlePacks(), BoostedShuttle(), BoostedFighter())
    kit.designs[MRS] = replace(
        kit.designs["Shuttle"],
        name=MRS,
        role="multi-role shuttle",
        speed=kit.values["voltage.mrs.speed"],
        toughness=kit.values["voltage.mrs.toughness"],
        channels=2,
        systems={"guidance": 2},
        weapons=[WeaponSpec("phaser-3"), WeaponSpec("drone-rail", load=["I", "I"]), WeaponSpec("anti-drone")],
    )
    craft: list[Design] = [design for design in kit.designs.values() if design.size_class == 6]
    for design in craft:
        speed = min(IMPULSES - 1, design.speed * kit.values["gunboats.shuttle_boost"])
        kit.designs[design.name] = boosted = replace(design, speed=speed)
        if design.kind == "fighter":
            name, light = ew_version(design.name), [WeaponSpec("phaser-3", arc="FA")]
            kit.designs[name] = replace(boosted, name=name, role="EW fighter", tags=[EW_FIGHTER], weapons=light)


def _loan(kit: Kit, lender: Unit, unit: Unit) -> tuple[str, tuple[int, int]] | None:
    """The lender's table under `voltage`, and the ECM and ECCM, if it lends to such a unit."""
    theirs, kind = kit.of(lender).design, kit.of(unit).design.kind
    if theirs.kind == "monster" and kind == "gunboat":
        return "monster", (kit.values["voltage.monster.lends"], 0)
    if theirs.name == MRS and lender.parent == unit.id:
        return "mrs", (kit.values["voltage.mrs.lends"],) * 2
    if EW_FIGHTER in theirs.tags and kind == "fighter":
        return "ew_fighter", (kit.values["voltage.ew_fighter.lends"],) * 2
    return None


def lend(table: Battle) -> None:
    kit, units = table.kit, table.world.units.values()
    lenders = [
        unit
        for unit in units
        if (design := kit.of(unit).design).kind == "monster" or design.name == MRS or EW_FIGHTER in design.tags
    ]
    for unit in units:
        unit.borrowed.pop(LENT, None)
        for lender in lenders:
            loan = lender.seat == unit.seat and not lender.crippled and _loan(kit, lender, unit)
            if loan and distance(unit.at, lender.at) <= kit.values[f"voltage.{loan[0]}.lending_range"]:
                unit.borrowed[LENT] = loan[1]
