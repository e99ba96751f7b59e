"""Special sensors. Each is a channel that does one job in a turn, and that its own ship's fire can blind."""

from collections import Counter
from collections.abc import Sequence

from hexfleet.authoring import Distribution, Rules, join, percent
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, Weapon
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import Aim, Arming
from hexfleet.rulesets.sfb.model.state import Load, Mount, Shot, Unit, World, energy
from hexfleet.rulesets.sfb.play.log import Mishap, emit_public
from hexfleet.rulesets.sfb.play.units import restricted
from hexfleet.rulesets.sfb.play.weapons.phasers import LOW_POWER
from hexfleet.rulesets.sfb.variants.habits import live_mounts

SENSOR = "special-sensor"
POWERED = Load("powered")
# A channel's marks: the clock at which it can see again, and the turn in which it last took a job.
BLIND, BUSY = Key("blind"), Key("busy")


class Blinded(Mishap, tag="scout-blinded"):
    rule = "scouts"
    log_as = "routine"
    channels: list[str]

    def words(self) -> str:
        return f"The fire of {self.unit} blinds its {join(self.channels)}."


class SpecialSensor(Weapon):
    name = SENSOR
    rule = "scouts"
    hit_as = "torpedo"

    def __init__(self, rules: Rules) -> None:
        self.repair = rules["scouts.repair"]
        self._armings = [
            Arming("off", "Off", 0, Load()),
            Arming("standard", "On", energy(rules["scouts.power"]), POWERED),
        ]

    def armings(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        return self._armings

    def describe(self, load: Load) -> str:
        return load.mode

    def unready(self, world: World, mount: Mount) -> str:
        wait = mount.marks.get(BLIND, 0) - world.clock
        return super().unready(world, mount) or f"blind for {wait} more impulse{'s' * (wait > 1)}" * (wait > 0)

    def samples(self) -> dict[str, tuple[Load, str]]:
        return {}


def odds_of_breaking(kit: Kit, aim: Aim) -> tuple[Distribution, str]:
    values = kit.values
    if aim.range > values["scouts.range"]:
        return {0: 1.0}, f"reaches only {values['scouts.range']} hexes"
    once, tries = values["scouts.break_roll"] / 6, values["scouts.break_tries"]
    chances = f"{percent(once)} of the time, and {percent(1 - (1 - once) ** tries)} in its {tries} tries"
    return {0: 1.0}, f"breaks a drone's lock-on {chances}"


def working(kit: Kit, world: World, unit: Unit) -> list[int]:
    """Its channels that have power and can see. None works without active fire control (G24.161)."""
    if unit.bars and restricted(unit, "lock", world.clock):
        return []
    powered = (n for n in live_mounts(kit, unit, SENSOR) if unit.secret.loads[n] == POWERED)
    return [n for n in powered if unit.mounts[n].marks.get(BLIND, 0) <= world.clock]


def idle(kit: Kit, world: World, unit: Unit) -> list[int]:
    return [n for n in working(kit, world, unit) if unit.mounts[n].marks.get(BUSY) != world.turn]


def blinding(kit: Kit, unit: Unit, shots: Sequence[Shot]) -> int:
    """How many of the shots blind a channel. Those of the lightest weapons do not, nor any of a base (G24.134)."""
    resolved = kit.of(unit)
    if "engines" not in resolved.systems or "scout" not in resolved.systems:
        return 0
    guns, fired = resolved.guns, Counter(shot.mount for shot in shots if shot.mode != LOW_POWER)
    return sum(guns[mount].weapon.guards != "light" or count > 1 for mount, count in fired.items())


def blind(table: Battle, unit: Unit, count: int) -> None:
    """Idle channels go first. With none left to blind, the one that would recover soonest waits longer (G24.131)."""
    kit, world, labels = table.kit, table.world, []
    powered = [n for n in live_mounts(kit, unit, SENSOR) if unit.secret.loads[n] == POWERED]

    def until(n: int) -> int:
        return max(world.clock, unit.mounts[n].marks.get(BLIND, 0))

    for _ in range(count if powered else 0):
        channel = min(powered, key=lambda n: (until(n), unit.mounts[n].marks.get(BUSY) == world.turn, -n))
        unit.mounts[channel].marks[BLIND] = until(channel) + kit.values["scouts.blinded"]
        labels.append(kit.of(unit).guns[channel].label)
    if labels:
        emit_public(table, Blinded(unit.id, sorted(set(labels))))
