"""Fire control, lock-on and electronic warfare."""

from collections.abc import Iterable, Sequence
from math import isqrt

from hexfleet.core.hexes import distance
from hexfleet.rulesets.sfb.energy.form import VITAL, Line, switch
from hexfleet.rulesets.sfb.kit import Battle, Kit
from hexfleet.rulesets.sfb.log import Told, announce, note
from hexfleet.rulesets.sfb.parts import Aim, Note, Offer, System
from hexfleet.rulesets.sfb.state import FOREVER, POINT, Act, Plan, Unit, World, energy
from hexfleet.rulesets.sfb.units import available, bar, barred, pay, rating


class LockRolled(Told, tag="lock-rolled"):
    rule = "lock-on"
    unit: str
    roll: int
    needed: int

    def words(self) -> str:
        result = "locks on" if self.roll <= self.needed else "fails to lock on"
        return f"{self.unit} {result}, needing {self.needed} or less."


class FireControlSwitched(Told, tag="fire-control"):
    rule = "lock-on"
    unit: str
    on: bool

    def words(self) -> str:
        return f"{self.unit} switches its fire control {'on' if self.on else 'off'}."


class JammingRaised(Told, tag="jamming-raised"):
    rule = "ew"
    says = "{unit} goes to {ecm} ECM and {eccm} ECCM on reserve power."
    unit: str
    ecm: int
    eccm: int


def scaled(amount: int, roll: int, limits: Sequence[int]) -> int:
    """Full, half or a quarter of `amount`, by the first of `limits` that the roll is within; otherwise nothing."""
    return next((amount >> halvings for halvings, limit in enumerate(limits) if roll <= limit), 0)


class Sensors:
    """How one unit sees another. A variant swaps `Kit.sensors` for a subclass."""

    def shift(self, net: int) -> int:
        return isqrt(max(0, net))

    def ew_limit(self, kit: Kit, unit: Unit) -> int:
        return rating(kit, unit, "sensor", 6)

    def ecm(self, kit: Kit, unit: Unit) -> int:
        lent: int = (
            min(kit.values["sensors.borrowed"], sum(ecm for ecm, _ in unit.borrowed.values())) if unit.borrowed else 0
        )
        return unit.ecm + sum(unit.jamming.values()) + lent

    def eccm(self, kit: Kit, unit: Unit) -> int:
        lent: int = (
            min(kit.values["sensors.borrowed"], sum(eccm for _, eccm in unit.borrowed.values())) if unit.borrowed else 0
        )
        return unit.eccm + lent

    def has_lock(self, world: World, unit: Unit, target: Unit) -> bool:
        return (
            unit.locked and target.id not in unit.lost_locks and not (unit.bars and barred(unit, "lock", world.clock))
        )

    def small_target(self, kit: Kit, size: str, reach: int) -> int:
        if not size:
            return 0
        steps = zip(kit.values[f"sensors.small.{size}"], kit.values["sensors.small_ecm"], strict=False)
        return max((int(ecm) for start, ecm in steps if reach >= start), default=0)

    def added_range(self, kit: Kit, world: World, unit: Unit, target: Unit) -> int:
        return rating(kit, unit, "scanner") + target.marks.get("fade", 0)

    def aim(self, kit: Kit, world: World, unit: Unit, target: Unit) -> Aim:
        reach, seen = distance(unit.at, target.at), kit.of(target)
        effective = reach * (1 if self.has_lock(world, unit, target) else 2) + self.added_range(
            kit, world, unit, target
        )
        net = self.ecm(kit, target) + unit.jamming.get("erratic", 0) - self.eccm(kit, unit)
        net += self.small_target(kit, seen.kind.small_target(seen.design), reach)
        if kit.terrain.asteroids:
            net += kit.terrain.clutter(unit.at, target.at) * kit.values["terrain.ecm_per_asteroid_hex"]
        field = sum(m.marks["strength"] for m in target.mounts if m.marks and m.marks.get("radius", reach) < reach)
        cloaked = target.marks.get("fade", 0) >= kit.values["cloak.fade"]
        return Aim(reach, effective, net, self.shift(net), cloaked, seen.kind.name, seen.design.size_class, field)


