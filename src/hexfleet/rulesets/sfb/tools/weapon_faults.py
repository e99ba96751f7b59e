"""The ways in which an invented weapon can contradict itself, each at its field."""

import re
from collections.abc import Iterator, Sequence

from hexfleet.authoring import FieldFault, counted, fold
from hexfleet.rulesets.sfb.model.state import energy
from hexfleet.rulesets.sfb.play.weapons.loaders import HALF
from hexfleet.rulesets.sfb.ships.weapon_definition import OVERLOAD, Chart, Mode, Overload, WeaponDefinition

# Of one shot, in its strongest modes.
MOST_IN_A_SHOT = 400
_NAME = re.compile(r"[^\W\d_][\w '’.-]*")
_NAME_RULE = "A name starts with a letter, and has only letters, digits, spaces, hyphens, full stops and apostrophes."
# The energy form and the bots give these their own meanings.
_KEPT_MODES = re.compile(r"standard|off|prepaid|rolling|bolt|pulse|fast\d*|overload\d+|overloaded|withoutuim")


def _first(checks: Sequence[tuple[str, object, str]], prefix: str = "") -> Iterator[FieldFault]:
    """The first check that fails at each field. A check is a field, whether it is at fault, and why."""
    told = set()
    for field, fails, text in checks:
        if fails and field not in told:
            told.add(field)
            yield FieldFault(prefix + field, text)


def _rises(numbers: Sequence[int]) -> bool:
    return list(numbers) == sorted(set(numbers))


def _largest(chart: Chart) -> int:
    return max([*chart.damage, *(cell for row in chart.grid for cell in row)], default=0)


def _harms_at(chart: Chart, least: int, most: int | None) -> bool:
    """Whether any column that a range from `least` to `most` falls in can do damage."""
    hits = chart.hit or [12] * len(chart.bands)
    damage = [max(column) for column in zip(*chart.grid, strict=False)] or chart.damage_row()
    columns = zip([0, *(end + 1 for end in chart.bands)], chart.bands, hits, damage, strict=False)
    return any(
        hit >= chart.dice and amount and max(start, least) <= (end if most is None else min(end, most))
        for start, end, hit, amount in columns
    )


def _past_the_end(chart: Chart) -> str:
    return f"Its chart ends at {chart.bands[-1]}, so it cannot reach so far."


def _chart_faults(chart: Chart, seeks: bool, prefix: str) -> Iterator[FieldFault]:
    count, grid, rolls = len(chart.bands), chart.roll == "grid", chart.roll in ("hit", "hit-2d6")
    each = f"The chart has {counted(count, 'column')}, so give {counted(count, 'number')}"
    top = 6 * chart.dice
    checks = [
        ("roll", seeks and chart.roll != "none", "A seeking weapon makes no roll. Choose “No roll”."),
        ("roll", not seeks and chart.roll == "none", "Only a seeking weapon makes no roll."),
        ("bands", not _rises(chart.bands), "Each column must end at a longer range than the one before."),
        ("bands", seeks and not chart.bands[-1], "A seeking weapon must be able to fly at least 1 hex."),
        ("hit", rolls and len(chart.hit) != count, f"{each}, not {len(chart.hit)}."),
        ("hit", max(chart.hit, default=0) > top, f"The highest roll is {top}, which always hits."),
        ("hit", rolls and max(chart.hit, default=0) < chart.dice, "No roll would ever hit."),
        ("damage", not grid and len(chart.damage) not in (1, count), f"{each}, or one for them all."),
        ("damage", seeks and 0 in chart.damage, "A warhead is at least 1. End the chart where the weapon ends."),
        ("damage", not grid and not _harms_at(chart, 0, None) and any(chart.hit), "No hit would do any damage."),
        ("grid", grid and len(chart.grid) != 6, f"Give six rows, one for each face of the die, not {len(chart.grid)}."),
        *((f"grid.{n}", len(row) != count, f"{each} in row {n + 1}.") for n, row in enumerate(chart.grid)),
        ("grid", grid and not _largest(chart), "No roll would do any damage."),
    ]
    return _first(checks, prefix)


