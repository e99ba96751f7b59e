"""Warning that a game is about to be played without rules that its ships name."""

from hexfleet.cli.output import print_error
from hexfleet.fleets.ruleset import FleetRuleset
from hexfleet.games.setting import Setting


def warn_of_unknown_rules(setting: Setting) -> None:
    """Print the warning before play starts, so that the user can stop a long run."""
    if found := dict.fromkeys(setting.ruleset.unknown_rules(setting.kit)):
        remedy = (
            "give the house-rules file that defines it as --rules"
            if isinstance(setting.ruleset, FleetRuleset)
            else "put its definition under battle_rules in the scenario, since --rules does not reach the battles"
        )
        print_error(f"{' '.join(found)} For an invented rule, {remedy}.", as_json=False)
