"""What the admiral expects of the enemy: a good player's plots, as far as those would have foretold its last moves."""

import math
import random
from copy import copy

from hexfleet.authoring import hexes
from hexfleet.rulesets.starmada.bots.appraisal import Appraisal
from hexfleet.rulesets.starmada.bots.courses import courses_of
from hexfleet.rulesets.starmada.bots.exchange import Forecast
from hexfleet.rulesets.starmada.bots.helmsman import Helmsman, foresee
from hexfleet.rulesets.starmada.bots.prediction import Predictor, likely_pose
from hexfleet.rulesets.starmada.bots.stance import Stance
from hexfleet.rulesets.starmada.model.actions import Orders, Plot
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.model.world import Pose, Starship, in_play
from hexfleet.rulesets.starmada.play.movement import OrdersDecision, mover_of
from hexfleet.rulesets.starmada.play.view import BattleView

# The chance that an enemy plots as well as the captain, before it has been seen to move; and the bounds on that.
RESPECT, LEAST_RESPECT, MOST_RESPECT = 0.6, 0.05, 0.9
# The turns that are looked back on, and the sets of orders that are drawn for each.
HINDSIGHT, HINDSIGHT_DRAWS = 2, 6
# The sets of orders that are drawn from each guess at what the enemy expects of us.
DRAWS = 2
# Ships of one fleet do not choose apart, so the evidence of each counts for less than its whole.
_EVIDENCE = 0.6

Plotted = tuple[Orders, dict[str, Pose]]


def _with_ships(view: BattleView, ships: dict[str, Starship], turn: int) -> BattleView:
    changed = copy(view)
    changed.ships, changed.turn = ships, turn
    return changed


def _placed(ship: Starship, pose: Pose, trail: tuple[Pose, ...]) -> Starship:
    moved = copy(ship)
    moved.at, moved.facing, moved.trail, moved.unseen = pose[:2], pose[2], trail, 0
    return moved


def _as_it_was(view: BattleView, turns_ago: int) -> BattleView:
    """The view with each ship put back where its trail has it. The damage since then is not undone."""
    ships = {
        key: _placed(ship, ship.trail[-turns_ago], ship.trail[:-turns_ago]) if len(ship.trail) >= turns_ago else ship
        for key, ship in view.ships.items()
    }
    return _with_ships(view, ships, view.turn - turns_ago)


def _orders_due(kit: Kit, view: BattleView, seat: str) -> OrdersDecision:
    return OrdersDecision([mover_of(ship, kit.rules) for ship in in_play(view, seat)], kit.terrain)


def _as_the_captain(of: Appraisal, view: BattleView, seat: str, count: int, rng: random.Random) -> list[Plotted]:
    decision, stance, found = _orders_due(of.kit, view, seat), Stance(of, view, seat), []
    for n in range(count):
        if n % DRAWS == 0:
            helmsman = Helmsman(stance, decision, foresee(of, seat, rng))
        orders = helmsman.orders(rng)
        found.append((orders, {plot.ship: end for plot, end in zip(orders.plots, helmsman.ends, strict=True)}))
    return found


def _foretold(guesses: list[Pose], real: Pose) -> float:
    """The log of how near some guesses came."""
    misses = [hexes.distance(g[:2], real[:2]) + min((g[2] - real[2]) % 6, (real[2] - g[2]) % 6) for g in guesses]
    return math.log(0.02 + sum([0.4**miss for miss in misses]) / len(misses))


def respect_for(kit: Kit, view: BattleView, enemy: str, rng: random.Random) -> float:
    """The chance that the enemy plots as the captain would, and not by habit."""
    odds = math.log(RESPECT / (1 - RESPECT))
    for turns_ago in range(1, HINDSIGHT + 1):
        seen = [ship for ship in in_play(view, enemy) if len(ship.trail) >= turns_ago and ship.engines]
        if not seen:
            break
        then = _as_it_was(view, turns_ago)
        of = Appraisal(kit, then, then.turn)
        thought_out = _as_the_captain(of, then, enemy, HINDSIGHT_DRAWS, rng)
        by_habit = Predictor(of, enemy, rng).forecast(2 * HINDSIGHT_DRAWS).poses
        for ship in seen:
            real = (*ship.trail, (*ship.at, ship.facing))[-turns_ago]
            gain = _foretold([ends[ship.id] for _, ends in thought_out], real) - _foretold(by_habit[ship.id], real)
            odds += _EVIDENCE * gain * min(1, 4 / len(seen))
    return min(MOST_RESPECT, max(LEAST_RESPECT, 1 / (1 + math.exp(-odds))))


def hidden_poses(of: Appraisal, enemy: str) -> dict[str, Pose]:
    return {each.id: likely_pose(of, each, each.ship.unseen) for each in of.sides[enemy] if each.ship.last_seen}


def expected_orders(
    of: Appraisal, view: BattleView, enemy: str, count: int, respect: float, rng: random.Random
) -> tuple[list[Orders], Forecast]:
    """So many equally likely sets of the enemy's orders, and where they lead."""
    hidden = {key: _placed(view.ships[key], pose, ()) for key, pose in hidden_poses(of, enemy).items()}
    guessed = _with_ships(view, view.ships | hidden, view.turn)
    thoughtful = max(1, round(count * respect))
    found = _as_the_captain(Appraisal(of.kit, guessed, view.turn), guessed, enemy, thoughtful, rng)
    by_habit = Predictor(of, enemy, rng).forecast(max(1, count - thoughtful))
    movers = _orders_due(of.kit, guessed, enemy).ships
    for n in range(count - thoughtful):
        ends = {key: poses[n] for key, poses in by_habit.poses.items()}
        # Habits tell nothing of cloaks and hyperdrives, so those are as the captain would have them.
        plots = [
            Plot(m.ship, courses_of(of.arrays, m.helm, m.pose).plot_to(ends[m.ship]), usual.cloak, usual.jump)
            for m, usual in zip(movers, found[n % thoughtful][0].plots, strict=True)
        ]
        found.append((Orders(tuple(plots)), ends))
    poses = {mover.ship: [ends[mover.ship] for _, ends in found] for mover in movers}
    return [orders for orders, _ in found], Forecast(of.arrays, poses)
