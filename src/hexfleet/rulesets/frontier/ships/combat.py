"""The rules of one round of combat, and the default way to fight it. Play and the odds both use these."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from hexfleet.authoring import Rules
from hexfleet.rulesets.frontier.ships.pieces import Piece, make_pieces


class Die(NamedTuple):
    sides: int
    # How many are rolled, of which the best is kept.
    rolls: int
    bonus: int


def mean_roll(piece: Piece, attacking: bool) -> float:
    """The mean of the piece's own printed die, without help from the flotilla or against a starred enemy."""
    sides, rolls = (piece.attack, piece.attack_best_of) if attacking else (piece.defence, piece.defence_best_of)
    return _mean_of_best(sides, rolls)


@cache
def _mean_of_best(sides: int, rolls: int) -> float:
    # Rounded, so that equal means tie whatever order they were summed in.
    return round(sum(1 - (below / sides) ** rolls for below in range(sides)), 9)


def _worth(piece: Piece) -> tuple[int, float]:
    return {"fort": -1, "flagship": 1, "capital": 2}.get(piece.unit, 0), piece.cost


def _deploy_rank(piece: Piece, attacking: bool) -> tuple[object, ...]:
    return -mean_roll(piece, attacking), _worth(piece), piece.name, piece.key


def _loss_rank(piece: Piece, attacking: bool) -> tuple[object, ...]:
    return _worth(piece), mean_roll(piece, attacking), piece.name, piece.key


