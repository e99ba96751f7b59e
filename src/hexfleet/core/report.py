"""What a command has to say, apart from how it is printed."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct


class Grid(Struct):
    title: str
    columns: list[str]
    rows: list[list[str]]


class Report(Struct):
    # The one object that `--json` prints.
    data: dict[str, Any]
    # What people get instead: lines of plain text, and tables.
    parts: list[str | Grid]
    exit_code: int = 0
    # For standard error, when part of the input was bad and the rest is still reported.
    problem: str = ""
    # Work that goes on once the report is printed, such as serving.
    afterwards: Callable[[], None] | None = None


def percent(chance: float) -> str:
    """A chance that never rounds to a certainty it is not."""
    if 0 < chance < 0.00005:
        return "<0.01%"
    if 0.99995 < chance < 1 - 1e-12:
        return ">99.99%"
    return f"{chance:.2%}"
