"""A turn of the log in brief: each empire's accounts, moves and sightings, and what happened at each system."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from hexfleet.authoring import (
    Event,
    Summary,
    Topic,
    TurnDigest,
    Weight,
    counted,
    join,
    join_some,
    mention,
    said_of,
    sentences,
)
from hexfleet.rulesets.campaign.model import events
from hexfleet.rulesets.campaign.model.kit import Kit
from hexfleet.rulesets.campaign.play.narration import sighted_forces


def _system(name: str) -> str:
    return mention(name, place=name)


def _seat(name: str) -> str:
    return mention(name, seat=name)


def _systems(told: Iterable[Event]) -> str:
    return join_some((_system(getattr(event, "system", "")) for event in told), 4, "other system")


class CampaignDigest(TurnDigest[Kit]):
    major = (events.EmpireFell, events.WorldDestroyed, events.RelationChanged)
    quiet = (events.ForcesMet, events.Developed, events.Repaired)

    def topics(self) -> Iterator[Topic | None]:
        battles: dict[str, Topic] = {}
        for number, event in enumerate(self.events):
            match event:
                case events.Collected() | events.Spent():
                    yield ("accounts", event.seat)
                case events.Moved(stopped=False):
                    yield ("moves", event.seat)
                case events.Built():
                    yield ("builds", event.seat)
                case events.Sighted():
                    yield ("sightings", event.seat)
                case events.Scanned():
                    yield ("scans", event.seat)
                case events.DesignMet():
                    yield ("designs", event.seat)
                case events.BlockadeChanged():
                    yield ("blockades",)
                case events.Fought():
                    battles[event.system] = ("battle", number)
                    yield battles[event.system]
                case events.Withdrew() | events.Abandoned():
                    yield battles.get(event.system)
                case events.Bombarded() | events.Landed() | events.GroundFought() | events.Captured():
                    yield ("siege", event.system, event.seat)
                case _:
                    yield None

    def weight(self, event: Event) -> Weight:
        return "major" if isinstance(event, events.OutOfSupply) and event.destroyed else super().weight(event)

    def summary(self, topic: Topic, told: Sequence[Event]) -> Summary:
        first, seat = told[0], _seat(getattr(told[0], "seat", ""))
        if isinstance(first, events.Fought):
            return self._battle(first, told)
        if topic[0] == "siege":
            return self._siege(seat, _system(str(topic[1])), told)
        units = sum(len(event.units) for event in told if isinstance(event, events.Moved | events.Built))
        match topic[0]:
            case "accounts":
                return Summary(f"{seat} {self._accounts(told)}.", "quiet")
            case "moves":
                return Summary(f"{seat} moved {counted(units, 'unit')} to {_systems(told)}.", "quiet")
            case "builds":
                return Summary(f"{seat} completed {counted(units, 'unit')} at {_systems(told)}.", "quiet")
            case "scans":
                return Summary(f"{seat} scanned {_systems(told)}.", "quiet")
            case "designs":
                return Summary(f"{seat} met {counted(len(told), 'new design')}.", "quiet")
            case "sightings":
                return Summary(f"{seat} sighted {self._sightings(told)}.")
        now = {_system(each.system): each.blockaded for each in told if isinstance(each, events.BlockadeChanged)}
        begun = said_of((name for name in now if now[name]), "is under blockade", "are under blockade")
        lifted = said_of((name for name in now if not now[name]), "is no longer blockaded", "are no longer blockaded")
        return Summary(sentences(begun, lifted))

    def headline(self) -> str:
        taken: dict[str, list[str]] = {}
        founded: dict[str, list[str]] = {}
        lost: Counter[str] = Counter()
        news = []
        for event in self.events:
            match event:
                case events.Captured() | events.Colonised():
                    gains = taken if isinstance(event, events.Captured) else founded
                    gains.setdefault(_seat(event.seat), []).append(_system(event.system))
                case events.Fought():
                    lost.update({seat: len(units) for seat, units in event.destroyed.items()})
                case events.Abandoned():
                    lost[event.seat] += len(event.units)
                case events.EmpireFell():
                    news.append(f"{_seat(event.seat)} fell.")
                case events.WorldDestroyed():
                    news.append(f"{_system(event.system)} was destroyed.")
                case events.RelationChanged(relation="war"):
                    news.append(f"{_seat(event.seat)} and {_seat(event.other)} went to war.")
        news += [f"{seat} took {join_some(systems)}." for seat, systems in taken.items()]
        if battles := [event for event in self.events if isinstance(event, events.Fought)]:
            cost = join(f"{seat} {counted(count, 'unit')}" for seat, count in lost.items() if count) or "no ships"
            news.append(f"Fighting at {_systems(battles)} cost {cost}.")
        news += [f"{seat} colonised {join_some(systems)}." for seat, systems in founded.items()]
        built = sum(len(event.units) for event in self.events if isinstance(event, events.Built))
        calm = "No battle was seen" + f", and {counted(built, 'unit')} joined the fleet" * bool(built) + "."
        return sentences(*news) or calm

    def _accounts(self, told: Sequence[Event]) -> str:
        deeds = []
        for event in told:
            if isinstance(event, events.Collected):
                deeds += [f"collected {event.output + event.trade}", f"paid {event.upkeep} of upkeep"]
            elif isinstance(event, events.Spent):
                deeds.append(f"spent {sum(event.costs.values())}")
        return join(deeds)

    def _sightings(self, told: Sequence[Event]) -> str:
        """A system that was seen twice counts as it was seen last. The largest force comes first."""
        seen = {each.system: sighted_forces(self.kit, each) for each in told if isinstance(each, events.Sighted)}
        sizes = [(designs.total(), seat, system) for system in seen for seat, designs in seen[system].items()]
        sizes.sort(key=lambda each: -each[0])
        forces = (f"{counted(size, f'{seat} unit')} at {_system(system)}" for size, seat, system in sizes)
        return join_some(forces, 3, "other force")

    def _battle(self, battle: events.Fought, told: Sequence[Event]) -> Summary:
        system = _system(battle.system)
        if battle.kind == "pursuit" and battle.escaped.keys() & set(battle.defenders):
            # The pursued leave even if they had the better of the fighting, so this names no winner.
            pursued, pursuers = (join(map(_seat, side)) for side in (battle.defenders, battle.attackers))
            text = f"{pursued} withdrew from {system}, pursued by {pursuers}."
        elif battle.holder:
            beaten = battle.defenders if battle.holder in battle.attackers else battle.attackers
            text = f"{_seat(battle.holder)} won at {system}, against {join(map(_seat, beaten))}."
        else:
            text = f"{join(map(_seat, battle.attackers))} and {join(map(_seat, battle.defenders))} drew at {system}."
        parts, sunk = [], False
        for seat in (*battle.attackers, *battle.defenders):
            scuttled = [u for e in told if isinstance(e, events.Abandoned) and e.seat == seat for u in e.units]
            lost, crippled = [*battle.destroyed.get(seat, []), *scuttled], battle.crippled.get(seat, [])
            deeds = [f"lost {join(lost) if len(lost) < 3 else counted(len(lost), 'unit')}"] * bool(lost)
            deeds += [f"had {len(crippled)} crippled"] * bool(crippled)
            deeds += {
                f"withdrew to {_system(e.to)}": None for e in told if isinstance(e, events.Withdrew) and e.seat == seat
            }
            parts.append(f"{seat} {join(deeds)}." * bool(deeds))
            sunk |= bool(lost)
        return Summary(text, "major" if sunk else "normal", sentences(*parts))

    def _siege(self, seat: str, system: str, told: Sequence[Event]) -> Summary:
        ground = [event for event in told if isinstance(event, events.GroundFought)]
        shelling = [event for event in told if isinstance(event, events.Bombarded)]
        landed = sum(event.troops for event in told if isinstance(event, events.Landed))
        attackers = sum(each.lost[0] for each in ground)
        defenders = sum(each.lost[1] for each in ground) + sum(each.troops for each in shelling)
        deeds = [f"landed {counted(landed, 'troop')}"] * bool(landed)
        deeds += [f"lost {attackers if landed else counted(attackers, 'troop')}"] * bool(attackers)
        harm = [counted(defenders, "troop")] * bool(defenders)
        for what in ("fortification", "population"):
            if amount := sum(getattr(each, what) for each in shelling):
                harm.append(f"{amount} {what.title()}")
        detail = sentences(f"It {join(deeds)}." * bool(deeds), f"The defenders lost {join(harm)}." * bool(harm))
        if captured := next((event for event in told if isinstance(event, events.Captured)), None):
            return Summary(f"{seat} took {system} from {_seat(captured.owner)}.", "major", detail)
        if not told[1:]:
            return Summary("")
        return Summary(
            f"{seat} {'invaded' if landed else 'fought on at'} {system}, and has not taken it.", detail=detail
        )
