"""The exact odds of a battle fought to the end, by carrying probability forward through both sides' stages."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from hexfleet.rulesets.frontier.combat import CombatRules
from hexfleet.rulesets.frontier.odds.attrition import Fleet, Stage, stages
from hexfleet.rulesets.frontier.odds.rounds import round_chances
from hexfleet.rulesets.frontier.pieces import Force, homeless, remove

__all__ = ["MAX_PIECES", "Fleet", "Odds", "battle_odds", "estimate"]

MAX_PIECES = 200


class Odds:
    def __init__(self, rules: CombatRules, endings: list[tuple[Stage, Stage, float]], exact: bool = True) -> None:
        self._rules = rules
        self._endings = endings
        self.exact = exact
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

    def value_left(self, attacking: bool) -> float:
        """The mean cost of one side's survivors."""
        pieces = self._rules.pieces
        return sum(p * sum(pieces[key].cost * n for key, n in force.items()) for force, p in self.survivors(attacking))

    @cached_property
    def _chances(self) -> tuple[dict[Stage, float], dict[Stage, float]]:
        defences: dict[Stage, float] = {}
        attacks: dict[Stage, float] = {}
        for attack, defence, chance in self._endings:
            attacks[attack] = attacks.get(attack, 0.0) + chance
            defences[defence] = defences.get(defence, 0.0) + chance
        return defences, attacks


def battle_odds(rules: CombatRules, attack: Fleet, defence: Fleet) -> Odds:
    attacks, defences = stages(rules, attack, True), stages(rules, defence, False)
    # Many stages roll the same dice. Each distinct way to roll gets a number, so a round is looked up by index.
    kinds: dict[object, int] = {}
    targets = [
        (stage, kinds.setdefault((stage.dice, stage.starred), len(kinds)), *_numbers(stage)) for stage in defences
    ]
    rounds: dict[object, list[tuple[float, ...] | None]] = {}
    mass = [[0.0] * len(defences) for _ in attacks]
    mass[0][0] = 1.0
    endings = []
    for attacker, row in zip(attacks, mass, strict=True):
        if attacker.dice is None:
            endings += [(attacker, defences[d], chance) for d, chance in enumerate(row) if chance]
            continue
        known = rounds.setdefault((attacker.dice, attacker.starred), [None] * len(kinds))
        unhurt, one_down, two_down = (mass[number] for number in (attacker.after[0].number, *_numbers(attacker)))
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
                dice = attacker.dice[defender.starred], defender.dice[attacker.starred]
                outcome = known[kind] = round_chances(*dice, rules.pairs, rules.margin)
            if len(outcome) == 3:
                two_down[d] += chance * outcome[0]
                one_down[less_one] += chance * outcome[1]
                unhurt[less_two] += chance * outcome[2]
            else:
                one_down[d] += chance * outcome[0]
                unhurt[less_one] += chance * outcome[1]
    return Odds(rules, endings)


def _numbers(stage: Stage) -> tuple[int, int]:
    """The stages after one loss and after two. One that cannot happen is never read."""
    return (stage.after[1].number, stage.after[-1].number) if stage.after else (0, 0)


@lru_cache(maxsize=512)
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
