"""What the terms of victory have in common in every game of ships."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import Generic, TypeVar

from msgspec import Struct

from hexfleet.support.text import counted


class Stake(Struct, frozen=True, kw_only=True):
    """One of the scenario's ships, and what hangs on it. A game adds its own fields."""

    name: str
    seat: str
    design: str
    # What its design costs, and what it is worth in victory points. A scenario may set them apart.
    price: int
    worth: int
    # Its side loses the battle with it.
    vital: bool
    # What it starts with.
    damage: Mapping[str, int]


StakeT = TypeVar("StakeT", bound=Stake, covariant=True)


class Terms(ABC, Generic[StakeT]):
    """One object scores a battle, ends it, tells the bots what is at stake, and says all that in words."""

    # Whether the battle is an encounter, which `holder` decides in place of the points.
    encounter = False

    def __init__(self, head_starts: dict[str, int], stakes: Mapping[str, StakeT], turns: int, goal: int) -> None:
        # The points that each seat starts with.
        self.head_starts = head_starts
        self.seats = tuple(head_starts)
        # By ship id, in the scenario's order.
        self.stakes = stakes
        self.turns = turns
        # The score that ends the battle, or 0.
        self.goal = goal

    @abstractmethod
    def rules_in_words(self) -> Iterable[str]:
        """How the battle ends and is scored. A seat's name may be singular or plural."""

    def sentences(self) -> list[str]:
        if self.encounter:
            return list(self.encounter_in_words())
        damaged = any(stake.damage for stake in self.stakes.values())
        unscored = ["The damage that a ship starts with scores nothing, and does not lower its worth."] * damaged
        return [*self.rules_in_words(), *unscored]

    def encounter_in_words(self) -> Iterator[str]:
        yield "This is an encounter, and points decide nothing. The last side with a ship on the map holds the field."
        yield (
            f"If both still have ships after {counted(self.turns, 'turn')}, the weaker side withdraws. "
            "Each ship then counts for its price, less the share of it that is damaged. Equal sides draw."
        )

    def holder(self, afloat: Mapping[str, float]) -> str:
        """Who holds the field, if either side does. `afloat` gives the undamaged share of each ship on the map."""
        left = dict.fromkeys(self.head_starts, 0.0)
        for ship, sound in afloat.items():
            left[self.stakes[ship].seat] += max(1, self.stakes[ship].price) * sound
        best = [seat for seat, total in left.items() if math.isclose(total, max(left.values()))]
        return best[0] if len(best) == 1 else ""

    def enemy(self, seat: str) -> str:
        """The other seat, in a battle of two sides."""
        return self.seats[-1] if seat == self.seats[0] else self.seats[0]

    def reaches_goal(self, score: float) -> bool:
        return 0 < self.goal <= score

    def ships_of(self, seat: str) -> list[StakeT]:
        return [stake for stake in self.stakes.values() if stake.seat == seat]

    def vital_ships(self) -> Iterator[tuple[str, list[str]]]:
        """Each seat that has any, with their names."""
        for seat in self.head_starts:
            if names := [stake.name for stake in self.ships_of(seat) if stake.vital]:
                yield seat, names


def ship_id(side: int, place: int) -> str:
    """`A1` for the first ship of the first side."""
    return f"{chr(ord('A') + side)}{place + 1}"


def in_points(count: int) -> str:
    return counted(count, "point")
