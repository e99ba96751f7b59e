"""A ruleset's manual: Markdown whose numbers and tables are filled in from the rules in force."""

import re
from collections.abc import Sequence

from msgspec import Struct

from hexfleet.core.rules import Rule, Rules
from hexfleet.core.ruleset import AnyRuleset

_HEADING = re.compile(r"(?m)^(#{1,2}) (.+?) \{#([\w.-]+)\}$")
_FIELD = re.compile(r"\{\{(table )?([\w.-]+)\}\}")


class Section(Struct):
    # What events and refusals cite.
    id: str
    title: str
    # 1 for a chapter, 2 for a rule.
    level: int
    html: str


def show(rule: Rule) -> str:
    """A rule's value for people."""
    value = rule.value
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return rule.choices.get(str(value), f"{value:g}" if isinstance(value, float) else str(value))


def _escaped(value: object) -> str:
    return re.sub(r"([\\`*_\[\]|<>!])", r"\\\1", " ".join(str(value).split()))


def _table(rows: Sequence[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(_escaped, row)) + " |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])


def manual(ruleset: AnyRuleset, rules: Rules) -> list[Section]:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    options = [(rule.option, show(rule), rule.key, rule.help) for rule in rules.listing() if rule.option]
    tables = {"options": [("Option", "In force", "Key", "Meaning"), *options], **ruleset.manual_tables(rules)}

    def fill(field: re.Match[str]) -> str:
        return _table(tables[field[2]]) if field[1] else _escaped(show(rules.rule(field[2])))

    sections = []
    for path in sorted((ruleset.folder / "data" / "manual").glob("*.md")):
        parts = _HEADING.split(path.read_text("utf-8"))[1:]
        for marks, title, anchor, body in zip(*(parts[n::4] for n in range(4)), strict=True):
            sections.append(Section(anchor, title, len(marks), markdown.render(_FIELD.sub(fill, body))))
    return sections
