"""Seeking weapons: their launch, flight and impact."""

import random
from collections.abc import Iterable, Sequence

from hexfleet.core.contract import Step
from hexfleet.core.hexes import distance
from hexfleet.rulesets.sfb.design import Design
from hexfleet.rulesets.sfb.geometry import bearing_of, heading_toward, hit_from, in_front
from hexfleet.rulesets.sfb.kit import Battle, Kit
from hexfleet.rulesets.sfb.log import Told, announce, note
from hexfleet.rulesets.sfb.movement.chart import moves_on
from hexfleet.rulesets.sfb.movement.course import advance, mode_of, pose_of, steps_from
from hexfleet.rulesets.sfb.movement.pilot import off_bow
from hexfleet.rulesets.sfb.parts import Note, UnitKind, banded
from hexfleet.rulesets.sfb.state import IMPULSES, NEVER, Unit, Volley, World
from hexfleet.rulesets.sfb.systems.sensors import scaled
from hexfleet.rulesets.sfb.units import launch, remove, targets_for


class Launched(Told, tag="launched"):
    rule = "seekers"
    says = "{unit} launches {launched}, at speed {speed}."
    unit: str
    launched: str
    speed: int


class Impact(Told, tag="impact"):
    rule = "seekers"
    unit: str
    target: str
    warhead: int
    amount: int
    roll: int = 0
    shift: int = 0

    def words(self) -> str:
        if not self.warhead:
            return f"{self.unit} reaches {self.target}, and is only a decoy."
        cut = f", of a warhead of {self.warhead}, at shift {self.shift:+}" if self.roll else ""
        return f"{self.unit} strikes {self.target} for {self.amount}{cut}."


class SeekerLost(Told, tag="seeker-lost"):
    rule = "seekers"
    says = "{unit} {why}."
    unit: str
    why: str


class Damaged(Told, tag="damaged"):
    rule = "seekers"
    says = "{unit} takes {amount}, and {result}."
    unit: str
    amount: int
    result: str


class Homing(UnitKind):
    """A kind of unit that can carry a warhead to `secret.target`."""

    def warhead(self, kit: Kit, unit: Unit, target: Unit) -> int:
        raise NotImplementedError

    def guided(self, kit: Kit, unit: Unit) -> bool:
        """Whether it needs a control channel."""
        return True

    def spent(self, kit: Kit, world: World, unit: Unit) -> bool:
        return False

    def own_eccm(self, kit: Kit) -> int:
        return 0

    def spread(self, kit: Kit, unit: Unit) -> str:
        return ""

    def go_inert(self, table: Battle, unit: Unit, why: str) -> None:
        note(table, SeekerLost(unit.id, why))
        remove(table, unit, "inert")

    def steer(self, table: Battle, unit: Unit) -> str | None:
        kit, world = table.kit, table.world
        target = quarry(world, unit)
        if target is None:
            return "ahead"
        if target.at == unit.at:
            return ""

        def cost(move: str) -> tuple[int, int]:
            after = advance(pose_of(unit), move)
            return distance(after.at, target.at), off_bow(after.at, after.facing, target.at)

        move = min(steps_from(pose_of(unit), mode_of(kit, unit)), key=cost)
        may_het = (
            kit.of(unit).role == "seeker"
            and world.clock >= unit.marks.get("het", NEVER) + kit.values["seekers.het_gap"]
        )
        losing = cost(move)[0] >= distance(unit.at, target.at) and not in_front(bearing_of(unit, target))
        if may_het and losing and unit.marks.get("hexes"):
            unit.facing, unit.straight, unit.marks["het"] = heading_toward(unit, target), 0, world.clock
            return "ahead"
        return move

    def guess(self, kit: Kit, world: World, unit: Unit, rng: random.Random) -> None:
        targets = [other for other in targets_for(kit, world, unit) if kit.of(other).role != "seeker"]
        unit.secret.target = min(targets, key=lambda other: distance(unit.at, other.at)).id if targets else "nothing"


class Drone(Homing):
    name = "drone"
    role = "seeker"
    rank = 40

    def subject_to(self, effect: str) -> bool:
        return effect not in ("boarding", "plotting")

    def small_target(self, design: Design) -> str:
        return "drone"

    def guided(self, kit: Kit, unit: Unit) -> bool:
        return not kit.drones[unit.secret.payload]["self_guiding"]

    def spent(self, kit: Kit, world: World, unit: Unit) -> bool:
        return bool(world.clock >= unit.marks["launched"] + IMPULSES * kit.drones[unit.secret.payload]["turns"])

    def warhead(self, kit: Kit, unit: Unit, target: Unit) -> int:
        drone, size = kit.drones[unit.secret.payload], kit.of(target).design.size_class
        if drone["dogfight"] and size <= 5:
            return int(kit.values["drone.dogfight_against_gunboats" if size == 5 else "drone.dogfight_against_ships"])
        return int(drone["warhead"])

    def toughness(self, kit: Kit, unit: Unit) -> int:
        return int(kit.drones[unit.secret.payload]["kill"]) - unit.damage

    def strike(self, table: Battle, unit: Unit, volley: Volley) -> Sequence[Step]:
        unit.damage += sum(volley.points)
        unit.fate = "destroyed" if self.toughness(table.kit, unit) <= 0 else ""
        note(table, Damaged(unit.id, sum(volley.points), "is destroyed" if unit.fate else "flies on"))
        return ()

    def guess(self, kit: Kit, world: World, unit: Unit, rng: random.Random) -> None:
        super().guess(kit, world, unit, rng)
        unit.secret.payload = rng.choice([n for n, drone in kit.drones.items() if drone["kill"] > unit.damage] or ["I"])

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[Note]:
        yield "Damage", str(unit.damage)
        if own:
            yield from (("Type", unit.secret.payload), ("Target", unit.secret.target), ("Guided by", unit.parent))


