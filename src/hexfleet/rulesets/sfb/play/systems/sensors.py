"""Fire control, lock-on and electronic warfare."""

from collections.abc import Iterable, Sequence
from math import isqrt

from hexfleet.authoring import counted, distance
from hexfleet.rulesets.sfb.model.energy_form import VITAL, FormLine, switch
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.part_data import Aim, Offer, SheetNote
from hexfleet.rulesets.sfb.model.state import FOREVER, POINT, Act, Plan, Unit, World, energy
from hexfleet.rulesets.sfb.play.log import NarratedEvent, emit_public
from hexfleet.rulesets.sfb.play.units import available, is_nimble, pay, rating, restrict, restricted


class LockRolled(NarratedEvent, tag="lock-rolled"):
    rule = "lock-on"
    unit: str
    roll: int
    needed: int

    def is_routine(self) -> bool:
        return self.roll <= self.needed

    def words(self) -> str:
        result = "locks on" if self.roll <= self.needed else "fails to lock on"
        return f"{self.unit} {result}, needing {self.needed} or less."


class FireControlSwitched(NarratedEvent, tag="fire-control"):
    rule = "lock-on"
    log_as = "routine"
    unit: str
    on: bool
    # The impulses that it takes to come on.
    delay: int = 0

    def words(self) -> str:
        wait = f", which takes {counted(self.delay, 'impulse')}" * bool(self.delay)
        return f"{self.unit} switches its fire control {'on' if self.on else 'off'}{wait}."


class JammingRaised(NarratedEvent, tag="jamming-raised"):
    rule = "ew"
    log_as = "routine"
    says = "{unit} goes to {ecm} ECM and {eccm} ECCM on reserve power."
    unit: str
    ecm: int
    eccm: int


