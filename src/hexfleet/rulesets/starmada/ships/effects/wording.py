"""Effects in plain words."""

from collections.abc import Iterable

from hexfleet.authoring import capitalised, join, plural
from hexfleet.rulesets.starmada.ships.effects import equipment_effects as fitted
from hexfleet.rulesets.starmada.ships.effects import weapon_effects as does
from hexfleet.rulesets.starmada.ships.effects.conditions import (
    BANDS,
    LAST_TURNS,
    MOUNT_STATES,
    SHIP_STATES,
    TARGET_STATES,
    When,
)

_ROLLS = {"to_hit": "to-hit", "pen": "PEN"}
_RESULTS = {"hull": "H", "engines": "E", "shields": "shield", "weapons": "weapon", "equipment": "Q"}
_HITS = {"hull": "hull hit", "crew": "crew hit", "engines": "engine hit", "shields": "shield hit"}


def with_article(name: str) -> str:
    return f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}"


def _count(count: int, noun: str) -> str:
    return (
        f"{count} {noun.removesuffix('die') + 'dice' if noun.endswith('die') and count != 1 else plural(noun, count)}"
    )


def _bands(bands: Iterable[str]) -> str:
    return f"at {join((band for band in BANDS if band in bands), 'or')} range"


def _numbers(chart: Iterable[int]) -> str:
    return join(map(str, chart), "or")


def condition(when: When) -> str:
    """A condition in words, as in `at long range against starships, if the mount fired last turn`. Empty for always."""
    where = [_bands(when.bands)] * bool(when.bands)
    where += [{"starship": "against starships", "small_craft": "against small craft", "any": ""}[when.target]]
    states = [
        f"{subject} {words[state]}"
        for subject, words, state in (
            ("the mount", LAST_TURNS, when.last_turn),
            ("the mount", MOUNT_STATES, when.mount_is),
            ("the target ship", TARGET_STATES, when.target_is),
            ("the firing ship", SHIP_STATES, when.firer_is),
        )
        if state != "any"
    ]
    return ", ".join(filter(None, [" ".join(filter(None, where)), f"if {join(states)}" * bool(states)]))


def ailment(kind: str, amount: int) -> str:
    """What a ship suffers, after its name."""
    return {
        "slowed": f"has {amount} MP less",
        "shields_down": f"has its shields lowered by {amount} against fire",
        "blinded": f"takes -{amount} on its to-hit rolls",
        "marked": f"gives its attackers +{amount} to hit",
        "burning": f"takes {_count(amount, 'damage die')} in each End phase",
    }[kind]


def next_turns(turns: int) -> str:
    return "the next turn" if turns == 1 else f"the next {turns} turns"


def harm(kind: str, amount: int) -> str:
    """What a backfire does."""
    return _count(amount, _HITS.get(kind, "damage die"))


def _dice_and_rolls(effect: does.Effect) -> str:
    match effect:
        case does.MultiplyDice(dice, times):
            return f"{does.DICE[dice]} is multiplied by {times}"
        case does.AddDice(dice, amount):
            change = f"raised by {amount}" if amount > 0 else f"lowered by {-amount}, to no less than 1"
            return f"{does.DICE[dice]} is {change}"
        case does.RollForDice(dice, chart):
            return (
                f"each point of {does.DICE[dice]} is rolled for, and becomes {_numbers(chart)} dice on rolls of 1 to 6"
            )
        case does.Modifier(roll, amount):
            return f"{_ROLLS[roll]} rolls take {amount:+}"
        case does.RangeModifiers(times):
            return {0: "range does not change the to-hit roll", -1: "the range modifiers change sign"}.get(
                times, f"the range modifiers are multiplied by {times}"
            )
        case does.IgnorePenalty(penalty):
            cause = {"range": "range", "small_craft": "firing at small craft", "defenses": "the target's equipment"}
            return f"there is no to-hit penalty for {cause[penalty]}"
        case does.NeedLimit(roll, limit, need):
            return f"a {_ROLLS[roll]} die never needs {'less' if limit == 'at_least' else 'more'} than {need}"
        case does.Reroll(roll, which):
            cause = {"failures": "fails", "ones": "fails with a 1", "successes": "succeeds"}
            return f"a {_ROLLS[roll]} die that {cause[which]} is rolled again, once"
        case does.Critical(roll, face, extra):
            return f"a {_succeeding(roll, face)} counts as {1 + extra} {'hits' if roll == 'to_hit' else 'penetrations'}"
        case does.RollAgain(roll, face, times):
            more = f"up to {_count(times, 'extra die')} for each one first rolled" if times else "with no limit"
            return f"each {_succeeding(roll, face)} earns another die, {more}"
        case does.SharedDie():
            return "the mounts of a battery that fire at one target share one to-hit die, so that all hit or none does"
    return ""


def _succeeding(roll: str, face: int) -> str:
    return f"{_ROLLS[roll]} die that succeeds" + ("" if face == 1 else f" with a {face}{' or more' * (face < 6)}")


