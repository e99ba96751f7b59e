"""A ship's engines: speed, reverse, and the manoeuvres that cost energy."""

from collections.abc import Iterable

from hexfleet.rulesets.sfb.energy.form import SPEED, Line, Option, switch
from hexfleet.rulesets.sfb.kit import Battle, Kit
from hexfleet.rulesets.sfb.log import Told, announce, note
from hexfleet.rulesets.sfb.movement.chart import hexes_after
from hexfleet.rulesets.sfb.movement.course import MOST_HETS, mode_of
from hexfleet.rulesets.sfb.parts import Note, Offer, System
from hexfleet.rulesets.sfb.state import IMPULSES, NEVER, POINT, Act, Plan, Unit, World
from hexfleet.rulesets.sfb.units import available, bar, barred, pay, warp

ERRATIC_BARS = ("seekers", "guide", "shuttles", "tractor", "transporter", "esg")


class Erratic(Told, tag="erratic"):
    rule = "erratic"
    unit: str
    on: bool

    def words(self) -> str:
        return f"{self.unit} {'begins' if self.on else 'ends'} erratic manoeuvres."


class Braking(Told, tag="braking"):
    rule = "deceleration"
    says = "{unit} calls emergency deceleration."
    unit: str


class Stopped(Told, tag="stopped"):
    rule = "deceleration"
    says = "{unit} comes to a stop, and puts {points} of its movement energy into shield #{shield}."
    unit: str
    points: int
    shield: int


class SpeedChanged(Told, tag="speed-changed"):
    rule = "speed-changes"
    says = "{unit} changes speed to {speed}."
    unit: str
    speed: int


