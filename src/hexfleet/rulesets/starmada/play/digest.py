"""A turn of the log in brief: the movement, and what each ship suffered from the flights and from the guns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from hexfleet.authoring import (
    Event,
    Summary,
    Topic,
    TurnDigest,
    counted,
    join,
    join_some,
    ranked_amounts,
    said_of,
    sentences,
)
from hexfleet.rulesets.starmada.model import events
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.play.narration import named

_FATES = {
    "destroyed": ("is destroyed", "are destroyed"),
    "crewless": ("has no crew left", "have no crew left"),
    "escaped": ("escapes", "escape"),
}
# What a ship can lose besides hull. Any other key is the letter of a battery.
_BOXES = {"engines": "engine", "shields": "shield", "Q": "equipment box"}


def _attacks(told: Iterable[Event]) -> list[events.Volley | events.Strafed]:
    return [event for event in told if isinstance(event, events.Volley | events.Strafed)]


def _flights_destroyed(told: Iterable[Event]) -> list[str]:
    return [event.flight for event in told if isinstance(event, events.FlightGone) and event.fate == "destroyed"]


def _came_to_nothing(event: Event) -> bool:
    if isinstance(event, events.Volley | events.Strafed):
        return not (event.hits or (isinstance(event, events.Strafed) and event.lost))
    return isinstance(event, events.FlightGone) and event.fate == "spent"


class StarmadaDigest(TurnDigest[Kit]):
    major = (events.ShipOut, events.BattleEnded)
    quiet = (events.LockTried, events.Charged, events.FlightGone)

    def topics(self) -> list[Topic | None]:
        """All the fire of a phase that came to nothing is one item."""
        topics = list(self._by_target())
        eventful = {topic for topic, event in zip(topics, self.events, strict=True) if not _came_to_nothing(event)}
        return [
            ("misses", topic[2]) if topic and topic[0] in ("ship", "craft") and topic not in eventful else topic
            for topic in topics
        ]

    def _by_target(self) -> Iterator[Topic | None]:
        # By unit: the last group in which it was attacked, and in which it attacked.
        suffered: dict[str, Topic] = {}
        made: dict[str, Topic] = {}
        for event in self.events:
            match event:
                case events.Moved() | events.Pivoted():
                    yield ("moves",)
                case events.FlightMoved():
                    yield ("flights",)
                case events.Launched():
                    yield ("launches",)
                case events.Volley(ship=unit, target=target) | events.Strafed(flight=unit, target=target):
                    # Ids begin with their side's letter. All the fire at one side's flights is one item.
                    at = ("ship", target) if target in self.kit.records else ("craft", target[0])
                    suffered[target] = made[unit] = (*at, type(event).__name__)
                    yield suffered[target]
                case events.Backfire(ship=ship, dice=dice) | events.Burned(ship=ship, dice=dice):
                    if dice:
                        suffered[ship] = ("ship", ship, "Volley")
                    yield suffered[ship] if dice else ("checks",)
                case events.Damaged(ship=ship) | events.BoxesLost(ship=ship):
                    yield suffered.setdefault(ship, ("ship", ship, "Volley"))
                case events.Boarded(target=ship):
                    suffered.pop(ship, None)
                    yield None
                case events.ShipOut(ship=ship, fate=fate) if fate != "escaped":
                    yield suffered.get(ship)
                case events.FlightGone(flight=flight, fate="destroyed"):
                    yield suffered.get(flight) or made.get(flight)
                case events.FlightGone(flight=flight, fate="spent"):
                    yield made.get(flight)
                case _:
                    yield None

    def summary(self, topic: Topic, told: Sequence[Event]) -> Summary:
        match topic[0]:
            case "ship":
                return self._ship(str(topic[1]), told)
            case "craft":
                return self._craft(told)
            case "misses":
                attacks = _attacks(told)
                targets = join_some(self._names(each.target for each in attacks))
                return Summary(f"Fire from {self._attackers(attacks)} misses {targets}.", "quiet")
            case "launches":
                flights = [event for event in told if isinstance(event, events.Launched)]
                names = join_some(self._names(each.flight for each in flights), 2, "other flight")
                return Summary(f"{names} launch, {sum(each.size for each in flights)} craft in all." * bool(told[1:]))
            case "checks":
                return Summary(f"{counted(len(told), 'roll')} for backfires and burning, with no harm done.", "quiet")
        return Summary(self._moves(told), "quiet")

    def headline(self) -> str:
        hull: Counter[str] = Counter()
        fates = {event.ship: event.fate for event in self.events if isinstance(event, events.ShipOut)}
        for event in self.events:
            if isinstance(event, events.Damaged) and event.ship not in fates:
                hull[named(self.kit, event.ship)] += event.lost.get("hull", 0)
        out = (said_of(self._names(s for s in fates if fates[s] == fate), *verbs) for fate, verbs in _FATES.items())
        flights = Counter(map(self._owner, _flights_destroyed(self.events))).most_common()
        wiped = join([f"{seat} loses {counted(count, 'flight')}" for seat, count in flights]) + "." if flights else ""
        calm = "No hull is lost." if _attacks(self.events) else "No shot is fired."
        return sentences(*out, ranked_amounts(hull, "loses", "hull"), wiped) or calm

    def _names(self, units: Iterable[str]) -> list[str]:
        return [named(self.kit, unit) for unit in dict.fromkeys(units)]

    def _owner(self, flight: str) -> str:
        """A flight's id begins with its carrier's."""
        return self.kit.records[flight.partition("-")[0]].seat

    def _moves(self, told: Sequence[Event]) -> str:
        ships = self._names(event.ship for event in told if isinstance(event, events.Moved | events.Pivoted))
        flights = len({event.flight for event in told if isinstance(event, events.FlightMoved)})
        return said_of(ships, "moves", "move", 4) or f"{counted(flights, 'flight')} {'move' + 's' * (flights == 1)}."

    def _attackers(self, attacks: Iterable[events.Volley | events.Strafed]) -> str:
        """Several flights from one carrier are named as its flights."""
        units = list(dict.fromkeys(each.ship if isinstance(each, events.Volley) else each.flight for each in attacks))
        carriers = Counter(unit.partition("-")[0] for unit in units if "-" in unit)
        return join_some(
            f"{carriers[home]} flights of {named(self.kit, home)}"
            if "-" in unit and carriers[home := unit.partition("-")[0]] > 1
            else named(self.kit, unit)
            for unit in units
        )

    def _wiped_out(self, told: Sequence[Event]) -> str:
        return said_of(self._names(_flights_destroyed(told)), "are wiped out", "are wiped out")

    def _ship(self, ship: str, told: Sequence[Event]) -> Summary:
        name = named(self.kit, ship)
        attacks = _attacks(told)
        damage = [event for event in told if isinstance(event, events.Damaged)]
        lost = sum((Counter(each.lost) for each in damage), Counter[str]())
        hits, dice = sum(each.hits for each in attacks), sum(each.effect for each in attacks)
        causes = [self._attackers(each for each in attacks if each.effect)] * bool(dice)
        causes += ["a backfire"] * any(isinstance(event, events.Backfire) for event in told)
        causes += [event.by for event in told if isinstance(event, events.Burned)]
        cause = ", and ".join(dict.fromkeys(causes))

        boxes: Counter[str] = Counter()
        for system, count in lost.items():
            if system not in ("hull", "crew"):
                boxes[_BOXES.get(system, "weapon box")] += count
        losses = [f"{lost[system]} {system}" for system in ("hull", "crew") if lost[system]]
        losses += [counted(count, box) for box, count in boxes.items()]
        shot_down = sum(each.lost for each in attacks if isinstance(each, events.Strafed))
        flak = sentences(f"It shoots down {shot_down} craft." * bool(shot_down), self._wiped_out(told))

        if out := next((event for event in told if isinstance(event, events.ShipOut)), None):
            fate = "is destroyed" if out.fate == "destroyed" else "is left with no crew"
            worth = f"That gives {counted(out.points, 'point')} to {out.scorer}." * bool(out.points)
            return Summary(f"{name} {fate}{f' by {cause}' * bool(cause)}.", "major", sentences(worth, flak))
        if losses:
            rest = f"It also loses {join(losses[1:])}, and has" if losses[1:] else "It has"
            text = f"{name} loses {losses[0]}{f' to {cause}' * bool(cause)}."
            return Summary(text, detail=sentences(f"{rest} {damage[-1].hull} hull left.", flak))
        if not attacks:
            return Summary(f"{name} comes through {cause} unharmed." if cause and damage else "")
        by = self._attackers(attacks)
        if not hits:
            return Summary(f"{name} is missed by {by}.", detail=flak)
        return Summary(f"{name} takes {counted(hits, 'hit')} from {by}, and loses nothing.", detail=flak)

    def _craft(self, told: Sequence[Event]) -> Summary:
        attacks = _attacks(told)
        struck = [each for each in attacks if each.effect]
        targets = join_some(self._names(each.target for each in struck or attacks), 2, "other flight")
        if not struck:
            return Summary(f"Fire from {self._attackers(attacks)} does no harm to {targets}.", "quiet")
        flights = {each.target for each in struck}
        # Fire at a hex has no owner to name.
        owner = f"of {self._owner(struck[0].target)}'s " if "-" in struck[0].target else ""
        whose = f"of {targets}" if len(flights) == 1 else f"in {len(flights)} {owner}flights"
        text = f"Fire from {self._attackers(struck)} strikes {sum(each.effect for each in struck)} craft {whose}."
        return Summary(text, detail=self._wiped_out(told))
