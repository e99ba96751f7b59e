"""A direct-fire weapon that is written as data."""

from collections.abc import Collection, Sequence

from hexfleet.rulesets.sfb.model.kit import Battle, Gun, Kit
from hexfleet.rulesets.sfb.model.part_data import Aim
from hexfleet.rulesets.sfb.model.range_tables import RangeGrid, banded, out_of_reach
from hexfleet.rulesets.sfb.model.state import Hit, Load, Mount, Unit, World, energy
from hexfleet.rulesets.sfb.play.damage.strikes import direct
from hexfleet.rulesets.sfb.play.weapons.defined import DefinedWeapon, MountingRule
from hexfleet.rulesets.sfb.play.weapons.heavy import against_drones, feed_back
from hexfleet.rulesets.sfb.play.weapons.loaders import HALF, ArmedInTurns
from hexfleet.rulesets.sfb.ships.design import WeaponSpec
from hexfleet.rulesets.sfb.ships.weapon_definition import OVERLOAD, STANDARD, Mode, Strike, WeaponDefinition, way_name

SMALL = 6
_USUAL = Mode(name=STANDARD)


class Way:
    """One way to arm a weapon, with one way to fire it."""

    def __init__(self, definition: WeaponDefinition, armed: Mode, firing: Mode) -> None:
        self.modes = both = armed, firing
        chart = firing.chart or armed.chart or definition.chart
        self.bands, self.hit, self.damage, self.reach = chart.bands, chart.hit, chart.damage_row(), chart.bands[-1]
        self.grid = RangeGrid(chart.bands, chart.grid) if chart.roll == "grid" else None
        self.percents = [mode.percent for mode in both if mode.percent != 100]
        self.strikes: Strike = definition.strikes
        for mode in both:
            if mode.strikes != "same":
                self.strikes = mode.strikes
        self.least = max(armed.least_range, firing.least_range)
        self.most = min(((mode.most_range, mode.name) for mode in both if mode.most_range is not None), default=None)
        self.harms_firer = [mode for mode in both if mode.feedback or mode.burns_out]


