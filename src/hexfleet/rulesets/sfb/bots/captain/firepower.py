"""What a ship's weapons would do at any range and bearing. An enemy's loads are judged by when they last fired."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from hexfleet.authoring import mean
from hexfleet.rulesets.sfb.model.kit import Gun, Kit, ResolvedDesign
from hexfleet.rulesets.sfb.model.part_data import Aim
from hexfleet.rulesets.sfb.model.state import IMPULSES, NEVER, Battlefield, Load, Mount, Unit, World
from hexfleet.rulesets.sfb.play.weapons.fire import odds

# Beyond this range, fire is too weak to steer by.
FAR = 15
# The range at which a ship's readiness is judged.
CLOSE = 3
# The range within which overloads can fire.
OVERLOAD_RANGE = 8
# No weapon takes longer to arm.
ARMING_TURNS = 3
# A plasma launcher shows nothing when it launches, so an enemy's is loaded this share of the time.
PLASMA_LOADED = 0.9
# The share of an overloaded photon's damage that comes back at point-blank range.
FEEDBACK = 0.25
# The share of a seeker's warhead that is expected to arrive.
ARRIVES = 0.65
_NOT_DIRECT = ("drones", "anti-drones", "esg")


class Sight(NamedTuple):
    """The part of an `Aim` that does not depend on the range."""

    shift: int = 0
    locked: bool = True
    added: int = 0
    cloaked: bool = False


def sight_of(kit: Kit, world: World, unit: Unit, target: Unit) -> Sight:
    aim = kit.sensors.aim(kit, world, unit, target)
    # A lock that a planet or a fire control's warming up has broken will soon be back.
    locked = unit.locked and target.id not in unit.lost_locks
    return Sight(aim.shift, locked, aim.effective - aim.range * (1 if aim.locked else 2), aim.cloaked)


class _Curve(dict[int, float]):
    """One mount's mean damage by range, with the best of some loads, worked out as it is asked for."""

    def __init__(self, kit: Kit, gun: Gun, loads: tuple[Load, ...], sight: Sight) -> None:
        self.kit, self.gun, self.loads, self.sight = kit, gun, loads, sight

    def __missing__(self, reach: int) -> float:
        weapon, spec, (shift, locked, added, cloaked) = self.gun.weapon, self.gun.spec, self.sight
        plasma, best = weapon.rule == "plasma", 0.0
        # A torpedo does about twice what its bolt would, and minds jamming less.
        shift = max(0, shift - 2) if plasma else shift
        aim = Aim(reach, reach * (1 if locked else 2) + added, shift * abs(shift), shift, cloaked, locked=locked)
        for load in self.loads:
            best = max(best, ARRIVES * weapon.warhead_after(load, reach))
            for mode in weapon.modes(load)[:1]:
                if not weapon.refusal(spec, load, mode, aim):
                    best = max(best, mean(odds(self.kit, weapon, spec, load, mode, aim)))
        if reach <= weapon.feedback_range:
            best *= 1 - FEEDBACK
        self[reach] = best = best * (2 if plasma else weapon.burst)
        return best


class _Line(NamedTuple):
    """The mounts of one line of a ship's file."""

    gun: Gun
    mounts: list[int]
    # The turns that it takes to arm, and the standard and the heaviest load that it can then have.
    turns: int
    loads: tuple[Load, ...]


class FirepowerTables:
    """What is worked out once for a kit."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self._lines: dict[ResolvedDesign, list[_Line]] = {}
        self._curves: dict[object, _Curve] = {}

    def lines(self, resolved: ResolvedDesign) -> list[_Line]:
        if (found := self._lines.get(resolved)) is None:
            by_spec: dict[int, _Line] = {}
            for gun in resolved.guns:
                if gun.weapon.rule not in _NOT_DIRECT:
                    if id(gun.spec) not in by_spec:
                        by_spec[id(gun.spec)] = _Line(gun, [], *_arming(resolved, gun))
                    by_spec[id(gun.spec)].mounts.append(gun.index)
            found = self._lines[resolved] = list(by_spec.values())
        return found

    def curve(self, gun: Gun, loads: tuple[Load, ...], sight: Sight) -> _Curve:
        key = gun.weapon.name, gun.spec.range, tuple(gun.spec.fittings), loads, sight
        if (found := self._curves.get(key)) is None:
            found = self._curves[key] = _Curve(self.kit, gun, loads, sight)
        return found


def _arming(resolved: ResolvedDesign, gun: Gun) -> tuple[int, tuple[Load, ...]]:
    world: World = Battlefield(turn=ARMING_TURNS)
    weapon, soonest = gun.weapon, 0
    full = weapon.initial(resolved.design, gun.spec, 3)
    load = weapon.spent(full)
    for turns in range(1, ARMING_TURNS + 1):
        armings = weapon.armings(world, Mount(), load)
        if weapon.guards or not armings:
            break
        soonest = soonest or turns * any(arming.load.ready for arming in armings)
        load = next((arming.load for arming in armings if arming.key == "standard"), armings[-1].load)
        if load.ready:
            return soonest, (load, *[arming.load for arming in armings if arming.key.startswith("overload")][-1:])
    return 1, (full,)


class Battery(dict[tuple[int, int], float]):
    """Some of a ship's weapons, against one target. It keeps each answer of `at`, by range and bearing."""

    __slots__ = ("_groups",)

    def __init__(self, groups: list[tuple[frozenset[int], float, _Curve]]) -> None:
        self._groups = groups

    def __bool__(self) -> bool:
        return bool(self._groups)

    def __missing__(self, key: tuple[int, int]) -> float:
        self[key] = found = self.at(*key)
        return found

    def at(self, reach: int, bearing: int = 0) -> float:
        total = 0.0
        if reach <= FAR:
            for arc, count, curve in self._groups:
                if bearing in arc:
                    total += count * curve[reach]
        return total


