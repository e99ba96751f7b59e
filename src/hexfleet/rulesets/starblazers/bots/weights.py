"""The captain's weights, which the tuner sets, and the habits that make a lesser officer of it."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from hexfleet.authoring import load_weights


class Weights(Struct, frozen=True):
    # What the fire that a ship takes counts beside the fire that it gives, when it moves second and when first.
    caution: Annotated[float, Meta(ge=0.1, le=2.0)] = 0.85
    first_caution: Annotated[float, Meta(ge=0.0, le=2.0)] = 1.15
    # How much more wary a ship is when one volley could sink it.
    frailty: Annotated[float, Meta(ge=0.0, le=4.0)] = 0.5
    # The part of an enemy's fire that counts even when that enemy has a better target.
    exposure: Annotated[float, Meta(ge=0.05, le=1.0)] = 0.25
    # How far it expects the worst of an enemy's moves, and how far it trusts one to go on as it has been.
    wariness: Annotated[float, Meta(ge=0.0, le=1.0)] = 0.65
    trust: Annotated[float, Meta(ge=0.0, le=1.0)] = 0.5
    # What an enemy's likely moves count for in the fire that a ship gives, beside its best answer to that ship.
    hope: Annotated[float, Meta(ge=0.0, le=1.0)] = 0.5
    # How much more the last boxes of a ship are worth than the first: always, and on top of that in the last turn.
    focus: Annotated[float, Meta(ge=0.0, le=1.0)] = 0.25
    finish: Annotated[float, Meta(ge=0.0, le=3.0)] = 1.0
    # The part of a ship's worth that is gone once it is so battered that it is likely to flee.
    flight: Annotated[float, Meta(ge=0.0, le=0.8)] = 0.3
    # The part that goes only with its last box.
    kill: Annotated[float, Meta(ge=0.0, le=0.5)] = 0.12
    # How much it prefers a target that its friends are firing on.
    massing: Annotated[float, Meta(ge=0.0, le=2.0)] = 0.5
    morale: Annotated[float, Meta(ge=0.0, le=1.0)] = 0.4
    zone: Annotated[float, Meta(ge=0.2, le=4.0)] = 1.2
    # The part of the zone's worth that is shared among the ships in it, whether or not they tip the balance.
    zone_share: Annotated[float, Meta(ge=0.0, le=1.0)] = 0.4
    # Points for a cruiser: for each hex too far from its mark, now and as it is heading, and from its leader.
    closing: Annotated[float, Meta(ge=0.0, le=3.0)] = 0.55
    heading: Annotated[float, Meta(ge=0.1, le=3.0)] = 0.8
    cohesion: Annotated[float, Meta(ge=0.0, le=5.0)] = 2.2
    first_cohesion: Annotated[float, Meta(ge=0.0, le=5.0)] = 1.7
    # What closing and heading count for when it moves second, since it will then move first and not be the hunter.
    follow: Annotated[float, Meta(ge=0.0, le=2.0)] = 0.7
    # Points for a cruiser, for each hex that it is heading away from a zone of 60 points.
    station: Annotated[float, Meta(ge=0.0, le=4.0)] = 0.6
    # What it makes of the danger from squadrons, and from a stress turn.
    raids: Annotated[float, Meta(ge=0.0, le=1.5)] = 0.3
    stress: Annotated[float, Meta(ge=0.2, le=4.0)] = 1.0
    # How much harder it closes on an enemy that is ahead on points and drawing away.
    pursuit: Annotated[float, Meta(ge=1.0, le=6.0)] = 2.5
    # What the missiles count for that a ship's command group would shoot down.
    shelter: Annotated[float, Meta(ge=0.0, le=2.0)] = 1.0
    # Points for each point of speed that it carries into the next turn.
    pace: Annotated[float, Meta(ge=-0.5, le=2.0)] = 0.6
    # What a dash costs: a share of the ship's points for the power, and points for each box of next turn's fire.
    dash: Annotated[float, Meta(ge=0.0, le=0.3)] = 0.03
    housing: Annotated[float, Meta(ge=0.0, le=8.0)] = 2.5
    # What the harm to its own ship counts for in a ram, beside the harm to the enemy's.
    ramming: Annotated[float, Meta(ge=0.7, le=2.5)] = 1.3
    # Points that it asks of a special weapon's shot, above the turrets', if it cannot soon charge it again.
    reserve: Annotated[float, Meta(ge=0.0, le=100.0)] = 25.0
    # The part of a volley of missiles that must get past the defence for it to be worth the loads.
    volley: Annotated[float, Meta(ge=0.0, le=0.8)] = 0.35


WEIGHTS = load_weights(Weights, Path(__file__).parents[1])


class Habits(Struct, frozen=True):
    """What an officer has learnt. The captain has learnt it all."""

    # Whether it steers for an enemy's stern, and minds the fire that its own ships will take.
    rakes: bool = True
    heeds_fire: bool = True
    # Whether it reckons with the move that the enemy has yet to make.
    predicts: bool = True
    # Whether it picks targets by their worth. If not, each ship takes its easiest shot.
    concentrates: bool = True
    # The most turns that it plots in one move.
    turns: int = 3
    # Orders that it never thinks of.
    forgets: frozenset[str] = frozenset()


CAPTAIN = Habits()
LIEUTENANT = Habits(heeds_fire=False, predicts=False)
ENSIGN = Habits(
    rakes=False, heeds_fire=False, predicts=False, concentrates=False, turns=2, forgets=frozenset({"precision", "warp"})
)
