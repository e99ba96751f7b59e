"""Seeking weapons: their launch, flight and impact."""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hexfleet.authoring import Blow, Step, distance
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, UnitKind
from hexfleet.rulesets.sfb.model.part_data import DroneType, Effect, SheetNote
from hexfleet.rulesets.sfb.model.range_tables import banded
from hexfleet.rulesets.sfb.model.state import IMPULSES, NEVER, Hit, Unit, Volley, World
from hexfleet.rulesets.sfb.play.geometry import bearing_of, heading_toward, hit_from, in_front, side_facing
from hexfleet.rulesets.sfb.play.log import LaunchEvent, NarratedEvent, announce, emit_public
from hexfleet.rulesets.sfb.play.movement.course import advance, mode_of, pose_of, steps_from
from hexfleet.rulesets.sfb.play.movement.pilot import off_bow
from hexfleet.rulesets.sfb.play.systems.sensors import is_cloaked, scaled, through_cloak
from hexfleet.rulesets.sfb.play.units import is_frozen, launch, remove, targets_for
from hexfleet.rulesets.sfb.ships.design import Design


class Launched(LaunchEvent, tag="launched"):
    rule = "seekers"
    says = "{unit} launches {launched}, at speed {speed}."
    speed: int


class Impact(NarratedEvent, tag="impact"):
    rule = "seekers"
    unit: str
    target: str
    warhead: int
    amount: int
    roll: int = 0
    shift: int = 0
    cloaked: bool = False

    def words(self) -> str:
        if not self.warhead:
            return f"{self.unit} reaches {self.target}, and is only a decoy."
        why = "through its cloak" if self.cloaked else f"at shift {self.shift:+}"
        cut = f", of a warhead of {self.warhead}, {why}" if self.roll and self.amount != self.warhead else ""
        cut = cut or f", its whole warhead, {why}" * bool(self.roll)
        return f"{self.unit} strikes {self.target} for {self.amount}{cut}."

    def blows(self) -> Iterable[Blow]:
        return [Blow(self.unit, self.target, self.amount)]


class SeekerLost(NarratedEvent, tag="seeker-lost"):
    rule = "seekers"
    log_as = "routine"
    says = "{unit} {why}."
    unit: str
    why: str


class Damaged(NarratedEvent, tag="damaged"):
    rule = "seekers"
    says = "{unit} takes {amount} damage, and {result}."
    unit: str
    amount: int
    result: str


def seeker_section(kit: Kit, event: Launched | Impact | Damaged) -> str:
    """The manual's section on the weapon that an event is about. A seeker is named for its design, with a number."""
    name = event.launched if isinstance(event, Launched) else event.unit
    return kit.seeker_sections.get(name.rpartition(" ")[0], "")


class Homing(UnitKind):
    """A kind of unit that can carry a warhead to `secret.target`."""

    def subject_to(self, effect: Effect) -> bool:
        return effect not in ("boarding", "plotting")

    def warhead(self, kit: Kit, unit: Unit, target: Unit) -> int:
        raise NotImplementedError

    def guided(self, kit: Kit, unit: Unit) -> bool:
        """Whether it needs a control channel."""
        return True

    def spent(self, kit: Kit, world: World, unit: Unit) -> bool:
        return False

    def own_eccm(self, kit: Kit, unit: Unit) -> int:
        return 0

    def feedback(self, kit: Kit, unit: Unit) -> int:
        """What its launcher takes if it strikes without leaving the launcher's hex."""
        return 0

    def spread(self, kit: Kit, unit: Unit) -> str:
        return ""

    def deliver(self, kit: Kit, unit: Unit, hit: Hit) -> Hit:
        """Make a hit on the facing side into the one that it scores."""
        if spread := self.spread(kit, unit):
            hit.spread, hit.wave = spread, 0
        return hit

    def go_inert(self, table: Battle, unit: Unit, why: str) -> None:
        emit_public(table, SeekerLost(unit.id, why))
        remove(table, unit, "inert")

    def steer(self, table: Battle, unit: Unit) -> str | None:
        kit, world = table.kit, table.world
        target = quarry(world, unit)
        if target is None:
            return "ahead"
        if target.at == unit.at:
            return ""

        def cost(move: str) -> tuple[int, bool, float, int]:
            after = advance(pose_of(unit), move)
            angle = off_bow(after.at, after.facing, target.at)
            return distance(after.at, target.at), angle > 60, kit.terrain.danger(after.at, unit.speed), angle

        move = min(steps_from(pose_of(unit), mode_of(kit, unit)), key=cost)
        may_het = (
            kit.of(unit).role == "seeker"
            and world.clock >= unit.marks.get("het", NEVER) + kit.values["seekers.het_gap"]
        )
        losing = cost(move)[0] >= distance(unit.at, target.at) and not in_front(bearing_of(unit, target))
        if may_het and losing:
            unit.facing, unit.straight, unit.marks["het"] = heading_toward(unit, target), 0, world.clock
            return "ahead"
        return move

    def guess(self, kit: Kit, world: World, unit: Unit, rng: random.Random) -> None:
        targets = [other for other in targets_for(kit, world, unit) if kit.of(other).role != "seeker"]
        unit.secret.target = min(targets, key=lambda other: distance(unit.at, other.at)).id if targets else "nothing"


