"""The exact damage of a weapon that is written as data, and the stand-in worth that follows from it."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import product
from statistics import fmean

from hexfleet.authoring import Distribution, mean, uniform
from hexfleet.rulesets.sfb.bots.captain.firepower import ARRIVES
from hexfleet.rulesets.sfb.bots.captain.inventions import STRIKE_WORTH
from hexfleet.rulesets.sfb.model.part_data import Aim
from hexfleet.rulesets.sfb.model.state import IMPULSES, Load
from hexfleet.rulesets.sfb.play.weapons.defined import DefinedWeapon
from hexfleet.rulesets.sfb.play.weapons.fire import FACES
from hexfleet.rulesets.sfb.play.weapons.invented import weapon_from
from hexfleet.rulesets.sfb.play.weapons.launcher import Launcher
from hexfleet.rulesets.sfb.ships.design import WeaponSpec
from hexfleet.rulesets.sfb.ships.weapon_definition import OVERLOAD, STANDARD, Strike, WeaponDefinition, way_name

# The ranges at which a battle is decided, and about how many turns of it have any fire.
FIGHTING_RANGES = range(3, 9)
FIGHTING_TURNS = 6
# What a point of damage in every turn adds to a ship. A phaser-1 then comes to about 4 BPV.
BPV_PER_DAMAGE = 1.4

# The exact damage of one shot, by range, and where it strikes.
Shot = tuple[Callable[[int], Distribution], Strike]


def _direct(weapon: DefinedWeapon, load: Load, mode: str, reach: int) -> Distribution:
    spec, aim = WeaponSpec(weapon.name), Aim(reach, reach)
    if weapon.refusal(spec, load, mode, aim):
        return {0: 1.0}
    return uniform(weapon.damage(spec, load, mode, aim, sum(faces)) for faces in product(FACES, repeat=weapon.dice))


def _seeking(weapon: Launcher, load: Load, hexes: int) -> Distribution:
    return {weapon.warhead_after(load, hexes): 1.0}


def shots_of(definition: WeaponDefinition) -> dict[str, Shot]:
    """A shot in each mode, the standard one first, at a ship with no ECM. The other modes are left at standard."""
    weapon = weapon_from(definition)
    if isinstance(weapon, Launcher):
        kinds = weapon.kinds.items()
        return {mode: (partial(_seeking, weapon, Load(mode, ready=True)), kind.strikes) for mode, kind in kinds}
    modes = [STANDARD, *[OVERLOAD] * bool(definition.power.overload), *(mode.name for mode in definition.modes)]
    samples = weapon.samples()
    chosen = {mode: samples[way_name(definition.name, mode)] for mode in modes}
    return {mode: (partial(_direct, weapon, *sample), weapon.strikes(*sample)) for mode, sample in chosen.items()}


def shots_a_turn(definition: WeaponDefinition) -> float:
    """Over many turns, with all the energy that it can take and without a fast load."""
    power, rate = definition.power, definition.rate
    if power.source == "turns":
        shots = 1 / (len(power.energy) + power.cooling)
    else:
        shots = min(rate.shots, power.store // power.energy[0]) if power.source == "store" else rate.shots
    return min(shots, IMPULSES / rate.gap * (rate.shots if rate.together else 1)) if rate.gap else shots


@lru_cache(maxsize=256)
def firepower(definition: WeaponDefinition) -> float:
    """Its mean damage in a turn of a close fight, in the best mode for each range that does not destroy it."""
    burning = {mode.name for mode in definition.modes if mode.burns_out}
    shots = [shot for mode, shot in shots_of(definition).items() if mode not in burning]
    each = fmean(max(mean(odds(reach)) * STRIKE_WORTH[strikes] for odds, strikes in shots) for reach in FIGHTING_RANGES)
    often = min(shots_a_turn(definition), (definition.rate.ammunition or 999) / FIGHTING_TURNS)
    return each * often * (ARRIVES if definition.seeker else 1)


def flak(definition: WeaponDefinition) -> float:
    """How many drones it can be expected to take in a turn."""
    return shots_a_turn(definition) * 0.75 if definition.guards != "never" else 0.0


def points_of(definition: WeaponDefinition) -> float:
    """The BPV of one mount."""
    return definition.points or max(0.5, round(2 * BPV_PER_DAMAGE * firepower(definition)) / 2)
