"""The Monster's captain: flee, let the player who is behind score on it, and send the PFs for a kill."""

from msgspec.structs import replace

from hexfleet.authoring import Hex, distance, on_map, step
from hexfleet.rulesets.sfb.bots.captain import gunnery, inventions, launches
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft, fighting_value
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import HEADINGS, Unit, Watch, World
from hexfleet.rulesets.sfb.play.geometry import travel
from hexfleet.rulesets.sfb.play.movement.course import Helm, Pose, advance
from hexfleet.rulesets.sfb.play.movement.pilot import has_room, margin
from hexfleet.rulesets.sfb.play.orders.decision import Steering
from hexfleet.rulesets.sfb.play.units import with_role
from hexfleet.rulesets.sfb.variants.voltage.state import MONSTER, voltage_state

HORIZON = 6
# The share of the fatal voltage beyond which it seeks out the player who is behind.
DANGER_SHARE = 0.08
# A high energy turn must gain this much, in the units of `_cost`.
HET_PRICE = 2.5


def player_ships(kit: Kit, world: World) -> list[Unit]:
    return [unit for unit in with_role(kit, world, "ship") if unit.seat in voltage_state(world).players]


def prey(kit: Kit, world: World, pf: Unit) -> Unit | None:
    """A ship that is hurt, or else the leader's, or else the nearest."""
    game = voltage_state(world)

    def cost(ship: Unit) -> float:
        return distance(pf.at, ship.at) - ship.damage / 2 - 12 * (game.voltage * game.sign(ship.owner) > 0)

    return min(player_ships(kit, world), key=cost, default=None)


def is_spent(kit: Kit, world: World, pf: Unit) -> bool:
    """Whether a wreck should make way for a new PF."""
    in_time = world.turn + kit.values["voltage.regeneration"] <= voltage_state(world).last_turn
    return in_time and fighting_value(kit, pf) < 0.4 * kit.of(pf).design.bpv


def _course(ship: Helm, facing: int, het: bool) -> tuple[list[str], Pose] | None:
    moves = [f"het-{HEADINGS[facing]}"] * het
    pose = advance(ship.pose, moves[0]) if het else ship.pose
    for _ in range(HORIZON):
        off = (facing - pose.facing) % 6
        moves.append("ahead" if not off or pose.straight < ship.mode else "right" if off <= 3 else "left")
        pose = advance(pose, moves[-1])
        if not on_map(pose.at, *ship.size):
            return None
    return moves[: len(ship.impulses) + het], pose


def _run(draft: OrderDraft, ship: Helm) -> list[str]:
    kit, world, game = draft.kit, draft.world, voltage_state(draft.world)
    ships = player_ships(kit, world)
    # A beginner looks at the gauge too late.
    uneasy = abs(game.voltage) >= (DANGER_SHARE if draft.officer.knows("clock") else 0.5) * game.terms.volts
    behind = [unit for unit in ships if uneasy and game.voltage * game.sign(unit.owner) < 0]
    threats = [(step(u.at, travel(u), u.speed // 8), 1.0) for u in ships if u not in behind]
    threats += [(u.at, 0.5) for u in with_role(kit, world, "seeker") if u.seat in game.players and not behind]
    slowest = min(ships, key=lambda unit: unit.speed, default=None)
    lure = game.sign(slowest.seat) if slowest and game.last_turn - world.turn <= 2 else 0

    def cost(at: Hex) -> float:
        total = sum(weight * max(0, 20 - distance(at, there)) ** 2 / 20 for there, weight in threats)
        total += 0.8 * min((distance(at, unit.at) for unit in behind), default=0)
        # The slower ship is led away from its exit.
        return total + max(0, 4 - margin(at, *ship.size)) - 0.15 * lure * at[0]

    may_het = draft.officer.knows("timing") and bool(ship.hets) and ship.hets[0] <= max(2, ship.first)
    courses = [
        (cost(found[1].at) + HET_PRICE * het + 100 * (not has_room(kit, found[1], ship.mode)), found[0])
        for facing in range(6)
        for het in ((False, True) if may_het and 2 <= (facing - ship.pose.facing) % 6 <= 4 else (False,))
        if (found := _course(ship, facing, het))
    ]
    return min(courses)[1] if courses else []


def give_orders(draft: OrderDraft) -> None:
    kit, world, decision = draft.kit, draft.world, draft.decision
    draft.units = [unit for unit in draft.units if unit.id != MONSTER]
    draft.foes = {unit.id: foe for unit in draft.units if (foe := prey(kit, world, unit))}
    draft.lost, draft.steered = set(), {unit.id for unit in draft.units}
    launching = (launches.launch_drones, launches.launch_plasma, inventions.launch_seekers)
    for habit in (*launching, gunnery.fire, inventions.choose_modes):
        habit(draft)
    for ship in decision.helms:
        if ship.unit == MONSTER and ship.impulses and len(world.units[MONSTER].secret.course) <= HORIZON // 2:
            draft.orders.helm[MONSTER] = Steering(_run(draft, ship))
        elif (foe := draft.foes.get(ship.unit)) and world.units[ship.unit].secret.mark != foe.id:
            # A PF is soon replaced, so it stays close and takes its chances.
            draft.orders.helm[ship.unit] = Steering([], "pursue", foe.id)
    watch = replace(Watch(), ranges=(8, 4, 2), opening=False, launch=False, hit=False)
    draft.orders.watch = watch if watch != decision.watch else None
