"""The terms of victory: one object that scores and ends a battle, and states its terms in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Protocol

from msgspec import Struct

from hexfleet.authoring import Stake, Terms, counted, in_points, join
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.setup import Placement, Setup, Side
from hexfleet.rulesets.sfb.model.state import WRECKED, Role, Unit, World
from hexfleet.rulesets.sfb.ships.design import Design

# Among the marks of a ship that has disengaged: the turn in which it did.
LEFT = Key("left-in-turn")
DIFFERENCE = "the difference in BPV"
FATES = {
    "damaged": "is damaged inside",
    "disengaged": "has disengaged",
    "crippled": "is crippled",
    "destroyed": "is destroyed",
}

# A seat, what it scores for, and how much.
Award = tuple[str, str, int]


class StakeNote(Struct, omit_defaults=True):
    """What the scenario stakes on a ship, other than its BPV."""

    words: str
    vital: bool = False


def share(worth: int, percent: int) -> int:
    """A percentage of a ship's worth, to the nearest point, with a half rounding up (S2.24)."""
    return (worth * percent + 50) // 100


def harm(unit: Unit) -> list[str]:
    """Which of "crippled" and "damaged" it has become in this battle."""
    crippled = unit.crippled and not unit.marks.get("crippled-at-start")
    return ["crippled"] * crippled + ["damaged"] * (unit.damage > unit.marks.get("hits-at-start", 0))


