"""The modules that a scenario can name. A variant adds its own here, and changes nothing else."""

from hexfleet.rulesets.sfb.andromedan.module import ANDROMEDAN
from hexfleet.rulesets.sfb.base import BASE
from hexfleet.rulesets.sfb.siege.module import SIEGE
from hexfleet.rulesets.sfb.terrain.module import TERRAIN
from hexfleet.rulesets.sfb.voltage.module import GUNBOATS, VOLTAGE
from hexfleet.rulesets.sfb.xtech.module import X_TECH

MODULES = {module.id: module for module in (BASE, GUNBOATS, VOLTAGE, X_TECH, ANDROMEDAN, SIEGE, TERRAIN)}
