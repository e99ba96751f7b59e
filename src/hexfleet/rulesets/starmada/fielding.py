"""A fleet from a file or a typed list, in place of one seat's ships."""

from hexfleet.core.errors import InputError
from hexfleet.core.rules import Rules
from hexfleet.core.ruleset import plain
from hexfleet.core.text import counted_list
from hexfleet.rulesets.starmada.battle.setup import MAX_SHIPS, Setup, stock_ships, with_fleets
from hexfleet.rulesets.starmada.design.fleet import Fleet, Squadron
from hexfleet.rulesets.starmada.formats.reading import read_fleet


def with_fleet(setup: Setup, rules: Rules, seat: str, text: str, filename: str) -> Setup:
    if filename:
        fleet = read_fleet(text, filename, rules)
        if fleet.refused:
            raise InputError(f"{filename}: {fleet.refused[0]}")
    else:
        designs = stock_ships() | {design.name: design for design in setup.designs.values()}
        counts = counted_list(text, "design", {name: name for name in designs}, MAX_SHIPS)
        fleet = Fleet(ships=tuple(Squadron(ship=designs[name], count=count) for name, count in counts.items()))
    return with_fleets(setup, {"fleets": {seat: plain(fleet)}})
