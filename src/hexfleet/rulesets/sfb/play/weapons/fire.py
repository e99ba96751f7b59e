"""Direct fire: what can shoot at what, the odds, and the shots themselves."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product

from msgspec import Struct

from hexfleet.authoring import (
    Blow,
    DiceGroup,
    Distribution,
    IllegalActionError,
    Narration,
    ShownDie,
    branch,
    mean,
    moments,
    pack,
    uniform,
    unknown,
)
from hexfleet.rulesets.sfb.model.kit import Battle, Gun, Kit, UnitKind, Weapon
from hexfleet.rulesets.sfb.model.part_data import Aim
from hexfleet.rulesets.sfb.model.state import Load, Shot, Unit, World, points
from hexfleet.rulesets.sfb.play.geometry import bearing_of, hit_from
from hexfleet.rulesets.sfb.play.log import NarratedEvent, OrderLapsed, emit_private, emit_public
from hexfleet.rulesets.sfb.play.orders.decision import Solution
from hexfleet.rulesets.sfb.play.systems.sensors import through_cloak
from hexfleet.rulesets.sfb.play.units import restricted, targets_for
from hexfleet.rulesets.sfb.ships.design import WeaponSpec

FACES = range(1, 7)


class ShotResult(Struct, omit_defaults=True):
    weapon: str
    mode: str
    dice: list[int]
    damage: int
    # Of the damage before the dice were rolled, for the luck chart.
    mean: float
    variance: float


class Fired(NarratedEvent, tag="fired"):
    rule = "fire"
    unit: str
    target: str
    range: int
    effective: int
    shift: int
    shots: list[ShotResult]
    seat: str
    passive: bool = False

    def tell(self) -> Narration:
        terms = ["passive fire control"] * self.passive
        terms += [f"effective {self.effective}"] * (self.effective != self.range)
        terms += [f"shift {self.shift:+}"] * bool(self.shift)
        total = sum(shot.damage for shot in self.shots)
        text = f"{self.unit} fires on {self.target} at range {self.range}" + f" ({', '.join(terms)})" * bool(terms)
        groups: dict[str, list[ShownDie]] = {}
        for shot in self.shots:
            shown = [ShownDie(6, face, shot.damage > 0, f"{shot.damage} damage") for face in shot.dice]
            groups.setdefault(shot.weapon + f", {shot.mode}" * (shot.mode != "standard"), []).extend(shown)
        return Narration(f"{text}: {total or 'no'} damage.", [DiceGroup(*group) for group in groups.items()])

    def blows(self) -> Iterable[Blow]:
        return [Blow(self.unit, self.target, sum(shot.damage for shot in self.shots))]


def odds(kit: Kit, weapon: Weapon, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> Distribution:
    """The exact damage of one shot."""
    aim = weapon.adjust(kit, aim)
    return weapon.whole_odds(load, aim) or _odds_of_roll(kit, weapon, spec, load, mode, aim)


def _odds_of_roll(kit: Kit, weapon: Weapon, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> Distribution:
    result = uniform(weapon.damage(spec, load, mode, aim, sum(faces)) for faces in product(FACES, repeat=weapon.dice))
    if weapon.rolls_damage(aim):
        result = branch(result, lambda amount: uniform(FACES) if amount else {0: 1.0})
    if obstacle := aim.obstacle:
        result = branch(result, lambda amount: {max(0, amount - obstacle.loss): 1.0})
    if aim.cloaked:
        result = branch(result, lambda amount: uniform(through_cloak(kit, amount, face) for face in FACES))
    return result


def mean_damage(kit: Kit, unit: Unit, gun: Gun, mode: str, aim: Aim) -> float:
    return mean(odds(kit, gun.weapon, gun.spec, unit.secret.loads[gun.index], mode, aim))


def modes_of(gun: Gun, load: Load) -> tuple[str, ...]:
    modes = gun.weapon.modes(load)
    return modes + gun.weapon.fitted_modes(gun.spec) if modes and gun.spec.fittings else modes


def terms_of(kit: Kit, world: World, unit: Unit, gun: Gun, mode: str) -> tuple[int, int]:
    """How many shots a mount can take now in a mode, and the capacitor energy of each."""
    shots, draw = gun.weapon.terms(world, unit.mounts[gun.index], mode)
    return shots, draw if "capacitor" in kit.of(unit).systems else 0


def capacitor_left(kit: Kit, world: World, unit: Unit, shots: Iterable[Shot]) -> int:
    """The energy in the unit's capacitor after those of `shots` that are its own."""
    guns = kit.of(unit).guns
    drawn = (terms_of(kit, world, unit, guns[shot.mount], shot.mode)[1] for shot in shots if shot.unit == unit.id)
    return unit.secret.capacitor - sum(drawn)


