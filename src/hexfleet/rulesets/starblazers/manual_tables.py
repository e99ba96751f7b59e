"""The tables that the manual prints, each cell marked with where it comes from."""

from collections.abc import Sequence

from hexfleet.core.charts import declared_charts
from hexfleet.core.roller import MARKS, Roller
from hexfleet.core.rules import Rules
from hexfleet.core.ruleset import AnyRuleset
from hexfleet.rulesets.starblazers.battle.sequence import SEQUENCE


def manual_tables(ruleset: AnyRuleset, rules: Rules) -> dict[str, Sequence[Sequence[object]]]:
    roller, charts = Roller(ruleset, rules), declared_charts(ruleset.folder).values()
    tables: dict[str, Sequence[Sequence[object]]] = {}
    for chart in charts:
        listing = roller.listing(chart)
        rows = [[cell.text + MARKS.get(cell.provenance, "") for cell in row] for row in listing.rows]
        tables[chart.id] = [[chart.id, *listing.columns[1:]], *rows]
    index = [
        (chart.number or "", chart.title, chart.key, chart.used.replace("-", " ").capitalize()) for chart in charts
    ]
    tables["index"] = [("No.", "Table", "Rule key", "Used under"), *index]
    tables["sequence"] = [("Step", "What happens"), *((number, name) for number, name, _ in SEQUENCE)]
    tables["prices"] = [("Rule key", "Points"), *((key, rules[key]) for key in rules if key.startswith("price."))]
    return tables
