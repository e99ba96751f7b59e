"""The displacement device: declared before an impulse's fire, and resolved after it."""

from collections.abc import Iterable, Sequence

from hexfleet.authoring import Hex, Narration, Rules, distance, from_label, label, mention_hex, on_map, step
from hexfleet.rulesets.sfb.model.kit import Battle, Gun, Kit
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import Arming, Offer
from hexfleet.rulesets.sfb.model.range_tables import banded, range_heads
from hexfleet.rulesets.sfb.model.state import Act, Load, Mount, Unit, VariantState, World
from hexfleet.rulesets.sfb.play.geometry import bearing_of, travel
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce, dice, emit_public, stop_play
from hexfleet.rulesets.sfb.play.systems.tractors import break_links
from hexfleet.rulesets.sfb.play.units import is_frozen, restrict, restricted, with_role
from hexfleet.rulesets.sfb.play.weapons.heavy import HeavyWeapon
from hexfleet.rulesets.sfb.play.weapons.loaders import ArmedInTurns
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec
from hexfleet.rulesets.sfb.ships.weapon_definition import Power

# A ship's mark: the clock at which it last used its device.
LAST_USED = Key("displacer")


class DisplacementDeclared(NarratedEvent, tag="displacement-declared"):
    rule = "displacement"
    says = "{unit} will try to displace {target} after this impulse's fire."
    unit: str
    target: str


class Displaced(NarratedEvent, tag="displaced"):
    rule = "displacement"
    unit: str
    # The roll to succeed, and then any for the direction and the distance.
    rolls: list[int]
    needed: int
    # None if it failed.
    to: Hex | None

    def tell(self) -> Narration:
        if self.to is None:
            text = f"The displacement of {self.unit} fails, needing {self.needed} or less."
        else:
            text = f"{self.unit} is displaced{' at random' * (len(self.rolls) > 1)} to {mention_hex(self.to)}."
        titles = ("Device", "Direction", "Distance")
        return Narration(text, [dice(title, [roll]) for title, roll in zip(titles, self.rolls, strict=False)])


class Displacements(VariantState, tag="displacements"):
    # Each is the unit, its mount, its target, and the hex that a ship has chosen for itself.
    declared: list[tuple[str, int, str, str]] = []


def _is_open(kit: Kit, at: Hex) -> bool:
    return on_map(at, kit.columns, kit.rows) and at not in kit.terrain.solid


