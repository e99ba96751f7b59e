"""When the captain fires, and when it asks to be stopped."""

from itertools import product

from hexfleet.authoring import add, distance
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft, heavies, is_imminent, range_in
from hexfleet.rulesets.sfb.bots.captain.clock import turns_left
from hexfleet.rulesets.sfb.bots.captain.engagement import HORIZON, Engagement
from hexfleet.rulesets.sfb.bots.captain.firepower import CLOSE, FAR, OVERLOAD_RANGE, FirepowerTables, harm_of, sight_of
from hexfleet.rulesets.sfb.bots.captain.firing_pass import Approach
from hexfleet.rulesets.sfb.bots.captain.helm import MANY, poses_ahead
from hexfleet.rulesets.sfb.bots.captain.terms import draws_fire
from hexfleet.rulesets.sfb.model.state import IMPULSES, NEVER, Shot, Standing, Unit, Watch
from hexfleet.rulesets.sfb.play.geometry import bearing_of, in_front, protection, side_facing
from hexfleet.rulesets.sfb.play.movement.chart import next_move
from hexfleet.rulesets.sfb.play.orders.decision import Solution
from hexfleet.rulesets.sfb.play.weapons.disruptor import WITHOUT_UIM
from hexfleet.rulesets.sfb.play.weapons.fire import mean_damage, odds
from hexfleet.rulesets.sfb.play.weapons.phasers import LOW_POWER

FireChoice = tuple[Solution, str, float]

# The chance of destroying the toughest drone that is enough.
SURE_KILL = 0.85
# The internal hits that are likely to take a tractor beam, and free the drone that it holds.
BEAM_LOST = 10
# The most impulses that it lets pass while it waits for a better shot.
LONGEST_WAIT = 6


def choices_at(draft: OrderDraft, unit: Unit, target: Unit, solutions: list[Solution]) -> list[FireChoice]:
    """Each weapon that bears, in its best mode, with its mean damage."""
    kit, guns = draft.kit, draft.kit.of(unit).guns
    aim = kit.sensors.aim(kit, draft.world, unit, target)
    means: dict[object, float] = {}
    choices = []
    for solution in solutions:
        gun, load = guns[solution.mount], unit.secret.loads[solution.mount]
        mode = next((mode for mode, targets in solution.modes.items() if target.id in targets), None)
        # A UIM is too likely to burn out to be worth the point or two that it gains at long range.
        if load.mode != "overload" and target.id in solution.modes.get(WITHOUT_UIM, ()):
            mode = WITHOUT_UIM
        if mode and (unit.id, gun.index) not in draft.spending:
            key = (gun.weapon.name, load, mode)
            if key not in means:
                means[key] = mean_damage(kit, unit, gun, mode, aim)
            choices.append((solution, mode, means[key]))
    return _with_low_power(draft, unit, target, choices)


def _with_low_power(draft: OrderDraft, unit: Unit, target: Unit, choices: list[FireChoice]) -> list[FireChoice]:
    """With too little in the capacitor for every phaser, fire some at low power if that does more for the energy."""
    kit = draft.kit
    short = sum(solution.draw * solution.shots for solution, _, _ in choices) - draft.capacitor_left(unit)
    if short <= 0:
        return choices
    aim = kit.sensors.aim(kit, draft.world, unit, target)
    for place, (solution, mode, value) in sorted(enumerate(choices), key=lambda entry: entry[1][2]):
        if short > 0 and mode != LOW_POWER and target.id in solution.modes.get(LOW_POWER, ()):
            gun, draw = kit.of(unit).guns[solution.mount], solution.terms_of(LOW_POWER)[1]
            low = mean_damage(kit, unit, gun, LOW_POWER, aim)
            if low * solution.draw > value * draw:
                choices[place], short = (solution, LOW_POWER, low), short - solution.draw + draw
    return choices


def _wait_for(draft: OrderDraft, unit: Unit, fight: Engagement) -> int:
    """The impulses until a better shot than this one in the present turn, or 0 if there will be none."""
    now, threat = fight.exchange(0, unit.at, unit.facing)
    plasma = (s for s in draft.seekers if draft.kit.of(s).kind.name == "plasma" and distance(unit.at, s.at) <= 4)
    if unit.id in draft.last_chance or not fight.left or (fight.range <= OVERLOAD_RANGE and any(plasma)):
        return 0
    poses, keep = poses_ahead(draft, unit, min(HORIZON, fight.left)), 1 - draft.officer.weights.impatience
    best, wait = now, 0
    seen, _ = Approach(fight, range(len(poses)), unit.speed, unit.reverse).along(poses)
    for sighting in seen:
        time, (given, taken) = sighting[0], fight.harms(*sighting)
        # Weapons that are held may be shot away first.
        given *= keep**time * max(0.5, 1 - draft.officer.weights.dread * threat)
        if given > best:
            best, wait = given, time
        threat = max(threat, taken)
    return wait


