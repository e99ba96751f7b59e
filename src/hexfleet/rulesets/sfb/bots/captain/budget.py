"""How the captain fills in an energy form."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from hexfleet.authoring import distance, on_map, step
from hexfleet.rulesets.sfb.bots.captain.appraisal import heavies, is_beaten, seekers_near, wants_to_close
from hexfleet.rulesets.sfb.bots.captain.clock import Tempo, tempo_of, turns_left
from hexfleet.rulesets.sfb.bots.captain.courses import is_obstructed, way_round
from hexfleet.rulesets.sfb.bots.captain.engagement import SLOW_ENEMY, Engagement
from hexfleet.rulesets.sfb.bots.captain.firepower import ready_share
from hexfleet.rulesets.sfb.bots.captain.flanking import blind_bearings, way_to_flank
from hexfleet.rulesets.sfb.bots.captain.forecast import nearest_approach
from hexfleet.rulesets.sfb.bots.captain.helm import het_is_safe
from hexfleet.rulesets.sfb.bots.captain.officer import Officer
from hexfleet.rulesets.sfb.model.energy_form import EnergyForm
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import POINT, Plan, Unit, World
from hexfleet.rulesets.sfb.play.energy.allocation import battery_size
from hexfleet.rulesets.sfb.play.geometry import side_facing
from hexfleet.rulesets.sfb.play.movement.chart import turn_mode
from hexfleet.rulesets.sfb.play.movement.course import pose_of
from hexfleet.rulesets.sfb.play.movement.engines import full_speed
from hexfleet.rulesets.sfb.play.movement.pilot import has_room, off_bow
from hexfleet.rulesets.sfb.play.scenario_rules import warp_to_disengage
from hexfleet.rulesets.sfb.play.units import restricted, warp
from hexfleet.rulesets.sfb.play.weapons.plasma import PlasmaLauncher

OVERLOADS = ("overload-16", "overload-14", "overload-12", "overload-10")
# Above this speed, braking costs too much for a change of direction to pay.
SLOW = 8


@dataclass
class EnergyBudget:
    kit: Kit
    world: World
    unit: Unit
    foe: Unit
    form: EnergyForm
    officer: Officer
    # Whether the ship can do nothing better than get away.
    lost: bool = False
    # The speed below which it gives up overloads, and the lines to serve first.
    least_speed: int = 0
    first: list[str] = field(default_factory=list)
    # Whether other speeds may be tried, and the least that a chase or a torpedo allows.
    free_pace: bool = True
    needed_speed: int = 0
    # Whether it overloads. With None, it does if the enemy may come within reach.
    overloads: bool | None = None
    # Whether empty batteries are refilled before any shield is reinforced.
    recharge: bool = True
    # Whether more ECCM than the enemy has ECM improves its aim.
    surplus_eccm: bool = False

    def __post_init__(self) -> None:
        self.rng = self.officer.rng
        self.wanted = self.form.wishes("cruise")
        self.range = distance(self.unit.at, self.foe.at)
        self.lines = {line.key: line for line in self.form.lines}

    @cached_property
    def fight(self) -> Engagement:
        return Engagement(self.kit, self.world, self.officer, self.unit, self.foe, ())

    @cached_property
    def tempo(self) -> Tempo:
        return tempo_of(self.kit, self.world, self.unit.seat) if self.officer.knows("clock") else "usual"

    @cached_property
    def pressing(self) -> bool:
        return not self.lost and wants_to_close(self.fight, self.tempo)

    def nearest(self, speed: int | None = None) -> int:
        """The least range to its foe that this turn is likely to bring."""
        speed = int(self.wanted.get("speed", 0)) if speed is None else speed
        speed = min(speed, self.lines["speed"].most if "speed" in self.lines else 0)
        return nearest_approach(self.unit, self.foe, self.fight.intent, speed if self.pressing else -speed / 2)

    def spare(self) -> float:
        """The power that is left after its weapons and its least speed."""
        bare = {key: value for key, value in self.wanted.items() if not key.startswith(("reinforce", "repair-"))}
        used = self.form.used(bare | {"speed": self.least_speed}).get("power", 0)
        return (self.form.pools["power"] - self.form.batteries - used) / POINT

    def plan(self) -> Plan:
        plan = self.form.fit(self.wanted, self.first, batteries=self.lost)
        if plan.get("disengage") == "on":
            kit, unit = self.kit, self.unit
            slow = int(plan["speed"]) + int(plan["impulse-move"]) < full_speed(kit, unit)
            if slow or warp(unit.boxes) < warp_to_disengage(kit, unit):
                plan["disengage"] = "off"
        return plan

    def finished(self) -> Plan:
        """The plan, with the batteries refilled: they can reinforce any shield, or do much else."""
        plan, unit = self.plan(), self.unit
        room = (unit.boxes.get("battery", 0) * battery_size(self.kit, unit) - unit.secret.battery) // POINT
        for key in plan if self.recharge and room > 0 else ():
            if key.startswith("reinforce-") and plan[key]:
                plan[key] = max(0, int(plan[key]) - room)
        return plan

    def options(self, key: str) -> list[str]:
        return [option.value for option in self.lines[key].options] if key in self.lines else []


def set_pace(budget: EnergyBudget) -> None:
    kit, unit, foe, wanted, weights = budget.kit, budget.unit, budget.foe, budget.wanted, budget.officer.weights
    if "speed" not in budget.lines:
        return
    if budget.lost:
        wanted |= {"speed": 30, "impulse-move": 1, "disengage": "on"}
        budget.first += ["speed", "impulse-move"]
        return
    usual = weights.attack_speed if budget.pressing else weights.reload_speed
    # Speed is cheaper for a small ship. A little variety keeps the enemy from counting on it.
    cheap = min(1.5, (POINT / kit.of(unit).hex_cost) ** 0.25)
    speed = (weights.approach_speed if budget.range > 18 else usual) * cheap + budget.rng.uniform(-2, 2)
    least = weights.least_speed * cheap
    if budget.pressing and foe.paid_speed <= SLOW_ENEMY and budget.officer.knows("forecast"):
        speed = _pace_against_slow(budget, speed)
    # A ship with a weasel does better to stay slow, behind its reinforcement, than to half outrun a torpedo.
    if faces_plasma(budget) and not (budget.officer.knows("planning") and "weasel" in budget.options("shuttle-1")):
        speed, least = max(speed, weights.plasma_speed), 0.7 * weights.plasma_speed
        budget.needed_speed = round(least)
    running = budget.fight.intent in ("holding", "fleeing") and budget.range > 5
    if budget.pressing and running and (budget.range > 8 or is_beaten(kit, unit, foe)):
        speed = max(speed, foe.paid_speed + 5)
        if is_beaten(kit, unit, foe) or budget.tempo == "force":
            least = max(least, min(foe.paid_speed + 2, 24))
            budget.needed_speed = round(least)
    if not budget.pressing and budget.range <= kit.values["fire.overload_range"]:
        # Getting clear comes before starting an overload.
        least = max(least, min(speed, foe.paid_speed + 6))
    if budget.tempo == "stall" and not budget.pressing:
        speed = max(speed, foe.paid_speed + 2)
    wanted["speed"] = safe_speed(budget, round(speed))
    budget.least_speed = min(round(least), int(wanted["speed"]), budget.lines["speed"].most)
    if restricted(unit, "move", budget.world.clock + 1):
        budget.least_speed = 0
    if not budget.lines["speed"].most:
        wanted["impulse-tactical"] = 1


def _pace_against_slow(budget: EnergyBudget, speed: float) -> float:
    """A slow enemy puts into its shields what it saves on speed, so no more is bought than the attack needs."""
    fight, unit = budget.fight, budget.unit
    if way := way_to_flank(fight):
        return min(max(len(way), speed), 24)
    if blind_bearings(fight):
        return min(speed, budget.range + off_bow(unit.at, unit.facing, budget.foe.at) / 40)
    gap, turning = budget.range - budget.foe.paid_speed - 3, off_bow(unit.at, unit.facing, budget.foe.at) / 45
    # If it cannot arrive in this turn, it stops short of overloads, for a cheap run in the next.
    return min(speed, max(gap, SLOW_ENEMY) + turning) if gap <= speed - 1 else min(max(gap - 7, SLOW), 24)


def faces_plasma(budget: EnergyBudget) -> bool:
    armed = any(gun.weapon.seeker == "plasma" for gun in heavies(budget.kit, budget.foe))
    return armed or bool(seekers_near(budget.kit, budget.world, budget.unit, 15, "plasma"))


def safe_speed(budget: EnergyBudget, speed: int) -> int:
    """No faster than it can still turn from the edge, or cross asteroids that it cannot go round."""
    kit, unit, terrain = budget.kit, budget.unit, budget.kit.terrain
    if terrain.asteroids and budget.pressing and is_obstructed(kit, unit.at, budget.foe.at):
        # It can fire from a few hexes off, so the end of the way does not count.
        way = way_round(kit, unit.at, budget.foe.at)[:-3]
        if (clear := next((n for n, at in enumerate(way) if at in terrain.asteroids), speed)) < speed:
            speed = max(clear, terrain.safe_speed)
    pose, modes = pose_of(unit), kit.of(unit).turn_modes
    return next((n for n in range(speed, 3, -1) if has_room(kit, pose, turn_mode(modes, n), unit.reverse)), speed)


def choose_direction(budget: EnergyBudget) -> None:
    """A slow ship backs away from an enemy that it is not ready to meet, and so keeps its bow to it."""
    kit, unit, wanted = budget.kit, budget.unit, budget.wanted
    if "direction" not in budget.lines:
        return
    astern = step(unit.at, unit.facing + 3, SLOW + 4)
    backs = (
        budget.officer.knows("reverse")
        and (unit.reverse or unit.paid_speed <= SLOW)
        and not budget.lost
        and not budget.pressing
        and off_bow(unit.at, unit.facing, budget.foe.at) <= 60
        and on_map(astern, kit.columns, kit.rows)
        and not is_obstructed(kit, unit.at, astern)
    )
    wanted["direction"] = "reverse" if backs else "forward"
    if backs != unit.reverse:
        budget.first.append("direction")
        budget.least_speed = min(budget.least_speed, SLOW // 2)


def pay_for_snap_turn(budget: EnergyBudget) -> None:
    """With its weapons ready and the enemy close behind, a high energy turn brings them to bear at once."""
    kit, unit = budget.kit, budget.unit
    if "het" not in budget.lines or not budget.officer.knows("het") or not budget.pressing:
        return
    behind = budget.range <= 7 and off_bow(unit.at, unit.facing, budget.foe.at) > 90
    affordable = budget.spare() >= budget.lines["het"].each["power"] / POINT
    if behind and affordable and het_is_safe(kit, unit) and ready_share(kit, unit, budget.fight.ready[0]) > 0.7:
        budget.wanted["het"] = 1
        budget.first.append("het")
        budget.least_speed = min(budget.least_speed, SLOW // 2)


def guard(budget: EnergyBudget) -> None:
    """Reinforcement, repairs, and a weasel against plasma."""
    kit, unit, wanted = budget.kit, budget.unit, budget.wanted
    wanted["reinforce-1"] = 0
    if budget.officer.knows("reinforcement"):
        side = side_facing(kit, budget.world, unit, budget.foe)
        if budget.pressing and budget.range > 10 and unit.shields and unit.shields[0]:
            side = 0
        wanted[f"reinforce-{side + 1}" if unit.shields and unit.shields[side] else "reinforce"] = 60
    if unit.shields and budget.range > 10 and turns_left(kit, budget.world) > 1:
        printed = kit.of(unit).design.shields
        wanted[f"repair-{max(range(6), key=lambda n: printed[n] - unit.shields[n]) + 1}"] = 9
    if any(gun.weapon.seeker == "plasma" for gun in heavies(kit, budget.foe)) and "weasel" in budget.options(
        "shuttle-1"
    ):
        wanted["shuttle-1"] = "weasel"
        budget.first.append("shuttle-1")


def hide(budget: EnergyBudget) -> None:
    """Pay for the cloak in a turn when no torpedo will be ready."""
    guns = [gun for gun in heavies(budget.kit, budget.unit) if not (gun.spec.invented and gun.weapon.self_contained)]
    if not budget.options("cloak") or budget.lost or budget.range > 22 or not guns or budget.foe.crippled:
        return
    world, unit = budget.world, budget.unit
    armings = (
        a for gun in guns for a in gun.weapon.armings(world, unit.mounts[gun.index], unit.secret.loads[gun.index])
    )
    cost = budget.kit.of(unit).design.figure("cloak") * POINT
    if not any(arming.load.ready for arming in armings) and budget.form.pools["power"] >= cost + 14 * POINT:
        budget.wanted |= {"cloak": "on", "speed": 8, "ecm": 0, "eccm": 0}
        budget.least_speed = 0


def delay_plasma(budget: EnergyBudget) -> None:
    """A torpedo that cannot be held is kept on rolling delay, if the batteries can finish it or the enemy is far."""
    unit = budget.unit
    for gun in heavies(budget.kit, unit):
        weapon, key = gun.weapon, f"weapon-{gun.index}"
        if isinstance(weapon, PlasmaLauncher) and not weapon.figures["holds"] and "rolling" in budget.options(key):
            can_finish = budget.form.batteries >= weapon.arming[-1] - weapon.arming[-2]
            if budget.range > (25 if can_finish else 45):
                budget.wanted[key] = "rolling"


def arm(budget: EnergyBudget) -> None:
    reach = budget.kit.values["fire.overload_range"]
    if budget.overloads is not False:
        overload(budget, lambda speed: budget.overloads or budget.nearest(speed) <= reach)


def overload(budget: EnergyBudget, reaches: Callable[[int], bool] = lambda speed: True) -> None:
    """The heaviest overloads that still leave it the speed to fight. One that cannot be held needs a speed that
    `reaches` the enemy."""
    keys = {
        key: options
        for g in heavies(budget.kit, budget.unit)
        if (options := budget.options(key := f"weapon-{g.index}"))
    }
    if budget.lost or budget.range > 34 or not budget.officer.knows("overloads"):
        return
    standard = dict(budget.wanted)
    levels = (
        [(level, 1) for level in OVERLOADS]
        if any(OVERLOADS[0] in o for o in keys.values())
        else [("overload", 1), ("overload", 2)]
    )
    for level, every in levels:
        hot: Plan = {key: level for key, options in list(keys.items())[::every] if level in options}
        budget.wanted = standard | hot
        plan = budget.plan()
        speed = int(plan.get("speed", 0))
        reachable = level != "overload" or reaches(speed)
        if reachable and speed >= budget.least_speed * ("speed" in plan) and all(plan[key] == level for key in hot):
            return
    budget.wanted = standard
