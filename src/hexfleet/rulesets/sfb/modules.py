"""The modules that a scenario can name. A variant adds its own here, and changes nothing else."""

from hexfleet.rulesets.sfb.base import BASE

MODULES = {module.id: module for module in (BASE,)}
