"""What became of each ship, and each seat's losses for the lab."""

from collections.abc import Iterator, Mapping, Sequence

from hexfleet.authoring import SURVIVING, Blow, Event, Fate, ShipState
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import Unit, World
from hexfleet.rulesets.sfb.play.damage.lasting import ship_state
from hexfleet.rulesets.sfb.play.log import NarratedEvent
from hexfleet.rulesets.sfb.play.scenario_rules import Disengaged
from hexfleet.rulesets.sfb.play.systems.bay import CraftLanded
from hexfleet.rulesets.sfb.variants.modules import bringing_ships


def ships(kit: Kit, world: World, events: Sequence[Event]) -> Iterator[ShipState]:
    if module := bringing_ships(kit.setup.modules):
        yield from module.ships(kit, world, events)
    units = {unit.id: unit for unit in (*world.gone, *world.units.values())}
    for name, stake in kit.victory.stakes.items():
        if unit := units.get(name):
            yield ship_state(kit, world, unit, stake, _fate(unit))
        else:
            yield ShipState(name, stake, _craft_fate(name, units, events), [], {})


def _craft_fate(name: str, units: Mapping[str, Unit], events: Sequence[Event]) -> Fate:
    """A scenario may place craft, and the world forgets one that lands, or that leaves it and is worth nothing."""
    for event in events:
        if isinstance(event, CraftLanded) and event.craft == name:
            return _fate(units[event.unit])
        if isinstance(event, Disengaged) and event.unit == name:
            return "escaped"
    return "destroyed"


def _fate(unit: Unit) -> Fate:
    if unit.fate not in ("", "disengaged"):
        return "destroyed"
    return "captured" if unit.seat != unit.owner else "escaped" if unit.fate else "active"


def blows(events: Sequence[Event]) -> Iterator[Blow]:
    """Each hit, in points of damage.

    A seeker's, a mine's or a craft's counts for its ship, and explosions and waves count for nobody.
    """
    senders: dict[str, str] = {}
    for event in events:
        if isinstance(event, NarratedEvent):
            senders |= {sent: senders.get(sender, sender) for sent, sender in event.launches()}
            yield from (Blow(senders.get(unit, unit), target, amount) for unit, target, amount in event.blows())


def losses(kit: Kit, world: World, events: Sequence[Event]) -> Iterator[tuple[str, str, int]]:
    """The units that have a point value, by design."""
    if module := bringing_ships(kit.setup.modules):
        yield from module.losses(kit, events)
        return
    for unit in (*world.units.values(), *world.gone):
        if kit.of(unit).design.bpv and _fate(unit) not in SURVIVING:
            yield unit.owner, unit.design, 1
