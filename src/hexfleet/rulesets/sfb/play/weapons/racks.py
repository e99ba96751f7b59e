"""Drone racks, a fighter's rails, and anti-drones."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from hexfleet.authoring import Rules, unknown
from hexfleet.rulesets.sfb.model.kit import Battle, Gun, Kit, Weapon
from hexfleet.rulesets.sfb.model.part_data import Aim, DesignFault, Offer
from hexfleet.rulesets.sfb.model.state import IMPULSES, Act, Load, Mount, Unit, World
from hexfleet.rulesets.sfb.play.geometry import bearing_of, in_front
from hexfleet.rulesets.sfb.play.kinds.seekers import launch_seeker
from hexfleet.rulesets.sfb.play.systems.guidance import can_guide, free_channels
from hexfleet.rulesets.sfb.play.units import restricted, targets_for
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec

ROUND = "ADD"
ROUND_SPACES = 0.5


def _without(ammo: tuple[str, ...], item: str) -> tuple[str, ...]:
    place = ammo.index(item)
    return ammo[:place] + ammo[place + 1 :]


class AntiDrone(Weapon):
    name = "anti-drone"
    rule = "anti-drones"
    hit_as = "drone"
    shots = IMPULSES
    gap = 1
    guards = "light"

    def __init__(self, rules: Rules) -> None:
        self.table = rules.table("anti-drone")
        self.repair = self.table["repair"]
        self.kill: int = max(drone["kill"] for drone in rules.table("drone.types").values())

    def _is_late(self, design: Design) -> bool:
        return bool(design.year >= self.table["late_year"])

    def repair_cost(self, design: Design, spec: WeaponSpec) -> int:
        return int(self.table["late_repair"]) if self._is_late(design) else self.repair

    def initial(self, design: Design, spec: WeaponSpec, status: int) -> Load:
        rounds = (ROUND,) * self.table["late_rounds" if self._is_late(design) else "rounds"]
        return Load(ammo=rounds, spare=rounds * self.table["spare_loads"], room=len(rounds))

    def end_turn(self, mount: Mount, load: Load) -> Load:
        count = 0 if mount.shots or mount.lost is not None else min(self.table["reload"], load.room - len(load.ammo))
        return replace(load, ammo=load.ammo + load.spare[:count], spare=load.spare[count:]) if count > 0 else load

    def describe(self, load: Load) -> str:
        counts = Counter(load.ammo).items()
        return ", ".join(f"{n} × {item if item == ROUND else f'type {item}'}" for item, n in counts) or "empty"

    def modes(self, load: Load) -> tuple[str, ...]:
        return ("standard",) if ROUND in load.ammo else ()

    def rolls_damage(self, aim: Aim) -> bool:
        return aim.kind != "drone"

    def refusal(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        if aim.size_class < 6:
            return "cannot harm a ship"
        if not aim.locked:
            return "needs a lock-on"
        hits = self.table["hit"]
        return "" if aim.range < len(hits) and hits[aim.range] else f"works only from range 1 to {len(hits) - 1}"

    def damage(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim, roll: int) -> int:
        return self.kill if roll + aim.scanner + aim.erratic <= self.table["hit"][aim.range] else 0

    def spent(self, load: Load) -> Load:
        return replace(load, ammo=_without(load.ammo, ROUND))

    def samples(self) -> dict[str, tuple[Load, str]]:
        return {self.name: (Load(ammo=(ROUND,)), "standard")}

    def chart(self) -> Sequence[Sequence[object]]:
        hits = self.table["hit"]
        return [["Range", *range(len(hits))], ["Hits on", *(f"1–{n}" if n else "–" for n in hits)]]


class Rack(AntiDrone):
    """Launches drones. A rack whose `mixes` is set can also hold anti-drone rounds, and fire them.

    One whose `ahead` is set needs its target in the forward arc, as a fighter's rails do (J4.21)."""

    rule = "drones"
    seeker = "drone"

    def __init__(
        self,
        kit: Kit,
        name: str,
        figures: Mapping[str, Any],
        mixes: bool = False,
        reloads: bool = True,
        ahead: bool = False,
    ) -> None:
        super().__init__(kit.rules)
        self.name, self.mixes, self.ahead, self.drones = name, mixes, ahead, kit.drones
        self.spaces, self.launches, self.launch_gap = figures["spaces"], figures["shots"], figures["gap"]
        self.usual: str = figures["drone"]
        self.repair = kit.values["rack.repair"]
        self.reload: int = kit.values["rack.reload"]
        self.spare_loads: int = kit.values["rack.spare_loads"] if reloads else 0

    def repair_cost(self, design: Design, spec: WeaponSpec) -> int:
        return self.repair

    def _space(self, ammo: Iterable[str]) -> float:
        return sum(ROUND_SPACES if item == ROUND else self.drones[item]["spaces"] for item in ammo)

    def loads(self) -> list[str]:
        if self.usual in self.drones and self.drones[self.usual]["dogfight"]:
            return [name for name in self.drones if self.drones[name]["dogfight"]]
        return [*self.drones, *[ROUND] * self.mixes]

    def faults(self, kit: Kit, design: Design, spec: WeaponSpec) -> Iterable[DesignFault]:
        known = self.loads()
        if wrong := [item for item in spec.load if item not in known]:
            yield unknown(f"load for a {self.name}:", wrong[0], known), wrong[0]
        elif self._space(spec.load) > self.spaces:
            yield f"A {self.name} holds {self.spaces} spaces, and this load takes {self._space(spec.load):g}.", "load"

    def initial(self, design: Design, spec: WeaponSpec, status: int) -> Load:
        ammo = tuple(spec.load) or (self.usual,) * int(self.spaces / max(self._space([self.usual]), 0.5))
        return Load(ammo=ammo, spare=ammo * self.spare_loads)

    def samples(self) -> dict[str, tuple[Load, str]]:
        return {}

    def chart(self) -> Sequence[Sequence[object]]:
        return []

    def launch_targets(self, kit: Kit, world: World, unit: Unit) -> list[str]:
        return [
            other.id
            for other in targets_for(kit, world, unit, "drone")
            if (not self.ahead or in_front(bearing_of(unit, other))) and can_guide(kit, world, unit, other)
        ]

    def offers(self, kit: Kit, world: World, unit: Unit, gun: Gun) -> Iterable[Offer]:
        mount = unit.mounts[gun.index]
        launched = mount.marks.get("launches", 0) if mount.marks.get("turn") == world.turn else 0
        if mount.lost is not None or launched >= self.launches or world.clock < mount.marks.get("next", 0):
            return
        if restricted(unit, "seekers", world.clock):
            return
        guided = free_channels(kit, world, unit) > 0
        types = {
            item: f"Type {item}: speed {drone_speed(kit, unit, item)}, warhead {drone['warhead']}"
            for item in unit.secret.loads[gun.index].ammo
            if (drone := self.drones.get(item)) and (guided or drone["self_guiding"])
        }
        if types and (targets := self.launch_targets(kit, world, unit)):
            yield Offer(f"drone:{gun.index}", f"Launch a drone from {gun.label}", "drones", 40, types, targets)

    def perform(self, table: Battle, unit: Unit, gun: Gun, act: Act) -> None:
        world, loads, marks = table.world, unit.secret.loads, unit.mounts[gun.index].marks
        loads[gun.index] = replace(loads[gun.index], ammo=_without(loads[gun.index].ammo, act.option))
        marks["launches"] = marks["launches"] + 1 if marks.get("turn") == world.turn else 1
        marks["turn"], marks["next"], marks["used"] = world.turn, world.clock + self.launch_gap, 1
        drone = launch_seeker(table, unit, "Drone", world.units[act.target], drone_speed(table.kit, unit, act.option))
        drone.secret.payload = act.option

    def end_turn(self, mount: Mount, load: Load) -> Load:
        if mount.marks.pop("used", 0) or mount.shots or mount.lost is not None:
            return load
        room = min(self.reload, self.spaces - self._space(load.ammo))
        for item in load.spare:
            if self._space([item]) <= room:
                room -= self._space([item])
                load = replace(load, ammo=(*load.ammo, item), spare=_without(load.spare, item))
        return load


def drone_speed(kit: Kit, unit: Unit, drone: str) -> int:
    speed: int = max(kit.drones[drone]["speed"], kit.values.get(f"drone.{kit.of(unit).design.drone_speed}_speed", 0))
    # A scenario in which speed is bought marks the ship.
    return max(speed, unit.marks.get("drone-speed", 0))
