"""What each mount may fire at, and how a side's shots group into volleys."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from hexfleet.authoring import Hex, IllegalActionError, hexes, reach, read_label, shorten
from hexfleet.rulesets.starmada.model.actions import Aim
from hexfleet.rulesets.starmada.model.kit import Kit, Mount
from hexfleet.rulesets.starmada.model.setup import Terrain
from hexfleet.rulesets.starmada.model.world import Flight, Scene, Starship, shots_left
from hexfleet.rulesets.starmada.play.secret_step import own_ship
from hexfleet.rulesets.starmada.ships.effects.conditions import (
    FIRED,
    FIRER_CRIPPLED,
    FIRER_STILL,
    MOUNT_DAMAGED,
    NO_FACTS,
    SAME_TARGET,
    TARGET_CRIPPLED,
    TARGET_STILL,
    Facts,
)
from hexfleet.rulesets.starmada.ships.effects.definitions import Clause
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import Ammunition, AreaFire, Rest
from hexfleet.rulesets.starmada.ships.effects.wording import with_article
from hexfleet.rulesets.starmada.ships.gunnery.gun import FireRefusal, Gun, band_of, hindrance, recoil, withheld
from hexfleet.rulesets.starmada.ships.gunnery.odds import why_futile
from hexfleet.rulesets.starmada.ships.gunnery.shot import Shot, SmallCraft, Target, aim, with_shields

Unit = Starship | Flight


class Salvo(NamedTuple):
    """The mounts of one battery that fire at one target and need the same rolls."""

    ship: Starship
    battery: int
    # A unit's id, or a hex's label for area fire.
    target: str
    at: Hex
    distance: int
    gun: Gun
    # Those that its gun asks about, apart from the target's own.
    facts: Facts
    # The points of ROF of each mount.
    points: list[int]

    def shot(self, kit: Kit, unit: Unit) -> Shot | None:
        facts = with_target(kit, self.gun, self.facts, unit)
        return aim(self.gun, self.distance, self.ship.outfit(kit.rules).sensors, defenses(kit, unit), facts)


def is_crippled(kit: Kit, ship: Starship) -> bool:
    return 2 * ship.hull <= kit.records[ship.id].design.hull


def mount_facts(kit: Kit, ship: Starship, index: int, target: str, turn: int) -> Facts:
    """What is true of a mount and its ship, as far as its gun asks."""
    mount = kit.records[ship.id].mounts[index]
    if not mount.gun.asks:
        return NO_FACTS
    fired = 0 < ship.fired[index] == turn - 1
    facts = {FIRED, SAME_TARGET} if fired and target in ship.tracked[index] else {FIRED} if fired else set()
    if ship.mounts[index] < mount.boxes:
        facts.add(MOUNT_DAMAGED)
    if not ship.moved:
        facts.add(FIRER_STILL)
    if FIRER_CRIPPLED in mount.gun.asks and is_crippled(kit, ship):
        facts.add(FIRER_CRIPPLED)
    return mount.gun.asks & facts


def with_target(kit: Kit, gun: Gun, facts: Facts, unit: Unit | None) -> Facts:
    if gun.asks.isdisjoint((TARGET_STILL, TARGET_CRIPPLED)) or not isinstance(unit, Starship):
        return facts
    truths = {TARGET_STILL: not unit.moved, TARGET_CRIPPLED: is_crippled(kit, unit)}
    return facts.union([fact for fact in gun.asks if truths.get(fact)])


def situation(kit: Kit, gun: Gun, distance: int, facts: Facts, unit: Unit | None) -> tuple[int, bool | None, Facts]:
    """A legal shot's band, whether its target is small craft, and all of its facts. With no unit, it is at a hex."""
    if unit is None:
        return band_of(gun, distance), None, facts
    target = defenses(kit, unit)
    band = band_of(gun, distance, target.guard.farther if isinstance(target, Target) else "")
    return band, isinstance(unit, Flight), with_shields(with_target(kit, gun, facts, unit), target)


def defenses(kit: Kit, unit: Unit) -> Target | SmallCraft:
    if isinstance(unit, Flight):
        return kit.craft[unit.kind].defenses
    return Target.of(unit.shields, unit.outfit(kit.rules), unit.moved if unit.cloaked and not unit.last_seen else None)


