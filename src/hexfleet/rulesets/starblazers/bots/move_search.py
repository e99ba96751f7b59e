"""The admiral's search for a move: it improves the captain's one ship at a time, against the enemy's best answer."""

import math
import random
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hexfleet.rulesets.starblazers.bots.firepower import Poses, poses_of
from hexfleet.rulesets.starblazers.bots.grid import Array
from hexfleet.rulesets.starblazers.bots.helmsman import Helmsman
from hexfleet.rulesets.starblazers.bots.prediction import Prediction, is_parked
from hexfleet.rulesets.starblazers.bots.rehearsal import Rehearsal
from hexfleet.rulesets.starblazers.bots.situation import Situation
from hexfleet.rulesets.starblazers.play.helm import Course, Move, MoveDecision

# A lead of a whole fleet's points is worth about this much, in log-odds. It prices what a rehearsal leaves out.
FLEET = 5.0
# What a ship's placing counts for beside the fire of this turn.
PLACING = 0.6
# What the next turn's rehearsal counts for, when it moves first and when second. In the second case it will move
# first next turn, and search will then find a move that is little like the one rehearsed.
FIRST_NEXT_TURN, SECOND_NEXT_TURN = 0.6, 0.45
# The share of the budget for this turn alone, when it moves first and when second.
FIRST_SHARE, SECOND_SHARE = 0.6, 0.3
# The best courses of a ship that are worth a trial, and the most trials for each ship.
SHORTLIST, TRIALS = 14, 30
# The enemy's answers that a counter is plotted against.
ANSWERS = 7

Plan = tuple[int, ...]


class OutOfBudgetError(Exception):
    pass


class Trial(NamedTuple):
    # In log-odds: the chance to win after this turn, and what the rehearsal leaves out.
    odds: float
    hazards: float
    placing: float
    after: Rehearsal

    @property
    def worth(self) -> float:
        return self.odds + self.hazards + PLACING * self.placing


def plotting_work(ships: int, foes: int) -> float:
    """The work that a helmsman's move counts as."""
    return 0.3 + ships * (0.45 + 0.035 * min(foes, 8) + 0.008 * ships + 0.014 * max(0, ships - 10)) + 0.06 * foes