def _choose_target(draft: OrderDraft, unit: Unit, ships: list[Unit]) -> Unit:
    """The one that a volley would harm most, counting what is at stake on it and what consorts are firing at it."""
    kit, world = draft.kit, draft.world
    near = sorted(ships, key=lambda ship: distance(unit.at, ship.at))[:3]
    if len(near) == 1 or distance(unit.at, near[1].at) > FAR:
        return near[0]
    if not draft.officer.knows("concentration"):
        return draft.rng.choice([ship for ship in near if distance(unit.at, ship.at) <= OVERLOAD_RANGE] or near[:1])

    def promise(ship: Unit) -> float:
        damage = draft.engagement(unit, ship).ours[0].at(distance(unit.at, ship.at), bearing_of(unit, ship))
        aimed = sum(shot.target == ship.id for shot in draft.orders.fire)
        shield = max(0, protection(kit, ship, side_facing(kit, world, ship, unit)) - 3 * aimed)
        worth = 1 + draws_fire(kit, world, unit.seat, ship) / 8 + 0.2 * (ship is draft.foes.get(unit.id))
        return harm_of(damage, shield, draft.officer.weights.shield_value) * worth

    return max(near, key=promise)


def _may_be_a_bomb(draft: OrderDraft, unit: Unit, craft: Unit) -> bool:
    """A shuttle on a suicide run has no crew to fire its phaser, comes straight on, and is launched from close by."""
    if draft.kit.of(craft).kind.name != "shuttle" or "weasel" in craft.marks:
        return False
    reach, age = distance(unit.at, craft.at), draft.world.clock - craft.marks.get("launched", NEVER)
    silent = all(mount.fired == NEVER for mount in craft.mounts)
    fresh = age <= draft.kit.values["shuttle.fire_delay"] or (reach <= 1 and craft.speed >= unit.speed)
    return silent and fresh and reach <= 2 and (not reach or in_front(bearing_of(craft, unit)))


def _is_worth_phasers(draft: OrderDraft, unit: Unit, craft: Unit) -> bool:
    """A fighter always is. A mere shuttle is only if they are not wanted for a ship."""
    if distance(unit.at, craft.at) > 3 or "weasel" in craft.marks:
        return False
    ships_near = any(distance(unit.at, ship.at) <= OVERLOAD_RANGE for ship in draft.enemy_ships)
    return draft.kit.of(craft).kind.name != "shuttle" or not ships_near


def _is_due(draft: OrderDraft, unit: Unit, drone: Unit) -> bool:
    """Whether to shoot a drone now. The standing order fires only enough for a light one, and this may be heavy."""
    reach, foe = distance(unit.at, drone.at), draft.foes.get(unit.id)
    if reach > 2 or not draft.officer.knows("forecast") or any(shot.target == drone.id for shot in draft.orders.fire):
        return False
    attacking = foe is not None and distance(unit.at, foe.at) <= OVERLOAD_RANGE + 2
    if "held" in drone.bars:
        if not attacking or draft.world.impulse > IMPULSES - OVERLOAD_RANGE:
            return True
        fight = draft.engagement(unit)
        shield = fight.our_shields[side_facing(draft.kit, draft.world, unit, fight.foe)]
        return fight.threat_soon(4) > shield + BEAM_LOST
    if any(act.target == drone.id for act in draft.orders.acts) or not draft.is_after(drone, unit):
        return False
    return not attacking or is_imminent(draft.world, unit, drone)