def turn_of(clock: int) -> int:
    return (clock - 1) // IMPULSES + 1


Readiness = list[tuple[Gun, float, tuple[Load, ...]]]


def whole(kit: Kit, unit: Unit) -> Readiness:
    """All that it has left, fully armed."""
    lines, mounts = kit.extension(FirepowerTables).lines(kit.of(unit)), unit.mounts
    return [(line.gun, n, line.loads) for line in lines if (n := sum(mounts[i].lost is None for i in line.mounts))]


def seen_ready(kit: Kit, unit: Unit, turn: int) -> Readiness:
    """What anyone can tell that it could fire in a turn: this one, or a later."""
    found: Readiness = []
    for gun, places, turns, loads in kit.extension(FirepowerTables).lines(kit.of(unit)):
        count = 0.0
        for place in places:
            mount = unit.mounts[place]
            if mount.marks and gun.weapon.rounds_left(mount) == 0:
                continue
            count += mount.lost is None and (mount.fired == NEVER or turn - turn_of(mount.fired) >= turns)
        if count:
            found.append((gun, count * (PLASMA_LOADED if gun.weapon.rule == "plasma" else 1), loads))
    return found


def own_ready(kit: Kit, unit: Unit, spending: Container[tuple[str, int]] = (), rearmed: bool = False) -> Readiness:
    """What its own seat knows that it can still fire in this turn, or once it has been `rearmed` by another form."""
    found: Readiness = []
    held = unit.secret.loads
    for gun, places, turns, loads in kit.extension(FirepowerTables).lines(kit.of(unit)):
        counts: dict[tuple[Load, ...], int] = {}
        for place in places:
            mount, load, spent = unit.mounts[place], held[place], (unit.id, place) in spending
            if mount.lost is not None or (mount.marks and gun.weapon.rounds_left(mount) == 0):
                continue
            if rearmed:
                if turns == 1 or (not spent and load.turns + 1 >= turns):
                    counts[loads] = counts.get(loads, 0) + 1
            elif load.ready and not spent and mount.shots < gun.weapon.shots:
                counts[load,] = counts.get((load,), 0) + 1
        found += [(gun, count, each) for each, count in counts.items()]
    return found


def ready_with(kit: Kit, unit: Unit, loads: Sequence[Load]) -> Readiness:
    """What it could fire in a turn that it began with those loads."""
    found: Readiness = []
    for line in kit.extension(FirepowerTables).lines(kit.of(unit)):
        live = (
            n for n in line.mounts if unit.mounts[n].lost is None and line.gun.weapon.rounds_left(unit.mounts[n]) != 0
        )
        ready = [loads[place] for place in live if loads[place].ready]
        found += [(line.gun, ready.count(load), (load,)) for load in dict.fromkeys(ready)]
    return found


def quick(kit: Kit, unit: Unit, ready: Readiness) -> Readiness:
    """The ready weapons that can fire in every turn."""
    slow = {line.gun.index for line in kit.extension(FirepowerTables).lines(kit.of(unit)) if line.turns > 1}
    return [each for each in ready if each[0].index not in slow]


def wait_of(kit: Kit, world: World, unit: Unit) -> int:
    """The impulses until most of the weapons that fired late in the last turn can fire again."""
    if world.impulse >= kit.values["fire.gap"]:
        return 0
    mounts = zip(kit.of(unit).guns, unit.mounts, strict=True)
    waits = sorted(m.fired + gun.weapon.gap - world.clock for gun, m in mounts if m.lost is None and not m.shots)
    return max(0, waits[len(waits) // 2]) if waits else 0


def battery(kit: Kit, ready: Readiness, sight: Sight = Sight()) -> Battery:  # noqa: B008
    curve = kit.extension(FirepowerTables).curve
    return Battery([(gun.arc, count, curve(gun, loads, sight)) for gun, count, loads in ready])


def punch(kit: Kit, ready: Readiness) -> float:
    """Their mean damage at close range, wherever they bear."""
    curve, clear = kit.extension(FirepowerTables).curve, Sight()
    return sum(count * curve(gun, loads, clear)[CLOSE] for gun, count, loads in ready)


def ready_share(kit: Kit, unit: Unit, ready: Readiness) -> float:
    return punch(kit, ready) / (punch(kit, whole(kit, unit)) or 1)


def harm_of(damage: float, shield: float, shield_value: float) -> float:
    """What a volley of that mean is worth against a shield, given that the dice may carry it past or not."""
    if not damage:
        return 0.0
    over = damage - shield
    inside: float = (over + (over * over + damage * damage / 12) ** 0.5) / 2
    return shield_value * damage + (1 - shield_value) * inside
