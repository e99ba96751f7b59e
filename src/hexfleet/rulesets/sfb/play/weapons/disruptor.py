"""Disruptors, and the UIM that improves their aim at the risk of burning out."""

from collections.abc import Sequence

from hexfleet.authoring import Rules, plural
from hexfleet.rulesets.sfb.model.kit import Battle, Gun
from hexfleet.rulesets.sfb.model.part_data import Aim
from hexfleet.rulesets.sfb.model.range_tables import banded, out_of_reach
from hexfleet.rulesets.sfb.model.state import Hit, Load, Mount, Unit, World
from hexfleet.rulesets.sfb.play.log import NarratedEvent, emit_public
from hexfleet.rulesets.sfb.play.weapons import printed
from hexfleet.rulesets.sfb.play.weapons.defined import MountingRule
from hexfleet.rulesets.sfb.play.weapons.direct_fire import DirectFire, Way
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec
from hexfleet.rulesets.sfb.ships.weapon_definition import WeaponDefinition

WITHOUT_UIM = "without UIM"


class UimTested(NarratedEvent, tag="uim-tested"):
    rule = "disruptors"
    unit: str
    roll: int
    # How long the disruptors that used it are silenced. 0 if it holds.
    impulses: int

    def is_routine(self) -> bool:
        return not self.impulses

    def words(self) -> str:
        if not self.impulses:
            return f"The UIM of {self.unit} holds."
        return f"The UIM of {self.unit} burns out: the disruptors that used it are silent for {self.impulses} impulses."


class Disruptor(DirectFire):
    beyond = "its fittings and the shorter reach that a ship may give it"
    fittings = ("UIM", "DERFACS")
    ranged = True

    def __init__(
        self, rules: Rules, definition: WeaponDefinition | None = None, mounting: Sequence[MountingRule] = ()
    ) -> None:
        super().__init__(definition or printed.disruptor(rules), "disruptors", mounting=mounting)
        self.table = rules.table("disruptor")

    def repair_cost(self, design: Design, spec: WeaponSpec) -> int:
        table, reach = self.table, spec.range or self.table["reach"]
        usual = table["long_repair"] if reach > table["reach"] else self.repair
        return int(banded(table["short_reaches"], table["short_repair"], reach, usual))

    def initial(self, design: Design, spec: WeaponSpec, status: int) -> Load:
        """A disruptor starts empty, even if it is of a kind that can be held."""
        return Load()

    def fitted_modes(self, spec: WeaponSpec) -> tuple[str, ...]:
        return (WITHOUT_UIM,) if "UIM" in spec.fittings else ()

    def unready(self, world: World, mount: Mount) -> str:
        wait = mount.marks.get("silent", 0) - world.clock
        if wait > 0 and mount.lost is None:
            return f"is silenced by its UIM for {wait} more {plural('impulse', wait)}"
        return super().unready(world, mount)

    def _needs(self, load: Load, reach: int, fitting: str = "") -> int:
        """The highest roll that hits, by the plain row of the table or a fitting's."""
        row = "_".join([fitting.lower()] * bool(fitting) + ["overload"] * (load.mode == "overload") + ["hit"])
        return int(banded(self.table["bands"], self.table.get(row, ()), reach, 0))

    def uses_uim(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> bool:
        """The UIM needs a lock-on (D6.51), and against a cloak must work at the true range too (G13.341)."""
        if "UIM" not in spec.fittings or mode == WITHOUT_UIM or not aim.locked or "UIM" in aim.broken:
            return False
        ranges = (aim.effective, aim.range) if aim.cloaked else (aim.effective,)
        return all(self._needs(load, reach, "UIM") > self._needs(load, reach) for reach in ranges)

    def risk(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        if not self.uses_uim(spec, load, mode, aim):
            return ""
        return f"The UIM burns out {self.table['uim_burns_on']} times in 6, and silences what it served."

    def refusal(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        if mode == WITHOUT_UIM and not self.uses_uim(spec, load, load.mode, aim):
            return "would not use its UIM for this shot in any case"
        if load.mode == "overload" or aim.range == 0:
            return super().refusal(spec, load, mode, aim)
        reach = min(spec.range or self.table["reach"], max(self.table["bands"], default=0))
        return f"reaches {reach} hexes" if aim.range > reach else out_of_reach(aim, reach)

    def hits_on(self, way: Way, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> int:
        needed = self._needs(load, aim.effective, "UIM" if self.uses_uim(spec, load, mode, aim) else "")
        if "DERFACS" in spec.fittings and "DERFACS" not in aim.broken:
            needed = max(needed, self._needs(load, aim.effective, "DERFACS"))
        return needed

    def land(self, table: Battle, unit: Unit, gun: Gun, load: Load, mode: str, aim: Aim, hit: Hit) -> None:
        super().land(table, unit, gun, load, mode, aim, hit)
        if self.uses_uim(gun.spec, load, mode, aim):
            unit.marks["UIM"] = unit.mounts[gun.index].marks["UIM"] = 1


def burn_out(table: Battle) -> None:
    """One roll for each ship that has used its UIM in this impulse (D6.521, D6.541)."""
    values, world = table.kit.values, table.world
    for unit in world.units.values():
        if not unit.marks.pop("UIM", 0):
            continue
        served, roll = [mount for mount in unit.mounts if mount.marks.pop("UIM", 0)], table.roll()
        impulses = values["disruptor.uim_silence"] if roll <= values["disruptor.uim_burns_on"] else 0
        emit_public(table, UimTested(unit.id, roll, impulses))
        if impulses:
            unit.broken += ("UIM",)
            for mount in served:
                mount.marks["silent"] = world.clock + impulses + 1
