"""The chance to win from every point of a battle, so that "retreat below n%" need not start afresh each round."""

from array import array
from collections import deque

from hexfleet.rulesets.frontier.combat import CombatRules
from hexfleet.rulesets.frontier.odds.attrition import Fleet, Stage
from hexfleet.rulesets.frontier.odds.battle import MAX_PIECES, Pairings, estimate

# Up to this many pieces a side, starting afresh is the cheaper way.
SMALL = 6
# For a battle too large to be exact, until it has shrunk.
SCALED_TO = 30


class Outlook:
    def __init__(self, rules: CombatRules, attack: Fleet, defence: Fleet) -> None:
        self.rules = rules
        pairings = Pairings(rules, attack, defence)
        self._rows = _index(rules, attack, pairings.attacks)
        self._columns = _index(rules, defence, pairings.defences)
        won = array("d", [stage.dice is None for stage in pairings.defences])
        fighting = [(d, *target) for d, target in enumerate(pairings.targets) if target[0].dice][::-1]
        self._chances = chances = [won[:] for _ in pairings.attacks]
        for attacker in reversed(pairings.attacks):
            if attacker.dice is None:
                continue
            row, known = chances[attacker.number], pairings.known(attacker)
            unhurt, one_down, two_down = (chances[n] for n in (attacker.after[0].number, *attacker.losses()))
            for d, defender, kind, less_one, less_two in fighting:
                odds = known[kind]
                if odds is None:
                    odds = known[kind] = pairings.outcome(attacker, defender)
                if len(odds) == 3:
                    row[d] = odds[0] * two_down[d] + odds[1] * one_down[less_one] + odds[2] * unhurt[less_two]
                else:
                    row[d] = odds[0] * one_down[d] + odds[1] * unhurt[less_one]

    def chance(self, attack: Fleet, defence: Fleet) -> float | None:
        """None if this battle never comes to those two fleets."""
        row, column = self._rows.get(attack), self._columns.get(defence)
        return None if row is None or column is None else self._chances[row][column]


def _index(rules: CombatRules, start: Fleet, stages: list[Stage]) -> dict[Fleet, int]:
    index = {}
    for stage in stages:
        force = {key: count for key, count in stage.force.items() if count}
        spent = {key: stage.force[key] - left for key, left in stage.unfired.items() if stage.force[key] > left}
        crews = {rules.pieces[key].faction for key in force if rules.pieces[key].ship}
        index[Fleet.of(force, crews.intersection(start.yellow), spent)] = stage.number
    return index


_recent: deque[Outlook] = deque(maxlen=2)


def chance_to_win(rules: CombatRules, attack: Fleet, defence: Fleet) -> float:
    """The attacker's. A figure is the same to the last bit whichever outlook holds it, so replays agree."""
    size = max(attack.size, defence.size)
    if size <= SMALL or size > MAX_PIECES:
        return estimate(rules, attack, defence, SCALED_TO).attacker_wins
    for outlook in list(_recent):
        if outlook.rules is rules and (chance := outlook.chance(attack, defence)) is not None:
            return chance
    _recent.append(outlook := Outlook(rules, attack, defence))
    return outlook._chances[0][0]
