"""Victory in the Siege: a base that holds out scores for its own side."""

from hexfleet.rulesets.sfb.andromedan.module import AndromedanBase
from hexfleet.rulesets.sfb.kit import Kit
from hexfleet.rulesets.sfb.referee import Referee
from hexfleet.rulesets.sfb.state import World


class SiegeReferee(Referee):
    def scores(self, kit: Kit, world: World) -> dict[str, float]:
        scores = super().scores(kit, world)
        for unit in world.units.values():
            blueprint = kit.of(unit)
            if isinstance(blueprint.kind, AndromedanBase) and unit.seat == unit.owner and not unit.crippled:
                scores[unit.seat] += blueprint.design.bpv * kit.values["siege.base_holds_percent"] / 100
        return scores
