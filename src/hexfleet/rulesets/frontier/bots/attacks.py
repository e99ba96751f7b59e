"""Weighing one attack or one garrison: which ships it takes, and whether it pays."""

from collections.abc import Callable
from typing import NamedTuple

from hexfleet.rulesets.frontier.bots.fleet import FleetOrders, Group, Squad, strength_of, whole, worth_of
from hexfleet.rulesets.frontier.bots.power import NOTHING, Power, chance
from hexfleet.rulesets.frontier.bots.situation import ENDGAME
from hexfleet.rulesets.frontier.bots.threats import Threats, danger, trade

# A Monitor cannot retreat, so it joins only an attack that is at least this likely to win.
SAFE = 0.8
# The chance for which it sends enough ships.
WANTED = 0.87
# The share of a beaten garrison that gets away, as a rule.
ESCAPES = 0.35
# A fleet of more than this many ships is counted out several at a time.
_STEPS = 12


class Attack(NamedTuple):
    # What it is expected to gain, in credits.
    gain: float
    chance: float
    group: Group


def fewest(squads: list[Squad], attacking: bool, start: Power, enough: Callable[[Power], bool]) -> Group | None:
    """The shortest run of these ships that is enough, leaving out what flagships and weapons add. None if all fail."""
    group: Group = []
    power = start
    for squad in squads:
        each = squad.attack if attacking else squad.defence
        if enough(all_of_it := power.plus(each, squad.free)):
            step = 1 + squad.free // _STEPS
            count = next((n for n in range(1, squad.free, step) if enough(power.plus(each, n))), squad.free)
            return [*group, (squad, count)]
        group.append((squad, squad.free))
        power = all_of_it
    return None


def _striker(squad: Squad) -> tuple[bool, float]:
    return squad.piece.unit == "flagship", -squad.strength / squad.worth


def _raider(squad: Squad) -> tuple[bool, float]:
    return squad.piece.unit == "flagship", squad.strength / squad.defence.total


