"""The numbers in the captain's judgement that the tuner sets. Harm is counted in internal hits."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from hexfleet.authoring import load_weights


class Weights(Struct, frozen=True):
    # Its speed as it attacks, as it reloads, and while the enemy is far; and the least that it keeps to overload.
    attack_speed: Annotated[float, Meta(ge=8, le=24)] = 14
    reload_speed: Annotated[float, Meta(ge=6, le=26)] = 12
    approach_speed: Annotated[float, Meta(ge=10, le=28)] = 17
    least_speed: Annotated[float, Meta(ge=4, le=16)] = 8
    # What it is worth, against plasma, to be slow enough to launch a weasel; and its speed if it has none.
    weasel: Annotated[float, Meta(ge=0.0, le=20.0)] = 7.0
    plasma_speed: Annotated[float, Meta(ge=10, le=30)] = 22
    # The damage that a point of energy must cause or prevent to be spent on electronic warfare.
    jamming_price: Annotated[float, Meta(ge=0.1, le=2.0)] = 0.6
    # What a box of a shield is worth.
    shield_value: Annotated[float, Meta(ge=0.1, le=0.8)] = 0.35
    # What harm to its own ship weighs against harm to the enemy.
    caution: Annotated[float, Meta(ge=0.1, le=1.6)] = 0.7
    # What a hex of range is worth at the end of a course, as it attacks and as it keeps away.
    closing: Annotated[float, Meta(ge=0.2, le=3.0)] = 0.6
    opening: Annotated[float, Meta(ge=0.0, le=2.0)] = 0.5
    # What a plotted course must gain over pursuit by the autopilot, which answers every move of the enemy.
    plot_gain: Annotated[float, Meta(ge=0.0, le=12.0)] = 4.0
    # It attacks if the share of its weapons that is ready falls short of the enemy's by no more than this.
    boldness: Annotated[float, Meta(ge=-0.3, le=0.7)] = 0.15
    # How much of a foreseen shot's worth is lost for each impulse that it lies ahead.
    impatience: Annotated[float, Meta(ge=0.002, le=0.08)] = 0.02
    # The same for each point of harm that the enemy could do first, since weapons that are held may be shot away.
    dread: Annotated[float, Meta(ge=0.0, le=0.02)] = 0.005
    # What a volley of the next turn weighs against one of this turn.
    next_turn: Annotated[float, Meta(ge=0.2, le=1.2)] = 0.7
    # The chance that the enemy takes its second-best shot, on another shield.
    exposure: Annotated[float, Meta(ge=0.0, le=0.5)] = 0.2
    # The share of its weapons that a ship loses for each share of its boxes.
    blunting: Annotated[float, Meta(ge=0.0, le=2.5)] = 1.3
    # The phasers that each drone takes from a volley, and the damage of a launch at point-blank range.
    drone_phasers: Annotated[float, Meta(ge=0.0, le=2.5)] = 1.2
    point_blank: Annotated[float, Meta(ge=0.0, le=16.0)] = 6.0
    # Up to this speed it sends its spare shuttles out to fight beside it.
    screen_speed: Annotated[float, Meta(ge=0.0, le=16.0)] = 10.0
    # On an energy form: what a point that stays in a weapon is worth, and a hex of speed; and what each hex costs by
    # which it differs from the usual speed.
    stored_energy: Annotated[float, Meta(ge=0.0, le=1.2)] = 0.5
    pace: Annotated[float, Meta(ge=-0.2, le=1.0)] = 0.25
    habit: Annotated[float, Meta(ge=0.0, le=0.6)] = 0.1
    # A weapon that is slow to reload is held for a shot with this share of its best damage.
    least_heavy_share: Annotated[float, Meta(ge=0.2, le=0.9)] = 0.55
    # The mean damage that makes one shot worth its energy.
    least_shot: Annotated[float, Meta(ge=0.4, le=2.5)] = 1.2


WEIGHTS = load_weights(Weights, Path(__file__).parents[1])
