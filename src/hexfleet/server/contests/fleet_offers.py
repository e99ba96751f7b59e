"""What one player may choose from for a fleet: the table's designs, and those of their own library."""

from msgspec import Struct

from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.fleets.own_fleets import FleetCheck, FleetPick
from hexfleet.fleets.ruleset import FleetRuleset
from hexfleet.fleets.saved_fleets import FLEETS, DesignTable
from hexfleet.fleets.ship_type import SHIPS, ShipClass
from hexfleet.server.storage.library import OpenLibrary


class ShipOffer(Struct, kw_only=True):
    name: str
    navy: str
    role: str
    summary: str
    # With its craft.
    points: int
    # Why it may not be fielded here.
    fault: str
    warnings: list[str]
    # The line of a fleet that takes it.
    pick: FleetPick


class SavedOffer(Struct):
    name: str
    ships: list[ShipOffer]


class FleetOffers(Struct):
    most_ships: int
    ships: list[ShipOffer]
    own: list[ShipOffer]
    fleets: list[SavedOffer]


class SavedShip(Struct):
    id: str
    name: str
    ship: DesignTable


class LimitChoices(Struct):
    # False for a game in which nobody can bring a fleet.
    available: bool
    typed_points: bool = False
    most_ships: int = 0
    navies: dict[str, list[str]] = {}
    library: list[SavedShip] = []


def limit_choices(ruleset: AnyRuleset, library: OpenLibrary) -> LimitChoices:
    if not isinstance(ruleset, FleetRuleset):
        return LimitChoices(False)
    ships, navies = ruleset.builder().ship_type, dict[str, list[str]]()
    for each in ships.classes(ships.stock(), ruleset.rules):
        navies.setdefault(each.faction, []).append(each.name)
    saved = [SavedShip(item.id, item.name, ships.saved_ship(item.body)) for item in library(ruleset, SHIPS).items()]
    return LimitChoices(True, ships.typed_points, ruleset.builder().most_ships, navies, saved)


def offer_of(check: FleetCheck, ship: ShipClass, count: int = 1, own: DesignTable | None = None) -> ShipOffer:
    listed = check.offered.get(ship.name) == ship
    return ShipOffer(
        name=ship.name,
        navy=ship.faction if check.stock.get(ship.name) == ship else "",
        role=ship.role,
        summary=ship.summary,
        points=ship.total_points,
        fault=ship.fault,
        warnings=check.warnings(own) if own and not ship.fault else [],
        pick=FleetPick(design=ship.name, count=count) if listed else FleetPick(ship=own, count=count),
    )


def fleet_offers(check: FleetCheck, library: OpenLibrary) -> FleetOffers:
    ships = {item.id: check.ship_type.saved_ship(item.body) for item in library(check.ruleset, SHIPS).items()}

    def own(ship: DesignTable, count: int = 1) -> ShipOffer:
        return offer_of(check, check.own_class(ship), count, ship)

    fleets = []
    for item in library(check.ruleset, FLEETS).items():
        rows = item.body["fleet"].get("ships", [])
        if 0 < len(rows) <= check.most_ships:
            # A saved fleet follows the library's ships as they are now.
            listed = [own(ships.get(row.get("source", ""), row["ship"]), row.get("count", 1)) for row in rows]
            fleets.append(SavedOffer(item.name, listed))
    offered = [offer_of(check, each) for each in check.offered.values()]
    return FleetOffers(check.most_ships, offered, list(map(own, ships.values())), fleets)
