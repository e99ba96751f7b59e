"""The odds of a seat's declared fire, ship by ship. They are exact, or else are tried by the rules and say so."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from hexfleet.authoring import Distribution, InputError, SeededDice, State, Table, branch, moments, plural, summary
from hexfleet.rulesets.starblazers.model.battle import Battle
from hexfleet.rulesets.starblazers.model.world import Order, Ship, Shot
from hexfleet.rulesets.starblazers.play import combat
from hexfleet.rulesets.starblazers.play.aiming import aim
from hexfleet.rulesets.starblazers.play.blast import Blast
from hexfleet.rulesets.starblazers.play.chances import hits, shot_damage, thrown
from hexfleet.rulesets.starblazers.play.damage import pierces
from hexfleet.rulesets.starblazers.play.defence import covered_by, defence_chance, defence_shots, in_reach_of_defence
from hexfleet.rulesets.starblazers.play.sequence import PARTS
from hexfleet.rulesets.starblazers.play.visibility import copy_of
from hexfleet.rulesets.starblazers.tools.screen_odds import DefenceScreen, most_damage, total_damage

# The work that the exact odds of one question may take. It is reckoned beforehand, so the answer is the same anywhere.
EXACT_NANOSECONDS = 2_000_000_000
# An estimate plays the fire as often as this allows, between these bounds.
TRIAL_MICROSECONDS, LEAST_TRIALS, MOST_TRIALS = 2_000_000, 50, 2000
# From the launch of ordnance to the special weapons.
FIRE_PARTS = [(13, combat.launch_ordnance), *((step, part) for step, part in PARTS if 14 <= step <= 19)]


class ShipOdds(Struct):
    target: str
    # The hull that it loses, which is at most what it has left.
    damage: dict[str, Any]
    # The chance that it loses all of that.
    kill: float
    # 0 if the odds are exact.
    trials: int
    note: str


class Attack:
    """`table` is the battle as the firing seat sees it."""

    def __init__(self, table: Battle, seat: str, orders: Sequence[Order]) -> None:
        self.table, self.kit, self.world, self.seat, self.orders = table, table.kit, table.world, seat, orders
        self.shots: dict[str, list[Shot]] = defaultdict(list)
        self.blasts: list[Blast] = []
        for order in orders:
            if shot := aim(table, order):
                self.shots[order.target].append(shot)
                if order.slot.startswith("special"):
                    self.blasts.append(Blast(table, order, shot))
        self._screens: dict[str, DefenceScreen] = {}

    def odds(self) -> list[ShipOdds]:
        """The odds for each ship that is fired at, and then for any other that a blast can catch."""
        ships = [self.world.ships[target] for target in list(self.shots) if target in self.world.ships]
        ships += [ship for ship in self.world.in_view() if ship.id not in self.shots and self._splashes(ship)]
        exact, budget = {}, EXACT_NANOSECONDS
        for ship in ships:
            if not self._entangled(ship) and (cost := self._cost(ship)) <= budget:
                exact[ship.id], budget = self._exact(ship), budget - cost
        tried = self._tried([ship for ship in ships if ship.id not in exact])
        answers = []
        for ship in ships:
            trials, damage = (0, exact[ship.id]) if ship.id in exact else (self._trials, tried[ship.id])
            kill = min(1.0, damage.get(self._left(ship), 0.0))
            answers.append(ShipOdds(ship.id, summary(damage), kill, trials, self._note(ship, damage, trials)))
        return answers

    def _left(self, ship: Ship) -> int:
        return self.kit.design(ship.id).hull - ship.damage

    def _at(self, ship: Ship) -> list[Shot]:
        return self.shots.get(ship.id, [])

    def _splashes(self, ship: Ship) -> list[Blast]:
        """The blasts that are aimed at another, and can hurt it."""
        near = (blast for blast in self.blasts if blast.shot.target != ship.id and blast.reaches(ship))
        return [blast for blast in near if pierces(self.kit, ship.id, blast.shot.cause)]

    def _screen(self, ship: Ship) -> DefenceScreen:
        kit, world = self.kit, self.world
        group = covered_by(kit, world, ship)
        if group[0].id not in self._screens:
            salvoes = [shot for each in group for shot in self._at(each) if shot.ordnance]
            volleys = [(sum(defence_shots(kit, world, each)), defence_chance(kit, each)) for each in group]
            self._screens[group[0].id] = DefenceScreen(kit.charts, salvoes, volleys)
        return self._screens[group[0].id]

    def _cost(self, ship: Ship) -> int:
        outcomes = sum(shot.rolls + 10 * shot.dice + 1 for shot in self._at(ship) if not shot.ordnance)
        outcomes += sum(10 * blast.shot.dice * (blast.spread + 1) for blast in self._splashes(ship))
        return self._screen(ship).cost(ship.id, self._left(ship)) + outcomes * (self._left(ship) + 3000)

    def _exact(self, ship: Ship) -> Distribution:
        others = [shot_damage(shot, shot.rolls) for shot in self._at(ship) if not shot.ordnance]
        others += [self._splash(blast, ship) for blast in self._splashes(ship)]
        return total_damage(self._screen(ship).damage(ship.id, self._left(ship)), others, self._left(ship))

    def _splash(self, blast: Blast, ship: Ship) -> Distribution:
        def struck(spreads: int) -> Distribution:
            return branch(thrown(f"{blast.shot.dice}d10"), lambda rolled: {blast.damage(rolled, spreads, ship): 1.0})

        if ship.at == blast.at:
            on_a_hit = struck(0)
        else:
            on_a_hit = branch(hits(blast.spread, 100 / 6), lambda spreads: struck(spreads) if spreads else {0: 1.0})
        return branch(hits(1, blast.shot.chance), lambda hit: on_a_hit if hit else {0: 1.0})

    def _entangled(self, ship: Ship) -> bool:
        """Whether an earlier step of the fire can change the rolls that a later one makes at this ship."""
        shots, splashes = self._at(ship), self._splashes(ship)
        if any(shot.ordnance for shot in shots) and any(map(self._weakened, covered_by(self.kit, self.world, ship))):
            return True
        # Cannon fire after the defences, with the craft that are left.
        if any(s.unit in self._exposed and not s.ordnance and s.cause.weapon != "L" for s in shots):
            return True
        reach = self.kit.rules["flight.recon_range"]
        scouts = (each for each in self._exposed if self.world.squadrons[each].mission == "recon")
        if any(self.world.apart(each, ship.id) <= reach for each in scouts):
            return True
        # A special weapon does not fire at a target that is gone, and a wave falls with its ship.
        sources = [other.id for other in self.world.afloat() if other.wave and other is not ship]
        return any(map(self._may_fall, [*sources, *(blast.shot.target for blast in splashes)]))

    @cached_property
    def _exposed(self) -> set[str]:
        """The firer's squadrons that defence shots can reach."""
        kit, world = self.kit, self.world
        guards = [foe for foe in world.afloat(kit.terms.enemy(self.seat)) if defence_shots(kit, world, foe)[1]]
        flying = world.aloft(self.seat)
        return {each.id for each in flying if any(in_reach_of_defence(kit, world, each, foe) for foe in guards)}

    def _weakened(self, ship: Ship) -> bool:
        """Whether strafing, which comes before the defences, can sink it or spoil its aim."""
        most = sum(most_damage(shot) for shot in self._at(ship) if shot.cause.weapon == "L")
        chart, hull = self.kit.charts["damaged_fire"], self.kit.design(ship.id).hull
        before, after = (chart.at(100 * damage // hull) for damage in (ship.damage, ship.damage + most))
        return most >= self._left(ship) or before is not after

    def _may_fall(self, unit_id: str) -> bool:
        """Whether the fire that comes before the special weapons can destroy it."""
        if ship := self.world.ships.get(unit_id):
            return sum(most_damage(shot) for shot in self._at(ship) if not shot.dice) >= self._left(ship)
        # An escort draws attacks onto itself, so any dogfight may reach a squadron.
        return any(order.slot == "attack" and order.target in self.world.squadrons for order in self.orders)

    @cached_property
    def _trials(self) -> int:
        kit, world = self.kit, self.world
        shots = [shot for listed in self.shots.values() for shot in listed]
        salvoes, units = sum(shot.ordnance for shot in shots), len(world.ships) + len(world.squadrons)
        defence = sum(sum(defence_shots(kit, world, foe)) for foe in world.afloat(kit.terms.enemy(self.seat)))
        each = 150 + 10 * units + len(world.ships) * units // 2 + len(shots) * (40 + units // 2)
        each += min(defence, 3 * sum(shot.rolls for shot in shots)) * (2 + salvoes // 4)
        if TRIAL_MICROSECONDS // each < LEAST_TRIALS // 3:
            raise InputError("This attack is too large to work out its odds.")
        return max(LEAST_TRIALS, min(MOST_TRIALS, TRIAL_MICROSECONDS // each // 50 * 50))

    def _tried(self, ships: Collection[Ship]) -> dict[str, Distribution]:
        """Plays the fire on copies of the battle, with dice of its own."""
        tallies: dict[str, Counter[int]] = {ship.id: Counter() for ship in ships}
        start, dice = copy_of(self.world), SeededDice(0)
        start.orders, start.salvoes = list(self.orders), []
        for ship in start.ships.values():
            # Fusion reactions are left out, as they are from exact odds.
            ship.fusion_tests = -len(FIRE_PARTS)
        for _ in range(self._trials if ships else 0):
            trial = Table(self.kit, State(copy_of(start), [], {}, self.table.state.turn), dice)
            for trial.world.step, part in FIRE_PARTS:
                part(trial)
            for ship in ships:
                tallies[ship.id][trial.world.ships[ship.id].damage - ship.damage] += 1
        return {each: {lost: n / self._trials for lost, n in tally.items()} for each, tally in tallies.items()}

    def _note(self, ship: Ship, damage: Distribution, trials: int) -> str:
        said = [f"Estimated from {trials:,} trials" if trials else "Exact"]
        if any(shot.ordnance for shot in self._at(ship)) and (shots := self._screen(ship).shots):
            whose = "its command group" if len(covered_by(self.kit, self.world, ship)) > 1 else "its own"
            said.append(f"after {shots} defence {plural('shot', shots)} of {whose}")
        # Two standard errors.
        doubt = (
            f" The mean is good to about {2 * (moments(damage)[1] / trials) ** 0.5:.1f} either way." if trials else ""
        )
        return f"{', '.join(said)}.{doubt}"
