"""Tractor-repulsor beams."""

from hexfleet.authoring import Rules
from hexfleet.rulesets.sfb.play.weapons.printed import grid_chart
from hexfleet.rulesets.sfb.ships.weapon_definition import Power, Rate, WeaponDefinition

RULE = "tr-beams"


def tr_beam(rules: Rules, name: str) -> WeaponDefinition:
    return WeaponDefinition(
        name=name,
        power=Power(energy=(rules[f"{name}.arming"],) * 2, holding="rolling"),
        rate=Rate(gap=rules["fire.gap"]),
        chart=grid_chart(rules, name),
        repair=rules[f"{name}.repair"],
    )
