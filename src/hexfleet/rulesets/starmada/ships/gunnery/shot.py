"""What a weapon needs to roll at a given target. Play, the odds and the bots all take their numbers from here."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

from msgspec import Struct

from hexfleet.rulesets.starmada.ships.effects import equipment_effects as fitted
from hexfleet.rulesets.starmada.ships.effects import weapon_effects as does
from hexfleet.rulesets.starmada.ships.effects.analysis import MOST_TIMES, only_on_starships
from hexfleet.rulesets.starmada.ships.effects.conditions import BANDS, NO_FACTS, TARGET_SHIELDED, Facts
from hexfleet.rulesets.starmada.ships.effects.definitions import Clause
from hexfleet.rulesets.starmada.ships.gunnery.gun import Gun, band_of, effects_of, hindrance, is_recoil, withheld
from hexfleet.rulesets.starmada.ships.gunnery.outfit import Guard, Outfit, Save, Sensors

# No die shows this.
NO_SAVE = 7
_DEFENSES = ("kinetic", "energy", "ballistic")


class Count(NamedTuple):
    """How points of ROF, PEN or DMG become dice."""

    times: int = 1
    more: int = 0
    # How many dice each then becomes, by the face rolled for it. Empty if it stays one die.
    chart: tuple[int, ...] = ()

    def of(self, points: int) -> int:
        """The number before any chart is applied."""
        dice = points * self.times
        return max(min(dice, 1), dice + self.more)


class DieTest(NamedTuple):
    """What a to-hit die or a PEN die must show, and what follows from it."""

    # 7 takes two sixes, and more cannot be rolled.
    need: int
    even: bool = False
    # `failures`, `ones`, `successes` or empty.
    reroll: str = ""
    critical: does.Critical | None = None
    again: does.RollAgain | None = None
    # What the log calls the dice that `again` earns.
    again_label: str = ""

    @property
    def is_rolled(self) -> bool:
        return self.need > 1 or self.even or bool(self.critical or self.again)

    def worth(self, face: int) -> int:
        """What a die that succeeds is worth."""
        return 1 + (self.critical.extra if self.critical and face >= self.critical.face else 0)


class Harm(NamedTuple):
    """What each of a shot's damage dice does. The defaults are an ordinary die."""

    # Each result of the track that does not count once, and how often it counts.
    counts: tuple[tuple[str, int], ...] = ()
    # Whether only every second H counts.
    halved: bool = False
    # What it costs besides, by system.
    extras: tuple[tuple[str, int], ...] = ()
    # The name of any ability by which all of a mount's dice strike one slot.
    one_slot: str = ""
    no_saves: bool = False

    def times(self, result: str) -> int:
        return dict(self.counts).get(result, 1) if self.counts else 1

    def extra(self, system: str) -> int:
        return sum(amount for each, amount in self.extras if each == system) if self.extras else 0


PLAIN_HARM = Harm()


class Shot(Struct, frozen=True, cache_hash=True, kw_only=True):
    gun: Gun
    band: int
    small_craft: bool
    rof: Count
    hit: DieTest
    # Whether the mounts of a bank share one to-hit die.
    shared_die: bool
    # What the target needs to shake off each hit.
    save: Save | None
    # The dice for each hit and for each penetration, before any chart.
    pen: int
    pen_chart: tuple[int, ...]
    penetrate: DieTest
    dmg: int
    dmg_chart: tuple[int, ...]
    damages: bool
    harm: Harm
    # The ability that sets back a hyperdrive, and its chart.
    setback: tuple[str, tuple[int, ...]] | None
    # What it may leave on the target, each with its ability's name.
    lasting: tuple[tuple[str, does.Lasting], ...]
    # Each to-hit modifier, in words.
    modifiers: tuple[str, ...]
    # All whose conditions hold: the weapon's and its ship's, and then the target's.
    applied: tuple[Clause, ...]
    resisted: tuple[Clause, ...]

    @property
    def need(self) -> int:
        return self.hit.need

    @property
    def pen_need(self) -> int:
        """1 is no roll at all."""
        return self.penetrate.need


