"""What can be told of some effects without a battle: when they apply, which contradict, and how much they add."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod

from hexfleet.rulesets.starmada.ships.effects import equipment_effects as fitted
from hexfleet.rulesets.starmada.ships.effects import weapon_effects as does
from hexfleet.rulesets.starmada.ships.effects.conditions import ALWAYS, BANDS, FIRED, NO_FACTS, SAME_TARGET, Facts, When
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import Effect, when_of

# Multipliers on one kind of dice stop here, however many abilities give them.
MOST_TIMES = 12
_ADDS_DICE = does.MultiplyDice | does.AddDice | does.RollForDice | does.Critical | does.RollAgain | does.Reroll

# A range band, whether the target is small craft, and the facts.
Situation = tuple[int, bool, Facts]


def asks(effects: Iterable[Effect]) -> Facts:
    return NO_FACTS.union(*[when_of(effect).asks for effect in effects if when_of(effect) is not ALWAYS])


def _situations(asked: Facts) -> Iterator[Situation]:
    names = sorted(asked | {FIRED} if SAME_TARGET in asked else asked)
    for truths in product((False, True), repeat=len(names)):
        facts = frozenset(name for name, true in zip(names, truths, strict=True) if true)
        if FIRED in facts or SAME_TARGET not in facts:
            yield from product(range(3), (False, True), [facts])


def chances_to_fire(effects: Sequence[Effect]) -> list[Situation]:
    """Each situation that the effects tell apart, and in which a weapon with them can fire."""
    bars = [effect.when for effect in effects if isinstance(effect, does.CannotFire)]
    rests = any(isinstance(effect, does.Rest) or effect == does.Ammunition(1) for effect in effects)
    found = [each for each in _situations(asks(effects)) if not any(bar.holds(*each) for bar in bars)]
    first_shots = [each for each in found if FIRED not in each[2]]
    return first_shots if rests or not first_shots else found


def can_apply(effect: Effect, situations: Iterable[Situation]) -> bool:
    when, needs_starship = when_of(effect), only_on_starships(effect)
    return any(when.holds(band, craft, facts) for band, craft, facts in situations if not (craft and needs_starship))


def fires_at(effects: Sequence[Effect], *, small_craft: bool) -> bool:
    return small_craft in _kinds_of_target(tuple(effects))


@lru_cache(maxsize=1024)
def _kinds_of_target(effects: tuple[Effect, ...]) -> set[bool]:
    return {small_craft for _, small_craft, _ in chances_to_fire(effects)}


def damages_starships(effects: Sequence[Effect]) -> bool:
    spared = [effect.when for effect in effects if isinstance(effect, does.NoDamage)]
    burns = any(isinstance(e, does.Lasting) and e.ailment == "burning" and e.trigger != "firing" for e in effects)
    return any(
        not each[1] and (burns or not any(when.holds(*each) for when in spared)) for each in chances_to_fire(effects)
    )


def only_on_starships(effect: Effect) -> bool:
    """Each hit on small craft kills one, so PEN dice and damage have no part in it."""
    match effect:
        case does.MultiplyDice(dice) | does.AddDice(dice) | does.RollForDice(dice):
            return dice != "rof"
        case does.Modifier(roll) | does.Reroll(roll) | does.Critical(roll) | does.RollAgain(roll):
            return roll == "pen"
        case does.Lasting():
            return effect.trigger != "firing"
        case does.IgnorePenalty(penalty):
            return penalty == "defenses"
    return isinstance(
        effect, does.WeakenShields | does.MeetsDefense | does.TrackResult | does.ExtraLoss | does.OneSlot | does.NoSaves
    )


def _decides(effect: Effect) -> object:
    """What the effect settles, if two effects cannot both do that. None for one that adds to its like."""
    match effect:
        case does.RollForDice(key) | does.TrackResult(key) | fitted.SystemSave(key) | does.IgnorePenalty(key):
            return type(effect), key
        case does.Reroll(roll) | does.Critical(roll) | does.RollAgain(roll):
            return type(effect), roll
        case does.NeedLimit(roll, limit):
            return roll, limit
        case does.Lasting():
            return effect.ailment, effect.trigger == "firing"
        case does.MultiplyDice() | does.AddDice() | does.Modifier() | does.RangeModifiers() | does.ExtraLoss():
            return None
        case does.Backfire() | does.CannotFire() | fitted.MoveCost() | fitted.ExtraMovement():
            return None
        case fitted.IncomingModifier():
            return None
    return type(effect)


def _undoes(one: Effect, other: Effect, in_one_rule: bool) -> str:
    match one, other:
        case does.SharedDie(), does.AreaFire() | does.SplitFire():
            return "a shared to-hit die needs a single target"
        case does.SharedDie(), does.Critical("to_hit") | does.RollAgain("to_hit"):
            return "a shared to-hit die only hits or misses"
        case does.AreaFire(), does.Backfire(when=when) | does.Lasting(trigger="firing", when=when) if (
            when.target != "any" or when.target_is != "any"
        ):
            return "a weapon that fires at a hex has no one target for the harm to its own ship to depend on"
        case does.NoDamage(), does.TrackResult() | does.ExtraLoss() | does.NoSaves():
            return "a weapon that does no damage rolls nothing on the damage track"
        case does.SplitFire(), does.AddDice("rof"):
            return "dice that are added to ROF belong to no one target"
        case does.Ammunition(1), does.Rest() if in_one_rule:
            return "a mount with one shot has nothing to rest for"
        case does.NeedLimit(roll, "at_least", least), does.NeedLimit(same, "at_most", most) if roll == same:
            return f"a die cannot need at least {least} and at most {most}" * (least > most)
    return ""


def _can_meet(one: Effect, other: Effect) -> bool:
    if isinstance(one, fitted.Defense) and isinstance(other, fitted.Defense):
        return any(one.meets(*each) and other.meets(*each) for each in product(range(3), (False, True)))
    first, second = when_of(one), when_of(other)
    return any(first.holds(*each) and second.holds(*each) for each in _situations(first.asks | second.asks))


def contradiction(one: Effect, other: Effect, *, in_one_rule: bool) -> str:
    """Why two effects cannot go together, if they cannot. Two rules may each give a save, or the same ailment."""
    why = _undoes(one, other, in_one_rule) or _undoes(other, one, in_one_rule)
    shared = not in_one_rule and isinstance(one, fitted.SystemSave | fitted.HitSave | does.Lasting | does.IgnorePenalty)
    if not why and not shared and (decided := _decides(one)) is not None and decided == _decides(other):
        why = "both settle the same thing"
    return why if why and _can_meet(one, other) else ""


@lru_cache(maxsize=1024)
def _groups_that_meet(effects: tuple[Effect, ...]) -> set[tuple[Effect, ...]]:
    """For each situation, the effects that apply in it."""
    return {tuple(e for e in effects if when_of(e).holds(*each)) for each in _situations(asks(effects))}


def most_times(effects: Sequence[Effect], dice: str) -> int:
    """The most by which the multipliers that can apply together multiply one kind of dice."""
    alike = tuple(each for each in effects if isinstance(each, does.MultiplyDice) and each.dice == dice)
    return round(max(_growth_together(group) for group in _groups_that_meet(alike)))


def growth(effects: Sequence[Effect]) -> float:
    """About the most by which the effects can multiply a weapon's mean damage dice."""
    growing = tuple(each for each in effects if isinstance(each, _ADDS_DICE))
    return max(map(_growth_together, _groups_that_meet(growing)))


