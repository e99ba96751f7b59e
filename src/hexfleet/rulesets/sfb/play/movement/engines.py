"""A ship's engines: speed, reverse, and the manoeuvres that cost energy."""

from collections.abc import Iterable

from hexfleet.rulesets.sfb.model.energy_form import SPEED, FormLine, FormOption, switch
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import Offer, SheetNote
from hexfleet.rulesets.sfb.model.state import IMPULSES, NEVER, POINT, Act, Activity, Plan, Unit, World, energy
from hexfleet.rulesets.sfb.play.energy.power import life_support, output
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce, emit_public
from hexfleet.rulesets.sfb.play.movement.chart import hexes_after
from hexfleet.rulesets.sfb.play.movement.course import MOST_HETS, mode_of, restart_counts
from hexfleet.rulesets.sfb.play.movement.rates import erratic_hexes, speed_limit
from hexfleet.rulesets.sfb.play.movement.tactical import is_idle
from hexfleet.rulesets.sfb.play.units import available, by_size, is_nimble, pay, remember, restrict, restricted, warp

NOT_WHILE_ERRATIC: tuple[Activity, ...] = ("seekers", "guide", "shuttles", "tractor", "transporter", "esg")
# Where the energy of an emergency stop can go (C8.102, C8.11): its name, and the shields that share it.
BRAKING_USES: dict[int, tuple[str, tuple[int, ...]]] = {
    **{shield: (f"shield #{shield}", (shield,)) for shield in range(1, 7)},
    7: ("the three front shields", (1, 2, 6)),
    8: ("the three rear shields", (4, 3, 5)),
    9: ("general reinforcement", ()),
}


class Erratic(NarratedEvent, tag="erratic"):
    rule = "erratic"
    log_as = "routine"
    unit: str
    on: bool

    def words(self) -> str:
        return f"{self.unit} {'begins' if self.on else 'ends'} erratic manoeuvres."


class Braking(NarratedEvent, tag="braking"):
    rule = "deceleration"
    says = "{unit} calls emergency deceleration."
    unit: str


class Stopped(NarratedEvent, tag="stopped"):
    rule = "deceleration"
    unit: str
    points: int
    # A key of `BRAKING_USES`.
    shield: int
    # Whether this is the movement that it paid for, and cannot make, in the turn after.
    still: bool = False

    def words(self) -> str:
        state, use = "is still stopped" if self.still else "comes to a stop", BRAKING_USES[self.shield][0]
        braced = f", and puts {self.points} of its movement energy into {use}" * bool(self.points)
        return f"{self.unit} {state}{braced}."


class SpeedChanged(NarratedEvent, tag="speed-changed"):
    rule = "speed-changes"
    log_as = "routine"
    says = "{unit} changes speed to {speed}."
    unit: str
    speed: int