def fire(draft: OrderDraft) -> None:
    kit, world = draft.kit, draft.world
    silent = {act.unit for act in draft.orders.acts if act.do in ("cloak", "weasel")}
    for name, solutions in draft.solutions_by_unit().items():
        unit = world.units[name]
        if name in silent or "weasel" in unit.borrowed:
            continue
        seen = {target for solution in solutions for targets in solution.modes.values() for target in targets}
        others = [other for other in world.units.values() if other.id in seen and other.seat != unit.seat]
        ships = [other for other in others if kit.of(other).role == "ship"]
        craft = [other for other in others if kit.of(other).role == "craft"]
        # A suicide shuttle or a drone cannot wait for the ships.
        urgent = [other for other in craft if _may_be_a_bomb(draft, unit, other)]
        urgent += [o for o in others if kit.of(o).kind.name == "drone" and _is_due(draft, unit, o)]
        for target in urgent:
            _fire_at_small(draft, unit, target, choices_at(draft, unit, target, solutions))
        if ships and kit.of(unit).kind.name == "shuttle":
            _snipe(draft, unit, min(ships, key=lambda ship: distance(unit.at, ship.at)), solutions)
        elif ships:
            _engage(draft, unit, _choose_target(draft, unit, ships), solutions)
        for target in craft:
            if target not in urgent and _is_worth_phasers(draft, unit, target):
                _fire_at_small(draft, unit, target, choices_at(draft, unit, target, solutions))


def _snipe(draft: OrderDraft, unit: Unit, target: Unit, solutions: list[Solution]) -> None:
    """A shuttle is too slow to choose its moment. It fires with its ship, or at the best range that it will get."""
    reach = distance(unit.at, target.at)
    joins = any(shot.target == target.id for shot in draft.orders.fire) or draft.world.impulse == IMPULSES
    if reach <= 1 or (reach <= 2 and (joins or range_in(unit, target, 4) >= reach)) or (reach <= CLOSE and joins):
        for solution, mode, _ in choices_at(draft, unit, target, solutions):
            shoot(draft, unit, target, solution, mode)


def shoot(draft: OrderDraft, unit: Unit, target: Unit, solution: Solution, mode: str) -> int:
    (most, draw), shots = solution.terms_of(mode), 0
    charge = draft.capacitor_left(unit) if draw else 0
    while shots < most and draw * (shots + 1) <= charge:
        draft.orders.fire.append(Shot(unit.id, solution.mount, target.id, mode))
        draft.spending.add((unit.id, solution.mount))
        shots += 1
    return shots


def _worth_a_heavy(draft: OrderDraft, unit: Unit, target: Unit, mount: int, value: float) -> bool:
    """Whether a weapon that can be held for a later turn should go now, for this mean damage."""
    kit, gun = draft.kit, draft.kit.of(unit).guns[mount]
    if unit.id in draft.lost | draft.last_chance:
        return True
    sight = sight_of(kit, draft.world, unit, target)
    best = kit.extension(FirepowerTables).curve(gun, (unit.secret.loads[mount],), sight)[CLOSE]
    share = draft.officer.weights.least_heavy_share
    # An enemy that is getting away will give no better shot.
    if target.speed >= unit.speed and draft.engagement(unit, target).intent in ("holding", "fleeing"):
        share *= 0.6
    return value >= share * best * (0.6 if draft.tempo == "force" else 1)


