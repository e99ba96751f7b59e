"""The units of an encounter: what each is worth in a fight, which of them fight, and which can leave."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct

from hexfleet.authoring import CampaignFigures, Flights, Rules

Kind = Literal["interception", "defensive", "pursuit"]
NO_FLIGHTS = Flights()


def halved(factor: int, times: int = 1) -> int:
    """Rounding up each time."""
    return -(-factor >> times)


class Combatant(Struct, frozen=True, dict=True):
    id: str
    figures: CampaignFigures
    crippled: bool = False
    in_supply: bool = True
    # It takes no place in a task force, and has no crippled step.
    civilian: bool = False
    flights: Flights = NO_FLIGHTS

    def factor(self, printed: int) -> int:
        """One of its figures as it stands: halved if it is crippled, and again if it is out of supply."""
        return halved(printed, self.crippled + (not self.in_supply))

    @cached_property
    def dv(self) -> int:
        return max(1, self.factor(self.figures.dv))

    @cached_property
    def anti_ship(self) -> int:
        return self.factor(self.figures.anti_ship)

    @cached_property
    def anti_fighter(self) -> int:
        return self.factor(self.figures.anti_fighter)

    @cached_property
    def command_rating(self) -> int:
        return halved(self.figures.command_rating, self.crippled)


def present(units: Iterable[Combatant], kind: Kind = "interception", *, attacking: bool = False) -> list[Combatant]:
    """The units that take part in the battle. Bases only defend, and cripples do not pursue."""
    bases, cripples = kind == "defensive" and not attacking, kind != "pursuit" or not attacking
    return [unit for unit in units if (bases or not unit.figures.is_base) and (cripples or not unit.crippled)]


def task_force(
    units: Iterable[Combatant], kind: Kind = "interception", *, attacking: bool = False, flagship: str = ""
) -> list[Combatant]:
    """The units that fight at one time, with the flagship first. Any others that are `present` are the reserve.

    The highest Command Rating leads, unless `flagship` names a unit that is still there.
    """
    units = present(units, kind, attacking=attacking)
    civilians, ships = [unit for unit in units if unit.civilian], [unit for unit in units if not unit.civilian]
    if not ships:
        return civilians
    leader = max(ships, key=lambda unit: (unit.id == flagship, unit.command_rating, unit.dv))
    places, others = leader.command_rating, [unit for unit in ships if unit is not leader]
    if kind == "pursuit" and attacking:
        places = halved(places)
    if len(others) > places:
        # The pursued must field their cripples. Anyone else fields the strongest.
        caught = kind == "pursuit" and not attacking
        others.sort(key=lambda unit: (unit.crippled != caught, -(unit.anti_ship + sum(unit.flights)) * unit.dv))
        free = [unit for unit in others if unit.figures.is_base][:1]
        others = free + [unit for unit in others if unit not in free][:places]
    return [leader, *others, *civilians]


def able_to_leave(units: Sequence[Combatant]) -> list[Combatant]:
    """Bases stay, and so does a ship with no hyperdrive for which no Tender has room."""
    mobile = [unit for unit in units if not unit.figures.is_base]
    jumping = [unit for unit in mobile if unit.figures.jumps]
    riders = sorted((unit for unit in mobile if not unit.figures.jumps), key=lambda unit: -unit.figures.cost)
    return jumping + riders[: sum(unit.figures.tender for unit in jumping)]


def firepower(units: Iterable[Combatant], rules: Rules) -> int:
    """Their AS, with that of their flights."""
    total = 0
    for unit in units:
        total += unit.anti_ship
        if unit.flights != NO_FLIGHTS:
            kinds = zip(Flights._fields, unit.flights, strict=True)
            total += sum(count * rules[f"quick.flights.{kind}.anti_ship"] for kind, count in kinds)
    return total


def strength(units: Sequence[Combatant], rules: Rules) -> int:
    """Firepower times the DV of the warships. It rolls no dice, and twice the ships have four times as much."""
    return firepower(units, rules) * sum(unit.dv for unit in units if not unit.civilian or unit.figures.anti_ship)
