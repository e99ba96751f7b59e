"""What damage dice do to a given ship, and the exact odds of the hull that it loses and of a kill."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache, reduce
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from hexfleet.authoring import Distribution, Rules, branch, repeat
from hexfleet.rulesets.starmada.ships.design.model import BATTERY_LETTERS, Ship
from hexfleet.rulesets.starmada.ships.design.sums import round_up
from hexfleet.rulesets.starmada.ships.design.track import damage_track
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import LETTERS, Backfire
from hexfleet.rulesets.starmada.ships.gunnery.odds import (
    bank_chance,
    chance,
    check_size,
    mount_effect,
    together,
    volley,
)
from hexfleet.rulesets.starmada.ships.gunnery.outfit import Outfit, Save, outfit_as_built
from hexfleet.rulesets.starmada.ships.gunnery.shot import NO_SAVE, PLAIN_HARM, Harm, Shot
from hexfleet.rulesets.starmada.ships.gunnery.work_limit import spend

# One die on one state of a ship costs about this many products of chances.
_STEP = 15

Volleys = Sequence[tuple[Shot, Sequence[int]]]

# For each letter of a damage track but H: the system that it hits, and what an effect calls that result.
SYSTEMS = {
    "E": ("engines", "engines"),
    "S": ("shields", "shields"),
    "D": ("shields", "shields"),
    **{letter: (letter, "weapons") for letter in BATTERY_LETTERS},
    "Q": ("Q", "equipment"),
}

# Hull lost, whether an H that counts half is waiting for its pair, crew lost, and the hits that each of the
# systems that matter can still take.
_State = tuple[int, bool, int, tuple[int, ...]]
_States = dict[_State, float]
# A slot: whether it has an H, the systems whose loss makes it count as one, and the systems that matter that it hits.
_Slot = tuple[bool, tuple[int, ...] | None, tuple[int, ...]]


class SystemLeft(NamedTuple):
    # The hits that it can take before it is gone.
    hits: int
    save: int


class Victim(Struct, frozen=True):
    hull: int
    # None for a ship with Robotic Controls.
    crew: int | None
    track: tuple[str, ...]
    # Hull hits stopped, in 6.
    armor: int
    # By letter. Given only where a die that hits nothing counts as H.
    systems: Mapping[str, SystemLeft] | None = None


def systems_of(outfit: Outfit, engines: int, shields: int, boxes: Mapping[str, int]) -> dict[str, SystemLeft]:
    """`boxes` are those that are left in each battery, and in Q."""
    hits = {"E": round_up(engines / outfit.engine_boxes), "S": shields, "D": shields, **boxes}
    return {
        letter: SystemLeft(hits.get(letter, 0), outfit.saves[result].need if result in outfit.saves else NO_SAVE)
        for letter, (_, result) in SYSTEMS.items()
    }


@lru_cache(maxsize=1024)
def hull_save(plating: int, outfit: Outfit) -> Save | None:
    """The better of Armor Plating that stops so many hits in 6, and any other equipment's save."""
    other = outfit.saves.get("hull")
    return Save("Armor Plating", 7 - plating) if plating and (not other or 7 - plating <= other.need) else other


def armor_of(plating: int, outfit: Outfit) -> int:
    """The hull hits that a ship stops, in 6."""
    return max(plating, 7 - outfit.saves["hull"].need) if "hull" in outfit.saves else plating


def victim_as_built(ship: Ship, hull: int, shields: int, rules: Rules) -> Victim:
    systems, outfit = None, outfit_as_built(ship, rules)
    if rules["damage.empty_hits_hull"]:
        boxes = {"Q": sum(item.count for item in ship.equipment if item.boxed(rules))}
        for letter, battery in zip(BATTERY_LETTERS, ship.batteries, strict=False):
            boxes[letter] = len(battery.mounts) * battery.boxes(rules)
        systems = systems_of(outfit, ship.engines, shields, boxes)
    return Victim(hull, ship.crew_boxes(rules), damage_track(ship, rules), armor_of(ship.armor(rules), outfit), systems)


@lru_cache(maxsize=1024)
def hull_hits(harm: Harm, slot_has_hull: bool, waiting: bool) -> tuple[int, bool]:
    """The hull hits of one damage die, and whether an H that counts half is then waiting for its pair."""
    extra = harm.extra("hull")
    if not slot_has_hull:
        return extra, waiting
    return (extra + waiting, not waiting) if harm.halved else (extra + harm.times("hull"), waiting)


@lru_cache(maxsize=4096)
def letters_hit(harm: Harm, slot: str) -> str:
    """One letter for each hit on a system that a damage die does in this slot."""
    own = "".join(letter * harm.times(SYSTEMS[letter][1]) for letter in slot if letter != "H")
    return own + "E" * harm.extra("engines") + "S" * harm.extra("shields")


def _mix(into: _States, states: _States, weight: float) -> _States:
    for state, p in states.items():
        into[state] = into.get(state, 0.0) + p * weight
    return into


