"""Plasma torpedo launchers."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from hexfleet.core.hexes import distance
from hexfleet.core.rules import Rules
from hexfleet.rulesets.sfb.design import Design, WeaponSpec
from hexfleet.rulesets.sfb.geometry import bearing_of
from hexfleet.rulesets.sfb.kinds.seekers import send
from hexfleet.rulesets.sfb.kit import Battle, Gun, Kit
from hexfleet.rulesets.sfb.parts import Aim, Arming, Offer, banded
from hexfleet.rulesets.sfb.state import Act, Load, Mount, Unit, World, energy
from hexfleet.rulesets.sfb.systems.guidance import can_guide
from hexfleet.rulesets.sfb.units import barred, targets_for
from hexfleet.rulesets.sfb.weapons.heavy import HeavyWeapon
from hexfleet.rulesets.sfb.weapons.phasers import out_of_reach


class PlasmaLauncher(HeavyWeapon):
    rule = "plasma"

    def __init__(self, rules: Rules, size: str) -> None:
        super().__init__(rules, f"plasma-{size}", "plasma")
        self.size = size
        self.figures: dict[str, Any] = self.table["types"][size]
        self.repair = self.figures["repair"]
        self.arming = [energy(cost) for cost in self.figures["arming"]] or [0]

    def initial(self, design: Design, spec: WeaponSpec, status: int) -> Load:
        decoys, turns = ("decoy",) * self.table["decoys"], len(self.arming)
        if self.figures["holds"] and (status == 3 or not self.figures["hold"]):
            return Load("standard", turns, ready=True, spare=decoys)
        return Load("standard", turns - 1, spare=decoys) if status >= 2 else Load(spare=decoys)

    def armings(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        off = Arming("off", "Empty", 0, self.spent(load))
        if load.ready:
            return [off, Arming("standard", "Hold", energy(self.figures["hold"]), load)]
        cost, turns, last = self.arming[load.turns], load.turns + 1, len(self.arming)
        after = Load("standard", turns, ready=turns == last, spare=load.spare)
        armings = [
            off,
            Arming("standard", "Finish arming" if after.ready else f"Arm, turn {turns} of {last}", cost, after),
        ]
        if after.ready and self.figures["shotgun"]:
            armings += [Arming(m, m.title(), 2 * cost, replace(after, mode=m)) for m in ("enveloping", "shotgun")]
        return armings

    def spent(self, load: Load) -> Load:
        return Load(spare=load.spare)

    def end_turn(self, mount: Mount, load: Load) -> Load:
        return self.spent(load) if load.ready and not (self.figures["holds"] and load.mode == "standard") else load

    def modes(self, load: Load) -> tuple[str, ...]:
        return ("bolt",) if load.ready and load.mode == "standard" else ()

    def refusal(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        if not banded(self.table["bands"], self.figures["warhead"], aim.range, 0) // 2:
            return "has no strength left at that range"
        return out_of_reach(aim, max(self.table["bolt_bands"], default=0))

    def damage(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim, roll: int) -> int:
        if roll + aim.shift > banded(self.table["bolt_bands"], self.table["bolt_hit"], aim.effective, -9):
            return 0
        return int(banded(self.table["bands"], self.figures["warhead"], aim.range, 0)) // 2

    def samples(self) -> dict[str, tuple[Load, str]]:
        return {f"{self.name} bolt": (Load("standard", ready=True), "bolt")}

    def _targets(self, kit: Kit, world: World, unit: Unit, gun: Gun) -> list[Unit]:
        others = targets_for(kit, world, unit, "torpedo")
        return [other for other in others if can_guide(kit, world, unit, other) and bearing_of(unit, other) in gun.arc]

    def offers(self, kit: Kit, world: World, unit: Unit, gun: Gun) -> Iterable[Offer]:
        load, lost = unit.secret.loads[gun.index], unit.mounts[gun.index].lost
        if (lost is not None and world.clock > lost + self.table["grace"]) or barred(unit, "seekers", world.clock):
            return
        options = {"torpedo": f"{load.mode.title()} torpedo"} if load.ready else {}
        if load.spare and lost is None:
            options["decoy"] = "Decoy"
        if options and (targets := [other.id for other in self._targets(kit, world, unit, gun)]):
            yield Offer(f"plasma:{gun.index}", f"Launch {gun.label}", "plasma", 30, options, targets)

    def perform(self, table: Battle, unit: Unit, gun: Gun, act: Act) -> None:
        # The mount is left as it is, since everyone sees it and a decoy must look like the real thing.
        world, loads, speed = table.world, unit.secret.loads, self.table["speed"]
        load, target = loads[gun.index], world.units[act.target]
        if act.option == "decoy":
            loads[gun.index] = replace(load, spare=load.spare[1:])
            send(table, unit, f"Plasma-{self.size}", target, speed).secret.payload = "decoy"
            return
        loads[gun.index] = self.spent(load)
        if load.mode == "shotgun":
            others = self._targets(table.kit, world, unit, gun)
            others.sort(key=lambda other: (other is not target, distance(unit.at, other.at)))
            for other in others[: self.figures["shotgun"]]:
                send(table, unit, "Plasma-F", other, speed)
        else:
            prefix = "Enveloping plasma" if load.mode == "enveloping" else "Plasma"
            send(table, unit, f"{prefix}-{self.size}", target, speed)
