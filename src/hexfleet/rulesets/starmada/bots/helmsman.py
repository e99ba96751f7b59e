"""The captain's orders: the plots that give the fleet the best exchange of fire against a forecast of the enemy's."""

import random

import numpy as np

from hexfleet.authoring import hexes
from hexfleet.rulesets.starmada.bots import escort
from hexfleet.rulesets.starmada.bots.appraisal import Appraisal, Rated
from hexfleet.rulesets.starmada.bots.courses import courses_of, noise
from hexfleet.rulesets.starmada.bots.exchange import MOST_FOES, Exchange, Forecast, full_fire, way_to_go
from hexfleet.rulesets.starmada.bots.firepower import TargetProfile, firepower
from hexfleet.rulesets.starmada.bots.map_arrays import DISTANCE, ORIGIN, PLACE, Floats, key_of
from hexfleet.rulesets.starmada.bots.prediction import Predictor, nearest_foe, sailing_on
from hexfleet.rulesets.starmada.bots.stance import Stance
from hexfleet.rulesets.starmada.bots.terms import chase_worth
from hexfleet.rulesets.starmada.model.actions import Orders, Pivot, Pivots, Plot
from hexfleet.rulesets.starmada.model.world import Pose
from hexfleet.rulesets.starmada.play.movement import MovingShip, OrdersDecision, PivotDecision
from hexfleet.rulesets.starmada.play.view import BattleView

FUTURES = 6
# What a running ship's own fire counts for, and how many times as cautious it is.
_PARTING_SHOT, _FEAR = 0.3, 2.0
# The share of the nearest enemy's best shot that it would take to be a hex farther off.
_FLIGHT = 0.08
# The share of the danger that a cloak leaves: it may fail, and it must come off one day.
_CLOAKED_RISK = 0.35
# The share of its firepower that a ship would give to have a hex to itself, where one Flash cannot catch two.
_CROWDING = 0.05
# Plots that differ by about this share of its firepower are drawn among, so that it cannot be read.
_TIE_BREAK = 0.003
# By offset from the middle of the fleet: the hexes by which a ship has strayed. One far away is a detachment.
_STRAYED = np.clip(DISTANCE - 3, 0, 10).astype(np.float32)


def quarry_of(of: Appraisal, view: BattleView, ship: Rated) -> Rated:
    """The enemy that gives the most points for the least fire, if it is not too far off."""

    def appeal(foe: Rated) -> float:
        seen = 0.3 if foe.ship.cloaked and "area_fire" not in ship.tactics else 3 if foe.id == ship.ship.lock else 1
        worth = chase_worth(of.kit, view, foe.ship) + 1
        return seen * worth / foe.needed / (3 + hexes.distance(ship.at, foe.at))

    return max(of.foes(ship), key=appeal)


