"""Phasers, and the grid of die against range that other beams use too."""

from collections.abc import Sequence

from hexfleet.authoring import Rules
from hexfleet.rulesets.sfb.model.kit import Weapon
from hexfleet.rulesets.sfb.model.part_data import Aim
from hexfleet.rulesets.sfb.model.range_tables import banded, range_heads
from hexfleet.rulesets.sfb.model.state import Load, Mount, World, energy
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec

CHARGED = Load("standard", ready=True)
LOW_POWER = "as phaser-3"
# The lesser phasers that each can be fired as, for their energy (E2.251, E2.252).
_LESSER = {"phaser-1": ("phaser-3",), "phaser-2": ("phaser-3",), "phaser-4": ("phaser-1", "phaser-2", "phaser-3")}


class RangeGrid:
    def __init__(self, bands: Sequence[int], rows: Sequence[Sequence[int]]) -> None:
        self.bands, self.rows = bands, rows
        self.reach = bands[-1] if bands else -1

    def cell(self, reach: int, roll: int) -> int:
        """Each point of a roll past the last row moves one column to the right."""
        column = banded(self.bands, range(len(self.bands)), reach, 999) + max(0, roll - len(self.rows))
        row = self.rows[max(1, min(roll, len(self.rows))) - 1] if self.rows else ()
        return row[column] if column < len(row) else 0

    def chart(self) -> Sequence[Sequence[object]]:
        return [["Die", *range_heads(self.bands)], *([face, *row] for face, row in enumerate(self.rows, 1))]


def out_of_reach(aim: Aim, reach: int) -> str:
    return f"reaches {reach} hexes, and the effective range is {aim.effective}" if aim.effective > reach else ""


class Phaser(Weapon):
    rule = "phasers"
    hit_as = "phaser"

    def __init__(self, rules: Rules, name: str, table: str = "", guards: str = "drones") -> None:
        self.name, self.guards = name, guards
        self.grid = RangeGrid(rules[f"{table or name}.bands"], rules[f"{table or name}.grid"])
        self.draw = energy(rules[f"{name}.cost"])
        self.shots = self.burst = rules[f"{name}.shots"]
        self.repair = rules[f"{name}.repair"]
        self.gap = rules["fire.gap"]
        self.lesser = {f"as {lesser}": Phaser(rules, lesser) for lesser in _LESSER.get(name, ())}
        self._modes = ("standard", *self.lesser)

    def initial(self, design: Design, spec: WeaponSpec, status: int) -> Load:
        return CHARGED

    def describe(self, load: Load) -> str:
        return ""

    def modes(self, load: Load) -> tuple[str, ...]:
        return self._modes

    def unready(self, world: World, mount: Mount) -> str:
        # A gatling's shots within one turn need no gap.
        return "" if mount.lost is None and 0 < mount.shots < self.shots else super().unready(world, mount)

    def terms(self, world: World, mount: Mount, mode: str) -> tuple[int, int]:
        return self.shots - mount.shots, self.lesser.get(mode, self).draw

    def refusal(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        return out_of_reach(aim, self.lesser.get(mode, self).grid.reach)

    def damage(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim, roll: int) -> int:
        return self.lesser.get(mode, self).grid.cell(aim.effective, roll + aim.shift)

    def spent(self, load: Load) -> Load:
        return load

    def samples(self) -> dict[str, tuple[Load, str]]:
        return super().samples() | {f"{self.name} {mode}": (CHARGED, mode) for mode in self.lesser}

    def chart(self) -> Sequence[Sequence[object]]:
        return self.grid.chart()
