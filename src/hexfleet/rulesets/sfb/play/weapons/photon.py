"""Photon torpedoes."""

from collections.abc import Sequence

from hexfleet.rulesets.sfb.model.kit import Battle, Gun
from hexfleet.rulesets.sfb.model.part_data import Aim, Arming
from hexfleet.rulesets.sfb.model.range_tables import banded, range_heads
from hexfleet.rulesets.sfb.model.state import POINT, Hit, Load, Mount, Unit, World, energy
from hexfleet.rulesets.sfb.play.weapons.heavy import OFF, HeavyWeapon, feed_back
from hexfleet.rulesets.sfb.play.weapons.phasers import out_of_reach
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec

# An overload's warhead is twice its energy.
PER_POINT = POINT // 2


class Photon(HeavyWeapon):
    rule = "photons"
    feedback_range = 1

    def _standard(self) -> int:
        return 2 * energy(self.table["arming"])

    def _overloads(self, least: int = 0) -> range:
        first = max(self._standard() // PER_POINT + 1, -(-least // PER_POINT))
        return range(first, self.table["most_warhead"] + 1)

    def warhead(self, load: Load) -> int:
        if load.mode == "overload":
            return load.energy // PER_POINT
        return int(self.table["proximity_warhead" if load.mode == "proximity" else "warhead"])

    def _by_warhead(self, key: str, warhead: int) -> float:
        values: list[float] = self.table[key]
        return banded(self.table["overload_bands"], values, warhead, values[-1])

    def initial(self, design: Design, spec: WeaponSpec, status: int) -> Load:
        if status == 3:
            return Load("standard", 2, self._standard(), True, energy(self.table["free_overload"]))
        return Load("standard", 1, energy(self.table["arming"])) if status == 2 else Load()

    def armings(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        turn, ready = energy(self.table["arming"]), load.turns > 0
        verb = "Hold" if load.ready else "Finish" if ready else "Begin"
        turns = 2 if ready else 1
        if not load.ready:
            upkeep, warp, base = turn, turn, load.energy + turn
        elif load.mode == "overload":
            upkeep, warp, base = energy(self._by_warhead("overload_hold", self.warhead(load))), 0, load.energy
        else:
            upkeep, warp, base = energy(self.table["hold"]), 0, load.energy
        armings = [OFF]
        if load.mode != "overload":
            for mode in ("proximity", "standard"):
                armings.append(Arming(mode, f"{verb} {mode}", upkeep, Load(mode, turns, base, ready), warp))
        for warhead in self._overloads(base if ready else 0):
            total = warhead * PER_POINT // (1 if ready else 2)
            extra = max(0, total - base - load.bonus)
            after = Load("overload", turns, total, ready)
            armings.append(
                Arming(f"overload-{warhead}", f"{verb} overload {warhead}", upkeep + extra, after, warp + extra)
            )
        if not ready and self._overloads():
            # The whole of the overload may go in with the first turn's energy (E4.411).
            total = self._overloads()[-1] * PER_POINT - turn
            armings.append(Arming("prepaid", "Begin, with all the overload", total, Load("overload", 1, total), total))
        return armings

    def boosts(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        # A proximity fuse comes out only on the energy form (E4.34).
        warheads = self._overloads(load.energy + 1) if load.ready and load.mode != "proximity" else ()
        costs = {n: n * PER_POINT - load.energy for n in warheads}
        return [
            Arming(f"overload-{n}", f"Overload to {n}", cost, Load("overload", 2, n * PER_POINT, True), cost)
            for n, cost in costs.items()
        ]

    def describe(self, load: Load) -> str:
        return f"overload {self.warhead(load)}" if load.ready and load.mode == "overload" else super().describe(load)

    def refusal(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        if mode == "overload":
            return self.too_far_overloaded(aim)
        least = self.table["proximity_range" if mode == "proximity" else "minimum_range"]
        if aim.range < least:
            return f"needs a range of {least} or more when armed as {mode}"
        return out_of_reach(aim, max(self.table["bands"], default=0))

    def damage(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim, roll: int) -> int:
        needed = banded(
            self.table["bands"], self.table["proximity_hit" if mode == "proximity" else "hit"], aim.effective, 0
        )
        return self.warhead(load) if needed and roll + aim.shift <= needed else 0

    def land(self, table: Battle, unit: Unit, gun: Gun, load: Load, mode: str, aim: Aim, hit: Hit) -> None:
        super().land(table, unit, gun, load, mode, aim, hit)
        if hit.amount and mode == "overload" and aim.range <= self.table["feedback_range"]:
            feed_back(table, unit, hit, int(self._by_warhead("feedback", self.warhead(load))))

    def samples(self) -> dict[str, tuple[Load, str]]:
        def overload(warhead: int) -> tuple[Load, str]:
            return Load("overload", 2, warhead * PER_POINT, True), "overload"

        return {
            self.name: (Load("standard", ready=True), "standard"),
            f"proximity {self.name}": (Load("proximity", ready=True), "proximity"),
            f"overloaded {self.name}": overload(self.table["most_warhead"]),
            **{f"{self.name}-{warhead}": overload(warhead) for warhead in self._overloads()},
        }

    def chart(self) -> Sequence[Sequence[object]]:
        table = self.table

        def row(hits: list[int], least: int, most: int = 999) -> list[object]:
            return [
                f"1–{n}" if n and least <= end <= most else "–" for n, end in zip(hits, table["bands"], strict=False)
            ]

        return [
            ["Hits on", *range_heads(table["bands"]), "Damage"],
            ["Standard", *row(table["hit"], table["minimum_range"]), table["warhead"]],
            ["Proximity", *row(table["proximity_hit"], table["proximity_range"]), table["proximity_warhead"]],
            ["Overload", *row(table["hit"], 0, self.overload_range), "2 × energy"],
        ]
