"""Named sets of house rules: checking them, keeping them in the library, and their files."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from hexfleet.core import toml_writer
from hexfleet.core.documents import Document
from hexfleet.core.errors import InputError, shorten
from hexfleet.core.rules import dotted, read_house_rules
from hexfleet.core.ruleset import AnyRuleset, convert
from hexfleet.core.scenario import Scenario
from hexfleet.core.text import clean

HOUSE_RULES_KIND = "house-rules"
MAX_NAME = 120
MAX_NOTES = 2000


class HouseRulesSet(Struct, kw_only=True, forbid_unknown_fields=True):
    """Rule values that replace a game's defaults."""

    format: Literal["hexfleet-rules"] = "hexfleet-rules"
    version: Literal[1] = 1
    ruleset: str = ""
    name: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    notes: Annotated[str, Meta(max_length=MAX_NOTES)] = ""
    rules: dict[str, Any] = {}


class Review(Struct):
    """What is right and wrong with some values, all at once, for an editor."""

    # Those that are fine by themselves, under their true keys and as their true types.
    rules: dict[str, Any]
    # Key as it was written -> what is wrong with its value.
    faults: dict[str, str]
    # Why the values do not fit together. Empty if they do.
    problem: str = ""


def review(ruleset: AnyRuleset, values: Mapping[str, Any]) -> Review:
    found = Review({}, {})
    for written, value in dotted(values):
        try:
            key, checked = ruleset.rules.checked(written, value)
            found.rules[key] = checked
        except InputError as error:
            found.faults[written] = str(error)
    # Some faults show only in a game. Values that any one scenario can use are worth keeping.
    for scenario in ruleset.scenarios.values():
        refusal = _refusal(ruleset, scenario, found.rules)
        if not refusal:
            return Review(found.rules, found.faults)
        found.problem = found.problem or refusal
    return found


def unfit_scenarios(ruleset: AnyRuleset, values: Mapping[str, Any]) -> dict[str, str]:
    """The titles of the shipped scenarios that cannot be played under `values`, each with the reason."""
    return {s.title: refusal for s in ruleset.scenarios.values() if (refusal := _refusal(ruleset, s, values))}


def _refusal(ruleset: AnyRuleset, scenario: Scenario, values: Mapping[str, Any]) -> str:
    try:
        ruleset.kit(scenario, ruleset.rules_for(scenario).override(values))
    except InputError as error:
        return str(error)
    return ""


def checked_set(ruleset: AnyRuleset, body: Any) -> HouseRulesSet:
    given = convert(body, HouseRulesSet, "set of house rules")
    if given.ruleset not in ("", ruleset.id):
        raise InputError(f"These house rules are for '{shorten(given.ruleset)}', not '{ruleset.id}'.")
    found = review(ruleset, given.rules)
    if found.faults or found.problem:
        raise InputError(next(iter(found.faults.values()), found.problem))
    name = " ".join(clean(given.name).split())
    return HouseRulesSet(ruleset=ruleset.id, name=name, notes=clean(given.notes).strip(), rules=found.rules)


def library_item(ruleset: AnyRuleset, body: Any) -> tuple[str, HouseRulesSet]:
    checked = checked_set(ruleset, body)
    if not checked.name:
        raise InputError("Give these house rules a name.")
    return checked.name, checked


def read_set(ruleset: AnyRuleset, document: Document) -> HouseRulesSet:
    document.filled()
    name, notes = (str(document.peek(key, "")).strip() for key in ("name", "notes"))
    values = read_house_rules(document, ruleset.id, ruleset.rules)
    try:
        return checked_set(ruleset, {"name": name, "notes": notes, "rules": values})
    except InputError as error:
        raise document.error(str(error)) from None


def write_set(ruleset: AnyRuleset, chosen: HouseRulesSet) -> str:
    """The file, in the order of the game's own tables, with the value that each line replaces."""
    heading = {key: getattr(chosen, key) or None for key in ("format", "version", "ruleset", "name", "notes")}
    lines = [toml_writer.dumps(heading), "[rules]"]
    for rule in ruleset.rules.listing():
        if rule.key in chosen.rules:
            line = toml_writer.pair(".".join(map(toml_writer.key, rule.key.split("."))), chosen.rules[rule.key])
            default = "a table" if "\n" in line else toml_writer.inline(rule.value)
            lines.append(f"{line}  # replaces {default} ({rule.provenance})")
    return "\n".join(lines) + "\n"
