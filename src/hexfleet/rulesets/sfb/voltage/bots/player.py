"""A player's captain: chase the Monster while there is time, and go home."""

from hexfleet.core.hexes import distance, from_offset, on_map
from hexfleet.rulesets.sfb.captain import budget, launches
from hexfleet.rulesets.sfb.captain.appraisal import Conn, range_in
from hexfleet.rulesets.sfb.captain.budget import Budget
from hexfleet.rulesets.sfb.geometry import heading_toward
from hexfleet.rulesets.sfb.kinds.seekers import free_channels
from hexfleet.rulesets.sfb.movement.course import Helm, advance, pose_of
from hexfleet.rulesets.sfb.movement.pilot import has_room, margin
from hexfleet.rulesets.sfb.orders.decision import Steering
from hexfleet.rulesets.sfb.state import HEADINGS, IMPULSES, Standing, Unit, Watch, World
from hexfleet.rulesets.sfb.voltage.bots import gunnery
from hexfleet.rulesets.sfb.voltage.bots.homing import later_hexes, mode_at, spare_speed, toward, way_home
from hexfleet.rulesets.sfb.voltage.campaign import MONSTER, campaign_of
from hexfleet.rulesets.sfb.voltage.shuttles import MRS
from hexfleet.rulesets.sfb.weapons.racks import drone_speed

CHASE_SPEED = 27
LEAST_CHASE_SPEED = 21
# The hexes that it keeps in hand, beyond its turn mode.
SLACK = 3
QUIET = Watch((3,), False, False, False, 0, False, False, False)


def is_beaten(unit: Unit) -> bool:
    """Whether it should leave at once: a hurt ship soon cannot, and a prize scores for the enemy."""
    return unit.crippled or unit.seat != unit.owner or unit.damage > 0.3 * (sum(unit.boxes.values()) + unit.damage)