def scaled(amount: int, roll: int, limits: Sequence[int], nearest: bool = False) -> int:
    """Full, half or a quarter of `amount`, by the first of `limits` that the roll is within; otherwise nothing.

    Fractions are dropped, or go to the `nearest` whole number with a half rounding up."""
    return next(((amount + nearest * 2**n // 2) >> n for n, limit in enumerate(limits) if roll <= limit), 0)


def through_cloak(kit: Kit, amount: int, roll: int) -> int:
    """What is left of a hit on a cloaked ship (G13.37, G13.371)."""
    return scaled(amount, roll, kit.values["cloak.damage"], nearest=True)


def is_cloaked(kit: Kit, unit: Unit) -> bool:
    """The mark counts the impulses of its fade, and one more once that is complete."""
    return bool(unit.marks.get("fade", 0) > kit.values["cloak.fade"])


def linked(world: World, unit: Unit, other: Unit) -> bool:
    return any({link.holder, link.held} == {unit.id, other.id} for link in world.links)


class StandardSensors:
    """How one unit sees another. A variant swaps `Kit.sensors` for a subclass."""

    def shift(self, net: int) -> int:
        return isqrt(max(0, net))

    def ew_limit(self, kit: Kit, unit: Unit) -> int:
        return rating(kit, unit, "sensor", 6)

    def _lent(self, kit: Kit, unit: Unit, which: int) -> int:
        return min(int(kit.values["sensors.borrowed"]), sum(loan[which] for loan in unit.borrowed.values()))

    def ecm(self, kit: Kit, unit: Unit) -> int:
        return unit.ecm + sum(unit.jamming.values()) + (self._lent(kit, unit, 0) if unit.borrowed else 0)

    def eccm(self, kit: Kit, unit: Unit) -> int:
        return unit.eccm + (self._lent(kit, unit, 1) if unit.borrowed else 0)

    def working_eccm(self, kit: Kit, world: World, unit: Unit) -> int:
        """ECCM needs active fire control (D6.62) and a control room (G2.24)."""
        if not (unit.eccm or unit.borrowed):
            return 0
        out = unit.bars and (restricted(unit, "lock", world.clock) or restricted(unit, "eccm", world.clock))
        return 0 if out else self.eccm(kit, unit)

    def net_ecm(self, kit: Kit, world: World, unit: Unit, target: Unit) -> int:
        """The target's ECM, with that of the asteroids between the two, less the unit's ECCM."""
        net = self.ecm(kit, target) - self.working_eccm(kit, world, unit)
        if kit.terrain.asteroids:
            net += kit.terrain.clutter(unit.at, target.at) * kit.terrain.asteroid_ecm
        return net

    def has_lock(self, kit: Kit, world: World, unit: Unit, target: Unit) -> bool:
        if unit.bars and restricted(unit, "lock", world.clock):
            return False
        hidden = kit.terrain.solid and kit.terrain.hides(unit.at, target.at)
        if unit.locked and not hidden and target.id not in unit.lost_locks:
            return True
        # A tractor link gives each ship a lock on the other (G7.412).
        return linked(world, unit, target)

    def small_target(self, kit: Kit, size: str, effective: int, erratic_ecm: int = 0) -> int:
        """What being small adds to a target's ECM. It has the better of this and its erratic manoeuvres (E1.7)."""
        if not size:
            return 0
        steps = zip(kit.values[f"sensors.small.{size}"], kit.values["sensors.small_ecm"], strict=False)
        return max(0, max((int(ecm) for start, ecm in steps if effective >= start), default=0) - erratic_ecm)

    def added_range(self, kit: Kit, world: World, unit: Unit, target: Unit) -> int:
        added = rating(kit, unit, "scanner")
        # A cloak does not lengthen the range for a ship that holds it in a tractor beam (G7.993).
        if "fade" in target.marks and not any((n.holder, n.held) == (unit.id, target.id) for n in world.links):
            added += min(target.marks["fade"], kit.values["cloak.fade"])
        return added

    def aim(self, kit: Kit, world: World, unit: Unit, target: Unit) -> Aim:
        reach, seen, locked = distance(unit.at, target.at), kit.of(target), self.has_lock(kit, world, unit, target)
        effective = reach * (1 if locked else 2) + self.added_range(kit, world, unit, target)
        cloaked = is_cloaked(kit, target)
        # The cloak's own chart stands in for all electronic warfare (G13.303).
        net = 0
        if not cloaked:
            net = self.net_ecm(kit, world, unit, target) + unit.jamming.get("erratic", 0)
            if (size := seen.kind.small_target(seen.design)) and (size != "nimble" or is_nimble(kit, target)):
                net += self.small_target(kit, size, effective, target.jamming.get("erratic", 0))
        field = 0
        for mount in target.mounts:
            if mount.marks and mount.marks.get("radius", reach) < reach:
                field += mount.marks["strength"]
        return Aim(
            reach,
            effective,
            net,
            self.shift(net),
            cloaked,
            seen.kind.name,
            seen.design.size_class,
            field,
            locked,
            not locked and restricted(unit, "lock", world.clock) is not None,
            rating(kit, unit, "scanner"),
            "erratic" in unit.jamming,
            unit.broken,
            kit.obstacle(world, unit, target) if kit.obstacles else None,
        )

    def refusal(self, kit: Kit, aim: Aim) -> str:
        """Why no weapon at all can fire: the limits of passive fire control (B3.1, D19.23, D19.25)."""
        if not aim.passive:
            return ""
        if not kit.values["sensors.passive"]:
            return "cannot fire without active fire control"
        if aim.erratic:
            return "cannot fire without active fire control while it manoeuvres erratically"
        reach = kit.values["sensors.passive_range"]
        return f"can fire only to {reach} hexes without active fire control" if aim.range > reach else ""


def fire_control_on(unit: Unit) -> bool:
    """Whether it is on, or coming on."""
    return "fire-control" not in unit.bars or unit.bars["fire-control"].until < FOREVER


def switch_fire_control(table: Battle, unit: Unit, on: bool) -> None:
    if on == fire_control_on(unit):
        return
    delay = table.kit.values["sensors.fire_control_delay"] * on
    if on:
        restrict(
            unit, "fire-control", ("lock",), "has its fire control warming up", "lock-on", table.world.clock + delay
        )
    else:
        restrict(unit, "fire-control", ("lock",), "has its fire control off", "lock-on")
    emit_public(table, FireControlSwitched(unit.id, on, delay))


class FireControl(System):
    name = "fire-control"

    def cost(self, kit: Kit, unit: Unit) -> int:
        return energy(kit.values["energy.fire_control"])

    def pools(self, kit: Kit, world: World, unit: Unit) -> dict[str, int]:
        return {"ew": kit.sensors.ew_limit(kit, unit)}

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        line = switch("fire-control", "Fire control", "Ship", "lock-on", {"power": self.cost(kit, unit)})
        line.priority, line.wishes, line.once = VITAL, {"*": "on"}, True
        yield line
        most, each = kit.sensors.ew_limit(kit, unit), {"power": POINT, "ew": 1}
        yield FormLine("ecm", "ECM", "Electronic warfare", "ew", [], most, each, wishes={"defend": 6})
        yield FormLine("eccm", "ECCM", "Electronic warfare", "ew", [], most, each, wishes={"attack": 2})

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
        unit.ecm += int(act.option) * (act.do == "ecm")
        unit.eccm += int(act.option) * (act.do == "eccm")
        # It stops play for nobody: fire that is already chosen cannot be changed to meet it (D6.315).
        emit_public(table, JammingRaised(unit.id, unit.ecm, unit.eccm))

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        yield "ECM / ECCM", f"{kit.sensors.ecm(kit, unit)} / {kit.sensors.eccm(kit, unit)}"
        if blind := restricted(unit, "lock", world.clock):
            reach = kit.values["sensors.passive_range"]
            passive = kit.values["sensors.passive"] and not restricted(unit, "fire", world.clock)
            fire = f"passive fire to {reach} hexes" if passive else "no fire"
            yield "Lock-on", f"none, since it {blind.reason}: {fire}, and no ECCM"
        elif not unit.locked:
            yield "Lock-on", "failed this turn"
        elif unit.lost_locks:
            yield "No lock on", ", ".join(unit.lost_locks)


def roll_lock_ons(table: Battle) -> None:
    for unit in table.world.units.values():
        unit.locked = True
        if (needed := rating(table.kit, unit, "sensor", 6)) < 6:
            roll = table.roll()
            unit.locked = roll <= needed
            emit_public(table, LockRolled(unit.id, roll, needed))
