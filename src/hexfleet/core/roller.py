"""Looking up and rolling any game's tables, for people who play with miniatures."""

import random
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from hexfleet.core.charts import Chart, Row, Rows, declared_charts, dice, in_band, throw
from hexfleet.core.errors import InputError, shorten
from hexfleet.core.registry import get_ruleset, rulesets
from hexfleet.core.rules import PROVENANCES, Rules
from hexfleet.core.ruleset import AnyRuleset, convert
from hexfleet.core.text import find, fold

Small = Annotated[int, Meta(ge=-1000, le=1000)]
MARKS = {"reconstructed": " (r)", "stand-in": " (s)", "house-rule": " (h)"}


class Cell(Struct):
    text: str
    provenance: str


class Listing(Struct):
    """A table as people read it. The first column names the row."""

    id: str
    title: str
    number: int
    used: str
    dice: str
    # The first dice that a roll on it throws, to which a modifier is added. Empty for a table that is only read.
    rolls: str
    # What picks the row, if dice do not: a number such as "range", or "row" for a name.
    asks: str
    names: list[str]
    columns: list[str]
    rows: list[list[Cell]]
    # Each by name, with its effect in words.
    modifiers: dict[str, str]


class Request(Struct, forbid_unknown_fields=True):
    table: str
    ruleset: str = ""
    # The row's name, or the number that picks it.
    at: str = ""
    modifier: Small = 0
    # How much of each of the table's own modifiers applies.
    apply: dict[str, Small] = {}
    # The player's own first roll.
    roll: Small | None = None


class Outcome(Struct):
    table: str
    title: str
    row: str
    # 0 for the table that was asked for, and one more for each follow-up.
    depth: int
    lines: list[str]
    provenance: str


def words(name: str) -> str:
    spaced = name.replace("_", " ").replace("-", " ") if name.islower() else name
    return spaced[:1].upper() + spaced[1:]


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(_text, value)) if isinstance(value, list) else str(value)


