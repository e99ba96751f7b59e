"""The modules that a scenario can name, and the kit that they make. A variant adds its own here, and nothing else."""

from collections.abc import Collection

from hexfleet.core.rules import Rules
from hexfleet.core.text import find
from hexfleet.rulesets.sfb.andromedan.module import ANDROMEDAN
from hexfleet.rulesets.sfb.base import BASE
from hexfleet.rulesets.sfb.house_rules import check_charts, check_house_rules
from hexfleet.rulesets.sfb.kit import Kit
from hexfleet.rulesets.sfb.setup import Setup
from hexfleet.rulesets.sfb.siege.module import SIEGE
from hexfleet.rulesets.sfb.terrain.module import TERRAIN
from hexfleet.rulesets.sfb.voltage.module import GUNBOATS, VOLTAGE
from hexfleet.rulesets.sfb.xtech.module import X_TECH

MODULES = {module.id: module for module in (BASE, GUNBOATS, VOLTAGE, X_TECH, ANDROMEDAN, SIEGE, TERRAIN)}


def kit_for(rules: Rules, setup: Setup) -> Kit:
    names = dict.fromkeys(["base", *(find("module", name, MODULES) for name in setup.modules)])
    check_house_rules(rules)
    kit = Kit(rules, setup, [MODULES[name] for name in names])
    check_charts(kit)
    return kit


def offered(key: str, modules: Collection[str]) -> bool:
    """Whether an option means anything with these modules. A key that starts with a module's id is that module's."""
    owner = key.partition(".")[0]
    return (owner in modules or owner not in MODULES) and not any(key in MODULES[name].hides for name in modules)
