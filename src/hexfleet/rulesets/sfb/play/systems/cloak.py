"""The cloaking device."""

from collections.abc import Iterable

from hexfleet.authoring import distance
from hexfleet.rulesets.sfb.model.energy_form import VITAL, FormLine, FormOption, switch
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import DesignFault, Offer, SheetNote
from hexfleet.rulesets.sfb.model.range_tables import banded
from hexfleet.rulesets.sfb.model.state import POINT, Act, Plan, Unit, World, energy, points
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce, emit_public
from hexfleet.rulesets.sfb.play.movement.engines import end_forbidden_erratic
from hexfleet.rulesets.sfb.play.movement.rates import manoeuvre_rate
from hexfleet.rulesets.sfb.play.systems.sensors import is_cloaked, linked
from hexfleet.rulesets.sfb.play.units import OFFENCE, by_size, rating, restrict, warp
from hexfleet.rulesets.sfb.play.weapons.armament import draw_reserve
from hexfleet.rulesets.sfb.ships.design import Design

# With a cloaked ship's name, the mark in which a hunter keeps the number that it last needed.
_LOCK = "lock on "


class CloakSwitched(NarratedEvent, tag="cloak-switched"):
    rule = "cloak"
    unit: str
    on: bool

    def words(self) -> str:
        return f"{self.unit} begins to {'fade out' if self.on else 'fade in'}."


class CloakSettled(NarratedEvent, tag="cloak-settled"):
    rule = "cloak"
    unit: str
    on: bool

    def words(self) -> str:
        return f"{self.unit} is {'fully cloaked' if self.on else 'in full view'}."


class CloakTracked(NarratedEvent, tag="cloak-tracked"):
    rule = "cloak"
    log_as = "routine"
    unit: str
    target: str
    needed: int
    # 0 if the result was certain.
    roll: int
    locked: bool

    def words(self) -> str:
        certain = "for certain" if self.locked else "and no chance of one"
        odds = f"needing {self.needed} or less" if self.roll else certain
        return f"{self.unit} {'has a' if self.locked else 'has no'} lock on {self.target}, {odds}."


def lock_number(kit: Kit, sensor: int, shift: int, reach: int, speed: int, keeping: bool) -> int:
    """The highest roll that keeps, or regains, a lock on a cloaked ship."""
    values = kit.values
    by_range: int = banded(values["cloak.ranges"], values["cloak.range_factor"], reach, 6)
    by_speed: int = banded(values["cloak.speeds"], values["cloak.speed_factor"], speed, 6)
    return sensor - shift - by_range + by_speed - int(values["cloak.keep" if keeping else "cloak.regain"])


def _switch(table: Battle, unit: Unit, on: bool) -> None:
    if on == ("cloaking" in unit.marks):
        return
    unit.marks["cloak-turn" if on else "uncloak-turn"] = table.world.turn
    if on:
        unit.marks["cloaking"] = 1
        restrict(unit, "cloak", (*OFFENCE, "guide", "lock", "esg"), "is cloaked", "cloak")
    else:
        del unit.marks["cloaking"]
    announce(table, unit.seat, CloakSwitched(unit.id, on))
    if table.world.impulse:
        # This impulse's step of the fade is taken again, the other way.
        _step(table, unit, unit.marks.get("faded", unit.marks.get("fade", 0)))


class Cloak(System):
    name = "cloak"
    figure = "Cloak cost"

    def faults(self, kit: Kit, design: Design) -> Iterable[DesignFault]:
        if not design.boxes.get("cloak"):
            yield "A ship with a cloak needs a cloak box too.", "cloak"

    def _cost(self, kit: Kit, unit: Unit) -> int:
        return kit.of(unit).design.figure("cloak") * POINT

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        if not unit.boxes["cloak"]:
            return
        line = switch("cloak", "Cloak", "Ship", "cloak", {"power": self._cost(kit, unit)})
        line.priority, line.wishes = VITAL + 1, {"defend": "on"}
        cheap, engines = energy(by_size(kit, unit, "cloak.without_warp")), warp(unit.boxes) * POINT
        if cheap < self._cost(kit, unit):
            # The warp power that is never made counts as spent (G13.22).
            label = f"On for {points(cheap)}, with no warp power"
            line.options.append(FormOption("without-warp", label, {"power": cheap + engines, "warp": engines}))
        yield line

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        if plan.get("cloak", "off") != "off":
            unit.secret.funds["cloak"] = 1
        else:
            _switch(table, unit, False)

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        """It goes on once in a turn, and off once (G13.113)."""
        if "cloaking" in unit.marks:
            if unit.marks.get("uncloak-turn") != world.turn:
                yield Offer("cloak", "Uncloak", "cloak", 12)
        elif unit.boxes["cloak"] and unit.marks.get("cloak-turn") != world.turn:
            if unit.secret.funds.get("cloak"):
                yield Offer("cloak", "Cloak", "cloak", 12)
            elif unit.secret.battery >= self._cost(kit, unit):
                yield Offer("cloak", f"Cloak, for {points(self._cost(kit, unit))} reserve power", "cloak", 12)

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        on = "cloaking" not in unit.marks
        if on and not unit.secret.funds.get("cloak"):
            draw_reserve(table, unit, self._cost(table.kit, unit), "the cloak")
            unit.secret.funds["cloak"] = 1
        _switch(table, unit, on)

    def box_lost(self, table: Battle, unit: Unit, box: str) -> None:
        if box == "cloak" and not unit.boxes[box]:
            _switch(table, unit, False)

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        if fade := unit.marks.get("fade"):
            state = "complete" if is_cloaked(kit, unit) else "fading out" if "cloaking" in unit.marks else "fading in"
            yield "Cloak", f"{state}, +{min(fade, kit.values['cloak.fade'])} to the range"


