"""A tour's ships: their designs, names, histories, strength and prices."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

import msgspec

from hexfleet.fleets.damage import Box, share_lost
from hexfleet.fleets.hulls import Hull, battle_system
from hexfleet.fleets.missions.catalogue import catalogue_of
from hexfleet.fleets.missions.draws import Draws
from hexfleet.fleets.missions.strength import ship_strength
from hexfleet.fleets.ship_names import NAME_STARTS, ship_name
from hexfleet.fleets.tour.state import Tour, TourShip
from hexfleet.fleets.tour.values import tour_values
from hexfleet.support.json_data import to_json_data
from hexfleet.support.text import fold


@lru_cache(maxsize=512)
def _stored_hull(ruleset: str, tables: bytes, inventions: bytes) -> Hull:
    return battle_system(ruleset, msgspec.json.decode(inventions)).hulls_of(msgspec.json.decode(tables))[0]


def hull_of(tour: Tour, design: str) -> Hull:
    """The tour's own copy of a design, or the game's if the tour has not used it yet."""
    if design not in tour.designs:
        return catalogue_of(tour.ruleset).hulls[design]
    inventions = tour.inventions if design in tour.own_designs else {}
    return _stored_hull(tour.ruleset, msgspec.json.encode(tour.designs[design]), msgspec.json.encode(inventions))


def keep_design(tour: Tour, design: str) -> None:
    tour.designs.setdefault(design, to_json_data(hull_of(tour, design).ship_class.designs))


def names_in_use(tour: Tour) -> set[str]:
    """Folded. The ships of the missions on offer count, since they will share a battle with the squadron."""
    planned = [ship.name for offer in tour.offers for side in offer.plan.sides for ship in side.ships]
    return set(map(fold, [*planned, *(ship.name for ship in tour.ships)]))


def new_names(tour: Tour) -> Iterator[str]:
    start = Draws("names", tour.seed).below(NAME_STARTS)
    while True:
        name = ship_name(tour.named, start)
        tour.named += 1
        if fold(name) not in names_in_use(tour):
            yield name


def commission(tour: Tour, design: str) -> None:
    keep_design(tour, design)
    joined = f"Commissioned before mission {len(tour.missions) + 1}."
    tour.ships.append(TourShip(name=next(new_names(tour)), design=design, history=[joined]))


def damage_share(tour: Tour, ship: TourShip) -> float:
    return share_lost(ship.damage, hull_of(tour, ship.design).boxes) if ship.damage else 0.0


def rank_of(tour: Tour, ship: TourShip) -> int:
    """An index into `crews.RANKS`."""
    return sum(ship.experience >= needed for needed in tour_values(tour.ruleset).experience.ranks) - 1


def strength_of(tour: Tour, ship: TourShip) -> float:
    hull = hull_of(tour, ship.design)
    return ship_strength(catalogue_of(tour.ruleset), hull, damage_share(tour, ship), rank_of(tour, ship))


def repair_bill(tour: Tour, design: str, damage: Mapping[str, int]) -> int:
    """What it costs to make a ship with this damage as new."""
    if not damage:
        return 0
    hull, prices = hull_of(tour, design), tour_values(tour.ruleset).repair

    def lost(boxes: Sequence[Box]) -> float:
        return sum(damage.get(box.name, 0) for box in boxes) / max(1, sum(box.count for box in boxes))

    share = prices.structure * lost([box for box in hull.boxes if box.structural])
    share += prices.systems * lost([box for box in hull.boxes if not box.structural])
    share += prices.flights * lost([box for box in hull.all_boxes if box not in hull.boxes])
    return math.ceil(round(share * hull.points, 6))


def is_unused(ship: TourShip) -> bool:
    """Such a ship can be given back for its whole price, so a slip in the yard costs nothing."""
    return not (ship.battles or ship.prize)


def sale_price(tour: Tour, ship: TourShip) -> int:
    points = hull_of(tour, ship.design).points
    if is_unused(ship):
        return points
    return max(0, int(tour_values(tour.ruleset).resale * points) - repair_bill(tour, ship.design, ship.damage))


def sailing(tour: Tour) -> list[TourShip]:
    """The ships that go on the next mission. The dearest is the flagship, and comes first."""
    ships = [ship for ship in tour.squadron if not ship.in_port]
    return sorted(ships, key=lambda ship: -hull_of(tour, ship.design).points)


def for_sale(tour: Tour) -> list[Hull]:
    stock = [hull.name for hull in catalogue_of(tour.ruleset).navies.get(tour.navy, ())]
    return [hull_of(tour, design) for design in (*tour.own_designs, *stock)]
