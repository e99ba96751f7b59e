"""What the captain builds: the most power for the money, in the mix that the enemy's fleet and the clock call for."""

import math
from functools import lru_cache
from typing import NamedTuple

from hexfleet.rulesets.frontier.bots.power import Power, Powers
from hexfleet.rulesets.frontier.bots.psi import wanted_weapons
from hexfleet.rulesets.frontier.bots.situation import Situation
from hexfleet.rulesets.frontier.bots.skills import Skills
from hexfleet.rulesets.frontier.bots.threats import Threats, danger
from hexfleet.rulesets.frontier.bots.weights import Weights
from hexfleet.rulesets.frontier.play.steps.production import Build, BuildDecision, Catalogue, Purchase, Yard
from hexfleet.rulesets.frontier.ships.pieces import Force, add

# What defending power is worth at a Capital in danger, beside attacking power.
ALARM = 6.0
# A Fortress takes about this many turns to pay for itself.
PAYBACK = 5
# The income that must go unspent before it buys a Fortress.
SURPLUS = 2
# What it is worth, in power, that a ship can place Forts.
SETTLER = 0.6


class Taste(NamedTuple):
    """What a yard wants. The figures are rounded, so that the best buys can be cached."""

    defence: float
    # What a Monitor's power counts for, so far from the front.
    slow: float
    # How much speed matters, from 0 against an enemy that has dug in to 1 against one that roams.
    mobility: float
    # The power of a typical enemy defender, which decides what a one-shot unit does.
    target: float
    skills: Skills
    weights: Weights


@lru_cache(maxsize=2048)
def _ranked(powers: Powers, faction: str, taste: Taste, funds: int) -> list[str]:
    """The ships for sale, by the worth of the best use of the funds that begins with each."""
    values = _values(powers, faction, taste)
    best = [0.0]
    for money in range(1, funds + 1):
        best.append(max([value + best[money - cost] for _, cost, value in values if cost <= money], default=0.0))
    totals = sorted(
        (-round(value + best[funds - cost], 6), -cost, unit) for unit, cost, value in values if cost <= funds
    )
    return [unit for _, _, unit in totals]


@lru_cache(maxsize=512)
def _values(powers: Powers, faction: str, taste: Taste) -> list[tuple[str, int, float]]:
    stack, skills, weights, values = powers.stack, taste.skills, taste.weights, []
    fighter = powers.combat.pieces[f"{faction}.fighter"]
    for piece in powers.for_sale(faction):
        unit, cost = piece.unit, round(piece.cost)
        if piece.one_shot and "special units" not in skills:
            continue
        loads: list[Force] = [{}]
        if piece.berths and fighter.buildable and "special units" in skills:
            loads.append({piece.carries: piece.berths})
        for load in loads:
            ship = stack({piece.key: 1} | load)
            attack = ship.attack.against(taste.target)
            value = attack + taste.defence * ship.defence.total
            if piece.move < 2:
                value *= taste.slow
            elif piece.move > 2:
                value *= (weights.speed * (weights.picket if piece.picket else 1)) ** taste.mobility
            if "bargains" not in skills and taste.defence < ALARM:
                # A beginner likes a big ship that is good at everything.
                value = min(piece.attack, piece.defence) * cost / 10
            value += SETTLER * piece.places_forts + 9 * (unit == "flagship")
            values.append((unit, cost + math.ceil(round(fighter.cost * sum(load.values()), 6)), value))
    return values


