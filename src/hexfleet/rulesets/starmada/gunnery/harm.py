"""The exact odds of what volleys do to a given ship: the hull that it loses, and the chance of a kill."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from hexfleet.core.distributions import Distribution, branch, repeat
from hexfleet.rulesets.starmada.gunnery.odds import bank_chance, check_size, mount_effect
from hexfleet.rulesets.starmada.gunnery.shot import Shot

# Hull lost, whether an H of Halves Hull Damage is waiting for its pair, and crew lost.
_States = dict[tuple[int, bool, int], float]


class Victim(Struct, frozen=True):
    hull: int
    # None for a ship with Robotic Controls.
    crew: int | None
    track: tuple[str, ...]
    # Hull hits stopped, in 6.
    armor: int


def hull_hits(traits: frozenset[str], slot_has_hull: bool, waiting: bool) -> tuple[int, bool]:
    """The hull hits of one damage die, and whether an H of Halves Hull Damage is then waiting for its pair."""
    extra = int("extra_hull_damage" in traits)
    if not slot_has_hull or "no_hull_damage" in traits:
        return extra, waiting
    return (extra + waiting, not waiting) if "halves_hull_damage" in traits else (extra + 1, waiting)


def _mix(into: _States, states: _States, weight: float) -> _States:
    for state, p in states.items():
        into[state] = into.get(state, 0.0) + p * weight
    return into


def _dice(
    states: _States, dice: Distribution, traits: frozenset[str], slots: Mapping[bool, float], victim: Victim
) -> _States:
    """`states` after a chance number of damage dice, each of which finds an H with the chance in `slots`."""
    unsaved = [repeat({0: victim.armor / 6, 1: 1 - victim.armor / 6}, hits) for hits in range(3)]
    deaths = "extra_crew_casualties" in traits
    total: _States = {}
    for count in range(max(dice) + 1):
        if count:
            after: _States = {}
            for (hull, waiting, crew), p in states.items():
                for has_hull, q in slots.items():
                    hits, pending = hull_hits(traits, has_hull, waiting)
                    for lost, r in unsaved[hits].items():
                        alive = hull + lost < victim.hull
                        state = (
                            (hull + lost, pending, min(crew + deaths, victim.crew or 0))
                            if alive
                            else (victim.hull, False, 0)
                        )
                        after[state] = after.get(state, 0.0) + p * q * r
            states = {state: p for state, p in after.items() if p > 1e-20}
        if count in dice:
            _mix(total, states, dice[count])
    return total


def harm(volleys: Iterable[tuple[Shot, Sequence[int]]], victim: Victim) -> tuple[Distribution, float]:
    """Each volley is a shot, and the points of ROF of each mount that takes it. A ship with no crew left is a kill."""
    share = sum("H" in slot for slot in victim.track) / 6
    slots = {True: share, False: 1 - share}
    states: _States = {(0, False, 0): 1.0}
    for shot, points in volleys:
        traits = shot.gun.traits
        if "gravimetric" in traits:
            continue
        check_size(shot, points)
        struck = states
        for each in points:
            dice = mount_effect(shot, each)
            if "piercing" in traits:
                before, struck = struck, {}
                for has_hull, p in slots.items():
                    _mix(struck, _dice(before, dice, traits, {has_hull: 1.0}, victim), p)
            else:
                struck = _dice(struck, dice, traits, slots, victim)
        states = _mix(_mix({}, struck, bank_chance(shot)), states, 1 - bank_chance(shot))
    kill = sum(p for (hull, _, crew), p in states.items() if hull == victim.hull or crew == victim.crew)
    return branch(states, lambda state: {state[0]: 1.0}), min(kill, 1.0)
