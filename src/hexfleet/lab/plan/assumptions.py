"""What a result rests on, apart from its bots."""

from collections.abc import Collection
from typing import Any

from hexfleet.engine.registry import get_ruleset
from hexfleet.games.setting import Setting
from hexfleet.lab.plan.matchups import Matchup
from hexfleet.lab.plan.plans import rules_of
from hexfleet.rules.values import Rule
from hexfleet.support.errors import HexfleetError
from hexfleet.support.json_data import to_json_data


def stand_ins(played: Matchup, varied: Collection[str] = ()) -> list[Rule]:
    """The values in force that are Hexfleet's guesses at the published game, but for those that the run varies."""
    ruleset, scenario = get_ruleset(played.header.ruleset), played.header.scenario
    guesses = (rule for rule in rules_of(played).listing() if rule.provenance == "stand-in" and rule.key not in varied)
    return [rule for rule in guesses if ruleset.applies(scenario, rule.key)]


def unknown_rules(played: Matchup) -> list[str]:
    """A sentence for each ship that names an ability which is not in force, and so fights without it."""
    try:
        setting = Setting(played.header)
    except HexfleetError:
        # A journal that this release cannot add to is still reported on.
        return []
    return list(dict.fromkeys(setting.ruleset.unknown_rules(setting.kit)))


def altered(played: Matchup) -> bool:
    """Whether a shipped scenario has been given other fleets or another map, which its id does not show."""
    ruleset, scenario = get_ruleset(played.header.ruleset), played.header.scenario
    shipped = ruleset.scenarios.get(scenario.id)
    return shipped is not None and to_json_data(shipped.setup) != to_json_data(scenario.setup)


def house_rules(played: Matchup, varied: Collection[str] = ()) -> dict[str, Any]:
    return {key: value for key, value in rules_of(played).house_rules().items() if key not in varied}