class Planner:
    """Makes attacks and garrisons from the free ships."""

    def __init__(self, fleet: FleetOrders, threats: Threats) -> None:
        self.fleet, self.threats, self.situation = fleet, threats, fleet.situation
        self.weights = self.situation.weights
        self.caution = self.weights.caution if "caution" in self.situation.skills else 0.0
        # System -> the chance of the attack that is planned on it.
        self.attacked: dict[str, float] = {}

    def chance(self, group: Group, system: str) -> float:
        return chance(self.fleet.power(group, True), self.situation.enemies[system].defence) if group else 0.0

    def everything(self, system: str, monitors_above: float = SAFE) -> tuple[Group, float]:
        """All that can attack a system, and its chance."""
        group = whole(self.fleet.able(system, leap=True))
        odds = self.chance(group, system)
        if odds < monitors_above and any(squad.piece.no_retreat for squad, _ in group):
            group = [(squad, count) for squad, count in group if not squad.piece.no_retreat]
            odds = self.chance(group, system)
        return group, odds

    def _enough(self, system: str, wanted: float, order: Callable[[Squad], tuple[bool, float]]) -> Group | None:
        defence, squads = self.situation.enemies[system].defence, self.fleet.able(system)
        squads.sort(key=order)
        if order is _striker or defence.pieces > 1:
            squads = [squad for squad in squads if not squad.piece.no_retreat]
        group = fewest(squads, True, NOTHING, lambda power: chance(power, defence) >= wanted)
        if group and not any(squad.piece.places_forts for squad, _ in group):
            group += self.settler(system)
        return group

    def settler(self, system: str) -> Group:
        settlers = [squad for squad in self.fleet.able(system) if squad.piece.places_forts]
        return [(min(settlers, key=lambda s: (s.origin != system, s.strength)), 1)] if settlers else []

    def take(self, system: str, least: float, wanted: float) -> bool:
        """Attack whatever it costs: with as few ships as give the wanted chance, or with all if they give the least."""
        if system not in self.attacked:
            group, odds = self.everything(system, least)
            if not group or odds < least:
                return False
            self.launch(system, self._enough(system, wanted, _striker) or group)
        return True

    def launch(self, system: str, group: Group) -> None:
        self.attacked[system] = odds = self.chance(group, system)
        self.threats.weaken(system, 1 - odds * (1 - ESCAPES))
        self.fleet.send(group, system)

    def best_attack(self, system: str, forward: bool) -> Attack | None:
        """The best of a light raid, a strike by the best attackers, and everything; or None if none pays."""
        situation, weights = self.situation, self.weights
        everything, odds = self.everything(system, SAFE * min(1, situation.turns_left))
        if not everything or odds < self._least(everything):
            return None
        groups = [everything]
        if odds > WANTED:
            for order in (_raider, _striker):
                if (group := self._enough(system, WANTED, order)) and group not in groups:
                    groups.append(group)
        attacks = [self._weighed(system, group) for group in groups]
        if not situation.turns_left and situation.lead <= 0:
            # It loses nothing by trying.
            return max(attacks, key=lambda attack: min(attack.chance, WANTED) - 1e-9 * strength_of(attack.group))
        best = max(attacks, key=lambda attack: attack.gain - weights.tempo * strength_of(attack.group))
        progress = weights.drive * best.chance if forward else -weights.tempo * situation.thrift
        return best if best.gain + progress * strength_of(best.group) > 0 else None

    def _least(self, group: Group) -> float:
        """The least chance at which it attacks.

        It takes longer odds when the White weapon can undo a defeat, and when time is running out.
        """
        situation, fleet = self.situation, self.fleet
        white = any(weapon.endswith(".white") and fleet.has(group, weapon) for weapon in fleet.decision.psi)
        patience = min(1.0, situation.turns_left / ENDGAME) if situation.lead <= 0 else max(0.5, situation.thrift)
        return self.weights.least * patience * (0.7 if white and "white" in situation.skills else 1)

    def _weighed(self, system: str, group: Group) -> Attack:
        situation, enemy = self.situation, self.situation.enemies[system]
        attack, worth = self.fleet.power(group, True), worth_of(group)
        odds = chance(attack, enemy.defence)
        lost, killed = trade(attack, worth, enemy.defence, enemy.worth)
        prize = situation.prize(system)
        if not any(squad.piece.places_forts for squad, _ in group):
            prize *= 0.5 if system in situation.forts else 0
        gain = odds * prize + situation.thrift * (killed * situation.spite(system) - lost)
        if self.caution and (left := 1 - lost / worth) > 0:
            defence = NOTHING.plus(self.fleet.power(group, False), left)
            retaken, loss = self.threats.exposure(system, defence, worth * left)
            gain -= self.caution * odds * (0.6 * retaken * prize + situation.thrift * loss)
        return Attack(gain, odds, group)

    def defenders(self, system: str, attacks: list[Power], accepted: float, squads: list[Squad]) -> Group | None:
        """The fewest of these that bring the danger down to what is accepted. None if all of them do not."""
        held, _ = self.fleet.garrison(system, [])
        if danger(attacks, held) <= accepted:
            return []
        squads = sorted(squads, key=lambda squad: (squad.strength / squad.defence.total, squad.origin != system))
        return fewest(squads, False, held, lambda power: danger(attacks, power) <= accepted)

    def hold(self, system: str) -> None:
        """Garrison a system, if that takes less from the war than its loss would."""
        situation, fleet, weights = self.situation, self.fleet, self.weights
        attack = self.threats.worst(system).attack
        held, worth = fleet.garrison(system, [])
        if (risk := chance(attack, held)) < 0.35:
            return
        if group := self.defenders(system, [attack], 0.3, fleet.able(system)):
            saved = (risk - 0.25) * (situation.prize(system) + worth * situation.thrift)
            # Even a Monitor could be somewhere else.
            cost = weights.tempo * strength_of(group) + 0.1 * worth_of(group)
            if weights.holding * saved > 2 * cost * situation.thrift:
                fleet.send(group, system)
