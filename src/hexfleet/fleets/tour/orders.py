"""What a player may do between missions. An order that is refused changes nothing."""

from typing import Annotated

from msgspec import Meta, Struct

from hexfleet.fleets.damage import repaired
from hexfleet.fleets.tour import squadron
from hexfleet.fleets.tour.offers import checked_name
from hexfleet.fleets.tour.state import MissionOffer, OpenBattle, Tour, TourShip
from hexfleet.fleets.tour.values import tour_values
from hexfleet.support.errors import IllegalActionError
from hexfleet.support.text import find, fold

Name = Annotated[str, Meta(max_length=200)]


class _Order(Struct, tag_field="type", forbid_unknown_fields=True):
    pass


class Repair(_Order, tag="repair"):
    ship: Name
    # Mend only half of what it has lost.
    half: bool = False


class RepairAll(_Order, tag="repair-all"):
    pass


class Buy(_Order, tag="buy"):
    design: Name


class Sell(_Order, tag="sell"):
    ship: Name


class KeepInPort(_Order, tag="port"):
    ship: Name
    stays: bool = True


class Rename(_Order, tag="rename"):
    ship: Name
    name: Name


class Retire(_Order, tag="retire"):
    pass


Order = Repair | RepairAll | Buy | Sell | KeepInPort | Rename | Retire


def check_in_port(tour: Tour) -> None:
    if tour.ending:
        raise IllegalActionError("This tour is over.")
    if tour.battle:
        raise IllegalActionError("The squadron is in battle. Finish that mission first, or withdraw from it.")


def give_order(tour: Tour, order: Order) -> None:
    check_in_port(tour)
    match order:
        case Repair(name, half):
            ship = _ship(tour, name)
            left, cost = repair_quote(tour, ship, half)
            if left == ship.damage:
                raise IllegalActionError(f"{ship.name} has nothing that this would repair.")
            _pay(tour, cost, f"Repairing {ship.name}")
            ship.damage = left
        case RepairAll():
            _pay(tour, sum(repair_quote(tour, ship)[1] for ship in tour.squadron), "Repairing every ship")
            for ship in tour.squadron:
                ship.damage = {}
        case Buy(design):
            hulls = {hull.name: hull for hull in squadron.for_sale(tour)}
            hull, most = hulls[find("design", design, hulls)], tour_values(tour.ruleset).most_ships
            if len(tour.squadron) >= most:
                raise IllegalActionError(f"A squadron has at most {most} ships. Sell one first.")
            _pay(tour, hull.points, f"A new {hull.name}")
            squadron.commission(tour, hull.name)
        case Sell(name):
            _sell(tour, _ship(tour, name))
        case KeepInPort(name, stays):
            _ship(tour, name).in_port = stays
        case Rename(name, wanted):
            ship, wanted = _ship(tour, name), checked_name("ship", wanted)
            if fold(wanted) in squadron.names_in_use(tour) - {fold(ship.name)}:
                raise IllegalActionError(f"Another ship in this tour is called {wanted}.")
            ship.name = wanted
        case Retire():
            tour.ending, tour.offers = "retired", []


def chosen_offer(tour: Tour, number: int) -> MissionOffer:
    check_in_port(tour)
    if not 0 <= number < len(tour.offers):
        raise IllegalActionError(f"The missions on offer are numbered from 0 to {len(tour.offers) - 1}.")
    return tour.offers[number]


def set_out(tour: Tour, offer: MissionOffer, game: str) -> None:
    tour.battle, tour.offers = OpenBattle(offer, game), []


def repair_quote(tour: Tour, ship: TourShip, half: bool = False) -> tuple[dict[str, int], int]:
    """The damage that would be left, and the cost. Two halves cost what the whole does."""
    boxes = squadron.hull_of(tour, ship.design).all_boxes
    left = repaired(boxes, ship.damage, squadron.damage_share(tour, ship) / 2) if half else {}
    return left, squadron.repair_bill(tour, ship.design, ship.damage) - squadron.repair_bill(tour, ship.design, left)


def would_strand(tour: Tour, ship: TourShip) -> bool:
    """Whether selling it would leave the squadron with no ship, and no means to buy one."""
    funds = tour.funds + squadron.sale_price(tour, ship)
    return len(tour.squadron) == 1 and all(funds < hull.points for hull in squadron.for_sale(tour))


def _sell(tour: Tour, ship: TourShip) -> None:
    if would_strand(tour, ship):
        raise IllegalActionError(f"{ship.name} is the last ship, and its price would not buy another.")
    tour.funds += squadron.sale_price(tour, ship)
    if squadron.is_unused(ship):
        tour.ships.remove(ship)
    else:
        ship.fate = "sold"
        ship.history.append(f"Sold after mission {len(tour.missions)}.")


def _ship(tour: Tour, name: str) -> TourShip:
    ships = {ship.name: ship for ship in tour.squadron}
    return ships[find("ship", name, ships)]


def _pay(tour: Tour, cost: int, what: str) -> None:
    if cost > tour.funds:
        raise IllegalActionError(f"{what} costs {cost}, and the squadron has {tour.funds}.")
    tour.funds -= cost
