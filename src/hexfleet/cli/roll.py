"""`hexfleet roll`."""

import re

from hexfleet.editing.chart_book import MARKS, ChartListing
from hexfleet.editing.roller import Roller, RollRequest, seeded_die
from hexfleet.engine.registry import get_ruleset
from hexfleet.formats.conversion import convert
from hexfleet.rules.house_rule_files import with_house_rules
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.report import Grid, Report
from hexfleet.support.text import clean


def roll(
    ruleset: str,
    table: str = "",
    /,
    *,
    at: str = "",
    modifier: int = 0,
    apply: str = "",
    rolled: int | None = None,
    show: bool = False,
    seed: int | None = None,
    rules: str | None = None,
) -> Report:
    """Look up or roll one of a game's tables, with its modifiers and follow-up rolls.

    Args:
        ruleset: The game, such as starblazers.
        table: A table's key, title or number. Left out, the tables are listed.
        at: What picks the row where dice do not: a range, speed or class, or the row's name.
        modifier: Added to the die, or to a percentage chance.
        apply: The table's own modifiers, as in "2 class smaller, target at rest".
        rolled: Your own first roll, with 00 for 100. Left out, it is rolled for you.
        show: Print the table, and roll nothing.
        seed: The same seed gives the same rolls.
        rules: A house-rules file.
    """
    game = get_ruleset(ruleset)
    roller = Roller(game, with_house_rules(game.rules, game.id, rules))
    if not table:
        listed = [roller.listing(chart) for chart in roller.charts.values()]
        rows = [[str(each.number or ""), each.id, each.title, each.dice or _at(each)] for each in listed]
        return Report({"tables": listed}, [Grid(game.title, ["No.", "Key", "Table", "Read by"], rows)])
    listing = roller.listing(roller.chart(table))
    if show or (not listing.dice and not at and len(listing.rows) > 1 and rolled is None):
        return _shown(listing)
    given = {"table": table, "at": at, "modifier": modifier, "apply": _applied(apply), "roll": rolled}
    outcomes = roller.roll(convert(given, RollRequest, "roll"), seeded_die(seed))
    lines: list[str | Grid] = []
    for outcome in outcomes:
        indent = "  " * outcome.depth
        name = f": {outcome.name}" if outcome.name else ""
        lines.append(f"{indent}{outcome.title}{name} [{outcome.provenance}]")
        lines += [f"{indent}  {line}" for line in outcome.lines]
    return Report({"outcomes": outcomes}, lines)


def _applied(text: str) -> dict[str, int]:
    counts: dict[str, int] = {}
    for part in filter(None, map(str.strip, re.split("[,;]", clean(text)))):
        match = re.fullmatch(r"(?:(\d{1,3})\s*[x×]?\s+)?(\D.*)", part)
        if not match:
            raise InputError(f"'{shorten(part)}' is not a modifier. Write one like '2 class smaller'.")
        counts[match[2]] = counts.get(match[2], 0) + int(match[1] or 1)
    return counts


def _at(listing: ChartListing) -> str:
    return "--at " + " or ".join(filter(None, (listing.asks.lower(), "row" if listing.names else "")))


def _shown(listing: ChartListing) -> Report:
    first = 0 if any(row[0].text for row in listing.rows) else 1
    rows = [[cell.text and cell.text + MARKS.get(cell.provenance, "") for cell in row[first:]] for row in listing.rows]
    parts: list[str | Grid] = [Grid(listing.title, listing.columns[first:], rows), *filter(None, [listing.note])]
    parts.append("(r) reconstructed, (s) stand-in, (h) house rule. The rest is as published.")
    if listing.modifiers:
        parts.append("Modifiers: " + "; ".join(f"{each.name} ({each.effect})" for each in listing.modifiers))
    if not listing.dice:
        parts.append(f"To {'roll' if listing.rolls else 'read one row'}, give {_at(listing)}.")
    return Report({"table": listing}, parts)
