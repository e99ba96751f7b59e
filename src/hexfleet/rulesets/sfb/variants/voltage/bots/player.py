"""A player's captain: chase the Monster while there is time, and go home."""

from hexfleet.authoring import distance, from_offset, on_map
from hexfleet.rulesets.sfb.bots.captain import boarding, budget, inventions, launches, mines
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft, range_in
from hexfleet.rulesets.sfb.bots.captain.budget import EnergyBudget
from hexfleet.rulesets.sfb.bots.captain.courses import toward
from hexfleet.rulesets.sfb.bots.captain.hazards import minefield
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import HEADINGS, IMPULSES, Standing, Unit, Watch, World
from hexfleet.rulesets.sfb.play.geometry import heading_toward
from hexfleet.rulesets.sfb.play.movement.course import Helm, advance, pose_of
from hexfleet.rulesets.sfb.play.movement.engines import warp_hexes
from hexfleet.rulesets.sfb.play.movement.pilot import has_room, margin
from hexfleet.rulesets.sfb.play.orders.decision import Steering
from hexfleet.rulesets.sfb.play.systems.guidance import free_channels
from hexfleet.rulesets.sfb.play.weapons.racks import drone_speed
from hexfleet.rulesets.sfb.variants.stasis.generator import FUND, held_by, keep_key
from hexfleet.rulesets.sfb.variants.voltage.bots import gunnery
from hexfleet.rulesets.sfb.variants.voltage.bots.homing import (
    PLANNED_SPEED,
    farthest,
    later_hexes,
    mode_at,
    spare_speed,
    way_home,
)
from hexfleet.rulesets.sfb.variants.voltage.shuttles import MRS
from hexfleet.rulesets.sfb.variants.voltage.state import MONSTER, voltage_state

CHASE_SPEED = 27
LEAST_CHASE_SPEED = 21
# The hexes that it keeps in hand, and those that it plots at a time once the way home is in doubt.
SLACK = 3
HORIZON = 3
# The rival may come within a stasis field from this range, and a ship that stops needs these turns to get home.
FREEZING_RANGE, TURNS_TO_RESTART = 12, 3
QUIET = Watch((4, 2), False, False, False, 0, False, False, False)


def is_beaten(unit: Unit) -> bool:
    """Whether it should leave at once: a hurt ship soon cannot, and a prize scores for the enemy."""
    return unit.crippled or unit.seat != unit.owner or unit.damage > 0.3 * (sum(unit.boxes.values()) + unit.damage)


def _speeds(kit: Kit, world: World, unit: Unit) -> tuple[int, int, bool]:
    """The speed that it would like, the least that will do, and whether getting home hangs on that."""
    pose, sign = pose_of(unit), voltage_state(world).sign(unit.seat)
    most = min(spare_speed(kit, unit), kit.of(unit).kind.top_speed(kit, unit))
    later = later_hexes(kit, world, unit, most)
    ways = {mode: way_home(kit, pose, mode, sign) for mode in {mode_at(kit, unit, n) for n in range(most + 1)}}

    def spare(speed: int) -> int:
        # A higher speed widens the turn, which near an edge can be fatal.
        mode = mode_at(kit, unit, speed)
        return speed + later - ways[mode][1] - 99 * (not ways[mode][0] and not has_room(kit, pose, mode))

    safe = [speed for speed in range(most + 1) if spare(speed) >= SLACK]
    if not safe or is_beaten(unit):
        best = max(range(most + 1), key=spare)
        return best, best, True
    least = min(safe, key=lambda speed: abs(speed - LEAST_CHASE_SPEED))
    return min(safe, key=lambda speed: abs(speed - CHASE_SPEED)), least, safe[0] >= least


