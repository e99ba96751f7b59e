"""A weapon with its abilities compiled, and whether it can fire."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from hexfleet.authoring import Rules, join
from hexfleet.rulesets.starmada.ships.design.model import Weapon
from hexfleet.rulesets.starmada.ships.effects import weapon_effects as does
from hexfleet.rulesets.starmada.ships.effects.analysis import asks, gain
from hexfleet.rulesets.starmada.ships.effects.conditions import BANDS, FIRED, NO_FACTS, SAME_TARGET, Facts, When
from hexfleet.rulesets.starmada.ships.effects.definitions import Clause
from hexfleet.rulesets.starmada.ships.effects.wording import condition, with_article

EffectT = TypeVar("EffectT", bound=does.Effect)

# The reason, and the section of the manual.
FireRefusal = tuple[str, str]


class Gun(Struct, frozen=True, cache_hash=True, kw_only=True):
    """Equal ones from `gun_of` are one object, so they are quick to compare."""

    range: int
    to_hit: int
    rof: int
    pen: int
    dmg: int
    clauses: tuple[Clause, ...]
    # By range band: the to-hit modifier, and what its crew's experience adds.
    range_modifiers: tuple[int, ...]
    crew_bonus: tuple[int, ...]
    small_craft_penalty: int
    # For the gun of a small craft: what each of its traits adds to the to-hit roll, by name.
    on_craft: bool = False
    trait_modifiers: tuple[tuple[str, int], ...] = ()

    # The rest is drawn from the clauses, so that play need not search them.
    # The facts that can change its shot.
    asks: Facts
    # Why it cannot fire: by range band, at starships and at small craft, and the limits that ask more than that.
    band_bars: tuple[FireRefusal | None, ...]
    target_bars: tuple[FireRefusal | None, ...]
    other_bars: tuple[Clause, ...]
    # What firing may do to its own ship.
    recoils: tuple[Clause, ...]
    area: does.AreaFire | None
    indirect: bool
    fixed_row: bool
    # How many targets it can split its fire between.
    splits: int
    # Turns of rest after a shot, and shots in a battle. Each is None if there is no such limit.
    rest: int | None
    shots: int | None

    @property
    def trait_bonus(self) -> int:
        return sum(amount for _, amount in self.trait_modifiers)

    def clause(self, kind: type[does.Effect]) -> Clause:
        """The first with such an effect, which it must have."""
        return next(clause for clause in self.clauses if isinstance(clause.effect, kind))


def effects_of(clauses: Iterable[Clause], kind: type[EffectT]) -> list[EffectT]:
    return [clause.effect for clause in clauses if isinstance(clause.effect, kind)]


def _barred(clause: Clause) -> FireRefusal:
    when = does.when_of(clause.effect)
    why = f"cannot fire {condition(when)}"
    if when == When(target=when.target):
        why = f"fires only at {'starships' if when.target == 'small_craft' else 'small craft'}"
    elif when == When(bands=when.bands):
        why = f"cannot fire in its {join(when.bands, 'or')} band"
    return f"{with_article(clause.name)} weapon {why}", clause.rule


@lru_cache(maxsize=4096)
def _compiled(
    figures: tuple[int, ...],
    clauses: tuple[Clause, ...],
    range_modifiers: tuple[int, ...],
    crew_bonus: tuple[int, ...],
    also_asks: Facts,
) -> Gun:
    reach, to_hit, rof, pen, dmg, small_craft_penalty = figures
    bars = {clause: clause.effect.when for clause in clauses if isinstance(clause.effect, does.CannotFire)}
    by_band = {clause: when.bands for clause, when in bars.items() if when == When(bands=when.bands)}
    by_target = {clause: when.target for clause, when in bars.items() if when == When(target=when.target)}
    return Gun(
        range=reach,
        to_hit=to_hit,
        rof=rof,
        pen=pen,
        dmg=dmg,
        clauses=clauses,
        range_modifiers=range_modifiers,
        crew_bonus=crew_bonus,
        small_craft_penalty=small_craft_penalty,
        asks=asks(clause.effect for clause in clauses) | also_asks,
        band_bars=tuple(next((_barred(c) for c in by_band if band in by_band[c]), None) for band in BANDS),
        target_bars=tuple(
            next((_barred(c) for c in by_target if by_target[c] == kind), None) for kind in ("starship", "small_craft")
        ),
        other_bars=tuple(clause for clause in bars if clause not in by_band and clause not in by_target),
        recoils=tuple(clause for clause in clauses if is_recoil(clause.effect)),
        area=next(iter(effects_of(clauses, does.AreaFire)), None),
        indirect=bool(effects_of(clauses, does.IndirectFire)),
        fixed_row=bool(effects_of(clauses, does.FixedRow)),
        splits=rof if effects_of(clauses, does.SplitFire) else 1,
        rest=max((effect.turns for effect in effects_of(clauses, does.Rest)), default=None),
        shots=min((effect.shots for effect in effects_of(clauses, does.Ammunition)), default=None),
    )


def is_recoil(effect: does.Effect) -> bool:
    return isinstance(effect, does.Backfire) or (isinstance(effect, does.Lasting) and effect.trigger == "firing")


def gun_of(
    weapon: Weapon,
    clauses: Iterable[Clause],
    rules: Rules,
    crew_bonus: Sequence[int] = (0, 0, 0),
    also_asks: Facts = NO_FACTS,
) -> Gun:
    figures = (weapon.range, weapon.to_hit, weapon.rof, weapon.pen, weapon.dmg, rules["fire.small_craft_penalty"])
    return _compiled(figures, tuple(clauses), tuple(rules["fire.range_modifiers"]), tuple(crew_bonus), also_asks)


def arm(weapon: Weapon, rules: Rules, crew_bonus: Sequence[int] = (0, 0, 0), also_asks: Facts = NO_FACTS) -> Gun:
    """`also_asks` are the facts that its ship's equipment depends on."""
    clauses = [clause for entry in weapon.entries(rules) for clause in entry.clauses]
    return gun_of(weapon, clauses, rules, crew_bonus, also_asks)


