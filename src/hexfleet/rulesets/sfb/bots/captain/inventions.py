"""The captain's habits for invented weapons, whose modes it knows only by what they would do."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from hexfleet.authoring import distance
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft
from hexfleet.rulesets.sfb.bots.captain.budget import EnergyBudget
from hexfleet.rulesets.sfb.bots.captain.clock import turns_left
from hexfleet.rulesets.sfb.bots.captain.firepower import FAR, FirepowerTables, Sight
from hexfleet.rulesets.sfb.model.kit import Gun, Kit
from hexfleet.rulesets.sfb.model.part_data import Arming
from hexfleet.rulesets.sfb.model.state import IMPULSES, Load, Plan, Shot, Unit, World
from hexfleet.rulesets.sfb.play.geometry import bearing_of, in_front, protection, side_facing
from hexfleet.rulesets.sfb.play.systems.guidance import free_channels
from hexfleet.rulesets.sfb.play.weapons.defined import DefinedWeapon
from hexfleet.rulesets.sfb.play.weapons.direct_fire import DirectFire
from hexfleet.rulesets.sfb.play.weapons.fire import mean_damage
from hexfleet.rulesets.sfb.play.weapons.launcher import LAUNCH, Launcher
from hexfleet.rulesets.sfb.play.weapons.loaders import HALF
from hexfleet.rulesets.sfb.ships.weapon_definition import OVERLOAD, Strike

# What a point of each kind of damage is worth beside one on the facing shield.
STRIKE_WORTH: dict[Strike, float] = {
    "facing": 1.0, "weakest": 1.0, "weakest-early": 0.95, "even": 0.6, "inside": 2.0, "shields": 0.7,
}  # fmt: skip
# A load that can be kept is chosen for this range, once the enemy is near enough for that to be soon.
ATTACK_RANGE, ARMING_RANGE = 4, 34
# The most loads of one weapon that are tried against the energy form.
MOST_TRIES = 5
# A seeker is launched from this range or less, if it will have that share of its warhead after a usual flight.
LAUNCH_RANGE, GOOD_SHARE, USUAL_FLIGHT = 10, 0.7, 6


def _invented(kit: Kit, unit: Unit) -> Iterator[tuple[Gun, DefinedWeapon]]:
    for gun in kit.of(unit).guns:
        if gun.spec.invented and unit.mounts[gun.index].lost is None and isinstance(gun.weapon, DefinedWeapon):
            yield gun, gun.weapon


def _is_desperate(kit: Kit, world: World, unit: Unit) -> bool:
    """Whether it will have no use for a weapon after this shot."""
    return unit.crippled or turns_left(kit, world) <= 1


def _burns_out(weapon: DefinedWeapon, mode: str) -> bool:
    return any(each.burns_out for each in weapon.definition.modes if each.name == mode)


def _load_worth(budget: EnergyBudget, gun: Gun, weapon: DefinedWeapon, arming: Arming, nearest: int) -> float:
    """What the load that this arming leads to would do in the coming fight."""
    kit, load = budget.kit, arming.load
    if not load.mode or arming.key == "prepaid" or arming.key.startswith("fast-"):
        return 0.0
    if _burns_out(weapon, load.mode) and not _is_desperate(kit, budget.world, budget.unit):
        return 0.0
    if arming.key == "fast" and not (budget.pressing and nearest <= kit.values["fire.overload_range"]):
        return 0.0
    halves = arming.key.removeprefix(f"{OVERLOAD}-")
    ready = Load(load.mode, energy=int(halves) * HALF if halves.isdecimal() else 0, ready=True)
    keeps = weapon.definition.power.holding == "held" and weapon.end_turn(budget.unit.mounts[gun.index], ready).ready
    if budget.range <= ARMING_RANGE and (not load.ready or (keeps and budget.pressing)):
        nearest = min(nearest, ATTACK_RANGE)
    curve, start = kit.extension(FirepowerTables).curve(gun, (ready,), Sight()), max(2, nearest)
    worth = max(curve[reach] for reach in range(start, max(start, FAR) + 1))
    # A fast load is ready a turn sooner.
    return worth * STRIKE_WORTH[weapon.strikes(ready, load.mode)] * (1.5 if arming.key == "fast" else 1)


def choose_loads(budget: EnergyBudget) -> None:
    """For each invented weapon, the best load for the coming range that still leaves it the speed to fight."""
    if budget.lost or not budget.officer.knows("overloads"):
        return
    unit, nearest, usual = budget.unit, budget.nearest(), budget.form.wishes("cruise")
    # By weapon and then by line of the form, what each option would gain over the usual one.
    gains: dict[str, dict[str, dict[str, float]]] = {}
    for gun, weapon in _invented(budget.kit, unit):
        if (key := f"weapon-{gun.index}") in budget.lines and weapon.definition.power.source == "turns":
            armings = weapon.armings(budget.world, unit.mounts[gun.index], unit.secret.loads[gun.index])
            worth = {arming.key: _load_worth(budget, gun, weapon, arming, nearest) for arming in armings}
            budget.wanted[key], least = usual[key], worth[str(usual[key])]
            gains.setdefault(weapon.name, {})[key] = {name: n - least for name, n in worth.items() if n > least}
    for lines in gains.values():
        totals = sum(map(Counter, lines.values()), Counter[str]())
        options, before = [option for option, _ in totals.most_common()], budget.wanted
        for option in options[:: -(-len(options) // MOST_TRIES) or 1]:
            hot: Plan = {key: option for key, better in lines.items() if option in better}
            budget.wanted = before | hot
            plan = budget.plan()
            if int(plan.get("speed", 99)) >= budget.least_speed and all(plan[key] == option for key in hot):
                break
        else:
            budget.wanted = before


def _mode_worth(draft: OrderDraft, unit: Unit, gun: Gun, weapon: DirectFire, mode: str, target: Unit) -> float:
    kit, world = draft.kit, draft.world
    way, aim = weapon.way(unit.secret.loads[gun.index], mode), kit.sensors.aim(kit, world, unit, target)
    if way.modes[1].burns_out and not _is_desperate(kit, world, unit):
        return 0.0
    damage = mean_damage(kit, unit, gun, mode, aim)
    if kit.of(target).role != "ship":
        return damage
    if way.strikes == "shields":
        damage = min(damage, protection(kit, target, side_facing(kit, world, target, unit)))
    feedback = sum(each.feedback for each in way.modes if aim.range <= each.feedback_range)
    return damage * STRIKE_WORTH[way.strikes] - feedback / 2


def choose_modes(draft: OrderDraft) -> None:
    """Fire that has been chosen goes in its best mode that the capacitor can pay for, or is held if none is any use."""
    kit, world, orders = draft.kit, draft.world, draft.orders
    for solution in draft.decision.solutions:
        unit = world.units[solution.unit]
        gun = kit.of(unit).guns[solution.mount]
        if not gun.spec.invented or not isinstance(weapon := gun.weapon, DirectFire):
            continue
        shots = [shot for shot in orders.fire if (shot.unit, shot.mount) == (unit.id, gun.index)]
        if len(set(shots)) != 1:
            continue
        shot = shots[0]
        charge = draft.capacitor_left(unit) + len(shots) * solution.terms_of(shot.mode)[1]
        worth = {
            mode: _mode_worth(draft, unit, gun, weapon, mode, world.units[shot.target])
            for mode, targets in solution.modes.items()
            if shot.target in targets and len(shots) * solution.terms_of(mode)[1] <= charge
        }
        best = max(worth, key=lambda mode: worth[mode], default="")
        kept: list[Shot] = [replace(shot, mode=best)] * len(shots) if best and worth[best] > 0 else []
        orders.fire = [other for other in orders.fire if other != shot] + kept


def _hexes_to_fly(unit: Unit, foe: Unit, speed: int) -> int:
    reach = distance(unit.at, foe.at)
    if in_front(bearing_of(foe, unit)):
        return reach
    # One that is crossing runs away at about half its speed, and one that shows its stern at all of it.
    away = foe.speed if 120 <= bearing_of(foe, unit) <= 240 else foe.speed // 2
    return reach * speed // (speed - away) if speed > away else reach * IMPULSES


def launch_seekers(draft: OrderDraft) -> None:
    kit, world = draft.kit, draft.world
    for offer, unit, foe in draft.offers(LAUNCH):
        mount = int(offer.do.removeprefix(LAUNCH))
        weapon, load = kit.of(unit).guns[mount].weapon, unit.secret.loads[mount]
        if not isinstance(weapon, Launcher) or foe.id not in offer.targets or "weasel" in foe.borrowed:
            continue
        kind, reach = weapon.kind_of(load), distance(unit.at, foe.at)
        warhead = kind.warhead_after(_hexes_to_fly(unit, foe, weapon.flight.speed))
        # A load that will be lost with the turn goes for whatever it may do.
        expiring = world.impulse > IMPULSES - 4 and not weapon.end_turn(unit.mounts[mount], load).ready
        least = weapon.mode_of(load).least_range
        near = reach <= max(LAUNCH_RANGE, least + 3)
        good = GOOD_SHARE * kind.warhead_after(min(kind.reach, max(least, USUAL_FLIGHT)))
        if not (warhead and (expiring or (near and warhead >= good))):
            draft.look_again(3 if reach <= FAR else IMPULSES)
            continue
        times = offer.times
        if weapon.flight.guided:
            ordered = sum(act.unit == unit.id and act.do.startswith((LAUNCH, "drone:")) for act in draft.orders.acts)
            times = min(times, free_channels(kit, world, unit) - ordered)
        for _ in range(times):
            draft.take(offer, next(iter(offer.options)), foe.id)
            draft.spending.add((unit.id, mount))


def keep_watch(draft: OrderDraft) -> None:
    """Stop again for a weapon that has more shots in this turn, or a seeker that waits for its arc or its range."""
    for unit in draft.units:
        foe = draft.foes.get(unit.id)
        if foe is None or distance(unit.at, foe.at) > FAR:
            continue
        for gun, weapon in _invented(draft.kit, unit):
            mount, used = unit.mounts[gun.index], (unit.id, gun.index) in draft.spending
            if mount.shots + used >= weapon.shots or weapon.rounds_left(mount) == 0:
                continue
            if used and not weapon.together:
                draft.look_again(weapon.gap)
            elif (weapon.seeker or mount.shots) and weapon.usable(unit.secret.loads[gun.index]).ready:
                draft.look_again(max(3, mount.fired + weapon.gap - draft.world.clock))
