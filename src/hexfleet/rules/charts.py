"""Charts: tables of rule values that are read by row or by range, and the check that house rules leave them whole."""

import re
import tomllib
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec

from hexfleet.rules.values import Rules
from hexfleet.support.errors import InputError, shorten

# The top of a range that has none, such as "19+".
OPEN = 10**9
_BAND = re.compile(r"(\d{1,6})\s*(?:(\+)|[-–—]\s*(\d{1,6}))?")
_DICE = re.compile(r"(?i)(\d{1,2})?d([1-9]\d{0,2})\s*(?:([+-])\s*(\d{1,3}))?")

Row = dict[str, Any]


class Chart(msgspec.Struct, forbid_unknown_fields=True):
    """How to read the rule values under the key `id`. docs/rulesets.md explains each field."""

    id: str
    title: str
    number: int = 0
    used: str = ""
    rows_of: str = ""
    by: str = ""
    dice: str = ""
    again: str = ""
    chances: list[str] = []
    tests: dict[str, str] = {}
    modifiers: str = ""
    then: dict[str, list[str]] = {}
    repeat: dict[str, str] = {}
    notes: dict[str, str] = {}
    words: dict[str, dict[str, str]] = {}
    counted: list[str] = []
    certain: bool = False
    pattern: str = ""
    # For a grid that is found by its shape: what its columns are bands of, such as "Range".
    across: str = ""

    @property
    def key(self) -> str:
        """The rule key under which its rows are kept."""
        return self.rows_of or self.id

    @property
    def first_dice(self) -> str:
        """The dice that a roll on it throws first. Empty for a chart that is only read."""
        return self.dice or ("1d100" if self.chances else next(iter(self.tests.values()), ""))


@cache
def declared_charts(folder: Path) -> dict[str, Chart]:
    """The charts in a ruleset's `data/charts.toml`, if it has one."""
    path = folder / "data" / "charts.toml"
    listed = tomllib.loads(path.read_text("utf-8"))["charts"] if path.is_file() else []
    return {chart.id: chart for chart in msgspec.convert(listed, list[Chart])}


@lru_cache(maxsize=4096)
def parse_band(text: str) -> tuple[int, int] | None:
    """The ends of "3", "1-6" or "19+". None if it is not a range."""
    match = _BAND.fullmatch(text)
    if not match:
        return None
    low, high = int(match[1]), OPEN if match[2] else int(match[3] or match[1])
    return (low, high) if low <= high else None


def in_band(number: int, text: str) -> bool:
    ends = parse_band(text)
    return ends is not None and ends[0] <= number <= ends[1]


@lru_cache(maxsize=4096)
def parse_dice(text: str) -> tuple[int, int, int] | None:
    """The count, sides and addition of "2d6+1", or of a plain number. None if it is neither."""
    if text.isdecimal() and len(text) < 5:
        return 0, 1, int(text)
    match = _DICE.fullmatch(text)
    return match and (int(match[1] or 1), int(match[2]), int(f"{match[3] or '+'}{match[4] or 0}"))


def throw(text: str | int, roll: Callable[[int], int]) -> tuple[int, list[int]]:
    """The total, never below 0, and the faces."""
    count, sides, plus = parse_dice(str(text)) or (0, 1, 0)
    faces = [roll(sides) for _ in range(count)]
    return max(0, sum(faces) + plus), faces


class Rows:
    """A chart's rows under the rules in force. Each row also holds its own `name`."""

    def __init__(self, rows: Mapping[str, Row], by: str = "") -> None:
        self.rows = {name: {**row, "name": name} for name, row in rows.items()}
        ranged = [(ends, row) for row in self.rows.values() if by and (ends := parse_band(row[by]))]
        self.bands = sorted(ranged, key=lambda pair: pair[0])

    def __getitem__(self, name: str) -> Row:
        return self.rows[name]

    def __contains__(self, name: str) -> bool:
        return name in self.rows

    def find(self, number: int) -> Row | None:
        for (low, high), row in self.bands:
            if low <= number <= high:
                return row
        return None

    def at(self, number: int) -> Row:
        """The row for `number`. A modified roll that runs off either end takes the row at that end."""
        return self.find(number) or self.bands[0 if number < self.bands[0][0][0] else -1][1]


def check_chart(chart: Chart, rules: Rules, printed: Rules) -> None:
    """Refuse cells that cannot be read, and ranges that overlap or leave out what `printed` covers."""
    rows, before = rules.table(chart.key), printed.table(chart.key)
    if rows == before:
        return
    for name, row in rows.items():
        for column, cell in row.items():
            if isinstance(cell, str) and cell != before[name][column]:
                wanted = _wanted_instead(chart, column, cell, [each[column] for each in before.values()])
                if wanted:
                    raise InputError(f"{chart.key}.{name}.{column} must be {wanted}, not '{shorten(cell)}'.")
    if chart.by:
        _check_ranges(chart, Rows(rows, chart.by), Rows(before, chart.by))


def _wanted_instead(chart: Chart, column: str, cell: str, printed: list[str]) -> str:
    if column == chart.by or column in chart.tests:
        return "" if parse_band(cell) else 'a range such as "3", "1-6" or "19+"'
    if chart.pattern:
        return "" if re.fullmatch(chart.pattern, cell) else f"written like '{printed[0]}'"
    if all(parse_dice(each) for each in printed):
        return "" if parse_dice(cell) else 'a number or dice such as "2d6+1"'
    if cell in printed or all(parse_band(each) for each in printed if each):
        return ""
    return "one of " + ", ".join(sorted(set(printed) - {""}))


def _check_ranges(chart: Chart, rows: Rows, printed: Rows) -> None:
    def named(row: Row) -> str:
        return f"{chart.key}.{row['name']} ({row[chart.by]})"

    def gap(low: int, high: int, where: str) -> InputError:
        missing = str(low) if low == high else f"{low}+" if high == OPEN else f"{low}-{high}"
        return InputError(f"The table '{chart.title}' has a gap: no row holds {missing}, {where}.")

    for ((_, high), a), ((low, _), b) in pairwise(rows.bands):
        if low <= high:
            raise InputError(f"The table '{chart.title}' has an overlap: {named(a)} and {named(b)} both hold {low}.")
        if low > high + 1:
            raise gap(high + 1, low - 1, f"between {named(a)} and {named(b)}")
    ((low, _), first), ((_, high), last) = rows.bands[0], rows.bands[-1]
    least, most = printed.bands[0][0][0], printed.bands[-1][0][1]
    if low > least:
        raise gap(least, low - 1, f"before {named(first)}")
    # A table of distances may stop short. One that is rolled on, or has no top, may not.
    if high < most and (chart.dice or most == OPEN):
        raise gap(high + 1, most, f"after {named(last)}")
    if chart.again and low == least and high >= most:
        ends = parse_band(rows[chart.again][chart.by])
        if ends and ends[1] >= most and ends[0] <= least:
            raise InputError(f"{named(rows[chart.again])} leaves nothing to roll for '{chart.title}'.")
