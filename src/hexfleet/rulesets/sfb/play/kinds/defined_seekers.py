"""The seekers of a weapon that is written as data. To every other rule each is a drone, or plasma."""

import random
from collections.abc import Iterable

from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.part_data import SheetNote
from hexfleet.rulesets.sfb.model.range_tables import banded
from hexfleet.rulesets.sfb.model.state import IMPULSES, Hit, Unit, World
from hexfleet.rulesets.sfb.play.damage.strikes import direct
from hexfleet.rulesets.sfb.play.kinds.seekers import Drone, Homing, Plasma
from hexfleet.rulesets.sfb.ships.weapon_definition import Mode, Seeker, Strike, WeaponDefinition


class DefinedSeeker(Homing):
    """One kind serves one way of arming one weapon. Everyone can see what it is."""

    designed = False

    def __init__(self, definition: WeaponDefinition, seeker: Seeker, mode: Mode) -> None:
        chart = mode.chart or definition.chart
        self.seeker, self.bands = seeker, chart.bands
        self.warheads = [amount * mode.percent // 100 for amount in chart.damage_row()]
        self.strikes: Strike = definition.strikes if mode.strikes == "same" else mode.strikes
        # Its speed may run out before its chart does.
        self.reach = min(chart.bands[-1], seeker.speed * seeker.turns)

    def warhead_after(self, hexes: int) -> int:
        return banded(self.bands, self.warheads, hexes, 0) if hexes <= self.reach else 0

    def guided(self, kit: Kit, unit: Unit) -> bool:
        return self.seeker.guided

    def own_eccm(self, kit: Kit, unit: Unit) -> int:
        return self.seeker.eccm

    def feedback(self, kit: Kit, unit: Unit) -> int:
        return 0

    def spent(self, kit: Kit, world: World, unit: Unit) -> bool:
        too_old = world.clock >= unit.marks["launched"] + IMPULSES * self.seeker.turns
        return too_old or unit.marks.get("hexes", 0) >= self.reach

    def deliver(self, kit: Kit, unit: Unit, hit: Hit) -> Hit:
        return direct(hit, self.strikes)

    def guess(self, kit: Kit, world: World, unit: Unit, rng: random.Random) -> None:
        Homing.guess(self, kit, world, unit, rng)


class DefinedDrone(DefinedSeeker, Drone):
    hides_toughness = False

    def warhead(self, kit: Kit, unit: Unit, target: Unit) -> int:
        # A tractor beam can drag it a hex past its reach before it is taken off the map.
        return self.warhead_after(min(self.reach, unit.marks.get("hexes", 0)))

    def toughness(self, kit: Kit, unit: Unit) -> int:
        return self.seeker.toughness - unit.damage

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        yield "Warhead", f"{self.warhead(kit, unit, unit)}, after {unit.marks.get('hexes', 0)} hexes"
        yield "Damage", f"{unit.damage} of {self.seeker.toughness}"
        if own:
            yield "Target", unit.secret.target
            yield from [("Guided by", unit.parent)] * self.seeker.guided


class DefinedPlasma(DefinedSeeker, Plasma):
    def strength(self, kit: Kit, unit: Unit) -> int:
        return max(0, self.warhead_after(unit.marks.get("hexes", 0)) - unit.damage // self.seeker.toughness)

    def spent(self, kit: Kit, world: World, unit: Unit) -> bool:
        return super().spent(kit, world, unit) or not self.strength(kit, unit)

    def toughness(self, kit: Kit, unit: Unit) -> int:
        return self.strength(kit, unit) * self.seeker.toughness
