"""Carrying out a plan, and gathering what it shows."""

from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from hexfleet.lab.intervals import games_for
from hexfleet.lab.plan.assumptions import altered, house_rules, stand_ins, unknown_rules
from hexfleet.lab.plan.matchups import Outcome
from hexfleet.lab.plan.plans import Plan
from hexfleet.lab.plan.sweeps import is_number
from hexfleet.lab.running.runner import Runner
from hexfleet.lab.running.solving import ROUNDS, ValueTried, conclude, next_values
from hexfleet.lab.stats.results import Example, Point, Results
from hexfleet.lab.stats.tallies import MOST_CRASHES_KEPT, PointTally
from hexfleet.support.errors import InputError

MOST_SAMPLES = 4
# The precision is judged after fixed counts of seeds, so that where a run stops does not depend on the workers.
SEEDS_BETWEEN_CHECKS = 10

# Called for each game in order, with its point's values.
GameListener = Callable[[dict[str, Any], Outcome], object]


class Experiment:
    """`results` may be asked for at any time, also after a stop."""

    def __init__(self, plan: Plan, each: GameListener | None = None) -> None:
        self.plan = plan
        self._each = each
        self._tallies = [self._tally(values) for values in plan.points()]
        self._stopped_by = "interrupted"
        self._altered = altered(plan.matchup)
        self._stand_ins = stand_ins(plan.matchup, plan.varied)
        self._warnings = unknown_rules(plan.matchup)
        self._house_rules = house_rules(plan.matchup, plan.varied)

    def run(self, runner: Runner) -> Results:
        self._stopped_by = self._solve(runner) if self.plan.solve else self._sweep(runner)
        runner.expect(runner.progress.done)
        return self.results()

    def _tally(self, values: dict[str, Any]) -> PointTally:
        solve = self.plan.solve
        return PointTally(self.plan.at(values), values, [solve.seat, *solve.rivals] if solve else ())

    def _sweep(self, runner: Runner) -> str:
        plan, tallies = self.plan, self._tallies
        check_every = SEEDS_BETWEEN_CHECKS * len(plan.matchup.seatings)
        games = runner.play([tally.matchup for tally in tallies], plan.games, seed=plan.seed)
        if plan.precision:
            runner.expect(min(plan.games, games_for(plan.precision)) * len(tallies))
        first = None
        for game in games:
            self._count(tallies[game.matchup], game, first if game.matchup else None)
            first = first if game.matchup else game
            played = tallies[-1].games
            if plan.precision and played == game.game + 1 and played % check_every == 0:
                margin = max(tally.margin() for tally in tallies)
                if margin <= plan.precision:
                    return "precision"
                runner.expect(min(plan.games, round(played * (margin / plan.precision) ** 2) + 1) * len(tallies))
        return "precision" if plan.precision and all(t.margin() <= plan.precision for t in tallies) else "games"

    def _solve(self, runner: Runner) -> str:
        plan, fresh = self.plan, list(self._tallies)
        assert plan.solve
        # Every value plays the same seeds, so a precision is turned into the games that an even match needs.
        games = min(plan.games, games_for(plan.precision)) if plan.precision else plan.games
        for rounds_left in range(ROUNDS if is_number(plan.solve.values[0]) else 0, -1, -1):
            first, last, points = plan.solve.values[0], plan.solve.values[-1], len(self._tallies) + 2 * rounds_left
            runner.expect(games * (min(points, last - first + 1) if isinstance(first, int) else points))
            for game in runner.play([tally.matchup for tally in fresh], games, seed=plan.seed):
                self._count(fresh[game.matchup], game, None)
            fresh = []
            for value in next_values(self._values_tried()) if rounds_left else ():
                try:
                    fresh.append(self._tally({plan.solve.key: value}))
                except InputError:
                    continue  # a value between two good ones need not fit the other rules
            if not fresh:
                break
            self._tallies = sorted([*self._tallies, *fresh], key=lambda tally: next(iter(tally.values.values())))
        return "precision" if plan.precision and games >= games_for(plan.precision) else "games"

    def _count(self, tally: PointTally, game: Outcome, paired: Outcome | None) -> None:
        tally.add(game, paired)
        if self._each:
            self._each(tally.values, game)

    def _values_tried(self) -> list[ValueTried]:
        return [self._value_tried(tally.point()) for tally in self._tallies]

    def _value_tried(self, point: Point) -> ValueTried:
        solve = self.plan.solve
        assert solve and point.lead
        won = sum(point.wins_by_seat[seat] for seat in (solve.seat, *solve.rivals))
        return ValueTried(point.values[solve.key], point.lead, point.games, min(won, point.finished - point.draws))

    def results(self) -> Results:
        plan, played = self.plan, self.plan.matchup
        header, whole = played.header, self._stopped_by != "interrupted"
        # From each point in turn, so that a few examples cover the whole sweep.
        crashes = zip_longest(*([Example(values=t.values, outcome=game) for game in t.crashed] for t in self._tallies))
        return Results(
            scenario=header.scenario.id,
            title=plan.title or header.scenario.title,
            fleets=plan.fleets,
            altered=self._altered,
            ruleset=header.ruleset,
            revision=header.revision,
            seats=list(played.seats),
            bots=played.bots,
            seatings=[dict(zip(played.seats, bots, strict=True)) for bots in played.seatings],
            seed=plan.seed,
            precision=plan.precision,
            stopped_by=self._stopped_by,
            results=[tally.point() for tally in self._tallies],
            solution=conclude(plan.solve, self._values_tried()) if plan.solve and whole else None,
            house_rules=self._house_rules,
            stand_ins=self._stand_ins,
            warnings=self._warnings,
            samples=self._samples(),
            crashed=[example for row in crashes for example in row if example][:MOST_CRASHES_KEPT],
        )

    def _samples(self) -> list[Example]:
        """A win for each side and a draw first, then other endings, from the middle and the ends of a sweep."""
        tallies = self._tallies
        spread = dict.fromkeys((tallies[len(tallies) // 2], tallies[0], tallies[-1], *tallies))
        found = [Example(values=tally.values, outcome=game) for tally in spread for game in tally.examples.values()]
        kinds: list[Callable[[Example], object]] = [
            lambda example: example.outcome.winners,
            lambda example: example.outcome.ending,
            lambda example: example.values,
        ]
        chosen: list[Example] = []
        for kind in kinds:
            for example in found:
                if len(chosen) < MOST_SAMPLES and all(kind(example) != kind(other) for other in chosen):
                    chosen.append(example)
        return chosen