def figure(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")


def standings(scores: dict[str, float]) -> str:
    return ", ".join(f"{seat} {figure(score)}" for seat, score in scores.items())


class _Resolved(Protocol):
    design: Design
    role: Role


class _Kit(Protocol):
    """What the terms read of the kit that holds them."""

    values: dict[str, Any]
    setup: Setup
    seats: tuple[str, ...]
    designs: dict[str, Design]
    worth: dict[str, int]
    vital: frozenset[str]

    def of(self, unit: Unit) -> _Resolved: ...


class Victory(Terms[Stake]):
    """A variant swaps `Kit.victory` for a subclass. Stating the terms needs only the set-up, legal or not."""

    def __init__(self, kit: _Kit) -> None:
        self.kit = kit
        self.values = kit.values
        sides, turns, goal = kit.setup.sides, kit.values["game.turn_limit"], kit.values["game.winning_points"]
        stakes = {ship.name: self._stake(side.seat, ship) for side in sides for ship in side.ships}
        super().__init__({side.seat: side.head_start for side in sides}, stakes, turns, goal)
        self.encounter = bool(kit.setup.encounter)

    def _stake(self, seat: str, ship: Placement) -> Stake:
        bpv = (design := self.kit.setup.designs[ship.design]).bpv
        worth, damage = self.worth(ship.name, design), ship.damage or {}
        return Stake(
            name=ship.name, seat=seat, design=ship.design, price=bpv, worth=worth, vital=ship.vital, damage=damage
        )

    def worth(self, name: str, design: Design) -> int:
        return self.kit.worth.get(name, design.bpv)

    def placed(self) -> Iterator[tuple[Side, Placement, Design]]:
        for side in self.kit.setup.sides:
            for ship in side.ships:
                yield side, ship, self.kit.designs[ship.design]

    def _carried(self, design: Design) -> list[tuple[Design, int]]:
        """Its craft that have a BPV of their own, and how many of each."""
        known = self.kit.designs
        return [(known[name], count) for name, count in design.craft.items() if name in known and known[name].bpv]

    @cached_property
    def forces(self) -> dict[str, int]:
        """The BPV that each side brings, fighters included."""
        return {seat: sum(bpv for _, bpv in self.prices(seat)) for seat in self.kit.seats}

    def prices(self, seat: str) -> Iterator[tuple[str, int]]:
        """The design and the BPV of each ship and fighter that a side brings."""
        for side, _, design in self.placed():
            for each, count in [(design, 1), *self._carried(design)] if side.seat == seat else ():
                yield from [(each.name, each.bpv)] * count

    @cached_property
    def differences(self) -> dict[str, int]:
        """What each side scores for being cheaper than the dearest (S2.20)."""
        if not self.values["victory.bpv_difference"]:
            return {}
        most = max(self.forces.values(), default=0)
        return {seat: most - total for seat, total in self.forces.items() if total < most}

    def _left_early(self, world: World, seat: str) -> bool:
        last = self.values["victory.difference_turns"]
        return any(unit.owner == seat and unit.marks.get(LEFT, last + 1) <= last for unit in world.gone)

    def forfeit(self, world: World, seat: str) -> int:
        """The points of its own that a side would lose if a ship of it left now."""
        early = world.turn <= self.values["victory.difference_turns"] and not self._left_early(world, seat)
        return self.differences.get(seat, 0) * early

    def opening(self, seat: str, lasting: bool = False) -> int:
        """What a side has before a shot is fired, or only so much of that as no enemy can take away."""
        return self.head_starts[seat] + self.differences.get(seat, 0)

    def spoils(self, seat: str) -> int:
        """What it would score by destroying every enemy ship and fighter."""
        total, percent = 0, self.values["victory.destroyed"]
        for side, ship, design in self.placed():
            if side.seat != seat:
                total += share(self.worth(ship.name, design), percent)
                total += sum(share(craft.bpv, percent) * count for craft, count in self._carried(design))
        return total

    def out_of_reach(self, side: Side) -> str:
        """A sentence that says so, if the other side's lead is more than this side can shoot away."""
        others = [other for other in self.kit.setup.sides if other is not side]
        # With more sides, the rivals score for one another's losses too.
        if len(others) != 1 or not (side.ships and others[0].ships) or any(ship.vital for ship in others[0].ships):
            return ""
        best, lead = self.opening(side.seat) + self.spoils(side.seat), self.opening(others[0].seat, lasting=True)
        if best > lead:
            return ""
        return (
            f"{side.seat} would not win even by destroying every enemy ship unharmed: "
            f"it would have {in_points(best)}, and {others[0].seat} {lead}."
        )

    def _lost_aboard(self, unit: Unit) -> Iterator[tuple[str, int]]:
        """The craft of each class that were destroyed in its bay, or with it (S2.21)."""
        lost = Counter({key.removeprefix(WRECKED): n for key, n in unit.marks.items() if key.startswith(WRECKED)})
        lost.update(unit.craft if unit.fate == "destroyed" else ())
        for name, count in lost.items():
            if each := share(self.kit.designs[name].bpv, self.values["victory.destroyed"]):
                yield f"{count} × {name} destroyed aboard {unit.id}", each * count

    def awards(self, world: World) -> Iterator[Award]:
        kit, values = self.kit, self.values
        for side in kit.setup.sides:
            if side.head_start:
                yield side.seat, "its head start", side.head_start
        for seat, points in self.differences.items():
            if not self._left_early(world, seat):
                yield seat, DIFFERENCE, points
        for unit in (*world.units.values(), *world.gone):
            if not (unit.damage or unit.crippled or unit.fate or unit.seat != unit.owner):
                continue
            worth = self.worth(unit.id, kit.of(unit).design)
            befell = [unit.fate, *harm(unit)]
            worst = max(befell, key=lambda fate: values.get(f"victory.{fate}", 0))
            for seat in kit.seats:
                fate = "captured" if seat == unit.seat and unit.fate != "destroyed" else worst
                if seat != unit.owner and (amount := share(worth, values.get(f"victory.{fate}", 0))):
                    yield seat, f"{unit.id} {fate}", amount
            for what, amount in self._lost_aboard(unit):
                yield from ((seat, what, amount) for seat in kit.seats if seat != unit.owner)

    def scores(self, world: World) -> dict[str, float]:
        totals = dict.fromkeys(self.kit.seats, 0)
        for seat, _, amount in self.awards(world):
            totals[seat] += amount
        return {seat: float(total) for seat, total in totals.items()}

    def _lost_vitals(self, world: World) -> list[Unit]:
        vital = (unit for unit in (*world.units.values(), *world.gone) if unit.id in self.kit.vital)
        return [unit for unit in vital if unit.fate == "destroyed" or unit.seat != unit.owner]

    def ending(self, world: World) -> tuple[str, str] | None:
        """The ending and its reason, if the battle is over at once."""
        kit = self.kit
        if kit.vital and (lost := self._lost_vitals(world)):
            return "objective", f"the loss of {join(f'{unit.id} (vital to {unit.owner})' for unit in lost)}"
        holding = {unit.seat for unit in world.units.values() if kit.of(unit).role == "ship"}
        if len(holding) > 1:
            return None
        prizes = any(unit.seat != unit.owner for unit in world.units.values())
        last = [unit.fate for unit in world.gone if kit.of(unit).role == "ship"][-1:]
        ending = "capture" if prizes else "destruction" if last == ["destroyed"] else "disengagement"
        return ending, f"{'only one side' if holding else 'no side'} left on the map"

    def turn_ending(self, world: World) -> tuple[str, str] | None:
        """The same, if it is over with the turn."""
        if self.goal and self.reaches_goal(max(self.scores(world).values())):
            return "points", f"the winning score of {self.goal} reached"
        return ("turn-limit", "the turn limit reached") if world.turn >= self.turns else None

    def winners(self, world: World, conceded: Sequence[str] = ()) -> list[str]:
        """The winners if the battle ended now, and none for a draw. A side that has conceded cannot win."""
        if self.encounter:
            # A prize is out of the fight, whoever has it.
            ships = [unit for unit in world.units.values() if unit.id in self.stakes and unit.seat == unit.owner]
            holder = self.holder({unit.id: self._sound(unit) for unit in ships if unit.seat not in conceded})
            return [holder] if holder else []
        scores = {seat: score for seat, score in self.scores(world).items() if seat not in conceded}
        beaten = {unit.owner for unit in self._lost_vitals(world)}
        standing = {seat: score for seat, score in scores.items() if seat not in beaten} or scores
        best = [seat for seat, score in standing.items() if score == max(standing.values())]
        return best if len(best) < len(scores) or len(best) == 1 else []

    def _sound(self, unit: Unit) -> float:
        """The share of its boxes and weapons that is left."""
        left = sum(unit.boxes.values()) + sum(mount.lost is None for mount in unit.mounts)
        return left / max(1, left + unit.damage)

    def consequence(self, before: World, after: World, conceded: Sequence[str] = ()) -> str:
        """What a change of position does to the scores and to the battle, for a warning."""
        was, now = self.scores(before), self.scores(after)
        changes = {seat: f" ({now[seat] - was[seat]:+g})" * (now[seat] != was[seat]) for seat in now}
        listed = ", ".join(f"{seat} {figure(now[seat])}{changes[seat]}" for seat in now)
        parts = [f"The score is then {listed}."] * (was != now and not self.encounter)
        if self.ending(after):
            winners = self.winners(after, conceded)
            parts.append(f"That ends the battle, as {f'a win for {join(winners)}' if winners else 'a draw'}.")
        elif self.reaches_goal(max(now.values())) and not self.reaches_goal(max(was.values())):
            parts.append(f"That reaches the winning score of {self.goal}, so the battle ends with this turn.")
        return " ".join(parts)

    def stake_notes(self) -> dict[str, StakeNote]:
        """What is at stake on each ship, for the board."""
        found = {}
        for _, ship, design in self.placed():
            if words := list(self._stake_words(ship, design)):
                found[ship.name] = StakeNote(" ".join(words), ship.vital)
        return found

    def _stake_words(self, ship: Placement, design: Design) -> Iterator[str]:
        if ship.vital:
            yield "Vital: its side cannot win if it is destroyed or captured."
        if (worth := self.worth(ship.name, design)) != design.bpv:
            yield f"Worth {in_points(worth)}, and not its BPV."

    def rules_in_words(self) -> list[str]:
        hopeless = filter(None, map(self.out_of_reach, self.kit.setup.sides))
        return [*self._outcome(), *self._scoring(), *self._openings(), *hopeless]

    def _outcome(self) -> Iterator[str]:
        turns = counted(self.turns, "turn")
        yield f"The battle ends when at most one side has ships on the map, or after {turns}."
        if goal := self.goal:
            yield f"It also ends with any turn after which a side has {in_points(goal)} or more."
        many = "Sides that tie for the most share the win, and it is a draw if all do."
        tie = many if len(self.kit.seats) > 2 else "A tie is a draw."
        yield f"The most points win, even for a side that has no ships left. {tie}"
        for seat, vital in self.vital_ships():
            yield (
                f"Vital to {seat}: {join(vital)}. If {'one' if vital[1:] else 'it'} is destroyed or captured, "
                "the battle ends at once, and that side cannot win unless every side has lost a vital ship."
            )

    def _scoring(self) -> Iterator[str]:
        shares = [f"{self.values[f'victory.{fate}']}% if it {words}" for fate, words in FATES.items()]
        whoever = ", whoever did the harm" * (len(self.kit.seats) > 2)
        yield (
            f"A side scores a share of each enemy ship's worth{whoever}, by the highest that applies: {join(shares)}. "
            f"For a prize that is not destroyed, its captor scores {self.values['victory.captured']}% instead. "
            "Each share is rounded to the nearest point, and a half is rounded up."
        )
        for seat in self.head_starts:
            if worths := [f"{stake.name} {stake.worth}" for stake in self.ships_of(seat)]:
                yield f"Worth, for {seat}: {', '.join(worths)}."
        if craft := {craft.name: craft.bpv for *_, design in self.placed() for craft, _ in self._carried(design)}:
            listed = ", ".join(f"{name} {bpv}" for name, bpv in craft.items())
            yield f"Craft that are launched and not landed again count as ships do, each at its BPV: {listed}."
            yield "One that is lost in its ship's bay, or with its ship, counts as destroyed."

    def _openings(self) -> Iterator[str]:
        last = self.values["victory.difference_turns"]
        unless = f", unless a ship of that side disengages by the end of turn {last}" * bool(last)
        for side in self.kit.setup.sides:
            if start := side.head_start:
                yield f"A head start of {in_points(start)} goes to {side.seat}."
            if points := self.differences.get(side.seat):
                own = self.forces[side.seat]
                yield (
                    f"The difference in BPV, {own} against {own + points}, gives {side.seat} "
                    f"{in_points(points)}{unless}."
                )