def silenced(world: World, unit: Unit) -> tuple[str, str] | None:
    """Why none of its weapons can fire, and the rule."""
    if unit.secret.payload:
        return "has no crew", "shuttles"
    stop = restricted(unit, "fire", world.clock)
    return (stop.reason, stop.rule) if stop else None


def solutions_of(kit: Kit, world: World, unit: Unit, targets: Sequence[Unit] | None = None) -> Iterator[Solution]:
    if silenced(world, unit):
        return
    sighted = None
    # Mounts of one line of the ship's file, loaded alike, have the same targets.
    known: dict[tuple[int, Load, tuple[str, ...]], dict[str, list[str]]] = {}
    for gun, mount, load in zip(kit.of(unit).guns, unit.mounts, unit.secret.loads, strict=True):
        weapon = gun.weapon
        if not (loaded := modes_of(gun, load)) or weapon.unready(world, mount):
            continue
        ways = {m: terms for m in loaded if (terms := terms_of(kit, world, unit, gun, m))[1] <= unit.secret.capacitor}
        if not ways:
            continue
        if sighted is None:
            sighted = _sight(kit, world, unit, targets_for(kit, world, unit) if targets is None else targets)
        if (modes := known.get(key := (id(gun.spec), load, tuple(ways)))) is None:
            ahead = [(name, aim) for name, kind, at, aim in sighted if at in gun.arc and kind.subject_to(weapon.hit_as)]
            if kit.obstacles:
                ahead = [(name, aim) for name, aim in ahead if not aim.obstacle or weapon.hit_as in aim.obstacle.passes]
            modes = known[key] = {
                mode: names
                for mode in ways
                if (names := [name for name, aim in ahead if not weapon.refusal(gun.spec, load, mode, aim)])
            }
        if modes:
            usual = ways[next(iter(modes))]
            yield Solution(unit.id, gun.index, modes, *usual, {m: ways[m] for m in modes if ways[m] != usual})


def _sight(kit: Kit, world: World, unit: Unit, others: Iterable[Unit]) -> list[tuple[str, UnitKind, int, Aim]]:
    """Each unit that it could fire on with the right weapon, and its bearing."""
    sighted = []
    for other in others:
        if kit.terrain.solid and kit.terrain.hides(unit.at, other.at):
            continue
        aim = kit.sensors.aim(kit, world, unit, other)
        if not (aim.passive and kit.sensors.refusal(kit, aim)):
            sighted.append((other.id, kit.of(other).kind, bearing_of(unit, other), aim))
    return sighted


def objection(kit: Kit, world: World, unit: Unit, shot: Shot) -> tuple[str, str] | None:
    """Why one shot cannot be taken, and the rule."""
    if stop := silenced(world, unit):
        return f"{unit.id} {stop[0]}, and cannot fire", stop[1]
    guns = kit.of(unit).guns
    if not 0 <= shot.mount < len(guns):
        return f"{unit.id} has {len(guns)} weapons, numbered from 0", "fire"
    gun, load = guns[shot.mount], unit.secret.loads[shot.mount]
    weapon, name = gun.weapon, f"{gun.label} of {unit.id}"
    if why := weapon.unready(world, unit.mounts[shot.mount]):
        return f"{name} {why}", "fire"
    if shot.mode not in (modes := modes_of(gun, load)):
        ways = " or ".join(mode.removeprefix("as ") for mode in modes)
        return f"{name} " + (f"can fire only as {ways}" if modes else "is not armed"), weapon.rule
    target = world.units.get(shot.target)
    if target is None or not kit.scenario_rules.may_attack(unit, target) or not kit.of(target).kind.subject_to("fire"):
        return unknown("target", shot.target, [other.id for other in targets_for(kit, world, unit)]).rstrip("."), "fire"
    if not kit.of(target).kind.subject_to(weapon.hit_as):
        return f"{name} cannot harm {target.id}", weapon.rule
    if kit.terrain.hides(unit.at, target.at):
        return f"a planet or sun hides {target.id} from {unit.id}", "planets"
    if bearing_of(unit, target) not in gun.arc:
        return f"{target.id} is outside the {gun.spec.arc} arc of {name}", "arcs"
    aim = kit.sensors.aim(kit, world, unit, target)
    if aim.obstacle and weapon.hit_as not in aim.obstacle.passes:
        return f"{name} cannot fire on {target.id}: {aim.obstacle.reason}", aim.obstacle.rule
    if why := kit.sensors.refusal(kit, aim):
        return f"{unit.id} {why}", "lock-on"
    if why := weapon.refusal(gun.spec, load, shot.mode, aim):
        return f"{name} {why}", weapon.rule
    return None