class Shipwright:
    def __init__(self, situation: Situation, decision: BuildDecision) -> None:
        self.situation, self.decision = situation, decision
        self.kit, self.weights, self.skills = situation.kit, situation.weights, situation.skills
        rivals = [situation.stacks[command] for command in situation.hostile if situation.world.seats[command]]
        # The strongest rival's attacking power, and the defending power of its own ships and yards.
        self.menace = max([sum([stack.strength for stack in each.values()]) for each in rivals], default=0.0)
        self.defence = sum([stack.defence.total for stack in situation.own.values()])
        walls = sum([stack.defence.total for each in rivals for stack in each.values()])
        roaming = sum([stack.strength for each in rivals for stack in each.values()])
        # Speed is of use only where there is more than one way to go.
        loops = len(self.kit.setup.map.lines) - len(self.kit.links) + 1
        mobility = min(1.0, roaming / (self.weights.dug_in * walls + 1)) * min(1.0, loops / 3)
        self.mobility = round(4 * mobility) / 4 if "speed" in self.skills else 0.0
        defences = [stack.defence for stack in situation.enemies.values()]
        self.target = round(sum([d.spread for d in defences]) / (sum([d.total for d in defences]) or 1)) or 1

    def purchases(self) -> Build:
        """A Capital in danger builds first, and then the yards nearest to the enemy."""
        situation, decision = self.situation, self.decision
        alarms = [name for name in situation.capitals if self._in_danger(name)]
        fronts = {yard.system: self._to_front(yard.system) for yard in decision.yards}
        purchases: dict[str, Purchase] = {}
        for faction, catalogue in decision.catalogues.items():
            yards = [yard for yard in decision.yards if yard.faction == faction and yard.system not in purchases]
            yards.sort(key=lambda yard: (yard.system not in alarms, fronts[yard.system]))
            income = catalogue.income
            bought: Force = {}
            wishes = self._investments(faction, catalogue, yards)
            for yard in yards:
                alarm = yard.system in alarms
                taste = self._taste(fronts[yard.system], alarm)
                items = self._fill(yard, min(yard.limit, income), bought, [] if alarm else wishes, taste)
                if items:
                    purchases[yard.system] = Purchase(yard.system, faction, items)
                    income -= catalogue.price(items)
        return Build(list(purchases.values()))

    def _to_front(self, system: str) -> int:
        enemies = self.situation.enemies
        return next((jumps for name, jumps in self.kit.distance[system].items() if name in enemies), 0)

    def _in_danger(self, capital: str) -> bool:
        """Whether the pieces that are best left at a Capital are too few for what is coming."""
        situation, pieces = self.situation, self.kit.pieces
        threats = Threats(situation)
        attacks: list[Power] = [each.attack for each in threats.approaches(capital)]
        if self.kit.psi or "foresight" not in self.skills:
            attacks += threats.on_capital(capital)
        garrison = {key: n for key, n in situation.own[capital].force.items() if pieces[key].move < 2}
        alarm = self.weights.alarm + (1 - self.weights.alarm) * situation.urgency
        return danger(attacks, situation.powers.stack(garrison).defence) > alarm

    def _taste(self, front: int, alarm: bool) -> Taste:
        situation = self.situation
        if alarm:
            return Taste(ALARM, 1.0, 0.0, self.target, self.skills, self.weights)
        # Defence is worth more against an enemy that can attack, and less the more of it there is.
        defence = self.weights.defence * min(2.0, 1.5 * self.menace / (self.defence + 1)) ** 0.5
        # The side that would lose on time has to attack, and the side that would win has only to hold.
        defence *= 1 - 0.9 * situation.urgency if situation.lead <= 0 else 2 - situation.thrift + situation.elapsed
        if situation.lead < 0 and "clock" in self.skills:
            # Behind an enemy that has dug in, or on a narrow front, more defence changes nothing.
            defence *= (1 + self.mobility) / 2
        slow = 0.85 ** min(4, max(0, front - 1)) if "monitors" in self.skills else 0.0
        return Taste(round(4 * defence) / 4, slow, self.mobility, self.target, self.skills, self.weights)

    def _investments(self, faction: str, catalogue: Catalogue, yards: list[Yard]) -> list[str]:
        """What is worth a Fortress's turn more than a ship is. Each is bought once, if it can be."""
        situation, fortress = self.situation, f"{faction}.fortress"
        unspent = catalogue.income - sum(yard.limit for yard in yards)
        wishes = wanted_weapons(situation, faction, unspent) if catalogue.psi else []
        if unspent >= SURPLUS and "fortresses" in self.skills and situation.turns_left > PAYBACK:
            owned = sum([stack.force.get(fortress, 0) for stack in situation.own.values() if stack.yard])
            sites = [n for n in situation.view.accounts[faction].connected if n in situation.own]
            free = sum(not situation.own[name].yard for name in sites)
            idle = min(1, owned - len(yards)) if unspent < 3 * self.kit.fortress_limit else 0
            if "blue" not in wishes and not idle:
                wishes += ["fortress"] * min(free, 1 + (unspent >= SURPLUS + self.kit.fortress_limit))
        return wishes

    def _fill(self, yard: Yard, funds: int, bought: Force, wishes: list[str], taste: Taste) -> Force:
        catalogue, powers = self.decision.catalogues[yard.faction], self.situation.powers
        items: Force = {}
        while options := catalogue.more(yard, items, left := funds - catalogue.price(items), bought):
            item = next((item for item in wishes if item in options), "")
            if item:
                wishes.remove(item)
            elif "fighter" in options and self._wants_fighters(catalogue, yard, items, left):
                item = "fighter"
            elif self._needs_a_holder(catalogue, yard, items, wishes, left) and "frigate" in options:
                item = "frigate"
            elif ships := [unit for unit in _ranked(powers, yard.faction, taste, left) if unit in options]:
                item = ships[0]
            else:
                break
            add(items, {item: 1})
            add(bought, {item: 1})
            if key := self.kit.keys[yard.faction].get(item):
                self.defence += powers.piece(key, False)
        return items

    def _wants_fighters(self, catalogue: Catalogue, yard: Yard, items: Force, left: int) -> bool:
        """Whether to buy Fighters. A garrison without carriers gets none, since they could never leave."""
        if "special units" not in self.skills:
            return False
        if yard.berths is None:
            stack = self.situation.own[yard.system].force
            keys = self.kit.keys[yard.faction]
            berths = sum(n * (stack.get(keys[unit], 0) + items.get(unit, 0)) for unit, n in catalogue.carriers.items())
            return berths > stack.get(keys["fighter"], 0) + items.get("fighter", 0)
        paid_for = items.get("fighter", 0) % catalogue.fighters_per_purchase
        return bool(paid_for) or catalogue.berths(yard, items) > 1 or left == catalogue.prices["fighter"]

    def _needs_a_holder(self, catalogue: Catalogue, yard: Yard, items: Force, wishes: list[str], left: int) -> bool:
        """Whether a Frigate would let it buy a Psi weapon here."""
        if not catalogue.psi or catalogue.has_ship(yard, items):
            return False
        spare = left - catalogue.prices.get("frigate", left)
        return any(item in catalogue.psi and catalogue.prices.get(item, left) <= spare for item in wishes)