def allocate(plan: Budget) -> None:
    kit, world, unit, wanted = plan.kit, plan.world, plan.unit, plan.wanted
    campaign, pose = campaign_of(world), pose_of(unit)
    sign, most = campaign.sign(unit.seat), min(spare_speed(kit, unit), kit.of(unit).kind.top_speed(kit, unit))
    course, needed = way_home(kit, pose, mode_at(kit, unit, min(most, CHASE_SPEED)), sign)
    owed = needed + 2 * SLACK - later_hexes(kit, world, unit, most)
    least = most if is_beaten(unit) else min(most, max(owed, LEAST_CHASE_SPEED))
    speed = min(most, max(least, CHASE_SPEED))

    def can_turn(speed: int) -> bool:
        mode = mode_at(kit, unit, speed)
        return bool(way_home(kit, pose, mode, sign)[0]) if owed > 0 and course else has_room(kit, pose, mode)

    # A higher speed widens the turn, which near an edge can be fatal.
    speed = next((slower for slower in range(speed, speed // 2, -1) if can_turn(slower)), speed)
    least = min(least, speed)
    wanted |= {"speed": speed, "eccm": 0 if is_beaten(unit) else 6, "swing": "2", "reinforce-1": 0, "reinforce": 60}
    plan.first, plan.least_speed, plan.lost = ["eccm"], least, False
    if plan.range <= 20:
        budget.arm(plan)
    if int(plan.plan().get("speed", 0)) < least:
        plan.wanted |= {"speed": least, "impulse-move": int(owed > least or is_beaten(unit))}
        plan.first = ["speed", "impulse-move"] + ["eccm"] * (owed < least)
        plan.lost = owed >= least
        if int(plan.plan().get("speed", 0)) < least:
            plan.wanted["eccm"], plan.first = 0, ["speed", "impulse-move"]


def _in_hand(conn: Conn, helm: Helm, unit: Unit) -> int:
    speed = unit.speed if conn.world.powered else len(helm.impulses)
    return len(helm.impulses) + later_hexes(conn.kit, conn.world, unit, speed)


def _plot(conn: Conn, helm: Helm, unit: Unit, sign: int) -> list[str]:
    """A whole turn's course: at the Monster's hex, and home once that is due."""
    kit, pose, in_hand = conn.kit, helm.pose, _in_hand(conn, helm, unit)
    moves: list[str] = []
    while len(moves) < len(helm.impulses) and on_map(pose.at, *helm.size):
        if is_beaten(unit) or in_hand - len(moves) < kit.columns + 5 * helm.mode:
            course, needed = way_home(kit, pose, helm.mode, sign)
            if course and (is_beaten(unit) or in_hand - len(moves) - needed <= 2 * helm.mode + SLACK):
                return (moves + course)[: len(helm.impulses)]
        moves.append(toward(kit, pose, helm.mode, conn.world.units[MONSTER].at))
        pose = advance(pose, moves[-1])
    return moves


def _steer_ship(conn: Conn, helm: Helm, unit: Unit) -> Steering:
    kit, sign = conn.kit, campaign_of(conn.world).sign(unit.seat)
    if "pursue" not in helm.pilots:
        return Steering(_plot(conn, helm, unit, sign))
    in_hand = _in_hand(conn, helm, unit)
    if not is_beaten(unit) and in_hand > kit.columns + 5 * helm.mode + len(helm.impulses):
        return Steering([], "pursue", MONSTER)
    course, needed = way_home(kit, helm.pose, helm.mode, sign)
    wider = mode_at(kit, unit, spare_speed(kit, unit))
    if wider > helm.mode and in_hand > len(helm.impulses):
        needed = max(needed, way_home(kit, helm.pose, wider, sign)[1])
    # One turn the wrong way has to be flown out, and then flown back.
    slack = in_hand - needed - 2 * helm.mode - SLACK - unit.damage // 4
    if slack > 0 and not is_beaten(unit):
        conn.look_again(max(2, slack // 3))
        return Steering([], "pursue", MONSTER)
    if course:
        return Steering(course[: len(helm.impulses)])
    conn.look_again(2)
    return Steering([toward(kit, helm.pose, helm.mode, from_offset(kit.columns // 2, kit.rows // 2))])


def steer(conn: Conn) -> None:
    for helm in conn.decision.helms:
        unit = conn.world.units[helm.unit]
        if helm.impulses and not helm.reverse and not unit.secret.payload:
            ship = conn.kit.of(unit).role == "ship"
            steering = _steer_ship(conn, helm, unit) if ship else Steering([], "pursue", MONSTER)
            secret = unit.secret
            if (steering.course, steering.pilot) != (secret.course, secret.pilot or "straight"):
                conn.orders.helm[unit.id] = steering


def _impulses_left(world: World) -> int:
    return campaign_of(world).last_turn * IMPULSES - world.clock


def launch_seekers(conn: Conn) -> None:
    kit, world = conn.kit, conn.world
    monster, channels = world.units[MONSTER], dict[str, int]()
    for offer, unit, _ in conn.offers("drone:"):
        left = channels.setdefault(unit.id, free_channels(kit, world, unit))
        drone = max(offer.options, key=lambda name: kit.drones[name]["warhead"])
        reach = 22 if drone_speed(kit, unit, drone) > monster.speed else 8
        if left > 0 and MONSTER in offer.targets and distance(unit.at, monster.at) <= reach and unit.seat == unit.owner:
            channels[unit.id] -= 1
            conn.take(offer, drone, MONSTER)
    for offer, unit, _ in conn.offers("plasma:"):
        mount, reach = int(offer.do.rpartition(":")[2]), distance(unit.at, monster.at)
        big = kit.of(unit).guns[mount].weapon.repair > 5
        # A Monster that is near an edge, or coming this way, cannot outrun it for long.
        cornered = margin(monster.at, kit.columns, kit.rows) <= 6 or range_in(unit, monster, 3) < reach - 2
        far = (5 + 4 * cornered + 3 * (_impulses_left(world) < 48)) if big else 2 + 2 * cornered
        if "torpedo" in offer.options and MONSTER in offer.targets and reach <= far and unit.seat == unit.owner:
            conn.take(offer, "torpedo", MONSTER)
            conn.spending.add((unit.id, mount))
    for offer, unit, _ in conn.offers(f"launch {MRS}"):
        if distance(unit.at, monster.at) <= 8:
            conn.take(offer, HEADINGS[heading_toward(unit, monster)])


def keep_watch(conn: Conn) -> None:
    world, monster = conn.world, conn.world.units[MONSTER]
    for unit in conn.units:
        mounts = zip(conn.kit.of(unit).guns, unit.mounts, unit.secret.loads, strict=True)
        ready = any(
            load.ready and mount.lost is None and not mount.shots and (unit.id, gun.index) not in conn.spending
            for gun, mount, load in mounts
        )
        reach = distance(unit.at, monster.at)
        if ready and unit.seat == unit.owner:
            conn.look_again(min(max(3, (reach - 4) * 2 // 3), max(1, IMPULSES - world.impulse)))
        elif any(load.ammo for load in unit.secret.loads):
            conn.look_again(8)
    standing = Standing("drones", "spent")
    conn.orders.watch = QUIET if conn.decision.watch != QUIET else None
    conn.orders.standing = standing if standing != conn.decision.standing else None


def give_orders(conn: Conn) -> None:
    conn.foes = {unit.id: conn.world.units[MONSTER] for unit in conn.units}
    habits = (launch_seekers, launches.launch_fighters, launches.raise_spheres, gunnery.fire, steer, keep_watch)
    for habit in habits:
        habit(conn)