class Target(Struct, frozen=True):
    """A starship, as far as it affects a shot at it."""

    shields: tuple[int, ...] = (0,)
    guard: Guard = Guard()
    # The hexes that it moved, if it is cloaked but not moving hidden.
    cloaked_move: int | None = None

    @classmethod
    def of(cls, shields: tuple[int, ...], outfit: Outfit, cloaked_move: int | None = None) -> "Target":
        if outfit.shields_down:
            shields = tuple(max(0, rating - outfit.shields_down) for rating in shields)
        return cls(shields, outfit.guard, cloaked_move)


class SmallCraft(Struct, frozen=True):
    """A flight, as far as it affects a shot at it."""

    save: int = NO_SAVE


def _count(clauses: Sequence[Clause], dice: str) -> Count:
    return Count(
        min(MOST_TIMES, prod(e.times for e in effects_of(clauses, does.MultiplyDice) if e.dice == dice)),
        min(MOST_TIMES, sum(e.amount for e in effects_of(clauses, does.AddDice) if e.dice == dice)),
        next((e.chart for e in effects_of(clauses, does.RollForDice) if e.dice == dice), ()),
    )


def _modifiers(clauses: Sequence[Clause], roll: str) -> list[tuple[str, int]]:
    return [
        (effect.label or clause.name, effect.amount)
        for clause in clauses
        if isinstance(effect := clause.effect, does.Modifier | fitted.IncomingModifier) and effect.roll == roll
    ]


def _test(clauses: Sequence[Clause], roll: str, need: int, even: bool = False) -> DieTest:
    limits = [effect for effect in effects_of(clauses, does.NeedLimit) if effect.roll == roll]
    need = min([need, *(effect.need for effect in limits if effect.limit == "at_most")])
    need = max([need, 2 if roll == "to_hit" else 1, *(effect.need for effect in limits if effect.limit == "at_least")])
    # A weapon and its ship's equipment may both re-roll. A die is re-rolled once at most, and opposites cancel.
    asked = {effect.which for effect in effects_of(clauses, does.Reroll) if effect.roll == roll}
    reroll = min(asked, default="") if "successes" not in asked or len(asked) == 1 else ""
    if need >= 7 or (roll == "to_hit" and effects_of(clauses, does.SharedDie)):
        return DieTest(need, even, reroll)
    # Of the weapon's own and its ship's, the one that adds most.
    critical = max(
        (effect for effect in effects_of(clauses, does.Critical) if effect.roll == roll),
        key=lambda effect: effect.extra * sum(succeeds(face, need, even) for face in range(effect.face, 7)),
        default=None,
    )
    again = ((c.effect, c.name) for c in clauses if isinstance(c.effect, does.RollAgain) and c.effect.roll == roll)
    return DieTest(need, even, reroll, critical, *next(again, (None, "")))


def _to_hit_modifiers(
    gun: Gun, band: int, small_craft: bool, applied: Sequence[Clause], resisted: Sequence[Clause]
) -> list[tuple[str, int]]:
    ignored = {effect.penalty for effect in effects_of(applied, does.IgnorePenalty)}
    for_range = gun.range_modifiers[band] * prod(effect.times for effect in effects_of(applied, does.RangeModifiers))
    return [
        (f"{BANDS[band]} range", max(for_range, 0) if "range" in ignored else for_range),
        ("small craft", -gun.small_craft_penalty * (small_craft and "small_craft" not in ignored)),
        *(each for each in _modifiers(resisted, "to_hit") if each[1] > 0 or "defenses" not in ignored),
        *_modifiers(applied, "to_hit"),
        ("experienced crew", gun.crew_bonus[band]),
        *gun.trait_modifiers,
    ]


def shields_met(clauses: Sequence[Clause], ratings: tuple[int, ...]) -> int:
    shields = sum(ratings) // len(ratings)
    for effect in effects_of(clauses, does.MeetsDefense)[:1] if len(ratings) > 1 else ():
        shields = min(ratings) if effect.defense == "weakest" else ratings[_DEFENSES.index(effect.defense)]
    weakened = {effect.shields for effect in effects_of(clauses, does.WeakenShields)}
    return 0 if "ignored" in weakened else shields // 2 if weakened else shields


def _save(gun: Gun, unit: Target | SmallCraft, resisted: Sequence[Clause]) -> Save | None:
    """The best of the target's saves, if it has any."""
    saves = [Save(f"{c.name} save", c.effect.need) for c in resisted if isinstance(c.effect, fitted.HitSave)]
    if isinstance(unit, SmallCraft):
        saves.append(Save("Armored save", unit.save))
    elif unit.cloaked_move is not None and gun.area:
        saves.append(Save("Cloak save", max(1, gun.area.cloak_save - unit.cloaked_move)))
    return min((save for save in saves if save.need < NO_SAVE), key=lambda save: save.need, default=None)


