"""What every weapon that is written as data has: its arming, its rate of fire and where it may be mounted."""

from collections.abc import Callable, Collection, Iterable, Sequence

from msgspec.structs import replace

from hexfleet.rulesets.sfb.model.kit import Battle, Gun, Kit, Weapon
from hexfleet.rulesets.sfb.model.part_data import Arming, DesignFault
from hexfleet.rulesets.sfb.model.state import IMPULSES, Hit, Load, Mount, Unit, World, energy
from hexfleet.rulesets.sfb.play.log import NarratedEvent, emit_public
from hexfleet.rulesets.sfb.play.weapons.loaders import CHARGED, loader_for
from hexfleet.rulesets.sfb.play.weapons.weapon_tables import main_table
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec
from hexfleet.rulesets.sfb.ships.weapon_definition import Mode, WeaponDefinition

# The section of the manual on the vocabulary.
INVENTED = "invented-weapons"
# A rule about which ships may mount a weapon, beyond those that the vocabulary has.
MountingRule = Callable[[Kit, Design, WeaponSpec], Iterable[DesignFault]]


class WeaponSpent(NarratedEvent, tag="weapon-spent"):
    rule = INVENTED
    says = "{weapon} of {unit} {why}."
    unit: str
    weapon: str
    why: str


class DefinedWeapon(Weapon):
    """`withheld` names modes that an option has turned off. `aliases` are its other names in the odds command."""

    # What its code does beyond its definition, as in "its fittings".
    beyond = ""

    def __init__(
        self,
        definition: WeaponDefinition,
        rule: str,
        *,
        mounting: Sequence[MountingRule] = (),
        withheld: Collection[str] = (),
        aliases: Sequence[str] = (),
    ) -> None:
        power, rate = definition.power, definition.rate
        self.definition, self.rule, self.mounting, self.aliases = definition, rule, mounting, aliases
        self.name, self.hit_as, self.repair = definition.name, definition.hit_as, definition.repair
        self.shots, self.gap, self.together, self.ammunition = rate.shots, rate.gap, rate.together, rate.ammunition
        self.guards = "" if definition.guards == "never" else definition.guards
        self.draw = energy(power.energy[0]) if power.source == "capacitor" else 0
        self.self_contained = power.source in ("capacitor", "none")
        self.burst = rate.shots if rate.together else 1
        self.loader = loader_for(power, [mode for mode in definition.armed_modes if mode.name not in withheld])
        self._paid_modes = {mode.name: bool(mode.extra) and not mode.burns_out for mode in definition.armed_modes}
        self._withheld = withheld
        self._cooling = power.cooling
        # A weapon has few loads, and the bots ask about each many times.
        self._armings: dict[Load, list[Arming]] = {}
        self._boosts: dict[Load, list[Arming]] = {}

    def starting_point(self) -> WeaponDefinition:
        """Its definition as it is played, for the workshop."""
        lacks = [self.beyond] * bool(self.beyond) + ["the rules on which ships may mount it"] * bool(self.mounting)
        return replace(
            self.definition,
            notes=f"This copy leaves out {' and '.join(lacks)}." * bool(lacks),
            armed_modes=tuple(mode for mode in self.definition.armed_modes if mode.name not in self._withheld),
            firing_modes=tuple(mode for mode in self.definition.firing_modes if mode.name not in self._withheld),
        )

    def usable(self, load: Load) -> Load:
        """A repair leaves a mount empty, which is no matter to one that is never armed."""
        return CHARGED if self.self_contained else load

    def faults(self, kit: Kit, design: Design, spec: WeaponSpec) -> Iterable[DesignFault]:
        definition, name = self.definition, self.name
        for rule in self.mounting:
            yield from rule(kit, design, spec)
        if design.year < definition.year:
            year = design.year or "not given"
            yield f"The {name} is mounted from Y{definition.year}. This design's year is {year}.", name
        if definition.smallest < min(6, design.size_class):
            yield f"The {name} needs a ship of size class {definition.smallest} or larger.", name
        # A craft refuses any other weapon that has to be armed.
        if kit.kinds[design.kind].role == "craft" and self.hit_as == "phaser" and not self.self_contained:
            yield f"A {design.kind} has no power to arm a {name}.", name
        yield from super().faults(kit, design, spec)

    def initial(self, design: Design, spec: WeaponSpec, status: int) -> Load:
        return self.loader.initial(status)

    def rounds_left(self, mount: Mount) -> int | None:
        return self.ammunition - mount.marks.get("rounds", 0) if self.ammunition else None

    def _cannot_arm(self, world: World, mount: Mount) -> bool:
        if self._cooling and 0 < world.turn - ((mount.fired - 1) // IMPULSES + 1) <= self._cooling:
            return True
        return bool(self.ammunition) and not self.rounds_left(mount)

    def armings(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        if self._cannot_arm(world, mount):
            return []
        if (found := self._armings.get(load)) is None:
            found = self._armings[load] = self.loader.armings(load)
        return found

    def is_overload(self, key: str) -> bool:
        return self._paid_modes.get(key, key.startswith("overload-"))

    def boosts(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        if (found := self._boosts.get(load)) is None:
            found = self._boosts[load] = self.loader.boosts(load)
        return [] if found and self._cannot_arm(world, mount) else found

    def describe(self, load: Load) -> str:
        return self.loader.describe(load)

    def unready(self, world: World, mount: Mount) -> str:
        if mount.lost is None:
            if self.ammunition and not self.rounds_left(mount):
                return "has no ammunition"
            if self.together and 0 < mount.shots < self.shots:
                return ""
        return Weapon.unready(self, world, mount)

    def shots_now(self, mount: Mount) -> int:
        shots = self.shots - mount.shots
        if shots > 1 and not self.together:
            shots = 1
        return min(shots, self.rounds_left(mount) or 0) if self.ammunition else shots

    def spent(self, load: Load) -> Load:
        return self.loader.spent(load)

    def end_turn(self, mount: Mount, load: Load) -> Load:
        return self.loader.end_turn(load)

    def use_round(self, table: Battle, unit: Unit, gun: Gun) -> None:
        mount = unit.mounts[gun.index]
        mount.marks["rounds"] = mount.marks.get("rounds", 0) + 1
        if not self.rounds_left(mount):
            emit_public(table, WeaponSpent(unit.id, gun.label, "has used the last of its ammunition"))

    def burn_out(self, table: Battle, unit: Unit, gun: Gun, mode: Mode) -> None:
        unit.mounts[gun.index].lost = table.world.clock
        if capacitor := table.kit.of(unit).systems.get("capacitor"):
            capacitor.box_lost(table, unit, str(gun.index))
        emit_public(table, WeaponSpent(unit.id, gun.label, f"is destroyed by its own {mode.name} shot"))
        table.world.hits.append(Hit(unit.id, mode.internals, "its own weapon", spread="inside"))

    def chart(self) -> Sequence[Sequence[object]]:
        return main_table(self.definition)
