"""The defence of a Capital: in each round, the line-up that gives the least chance of its fall.

The attacker is taken to fight on in the default way, and both sides to lose their pieces in the default order. The
chances are found backward from the end of the battle. Play and the odds both ask here, so they cannot differ.
"""

from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import count
from operator import mul

from hexfleet.rulesets.frontier.ships.combat import CombatRules
from hexfleet.rulesets.frontier.ships.odds.attrition import (
    Fleet,
    Stage,
    after_round,
    stages,
    stages_from,
    still_counted,
)
from hexfleet.rulesets.frontier.ships.odds.garrison import FALLEN, garrison_of
from hexfleet.rulesets.frontier.ships.odds.rounds import DicePool, round_chances
from hexfleet.rulesets.frontier.ships.pieces import Force

# For one fleet of the attacker's: the chance that the Capital falls, from each state of the garrison.
FallChances = Sequence[float]
# By the code of the attacker's fleet, plus the parity of the garrison's states that are filled in.
FallTable = dict[int, FallChances]
# For one line-up of the attacker's: its chance of winning each number of pairs, against each of `Garrison.rolls`.
Outcomes = list[tuple[float, ...]]
# An attacker's dice against a line-up without and with a starred unit, and whether its own has one.
Throw = tuple[tuple[DicePool, DicePool], bool]

# The rows are dropped past this many figures, which few battles reach.
_KEPT = 3_000_000
_ROW_OVERHEAD = 25
# Even, and more than a fleet can have of one kind.
_BASE = 256


