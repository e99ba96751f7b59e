"""The table that the rules work on, and the small questions and throws that they all need."""

from hexfleet.authoring import Table, throw
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Ship, World

Battle = Table[Kit, World]


def works(kit: Kit, ship: Ship, system: str) -> bool:
    return system in kit.records[ship.id].design.systems and not ship.broken("system", system)


def percent_lost(kit: Kit, ship: Ship) -> int:
    return 100 * ship.damage // kit.records[ship.id].design.hull


def special_weapons(kit: Kit, ship: Ship) -> list[int]:
    """The ship's special weapons that can fire."""
    fitted = kit.design(ship.id).special
    if not fitted or ship.broken("special-weapons") or ship.broken("command-bridge"):
        return []
    return [n for n in range(len(fitted)) if not ship.broken("special", str(n))]


def total(table: Battle, dice: str | int) -> int:
    return throw(dice, table.roll)[0]


def percentiles(table: Battle, count: int, chance: int) -> tuple[int, list[int]]:
    """How many of `count` rolls come at or under `chance`, and the rolls."""
    rolls = [table.roll(100) for _ in range(count)]
    return sum(roll <= chance for roll in rolls), rolls
