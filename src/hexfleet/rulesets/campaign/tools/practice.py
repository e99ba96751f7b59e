"""Campaigns unlike the shipped ones, for fitting the chance to win."""

import random

from msgspec.structs import replace

from hexfleet.authoring import Scenario, battle_system, setup_of, with_setup
from hexfleet.rulesets.campaign.model.navies import CONVOY, SHIPYARD
from hexfleet.rulesets.campaign.model.setup import EmpireSetup, Setup, Squadron
from hexfleet.rulesets.campaign.tools.map_generator import MapRequest, generate

EMPIRES = (2,) * 14 + (3, 3, 3, 4, 5, 6)


def generated(scenario: Scenario, rng: random.Random) -> Scenario:
    """A campaign in the same battle system, on a new map, between navies and fleets that are drawn at random."""
    old, count = setup_of(scenario, Setup), rng.choice(EMPIRES)
    made = generate(
        MapRequest(count, rng.randint(4, 7) if count < 4 else 3, rng.randint(1, 2), seed=rng.randrange(10**9))
    )
    navies, points = list(battle_system(old.battle_system, old.battle_rules).navies), rng.randint(60, 160)
    empires = [
        EmpireSetup(
            f"Empire {number + 1}",
            home,
            rng.choice(navies),
            treasury=20,
            forces=[Squadron(SHIPYARD), Squadron(CONVOY, 2)],
            fleet_points=round(points * rng.uniform(0.8, 1.25)),
        )
        for number, home in enumerate(made.homes)
    ]
    owners = {name: empire.seat for empire, names in zip(empires, made.colonies, strict=True) for name in names}
    systems = [replace(system, owner=owners.get(system.name, "")) for system in made.systems]
    setup = replace(old, systems=systems, lanes=made.lanes, empires=empires, treaties=[], moderator="")
    return replace(with_setup(scenario, setup), seats=tuple(setup.seats))
