"""The plasmatic pulsar: one shot that goes on striking for several impulses, and splashes three shields."""

from collections.abc import Iterable, Sequence
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.authoring import Blow, Distribution, Narration, Rules, counted, distance, sides_toward
from hexfleet.rulesets.sfb.model.kit import Battle, Gun, Kit, System
from hexfleet.rulesets.sfb.model.part_data import Aim, Arming, SheetNote
from hexfleet.rulesets.sfb.model.range_tables import banded, out_of_reach, range_heads
from hexfleet.rulesets.sfb.model.state import Hit, Load, Mount, Unit, VariantState, World, energy
from hexfleet.rulesets.sfb.play.geometry import bearing_of, hit_from, places, protection
from hexfleet.rulesets.sfb.play.log import NarratedEvent, dice, emit_public
from hexfleet.rulesets.sfb.play.units import restricted
from hexfleet.rulesets.sfb.play.weapons.fire import FACES
from hexfleet.rulesets.sfb.play.weapons.heavy import OFF, HeavyWeapon
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec

PPD = "PPD"


class PulseRun(Struct):
    unit: str
    mount: int
    target: str
    left: int
    # The shift at which it took its wave-lock, or None while it has none.
    lock: int | None


class PulseRuns(VariantState, tag="pulses"):
    on_map = True

    runs: list[PulseRun] = []


class Pulsed(NarratedEvent, tag="pulsed"):
    rule = "pulsars"
    unit: str
    target: str
    range: int
    amount: int
    left: int
    # Empty if it has a wave-lock already.
    rolls: list[int]

    def tell(self) -> Narration:
        how = "on its wave-lock" if not self.rolls else "and takes a wave-lock" if self.amount else "with no wave-lock"
        text = f"The pulsar of {self.unit} pulses at {self.target} at range {self.range} {how}"
        left = f", with {counted(self.left, 'pulse')} left" * bool(self.left)
        return Narration(
            f"{text}: {self.amount or 'no'} damage{left}.",
            [dice(PPD, self.rolls, bool(self.amount))] if self.rolls else [],
        )

    def blows(self) -> Iterable[Blow]:
        return [Blow(self.unit, self.target, self.amount)]


class PulseLost(NarratedEvent, tag="pulse-lost"):
    rule = "pulsars"
    unit: str
    pulses: int
    why: str

    def words(self) -> str:
        return f"The pulsar of {self.unit} loses {counted(self.pulses, 'pulse')}: {self.why}."


def runs_of(world: World) -> list[PulseRun]:
    return state.runs if (state := PulseRuns.of(world)) else []


def splash(amount: int, corner: bool) -> tuple[int, int, int]:
    """A pulse's points on the facing shield, its stronger neighbour and its weaker one (E11.35).

    A line of fire through a corner is shared by the two shields there."""
    if corner:
        return amount - amount // 2, amount // 2, 0
    return amount - (amount > 1) - (amount > 2), int(amount > 1), int(amount > 2)


