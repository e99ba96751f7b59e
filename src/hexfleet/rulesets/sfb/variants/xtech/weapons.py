"""The weapons of an X-ship."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexfleet.authoring import Rules
from hexfleet.rulesets.sfb.model.kit import Battle, Gun, Kit
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import Aim, DesignFault
from hexfleet.rulesets.sfb.model.state import Hit, Load, Mount, Unit, World
from hexfleet.rulesets.sfb.play.weapons import printed
from hexfleet.rulesets.sfb.play.weapons.direct_fire import DirectFire
from hexfleet.rulesets.sfb.play.weapons.disruptor import Disruptor
from hexfleet.rulesets.sfb.play.weapons.loaders import CHARGED
from hexfleet.rulesets.sfb.play.weapons.racks import Rack
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec
from hexfleet.rulesets.sfb.ships.weapon_definition import OVERLOAD, FastLoad, FiringMode, WeaponDefinition
from hexfleet.rulesets.sfb.variants.xtech.hulls import is_advanced

# A mount's mark: the clock of its last pulse in this turn.
LAST_PULSE = Key("pulsed")
PULSED = Load("pulse", ready=True)


def x_ships_only(kit: Kit, design: Design, spec: WeaponSpec) -> Iterable[DesignFault]:
    if not is_advanced(kit, design):
        yield f"Only an X-ship mounts a {spec.type}. An X-ship has the tag 'X'.", spec.type


def x_phaser(rules: Rules, table: str) -> WeaponDefinition:
    """The X-phaser has an overload, which `withheld_modes` takes away except under the first edition's rules."""
    overload = FiringMode(
        name=OVERLOAD,
        energy=rules[f"{table}.cost"] * rules["x-tech.overload_energy"],
        percent=rules["x-tech.overload_percent"],
        most_range=rules["x-tech.overload_range"],
    )
    return replace(printed.phaser(rules, table), firing_modes=(overload,))


def withheld_modes(rules: Rules) -> tuple[str, ...]:
    return () if rules["x-tech.phaser_overloads"] else (OVERLOAD,)


def fast_loading(rules: Rules, photon: WeaponDefinition, most_energy: float = 0) -> WeaponDefinition:
    fast = FastLoad(most_range=rules["x-tech.fast_photon_range"], most_energy=most_energy)
    return replace(photon, power=replace(photon.power, fast_load=fast))


def x_photon(rules: Rules) -> DirectFire:
    fast = fast_loading(rules, printed.photon(rules), rules["x-tech.fast_photon_warhead"] / 2)
    return DirectFire(replace(fast, name="photon-X"), "photons", mounting=[x_ships_only])


def x_disruptor(rules: Rules) -> Disruptor:
    """The X-disruptor differs in that it can be held."""
    plain = printed.disruptor(rules)
    power = replace(plain.power, holding="held", hold=rules["x-tech.disruptor_hold"])
    overload = replace(plain.armed_modes[0], hold=rules["x-tech.disruptor_overload_hold"])
    return Disruptor(rules, replace(plain, name="disruptor-X", power=power, armed_modes=(overload,)), [x_ships_only])


class PulsePhaser(DirectFire):
    """In place of its one shot it can fire two as a phaser-3, together or apart."""

    def __init__(self, rules: Rules, table: str, name: str) -> None:
        plain = x_phaser(rules, table)
        modes = (*plain.firing_modes, printed.as_phaser(rules, "pulse", "phaser-3"))
        definition = replace(plain, name=name, firing_modes=modes)
        super().__init__(definition, "phasers", mounting=[x_ships_only], withheld=withheld_modes(rules))
        self.pulses: int = rules["x-tech.pulses"]

    def modes(self, load: Load) -> tuple[str, ...]:
        return ("pulse",) if load == PULSED else super().modes(load)

    def unready(self, world: World, mount: Mount) -> str:
        pulsing = mount.marks.get(LAST_PULSE) == mount.fired and 0 < mount.shots < self.pulses
        return "" if pulsing and mount.lost is None else super().unready(world, mount)

    def terms(self, world: World, mount: Mount, mode: str) -> tuple[int, int]:
        shots, draw = super().terms(world, mount, mode)
        return self.pulses - mount.shots if mode == "pulse" else shots, draw

    def land(self, table: Battle, unit: Unit, gun: Gun, load: Load, mode: str, aim: Aim, hit: Hit) -> None:
        super().land(table, unit, gun, load, mode, aim, hit)
        if mode == "pulse":
            unit.mounts[gun.index].marks[LAST_PULSE] = table.world.clock
            unit.secret.loads[gun.index] = PULSED

    def end_turn(self, mount: Mount, load: Load) -> Load:
        mount.marks.pop(LAST_PULSE, None)
        return CHARGED


class XRack(Rack):
    def __init__(self, kit: Kit) -> None:
        figures = kit.rules.table("rack.types.G") | {"spaces": kit.values["x-tech.rack_spaces"], "drone": "VII"}
        super().__init__(kit, "rack-X", figures, mixes=True)

    def faults(self, kit: Kit, design: Design, spec: WeaponSpec) -> Iterable[DesignFault]:
        yield from x_ships_only(kit, design, spec)
        yield from super().faults(kit, design, spec)
