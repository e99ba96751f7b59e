"""How the effects of one definition contradict each other, could run for ever or pass a limit."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from hexfleet.authoring import FieldFault
from hexfleet.rulesets.starmada.ships.effects import analysis
from hexfleet.rulesets.starmada.ships.effects import equipment_effects as fitted
from hexfleet.rulesets.starmada.ships.effects import weapon_effects as does
from hexfleet.rulesets.starmada.ships.effects.definitions import Ability, Equipment
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import Effect, when_of

# The most by which one ability may multiply a weapon's mean damage dice.
MAX_GROWTH = 36


def _own_faults(effect: Effect) -> Iterator[tuple[str, str]]:
    """Each with its field."""
    when = when_of(effect)
    if getattr(effect, "amount", None) == 0:
        yield "amount", "An amount of 0 changes nothing."
    if len(set(when.bands)) < len(when.bands):
        yield "when.bands", "A range band is listed twice."
    if when.target == "small_craft" and when.target_is != "any":
        yield "when.target_is", "This is a condition on a starship, and the effect is only for small craft."
    elif when.target == "small_craft" and analysis.only_on_starships(effect):
        yield "when.target", "This effect does nothing to small craft, since each hit kills one."
    match effect:
        case does.RollAgain("pen", 1, 0):
            yield "times", "Every PEN die succeeds against no shields, so this would never end. Set a limit."
        case does.RollForDice(_, chart) | does.SetBack(chart) if not any(chart):
            yield "chart", "The chart needs a result above 0."
        case does.TrackResult(result, "half") if result != "hull":
            yield "counts", "Only H results can count every second time."
        case does.RangeModifiers(1):
            yield "times", "Multiplying by 1 changes nothing."
        case does.IgnorePenalty("small_craft") if when.target == "starship" or when.target_is != "any":
            yield "penalty", "There is no such penalty against a starship."
        case fitted.HullSlots(faces) if len(set(faces)) < len(faces):
            yield "faces", "A slot is listed twice."
        case fitted.Defense() if len(set(effect.bands)) < len(effect.bands):
            yield "bands", "A range band is listed twice."
        case fitted.Defense(against="small_craft") if effect.bands == ("long",):
            yield "bands", "Small craft attack from the next hex, which is never at long range."


def _firing_faults(effects: Sequence[Effect]) -> Iterator[FieldFault]:
    bars = [n for n, effect in enumerate(effects) if isinstance(effect, does.CannotFire)]
    if not (open_to_it := analysis.chances_to_fire(effects)):
        yield FieldFault(
            f"effects.{bars[-1]}.when", "This leaves the weapon no first shot. Narrow when it cannot fire."
        )
        return
    for n, effect in enumerate(effects):
        if n not in bars and not analysis.can_apply(effect, open_to_it):
            yield FieldFault(f"effects.{n}.when", "This effect can never apply, since the weapon cannot fire then.")


def _size_faults(effects: Sequence[Effect]) -> Iterator[FieldFault]:
    for n, effect in enumerate(effects):
        so_far = effects[: n + 1]
        if (growth := analysis.growth(so_far)) > MAX_GROWTH:
            text = f"The effects could multiply the damage dice by {growth:.0f}, over the limit of {MAX_GROWTH}."
            yield FieldFault(f"effects.{n}", text)
            return
        if isinstance(effect, does.MultiplyDice):
            times = analysis.most_times(so_far, effect.dice)
            if times > analysis.MOST_TIMES:
                text = f"That multiplies {does.DICE[effect.dice]} by {times}, over the limit of {analysis.MOST_TIMES}."
                yield FieldFault(f"effects.{n}.times", text)
                return


@lru_cache(maxsize=256)
def effect_faults(definition: Ability | Equipment) -> Sequence[FieldFault]:
    effects: Sequence[Effect] = definition.effects
    found = [FieldFault(f"effects.{n}.{at}", text) for n, each in enumerate(effects) for at, text in _own_faults(each)]
    for (first, one), (second, other) in combinations(enumerate(effects), 2):
        if why := analysis.contradiction(one, other, in_one_rule=True):
            found.append(FieldFault(f"effects.{second}", f"This contradicts effect {first + 1}: {why}."))
    if isinstance(definition, Equipment):
        if definition.box and any(isinstance(effect, fitted.HullSlots | fitted.NoCrew) for effect in effects):
            found.append(
                FieldFault("box", "The damage track and the crew are built in, so they cannot be lost to a hit.")
            )
        if definition.space_in != "su" and definition.space > 100:
            found.append(FieldFault("space", "A share of space is at most 100%."))
    return found or [*_firing_faults(effects), *_size_faults(effects)]
