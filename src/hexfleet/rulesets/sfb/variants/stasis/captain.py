"""The captain's habits with a stasis field, and against one."""

from hexfleet.authoring import distance
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft, range_in
from hexfleet.rulesets.sfb.bots.captain.budget import EnergyBudget
from hexfleet.rulesets.sfb.bots.captain.gunnery import choices_at, shoot
from hexfleet.rulesets.sfb.model.state import IMPULSES, Unit
from hexfleet.rulesets.sfb.play.geometry import bearing_of, in_front, protection
from hexfleet.rulesets.sfb.variants.habits import live_mounts, watch_launches
from hexfleet.rulesets.sfb.variants.stasis.fields import is_stopped
from hexfleet.rulesets.sfb.variants.stasis.generator import FUND, SFG, held_by, keep_key, upkeep

# The most that it pays to keep a field up for another turn.
DEAREST = 15


def allocate(budget: EnergyBudget) -> None:
    """Sit still while a field is worth its price, and pay for a new one when the enemy may come near."""
    kit, unit, wanted = budget.kit, budget.unit, budget.wanted
    kept = False
    for field in held_by(budget.world, unit):
        target = budget.world.units[field.target]
        doomed = field.damage() > max(protection(kit, target, side) for side in range(6)) + sum(target.boxes.values())
        keep = upkeep(kit, field) <= DEAREST and not budget.lost and not doomed and kit.of(target).role == "ship"
        wanted[keep_key(field)], kept = "on" if keep else "off", kept or keep
        budget.first += [keep_key(field)] * keep
    if kept:
        wanted |= {key: 0 for key in ("speed", "impulse-move", "het") if key in budget.lines} | {"erratic": "off"}
        wanted |= {
            key: "overload" for key in budget.lines if key.startswith("weapon-") and "overload" in budget.options(key)
        }
    elif FUND in budget.lines and not budget.lost and budget.nearest() <= kit.values["stasis.range"] + 3:
        wanted[FUND] = 1
        budget.first.append(FUND)


def _can_freeze(draft: OrderDraft, unit: Unit) -> bool:
    weapon = draft.kit.weapons[SFG]
    return any(not weapon.unready(draft.world, unit.mounts[n]) for n in live_mounts(draft.kit, unit, SFG))


def freeze(draft: OrderDraft) -> None:
    """Brake as an enemy comes within reach, freeze it, and give it every weapon that bears."""
    kit, world, reach = draft.kit, draft.world, draft.kit.values["stasis.range"]
    aimed = set()
    for offer, _, prey in draft.offers("stasis:"):
        enemies = [ship for ship in draft.enemy_ships if ship.id in offer.targets and ship.id not in aimed]
        if enemies:
            aimed.add((target := prey if prey in enemies else enemies[0]).id)
            draft.take(offer, target=target.id)
            draft.look_again(1)
    for unit in draft.ships:
        foe, held = draft.foes.get(unit.id), held_by(world, unit)
        for field in held:
            _pour_in(draft, unit, world.units[field.target])
        if held or not foe or not unit.secret.funds.get(FUND) or not kit.of(foe).kind.subject_to("stasis"):
            continue
        gap = distance(unit.at, foe.at)
        if gap <= reach + 7 and _can_freeze(draft, unit):
            draft.look_again(1)
            delay = kit.values["deceleration.delay"]
            due = range_in(unit, foe, delay) <= min(gap, reach) and gap > 2 and in_front(bearing_of(unit, foe))
            for offer, other, _ in draft.offers("decelerate"):
                if due and other is unit and not is_stopped(unit, world) and world.impulse + delay < IMPULSES:
                    draft.take(offer, "1" if offer.options else "")


def _pour_in(draft: OrderDraft, unit: Unit, target: Unit) -> None:
    """The range will get no better, and all of it lands as one volley."""
    if target.seat != unit.seat and draft.kit.of(target).role == "ship":
        spared = bool(draft.seekers)
        for solution, mode, value in choices_at(draft, unit, target, draft.solutions_by_unit().get(unit.id, [])):
            if value >= 1 and not (spared and draft.kit.of(unit).guns[solution.mount].weapon.guards):
                shoot(draft, unit, target, solution, mode)
        draft.look_again(8)


def fire_first(draft: OrderDraft) -> None:
    """A ship that may be frozen in a moment does not hold its fire for a better shot."""
    kit, reach = draft.kit, draft.kit.values["stasis.range"]
    for enemy in draft.enemy_ships:
        if live_mounts(kit, enemy, SFG) and ("braking" in enemy.marks or is_stopped(enemy, draft.world)):
            for unit in draft.ships:
                if distance(unit.at, enemy.at) <= reach + 2 and _can_freeze(draft, enemy):
                    draft.last_chance.add(unit.id)


def watch_generators(draft: OrderDraft) -> None:
    """An emergency stop is announced, and is the only warning."""
    if any(draft.kit.of(ship).design.carries(SFG) for ship in draft.enemy_ships):
        watch_launches(draft)
