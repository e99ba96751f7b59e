"""What became of each ship and squadron: for the result, the lab, and a player who was not shown it."""

from collections.abc import Iterable, Iterator

from hexfleet.authoring import Blow, Event, Fate, Incident, ShipState
from hexfleet.rulesets.starblazers.model import events
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import World
from hexfleet.rulesets.starblazers.play.lasting_damage import damage_of
from hexfleet.rulesets.starblazers.play.narration import narrate
from hexfleet.rulesets.starblazers.ships.boxes import boxes_of

_FATES: dict[str, Fate] = {"": "active", "captured": "captured", "destroyed": "destroyed"}


def ships(kit: Kit, world: World) -> Iterator[ShipState]:
    """One that has fled or been delivered has escaped."""
    for key, stake in kit.terms.stakes.items():
        ship, boxes = world.ships[key], boxes_of(kit.design(key), kit.values)
        yield ShipState(key, stake, _FATES.get(ship.fate, "escaped"), boxes, damage_of(kit, world, ship))


def blows(log: Iterable[Event]) -> Iterator[Blow]:
    """Each hit, in points of hull.

    A ram or a special weapon shows its damage only in the line that tells its effect.
    """
    unsettled: dict[str, list[str]] = {}
    for event in log:
        match event:
            case events.Fired() | events.WaveHit():
                yield Blow(event.unit.partition("-")[0], event.target, event.damage)
            case events.SpecialFired(hexes=[_, *_]) | events.Rammed(rolls=[_, _]):
                unsettled.setdefault(event.target, []).append(event.unit.partition("-")[0])
            case events.Caught():
                unsettled.setdefault(event.unit, []).append(event.target)
            case events.Damaged():
                attackers = unsettled.pop(event.unit, [])
                yield from (Blow(each, event.unit, event.damage // len(attackers)) for each in attackers)
            case events.Absorbed():
                del unsettled.get(event.unit, [])[-1:]
            case events.TurnBegan():
                unsettled.clear()


def craft_lost(kit: Kit, world: World) -> Iterator[tuple[str, str, int]]:
    for squadron in world.squadrons.values():
        home, _, number = squadron.id.partition("-")
        began = kit.rules["flight.squadron"] - kit.terms.stakes[home].damage.get(f"squadron {number}", 0)
        lost = began - squadron.size - squadron.carried_off
        yield squadron.seat, kit.units[squadron.id].type, lost


def incidents(kit: Kit, world: World, seat: str, log: Iterable[tuple[int, Event]]) -> Iterator[Incident]:
    for frame, event in log:
        if isinstance(event, events.Gone) and event.fate != "delivered" and world.ships[event.unit].seat == seat:
            yield Incident(frame, frame, narrate(kit, event).text)