def obstacles(kit: Kit, scene: Scene) -> frozenset[Hex]:
    return kit.terrain.solid.union(scene.sunbursts) if scene.sunbursts else kit.terrain.solid


def find_unit(scene: Scene, unit_id: str) -> Unit | None:
    ship = scene.ships.get(unit_id)
    return ship if ship and not ship.fate else scene.flights.get(unit_id)


def visible_enemies(scene: Scene, seat: str) -> list[Unit]:
    ships: list[Unit] = [s for s in scene.ships.values() if s.seat != seat and not s.fate and not s.cloaked]
    return ships + [flight for flight in scene.flights.values() if flight.seat != seat]


def units_in(scene: Scene, at: Hex, radius: int = 0) -> list[Unit]:
    units: list[Unit] = [ship for ship in scene.ships.values() if not ship.fate]
    return [unit for unit in (*units, *scene.flights.values()) if hexes.distance(unit.at, at) <= radius]


@lru_cache(maxsize=256)
def _why_unready(gun: Gun, limit: type[Ammunition | Rest]) -> FireRefusal:
    clause, times = gun.clause(limit), "once" if gun.shots == 1 else f"{gun.shots} times"
    why = "must rest after firing" if limit is Rest else f"fires only {times}"
    return f"{with_article(clause.name)} mount {why}", clause.rule


def unready(kit: Kit, ship: Starship, index: int, turn: int) -> FireRefusal | None:
    if not ship.mounts[index]:
        return "that mount is destroyed", "damage"
    if fired := ship.fired[index]:
        record = kit.records[ship.id]
        gun = record.mounts[index].gun
        if gun.shots and (gun.shots == 1 or not shots_left(record, ship, index)):
            return _why_unready(gun, Ammunition)
        if gun.rest and turn <= fired + gun.rest:
            return _why_unready(gun, Rest)
    return None


@lru_cache(maxsize=256)
def _paths_from(start: Hex, blocked: frozenset[Hex], limit: int) -> dict[Hex, int]:
    """The length of the shortest clear path to each hex within `limit`. The result is shared."""
    return reach([start], lambda at: at not in blocked, limit, touching=True)


# Each mount asks for the same lines, when it is offered targets, when its order is checked and when it fires.
_in_sight = lru_cache(maxsize=4096)(hexes.in_sight)


def range_to(gun: Gun, start: Hex, end: Hex, blocked: frozenset[Hex]) -> int | None:
    """The range of a shot, which for indirect fire may go round obstacles. None if it is blocked."""
    distance = hexes.distance(start, end)
    if not blocked or distance > gun.range or _in_sight(start, end, blocked):
        return distance
    return _paths_from(start, blocked, gun.range).get(end) if gun.indirect else None


def _out_of_reach(
    kit: Kit, ship: Starship, index: int, at: Hex, unit: Unit | None, blocked: frozenset[Hex], turn: int
) -> FireRefusal | None:
    mount = kit.records[ship.id].mounts[index]
    gun = mount.gun
    distance = range_to(gun, ship.at, at, blocked)
    if distance is None:
        why = "no path round the obstacles is within its range" if gun.indirect else "there is no line of sight"
        return why, "sight"
    if hindered := hindrance(gun, distance, unit.outfit(kit.rules).guard.farther if isinstance(unit, Starship) else ""):
        return hindered
    if not mount.bearings >> hexes.bearing(ship.at, at, ship.facing) // 15 & 1:
        return f"it is not {'on the row between' if gun.fixed_row else 'in'} arcs {mount.arcs}", "arcs"
    if gun.other_bars:
        facts = mount_facts(kit, ship, index, unit.id if unit else hexes.label(at), turn)
        return withheld(gun, *situation(kit, gun, distance, facts, unit))
    return None


def refusal(kit: Kit, ship: Starship, index: int, unit: Unit, blocked: frozenset[Hex], turn: int) -> FireRefusal | None:
    """Why a ready mount cannot fire at an enemy that it can see."""
    is_ship = isinstance(unit, Starship)
    if is_ship and "primitive_sensors" in ship.working and ship.lock != unit.id:
        return "Primitive Sensors need a lock from the turn before", "sensor-lock"
    unsuited = kit.records[ship.id].mounts[index].gun.target_bars[not is_ship]
    return unsuited or _out_of_reach(kit, ship, index, unit.at, unit, blocked, turn)