def _pay_for_stasis(plan: EnergyBudget, pressed: bool) -> None:
    """A field is paid for while the rival is near and a stop leaves time to get home. None is kept up."""
    game = voltage_state(plan.world)
    plan.wanted |= {keep_key(field): "off" for field in held_by(plan.world, plan.unit)}
    rivals = (o for o in plan.world.units.values() if o.seat in game.players and o.seat != plan.unit.seat)
    near = any(distance(plan.unit.at, rival.at) <= FREEZING_RANGE for rival in rivals)
    in_time = game.last_turn - plan.world.turn >= TURNS_TO_RESTART and not pressed
    if FUND in plan.lines and near and in_time and plan.officer.knows("forecast"):
        plan.wanted[FUND] = 1
        plan.first.append(FUND)


def allocate(plan: EnergyBudget) -> None:
    speed, least, pressed = _speeds(plan.kit, plan.world, plan.unit)
    plan.wanted |= {
        "speed": speed,
        "eccm": 6 if plan.officer.knows("jamming") else 3,
        "swing": "2",
        "reinforce-1": 0,
        "reinforce": 60,
    }
    plan.first, plan.least_speed = ["eccm"], least
    if plan.range <= 20:
        budget.overload(plan)
    inventions.choose_loads(plan)
    if int(plan.plan().get("speed", 0)) < least:
        warp = min(least, warp_hexes(plan.kit, plan.unit))
        plan.wanted |= {"speed": warp, "impulse-move": least - warp}
        plan.first, plan.lost = ["speed", "impulse-move"] + ["eccm"] * (not pressed), pressed
    _pay_for_stasis(plan, pressed)


