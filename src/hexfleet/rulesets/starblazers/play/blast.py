"""Whom a special weapon's hit reaches, and for how much. Play, the odds and the warnings all ask here."""

from hexfleet.authoring import hexes
from hexfleet.rulesets.starblazers.model.battle import Battle
from hexfleet.rulesets.starblazers.model.world import Order, Ship, Shot, Squadron, share
from hexfleet.rulesets.starblazers.play.aiming import dug_in_percent, through_wave

# These fleets' weapons aim at one ship of the target hex.
AIMED_FLEETS = ("gamilon", "cometine")


class Blast:
    def __init__(self, table: Battle, order: Order, shot: Shot) -> None:
        self.kit, self.shot = table.kit, shot
        self.at = table.world.where(shot.target)
        # How many spread hexes a hit has.
        self.spread = int(order.do.partition(":")[2])
        self._through = through_wave(table, shot.target, table.world.apart(shot.unit, shot.target))

    def reaches(self, unit: Ship | Squadron) -> bool:
        """Whether a hit can catch it, in the target hex or in a spread hex. Armour is another matter."""
        if isinstance(unit, Ship) and (unit.id == self.shot.unit or unit.mode == "subspace"):
            return False
        if unit.at != self.at:
            return bool(self.spread and unit.at and hexes.distance(unit.at, self.at) == 1)
        if isinstance(unit, Squadron) or unit.id == self.shot.target:
            return True
        return self.shot.cause.fleet not in AIMED_FLEETS or self.kit.design(unit.id).kind == "satellite"

    def damage(self, rolled: int, spreads: int = 0, ship: Ship | None = None) -> int:
        """The damage in the target hex, or in one that so many spreads fall in.

        With no `ship`, it is to craft and mines.
        """
        percent = dug_in_percent(self.kit, ship.id) if ship else 100
        full = share(rolled, percent * self._through // 100)
        return spreads * (full * int(self.kit.rules["special.spread_percent"]) // 100) if spreads else full
