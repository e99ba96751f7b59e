"""The modules that a scenario can name. A variant adds its own here, and changes nothing else."""

from hexfleet.rulesets.sfb.base import BASE
from hexfleet.rulesets.sfb.voltage.module import GUNBOATS, VOLTAGE

MODULES = {module.id: module for module in (BASE, GUNBOATS, VOLTAGE)}
