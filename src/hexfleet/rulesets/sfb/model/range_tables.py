"""Tables whose columns are bands of range or speed."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import TypeVar

from hexfleet.rulesets.sfb.model.part_data import Aim

T = TypeVar("T")


def banded(bands: Sequence[int], values: Sequence[T], reach: int, beyond: T) -> T:
    """The value in the column that holds `reach`. `bands` gives the last range of each column."""
    column = bisect_left(bands, reach)
    return values[column] if column < len(values) else beyond


def range_heads(bands: Sequence[int]) -> list[str]:
    starts = [0, *(end + 1 for end in bands)]
    return [str(end) if start == end else f"{start}–{end}" for start, end in zip(starts, bands, strict=False)]


class RangeGrid:
    def __init__(self, bands: Sequence[int], rows: Sequence[Sequence[int]]) -> None:
        self.bands, self.rows = bands, rows
        self.reach = bands[-1] if bands else -1

    def cell(self, reach: int, roll: int) -> int:
        """Each point of a roll past the last row moves one column to the right."""
        column = banded(self.bands, range(len(self.bands)), reach, 999) + max(0, roll - len(self.rows))
        row = self.rows[max(1, min(roll, len(self.rows))) - 1] if self.rows else ()
        return row[column] if column < len(row) else 0

    def chart(self) -> list[list[object]]:
        rows: list[list[object]] = [[face, *row] for face, row in enumerate(self.rows, 1)]
        return [["Die", *range_heads(self.bands)], *rows]


def out_of_reach(aim: Aim, reach: int) -> str:
    return f"reaches {reach} hexes, and the effective range is {aim.effective}" if aim.effective > reach else ""
