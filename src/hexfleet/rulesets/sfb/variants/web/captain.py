"""The captain's habits with web, and against it."""

from hexfleet.authoring import Hex, distance, in_sight, label, step, within
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft
from hexfleet.rulesets.sfb.bots.captain.budget import EnergyBudget
from hexfleet.rulesets.sfb.bots.captain.engagement import HORIZON
from hexfleet.rulesets.sfb.bots.captain.helm import along, poses_ahead, rank_courses
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.part_data import Offer
from hexfleet.rulesets.sfb.model.state import IMPULSES, Unit, World
from hexfleet.rulesets.sfb.play.geometry import bearing_of, in_front, travel
from hexfleet.rulesets.sfb.play.orders.decision import Steering
from hexfleet.rulesets.sfb.variants.habits import live_mounts, watch_launches
from hexfleet.rulesets.sfb.variants.web.caster import line_of, shape
from hexfleet.rulesets.sfb.variants.web.laying import LAYING, STRENGTHENING, being_laid, touches_web
from hexfleet.rulesets.sfb.variants.web.strands import CASTER, Webs, can_be_caught, strands_of, webbed

# A web is cast no farther off than this, where it has all its strength.
CAST_RANGE = 10
# The harm that a web must keep off to be worth more than the fist.
LEAST_SAVED = 5.0
# It lays no web with an enemy nearer than this, and looks this far ahead for two anchors.
CALM, LOOK_AHEAD = 14, 6
# The strength up to which it feeds a laid web.
STRONG_ENOUGH = 20


def anchors_ahead(kit: Kit, world: World, unit: Unit) -> tuple[int, int] | None:
    """How many hexes dead ahead lie two asteroids with a short, free gap between them."""
    rocks = [n for n in range(LOOK_AHEAD + 1) if step(unit.at, unit.facing, n) in kit.terrain.asteroids]
    if len(rocks) < 2 or unit.reverse or not 2 <= rocks[1] - rocks[0] <= 3:
        return None
    way = [step(unit.at, unit.facing, n) for n in range(rocks[1] + 1)]
    clear = kit.terrain.solid.isdisjoint(way) and not any(touches_web(world, at) for at in way[rocks[0] :])
    return (rocks[0], rocks[1]) if clear else None


def allocate(budget: EnergyBudget) -> None:
    """Lay web between two asteroids while there is time, feed any that is beside it, and arm no idle caster."""
    kit, world, unit, wanted = budget.kit, budget.world, budget.unit, budget.wanted
    if LAYING not in budget.lines:
        return
    if budget.range > 35:
        wanted |= {f"weapon-{mount}": "off" for mount in live_mounts(kit, unit, CASTER)}
    calm = "speed" in budget.lines and not budget.lost and budget.range >= CALM
    # A consort that is already ahead of it on the same line will take the gap.
    ahead = {step(unit.at, unit.facing, n) for n in range(1, LOOK_AHEAD)}
    second = any(other.seat == unit.seat and other.at in ahead for other in world.units.values())
    if calm and not second and (rocks := anchors_ahead(kit, world, unit)):
        wanted |= {LAYING: rocks[1] - rocks[0] + 1, STRENGTHENING: 60, "speed": max(rocks[1], kit.terrain.safe_speed)}
        budget.first += [LAYING, "speed"]
        budget.least_speed = 0
        return
    for strand in strands_of(world):
        beside = min(distance(unit.at, at) for at in strand.hexes) <= 1
        if beside and strand.seat == unit.seat and not strand.ends and strand.strength < STRONG_ENOUGH:
            wanted[STRENGTHENING] = 8 if "speed" in budget.lines else 60


def lay(draft: OrderDraft) -> None:
    """Hold the ship's course from the first anchor to the second."""
    kit, world = draft.kit, draft.world
    for unit in draft.ships:
        if not unit.secret.funds.get(LAYING) or not (helm := draft.helms.get(unit.id)):
            continue
        if being_laid(world, unit) or anchors_ahead(kit, world, unit):
            draft.orders.helm[unit.id] = Steering(["ahead"] * min(LOOK_AHEAD, len(helm.impulses)))
            draft.steered.add(unit.id)
            if not being_laid(world, unit):
                draft.look_again(1)
    for offer, unit, _ in draft.offers("lay-web"):
        if unit.secret.funds.get(LAYING) and (rocks := anchors_ahead(kit, world, unit)) and not rocks[0]:
            draft.take(offer)