def _engage(draft: OrderDraft, unit: Unit, target: Unit, solutions: list[Solution]) -> None:
    kit, world, guns = draft.kit, draft.world, draft.kit.of(unit).guns
    reach, last = distance(unit.at, target.at), world.impulse == IMPULSES
    if reach > FAR and not last:
        return
    fight = draft.engagement(unit, target)
    declared = any(shot.unit == unit.id and shot.target == target.id for shot in draft.decision.declared)
    if not declared and (wait := _wait_for(draft, unit, fight)):
        if reach <= OVERLOAD_RANGE or wait <= LONGEST_WAIT:
            draft.look_again(min(wait, LONGEST_WAIT))
        return
    choices, final = choices_at(draft, unit, target, solutions), turns_left(kit, world) <= 1
    # Phasers are kept back for the seekers that are on their way.
    coming = [s for s in draft.seekers if distance(unit.at, s.at) <= max(10, s.speed * (fight.left + 4) // IMPULSES)]
    keep = sum(1 if kit.of(s).kind.name == "drone" else 9 * (distance(unit.at, s.at) <= 6) for s in coming)
    # One more in case of a miss, and two for drones yet to be launched, if they would do little at this range.
    keep += bool(keep) + 2 * (reach > OVERLOAD_RANGE and any(g.weapon.seeker == "drone" for g in kit.of(target).guns))
    keep *= unit.id not in draft.last_chance and not last
    # A weapon that is fired late in a turn is not ready early in the next, when the range may be much shorter.
    soon = min(OVERLOAD_RANGE, fight.horizon)
    spoils = fight.left < soon and distance(poses_ahead(draft, unit, soon)[-1].at, fight.track[soon][0]) < reach - 3
    least = draft.officer.weights.least_shot * (3 if spoils and not final else 1)
    for solution, mode, value in sorted(choices, key=lambda choice: choice[2]):
        weapon, load = guns[solution.mount].weapon, unit.secret.loads[solution.mount]
        if weapon.guards and keep > 0:
            keep -= solution.shots
            continue
        expires = not weapon.guards and not weapon.end_turn(unit.mounts[solution.mount], load).ready
        if last and (expires or final):
            wanted = value > 0
        elif mode == "bolt":
            wanted = False
        elif weapon.guards or expires or final:
            wanted = value >= least
        else:
            wanted = value >= least and _worth_a_heavy(draft, unit, target, solution.mount, value)
        if wanted:
            shoot(draft, unit, target, solution, mode)


def _fire_at_drone(draft: OrderDraft, unit: Unit, drone: Unit, choices: list[FireChoice]) -> None:
    """The cheapest phasers that are all but sure to kill it. One that is held can be shot at a phaser at a time."""
    kit, guns = draft.kit, draft.kit.of(unit).guns
    # A drone's type is secret, so it is taken for the toughest.
    needed = max(each["kill"] for each in kit.drones.values()) - drone.damage
    aim, total = kit.sensors.aim(kit, draft.world, unit, drone), {0: 1.0}
    held = "held" in drone.bars and draft.world.impulse < IMPULSES
    for solution, mode, value in sorted(choices, key=lambda choice: choice[0].draw):
        gun = guns[solution.mount]
        if value >= 1.5 and gun.weapon.guards:
            for _ in range(shoot(draft, unit, drone, solution, mode)):
                total = add(total, odds(kit, gun.weapon, gun.spec, unit.secret.loads[gun.index], mode, aim))
                if held:
                    draft.look_again(1)
            if (held and len(total) > 1) or sum(p for damage, p in total.items() if damage >= needed) >= SURE_KILL:
                return


def _fire_at_small(draft: OrderDraft, unit: Unit, target: Unit, choices: list[FireChoice]) -> None:
    resolved = draft.kit.of(target)
    if resolved.kind.hides_toughness:
        _fire_at_drone(draft, unit, target, choices)
        return
    needed = float(resolved.kind.toughness(draft.kit, target))
    for solution, mode, value in sorted(choices, key=lambda choice: choice[0].draw):
        if needed > 0 and value >= 1.5 and draft.kit.of(unit).guns[solution.mount].weapon.guards:
            needed -= value * shoot(draft, unit, target, solution, mode)


def keep_watch(draft: OrderDraft) -> None:
    kit, world = draft.kit, draft.world
    ranges, armed = set(), False
    for unit in draft.units:
        if draft.ships and kit.of(unit).kind.name == "shuttle":
            continue
        foe = draft.foes.get(unit.id)
        live = [gun for gun in kit.of(unit).guns if unit.mounts[gun.index].lost is None]
        ready = [gun for gun in live if not unit.mounts[gun.index].shots and (unit.id, gun.index) not in draft.spending]
        if any(gun.weapon.seeker for gun in live):
            ranges |= {15, 10}
        if draft.loaded(unit) or any(gun.weapon.draw for gun in ready):
            ranges |= {8, 4, 2, 15}
            armed = True
        waits = [wait for gun in ready if (wait := unit.mounts[gun.index].fired + gun.weapon.gap - world.clock) > 0]
        if foe and distance(unit.at, foe.at) <= 8 and (waits or world.impulse == 0):
            draft.look_again(max(waits, default=1))
    plasma = any(gun.weapon.seeker == "plasma" for foe in draft.foes.values() for gun in heavies(kit, foe))
    near = any(distance(unit.at, foe.at) <= 6 for unit in draft.ships if (foe := draft.foes.get(unit.id)))
    # Close in, a launch may be a mine or a suicide shuttle, which must be dodged or shot at once.
    launch, seekers = plasma or (near and len(draft.ships) < MANY), 8 * plasma
    if not plasma and len(draft.ships) < MANY and draft.officer.knows("forecast"):
        seekers = 2
        for unit, seeker in product(draft.ships, draft.seekers):
            shots = sum(shot.target == seeker.id for shot in draft.orders.fire)
            if distance(unit.at, seeker.at) <= 2 and shots < 2:
                draft.look_again(min(next_move(each.speed, world.impulse) for each in (unit, seeker)) - world.impulse)
    watch = Watch(tuple(sorted(ranges)) or (15,), opening=armed, arc=False, seekers=seekers, launch=launch)
    standing = Standing("all" if plasma else "drones", "spent")
    draft.orders.watch = watch if watch != draft.decision.watch else None
    draft.orders.standing = standing if standing != draft.decision.standing else None
