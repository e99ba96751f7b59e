"""A game's designs, for a campaign or a tour, whose ships last from one battle to the next."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from hexfleet.engine.registry import get_ruleset
from hexfleet.fleets.campaign_figures import CampaignFigures, FlightBox
from hexfleet.fleets.damage import Box, Roll, damaged_at_random
from hexfleet.fleets.ruleset import AnyFleetRuleset, FleetRuleset
from hexfleet.fleets.saved_fleets import DesignTable
from hexfleet.fleets.ship_type import ShipClass
from hexfleet.support.errors import InputError


class BattleSystem:
    """The game of ships in which the battles are fought."""

    def __init__(self, name: str, values: Mapping[str, Any]) -> None:
        ruleset = get_ruleset(name)
        if not isinstance(ruleset, FleetRuleset):
            raise InputError(f"{ruleset.title} is not a game of ships, so it cannot be a campaign's battle system.")
        self.ruleset: AnyFleetRuleset = ruleset
        self.rules = ruleset.rules.override(values, "scenario") if values else ruleset.rules
        self.ship_type = ruleset.builder().ship_type

    @cached_property
    def navies(self) -> dict[str, list["Hull"]]:
        """The stock designs, by faction."""
        navies: dict[str, list[Hull]] = {}
        for each in self.ship_type.classes(self.ship_type.stock(), self.rules):
            if each.faction and not each.fault:
                navies.setdefault(each.faction, []).append(Hull(self, each))
        return navies

    def hulls_of(self, tables: Sequence[DesignTable]) -> list["Hull"]:
        """One for each ship among these designs."""
        return [Hull(self, each) for each in self.ship_type.classes(self.ship_type.from_tables(tables), self.rules)]


@cache
def _stock_system(name: str) -> BattleSystem:
    return BattleSystem(name, {})


def battle_system(name: str, values: Mapping[str, Any] | None = None) -> BattleSystem:
    return BattleSystem(name, values) if values else _stock_system(name)


class Hull:
    """A design as its battle system has it. Each part is worked out when it is first needed."""

    def __init__(self, system: BattleSystem, ship_class: ShipClass) -> None:
        self.system, self.ship_class, self.name = system, ship_class, ship_class.name
        self.points = ship_class.total_points

    @cached_property
    def _designs(self) -> Sequence[Any]:
        return self.system.ship_type.from_tables(self.ship_class.designs)

    @cached_property
    def figures(self) -> CampaignFigures:
        return self.system.ship_type.campaign_figures(self._designs, self.system.rules)

    @cached_property
    def flight_boxes(self) -> list[FlightBox]:
        return self.system.ship_type.flight_boxes(self._designs, self.system.rules)

    @cached_property
    def all_boxes(self) -> list[Box]:
        return self.system.ship_type.boxes(self._designs, self.system.rules)

    @cached_property
    def boxes(self) -> list[Box]:
        """The boxes that a repair mends, which are all but those of its flights."""
        flights = {box.name for box in self.flight_boxes}
        return [box for box in self.all_boxes if box.name not in flights]

    def unknown_rules(self) -> list[str]:
        return self.system.ship_type.unknown_rules(self._designs, self.system.rules)

    def damaged_to(self, damage: Mapping[str, int], share: float, roll: Roll) -> dict[str, int]:
        return self.system.ship_type.damaged_to(self._designs, self.system.rules, damage, share, roll)

    @cached_property
    def rough(self) -> "Hull":
        """The same design for a bot's imagined games, where a game's own damage chart would be too slow."""
        return _RoughHull(self.system, self.ship_class)


class _RoughHull(Hull):
    def damaged_to(self, damage: Mapping[str, int], share: float, roll: Roll) -> dict[str, int]:
        return damaged_at_random(self.boxes, damage, share, roll)
