"""The terms of victory."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import attrgetter
from typing import NamedTuple, Protocol, TypeVar

from hexfleet.authoring import Rules, Stake, Terms, counted, in_points, join

K = TypeVar("K")


class ShipStake(Stake, frozen=True, kw_only=True):
    """What one ship is worth in a battle. Its price is its combat rating."""

    hull: int
    starting_hull: int
    can_escape: bool
    courier: bool


class Condition(Protocol):
    """The parts of a ship in battle that the terms of victory look at."""

    @property
    def hull(self) -> int: ...
    @property
    def fate(self) -> str: ...


class Verdict(NamedTuple):
    # Empty for a draw.
    winner: str
    # Whether hull damage broke a tie on points.
    on_damage: bool = False


class StarmadaTerms(Terms[ShipStake]):
    """`flights` gives what wiping out each kind of flight in the battle is worth, by the name of its craft."""

    def __init__(
        self, head_starts: dict[str, int], stakes: dict[str, ShipStake], flights: dict[str, int], rules: Rules
    ) -> None:
        super().__init__(head_starts, stakes, rules["battle.turns"], rules["battle.winning_points"])
        self.escape_share: float = rules["battle.escape_share"]
        self.flights = flights

    def award(self, ship: str, fate: str) -> tuple[str, int]:
        """Who scores for a ship that leaves the battle, and how much."""
        stake = self.stakes[ship]
        if fate != "escaped":
            return self.enemy(stake.seat), stake.worth
        # 29% of 100 must be 29, although binary fractions make it a hair less.
        points = math.floor(round(stake.worth * self.escape_share, 9))
        return stake.seat if stake.courier else self.enemy(stake.seat), points

    def vital_lost(self, ships: Mapping[str, Condition]) -> list[str]:
        return [key for key, ship in ships.items() if ship.fate not in ("", "escaped") and self.stakes[key].vital]

    def gone(self, ships: Mapping[str, Condition]) -> list[str]:
        """The seats that have no starship in play."""
        holding = {self.stakes[key].seat for key, ship in ships.items() if not ship.fate}
        return [seat for seat in self.head_starts if seat not in holding]

    def sudden_ending(self, ships: Mapping[str, Condition]) -> str:
        """Why the battle is over at once, if it is."""
        if not any(map(attrgetter("fate"), ships.values())):
            return ""
        if self.vital_lost(ships):
            return "objective"
        if not (gone := self.gone(ships)):
            return ""
        fled = any(ship.fate == "escaped" and self.stakes[key].seat in gone for key, ship in ships.items())
        return "withdrawal" if fled else "annihilation"

    def ending_after(self, turn: int, points: Mapping[str, int]) -> str:
        """Why the battle is over now that a turn is, if it is."""
        if turn >= self.turns:
            return "time"
        return "points" if turn and self.reaches_goal(max(points.values())) else ""

    def verdict(self, ships: Mapping[str, Condition], points: Mapping[str, int]) -> Verdict:
        """Who wins if the battle ends as it stands."""
        if self.encounter:
            return Verdict(self.holder({key: s.hull / self.stakes[key].hull for key, s in ships.items() if not s.fate}))
        if len(beheaded := {self.stakes[key].seat for key in self.vital_lost(ships)}) == 1:
            return Verdict(self.enemy(beheaded.pop()))
        dealt = dict.fromkeys(self.head_starts, 0.0)
        for key, ship in ships.items():
            stake = self.stakes[key]
            dealt[self.enemy(stake.seat)] += stake.worth * (stake.starting_hull - ship.hull) / stake.hull
        (behind, _), (ahead, leader) = sorted(((points[seat], round(dealt[seat], 6)), seat) for seat in dealt)
        return Verdict("") if ahead == behind else Verdict(leader, ahead[0] == behind[0])

    def rules_in_words(self) -> Iterator[str]:
        yield (
            f"The battle ends after {counted(self.turns, 'turn')}, or as soon as a side has no starship "
            "on the map. The side with more points then wins, even if its ships are gone."
        )
        if self.goal:
            yield f"It also ends with the turn in which a side reaches {in_points(self.goal)}."
        yield from self._vital_sentences()
        for seat, points in self.head_starts.items():
            if points:
                yield f"There is a head start of {in_points(points)} for {seat}."
        yield from self._ship_sentences()
        if worth := [f"{points} for {name}" for name, points in self.flights.items() if points]:
            others = " Other flights give nothing." * (len(worth) < len(self.flights))
            yield f"A flight that is wiped out gives the enemy points: {join(worth)}.{others}"
        yield (
            "On equal points the side that did more hull damage wins, counting each enemy ship's worth by the share "
            "of its hull that is gone. If that is equal too, it is a draw."
        )

    def _vital_sentences(self) -> Iterator[str]:
        vital = dict(self.vital_ships())
        for seat, names in vital.items():
            yield (
                f"If {join(names, 'or')} is destroyed or loses all its crew, the battle ends at once in defeat for "
                f"{seat}, whatever the points."
            )
        if len(vital) > 1:
            yield "If both sides lose such a ship together, the points decide."

    def _ship_sentences(self) -> Iterator[str]:
        yield "A ship that is destroyed or loses all its crew gives its worth to the enemy."
        for seat in self.head_starts:
            own = [key for key, stake in self.stakes.items() if stake.seat == seat]
            if by_worth := self._names(own, lambda key: self.stakes[key].worth):
                worths = (f"{n}{' each' * (len(names) > 1)} for {join(names)}" for n, names in by_worth.items())
                yield f"The worth of the ships of {seat} is {'; '.join(worths)}."
        leavers = [key for key, stake in self.stakes.items() if stake.can_escape]
        couriers = [key for key in leavers if self.stakes[key].courier]
        for (seat, points), names in self._names(couriers, lambda key: self.award(key, "escaped")).items():
            subject = f"{names[0]} is a courier, and" if len(names) == 1 else f"{join(names)} are couriers, and each"
            yield f"{subject} earns {in_points(points)} for {seat} if it escapes into hyperspace."
        if len(couriers) < len(leavers):
            share = f"{100 * self.escape_share:.10g}% of its worth, rounded down" if self.escape_share else "nothing"
            yield f"{'Any other' if couriers else 'A'} ship that escapes into hyperspace gives the enemy {share}."

    def _names(self, ships: Iterable[str], key: Callable[[str], K]) -> dict[K, list[str]]:
        groups: dict[K, list[str]] = {}
        for ship in ships:
            groups.setdefault(key(ship), []).append(self.stakes[ship].name)
        return groups

    def notes_on(self, ship: str) -> list[str]:
        """What rides on one ship, for its record sheet."""
        if self.encounter:
            return []
        stake, (scorer, points) = self.stakes[ship], self.award(ship, "escaped")
        notes = [f"Its loss gives {in_points(stake.worth)} to {self.enemy(stake.seat)}."]
        if stake.vital:
            notes = [f"Vital: its loss is defeat for {stake.seat}."]
        if stake.can_escape:
            notes.append(f"{'Courier: its' if stake.courier else 'Its'} escape gives {in_points(points)} to {scorer}.")
        return notes
