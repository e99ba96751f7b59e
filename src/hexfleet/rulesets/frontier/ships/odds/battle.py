"""The exact odds of a battle fought to the end, by carrying probability forward through both sides' stages."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

from hexfleet.rulesets.frontier.ships.combat import CombatRules
from hexfleet.rulesets.frontier.ships.odds.attrition import (
    MAX_PIECES,
    MAX_STAGES,
    Fleet,
    Stage,
    TooManyStagesError,
    stages,
    stages_from,
)
from hexfleet.rulesets.frontier.ships.odds.capital import capital_defence
from hexfleet.rulesets.frontier.ships.odds.garrison import choose_search, most_stages
from hexfleet.rulesets.frontier.ships.odds.rounds import round_chances
from hexfleet.rulesets.frontier.ships.pieces import Force, homeless, remove

# The attacker's last stage, what the defender has left, and the chance.
BattleEnding = tuple[Stage, Force, float]


class Odds:
    def __init__(self, attacker_wins: float, endings: Callable[[], Iterable[BattleEnding]]) -> None:
        # A Capital's fall counts, since its survivors change sides.
        self.attacker_wins = min(1.0, attacker_wins)
        # Worked out only when asked for. The bots never ask.
        self.endings = endings
        self.exact = True


def survivors(rules: CombatRules, endings: Iterable[BattleEnding], attacking: bool) -> Iterator[tuple[Force, float]]:
    """What one side has left at the end, with its chance. A force may come more than once."""
    chances: defaultdict[tuple[tuple[str, int], ...], float] = defaultdict(float)
    for attacker, defence, chance in endings:
        chances[tuple((attacker.force if attacking else defence).items())] += chance
    for pieces, chance in chances.items():
        force = {key: count for key, count in pieces if count}
        if not rules.fighters_garrison:
            remove(force, homeless(rules.pieces, force))
        yield force, chance


class Pairings:
    """Both sides' stages, and the outcome of a round between any two of them."""

    def __init__(self, rules: CombatRules, attacks: list[Stage], defences: list[Stage]) -> None:
        self._rules = rules
        self.attacks, self.defences = attacks, defences
        # Many stages roll the same dice. Each distinct way to roll gets a number, so a round is looked up by index.
        self._kinds: dict[object, int] = {}
        self.targets = [
            (stage, self._kinds.setdefault((stage.dice, stage.starred), len(self._kinds)), *stage.losses())
            for stage in self.defences
        ]
        self._known: dict[object, list[tuple[float, ...] | None]] = {}

    def known(self, attacker: Stage) -> list[tuple[float, ...] | None]:
        """By the defender's kind. The caller fills each gap from `outcome`."""
        return self._known.setdefault((attacker.dice, attacker.starred), [None] * len(self._kinds))

    def outcome(self, attacker: Stage, defender: Stage) -> tuple[float, ...]:
        assert attacker.dice is not None and defender.dice is not None
        dice = attacker.dice[defender.starred], defender.dice[attacker.starred]
        return round_chances(*dice, self._rules.pairs, self._rules.margin)


def with_search(rules: CombatRules, attack: Fleet, defence: Fleet) -> Fleet:
    """The defence as it would be if the battle began now, unless it has begun. Only a Capital's has a search."""
    if not defence.has_capital(rules):
        return defence if defence.search is None else defence._replace(search=None)
    return defence if defence.search else defence._replace(search=choose_search(rules, attack, defence))


def battle_odds(rules: CombatRules, attack: Fleet, defence: Fleet, most: int = MAX_STAGES) -> Odds:
    """As in a game, the battle ends when a Capital falls. `most` limits the attacker's stages."""
    defence = with_search(rules, attack, defence)
    if defence.search not in (None, "none"):
        plan, state = capital_defence(rules, defence)
        return Odds(plan.chance(attack, state), partial(_capital_endings, rules, attack, defence))
    pairings = Pairings(rules, stages(rules, attack, True, most), stages(rules, defence, False))
    endings = _carry(pairings, [(0, 0, 1.0)])
    won = sum(chance for _, defender, chance in endings if defender.dice is None)
    return Odds(won, lambda: ((attacker, defender.force, chance) for attacker, defender, chance in endings))


