"""The line-ups that a Capital's garrison weighs, and every state to which they can bring it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, inf, prod

from hexfleet.rulesets.frontier.ships.combat import CombatRules
from hexfleet.rulesets.frontier.ships.odds.attrition import (
    MAX_PIECES,
    Fleet,
    Search,
    TooManyStagesError,
    rolling,
    stages,
)
from hexfleet.rulesets.frontier.ships.odds.rounds import DicePool
from hexfleet.rulesets.frontier.ships.pieces import Force, add, remove, tally

LineUp = tuple[str, ...]
# The number of a line-up's dice in `Garrison.rolls`, and the states after one loss and after two.
LineUpEffect = tuple[int, int, int]

# The most line-ups that a search may weigh, over all the states of both sides: about a quarter of a second.
BUDGET = 3_000_000
# Listing a state's line-ups takes as long as weighing them against this many of the attacker's stages. A search that
# is tried and given up wastes its listing, so that counts for more.
_LISTING, _TRIAL_LISTING = 30, 200
# So few line-ups are quick against any fleet of ordinary size, whose stages then need no counting.
_FEW_MOVES, _ORDINARY_FLEET = 1000, 45
# With this few pieces left, any search weighs every line-up.
_LAST_FEW = 4
# The least die for which a ship with best of three is screened.
_WORTH_A_SCREEN = 12
# The state in which the Capital has fallen.
FALLEN = 0


def most_stages(defence: Fleet) -> int:
    """How many stages an attacker may have for a game to work the battle out. It takes a second or two."""
    return min(20_000, 1_000_000 // max(1, defence.size))


@lru_cache(maxsize=64)
def choose_search(rules: CombatRules, attack: Fleet, defence: Fleet) -> Search:
    """The widest that is quick enough. It is kept for the whole battle, so that its odds are those of the play."""
    if max(attack.size, defence.size) > MAX_PIECES:
        return "none"
    moves = _all_moves(rules, defence)
    if attack.size <= _ORDINARY_FLEET and moves <= _FEW_MOVES:
        return "all"
    try:
        attacks = len(stages(rules, attack, True, most_stages(defence)))
    except TooManyStagesError:
        return "none"
    if moves * (attacks + _LISTING) <= BUDGET:
        return "all"
    # A search is given longer where the next is much worse: the last resort, and a narrow one against one-shot units.
    volley = 5 * sum(count for key, count in attack.pieces if rules.pieces[key].one_shot) >= attack.size
    trials: tuple[tuple[Search, int], ...] = ("wide", BUDGET * (3 if volley else 1)), ("narrow", 3 * BUDGET)
    for search, budget in trials:
        with suppress(TooManyStagesError):
            _listed[:] = [Garrison(rules, defence._replace(search=search), budget // (attacks + _TRIAL_LISTING))]
            return search
    return "none"


def _all_moves(rules: CombatRules, defence: Fleet) -> int:
    """About how many line-ups there are, over all the states to which the garrison can come."""
    kinds: Force = {}
    for key, count in defence.pieces:
        if key not in rules.capitals:
            add(kinds, {key if defence.yellow else _kind(rules, key): count})
    if rules.casualties_anywhere:
        states, present = defence.size, len(kinds)
    else:
        states, present = prod(n + 1 for n in kinds.values()), round(sum(n / (n + 1) for n in kinds.values()))
    return states * comb(present + rules.slots[0], present)


def _kind(rules: CombatRules, key: str) -> str:
    """Allies' pieces of one unit fight alike. A flagship does not, nor the Fighters that may escort one."""
    piece = rules.pieces[key]
    return key if piece.unit in ("flagship", "fighter") else piece.unit


def _every_line_up(rules: CombatRules, force: Force, yellow: bool) -> Iterator[LineUp]:
    """`force` is in the guard order. With Yellow it matters whose ships are lost, since they may hold it."""
    places = min(rules.slots[0], sum(force.values()))
    kinds: dict[str, list[str]] = {}
    for key, count in force.items():
        kinds.setdefault(key if yellow else _kind(rules, key), []).extend([key] * count)
    for chosen in combinations_with_replacement(kinds.values(), places):
        line_up, last, taken = [], None, 0
        for pieces in chosen:
            taken = taken + 1 if pieces is last else 0
            if taken == len(pieces):
                break
            line_up.append(pieces[taken])
            last = pieces
        else:
            yield tuple(line_up)


def _likely_line_ups(rules: CombatRules, force: Force, wide: bool) -> Iterator[LineUp]:
    """The kinds of line-up that the full search is found to choose most. `force` is in the guard order."""
    pieces, places = rules.pieces, rules.slots[0]
    every = [key for key, count in force.items() for _ in range(min(count, places + 1))]
    capital = every[-1]
    plain = [key for key in every[:-1] if key not in rules.leaders]
    helpers = [key for key in force if key in rules.helpers]

    def led_by(*first: str) -> LineUp:
        rest = every.copy()
        for key in first:
            rest.remove(key)
        return (*first, *rest)[:places]

    first = led_by()
    if escorted := [key for key in force if key in rules.escorted and pieces[key].carries in force]:
        first = led_by(escorted[0])
    elif helpers and (ship := next((key for key in plain if pieces[key].ship), "")):
        # A strong ship that rolls best of three stands beside a cheaper piece, which takes its losses.
        screens = [key for key in plain if pieces[key].cost < pieces[ship].cost]
        if screens and pieces[ship].defence >= _WORTH_A_SCREEN:
            first = led_by(ship, screens[-1])
    yield first
    yield led_by(capital, first[0])
    if helpers and plain and pieces[helpers[0]].defence > pieces[plain[0]].defence:
        yield led_by(helpers[0])
    if wide and len(plain) > places:
        yield led_by()
        # The weakest draw the fire of one-shot units, or screen the strongest.
        yield tuple(plain[-places:])
        yield led_by(plain[0], plain[-1])


