"""Quick combat: an encounter settled on DV, AS and AF, with no board. These functions change nothing."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from hexfleet.authoring import Flights, Roll, Rules, SeededDice
from hexfleet.rulesets.campaign.ships.battle_line import BattleLine, Losses
from hexfleet.rulesets.campaign.ships.combat_table import DIE, NO_SHOT, Shot, exchange, look_up, shoot
from hexfleet.rulesets.campaign.ships.task_force import (
    NO_FLIGHTS,
    Combatant,
    Kind,
    able_to_leave,
    firepower,
    present,
    strength,
    task_force,
)

__all__ = [
    "Chances",
    "CombatTerms",
    "Combatant",
    "End",
    "Flights",
    "Kind",
    "Losses",
    "Outcome",
    "Readiness",
    "Retreat",
    "Round",
    "Shot",
    "SideRound",
    "Stance",
    "able_to_leave",
    "chances",
    "exchange",
    "fight",
    "firepower",
    "kills",
    "present",
    "readiness",
    "shoot",
    "strength",
    "task_force",
]  # fmt: skip

Side = Literal["attacker", "defender"]
SIDES: tuple[Side, Side] = ("attacker", "defender")
# It fights to the last, leaves when it is outmatched, or leaves as soon as it can.
Stance = Literal["fight", "cautious", "flee"]
Ending = Literal["destruction", "retreat", "stand-off"]
# The battles behind the chances that a player is shown. Each chance is then right to about 7 points, 19 times in 20.
SAMPLES = 200


class CombatTerms(Struct, frozen=True, kw_only=True):
    kind: Kind = "interception"
    # Whether the attacker strikes without a declaration of war.
    sneak_attack: bool = False
    attacker_stance: Stance = "cautious"
    defender_stance: Stance = "cautious"


class Readiness(NamedTuple):
    die: int
    modifier: int
    # Added to all of the side's fire.
    level: int


class Retreat(NamedTuple):
    """The dice are 0 if the enemy did not contest it."""

    succeeded: bool
    die: int = 0
    modifier: int = 0
    against: int = 0


class SideRound(Struct, omit_defaults=True):
    # Its fighters on the enemy's flights, its ships on them, and its ships and flights on the enemy's ships.
    dogfight: Shot
    flak: Shot
    guns: Shot
    # Its own.
    losses: Losses
    retreat: Retreat | None = None


class Round(NamedTuple):
    attacker: SideRound
    defender: SideRound


class End(NamedTuple):
    """A unit that was not destroyed and did not escape is `crippled` or `unhurt`, as it now stands."""

    fate: Literal["unhurt", "crippled", "destroyed", "escaped"]
    crippled: bool
    flights: Flights


class Outcome(Struct, kw_only=True):
    # Who holds the field. Nobody does if neither side has a unit there, or both have.
    holder: Side | Literal[""]
    ending: Ending
    # By id, for every unit that was given, whether or not it fought.
    ends: dict[str, End]
    # The attacker's, and the defender's.
    readiness: tuple[Readiness, Readiness]
    rounds: list[Round]


def readiness(
    units: Sequence[Combatant], terms: CombatTerms, rules: Rules, roll: Roll, *, attacking: bool
) -> Readiness:
    """One side's roll for surprise, which lasts the whole battle."""
    force = [unit.figures for unit in task_force(units, terms.kind, attacking=attacking)]
    applies = {
        "base": any(figures.is_base for figures in force),
        "scout_or_fast": any(figures.scout or figures.fast for figures in force),
        "attacker": attacking and terms.kind != "interception",
        "pursued": not attacking and terms.kind == "pursuit",
        "sneak_attack": not attacking and terms.sneak_attack,
    }
    die, modifier = roll(DIE), sum(rules[f"quick.surprise.{name}"] for name, holds in applies.items() if holds)
    return Readiness(die, modifier, look_up(rules["quick.readiness"], die + modifier))


