"""What each empire can build: its battle system's designs at the campaign's prices, and the civilians."""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

from msgspec import Struct

from hexfleet.authoring import (
    BattleSystem,
    CampaignFigures,
    Flights,
    Hull,
    InputError,
    Rules,
    find,
    to_json_data,
    unknown,
)
from hexfleet.rulesets.campaign.model.setup import EmpireSetup, Setup

CONVOY, SHIPYARD, DEPOT = CIVILIANS = ("Convoy", "Shipyard", "Depot")
# A flight's price and upkeep are in these parts of a point.
FLIGHT_PARTS = 24
SHUTTLES_IN_A_FLIGHT = 8


def _stock(system: BattleSystem, empire: EmpireSetup) -> dict[str, Hull]:
    return {hull.name: hull for hull in system.navies[find("navy", empire.navy, system.navies)]} if empire.navy else {}


def _hulls(system: BattleSystem, empire: EmpireSetup) -> dict[str, Hull]:
    """An empire's designs by name. Its own replace any stock ones of the same name."""
    hulls = _stock(system, empire)
    for hull in system.hulls_of(empire.designs) if empire.designs else ():
        if fault := hull.ship_class.fault:
            raise InputError(f"{empire.seat} cannot build the {hull.name}. {fault}")
        if hull.name in CIVILIANS:
            raise InputError(f"Every empire has a {hull.name} already. Rename the design of {empire.seat}.")
        hulls[hull.name] = hull
    if not hulls:
        raise InputError(f"The designs of {empire.seat} are all small craft. It needs a ship.")
    return hulls


class UnitClass(Struct, frozen=True, kw_only=True):
    """A design at this campaign's prices. It is what an empire learns by meeting one."""

    name: str
    role: str = ""
    summary: str = ""
    look: dict[str, object] = {}
    figures: CampaignFigures
    # Without its flights, and those of a full complement.
    price: int
    flights_price: int = 0
    # `upkeep` each turn for every `upkeep_units` of the class, or part of that many.
    upkeep: int
    upkeep_units: int
    tech: int = 0
    civilian: bool = False
    # The troops that it can carry. With any, it can also carry colonists.
    berths: int = 0
    traits: tuple[str, ...] = ()

    @property
    def full_price(self) -> int:
        return self.price + self.flights_price

    @property
    def armed(self) -> bool:
        return bool(self.figures.anti_ship or any(self.figures.basing))


class Navies(NamedTuple):
    # Each by seat, and then by design. A civilian has no hull.
    classes: dict[str, dict[str, UnitClass]]
    hulls: dict[str, dict[str, Hull]]
    # What the battle system's costs are multiplied by.
    scale: int


def make_navies(setup: Setup, system: BattleSystem, rules: Rules) -> Navies:
    hulls = {empire.seat: _hulls(system, empire) for empire in setup.empires}
    # A design that one empire adds to a stock navy must not change everyone's prices.
    costs = [
        hull.figures.cost
        for empire in setup.empires
        for hull in (_stock(system, empire) or hulls[empire.seat]).values()
    ]
    scale = setup.price_scale or max(1, round(rules["economy.typical_warship"] * len(costs) / max(1, sum(costs))))
    classes = {}
    for empire in setup.empires:
        navy = hulls[empire.seat]
        needs = {find(f"design of {empire.seat}:", name, navy): level for name, level in empire.needs_tech.items()}
        classes[empire.seat] = {name: _warship(hull, needs.get(name, 0), scale, rules) for name, hull in navy.items()}
        classes[empire.seat] |= {name: _civilian(name, rules) for name in CIVILIANS}
    return Navies(classes, hulls, scale)


def class_named(navy: Mapping[str, UnitClass], seat: str, name: str) -> UnitClass:
    try:
        return navy[find("design", name, navy)]
    except InputError:
        raise InputError(f"{seat} has no such design. {unknown('design', name, navy)}") from None


def flights_cost(flights: Mapping[str, int], what: str, scale: int, rules: Rules) -> int:
    """Their `price` or their `upkeep`, rounded up."""
    parts: int = sum(count * rules[f"flights.{kind}.{what}"] for kind, count in flights.items())
    return ceil(parts * scale / FLIGHT_PARTS)


def flight_counts(flights: Flights) -> dict[str, int]:
    return {kind: count for kind, count in zip(Flights._fields, flights, strict=True) if count}


def _warship(hull: Hull, tech: int, scale: int, rules: Rules) -> UnitClass:
    figures, listed = hull.figures, hull.ship_class
    upkeep, units = figures.upkeep, figures.upkeep_ships
    if scale > 1 and upkeep:
        # A bracket of twelve at these prices would make a class's first ship ruinous, so it is narrowed.
        each = upkeep / units * scale * rules["economy.scaled_upkeep_percent"] / 100
        units = min(units, rules["economy.scaled_bracket"])
        upkeep = max(1, round(each * units))
    people = figures.passengers * rules["troops.people_per_passenger_level"]
    people += figures.shuttles * SHUTTLES_IN_A_FLIGHT * rules["troops.people_per_shuttle"]
    return UnitClass(
        name=hull.name,
        role=listed.role,
        summary=listed.summary,
        look=to_json_data(listed.look),
        figures=figures,
        price=figures.cost * scale,
        flights_price=flights_cost(flight_counts(figures.basing), "price", scale, rules),
        upkeep=upkeep,
        upkeep_units=units,
        tech=max(tech, figures.tech),
        berths=0 if figures.is_base else max(people // rules["troops.people"], int(figures.direct_assault)),
        traits=_traits(figures),
    )


def _civilian(name: str, rules: Rules) -> UnitClass:
    cost, dv = (rules[f"civilians.{name.lower()}.{key}"] for key in ("cost", "dv"))
    summaries = {
        CONVOY: "Founds a colony or a depot, carries troops, or trades",
        SHIPYARD: "Builds and repairs ships",
        DEPOT: "Passes supply on",
    }
    return UnitClass(
        name=name,
        role="civilian",
        summary=summaries[name],
        figures=CampaignFigures(cost=cost, dv=dv, jumps=name == CONVOY, is_base=name != CONVOY),
        price=cost,
        upkeep=rules["civilian_upkeep.points"],
        upkeep_units=rules["civilian_upkeep.units"],
        civilian=True,
        berths=rules["troops.convoy_berths"] * (name == CONVOY),
    )


def _traits(figures: CampaignFigures) -> tuple[str, ...]:
    plain = {
        "Base": figures.is_base,
        "No hyperdrive": not figures.jumps and not figures.is_base,
        "Long-Range": figures.range_class > 0,
        "Short-Range": figures.range_class < 0,
        "Fast": figures.fast,
        "Blockade Runner": figures.blockade_runner,
        "Q-Ship": figures.q_ship,
        "Biological": figures.biological,
        "Direct Assault": figures.direct_assault,
    }
    rated = {"BS-F": figures.fighters, "BS-H": figures.heavy_fighters, "BS-S": figures.strikers}
    levels = ("scout", "jammer", "tender", "supply", "passengers", "shuttles", "mass_driver", "planetkiller")
    rated |= {name.replace("_", " ").title(): getattr(figures, name) for name in levels}
    return (*(name for name, has in plain.items() if has), *(f"{name} ({n})" for name, n in rated.items() if n))
