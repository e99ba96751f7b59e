"""X-technology as a module."""

from hexfleet.authoring import declared_in
from hexfleet.rulesets.sfb.bots.captain.bot import Habits
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.play.damage import volleys
from hexfleet.rulesets.sfb.play.module import Module
from hexfleet.rulesets.sfb.play.weapons.racks import AntiDrone
from hexfleet.rulesets.sfb.variants.xtech import aegis, captain, hulls, weapons


def install(kit: Kit) -> None:
    # The modules that build on this one install it themselves, so a scenario may name them in any order.
    if "rack-X" in kit.weapons:
        return
    rules = kit.rules
    kit.drones |= rules.table("x-tech.drones")
    kit.sensors = hulls.XSensors()
    kit.add(hulls.XShip(), hulls.XBase(), hulls.XCapacitor())
    kit.add(
        weapons.PulsePhaser(rules, "phaser-1", "phaser-1X"),
        weapons.PulsePhaser(rules, "phaser-2", "phaser-2X"),
        weapons.x_photon(rules),
        weapons.x_disruptor(rules),
        weapons.XRack(kit),
    )
    for weapon in kit.weapons.values():
        if isinstance(weapon, AntiDrone):
            weapon.kill = max(drone["kill"] for drone in kit.drones.values())
    impulse = kit.sequences["impulse"]
    impulse.add("aegis-targets", aegis.track_targets, after="defence")
    impulse.add("aegis", aegis.fire_again, after="fire-damage")
    impulse.add("aegis-damage", volleys.resolve, after="aegis")
    habits = kit.extension(Habits)
    habits.budgets = {"x-jamming": captain.outjam, **habits.budgets, "fast-loads": captain.load_fast}
    habits.tactics = {"pulses": captain.pulse_at_craft, **habits.tactics, "phaser-overloads": captain.overload_phasers}
    habits.salvo_boosts.append(captain.overload_phasers)


X_TECH = Module("x-tech", install, declared_in(aegis), "4-x-technology", title="X-technology", tags={"X": "An X-ship"})
