"""Fleets as single numbers: rough odds that are quick enough to use for every what-if.

Only a few pieces fight at a time, so a fleet's power is the sum of its pieces' powers. A defending d8 has 1.
The constants were fitted to the exact odds of 600 battles, which they miss by 6 points on average.
"""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from hexfleet.rulesets.frontier.ships.combat import CombatRules, Die, mean_roll
from hexfleet.rulesets.frontier.ships.odds.rounds import round_chances
from hexfleet.rulesets.frontier.ships.pieces import Force, Piece

# Power grows as the mean roll to these exponents, in defence and in attack.
_STEEPNESS = (1.64, 1.9)
_D8 = 4.5
# The pieces that a one-shot unit meets in its single round.
_SHOT = 0.75
_MOST_STACKS, _MOST_RULES = 3000, 4


class Power(NamedTuple):
    total: float = 0.0
    # The sum of the squares, which says how much luck matters.
    spread: float = 0.0
    pieces: float = 0.0
    # One-shot attackers are kept apart, since what they do depends on what they meet.
    salvo: float = 0.0
    shots: float = 0.0

    def plus(self, other: "Power", share: float = 1.0) -> "Power":
        total, spread, pieces, salvo, shots = other
        return Power(
            self[0] + total * share,
            self[1] + spread * share,
            self[2] + pieces * share,
            self[3] + salvo * share,
            self[4] + shots * share,
        )

    def against(self, defender: float) -> float:
        """An attack's whole power, when each defending piece has about this much."""
        if not self.shots:
            return self.total
        return self.total + _SHOT * self.salvo * defender / (self.salvo / self.shots + defender)


NOTHING = Power()


def chance(attack: Power, defence: Power) -> float:
    """That the attack wins, if both sides fight to the end."""
    total, spread, pieces, _, shots = attack
    held, held_spread, defenders, _, _ = defence
    if held <= 0:
        return 1.0
    if shots:
        each = held / defenders
        total = attack.against(each)
        spread += (total - attack[0]) * each
    if total <= 0:
        return 0.0
    # Few pieces fill no line-up, and so fight below their power.
    ratio = total * (1 - 1 / (pieces + 0.3) if pieces > 1 else 0.23) / (held * (1 - 0.54 / max(defenders, 1)))
    return 0.5 + 0.5 * math.tanh(0.98 * math.log(ratio) / math.sqrt(spread / total**2 + held_spread / held**2))


class Column(NamedTuple):
    """The ships of a stack that move alike, with their Fighters."""

    move: int
    picket: bool
    attack: Power
    worth: float


class Stack:
    """One command's pieces in a system, summed up."""

    __slots__ = ("attack", "columns", "defence", "flags", "force", "picket", "strength", "worth", "yard")

    def __init__(self, powers: "Powers", force: Force, yellow: bool) -> None:
        pieces = powers.combat.pieces
        self.force = force
        self.flags = tuple(dict.fromkeys(pieces[key].flag for key in force))
        self.defence = powers.of(force, False, yellow)
        self.attack = attack = powers.of(force, True, yellow)
        self.strength = attack.against(1.5)
        self.worth = powers.worth_of(force)
        self.picket = any(pieces[key].picket for key in force)
        # The faction whose Fortress is here.
        self.yard = next((pieces[key].faction for key in force if pieces[key].unit == "fortress"), "")
        parts: dict[tuple[int, bool], Force] = {}
        for key, count in force.items():
            if pieces[key].attack:
                carriers = (pieces[each] for each in force if pieces[each].carries == key)
                mover = pieces[key] if pieces[key].move else next(carriers, pieces[key])
                parts.setdefault((mover.move, mover.picket), {})[key] = count
        bonus = powers.combat.bonus(force, yellow)
        self.columns = [
            Column(*pace, attack if len(parts) == 1 else powers.with_bonus(part, True, bonus), powers.worth_of(part))
            for pace, part in parts.items()
        ]


def _worth(piece: Piece) -> float:
    """A piece's worth in credits.

    A flagship cannot be replaced, a Fortress builds, and Fighters are worth more than they cost.
    """
    return {"flagship": 10, "fortress": piece.cost + 2, "fighter": 0.8}.get(piece.unit, piece.cost)


