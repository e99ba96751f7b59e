"""A game's part of the rule workshop, in which users invent rules as data."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from msgspec import Struct

from hexfleet.engine.parts.builder import Draft
from hexfleet.rules.inventions import Invention
from hexfleet.rules.values import Rules


class Curve(Struct):
    label: str
    # One for each of the graph's `xs`.
    values: list[float]
    # True for what the invention is compared with.
    plain: bool = False


class Graph(Struct, kw_only=True):
    """Exact figures of an invention, such as its mean damage at each range, beside those of a plain weapon."""

    title: str
    x_title: str
    y_title: str
    xs: list[str]
    curves: list[Curve]
    # What is fired at what, and whatever the figures leave out.
    note: str = ""
    # Bars suit separate outcomes, and lines a run of ranges.
    bars: bool = False


class Workshop(ABC):
    """The kinds are the `invention_types` of the game's `Rules`. An invention that is passed to a method is free of
    faults, and `rules` holds it."""

    @abstractmethod
    def printed(self, rules: Rules) -> Sequence[Invention]:
        """The game's own rules of every kind, as starting points."""

    @abstractmethod
    def blank(self, kind: str) -> Invention:
        """The plainest one of a kind that has no fault."""

    @abstractmethod
    def in_words(self, invention: Invention, rules: Rules) -> Sequence[str]:
        """The whole rule as plain sentences, without its name and notes."""

    @abstractmethod
    def trial(self, invention: Invention, rules: Rules) -> Draft:
        """A scenario file's data for a short battle whose first seat has it. The caller adds the house rules."""

    def chart(self, invention: Invention, rules: Rules) -> Sequence[Sequence[object]]:
        """A table that is a part of the rule, with its heading row first."""
        return ()

    def graphs(self, invention: Invention, rules: Rules) -> Sequence[Graph]:
        return ()

    def choices(self, rules: Rules) -> Mapping[str, Mapping[str, str]]:
        """Each list that a field names with `menu(choices=...)`, as values and their labels."""
        return {}
