"""Scenarios: the seats, the rule values and the set-up of a game."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from hexfleet.formats.conversion import convert
from hexfleet.support.errors import shorten
from hexfleet.support.json_data import to_json_data
from hexfleet.support.text import fold

SCENARIO_FORMAT = "hexfleet-scenario"
SCENARIO_VERSION = 1
MAX_TITLE = 120

T = TypeVar("T")


class ScenarioHeading(Struct):
    """The keys that every scenario file has. The rest of the file is its ruleset's."""

    title: Annotated[str, Meta(min_length=1, max_length=MAX_TITLE)]
    summary: Annotated[str, Meta(max_length=2000)] = ""
    # Its place in lists, lowest first.
    order: int = 100


class HouseRuleSet(Struct, frozen=True):
    """House rules that travel with a scenario."""

    name: Annotated[str, Meta(max_length=120)] = ""
    rules: dict[str, Any] = {}


class ScenarioFile(ScenarioHeading, kw_only=True):
    """All the keys of a scenario file that are not its ruleset's own."""

    format: Literal["hexfleet-scenario"] = "hexfleet-scenario"
    version: Literal[1] = 1
    ruleset: str
    # The scenario's options, and the house rules that are laid over them.
    rules: dict[str, Any] = {}
    house_rules: HouseRuleSet = HouseRuleSet()


class Scenario(Struct, frozen=True, kw_only=True):
    """It holds its maps and ships, so that a record needs no other file."""

    id: str
    ruleset: str
    title: str
    summary: str = ""
    order: int = 100
    seats: tuple[str, ...]
    # Rule values that this scenario changes.
    rules: dict[str, Any] = {}
    # The ruleset's own part, as plain JSON data.
    setup: Any = None
    house_rules: HouseRuleSet | UnsetType = UNSET

    def carried_rules(self) -> HouseRuleSet | None:
        return None if self.house_rules is UNSET else self.house_rules

    def rule_keys(self) -> list[str]:
        """The keys that it sets, directly or through the house rules that it carries."""
        return [*self.rules | (self.carried_rules() or HouseRuleSet()).rules]


def carrying(scenario: Scenario, values: dict[str, Any]) -> Scenario:
    """The scenario with these among its house rules."""
    house = scenario.carried_rules() or HouseRuleSet()
    return replace(scenario, house_rules=HouseRuleSet(house.name, house.rules | values)) if values else scenario


def seat_faults(seats: Sequence[str]) -> Iterator[tuple[str, str]]:
    """What is wrong with the seats' names, each with the name at fault. Case and punctuation do not tell two apart."""
    for number, seat in enumerate(seats):
        if not fold(seat):
            yield f"Side {number + 1} needs a name.", seat
        elif fold(seat) in map(fold, seats[:number]):
            yield f"Two sides are called {shorten(seat)}.", seat


def setup_of(scenario: Scenario, kind: type[T]) -> T:
    """A copy of the scenario's set-up, as its ruleset's own type."""
    return convert(scenario.setup, kind, "set-up")


def with_setup(scenario: Scenario, setup: object) -> Scenario:
    return replace(scenario, setup=to_json_data(setup))