class MoveSearch:
    """`chance` gives the seat's chance to win after a rehearsal. `afford` pays for work, or says that it cannot."""

    def __init__(
        self,
        situation: Situation,
        helm: MoveDecision,
        chance: Callable[[Rehearsal], float],
        afford: Callable[[float], bool],
        rng: random.Random,
    ) -> None:
        self.situation, self.helm, self.chance, self.afford, self.rng = situation, helm, chance, afford, rng
        self.helmsman = Helmsman(situation, helm)
        self.usual: Plan = tuple(self.helmsman.choose())
        self.start = Rehearsal(situation.kit, situation.world, situation.turn)
        self.rate = FLEET / max(1, sum(stake.worth for stake in situation.kit.terms.ships_of(situation.seat)))
        self.trials: dict[Plan, Trial] = {}
        self.answers: list[Poses] = []
        self.spent = 0.0

    def _pay(self, work: float) -> None:
        if not self.afford(work):
            raise OutOfBudgetError
        self.spent += work

    def _odds(self, rehearsal: Rehearsal) -> float:
        ships = len(self.situation.own) + len(self.situation.foes)
        self._pay(0.3 + 0.05 * ships + 0.001 * ships**2)
        rehearsal.fight()
        chance = self.chance(rehearsal)
        return math.log((chance + 1e-6) / (1 - chance + 1e-6))

    def _captains_move(self, rehearsal: Rehearsal, seat: str) -> float:
        """Gives the hazards that it runs, in points."""
        situation, helm = rehearsal.situation(seat), rehearsal.helm(seat, seat == self.situation.seat)
        self._pay(plotting_work(len(helm.ships), len(situation.seen)))
        helmsman = Helmsman(situation, helm)
        chosen = helmsman.choose()
        move = helmsman.move(chosen)
        if seat != self.situation.seat:
            # A ship that has been lying still is taken to go on doing so.
            still = (ship for ship in situation.own if ship.id in move.courses and is_parked(ship))
            move.courses.update({ship.id: Course(0, "") for ship in still})
        rehearsal.sail(helm, move)
        return sum(float(each.hazard[pick]) for each, pick in zip(helmsman.surveys, chosen, strict=True))

    def _try(self, plan: Plan) -> Trial:
        if plan not in self.trials:
            rehearsal, picks = self.start.copy(), list(zip(self.helmsman.surveys, plan, strict=True))
            rehearsal.sail(self.helm, self.helmsman.move(list(plan)))
            hazards = -sum(float(each.hazard[pick]) for each, pick in picks)
            if self.helmsman.first:
                hazards += self._captains_move(rehearsal, self.situation.enemy)
                answer = [rehearsal.world.ships[foe.id] for foe in self.situation.seen]
                self.answers.append(poses_of(answer, len(self.situation.own)))
            placing = sum(float(each.placing[pick]) for each, pick in picks)
            self.trials[plan] = Trial(self._odds(rehearsal), self.rate * hazards, self.rate * placing, rehearsal)
        return self.trials[plan]

    def _ranked(self) -> list[Plan]:
        return sorted(self.trials, key=lambda plan: -self.trials[plan].worth)

    def _counter(self) -> Plan:
        """The captain's move against the answers that the enemy has given in the latest trials."""
        self._pay(plotting_work(len(self.helm.ships), len(self.situation.seen)))
        latest = self.answers[::-1][:ANSWERS]
        poses = Poses(*(np.stack(each, axis=1) for each in zip(*latest, strict=True)))
        steady = np.full(len(self.situation.seen), 1 / len(latest), np.float32)
        self.helmsman.expect(Prediction(poses, steady))
        return tuple(self.helmsman.choose())

    def _shortlist(self, plan: Plan, number: int) -> list[int]:
        """A ship's best courses beside the others' in this plan, no two of them ending alike."""
        self._pay(0.15 + 0.01 * len(plan))
        survey = self.helmsman.surveys[number]
        scores: Array = self.helmsman.scores(number, list(plan))
        best = np.argsort(-scores, kind="stable")[: 6 * SHORTLIST]
        ends: dict[tuple[int, int], int] = {}
        for pick, at, speed in zip(
            best.tolist(), survey.cells[best].tolist(), survey.reach.speed[best].tolist(), strict=True
        ):
            ends.setdefault((at, (speed > 3) + (speed > 7) + (speed > 12)), pick)
        return [pick for pick in ends.values() if pick != plan[number]][:SHORTLIST]

    def _climb(self, limit: float) -> None:
        self._try(self.usual)
        count = len(self.usual)
        for _ in range(4 * self.helmsman.first):
            if self.spent < limit / 3:
                self._try(self._counter())
        values = [self.situation.value(each.ship) for each in self.helmsman.surveys]
        for _ in range(TRIALS * count // 2):
            if self.spent >= limit:
                return
            best, (number,) = self._ranked()[0], self.rng.choices(range(count), values)
            plans = [(*best[:number], pick, *best[number + 1 :]) for pick in self._shortlist(best, number)]
            untried = [plan for plan in plans if plan not in self.trials]
            for plan in untried[:1] + self.rng.sample(untried[1:], min(1, len(untried[1:]))):
                self._try(plan)

    def _look_ahead(self, trial: Trial) -> float:
        if trial.after.is_over():
            return trial.worth
        rehearsal = trial.after.copy()
        rehearsal.next_turn()
        hazards = 0.0
        for seat in (rehearsal.world.first, rehearsal.kit.terms.enemy(rehearsal.world.first)):
            hazards += self._captains_move(rehearsal, seat) * (-1 if seat == self.situation.seat else 1)
        later = self._odds(rehearsal) + self.rate * hazards
        trust = FIRST_NEXT_TURN if self.helmsman.first else SECOND_NEXT_TURN
        return trial.worth + trust * (later - trial.odds - PLACING * trial.placing / 2)

    def _finalists(self) -> list[Plan]:
        """The best, the captain's own, and then the rest, with those that differ from the best in more ships sooner."""
        ranked = self._ranked()

        def place(pair: tuple[int, Plan]) -> float:
            return pair[0] / (1 + sum(a != b for a, b in zip(pair[1], ranked[0], strict=True)))

        return list(dict.fromkeys([ranked[0], self.usual, *(plan for _, plan in sorted(enumerate(ranked), key=place))]))

    def moves(self, budget: float) -> list[Move]:
        """The moves that the search weighed, best first."""
        worths: dict[Plan, float] = {}
        try:
            if self.usual and self.situation.seen:
                self._climb(budget * (FIRST_SHARE if self.helmsman.first else SECOND_SHARE))
                for plan in self._finalists()[: 8 * len(self.usual)]:
                    worths[plan] = self._look_ahead(self.trials[plan])
        except OutOfBudgetError:
            pass
        plans = sorted(worths, key=lambda plan: -worths[plan]) or self._ranked() or [self.usual]
        return [self.helmsman.move(list(plan)) for plan in plans[:6]]
