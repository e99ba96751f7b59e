"""Named sets of house rules: checking them, keeping them in the library, and their files."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, json

from hexfleet.editing.rule_index import with_labels
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.formats import toml_writer
from hexfleet.formats.conversion import convert
from hexfleet.formats.documents import Document
from hexfleet.rules.house_rule_files import read_house_rules
from hexfleet.rules.inventions import INVENTED, is_invented
from hexfleet.rules.scenario import Scenario
from hexfleet.rules.values import Rule, dotted_items
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.json_data import JsonObject
from hexfleet.support.text import clean

HOUSE_RULES_KIND = "house-rules"
MAX_NAME = 120
MAX_NOTES = 2000
MAX_FAULTS = 20


class HouseRulesFile(Struct, kw_only=True, forbid_unknown_fields=True):
    """Rule values that replace a game's defaults."""

    format: Literal["hexfleet-rules"] = "hexfleet-rules"
    version: Literal[1] = 1
    ruleset: str = ""
    name: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    notes: Annotated[str, Meta(max_length=MAX_NOTES)] = ""
    rules: JsonObject = {}


class HouseRulesReview(Struct):
    """What is right and wrong with some values, all at once, for an editor."""

    # Those that are fine by themselves, under their true keys and as their true types.
    rules: JsonObject
    # Key as it was written -> what is wrong with its value.
    faults: dict[str, str]
    # Why the values do not fit together. Empty if they do.
    problem: str = ""


def review(ruleset: AnyRuleset, values: Mapping[str, Any]) -> HouseRulesReview:
    found = HouseRulesReview({}, {})
    for written, value in dotted_items(values):
        # Finding the nearest key to an unknown one is slow.
        if len(found.faults) == MAX_FAULTS:
            return HouseRulesReview(
                found.rules, found.faults, f"There are {MAX_FAULTS} faults or more. Mend these first."
            )
        try:
            key, checked = ruleset.rules.checked(written, value)
            if found.rules.setdefault(key, checked) != checked:
                raise InputError(f"{key} is given twice.")
        except InputError as error:
            found.faults[written] = with_labels(ruleset, str(error))
    # Some faults show only when a game is set up. The values are accepted if any one scenario can use them.
    for scenario in ruleset.scenarios.values():
        refusal = _refusal(ruleset, scenario, found.rules)
        if not refusal:
            return HouseRulesReview(found.rules, found.faults)
        found.problem = found.problem or refusal
    return found


def unfit_scenarios(ruleset: AnyRuleset, values: Mapping[str, Any], saved: Iterable[Scenario] = ()) -> dict[str, str]:
    """The scenarios that cannot be played under `values`, each with the reason: shipped by title, and saved by id."""
    named = {s.title: s for s in ruleset.scenarios.values()} | {s.id: s for s in saved}
    refusals = {name: _refusal(ruleset, scenario, values, start=True) for name, scenario in named.items()}
    return {name: refusal for name, refusal in refusals.items() if refusal}


def _refusal(ruleset: AnyRuleset, scenario: Scenario, values: Mapping[str, Any], *, start: bool = False) -> str:
    try:
        kit = ruleset.kit(scenario, ruleset.rules_for(scenario).override(values))
        if start:
            ruleset.start(kit)
    except InputError as error:
        return with_labels(ruleset, str(error))
    return ""


def checked_set(ruleset: AnyRuleset, body: object) -> HouseRulesFile:
    given = convert(body, HouseRulesFile, "set of house rules")
    if given.ruleset not in ("", ruleset.id):
        raise InputError(f"These house rules are for '{shorten(given.ruleset)}', not '{ruleset.id}'.")
    found = review(ruleset, given.rules)
    if found.faults or found.problem:
        raise InputError(next(iter(found.faults.values()), found.problem))
    name = " ".join(clean(given.name).split())
    return HouseRulesFile(ruleset=ruleset.id, name=name, notes=clean(given.notes).strip(), rules=found.rules)


