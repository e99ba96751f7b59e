"""Fusion beams."""

from hexfleet.authoring import Rules
from hexfleet.rulesets.sfb.model.kit import Battle, Gun
from hexfleet.rulesets.sfb.model.state import Hit, Unit
from hexfleet.rulesets.sfb.play.weapons import printed
from hexfleet.rulesets.sfb.play.weapons.direct_fire import DirectFire
from hexfleet.rulesets.sfb.ships.weapon_definition import Mode


class Fusion(DirectFire):
    def __init__(self, rules: Rules) -> None:
        super().__init__(printed.fusion(rules), "fusion")

    def burn_out(self, table: Battle, unit: Unit, gun: Gun, mode: Mode) -> None:
        """The log has its own words for a suicide overload, and records hold them."""
        unit.mounts[gun.index].lost = table.world.clock
        table.world.hits.append(Hit(unit.id, mode.internals, "its own fusion beam", spread="inside"))
