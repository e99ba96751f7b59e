"""All of a game's tables, in the words that people read."""

import re

from msgspec import Struct

from hexfleet.editing.inferred_charts import ChartFinder, column_heads
from hexfleet.editing.manual import value_text, with_values
from hexfleet.editing.rule_index import glossary_of, label_from_name, rule_index
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.rules.charts import Chart, Row, Rows, declared_charts, parse_band
from hexfleet.rules.inventions import is_invented
from hexfleet.rules.values import Rules
from hexfleet.support.text import find, fold

# What follows a value in print, by its provenance.
MARKS = {"reconstructed": " (r)", "stand-in": " (s)", "house-rule": " (h)"}


class ChartCell(Struct):
    text: str
    provenance: str = ""


class ChartModifier(Struct):
    name: str
    effect: str
    # Whether it takes an amount. Otherwise it applies once or not at all.
    counted: bool


class ChartListing(Struct):
    """A table as people read it. The first column names the row, and is empty where a range says it all."""

    id: str
    title: str
    number: int
    used: str
    dice: str
    # The first dice that a roll on it throws, to which a modifier is added. Empty for a table that is only read.
    rolls: str
    # The heading of a number to give, such as "Range", and the rows that are picked by name: key to label.
    asks: str
    names: dict[str, str]
    columns: list[str]
    # Each row's key, and its cells.
    keys: list[str]
    rows: list[list[ChartCell]]
    note: str
    modifiers: list[ChartModifier]
    # Whether at most one of the modifiers applies.
    one_modifier: bool