def band_of(gun: Gun, distance: int, farther: str = "") -> int:
    """`farther` names any equipment that makes the target count as one band farther away."""
    return (3 * distance - 1) // gun.range + bool(farther)


@lru_cache(maxsize=8192)
def hindrance(gun: Gun, distance: int, farther: str = "") -> FireRefusal | None:
    """Why the gun cannot reach that far or that near."""
    if distance < 1:
        return "nothing can fire into its own hex", "range"
    if distance > gun.range:
        return f"the range is {distance}, and it reaches {gun.range}", "range"
    if (band := band_of(gun, distance, farther)) > 2:
        return f"{with_article(farther)} puts a target at long range out of reach", "equipment"
    return gun.band_bars[band]


def withheld(gun: Gun, band: int, small_craft: bool | None, facts: Facts) -> FireRefusal | None:
    """Why it cannot take a shot that is in its reach, at a kind of target that it can fire at."""
    barring = (clause for clause in gun.other_bars if does.when_of(clause.effect).holds(band, small_craft, facts))
    return next(map(_barred, barring), None)


@lru_cache(maxsize=1024)
def follow_up(gun: Gun, had: Facts, asked: Facts = frozenset({FIRED, SAME_TARGET})) -> float:
    """Roughly what firing now adds to the next turn's shot at the same target, apart from the facts that it `had`."""
    return sum(
        gain(clause.effect) * (1 if wanted else -1)
        for clause in gun.clauses
        for fact, wanted in does.when_of(clause.effect).wants
        if fact in asked - had
    )


def recoil(gun: Gun, band: int, small_craft: bool | None, facts: Facts) -> list[Clause]:
    """What such a shot may do to the gun's own ship."""
    return [clause for clause in gun.recoils if does.when_of(clause.effect).holds(band, small_craft, facts)]