def _step(table: Battle, unit: Unit, was: int) -> None:
    """One impulse of the fade, from `was`. See `is_cloaked` for the count (G13.14, G13.15)."""
    kit, marks, before = table.kit, unit.marks, is_cloaked(table.kit, unit)
    marks["faded"] = was
    marks["fade"] = min(kit.values["cloak.fade"] + 1, was + 1) if "cloaking" in marks else max(0, was - 1)
    if not is_cloaked(kit, unit):
        unit.bars.pop("cloaked", None)
        for other in table.world.units.values():
            other.marks.pop(Key(_LOCK + unit.id), None)
            if unit.id in other.lost_locks:
                other.lost_locks.remove(unit.id)
    elif not before:
        restrict(unit, "cloaked", ("erratic",), "is cloaked", "cloak")
        end_forbidden_erratic(table, unit)
        emit_public(table, CloakSettled(unit.id, True))
    if not marks["fade"]:
        del unit.bars["cloak"], marks["fade"], marks["faded"]
        announce(table, "", CloakSettled(unit.id, False))


def fade(table: Battle) -> None:
    """This comes before the impulse's orders, so that they are given on the ranges and locks that will hold."""
    fading = [unit for unit in table.world.units.values() if "cloak" in unit.bars]
    for unit in fading:
        _step(table, unit, unit.marks.get("fade", 0))
    if fading:
        track_cloaks(table)


def track_cloaks(table: Battle) -> None:
    kit, world = table.kit, table.world
    for target in [unit for unit in world.units.values() if "fade" in unit.marks and is_cloaked(kit, unit)]:
        voided = bool(target.marks.pop("voided", 0))
        for unit in world.units.values():
            if unit.seat != target.seat and kit.of(unit).guns:
                _track(table, unit, target, 0, voided)


def keeps_lock(table: Battle, seeker: Unit, target: Unit, eccm: int) -> bool:
    """Whether a seeker that guides itself still has its target."""
    if is_cloaked(table.kit, target):
        _track(table, seeker, target, eccm, False)
    return target.id not in seeker.lost_locks


def _track(table: Battle, unit: Unit, target: Unit, eccm: int, voided: bool) -> None:
    """A lock is rolled for when the odds have moved against it, and a lost one when they have moved its way or a
    turn begins (G13.332, G13.333). A voided cloak gives the lock back, to be rolled for at once (G13.401)."""
    kit, world = table.kit, table.world
    if linked(world, unit, target):
        # The link holds the lock (G7.412), which is rolled for as soon as it ends.
        unit.marks.pop(Key(_LOCK + target.id), None)
        unit.lost_locks = [name for name in unit.lost_locks if name != target.id]
        return
    net = kit.sensors.net_ecm(kit, world, unit, target) - eccm
    shift = kit.sensors.shift(net) - kit.sensors.shift(-net)
    terms = rating(kit, unit, "sensor", 6), shift, distance(unit.at, target.at), manoeuvre_rate(kit, world, target)
    last, had = unit.marks.get(Key(_LOCK + target.id)), target.id not in unit.lost_locks
    now = unit.marks[Key(_LOCK + target.id)] = lock_number(kit, *terms, keeping=True)
    worse, better = last is None or now < last, last is not None and now > last
    if not (worse if had else better or voided or not world.impulse):
        return
    needed = lock_number(kit, *terms, keeping=had or voided)
    roll = table.roll() if 1 <= needed < 6 else 0
    locked = (roll or 1) <= needed
    unit.lost_locks = [name for name in unit.lost_locks if name != target.id] + [target.id] * (not locked)
    if roll or locked != had or (had and last is None):
        emit_public(table, CloakTracked(unit.id, target.id, needed, roll, locked))
