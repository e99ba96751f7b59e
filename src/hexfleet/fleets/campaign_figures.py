"""A design as a campaign sees it, whichever game it fights in."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct

FlightKind = Literal["fighters", "heavy_fighters", "strikers"]


class CampaignFigures(Struct, frozen=True, kw_only=True, omit_defaults=True):
    cost: int
    # The bracket a/b: `upkeep` each turn for every `upkeep_ships` of the class, or part of that many.
    upkeep: int = 0
    upkeep_ships: int = 1
    dv: int
    anti_ship: int = 0
    anti_fighter: int = 0
    command_rating: int = 0
    command_cost: int = 1
    # Whether it can travel between stars by itself.
    jumps: bool = True
    is_base: bool = False
    # The flights of each kind that it can base.
    fighters: int = 0
    heavy_fighters: int = 0
    strikers: int = 0
    # -1 for Short-Range, and 1 for Long-Range.
    range_class: int = 0
    # The highest level that it needs.
    tech: int = 0
    scout: int = 0
    jammer: int = 0
    tender: int = 0
    supply: int = 0
    passengers: int = 0
    # In flights.
    shuttles: int = 0
    mass_driver: int = 0
    planetkiller: int = 0
    fast: bool = False
    blockade_runner: bool = False
    q_ship: bool = False
    biological: bool = False
    direct_assault: bool = False

    @property
    def basing(self) -> "Flights":
        return Flights(self.fighters, self.heavy_fighters, self.strikers)


class Flights(NamedTuple):
    fighters: int = 0
    heavy_fighters: int = 0
    strikers: int = 0


class FlightBox(NamedTuple):
    """A box of a record sheet that holds flights."""

    name: str
    kind: FlightKind
    # How many it has, and how many of those make a flight.
    boxes: int
    size: int = 1
    # The box of the bays that hold them, if a flight needs a bay of its own.
    bay: str = ""

    def room(self, damage: Mapping[str, int]) -> int:
        return math.ceil(self.boxes / self.size) - damage.get(self.bay, 0)

    def flights(self, damage: Mapping[str, int]) -> int:
        """Part of a flight counts as one."""
        return min(self.room(damage), math.ceil((self.boxes - damage.get(self.name, 0)) / self.size))


def flights_aboard(boxes: Sequence[FlightBox], damage: Mapping[str, int]) -> Flights:
    return Flights(*(sum(box.flights(damage) for box in boxes if box.kind == kind) for kind in Flights._fields))


def flight_room(boxes: Sequence[FlightBox], damage: Mapping[str, int]) -> Flights:
    """The flights that its working bays can hold."""
    return Flights(*(sum(box.room(damage) for box in boxes if box.kind == kind) for kind in Flights._fields))


def with_flights(boxes: Sequence[FlightBox], damage: Mapping[str, int], flights: Flights) -> dict[str, int]:
    """The damage of a ship that has just these flights aboard. A kind whose count is right already is left as it is."""
    changed, aboard = dict(damage), flights_aboard(boxes, damage)
    for kind, wanted, held in zip(Flights._fields, flights, aboard, strict=True):
        if wanted == held:
            continue
        unplaced = wanted
        for box in (box for box in boxes if box.kind == kind):
            changed[box.name] = max(0, box.boxes - min(unplaced, box.room(damage)) * box.size)
            unplaced -= box.flights(changed)
    return {name: lost for name, lost in changed.items() if lost}


def estimated_figures(
    values: Mapping[str, Any], *, points: float, sturdiness: float, firepower: float, flak: float, **traits: Any
) -> CampaignFigures:
    """Estimate campaign figures for a game with no conversion of its own.

    The measures are in the game's own units, and `values` scales them.
    """

    def scaled(measure: float, key: str) -> int:
        return max(int(measure > 0), math.floor(measure / values[f"scale.{key}"] + 0.5))

    cost, dv = max(1, scaled(points, "points_per_cost")), max(1, scaled(sturdiness, "sturdiness_per_dv"))
    _, upkeep, ships = max(row for row in values["scale.upkeep"] if row[0] <= cost)
    command = int(values["scale.command_rating"] * math.sqrt(dv))
    return CampaignFigures(
        cost=cost,
        upkeep=upkeep,
        upkeep_ships=ships,
        dv=dv,
        anti_ship=scaled(firepower, "firepower_per_as"),
        anti_fighter=scaled(flak, "flak_per_af"),
        command_rating=command,
        command_cost=max(1, command // 2),
        **traits,
    )