def _power_faults(weapon: WeaponDefinition) -> Iterator[FieldFault]:
    power, rate, seeks = weapon.power, weapon.rate, weapon.seeker is not None
    source, first, fast, graded = power.source, power.energy[0], power.fast_load, power.overload
    by_shot, in_turns = source in ("capacitor", "store"), source == "turns"
    checks = [
        ("power.source", seeks and source == "capacitor", "The phaser capacitor cannot launch a seeking weapon."),
        ("power.energy", by_shot and len(power.energy) > 1, "Give one number: the energy of a shot."),
        (
            "power.energy",
            by_shot and not energy(first),
            "A shot takes some energy. If not, choose “It needs no energy”.",
        ),
        ("power.energy", source == "store" and first % 1, "A capacitor of its own is spent in whole points."),
        ("power.store", source == "store" and power.store < first, f"It must hold at least one shot, of {first:g}."),
        ("power.fast_load", fast and len(power.energy) == 1, "It is armed in one turn already."),
        ("power.fast_load.most_energy", fast and fast.most_energy and not graded, "It has no graded overload."),
        (
            "power.fast_load.most_range",
            fast and fast.most_range < weapon.least_range,
            f"This is shorter than its least range of {weapon.least_range}, so a fast load could never fire.",
        ),
        ("rate.shots", in_turns and rate.shots > 1, "A weapon that is armed on the energy form holds one shot."),
        ("rate.together", rate.together and rate.shots == 1, "It has only one shot a turn."),
        ("rate.together", rate.together and source == "store", "A capacitor of its own gives one shot at a time."),
        ("rate.gap", rate.shots > 1 and not rate.together and not rate.gap, "Give a gap, or tick that they need none."),
        (
            "rate.shots",
            not rate.together and (rate.shots - 1) * rate.gap > 31,
            f"With a gap of {rate.gap} impulses, {rate.shots} shots do not fit into a turn.",
        ),
        ("guards", weapon.guards != "never" and seeks, "Only a direct-fire weapon fires unasked."),
        ("guards", weapon.guards != "never" and in_turns, "A weapon that is armed over turns never fires unasked."),
        ("guards", weapon.guards != "never" and weapon.strikes == "shields", "It cannot harm a seeking weapon."),
        ("hit_as", seeks and weapon.hit_as == "phaser", "A launcher is destroyed by torpedo hits or drone hits."),
        ("firing_modes", seeks and weapon.firing_modes, "A seeking weapon's modes are chosen when it is armed."),
        ("armed_modes", not in_turns and weapon.armed_modes, "Only a weapon that is armed over turns has these."),
    ]
    yield from _first(checks)
    if graded:
        yield from _overload_faults(weapon, graded)