def _snare(draft: OrderDraft, unit: Unit, other: Unit, offer: Offer) -> tuple[Hex, str] | None:
    """Across the path of a fast ship or a salvo, just beyond where it will be when the web is solid."""
    kit = draft.kit
    if other.speed < kit.values["web.safe_speed"] or other.reverse or not can_be_caught(kit, draft.world, other):
        return None
    hexes = -(-other.speed * kit.values["web-caster.delay"] // IMPULSES) + 1
    centre = step(other.at, travel(other), hexes)
    if distance(unit.at, centre) > CAST_RANGE:
        draft.look_again(max(2, (distance(unit.at, centre) - CAST_RANGE) // 2))
        return None
    too_late = in_front(bearing_of(other, unit)) and hexes >= distance(unit.at, other.at)
    return None if too_late or label(centre) not in offer.targets else (centre, shape(3, other.facing + 1))


def _screen(draft: OrderDraft, unit: Unit, foe: Unit, offer: Offer) -> tuple[Hex, str] | None:
    """Between itself and a volley that is coming. Its own phasers can still fire through."""
    fight, longest = draft.engagement(unit, foe), draft.kit.values["web-caster.longest"]
    if fight.range > CAST_RANGE + 2 or not can_be_caught(draft.kit, draft.world, foe):
        return None
    poses, delay = poses_ahead(draft, unit, HORIZON), draft.kit.values["web-caster.delay"]
    times = range(delay, HORIZON + 1, 2)
    lines = [(poses[t].at, fight.track[t][0], *fight.exchange(t, poses[t].at, poses[t].facing)) for t in times]
    if not lines or (danger := max(line[3] for line in lines)) < LEAST_SAVED:
        return None
    best, found = LEAST_SAVED, None
    for centre in within(fight.track[min(HORIZON, delay + 4)][0], 3):
        if label(centre) in offer.targets:
            for option in (shape(longest, row) for row in range(3)):
                wall = set(line_of(centre, option))
                # A ship that is caught in it can still fire out.
                left = max((taken for at, there, _, taken in lines if in_sight(at, there, wall)), default=0)
                if danger - left > best:
                    best, found = danger - left, (centre, option)
    return found


def cast(draft: OrderDraft) -> None:
    """A web is cast to catch what is fast, or to screen the ship. Otherwise the caster is kept for its fist."""
    kit, webs, casting = draft.kit, None, set[str]()
    for offer, unit, foe in draft.offers("cast:"):
        mount = int(offer.do.partition(":")[2])
        if (unit.id, mount) in draft.spending:
            continue
        webs = webbed(draft.world) if webs is None else webs
        seekers = [s for s in draft.seekers if distance(unit.at, s.at) <= CAST_RANGE and draft.is_after(s, unit)]
        salvo = seekers[:1] if len(seekers) > 1 or any(kit.of(s).kind.name == "plasma" for s in seekers) else []
        ways = [(_snare, other) for other in (*salvo, foe)] + [(_screen, foe)] * (unit.id not in casting)
        for centre, option in filter(None, (way(draft, unit, other, offer) for way, other in ways)):
            if option in offer.options and all(distance(centre, at) > 2 for at in webs):
                draft.take(offer, option, label(centre))
                draft.spending.add((unit.id, mount))
                webs.add(centre)
                casting.add(unit.id)
                break
        else:
            if distance(unit.at, foe.at) <= CAST_RANGE + 4:
                draft.look_again(4)


def keep_clear(draft: OrderDraft) -> None:
    """Watch for a caster's throw, and plot afresh if the course now runs into web."""
    kit, world = draft.kit, draft.world
    if any(kit.of(ship).design.carries(CASTER) for ship in draft.enemy_ships):
        watch_launches(draft)
    if not Webs.of(world) or not draft.officer.knows("steering"):
        return
    for unit in draft.ships:
        helm, shunned = draft.helms.get(unit.id), kit.danger(world, unit)
        if (
            not (helm and helm.impulses and shunned)
            or unit.id in draft.lost | draft.steered
            or unit.id not in draft.foes
        ):
            continue
        if any(pose.at in shunned and pose.at != unit.at for pose in poses_ahead(draft, unit, 12)):
            draft.orders.helm[unit.id] = along(draft, helm, unit, rank_courses(draft, helm, unit)[0][1])
