"""Events that carry their own words, and logging them. A run of movement is logged as one line."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec.structs import asdict, replace

from hexfleet.authoring import (
    Blow,
    DiceGroup,
    Event,
    Narration,
    ShownDie,
    hexes,
    join_some,
    mention,
    mention_hex,
    with_mentions,
    without_marks,
)
from hexfleet.rulesets.sfb.model.kit import Battle
from hexfleet.rulesets.sfb.model.state import HEADINGS, World

NAMED_MOVERS = 6
# The fields of events that hold the names of units, and of seats.
_UNITS = ("unit", "target", "launched", "craft", "guide", "mine", "holder", "ship", "pods", "drones", "struck")
_SEATS = ("seat", "pilot", "buyer", "winner")


class NarratedEvent(Event):
    """`says` is filled in from the fields, and a field called `roll` is shown as a die."""

    says: ClassVar[str] = ""
    # Routine is folded into one line a turn, and an aftermath into the volley that has just struck its `unit`.
    log_as: ClassVar[Literal["routine", "aftermath", "news", "major"]] = "news"
    # What has become of its `unit`, to follow "is" in the summary of a volley or a turn.
    fate: ClassVar[str] = ""

    def is_routine(self) -> bool:
        return self.log_as == "routine"

    def standing(self) -> str:
        """A sentence on how the game now stands. The last in a volley or a turn ends its summary."""
        return ""

    def brief(self) -> str:
        """What stands for it in the folded log, if its words are too long to."""
        return ""

    def words(self) -> str:
        return self.says.format(**asdict(self))

    def tell(self) -> Narration:
        roll = getattr(self, "roll", 0)
        return Narration(self.words(), [dice("", [roll])] if roll else [])

    def handover(self) -> tuple[str, str] | None:
        """A ship, and the seat that commands it from this event on."""
        return None

    def launches(self) -> Iterable[tuple[str, str]]:
        """Each unit that it puts on the map, and the one that sends it."""
        return ()

    def blows(self) -> Iterable[Blow]:
        return ()


class LaunchEvent(NarratedEvent):
    unit: str
    launched: str

    def launches(self) -> Iterable[tuple[str, str]]:
        return [(self.launched, self.unit)]


class SalvoEvent(NarratedEvent):
    """Several things that one unit sends out together. The log counts them with the turn's other launches."""

    unit: str


class Mishap(NarratedEvent):
    """Something that befell a unit, which its player hears of even if the table skips it."""

    unit: str


def with_names_marked(event: NarratedEvent) -> NarratedEvent:
    """A copy whose words let the table light its units and hexes."""

    def marked(written: str) -> str:
        return mention_hex(at) if (at := hexes.read_label(written)) else written

    # A field of one of these names may hold a count instead.
    units = [field for field in _UNITS if not isinstance(getattr(event, field, 0), int)]
    event = with_mentions(event, unit=units, seat=_SEATS)
    if isinstance(written := getattr(event, "hex", None), str):
        event = replace(event, hex=marked(written))
    if (listed := getattr(event, "hexes", None)) and isinstance(listed[0], str):
        event = replace(event, hexes=list(map(marked, listed)))
    return event


def dice(title: str, faces: Iterable[int], success: bool | None = None) -> DiceGroup:
    return DiceGroup(title, [ShownDie(6, face, success) for face in faces])


class Moved(NarratedEvent, tag="moved"):
    rule = "impulse"
    log_as = "routine"
    first: int
    last: int
    # Each unit's steps, as (q, r, facing, impulse).
    paths: dict[str, list[tuple[int, int, int, int]]]

    def words(self) -> str:
        when = f"Impulse {self.last}" if self.first >= self.last else f"Impulses {self.first}–{self.last}"
        arrivals: dict[tuple[int, int, int], list[str]] = {}
        for unit, path in self.paths.items():
            arrivals.setdefault(path[-1][:3], []).append(mention(unit, unit=unit))
        told = [
            f"{join_some(units, 4)} move{'s' * (len(units) == 1)} to {mention_hex((q, r))}, heading {HEADINGS[way]}"
            for (q, r, way), units in arrivals.items()
        ]
        if len(told) > NAMED_MOVERS:
            rest = sum(map(len, list(arrivals.values())[NAMED_MOVERS - 1 :]))
            told[NAMED_MOVERS - 1 :] = [f"and {rest} more move"]
        return f"{when}: {'; '.join(told) or 'nothing moves'}."


class OrderLapsed(NarratedEvent, tag="lapsed"):
    rule = "orders"
    says = "{unit} could not carry out an order: {why}."
    unit: str
    why: str


def flush(table: Battle, last: int | None = None) -> None:
    """Bring the log of movement up to an impulse, by default the present one."""
    world = table.world
    last = world.impulse if last is None else last
    if world.trails or world.logged < last:
        table.emit(Moved(min(world.logged + 1, last), last, world.trails))
        world.trails, world.logged = {}, last


def emit_public(table: Battle, event: Event) -> None:
    flush(table)
    table.emit(event)


def emit_private(table: Battle, seat: str, event: Event) -> None:
    # Movement is not flushed, since a break in the public log would show that something secret had happened.
    # Several shots that lapse for one reason are logged once.
    if not isinstance(event, OrderLapsed) or table.events[-1:] != [(event, (seat,))]:
        table.emit(event, (seat,))


def stop_play(world: World, seat: str, reason: str) -> None:
    """Have the seat asked for orders at the next chance, and told why."""
    reasons = world.bridges[seat].reasons
    if reason not in reasons:
        reasons.append(reason)


def announce(table: Battle, seat: str, event: NarratedEvent) -> None:
    """Log what a seat has done in plain sight, and stop play for the others who watch for that."""
    emit_public(table, event)
    for other, bridge in table.world.bridges.items():
        if other != seat and bridge.watch.launch:
            stop_play(table.world, other, without_marks(event.words()))
