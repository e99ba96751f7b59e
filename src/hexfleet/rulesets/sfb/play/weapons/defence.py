"""The standing order that shoots at incoming seekers."""

from collections import Counter

from hexfleet.authoring import distance
from hexfleet.rulesets.sfb.model.kit import Battle, Kit
from hexfleet.rulesets.sfb.model.state import IMPULSES, SeatOrders, Shot, Unit, World
from hexfleet.rulesets.sfb.play.geometry import bearing_of, in_front
from hexfleet.rulesets.sfb.play.movement.chart import moves_on
from hexfleet.rulesets.sfb.play.units import with_role
from hexfleet.rulesets.sfb.play.weapons.fire import capacitor_left, mean_damage, solutions_of
from hexfleet.rulesets.sfb.play.weapons.phasers import LOW_POWER

ANTI_DRONE_RANGE = 3
# The mean damage to put on a drone, whose type is secret. One phaser at range 1 is nearly always enough.
ENOUGH = 4.0


def _imminent(world: World, unit: Unit, threat: Unit) -> bool:
    """Whether it can strike in the next impulse."""
    coming = world.impulse % IMPULSES + 1
    return distance(unit.at, threat.at) <= max(1, moves_on(unit.speed, coming) + moves_on(threat.speed, coming))


def defend(table: Battle) -> None:
    kit, world = table.kit, table.world
    seekers = with_role(kit, world, "seeker")
    if not seekers:
        return
    held = {link.held for link in world.links}
    planned: dict[str, float] = {}
    for unit in with_role(kit, world, "ship", "craft"):
        bridge = world.bridges[unit.seat]
        threats = [
            seeker
            for seeker in seekers
            if seeker.seat != unit.seat
            and distance(unit.at, seeker.at) <= ANTI_DRONE_RANGE
            and seeker.id not in held
            and (bridge.standing.defence == "all" or kit.of(seeker).kind.subject_to("drone"))
            and (seeker.at == unit.at or in_front(bearing_of(seeker, unit)))
        ]
        # Firing would give away a ship that is hiding behind a weasel.
        if threats and bridge.standing.defence != "off" and "weasel" not in unit.borrowed:
            threats.sort(key=lambda threat: distance(unit.at, threat.at))
            _assign(kit, world, bridge, unit, threats, planned)


def _assign(
    kit: Kit, world: World, bridge: SeatOrders, unit: Unit, threats: list[Unit], planned: dict[str, float]
) -> None:
    guns = kit.of(unit).guns
    used = Counter(shot.mount for shot in bridge.fire if shot.unit == unit.id)
    charge = capacitor_left(kit, world, unit, bridge.fire)
    allowed = ("light",) if bridge.standing.defence == "light" else ("light", "drones")
    ordered = {shot.target for shot in bridge.fire if shot.target not in planned}
    solutions = [s for s in solutions_of(kit, world, unit, threats) if guns[s.mount].weapon.guards in allowed]
    for solution in sorted(solutions, key=lambda solution: guns[solution.mount].weapon.draw):
        gun = guns[solution.mount]
        phaser, mode = gun.weapon.hit_as == "phaser", next(iter(solution.modes))
        if solution.draw > charge and LOW_POWER in solution.modes:
            mode = LOW_POWER
        shots, draw = solution.terms_of(mode)
        for threat in threats:
            if threat.id in ordered or threat.id not in solution.modes[mode]:
                continue
            if phaser and not _imminent(world, unit, threat):
                continue
            kind = kit.of(threat).kind
            enough = ENOUGH - threat.damage if kind.hides_toughness else kind.toughness(kit, threat)
            while used[gun.index] < shots and draw <= charge:
                if planned.get(threat.id, 0) >= enough:
                    break
                aim = kit.sensors.aim(kit, world, unit, threat)
                expected = mean_damage(kit, unit, gun, mode, aim)
                # An anti-drone may miss outright, so phasers are still assigned to its target.
                planned[threat.id] = planned.get(threat.id, 0) + (expected if phaser else 0)
                bridge.fire.append(Shot(unit.id, gun.index, threat.id, mode))
                used[gun.index] += 1
                charge -= draw
