"""A turn of the log in brief: the movement, what each ship suffered, and the craft that were lost."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from hexfleet.authoring import (
    Event,
    Summary,
    Topic,
    TurnDigest,
    Weight,
    counted,
    join_some,
    ranked_amounts,
    said_of,
    sentences,
)
from hexfleet.rulesets.starblazers.model import events
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.play.narration import named
from hexfleet.rulesets.starblazers.play.weapon_words import special_weapon

_FATES = {
    "destroyed": ("is destroyed", "are destroyed"),
    "captured": ("is captured", "are captured"),
    "fled": ("leaves the battle", "leave the battle"),
    "delivered": ("gets through", "get through"),
}
# What the outcome of a critical hit adds on its dice, its repair, and who picks a battery.
_ASIDES = re.compile(r" \([^)]*\)|;.*|, and .* picks which.*")
_AIMED = (events.Fired, events.Released, events.Withheld, events.WaveHit, events.SpecialFired, events.Rammed)
_SUFFERED = (
    *(events.Damaged, events.Absorbed, events.Penetrated, events.Caught, events.MineHit, events.Critical),
    *(events.BatteryPicked, events.Fusion, events.TroopsLost),
)
# The kinds of event that are gathered into one quiet line each, and what is said of their units.
_ROUTINE: dict[type[Event], tuple[str, str]] = {
    events.Moved: ("moves", "move"),
    events.Landed: ("lands", "land"),
    events.Defended: ("fires in defence", "fire in defence"),
    events.Repair: ("works on repairs", "work on repairs"),
    events.Dust: ("is in the dust", "are in the dust"),
    events.Supplied: ("loads cartridges", "load cartridges"),
    events.Grouped: ("leads a command group", "lead command groups"),
    events.Asteroid: ("crosses asteroids", "cross asteroids"),
    events.Stressed: ("makes a stress turn", "make stress turns"),
    events.Crowded: ("risks a collision", "risk collisions"),
    events.WaveHit: ("sweeps other ships with its wave, for no damage", "sweep other ships with waves, for no damage"),
    events.Flew: ("flies", "fly"),
}
# Those that are news, but are gathered in the same way.
_REPEATED: dict[type[Event], tuple[str, str]] = {
    events.Launched: ("launches", "launch"),
    events.Charged: ("charges its special weapon", "charge their special weapons"),
    events.MinesLaid: ("lays mines", "lay mines"),
}


class StarBlazersDigest(TurnDigest[Kit]):
    major = (events.Gone, events.Ended, events.Boarded)
    quiet = (events.Initiative, events.Withheld)

    def topics(self) -> Iterator[Topic | None]:
        ships, struck = self.kit.terms.stakes, set[str]()
        for event in self.events:
            ship = event.target if isinstance(event, _AIMED) else event.unit if isinstance(event, _SUFFERED) else ""
            if isinstance(event, events.WaveHit) and not event.damage:
                yield ("like", events.WaveHit)
            elif ship in ships and not (isinstance(event, events.Withheld) and ship not in struck):
                struck.add(ship)
                yield ("ship", ship)
            elif isinstance(event, events.Gone) and event.fate == "destroyed" and event.unit in struck:
                yield ("ship", event.unit)
            elif isinstance(event, events.Dogfight | events.CraftLost):
                yield ("craft",)
            else:
                yield ("like", type(event)) if type(event) in _ROUTINE or type(event) in _REPEATED else None

    def weight(self, event: Event) -> Weight:
        if isinstance(event, events.ShipMorale | events.FleetMorale):
            return "quiet" if event.outcome.startswith("fights on") else "major"
        return super().weight(event)

    def summary(self, topic: Topic, told: Sequence[Event]) -> Summary:
        if topic[0] == "ship":
            return self._ship(str(topic[1]), told)
        if topic[0] == "craft":
            return self._craft(told)
        kind, units = type(told[0]), self._names(getattr(event, "unit", "") for event in told)
        if kind in _REPEATED:
            return Summary(said_of(units, *_REPEATED[kind]) if told[1:] or kind is events.Launched else "")
        if kind is events.Flew and units[1:]:
            return Summary(f"{len(units)} squadrons fly.", "quiet")
        return Summary(said_of(units, *_ROUTINE[kind]), "quiet")

    def headline(self) -> str:
        fates = {event.unit: event.fate for event in self.events if isinstance(event, events.Gone)}
        damage: Counter[str] = Counter()
        for event in self.events:
            if isinstance(event, events.Damaged) and event.unit not in fates:
                damage[named(self.kit, event.unit)] += event.damage
        out = (said_of(self._names(s for s in fates if fates[s] == fate), *verbs) for fate, verbs in _FATES.items())
        guns = {e.unit: special_weapon(self.kit, e.unit) for e in self.events if isinstance(e, events.SpecialFired)}
        gun = min(guns.values(), default="") if len(set(guns.values())) == 1 else "special weapon"
        fired = said_of(self._names(guns), f"fires its {gun}", f"fire their {gun}s")
        craft = self._craft_lost(self.events).total()
        lost = f"{craft} craft {'is' if craft == 1 else 'are'} lost." * bool(craft)
        return sentences(*out, fired, ranked_amounts(damage, "takes", "damage"), lost) or "No ship is damaged."

    def _names(self, units: Iterable[str]) -> list[str]:
        return [named(self.kit, unit) for unit in dict.fromkeys(units)]

    def _causes(self, told: Sequence[Event]) -> list[str]:
        """Whatever did damage, with the most first. The line of a blast or a ram has no figure of its own."""
        dealt: Counter[str] = Counter()
        first = []
        for event in told:
            match event:
                case events.Fired(damage=damage) | events.WaveHit(damage=damage) if damage:
                    dealt[named(self.kit, event.unit)] += damage
                case events.MineHit(damage=damage) if damage:
                    dealt["mines"] += damage
                case events.SpecialFired(hexes=[_, *_]):
                    first.append(f"the {special_weapon(self.kit, event.unit)} of {named(self.kit, event.unit)}")
                case events.Rammed(rolls=[_, _]):
                    first.append(f"the ramming of {named(self.kit, event.unit)}")
                case events.Caught():
                    first.append(f"the blast from {named(self.kit, event.target)}")
        return [*first, *(name for name, _ in dealt.most_common())]

    def _ship(self, ship: str, told: Sequence[Event]) -> Summary:
        name, causes = named(self.kit, ship), join_some(self._causes(told))
        damage = [event for event in told if isinstance(event, events.Damaged)]
        total = sum(each.damage for each in damage)
        criticals = [event for event in told if isinstance(event, events.Critical)]
        faults = [_ASIDES.sub("", each.outcome) for each in criticals if "hull hit" not in each.outcome]
        broken = f"Critical: {'; '.join(dict.fromkeys(faults))}." * bool(faults)
        special = any(isinstance(event, events.SpecialFired) for event in told)
        by = f" by {causes}" * bool(causes)

        if gone := next((event for event in told if isinstance(event, events.Gone)), None):
            fate = f"It takes {total} damage, and {gone.how}." if total else f"It {gone.how}."
            return Summary(f"{name} is destroyed{by}.", "major", sentences(fate, gone.note))
        if total:
            text = f"{name} takes {total} damage{f' from {causes}' * bool(causes)}."
            left = f"It has {damage[-1].left} hull left."
            return Summary(text, "major" if special else "normal", sentences(left, broken))
        if not told[1:] and (causes or not isinstance(told[0], events.Fired)):
            return Summary("", "major" if special else "normal")
        if faults:
            return Summary(f"{name} suffers {counted(len(criticals), 'critical hit')}.", detail=broken)
        attackers = join_some(self._names(event.unit for event in told if isinstance(event, _AIMED)))
        if causes and not any(isinstance(event, events.Absorbed) for event in told):
            return Summary(f"{name} is hit{by}.", "major" if special else "normal")
        text = f"{name} takes no damage{f' from {attackers}' * bool(attackers)}."
        return Summary(text, "major" if special else "normal" if causes else "quiet")

    def _craft_lost(self, told: Sequence[Event]) -> Counter[str]:
        """By squadron."""
        lost: Counter[str] = Counter()
        for event in told:
            if isinstance(event, events.Dogfight):
                lost[event.target] += event.kills
            elif isinstance(event, events.CraftLost):
                lost[event.unit] += event.count
        return +lost

    def _craft(self, told: Sequence[Event]) -> Summary:
        lost = {named(self.kit, unit): count for unit, count in self._craft_lost(told).items()}
        if not lost:
            return Summary("The dogfights cost no craft.", "quiet")
        return Summary(ranked_amounts(lost, "loses", "craft") * bool(told[1:]))