def _with_escorts(rules: CombatRules, force: Force, line_ups: Iterable[LineUp]) -> Iterator[LineUp]:
    for line_up in line_ups:
        for fighter, berths in rules.escorts(line_up).items():
            for count in range(min(berths, force.get(fighter, 0) - line_up.count(fighter)), 0, -1):
                yield line_up + (fighter,) * count
        yield line_up


class Garrison:
    """A state's line-ups depend on that state alone, so any garrison that passes through it finds the same ones."""

    def __init__(self, rules: CombatRules, fleet: Fleet, most_moves: float = inf) -> None:
        self.rules, self.fleet = rules, fleet
        start = dict(fleet.pieces)
        self._keys = rules.in_guard_order(start)
        self._holders = {key for key in start if rules.pieces[key].ship and rules.pieces[key].faction in fleet.yellow}
        # A state's code has a digit for each kind of piece. The Capital's is the highest.
        self._digits, worth = {}, 1
        for key in self._keys:
            self._digits[key] = worth
            worth *= start[key] + 1
        # Each distinct way to roll: the dice against a line-up without and with a starred unit, and whether it has one.
        self.rolls: dict[tuple[tuple[DicePool, DicePool], bool], int] = {}
        self._known: dict[object, dict[LineUp, tuple[int, int, int]]] = {}
        self._numbers = {-1: FALLEN}
        self._codes = [-1]
        self._number(self._code(start))
        # By the state's number.
        self.moves: list[list[LineUpEffect]] = [[]]
        self.sizes = [0]
        while (state := len(self.moves)) < len(self._codes):
            force = self.force(state)
            self.moves.append(self._moves(state, force, self.line_ups(force)))
            self.sizes.append(sum(force.values()))
            if (most_moves := most_moves - len(self.moves[state])) < 0:
                raise TooManyStagesError

    def _code(self, force: Force) -> int:
        return sum(self._digits[key] * count for key, count in force.items())

    def _number(self, code: int) -> int:
        if code < self._digits[self._keys[-1]]:
            return FALLEN
        if code not in self._numbers:
            self._numbers[code] = len(self._codes)
            self._codes.append(code)
        return self._numbers[code]

    def force(self, state: int) -> Force:
        """The pieces of a state, in the guard order."""
        code, force = self._codes[state], []
        for key in reversed(self._keys):
            count, code = divmod(code, self._digits[key])
            if count:
                force.append((key, count))
        return dict(reversed(force))

    def after_losses(self, state: int, move: int, count: int) -> Force:
        force = self.force(state)
        remove(force, tally(self._victims(force, self.line_ups(force)[move])[:count]))
        return force

    def find(self, fleet: Fleet) -> int | None:
        """The state in which the garrison is this fleet, if there is one."""
        start, force = dict(self.fleet.pieces), dict(fleet.pieces)
        if fleet.search != self.fleet.search or any(count > start.get(key, 0) for key, count in force.items()):
            return None
        pieces = self.rules.pieces
        if any((key in self._holders) != (pieces[key].ship and pieces[key].faction in fleet.yellow) for key in force):
            return None
        return self._numbers.get(self._code(force))

    def line_ups(self, force: Force) -> list[LineUp]:
        """The line-ups, in the order of the state's moves. The first holds the Capital back, if it can."""
        rules, search = self.rules, self.fleet.search
        if search == "all" or sum(force.values()) <= _LAST_FEW:
            found = _every_line_up(rules, force, not self._holders.isdisjoint(force))
        else:
            found = _likely_line_ups(rules, force, search == "wide")
        if not rules.escorted.isdisjoint(force):
            found = _with_escorts(rules, force, found)
        return [*dict.fromkeys(found)]

    def _victims(self, force: Force, line_up: Sequence[str]) -> list[str]:
        """The first loss and the second."""
        exposed = force if self.rules.casualties_anywhere else {key: line_up.count(key) for key in line_up}
        return self.rules.default_losses(exposed, min(2, len(line_up)), False)

    def _moves(self, state: int, force: Force, line_ups: list[LineUp]) -> list[LineUpEffect]:
        rules, code, number = self.rules, self._codes[state], self._number
        leaders = tuple([item for item in force.items() if item[0] in rules.leaders])
        yellow = not self._holders.isdisjoint(force)
        # Line-up -> its dice, and by how much each loss lowers the code. Most states share these.
        known = self._known.setdefault((leaders, yellow, state * rules.casualties_anywhere), {})
        moves = []
        for line_up in line_ups:
            if (effect := known.get(line_up)) is None:
                roll = self.rolls.setdefault(rolling(rules, line_up, leaders, False, yellow)[:2], len(self.rolls))
                drops = [self._digits[key] for key in self._victims(force, line_up)]
                effect = known[line_up] = roll, drops[0], sum(drops)
            moves.append((effect[0], number(code - effect[1]), number(code - effect[2])))
        return moves


# The garrison that `choose_search` listed last, which is about to be wanted.
_listed: list[Garrison] = []


def garrison_of(rules: CombatRules, fleet: Fleet) -> Garrison:
    return next((each for each in _listed if each.rules is rules and each.fleet == fleet), None) or Garrison(
        rules, fleet
    )