class _Battle:
    def __init__(
        self,
        attackers: Sequence[Combatant],
        defenders: Sequence[Combatant],
        terms: CombatTerms,
        rules: Rules,
        roll: Roll,
    ) -> None:
        self.terms, self.rules, self.roll = terms, rules, roll
        self.attacker = BattleLine(attackers, terms.kind, rules, attacking=True)
        self.defender = BattleLine(defenders, terms.kind, rules, attacking=False)
        self.readiness = (
            readiness(attackers, terms, rules, roll, attacking=True),
            readiness(defenders, terms, rules, roll, attacking=False),
        )
        self.rounds: list[Round] = []

    def run(self) -> Ending:
        attacker, defender, quiet = self.attacker, self.defender, 0
        while attacker.units and defender.units:
            if quiet >= self.rules["quick.rulings.quiet_rounds"]:
                return self._stand_off()
            fought = self._fire()
            self.rounds.append(fought)
            quiet += 1
            for side in (attacker, defender):
                side.new_flagship = False
                if side.losses.crippled or side.losses.destroyed or side.losses.flights:
                    side.form_up()
                    quiet = 0
            for side, enemy, log in ((defender, attacker, fought.defender), (attacker, defender, fought.attacker)):
                if enemy.units and side.units:
                    log.retreat = self._retreat(side, enemy)
                    self._overrun(side, enemy)
        return "retreat" if any(side.escaped and not side.units for side in (attacker, defender)) else "destruction"

    def _modifier(self, side: BattleLine, enemy: BattleLine) -> int:
        total = self.readiness[not side.attacking].level
        total += self.rules["quick.fire.fewer_scouts"] * (side.scouts < enemy.scouts)
        return int(total + self.rules["quick.fire.new_flagship"] * side.new_flagship)

    def _fire(self) -> Round:
        rules, roll, first = self.rules, self.roll, not self.rounds
        sides = ours, theirs = self.attacker, self.defender
        ours.losses, theirs.losses = Losses(), Losses()
        modifiers = self._modifier(ours, theirs), self._modifier(theirs, ours)
        guns, flak = zip(
            ours.guns(theirs.jammers, first_round=first), theirs.guns(ours.jammers, first_round=first), strict=True
        )
        dogfight = aimed = (NO_SHOT, NO_SHOT)
        flights = ours.flights(), theirs.flights()
        if flights != (NO_FLIGHTS, NO_FLIGHTS):
            # Fighters go for the enemy's flights while it has any, and for its ships after that.
            busy, each = (any(flights[1]), any(flights[0])), rules["quick.flights.fighters.anti_fighter"]
            dogfight = self._at_flights(flights[0].fighters * each, flights[1].fighters * each, modifiers)
            aimed = self._at_flights(flak[0], flak[1], modifiers)
            guns = (
                guns[0] + self._strike(ours, fighters=not busy[0]),
                guns[1] + self._strike(theirs, fighters=not busy[1]),
            )
        shots = exchange(guns[0], guns[1], rules, roll, modifiers)
        fleeing = self._leaving(ours, theirs), self._leaving(theirs, ours)
        ours.take_fire(shots[1].hits, fleeing=fleeing[0])
        theirs.take_fire(shots[0].hits, fleeing=fleeing[1])
        return Round(*(SideRound(dogfight[n], aimed[n], shots[n], sides[n].losses) for n in (0, 1)))

    def _at_flights(self, ours: int, theirs: int, modifiers: tuple[int, int]) -> tuple[Shot, Shot]:
        ours, theirs = ours * any(self.defender.flights()), theirs * any(self.attacker.flights())
        shots = exchange(ours, theirs, self.rules, self.roll, modifiers)
        self.defender.take_flak(shots[0].hits)
        self.attacker.take_flak(shots[1].hits)
        return shots

    def _strike(self, side: BattleLine, *, fighters: bool) -> int:
        """The AS of the flights that got through. Strikers die as they strike."""
        flights = side.flights() if fighters else side.flights()._replace(fighters=0)
        side.lose_flights("strikers", flights.strikers)
        return sum(count * self.rules[f"quick.flights.{kind}.anti_ship"] for kind, count in flights._asdict().items())

    def _leaving(self, side: BattleLine, enemy: BattleLine) -> bool:
        stance = self.terms.attacker_stance if side.attacking else self.terms.defender_stance
        if stance == "cautious":
            return bool(100 * side.strength < self.rules["quick.rulings.outmatched_percent"] * enemy.strength)
        return stance == "flee"

    def _retreat(self, side: BattleLine, enemy: BattleLine) -> Retreat | None:
        if not self._leaving(side, enemy) or not (leavers := able_to_leave(list(side.units.values()))):
            return None
        attempt = Retreat(succeeded=True)
        if enemy.strength and not self._leaving(enemy, side):
            applies = {
                "pursued": self.terms.kind == "pursuit" and not side.attacking,
                "all_fast": all(unit.figures.fast for unit in leavers),
                "convoy": any(unit.civilian for unit in leavers),
            }
            modifier = sum(self.rules[f"quick.retreat.{name}"] for name, holds in applies.items() if holds)
            die, against = self.roll(DIE), self.roll(DIE)
            attempt = Retreat(die + modifier > against, die, modifier, against)
        if attempt.succeeded:
            side.leave(leavers)
        return attempt

    def _overrun(self, side: BattleLine, enemy: BattleLine) -> None:
        """Units that can neither fire nor leave are lost to an enemy that stays and can fire."""
        if side.strength or not enemy.strength or self._leaving(enemy, side):
            return
        if not able_to_leave(list(side.units.values())):
            side.losses.destroyed += side.units
            side.destroyed |= side.units.keys()
            side.units.clear()

    def _stand_off(self) -> Ending:
        """Neither can hurt the other. The weaker leaves if all of it can, and otherwise the attacker does."""
        weaker = self.defender if self.defender.strength < self.attacker.strength else self.attacker
        for side in (weaker, self.attacker):
            if len(leavers := able_to_leave(list(side.units.values()))) == len(side.units):
                side.leave(leavers)
                break
        return "stand-off"


