"""The terms of victory."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from hexfleet.authoring import DraftShip, DraftSide, Rows, Stake, Terms, counted, in_points, join, ship_id
from hexfleet.rulesets.starblazers.model.setup import Force, Placed, Zone
from hexfleet.rulesets.starblazers.model.world import Ship, World

LOST = ("destroyed", "captured")


class ShipStake(Stake, frozen=True, kw_only=True):
    prize: int
    keep: int
    deliver: int


class Defeat(NamedTuple):
    """A side's loss whatever the score: the name of the ending, and its cause in words."""

    ending: str
    cause: str


class Verdict(NamedTuple):
    winners: list[str]
    ending: str
    scores: dict[str, int]
    cause: str


def _stakes(
    side: int, seat: str, ships: Sequence[Placed | DraftShip], worth: Mapping[str, int]
) -> dict[str, ShipStake]:
    return {
        ship_id(side, place): ShipStake(
            seat=seat,
            price=worth.get(ship.design, 0),
            worth=worth.get(ship.design, 0),
            **{key: getattr(ship, key) for key in ("name", "design", "vital", "damage", "prize", "keep", "deliver")},
        )
        for place, ship in enumerate(ships)
    }


class BlazerTerms(Terms[ShipStake]):
    """`worth` gives the points of each design."""

    def __init__(
        self,
        sides: Sequence[Force | DraftSide],
        zone: Zone | None,
        worth: Mapping[str, int],
        rules: Mapping[str, Any],
        charts: Mapping[str, Rows],
    ) -> None:
        stakes: dict[str, ShipStake] = {}
        for number, side in enumerate(sides):
            stakes |= _stakes(number, side.seat, side.ships, worth)
        head_starts = {side.seat: side.head_start for side in sides}
        super().__init__(head_starts, stakes, rules["battle.turns"], rules["battle.winning_points"])
        self.convoy = [each for each, stake in self.stakes.items() if stake.deliver]
        self.zone = zone
        self.fled_percent: int = rules["battle.fled_percent"]
        self.dash_speed: int = rules["dash.speed"]
        tests = [low for (low, _), row in charts["fleet_morale"].bands if row["stays"] < 100]
        # The percentages of loss at which a fleet tests its morale.
        self.morale_tests = tests if rules["battle.morale"] else []

    def for_fleeing(self, ship: str) -> int:
        return self.stakes[ship].worth * self.fled_percent // 100

    def worth_lost(self, ship: Ship) -> int:
        """How much of its worth the enemy has scored."""
        if ship.fate in LOST:
            return self.stakes[ship.id].worth
        return self.for_fleeing(ship.id) if ship.fate == "fled" or ship.fleeing else 0

    def conceded(self, ship: Ship) -> int:
        """All that the enemy has scored for it."""
        return self.worth_lost(ship) + self.stakes[ship.id].prize * (ship.fate in LOST)

    def percent_lost(self, world: World, seat: str) -> int:
        ships = [ship for ship in world.ships.values() if ship.seat == seat]
        return 100 * sum(map(self.worth_lost, ships)) // max(1, sum(self.stakes[ship.id].worth for ship in ships))

    def scores(self, world: World, final: bool = False) -> dict[str, int]:
        score = {seat: start + world.held[seat] for seat, start in self.head_starts.items()}
        for ship in world.ships.values():
            if ship.fate or ship.fleeing:
                score[self.enemy(ship.seat)] += self.conceded(ship)
            if final and ship.fate in ("", "delivered") and not ship.fleeing:
                score[ship.seat] += self.stakes[ship.id].keep
        return score

    def defeats(self, world: World) -> dict[str, Defeat]:
        """The sides that have lost by what has become of their ships."""
        standing = {ship.seat for ship in world.ships.values() if ship.fate in ("", "delivered")}
        beaten = {s: Defeat("no ships left", f"{s} has no ships left") for s in self.head_starts if s not in standing}
        for ship in world.ships.values():
            stake = self.stakes[ship.id]
            if stake.vital and ship.fate not in ("", "delivered"):
                beaten[ship.seat] = Defeat("objective", f"{ship.seat} has lost its vital ship {stake.name}")
        return beaten

    def verdict(self, world: World, turn: int, routed: Collection[str] = ()) -> Verdict | None:
        """The verdict at the end of a turn, or None if the battle goes on.

        `routed` fleets have just failed a morale test.
        """
        beaten = self.defeats(world) or {s: Defeat("fleet morale", f"the morale of {s} has broken") for s in routed}
        cause = join(defeat.cause for defeat in beaten.values()) or self._stopped(world, turn)
        if not cause:
            return None
        score = self.scores(world, final=True)
        if len(beaten) == 1:
            ((seat, defeat),) = beaten.items()
            return Verdict([self.enemy(seat)], defeat.ending, score, cause)
        return Verdict([seat for seat in score if score[seat] > score[self.enemy(seat)]], "points", score, cause)

    def _stopped(self, world: World, turn: int) -> str:
        """Why a battle that nobody has lost outright now goes to points, if it does."""
        if self.convoy and all(world.ships[each].fate for each in self.convoy):
            return "no ship is left to deliver"
        if self.convoy and (gone := [seat for seat in self.head_starts if not world.afloat(seat)]):
            return f"{gone[0]} has no more ships on the map"
        if self.goal and self.reaches_goal(max(self.scores(world).values())):
            return f"a side has reached {in_points(self.goal)}"
        return "that was the last turn" if turn >= self.turns else ""

    def encounter_in_words(self) -> Iterator[str]:
        yield from super().encounter_in_words()
        if self.morale_tests:
            yield "A fleet that fails a morale test withdraws at once. A ship that is fleeing counts for nothing."

    def rules_in_words(self) -> list[str]:
        return [*self._endings(), *self._scoring()]

    def _endings(self) -> Iterator[str]:
        turns = counted(self.turns, "turn")
        yield f"The battle lasts at most {turns}, and is judged at the end of each turn."
        excuse = " and has delivered none" if self.convoy else ""
        yield f"A side loses, whatever the score, if it has no ships left{excuse}."
        for seat, vital in self.vital_ships():
            how = "is destroyed, is captured or leaves the battle"
            yield f"{seat} loses, whatever the score, if {join(vital, 'or')} {how}."
        if self.morale_tests:
            marks = join((f"{mark}%" for mark in self.morale_tests), "or")
            yield (
                "If neither side has lost so, a fleet that fails a morale test loses, whatever the score. "
                f"It tests when it has lost {marks} of the worth of its ships."
            )
        if self.convoy:
            names = join(self.stakes[each].name for each in self.convoy)
            yield (
                f"The battle ends early once {names} {'have each' if self.convoy[1:] else 'has'} been delivered, "
                "been lost or left the battle, or once a side has no ships on the map."
            )
        if self.goal:
            lasting = ", not counting points for lasting" * any(stake.keep for stake in self.stakes.values())
            yield f"The battle ends early once a side has {in_points(self.goal)}{lasting}."
        yield "If neither side loses outright, or both do at once, the higher score wins. Equal scores are a draw."

    def _scoring(self) -> Iterator[str]:
        for seat, start in self.head_starts.items():
            if start:
                yield f"{seat} starts with {in_points(start)}."
        fled = f"{self.fled_percent}% of it, rounded down," if self.fled_percent else "nothing"
        yield (
            f"A side scores the worth of each enemy ship that is destroyed or captured, and {fled} for one that is "
            "fleeing or has left. Damage and lost craft score nothing."
        )
        for seat in self.head_starts:
            if listed := [f"{stake.name} {stake.worth}" for stake in self.ships_of(seat)]:
                yield f"The worth of the ships of {seat}: {', '.join(listed)}."
        if self.zone and self.zone.points:
            yield (
                f"Each turn, the side with more undamaged hull in {self.zone.name} scores {self.zone.points}. "
                f"Ships that are fleeing, in stealth or at speed {self.dash_speed} or more do not count."
            )
        for each, stake in self.stakes.items():
            if bonuses := self.bonuses(each):
                yield f"{stake.name} gives {', and '.join(bonuses)}."
        if self.convoy:
            place = self.zone.name if self.zone else "the zone"
            yield (
                f"A ship is delivered, and leaves play safely, when it ends a turn in {place} "
                "and is not fleeing or in stealth."
            )

    def bonuses(self, ship: str) -> list[str]:
        """What a ship gives besides its worth, each in words."""
        stake = self.stakes[ship]
        lasts = "is delivered, or lasts" if stake.deliver else "lasts"
        bonuses = (
            (stake.prize, "more to the enemy if it is destroyed or captured"),
            (stake.deliver, f"to {stake.seat} if it is delivered"),
            (stake.keep, f"to {stake.seat} if it {lasts} to the end and is not fleeing"),
        )
        return [f"{amount} {words}" for amount, words in bonuses if amount]