def _plot(draft: OrderDraft, helm: Helm, unit: Unit, in_hand: int, hexes: int) -> list[str]:
    """Steer at the Monster for as long as each step leaves time to get home, and then steer home."""
    kit, pose, monster = draft.kit, helm.pose, draft.world.units[MONSTER]
    sign, reserve = voltage_state(draft.world).sign(unit.seat), SLACK + unit.damage // 4
    modes = {helm.mode}
    if in_hand > len(helm.impulses):
        modes.add(mode_at(kit, unit, min(PLANNED_SPEED, spare_speed(kit, unit))))
    moves, mined = list[str](), minefield(draft)
    while len(moves) < hexes and on_map(pose.at, *helm.size):
        move, left = toward(kit, pose, helm.mode, monster.at, 0, mined), in_hand - len(moves) - 1 - reserve
        after = advance(pose, move)
        if is_beaten(unit) or (
            left < farthest(kit, helm.mode) and any(way_home(kit, after, m, sign)[1] > left for m in modes)
        ):
            if course := way_home(kit, pose, helm.mode, sign)[0]:
                return (moves + course)[: len(helm.impulses)]
            move = toward(kit, pose, helm.mode, from_offset(kit.columns // 2, kit.rows // 2))
        moves.append(move)
        pose = advance(pose, move)
    return moves


def _steer_ship(draft: OrderDraft, helm: Helm, unit: Unit) -> Steering:
    speed = unit.speed if draft.world.powered else len(helm.impulses)
    in_hand = len(helm.impulses) + later_hexes(draft.kit, draft.world, unit, speed)
    if "pursue" not in helm.pilots:
        return Steering(_plot(draft, helm, unit, in_hand, len(helm.impulses)))
    # The autopilot knows nothing of mines.
    clear = min((distance(unit.at, mine.at) - 2 for mine in draft.mines), default=IMPULSES)
    if (spare := in_hand - farthest(draft.kit, helm.mode)) > HORIZON and not is_beaten(unit) and clear > 1:
        draft.look_again(min(spare, max(HORIZON, clear)))
        return Steering([], "pursue", MONSTER)
    course = _plot(draft, helm, unit, in_hand, min(HORIZON, len(helm.impulses)))
    if len(course) <= HORIZON:
        draft.look_again(HORIZON)
    return Steering(course)


def steer(draft: OrderDraft) -> None:
    for helm in draft.decision.helms:
        unit = draft.world.units[helm.unit]
        if helm.impulses and not helm.reverse and not unit.secret.payload:
            ship = draft.kit.of(unit).role == "ship"
            steering = _steer_ship(draft, helm, unit) if ship else Steering([], "pursue", MONSTER)
            secret = unit.secret
            if (steering.course, steering.pilot) != (secret.course, secret.pilot or "straight"):
                draft.orders.helm[unit.id] = steering


def _impulses_left(world: World) -> int:
    return voltage_state(world).last_turn * IMPULSES - world.clock


def launch_seekers(draft: OrderDraft) -> None:
    kit, world = draft.kit, draft.world
    monster, channels = world.units[MONSTER], dict[str, int]()
    for offer, unit, _ in draft.offers("drone:"):
        left = channels.setdefault(unit.id, free_channels(kit, world, unit))
        drone = max(offer.options, key=lambda name: kit.drones[name]["warhead"])
        reach = 22 if drone_speed(kit, unit, drone) > monster.speed else 8
        if left > 0 and MONSTER in offer.targets and distance(unit.at, monster.at) <= reach and unit.seat == unit.owner:
            channels[unit.id] -= 1
            draft.take(offer, drone, MONSTER)
    for offer, unit, _ in draft.offers("plasma:"):
        mount, reach = int(offer.do.rpartition(":")[2]), distance(unit.at, monster.at)
        big = kit.of(unit).guns[mount].weapon.repair > 5
        # A Monster that is near an edge, or coming this way, cannot outrun it for long.
        cornered = margin(monster.at, kit.columns, kit.rows) <= 6 or range_in(unit, monster, 3) < reach - 2
        far = (5 + 4 * cornered + 3 * (_impulses_left(world) < 48)) if big else 2 + 2 * cornered
        if "torpedo" in offer.options and MONSTER in offer.targets and reach <= far and unit.seat == unit.owner:
            draft.take(offer, "torpedo", MONSTER)
            draft.spending.add((unit.id, mount))
    for offer, unit, _ in draft.offers(f"launch {MRS}"):
        if distance(unit.at, monster.at) <= 8:
            draft.take(offer, HEADINGS[heading_toward(unit, monster)])


def keep_watch(draft: OrderDraft) -> None:
    world, monster = draft.world, draft.world.units[MONSTER]
    for unit in draft.units:
        mounts = zip(draft.kit.of(unit).guns, unit.mounts, unit.secret.loads, strict=True)
        ready = any(
            load.ready and mount.lost is None and not mount.shots and (unit.id, gun.index) not in draft.spending
            for gun, mount, load in mounts
        )
        reach = distance(unit.at, monster.at)
        if ready and unit.seat == unit.owner:
            draft.look_again(min(max(3, (reach - 4) * 2 // 3), max(1, IMPULSES - world.impulse)))
        elif any(load.ammo for load in unit.secret.loads):
            draft.look_again(8)
    standing = Standing("drones", "spent")
    draft.orders.watch = QUIET if draft.decision.watch != QUIET else None
    draft.orders.standing = standing if standing != draft.decision.standing else None


def harass(draft: OrderDraft) -> None:
    """Bombs and marines cannot touch the Monster, so they go to a PF that is near, or to the rival."""
    monster, game = draft.world.units[MONSTER], voltage_state(draft.world)
    draft.foes, draft.steered = {}, {unit.id for unit in draft.units}
    for unit in draft.ships:
        fair = [
            other
            for other in draft.enemy_ships
            if other is not monster and not other.crippled and distance(unit.at, other.at) <= mines.REACH
            if other.seat == monster.seat or not gunnery.would_feed_the_monster(game, unit, other)
        ]
        if fair and unit.seat == unit.owner:
            draft.foes[unit.id] = min(fair, key=lambda other: distance(unit.at, other.at))
    if draft.foes:
        boarding.send_marines(draft)
        mines.lay(draft)


def give_orders(draft: OrderDraft) -> None:
    draft.foes = {unit.id: draft.world.units[MONSTER] for unit in draft.units}
    launching = (launch_seekers, inventions.launch_seekers, launches.launch_fighters, launches.raise_spheres)
    for habit in (*launching, gunnery.fire, inventions.choose_modes, steer, keep_watch, inventions.keep_watch):
        habit(draft)
    harass(draft)