class ChartBook:
    """The charts that a game declares, and every other table of its rules, read by its shape."""

    def __init__(self, ruleset: AnyRuleset, rules: Rules) -> None:
        self.rules = rules
        self.charts = dict(declared_charts(ruleset.folder))
        self.rows = {name: Rows(rules.table(chart.key), chart.by) for name, chart in self.charts.items()}
        self._glossary, self._entries = glossary_of(ruleset), rule_index(ruleset).entries
        self._row_keys: dict[str, dict[str, str]] = {}
        finder = ChartFinder(ruleset, rules)
        for key in dict.fromkeys(key.partition(".")[0] for key in rules if "." in key and not is_invented(key)):
            for chart, rows, row_keys in () if key in self.charts else finder.charts(key, rules.table(key)):
                self.charts[chart.id], self.rows[chart.id] = chart, Rows(rows, chart.by)
                self._row_keys[chart.id] = row_keys

    def chart(self, name: str) -> Chart:
        """Find a chart by its key, its title or its number."""
        wanted = fold(name)
        for field in ("id", "title"):
            for chart in self.charts.values():
                if wanted == fold(getattr(chart, field)):
                    return chart
        for chart in self.charts.values():
            if chart.number and wanted.removeprefix("t") == str(chart.number):
                return chart
        return self.charts[find("table", name, self.charts)]

    def _key(self, chart: Chart, row: Row, column: str) -> str:
        return self._row_keys.get(chart.id, {}).get(row["name"]) or f"{chart.key}.{row['name']}.{column}"

    def provenance(self, chart: Chart, row: Row, column: str) -> str:
        key = self._key(chart, row, column)
        return self.rules.rule(key).provenance if key in self.rules else ""

    def row_label(self, chart: Chart, row: Row) -> str:
        if re.fullmatch(r"row\d+", row["name"]) or (chart.dice and row["name"].isdecimal()):
            return ""
        key = f"{chart.key}.{row['name']}"
        return self._entries[key].label if key in self._entries else self._glossary.title(key)

    def column_label(self, chart: Chart, row: Row, column: str) -> str:
        if entry := self._entries.get(f"{chart.key}.{row['name']}.{column}"):
            return entry.label
        if column == "value":
            return "Result" if chart.dice else "Value"
        return label_from_name(column) if column == chart.by else column

    def text(self, chart: Chart, row: Row, column: str) -> str:
        """A cell in words."""
        owner, value, key = self.owner(chart), row[column], self._key(chart, row, column)
        said = owner.words.get(f"{row['name']}.{column}") or owner.words.get(column) or owner.words.get("*", {})
        if not isinstance(value, list):
            chosen = key in self.rules and self.rules.rule(key).choices
            return value_text(self.rules.rule(key)) if chosen else said.get(str(value), _cell_text(value))
        items = [said.get(str(item), _cell_text(item)) for item in value]
        axes = self._entries[key].axes
        numbers = axes and axes.bands != key and not any(isinstance(item, str | list) for item in value)
        if axes and numbers and (heads := column_heads(self.rules, axes, len(value))):
            return "; ".join(f"{head}: {item}" for head, item in zip(heads, items, strict=True))
        return ", ".join(items) or "none"

    def owner(self, chart: Chart) -> Chart:
        """The chart whose rows this one uses. Its words and its follow-up rolls apply too."""
        return self.charts[chart.key] if chart.rows_of else chart

    def note(self, chart: Chart, name: str) -> str:
        """The note on a row, or on the whole chart if `name` is "*"."""
        notes = chart.notes if name in chart.notes or name == "*" else self.owner(chart).notes
        return with_values(notes.get(name, ""), self.rules)

    def columns_of(self, chart: Chart, row: Row) -> list[str]:
        """A row's columns, except those by which other charts look up the same rows."""
        others = {each.by for each in self.charts.values() if each.key == chart.key} - {chart.by}
        return [column for column in row if column != "name" and column not in others]

    def modifiers(self, chart: Chart) -> dict[str, Row]:
        """The rows of its chart of modifiers, by their labels."""
        if not chart.modifiers:
            return {}
        source = self.charts[chart.modifiers]

        def label(row: Row) -> str:
            ranged = source.by and f"{self.column_label(source, row, source.by)} {row[source.by]}"
            return ranged or self.row_label(source, row)

        return {label(row): row for row in self.rows[source.id].rows.values()}

    def listing(self, chart: Chart) -> ChartListing:
        rows = list(self.rows[chart.id].rows.values())
        if chart.dice:
            rows = [row for row in rows if parse_band(row[chart.by])]
        heads = {c: self.column_label(chart, row, c) for row in rows for c in self.columns_of(chart, row)}
        notes = [self.note(chart, row["name"]) for row in rows]
        cells = [
            [ChartCell(self.row_label(chart, row))]
            + [
                ChartCell(self.text(chart, row, c), self.provenance(chart, row, c)) if c in row else ChartCell("")
                for c in heads
            ]
            + [ChartCell(note)] * any(notes)
            for row, note in zip(rows, notes, strict=True)
        ]
        source = self.charts.get(chart.modifiers)
        return ChartListing(
            id=chart.id,
            title=chart.title,
            number=chart.number,
            used=chart.used,
            dice=chart.dice,
            rolls=chart.first_dice,
            asks=chart.across or ("" if chart.dice else heads.get(chart.by, "")),
            names={row["name"]: self.row_label(chart, row) for row in rows if not row.get(chart.by)},
            columns=["", *heads.values(), *["Meaning"] * any(notes)],
            keys=[row["name"] for row in rows],
            rows=cells,
            note=self.note(chart, "*"),
            modifiers=[
                ChartModifier(name, _effect(row), bool(source and row["name"] in source.counted))
                for name, row in self.modifiers(chart).items()
            ],
            one_modifier=bool(source and source.by),
        )


def _effect(modifier: Row) -> str:
    return f"{modifier['modifier']:+}" + (f" for each {modifier['per']}" if modifier.get("per", 1) > 1 else "")


def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return f"({', '.join(map(_cell_text, value))})"
    if isinstance(value, str) and re.fullmatch(r"[a-z]+([_-][a-z]+)+\*?", value):
        return re.sub("[_-]", " ", value)
    return f"{value:g}" if isinstance(value, float) else str(value)
