"""`hexfleet ship`."""

import re

from hexfleet.engine.registry import get_ruleset, rulesets
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.fleets.ruleset import FleetRuleset
from hexfleet.rules.house_rule_files import with_house_rules
from hexfleet.support.errors import InputError
from hexfleet.support.files import read_text
from hexfleet.support.output_files import check_outputs, unless_our_pdf
from hexfleet.support.report import Report

_RULESET_LINE = re.compile(r"(?im)^[ \t]*+\W?ruleset\W?[ \t]*+=[ \t]*+\W?([\w -]+)")
_FORMAT_LINE = re.compile(r"(?im)^[ \t]*+\W?format\W?[ \t]*+=[ \t]*+\W?hexfleet-(\w+)-ship")


def ship(
    file: str, /, *, pdf: str | None = None, out: str | None = None, rules: str | None = None, force: bool = False
) -> Report:
    """Check ship designs, and work out their ratings.

    Args:
        file: One ship or many, as TOML or as forum cards.
        pdf: Where to write record sheets.
        out: Where to write the ships again: .toml, .txt for forum cards, or .csv for a VBAM force list.
        rules: A house-rules file.
        force: Replace a file that holds something else, such as designs of your own.
    """
    text = read_text(file)
    if not text.strip():
        raise InputError(f"{file} is empty.")
    # What --out may replace depends on what goes into it, so the game that writes it looks again.
    check_outputs([(pdf, unless_our_pdf), (out, None)], [file, rules], force=force)
    # A TOML file names its game. Anything else goes to the game that reads ships as free text.
    named = _RULESET_LINE.search(text) or _FORMAT_LINE.search(text)
    game = get_ruleset(named[1]) if named else next(filter(_reads_free_text, rulesets()), None)
    if isinstance(game, FleetRuleset):
        values = with_house_rules(game.rules, game.id, rules)
        return game.builder().ship_type.command(text, file, values, pdf=pdf, out=out, force=force)
    if game and (command := game.commands().get("ship")):
        return command(text, file, with_house_rules(game.rules, game.id, rules), pdf=pdf, out=out)
    raise InputError(f"{file} does not name a game that has ship files.")


def _reads_free_text(game: AnyRuleset) -> bool:
    return isinstance(game, FleetRuleset) and game.builder().ship_type.reads_free_text
