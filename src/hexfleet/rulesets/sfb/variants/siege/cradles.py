"""PODs while they are attached. Those on one side of a mothership share a mount, whose marks hold their state."""

from collections import Counter
from collections.abc import Iterable

from hexfleet.authoring import Rules, join, plural
from hexfleet.rulesets.sfb.model.interfaces import InternalHits
from hexfleet.rulesets.sfb.model.kit import Battle, Gun, Kit
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import Aim, DesignFault
from hexfleet.rulesets.sfb.model.state import IMPULSES, NEVER, Hit, Load, Mount, Unit, World
from hexfleet.rulesets.sfb.play.damage.chart import AnyWeapon, BoxEntry, PhaserEntry, destroy_box
from hexfleet.rulesets.sfb.play.log import NarratedEvent, OrderLapsed, emit_private, emit_public
from hexfleet.rulesets.sfb.play.weapons.phasers import Phaser
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec

# The straight row out of each side. No other bearing lies within two degrees of one.
ROWS = {f"row-{side + 1}": [(60 * side - 2) % 360, 60 * side + 2] for side in range(6)}
# A cradle's marks, beside each POD's charge and last shot: how many it holds, and the clock of its last launch.
HELD = Key("pods")
LAST_LAUNCH = Key("launch")
HULLS = ("centre-hull", "forward-hull", "aft-hull")


class PodHit(NarratedEvent, tag="pod-hit"):
    rule = "pods-attached"
    log_as = "aftermath"
    unit: str
    # The hull box that went with it, or "" if none was left.
    hull: str
    # The same for each further POD that the volley took.
    more: list[str] = []

    def words(self) -> str:
        if self.more:
            hulls = Counter((self.hull, *self.more))
            points = hulls.pop("", 0)
            parts = [f"{count} {hull.replace('-', ' ')} {plural('box', count)}" for hull, count in hulls.items()]
            parts += [f"{points} more {plural('point', points)} for want of hull"] * bool(points)
            return f"Shuttle hits on {self.unit} take {len(self.more) + 1} attached PODs, and with them {join(parts)}."
        extra = f"one {self.hull.replace('-', ' ')} box with it" if self.hull else "with no hull left, one more point"
        return f"A shuttle hit on {self.unit} takes an attached POD, and {extra}."


def carried(design: Design) -> list[int]:
    """Its PODs by side, from `pods = N` or `pods = [six numbers]` under [systems]."""
    written = design.systems.get("pods", [])
    return written if isinstance(written, list) else [written] * 6


def cradles(kit: Kit, unit: Unit) -> list[Gun]:
    """A unit's cradles, in the order of its sides."""
    return [gun for gun in kit.of(unit).guns if isinstance(gun.weapon, Cradle)]


def aboard(mount: Mount) -> range:
    return range(mount.marks[HELD])


def charge(mount: Mount, pod: int) -> int:
    return mount.marks[Key(f"shots-{pod}")]


def fired(mount: Mount, pod: int) -> int:
    return mount.marks.get(Key(f"fired-{pod}"), NEVER)


def detach(mount: Mount, pod: int) -> tuple[int, int]:
    """Take a POD off, and give its charge and when it last fired. The last POD moves to its place."""
    marks, state = mount.marks, (charge(mount, pod), fired(mount, pod))
    marks[HELD] = last = marks[HELD] - 1
    marks[Key(f"shots-{pod}")], marks[Key(f"fired-{pod}")] = charge(mount, last), fired(mount, last)
    del marks[Key(f"shots-{last}")]
    marks.pop(Key(f"fired-{last}"), None)
    return state


def fired_this_turn(world: World, clock: int) -> bool:
    return clock > (world.turn - 1) * IMPULSES


class PodWeapon(Phaser):
    """A standard phaser-2 that draws on no ship's capacitor."""

    designed = False

    def __init__(self, rules: Rules, name: str) -> None:
        super().__init__(rules, "phaser-2")
        self.name, self.draw, self.guards = name, 0, "light"

    def faults(self, kit: Kit, design: Design, spec: WeaponSpec) -> Iterable[DesignFault]:
        yield "PODs are not listed as weapons. A mothership has pods = N, for each side, under [systems].", spec.type


