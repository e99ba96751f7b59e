"""The mauler: it does as much damage as it is given energy, from the form or from the batteries."""

from collections.abc import Iterable, Sequence

from hexfleet.authoring import Distribution, Rules
from hexfleet.rulesets.sfb.model.kit import Battle, Gun, Kit, Weapon
from hexfleet.rulesets.sfb.model.part_data import Aim, Arming, Offer
from hexfleet.rulesets.sfb.model.range_tables import banded, out_of_reach, range_heads
from hexfleet.rulesets.sfb.model.state import POINT, Act, Load, Mount, Unit, World
from hexfleet.rulesets.sfb.play.systems.sensors import scaled
from hexfleet.rulesets.sfb.play.weapons.armament import draw_reserve
from hexfleet.rulesets.sfb.play.weapons.fire import odds
from hexfleet.rulesets.sfb.play.weapons.heavy import OFF
from hexfleet.rulesets.sfb.ships.design import WeaponSpec

MAULER = "mauler"
# The form offers energy in these steps. Two of them have the keys that presets and captains look for.
STEP = 5
KEYS = {2 * STEP: "standard", 4 * STEP: "overload"}


def charged(points: int) -> Load:
    return Load("standard", 1, points * POINT, True)


class Mauler(Weapon):
    name = MAULER
    rule = "maulers"
    hit_as = "torpedo"

    def __init__(self, rules: Rules) -> None:
        self.table, self.jamming = rules.table(MAULER), rules["sensors.impact"]
        self.repair, self.gap = self.table["repair"], rules["fire.gap"]
        steps = range(STEP, self.table["most_energy"] + 1, STEP)
        self._armings = [
            OFF,
            *(Arming(KEYS.get(n, f"energy-{n}"), f"{n} energy", n * POINT, charged(n)) for n in steps),
        ]

    def armings(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        return self._armings

    def end_turn(self, mount: Mount, load: Load) -> Load:
        return Load()

    def describe(self, load: Load) -> str:
        return f"{load.energy // POINT} energy" if load.ready else ""

    def refusal(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        return out_of_reach(aim, max(self.table["bands"], default=0))

    def damage(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim, roll: int) -> int:
        """A mauler cannot miss, but ECM weakens it as it does a seeker's warhead."""
        percent = banded(self.table["bands"], self.table["percent"], aim.effective, 0)
        return scaled(load.energy // POINT * percent // 100, roll + aim.shift, self.jamming)

    def samples(self) -> dict[str, tuple[Load, str]]:
        return {MAULER: (charged(2 * STEP), "standard"), f"overloaded {MAULER}": (charged(4 * STEP), "standard")}

    def chart(self) -> Sequence[Sequence[object]]:
        shares = (f"{percent / 100:g}" for percent in self.table["percent"])
        return [["Range", *range_heads(self.table["bands"])], ["Damage for each point", *shares]]

    def offers(self, kit: Kit, world: World, unit: Unit, gun: Gun) -> Iterable[Offer]:
        held = unit.secret.loads[gun.index].energy // POINT
        most = min(unit.secret.battery // POINT, self.table["most_energy"] - held)
        if most > 0 and not self.unready(world, unit.mounts[gun.index]):
            # A browser would put plain numbers in rising order, and the most should come first.
            options = {f"+{n}": f"{n} more, for {held + n} in all" for n in range(most, 0, -1)}
            yield Offer(f"maul:{gun.index}", f"Batteries to {gun.label}", self.rule, 5, options, certain=True)

    def perform(self, table: Battle, unit: Unit, gun: Gun, act: Act) -> None:
        loads = unit.secret.loads
        loads[gun.index] = charged(loads[gun.index].energy // POINT + int(act.option))
        draw_reserve(table, unit, int(act.option) * POINT, gun.label)


def odds_with(points: int, kit: Kit, aim: Aim) -> tuple[Distribution, str]:
    mauler, spec, load = Mauler(kit.rules), WeaponSpec(MAULER), charged(points)
    why = kit.sensors.refusal(kit, aim) or mauler.refusal(spec, load, "standard", aim)
    return ({0: 1.0}, why) if why else (odds(kit, mauler, spec, load, "standard", aim), "")