def check_fire(kit: Kit, world: World, shots: Sequence[tuple[Unit, Shot]]) -> None:
    taken: Counter[tuple[str, int]] = Counter()
    drawn: Counter[str] = Counter()
    first_terms: dict[tuple[str, int], tuple[int, int]] = {}
    for unit, shot in shots:
        if why := objection(kit, world, unit, shot):
            raise IllegalActionError(f"{why[0]}.", why[1])
        gun = kit.of(unit).guns[shot.mount]
        taken[unit.id, shot.mount] += 1
        most, draw = terms = terms_of(kit, world, unit, gun, shot.mode)
        if taken[unit.id, shot.mount] > most or first_terms.setdefault((unit.id, shot.mount), terms) != terms:
            raise IllegalActionError(f"{gun.label} of {unit.id} cannot fire that often.", "fire")
        drawn[unit.id] += draw
        if drawn[unit.id] > unit.secret.capacitor:
            raise IllegalActionError(
                f"The capacitor of {unit.id} holds only {points(unit.secret.capacitor)}.", "phasers"
            )


def open_fire(table: Battle, scored: Callable[[ShotResult], int] = lambda result: result.damage) -> None:
    """Every shot is rolled before any damage is applied, so fire is simultaneous.

    The admiral's futures give another `scored`, to take the luck out of them."""
    kit, world = table.kit, table.world
    salvos: dict[tuple[str, str], list[Shot]] = {}
    for seat, bridge in world.bridges.items():
        for shot in bridge.fire:
            if shot.unit not in world.units:
                continue
            if why := objection(kit, world, world.units[shot.unit], shot):
                emit_private(table, seat, OrderLapsed(shot.unit, why[0]))
            else:
                salvos.setdefault((shot.unit, shot.target), []).append(shot)
        if bridge.fire:
            bridge.fire = []
    aims = {pair: kit.sensors.aim(kit, world, world.units[pair[0]], world.units[pair[1]]) for pair in salvos}
    for (name, target), shots in salvos.items():
        unit, aim = world.units[name], aims[name, target]
        unit.marks["attacked"] = world.clock
        loads = [unit.secret.loads[shot.mount] for shot in shots]
        outcomes = [_roll(table, unit, shot, aim) for shot in shots]
        emit_public(table, Fired(name, target, aim.range, aim.effective, aim.shift, outcomes, unit.seat, aim.passive))
        for shot, load, outcome in zip(shots, loads, outcomes, strict=True):
            gun = kit.of(unit).guns[shot.mount]
            hit = hit_from(kit, world, unit, world.units[target], scored(outcome), gun.weapon.name)
            hit.phaser = gun.weapon.hit_as == "phaser"
            gun.weapon.land(table, unit, gun, load, shot.mode, aim, hit)
        for told in kit.after_fire:
            told(table, unit, shots)


def _moments(kit: Kit, gun: Gun, load: Load, mode: str, aim: Aim) -> tuple[float, float]:
    known, key = kit.shot_moments, (gun.weapon, pack(gun.spec), load, mode, aim)
    if (found := known.get(key)) is None:
        if len(known) >= 2000:
            known.clear()
        average, variance = moments(_odds_of_roll(kit, gun.weapon, gun.spec, load, mode, gun.weapon.adjust(kit, aim)))
        # Rounded, since the last digits of a sum can differ between Pythons and the record's hash takes them in.
        found = known[key] = round(average, 4), round(variance, 4)
    return found


def _roll(table: Battle, unit: Unit, shot: Shot, aim: Aim) -> ShotResult:
    kit, mount, load = table.kit, unit.mounts[shot.mount], unit.secret.loads[shot.mount]
    gun = kit.of(unit).guns[shot.mount]
    weapon = gun.weapon
    average, variance = _moments(kit, gun, load, shot.mode, aim)
    aim = weapon.adjust(kit, aim)
    faces = [table.roll() for _ in range(weapon.dice)]
    amount = weapon.damage(gun.spec, load, shot.mode, aim, sum(faces))
    if amount and weapon.rolls_damage(aim):
        faces.append(amount := table.roll())
    if aim.obstacle:
        amount = max(0, amount - aim.obstacle.loss)
    if amount and aim.cloaked:
        faces.append(table.roll())
        amount = through_cloak(kit, amount, faces[-1])
    _, draw = terms_of(kit, table.world, unit, gun, shot.mode)
    mount.fired, mount.shots = table.world.clock, mount.shots + 1
    unit.secret.loads[shot.mount] = weapon.spent(load)
    unit.secret.capacitor = max(0, unit.secret.capacitor - draw)
    return ShotResult(weapon.name, weapon.shot_label(load, shot.mode), faces, amount, average, variance)
