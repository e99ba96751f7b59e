"""Phasers."""

from hexfleet.authoring import Rules
from hexfleet.rulesets.sfb.play.weapons import printed
from hexfleet.rulesets.sfb.play.weapons.direct_fire import DirectFire

PHASERS = ("phaser-1", "phaser-2", "phaser-3", "phaser-4", "phaser-G")
LOW_POWER = "as phaser-3"


class Phaser(DirectFire):
    def __init__(self, rules: Rules, name: str) -> None:
        super().__init__(printed.phaser(rules, name), "phasers")
