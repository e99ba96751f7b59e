"""`hexfleet rules`."""

import json

from hexfleet.editing.inventions import describe_all
from hexfleet.engine.registry import get_ruleset
from hexfleet.rules.house_rule_files import with_house_rules
from hexfleet.rules.inventions import is_invented
from hexfleet.support.report import Grid, Report


def rules(ruleset: str, /, *, rules: str | None = None) -> Report:
    """List every rule value of a game, and where it comes from.

    Args:
        ruleset: The game, such as frontier.
        rules: A house-rules file to lay over the values.
    """
    game = get_ruleset(ruleset)
    in_force = with_house_rules(game.rules, game.id, rules)
    listing = [rule for rule in in_force.listing() if not is_invented(rule.key)]
    rows = [[rule.key, json.dumps(rule.value), rule.provenance, rule.source] for rule in listing]
    grid = Grid(game.title, ["Key", "Value", "Provenance", "Source"], rows)
    inventions = describe_all(game, in_force)
    told = [Grid(each.name, [each.kind_title], [[line] for line in each.words]) for each in inventions]
    return Report({"ruleset": game.id, "values": listing, "inventions": inventions}, [grid, *told])
