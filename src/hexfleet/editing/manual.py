"""A ruleset's manual: Markdown whose numbers and tables are filled in from the rules in force."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from hexfleet.editing.inventions import DescribedInvention, describe_all, inventions_of_game
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.rules.inventions import INVENTED
from hexfleet.rules.scenario import Scenario
from hexfleet.rules.values import Rule, Rules

_HEADING = re.compile(r"(?m)^(#{1,2}) (.+?) \{#([\w.-]+)\}$")
# `{{rule.key}}`, and the same or `{{table name}}`.
VALUE_FIELD = re.compile(r"\{\{([\w.-]+)\}\}")
_FIELD = re.compile(r"\{\{(table )?([\w.-]+)\}\}")


class ManualSection(Struct):
    # What events and refusals cite.
    id: str
    title: str
    # 1 for a chapter, 2 for a rule.
    level: int
    html: str


def value_text(rule: Rule) -> str:
    """A rule's value for people."""
    value = rule.value
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return rule.choices.get(str(value), f"{value:g}" if isinstance(value, float) else str(value))


def with_values(text: str, rules: Rules) -> str:
    """Plain text with each `{{rule.key}}` filled in."""
    return VALUE_FIELD.sub(lambda field: value_text(rules.rule(field[1])), text)


def written_sections(ruleset: AnyRuleset) -> Iterator[tuple[str, str, int, str]]:
    """Each section's id, title, level and Markdown, with its fields not yet filled."""
    for path in sorted((ruleset.folder / "data" / "manual").glob("*.md")):
        parts = _HEADING.split(path.read_text("utf-8"))[1:]
        for marks, title, anchor, body in zip(*(parts[n::4] for n in range(4)), strict=True):
            yield anchor, title, len(marks), body


def _escaped(value: object) -> str:
    return re.sub(r"([\\`*_\[\]|<>!&])", r"\\\1", " ".join(str(value).split()))


def _table(rows: Sequence[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(_escaped, row)) + " |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])


def manual(ruleset: AnyRuleset, rules: Rules, scenario: Scenario | None = None) -> list[ManualSection]:
    """The manual under these rules. Given a scenario, it also covers the inventions of that game's battles."""
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    options = [(rule.option, value_text(rule), rule.key, rule.help) for rule in rules.listing() if rule.option]
    tables = {"options": [("Option", "In force", "Key", "Meaning"), *options], **ruleset.manual_tables(rules)}

    def fill(field: re.Match[str]) -> str:
        return _table(tables[field[2]]) if field[1] else _escaped(value_text(rules.rule(field[2])))

    inventions = inventions_of_game(scenario, rules) if scenario else describe_all(ruleset, rules)
    written = [(at, title, level, _FIELD.sub(fill, body)) for at, title, level, body in written_sections(ruleset)]
    return [
        ManualSection(anchor, title, level, markdown.render(body))
        for anchor, title, level, body in (*written, *_invented_sections(inventions))
    ]


def _invented_sections(inventions: Sequence[DescribedInvention]) -> Iterator[tuple[str, str, int, str]]:
    if inventions:
        about = "These house rules were made in the rule workshop, and are no part of the published game."
        yield INVENTED, "Invented rules", 1, about
    for each in inventions:
        parts = map(_as_text, [f"{each.kind_title}. {each.notes}", *each.words])
        yield each.key, each.name, 2, "\n\n".join([*parts, _table(each.chart) if each.chart else ""])


def _as_text(text: str) -> str:
    """Markdown that shows a user's words as they are, even at the start of a line."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))
