"""A side's head start, which is a part of the scenario. It is listed as a rule value, so that a run can vary it."""

from collections.abc import Mapping
from typing import Any

from hexfleet.engine.registry import get_ruleset
from hexfleet.rules.inventions import is_invented
from hexfleet.rules.scenario import Scenario
from hexfleet.rules.values import Rule, Rules

PREFIX = "head_start."
MOST_POINTS = 100_000


class HeadStart(Rule, frozen=True):
    # The default width of a search. Other rules take it from their value, but a head start is usually 0.
    span: int = 0


def variables(scenario: Scenario, rules: Rules) -> Rules:
    """All that a run may vary: the rules, and the head starts."""
    ruleset = get_ruleset(scenario.ruleset)
    points = ruleset.builder().head_starts(scenario)
    forces = ruleset.forces(ruleset.kit(scenario, rules)) if points else ()
    span = round(max((sum(ships.points for ships in force.ships) for force in forces), default=0) / 2)
    about = "The victory points that it begins with."
    starts = [
        HeadStart(PREFIX + seat, value, "scenario", "", f"Head start of {seat}", about, max=MOST_POINTS, span=span)
        for seat, value in points.items()
    ]
    return Rules({rule.key: rule for rule in (*starts, *rules.listing()) if not is_invented(rule.key)})


def with_head_starts(scenario: Scenario, values: Mapping[str, Any]) -> tuple[Scenario, dict[str, Any]]:
    """The scenario with the head starts among `values`, and the rest, which are rules."""
    ruleset = get_ruleset(scenario.ruleset)
    rest = {key: value for key, value in values.items() if key in ruleset.rules or not key.startswith(PREFIX)}
    points = {key.removeprefix(PREFIX): value for key, value in values.items() if key not in rest}
    return ruleset.builder().with_head_starts(scenario, points) if points else scenario, rest