class _Choice:
    """One ship's plots, with all about them that does not depend on where its consorts go."""

    def __init__(self, stance: Stance, mover: MovingShip, forecast: Forecast) -> None:
        of = stance.of
        self.ship = ship = of.ships[mover.ship]
        self.courses = courses = courses_of(of.arrays, mover.helm, mover.pose)
        self.running, self.jumping = stance.intent(ship, mover.can_jump)
        foe = nearest_foe(of, ship) if self.running else quarry_of(of, stance.view, ship)
        goal = forecast.poses[foe.id][forecast.futures // 2]
        if self.running:
            self.scale = full_fire(of, foe, ship)
            gaps = DISTANCE.take(key_of(*goal[:2]) + ORIGIN - courses.keys)
            self.place: Floats = gaps.astype(np.float32) * np.float32(_FLIGHT * self.scale)
        else:
            self.scale = full_fire(of, ship, foe)
            wanted = of.power(ship, foe).best_range if of.skill.wary else 2
            self.place = way_to_go(of.arrays, ship, courses, goal, wanted) * np.float32(-stance.closing * self.scale)
        if of.scene.flights and "marines" not in of.skill.forgets:
            self.place -= stance.caution * escort.boarding_risk(of, ship, courses)
        self.foes = of.nearest_foes(ship, MOST_FOES)
        if foe not in self.foes:
            self.foes = [*self.foes, foe]
        exchange = Exchange(of, ship, courses, self.foes, forecast)
        daring = np.float32(_PARTING_SHOT if self.running else 1)
        self.dealt, self.taken = exchange.dealt * daring, exchange.taken
        self.danger: Floats = np.add.reduce(self.taken, axis=(0, 1))
        can_cloak = mover.can_cloak and "cloaking_device" not in of.skill.forgets
        self.promised = exchange.promised() * daring if can_cloak else None
        # A cloaked ship cannot launch or lock on, so one that has that to do cloaks only to save itself.
        busy = (
            any(ship.ship.aboard.values()) or "drones" in ship.ship.working or "primitive_sensors" in ship.ship.working
        )
        self.cloak_bonus = self.scale * (-0.2 if busy and not self.running else 0.02)

    def blur(self, error: float) -> float:
        """How far its judgment of a plot may be out, in points. With no fire in prospect, it does not dither."""
        return max(error * float(self.dealt.max()), _TIE_BREAK * self.scale)

    def best(self, base: Floats, danger: Floats) -> tuple[int, bool]:
        """A plot, and whether to cloak."""
        scores = base + self.dealt - danger
        index = int(scores.argmax())
        if self.promised is not None:
            cloaked = base + self.promised - danger * np.float32(_CLOAKED_RISK)
            if cloaked.max() + self.cloak_bonus > scores[index]:
                return int(cloaked.argmax()), True
        return index, False


class Helmsman:
    """A side's plots, weighed against one forecast. It can give orders of any boldness from them."""

    def __init__(self, stance: Stance, decision: OrdersDecision, forecast: Forecast) -> None:
        self.stance, self.of, self.forecast = stance, stance.of, forecast
        self.choices = [_Choice(stance, mover, forecast) for mover in decision.ships]
        # Where the ships end under the latest orders.
        self.ends: list[Pose] = []

    def orders(
        self, rng: random.Random, *, caution: float = 1.0, error: float | None = None, rounds: int = 1
    ) -> Orders:
        """Each ship first chooses alone. Then each chooses again, knowing what fire its consorts will draw anyway."""
        of, choices, exposure = self.of, self.choices, self.of.weights.exposure
        error = of.skill.error if error is None else error
        bases = [each.place + noise(len(each.place), rng) * np.float32(each.blur(error)) for each in choices]
        fears = [
            caution
            * (_FEAR * max(self.stance.caution, 0.5) if each.running else self.stance.caution)
            / self.forecast.futures
            for each in choices
        ]
        share = exposure + (1 - exposure) / min(len(choices), 3)
        picks = [
            each.best(base, each.danger * np.float32(fear * share))
            for each, base, fear in zip(choices, bases, fears, strict=True)
        ]
        if len(choices) > 1 or of.scene.flights:
            self._together(picks, bases, fears, rounds)
        self.ends = [each.courses.pose(index) for each, (index, _) in zip(choices, picks, strict=True)]
        return Orders(
            tuple(
                [
                    Plot(each.ship.id, each.courses.plot(index), cloak, each.jumping)
                    for each, (index, cloak) in zip(choices, picks, strict=True)
                ]
            )
        )

    def _centre(self, picks: list[tuple[int, bool]]) -> int:
        """The key of the hex at the middle of the fleet's strength."""
        q = r = total = 0.0
        for each, (index, _) in zip(self.choices, picks, strict=True):
            weight, end = 0.01 if each.running else each.ship.strength + 0.01, each.courses.pose(index)
            q, r, total = q + weight * end[0], r + weight * end[1], total + weight
        return key_of(round(q / total), round(r / total))

    def _together(self, picks: list[tuple[int, bool]], bases: list[Floats], fears: list[float], rounds: int) -> None:
        of, choices, exposure = self.of, self.choices, self.of.weights.exposure
        numbers = {ship: n for n, ship in enumerate(self.forecast.poses)}
        rows = [np.array([numbers[foe.id] for foe in each.foes]) for each in choices]
        # By ship, enemy and future: what that enemy's fire at that ship is worth.
        drawn = np.zeros((len(choices), len(numbers), self.forecast.futures), dtype=np.float32)
        crowd = np.zeros(len(of.arrays.keys), dtype=np.float32)

        def settle(n: int) -> None:
            index, cloak = picks[n]
            crowd[choices[n].courses.cells[index]] += 1
            if not cloak:
                drawn[n, rows[n]] = choices[n].taken[:, :, index]

        for n in range(len(choices)):
            settle(n)
        centre = self._centre(picks)
        for n, each in list(enumerate(choices)) * rounds:
            drawn[n] = 0
            crowd[each.courses.cells[picks[n][0]]] -= 1
            anyway = np.maximum.reduce(drawn).take(rows[n], axis=0)[:, :, None]
            spared = np.add.reduce(np.minimum(each.taken, anyway), axis=(0, 1))
            base = bases[n] - crowd.take(each.courses.cells) * np.float32(_CROWDING * each.scale)
            if not each.running:
                strayed = _STRAYED.take(centre + ORIGIN - each.courses.keys)
                base -= strayed * np.float32(of.weights.cohesion * each.scale)
            if of.scene.flights and "escorting" in each.ship.tactics:
                ends = [other.courses.pose(index) for other, (index, _) in zip(choices, picks, strict=True)]
                base += escort.cover(of, each.ship, each.courses, ends)
            picks[n] = each.best(base, (each.danger - spared * np.float32(1 - exposure)) * np.float32(fears[n]))
            settle(n)


def foresee(of: Appraisal, seat: str, rng: random.Random) -> Forecast:
    """The enemy's moves, as this seat expects them."""
    enemy = of.kit.terms.enemy(seat)
    return Predictor(of, enemy, rng).forecast(FUTURES) if of.skill.predicts else sailing_on(of, enemy)


def give_orders(of: Appraisal, decision: OrdersDecision, view: BattleView, rng: random.Random) -> Orders:
    assert view.seat is not None
    return Helmsman(Stance(of, view, view.seat), decision, foresee(of, view.seat, rng)).orders(rng)


def choose_pivots(of: Appraisal, decision: PivotDecision) -> Pivots:
    """Each ship turns to whichever facing gives it the best shot now, and the best start to the next turn."""
    pivots = []
    for ship in map(of.ships.__getitem__, decision.ships):
        arms, worth = ship.arms.only(), dict.fromkeys(("", "P", "S"), 0.0)
        for foe in of.nearest_foes(ship, MOST_FOES):
            power = firepower(arms, TargetProfile(foe.defenses), of.weights.next_turn)
            open_to_fire = not ship.ship.cloaked and not foe.ship.cloaked
            seen = open_to_fire and hexes.in_sight(ship.at, foe.at, of.arrays.blocked)
            table, place = (
                power.both if seen else power.both - power.now,
                PLACE[key_of(*foe.at) - key_of(*ship.at) + ORIGIN],
            )
            for turn, by in (("", 0), ("P", -1), ("S", 1)):
                shot = float(table[place + -4 * (ship.ship.facing + by) % 24])
                worth[turn] = max(worth[turn], min(shot, foe.needed * 2) * foe.die_worth)
        if turn := max(worth, key=worth.__getitem__):
            pivots.append(Pivot(ship.id, turn))
    return Pivots(tuple(pivots))
