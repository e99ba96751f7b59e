"""What each rung of the ladder knows. The lower ones are the captain with a beginner's habits."""

from msgspec import Struct


class Skill(Struct, frozen=True):
    # Whether it thinks of what the enemy wants, and learns its habits. If not, it expects the enemy to sail on.
    predicts: bool = True
    # How much it minds the enemy's arcs and ranges. At 0 it closes head on, whatever the score and the clock.
    wary: float = 1.0
    # Whether the fleet's fire is planned as one. If not, each mount takes the nearest target.
    masses_fire: bool = True
    # How far it misjudges a plot, as a share of the best shot that the ship could get.
    error: float = 0.015
    # The systems that it never thinks of, from SYSTEMS.
    forgets: frozenset[str] = frozenset()


# Each is a way to get more from a weapon ability or a piece of equipment than by firing whatever bears.
SYSTEMS = (
    *("escorting", "lining_up", "area_fire", "holding_back", "firing_from_cover", "waiting", "following_up", "recoil"),
    *("marines", "sunbursts", "cloaking_device", "hyperdrive"),
)

CAPTAIN = Skill()
LIEUTENANT = Skill(
    predicts=False, wary=0.6, error=0.07, forgets=frozenset({"sunbursts", "firing_from_cover", "following_up"})
)
ENSIGN = Skill(
    predicts=False,
    wary=0.0,
    masses_fire=False,
    error=0.15,
    forgets=frozenset(SYSTEMS) - {"cloaking_device", "hyperdrive", "lining_up"},
)
