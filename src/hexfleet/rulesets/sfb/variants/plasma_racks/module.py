"""Plasma racks as a module."""

from hexfleet.rulesets.sfb.bots.captain.bot import Habits
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.play.module import Module
from hexfleet.rulesets.sfb.ships.design import Design
from hexfleet.rulesets.sfb.variants.habits import add_tactic
from hexfleet.rulesets.sfb.variants.plasma_racks import captain
from hexfleet.rulesets.sfb.variants.plasma_racks.rack import RACK, TORPEDO, PlasmaRack, torpedo_odds


def install(kit: Kit) -> None:
    kit.add(PlasmaRack(kit.rules))
    # In flight it is a plasma torpedo like any other, which finds its warhead by its tag.
    kit.values["plasma.types.D.warhead"] = kit.values[f"{RACK}.warhead"]
    kit.designs[TORPEDO] = Design(name=TORPEDO, kind="plasma", size_class=7, turn_category="Seeker", tags=["D"])
    kit.seeker_sections[TORPEDO] = PlasmaRack.rule
    add_tactic(kit, "plasma-racks", captain.launch, before="gunnery")
    kit.extension(Habits).tactics["plasma-rack-guard"] = captain.guard_against


PLASMA_RACKS = Module(
    "plasma-racks",
    install,
    rule_file="9-plasma-racks",
    design_title="Plasma-D racks",
    weapons={RACK: ("PL-D", "plasma rack", "plasma-D rack")},
    samples={RACK: torpedo_odds},
)