def warp_hexes(kit: Kit, unit: Unit) -> int:
    """The most hexes that its warp engines can buy."""
    cost = kit.of(unit).hex_cost
    return min(int(kit.values["movement.warp_limit"]), warp(unit.boxes) * POINT // cost) if cost else 0


def full_speed(kit: Kit, unit: Unit) -> int:
    """The fastest that it can go with life support, shields and fire control paid for (C7.124)."""
    resolved = kit.of(unit)
    upkeep = life_support(kit, unit) + energy(kit.values["energy.fire_control"]) * ("fire-control" in resolved.systems)
    if "shields" in resolved.systems:
        upkeep += energy(by_size(kit, unit, "energy.full_shields"))
    spare = max(0, output(unit) - upkeep)
    hexes = min(warp_hexes(kit, unit), spare // (resolved.hex_cost or 1))
    return hexes + bool(unit.boxes.get("impulse") and spare - hexes * resolved.hex_cost >= POINT)


def erratic_cost(kit: Kit, unit: Unit) -> int:
    return erratic_hexes(kit, unit) * kit.of(unit).hex_cost


def halt(table: Battle, unit: Unit, impulses: int, reason: str, rule: str) -> None:
    unit.speed = unit.paid_speed = 0
    restart_counts(unit)
    unit.secret.course.clear()
    unit.marks.pop("braking", None)
    unit.marks["halted"] = table.world.clock
    for key in ("disengaging", "hexes-paid", "erratic"):
        unit.secret.marks.pop(key, None)
    for fund in ("tactical", "impulse-tactical", "erratic"):
        unit.secret.funds.pop(fund, None)
    restrict(unit, "halt", ("move", "speed"), reason, rule, table.world.clock + impulses + 1)
    _set_erratic(table, unit, False)


def _set_erratic(table: Battle, unit: Unit, on: bool) -> None:
    if on == ("erratic" in unit.jamming):
        return
    if on:
        unit.jamming["erratic"] = table.kit.values["erratic.ecm"]
        restrict(unit, "erratic", NOT_WHILE_ERRATIC, "is manoeuvring erratically", "erratic")
    else:
        del unit.jamming["erratic"], unit.bars["erratic"]
    announce(table, unit.seat, Erratic(unit.id, on))


def _warp(amount: int) -> dict[str, int]:
    return {"power": amount, "warp": amount}


class Engines(System):
    name = "engines"

    def pools(self, kit: Kit, world: World, unit: Unit) -> dict[str, int]:
        pools = {
            "acceleration": speed_limit(kit, world, unit),
            "engine power": (warp(unit.boxes) + unit.boxes.get("impulse", 0)) * POINT,
            "impulse movement": 1,
        }
        if kit.values["speed_changes.allowed"]:
            pools["warp hexes"] = kit.values["movement.warp_limit"]
        return pools

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        resolved, values = kit.of(unit), kit.values
        cost, limit = resolved.hex_cost, speed_limit(kit, world, unit)
        one = {"speed": 1, "acceleration": 1}
        wishes: Plan = {"*": 20, "attack": 16, "run": 31, "defend": 4}
        most = min(warp_hexes(kit, unit), limit)
        a_hex = _warp(cost) | ({"warp hexes": 1} if values["speed_changes.allowed"] else {})
        yield FormLine("speed", "Warp movement", "Movement", "speed", [], most, a_hex | one, SPEED, wishes)
        impulse = {"power": POINT, "impulse": POINT, "impulse movement": 1}
        yield FormLine("impulse-move", "Impulse movement", "Movement", "speed", [], 1, impulse | one, SPEED, {"run": 1})

        now, other = ("reverse", "forward") if unit.reverse else ("forward", "reverse")
        braking = _warp(unit.paid_speed * cost) | {"acceleration": max(0, limit - values["movement.acceleration"])}
        options = [FormOption(now, now.title()), FormOption(other, f"{other.title()}, after braking", braking)]
        yield FormLine("direction", "Direction", "Manoeuvres", "reverse", options, priority=SPEED - 1)
        het = _warp(values["het.hexes"] * cost)
        yield FormLine("het", "High energy turns", "Manoeuvres", "het", [], MOST_HETS, het)
        most = len(values["tactical.earned"])
        yield FormLine(
            "tactical", "Tactical turns at speed 0, by warp", "Manoeuvres", "tactical", [], most, _warp(cost)
        )
        yield FormLine("impulse-tactical", "Tactical turn by impulse", "Manoeuvres", "tactical", [], 1, impulse)
        erratic = dict.fromkeys(("power", "engine power"), erratic_cost(kit, unit))
        yield switch("erratic", "Erratic manoeuvres", "Manoeuvres", "erratic", erratic)
        if values["speed_changes.allowed"]:
            yield FormLine("spare-hexes", "Hexes for speeding up", "Manoeuvres", "speed-changes", [], 30, a_hex)
        if kit.scenario_rules.may_accelerate_away(unit) and warp(unit.boxes) and 0 < full_speed(kit, unit) <= limit:
            line = switch("disengage", "Disengage (needs full speed ahead)", "Last resorts", "disengagement", {})
            line.drastic = True
            yield line

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        kit, clock, funds, marks = table.kit, table.world.clock, unit.secret.funds, unit.secret.marks
        reverse = plan["direction"] == "reverse"
        reversing = reverse != unit.reverse
        unit.marks["braked"] = unit.paid_speed * reversing
        if kit.values["speed_changes.allowed"]:
            remember(unit, "speed", clock, 0 if reversing else unit.paid_speed)
        unit.reverse = reverse
        unit.speed = unit.paid_speed = int(plan["speed"]) + int(plan["impulse-move"])
        if reversing or not unit.speed:
            restart_counts(unit)
        unit.marks["hexes"] = unit.marks["speed-changes"] = 0
        for key in ("disengaging", "warp-tacticals", "impulse-spent"):
            marks.pop(key, None)
        stopped = restricted(unit, "move", clock + 1)
        if plan.get("disengage") == "on" and unit.speed >= full_speed(kit, unit) and not reverse and not stopped:
            marks["disengaging"] = unit.speed
        if plan["impulse-move"]:
            marks["impulse-spent"] = 1
        marks["idle"] = int(is_idle(plan) and not unit.marks["braked"])
        marks["hexes-paid"] = unit.speed + int(plan.get("spare-hexes", 0))
        if stopped and stopped.rule == "deceleration":
            lost = unit.speed - hexes_after(unit.speed, min(IMPULSES, stopped.until - 1 - clock))
            marks["hexes-paid"] -= lost
            if lost:
                _reinforce_from_stop(table, unit, lost * kit.of(unit).hex_cost, still=True)
        funds["het"] = int(plan["het"]) * kit.values["het.hexes"] * kit.of(unit).hex_cost
        funds["tactical"] = int(plan["tactical"]) * POINT
        funds["impulse-tactical"] = int(plan["impulse-tactical"]) * POINT
        if plan["erratic"] != "on":
            _set_erratic(table, unit, False)
        else:
            funds["erratic"] = erratic_cost(kit, unit)

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        marks = unit.marks
        if "erratic" in unit.jamming:
            yield Offer("erratic", "Stop erratic manoeuvres", "erratic", 95)
        elif (
            world.turn not in (marks.get("erratic-turn"), marks.get("steady-turn"))
            and available(unit, "erratic") >= erratic_cost(kit, unit)
            and not restricted(unit, "erratic", world.clock)
        ):
            yield Offer("erratic", "Start erratic manoeuvres", "erratic", 95)
        if "braking" in marks or restricted(unit, "speed", world.clock):
            return
        if unit.speed:
            shielded = "shields" in kit.of(unit).systems
            uses = {str(key): f"Energy to {name}" for key, (name, _) in BRAKING_USES.items()}
            yield Offer("decelerate", "Emergency deceleration", "deceleration", 90, uses if shielded else {})
        if speeds := self._speeds(kit, world, unit):
            yield Offer("speed", "Change speed", "speed-changes", 91, {str(n): f"Speed {n}" for n in speeds})

    def _speeds(self, kit: Kit, world: World, unit: Unit) -> list[int]:
        values, marks = kit.values, unit.marks
        if not values["speed_changes.allowed"]:
            return []
        gap = values["speed_changes.nimble_gap" if is_nimble(kit, unit) else "speed_changes.gap"]
        if not (
            values["speed_changes.first"] <= world.impulse + 1 <= values["speed_changes.last"]
            and marks.get("speed-changes", 0) < values["speed_changes.most"]
            and world.clock >= marks.get("speed-changed", NEVER) + gap
            and unit.speed == unit.paid_speed
        ):
            return []
        left = unit.secret.marks.get("hexes-paid", 0) - marks.get("hexes", 0)
        least = max(0, min(unit.speed // 2, unit.speed - values["speed_changes.least_slowing"]))
        most = min(speed_limit(kit, world, unit), IMPULSES - 1)
        speeds = [*range(least, unit.speed), *range(unit.speed + 1, most + 1)]
        return [speed for speed in speeds if hexes_after(speed, world.impulse) <= left]

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        world = table.world
        if act.do == "erratic":
            unit.secret.marks["erratic"] = int("erratic" not in unit.jamming)
            if "erratic" not in unit.jamming:
                pay(unit, "erratic", erratic_cost(table.kit, unit))
                unit.secret.marks.pop("idle", None)
        elif act.do == "decelerate":
            unit.marks["braking"] = world.clock + table.kit.values["deceleration.delay"]
            unit.secret.marks["braking"] = int(act.option or 1) - 1
            announce(table, unit.seat, Braking(unit.id))
        else:
            remember(unit, "speed", world.clock, unit.paid_speed)
            unit.speed = unit.paid_speed = int(act.option)
            unit.marks["speed-changes"] += 1
            unit.marks["speed-changed"] = world.clock
            unit.secret.marks.pop("disengaging", None)
            if not unit.speed:
                unit.marks["halted"] = world.clock + 1
                unit.secret.course.clear()
                restart_counts(unit)
            announce(table, unit.seat, SpeedChanged(unit.id, unit.speed))

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        mode = mode_of(kit, unit)
        wait = mode - unit.straight
        if unit.speed:
            yield "Turn mode", f"{mode}, " + (f"{wait} more straight" if wait > 0 else "free to turn")
        if "disengaging" in unit.secret.marks:
            yield "Disengaging", "at the end of the turn"


def _reinforce_from_stop(table: Battle, unit: Unit, unused: int, still: bool = False) -> None:
    """Half of the movement energy that a stop leaves unused reinforces the shields."""
    saved, use, funds = unused // 2 // POINT, unit.secret.marks.get("braking", 0) + 1, unit.secret.funds
    saved *= "shields" in table.kit.of(unit).systems
    shields = BRAKING_USES[use][1]
    shares = {f"reinforce-{shield}": len(range(n, saved, len(shields))) for n, shield in enumerate(shields)}
    for fund, share in (shares or {"reinforce": saved // table.kit.values["energy.general_reinforcement"]}).items():
        funds[Key(fund)] = funds.get(Key(fund), 0) + share * POINT
    emit_public(table, Stopped(unit.id, saved, use, still))


def decelerate(table: Battle) -> None:
    kit, world = table.kit, table.world
    for unit in world.units.values():
        if unit.marks.get("braking") == world.clock:
            funds, hexes = unit.secret.funds, hexes_after(unit.paid_speed, world.impulse)
            if kit.values["speed_changes.allowed"]:
                hexes = max(hexes, unit.secret.marks.get("hexes-paid", 0) - unit.marks.get("hexes", 0))
            hexes += funds.get("tactical", 0) // POINT
            _reinforce_from_stop(table, unit, hexes * kit.of(unit).hex_cost + funds.get("impulse-tactical", 0))
            halt(table, unit, kit.values["deceleration.stop"], "has made an emergency stop", "deceleration")


def end_forbidden_erratic(table: Battle, unit: Unit) -> None:
    if "erratic" in unit.jamming and restricted(unit, "erratic", table.world.clock):
        unit.marks["steady-turn"] = table.world.turn
        _set_erratic(table, unit, False)


def settle_erratic(table: Battle) -> None:
    """Erratic manoeuvres start and stop after the impulse's fire."""
    for unit in table.world.units.values():
        if (order := unit.secret.marks.pop("erratic", None)) is not None:
            unit.marks["erratic-turn" if order else "steady-turn"] = table.world.turn
            _set_erratic(table, unit, bool(order))
        if unit.jamming:
            end_forbidden_erratic(table, unit)
