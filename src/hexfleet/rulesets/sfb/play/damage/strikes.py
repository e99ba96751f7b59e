"""The kinds of damage, by where each strikes, and the chance that a mixed salvo gets inside a ship."""

from collections.abc import Sequence
from functools import partial, reduce
from typing import NamedTuple

from hexfleet.authoring import Distribution, add, branch
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import Hit, Unit
from hexfleet.rulesets.sfb.play.damage.shields import SIDES, weakest_shares
from hexfleet.rulesets.sfb.play.damage.volleys import evenly
from hexfleet.rulesets.sfb.play.geometry import protection
from hexfleet.rulesets.sfb.ships.weapon_definition import Strike

# The wave and the spread of each. What stops at the shields goes first, so that it is a volley of its own.
_HITS: dict[Strike, tuple[int, str]] = {
    "facing": (1, ""),
    "weakest": (2, "weakest"),
    "weakest-early": (0, "weakest"),
    "even": (0, "even"),
    "inside": (1, "inside"),
    "shields": (0, ""),
}
# The most outcomes that are followed for the odds of one salvo. A dozen hellbores take a few thousand.
MOST_OUTCOMES = 100_000


def direct(hit: Hit, strikes: Strike) -> Hit:
    """Make a hit on the facing side into one of this kind."""
    hit.wave, hit.spread = _HITS[strikes]
    hit.shields_only = strikes == "shields"
    return hit


class Part(NamedTuple):
    """Some of a salvo."""

    strikes: Strike
    damage: Distribution
    # Whether an expanding sphere stops it first.
    meets_field: bool = False


class _Left(NamedTuple):
    """What still stands between a salvo and the inside of a ship."""

    field: int
    shields: tuple[int, ...]
    armour: int


def _after(left: _Left, amount: int, part: Part, side: int) -> _Left | None:
    drained = min(left.field, amount) * part.meets_field
    amount -= drained
    if part.strikes == "inside":
        return None if amount else left
    if part.strikes == "even":
        points = evenly(amount, sorted(SIDES, key=lambda each: -left.shields[each]))
    elif part.strikes in ("facing", "shields"):
        points = [amount * (each == side) for each in SIDES]
    else:
        points = weakest_shares(amount, list(left.shields))
    shields = [boxes - taken for boxes, taken in zip(left.shields, points, strict=True)]
    armour = left.armour + sum(min(0, boxes) for boxes in shields)
    if armour < 0 and part.strikes != "shields":
        return None
    return _Left(left.field - drained, tuple(max(0, n) for n in shields), max(0, armour))


def chance_inside(kit: Kit, target: Unit, side: int, field: int, parts: Sequence[Part]) -> float | None:
    """The chance that a salvo from one side gets past a ship's defences. None if it has too many outcomes to follow."""

    def follow(part: Part, left: _Left | None) -> dict[_Left | None, float]:
        return branch(part.damage, lambda amount: {left and _after(left, amount, part, side): 1.0})

    if even := [part.damage for part in parts if part.strikes == "even"]:
        parts = [Part("even", reduce(add, even)), *(part for part in parts if part.strikes != "even")]
    armour = target.boxes.get("armour", 0)
    start = _Left(field, tuple(protection(kit, target, each) - armour for each in SIDES), armour)
    states: dict[_Left | None, float] = {start: 1.0}
    outcomes = 0
    for part in sorted(parts, key=lambda part: _HITS[part.strikes][0]):
        if (outcomes := outcomes + len(states) * len(part.damage)) > MOST_OUTCOMES:
            return None
        states = branch(states, partial(follow, part))
    return states.get(None, 0.0)