class Displacer(HeavyWeapon):
    rule = "displacement"

    def __init__(self, rules: Rules, name: str) -> None:
        super().__init__(rules, name)
        self.loader = ArmedInTurns(Power(energy=(self.table["arming"],) * 2, warp=True, holding="rolling"), [])

    def initial(self, design: Design, spec: WeaponSpec, status: int) -> Load:
        return self.loader.initial(status)

    def armings(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        return self.loader.armings(load)

    def modes(self, load: Load) -> tuple[str, ...]:
        return ()

    def samples(self) -> dict[str, tuple[Load, str]]:
        return {}

    def chart(self) -> Sequence[Sequence[object]]:
        success = [f"1–{n}" if n else "–" for n in self.table["success"]]
        return [["Range", *range_heads(self.table["bands"])], ["Succeeds on", *success]]

    def feeds_back(self, world: World, unit: Unit) -> bool:
        """Whether as many other ships of its side as can have used their devices already."""
        users = [u for u in (*world.units.values(), *world.gone) if u.seat == unit.seat and LAST_USED in u.marks]
        return LAST_USED not in unit.marks and len(users) >= self.table["feedback_ships"]

    def needed(self, kit: Kit, world: World, unit: Unit, target: Unit) -> int:
        if target is not unit and target.at == unit.at:
            return 0
        if target is unit or (target.seat == unit.seat and "panels" in kit.of(target).systems):
            return int(self.table["andromedan_success"])
        aim = kit.sensors.aim(kit, world, unit, target)
        needed: int = banded(self.table["bands"], self.table["success"], aim.effective, 0)
        return needed and needed - aim.shift

    def offers(self, kit: Kit, world: World, unit: Unit, gun: Gun) -> Iterable[Offer]:
        if not unit.secret.loads[gun.index].ready or self.unready(world, unit.mounts[gun.index]):
            return
        if (
            restricted(unit, "fire", world.clock)
            or restricted(unit, "lock", world.clock)
            or self.feeds_back(world, unit)
        ):
            return
        pending = Displacements.of(world)
        busy = [target for _, _, target, _ in pending.declared] if pending else []
        if "engines" in kit.of(unit).systems and unit.id not in busy:
            rows = (step(unit.at, way, n) for way in range(6) for n in range(1, self.table["reach"] + 1))
            hexes = [label(at) for at in rows if _is_open(kit, at)]
            yield Offer(f"jump:{gun.index}", f"Displace itself, by {gun.label}", self.rule, 97, {}, hexes, True)
        targets = [
            other.id
            for other in with_role(kit, world, "ship")
            if other is not unit
            and "engines" in kit.of(other).systems
            and kit.of(other).kind.subject_to("displacement")
            and not kit.obstacle(world, unit, other)
            and distance(unit.at, other.at) <= self.table["bands"][-1]
            and bearing_of(unit, other) in gun.arc
            and kit.sensors.has_lock(kit, world, unit, other)
            and self.needed(kit, world, unit, other) > 0
        ]
        if targets:
            yield Offer(f"displace:{gun.index}", f"Displace another ship, by {gun.label}", self.rule, 97, {}, targets)

    def perform(self, table: Battle, unit: Unit, gun: Gun, act: Act) -> None:
        world, mount = table.world, unit.mounts[gun.index]
        mount.fired, mount.shots = world.clock, mount.shots + 1
        unit.secret.loads[gun.index] = Load()
        unit.marks[LAST_USED] = unit.marks["attacked"] = world.clock
        target, to = (unit.id, act.target) if act.do.startswith("jump") else (act.target, "")
        pending = Displacements.of(world) or Displacements().put_in(world)
        pending.declared.append((unit.id, gun.index, target, to))
        announce(table, unit.seat, DisplacementDeclared(unit.id, f"itself to {to}" if to else target))

    def astray(self, table: Battle, unit: Unit, rolls: list[int]) -> Hex | None:
        """Where a ship ends up when it fails to displace itself."""
        return None


def scatter(table: Battle, unit: Unit, rolls: list[int]) -> Hex:
    """A die for the direction and a die for the distance. It stops short of the map's edge, a planet or a sun."""
    way, hexes = table.roll(), table.roll()
    rolls += [way, hexes]
    row = (step(unit.at, way - 1, n) for n in range(hexes, -1, -1))
    return next(at for at in row if _is_open(table.kit, at))


def displace(table: Battle) -> None:
    kit, world = table.kit, table.world
    pending = Displacements.take_from(world)
    for name, mount, target_name, chosen in pending.declared if pending else ():
        unit, target = world.units.get(name), world.units.get(target_name)
        if unit is None or target is None or is_frozen(unit) or is_frozen(target):
            continue
        device = kit.of(unit).guns[mount].weapon
        assert isinstance(device, Displacer)
        rolls, needed = [table.roll()], device.needed(kit, world, unit, target)
        if rolls[0] > needed:
            to = device.astray(table, unit, rolls) if chosen else None
        else:
            to = from_label(chosen) if chosen else scatter(table, target, rolls)
        emit_public(table, Displaced(target.id, rolls, needed, to))
        if to is not None:
            world.moves += 1
            target.at, target.came_from, target.move_number = to, step(to, travel(target) + 3), world.moves
            target.secret.course.clear()
            break_links(table, f"{target.id} has been displaced", target)
            until = world.clock + device.table["disruption"] + 1
            restrict(target, Key("displaced"), ("lock",), "has had its fire control disrupted", "displacement", until)
            stop_play(world, target.seat, f"{target.id} has been displaced.")