def _capital_endings(rules: CombatRules, attack: Fleet, defence: Fleet) -> Iterator[BattleEnding]:
    plan, state = capital_defence(rules, defence)
    return plan.endings(attack, state)


def to_the_last(
    rules: CombatRules, attack: Fleet, defence: Fleet, endings: Iterable[BattleEnding]
) -> list[BattleEnding]:
    """The same battle, if the rest of a garrison fought on after the fall of its Capital."""
    held, fallen = [], defaultdict[tuple[int, ...], list[tuple[int, float]]](list)
    keys = [key for key, _ in defence.pieces]
    for attacker, force, chance in endings:
        if any(map(force.get, rules.capitals)):
            held.append((attacker, force, chance))
        else:
            fallen[tuple([force.get(key, 0) for key in keys])].append((attacker.number, chance))
    if not fallen:
        return held
    rest = stages_from(rules, defence, False, [Fleet.of(dict(zip(keys, each, strict=True))) for each in fallen])
    starts = [(a, stage.number, chance) for stage in rest for a, chance in fallen.get(tuple(stage.force.values()), ())]
    last = _carry(Pairings(rules, stages(rules, attack, True), rest), starts)
    return held + [(attacker, defender.force, chance) for attacker, defender, chance in last]


def _carry(pairings: Pairings, starts: Iterable[tuple[int, int, float]]) -> list[tuple[Stage, Stage, float]]:
    """Turn the chances of starting at some pairs of stages into the chances of ending at each."""
    defences, targets = pairings.defences, pairings.targets
    # Attacker's stage -> the chance of meeting each of the defender's. A row is dropped once it is carried on.
    mass: defaultdict[int, list[float]] = defaultdict(lambda: [0.0] * len(defences))
    for a, d, chance in starts:
        mass[a][d] += chance
    endings = []
    for attacker in pairings.attacks:
        row = mass[attacker.number]
        if attacker.dice is None:
            endings += [(attacker, defences[d], chance) for d, chance in enumerate(mass.pop(attacker.number)) if chance]
            continue
        known = pairings.known(attacker)
        unhurt, one_down, two_down = (mass[number] for number in (attacker.after[0].number, *attacker.losses()))
        # `unhurt` is usually this very row. Its writes land to the right, where the loop has yet to come.
        for d, chance in enumerate(row):
            if not chance:
                continue
            defender, kind, less_one, less_two = targets[d]
            outcome = known[kind]
            if outcome is None:
                if defender.dice is None:
                    endings.append((attacker, defender, chance))
                    continue
                outcome = known[kind] = pairings.outcome(attacker, defender)
            if len(outcome) == 3:
                two_down[d] += chance * outcome[0]
                one_down[less_one] += chance * outcome[1]
                unhurt[less_two] += chance * outcome[2]
            else:
                one_down[d] += chance * outcome[0]
                unhurt[less_one] += chance * outcome[1]
        del mass[attacker.number]
    return endings


@lru_cache(maxsize=256)
def estimate(rules: CombatRules, attack: Fleet, defence: Fleet, limit: int = MAX_PIECES) -> Odds:
    """Exact up to `limit` pieces a side, unless one-shot units make it slow. Otherwise both fleets are scaled down."""
    defence = with_search(rules, attack, defence)
    size = max(attack.size, defence.size, 1)
    fleets = (attack, defence) if size <= limit else (_scaled(attack, limit / size), _scaled(defence, limit / size))
    try:
        odds = battle_odds(rules, *fleets, most_stages(defence))
    except TooManyStagesError:
        return estimate(rules, attack, defence, min(size, limit) // 2)
    odds.exact = size <= limit
    return odds


def _scaled(fleet: Fleet, scale: float) -> Fleet:
    pieces = tuple([(key, max(1, round(count * scale))) for key, count in fleet.pieces])
    return fleet._replace(pieces=pieces, spent=tuple([(key, max(1, round(n * scale))) for key, n in fleet.spent]))
