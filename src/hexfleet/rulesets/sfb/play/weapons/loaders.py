"""The ways in which a weapon that is written as data gets its energy."""

from hexfleet.authoring import capitalised
from hexfleet.rulesets.sfb.model.part_data import Arming
from hexfleet.rulesets.sfb.model.range_tables import banded
from hexfleet.rulesets.sfb.model.state import POINT, Load, energy
from hexfleet.rulesets.sfb.play.weapons.esg import chargings
from hexfleet.rulesets.sfb.play.weapons.heavy import OFF
from hexfleet.rulesets.sfb.ships.weapon_definition import OVERLOAD, STANDARD, ArmedMode, Power

CHARGED = Load(STANDARD, ready=True)
# A graded overload goes up by half points of energy, and its keys on the form count them.
HALF = POINT // 2


class Loader:
    """This one is always ready: it draws on the phaser capacitor, or needs no energy."""

    def initial(self, status: int) -> Load:
        return CHARGED

    def armings(self, load: Load) -> list[Arming]:
        return []

    def boosts(self, load: Load) -> list[Arming]:
        return []

    def describe(self, load: Load) -> str:
        return ""

    def spent(self, load: Load) -> Load:
        return load

    def end_turn(self, load: Load) -> Load:
        return load

    def sample(self, mode: str) -> Load:
        """A load that is ready in a mode."""
        return Load(mode, ready=True)


class OwnCapacitor(Loader):
    def __init__(self, power: Power) -> None:
        self.size, self.cost = power.store, energy(power.energy[0])

    def _charged(self, amount: int) -> Load:
        return Load(STANDARD, energy=amount, ready=amount >= self.cost)

    def initial(self, status: int) -> Load:
        return self._charged(self.size * POINT * (status >= 2))

    def armings(self, load: Load) -> list[Arming]:
        return chargings(load, self.size, self._charged)

    def describe(self, load: Load) -> str:
        return f"charge {load.energy // POINT}"

    def spent(self, load: Load) -> Load:
        return self._charged(max(0, load.energy - self.cost))

    def sample(self, mode: str) -> Load:
        return self._charged(self.cost)


