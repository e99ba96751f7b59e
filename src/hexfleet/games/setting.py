"""The parts of a game that never change, built once from its header."""

from collections.abc import Mapping

from hexfleet.bots.lookup import bot_name
from hexfleet.engine.dice import ScriptedDice
from hexfleet.engine.engine import Engine
from hexfleet.engine.registry import get_ruleset
from hexfleet.games.clock import Clock
from hexfleet.games.record import (
    Header,
)
from hexfleet.rules.scenario import Scenario
from hexfleet.rules.values import Rules
from hexfleet.support.arguments import require
from hexfleet.support.json_data import to_json_data
from hexfleet.support.text import find


class Setting:
    """The fixed parts of one game: its header, ruleset, rules and kit. It is slow to build, so the server caches it."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.scenario = header.scenario
        self.ruleset = get_ruleset(header.ruleset)
        self.rules = self.ruleset.rules_for(self.scenario).restore(header.rules)
        self.kit = self.ruleset.kit(self.scenario, self.rules)

    @classmethod
    def of(cls, scenario: Scenario, rules: Rules, clock: Clock | None = None) -> "Setting":
        revision, values = get_ruleset(scenario.ruleset).revision, to_json_data(dict(rules))
        return cls(Header(ruleset=scenario.ruleset, revision=revision, scenario=scenario, rules=values, clock=clock))

    def seat(self, name: str) -> str:
        return find("seat", name, self.scenario.seats)

    def checked_bots(self, bots: Mapping[str, str]) -> dict[str, str]:
        require("bots", bots, Mapping, f"a mapping of seats to bots, as in {{'{self.scenario.seats[-1]}': 'captain'}}")
        return {self.seat(seat): bot_name(self.ruleset, bot) for seat, bot in bots.items()}

    def engine_at(self, packed: bytes) -> Engine:
        """An engine for looking at a past state. It has no dice."""
        return Engine(self.ruleset, self.kit, self.ruleset.unpack(packed), ScriptedDice())