class Powers:
    def __init__(self, combat: CombatRules) -> None:
        self.combat = combat
        # How much better the attacker's dice do than the same dice in defence, under the rules in force.
        defence, attack = ((Die(8, 1, 0),) * places for places in combat.slots)
        won = round_chances(attack, defence, combat.pairs, combat.margin)
        share = sum(pairs * each for pairs, each in enumerate(won)) / (len(won) - 1)
        self._edge = 0.97 * share / (1 - share)
        self.worth = {key: _worth(piece) for key, piece in combat.pieces.items()}
        self._one_shot = {key for key, piece in combat.pieces.items() if piece.one_shot}
        self._known: dict[tuple[bool, int], dict[str, float]] = {}
        self._stacks: dict[tuple[object, ...], Stack] = {}

    def piece(self, key: str, attacking: bool, bonus: int = 0) -> float:
        known = self._known.setdefault((attacking, bonus), {})
        if key not in known:
            piece = self.combat.pieces[key]
            # A Destroyer meets a starred unit about half of the time.
            mean = mean_roll(piece, attacking) + bonus + max(0, piece.die_against_starred - piece.defence) / 4
            scale = (self._edge if piece.attack else 0) if attacking else 1
            known[key] = scale * (mean / _D8) ** _STEEPNESS[attacking]
        return known[key]

    def of(self, force: Mapping[str, float], attacking: bool, yellow: bool = False) -> Power:
        combat = self.combat
        bonus = combat.yellow_bonus if yellow else 0
        if not combat.leaders.isdisjoint(force):
            bonus += max([combat.pieces[key].flotilla_bonus for key in force])
        return self.with_bonus(force, attacking, bonus)

    def with_bonus(self, force: Mapping[str, float], attacking: bool, bonus: int) -> Power:
        combat, known = self.combat, self._known.get((attacking, bonus), {})
        total = spread = pieces = salvo = shots = 0.0
        for key, count in force.items():
            if each := known[key] if key in known else self.piece(key, attacking, bonus):
                pieces += count
                if attacking and key in self._one_shot:
                    salvo += each * count
                    shots += count
                else:
                    total += each * count
                    spread += each * each * count
        if not combat.helpers.isdisjoint(force):
            # Best of three about doubles a ship, and passes to the next when that one is lost.
            gifts = sum(combat.pieces[key].other_ships for key in force)
            helped = (key for key in force if combat.can_be_helped(key, attacking) and key not in self._one_shot)
            extra = sum(self.piece(key, attacking, bonus) * force[key] for key in helped) * min(1, 0.45 * gifts)
            spread *= (1 + extra / total) ** 2 if total else 1
            total += extra
        return Power(total, spread, pieces, salvo, shots)

    def for_sale(self, faction: str) -> list[Piece]:
        """The ships that a faction can build."""
        own = (piece for piece in self.combat.pieces.values() if piece.faction == piece.flag == faction)
        return [piece for piece in own if piece.buildable and piece.ship]

    def worth_of(self, force: Mapping[str, float]) -> float:
        worth = self.worth
        return sum([worth[key] * count for key, count in force.items()])

    def stack(self, force: Force, yellow: bool = False) -> Stack:
        """Cached, since most systems are the same from one turn to the next."""
        key = (yellow, *force.items())
        if (found := self._stacks.get(key)) is None:
            if len(self._stacks) > _MOST_STACKS:
                self._stacks.clear()
            found = self._stacks[key] = Stack(self, dict(force), yellow)
        return found


@lru_cache(maxsize=16)
def powers_of(combat: CombatRules) -> Powers:
    """Games under the same rules share one, and so share all that it has worked out."""
    rules = tuple(combat.pieces.values()), combat.slots, combat.pairs, combat.margin, combat.yellow_bonus
    if len(_shared) > _MOST_RULES:
        _shared.clear()
    return _shared.get(rules) or _shared.setdefault(rules, Powers(combat))


_shared: dict[object, Powers] = {}
