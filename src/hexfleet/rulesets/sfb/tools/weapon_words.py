"""A weapon's definition as a rule in plain words."""

from collections.abc import Iterable, Iterator

from hexfleet.authoring import counted, join
from hexfleet.rulesets.sfb.model.range_tables import range_heads
from hexfleet.rulesets.sfb.play.weapons.weapon_tables import shares_columns
from hexfleet.rulesets.sfb.ships.weapon_definition import ArmedMode, Chart, Mode, Overload, Seeker, WeaponDefinition
from hexfleet.rulesets.sfb.tools.weapon_figures import points_of

STRIKE_WORDS = {
    "facing": "strikes the facing shield",
    "weakest": "is shared among the weakest shields as a hellbore's is, after the impulse's other fire",
    "weakest-early": "is shared among the weakest shields as a hellbore's is, before the impulse's other fire",
    "even": "is spread evenly over all six shields",
    "inside": "passes every shield, panel and armour box, and is scored inside",
    "shields": "strikes the facing defences before other fire, never goes inside, and cannot harm a craft or a seeker",
}


def _figures(numbers: Iterable[float]) -> str:
    return join(f"{number:g}" for number in numbers)


def _arming(weapon: WeaponDefinition) -> Iterator[str]:
    power = weapon.power
    costs, kind = power.energy, "warp power" if power.warp else "power"
    if power.source == "none":
        yield "It needs no energy."
    elif power.source == "capacitor":
        yield f"A shot takes {costs[0]:g} from the phaser capacitor, which is larger by a turn's shots."
    elif power.source == "store":
        yield f"It has its own capacitor of {power.store}, charged on the energy form. A shot takes {costs[0]:g}."
    else:
        if len(costs) == 1:
            yield f"It is armed with {costs[0]:g} {kind} in the turn that it fires, on the form or from the batteries."
        else:
            yield f"It is armed over {len(costs)} turns running, with {_figures(costs)} {kind}."
            yield "It can fire in the last of them."
        yield {
            "lost": "It cannot be held, so a load that is not fired is lost at the end of the turn.",
            "held": f"It is held for {power.hold:g} a turn." if power.hold else "It is held for nothing.",
            "rolling": f"It cannot be held, but paying the last {costs[-1]:g} again keeps it ready.",
        }[power.holding]
    if power.cooling:
        yield f"After the turn in which it fires, it cools for {counted(power.cooling, 'turn')} and cannot be armed."
    if fast := power.fast_load:
        more = f", or overloaded to {fast.most_energy:g} in all" * bool(fast.most_energy)
        yield (
            f"It can be fast-loaded for {sum(costs):g} in one turn{more}. "
            f"In that turn it reaches {counted(fast.most_range, 'hex')} at most."
        )


def _overload(weapon: WeaponDefinition, graded: Overload) -> Iterator[str]:
    yield (
        f"More energy, in half points and on any turn of arming or from the batteries, overloads it for good. With "
        f"{graded.most_energy:g} in all it does {graded.most_damage}, and with less it does that share, rounded down. "
        f"An overload has no least range, and reaches a true range of {graded.most_range}."
    )
    sizes = f"For warheads up to {_figures(graded.warheads)}, an" if graded.warheads[1:] else "An"
    if weapon.power.holding == "held":
        yield f"{sizes} overload is held for {_figures(graded.hold)}."
    if any(graded.feedback):
        yield (
            f"{sizes} overload that hits within range {graded.feedback_range} puts {_figures(graded.feedback)} "
            "on the firer's facing shield."
        )
    if graded.free_energy:
        yield f"At weapon status III it has {graded.free_energy:g} free energy toward an overload in turn 1."


def _rate(weapon: WeaponDefinition) -> Iterator[str]:
    rate, verb = weapon.rate, "launches" if weapon.seeker else "fires"
    often = "once a turn" if rate.shots == 1 else f"up to {rate.shots} times a turn"
    wait = counted(rate.gap, "impulse")
    if rate.together:
        yield (
            f"It {verb} {often}, together or apart" + f", and waits {wait} between turns' shots" * bool(rate.gap) + "."
        )
    else:
        yield f"It {verb} {often}" + f", and waits {wait} between shots" * bool(rate.gap) + "."
    if rate.ammunition:
        yield f"Each mount has {counted(rate.ammunition, 'round')} for a battle, and everyone can count them."


def _flight(weapon: WeaponDefinition, seeker: Seeker) -> Iterator[str]:
    reach = min(weapon.chart.bands[-1], seeker.speed * seeker.turns)
    yield (
        f"It is launched at a target in its arc, with a lock-on. It flies at speed {seeker.speed} for "
        f"{counted(reach, 'hex')} or {counted(seeker.turns, 'turn')}, and its warhead depends on the hexes flown."
    )
    guidance = "It needs a control channel" if seeker.guided else "It guides itself"
    yield guidance + f", and has {seeker.eccm} ECCM of its own" * bool(seeker.eccm) + ". A wild weasel draws it off."
    if seeker.body == "drone":
        yield f"In flight it counts as a drone, and {seeker.toughness} damage destroys it."
    else:
        yield "In flight it counts as plasma, so only phasers harm it."
        yield f"Each {seeker.toughness} damage takes 1 off its warhead."


