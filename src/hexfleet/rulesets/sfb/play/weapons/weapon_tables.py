"""The tables of a weapon that is written as data, for the manual, the printed sheet and the workshop."""

from hexfleet.authoring import capitalised
from hexfleet.rulesets.sfb.model.range_tables import RangeGrid, range_heads
from hexfleet.rulesets.sfb.ships.weapon_definition import OVERLOAD, STANDARD, Chart, Mode, WeaponDefinition

Rows = list[list[object]]


def _cells(chart: Chart, mode: Mode) -> tuple[list[object], list[object]]:
    """The rolls that hit and the damage, in each column. A column that the mode cannot use has a dash."""
    hits: list[object] = []
    damage: list[object] = []
    starts, rolls = (
        [0, *(end + 1 for end in chart.bands)],
        chart.hit if chart.roll != "none" else [1] * len(chart.bands),
    )
    for start, end, hit, amount in zip(starts, chart.bands, rolls, chart.damage_row(), strict=False):
        amount = amount * mode.percent // 100
        usable = hit and amount
        if chart.roll != "none":
            usable = usable and end >= mode.least_range and (mode.most_range is None or start <= mode.most_range)
        hits.append(f"{chart.dice}–{hit}" if usable else "–")
        damage.append(amount if usable else "–")
    return hits, damage


def _label(chart: Chart, mode: Mode) -> str:
    """Its name, with any limit on its range that falls inside a column, where no dash can show it."""
    limits = []
    if chart.roll != "none":
        limits += [f"from range {mode.least_range}"] * (mode.least_range - 1 not in (-1, *chart.bands))
        limits += [f"to range {mode.most_range}"] * (mode.most_range not in (None, *chart.bands))
    return capitalised(mode.name) + f" ({' '.join(limits)})" * bool(limits)


def _table(chart: Chart, modes: list[Mode], graded: Mode | None = None, most_damage: int = 0) -> Rows:
    if chart.roll == "grid":
        grid = [[cell * modes[0].percent // 100 for cell in row] for row in chart.grid]
        return RangeGrid(chart.bands, grid).chart()
    heads, charts = range_heads(chart.bands), [mode.chart or chart for mode in modes]
    named = [(_label(c, mode), *_cells(c, mode)) for mode, c in zip(modes, charts, strict=True)]
    if chart.roll == "none":
        return [["Hexes flown", *heads], *([name, *damage] for name, _, damage in named)]
    sure = Chart(bands=chart.bands, hit=chart.hit, damage=(1,), roll=chart.roll)
    overloads = [(_label(chart, graded), _cells(sure, graded)[0], f"up to {most_damage}")] if graded else []
    if all(len(each.damage) == 1 for each in charts):
        rows: Rows = [["Hits on", *heads, "Damage"]]
        for (name, hits, _), each, mode in zip(named, charts, modes, strict=True):
            rows.append([name, *hits, each.damage[0] * mode.percent // 100])
        return rows + [[name, *hits, amount] for name, hits, amount in overloads]
    rows = [["Range", *heads]]
    for name, hits, damage in named:
        rows += [[f"{name} hits on", *hits], [f"{name} damage", *damage]]
    return rows + [[f"{name}, for {amount}, hits on", *hits] for name, hits, amount in overloads]


def shares_columns(definition: WeaponDefinition, mode: Mode) -> bool:
    own, usual = mode.chart or definition.chart, definition.chart
    return usual.roll != "grid" and (own.roll, own.bands) == (usual.roll, usual.bands)


def main_table(definition: WeaponDefinition) -> Rows:
    """Its own chart, with a row for each way to arm it that has the same columns."""
    modes = [Mode(name=STANDARD, least_range=definition.least_range)]
    modes += [mode for mode in definition.armed_modes if shares_columns(definition, mode)]
    if graded := definition.power.overload:
        return _table(definition.chart, modes, Mode(name=OVERLOAD, most_range=graded.most_range), graded.most_damage)
    return _table(definition.chart, modes)


def tables_of(definition: WeaponDefinition) -> dict[str, Rows]:
    """By caption: the main table, and that of each other mode with a chart of its own."""
    apart = [mode for mode in definition.armed_modes if not shares_columns(definition, mode)]
    return {definition.name: main_table(definition)} | {
        f"{definition.name}, {mode.name}": _table(mode.chart, [mode])
        for mode in (*apart, *definition.firing_modes)
        if mode.chart
    }
