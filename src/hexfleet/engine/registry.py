"""Finding rulesets and scenarios by name."""

import os
from functools import cache
from pathlib import Path

from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.formats.documents import Document
from hexfleet.rules.scenario import Scenario
from hexfleet.support.arguments import require
from hexfleet.support.errors import InputError
from hexfleet.support.plugins import Plugins
from hexfleet.support.text import find

RULESETS = Plugins[AnyRuleset]("hexfleet.rulesets", "ruleset")


def ruleset_ids() -> list[str]:
    return sorted(RULESETS.points)


def get_ruleset(name: str) -> AnyRuleset:
    return RULESETS.get(name)


@cache
def rulesets() -> list[AnyRuleset]:
    """Every ruleset that loads."""
    return sorted(RULESETS.working().values(), key=lambda ruleset: (ruleset.order, ruleset.id))


def scenarios() -> list[Scenario]:
    """Every shipped scenario of every installed ruleset."""
    return [scenario for ruleset in rulesets() for scenario in ruleset.scenarios.values()]


def shipped_scenario(name: str) -> Scenario:
    """Find a scenario by its id alone. The server uses this, so that a request can never name a file."""
    owner = name.partition("/")[0]
    known = get_ruleset(owner).scenarios if owner in RULESETS.points else {s.id: s for s in scenarios()}
    return known[find("scenario", name, known)]


ScenarioSource = str | os.PathLike[str] | Scenario


def get_scenario(name: ScenarioSource) -> Scenario:
    """Find a scenario by its id, or read it from a file. One that `scenarios` gave is taken as it is."""
    if isinstance(name, Scenario):
        return name
    require("scenario", name, str | os.PathLike, "an id, a file or one of hexfleet.scenarios()")
    if isinstance(name, str) and not name.lower().endswith(".toml") and not os.path.isfile(name):  # noqa: PTH113
        return shipped_scenario(name)
    return read_scenario(Document.open(name), Path(name).stem)


def read_scenario(document: Document, name: str) -> Scenario:
    written = document.take("ruleset")
    if written is None:
        raise document.error(f'A scenario file names its game, as in ruleset = "{ruleset_ids()[0]}".')
    try:
        ruleset = get_ruleset(str(written))
    except InputError as error:
        raise document.error(str(error), "ruleset") from None
    return ruleset.read_scenario(document, name)