class Roller:
    """The charts that a game declares, and every other table of its rules, read by its shape."""

    def __init__(self, ruleset: AnyRuleset, rules: Rules) -> None:
        self.rules = rules
        self.charts = dict(declared_charts(ruleset.folder))
        self.rows = {name: Rows(rules.table(chart.key), chart.by) for name, chart in self.charts.items()}
        self._provenance: dict[tuple[str, str], str] = {}
        for key in dict.fromkeys(key.partition(".")[0] for key in rules if "." in key):
            if key not in self.charts:
                self._discover(key, rules.table(key))

    def _discover(self, key: str, table: dict[str, Any]) -> None:
        bands, grid = table.get("bands"), table.get("grid")
        rows: dict[str, Row] = {}
        if isinstance(bands, list) and isinstance(grid, list) and all(len(line) == len(bands) for line in grid):
            # A row for each face of a die, and a column for each band of range.
            starts = [0, *(end + 1 for end in bands)]
            heads = [f"range {a}" if a == b else f"range {a}-{b}" for a, b in zip(starts, bands, strict=False)]
            for face, line in enumerate(grid, 1):
                rows[f"row{face}"] = {"roll": str(face), **dict(zip(heads, line, strict=True))}
                self._provenance[key, f"row{face}"] = self.rules.rule(f"{key}.grid").provenance
            self._add(Chart(key, words(key), by="roll", dice=f"1d{len(grid)}"), rows)
            return
        for name, value in table.items():
            if isinstance(value, dict):
                if any(isinstance(each, dict) for each in value.values()) or all(map(str.isdecimal, value)):
                    self._discover(f"{key}.{name}", value)
                else:
                    rows[name] = value
            else:
                rows[name] = {"value": value}
                self._provenance[key, name] = self.rules.rule(f"{key}.{name}").provenance
        thrown = {(1, 6): "1d6", (2, 12): "2d6", (1, 10): "1d10"}
        totals = [int(name) for name in rows if name.isdecimal()]
        if totals and totals == list(range(totals[0], totals[-1] + 1)) and (totals[0], totals[-1]) in thrown:
            rolled = {name: {"roll": name, **row} for name, row in rows.items() if name.isdecimal()}
            self._add(Chart(key, words(key), by="roll", dice=thrown[totals[0], totals[-1]]), rolled)
        elif rows:
            self._add(Chart(key, words(key.replace(".", ": "))), rows)

    def _add(self, chart: Chart, rows: Mapping[str, Row]) -> None:
        self.charts[chart.id] = chart
        self.rows[chart.id] = Rows(rows, chart.by)

    def chart(self, name: str) -> Chart:
        """By its key, its title or its number."""
        for chart in self.charts.values():
            if fold(name) in (fold(chart.id), fold(chart.title)):
                return chart
        for chart in self.charts.values():
            if chart.number and fold(name).removeprefix("t") == str(chart.number):
                return chart
        return self.charts[find("table", name, self.charts)]

    def _source(self, chart: Chart, row: Row, column: str) -> str:
        key = f"{chart.key}.{row['name']}.{column}"
        return self.rules.rule(key).provenance if key in self.rules else self._provenance[chart.key, row["name"]]

    def _modifiers(self, chart: Chart) -> dict[str, Row]:
        if not chart.modifiers:
            return {}
        by = self.charts[chart.modifiers].by
        rows = self.rows[chart.modifiers].rows.values()
        return {words(f"{by} {row[by]}".replace("_", " ").title() if by else row["name"]): row for row in rows}

    def listing(self, chart: Chart) -> Listing:
        rows = list(self.rows[chart.id].rows.values())
        columns = list(dict.fromkeys(column for row in rows for column in row if column != "name"))
        cells = [
            [Cell(row["name"], "")]
            + [Cell(_text(row[c]), self._source(chart, row, c)) if c in row else Cell("", "") for c in columns]
            for row in rows
        ]
        return Listing(
            id=chart.id,
            title=chart.title,
            number=chart.number,
            used=chart.used,
            dice=chart.dice,
            rolls=chart.dice or ("1d100" if chart.chances else next(iter(chart.tests.values()), "")),
            asks="" if chart.dice else chart.by or "row",
            names=[row["name"] for row in rows if not row.get(chart.by)] if not chart.dice else [],
            columns=["Row", *map(words, columns)],
            rows=cells,
            modifiers={
                name: f"{row['modifier']:+}" + (f" per {row['per']}" if row.get("per", 1) > 1 else "")
                for name, row in self._modifiers(chart).items()
            },
        )

    def roll(self, request: Request, roll: Callable[[int], int]) -> list[Outcome]:
        chart = self.chart(request.table)
        known, modifier = self._modifiers(chart), request.modifier
        for name, count in request.apply.items():
            if not known:
                raise InputError(f"'{chart.title}' has no modifiers of its own. Give a plain modifier instead.")
            row = known[find("modifier", name, known)]
            modifier += row["modifier"] * (count // max(1, row.get("per", 1)))
        return self._roll(chart, roll, 0, request.at.strip(), modifier, request.roll)

    def _row(self, chart: Chart, at: str) -> Row:
        rows = self.rows[chart.id]
        if chart.by and at.isdecimal():
            row = rows.find(int(at[:7]))
            if row is None:
                raise InputError(f"'{chart.title}' has no row for {words(chart.by).lower()} {shorten(at)}.")
            return row
        if not at and len(rows.rows) > 1:
            wanted = f"the {words(chart.by).lower()}" if chart.by else f"a row ({shorten(', '.join(rows.rows), 200)})"
            raise InputError(f"To roll on '{chart.title}', give {wanted}.")
        return rows[find("row", at, rows.rows) if at else next(iter(rows.rows))]

    def _roll(
        self,
        chart: Chart,
        roll: Callable[[int], int],
        depth: int,
        at: str = "",
        modifier: int = 0,
        own: int | None = None,
    ) -> list[Outcome]:
        lines = []
        pickers = {each.by for each in self.charts.values() if each.key == chart.key}

        def thrown(text: str) -> int:
            nonlocal own
            count, sides, _ = dice(text) or (0, 1, 0)
            if own is not None and not count <= own <= count * sides:
                raise InputError(f"{text} cannot roll {own}.")
            total, own = throw(text, roll)[0] if own is None else own, None
            return total

        if chart.dice:
            rows = self.rows[chart.id]
            while (row := rows.at((face := thrown(chart.dice)) + modifier))["name"] == chart.again:
                lines.append(f"{chart.dice}: {face}, rolled again")
            lines.append(f"{chart.dice}: {face}" + (f" {modifier:+} = {face + modifier}" if modifier else ""))
            modifier = 0
        else:
            row = self._row(chart, at)
        columns = [column for column in row if column not in ("name", chart.by) and row[column] != ""]
        if at.isdecimal():
            columns = [c for c in columns if not c.startswith("range ") or in_band(int(at[:7]), c[6:])]
        percentile = thrown("1d100") if chart.chances else 0
        passed = not chart.chances
        failed = False
        for column in columns:
            cell, label = row[column], words(column)
            if column in chart.chances:
                success = percentile <= cell + modifier
                passed |= success
                lines.append(f"{label} {cell + modifier}%: rolled {percentile}, {'yes' if success else 'no'}")
            elif column in chart.tests:
                face = thrown(chart.tests[column]) + modifier
                failed = not in_band(face, cell)
                lines.append(f"{label} {cell}: rolled {face}, {'no' if failed else 'yes'}")
            elif isinstance(cell, str) and "d" in cell.lower() and dice(cell):
                if passed and not failed:
                    total, faces = throw(cell, roll)
                    lines.append(f"{label}: {total} ({cell}: {' '.join(map(str, faces))})")
            elif column not in pickers:
                lines.append(f"{label}: {_text(cell)}")
        # A chart that borrows another's rows also takes what follows from them.
        owner = self.charts[chart.key] if chart.rows_of else chart
        if row["name"] in owner.notes:
            lines.append(owner.notes[row["name"]])
        sources = {self._source(chart, row, column) for column in row if column != "name"}
        weakest = max(sources, key=lambda each: PROVENANCES.index(each) if each in PROVENANCES else len(PROVENANCES))
        outcomes = [Outcome(chart.id, chart.title, row["name"], depth, lines, weakest)]
        if passed and not failed:
            causes = ["*", row["name"], *(cell for cell in map(row.get, columns) if isinstance(cell, str))]
            following = [name for cause in causes for name in owner.then.get(cause, [])]
            following += [name for column, name in owner.repeat.items() for _ in range(row[column])]
            for name in following:
                outcomes += self._roll(self.charts[name], roll, depth + 1)
        return outcomes


def seeded(seed: int | None) -> Callable[[int], int]:
    rng = random.Random(seed)
    return lambda sides: int(rng.random() * sides) + 1


def roller_tools(home: AnyRuleset) -> dict[str, Callable[[Any], Any]]:
    """The tools behind web/lib/roller.js. They serve any installed game, and `home` unless another is named."""

    def roller(request: Request) -> Roller:
        game = get_ruleset(request.ruleset) if request.ruleset else home
        return Roller(game, game.rules)

    def tables(data: Any) -> Any:
        found = roller(convert({"table": "", **data}, Request, "request"))
        games = {game.id: game.title for game in rulesets()}
        return {"games": games, "tables": [found.listing(chart) for chart in found.charts.values()]}

    def roll(data: Any) -> Any:
        request = convert(data, Request, "request")
        return {"outcomes": roller(request).roll(request, seeded(None))}

    return {"tables": tables, "roll": roll}
