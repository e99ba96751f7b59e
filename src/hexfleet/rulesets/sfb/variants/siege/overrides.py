"""The Siege's changes to the standard Andromedan systems. Each is installed only if its switch is on."""

from msgspec.structs import replace

from hexfleet.authoring import Hex, Rules
from hexfleet.rulesets.sfb.model.kit import Battle, Kit
from hexfleet.rulesets.sfb.model.part_data import Arming
from hexfleet.rulesets.sfb.model.state import Load, Mount, Unit, Volley, World, energy
from hexfleet.rulesets.sfb.play.weapons.direct_fire import DirectFire
from hexfleet.rulesets.sfb.play.weapons.printed import grid_chart
from hexfleet.rulesets.sfb.ships.design import Design
from hexfleet.rulesets.sfb.ships.weapon_definition import ArmedMode
from hexfleet.rulesets.sfb.variants.andromedan.beams import RULE, tr_beam
from hexfleet.rulesets.sfb.variants.andromedan.displacement import Displacer, scatter
from hexfleet.rulesets.sfb.variants.andromedan.elevator import Elevator
from hexfleet.rulesets.sfb.variants.andromedan.panels import Panels

FAST_LOAD = Load("light", 1, ready=True)


class OverloadedPanels(Panels):
    def levels(self, kit: Kit, design: Design) -> dict[str, tuple[int, int]]:
        usual = super().levels(kit, design)
        return {"overloaded": (usual["reinforced"][0], usual["standard"][1])}

    def leaks(self, kit: Kit, volley: Volley, amount: int) -> dict[str, int]:
        # No volley is large enough to leak by its size.
        return super().leaks(kit, volley, 0)


class SureDisplacer(Displacer):
    def feeds_back(self, world: World, unit: Unit) -> bool:
        return False

    def astray(self, table: Battle, unit: Unit, rolls: list[int]) -> Hex | None:
        return scatter(table, unit, rolls)


class FastBeam(DirectFire):
    """Either mount can be loaded in one turn, and then fires as a light beam."""

    def __init__(self, rules: Rules, name: str) -> None:
        # It is not a way to finish a two-turn load, so `armings` offers it.
        light = ArmedMode(name=FAST_LOAD.mode, chart=grid_chart(rules, "TRL"))
        super().__init__(replace(tr_beam(rules, name), armed_modes=(light,)), RULE, withheld=[light.name])
        self.fast_cost = energy(rules["siege.fast_beam_cost"])

    def armings(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        fast = Arming("fast", "Fast load, as a light beam", self.fast_cost, FAST_LOAD)
        return super().armings(world, mount, load) + [fast] * (not load.turns)

    def modes(self, load: Load) -> tuple[str, ...]:
        return ("standard",) if load.ready else ()


class HighElevator(Elevator):
    def top(self, kit: Kit) -> int:
        return int(kit.values["siege.elevator_levels"])


def install(kit: Kit) -> None:
    rules = kit.rules
    if rules["siege.panels"]:
        kit.add(OverloadedPanels())
    if rules["siege.displacement"]:
        kit.add(SureDisplacer(rules, "displacer"))
    if rules["siege.fast_beams"]:
        kit.add(FastBeam(rules, "TRH"), FastBeam(rules, "TRL"))
    if rules["siege.high_elevator"]:
        kit.add(HighElevator())
