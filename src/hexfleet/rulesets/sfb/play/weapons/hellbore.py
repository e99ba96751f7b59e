"""Hellbores, and what an expanding sphere does to them."""

from hexfleet.authoring import Rules
from hexfleet.rulesets.sfb.model.kit import Battle, Gun
from hexfleet.rulesets.sfb.model.part_data import Aim
from hexfleet.rulesets.sfb.model.state import Hit, Load, Unit
from hexfleet.rulesets.sfb.play.weapons import printed
from hexfleet.rulesets.sfb.play.weapons.direct_fire import DirectFire, Way
from hexfleet.rulesets.sfb.play.weapons.esg import drain_fields
from hexfleet.rulesets.sfb.ships.design import WeaponSpec

ANY_ROLL = 999


class Hellbore(DirectFire):
    beyond = "what an expanding sphere does to it"

    def __init__(self, rules: Rules) -> None:
        super().__init__(printed.hellbore(rules), "hellbores")

    def hits_on(self, way: Way, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> int:
        return ANY_ROLL if aim.field else super().hits_on(way, spec, load, mode, aim)

    def land(self, table: Battle, unit: Unit, gun: Gun, load: Load, mode: str, aim: Aim, hit: Hit) -> None:
        if aim.field:
            hit.amount -= drain_fields(table, table.world.units[hit.target], hit.amount, aim.range)
        super().land(table, unit, gun, load, mode, aim, hit)
