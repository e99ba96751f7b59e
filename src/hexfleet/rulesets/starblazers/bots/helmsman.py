"""Steering: a course is weighed by the fire given and taken at its end, its hazards, the zone and the ship's duty."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hexfleet.authoring import hexes
from hexfleet.rulesets.starblazers.bots.answers import best_answers
from hexfleet.rulesets.starblazers.bots.course_hazards import CourseHazards, escape
from hexfleet.rulesets.starblazers.bots.duties import ShipDuty, duty_of
from hexfleet.rulesets.starblazers.bots.firepower import Firepower, Poses, missiles_of
from hexfleet.rulesets.starblazers.bots.grid import Array, cell, distances, hex_of
from hexfleet.rulesets.starblazers.bots.placing import CRUISER, HORIZON, placing_of
from hexfleet.rulesets.starblazers.bots.prediction import Prediction, predict
from hexfleet.rulesets.starblazers.bots.raids import raid_damage
from hexfleet.rulesets.starblazers.bots.reach import Reach, reach_of
from hexfleet.rulesets.starblazers.bots.situation import Situation
from hexfleet.rulesets.starblazers.model.battle import works
from hexfleet.rulesets.starblazers.model.world import Ship
from hexfleet.rulesets.starblazers.play.courses import Handling
from hexfleet.rulesets.starblazers.play.helm import Move, MoveDecision
from hexfleet.rulesets.starblazers.play.orders import command_radius

# A ship reckons with no more enemies than this.
MOST_FOES = 8
# A ship with fewer boxes than this might be lost to one turn's fire.
STURDY = 100
# The fire that a hidden vessel takes, since it may be found; and that of one which must not be caught.
CAUTION = {"stalk": 0.2, "evade": 3.0, "deliver": 0.3, "board": 0.3, "enter": 0.4}
# The points that it costs a cruiser to share a hex: as a rule, and while an enemy's special weapon is charged.
STACKED = (3.0, 10.0)


class Survey(NamedTuple):
    """One ship's courses. The arrays have a column for each."""

    ship: Ship
    # Its number in the `Firepower`.
    number: int
    duty: ShipDuty
    reach: Reach
    cells: Array
    # In points: how well it is placed for its duty, and what it risks from all but gunfire.
    placing: Array
    hazard: Array
    # The enemies that it reckons with, and in a row for each the boxes that it takes from it and the points it loses.
    foes: Array
    given: Array
    taken: Array
    holds: Array | None


