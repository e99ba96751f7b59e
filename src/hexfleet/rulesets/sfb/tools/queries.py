"""What the browser asks about a position. Each answer is worked out from the seat's view."""

from typing import Annotated

from msgspec import Meta, Struct

from hexfleet.authoring import (
    Distribution,
    Hex,
    InputError,
    add,
    capitalised,
    convert,
    counted,
    distance,
    mean,
    on_map,
    sides_toward,
    summary,
    unknown,
)
from hexfleet.rulesets.sfb.model.kit import Gun, Kit
from hexfleet.rulesets.sfb.model.part_data import Aim
from hexfleet.rulesets.sfb.model.state import Act, Shot, Unit, World
from hexfleet.rulesets.sfb.model.terrain import Terrain
from hexfleet.rulesets.sfb.play.damage.strikes import Part, chance_inside
from hexfleet.rulesets.sfb.play.geometry import places, protection, side_facing, travel
from hexfleet.rulesets.sfb.play.module import Query
from hexfleet.rulesets.sfb.play.movement.chart import moves_on
from hexfleet.rulesets.sfb.play.movement.course import STEPS, Helm, Leg, Pose, advance, helm_of, steps_from
from hexfleet.rulesets.sfb.play.orders.activity import check_acts, own_unit
from hexfleet.rulesets.sfb.play.orders.readiness import readied
from hexfleet.rulesets.sfb.play.units import restricted, with_role
from hexfleet.rulesets.sfb.play.view import BattleView
from hexfleet.rulesets.sfb.play.weapons.fire import check_fire, odds, solutions_of
from hexfleet.rulesets.sfb.play.weapons.hellbore import Hellbore
from hexfleet.rulesets.sfb.ships.weapon_definition import STRIKES


class CourseQuery(Struct):
    unit: str
    course: Annotated[list[str], Meta(max_length=64)] = []
    # A hex to which the course should be extended.
    to: Hex | None = None


class ActsQuery(Struct, kw_only=True):
    """The activities that are ordered with the fire."""

    acts: Annotated[list[Act], Meta(max_length=1000)] = []


class SalvoQuery(ActsQuery):
    unit: str
    target: str
    fire: Annotated[list[Shot], Meta(max_length=1000)] = []


class UnitQuery(Struct):
    unit: str


def _unit(world: World, name: str) -> Unit:
    if name not in world.units:
        raise InputError(unknown("unit", name, world.units))
    return world.units[name]


def routes(helm: Helm, legs: list[Leg], terrain: Terrain) -> dict[Hex, list[str]]:
    """For each hex that can still be reached, the shortest way there that has the fewest asteroids, turns and slips."""
    edge: dict[Pose, tuple[int, list[str]]] = {legs[-1].pose if legs else helm.pose: (0, [])}
    found: dict[Hex, list[str]] = {}
    seen: set[Pose] = set()
    for _ in range(len(helm.impulses) - sum(leg.move in STEPS for leg in legs)):
        reached: dict[Pose, tuple[int, list[str]]] = {}
        for pose, (cost, moves) in edge.items():
            for move in steps_from(pose, helm.mode) if on_map(pose.at, *helm.size) else ():
                after = advance(pose, move, helm.reverse)
                after = after._replace(straight=min(after.straight, helm.mode))
                price = cost + (0 if move == "ahead" else 3 if after.slipped else 2)
                price += 10 * (after.at in terrain.asteroids)
                if after.at in terrain.solid:
                    continue
                if after not in seen and on_map(after.at, *helm.size) and price < reached.get(after, (999,))[0]:
                    reached[after] = price, [*moves, move]
        seen.update(reached)
        edge = reached
        for pose, (_, moves) in sorted(reached.items(), key=lambda item: item[1][0]):
            found.setdefault(pose.at, moves)
    return found


def _leg(leg: Leg) -> dict[str, object]:
    return {"move": leg.move, "at": leg.pose.at, "facing": leg.pose.facing, "impulse": leg.impulse}


def plot(kit: Kit, view: BattleView, arguments: object) -> object:
    """A course hex by hex, the moves that could follow it, and where the others would be if they held theirs."""
    asked, world = convert(arguments, CourseQuery, "plot"), view.world
    unit = own_unit(world, view.seat or "", asked.unit)
    helm = helm_of(kit, world, unit)
    legs = helm.trace(asked.course)
    if asked.to is not None:
        way = routes(helm, legs, kit.terrain).get(asked.to)
        if way is None:
            raise InputError(f"{unit.id} cannot reach that hex in this turn.")
        legs = helm.trace(asked.course + way)
    end = legs[-1] if legs else None
    ghosts = []
    for other in world.units.values():
        if end and end.impulse and world.powered and other.seat != unit.seat and kit.of(other).role == "ship":
            pose, start = Pose(other.at, travel(other), 0, False), world.clock - world.impulse
            for impulse in range(helm.first, end.impulse + 1):
                if moves_on(other.speed, impulse) and not restricted(other, "move", start + impulse):
                    pose = advance(pose, "ahead")
            ghosts.append({"unit": other.id, "at": pose.at, "range": distance(pose.at, end.pose.at)})
    return {
        "legs": [_leg(leg) for leg in legs],
        "next": [_leg(leg) for leg in helm.choices(legs) if leg.pose.at not in kit.terrain.solid],
        "reach": list(routes(helm, legs, kit.terrain)),
        "left": len(helm.impulses) - sum(leg.move in STEPS for leg in legs),
        "wait": max(0, helm.mode - (end.pose if end else helm.pose).straight),
        "leaves": bool(end and not on_map(end.pose.at, *helm.size)),
        "ghosts": ghosts,
    }