class CombatRules:
    def __init__(self, rules: Rules) -> None:
        self.pieces = make_pieces(rules, loans=rules["options.psi_weapons"])
        # Tables here are indexed by `attacking`: the defender's entry comes first.
        self.slots: tuple[int, int] = (rules["combat.defenders"], rules["combat.attackers"])
        self.pairs: int = rules["combat.pairs"]
        # By how much an attacker's result must exceed the defender's.
        self.margin = int(rules["combat.defender_wins_ties"])
        self.casualties_anywhere = rules["options.casualties"] == "anywhere"
        self.fighters_garrison: bool = rules["options.fighters_garrison"]
        self.yellow_bonus: int = rules["psi.yellow.bonus"]
        self._starred = {key for key, piece in self.pieces.items() if piece.starred}
        # The pieces that help the rest of their side.
        self.leaders = {key for key, piece in self.pieces.items() if piece.flotilla_bonus or piece.other_ships}
        self.escorted = {key for key, piece in self.pieces.items() if piece.escorted and piece.berths}
        self.helpers = {key for key, piece in self.pieces.items() if piece.other_ships}
        self.capitals = {key for key, piece in self.pieces.items() if piece.unit == "capital"}
        self._deploy_ranks = [self._ranks(_deploy_rank, attacking) for attacking in (False, True)]
        self._loss_ranks = [self._ranks(_loss_rank, attacking) for attacking in (False, True)]

    def _ranks(self, rank: Callable[[Piece, bool], tuple[object, ...]], attacking: bool) -> dict[str, int]:
        order = sorted(self.pieces.values(), key=lambda piece: rank(piece, attacking))
        return {piece.key: place for place, piece in enumerate(order)}

    def in_deploy_order(self, keys: Collection[str], attacking: bool) -> list[str]:
        """Highest mean roll first; then the cheaper, then by name."""
        return sorted(keys, key=self._deploy_ranks[attacking].__getitem__)

    def in_guard_order(self, keys: Collection[str]) -> list[str]:
        """Sort a Capital's garrison: the flagships that help the rest are held back, and the Capital comes last."""
        return sorted(self.in_deploy_order(keys, False), key=lambda key: (key in self.capitals, key in self.leaders))

    def in_loss_order(self, keys: Collection[str], attacking: bool) -> list[str]:
        """Cheapest first; then the lower mean roll, then by name. Flagships go after ships, and the Capital last."""
        return sorted(keys, key=self._loss_ranks[attacking].__getitem__)

    def escorts(self, line_up: Sequence[str]) -> dict[str, int]:
        """The Fighters that may deploy without taking a place: those of an escorted flagship in the line-up."""
        free: dict[str, int] = {}
        for key in line_up:
            piece = self.pieces[key]
            if piece.escorted and piece.berths:
                free[piece.carries] = free.get(piece.carries, 0) + piece.berths
        return free

    def default_line_up(self, available: Mapping[str, int], attacking: bool) -> list[str]:
        """As many pieces as may deploy, best first. A Capital's garrison has a defence of its own."""
        order = self.in_deploy_order(available, attacking) if len(available) > 1 else available
        return self.line_up_from(order, available, attacking)

    def line_up_from(self, order: Iterable[str], available: Mapping[str, int], attacking: bool) -> list[str]:
        line_up: list[str] = []
        places = self.slots[attacking]
        if self.escorted.isdisjoint(available):
            for key in order:
                if count := available[key]:
                    if count >= places:
                        return line_up + [key] * places
                    line_up += [key] * count
                    places -= count
            return line_up
        for key in order:
            if places and (count := available[key]):
                taken = min(places, count - self.escorts(line_up).get(key, 0) if line_up else count)
                if taken > 0:
                    line_up += [key] * taken
                    places -= taken
        for key, berths in self.escorts(line_up).items():
            line_up += [key] * min(berths, available.get(key, 0) - line_up.count(key))
        return line_up

    def best_of_three(self, force: Mapping[str, int]) -> list[int]:
        """One entry for each ship that the force's flagships can help: the number of dice that it would roll."""
        gifts: list[int] = []
        if self.helpers.isdisjoint(force):
            return gifts
        for key, count in force.items():
            piece = self.pieces[key]
            if piece.other_ships:
                gifts += [piece.defence_best_of] * (piece.other_ships * count)
        return sorted(gifts, reverse=True)

    def can_be_helped(self, key: str, attacking: bool) -> bool:
        piece = self.pieces[key]
        return piece.ship and (piece.attack_best_of if attacking else piece.defence_best_of) == 1

    def default_helped(self, line_up: Sequence[str], force: Mapping[str, int], attacking: bool) -> list[str]:
        """The best ships of the line-up get the flagships' best of three."""
        gifts = len(self.best_of_three(force))
        if not gifts:
            return []
        return self.in_deploy_order([key for key in line_up if self.can_be_helped(key, attacking)], attacking)[:gifts]

    def bonus(self, force: Mapping[str, int], yellow: bool) -> int:
        """The bonus on every die of the side. Two flagships do not stack, and Yellow adds on top."""
        if self.leaders.isdisjoint(force):
            return self.yellow_bonus * yellow
        return max(self.pieces[key].flotilla_bonus for key in force) + self.yellow_bonus * yellow

    def starred(self, line_up: Sequence[str]) -> bool:
        return not self._starred.isdisjoint(line_up)

    def dice(
        self,
        line_up: Sequence[str],
        helped: Sequence[str],
        force: Mapping[str, int],
        *,
        attacking: bool,
        yellow: bool,
        against_starred: bool,
    ) -> list[Die]:
        """The die of each piece of a line-up, in its order."""
        bonus = self.bonus(force, yellow)
        gifts = list(zip(helped, self.best_of_three(force), strict=False)) if helped else []
        dice = []
        for key in line_up:
            piece = self.pieces[key]
            sides, rolls = (piece.attack, piece.attack_best_of) if attacking else (piece.defence, piece.defence_best_of)
            if against_starred and piece.die_against_starred:
                sides = piece.die_against_starred
            for gift in gifts:
                if gift[0] == key:
                    rolls = gift[1]
                    gifts.remove(gift)
                    break
            dice.append(Die(sides, rolls, bonus))
        return dice

    def dice_either_way(
        self, line_up: Sequence[str], helped: Sequence[str], force: Mapping[str, int], *, attacking: bool, yellow: bool
    ) -> tuple[tuple[Die, ...], tuple[Die, ...]]:
        """Sorted, as the odds take them: against a line-up without a starred unit, and against one with."""
        plain, starred = (
            tuple(sorted(self.dice(line_up, helped, force, attacking=attacking, yellow=yellow, against_starred=each)))
            for each in (False, True)
        )
        return plain, starred

    @cached_property
    def plain_dice(self) -> dict[tuple[bool, bool], dict[str, Die]]:
        """(Attacking, against a starred piece) -> each piece's die, on a side with no flagship or Yellow weapon."""
        keys, table = list(self.pieces), {}
        for attacking, starred in product((False, True), repeat=2):
            dice = self.dice(keys, (), {}, attacking=attacking, yellow=False, against_starred=starred)
            table[attacking, starred] = dict(zip(keys, dice, strict=True))
        return table

    def attacker_wins(self, attack: Iterable[int], defence: Iterable[int]) -> list[bool]:
        """Whether the attacker wins each pair of results that is compared, highest first."""
        return self.compare(sorted(attack, reverse=True), sorted(defence, reverse=True))

    def compare(self, attack: Sequence[int], defence: Sequence[int]) -> list[bool]:
        """The same, for results that are already highest first."""
        wins: list[bool] = []
        while (pair := len(wins)) < self.pairs and pair < len(attack) and pair < len(defence):
            wins.append(attack[pair] - defence[pair] >= self.margin)
        return wins

    def default_losses(self, candidates: Mapping[str, int], count: int, attacking: bool) -> list[str]:
        order = self.in_loss_order(candidates, attacking)
        return [key for key in order for _ in range(min(count, candidates[key]))][:count]
