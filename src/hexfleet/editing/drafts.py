"""Scenarios as JSON data: opening one in the builder, reviewing it, and writing it out as one file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.editing.rule_index import with_labels
from hexfleet.engine.parts.builder import MAX_REMARKS, Draft, Findings, Remark
from hexfleet.engine.registry import get_ruleset, read_scenario, shipped_scenario
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.formats.conversion import convert
from hexfleet.formats.documents import Document
from hexfleet.formats.faults import worded_for_forms
from hexfleet.rules.scenario import SCENARIO_FORMAT, SCENARIO_VERSION, HouseRuleSet, Scenario, ScenarioFile
from hexfleet.rules.values import Rule, Rules
from hexfleet.support.errors import InputError
from hexfleet.support.json_data import to_json_data
from hexfleet.support.text import fold

MAX_DEPTH = 20
_NAME = "The scenario"
_COMMON = {fold(key) for key in ScenarioFile.__struct_fields__}


class _RuleKeys(Struct):
    ruleset: str
    rules: dict[str, Any] = {}
    house_rules: HouseRuleSet = HouseRuleSet()


class DraftReview(Findings):
    # The rules that the builder offers, each at its value before the draft's own and its house rules.
    options: list[Rule] = []
    terms: list[Rule] = []


def _without_nulls(data: Any, depth: int = 0) -> Any:
    """A copy of JSON data that a TOML file could hold."""
    if depth > MAX_DEPTH:
        raise InputError(f"{_NAME} is nested more than {MAX_DEPTH} deep.")
    if isinstance(data, dict):
        return {key: _without_nulls(value, depth + 1) for key, value in data.items() if value is not None}
    if isinstance(data, list | tuple):
        return [_without_nulls(item, depth + 1) for item in data if item is not None]
    return data


@contextmanager
def document_of(data: Draft) -> Iterator[Document]:
    """JSON data as a Document, for the file readers. It cannot name other files, and its errors give no line."""
    document = Document("", _NAME)
    document.data = _without_nulls(data)
    try:
        yield document
    except InputError as error:
        raise InputError(str(error).removeprefix(f"{_NAME}: ")) from None


def read_draft(draft: Draft, name: str = "unsaved") -> Scenario:
    with document_of(draft) as document:
        return read_scenario(document, name)


def playable_scenario(draft: Draft) -> Scenario:
    """The scenario, once it is known that a game of it can start."""
    scenario = read_draft(draft, "unsaved")
    ruleset = get_ruleset(scenario.ruleset)
    ruleset.start(ruleset.kit(scenario, ruleset.rules_for(scenario)))
    return scenario


def _heading(ruleset: str, title: str, summary: str) -> Draft:
    stamp = {"format": SCENARIO_FORMAT, "version": SCENARIO_VERSION}
    return stamp | {"ruleset": ruleset, "title": title, "summary": summary}


def to_draft(scenario: Scenario, source: Draft) -> Draft:
    """The scenario as the data of one file. `source` is what it was read from."""
    own = get_ruleset(scenario.ruleset).builder().write(scenario)
    if own is None:
        own = {key: value for key, value in source.items() if fold(key) not in _COMMON}
    values = {"rules": scenario.rules, "house_rules": scenario.carried_rules()}
    draft = _heading(scenario.ruleset, scenario.title, scenario.summary) | values | own
    result: Draft = _without_nulls(to_json_data(draft))
    return result


def from_file(document: Document, name: str) -> Draft:
    if fold(str(document.refuse_if_empty().peek("format", SCENARIO_FORMAT))) != fold(SCENARIO_FORMAT):
        # Refuse a map or a ship file as what it is, and not for naming no game.
        document.check_format(SCENARIO_FORMAT, SCENARIO_VERSION)
    source = to_json_data(document.data)
    return to_draft(read_scenario(document, name), source)


def from_shipped(scenario_id: str) -> Draft:
    scenario = shipped_scenario(scenario_id)
    folder = get_ruleset(scenario.ruleset).folder / "data" / "scenarios"
    return to_draft(scenario, Document.open(folder / f"{scenario.id.partition('/')[2]}.toml").data)


def blank(ruleset: AnyRuleset) -> Draft:
    own = ruleset.builder().blank()
    start = from_shipped(next(iter(ruleset.scenarios))) if own is None else {"rules": {}} | to_json_data(own)
    return start | _heading(ruleset.id, "New scenario", "")


def ruleset_of(draft: Draft) -> AnyRuleset:
    return get_ruleset(convert(_without_nulls(draft), _RuleKeys, "scenario").ruleset)


def rules_of(draft: Draft) -> Rules:
    values = convert(_without_nulls(draft), _RuleKeys, "scenario")
    return get_ruleset(values.ruleset).rules.override(values.rules, "scenario").override(values.house_rules.rules)


@worded_for_forms()
def review(draft: Draft) -> DraftReview:
    ruleset = ruleset_of(draft)
    builder, rules, problems = ruleset.builder(), ruleset.rules, []
    if not str(draft.get("title") or "").strip():
        problems.append(Remark("The scenario needs a title."))
    try:
        rules = rules_of(draft)
    except InputError as error:
        problems.append(Remark(str(error)))
    try:
        found = builder.inspect(_without_nulls(draft), rules)
    except InputError as error:
        found = Findings([Remark(str(error))])
    problems += found.problems
    if not problems:
        try:
            playable_scenario(draft)
        except InputError as error:
            problems.append(Remark(str(error)))
    offered = [rule for rule in _options(ruleset) if builder.offers(draft, rule)]
    terms = [rule for key in builder.terms for rule in offered if rule.key == key]
    options = [rule for rule in offered if rule.key not in builder.terms]
    labels = {rule.key: rule.option for rule in _options(ruleset)}
    problems = [replace(each, text=with_labels(ruleset, each.text, labels)) for each in problems[:MAX_REMARKS]]
    return DraftReview(problems, found.advice[:MAX_REMARKS], found.victory, found.figures, options, terms)


def _options(ruleset: AnyRuleset) -> Iterator[Rule]:
    terms = ruleset.builder().terms
    for rule in ruleset.rules.listing():
        label, advice = terms.get(rule.key, ("", ""))
        if label or rule.option:
            yield replace(rule, option=label or rule.option, help=advice or rule.help)


def findings(scenario: Scenario, rules: Rules) -> Findings:
    """What the builder would say of a scenario under these rules, such as how it is won."""
    builder = get_ruleset(scenario.ruleset).builder()
    own = builder.write(scenario)
    return Findings() if own is None else builder.inspect(_without_nulls(own), rules)


def victory(scenario: Scenario, rules: Rules) -> list[str]:
    return findings(scenario, rules).victory


def ready_to_save(draft: Draft) -> Draft:
    """The draft as it is saved and exported: playable, in its true spelling, and needing no other file."""
    if problems := review(draft).problems:
        raise InputError(" ".join(problem.text for problem in problems[:10]))
    return to_draft(read_draft(draft), draft)