class Cradle(PodWeapon):
    rule = "pods-attached"
    is_box = False

    def _ready(self, world: World, mount: Mount) -> list[int]:
        def cool(clock: int) -> bool:
            return not fired_this_turn(world, clock) and world.clock >= clock + self.gap

        return [pod for pod in aboard(mount) if charge(mount, pod) and cool(fired(mount, pod))]

    def unready(self, world: World, mount: Mount) -> str:
        return "" if self._ready(world, mount) else "has none ready" if aboard(mount) else "has none left"

    def terms(self, world: World, mount: Mount, mode: str) -> tuple[int, int]:
        return len(self._ready(world, mount)), 0

    def land(self, table: Battle, unit: Unit, gun: Gun, load: Load, mode: str, aim: Aim, hit: Hit) -> None:
        super().land(table, unit, gun, load, mode, aim, hit)
        mount = unit.mounts[gun.index]
        pod = max(self._ready(table.world, mount), key=lambda pod: charge(mount, pod))
        mount.marks[Key(f"shots-{pod}")] -= 1
        mount.marks[Key(f"fired-{pod}")] = table.world.clock


def drop_departed_shots(table: Battle) -> None:
    """Fire is ordered before launches, and a POD that has left does not fire from its cradle."""
    kit, world = table.kit, table.world
    for seat, bridge in world.bridges.items():
        taken: Counter[tuple[str, int]] = Counter()
        for shot in list(bridge.fire):
            unit = world.units.get(shot.unit)
            if unit and isinstance(weapon := kit.of(unit).guns[shot.mount].weapon, Cradle):
                taken[unit.id, shot.mount] += 1
                if taken[unit.id, shot.mount] > weapon.terms(world, unit.mounts[shot.mount], shot.mode)[0]:
                    bridge.fire.remove(shot)
                    emit_private(table, seat, OrderLapsed(unit.id, "a POD that was to fire is no longer attached"))


def lose_pod(mount: Mount) -> None:
    detach(mount, min(aboard(mount), key=lambda pod: charge(mount, pod)))


def _tell(table: Battle, unit: Unit, hull: str) -> None:
    """One line for a run of such hits."""
    last = table.events[-1][0] if table.events else None
    if isinstance(last, PodHit) and last.unit == unit.id:
        last.more.append(hull)
    else:
        emit_public(table, PodHit(unit.id, hull))


class ShuttleOrPod(BoxEntry):
    def candidates(self, table: Battle, unit: Unit, volley: InternalHits) -> list[str]:
        holding = [gun.index for gun in cradles(table.kit, unit) if aboard(unit.mounts[gun.index])]
        holding.sort(key=lambda index: -len(aboard(unit.mounts[index])))
        return [str(index) for index in holding] or super().candidates(table, unit, volley)

    def take(self, table: Battle, unit: Unit, volley: InternalHits, box: str) -> None:
        destroy_box(table, unit, box)
        if box.isdecimal():
            hull = max(HULLS, key=lambda hull: unit.boxes.get(hull, 0))
            if unit.boxes.get(hull):
                destroy_box(table, unit, hull)
            else:
                hull, volley.left = "", volley.left + 1
            _tell(table, unit, hull)


class _NotCradles(AnyWeapon):
    def _mounts(self, table: Battle, unit: Unit, volley: InternalHits) -> list[int]:
        guns = table.kit.of(unit).guns
        return [index for index in super()._mounts(table, unit, volley) if not isinstance(guns[index].weapon, Cradle)]


class ShipPhaser(PhaserEntry, _NotCradles):
    """Only a shuttle hit can take a POD."""


ENTRIES = {"shuttle": ShuttleOrPod("shuttle"), "phaser": ShipPhaser("phaser"), "any-weapon": _NotCradles()}
