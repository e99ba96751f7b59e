"""Space units: what a hull holds, and what each part of a design takes."""

from hexfleet.authoring import Rules
from hexfleet.rulesets.starmada.ships.design.model import BATTERY_LETTERS, Battery, Item, Ship
from hexfleet.rulesets.starmada.ships.design.prices import factor_of, listed, listed_value
from hexfleet.rulesets.starmada.ships.design.sums import Sum, SumBuilder, figure, round_up


def tech_key(level: int) -> str:
    return f"tech.{'level' if level == 0 else 'plus' if level > 0 else 'minus'}_{abs(level)}"


def battery_space(battery: Battery, tally: SumBuilder) -> tuple[float, str]:
    """The space of all its mounts before tech, and the working."""
    rof = battery.rof + tally["space.weapon.rof_offset"]
    arcs = sum(len(mount) + tally["space.weapon.arcs_offset"] for mount in battery.mounts)
    space = battery.range * rof * battery.pen * battery.dmg / battery.to_hit * arcs
    how = (
        f"range {battery.range} × {figure(rof)} for ROF × PEN {battery.pen} × DMG {battery.dmg} ÷ {battery.to_hit}"
        f" to hit × {figure(arcs)} for arcs"
    )
    for ability in sorted(battery.entries(tally.rules), key=lambda entry: entry.id):
        factor = tally.read(factor_of(ability, tally.rules))
        space *= factor
        how += f" × {figure(factor)}"
    return space, how


def counted(item: Item, each: float, tally: SumBuilder) -> tuple[float, str]:
    """A price for each one of an item, times how many there are and the factor of each trait; and the working."""
    amount, how = each * item.count, f"{item.count} × {figure(each)}"
    for trait in item.trait_ids:
        factor = tally[f"trait.{trait}.factor"]
        amount *= factor
        how += f" × {figure(factor)}"
    return amount, how


def capacity(ship: Ship, rules: Rules) -> Sum:
    tally = SumBuilder(rules)
    scale, offset = tally["space.hull.scale"], tally["space.hull.offset"]
    how = f"{figure(scale)} × {ship.hull} × ({ship.hull} + {figure(offset)})"
    tally.add(f"Hull {ship.hull}", how, round_up(scale * ship.hull * (ship.hull + offset)))
    return tally.sum()


def space_used(ship: Ship, rules: Rules) -> Sum:
    tally = SumBuilder(rules)

    def add(label: str, how: str, space: float, level: int) -> int:
        if level:
            space *= tally[tech_key(level)]
            how += f" × {figure(tally[tech_key(level)])} for tech {level:+}"
        tally.add(label, how, round_up(space))
        return round_up(space)

    def add_rated(label: str, system: str, rating: float, level: int) -> int:
        if not rating:
            return 0
        each = ship.hull * (ship.hull + tally[f"space.{system}.offset"]) / tally[f"space.{system}.divisor"]
        return add(label, f"{figure(rating)} × {figure(each)} a point", rating * each, level)

    engines = add_rated("Engines", "engines", ship.engines, ship.tech.engines)
    add_rated("Shields", "shields", ship.mean_shields, ship.tech.shields)
    weapons = 0
    for letter, battery in zip(BATTERY_LETTERS, ship.batteries, strict=False):
        space, how = battery_space(battery, tally)
        weapons += add(f"[{letter}] {battery.name}", how, space, ship.tech.weapons)
    wholes = {"hull": capacity(ship, rules).total, "engine": engines, "weapon": weapons}
    for item in ship.equipment:
        if item.entry(rules):
            space, how, takes_tech = _item_space(item, wholes, tally)
            add(item.title, how, space, ship.tech.equipment if takes_tech else 0)
    return tally.sum()


def _item_space(item: Item, wholes: dict[str, float], tally: SumBuilder) -> tuple[float, str, bool]:
    entry, rules = item.entry(tally.rules), tally.rules
    takes_tech = bool(entry and listed_value(entry, "tech", rules))
    for part, whole in wholes.items():
        if (percent := tally.read(listed(entry, f"{part}_percent", rules))) is not None:
            # The engines' and weapons' space has had its own tech level applied already.
            how = f"{figure(percent)}% of the {part} space, {figure(whole)}"
            return whole * percent / 100, how, takes_tech and part == "hull"
    return *counted(item, tally.read(listed(entry, "su", rules)), tally), takes_tech