def can_be_set_back(kit: Kit, unit: Unit) -> bool:
    return kit.craft[unit.kind].hyperdrive if isinstance(unit, Flight) else bool(unit.hyperspace)


def why_harmless(kit: Kit, shot: Shot, points: int, unit: Unit) -> str:
    """Why one mount's legal shot, with so many points of ROF, is sure to do nothing, if it is."""
    if not shot.damages and not shot.lasting:
        if not shot.setback:
            return "it does no damage"
        if not can_be_set_back(kit, unit):
            lack = (
                "those craft have no hyperdrives" if shot.small_craft else "that ship has no hyperspace total to lose"
            )
            return f"it is {shot.setback[0]}, and {lack}"
    return why_futile(shot, points)


def would_squander(kit: Kit, shot: Shot, turn: int) -> bool:
    """Whether a mount's only shot is a poor one, with time left to find a better."""
    gun = shot.gun
    if gun.shots != 1 or turn >= kit.terms.turns - 1:
        return False
    return shot.need > max(4, gun.to_hit) or (shot.small_craft and not gun.target_bars[False])


class CoveredHex(NamedTuple):
    at: Hex
    label: str
    distance: int
    # One bit, as in a mount's bearings.
    bearing: int


@lru_cache(maxsize=16)
def _within_reach(gun: Gun, start: Hex, facing: int, terrain: Terrain, blocked: frozenset[Hex]) -> list[CoveredHex]:
    """The open hexes that a gun could fire into, were they in its arcs. The result is shared."""
    ranges = ((at, range_to(gun, start, at, blocked)) for at in hexes.within(start, gun.range) if terrain.is_open(at))
    return [
        CoveredHex(at, hexes.label(at), distance, 1 << hexes.bearing(start, at, facing) // 15)
        for at, distance in ranges
        if distance is not None and not hindrance(gun, distance)
    ]


def hexes_covered(kit: Kit, mount: Mount, ship: Starship, blocked: frozenset[Hex]) -> list[CoveredHex]:
    around = _within_reach(mount.gun, ship.at, ship.facing, kit.terrain, blocked)
    return [each for each in around if each.bearing & mount.bearings]


def targets_by_mount(kit: Kit, scene: Scene, ship: Starship, enemies: list[Unit], turn: int) -> list[list[str]]:
    """For each mount, every target that it may take: units, or hexes for area fire."""
    mounts, blocked, start = kit.records[ship.id].mounts, obstacles(kit, scene), ship.at
    longest = max([mount.gun.range for mount in mounts], default=0)
    near = [
        (unit, 1 << hexes.bearing(start, unit.at, ship.facing) // 15)
        for unit in enemies
        if 0 < hexes.distance(start, unit.at) <= longest
    ]
    known: dict[tuple[int, int], list[str]] = {}
    targets: list[list[str]] = []
    for index, mount in enumerate(mounts):
        # Like mounts have the same targets, unless a limit depends on what each has done.
        key = (-1 - index if mount.gun.other_bars else mount.battery, mount.bearings)
        if ship.cloaked or unready(kit, ship, index, turn):
            targets.append([])
            continue
        if key not in known and mount.gun.area:
            known[key] = [
                each.label
                for each in hexes_covered(kit, mount, ship, blocked)
                if not (mount.gun.other_bars and _out_of_reach(kit, ship, index, each.at, None, blocked, turn))
            ]
        elif key not in known:
            known[key] = [
                unit.id
                for unit, bit in near
                if mount.bearings & bit and not refusal(kit, ship, index, unit, blocked, turn)
            ]
        targets.append(known[key])
    return targets


def target_refusal(kit: Kit, scene: Scene, ship: Starship, index: int, target: str, turn: int) -> FireRefusal | None:
    if (gun := kit.records[ship.id].mounts[index].gun).area:
        at = read_label(target)
        if at is None or not kit.terrain.is_open(at):
            clause = gun.clause(AreaFire)
            return f"{with_article(clause.name)} weapon fires at an open hex, such as 0712", clause.section("flash")
        return _out_of_reach(kit, ship, index, at, None, obstacles(kit, scene), turn)
    unit = find_unit(scene, target)
    if unit is None or unit.seat == ship.seat:
        return "that is not an enemy in play", "fire"
    if isinstance(unit, Starship) and unit.cloaked:
        return "it is cloaked", "cloak"
    return refusal(kit, ship, index, unit, obstacles(kit, scene), turn)


def check_shots(kit: Kit, scene: Scene, seat: str | None, shots: Iterable[Aim], turn: int) -> None:
    used = set()
    for shot in shots:
        ship = own_ship(scene, seat, shot.ship, "fire")
        record = kit.records[ship.id]
        if not 0 <= shot.mount < len(record.mounts):
            raise IllegalActionError(f"{record.name} has no mount {shot.mount}.", "fire")
        mount = record.mounts[shot.mount]
        most = mount.gun.splits
        refused, where = unready(kit, ship, shot.mount, turn), ""
        if ship.cloaked:
            refused = "the ship is cloaked", "cloak"
        elif (ship.id, shot.mount) in used:
            refused = "a mount fires once in a turn", "fire"
        elif not 1 <= len(shot.at) <= most:
            refused = f"it takes {'one target' if most == 1 else f'from 1 to {most} targets'}", "split-fire"
        used.add((ship.id, shot.mount))
        for target in shot.at:
            if not refused and (refused := target_refusal(kit, scene, ship, shot.mount, target, turn)):
                where = f" at {kit.name(target) if find_unit(scene, target) else shorten(target)}"
        if refused:
            weapon = f"{record.design.batteries[mount.battery].name} ({mount.arcs})"
            raise IllegalActionError(f"{record.name} cannot fire its {weapon}{where}: {refused[0]}.", refused[1])


def salvos(kit: Kit, scene: Scene, shots: Iterable[Aim], turn: int) -> list[Salvo]:
    """Legal shots, grouped. Where mounts share a die, each group is a bank."""
    groups: dict[tuple[str, int, str, Facts], Salvo] = {}
    blocked = obstacles(kit, scene)
    for shot in sorted(shots, key=lambda each: (len(each.ship), each.ship, each.mount)):
        ship, mount = scene.ships[shot.ship], kit.records[shot.ship].mounts[shot.mount]
        dealt = [shot.at[point % len(shot.at)] for point in range(mount.gun.rof)]
        for target in dict.fromkeys(dealt):
            facts = mount_facts(kit, ship, shot.mount, target, turn)
            key = (ship.id, mount.battery, target, facts)
            if key not in groups:
                unit = find_unit(scene, target)
                at = unit.at if unit else read_label(target)
                assert at is not None
                distance = range_to(mount.gun, ship.at, at, blocked) or 0
                groups[key] = Salvo(ship, mount.battery, target, at, distance, mount.gun, facts, [])
            groups[key].points.append(dealt.count(target))
    return list(groups.values())


def recoils(kit: Kit, scene: Scene, shots: Iterable[Aim], turn: int) -> list[tuple[Starship, int, Clause, int]]:
    """What legal shots may do to their own ships: the ship, the battery, the effect and how many mounts risk it.

    A mount that splits its fire is judged by its first target.
    """
    found = Counter[tuple[str, int, int]]()
    for shot in shots:
        mount = kit.records[shot.ship].mounts[shot.mount]
        if (gun := mount.gun).recoils:
            (salvo,) = salvos(kit, scene, [Aim(shot.ship, shot.mount, shot.at[:1])], turn)
            now = situation(kit, gun, salvo.distance, salvo.facts, find_unit(scene, salvo.target))
            risked = recoil(gun, *now)
            found.update((shot.ship, mount.battery, n) for n, clause in enumerate(gun.recoils) if clause in risked)
    guns = {(ship, mount.battery): mount.gun for ship, _, _ in found for mount in kit.records[ship].mounts}
    return [
        (scene.ships[ship], battery, guns[ship, battery].recoils[n], mounts)
        for (ship, battery, n), mounts in sorted(found.items())
    ]