def _end(unit: Combatant, side: BattleLine) -> End:
    if unit.id in side.destroyed:
        return End("destroyed", crippled=True, flights=NO_FLIGHTS)
    if left := side.escaped.get(unit.id):
        return End("escaped", left.crippled, left.flights)
    unit = side.units.get(unit.id, unit)
    return End("crippled" if unit.crippled else "unhurt", unit.crippled, unit.flights)


def fight(
    attackers: Sequence[Combatant], defenders: Sequence[Combatant], terms: CombatTerms, rules: Rules, roll: Roll
) -> Outcome:
    """No two units may share an id. `roll(10)` gives a d10."""
    battle = _Battle(attackers, defenders, terms, rules, roll)
    ending = battle.run()
    ends = {unit.id: _end(unit, battle.attacker) for unit in attackers}
    ends |= {unit.id: _end(unit, battle.defender) for unit in defenders}
    staying = [name for name, side in zip(SIDES, (battle.attacker, battle.defender), strict=True) if side.units]
    return Outcome(
        holder=staying[0] if len(staying) == 1 else "",
        ending=ending,
        ends=ends,
        readiness=battle.readiness,
        rounds=battle.rounds,
    )


def kills(attackers: Sequence[Combatant], defenders: Sequence[Combatant], kind: Kind, outcome: Outcome) -> Counter[str]:
    """Each unit's kills, by id.

    Fire is pooled, so a side's kills are shared among its task force in proportion to their AS.
    """
    credit = Counter[str]()
    for ours, theirs, attacking in ((attackers, defenders, True), (defenders, attackers, False)):
        armed = [unit for unit in task_force(ours, kind, attacking=attacking) if unit.anti_ship or any(unit.flights)]
        for _ in range(sum(outcome.ends[unit.id].fate == "destroyed" for unit in theirs) if armed else 0):
            credit[max(armed, key=lambda unit: (unit.anti_ship + sum(unit.flights)) / (1 + credit[unit.id])).id] += 1
    return credit


class Chances(Struct, frozen=True, kw_only=True):
    """Sampled, and not exact."""

    samples: int
    # Of holding the field.
    attacker_wins: float
    defender_wins: float
    # By id: that it is destroyed, and that it comes out newly crippled.
    destroyed: dict[str, float]
    crippled: dict[str, float]
    # The cost of the units that are destroyed, on average.
    attacker_loses: float
    defender_loses: float


def chances(
    attackers: Sequence[Combatant],
    defenders: Sequence[Combatant],
    terms: CombatTerms,
    rules: Rules,
    samples: int = SAMPLES,
) -> Chances:
    """`fight`, so many times over. Its dice are always the same ones and never a game's, so it gives nothing away."""
    roll, units = SeededDice(0).roll, [*attackers, *defenders]
    holders, destroyed, crippled = Counter[str](), Counter[str](), Counter[str]()
    for _ in range(samples):
        outcome = fight(attackers, defenders, terms, rules, roll)
        holders[outcome.holder] += 1
        for unit in units:
            end = outcome.ends[unit.id]
            if end.fate == "destroyed":
                destroyed[unit.id] += 1
            elif end.crippled and not unit.crippled:
                crippled[unit.id] += 1
    return Chances(
        samples=samples,
        attacker_wins=holders["attacker"] / samples,
        defender_wins=holders["defender"] / samples,
        destroyed={unit.id: destroyed[unit.id] / samples for unit in units},
        crippled={unit.id: crippled[unit.id] / samples for unit in units},
        attacker_loses=sum(unit.figures.cost * destroyed[unit.id] for unit in attackers) / samples,
        defender_loses=sum(unit.figures.cost * destroyed[unit.id] for unit in defenders) / samples,
    )
