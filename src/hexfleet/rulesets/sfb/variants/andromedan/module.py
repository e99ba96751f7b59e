"""The standard Andromedans as a module."""

from collections.abc import Iterable

from hexfleet.authoring import declared_in
from hexfleet.rulesets.sfb.bots.captain.bot import Habits
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.part_data import DesignFault
from hexfleet.rulesets.sfb.play.module import Module
from hexfleet.rulesets.sfb.play.weapons.direct_fire import DirectFire
from hexfleet.rulesets.sfb.ships.design import Design
from hexfleet.rulesets.sfb.variants.andromedan import beams, captain, displacement, elevator, panels, warnings
from hexfleet.rulesets.sfb.variants.xtech import module as x_tech
from hexfleet.rulesets.sfb.variants.xtech.hulls import XBase, XShip


class Andromedan(XShip):
    name = "andromedan"
    defences: tuple[str, ...] = ("panels", "armour")

    def faults(self, kit: Kit, design: Design) -> Iterable[DesignFault]:
        yield from super().faults(kit, design)
        if design.shields and not {"shields", "temporal-armour"} & {*(design.defences or self.defences)}:
            yield "An Andromedan has no shields. For temporal armour, it needs the module 'siege'.", "shields"

    def battery(self, kit: Kit, design: Design) -> int:
        return int(kit.values["andromedan.battery"])


class AndromedanBase(Andromedan, XBase):
    name = "andromedan-base"
    systems: tuple[str, ...] = (*XBase.systems, "elevator")


def install_displacers(kit: Kit) -> None:
    """The device alone, for a ship of any kind."""
    impulse = kit.sequences["impulse"]
    if "displacement" in impulse:
        return
    kit.add(displacement.Displacer(kit.rules, "displacer"))
    impulse.add("displacement", displacement.displace, after="aegis-damage" if "aegis" in impulse else "fire-damage")
    kit.extension(Habits).tactics["displacement"] = captain.displace


def install(kit: Kit) -> None:
    if "panels" in kit.systems:
        return
    x_tech.install(kit)
    rules = kit.rules
    kit.sensors = elevator.ElevatorSensors()
    kit.add(Andromedan(), AndromedanBase(), panels.Panels(), elevator.Elevator())
    kit.add(*(DirectFire(beams.tr_beam(rules, name), beams.RULE) for name in ("TRH", "TRL")))
    kit.boxes |= dict.fromkeys(panels.BANKS, "Panels")
    kit.repair_costs |= dict.fromkeys(panels.BANKS, rules["panels.repair"])
    kit.entries["drone"] = panels.DroneOrPanel("drone")
    kit.entries["any-weapon"] = panels.WeaponOrPanel()
    kit.sequences["turn"].add("panels", panels.settle_panels, after="speeds")
    impulse = kit.sequences["impulse"]
    impulse.add("elevators", elevator.ride_elevators, after="activities")
    habits = kit.extension(Habits)
    habits.budgets = {"panels": captain.manage_power, **habits.budgets}
    habits.tactics["elevator"] = captain.work_elevator
    install_displacers(kit)
    warnings.install(kit)


DISPLACERS = Module(
    "displacers", install_displacers, (), "5-andromedans", "andromedan/main.js", design_title="Displacement devices"
)
ANDROMEDAN = Module(
    "andromedan",
    install,
    declared_in(panels, displacement, elevator),
    "5-andromedans",
    script="andromedan/main.js",
    title="Andromedans",
)
