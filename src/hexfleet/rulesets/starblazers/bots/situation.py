"""What the captain's officers share: the battle as the seat sees it, and what each ship is worth."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from hexfleet.authoring import Hex, hexes
from hexfleet.rulesets.starblazers.bots import terms
from hexfleet.rulesets.starblazers.bots.firepower import CRITICAL
from hexfleet.rulesets.starblazers.bots.weights import CAPTAIN, WEIGHTS, Habits, Weights
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Ship, Squadron, World
from hexfleet.rulesets.starblazers.play.view import BattleView

U = TypeVar("U", Ship, Squadron)

# The boxes of a usual volley, over which the worth of a box is averaged.
VOLLEY = 25
# What an enemy that is singled out counts for.
SINGLED_OUT = 3


class Situation:
    """`world` must hold none of the enemy's secrets. `focus` is an enemy to single out."""

    def __init__(
        self,
        kit: Kit,
        world: World,
        turn: int,
        seat: str,
        weights: Weights = WEIGHTS,
        habits: Habits = CAPTAIN,
        focus: str = "",
    ) -> None:
        self.kit, self.world, self.turn, self.seat = kit, world, turn, seat
        self.weights, self.habits, self.focus = weights, habits, focus
        self.enemy = kit.terms.enemy(seat)
        self.own = world.afloat(seat)
        self.foes = world.afloat(self.enemy)
        self.seen = [ship for ship in self.foes if not ship.hidden]
        self._worths: dict[str, float] = {}
        # The present turn counts as one of them.
        self.turns_left = max(1, kit.terms.turns - turn + 1)
        # The fastest that a ship can go and still fire at one that moves.
        self.fighting_speed = min(30, kit.charts["ship_fire"].bands[1][0][1])
        # The speeds up to that one at which a ship takes the same fire.
        lows = [low for (low, _), _ in kit.charts["raking"].bands if low <= self.fighting_speed]
        self.racing = range(max([1, *lows]), self.fighting_speed + 1)

    @classmethod
    def of(
        cls, kit: Kit, view: BattleView, weights: Weights = WEIGHTS, habits: Habits = CAPTAIN, focus: str = ""
    ) -> "Situation":
        assert view.seat
        return cls(kit, view.world, view.turn, view.seat, weights, habits, focus)

    @cached_property
    def outlook(self) -> terms.Outlook:
        return terms.outlook(self.kit, self.world, self.turn, self.seat)

    def nearest(self, at: Hex, units: Iterable[U]) -> U | None:
        return min(units, key=lambda unit: hexes.distance(at, self.world.where(unit.id)), default=None)

    def gap(self, at: Hex) -> int:
        """The distance to the nearest enemy ship in sight."""
        return min((hexes.distance(at, ship.at) for ship in self.seen), default=99)

    def left(self, ship: Ship) -> int:
        return self.kit.design(ship.id).hull - ship.damage

    def prize(self, ship: Ship) -> int:
        placed = self.kit.records[ship.id].placed
        return placed.prize + terms.VITAL * placed.vital

    @cached_property
    def _values(self) -> dict[str, float]:
        kit, world = self.kit, self.world
        clinchers, morale = terms.clinchers(kit, world), terms.morale_stakes(kit, world)
        values = {}
        for ship in (*self.own, *self.foes):
            points = kit.records[ship.id].points * (0.5 if ship.fleeing else 1) + terms.bounty(kit, self.turn, ship)
            points += terms.VITAL * (ship.id in clinchers) + self.weights.morale * morale.get(ship.id, 0)
            values[ship.id] = points * (SINGLED_OUT if ship.id == self.focus else 1)
        return values

    def value(self, ship: Ship) -> float:
        """The points that hang on it."""
        return self._values[ship.id]

    def loss(self, ship: Ship, boxes: float) -> float:
        """The points that so much more damage to it is worth. Only a ship that is sunk or flees scores, so the last
        boxes count most, and more so as time runs out."""
        design, weights = self.kit.design(ship.id), self.weights
        before, after = ship.damage / design.hull, min(1.0, (ship.damage + boxes) / design.hull)
        power = 1 + weights.focus + weights.finish / self.turns_left
        lost: float = after**power - before**power
        if before < self._breaks and design.kind == "ship" and not ship.fleeing:
            broken = min(1.0, after / self._breaks) ** power - (before / self._breaks) ** power
            lost += weights.flight * (broken - lost)
        return self._values[ship.id] * (lost + weights.kill * ((before < 1 <= after) - lost))

    @cached_property
    def _breaks(self) -> float:
        """The share of its hull that a ship has lost when it is likely to flee, or 0 if none ever does."""
        tests = [low for (low, _), row in self.kit.charts["ship_morale"].bands if row["stays"] < 100]
        return min(1.0, tests[0] / 100 + 0.05) if tests and self.kit.rules["battle.morale"] else 0.0

    def worth(self, ship: Ship) -> float:
        """The points that a box of damage to it is worth."""
        if ship.id not in self._worths:
            boxes = min(VOLLEY, self.left(ship))
            self._worths[ship.id] = self.loss(ship, boxes) / max(1, boxes)
        return self._worths[ship.id]

    def critical(self, ship: Ship) -> float:
        """What a critical hit on it is worth, in boxes of damage."""
        return CRITICAL * (self.left(ship) + 10)

    def quarry(self, at: Hex, among: list[Ship]) -> Ship | None:
        """Weighs what a ship is worth against how far off it is. One that flees is seldom caught."""

        def appeal(ship: Ship) -> float:
            return self.worth(ship) / (8 + hexes.distance(at, ship.at)) / (1 + 3 * ship.fleeing)

        return max(among, key=appeal, default=None)
