"""What can happen, and how the log tells it. The tags are stored in saved games, so they never change."""

from collections.abc import Iterator

from hexfleet.authoring import DiceGroup, Event, Gamble, Hex, Narration, ShownDie, hexes
from hexfleet_salvage.model import Kit


class TurnBegan(Event, tag="turn"):
    rule = "game"
    turn: int


class Moved(Event, tag="moved"):
    rule = "plotting"
    crew: str
    courses: dict[str, Hex]


class Grappled(Event, tag="grappled"):
    rule = "grappling"
    wreck: str
    kind: str
    # Each tug's crew and roll.
    rolls: dict[str, tuple[str, int]]
    winner: str | None


class Pulled(Event, tag="pulled"):
    rule = "pull"
    crew: str
    tug: str
    roll: int
    lost_on: int


class Drifted(Event, tag="drifted"):
    rule = "drift"
    courses: dict[str, Hex]
    swallowed: list[str]


EVENTS = (TurnBegan, Moved, Grappled, Pulled, Drifted)


def narrate(kit: Kit, event: Event) -> Narration:
    match event:
        case TurnBegan(turn):
            return Narration(f"Turn {turn} of {kit.turns}", heading=True)
        case Moved(crew, courses):
            return Narration(f"The {crew} go to {', '.join(map(hexes.label, courses.values()))}.")
        case Grappled(_, kind, rolls, winner):
            dice = [DiceGroup(tug, [ShownDie(6, roll, roll >= kit.needs[kind])]) for tug, (_, roll) in rolls.items()]
            if winner:
                return Narration(f"The {winner} salvage a {kind}, worth {kit.worth[kind]}.", dice)
            fouled = any(roll >= kit.needs[kind] for _, roll in rolls.values())
            return Narration(f"The lines foul on a {kind}." if fouled else f"A {kind} slips away.", dice)
        case Pulled(_, tug, roll, lost_on):
            text = f"{tug} pulls clear." if roll > lost_on else f"{tug} is dragged into the hole."
            return Narration(text, [DiceGroup(f"Lost on up to {lost_on}", [ShownDie(6, roll, roll > lost_on)])])
        case Drifted(_, swallowed):
            return Narration("The wrecks drift." + (f" The hole swallows {len(swallowed)}." if swallowed else ""))
    raise ValueError(event)


def gambles(kit: Kit, event: Event) -> Iterator[Gamble]:
    if isinstance(event, Grappled):
        for crew, roll in event.rolls.values():
            yield Gamble.of_dice("Grapples", crew, roll >= kit.needs[event.kind], 1, kit.grapple_chance(event.kind))
    elif isinstance(event, Pulled):
        yield Gamble.of_dice("Escapes", event.crew, event.roll > event.lost_on, 1, 1 - event.lost_on / 6)