class Pulsar(HeavyWeapon):
    rule = "pulsars"
    hit_as = "drone"
    dice = 2

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, PPD)
        self.pulse = energy(self.table["pulse_cost"])
        self.turn = self.pulse * self.table["pulses"] // 2
        self.overload = Load("overload", 2, self.pulse * self.table["overload_pulses"], True)

    def pulses(self, load: Load) -> int:
        return load.energy // self.pulse

    def initial(self, design: Design, spec: WeaponSpec, status: int) -> Load:
        turns = max(0, status - 1)
        return Load("standard", turns, turns * self.turn, turns == 2) if turns else Load()

    def armings(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        hold = energy(self.table["hold"]) * load.ready
        armings = [OFF]
        if load.ready:
            armings.append(Arming("standard", f"Hold {self.pulses(load)} pulses", hold, load))
        else:
            for key, cost in (("light", self.pulse), ("standard", self.turn)):
                after = Load("standard", load.turns + 1, load.energy + cost, bool(load.turns))
                label = (
                    f"{self.pulses(after)} pulses" if after.ready else f"Begin arming{', lightly' * (key == 'light')}"
                )
                armings.append(Arming(key, label, cost, after))
        if load.energy >= self.turn:
            label = f"Overload, {self.pulses(self.overload)} pulses"
            armings.append(Arming("overload", label, hold + self.overload.energy - load.energy, self.overload))
        return armings

    def end_turn(self, mount: Mount, load: Load) -> Load:
        return Load() if load.mode == "overload" else load

    def describe(self, load: Load) -> str:
        return f"{load.mode}, {self.pulses(load)} pulses" if load.ready else super().describe(load)

    def refusal(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        if aim.range < self.table["least_range"]:
            return f"cannot fire at a range under {self.table['least_range']}"
        if aim.cloaked or not aim.locked:
            return "needs a lock-on to a target that is not cloaked"
        too_far = self.too_far_overloaded(aim) if load.mode == "overload" else ""
        return too_far or out_of_reach(aim, max(self.table["bands"], default=0))

    def locks(self, aim: Aim, roll: int) -> bool:
        return bool(roll + aim.shift <= banded(self.table["bands"], self.table["hit"], aim.effective, 0))

    def strength(self, aim: Aim) -> int:
        return int(banded(self.table["bands"], self.table["damage"], aim.range, 0))

    def damage(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim, roll: int) -> int:
        return self.strength(aim) * self.locks(aim, roll)

    def _odds(self, load: Load, aim: Aim, each: int) -> Distribution:
        """Every pulse strikes from the first that takes a wave-lock."""
        chance, pulses = sum(self.locks(aim, a + b) for a, b in product(FACES, FACES)) / 36, self.pulses(load)
        odds = {0: (1 - chance) ** pulses}
        for missed in range(pulses):
            total = each * (pulses - missed)
            odds[total] = odds.get(total, 0) + chance * (1 - chance) ** missed
        return {total: share for total, share in sorted(odds.items()) if share}

    def whole_odds(self, load: Load, aim: Aim) -> Distribution:
        return self._odds(load, aim, self.strength(aim))

    def facing_odds(self, load: Load, aim: Aim, corner: bool) -> Distribution:
        return self._odds(load, aim, splash(self.strength(aim), corner)[0])

    def risk(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        return f"The figures are for all {self.pulses(load)} pulses, if the range and the shield stay the same."

    def land(self, table: Battle, unit: Unit, gun: Gun, load: Load, mode: str, aim: Aim, hit: Hit) -> None:
        world = table.world
        strike(table, unit, hit)
        if left := self.pulses(load) - 1:
            lock = self.adjust(table.kit, aim).shift if hit.amount else None
            (PulseRuns.of(world) or PulseRuns().put_in(world)).runs.append(
                PulseRun(unit.id, gun.index, hit.target, left, lock)
            )

    def samples(self) -> dict[str, tuple[Load, str]]:
        standard = Load("standard", 2, 2 * self.turn, True)
        return {PPD: (standard, "standard"), f"overloaded {PPD}": (self.overload, "overload")}

    def chart(self) -> Sequence[Sequence[object]]:
        table = self.table
        heads = range_heads([table["least_range"] - 1, *table["bands"]])[1:]
        spread = [splash(amount, False) for amount in table["damage"]]
        return [
            ["Range", *heads],
            ["Locks on 2d6 up to", *table["hit"]],
            ["Damage of a pulse", *table["damage"]],
            ["Splash", *(f"{stronger}+{facing}+{weaker}" for facing, stronger, weaker in spread)],
        ]


def strike(table: Battle, unit: Unit, hit: Hit) -> None:
    """Each pulse is a volley of its own (E11.332), and comes before the impulse's other fire."""
    kit, world, target = table.kit, table.world, table.world.units[hit.target]
    hit.wave = min((0, *(other.wave for other in world.hits))) - 1
    if not kit.of(target).defences:
        world.hits += [hit] * bool(hit.amount)
        return
    corner = [side for side in sides_toward(*places(target, unit), target.facing) if side != hit.side]
    beside = sorted(((hit.side + turn) % 6 for turn in (1, -1)), key=lambda side: -protection(kit, target, side))
    for side, amount in zip((hit.side, *(corner or beside)), splash(hit.amount, bool(corner)), strict=False):
        world.hits += [replace(hit, amount=amount, side=side)] * bool(amount)


def _why_it_ends(kit: Kit, world: World, unit: Unit, run: PulseRun) -> str:
    """E11.54."""
    target = world.units.get(run.target)
    if target is None:
        return "its target is gone"
    if unit.mounts[run.mount].lost is not None:
        return "it is destroyed"
    if stop := restricted(unit, "fire", world.clock):
        return f"the ship {stop.reason}"
    if target.at != unit.at and bearing_of(unit, target) not in kit.of(unit).guns[run.mount].arc:
        return f"{target.id} is outside its arc"
    aim = kit.sensors.aim(kit, world, unit, target)
    if aim.obstacle and Pulsar.hit_as not in aim.obstacle.passes:
        return aim.obstacle.reason
    if aim.cloaked or not aim.locked:
        return f"it has no lock-on to {target.id}"
    return f"{target.id} is out of range" if aim.effective > kit.values[f"{PPD}.bands"][-1] else ""


def pulse_again(table: Battle) -> None:
    """Fire the next pulse of every shot that is under way, together with each impulse's fire."""
    kit, world = table.kit, table.world
    state = PulseRuns.take_from(world)
    for run in state.runs if state else ():
        if (unit := world.units.get(run.unit)) is None:
            continue
        if why := _why_it_ends(kit, world, unit, run):
            emit_public(table, PulseLost(unit.id, run.left, why))
            continue
        run.left -= 1
        _pulse(table, unit, run)
        if run.left:
            (PulseRuns.of(world) or PulseRuns().put_in(world)).runs.append(run)


def _pulse(table: Battle, unit: Unit, run: PulseRun) -> None:
    kit, world, target, pulsar = table.kit, table.world, table.world.units[run.target], table.kit.weapons[PPD]
    assert isinstance(pulsar, Pulsar)
    unit.marks["attacked"] = world.clock
    if distance(unit.at, target.at) < pulsar.table["least_range"]:
        emit_public(table, PulseLost(unit.id, 1, f"{target.id} is too near"))
        return
    aim, rolls = pulsar.adjust(kit, kit.sensors.aim(kit, world, unit, target)), []
    # A shift that has grown since the wave-lock was taken calls for another roll (E11.53).
    if run.lock is None or aim.shift > run.lock:
        rolls = [table.roll(), table.roll()]
        run.lock = aim.shift if pulsar.locks(aim, sum(rolls)) else None
    amount = 0 if run.lock is None else pulsar.strength(aim)
    emit_public(table, Pulsed(unit.id, target.id, aim.range, amount, run.left, rolls))
    strike(table, unit, hit_from(kit, world, unit, target, amount, PPD))


class Pulsing(System):
    """A system that only adds lines to the sheet."""

    name = "pulsing"

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        for run in runs_of(world):
            if run.unit == unit.id:
                lock = "no wave-lock" if run.lock is None else "a wave-lock"
                yield kit.of(unit).guns[run.mount].label, f"{run.left} more at {run.target}, with {lock}"