class ArmedInTurns(Loader):
    """A fast load is ready with `turns` at 1. A rolling weapon pays afresh each turn, so its load keeps no energy."""

    def __init__(self, power: Power, modes: list[ArmedMode]) -> None:
        self.power, self.graded, self.fast = power, power.overload, power.fast_load
        self.costs = [energy(cost) for cost in power.energy]
        self.last, self.standard = len(self.costs), sum(self.costs)
        self.rolling, self.held = power.holding == "rolling", power.holding == "held"
        # The form falls back on the option before one that cannot be paid for, so they go from the cheapest up.
        self.settings = [*(mode.name for mode in modes if not energy(mode.extra)), STANDARD]
        self.extras = {m.name: energy(m.extra) for m in sorted(modes, key=lambda m: m.extra) if energy(m.extra)}
        self.holds = {STANDARD: energy(power.hold)} | {m.name: energy(m.hold) for m in modes if m.hold is not None}
        self.most_halves = energy(self.graded.most_energy) // HALF if self.graded else 0

    def _load(self, mode: str, turns: int, stored: int, ready: bool, bonus: int = 0) -> Load:
        return Load(mode, turns, 0 if self.rolling else stored, ready, bonus)

    def _arming(self, key: str, label: str, cost: int, load: Load, any_power: int = 0) -> Arming:
        return Arming(key, label, cost, load, (cost - any_power) * self.power.warp)

    def is_fast(self, load: Load) -> bool:
        return load.ready and load.turns == 1 < self.last

    def is_graded(self, load: Load) -> bool:
        return self.graded is not None and load.mode == OVERLOAD

    def grades(self, least: int = 0) -> range:
        """The overloads of at least so much energy, in half points."""
        return range(max(self.standard // HALF + 1, -(-least // HALF)), self.most_halves + 1)

    def warhead(self, stored: int) -> int:
        """The warhead of a graded overload with so much energy."""
        return stored // HALF * self.graded.most_damage // (self.most_halves or 1) if self.graded else 0

    def feedback(self, load: Load, reach: int) -> int:
        graded = self.graded
        if graded is None or reach > graded.feedback_range:
            return 0
        return banded(graded.warheads, graded.feedback, self.warhead(load.energy), graded.feedback[-1])

    def _hold(self, load: Load) -> int:
        if (graded := self.graded) and load.mode == OVERLOAD:
            return energy(banded(graded.warheads, graded.hold, self.warhead(load.energy), graded.hold[-1]))
        return self.holds.get(load.mode, 0)

    def initial(self, status: int) -> Load:
        if status == 3 and self.held:
            return Load(STANDARD, self.last, self.standard, True, energy(self.graded.free_energy) if self.graded else 0)
        if status >= 2 and self.last > 1:
            return self._load(STANDARD, self.last - 1, sum(self.costs[:-1]), False)
        return Load()

    def _label(self, load: Load, turns: int, mode: str) -> str:
        if load.ready and not self.rolling:
            return f"Hold {mode}" if mode == load.mode or mode not in self.extras else capitalised(mode)
        if self.last == 1 or mode in self.extras:
            return capitalised(mode)
        plain = len(self.settings) == 1 and not self.graded
        if load.ready:
            return "Keep rolling" + f" {mode}" * (not plain)
        verb = "Begin" if turns == 1 else "Finish" if turns == self.last else "Continue"
        return f"{verb} {'arming' if plain else mode}"

    def armings(self, load: Load) -> list[Arming]:
        turns = self.last if load.ready else load.turns + 1
        holding, ready = load.ready and not self.rolling, turns == self.last
        upkeep = self._hold(load) if holding else self.costs[turns - 1]
        paid = self.extras.get(load.mode, 0) * holding
        stored = load.energy + upkeep * (not holding)

        def arming(key: str, words: str, mode: str, more: int, cost: int) -> Arming:
            after = self._load(mode, turns, stored + more, ready)
            return self._arming(key, self._label(load, turns, words), upkeep + cost, after, upkeep * holding)

        armings = [OFF]
        if not paid and not self.is_graded(load):
            armings += [arming(mode, mode, mode, 0, 0) for mode in self.settings]
        for mode, extra in self.extras.items() if ready else ():
            if not paid or extra > paid or mode == load.mode:
                armings.append(arming(mode, mode, mode, extra - paid, extra - paid))
        to_come = sum(self.costs[turns:])
        for halves in (grades := self.grades(stored + to_come)):
            full = halves * HALF
            more = max(0, min(full * turns // self.last, full - to_come) - stored)
            words = f"{OVERLOAD} {self.warhead(full)}"
            armings.append(arming(f"{OVERLOAD}-{halves}", words, OVERLOAD, more, max(0, more - load.bonus)))
        if grades and not ready and not load.turns:
            # The whole of the overload may go in with the first turn's energy (E4.411).
            total = grades[-1] * HALF - to_come
            armings.append(self._arming("prepaid", "Begin, with all the overload", total, Load(OVERLOAD, 1, total)))
        return armings + self._fast_loads() * (not load.turns)

    def _fast_grades(self, least: int = 0) -> list[int]:
        most = energy(self.fast.most_energy) if self.fast else 0
        return [halves for halves in self.grades(least) if halves * HALF <= most]

    def _fast_loads(self) -> list[Arming]:
        if not self.fast:
            return []
        armings = [self._arming("fast", "Fast load", self.standard, self._load(STANDARD, 1, self.standard, True))]
        for halves in self._fast_grades():
            label, cost = f"Fast overload {self.warhead(halves * HALF)}", halves * HALF
            armings.append(self._arming(f"fast-{halves}", label, cost, Load(OVERLOAD, 1, cost, True)))
        return armings

    def boosts(self, load: Load) -> list[Arming]:
        # A setting, such as a proximity fuse, is changed only on the energy form (E4.34).
        if (not load.ready and self.last > 1) or load.mode in self.settings[:-1]:
            return []
        paid = self.standard + self.extras.get(load.mode, 0) if load.ready else 0
        boosts = []
        for mode, extra in {STANDARD: 0, **self.extras}.items():
            if (total := self.standard + extra) > paid or not load.ready:
                after = self._load(mode, load.turns or 1, total, True)
                boosts.append(self._arming(mode, capitalised(mode), total - paid, after))
        for halves in (self._fast_grades if self.is_fast(load) else self.grades)(load.energy + 1):
            label, after = (
                f"Overload to {self.warhead(halves * HALF)}",
                Load(OVERLOAD, load.turns or 1, halves * HALF, True),
            )
            boosts.append(self._arming(f"{OVERLOAD}-{halves}", label, after.energy - load.energy, after))
        return boosts

    def describe(self, load: Load) -> str:
        if not load.ready:
            return f"arming, turn {load.turns}" if load.mode else ""
        return f"{OVERLOAD} {self.warhead(load.energy)}" if self.is_graded(load) else load.mode

    def spent(self, load: Load) -> Load:
        return Load()

    def end_turn(self, load: Load) -> Load:
        keeps = self.rolling or (self.held and (load.mode in self.holds or self.is_graded(load)))
        return load if keeps or not load.ready else Load()


def loader_for(power: Power, modes: list[ArmedMode]) -> Loader:
    if power.source == "turns":
        return ArmedInTurns(power, modes)
    return OwnCapacitor(power) if power.source == "store" else Loader()
