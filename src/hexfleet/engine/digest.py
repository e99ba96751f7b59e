"""How a ruleset groups a turn of the log, and sums each group up."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import ClassVar, Generic, Literal

from msgspec import Struct

from hexfleet.engine.contract import Event, KitT
from hexfleet.support.text import counted, join

Weight = Literal["quiet", "normal", "major"]
# What a group of events is about: its kind, and then whatever tells it from others of that kind.
Topic = tuple[Hashable, ...]


class Summary(Struct):
    """A group of events in a sentence or two, which lead with the result."""

    text: str
    weight: Weight = "normal"
    # Lesser results, shown in small type under it.
    detail: str = ""
    # The moment within the turn, such as an impulse.
    when: str = ""
    # Whether it gathers what goes on all through a turn, and so stands at its latest line. Quiet ones always do.
    running: bool = False


class TurnDigest(Generic[KitT]):
    """One turn as one seat has seen it so far. As it stands, it leaves each event as a line by itself.

    The events may begin or end in the middle of a volley, since a review shows one action at a time.
    """

    # The kinds of event that stand out, and that are routine, when they are in no group.
    major: ClassVar[tuple[type[Event], ...]] = ()
    quiet: ClassVar[tuple[type[Event], ...]] = ()

    def __init__(self, kit: KitT, events: Sequence[Event]) -> None:
        self.kit = kit
        self.events = events

    def topics(self) -> Iterable[Topic | None]:
        """One for each event. Events with equal topics are one item of the log, and None leaves one by itself."""
        return [None] * len(self.events)

    def summary(self, topic: Topic, events: Sequence[Event], /) -> Summary:
        """Of the events that have this topic."""
        raise NotImplementedError

    def weight(self, event: Event) -> Weight:
        """Of an event that is in no group."""
        return "major" if isinstance(event, self.major) else "quiet" if isinstance(event, self.quiet) else "normal"

    def headline(self) -> str:
        """What mattered in the turn, in a line or two. If it is empty, the first weighty items serve."""
        return ""


def join_some(names: Iterable[str], most: int = 3, noun: str = "other") -> str:
    """`a, b and 4 others`, with each name once."""
    listed = list(dict.fromkeys(names))
    if len(listed) > most:
        listed[most - 1 :] = [counted(len(listed) - most + 1, noun)]
    return join(listed)


def said_of(names: Iterable[str], one: str, many: str, most: int = 3) -> str:
    """`a is lost.` or `a and b are lost.`, and nothing if there are no names."""
    listed = list(dict.fromkeys(names))
    return f"{join_some(listed, most)} {many if listed[1:] else one}." if listed else ""


def ranked_amounts(amounts: Mapping[str, int], verb: str, noun: str, most: int = 3) -> str:
    """`a takes 9 damage, b takes 5 and the rest take 4.`, with the largest first. Nothing if all are 0."""
    ranked = sorted(((name, amount) for name, amount in amounts.items() if amount), key=lambda each: -each[1])
    if not ranked:
        return ""
    parts = [f"{name} {verb} {amount}" for name, amount in ranked]
    if len(parts) > most:
        parts[most - 1 :] = [f"the rest {verb.removesuffix('s')} {sum(amount for _, amount in ranked[most - 1 :])}"]
    return join([f"{parts[0]} {noun}", *parts[1:]]) + "."


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
