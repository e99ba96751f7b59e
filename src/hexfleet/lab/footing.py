"""What a result rests on, apart from its bots."""

from collections.abc import Collection
from typing import Any

from hexfleet.core.registry import get_ruleset
from hexfleet.core.rules import HOUSE_RULE, Rule
from hexfleet.core.ruleset import plain
from hexfleet.lab.matchups import Matchup
from hexfleet.lab.plans import rules_of


def stand_ins(played: Matchup, varied: Collection[str] = ()) -> list[Rule]:
    """The values in force that are Hexfleet's guesses at the published game, but for those that the run varies."""
    ruleset, scenario = get_ruleset(played.header.ruleset), played.header.scenario
    guesses = (rule for rule in rules_of(played).listing() if rule.provenance == "stand-in" and rule.key not in varied)
    return [rule for rule in guesses if ruleset.applies(scenario, rule.key)]


def altered(played: Matchup) -> bool:
    """Whether a shipped scenario has been given other fleets or another map, which its id does not show."""
    ruleset, scenario = get_ruleset(played.header.ruleset), played.header.scenario
    shipped = ruleset.scenarios.get(scenario.id)
    return shipped is not None and plain(shipped.setup) != plain(scenario.setup)


def house_rules(played: Matchup, varied: Collection[str] = ()) -> dict[str, Any]:
    listing = rules_of(played).listing()
    return {rule.key: rule.value for rule in listing if rule.provenance == HOUSE_RULE and rule.key not in varied}
