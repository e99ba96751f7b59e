"""What a weapon's effects are worth to a bot, in ordinary damage dice. It knows no ability by name."""

from functools import lru_cache
from math import exp

from hexfleet.rulesets.starmada.ships.effects import weapon_effects as does
from hexfleet.rulesets.starmada.ships.effects.conditions import NO_FACTS, SAME_TARGET
from hexfleet.rulesets.starmada.ships.gunnery.gun import Gun, effects_of, follow_up
from hexfleet.rulesets.starmada.ships.gunnery.odds import mean_hits, quick_mean
from hexfleet.rulesets.starmada.ships.gunnery.shot import Harm, Shot

# The share of an ordinary die's worth that comes from each result of the track.
_SHARES = {"hull": 0.6, "engines": 0.1, "shields": 0.1, "weapons": 0.15, "equipment": 0.05}
# A sure hit on each. Crew is another way to a kill, so it counts in place of the rest and not as well.
_HITS = {"damage_dice": 1.0, "hull": 1.6, "crew": 1.8, "engines": 0.4, "shields": 0.5}
_NO_SAVES = 1.15
# One point of each ailment, for one turn.
_AILMENTS = {"slowed": 0.3, "shields_down": 0.8, "blinded": 0.9, "marked": 0.9, "burning": 1.0}
# A second mount adds little to a lasting effect, so a table of one mount's worth counts this share of it.
_SHARED_DOSE = 0.5
# A mount with only one shot is this many times as patient as one that must rest for a turn.
_MOST_PATIENCE = 1.6


@lru_cache(maxsize=256)
def damage_weight(harm: Harm) -> float:
    """What a damage die is worth, beside an ordinary one."""
    weight = sum(share * harm.times(result) for result, share in _SHARES.items()) - harm.halved * _SHARES["hull"] / 2
    weight += sum(_HITS[system] * amount for system, amount in harm.extras if system != "crew")
    return round(max(weight * (_NO_SAVES if harm.no_saves else 1), _HITS["crew"] * harm.extra("crew")), 6)


def ailment_worth(effect: does.Lasting, turns: int) -> float:
    """The worth of an ailment that lasts so many turns."""
    return _AILMENTS[effect.ailment] * effect.amount * max(0, min(effect.turns, turns))


def doses(shot: Shot, effect: does.Lasting) -> float:
    """About how many times one mount sets off a lasting effect."""
    return mean_hits(shot, shot.gun.rof) if effect.trigger == "hit" else quick_mean(shot) / max(1, shot.dmg)


def recoil_cost(shot: Shot, turns: int = 3) -> float:
    """What one mount's shot is expected to do to its own ship, with so many turns to come."""
    if not shot.gun.recoils:
        return 0.0
    backfires, lasting = effects_of(shot.applied, does.Backfire), effects_of(shot.applied, does.Lasting)
    cost = sum((7 - effect.need) / 6 * effect.amount * _HITS[effect.harm] for effect in backfires)
    return cost + _SHARED_DOSE * sum(ailment_worth(effect, turns) for effect in lasting if effect.trigger == "firing")


def shot_worth(shot: Shot, holding: float = 0.0) -> float:
    """The worth of one mount's shot, or the craft that it strikes.

    `holding` is the worth of a die that sets back a hyperdrive.
    """
    weight = 0.0 if not shot.damages else 1.0 if shot.small_craft else damage_weight(shot.harm)
    worth = (weight + holding * bool(shot.setback)) * quick_mean(shot)
    for _, effect in shot.lasting:
        worth += _SHARED_DOSE * ailment_worth(effect, 3) * (1 - exp(-doses(shot, effect)))
    return worth


def patience_of(gun: Gun, patience: float) -> float:
    """The share of its best shot below which a mount does better to wait."""
    resting = 0.0 if not gun.rest else min(_MOST_PATIENCE, 0.7 + 0.3 * gun.rest)
    return patience * max(resting, _MOST_PATIENCE / gun.shots if gun.shots else 0.0)


def target_bonus(gun: Gun) -> float:
    """Roughly what it gains by firing at the same target again, where +1 to hit is 1."""
    return follow_up(gun, NO_FACTS, frozenset({SAME_TARGET}))


@lru_cache(maxsize=1024)
def tactics_of(gun: Gun) -> frozenset[str]:
    """The members of `skill.SYSTEMS` that the gun's effects call for."""
    calls_for = {
        "escorting": gun.target_bars[False],
        "area_fire": gun.area,
        "holding_back": effects_of(gun.clauses, does.SetBack),
        "firing_from_cover": gun.indirect,
        "following_up": SAME_TARGET in gun.asks,
    }
    return frozenset(tactic for tactic, called in calls_for.items() if called)
