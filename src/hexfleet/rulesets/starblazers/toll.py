"""Each seat's losses in a battle, for the lab."""

from collections.abc import Iterator

from hexfleet.rulesets.starblazers.battle.kit import Kit
from hexfleet.rulesets.starblazers.battle.world import World


def losses(kit: Kit, world: World) -> Iterator[tuple[str, str, int]]:
    """Ships by class, and single craft. A squadron that is aboard a ship when it gets away counts for nothing."""
    for ship in world.ships.values():
        if ship.fate in ("destroyed", "captured"):
            yield ship.seat, kit.design(ship.id).name, 1
    for squadron in world.squadrons.values():
        unit = kit.units[squadron.id]
        if squadron.at or world.ships[unit.home].fate not in ("fled", "delivered"):
            yield squadron.seat, unit.type, kit.rules["flight.squadron"] - squadron.size
