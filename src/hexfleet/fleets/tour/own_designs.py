"""A player's own designs on a tour, and the invented rules that they have. Every other rule stays as it is printed."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

from hexfleet.fleets.hulls import BattleSystem, Hull, battle_system
from hexfleet.fleets.missions.catalogue import catalogue_of
from hexfleet.fleets.saved_fleets import DesignTable
from hexfleet.fleets.tour import squadron
from hexfleet.fleets.tour.offers import mission_scenario
from hexfleet.fleets.tour.state import Tour
from hexfleet.rules.inventions import inventions_among, is_invented
from hexfleet.rules.values import dotted_items
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.json_data import to_json_data
from hexfleet.support.text import fold

MAX_OWN_DESIGNS = 12


def with_own_designs(tour: Tour, designs: Sequence[Sequence[DesignTable]], inventions: Mapping[str, Any]) -> Tour:
    """A new tour whose yard also sells these ships. Each is its design, and then those of its craft."""
    for key, _ in dotted_items(inventions):
        if not is_invented(key):
            raise InputError(f"A tour takes invented rules only, since its odds fit the printed '{shorten(key)}'.")
    system = battle_system(tour.ruleset, inventions)
    tour.inventions = inventions_among(system.rules)
    stock = [hull.ship_class.designs for hull in catalogue_of(tour.ruleset).hulls.values()]
    taken = {fold(table["name"]): to_json_data(table) for tables in stock for table in tables}
    for tables in designs:
        hull = _one_ship(system, tables)
        own = to_json_data(hull.ship_class.designs)
        for number, table in enumerate(own):
            # Ships may share a craft, but a ship is known by its design's name alone.
            if (held := taken.get(fold(table["name"]))) and (held != table or not number):
                raise InputError(f"The tour already has a design called {table['name']}. Rename yours.")
            taken[fold(table["name"])] = table
        tour.designs[hull.name] = own
        tour.own_designs.append(hull.name)
        _check_it_can_sail(tour, hull.name)
    return tour


def _one_ship(system: BattleSystem, tables: Sequence[DesignTable]) -> Hull:
    hulls = system.hulls_of(tables) if tables else []
    if len(hulls) != 1:
        raise InputError(f"Each of a tour's own designs must hold one ship, and not {len(hulls)}.")
    [hull] = hulls
    if hull.ship_class.fault:
        raise InputError(f"{hull.name} cannot go on tour. {hull.ship_class.fault}")
    if hull.points < 1:
        raise InputError(f"{hull.name} cannot go on tour, since it has no price.")
    return hull


def _check_it_can_sail(tour: Tour, design: str) -> None:
    """Now, and not after it has been bought."""
    trial, ruleset = copy.deepcopy(tour), catalogue_of(tour.ruleset).ruleset
    squadron.commission(trial, design)
    try:
        scenario = mission_scenario(trial, trial.offers[0])
        ruleset.start(ruleset.kit(scenario, ruleset.rules_for(scenario)))
    except InputError as error:
        raise InputError(f"{design} cannot go on tour. {error}") from None