def _growth_together(effects: Sequence[Effect]) -> float:
    rerolled = {each.roll for each in effects if isinstance(each, does.Reroll) and each.which != "successes"}

    def one(effect: Effect) -> float:
        match effect:
            case does.MultiplyDice():
                return effect.times
            case does.AddDice():
                return 1 + max(0, effect.amount)
            case does.RollForDice():
                return max(1, sum(effect.chart) / 6)
            case does.Critical():
                return 1 + effect.extra * (7 - effect.face) / 6
            case does.RollAgain():
                # With a re-roll, it takes two failures to end the chain.
                chain: float = (6 / max(1, effect.face - 1)) ** (2 if effect.roll in rerolled else 1)
                return min(chain, effect.times + 1) if effect.times else chain
        return 1

    return prod(map(one, effects))


def gain(effect: Effect) -> float:
    """Roughly what an effect is worth while it applies, where +1 to hit is 1."""
    match effect:
        case does.Modifier() | does.AddDice():
            return effect.amount
        case does.MultiplyDice():
            return 3 * (effect.times - 1)
        case does.RollForDice():
            return sum(effect.chart) / 2 - 3
        case does.CannotFire() | does.NoDamage():
            return -3
        case does.Backfire() | does.Lasting(trigger="firing") | does.Reroll(which="successes"):
            return -1
        case does.NeedLimit(limit="at_least") | does.TrackResult(counts="never" | "half"):
            return -1
        case does.RangeModifiers() | does.SharedDie() | does.MeetsDefense():
            return 0
    return 1


def lean(effects: Iterable[Effect]) -> float:
    """Above 0 if the effects favour short range, and below 0 if they favour long."""

    def one(effect: Effect, when: When) -> float:
        short, long = (band in (when.bands or BANDS) for band in ("short", "long"))
        if isinstance(effect, does.RangeModifiers):
            return (effect.times - 1) * (short + long)
        return -long if effect == does.IgnorePenalty("range", when=when) else gain(effect) * (short - long)

    return sum(one(effect, when_of(effect)) for effect in effects)
