"""The exact odds of a battle fought to the end, by carrying probability forward through both sides' stages."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from hexfleet.rulesets.frontier.combat import CombatRules
from hexfleet.rulesets.frontier.odds.attrition import Fleet, Stage, stages
from hexfleet.rulesets.frontier.odds.rounds import round_chances
from hexfleet.rulesets.frontier.pieces import Force, homeless, remove

MAX_PIECES = 200


class Odds:
    def __init__(self, rules: CombatRules, endings: list[tuple[Stage, Stage, float]]) -> None:
        self._rules = rules
        # Each side's last stage -> its chance: the defender's first, to be indexed by `attacking`.
        self._chances: tuple[defaultdict[Stage, float], ...] = (defaultdict(float), defaultdict(float))
        for attack, defence, chance in endings:
            self._chances[True][attack] += chance
            self._chances[False][defence] += chance
        self.exact = True
        # A Capital's fall counts, since its survivors change sides.
        self.attacker_wins = min(1.0, sum(chance for _, defence, chance in endings if defence.dice is None))

    def survivors(self, attacking: bool) -> Iterator[tuple[Force, float]]:
        """What one side has left at the end, with its chance. A force may come more than once."""
        for stage, chance in self._chances[attacking].items():
            force = {key: count for key, count in stage.force.items() if count}
            if not self._rules.fighters_garrison:
                remove(force, homeless(self._rules.pieces, force))
            # A defender that can fight no more has fallen or been absorbed. A spent attacker retreats.
            yield force if attacking or stage.dice else {}, chance


class Pairings:
    """Both sides' stages, and the outcome of a round between any two of them."""

    def __init__(self, rules: CombatRules, attack: Fleet, defence: Fleet) -> None:
        self._rules = rules
        self.attacks, self.defences = stages(rules, attack, True), stages(rules, defence, False)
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


def battle_odds(rules: CombatRules, attack: Fleet, defence: Fleet) -> Odds:
    pairings = Pairings(rules, attack, defence)
    defences, targets = pairings.defences, pairings.targets
    # Attacker's stage -> the chance of meeting each of the defender's. A row is dropped once it is carried on.
    mass: defaultdict[int, list[float]] = defaultdict(lambda: [0.0] * len(defences))
    mass[0][0] = 1.0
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
    return Odds(rules, endings)


@lru_cache(maxsize=256)
def estimate(rules: CombatRules, attack: Fleet, defence: Fleet, limit: int = MAX_PIECES) -> Odds:
    """Exact up to `limit` pieces a side. Past that, the odds of both fleets scaled down alike."""
    scale = limit / max(attack.size, defence.size, 1)
    if scale >= 1:
        return battle_odds(rules, attack, defence)
    odds = battle_odds(rules, _scaled(attack, scale), _scaled(defence, scale))
    odds.exact = False
    return odds


def _scaled(fleet: Fleet, scale: float) -> Fleet:
    pieces = {key: max(1, round(count * scale)) for key, count in fleet.pieces}
    return Fleet.of(pieces, fleet.yellow, {key: max(1, round(count * scale)) for key, count in fleet.spent})
