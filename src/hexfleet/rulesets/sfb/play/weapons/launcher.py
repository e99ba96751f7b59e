"""The launcher of a seeking weapon that is written as data."""

from collections.abc import Iterable

from hexfleet.authoring import InputError, capitalised, distance
from hexfleet.rulesets.sfb.model.kit import Battle, Gun, Kit
from hexfleet.rulesets.sfb.model.part_data import Offer
from hexfleet.rulesets.sfb.model.state import Act, Load, Unit, World
from hexfleet.rulesets.sfb.play.geometry import bearing_of
from hexfleet.rulesets.sfb.play.kinds.defined_seekers import DefinedDrone, DefinedPlasma, DefinedSeeker
from hexfleet.rulesets.sfb.play.kinds.seekers import launch_seeker
from hexfleet.rulesets.sfb.play.systems.guidance import can_guide, free_channels
from hexfleet.rulesets.sfb.play.units import restricted, targets_for
from hexfleet.rulesets.sfb.play.weapons.defined import DefinedWeapon
from hexfleet.rulesets.sfb.play.weapons.plasma import launch_facing
from hexfleet.rulesets.sfb.ships.design import Design
from hexfleet.rulesets.sfb.ships.weapon_definition import STANDARD, Mode, Seeker, Strike, WeaponDefinition, way_name

LAUNCH = "seeker:"


def seeker_name(weapon: str, mode: str) -> str:
    """The name of its design, which the log and the board number."""
    name = way_name(weapon, mode)
    return capitalised(name)


class Launcher(DefinedWeapon):
    def __init__(self, definition: WeaponDefinition, seeker: Seeker, rule: str) -> None:
        super().__init__(definition, rule)
        self.flight, self.seeker = seeker, seeker.body
        self.channels = (self.ammunition or self.shots) * seeker.guided
        modes = (Mode(name=STANDARD, least_range=definition.least_range), *definition.armed_modes)
        body = DefinedDrone if seeker.body == "drone" else DefinedPlasma
        self.armed = {mode.name: mode for mode in modes}
        self.kinds: dict[str, DefinedSeeker] = {mode.name: body(definition, seeker, mode) for mode in modes}
        self.seekers = [seeker_name(self.name, mode) for mode in self.kinds]

    def install_seekers(self, kit: Kit) -> None:
        for name, kind in zip(self.seekers, self.kinds.values(), strict=True):
            if name in kit.designs or name in kit.setup.designs:
                raise InputError(f"A design and the seekers of the invented {self.name} are both called '{name}'.")
            key = f"seeker {name}"
            kit.kinds[key] = kind
            kit.designs[name] = Design(name=name, kind=key, silhouette=kind.name, size_class=7, turn_category="Seeker")
            kit.seeker_sections[name] = self.rule

    def mode_of(self, load: Load) -> Mode:
        return self.armed[load.mode or STANDARD]

    def kind_of(self, load: Load) -> DefinedSeeker:
        return self.kinds[load.mode or STANDARD]

    def strikes(self, load: Load, mode: str) -> Strike:
        return self.kind_of(load).strikes

    def modes(self, load: Load) -> tuple[str, ...]:
        return ()

    def samples(self) -> dict[str, tuple[Load, str]]:
        return {}

    def in_range(self, load: Load, hexes: int) -> bool:
        """Whether it may be launched at a target so far off."""
        mode, fast = self.mode_of(load), self.definition.power.fast_load
        if fast and load.turns == 1 and hexes > fast.most_range:
            return False
        return mode.least_range <= hexes and (mode.most_range is None or hexes <= mode.most_range)

    def warhead_after(self, load: Load, hexes: int) -> int:
        return self.kind_of(load).warhead_after(hexes) if load.ready and self.in_range(load, hexes) else 0

    def offers(self, kit: Kit, world: World, unit: Unit, gun: Gun) -> Iterable[Offer]:
        load, mount = self.usable(unit.secret.loads[gun.index]), unit.mounts[gun.index]
        if not load.ready or self.unready(world, mount) or restricted(unit, "seekers", world.clock):
            return
        # A shuttle with a payload has no crew, and a shotgun shares its impulse with no other plasma (FP7.23).
        if unit.secret.payload or (self.seeker == "plasma" and unit.secret.marks.get("shotgun") == world.clock):
            return
        times = self.shots_now(mount)
        if self.flight.guided:
            times = min(times, free_channels(kit, world, unit))
        targets = [
            other.id
            for other in targets_for(kit, world, unit, "drone" if self.seeker == "drone" else "torpedo")
            if bearing_of(unit, other) in gun.arc
            and self.in_range(load, distance(unit.at, other.at))
            and can_guide(kit, world, unit, other)
        ]
        if targets and times > 0:
            words = f"Speed {self.flight.speed}, warhead {self.kind_of(load).warheads[0]}"
            words += f", {load.mode}" * (load.mode != STANDARD)
            words += ", destroys the launcher" * self.mode_of(load).burns_out
            yield Offer(
                f"{LAUNCH}{gun.index}", f"Launch {gun.label}", self.rule, 35, {"armed": words}, targets, times=times
            )

    def perform(self, table: Battle, unit: Unit, gun: Gun, act: Act) -> None:
        world, mount, load = table.world, unit.mounts[gun.index], self.usable(unit.secret.loads[gun.index])
        target, facing = world.units[act.target], None
        if self.seeker == "plasma":
            unit.secret.marks["plasma"], facing = world.clock, launch_facing(unit, gun, target)
        mount.fired, mount.shots = world.clock, mount.shots + 1
        unit.secret.loads[gun.index] = self.spent(load)
        launch_seeker(table, unit, seeker_name(self.name, load.mode), target, self.flight.speed, facing)
        if self.ammunition:
            self.use_round(table, unit, gun)
        if (mode := self.mode_of(load)).burns_out:
            self.burn_out(table, unit, gun, mode)
