"""The plasma rack: small torpedoes that are ready-made, and can be launched quickly at small targets."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hexfleet.authoring import Distribution, Rules, uniform
from hexfleet.rulesets.sfb.model.kit import Battle, Gun, Kit
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import Aim, Arming, Offer
from hexfleet.rulesets.sfb.model.range_tables import banded, out_of_reach, range_heads
from hexfleet.rulesets.sfb.model.state import Act, Load, Mount, Unit, World, energy
from hexfleet.rulesets.sfb.play.geometry import bearing_of
from hexfleet.rulesets.sfb.play.kinds.seekers import impact, launch_seeker
from hexfleet.rulesets.sfb.play.systems.guidance import can_guide
from hexfleet.rulesets.sfb.play.units import restricted, targets_for
from hexfleet.rulesets.sfb.play.weapons.fire import FACES
from hexfleet.rulesets.sfb.play.weapons.heavy import HeavyWeapon
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec

RACK, TORPEDO = "plasma-D", "Plasma-D"
ACTIVE, INERT = "active", "inert"
# A rack's mark: the turn in which it is in defensive mode.
DEFENDING = Key("defending")


def warhead(rules: Rules, hexes: int) -> int:
    return int(banded(rules["plasma.bands"], rules[f"{RACK}.warhead"], hexes, 0))


def torpedo_odds(kit: Kit, aim: Aim) -> tuple[Distribution, str]:
    if aim.passive:
        return {0: 1.0}, "cannot be launched without active fire control"
    shift, amount = kit.sensors.shift(aim.net - kit.values["plasma.eccm"]), warhead(kit.rules, aim.range)
    return uniform(impact(kit, amount, face, shift, aim.cloaked) for face in FACES), ""


def _holding(active: int, inert: int, spare: tuple[str, ...], room: int) -> Load:
    ammo = (ACTIVE,) * active + (INERT,) * inert
    return Load("standard", ready=bool(active), ammo=ammo, spare=spare, room=room)


class PlasmaRack(HeavyWeapon):
    rule = "plasma-racks"
    self_contained = True

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, RACK)
        self.rules = rules

    def initial(self, design: Design, spec: WeaponSpec, status: int) -> Load:
        if not design.is_ship:
            return _holding(1, 0, (), 1)
        room = self.table["torpedoes"]
        active = room if status == 3 else min(room, int(status == 2))
        sets = self.table["late_reloads" if design.year >= self.table["late_year"] else "reloads"]
        return _holding(active, room - active, (INERT,) * room * sets, room)

    def boosts(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        active, inert, armings = load.ammo.count(ACTIVE), load.ammo.count(INERT), []
        for n in range(1, inert + 1):
            key, after = (
                "standard" if n == inert else f"activate-{n}",
                _holding(active + n, inert - n, load.spare, load.room),
            )
            armings.append(Arming(key, f"Activate {n}", n * energy(self.table["activation"]), after))
        return armings

    def armings(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        activations = self.boosts(world, mount, load)
        return [Arming("off", "Activate none", 0, load), *activations] if activations else []

    def describe(self, load: Load) -> str:
        return f"{load.ammo.count(ACTIVE)} active of {len(load.ammo)}, and {len(load.spare)} spare"

    def spent(self, load: Load) -> Load:
        return _holding(max(0, load.ammo.count(ACTIVE) - 1), load.ammo.count(INERT), load.spare, load.room)

    def end_turn(self, mount: Mount, load: Load) -> Load:
        """A rack that has not fired takes in spare torpedoes, which have yet to be activated."""
        count = min(self.table["reload"], load.room - len(load.ammo), len(load.spare))
        if count <= 0 or mount.shots or mount.lost is not None:
            return load
        return replace(load, ammo=load.ammo + load.spare[:count], spare=load.spare[count:])

    def modes(self, load: Load) -> tuple[str, ...]:
        return ("bolt",) if ACTIVE in load.ammo else ()

    def refusal(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        if not warhead(self.rules, aim.range) // 2:
            return "has no strength left at that range"
        return out_of_reach(aim, max(self.rules["plasma.bolt_bands"], default=0))

    def damage(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim, roll: int) -> int:
        needed = banded(self.rules["plasma.bolt_bands"], self.rules["plasma.bolt_hit"], aim.effective, -9)
        return warhead(self.rules, aim.range) // 2 if roll + aim.shift <= needed else 0

    def samples(self) -> dict[str, tuple[Load, str]]:
        return {f"{RACK} bolt": (_holding(1, 0, (), 1), "bolt")}

    def chart(self) -> Sequence[Sequence[object]]:
        warheads = [amount for amount in self.table["warhead"] if amount]
        return [["Hexes", *range_heads(self.rules["plasma.bands"][: len(warheads)])], ["Warhead", *warheads]]

    def _is_defence(self, kit: Kit, world: World, unit: Unit, target: Unit) -> bool:
        """Whether a launch at it can be made in defensive mode (FP10.212)."""
        if kit.of(target).design.size_class < self.table["defensive_size"]:
            return False
        return bool(kit.sensors.aim(kit, world, unit, target).effective <= self.table["defensive_range"])

    def offers(self, kit: Kit, world: World, unit: Unit, gun: Gun) -> Iterable[Offer]:
        mount = unit.mounts[gun.index]
        if ACTIVE not in unit.secret.loads[gun.index].ammo or mount.lost is not None or mount.fired == world.clock:
            return
        offensive, defensive = (
            not self.unready(world, mount),
            not mount.shots or mount.marks.get(DEFENDING) == world.turn,
        )
        if restricted(unit, "seekers", world.clock) or not (offensive or defensive):
            return
        targets = [
            other.id
            for other in targets_for(kit, world, unit, "torpedo")
            if bearing_of(unit, other) in gun.arc
            and can_guide(kit, world, unit, other)
            and (offensive or self._is_defence(kit, world, unit, other))
        ]
        if targets:
            yield Offer(f"rack-D:{gun.index}", f"Launch from {gun.label}", self.rule, 30, {}, targets)

    def perform(self, table: Battle, unit: Unit, gun: Gun, act: Act) -> None:
        kit, world, mount, loads = table.kit, table.world, unit.mounts[gun.index], unit.secret.loads
        target = world.units[act.target]
        if self._is_defence(kit, world, unit, target):
            mount.marks[DEFENDING] = world.turn
        mount.fired, mount.shots, loads[gun.index] = world.clock, mount.shots + 1, self.spent(loads[gun.index])
        launch_seeker(table, unit, TORPEDO, target, kit.values["plasma.speed"])
