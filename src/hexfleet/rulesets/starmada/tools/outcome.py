"""What became of each ship and flight: for the result, the lab, and a player who was not shown it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from hexfleet.authoring import Blow, Event, Fate, Incident, ShipState
from hexfleet.rulesets.starmada.model.events import Boarded, FlightGone, ShipOut, Strafed, Volley
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.model.world import World, flights_held
from hexfleet.rulesets.starmada.play.lost_boxes import owed_hits
from hexfleet.rulesets.starmada.play.narration import narrate
from hexfleet.rulesets.starmada.ships.boxes import boxes_of
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import NoDamage

# A ship with no crew is out of action, and falls to the enemy.
_FATES: dict[str, Fate] = {"": "active", "escaped": "escaped", "crewless": "captured", "destroyed": "destroyed"}


def ships(kit: Kit, world: World, events: Sequence[Event]) -> Iterator[ShipState]:
    """A flight that is left at the end goes back to its bay, if it still has one, and is made up to strength."""
    gone = (event.flight for event in events if isinstance(event, FlightGone) and event.fate != "escaped")
    flights_gone = Counter(flight.rpartition("-")[0] for flight in gone)
    for key, stake in kit.terms.stakes.items():
        record, ship = kit.records[key], world.ships[key]
        design, boxes = record.design, boxes_of(record.design, kit.rules)
        # The battle can end before its owner has chosen the boxes for its last hits.
        chosen = Counter(box for owing in owed_hits(kit, ship) for box in owing.boxes[: owing.hits])
        working = {item: left - chosen[item] for item, left in ship.working.items()}
        flights = {
            kind: ship.aboard.get(kind, 0) + ship.launched.get(kind, 0) - flights_gone[f"{key}-{kind}"]
            for kind in boxes.flights
        }
        damage = {
            "hull": design.hull - ship.hull,
            "engines": design.engines - ship.engines,
            "shields": max(design.shield_ratings) - max(ship.shields),
            "crew": (design.crew_boxes(kit.rules) or 0) - (ship.crew or 0),
        }
        damage |= {box.name: box.count - ship.mounts[n] + chosen[n] for n, box in enumerate(boxes.mounts)}
        damage |= {box.name: box.count - working.get(item, 0) for item, box in boxes.equipment.items()}
        held = flights_held(kit, flights, working)
        damage |= {box.name: box.count - held[kind] for kind, box in boxes.flights.items()}
        yield ShipState(key, stake, _FATES[ship.fate], boxes.all(), damage)


def _does_no_damage(kit: Kit, volley: Volley) -> bool:
    """The event names an invented ability that does none. A printed one, such as Gravimetric, is on the battery."""
    battery = kit.records[volley.ship].design.batteries[volley.battery]
    printed = (effect for entry in battery.entries(kit.rules) if not entry.invented for effect in entry.effects)
    return bool(volley.harmless) or any(isinstance(effect, NoDamage) for effect in printed)


def blows(kit: Kit, events: Sequence[Event]) -> Iterator[Blow]:
    """Each hit, in damage dice. A squad of Marines that gets aboard counts as one."""
    for event in events:
        match event:
            case Volley() if _does_no_damage(kit, event):
                continue
            case (
                Volley(ship=unit, effect=amount)
                | Strafed(flight=unit, effect=amount)
                | Boarded(unit=unit, survivors=amount)
            ):
                yield Blow(unit.partition("-")[0], event.target, amount)


def flights_lost(kit: Kit, events: Sequence[Event]) -> Iterator[tuple[str, str, int]]:
    for event in events:
        if isinstance(event, FlightGone) and event.fate == "destroyed":
            carrier, kind, _ = event.flight.split("-")
            yield kit.records[carrier].seat, f"Flight of {kit.craft[kind].name}", 1


def incidents(kit: Kit, seat: str, events: Iterable[tuple[int, Event]]) -> Iterator[Incident]:
    for frame, event in events:
        if isinstance(event, ShipOut) and kit.records[event.ship].seat == seat:
            yield Incident(frame, frame, narrate(kit, event).text)