class Helmsman:
    def __init__(self, situation: Situation, helm: MoveDecision) -> None:
        self.situation, self.helm, kit = situation, helm, situation.kit
        self.first = situation.world.first == situation.seat
        ships, unmoved = [*situation.own, *situation.seen], kit.seats if self.first else [situation.seat]
        self.firepower = Firepower(kit, situation.world, ships, situation.turn, unmoved, situation.habits.rakes)
        self.prediction = predict(situation)
        self.hazards = CourseHazards(situation)
        # Where each enemy in sight is expected.
        cells = self.prediction.poses.cell
        likeliest = np.where(self.prediction.steady > 0.3, cells[:, 0], cells[:, cells.shape[1] // 2])
        self.expected = {foe.id: hex_of(at) for foe, at in zip(situation.seen, likeliest.tolist(), strict=True)}
        self.worths = np.array([situation.worth(foe) for foe in situation.seen], np.float32)
        self.lefts = self.firepower.left[len(situation.own) :]
        self._shelters: dict[int, float] = {}
        self._raids: dict[int, float] = {}
        # The dearest ships choose first, and the others form on them.
        steered = [(n, ship) for n, ship in enumerate(situation.own) if ship.id in helm.ships and not ship.fleeing]
        steered.sort(key=lambda pair: -kit.records[pair[1].id].points)
        self.surveys = [self._survey(number, ship, helm.ships[ship.id]) for number, ship in steered]

    def _speeds(self, ship: Ship, handling: Handling, duty: ShipDuty, engaged: bool) -> list[int]:
        """Speed matters by its bands, so few are worth weighing."""
        situation, fighting = self.situation, self.situation.fighting_speed
        top = min(handling.most, fighting)
        if duty.kind in ("enter", "board", "deliver") and hexes.distance(ship.at, duty.mark) <= top + duty.wanted:
            # A ship is delivered even if it arrives too fast to be shot.
            dashes = [fighting + 1, fighting + 3] * (duty.kind == "deliver" and "dash" not in situation.habits.forgets)
            return [*range(handling.least, top + 1), *dashes] or [handling.least]
        bands = [low for (low, _), _ in situation.kit.charts["raking"].bands]
        speeds = [*bands, 6, top, *[top - 2] * (engaged and top == fighting)]
        if duty.kind != "carry" and situation.habits.heeds_fire:
            speeds.append(fighting + 1)
        if duty.kind == "evade" or (not engaged and hexes.distance(ship.at, duty.mark) > 2 * fighting):
            speeds.append(fighting + 4)
        return [min(fighting, speed) for speed in speeds] if "dash" in situation.habits.forgets else speeds

    def _survey(self, number: int, ship: Ship, handling: Handling) -> Survey:
        situation = self.situation
        duty = duty_of(situation, ship)
        gaps = sorted((hexes.distance(ship.at, at), n) for n, at in enumerate(self.expected.values()))
        foes = np.array([n for gap, n in gaps[:MOST_FOES] if gap <= handling.most + HORIZON], int)
        # Fine manoeuvres are worth weighing only against an enemy whose place is known.
        near = situation.kit.in_zone(ship.at) or (bool(gaps) and gaps[0][0] <= handling.most + 6)
        fine = near and not self.first
        turns = situation.habits.turns if near or duty.kind == "enter" or ship.speed > 8 else 2
        speeds = self._speeds(ship, handling, duty, near)
        stresses = fine and situation.habits.heeds_fire and "stress" not in situation.habits.forgets
        reach = reach_of(
            handling, ship.facing, speeds, turns, stresses, situation.racing if duty.kind == "fight" else range(0)
        )
        cells = reach.end + cell(ship.at)
        mark = self.expected.get(duty.target.id, duty.mark) if duty.target else duty.mark
        placing = placing_of(self.hazards, ship, duty, mark, reach, cells, self.firepower.gunnery(number))
        hazard = self.hazards.risk(ship, reach, cells)
        if situation.habits.heeds_fire and (raid := raid_damage(situation, ship, cells, reach.speed)) is not None:
            # Squadrons go for the ships whose boxes are worth most.
            appeal = situation.worth(ship) / (max(map(situation.worth, situation.own)) or 1)
            hazard += situation.weights.raids * appeal * situation.worth(ship) * raid
            self._raids[number] = appeal * float(raid.max())
        rivals = [situation.seen[n] for n in foes]
        hazard -= self.hazards.contact(ship, cells, reach.speed, rivals, self.expected, not self.first)
        none, holds = (
            np.zeros((0, len(cells)), np.float32),
            None if duty.kind == "evade" else self._holds(ship, reach, cells),
        )
        return self._with_fire(Survey(ship, number, duty, reach, cells, placing, hazard, foes, none, none, holds))

    def _with_fire(self, survey: Survey) -> Survey:
        situation, weights = self.situation, self.situation.weights
        if not len(survey.foes):
            return survey
        given, taken = self._exchange(survey.number, survey.reach, survey.cells, survey.foes)
        caution = CAUTION.get(survey.duty.kind, weights.first_caution if self.first else weights.caution)
        caution *= 1 + weights.frailty * max(0.0, 1 - situation.left(survey.ship) / STURDY)
        taken *= situation.worth(survey.ship) * caution * situation.outlook.caution * situation.habits.heeds_fire
        return survey._replace(given=given, taken=taken)

    def expect(self, prediction: Prediction) -> None:
        """Weigh the same courses against other moves of the enemy's."""
        self.prediction = prediction
        self.surveys = [self._with_fire(survey) for survey in self.surveys]

    def _exchange(self, number: int, reach: Reach, cells: Array, foes: Array) -> tuple[Array, Array]:
        situation, weights = self.situation, self.situation.weights
        run = situation.kit.rules["special.steady_run"]
        ours = Poses(np.array([number]), cells, reach.facing, reach.speed, reach.run >= run)
        theirs = Poses(*(each[foes][..., None] for each in self.prediction.poses))
        given, taken = self.firepower.exchange(ours, theirs)
        if (guesses := given.shape[1] - 1) < 1:
            return given[:, 0], taken[:, 0]
        likely, usual, worst = given[:, 1:].sum(axis=1) / guesses, taken[:, 1:].sum(axis=1) / guesses, taken.max(axis=1)
        # An enemy that moves second picks its place, so it is not merely as likely to be anywhere.
        threats = {
            row: self.prediction.threats[n] for row, n in enumerate(foes.tolist()) if n in self.prediction.threats
        }
        if threats:
            rows, answers = list(threats), best_answers(list(threats.values()), run, False, reach, cells)
            back, blow = self.firepower.exchange(ours, answers)
            likely[rows] = weights.hope * likely[rows] + (1 - weights.hope) * back
            worst[rows] = np.maximum(worst[rows], blow)
        if rows := [row for row in threats if 0 < situation.seen[foes[row]].charged <= situation.turn]:
            answers = best_answers([threats[row] for row in rows], run, True, reach, cells)
            worst[rows] = np.maximum(worst[rows], self.firepower.exchange(ours, answers)[1])
        steady, feared = self.prediction.steady[foes, None], usual + weights.wariness * (worst - usual)
        return likely + steady * (given[:, 0] - likely), feared + steady * (taken[:, 0] - feared)

    def _holds(self, ship: Ship, reach: Reach, cells: Array) -> Array | None:
        kit, zone = self.situation.kit, self.situation.kit.setup.zone
        if not (kit.zone and zone and zone.points) or ship.mode:
            return None
        holds = (distances(cells, cell(kit.zone)) <= zone.radius) & (reach.speed < kit.rules["dash.speed"])
        return holds if holds.any() else None

    @cached_property
    def _rival_hull(self) -> float:
        """What the enemy is expected to have in the zone."""
        kit, zone, (poses, steady, _) = self.situation.kit, self.situation.kit.setup.zone, self.prediction
        assert kit.zone and zone
        inside = (distances(poses.cell, cell(kit.zone)) <= zone.radius) & (poses.speed < kit.rules["dash.speed"])
        counts = np.array([not (foe.fleeing or foe.mode) for foe in self.situation.seen], bool)
        return float((self.lefts * counts * (steady * inside[:, 0] + 0.9 * (1 - steady) * inside.any(axis=1))).sum())

    def _zone_gain(self, hull: float, others: float) -> float:
        """The points for bringing so much hull into the zone, when the rest of the fleet brings `others`."""
        situation, rival = self.situation, self._rival_hull
        assert situation.kit.setup.zone
        doubt = 2 + (0.15 if self.first else 0.05) * rival

        def held(ours: float) -> float:
            return (1 + math.tanh((ours - rival - 2) / doubt / 2)) / 2 if ours else 0.0

        # Each ship has a share as well, or none would be the first to go in.
        share = situation.weights.zone_share
        gain = (1 - share) * (held(others + hull) - held(others)) + share * hull / max(rival, others + hull)
        stake = situation.kit.setup.zone.points * (2 if rival else 1) * (1 + 1 / situation.turns_left)
        return situation.weights.zone * stake * gain

    def scores(self, number: int, chosen: list[int | None]) -> Array:
        """The worth of each course of one ship, given those that the others have chosen so far."""
        situation, weights, survey = self.situation, self.situation.weights, self.surveys[number]
        others = [(each, pick) for each, pick in zip(self.surveys, chosen, strict=True) if each is not survey]
        score: Array = survey.placing - survey.hazard
        if len(survey.foes):
            dealt, drawn = self._fleet_fire(others)
            share = dealt[survey.foes] / self.lefts[survey.foes]
            rate = self.worths[survey.foes] * np.where(share < 1.2, 1 + weights.massing * share, 0.4)
            if not situation.habits.concentrates:
                rate[:] = self.worths.mean()
            score += (survey.given * rate[:, None].astype(np.float32)).max(axis=0)
            # An enemy fires at one ship, so it costs little to be a worse target than a friend already is.
            beyond = np.maximum(0, survey.taken - drawn[survey.foes, None]).sum(axis=0)
            score -= weights.exposure * survey.taken.sum(axis=0) + (1 - weights.exposure) * beyond
        if survey.holds is not None:
            inside = (each for each, pick in others if each.holds is not None and (pick is None or each.holds[pick]))
            hull = sum(situation.left(each.ship) for each in inside)
            score += self._zone_gain(situation.left(survey.ship), hull) * survey.holds
        score -= self._crowding(survey, others)
        return score

    def _fleet_fire(self, others: list[tuple[Survey, int | None]]) -> tuple[Array, Array]:
        """For each enemy: the boxes that these ships will take from it, and the most that it can do to one of them."""
        dealt, drawn, worths = [0.0] * len(self.worths), [0.0] * len(self.worths), self.worths.tolist()
        for each, pick in others:
            if pick is not None and len(each.foes):
                foes, given = each.foes.tolist(), each.given[:, pick].tolist()
                _, boxes, target = max(
                    (boxes * worths[foe], boxes, foe) for foe, boxes in zip(foes, given, strict=True)
                )
                dealt[target] += boxes
                for foe, points in zip(foes, each.taken[:, pick].tolist(), strict=True):
                    drawn[foe] = max(drawn[foe], points)
        return np.array(dealt, np.float32), np.array(drawn, np.float32)

    def _crowding(self, survey: Survey, others: list[tuple[Survey, int | None]]) -> Array | float:
        """The cost of straying from the nearest leader's group, and of sharing a hex, where one blast hits both."""
        situation, kit = self.situation, self.situation.kit
        placed = [(each, int(each.cells[pick])) for each, pick in others if pick is not None]
        if not placed:
            return 0.0
        scale = max(0.5, kit.records[survey.ship.id].points / CRUISER)
        shared = (survey.cells == np.array([at for _, at in placed])[:, None]).sum(axis=0)
        cost: Array = STACKED[any(foe.charged for foe in situation.seen)] * scale * shared
        fighting = [(each, at) for each, at in placed if each.duty.kind == "fight"]
        if survey.duty.kind != "fight" or not fighting:
            return cost
        leader, at = next((pair for pair in fighting if pair[0].ship.id == survey.ship.group), fighting[0])
        apart = distances(survey.cells, at) - command_radius(kit, leader.ship.id)
        cohesion = situation.weights.first_cohesion if self.first else situation.weights.cohesion
        cost += cohesion * scale * np.minimum(np.maximum(apart, 0), 8)
        if survey.ship.group == survey.ship.id:
            radius = command_radius(kit, survey.ship.id)
            for each, at in fighting:
                if each.ship.group == survey.ship.id:
                    cost += self._shelter(each) * (distances(survey.cells, at) > radius)
        elif works(kit, leader.ship, "acacbi"):
            cost += self._shelter(survey) * (apart > 0)
        return cost

    def _shelter(self, survey: Survey) -> float:
        """The points that its group's defence saves a ship from the enemy's missiles and craft."""
        situation = self.situation
        if survey.number not in self._shelters:
            _, damage = missiles_of(situation.kit, (situation.seen[n] for n in survey.foes.tolist()))
            saved = situation.loss(survey.ship, (damage + self._raids.get(survey.number, 0)) / 2)
            self._shelters[survey.number] = situation.weights.shelter * saved * situation.habits.heeds_fire
        return self._shelters[survey.number]

    def choose(self) -> list[int]:
        """Each ship in turn takes its best course, and then each thinks again, knowing what the others do."""
        chosen: list[int | None] = [None] * len(self.surveys)
        for _ in range(1 + (len(chosen) > 1)):
            for number in range(len(chosen)):
                chosen[number] = int(self.scores(number, chosen).argmax())
        return [pick or 0 for pick in chosen]

    def move(self, chosen: list[int]) -> Move:
        ships, kit = self.situation.world.ships, self.situation.kit
        courses = {each: escape(kit, ships[each], how) for each, how in self.helm.ships.items() if ships[each].fleeing}
        return Move(
            courses | {each.ship.id: each.reach.course(n) for each, n in zip(self.surveys, chosen, strict=True)}
        )


def steer(situation: Situation, helm: MoveDecision) -> Move:
    helmsman = Helmsman(situation, helm)
    return helmsman.move(helmsman.choose())