class CapitalDefence:
    """A figure is the same to the last bit whichever of these holds it, so replays agree."""

    def __init__(self, rules: CombatRules, defence: Fleet) -> None:
        self.rules = rules
        self.garrison = garrison = garrison_of(rules, defence)
        smallest_first = sorted(range(1, len(garrison.moves)), key=garrison.sizes.__getitem__)
        self._states = [(state, garrison.moves[state]) for state in smallest_first]
        # While two pairs are compared, each round takes two pieces. So against one fleet only the states of odd
        # size can arise, or only those of even size. The Capital alone compares one pair, and is in neither list.
        self._by_parity = [
            [each for each in self._states if garrison.sizes[each[0]] > 1 and garrison.sizes[each[0]] % 2 == parity]
            for parity in (0, 1)
        ]
        self._alone = [each for each in self._states if garrison.sizes[each[0]] == 1]
        self._held = [1.0] + [0.0] * len(self._states)
        # By who holds the attacker's Yellow weapon.
        self._rows: dict[tuple[str, ...], FallTable] = {}
        self._digits: dict[str, int] = defaultdict(map(_BASE.__pow__, count(1)).__next__)
        self._outcomes: dict[Throw, Outcomes] = {}

    def chance(self, attack: Fleet, state: int) -> float:
        """That the Capital falls."""
        return self._rows_for(attack, [attack], self.garrison.sizes[state] % 2)[0][state]

    def line_up(self, attack: Fleet, state: int, theirs: Sequence[str], throw: Throw) -> list[str]:
        """The best answer to the line-up that the attacker has made, which need not be its default."""
        garrison, rules = self.garrison, self.rules
        pairs = min(rules.pairs, rules.slots[0], len(theirs), garrison.sizes[state])
        fleets = after_round(rules, attack, theirs, True)[: pairs + 1]
        rows = self._rows_for(attack, fleets, (garrison.sizes[state] - pairs) % 2)
        best = self._best(state, self._against(throw), rows)
        return list(garrison.line_ups(garrison.force(state))[best])

    def endings(self, attack: Fleet, state: int) -> Iterator[tuple[Stage, Force, float]]:
        """Each way for the battle to end: the attacker, what is left of the garrison, and the chance."""
        garrison, attacks = self.garrison, stages(self.rules, attack, True)
        rows = self._solve(attack, attacks, garrison.sizes[state] % 2)
        force_of, after_losses = cache(garrison.force), cache(garrison.after_losses)
        # Attacker's stage -> size of the garrison -> its state -> the chance of their meeting.
        mass: list[dict[int, dict[int, float]]] = [defaultdict(lambda: defaultdict(float)) for _ in attacks]
        mass[0][garrison.sizes[state]][state] = 1.0
        for attacker, meetings in zip(attacks, mass, strict=True):
            if attacker.dice is None:
                for chances in meetings.values():
                    yield from ((attacker, force_of(each), chance) for each, chance in chances.items())
                continue
            outcomes, after = self._against((attacker.dice, attacker.starred)), attacker.after
            later = [rows[stage.number] for stage in after]
            while meetings:
                for each, chance in meetings.pop(max(meetings)).items():
                    best = self._best(each, outcomes, later)
                    roll, *smaller = garrison.moves[each][best]
                    for won, share in enumerate(outcomes[roll]):
                        stage, left = after[len(outcomes[roll]) - 1 - won], (each, *smaller)[won]
                        if share and left == FALLEN:
                            yield stage, after_losses(each, best, won), chance * share
                        elif share:
                            mass[stage.number][garrison.sizes[left]][left] += chance * share

    def _best(self, state: int, outcomes: Outcomes, rows: Sequence[FallChances]) -> int:
        """The place of the best move. `rows` are for the attacker after no loss, after one and after two."""
        best, least = 0, 2.0
        for place, (roll, less_one, less_two) in enumerate(self.garrison.moves[state]):
            odds = outcomes[roll]
            if len(odds) == 3:
                falls = odds[0] * rows[2][state] + odds[1] * rows[1][less_one] + odds[2] * rows[0][less_two]
            else:
                falls = odds[0] * rows[1][state] + odds[1] * rows[0][less_one]
            # A gain that is only a rounding error does not bring the Capital out.
            if falls < least * (1 - 1e-14):
                best, least = place, falls
        return best

    def _against(self, throw: Throw) -> Outcomes:
        if throw not in self._outcomes:
            (own, own_starred), pairs, margin = throw, self.rules.pairs, self.rules.margin
            self._outcomes[throw] = [
                round_chances(own[starred], dice[own_starred], pairs, margin) for dice, starred in self.garrison.rolls
            ]
        return self._outcomes[throw]

    def _table(self, attack: Fleet) -> FallTable:
        if sum(map(len, list(self._rows.values()))) * (len(self._held) + _ROW_OVERHEAD) > _KEPT:
            self._rows = {}
        return self._rows.setdefault(attack.yellow, {})

    def _rows_for(self, attack: Fleet, fleets: list[Fleet], parity: int) -> list[FallChances]:
        """For some parts of `attack`, the whole of which would meet a garrison of this parity."""
        known, code_of = self._table(attack), self._coder(attack, parity)
        codes = [code_of(Stage(*attack.counts_of(self.rules, fleet, True))) for fleet in fleets]
        if not all(code in known for code in codes):
            fresh = stages_from(self.rules, attack, True, fleets, settled=lambda stage: code_of(stage) in known)
            self._solve(attack, fresh, parity, known)
        return [known[code] for code in codes]

    def _coder(self, attack: Fleet, parity: int) -> Callable[[Stage], int]:
        """A stage as one number: a digit for each kind of piece and of spent unit, and the parity that it meets."""
        digits, total = self._digits, parity + attack.size
        weights = [digits[key] for key, _ in attack.pieces]

        def code_of(stage: Stage) -> int:
            counts = stage.force.values()
            code: int = sum(map(mul, weights, counts)) + (total - sum(counts)) % 2
            for key, left in stage.unfired.items():
                spent = stage.force[key] - left
                code += digits[f"spent {key}"] * still_counted(self.rules, attack, spent) - digits[key] * spent
            return code

        return code_of

    def _solve(
        self, attack: Fleet, attacks: list[Stage], parity: int, known: FallTable | None = None
    ) -> list[FallChances]:
        """A row for each of the stages, when the whole of `attack` would meet a garrison of this parity."""
        known, code_of = self._table(attack) if known is None else known, self._coder(attack, parity)
        rows: list[FallChances] = [self._held] * len(attacks)
        for attacker in reversed(attacks):
            if (code := code_of(attacker)) not in known:
                known[code] = array("d", self._fill(attacker, code % 2, rows)) if attacker.dice else self._held
            rows[attacker.number] = known[code]
        return rows

    def _fill(self, attacker: Stage, parity: int, rows: list[FallChances]) -> list[float]:
        assert attacker.dice is not None
        outcomes, row = self._against((attacker.dice, attacker.starred)), self._held.copy()
        # Unless it spends a one-shot unit, an attacker that loses nothing is in this very row.
        unhurt = row if attacker.after[0] is attacker else rows[attacker.after[0].number]
        one_down, two_down = (rows[number] for number in attacker.losses())
        one_pair = min(self.rules.pairs, self.rules.slots[0], len(attacker.dice[0])) == 1
        for state, moves in self._states if one_pair else self._alone:
            least, repelled = 1.0, one_down[state]
            for roll, less_one, _ in moves:
                none, one = outcomes[roll]
                if (falls := none * repelled + one * unhurt[less_one]) < least:
                    least = falls
            row[state] = least
        for state, moves in () if one_pair else self._by_parity[parity]:
            least, repelled = 1.0, two_down[state]
            for roll, less_one, less_two in moves:
                none, one, both = outcomes[roll]
                if (falls := none * repelled + one * one_down[less_one] + both * unhurt[less_two]) < least:
                    least = falls
            row[state] = least
        return row


_recent: deque[CapitalDefence] = deque(maxlen=2)


def capital_defence(rules: CombatRules, defence: Fleet) -> tuple[CapitalDefence, int]:
    """A Capital's defence, and the garrison's state in it. Later rounds reuse the one that was made for the first."""
    for each in list(_recent):
        if each.rules is rules and (state := each.garrison.find(defence)):
            return each, state
    _recent.append(made := CapitalDefence(rules, defence))
    return made, 1