class DirectFire(DefinedWeapon):
    def __init__(
        self,
        definition: WeaponDefinition,
        rule: str,
        *,
        mounting: Sequence[MountingRule] = (),
        withheld: Collection[str] = (),
        aliases: Sequence[str] = (),
    ) -> None:
        super().__init__(definition, rule, mounting=mounting, withheld=withheld, aliases=aliases)
        power, firing = definition.power, definition.firing_modes
        self.dice = definition.chart.dice
        self._armed = [Mode(name=STANDARD, least_range=definition.least_range), *definition.armed_modes]
        self._graded = self.loader if isinstance(self.loader, ArmedInTurns) and power.overload else None
        if power.overload:
            self._armed.append(Mode(name=OVERLOAD, most_range=power.overload.most_range))
            self.feedback_range = power.overload.feedback_range if any(power.overload.feedback) else -1
        self._ways = {a.name: {f.name: Way(definition, a, f) for f in (_USUAL, *firing)} for a in self._armed}
        self._firing = (STANDARD, *(mode.name for mode in firing if mode.name not in withheld)) if firing else ()
        self._draws = {mode.name: energy(mode.energy) for mode in firing if mode.energy is not None}
        self._fast_range = power.fast_load.most_range if power.fast_load else None
        self.backfires = self.feedback_range >= 0 or any(m.feedback or m.burns_out for m in definition.modes)

    def way(self, load: Load, mode: str) -> Way:
        ways = self._ways.get(load.mode) or self._ways[STANDARD]
        return ways.get(mode) or ways[STANDARD]

    def modes(self, load: Load) -> tuple[str, ...]:
        if self.self_contained:
            return self._firing or (STANDARD,)
        return (self._firing or (load.mode,)) if load.ready else ()

    def shot_label(self, load: Load, mode: str) -> str:
        if self._firing and load.mode != STANDARD and load.mode in self._ways:
            return f"{load.mode}, {mode}"
        return super().shot_label(load, mode)

    def terms(self, world: World, mount: Mount, mode: str) -> tuple[int, int]:
        return self.shots_now(mount), self._draws.get(mode, self.draw)

    def adjust(self, kit: Kit, aim: Aim) -> Aim:
        return against_drones(kit, aim) if aim.kind == "drone" and self.hit_as != "phaser" and not self.guards else aim

    def strikes(self, load: Load, mode: str) -> Strike:
        return self.way(load, mode).strikes

    def risk(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        return f"A shot uses one of the {self.ammunition} rounds of its {self.name}." * bool(self.ammunition)

    def refusal(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        way, fast = self.way(load, mode), self._fast_range
        if fast is not None and aim.range > fast and load.turns == 1:
            return f"reaches only {fast} hexes when fast-loaded"
        if aim.range < way.least:
            return self._too_close(way)
        if way.strikes == "shields" and aim.size_class >= SMALL:
            return "harms only the defences of a ship"
        if way.most is None:
            return out_of_reach(aim, way.reach)
        if aim.range <= way.most[0]:
            return ""
        return f"reaches only {way.most[0]} hexes " + (
            "when overloaded" if way.most[1] == OVERLOAD else f"as {way.most[1]}"
        )

    def _too_close(self, way: Way) -> str:
        armed, firing = way.modes
        if firing.least_range == way.least:
            return f"needs a range of {way.least} or more when fired as {firing.name}"
        if way.least == 1 and OVERLOAD in self._ways and not self._ways[OVERLOAD][STANDARD].least:
            return "must be overloaded to fire at range 0"
        return f"needs a range of {way.least} or more when armed as {armed.name}"

    def hits_on(self, way: Way, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> int:
        """The highest roll that hits."""
        return banded(way.bands, way.hit, aim.effective, 0)

    def damage(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim, roll: int) -> int:
        way = self.way(load, mode)
        if way.grid:
            amount = way.grid.cell(aim.effective, roll + aim.shift)
        elif not (needed := self.hits_on(way, spec, load, mode, aim)) or roll + aim.shift > needed:
            return 0
        elif self._graded and load.mode == OVERLOAD:
            amount = self._graded.warhead(load.energy)
        else:
            amount = banded(way.bands, way.damage, aim.range, 0)
        for percent in way.percents:
            amount = amount * percent // 100
        return amount

    def land(self, table: Battle, unit: Unit, gun: Gun, load: Load, mode: str, aim: Aim, hit: Hit) -> None:
        way = self.way(load, mode)
        if hit.amount:
            table.world.hits.append(direct(hit, way.strikes))
            if self._graded and load.mode == OVERLOAD and (amount := self._graded.feedback(load, aim.range)):
                feed_back(table, unit, hit, amount)
        for each in way.harms_firer:
            if hit.amount and each.feedback and aim.range <= each.feedback_range:
                feed_back(table, unit, hit, each.feedback)
            if each.burns_out and unit.mounts[gun.index].lost is None:
                self.burn_out(table, unit, gun, each)
        if self.ammunition:
            self.use_round(table, unit, gun)

    def samples(self) -> dict[str, tuple[Load, str]]:
        def overload(halves: int) -> Load:
            return Load(OVERLOAD, len(self.definition.power.energy), halves * HALF, True)

        samples, graded = {}, self._graded
        for armed, ways in self._ways.items():
            load = overload(graded.most_halves) if graded and armed == OVERLOAD else self.loader.sample(armed)
            for firing in ways:
                for name in (self.name, *self.aliases):
                    samples[way_name(name, armed, firing)] = load, firing if self._firing else armed
        mode = STANDARD if self._firing else OVERLOAD
        return samples | {f"{self.name}-{n}": (overload(n), mode) for n in (graded.grades() if graded else ())}
