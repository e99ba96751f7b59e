"""The game that a choice would start, for the pages on which it is chosen."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.editing import drafts
from hexfleet.editing.inventions import DescribedInvention, inventions_of_game
from hexfleet.editing.rule_index import RuleDifference, differences, label_of, with_labels
from hexfleet.engine.parts.set_up import Force
from hexfleet.engine.registry import get_ruleset
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.games.setting import Setting
from hexfleet.rules.values import Rule, dotted_items
from hexfleet.server.play.scenario_request import FleetChoice, GameChoice, ResolvedChoice, resolve
from hexfleet.server.storage.library import OpenLibrary
from hexfleet.support.errors import InputError


class Option(Struct, kw_only=True):
    # At its value in force.
    rule: Rule
    # What it would be had the player not set it, and whose that is. Empty for the game's default.
    usual: Any
    usual_from: str
    # Why the value that the player gave it is refused. The rest of the preview is made without that value.
    fault: str = ""


class Preview(Struct, kw_only=True):
    options: list[Option] = []
    # The values that house rules change, but for the options.
    house_rules: list[RuleDifference] = []
    inventions: list[DescribedInvention] = []
    victory: list[str] = []
    forces: list[Force] = []
    # A line for each ship that starts damaged.
    damage: list[str] = []
    # What these choices do that may be a slip.
    advice: list[str] = []
    # Why the game cannot start. Empty if it can.
    problem: str = ""


def preview(library: OpenLibrary, choice: FleetChoice) -> Preview:
    """A scenario that cannot be found raises. Any other refusal is a part of the preview, in the page's words."""
    bare = resolve(library, GameChoice(scenario=choice.scenario))
    ruleset, found = get_ruleset(bare.base.ruleset), Preview()
    given, faults = _checked_values(ruleset, choice.rules)
    choice = replace(choice, rules=given)
    # With ships or a set that are refused, the options are still shown, as the rest of the choice leaves them.
    without_ships = replace(choice, extras={}, fleets={})
    chosen = bare
    for attempt in (choice, without_ships, GameChoice(scenario=choice.scenario, rules=given)):
        try:
            chosen = resolve(library, attempt)
            break
        except InputError as error:
            found.problem = found.problem or with_labels(ruleset, str(error))
    found.options = [_option(ruleset, chosen, rule.key, faults) for rule in ruleset.options(chosen.scenario)]
    offered = {option.rule.key for option in found.options}
    changed = differences(ruleset, chosen.rules)
    found.house_rules = [each for each in changed if each.set_by != "scenario" and each.key not in offered]
    if not found.problem:
        try:
            found.inventions = list(inventions_of_game(chosen.scenario, chosen.rules))
            _describe_game(found, chosen, bare)
        except InputError as error:
            found.problem = with_labels(ruleset, str(error))
    idle = (key for key in given if key in ruleset.rules and ruleset.rules.rule(key).option and key not in offered)
    found.advice += [f"“{label_of(ruleset, key)}” has no bearing on the game as it is now set up." for key in idle]
    found.problem = next(iter(faults.values()), found.problem)
    return found


def _checked_values(ruleset: AnyRuleset, values: dict[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """The sound values, and the faults of the others, each under its true key."""
    sound, faults = {}, {}
    for written, value in dotted_items(values):
        key = ruleset.rules.true_key(written)
        try:
            sound[key] = ruleset.rules.checked(key, value)[1]
        except InputError as error:
            faults[key] = with_labels(ruleset, str(error))
    return sound, faults


def _option(ruleset: AnyRuleset, chosen: ResolvedChoice, key: str, faults: dict[str, str]) -> Option:
    scenario, carried = chosen.scenario, chosen.scenario.carried_rules()
    layers = [("the scenario", scenario.rules), ("the scenario's house rules", carried.rules if carried else {})]
    layers += [(f"“{each.name}”" if each.name else "your house rules", each.rules) for each in chosen.sets]
    usual, source = ruleset.rules[key], ""
    for name, values in layers:
        for written, value in dotted_items(values):
            if ruleset.rules.true_key(written) == key:
                usual, source = ruleset.rules.checked(key, value)[1], name
    return Option(rule=chosen.rules.rule(key), usual=usual, usual_from=source, fault=faults.get(key, ""))


def _describe_game(found: Preview, chosen: ResolvedChoice, bare: ResolvedChoice) -> None:
    setting = Setting.of(chosen.scenario, chosen.rules)
    setting.ruleset.start(setting.kit)
    found.forces = list(setting.ruleset.forces(setting.kit))
    found.damage = list(setting.ruleset.starting_damage(setting.kit))
    now = drafts.findings(setting.scenario, setting.rules)
    found.victory = now.victory
    if (now.problems or now.advice) and (chosen.scenario, dict(chosen.rules)) != (bare.scenario, dict(bare.rules)):
        # What the scenario's author has let stand is no slip of the player's.
        before = drafts.findings(bare.scenario, bare.rules)
        known = {remark.text for remark in (*before.problems, *before.advice)}
        found.advice = [remark.text for remark in (*now.problems, *now.advice) if remark.text not in known]
    # A ship that fights without one of its abilities is worth a word even where the scenario came like that.
    unknown = dict.fromkeys(setting.ruleset.unknown_rules(setting.kit))
    found.advice += [text for text in unknown if not any(text in line for line in found.advice)]