def fire_control_on(unit: Unit) -> bool:
    """Whether it is on, or coming on."""
    return "fire-control" not in unit.bars or unit.bars["fire-control"].until < FOREVER


def switch_fire_control(table: Battle, unit: Unit, on: bool) -> None:
    if on == fire_control_on(unit):
        return
    if on:
        ready = table.world.clock + table.kit.values["sensors.fire_control_delay"]
        bar(unit, "fire-control", ("lock",), "has its fire control warming up", "lock-on", ready)
    else:
        bar(unit, "fire-control", ("lock",), "has its fire control off", "lock-on")
    note(table, FireControlSwitched(unit.id, on))


class FireControl(System):
    name = "fire-control"

    def cost(self, kit: Kit, unit: Unit) -> int:
        return energy(kit.values["energy.fire_control"])

    def pools(self, kit: Kit, world: World, unit: Unit) -> dict[str, int]:
        return {"ew": kit.sensors.ew_limit(kit, unit)}

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[Line]:
        line = switch("fire-control", "Fire control", "Ship", "lock-on", {"power": self.cost(kit, unit)})
        line.priority, line.wishes, line.once = VITAL, {"*": "on"}, True
        yield line
        most, each = kit.sensors.ew_limit(kit, unit), {"power": POINT, "ew": 1}
        yield Line("ecm", "ECM", "Electronic warfare", "ew", [], most, each, wishes={"defend": 6})
        yield Line("eccm", "ECCM", "Electronic warfare", "ew", [], most, each, wishes={"attack": 2})

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        unit.ecm, unit.eccm = int(plan["ecm"]), int(plan["eccm"])
        paid = plan["fire-control"] == "on"
        unit.secret.funds["fire-control"] = self.cost(table.kit, unit) * paid
        speed = int(plan.get("speed", 0)) + int(plan.get("impulse-move", 0))
        hiding = "weasel" in unit.borrowed and speed <= table.kit.values["shuttle.weasel_speed"]
        switch_fire_control(table, unit, paid and not hiding)

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        if fire_control_on(unit):
            yield Offer("fire-control", "Fire control off", "lock-on", 10)
        elif available(unit, "fire-control") >= self.cost(kit, unit):
            yield Offer("fire-control", "Fire control on", "lock-on", 10)
        most = min(unit.secret.battery // POINT, kit.sensors.ew_limit(kit, unit) - unit.ecm - unit.eccm)
        if most > 0:
            amounts = {str(n): f"{n} more" for n in range(1, most + 1)}
            yield Offer("ecm", "Reserve power to ECM", "reserve", 15, amounts)
            yield Offer("eccm", "Reserve power to ECCM", "reserve", 15, amounts)

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        if act.do == "fire-control":
            if on := not fire_control_on(unit):
                cost = self.cost(table.kit, unit)
                pay(unit, "fire-control", cost)
                unit.secret.funds["fire-control"] = cost
            switch_fire_control(table, unit, on)
            return
        unit.secret.battery -= int(act.option) * POINT
        setattr(unit, act.do, getattr(unit, act.do) + int(act.option))
        announce(table, unit.seat, JammingRaised(unit.id, unit.ecm, unit.eccm))

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[Note]:
        yield "ECM / ECCM", f"{kit.sensors.ecm(kit, unit)} / {kit.sensors.eccm(kit, unit)}"
        if not unit.locked:
            yield "Lock-on", "failed this turn"
        elif unit.lost_locks:
            yield "No lock on", ", ".join(unit.lost_locks)


def roll_lock_ons(table: Battle) -> None:
    for unit in table.world.units.values():
        unit.locked = True
        if (needed := rating(table.kit, unit, "sensor", 6)) < 6:
            roll = table.roll()
            unit.locked = roll <= needed
            note(table, LockRolled(unit.id, roll, needed))
