"""How a force is rated without rolling dice."""

from collections.abc import Iterable
from typing import NamedTuple

from hexfleet.authoring import Rules
from hexfleet.rulesets.campaign.model.navies import UnitClass
from hexfleet.rulesets.campaign.ships import quick_combat

# A striker fires once, in a battle of about this many rounds.
ROUNDS = 5


class Rating(NamedTuple):
    """The rating of one ship. Ratings sort in the order in which a task force is picked."""

    merit: float
    guns: float
    # The hits that destroy it.
    hits: int
    command: int


def rate(unit: quick_combat.Combatant, rules: Rules) -> Rating:
    guns: float = quick_combat.firepower([unit], rules)
    if strikers := unit.flights.strikers:
        guns -= strikers * rules["quick.flights.strikers.anti_ship"] * (1 - 1 / ROUNDS)
    hits = unit.dv if unit.crippled else unit.dv + (unit.dv + 1) // 2
    return Rating(guns * unit.dv, guns, hits, unit.command_rating)


def rate_new(kind: UnitClass, rules: Rules) -> Rating:
    return rate(quick_combat.Combatant("", kind.figures, flights=kind.figures.basing), rules)


def might(ships: Iterable[Rating]) -> float:
    """The fire that a force gives before it is spent, so that the greater should win.

    It grows with the square of the ships until the task force is full, and then only with the reserve.
    """
    ships = sorted(ships, reverse=True)
    if not ships:
        return 0
    line = ships[: 1 + max(ship.command for ship in ships)]
    return sum(ship.guns for ship in line) * (sum(ship.hits for ship in ships) - sum(ship.hits for ship in line) / 2)
