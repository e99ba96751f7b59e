"""What the new-game page and the lab may show and change of a scenario."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct

from hexfleet.engine.contract import KitT
from hexfleet.engine.game_data import GameData
from hexfleet.rules.scenario import Scenario
from hexfleet.rules.values import Rules
from hexfleet.support.errors import InputError, unknown


class Fielded(Struct):
    """The ships of one design that a side starts with."""

    design: str
    count: int
    # Of them all.
    points: float


class Force(Struct):
    # Of the seat, the faction or the pool that has them.
    name: str
    ships: list[Fielded]

    @classmethod
    def of(cls, name: str, ships: Iterable[tuple[str, float]]) -> "Force":
        """A force made from the design and the price of each ship."""
        prices: dict[str, list[float]] = {}
        for design, price in ships:
            prices.setdefault(design, []).append(price)
        # The page divides by the count, so only the noise of the sum is rounded away here.
        return cls(name, [Fielded(design, len(each), round(sum(each), 6)) for design, each in prices.items()])


class SetUp(GameData, Generic[KitT]):
    def customise(self, scenario: Scenario, extras: Mapping[str, Any]) -> Scenario:
        """The scenario with what a player supplied on the new-game page, such as a map or fleets."""
        for key in extras:
            raise InputError(unknown("extra", key, []))
        return scenario

    def forces(self, kit: KitT) -> Sequence[Force]:
        """What each side starts with, at the prices that the game itself uses."""
        return ()

    def starting_damage(self, kit: KitT) -> Sequence[str]:
        """A line for each ship that starts damaged, for the new-game page and the head of the log."""
        return ()

    def unknown_rules(self, kit: KitT) -> Sequence[str]:
        """A sentence for each design that plays without something that it names, since the rules in force lack it."""
        return ()

    def with_fleet(self, scenario: Scenario, rules: Rules, seat: str, text: str, filename: str) -> Scenario:
        """The scenario with other ships in one seat: those of a file, or with no filename a typed list of designs."""
        raise InputError(f"{self.title} takes no fleets. Change the scenario or its rules instead.")

    def sub_game_rules(self, scenario: Scenario) -> Mapping[str, Mapping[str, Any]]:
        """By ruleset, the rule values under which this game's battles are fought in that one."""
        return {}

    def is_price(self, key: str) -> bool:
        """True for a rule that says only what a ship costs or may hold. The lab builds no ships, so it refuses one."""
        return False

    def applies(self, scenario: Scenario, key: str) -> bool:
        """False for a rule that can have no bearing on a scenario's games."""
        return True