def library_item(ruleset: AnyRuleset, body: object) -> tuple[str, HouseRulesFile]:
    checked = checked_set(ruleset, body)
    if not checked.name:
        raise InputError("Give these house rules a name.")
    return checked.name, checked


def read_set(ruleset: AnyRuleset, document: Document) -> HouseRulesFile:
    document.refuse_if_empty()
    name, notes = (str(document.peek(key, "")).strip() for key in ("name", "notes"))
    values = read_house_rules(document, ruleset.id, ruleset.rules)
    try:
        return checked_set(ruleset, {"name": name, "notes": notes, "rules": values})
    except InputError as error:
        raise document.error(str(error)) from None


def schema(ruleset: AnyRuleset) -> JsonObject:
    """A JSON Schema that knows each of one game's keys, written nested or as one dotted name."""
    rules: JsonObject = {"type": "object", "properties": {}, "additionalProperties": False}
    for rule in ruleset.rules.listing():
        about = ". ".join(filter(None, (rule.option, rule.provenance.capitalize(), rule.source)))
        value = _value_schema(rule, rule.value) | {"default": rule.value, "description": about}
        level, (*path, last) = rules, rule.key.split(".")
        for part in path:
            level = level["properties"].setdefault(part, rules | {"properties": {}})
        level["properties"][last] = rules["properties"][rule.key] = value
    whole: JsonObject = json.schema_components([HouseRulesFile])[1]["HouseRulesFile"]
    if kinds := ruleset.rules.invention_types:
        refs, whole["$defs"] = json.schema_components(kinds)
        tables = {k.kind: {"type": "object", "additionalProperties": ref} for k, ref in zip(kinds, refs, strict=True)}
        rules["properties"][INVENTED] = rules | {"properties": tables}
        rules["patternProperties"] = {rf"^{INVENTED}\.{k.kind}\.": ref for k, ref in zip(kinds, refs, strict=True)}
    whole["properties"] |= {"ruleset": {"const": ruleset.id}, "rules": rules}
    return whole | {"title": f"House rules for {ruleset.title}"}


def _value_schema(rule: Rule, like: object) -> JsonObject:
    if isinstance(like, list):
        return {"type": "array", "items": _value_schema(rule, like[0] if like else "")}
    if isinstance(like, str):
        return {"enum": list(rule.choices)} if rule.choices else {"type": "string"}
    if isinstance(like, bool):
        return {"type": "boolean"}
    return {"type": "integer" if isinstance(like, int) else "number", "minimum": rule.min, "maximum": rule.max}


def write_set(ruleset: AnyRuleset, chosen: HouseRulesFile) -> str:
    """The file, in the order of the game's own tables, with the value that each line replaces."""
    import tomlkit

    heading = {key: getattr(chosen, key) or None for key in ("format", "version", "ruleset", "name", "notes")}
    # Line by line, since the time that tomlkit takes to fill a table grows with the square of its dotted keys.
    only_inventions = bool(chosen.rules) and all(map(is_invented, chosen.rules))
    lines = [toml_writer.dumps(heading).rstrip("\n")] + ["\n[rules]"] * (not only_inventions)
    for rule in ruleset.rules.listing():
        if rule.key in chosen.rules:
            key, value = tomlkit.key(rule.key.split(".")), toml_writer.item(chosen.rules[rule.key]).as_string()
            default = "a table" if "\n" in value else toml_writer.item(rule.value, rows=False).as_string()
            lines.append(f"{key.as_string()} = {value}  # replaces {default} ({rule.provenance})")
    lines += ["\n" + write_invention(name, chosen.rules[name]) for name in sorted(filter(is_invented, chosen.rules))]
    return "\n".join(lines) + "\n"


def write_invention(key: str, definition: JsonObject) -> str:
    """One table of a house-rules file."""
    import tomlkit

    lines = [f"[rules.{tomlkit.key(key.split('.')).as_string()}]"]
    for field, value in definition.items():
        lines.append(f"{field} = {toml_writer.item(value).as_string()}")
    return "\n".join(lines)
