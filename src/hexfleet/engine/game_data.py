"""What a game is called, and the rule values and scenarios in its folder."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from hexfleet.formats.documents import Document
from hexfleet.rules.house_rule_files import check_inventions_in, checked_overrides
from hexfleet.rules.inventions import is_invented
from hexfleet.rules.scenario import SCENARIO_FORMAT, SCENARIO_VERSION, HouseRuleSet, Scenario, ScenarioHeading
from hexfleet.rules.values import Rule, Rules
from hexfleet.support.json_data import to_json_data


class GameData(ABC):
    """`folder` holds `data/rules/*.toml`, `data/scenarios/*.toml`, `data/manual/*.md` and `client/main.js`."""

    id: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    credit: ClassVar[str]
    folder: ClassVar[Path]
    # Its place on the home page, lowest first.
    order: ClassVar[int] = 100
    # Whether the home page offers its scenarios as campaigns.
    is_campaign: ClassVar[bool] = False

    @abstractmethod
    def read_setup(self, document: Document) -> tuple[Sequence[str], object]:
        """The seats and the set-up, from the keys of a scenario file that are this game's own."""

    def read_setup_with(self, document: Document, invented: Mapping[str, Any]) -> tuple[Sequence[str], object]:
        """The same, for a game whose set-up may name the inventions that the file carries, given by rule key."""
        return self.read_setup(document)

    @cached_property
    def rules(self) -> Rules:
        return Rules.load(*sorted((self.folder / "data" / "rules").glob("*.toml")))

    @cached_property
    def scenarios(self) -> dict[str, Scenario]:
        paths = (self.folder / "data" / "scenarios").glob("*.toml")
        found = [self.read_scenario(Document.open(path), path.stem) for path in paths]
        return {scenario.id: scenario for scenario in sorted(found, key=lambda s: (s.order, s.id))}

    def read_scenario(self, document: Document, name: str) -> Scenario:
        document.check_format(SCENARIO_FORMAT, SCENARIO_VERSION)
        document.take("ruleset")
        given = {key: value for key in ScenarioHeading.__struct_fields__ if (value := document.take(key)) is not None}
        heading = document.read(ScenarioHeading, {"title": name} | given)
        rules = checked_overrides(document, [document.take("rules", {})], self.rules)
        house = document.read(HouseRuleSet, document.take("house_rules", {}))
        house = HouseRuleSet(house.name, checked_overrides(document, [house.rules], self.rules))
        check_inventions_in(document, rules | house.rules, self.rules)
        invented = {key: value for key, value in (rules | house.rules).items() if is_invented(key)}
        seats, setup = self.read_setup_with(document, invented)
        return Scenario(
            id=f"{self.id}/{name}",
            ruleset=self.id,
            title=heading.title,
            summary=heading.summary,
            order=heading.order,
            seats=tuple(seats),
            rules=rules,
            setup=to_json_data(setup),
            house_rules=house if house.rules else msgspec.UNSET,
        )

    def options(self, scenario: Scenario) -> list[Rule]:
        """The rules that the new-game page offers for a scenario, each at the scenario's value."""
        return [rule for rule in self.rules_for(scenario).listing() if rule.option]

    def rules_for(self, scenario: Scenario) -> Rules:
        rules, house = self.rules.override(scenario.rules, "scenario"), scenario.carried_rules()
        return rules.override(house.rules) if house else rules