def _damage(effect: does.Effect) -> str:
    match effect:
        case does.WeakenShields(shields):
            return f"the target's shields count {'half, rounded down' if shields == 'halved' else 'as 0'}"
        case does.MeetsDefense(defense):
            return f"the weapon meets the {defense} rating of split defenses"
        case does.TrackResult(result, "half"):
            return f"only every second {_RESULTS[result]} result in a turn counts"
        case does.TrackResult(result, counts):
            return f"{_RESULTS[result]} results {'count twice' if counts == 'twice' else 'do nothing'}"
        case does.ExtraLoss(system, amount):
            return f"each damage die does {harm(system, amount)} as well as its result"
        case does.OneSlot():
            return "a mount rolls one die on the damage track, and applies it once for each damage die that it earned"
        case does.NoSaves():
            return "the target rolls no saves against the results of the damage dice"
        case does.NoDamage():
            return "the weapon does no damage"
        case does.SetBack(chart):
            return f"each DMG die sets back the target's hyperspace total by {_numbers(chart)} on rolls of 1 to 6"
        case does.Lasting(kind, amount, turns, trigger):
            who = {
                "penetration": "a starship against which the weapon earns a DMG die",
                "hit": "a starship that the weapon hits",
                "firing": "a ship that fires the weapon",
            }
            return f"{who[trigger]} {ailment(kind, amount)} for {next_turns(turns)}"
        case does.Backfire(need, kind, amount):
            return f"each mount that fires rolls a die, and on {need}+ its own ship takes {harm(kind, amount)}"
    return ""


def _mount(effect: does.Effect) -> str:
    match effect:
        case does.CannotFire(when):
            return f"the weapon cannot fire {condition(when)}"
        case does.Rest(turns):
            return f"after firing, a mount rests for {_count(turns, 'full turn')}"
        case does.Ammunition(shots):
            return f"a mount fires {'once' if shots == 1 else f'{shots} times'} in a battle"
        case does.FixedRow():
            return "a mount is built with two adjacent arcs, and fires only down the row of hexes between them"
        case does.MountBoxes(boxes):
            return f"a mount has {boxes} boxes"
        case does.SplitFire():
            return "each point of ROF may go to a different target"
        case does.IndirectFire():
            return "the weapon needs no line of sight, and the shortest path round obstacles sets the range"
        case does.AreaFire(radius, save):
            blast = f"within {_count(radius, 'hex')} of it" if radius else "in it"
            return (
                f"the weapon fires at a hex, and attacks everything {blast}, friends and cloaked ships too. "
                "Unless it is moving hidden, a cloaked ship shakes off a hit "
                f"if a die plus the hexes that it moved makes {save}"
            )
    return ""


def _equipment(effect: does.Effect) -> str:
    match effect:
        case fitted.MoveCost(manoeuvre, amount):
            least = {"first_turn": "0", "turn": "1, or 0 for the first in a plot"}.get(manoeuvre, "1")
            change = f"{amount} MP more" if amount > 0 else f"{-amount} MP less, but no less than {least}"
            return f"{fitted.MANOEUVRES[manoeuvre].lower()} costs {change}"
        case fitted.ExtraMovement(amount):
            return f"while it has engines, the ship has {abs(amount)} MP {'more' if amount > 0 else 'less'}"
        case fitted.IncomingModifier(roll, amount):
            return f"attackers take {amount:+} on {_ROLLS[roll]} rolls against the ship"
        case fitted.HitSave(need):
            return f"the ship rolls a die for each hit on it, and shakes it off on {need}+"
        case fitted.EvenPen():
            return "PEN dice that show an odd number fail against the ship"
        case fitted.FartherAway():
            return "the ship counts as one range band farther away, so it is out of reach at long range"
        case fitted.SystemSave(result, need):
            return f"each {_RESULTS[result]} result on the ship's damage track is ignored on {need}+"
        case fitted.EngineHits(boxes):
            return f"an E result costs the ship {boxes} boxes of engines"
        case fitted.HullSlots(faces):
            return f"the ship's damage track has H only in {plural('slot', len(faces))} {join(map(str, sorted(faces)))}"
        case fitted.NoCrew():
            return "the ship has no crew to lose"
    return ""


def sentence(effect: does.Effect, *, of_equipment: bool = False) -> str:
    clause = _dice_and_rolls(effect) or _damage(effect) or _mount(effect) or _equipment(effect)
    before = []
    if isinstance(effect, does.Conditional):
        before = ["for all of the ship's weapons" * of_equipment, condition(effect.when)]
    elif isinstance(effect, fitted.Defense) and (effect.bands or effect.against != "any"):
        source = {"any": "", "starships": " from starships", "small_craft": " from small craft"}[effect.against]
        before = [f"under fire{source} {_bands(effect.bands) if effect.bands else ''}".strip()]
    text = ", ".join(filter(None, [*before, clause]))
    return f"{capitalised(text)}."


def sentences(effects: Iterable[does.Effect], *, of_equipment: bool = False) -> list[str]:
    return [sentence(effect, of_equipment=of_equipment) for effect in effects] or ["It has no effect in battle."]
