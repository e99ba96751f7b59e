"""The written orders of step 3: launches, special power, depth and command groups."""

from hexfleet.authoring import Hex, hexes
from hexfleet.rulesets.starblazers.bots.course_hazards import wave_damage
from hexfleet.rulesets.starblazers.bots.duties import duty_of
from hexfleet.rulesets.starblazers.bots.form_filler import FormFiller, option
from hexfleet.rulesets.starblazers.bots.situation import Situation
from hexfleet.rulesets.starblazers.bots.terms import strength
from hexfleet.rulesets.starblazers.model.world import Ship
from hexfleet.rulesets.starblazers.play.forms import Form, FormLine, Orders
from hexfleet.rulesets.starblazers.play.helm import handling_of
from hexfleet.rulesets.starblazers.play.orders import command_radius

# A wave is raised once it should do this many boxes to the enemy's ships, on the mean.
WAVE_WORTH = 22
# A warp scatters and faces at random, so it needs this many hexes of room from the edge.
WARP_ROOM = 5


def write_orders(situation: Situation, form: Form) -> Orders:
    filler, ships = FormFiller(form), situation.world.ships
    for line in form.lines:
        if line.slot == "launch":
            flying = [each.mission for each in situation.world.aloft(situation.seat)]
            launched = [order.do for order in filler.orders if order.slot == "launch"]
            filler.give(line, option(line, _mission(situation, line, flying + launched)))
        elif line.slot == "power":
            _spend_power(situation, filler, line, ships[line.unit])
        elif line.slot == "depth":
            filler.give(line, option(line, _depth(situation, ships[line.unit])))
        else:
            filler.give(line, option(line, "unlink" if _group_would_break(situation, ships[line.unit]) else "link"))
    return filler.done()


def _mission(situation: Situation, line: FormLine, flying: list[str]) -> str:
    kit, world = situation.kit, situation.world
    craft, at = kit.craft(line.unit), world.where(line.unit)
    if craft["shuttle"]:
        slow = [ship for ship in situation.seen if ship.speed <= kit.rules["boarding.target_speed"]]
        if craft["shuttle"] != "AK" and any(hexes.distance(at, ship.at) <= 24 for ship in slow):
            return "shuttle"
        # A transport keeps its shuttles for its marines. Any other's may as well spot for the guns.
        return "" if situation.seen and kit.design(kit.units[line.unit].home).transport else "recon"
    if craft["weapon"] == "M":
        return "minelaying" if situation.seen else "recon"
    if not situation.seen:
        return "recon"
    hostile = any(each.size and each.seat == situation.enemy for each in world.squadrons.values())
    if craft["weapon"] == "AM" and hostile:
        if "escort" not in flying and {"anti-ship", "bombing", "shuttle"} & set(flying):
            return "escort"
        # A patrol waits for the enemy's bombers. With none to wait for, it hunts.
        strikers = (each for each in world.squadrons.values() if each.size and each.seat == situation.enemy)
        raided = any(kit.craft(each.id)["weapon"] not in ("", "AM", "M") for each in strikers)
        return "patrol" if raided and "patrol" not in flying else "attack"
    fixed = any(kit.design(ship.id).kind in ("station", "installation") for ship in situation.seen)
    return "bombing" if fixed and craft["weapon"] != "AM" and option(line, "bombing") else "anti-ship"


def _group_would_break(situation: Situation, leader: Ship) -> bool:
    """Whether its group's damage is near a test of morale that would put sounder ships to flight as well."""
    kit = situation.kit
    if not kit.rules["battle.morale"]:
        return False
    radius = command_radius(kit, leader.id)
    group = [ship for ship in situation.own if not ship.fleeing and hexes.distance(ship.at, leader.at) <= radius]
    test = next((low for (low, _), row in kit.charts["ship_morale"].bands if row["stays"] < 100), 100)
    hull = sum(kit.design(ship.id).hull for ship in group)
    if not group or 100 * sum(ship.damage for ship in group) < (test - 15) * hull:
        return False
    sound = [ship for ship in group if 100 * ship.damage < (test - 15) * kit.design(ship.id).hull]
    return 2 * sum(kit.records[ship.id].points for ship in sound) > sum(kit.records[ship.id].points for ship in group)


def _depth(situation: Situation, ship: Ship) -> str:
    kit = situation.kit
    if not any(ship.loads) and kit.records[ship.id].turrets and not situation.outlook.refuses_battle:
        # Its torpedoes are spent. It comes up to use its guns if little can answer them, or if it must win somehow.
        guards = [
            foe for foe in situation.seen if kit.records[foe.id].turrets and hexes.distance(ship.at, foe.at) <= 14
        ]
        stronger = strength(kit, situation.world, situation.seat) > strength(kit, situation.world, situation.enemy)
        if not guards or stronger or (kit.terms.encounter and situation.outlook.lead < 0):
            return "surface"
    hunted = situation.gap(ship.at) <= 14
    return "subspace" if hunted and "dss" in kit.design(ship.id).systems else "stealth"


def _ahead(ship: Ship, hexes_on: int) -> Hex:
    return hexes.step(ship.at, ship.facing, hexes_on)