def drone_eccm(values: Mapping[str, Any], drone: DroneType) -> int:
    """Terminal guidance has some of its own (D6.393). A dogfight drone homes by other means."""
    return int(values["drone.guidance_eccm"]) if drone["self_guiding"] and not drone["dogfight"] else 0


class Drone(Homing):
    name = "drone"
    role = "seeker"
    rank = 40
    hides_toughness = True

    def small_target(self, design: Design) -> str:
        return "drone"

    def guided(self, kit: Kit, unit: Unit) -> bool:
        return not kit.drones[unit.secret.payload]["self_guiding"]

    def spent(self, kit: Kit, world: World, unit: Unit) -> bool:
        drone = kit.drones[unit.secret.payload]
        flown = "range" in drone and unit.marks.get("hexes", 0) >= drone["range"]
        return flown or world.clock >= unit.marks["launched"] + IMPULSES * drone["turns"]

    def own_eccm(self, kit: Kit, unit: Unit) -> int:
        return drone_eccm(kit.values, kit.drones[unit.secret.payload])

    def warhead(self, kit: Kit, unit: Unit, target: Unit) -> int:
        drone, size = kit.drones[unit.secret.payload], kit.of(target).design.size_class
        if drone["dogfight"] and size <= 5:
            return int(kit.values["drone.dogfight_against_gunboats" if size == 5 else "drone.dogfight_against_ships"])
        return drone["warhead"]

    def toughness(self, kit: Kit, unit: Unit) -> int:
        return kit.drones[unit.secret.payload]["kill"] - unit.damage

    def strike(self, table: Battle, unit: Unit, volley: Volley) -> Sequence[Step]:
        unit.damage += sum(volley.points)
        unit.fate = "destroyed" if self.toughness(table.kit, unit) <= 0 else ""
        emit_public(table, Damaged(unit.id, sum(volley.points), "is destroyed" if unit.fate else "flies on"))
        return ()

    def guess(self, kit: Kit, world: World, unit: Unit, rng: random.Random) -> None:
        super().guess(kit, world, unit, rng)
        unit.secret.payload = rng.choice([n for n, drone in kit.drones.items() if drone["kill"] > unit.damage] or ["I"])

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        yield "Damage", str(unit.damage)
        if own:
            yield from (("Type", unit.secret.payload), ("Target", unit.secret.target), ("Guided by", unit.parent))


class Plasma(Homing):
    name = "plasma"
    role = "seeker"
    rank = 40

    def subject_to(self, effect: Effect) -> bool:
        return effect in ("fire", "phaser", "terrain")

    def guided(self, kit: Kit, unit: Unit) -> bool:
        return False

    def own_eccm(self, kit: Kit, unit: Unit) -> int:
        return int(kit.values["plasma.eccm"])

    def feedback(self, kit: Kit, unit: Unit) -> int:
        plain = self.strength(kit, unit) // (2 if self.spread(kit, unit) else 1)
        return plain * int(kit.values["plasma.feedback_percent"]) // 100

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
            emit_public(
                table, Damaged(unit.id, amount, f"is down to a warhead of {strength}" if strength else "is put out")
            )
        return ()

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        yield "Warhead", f"{self.strength(kit, unit)}, after {unit.marks.get('hexes', 0)} hexes"
        if own:
            yield "Target", unit.secret.target + " (a decoy)" * bool(unit.secret.payload)


def launch_seeker(table: Battle, unit: Unit, design: str, target: Unit, speed: int, facing: int | None = None) -> Unit:
    """Launch a seeker, pointed at its target unless its tube gives it a `facing`."""
    seeker = launch(table, unit, design, heading_toward(unit, target) if facing is None else facing, speed)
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


def impact(kit: Kit, warhead: int, roll: int, shift: int, cloaked: bool) -> int:
    """What a warhead does on a roll (D6.36, G13.35)."""
    return through_cloak(kit, warhead, roll) if cloaked else scaled(warhead, roll + shift, kit.values["sensors.impact"])


def resolve_impacts(table: Battle) -> None:
    kit, world = table.kit, table.world
    for unit, kind in in_flight(kit, world):
        target = quarry(world, unit) if unit.id in world.units else None
        # A drone can still strike on its last move, but plasma that has faded to nothing cannot.
        if target is None or target.at != unit.at or "held" in unit.bars or kind.toughness(kit, unit) <= 0:
            continue
        if is_frozen(unit):
            continue
        parent = world.units.get(unit.parent)
        guide = unit if parent is None or "released" in unit.secret.marks else parent
        net = kit.sensors.net_ecm(kit, world, guide, target) - kind.own_eccm(kit, unit)
        cloaked = is_cloaked(kit, target)
        shift, warhead = 0 if cloaked else kit.sensors.shift(net), kind.warhead(kit, unit, target)
        roll = table.roll() if warhead and (shift or cloaked) else 0
        amount = impact(kit, warhead, roll, shift, cloaked) if roll else warhead
        emit_public(table, Impact(unit.id, target.id, warhead, amount, roll, shift, cloaked))
        world.hits.append(kind.deliver(kit, unit, hit_from(kit, world, unit, target, amount, kind.name)))
        point_blank = amount and parent and parent.at == unit.at and not unit.marks.get("hexes")
        if parent and point_blank and (feedback := kind.feedback(kit, unit)):
            world.hits.append(Hit(parent.id, feedback, "feedback", side=side_facing(kit, world, parent, target)))
        remove(table, unit, "spent")