def _roll(chart: Chart) -> str:
    if chart.roll == "grid":
        return f"Roll one die on its chart, at the effective range, out to {chart.bands[-1]}."
    return (
        f"Roll {'two dice' if chart.dice == 2 else 'one die'} to hit, at the effective range, out to "
        f"{chart.bands[-1]}. The damage is that of the true range."
    )


def _chart_in_words(chart: Chart) -> str:
    def listed(numbers: Iterable[object]) -> str:
        return ", ".join(map(str, numbers))

    parts = [f"{'after' if chart.roll == 'none' else 'at'} {listed(range_heads(chart.bands))} hexes"]
    parts += [f"it hits on up to {listed(chart.hit)}"] * bool(chart.hit)
    parts += [f"it does {listed(chart.damage)}"] * bool(chart.damage)
    parts += [f"a {face} does {listed(row)}" for face, row in enumerate(chart.grid, 1)]
    return f"Its chart is this: {'; '.join(parts)}."


def _effects(weapon: WeaponDefinition, mode: Mode) -> Iterator[str]:
    in_table = isinstance(mode, ArmedMode) and shares_columns(weapon, mode)
    if mode.chart:
        yield "It has its own line of the chart." if in_table else _chart_in_words(mode.chart)
    if mode.percent != 100:
        yield f"It does {mode.percent}% of the damage, rounded down" + ", as the chart shows" * in_table + "."
    if mode.strikes != "same":
        yield f"Its damage {STRIKE_WORDS[mode.strikes]}."
    if mode.least_range:
        yield f"It needs a range of {mode.least_range} or more."
    elif isinstance(mode, ArmedMode) and weapon.least_range:
        yield "It has no least range."
    if mode.most_range is not None:
        yield f"It reaches a true range of {mode.most_range}."
    if mode.feedback:
        yield f"A hit within range {mode.feedback_range} puts {mode.feedback} on the firer's facing shield."
    if mode.burns_out:
        yield "It destroys the weapon" + f", and does {mode.internals} inside its own ship" * bool(mode.internals) + "."


def _modes(weapon: WeaponDefinition) -> Iterator[str]:
    for armed in weapon.armed_modes:
        if armed.extra:
            parts = [
                f"It can be armed as “{armed.name}” for {armed.extra:g} more, on its last turn of arming or later."
            ]
        else:
            parts = [f"It can be set to “{armed.name}” on any energy form, for nothing."]
        if weapon.power.holding == "held":
            parts.append("That cannot be held." if armed.hold is None else f"That is held for {armed.hold:g}.")
        yield " ".join([*parts, *_effects(weapon, armed)])
    for firing in weapon.firing_modes:
        cost = "" if firing.energy is None else f", for {firing.energy:g} from the capacitor"
        yield " ".join([f"It can be fired in the mode “{firing.name}”{cost}.", *_effects(weapon, firing)])


def _on_a_ship(weapon: WeaponDefinition) -> Iterator[str]:
    yield f"It is destroyed by {weapon.hit_as} hits, and takes {weapon.repair} to repair."
    if weapon.hit_as == "phaser":
        yield "It counts as a phaser, so it weakens plasma."
    elif not weapon.seeker and weapon.guards == "never" and weapon.strikes != "shields":
        yield "It has a heavy weapon's penalty against drones."
    if weapon.guards != "never":
        company = "light weapons" if weapon.guards == "light" else "phasers"
        yield f"Under the standing order it fires unasked at seeking weapons, with the {company}."
    limits = [f"of Y{weapon.year} or later"] * bool(weapon.year)
    limits += [f"of size class {weapon.smallest} or larger"] * (weapon.smallest < 6)
    if limits:
        yield f"Only a ship {join(limits)} mounts it."
    source = "" if weapon.points else ", estimated from its damage"
    yield f"One mount is worth about {points_of(weapon):g} BPV. That is a stand-in{source}."


def weapon_in_words(weapon: WeaponDefinition) -> list[str]:
    """A paragraph for each part of the rule."""
    firing = list(_flight(weapon, weapon.seeker)) if weapon.seeker else [_roll(weapon.chart)]
    firing += [f"It needs a range of {weapon.least_range} or more."] * bool(weapon.least_range)
    firing.append(f"Its damage {STRIKE_WORDS[weapon.strikes]}.")
    return [
        " ".join(
            [f"It is a {'seeking' if weapon.seeker else 'direct-fire'} weapon.", *_arming(weapon), *_rate(weapon)]
        ),
        " ".join(firing),
        *([" ".join(_overload(weapon, graded))] if (graded := weapon.power.overload) else []),
        *_modes(weapon),
        " ".join(_on_a_ship(weapon)),
    ]
