"""Charts that a game does not declare, found from the shape of its rule values."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hexfleet.editing.manual import value_text
from hexfleet.editing.rule_index import Axes, IndexedRule, glossary_of, rule_index
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.rules.charts import Chart, Row
from hexfleet.rules.values import Rules
from hexfleet.support.json_data import JsonObject

_THROWN = {(1, 6): "1d6", (2, 12): "2d6", (1, 10): "1d10"}


class InferredChart(NamedTuple):
    chart: Chart
    rows: dict[str, Row]
    # The rule that all the cells of a row come from, where each is not a rule of its own.
    row_keys: dict[str, str]


def _band_heads(ends: Sequence[int], count: int) -> list[str]:
    """Ranges such as "3-4", from the last number of each. After them comes an open one, such as "5+"."""
    starts = [0, *(end + 1 for end in ends)]
    heads = [str(a) if a == b else f"{a}-{b}" for a, b in zip(starts, ends, strict=False)]
    return [*heads, f"{starts[-1]}+"][:count]


def _numbered(heads: list[str] | int, count: int) -> list[str]:
    return heads[:count] if isinstance(heads, list) else [str(heads + n) for n in range(count)]


def column_heads(rules: Rules, axes: Axes, count: int) -> list[str]:
    """A heading for each value of a list, or none if the glossary's do not fit it."""
    heads = _band_heads(rules[axes.bands], count) if axes.bands in rules else _numbered(axes.columns, count)
    named = isinstance(axes.columns, list)
    return [head if named else f"{axes.across} {head}".strip() for head in heads] if len(heads) == count else []


class ChartFinder:
    def __init__(self, ruleset: AnyRuleset, rules: Rules) -> None:
        self.rules, self.glossary, self.entries = rules, glossary_of(ruleset), rule_index(ruleset).entries
        # The manual's sentences hold the shipped values, so they are quoted only if no rule has been changed.
        self.quotes = all(rules[key] == ruleset.rules[key] for key in ruleset.rules)

    def charts(self, key: str, table: JsonObject, title: str = "") -> Iterator[InferredChart]:
        title = title or self.glossary.title(key)
        bands, grid = table.get("bands"), table.get("grid")
        if isinstance(bands, list) and isinstance(grid, list) and all(len(line) == len(bands) for line in grid):
            axes = self.entries[f"{key}.grid"].axes
            across = axes.across if axes and axes.across else "Range"
            heads = [f"{across} {head}" for head in _band_heads(bands, len(bands))]
            chart = Chart(key, title, by="roll", dice=f"1d{len(grid)}", across=across)
            yield _grid(chart, f"{key}.grid", grid, heads, _numbered(1, len(grid)))
            return
        rows, row_keys, notes = {}, {}, {}
        for name, value in table.items():
            path = f"{key}.{name}"
            if not isinstance(value, dict):
                entry = self.entries[path]
                if found := self._list_of_lists(entry, value, title):
                    yield found
                    continue
                rows[name], row_keys[name] = {"value": value}, path
                notes[name] = self.quotes * value_text(self.rules.rule(path)).join(entry.sentence) or entry.rule.help
            elif any(isinstance(each, dict) for each in value.values()) or all(map(str.isdecimal, value)):
                yield from self.charts(path, value, f"{title}: {self.glossary.title(path)}")
            else:
                rows[name] = value
        totals = [int(name) for name in rows if name.isdecimal()]
        if totals and totals == list(range(totals[0], totals[-1] + 1)) and (totals[0], totals[-1]) in _THROWN:
            rolled = {name: {"roll": name, **row} for name, row in rows.items() if name.isdecimal()}
            yield InferredChart(Chart(key, title, by="roll", dice=_THROWN[totals[0], totals[-1]]), rolled, row_keys)
        elif rows:
            yield InferredChart(
                Chart(key, title, notes={name: note for name, note in notes.items() if note}), rows, row_keys
            )

    def _list_of_lists(self, entry: IndexedRule, value: Any, title: str) -> InferredChart | None:
        if not (entry.axes and value and all(isinstance(line, list) for line in value)):
            return None
        axes, width = entry.axes, len(value[0])
        heads, lines = column_heads(self.rules, axes, width), _numbered(axes.rows, len(value))
        if not heads or len(lines) != len(value) or any(len(line) != width for line in value):
            return None
        chart = Chart(entry.rule.key, f"{title}: {entry.label}")
        if not isinstance(axes.rows, list):
            chart.by = "roll" if axes.down == "Die" else axes.down.lower() or "row"
            chart.dice = f"1d{len(value)}" if axes.down == "Die" else ""
        return _grid(chart, entry.rule.key, value, heads, lines)


def _grid(chart: Chart, key: str, grid: list[list[Any]], heads: list[str], lines: list[str]) -> InferredChart:
    rows = {}
    for number, (line, cells) in enumerate(zip(lines, grid, strict=True), 1):
        row = dict(zip(heads, cells, strict=True))
        rows[f"row{number}" if chart.by else line] = {chart.by: line, **row} if chart.by else row
    return InferredChart(chart, rows, dict.fromkeys(rows, key))
