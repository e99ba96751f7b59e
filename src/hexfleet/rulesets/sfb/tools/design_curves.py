"""What a design can do, for its editor: the power that each speed leaves, and its fire by range and bearing."""

from typing import Any

from hexfleet.authoring import mean
from hexfleet.rulesets.sfb.model.energy_form import VITAL, WEAPONS, EnergyForm
from hexfleet.rulesets.sfb.model.kit import Gun, Kit
from hexfleet.rulesets.sfb.model.state import POINT, Battlefield, SeatOrders, Unit, World
from hexfleet.rulesets.sfb.play.energy.allocation import blank_form
from hexfleet.rulesets.sfb.play.units import make_unit
from hexfleet.rulesets.sfb.play.weapons.fire import odds
from hexfleet.rulesets.sfb.tools.odds import Conditions

LONGEST_RANGE = 30
# The weapon status at which phasers can be charged, and nothing is armed yet.
WARM = 1


def _alone(kit: Kit, name: str) -> tuple[World, Unit]:
    unit = make_unit(kit, name, name, "owner", (1, 0), 0, status=WARM)
    # It is under way, so that acceleration sets no limit.
    unit.speed = unit.paid_speed = 31
    return Battlefield(units={unit.id: unit}, bridges={"owner": SeatOrders()}), unit


def _cost(form: EnergyForm, preset: str, first: int, last: int) -> float:
    """The power that a preset would like for the lines of these priorities."""
    wishes = form.wishes(preset)
    lines = [line for line in form.lines if first <= line.priority <= last]
    return sum(line.uses(wishes[line.key]).get("power", 0) for line in lines) / POINT


def power_curve(kit: Kit, name: str) -> dict[str, Any] | None:
    """The power at each speed, from the ship's own energy form without its batteries. None for a craft."""
    form = blank_form(kit, *_alone(kit, name))
    if "power" not in form.pools:
        return None
    made, running = (form.pools["power"] - form.batteries) / POINT, _cost(form, "cruise", 0, VITAL)
    left = [made - running]
    for line in form.lines:
        if line.key in ("speed", "impulse-move"):
            for _ in line.affordable(form.pools)[1:]:
                left.append(left[-1] - line.each["power"] / POINT)
    return {
        "made": made,
        "running": running,
        # By speed, from 0.
        "left": [round(power, 2) for power in left if power >= 0],
        "standard": _cost(form, "cruise", VITAL + 1, WEAPONS),
        "overloaded": _cost(form, "attack", VITAL + 1, WEAPONS),
    }


def _means(kit: Kit, gun: Gun) -> list[list[float]]:
    """For each way of loading it, the standard one first: the mean damage of one mount in an impulse, by range."""
    weapon, spec, curves = gun.weapon, gun.spec, []
    shots = 1 if weapon.gap else weapon.shots
    for load, mode in weapon.samples().values():
        aims = [Conditions(range=hexes).aim(kit) for hexes in range(LONGEST_RANGE + 1)]
        usable = mode in (*weapon.modes(load), *weapon.fitted_modes(spec))
        curves.append(
            [
                shots * mean(odds(kit, weapon, spec, load, mode, aim))
                if usable and not weapon.refusal(spec, load, mode, aim)
                else 0
                for aim in aims
            ]
        )
    return curves


def firepower(kit: Kit, name: str) -> list[dict[str, Any]]:
    """At each 30 degrees from the bow: direct fire on a ship with no ECM, by range, with standard and best loads."""
    kinds: dict[object, list[list[float]]] = {}
    guns = []
    for gun in kit.resolve(name).guns:
        if (key := (gun.spec.type, gun.spec.range, *gun.spec.fittings)) not in kinds:
            kinds[key] = _means(kit, gun)
        if curves := kinds[key]:
            guns.append((gun.arc, curves[0], list(map(max, zip(*curves, strict=True)))))

    def total(degrees: int, which: int) -> list[float]:
        bearing = [(standard, best)[which] for arc, standard, best in guns if degrees in arc]
        return [round(sum(curve[hexes] for curve in bearing), 2) for hexes in range(LONGEST_RANGE + 1)]

    return [{"degrees": d, "standard": total(d, 0), "best": total(d, 1)} for d in range(0, 360, 30)]