def _harm(clauses: Sequence[Clause]) -> Harm:
    results = {effect.result: effect.counts for effect in effects_of(clauses, does.TrackResult)}
    return Harm(
        tuple((result, 2 if counts == "twice" else 0) for result, counts in results.items() if counts != "half"),
        results.get("hull") == "half",
        tuple((effect.system, effect.amount) for effect in effects_of(clauses, does.ExtraLoss)),
        next((clause.name for clause in clauses if isinstance(clause.effect, does.OneSlot)), ""),
        bool(effects_of(clauses, does.NoSaves)),
    )


def with_shields(facts: Facts, unit: Target | SmallCraft) -> Facts:
    return facts | {TARGET_SHIELDED} if isinstance(unit, Target) and any(unit.shields) else facts


@lru_cache(maxsize=20_000)
def _shot(gun: Gun, band: int, sensors: Sensors, unit: Target | SmallCraft, facts: Facts) -> Shot | None:
    target = unit if isinstance(unit, Target) else None
    small_craft, facts = target is None, with_shields(facts, unit)
    if withheld(gun, band, small_craft, facts):
        return None
    applied = [c for c in (*sensors.clauses, *gun.clauses) if does.when_of(c.effect).holds(band, small_craft, facts)]
    guards = target.guard.clauses if target else ()
    resisted = [c for c in guards if isinstance(c.effect, fitted.Defense) and c.effect.meets(band, gun.on_craft)]
    modifiers, save = _to_hit_modifiers(gun, band, small_craft, applied, resisted), _save(gun, unit, resisted)
    words = [f"{name} {amount:+}" for name, amount in modifiers if amount]
    if target:
        both = [*resisted, *applied]
        need = shields_met(applied, target.shields) + 1 - sum(amount for _, amount in _modifiers(both, "pen"))
        penetrate = _test(applied, "pen", need, bool(effects_of(resisted, fitted.EvenPen)))
        # The manual's tables tell of the printed ones.
        words += [f"{name} {amount:+} on PEN" for name, amount in _modifiers([c for c in both if c.invented], "pen")]
    else:
        words += [f"{save.name} {save.need}+"] if save else []
        penetrate = _test([clause for clause in applied if not only_on_starships(clause.effect)], "pen", 1)
    pen, dmg = _count(applied, "pen"), _count(applied, "dmg")
    lasting = [(c.name, c.effect) for c in applied if isinstance(c.effect, does.Lasting) and not is_recoil(c.effect)]
    return Shot(
        gun=gun,
        band=band,
        small_craft=small_craft,
        rof=_count(applied, "rof"),
        hit=_test(applied, "to_hit", gun.to_hit - sum(amount for _, amount in modifiers)),
        shared_die=bool(effects_of(applied, does.SharedDie)),
        save=save,
        pen=pen.of(gun.pen),
        pen_chart=pen.chart,
        penetrate=penetrate,
        dmg=dmg.of(gun.dmg),
        dmg_chart=dmg.chart,
        damages=not effects_of(applied, does.NoDamage),
        harm=_harm(applied),
        setback=next(((c.name, c.effect.chart) for c in applied if isinstance(c.effect, does.SetBack)), None),
        lasting=() if small_craft else tuple(lasting),
        modifiers=tuple(words),
        applied=tuple(applied),
        resisted=tuple(resisted),
    )


@lru_cache(maxsize=20_000)
def aim(gun: Gun, distance: int, sensors: Sensors, unit: Target | SmallCraft, facts: Facts = NO_FACTS) -> Shot | None:
    """None if the shot is not allowed."""
    farther = unit.guard.farther if isinstance(unit, Target) else ""
    if hindrance(gun, distance, farther) or gun.target_bars[isinstance(unit, SmallCraft)]:
        return None
    return _shot(gun, band_of(gun, distance, farther), sensors, unit, facts)


def succeeds(face: int, need: int, even: bool = False) -> bool:
    """Whether one die counts. When 7 is needed a six counts, and it takes two of them to make one success."""
    return need <= 7 and face >= min(need, 6) and not (even and face % 2)


def successes(counted: int, need: int) -> int:
    return counted // 2 if need == 7 else counted