class Plasma(Homing):
    name = "plasma"
    role = "seeker"
    rank = 40

    def subject_to(self, effect: str) -> bool:
        return effect in ("fire", "phaser")

    def guided(self, kit: Kit, unit: Unit) -> bool:
        return False

    def own_eccm(self, kit: Kit) -> int:
        return int(kit.values["plasma.eccm"])

    def spread(self, kit: Kit, unit: Unit) -> str:
        return "even" if "enveloping" in kit.of(unit).design.tags else ""

    def strength(self, kit: Kit, unit: Unit) -> int:
        table = kit.values[f"plasma.types.{kit.of(unit).design.tags[0]}.warhead"]
        full: int = banded(kit.values["plasma.bands"], table, unit.marks.get("hexes", 0), 0)
        return max(
            0, full * (2 if self.spread(kit, unit) else 1) - unit.damage // int(kit.values["plasma.phaser_points"])
        )

    def spent(self, kit: Kit, world: World, unit: Unit) -> bool:
        return not self.strength(kit, unit)

    def warhead(self, kit: Kit, unit: Unit, target: Unit) -> int:
        return 0 if unit.secret.payload == "decoy" else self.strength(kit, unit)

    def toughness(self, kit: Kit, unit: Unit) -> int:
        return self.strength(kit, unit) * int(kit.values["plasma.phaser_points"])

    def strike(self, table: Battle, unit: Unit, volley: Volley) -> Sequence[Step]:
        if amount := sum(hit.amount for hit in volley.hits if hit.phaser):
            unit.damage += amount
            strength = self.strength(table.kit, unit)
            unit.fate = "" if strength else "destroyed"
            note(table, Damaged(unit.id, amount, f"is down to a warhead of {strength}" if strength else "is put out"))
        return ()

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[Note]:
        yield "Warhead", f"{self.strength(kit, unit)}, after {unit.marks.get('hexes', 0)} hexes"
        if own:
            yield "Target", unit.secret.target + " (a decoy)" * bool(unit.secret.payload)


def send(table: Battle, unit: Unit, design: str, target: Unit, speed: int) -> Unit:
    """Launch a seeker, pointed at its target."""
    seeker = launch(table, unit, design, heading_toward(unit, target), speed)
    seeker.secret.target = target.id
    unit.marks["attacked"] = table.world.clock
    announce(table, unit.seat, Launched(unit.id, seeker.id, speed))
    return seeker


def weasel_of(world: World, ship: Unit) -> Unit | None:
    if "weasel" not in ship.borrowed:
        return None
    return next((unit for unit in world.units.values() if unit.parent == ship.id and "weasel" in unit.marks), None)


def quarry(world: World, seeker: Unit) -> Unit | None:
    """Its target, or the wild weasel that is drawing it off."""
    target = world.units.get(seeker.secret.target)
    return target and (weasel_of(world, target) or target)


def in_flight(kit: Kit, world: World) -> list[tuple[Unit, Homing]]:
    return [(u, kind) for u in world.units.values() if u.secret.target and isinstance(kind := kit.of(u).kind, Homing)]


def impact_limits(kit: Kit, cloaked: bool) -> list[int]:
    limits: list[int] = kit.values["cloak.damage" if cloaked else "sensors.impact"]
    return limits


def strike_home(table: Battle) -> None:
    kit, world = table.kit, table.world
    for unit, kind in in_flight(kit, world):
        target = quarry(world, unit) if unit.id in world.units else None
        if target is None or target.at != unit.at or "held" in unit.bars or kind.spent(kit, world, unit):
            continue
        if target.moved_at != world.clock and not moves_on(unit.speed, world.impulse):
            continue
        guide = world.units.get(unit.parent)
        eccm = kind.own_eccm(kit) + (kit.sensors.eccm(kit, guide) if guide else 0)
        shift = max(0, kit.sensors.shift(kit.sensors.ecm(kit, target) - eccm))
        cloaked = kit.sensors.aim(kit, world, unit, target).cloaked
        warhead = kind.warhead(kit, unit, target)
        roll = table.roll() if warhead and (shift or cloaked) else 0
        amount = scaled(warhead, roll + shift, impact_limits(kit, cloaked)) if roll else warhead
        note(table, Impact(unit.id, target.id, warhead, amount, roll, shift))
        hit = hit_from(kit, world, unit, target, amount, kind.name)
        if spread := kind.spread(kit, unit):
            hit.spread, hit.wave = spread, 0
        world.hits.append(hit)
        remove(table, unit, "spent")