def _spend_power(situation: Situation, filler: FormFiller, line: FormLine, ship: Ship) -> None:
    kit, target = situation.kit, situation.nearest(ship.at, situation.seen)
    if ship.fleeing:
        # A side loses with its vital ship, or with its last.
        if not kit.records[ship.id].placed.vital and any(not each.fleeing for each in situation.own):
            filler.give(line, option(line, "warp-out"))
        return
    if target and option(line, "wave") and _wave_pays(situation, ship) and filler.give(line, option(line, "wave")):
        return
    if target and _smite(situation, filler, line, ship, target):
        return
    if option(line, "warp") and (goal := _warp_goal(situation, ship)) and filler.give(line, option(line, "warp"), goal):
        return
    if target and situation.turns_left > 1:
        filler.give(line, option(line, "charge"))


def _wave_pays(situation: Situation, ship: Ship) -> bool:
    """A ship has power for few waves, so it waits until the fleets will be close, unless it may get no other chance."""
    damage, second = wave_damage(situation.kit), situation.world.first != situation.seat
    gaps = [
        hexes.distance(ship.at, _ahead(foe, foe.speed // 2)) - ship.speed * (1 if second else 0.6)
        for foe in situation.seen
    ]
    boxes = sum(damage[min(len(damage) - 1, max(4, int(gap)))] for gap in gaps)
    pressed = situation.turns_left == 1 or 3 * ship.damage > situation.kit.design(ship.id).hull
    return bool(boxes >= (1 if pressed else WAVE_WORTH * min(3, len(gaps))))


def _smite(situation: Situation, filler: FormFiller, line: FormLine, ship: Ship, target: Ship) -> bool:
    if not any(each.do.startswith("smite") for each in line.options):
        return False
    kit, gap, ahead = situation.kit, situation.gap(ship.at), _ahead(target, max(2, target.speed // 2))
    # A special weapon that could soon fire has first call on the power.
    if option(line, "charge") and gap <= kit.rules["special.range"] + target.speed:
        return False
    if gap <= 20 and target.speed and filler.give(line, option(line, "smite-mines"), ahead):
        return True
    if gap > 12 and filler.give(line, option(line, "smite-craft"), ahead):
        return True
    # Satellites cannot follow a fight that has moved off, nor can a slow picket reach an empty zone.
    if 12 < gap <= 20 and filler.give(line, option(line, "smite-satellites"), ahead):
        return True
    picket = option(line, "smite-ship")
    goal = picket and _empty_zone(situation, situation.world.ships[picket.target])
    return bool(goal and filler.give(line, picket, goal))


def _empty_zone(situation: Situation, ship: Ship) -> Hex | None:
    """The zone, if this ship would hold it alone by jumping there, and none of its fleet could by moving."""
    kit, zone = situation.kit, situation.kit.setup.zone
    if not (kit.zone and zone and zone.points) or ship.speed >= kit.rules["dash.speed"]:
        return None

    def can_reach(each: Ship) -> bool:
        speed = min(handling_of(kit, each, escapes=False).most, kit.rules["dash.speed"] - 1)
        return hexes.distance(each.at, kit.zone or each.at) - speed <= zone.radius and not each.fleeing

    return None if any(map(can_reach, (*situation.own, *situation.seen))) else kit.zone


def _warp_goal(situation: Situation, ship: Ship) -> Hex | None:
    if (
        situation.gap(ship.at) <= WARP_ROOM
        and situation.turns_left > 1
        and not situation.kit.terms.stakes[ship.id].vital
    ):
        return None
    kit, duty = situation.kit, duty_of(situation, ship)
    middle = hexes.from_offset(kit.setup.map.columns // 2, kit.setup.map.rows // 2)
    if duty.kind == "evade":
        # It is about to be caught, and cannot yet outrun fire.
        caught = situation.gap(ship.at) <= 14 and handling_of(kit, ship).most <= situation.fighting_speed
        refuges = [at for at in hexes.ring(ship.at, 20) if kit.on_map(at) and kit.to_edge(at) >= WARP_ROOM]
        return max(refuges, key=situation.gap, default=None) if caught else None
    if duty.kind == "deliver":
        # It is delivered only after the turn's fire, so it must not come out alone under the enemy's guns.
        far = hexes.distance(ship.at, duty.mark) > ship.speed + duty.wanted + 4
        return duty.mark if far and situation.gap(duty.mark) > 24 else None
    if duty.kind not in ("fight", "enter"):
        return None
    if situation.turns_left == 1 and kit.zone and kit.setup.zone and kit.setup.zone.points:
        far = hexes.distance(ship.at, kit.zone) > handling_of(kit, ship).most + kit.setup.zone.radius
        return kit.zone if far else None
    # Otherwise only to get back into a fight that it has been left far behind by.
    friends = [each for each in situation.own if each is not ship and situation.gap(each.at) <= 12]
    if situation.gap(ship.at) <= 24 or hexes.distance(ship.at, duty.mark) <= 20 or not friends:
        return None
    goal = friends[0].at
    return goal if kit.to_edge(goal) >= WARP_ROOM else middle
