"""A unit's life: its name, its damage and its history, and how it looks to others."""

from collections.abc import Iterable, Mapping

from hexfleet.authoring import Flights, Roll, flight_room, flights_aboard, repaired, share_lost, ship_name, with_flights
from hexfleet.rulesets.campaign.model.kit import CampaignTable, Kit
from hexfleet.rulesets.campaign.model.navies import CONVOY, flight_counts
from hexfleet.rulesets.campaign.model.starmap import Pace
from hexfleet.rulesets.campaign.model.world import Unit, World
from hexfleet.rulesets.campaign.ships import quick_combat


def commission(kit: Kit, world: World, seat: str, design: str, at: str) -> Unit:
    """A new unit, with all its flights. Each empire counts its own, so an id tells nothing of another's."""
    empire, kind, place = world.empires[seat], kit.classes[seat][design], list(kit.empires).index(seat)
    name = ship_name(empire.commissioned * len(kit.empires) + place)
    empire.commissioned += 1
    unit_id = f"{chr(ord('A') + place)}{empire.commissioned}"
    unit = world.units[unit_id] = Unit(unit_id, seat, design, f"{design} {unit_id}" if kind.civilian else name, at)
    unit.flights = flight_counts(kind.figures.basing)
    return unit


def labels(units: Iterable[Unit]) -> list[str]:
    return [label(unit) for unit in units]


def label(unit: Unit) -> str:
    return unit.name if unit.name.startswith(unit.design) else f"{unit.name} ({unit.design})"


def remember(table: CampaignTable, unit: Unit, what: str) -> None:
    unit.history.append(f"Turn {table.state.turn}: {what}.")
    del unit.history[: -table.kit.rules["fog.history_lines"]]


def set_damage(kit: Kit, unit: Unit, damage: Mapping[str, int]) -> None:
    """Give a ship these lost boxes, and all that follows from them."""
    if hull := kit.hull_of(unit):
        unit.damage = dict(damage)
        unit.hurt = share_lost(damage, hull.boxes)
        unit.crippled = 100 * unit.hurt >= kit.rules["repair.crippled_percent"]
        if hull.flight_boxes:
            unit.flights = flight_counts(flights_aboard(hull.flight_boxes, damage))


def full_flights(kit: Kit, unit: Unit) -> Flights:
    """All that it has working bays for."""
    hull = kit.hull_of(unit)
    return flight_room(hull.flight_boxes, unit.damage) if hull and unit.damage else kit.class_of(unit).figures.basing


def set_flights(kit: Kit, unit: Unit, flights: Flights) -> None:
    if (hull := kit.hull_of(unit)) and (counts := flight_counts(flights)) != unit.flights:
        unit.damage, unit.flights = with_flights(hull.flight_boxes, unit.damage, flights), counts


def cripple(kit: Kit, unit: Unit, roll: Roll) -> None:
    """Cripple a unit, with hull lost on its own damage track. One too small to lose that share is still crippled."""
    if hull := kit.hull_of(unit):
        set_damage(kit, unit, hull.damaged_to(unit.damage, kit.rules["repair.crippled_percent"] / 100, roll))
        unit.crippled = True


def mend(kit: Kit, unit: Unit, share: float) -> None:
    if hull := kit.hull_of(unit):
        set_damage(kit, unit, repaired(hull.boxes, unit.damage, share))


def needs_repair(kit: Kit, unit: Unit) -> bool:
    """Lost flights are bought again, and not repaired."""
    if not unit.damage or not (hull := kit.hull_of(unit)):
        return unit.crippled
    return unit.crippled or bool(unit.damage.keys() - {box.name for box in hull.flight_boxes})


def seen_as(kit: Kit, unit: Unit) -> str:
    """The design that others take it for."""
    return CONVOY if kit.class_of(unit).figures.q_ship and not unit.unmasked else unit.design


def is_warship(kit: Kit, unit: Unit) -> bool:
    """Whether it is openly armed, and so bars a lane and counts in a blockade."""
    return kit.classes[unit.seat][seen_as(kit, unit)].armed


def pace_of(kit: Kit, fleet: Iterable[Unit]) -> Pace:
    """A ship that is carried goes at its Tender's pace."""
    kinds = [kind for kind in map(kit.class_of, fleet) if kind.figures.jumps]
    return Pace(all(kind.figures.fast for kind in kinds), any(kind.civilian for kind in kinds))


def combatant(kit: Kit, unit: Unit) -> quick_combat.Combatant:
    """The unit in the form that quick combat takes."""
    kind = kit.class_of(unit)
    return quick_combat.Combatant(
        unit.id, kind.figures, unit.crippled, not unit.unsupplied, kind.civilian, Flights(**unit.flights)
    )


def halt(unit: Unit) -> None:
    unit.course, unit.task, unit.mass_drivers = [], "hold", False
