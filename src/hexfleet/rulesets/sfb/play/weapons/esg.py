"""Expanding sphere generators."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from hexfleet.authoring import Blow, Hex, Rules, distance
from hexfleet.rulesets.sfb.model.kit import Battle, Gun, Kit, Weapon
from hexfleet.rulesets.sfb.model.part_data import Arming, Offer
from hexfleet.rulesets.sfb.model.state import NEVER, POINT, Act, Load, Mount, Unit, World
from hexfleet.rulesets.sfb.play.geometry import hit_from, was_at
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce, emit_public
from hexfleet.rulesets.sfb.play.units import restricted
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec


class SphereAnnounced(NarratedEvent, tag="sphere-announced"):
    rule = "esg"
    says = "{unit} announces an expanding sphere."
    unit: str


class SphereRaised(NarratedEvent, tag="sphere-raised"):
    rule = "esg"
    says = "{unit} raises a sphere of strength {strength} at radius {radius}."
    unit: str
    radius: int
    strength: int


class SphereStruck(NarratedEvent, tag="sphere-struck"):
    rule = "esg"
    says = "The sphere of {unit} spends {amount} of its strength on {target}."
    unit: str
    target: str
    amount: int

    def blows(self) -> Iterable[Blow]:
        return [Blow(self.unit, self.target, self.amount)]


class SphereDown(NarratedEvent, tag="sphere-down"):
    rule = "esg"
    log_as = "routine"
    says = "The sphere of {unit} is down."
    unit: str


def chargings(load: Load, most: int, charged: Callable[[int], Load]) -> list[Arming]:
    """For a weapon that stores whole points of energy: each charge from the one that it has up to `most`."""
    return [
        Arming("standard" if n == most else str(n), f"Charge of {n}", n * POINT - load.energy, charged(n * POINT))
        for n in range(load.energy // POINT, most + 1)
    ]


class Esg(Weapon):
    name = "ESG"
    rule = "esg"
    hit_as = "drone"

    def __init__(self, rules: Rules) -> None:
        self.strength: list[list[int]] = rules["esg.strength"]
        self.most = min(map(len, self.strength), default=0)
        self.repair = rules["esg.repair"]

    def initial(self, design: Design, spec: WeaponSpec, status: int) -> Load:
        return Load(energy=POINT * min(self.most, (0, 0, 2, self.most)[status]))

    def armings(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        return chargings(load, self.most, lambda amount: Load(load.mode, energy=amount))

    def describe(self, load: Load) -> str:
        return f"charge {load.energy // POINT}"

    def samples(self) -> dict[str, tuple[Load, str]]:
        return {}

    def offers(self, kit: Kit, world: World, unit: Unit, gun: Gun) -> Iterable[Offer]:
        mount, charge = unit.mounts[gun.index], unit.secret.loads[gun.index].energy // POINT
        if "strength" in mount.marks:
            yield Offer(f"drop:{gun.index}", f"Drop the sphere of {gun.label}", "esg", 50)
        elif (
            charge
            and mount.lost is None
            and "rises" not in mount.marks
            and world.clock + kit.values["esg.notice"] >= mount.marks.get("dropped", NEVER) + kit.values["esg.rests"]
            and not restricted(unit, "esg", world.clock)
        ):
            radii = {str(n): f"Radius {n}, strength {row[charge - 1]}" for n, row in enumerate(self.strength)}
            yield Offer(f"sphere:{gun.index}", f"Announce {gun.label}", "esg", 50, radii)

    def perform(self, table: Battle, unit: Unit, gun: Gun, act: Act) -> None:
        mount, loads = unit.mounts[gun.index], unit.secret.loads
        if act.do.startswith("drop"):
            _drop(table, unit, mount)
            return
        mount.marks["rises"] = table.world.clock + table.kit.values["esg.notice"]
        # The radius stays secret, in the load, until the sphere is up.
        loads[gun.index] = Load(act.option, energy=loads[gun.index].energy)
        announce(table, unit.seat, SphereAnnounced(unit.id))

    def chart(self) -> Sequence[Sequence[object]]:
        return [["Radius \\ energy", *range(1, self.most + 1)], *([n, *row] for n, row in enumerate(self.strength))]


def _drop(table: Battle, unit: Unit, mount: Mount) -> None:
    mount.marks = {"dropped": table.world.clock}
    emit_public(table, SphereDown(unit.id))


def _generators(kit: Kit, world: World) -> Iterator[tuple[Unit, Mount, Gun]]:
    for unit in world.units.values():
        for index, mount in enumerate(unit.mounts):
            if mount.marks and isinstance((gun := kit.of(unit).guns[index]).weapon, Esg):
                yield unit, mount, gun


def drain_fields(table: Battle, unit: Unit, amount: int, reach: int) -> int:
    """Spend spheres against a hellbore from outside them. Gives the points that they stopped."""
    left = amount
    for mount in unit.mounts:
        if left and mount.marks.get("radius", reach) < reach and (taken := min(left, mount.marks["strength"])):
            mount.marks["strength"] -= taken
            left -= taken
            emit_public(table, SphereStruck(unit.id, "a hellbore", taken))
    return amount - left


def update_spheres(table: Battle) -> None:
    clock = table.world.clock
    for unit, mount, gun in _generators(table.kit, table.world):
        marks = mount.marks
        working = mount.lost is None and not restricted(unit, "esg", clock)
        if "strength" in marks and not (working and marks["strength"] and clock < marks["ends"]):
            _drop(table, unit, mount)
        elif marks.get("rises") == clock:
            del marks["rises"]
            load = unit.secret.loads[gun.index]
            if working and load.energy and isinstance(gun.weapon, Esg):
                radius = int(load.mode or 0)
                strength = gun.weapon.strength[radius][load.energy // POINT - 1]
                mount.marks = {"radius": radius, "strength": strength, "ends": clock + table.kit.values["esg.lasts"]}
                unit.secret.loads[gun.index] = Load()
                announce(table, unit.seat, SphereRaised(unit.id, radius, strength))


def sweep_spheres(table: Battle) -> None:
    """Whatever touches or crosses a sphere is struck, the smallest first."""
    kit, world = table.kit, table.world
    soaked: dict[str, int] = {}
    for unit, mount, _ in _generators(kit, world):
        if not mount.marks.get("strength") or mount.lost is not None:
            continue
        radius = mount.marks["radius"]
        touched = []
        for other in world.units.values():
            now, before = distance(unit.at, other.at), distance(was_at(world, unit), was_at(world, other))
            crossed = now == radius or (now - radius) * (before - radius) < 0
            if crossed and other is not unit and kit.of(other).kind.subject_to("esg"):
                touched.append(other)
        for other in sorted(touched, key=lambda other: -kit.of(other).design.size_class):
            amount = min(mount.marks["strength"], kit.of(other).kind.toughness(kit, other) - soaked.get(other.id, 0))
            if amount > 0:
                mount.marks["strength"] -= amount
                soaked[other.id] = soaked.get(other.id, 0) + amount
                emit_public(table, SphereStruck(unit.id, other.id, amount))
                world.hits.append(hit_from(kit, world, unit, other, amount, "ESG"))


def sphere_rings(kit: Kit, world: World) -> Iterable[tuple[Hex, int, str]]:
    for unit, mount, _ in _generators(kit, world):
        if mount.marks.get("strength"):
            yield unit.at, mount.marks["radius"], f"ESG {mount.marks['strength']}"
