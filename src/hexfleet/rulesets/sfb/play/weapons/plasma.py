"""Plasma torpedo launchers."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from hexfleet.authoring import Rules, distance
from hexfleet.rulesets.sfb.model.kit import Battle, Gun, Kit
from hexfleet.rulesets.sfb.model.part_data import Aim, Arming, Offer
from hexfleet.rulesets.sfb.model.range_tables import banded, out_of_reach
from hexfleet.rulesets.sfb.model.state import Act, Hit, Load, Mount, Unit, World, energy, points
from hexfleet.rulesets.sfb.play.geometry import bearing_of
from hexfleet.rulesets.sfb.play.kinds.seekers import launch_seeker
from hexfleet.rulesets.sfb.play.systems.guidance import can_guide
from hexfleet.rulesets.sfb.play.units import restricted, targets_for
from hexfleet.rulesets.sfb.play.weapons.armament import draw_reserve
from hexfleet.rulesets.sfb.play.weapons.heavy import HeavyWeapon, feed_back
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec

# The modes of a load, beside "standard", "enveloping" and "shotgun". A lesser torpedo is SMALLER and then its type.
SMALLER = "type-"
ROLLING = "rolling delay"
# Finished or raised by reserve power, and so not to be held.
HURRIED = "hurried"


class PlasmaLauncher(HeavyWeapon):
    rule = "plasma"
    seeker = "plasma"

    def __init__(self, rules: Rules, size: str) -> None:
        super().__init__(rules, f"plasma-{size}", "plasma")
        self.size = size
        self.types: dict[str, dict[str, Any]] = self.table["types"]
        self.figures = self.types[size]
        self.repair = self.figures["repair"]
        self.arming = self._arming(size)
        # The lesser types that it can be loaded with (FP1.13), the cheapest first.
        self.smaller = [
            name
            for name in "FGS"
            if len(self._arming(name)) == len(self.arming) and sum(self._arming(name)) < sum(self.arming)
        ]

    def _arming(self, size: str) -> list[int]:
        return [energy(cost) for cost in self.types[size]["arming"]] or [0]

    def size_of(self, load: Load) -> str:
        return load.mode.removeprefix(SMALLER) if load.mode.startswith(SMALLER) else self.size

    def _warhead(self, load: Load, hexes: int) -> int:
        return int(banded(self.table["bands"], self.types[self.size_of(load)]["warhead"], hexes, 0))

    def initial(self, design: Design, spec: WeaponSpec, status: int) -> Load:
        decoys, turns = ("decoy",) * self.table["decoys"], len(self.arming)
        if self.figures["holds"] and (status == 3 or not self.figures["hold"]):
            return Load("standard", turns, ready=True, spare=decoys)
        return Load("standard", turns - 1, spare=decoys) if status >= 2 else Load(spare=decoys)

    def _holding(self, load: Load) -> Arming:
        size = self.size_of(load)
        # Only a type-F launcher keeps its torpedo for nothing (FP2.41).
        cost = self.table["small_hold"] if size == "F" != self.size else self.types[size]["hold"]
        # `turns` passes the turns of arming once it has been held.
        return Arming("standard", "Hold", energy(cost), replace(load, turns=len(self.arming) + 1))

    def _next_turn(self, load: Load, size: str, key: str) -> Arming:
        turns, last = load.turns + 1, len(self.arming)
        after = Load("standard" if size == self.size else SMALLER + size, turns, ready=turns == last, spare=load.spare)
        label = "Finish arming" if after.ready else f"Arm, turn {turns} of {last}"
        return Arming(key, label + f", as type {size}" * (size != self.size), self._arming(size)[load.turns], after)

    def armings(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        armings = [Arming("off", "Empty", 0, self.spent(load))]
        if load.ready:
            return [*armings, self._holding(load)]
        if (size := self.size_of(load)) != self.size:
            return [*armings, self._next_turn(load, size, "standard")]
        usual = self._next_turn(load, size, "standard")
        if usual.load.ready and load.turns:
            rolling = replace(load, mode=ROLLING)
            armings.append(Arming("rolling", "Rolling delay", self.arming[load.turns - 1], rolling))
        for name in self.smaller:
            # It can be chosen on the turn when its arming first differs (FP1.131).
            costs = self._arming(name)
            if costs[: load.turns] == self.arming[: load.turns] and costs[load.turns] < usual.cost:
                armings.append(self._next_turn(load, name, SMALLER + name))
        armings.append(usual)
        if usual.load.ready and self.figures["shotgun"]:
            for mode in ("enveloping", "shotgun"):
                armings.append(Arming(mode, mode.title(), 2 * usual.cost, replace(usual.load, mode=mode)))
        return armings

    def boosts(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        last, size = len(self.arming), self.size_of(load)
        if load.mode == ROLLING:
            finished = replace(load, mode=HURRIED, turns=last, ready=True)
            return [Arming("finish", "Finish arming", self.arming[-1] - self.arming[-2], finished)]
        if not load.ready or size in (self.size, "F"):
            return []
        # One that was held, and is then raised, must go in this turn (FP1.96, FP1.961).
        raised = []
        for name in (*self.smaller, self.size):
            if (cost := self._arming(name)[-1] - self._arming(size)[-1]) > 0:
                mode = "standard" if name == self.size else SMALLER + name
                if load.turns <= last or name == self.size:
                    after = replace(load, mode=HURRIED if load.turns > last else mode)
                    raised.append(Arming(SMALLER + name, f"Raise to type {name}", cost, after))
        return raised

    def describe(self, load: Load) -> str:
        if load.mode == HURRIED:
            return "ready, for this turn only"
        return load.mode if load.mode == ROLLING else super().describe(load)

    def spent(self, load: Load) -> Load:
        return Load(spare=load.spare)

    def end_turn(self, mount: Mount, load: Load) -> Load:
        plain = load.mode == "standard" or load.mode.startswith(SMALLER)
        return self.spent(load) if load.ready and not (plain and self.types[self.size_of(load)]["holds"]) else load

    def modes(self, load: Load) -> tuple[str, ...]:
        return ("bolt",) if load.ready else ()

    def refusal(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        if not self._warhead(load, aim.range) // 2:
            return "has no strength left at that range"
        return out_of_reach(aim, max(self.table["bolt_bands"], default=0))

    def damage(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim, roll: int) -> int:
        if roll + aim.shift > banded(self.table["bolt_bands"], self.table["bolt_hit"], aim.effective, -9):
            return 0
        return self._warhead(load, aim.range) // 2

    def land(self, table: Battle, unit: Unit, gun: Gun, load: Load, mode: str, aim: Aim, hit: Hit) -> None:
        super().land(table, unit, gun, load, mode, aim, hit)
        if hit.amount and aim.range == 0:
            feed_back(table, unit, hit, self._warhead(load, 0) * self.table["feedback_percent"] // 100)

    def samples(self) -> dict[str, tuple[Load, str]]:
        return {f"{self.name} bolt": (Load("standard", ready=True), "bolt")}

    def _targets(self, kit: Kit, world: World, unit: Unit, gun: Gun) -> list[Unit]:
        others = targets_for(kit, world, unit, "torpedo")
        return [other for other in others if can_guide(kit, world, unit, other) and bearing_of(unit, other) in gun.arc]

    def _from_reserve(self, load: Load) -> tuple[str, int] | None:
        """The type that reserve power can finish for launch at once, and the cost (FP1.222, FP1.93)."""
        if load.mode == ROLLING:
            return self.size, self.arming[-1] - self.arming[-2]
        if load.mode == "standard" and not load.ready and load.turns == len(self.arming) - 1 and "F" in self.smaller:
            return "F", energy(self.table["hurried_cost"])
        return None

    def offers(self, kit: Kit, world: World, unit: Unit, gun: Gun) -> Iterable[Offer]:
        load, lost, marks = unit.secret.loads[gun.index], unit.mounts[gun.index].lost, unit.secret.marks
        if (lost is not None and world.clock > lost + self.table["grace"]) or restricted(unit, "seekers", world.clock):
            return
        # A shotgun shares its impulse with no other launcher (FP7.23).
        if marks.get("plasma" if load.mode == "shotgun" else "shotgun") == world.clock:
            return
        options = {"torpedo": f"{load.mode.title()} torpedo"} if load.ready else {}
        if load.spare and lost is None:
            options["decoy"] = "Decoy"
        if lost is None and (hurried := self._from_reserve(load)) and hurried[1] <= unit.secret.battery:
            finished = {"hurried": f"Type {hurried[0]}, for {points(hurried[1])} reserve"}
            options = finished | options if load.mode == ROLLING else options | finished
        if options and (targets := [other.id for other in self._targets(kit, world, unit, gun)]):
            yield Offer(f"plasma:{gun.index}", f"Launch {gun.label}", "plasma", 30, options, targets)

    def perform(self, table: Battle, unit: Unit, gun: Gun, act: Act) -> None:
        # The mount is left as it is, since everyone sees it and a decoy must look like the real thing.
        world, loads, speed = table.world, unit.secret.loads, self.table["speed"]
        load, target = loads[gun.index], world.units[act.target]
        facing, size = launch_facing(unit, gun, target), self.size_of(load)
        unit.secret.marks["plasma"] = world.clock
        if act.option == "decoy":
            loads[gun.index] = replace(load, spare=load.spare[1:])
            launch_seeker(table, unit, f"Plasma-{self.size}", target, speed, facing).secret.payload = "decoy"
            return
        if act.option == "hurried" and (hurried := self._from_reserve(load)):
            size = hurried[0]
            draw_reserve(table, unit, hurried[1], gun.label)
        loads[gun.index] = self.spent(load)
        if load.mode == "shotgun":
            unit.secret.marks["shotgun"] = world.clock
            others = self._targets(table.kit, world, unit, gun)
            others.sort(key=lambda other: (other is not target, distance(unit.at, other.at)))
            for other in others[: self.figures["shotgun"]]:
                launch_seeker(table, unit, "Plasma-F", other, speed, facing)
        else:
            prefix = "Enveloping plasma" if load.mode == "enveloping" else "Plasma"
            launch_seeker(table, unit, f"{prefix}-{size}", target, speed, facing)


def launch_facing(unit: Unit, gun: Gun, target: Unit) -> int:
    """The way, of those that the tube can point, that is nearest the target (FP1.312).

    A tube points down the rows that lie inside its arc, so a fixed one has a single way and a swivel three."""
    inside = [side for side in range(6) if {(60 * side - 15) % 360, 60 * side + 15} <= gun.arc]
    at = bearing_of(unit, target)
    side = min(inside or range(6), key=lambda side: min((at - 60 * side) % 360, (60 * side - at) % 360))
    return (unit.facing + side) % 6
