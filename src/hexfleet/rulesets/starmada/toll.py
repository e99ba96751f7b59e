"""Each seat's losses in a battle, for the lab."""

from collections.abc import Iterator, Sequence

from hexfleet.core.contract import Event
from hexfleet.rulesets.starmada.battle.events import FlightGone
from hexfleet.rulesets.starmada.battle.kit import Kit
from hexfleet.rulesets.starmada.battle.world import World


def losses(kit: Kit, world: World, events: Sequence[Event]) -> Iterator[tuple[str, str, int]]:
    """Ships by class, and whole flights that were shot down."""
    for ship in world.ships.values():
        if ship.fate not in ("", "escaped"):
            yield ship.seat, kit.records[ship.id].design.name, 1
    for event in events:
        if isinstance(event, FlightGone) and event.fate == "destroyed":
            carrier, kind, _ = event.flight.split("-")
            yield kit.records[carrier].seat, f"Flight of {kit.craft[kind].name}", 1
