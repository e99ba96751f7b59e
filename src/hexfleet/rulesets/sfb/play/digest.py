"""A turn of the log in brief: each impulse's volleys by their targets, and a line each for what goes on throughout."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from hexfleet.authoring import (
    Blow,
    Event,
    Summary,
    Topic,
    TurnDigest,
    counted,
    join,
    join_some,
    mention,
    plural,
    ranked_amounts,
    said_of,
    sentences,
)
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.play.damage.chart import SHIP
from hexfleet.rulesets.sfb.play.damage.internals import BoxesLost
from hexfleet.rulesets.sfb.play.damage.volleys import CAUSES, Struck
from hexfleet.rulesets.sfb.play.energy.allocation import Allocated, SpeedAnnounced
from hexfleet.rulesets.sfb.play.kinds.craft import CraftDamaged
from hexfleet.rulesets.sfb.play.kinds.seekers import Damaged, Impact
from hexfleet.rulesets.sfb.play.log import LaunchEvent, Moved, NarratedEvent, SalvoEvent
from hexfleet.rulesets.sfb.play.systems.mines import MineLaid
from hexfleet.rulesets.sfb.play.systems.tractors import Tractored, TractorOff

NAMED_SPEEDS = 12
NAMED_LAUNCHERS = 3
NAMED_LOSSES = 3
# Whatever is launched in play is numbered.
_NUMBER = re.compile(r" \d+$")
# The letters of a group, as in `POD B 3`.
_GROUP = re.compile(r" [A-Z]{1,2}$")
_SHIELDS = {"the shield", "the shields", "reinforcement", "reserve power"}
_KILLED = ("is destroyed", "is put out")


def _named(unit: str) -> str:
    return mention(unit, unit=unit)


def _names(units: Iterable[str]) -> list[str]:
    return [_named(unit) for unit in dict.fromkeys(units)]


def _narrated(events: Iterable[Event]) -> list[NarratedEvent]:
    return [event for event in events if isinstance(event, NarratedEvent)]


def _blows(events: Iterable[NarratedEvent]) -> list[Blow]:
    return [blow for event in events for blow in event.blows()]


def _hardest_first(blows: Iterable[Blow]) -> list[str]:
    dealt: Counter[str] = Counter()
    for blow in blows:
        dealt[blow.attacker] += blow.amount
    return _names(attacker for attacker, amount in dealt.most_common() if amount)


def _standing(events: Sequence[NarratedEvent]) -> str:
    return next(filter(None, (event.standing() for event in reversed(events))), "")


def _impulse_words(first: int, last: int) -> str:
    return "" if not last else f"Impulse {last}" if first >= last else f"Impulses {max(1, first)}–{last}"


def _killed(events: Iterable[Event]) -> list[str]:
    return [each.unit for each in events if isinstance(each, CraftDamaged | Damaged) and each.result in _KILLED]


class SfbDigest(TurnDigest[Kit]):
    @cached_property
    def _ships(self) -> set[str]:
        """A ship may have a numbered name, as seekers and craft do, but only a ship announces a speed or is struck."""
        placed = {ship.name for side in self.kit.setup.sides for ship in side.ships}
        return placed | {event.unit for event in self.events if isinstance(event, SpeedAnnounced | Struck)}

    @cached_property
    def _impulses(self) -> dict[int, int]:
        """By the `id` of each event. Only the lines of movement say which impulse it is."""
        impulse, found = 0, {}
        for event in self.events:
            impulse = found[id(event)] = event.last if isinstance(event, Moved) else impulse
        return found

    def _is_small(self, unit: str) -> bool:
        return unit not in self._ships and bool(_NUMBER.search(unit))

    def topics(self) -> Iterator[Topic | None]:
        impulse = 0
        # By unit, the volley that has been aimed at it in this impulse.
        volleys: dict[str, Topic] = {}

        def volley(target: str, seat: str = "") -> Topic:
            # All of one side's fire at seekers and craft in a turn is one item.
            fresh = ("small", seat) if self._is_small(target) else ("ship", impulse, target)
            return volleys.setdefault(target, fresh)

        for number, event in enumerate(_narrated(self.events)):
            unit = getattr(event, "unit", "")
            if isinstance(event, Moved) and event.last != impulse:
                impulse = event.last
                volleys.clear()
            if event.is_routine() or (isinstance(event, Tractored | TractorOff) and self._is_small(event.target)):
                yield ("routine",)
            elif isinstance(event, Allocated | SpeedAnnounced):
                yield ("speeds",)
            elif isinstance(event, LaunchEvent | SalvoEvent | MineLaid):
                yield ("launches", isinstance(event, MineLaid))
            elif (blows := list(event.blows())) and not (isinstance(event, Impact) and not event.warhead):
                topic = volley(blows[0].target, getattr(event, "seat", ""))
                volleys |= {blow.target: topic for blow in blows[1:] if self._is_small(blow.target)}
                yield topic
            elif isinstance(event, Struck | CraftDamaged | Damaged):
                yield volley(unit)
            elif event.log_as == "aftermath" and unit in volleys:
                yield volleys[unit]
            else:
                yield ("line", impulse, number)

    def summary(self, topic: Topic, events: Sequence[Event]) -> Summary:
        told = _narrated(events)
        match topic[0]:
            case "routine":
                return Summary(self._routine(told), "quiet")
            case "speeds":
                return Summary(self._speeds(told), "quiet")
            case "launches" | "small":
                return self._whole_turn(told, self._launches if topic[0] == "launches" else self._fire_at_small)
            case "ship":
                summary = self._ship(str(topic[2]), told)
            case _:
                summary = Summary(told[0].brief(), "major" if told[0].log_as == "major" or told[0].fate else "normal")
        summary.when = f"Impulse {topic[1]}" * bool(topic[1])
        return summary

    def _whole_turn(
        self, told: Sequence[NarratedEvent], sum_up: Callable[[Sequence[NarratedEvent]], Summary]
    ) -> Summary:
        """Of a whole turn, with the latest impulse's share as its detail."""
        summary, first, last = sum_up(told), self._impulses[id(told[0])], self._impulses[id(told[-1])]
        summary.running, summary.when = True, _impulse_words(first, last)
        if first < last:
            latest = sum_up([event for event in told if self._impulses[id(event)] == last])
            summary.detail = sentences(f"In impulse {last}:", latest.text, latest.detail)
        elif not told[1:] and not isinstance(told[0], SalvoEvent):
            summary.text = ""
        return summary

    def headline(self) -> str:
        told = _narrated(self.events)
        fates = {getattr(event, "unit", ""): event.fate for event in told if event.fate}
        damage: Counter[str] = Counter()
        for event in told:
            if isinstance(event, Struck) and fates.get(event.unit) != "destroyed":
                damage[_named(event.unit)] += event.amount
        out = [
            said_of(_names(unit for unit in fates if fates[unit] == fate), f"is {fate}", f"are {fate}")
            for fate in sorted(set(fates.values()), key=lambda fate: (fate != "destroyed", fate))
        ]
        killed = _names(_killed(told))
        small = f"{len(killed)} seekers or craft are shot down." if killed[1:] else said_of(killed, "is shot down", "")
        calm = "No ship is hit." if any(isinstance(event, Moved) for event in told) else ""
        return sentences(*out, ranked_amounts(damage, "takes", "damage"), small, _standing(told)) or calm

    def _routine(self, told: Sequence[NarratedEvent]) -> str:
        moves = [event for event in told if isinstance(event, Moved)]
        reports = counted(len(told) - len(moves), "routine report")
        if not moves:
            return f"{reports}."
        movers = sorted({unit: None for move in moves for unit in move.paths}, key=self._is_small)
        moved = said_of(_names(movers), "moves", "move").removesuffix(".") or "nothing moves"
        when = _impulse_words(moves[0].first, moves[-1].last) or "Before the first impulse"
        return f"{when}: {moved}" + f", with {reports}" * (len(told) > len(moves)) + "."

    def _speeds(self, told: Sequence[NarratedEvent]) -> str:
        speeds = [
            f"{_named(event.unit)} at {event.speed}{' in reverse' * event.reverse}"
            for event in told
            if isinstance(event, SpeedAnnounced)
        ]
        return f"Speeds: {join_some(speeds, NAMED_SPEEDS)}." if speeds else "Energy is allocated."

    def _launches(self, told: Sequence[NarratedEvent]) -> Summary:
        one, many = ("places", "place") if isinstance(told[0], MineLaid) else ("launches", "launch")
        launched: dict[str, list[str]] = {}
        for event in told:
            for unit, launcher in event.launches():
                launched.setdefault(launcher, []).append(unit)
        if len(launched) > NAMED_LAUNCHERS:
            everything = self._kinds(unit for units in launched.values() for unit in units)
            return Summary(f"{join_some(_names(launched))} {many} {everything}.")
        return Summary(sentences(*(f"{_named(by)} {one} {self._kinds(units)}." for by, units in launched.items())))

    def _kinds(self, units: Iterable[str]) -> str:
        """`3 × Drone and Plasma-R 1`."""
        kinds: dict[str, list[str]] = {}
        for unit in units:
            kinds.setdefault(_GROUP.sub("", _NUMBER.sub("", unit)), []).append(unit)
        return join(f"{len(like)} × {kind}" if like[1:] else _named(like[0]) for kind, like in kinds.items())

    def _fire_at_small(self, told: Sequence[NarratedEvent]) -> Summary:
        blows, killed = _blows(told), _killed(told)
        gone = set(killed)
        hurt = [each for each in told if isinstance(each, CraftDamaged | Damaged) and each.unit not in gone]
        taken: Counter[str] = Counter()
        for each in hurt:
            taken[_named(each.unit)] += each.amount
        if killed:
            by = join_some(_hardest_first(blow for blow in blows if blow.target in gone))
            named = said_of(_names(killed), "is destroyed", "are destroyed").removesuffix(".")
            text = f"{self._kinds(killed)} are destroyed" if len(killed) > NAMED_LOSSES else named
            return Summary(f"{text}{f' by {by}' * bool(by)}.", detail=ranked_amounts(taken, "takes", "damage"))
        if hurt:
            by = join_some(_hardest_first(blows))
            return Summary(ranked_amounts(taken, "takes", "damage").removesuffix(".") + f" from {by}" * bool(by) + ".")
        harmless = f"no damage to {join_some(_names(blow.target for blow in blows))}"
        attackers = _names(blow.attacker for blow in blows)
        if _hardest_first(blows):
            # The damage waits for the answer to another volley.
            return Summary(said_of(_names(blow.target for blow in blows if blow.amount), "is hit", "are hit"))
        return Summary(said_of(attackers, f"does {harmless}", f"do {harmless}"), "quiet")

    def _ship(self, ship: str, told: Sequence[NarratedEvent]) -> Summary:
        name, blows = _named(ship), [blow for blow in _blows(told) if blow.target == ship]
        struck = [event for event in told if isinstance(event, Struck)]
        others = [CAUSES[cause] for each in struck for cause in each.causes]
        causes = join_some([*_hardest_first(blows), *others])
        # With no line for its defences yet, or none to have, the figure is what was scored on it.
        taken = [each.amount for each in told if isinstance(each, Struck | CraftDamaged | Damaged)]
        amount = sum(taken or [blow.amount for blow in blows])
        if not amount:
            attackers = _names(blow.attacker for blow in blows)
            return Summary(said_of(attackers, f"does no damage to {name}", f"do no damage to {name}"), "quiet")

        inside = sum(each.inside for each in struck)
        where = "" if not struck else ", all inside" if inside == amount else f", {inside} of it inside" * bool(inside)
        fate = "destroyed" if _killed(told) else next((event.fate for event in reversed(told) if event.fate), "")
        losses = self._losses(told) * (fate != "destroyed")
        if fate:
            took = f"It takes {amount} damage{where}."
            return Summary(f"{name} is {fate}{f' by {causes}' * bool(causes)}.", "major", sentences(took, losses))
        if struck and not inside:
            sides = sorted({f"#{each.side}" for each in struck if each.side})
            by = "by shield" if all(each.stopped.keys() <= _SHIELDS for each in struck) else "on side"
            where = ", all stopped" + f" {plural(by, len(sides))} {join(sides)}" * bool(sides)
        text = f"{name} takes {amount} damage{f' from {causes}' * bool(causes)}{where}."
        return Summary(text, detail=sentences(losses, _standing(told)))

    def _losses(self, told: Sequence[NarratedEvent]) -> str:
        """Weapons are named, and other boxes counted."""
        boxes = [box for each in told if isinstance(each, BoxesLost) for _, box in each.results if box != SHIP]
        weapons = [box.partition(" (")[0] for box in boxes if "#" in box]
        rest = len(boxes) - len(weapons)
        parts = weapons if len(weapons) <= 2 else [counted(len(weapons), "weapon")]
        parts += [counted(rest, "other box" if weapons else "box")] * bool(rest)
        return f"It loses {join(parts)}." * bool(parts)
