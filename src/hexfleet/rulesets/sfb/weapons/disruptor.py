"""Disruptors."""

from collections.abc import Sequence

from hexfleet.rulesets.sfb.design import WeaponSpec
from hexfleet.rulesets.sfb.kit import Battle, Gun
from hexfleet.rulesets.sfb.parts import Aim, Arming, banded, range_heads
from hexfleet.rulesets.sfb.state import Hit, Load, Mount, Unit, World, energy
from hexfleet.rulesets.sfb.weapons.heavy import OFF, HeavyWeapon, feed_back
from hexfleet.rulesets.sfb.weapons.phasers import out_of_reach


class Disruptor(HeavyWeapon):
    rule = "disruptors"
    fittings = ("UIM", "DERFACS")

    def armings(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        return [OFF, *self.boosts(world, mount, Load())]

    def boosts(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        costs = {"standard": energy(self.table["cost"]), "overload": energy(self.table["overload_cost"])}
        return [
            Arming(mode, mode.title(), cost - load.energy, Load(mode, 1, cost, True))
            for mode, cost in costs.items()
            if cost > load.energy or not load.mode
        ]

    def end_turn(self, mount: Mount, load: Load) -> Load:
        return Load()

    def modes(self, load: Load) -> tuple[str, ...]:
        return (load.mode,) if load.ready else ()

    def refusal(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        if mode == "overload":
            return self.too_far_overloaded(aim)
        reach = spec.range or self.table["reach"]
        if aim.range == 0:
            return "must be overloaded to fire at range 0"
        return f"reaches {reach} hexes" if aim.range > reach else out_of_reach(aim, max(self.table["bands"], default=0))

    def damage(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim, roll: int) -> int:
        table, prefix = self.table, "overload_" if mode == "overload" else ""
        rows = [f"{prefix}hit", *(f"{fitting.lower()}_{prefix}hit" for fitting in spec.fittings)]
        needed = max(banded(table["bands"], table.get(row, ()), aim.effective, 0) for row in rows)
        hit = needed and roll + aim.shift <= needed
        return banded(table["bands"], table[f"{prefix}damage"], aim.range, 0) if hit else 0

    def land(self, table: Battle, unit: Unit, gun: Gun, load: Load, mode: str, aim: Aim, hit: Hit) -> None:
        super().land(table, unit, gun, load, mode, aim, hit)
        if hit.amount and aim.range == 0:
            feed_back(table, unit, hit, self.table["feedback"])

    def samples(self) -> dict[str, tuple[Load, str]]:
        return super().samples() | {f"overloaded {self.name}": (Load("overload", ready=True), "overload")}

    def chart(self) -> Sequence[Sequence[object]]:
        table = self.table
        rows: list[list[object]] = [["Range", *range_heads(table["bands"])]]
        for name, prefix in (("Standard", ""), ("Overload", "overload_")):
            pairs = list(zip(table[f"{prefix}hit"], table[f"{prefix}damage"], strict=False))
            rows.append([f"{name} hits on", *(f"1–{hit}" if damage else "–" for hit, damage in pairs)])
            rows.append([f"{name} damage", *(damage or "–" for _, damage in pairs)])
        return rows
