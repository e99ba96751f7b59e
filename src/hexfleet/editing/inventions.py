"""Inventions in words: for the workshop, a game's rules panel and its manual."""

from collections.abc import Sequence

from msgspec import Struct

from hexfleet.engine.parts.workshop import Workshop
from hexfleet.engine.registry import get_ruleset
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.rules.inventions import Invention, definition_of
from hexfleet.rules.scenario import Scenario
from hexfleet.rules.values import Rules
from hexfleet.support.errors import InputError
from hexfleet.support.json_data import JsonObject


class DescribedInvention(Struct, kw_only=True):
    """An invention, and what it says."""

    # The game that it is for.
    ruleset: str
    key: str
    kind: str
    kind_title: str
    name: str
    notes: str
    words: list[str]
    # A table that is a part of the rule, with its heading row first.
    chart: list[list[str]]
    definition: JsonObject


def workshop_of(ruleset: AnyRuleset) -> Workshop:
    if (workshop := ruleset.workshop()) is None:
        raise InputError(f"{ruleset.title} has no rule workshop.")
    return workshop


def describe(ruleset: AnyRuleset, invention: Invention, rules: Rules) -> DescribedInvention:
    workshop = workshop_of(ruleset)
    return DescribedInvention(
        ruleset=ruleset.id,
        key=invention.key,
        kind=invention.kind,
        kind_title=invention.kind_title,
        name=invention.name,
        notes=invention.notes,
        words=list(workshop.in_words(invention, rules)),
        chart=[list(map(str, row)) for row in workshop.chart(invention, rules)],
        definition=definition_of(invention),
    )


def describe_all(ruleset: AnyRuleset, rules: Rules) -> list[DescribedInvention]:
    return [describe(ruleset, each, rules) for each in rules.all_inventions]


def inventions_of_game(scenario: Scenario, rules: Rules) -> Sequence[DescribedInvention]:
    """The inventions in force in a game, or in the battles that it has another ruleset fight."""
    ruleset = get_ruleset(scenario.ruleset)
    found = describe_all(ruleset, rules)
    for name, values in ruleset.sub_game_rules(scenario).items():
        found += describe_all(other := get_ruleset(name), other.rules.override(values))
    return found
