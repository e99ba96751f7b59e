"""Limited Aegis: a second step of fire at the small targets that lived through the first."""

from hexfleet.authoring import distance
from hexfleet.rulesets.sfb.model.kit import Battle
from hexfleet.rulesets.sfb.model.marks import Key, with_prefix
from hexfleet.rulesets.sfb.model.state import Shot, Unit
from hexfleet.rulesets.sfb.play.log import NarratedEvent, emit_public
from hexfleet.rulesets.sfb.play.weapons.fire import mean_damage, open_fire, solutions_of
from hexfleet.rulesets.sfb.variants.xtech.hulls import is_x

# Secret marks of a ship: that it tracks anything, and with a unit's name that it tracks that.
TRACKING = Key("aegis")
TRACKED = "aegis "
SMALL = 6
# A second shot is not taken for less mean damage than this.
WORTH_A_SHOT = 1.5


class AegisStep(NarratedEvent, tag="aegis-step"):
    rule = "x-aegis"
    log_as = "routine"
    says = "The Aegis of {unit} fires again at what it failed to kill."
    unit: str


def track_targets(table: Battle) -> None:
    kit, world = table.kit, table.world
    for bridge in world.bridges.values():
        for shot in bridge.fire if bridge.standing.defence != "off" else ():
            unit, target = world.units.get(shot.unit), world.units.get(shot.target)
            if unit and target and kit.of(target).design.size_class >= SMALL and is_x(kit, unit):
                unit.secret.marks[Key(TRACKED + target.id)] = 1
                unit.secret.marks[TRACKING] = 1


def fire_again(table: Battle) -> None:
    kit, world = table.kit, table.world
    taken: set[str] = set()
    for unit in world.units.values():
        marks = unit.secret.marks
        if not marks.pop(TRACKING, 0):
            continue
        names = [name for name in with_prefix(marks, TRACKED) if marks.pop(Key(TRACKED + name))]
        alive = [world.units[name] for name in names if name in world.units and name not in taken]
        near = [other for other in alive if distance(unit.at, other.at) <= kit.values["x-tech.aegis_range"]]
        if shots := _second_shots(table, unit, near):
            emit_public(table, AegisStep(unit.id))
            world.bridges[unit.seat].fire += shots
            taken |= {shot.target for shot in shots}
    if taken:
        open_fire(table)


def _second_shots(table: Battle, unit: Unit, targets: list[Unit]) -> list[Shot]:
    """One shot at each, from the cheapest phaser that is left."""
    kit, world = table.kit, table.world
    guns, charge, waiting = kit.of(unit).guns, unit.secret.capacitor, {target.id: target for target in targets}
    shots = []
    for solution in sorted(solutions_of(kit, world, unit, targets), key=lambda solution: solution.draw):
        gun = guns[solution.mount]
        if gun.weapon.hit_as != "phaser" or solution.draw > charge:
            continue
        mode, names = next(iter(solution.modes.items()))
        for name in (name for name in names if name in waiting):
            aim = kit.sensors.aim(kit, world, unit, waiting[name])
            if mean_damage(kit, unit, gun, mode, aim) >= WORTH_A_SHOT:
                shots.append(Shot(unit.id, gun.index, name, mode))
                charge -= solution.draw
                del waiting[name]
                break
    return shots
