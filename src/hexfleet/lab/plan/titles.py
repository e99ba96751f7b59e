"""A run's title: its scenario, and the fleets and rules that were changed."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from hexfleet.editing.rule_index import label_of
from hexfleet.engine.parts.set_up import Force
from hexfleet.engine.registry import get_ruleset
from hexfleet.lab.plan.assumptions import house_rules
from hexfleet.lab.plan.plans import Plan, rules_of
from hexfleet.lab.plan.sweeps import show_value
from hexfleet.rules.inventions import is_invented
from hexfleet.rules.scenario import HouseRuleSet, Scenario
from hexfleet.rules.values import Rule, Rules, dotted_items
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.json_data import to_json_data

# With more changed values than this, a title only counts them.
MOST_NAMED = 3


def with_title(plan: Plan, base: Scenario, sets: Sequence[HouseRuleSet] = ()) -> Plan:
    """`base` is the scenario as it is shipped or saved, and `sets` are the house rules that were chosen by name."""
    ruleset, played = get_ruleset(base.ruleset), plan.matchup.header.scenario
    usual = ruleset.rules_for(base)
    changed = {key: value for key, value in house_rules(plan.matchup, plan.varied).items() if value != usual.get(key)}
    forces = ruleset.forces(ruleset.kit(played, rules_of(plan.matchup)))
    before = _forces(base, usual, changed) if to_json_data(played) != to_json_data(base) else forces
    fleets = {force.name: force for force in forces if force not in before}
    parts = [f"{name}: {shorten(_ships(force), 60)}" for name, force in fleets.items()]
    parts += ["another set-up"] * (not fleets and to_json_data(played.setup) != to_json_data(base.setup))
    for each in (each for each in sets if each.name):
        parts.append(each.name)
        own = dict(usual.checked(key, value) for key, value in dotted_items(each.rules))
        changed = {key: value for key, value in changed.items() if own.get(key) != value}
    named = [
        value["name"] if is_invented(key) else f"{label_of(ruleset, key)}: {_in_words(usual.rule(key), value)}"
        for key, value in changed.items()
    ]
    parts += named if len(named) <= MOST_NAMED else [f"{len(named)} rule values changed"]
    described = {name: f"{_ships(force)}, for {_points(force):g} points" for name, force in fleets.items()}
    return replace(plan, title=f"{base.title} ({'; '.join(parts)})" if parts else base.title, fleets=described)


def _forces(scenario: Scenario, rules: Rules, changed: dict[str, Any]) -> Sequence[Force]:
    ruleset = get_ruleset(scenario.ruleset)
    try:
        return ruleset.forces(ruleset.kit(scenario, rules.override(changed)))
    except InputError:
        # Its own ships need not be legal under these rules.
        return ()


def _ships(force: Force) -> str:
    return ", ".join(f"{ships.count} × {ships.design}" if ships.count > 1 else ships.design for ships in force.ships)


def _points(force: Force) -> float:
    return round(sum(ships.points for ships in force.ships), 2)


def _in_words(rule: Rule, value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return shorten(rule.choices.get(value, value) if isinstance(value, str) else show_value(value), 40)