def _overload_faults(weapon: WeaponDefinition, graded: Overload) -> Iterator[FieldFault]:
    power, count = weapon.power, len(graded.warheads)
    each = f"Give {counted(count, 'number')}, one for each size of warhead."
    charts = [weapon.chart, *(mode.chart for mode in weapon.firing_modes if mode.chart)]
    standard, fast = sum(map(energy, power.energy)), power.fast_load
    too_little = f"It must be at least half a point more than the standard arming of {sum(power.energy):g}."
    checks = [
        ("overload", any(c.roll in ("grid", "none") for c in charts), "A graded overload needs a roll to hit."),
        ("overload", power.holding == "rolling", "A graded overload cannot be kept by paying the last turn again."),
        (
            "overload",
            any(mode.extra for mode in weapon.armed_modes),
            "Use either a graded overload or ways to arm it for extra energy, not both.",
        ),
        ("overload.most_energy", graded.most_energy * 2 % 1, "An overload goes up by half points."),
        ("overload.most_energy", energy(graded.most_energy) // HALF <= standard // HALF, too_little),
        ("overload.most_range", graded.most_range > max(weapon.chart.bands), _past_the_end(weapon.chart)),
        ("overload.warheads", not _rises(graded.warheads), "Each must be larger than the one before."),
        ("overload.hold", len(graded.hold) != count, each),
        ("overload.feedback", len(graded.feedback) != count, each),
        ("overload.free_energy", graded.free_energy and power.holding != "held", "Only a held weapon starts armed."),
        ("fast_load.most_energy", fast and 0 < energy(fast.most_energy) < standard + HALF, too_little),
    ]
    return _first(checks, "power.")


def _mode_faults(weapon: WeaponDefinition, mode: Mode, prefix: str, taken: set[str]) -> Iterator[FieldFault]:
    seeks, chart, name = weapon.seeker is not None, mode.chart or weapon.chart, fold(mode.name)
    chart_faults = list(_chart_faults(chart, seeks, f"{prefix}chart."))
    yield from chart_faults if mode.chart else ()
    most = mode.most_range
    checks = [
        ("name", not _NAME.fullmatch(mode.name), _NAME_RULE),
        ("name", _KEPT_MODES.fullmatch(name), f"The game has its own use for '{mode.name}'. Choose another name."),
        ("name", name in taken, f"It already has a mode called '{mode.name}'."),
        ("chart.roll", chart.dice != weapon.chart.dice, "A mode rolls as many dice as the weapon's own chart."),
        ("most_range", most is not None and most < mode.least_range, "This is shorter than its least range."),
        ("most_range", not chart_faults and (most or 0) > chart.bands[-1], _past_the_end(chart)),
        (
            "least_range" if mode.least_range else "most_range",
            not (seeks or chart_faults or (most is not None and most < mode.least_range))
            and not _harms_at(chart, mode.least_range, most),
            "Its chart does no damage at the ranges that are left to this mode.",
        ),
        ("percent", not chart_faults and _largest(chart) * mode.percent < 100, "This would round every hit down to 0."),
        ("feedback", seeks and mode.feedback, "Only a direct-fire weapon feeds back."),
        ("feedback_range", mode.feedback_range and not mode.feedback, "This mode has no feedback."),
        ("feedback_range", mode.feedback and mode.feedback_range < mode.least_range, "It cannot fire so close."),
        ("burns_out", mode.burns_out and weapon.rate.together, "It could not fire its other shots once destroyed."),
    ]
    taken.add(name)
    yield from _first(checks, prefix)


def _size_faults(weapon: WeaponDefinition) -> Iterator[FieldFault]:
    too_much = f"One shot could do over the limit of {MOST_IN_A_SHOT} damage."
    graded = weapon.power.overload
    # The strongest load: the most that it does on the weapon's chart or its own, and its percentage.
    loads = [(max(_largest(weapon.chart), graded.most_damage if graded else 0), 100)]
    for number, armed in enumerate(weapon.armed_modes):
        loads.append((_largest(armed.chart or weapon.chart), armed.percent))
        if loads[-1][0] * armed.percent // 100 > MOST_IN_A_SHOT:
            yield FieldFault(f"armed_modes.{number}.percent", too_much)
    for number, firing in enumerate(weapon.firing_modes):
        most = max((_largest(firing.chart) if firing.chart else most) * percent // 100 for most, percent in loads)
        if most * firing.percent // 100 > MOST_IN_A_SHOT:
            yield FieldFault(f"firing_modes.{number}.percent", too_much)


def weapon_faults(weapon: WeaponDefinition) -> Iterator[FieldFault]:
    if not _NAME.fullmatch(weapon.name):
        yield FieldFault("name", _NAME_RULE)
    yield from _power_faults(weapon)
    chart_faults = list(_chart_faults(weapon.chart, weapon.seeker is not None, "chart."))
    yield from chart_faults
    if not chart_faults and not _harms_at(weapon.chart, weapon.least_range, None):
        yield FieldFault("least_range", "Its chart does no damage at this range or beyond.")
    taken = {OVERLOAD} if weapon.power.overload else set()
    for number, armed in enumerate(weapon.armed_modes):
        yield from _mode_faults(weapon, armed, prefix := f"armed_modes.{number}.", taken)
        if armed.hold is not None and weapon.power.holding != "held":
            yield FieldFault(f"{prefix}hold", "The weapon itself cannot be held, so neither can this mode.")
    # A graded overload has no least range.
    least_ranges = [weapon.least_range, *(mode.least_range for mode in weapon.armed_modes)]
    nearest = 0 if weapon.power.overload else min(least_ranges)
    for number, firing in enumerate(weapon.firing_modes):
        yield from _mode_faults(weapon, firing, prefix := f"firing_modes.{number}.", taken)
        if firing.most_range is not None and firing.most_range < nearest:
            text = f"The weapon needs a range of {nearest} or more, so this mode could never fire."
            yield FieldFault(f"{prefix}most_range", text)
        if firing.energy is not None and weapon.power.source != "capacitor":
            yield FieldFault(f"{prefix}energy", "Only a weapon on the phaser capacitor pays as it fires.")
    yield from _size_faults(weapon)
