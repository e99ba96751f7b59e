"""Events as lines of the log, with their systems and empires marked."""

from collections import Counter

from msgspec.structs import replace

from hexfleet.authoring import Narration, counted, join, with_mentions
from hexfleet.rulesets.campaign.model.events import GroundFought, News, Sighted, TurnBegan
from hexfleet.rulesets.campaign.model.kit import Kit

_PLACES = ("system", "start", "to")
_SEATS = ("seat", "other", "owner", "holder", "conqueror", "attackers", "defenders")


def narrate(kit: Kit, event: News) -> Narration:
    if isinstance(event, Sighted):
        fleets = [
            f"{join(f'{count} {design}' for design, count in designs.items())} of {seat}"
            for seat, designs in sighted_forces(kit, event).items()
        ]
        event = replace(event, forces=fleets)
    event = with_mentions(event, place=_PLACES, seat=_SEATS)
    if isinstance(event, GroundFought) and not (event.lost[1] or event.left[1]):
        lost = f"lost {counted(event.lost[0], 'troop')} and has {event.left[0]} left"
        held = lost if event.lost[0] else f"has {counted(event.left[0], 'troop')}"
        return Narration(f"On the ground at {event.system}, where {event.owner} has no troops, {event.seat} {held}.")
    return Narration(event.words(), heading=isinstance(event, TurnBegan))


def sighted_forces(kit: Kit, event: Sighted) -> dict[str, Counter[str]]:
    """By empire and design. The event has each as `2 Pike of Dominion`, and either name may itself hold an `of`."""
    found: dict[str, Counter[str]] = {}
    for force in event.forces:
        owners = [seat for seat in kit.empires if force.endswith(f" of {seat}")]
        seat = max(owners, key=len, default=force.rpartition(" of ")[2])
        count, _, design = force.removesuffix(f" of {seat}").partition(" ")
        found.setdefault(seat, Counter())[design] += int(count)
    return found
