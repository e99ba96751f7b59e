"""Which admiral a scenario gets."""

import random

from hexfleet.core.search import DEFAULT_BUDGET
from hexfleet.rulesets.sfb.admiral.bot import FleetAdmiral
from hexfleet.rulesets.sfb.kit import Kit
from hexfleet.rulesets.sfb.voltage.bots.admiral import VoltageAdmiral


def admiral(kit: Kit, rng: random.Random, budget: int = DEFAULT_BUDGET) -> FleetAdmiral:
    return (VoltageAdmiral if "voltage" in kit.setup.modules else FleetAdmiral)(kit, rng, budget)