def warp_hexes(kit: Kit, unit: Unit) -> int:
    """The most hexes that its warp engines can buy."""
    cost = kit.of(unit).hex_cost
    return min(int(kit.values["movement.warp_limit"]), warp(unit.boxes) * POINT // cost) if cost else 0


def full_speed(kit: Kit, unit: Unit) -> int:
    return warp_hexes(kit, unit) + bool(unit.boxes.get("impulse"))


def erratic_cost(kit: Kit, unit: Unit) -> int:
    blueprint = kit.of(unit)
    return int(kit.values["erratic.nimble_hexes" if blueprint.design.nimble else "erratic.hexes"]) * blueprint.hex_cost


def halt(table: Battle, unit: Unit, impulses: int, reason: str, rule: str) -> None:
    unit.speed = unit.paid_speed = 0
    unit.secret.course.clear()
    unit.marks.pop("braking", None)
    unit.secret.marks.pop("disengaging", None)
    bar(unit, "halt", ("move",), reason, rule, table.world.clock + impulses + 1)
    _set_erratic(table, unit, False)


def _set_erratic(table: Battle, unit: Unit, on: bool) -> None:
    if on == ("erratic" in unit.jamming):
        return
    if on:
        unit.jamming["erratic"] = table.kit.values["erratic.ecm"]
        bar(unit, "erratic", ERRATIC_BARS, "is manoeuvring erratically", "erratic")
    else:
        del unit.jamming["erratic"], unit.bars["erratic"]
    announce(table, unit.seat, Erratic(unit.id, on))


def _warp(amount: int) -> dict[str, int]:
    return {"power": amount, "warp": amount}


class Engines(System):
    name = "engines"

    def pools(self, kit: Kit, world: World, unit: Unit) -> dict[str, int]:
        return {"acceleration": kit.of(unit).kind.top_speed(kit, unit)}

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[Line]:
        blueprint, values = kit.of(unit), kit.values
        cost, limit = blueprint.hex_cost, blueprint.kind.top_speed(kit, unit)
        one = {"speed": 1, "acceleration": 1}
        wishes: Plan = {"*": 20, "attack": 16, "run": 31, "defend": 4}
        most = min(warp_hexes(kit, unit), limit)
        yield Line("speed", "Warp movement", "Movement", "speed", [], most, _warp(cost) | one, SPEED, wishes)
        impulse = {"power": POINT, "impulse": POINT}
        yield Line("impulse-move", "Impulse movement", "Movement", "speed", [], 1, impulse | one, SPEED, {"run": 1})

        now, other = ("reverse", "forward") if unit.reverse else ("forward", "reverse")
        braking = _warp(unit.paid_speed * cost) | {"acceleration": max(0, limit - values["movement.acceleration"])}
        options = [Option(now, now.title()), Option(other, f"{other.title()}, after braking", braking)]
        yield Line("direction", "Direction", "Manoeuvres", "reverse", options, priority=SPEED - 1)
        het = _warp(values["het.hexes"] * cost)
        yield Line("het", "High energy turns", "Manoeuvres", "het", [], MOST_HETS, het)
        most = len(values["tactical.earned"])
        yield Line("tactical", "Tactical turns at speed 0, by warp", "Manoeuvres", "tactical", [], most, _warp(cost))
        yield Line("impulse-tactical", "Tactical turn by impulse", "Manoeuvres", "tactical", [], 1, impulse)
        yield switch("erratic", "Erratic manoeuvres", "Manoeuvres", "erratic", {"power": erratic_cost(kit, unit)})
        if values["speed_changes.allowed"]:
            yield Line("spare-hexes", "Hexes for speeding up", "Manoeuvres", "speed-changes", [], 30, _warp(cost))
        if kit.referee.may_accelerate_away(unit) and 0 < full_speed(kit, unit) <= limit:
            line = switch("disengage", "Disengage (needs full speed)", "Last resorts", "disengagement", {})
            line.drastic = True
            yield line

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        kit, funds = table.kit, unit.secret.funds
        reverse = plan["direction"] == "reverse"
        unit.marks["limit"] = kit.of(unit).kind.top_speed(kit, unit)
        if reverse != unit.reverse:
            unit.reverse, unit.straight = reverse, 0
            unit.marks["limit"] = kit.values["movement.acceleration"]
        unit.speed = unit.paid_speed = int(plan["speed"]) + int(plan["impulse-move"])
        unit.marks["hexes"] = unit.marks["speed-changes"] = 0
        unit.secret.marks.pop("disengaging", None)
        if plan.get("disengage") == "on" and unit.speed >= full_speed(kit, unit):
            unit.secret.marks["disengaging"] = unit.speed
        unit.secret.marks["hexes-paid"] = unit.speed + int(plan.get("spare-hexes", 0))
        funds["het"] = int(plan["het"]) * kit.values["het.hexes"] * kit.of(unit).hex_cost
        funds["tactical"] = int(plan["tactical"]) * POINT
        funds["impulse-tactical"] = int(plan["impulse-tactical"]) * POINT
        if plan["erratic"] != "on":
            _set_erratic(table, unit, False)
        else:
            funds["erratic"] = erratic_cost(kit, unit)

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        if "erratic" in unit.jamming:
            if unit.marks.get("steady-turn") != world.turn:
                yield Offer("erratic", "Stop erratic manoeuvres", "erratic", 95)
        elif (
            unit.marks.get("erratic-turn") != world.turn
            and available(unit, "erratic") >= erratic_cost(kit, unit)
            and not barred(unit, "het", world.clock)
        ):
            yield Offer("erratic", "Start erratic manoeuvres", "erratic", 95)
        if unit.speed and "braking" not in unit.marks:
            shields = {str(side + 1): f"Energy to shield #{side + 1}" for side in range(6)}
            yield Offer("decelerate", "Emergency deceleration", "deceleration", 90, shields)
            if speeds := self._speeds(kit, world, unit):
                yield Offer("speed", "Change speed", "speed-changes", 91, {str(n): f"Speed {n}" for n in speeds})

    def _speeds(self, kit: Kit, world: World, unit: Unit) -> list[int]:
        values, marks = kit.values, unit.marks
        if not (
            values["speed_changes.allowed"]
            and values["speed_changes.first"] <= world.impulse + 1 <= values["speed_changes.last"]
            and marks.get("speed-changes", 0) < values["speed_changes.most"]
            and world.clock >= marks.get("speed-changed", NEVER) + values["speed_changes.gap"]
            and unit.speed == unit.paid_speed
        ):
            return []
        left = unit.secret.marks.get("hexes-paid", 0) - marks.get("hexes", 0)
        speeds = range((unit.speed + 1) // 2, min(marks.get("limit", 0), IMPULSES - 1) + 1)
        return [speed for speed in speeds if speed != unit.speed and hexes_after(speed, world.impulse) <= left]

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        world = table.world
        if act.do == "erratic":
            unit.secret.marks["erratic"] = int("erratic" not in unit.jamming)
            if "erratic" not in unit.jamming:
                pay(unit, "erratic", erratic_cost(table.kit, unit))
        elif act.do == "decelerate":
            unit.marks["braking"] = world.clock + table.kit.values["deceleration.delay"]
            unit.secret.marks["braking"] = int(act.option) - 1
            announce(table, unit.seat, Braking(unit.id))
        else:
            unit.speed = unit.paid_speed = int(act.option)
            unit.marks["speed-changes"] += 1
            unit.marks["speed-changed"] = world.clock
            announce(table, unit.seat, SpeedChanged(unit.id, unit.speed))

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[Note]:
        mode = mode_of(kit, unit)
        wait = mode - unit.straight
        if unit.speed:
            yield "Turn mode", f"{mode}, " + (f"{wait} more straight" if wait > 0 else "free to turn")
        if "disengaging" in unit.secret.marks:
            yield "Disengaging", "at the end of the turn"


def decelerate(table: Battle) -> None:
    kit, world = table.kit, table.world
    for unit in world.units.values():
        if unit.marks.get("braking") == world.clock:
            saved = hexes_after(unit.paid_speed, world.impulse) * kit.of(unit).hex_cost // 2 // POINT
            side, funds = unit.secret.marks.get("braking", 0), unit.secret.funds
            funds[f"reinforce-{side + 1}"] = funds.get(f"reinforce-{side + 1}", 0) + saved * POINT
            note(table, Stopped(unit.id, saved, side + 1))
            halt(table, unit, kit.values["deceleration.stop"], "has made an emergency stop", "deceleration")


def settle_erratic(table: Battle) -> None:
    """Erratic manoeuvres start and stop after the impulse's fire."""
    for unit in table.world.units.values():
        if (order := unit.secret.marks.pop("erratic", None)) is not None:
            unit.marks["erratic-turn" if order else "steady-turn"] = table.world.turn
            _set_erratic(table, unit, bool(order))
