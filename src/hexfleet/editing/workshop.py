"""The work behind the rule workshop's page: its menus, the review of a draft, a trial battle, and forum posts."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.editing import drafts
from hexfleet.editing.house_rules import HouseRulesFile, read_set, write_set
from hexfleet.editing.inventions import DescribedInvention, describe, describe_all, workshop_of
from hexfleet.editing.rule_index import with_labels
from hexfleet.engine.parts.builder import Draft
from hexfleet.engine.parts.workshop import Graph
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.formats.documents import Document
from hexfleet.formats.forms import Control, FieldFault, form_of
from hexfleet.rules.inventions import Invention, InventionError, definition_of, read_invention
from hexfleet.rules.values import Rules, dotted_items
from hexfleet.support.errors import InputError
from hexfleet.support.files import check_size
from hexfleet.support.json_data import JsonObject
from hexfleet.support.text import clean, fold

# A forum post ends with the definition, as a house-rules file.
_FILE_START = re.compile(r"(?im)^[ ]*+(?:\[code\])?(format *+= *+\W?hexfleet-rules)")
_PRICE = re.compile(r"(?m)^ *+Price: ")
# What any house-rules file has, and talk does not: a table's heading, or a key with a value.
_DEFINITION = re.compile(r"(?m)^[ \t]*+(?:\[[^\]\n]*\.|[\w.\"' \t-]++=)")
_QUOTED = re.compile(r"(?m)^(?: *+>)+")
# The closing tag or, where a forum has hidden that, the first line of talk.
_FILE_END = re.compile(r"(?im)\[/code\] *+$|^ *+(?!\w[\w.\"-]*+ *+=)[^\W\d]")


class InventionKind(Struct):
    id: str
    title: str
    summary: str
    # The field that takes a measured price. Empty if it has none.
    price_field: str
    form: Control
    blank: JsonObject


class Menus(Struct):
    kinds: list[InventionKind]
    printed: list[DescribedInvention]


class InventionDraft(Struct, kw_only=True, forbid_unknown_fields=True):
    """A definition that is being edited."""

    kind: str
    definition: JsonObject
    # The values of the set that it is to join, without the invention that it replaces.
    rules: JsonObject = {}


class DraftFault(Struct):
    # As in "effects.1.dice". Empty for the whole definition.
    field: str
    text: str


class InventionReview(Struct, kw_only=True):
    faults: list[DraftFault] = []
    # None if it has a fault.
    rule: DescribedInvention | None = None
    graphs: list[Graph] = []
    # The lists from which fields with `choices_from` choose, as [value, label].
    choices: dict[str, list[tuple[str, str]]] = {}


def menus(ruleset: AnyRuleset) -> Menus:
    workshop, rules = workshop_of(ruleset), ruleset.rules
    kinds = [
        InventionKind(
            k.kind, k.kind_title, k.kind_summary, k.price_field, form_of(k), definition_of(workshop.blank(k.kind))
        )
        for k in rules.invention_types
    ]
    return Menus(kinds, [describe(ruleset, each, rules) for each in workshop.printed(rules)])


def in_force(ruleset: AnyRuleset, attempt: InventionDraft) -> tuple[Invention, Rules]:
    """The invention, and its set with it."""
    invention = read_invention(ruleset.rules.invention_type(attempt.kind), attempt.definition)
    values = dict(ruleset.rules.checked(key, value) for key, value in dotted_items(attempt.rules))
    if invention.key in values:
        fault = FieldFault("name", "This set already has an invention of that name.")
        raise InventionError.of(type(invention), attempt.definition, [fault])
    return invention, ruleset.rules.override(values | {invention.key: definition_of(invention)})


def review(ruleset: AnyRuleset, attempt: InventionDraft) -> InventionReview:
    workshop, kind = workshop_of(ruleset), ruleset.rules.invention_type(attempt.kind)

    def choices(rules: Rules) -> dict[str, list[tuple[str, str]]]:
        return {name: list(listed.items()) for name, listed in workshop.choices(rules).items()}

    try:
        invention, rules = in_force(ruleset, attempt)
    except InputError as error:
        faults = [DraftFault("", with_labels(ruleset, str(error)))]
        # A fault of another invention in the set is at no field of this one.
        if isinstance(error, InventionError) and error.key == kind.key_for(str(attempt.definition.get("name") or "")):
            faults = [DraftFault(*each) for each in dict.fromkeys(error.faults)]
        return InventionReview(faults=faults, choices=choices(_without_faults(ruleset, attempt.rules)))
    graphs = list(workshop.graphs(invention, rules))
    return InventionReview(rule=describe(ruleset, invention, rules), graphs=graphs, choices=choices(rules))


def _without_faults(ruleset: AnyRuleset, values: Mapping[str, Any]) -> Rules:
    try:
        return ruleset.rules.override(values)
    except InputError:
        return ruleset.rules


def trial(ruleset: AnyRuleset, attempt: InventionDraft) -> tuple[Draft, tuple[str, ...]]:
    """A scenario in which the first seat has the invention, and its seats. It carries the whole set."""
    invention, rules = in_force(ruleset, attempt)
    values = {key: rules[key] for key in rules if rules[key] != ruleset.rules.get(key)}
    own = workshop_of(ruleset).trial(invention, rules)
    draft = {"title": f"A trial of {invention.name}"} | own
    draft |= {"ruleset": ruleset.id, "house_rules": {"name": invention.name, "rules": values}}
    scenario = drafts.playable_scenario(draft)
    return drafts.to_draft(scenario, draft), scenario.seats


def own_file(ruleset: AnyRuleset, attempt: InventionDraft) -> HouseRulesFile:
    """A set that holds the invention, and any others of its set that it names."""
    invention, rules = in_force(ruleset, attempt)
    needed = [invention]
    for each in needed:
        words = set(map(fold, _texts(definition_of(replace(each, notes="")))))
        needed += [other for other in rules.all_inventions if other not in needed and fold(other.name) in words]
    return HouseRulesFile(ruleset=ruleset.id, name=invention.name, rules={e.key: rules[e.key] for e in needed})


def _texts(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _texts(part)


def forum_post(ruleset: AnyRuleset, attempt: InventionDraft, price: str = "") -> str:
    """The rule in words, its price, and its definition. `price` is what pricing it found, as a sentence."""
    invention, rules = in_force(ruleset, attempt)
    rule = describe(ruleset, invention, rules)
    measured = " ".join(price.split()) or "It has not been measured, so any price above is its author's guess."
    parts = [
        f"{rule.name}\n{rule.kind_title} for {ruleset.title}. This is a fan's rule.",
        rule.notes,
        "\n".join(rule.words),
        _columns(rule.chart),
        f"Price: {measured}",
        "To play it, paste this post into Import in Hexfleet's rule workshop.",
        f"[code]\n{write_set(ruleset, own_file(ruleset, attempt))}[/code]",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _columns(rows: list[list[str]]) -> str:
    widths = [max(len(row[n]) for row in rows if n < len(row)) for n in range(max(map(len, rows), default=0))]
    return "\n".join(" | ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def read_post(ruleset: AnyRuleset, text: str, name: str) -> list[DescribedInvention]:
    """The inventions in a house-rules file, or in a forum post that ends with one."""
    found = describe_all(ruleset, ruleset.rules.override(read_set(ruleset, Document(_file_in(text, name), name)).rules))
    if not found:
        raise InputError(f"{name} holds no invention. To use its rule values, import it on the house-rules page.")
    return found


def _file_in(text: str, name: str) -> str:
    """The file at the end of a post, as it was written or as a forum shows or quotes it. Any other text is a file."""
    check_size(len(text), "The text")
    post = _QUOTED.sub("", clean(text))
    price = _PRICE.search(post)
    if not (found := price and _FILE_START.search(post, price.end())):
        if not _DEFINITION.search(post):
            raise InputError(
                f"{name} holds no invention. Paste a whole post, with its part from [code] to [/code], "
                "or choose a house-rules file."
            )
        return text
    # Blank lines stand in for the words above, so that a fault's line is that of the post.
    start = found.start(1)
    return "\n" * post.count("\n", 0, start) + _FILE_END.split(post[start:], maxsplit=1)[0]
