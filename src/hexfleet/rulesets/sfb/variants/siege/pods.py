"""PODs in flight: their groups, their standing orders, their leash and their self-destruction."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hexfleet.authoring import Hex, Step, distance, join
from hexfleet.rulesets.sfb.model.kit import Battle, Gun, Kit
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import Aim, DesignFault, Effect, SheetNote
from hexfleet.rulesets.sfb.model.state import HEADINGS, NEVER, Hit, Load, Mount, Secret, Shot, Unit, Volley, World
from hexfleet.rulesets.sfb.play.geometry import bearing_of, heading_toward, hit_from
from hexfleet.rulesets.sfb.play.kinds.craft import CraftDamaged, Fighter
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce, emit_public
from hexfleet.rulesets.sfb.play.movement.pilot import autopilot
from hexfleet.rulesets.sfb.play.systems.guidance import Guidance
from hexfleet.rulesets.sfb.play.units import remove, restricted, with_role
from hexfleet.rulesets.sfb.play.weapons.fire import objection
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec
from hexfleet.rulesets.sfb.variants.siege.cradles import PodWeapon

DESIGN = "POD"
# Each order's words, how it steers, and the range at which it fires unasked.
ORDERS = {
    "attack": ("Attack at range 3", "pursue", 3),
    "point-blank": ("Attack at range 1", "pursue", 1),
    "harry": ("Attack at range 8", "pursue", 8),
    "follow": ("Follow, hold fire", "pursue", -1),
    "evade": ("Evade, hold fire", "evade", -1),
}
# A POD that steers itself turns for home this many hexes short of the end of its leash.
SLACK = 4
# A POD's marks: its group, in secret the range at which it fires, and on its mount the shots that are left.
GROUP = Key("group")
FIRE_AT = Key("fire-at")
SHOTS = Key("shots")
CUT_OFF = "contact with the mothership is lost"


class PodsScuttled(NarratedEvent, tag="pods-scuttled"):
    rule = "pods-destruction"
    pods: list[str]
    why: str
    hexes: list[Hex]
    strength: int

    def words(self) -> str:
        who = f"{self.pods[0]} destroys itself" if len(self.pods) == 1 else f"{len(self.pods)} PODs destroy themselves"
        named = f" ({join(self.pods)})" * (1 < len(self.pods) <= 6)
        return f"{who}{named}, with strength {self.strength}: {self.why}."


def group_name(number: int) -> str:
    """A, B and on to Z, and then A2."""
    rounds, letter = divmod(number - 1, 26)
    return chr(ord("A") + letter) + str(rounds + 1) * bool(rounds)


def groups_of(world: World, mothership: Unit) -> dict[int, list[Unit]]:
    groups: dict[int, list[Unit]] = {}
    for unit in world.units.values():
        if unit.parent == mothership.id and unit.design == DESIGN:
            groups.setdefault(unit.marks[GROUP], []).append(unit)
    return groups


def give_order(pod: Unit, order: str, target: str) -> None:
    secret = pod.secret
    _, secret.pilot, secret.marks[FIRE_AT] = ORDERS[order]
    secret.mark, secret.course = target, []


def shots_left(pod: Unit) -> int:
    return pod.mounts[0].marks[SHOTS]


def scuttle(table: Battle, pods: Sequence[Unit], why: str, ordered_by: str = "") -> None:
    kit, world = table.kit, table.world
    if not pods:
        return
    strength = kit.values["pods.explosion"]
    hexes = list(dict.fromkeys(pod.at for pod in pods))
    announce(table, ordered_by, PodsScuttled([pod.id for pod in pods], why, hexes, strength))
    for pod in pods:
        remove(table, pod, "destroyed")
    near = [unit for unit in world.units.values() if unit.at in hexes and not unit.fate]
    for pod in pods:
        hits = (hit_from(kit, world, pod, other, strength, "explosion") for other in near if other.at == pod.at)
        world.hits += [replace(hit, seat="") for hit in hits]


def check_leashes(table: Battle) -> None:
    kit, world = table.kit, table.world
    leash, lost = kit.values["pods.leash"], []
    for pod in world.units.values():
        if pod.design == DESIGN and not pod.fate:
            mother = world.units.get(pod.parent)
            if mother is None or mother.seat != pod.seat or distance(pod.at, mother.at) > leash:
                lost.append(pod)
    scuttle(table, lost, CUT_OFF)


def _quarry(kit: Kit, world: World, pod: Unit) -> Unit | None:
    """A POD in pursuit takes the nearest enemy ship when its quarry is gone."""
    secret = pod.secret
    if secret.pilot == "pursue" and secret.mark not in world.units:
        ships = [other for other in with_role(kit, world, "ship") if other.seat != pod.seat]
        secret.mark = min(ships, key=lambda ship: distance(pod.at, ship.at)).id if ships else pod.parent
    return world.units.get(secret.mark)


def fire_at_will(table: Battle) -> None:
    """A POD fires on its quarry. One that follows a friend fires on the nearest enemy."""
    kit, world = table.kit, table.world
    ordered = {shot.unit for bridge in world.bridges.values() for shot in bridge.fire}
    enemies: dict[str, list[Unit]] = {}
    for pod in world.units.values():
        if pod.design != DESIGN or pod.mounts[0].shots or not shots_left(pod) or pod.id in ordered:
            continue
        reach, mark = pod.secret.marks.get(FIRE_AT, -1), _quarry(kit, world, pod)
        if mark is None or reach < 0:
            continue
        targets = [mark]
        if mark.seat == pod.seat:
            if pod.seat not in enemies:
                enemies[pod.seat] = [other for other in world.units.values() if other.seat != pod.seat]
            targets = sorted(enemies[pod.seat], key=lambda other: distance(pod.at, other.at))
        for target in targets:
            if distance(pod.at, target.at) > reach:
                break
            if not objection(kit, world, pod, shot := Shot(pod.id, 0, target.id)):
                world.bridges[pod.seat].fire.append(shot)
                break


class PodPhaser(PodWeapon):
    rule = "pods"

    def unready(self, world: World, mount: Mount) -> str:
        return super().unready(world, mount) if mount.marks.get(SHOTS) else "has no charge left"

    def land(self, table: Battle, unit: Unit, gun: Gun, load: Load, mode: str, aim: Aim, hit: Hit) -> None:
        super().land(table, unit, gun, load, mode, aim, hit)
        unit.mounts[gun.index].marks[SHOTS] -= 1

    def samples(self) -> dict[str, tuple[Load, str]]:
        return {}


class Pod(Fighter):
    name = "pod"
    designed = False
    systems = ("weapons",)
    # It has no form of its own: its mothership sets its speed.
    phase = "never"

    def faults(self, kit: Kit, design: Design) -> Iterable[DesignFault]:
        yield "A POD is not designed in a ship file. A mothership has pods = N under [systems].", "kind"

    def subject_to(self, effect: Effect) -> bool:
        return effect != "landing" and super().subject_to(effect)

    def small_target(self, design: Design) -> str:
        return "fighter"

    def steer(self, table: Battle, unit: Unit) -> str | None:
        kit, world, secret = table.kit, table.world, unit.secret
        if secret.course:
            return None
        mother = world.units.get(unit.parent)
        if mother and distance(unit.at, mother.at) >= kit.values["pods.leash"] - SLACK and secret.mark:
            return autopilot(kit, world, replace(unit, secret=Secret(pilot="pursue", mark=mother.id)))
        if secret.pilot != "pursue":
            return None
        mark = _quarry(kit, world, unit)
        if mark and mark.at != unit.at and 120 <= bearing_of(unit, mark) <= 240 and self._may_het(kit, world, unit):
            secret.course = [f"het-{HEADINGS[heading_toward(unit, mark)]}"]
        return None

    def make_het(self, table: Battle, unit: Unit) -> None:
        """A POD's high energy turn is free and safe. It has no event, since a swarm's turns would fill the log."""

    def _may_het(self, kit: Kit, world: World, unit: Unit) -> bool:
        rested = world.impulse > 1 and world.clock >= unit.marks.get("het", NEVER) + kit.values["het.gap"]
        return rested and not restricted(unit, "het", world.clock) and not self.het_refusal(kit, unit, world.clock, ())

    def strike(self, table: Battle, unit: Unit, volley: Volley) -> Sequence[Step]:
        unit.damage += sum(volley.points)
        left = self.toughness(table.kit, unit)
        unit.fate = "" if left > 0 else "destroyed"
        emit_public(
            table, CraftDamaged(unit.id, sum(volley.points), "is destroyed" if unit.fate else f"has {left} left")
        )
        return ()

    def guess(self, kit: Kit, world: World, unit: Unit, rng: random.Random) -> None:
        unit.secret = Secret(loads=[Load("standard", ready=True)])
        ships = [other for other in with_role(kit, world, "ship") if other.seat != unit.seat]
        if ships:
            give_order(unit, "attack", min(ships, key=lambda ship: distance(unit.at, ship.at)).id)

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        yield from super().notes(kit, world, unit, own)
        yield "Group", f"{group_name(unit.marks[GROUP])} of {unit.parent}"
        yield "Shots left", str(shots_left(unit))
        if mother := world.units.get(unit.parent):
            yield "Leash", f"{distance(unit.at, mother.at)} of {kit.values['pods.leash']} hexes"


def pod_design(kit: Kit) -> Design:
    return Design(
        name=DESIGN,
        kind="pod",
        size_class=6,
        turn_category="Shuttle",
        speed=kit.values["pods.top_speed"],
        toughness=kit.values["pods.toughness"],
        weapons=[WeaponSpec("POD phaser", arc="FH")],
    )


class PodGuidance(Guidance):
    """Each group of PODs, whole or not, takes a channel."""

    def in_use(self, kit: Kit, world: World, unit: Unit) -> int:
        groups = len(groups_of(world, unit)) if "pods" in kit.of(unit).systems else 0
        return super().in_use(kit, world, unit) + groups


def commonest_order(pods: Sequence[Unit]) -> tuple[str, str]:
    """The order and the target that most of a group have."""
    (pilot, reach, mark), _ = Counter(
        (pod.secret.pilot, pod.secret.marks.get(FIRE_AT), pod.secret.mark) for pod in pods
    ).most_common(1)[0]
    return next((name for name, order in ORDERS.items() if order[1:] == (pilot, reach)), ""), mark