def _after(kit: Kit, view: BattleView, asked: ActsQuery) -> World:
    check_acts(kit, view.world, view.seat or "", asked.acts)
    return readied(kit, view.world, view.seat or "", asked.acts)


def weapons(kit: Kit, view: BattleView, arguments: object) -> object:
    """The decision's `solutions` and `capacitors`, as some activities will leave them."""
    world = _after(kit, view, convert(arguments, ActsQuery, "question"))
    own = [unit for unit in with_role(kit, world, "ship", "craft") if unit.seat == view.seat]
    return {
        "solutions": [solution for unit in own for solution in solutions_of(kit, world, unit)],
        "capacitors": {unit.id: unit.secret.capacitor for unit in own},
    }


def _hindrance(aim: Aim) -> str:
    if not aim.obstacle:
        return ""
    loss = f", so each shot that gets through loses {aim.obstacle.loss}" * bool(aim.obstacle.loss)
    return f"{capitalised(aim.obstacle.reason)}{loss}."


def _elsewhere(part: Part) -> str:
    return "" if part.meets_field else f"Some of this fire strikes {STRIKES[part.strikes].lower()}."


def salvo(kit: Kit, view: BattleView, arguments: object) -> object:
    """The shield that would be struck, what each weapon would do, and the exact damage of the chosen shots."""
    asked = convert(arguments, SalvoQuery, "salvo")
    world = _after(kit, view, asked)
    unit, target = own_unit(world, view.seat or "", asked.unit), _unit(world, asked.target)
    shots = [shot for shot in asked.fire if (shot.unit, shot.target) == (unit.id, target.id)]
    check_fire(kit, world, [(unit, shot) for shot in shots])
    aim, guns = kit.sensors.aim(kit, world, unit, target), kit.of(unit).guns

    def one(mount: int, mode: str) -> Distribution:
        return odds(kit, guns[mount].weapon, guns[mount].spec, unit.secret.loads[mount], mode, aim)

    def risk(shot: Shot) -> str:
        return guns[shot.mount].weapon.risk(guns[shot.mount].spec, unit.secret.loads[shot.mount], shot.mode, aim)

    total: Distribution = {0: 1.0}
    direct, apart, shielded = total, [], "shields" in kit.of(target).systems
    corner = len(sides_toward(*places(target, unit), target.facing)) > 1
    for shot in shots:
        damage = one(shot.mount, shot.mode)
        total = add(total, damage)
        weapon = guns[shot.mount].weapon
        strikes, hellbore = weapon.strikes(unit.secret.loads[shot.mount], shot.mode), isinstance(weapon, Hellbore)
        if strikes in ("inside", "shields") or (shielded and (hellbore or strikes != "facing")):
            apart.append(Part(strikes, damage, hellbore))
        else:
            facing = weapon.facing_odds(unit.secret.loads[shot.mount], weapon.adjust(kit, aim), corner)
            direct = add(direct, facing or damage)
    side = side_facing(kit, world, target, unit)
    strength = protection(kit, target, side)
    through = sum(chance for amount, chance in direct.items() if amount > strength)
    return {
        "aim": aim,
        "side": side + 1 if kit.of(target).defences else 0,
        "strength": strength,
        "shielded": shielded,
        "through": chance_inside(kit, target, side, aim.field, [Part("facing", direct), *apart]) if apart else through,
        "envelops": any(part.meets_field and part.strikes != "facing" for part in apart),
        "damage": summary(total),
        "risks": sorted({*map(risk, shots), *map(_elsewhere, apart), _hindrance(aim)} - {""}),
        "means": {
            s.mount: {mode: mean(one(s.mount, mode)) for mode in s.modes}
            for s in solutions_of(kit, world, unit, [target])
        },
    }


def _load_words(unit: Unit, gun: Gun, own: bool) -> str:
    parts = [gun.weapon.describe(unit.secret.loads[gun.index]) if own else ""]
    if rounds := gun.weapon.rounds_left(unit.mounts[gun.index]):
        parts.append(counted(rounds, "round"))
    return ", ".join(filter(None, parts))


def status(kit: Kit, view: BattleView, arguments: object) -> object:
    """The parts of a unit's sheet that take the rules to work out."""
    world, unit = view.world, _unit(view.world, convert(arguments, UnitQuery, "question").unit)
    resolved, own = kit.of(unit), unit.seat == view.seat
    notes = list(resolved.kind.notes(kit, world, unit, own))
    notes += [note for system in resolved.systems.values() for note in system.notes(kit, world, unit, own)]
    mounts = [
        {
            "load": _load_words(unit, gun, own),
            "wait": gun.weapon.unready(world, mount),
            "armed": own and bool(unit.secret.loads[gun.index].ready or unit.secret.loads[gun.index].ammo),
        }
        for gun, mount in zip(resolved.guns, unit.mounts, strict=True)
    ]
    return {"notes": notes, "weapons": mounts}


QUERIES: dict[str, Query] = {"plot": plot, "weapons": weapons, "salvo": salvo, "status": status}
