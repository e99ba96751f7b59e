"""The offensive, defensive and combat ratings."""

import math

from hexfleet.authoring import Rules
from hexfleet.rulesets.starmada.ships.design.model import BATTERY_LETTERS, Ship
from hexfleet.rulesets.starmada.ships.design.prices import listed
from hexfleet.rulesets.starmada.ships.design.space import battery_space, counted
from hexfleet.rulesets.starmada.ships.design.sums import Sum, SumBuilder, figure, least_sure, nearest
from hexfleet.rulesets.starmada.ships.effects.analysis import fires_at


def offensive_rating(ship: Ship, rules: Rules, *, on_starships: bool = False) -> Sum:
    """`on_starships` leaves out the weapons that cannot fire at them."""
    tally = SumBuilder(rules)
    for letter, battery in zip(BATTERY_LETTERS, ship.batteries, strict=False):
        if not on_starships or fires_at(battery.effects(rules), small_craft=False):
            space, _ = battery_space(battery, tally)
            how = f"{figure(space)} SU before tech × (range {battery.range} + engines {ship.engines}) ÷ {battery.range}"
            tally.add(f"[{letter}] {battery.name}", how, space * (battery.range + ship.engines) / battery.range)
    _multiply(ship, tally, "weapon_orat", "weapons")
    each = tally["rating.orat_per_hull"]
    tally.add("Hull", f"{figure(each)} × hull {ship.hull}", each * ship.hull)
    for item in ship.equipment:
        if (each := tally.read(listed(item.entry(rules), "orat_per_hull", rules))) is not None:
            tally.add(item.name, f"{figure(each)} × hull {ship.hull}", each * ship.hull)
    _add_each(ship, tally, "orat")
    return tally.sum()


def defensive_rating(ship: Ship, rules: Rules) -> Sum:
    tally = SumBuilder(rules)
    each = tally["rating.drat_per_hull"]
    tally.add("Hull", f"{figure(each)} × hull {ship.hull}", each * ship.hull)
    if ship.mean_shields:
        die = tally["rating.shield_die"]
        # Shields past the limit are a fault, and must not divide by zero meanwhile.
        shields = min(ship.mean_shields, die - 1)
        how = f"{figure(tally.total)} × {die} ÷ ({die} − {figure(shields)})"
        uneven = len(set(ship.shield_ratings)) > 1
        tally.add("Shields", how, tally.total * shields / (die - shields), "stand-in" if uneven else "published")
    if armor := ship.armor(rules):
        how = f"{figure(tally.total)} × 6 ÷ (6 − {armor})"
        tally.add("Armor Plating", how, tally.total * armor / (6 - armor), "reconstructed")
    _multiply(ship, tally, "drat_factor", "so far")
    _add_each(ship, tally, "drat")
    return tally.sum()


def combat_rating(orat: Sum, drat: Sum, rules: Rules) -> Sum:
    tally = SumBuilder(rules)
    how = f"√({figure(orat.total)} × {figure(drat.total)}), to the nearest whole number"
    provenance = least_sure([orat.provenance, drat.provenance, "reconstructed"])
    tally.add("ORat and DRat", how, nearest(math.sqrt(orat.total * drat.total)), provenance)
    return tally.sum()


def _multiply(ship: Ship, tally: SumBuilder, field: str, what: str) -> None:
    for item in ship.equipment:
        if (factor := tally.read(listed(item.entry(tally.rules), field, tally.rules))) is not None:
            tally.add(item.name, f"{figure(tally.total)} {what} × {figure(factor)}", tally.total * (factor - 1))


def _add_each(ship: Ship, tally: SumBuilder, field: str) -> None:
    for item in ship.equipment:
        if (each := tally.read(listed(item.entry(tally.rules), field, tally.rules))) is not None:
            amount, how = counted(item, each, tally)
            tally.add(item.title, how, amount)


def rating_of(ship: Ship, rules: Rules) -> int:
    return int(combat_rating(offensive_rating(ship, rules), defensive_rating(ship, rules), rules).total)