class _StateOdds:
    """Carries the chance of every state of one ship through dice, as `Damage.roll` carries the ship."""

    def __init__(self, victim: Victim, most_dice: int, harms: Iterable[Harm]) -> None:
        self.victim = victim
        # S and D are one system.
        systems, self.track = victim.systems or {}, [slot.replace("D", "S") for slot in victim.track]
        possible = {letters_hit(harm, slot) for harm in {PLAIN_HARM, *harms} for slot in self.track}

        def can_empty(slot: str) -> bool:
            return all(systems[c].hits <= (most_dice - 1) * max(each.count(c) for each in possible) for c in slot)

        # A system matters only if it stands in a slot that these dice could leave with nothing to hit.
        self.emptying = {slot for slot in self.track if systems and "H" not in slot and can_empty(slot)}
        self.letters = letters = sorted(set("".join(self.emptying)))
        self.saves = [chance(systems[c].save) if systems[c].save < NO_SAVE else 0.0 for c in letters]
        self.start: _States = {(0, False, 0, tuple(systems[c].hits for c in letters)): 1.0}
        self.dead: _State = (victim.hull, False, 0, ())
        self._unsaved = cache(lambda hits: repeat({0: victim.armor / 6, 1: 1 - victim.armor / 6}, hits))
        self._struck = cache(self._strike)

    def slots(self, harm: Harm) -> dict[_Slot, float]:
        def numbers(letters: str) -> tuple[int, ...]:
            return tuple(self.letters.index(c) for c in letters if c in self.letters)

        kinds = Counter(
            ("H" in slot, numbers(slot) if slot in self.emptying else None, numbers(letters_hit(harm, slot)))
            for slot in self.track
        )
        return {kind: faces / 6 for kind, faces in kinds.items()}

    def _strike(self, left: tuple[int, ...], systems: tuple[int, ...], saved: bool) -> dict[tuple[int, ...], float]:
        """What is left of the systems after a hit on each of `systems`, and its save."""
        after = {left: 1.0}
        for n in systems:
            before, after = after, {}
            spend(_STEP * len(before))
            for each, p in before.items():
                hit = (*each[:n], max(0, each[n] - 1), *each[n + 1 :])
                for outcome, q in ((hit, 1 - saved * self.saves[n]), (each, saved * self.saves[n])):
                    if q:
                        after[outcome] = after.get(outcome, 0.0) + p * q
        return after

    def dice(self, states: _States, dice: Distribution, harm: Harm, slots: Mapping[_Slot, float]) -> _States:
        """`states` after a chance number of damage dice, each of which finds a slot with its chance in `slots`."""
        victim, deaths, saved = self.victim, harm.extra("crew"), not harm.no_saves
        hull_results = {(h, w): hull_hits(harm, h, w) for h in (False, True) for w in (False, True)}
        total: _States = {}
        for count in range(max(dice) + 1):
            if count:
                spend(_STEP * (len(states) + 1) * len(slots) * (3 if any(self.saves) else 1))
                after: _States = {self.dead: states.get(self.dead, 0.0)}
                for (hull, waiting, crew, left), p in states.items():
                    crew = min(crew + deaths, victim.crew or 0)
                    for (has_hull, last, systems), q in slots.items() if hull < victim.hull else ():
                        empty = last is not None and not any(map(left.__getitem__, last))
                        hits, pending = hull_results[has_hull or empty, waiting]
                        for rest, r in self._struck(left, systems, saved).items():
                            for lost, s in (self._unsaved(hits) if saved else {hits: 1.0}).items():
                                state = (hull + lost, pending, crew, rest) if hull + lost < victim.hull else self.dead
                                after[state] = after.get(state, 0.0) + p * q * r * s
                states = {state: p for state, p in after.items() if p > 1e-20}
            if count in dice:
                _mix(total, states, dice[count])
        return total

    def one_slot(self, states: _States, shot: Shot, points: Sequence[int]) -> _States:
        struck = states
        for each in points:
            before, struck = struck, {}
            for slot, p in self.slots(shot.harm).items():
                _mix(struck, self.dice(before, mount_effect(shot, each), shot.harm, {slot: 1.0}), p)
        return _mix(_mix({}, struck, bank_chance(shot)), states, 1 - bank_chance(shot))

    def outcome(self, states: _States) -> tuple[Distribution, float]:
        victim = self.victim
        kill = sum(p for (hull, _, crew, _), p in states.items() if hull == victim.hull or crew == victim.crew)
        return branch(states, lambda state: {state[0]: 1.0}), min(kill, 1.0)


def harm(volleys: Volleys, victim: Victim) -> tuple[Distribution, float]:
    """The hull lost, and the chance of a kill, of which a ship with no crew left is one.

    Each volley is a shot, and the points of ROF of each mount that takes it. They come in the order of play.
    """
    damaging = [(shot, points) for shot, points in volleys if shot.damages]
    for each in damaging:
        check_size(*each)
    most = sum(max(mount_effect(shot, each)) for shot, points in damaging for each in points)
    odds = _StateOdds(victim, most, [shot.harm for shot, _ in damaging])
    states = odds.start
    for kind, alike in groupby(damaging, lambda each: each[0].harm):
        if kind.one_slot:
            states = reduce(lambda so_far, each: odds.one_slot(so_far, *each), alike, states)
        else:
            states = odds.dice(states, together([volley(*each) for each in alike]), kind, odds.slots(kind))
    return odds.outcome(states)


def harm_of_dice(throws: Sequence[tuple[Distribution, Harm]], victim: Victim) -> tuple[Distribution, float]:
    """Like `harm`, where the number of damage dice is itself a matter of chance."""
    odds = _StateOdds(victim, sum(max(dice) for dice, _ in throws), [kind for _, kind in throws])
    states = odds.start
    for dice, kind in throws:
        states = odds.dice(states, dice, kind, odds.slots(kind))
    return odds.outcome(states)


def backfire_dice(effect: Backfire, mounts: int) -> tuple[Distribution, Harm]:
    """Hits that a backfire does directly are as dice that ignore the track and allow no save."""
    p = (7 - effect.need) / 6
    dice = repeat({0: 1 - p, effect.amount: p}, mounts)
    if effect.harm == "damage_dice":
        return dice, PLAIN_HARM
    return dice, Harm(tuple((result, 0) for result in LETTERS), extras=((effect.harm, 1),), no_saves=True)
